//! A level with events to avoid or to meet, and the pushes that its positions allow.
//!
//! Forbidding events only takes moves away, so dead squares, freezes and matchings stay sound. Cuts
//! that reorder pushes would not, and so there are none.

use sokoforge_engine::{Direction, Event};

use super::distances::Distances;
use super::room::{Cell, Room, WALL};
use super::walks::{Stage, Walks};

pub(crate) struct Puzzle<'a> {
    pub(crate) room: &'a Room,
    pub(crate) distances: Distances,
    events: &'a [Event],
    /// For each stage that may be reached.
    barriers: Vec<Cell>,
    pub(crate) start: State,
    /// How many goals have to be covered.
    pub(crate) needed: usize,
    /// Where the player has to get to afterwards.
    pub(crate) finish: Option<Cell>,
    /// The position that is being looked at: for each cell 1 more than the index of its box, or 0.
    owners: Vec<u16>,
    placed: Vec<Cell>,
    pub(crate) walks: Walks,
    /// The indexes of the boxes that the last push moves.
    moved: Vec<usize>,
    scratch: (Vec<Cell>, Vec<Cell>),
}

#[derive(Clone, Default)]
pub(crate) struct State {
    pub(crate) boxes: Vec<Cell>,
    pub(crate) player: Cell,
    pub(crate) stage: Stage,
}

/// A step from a cell into a box.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Push {
    pub(crate) from: Cell,
    pub(crate) way: Direction,
}

impl<'a> Puzzle<'a> {
    /// To solve it without the events happening in their order. With none, just to solve it.
    pub(crate) fn avoiding(room: &'a Room, events: &'a [Event]) -> Option<Self> {
        let forbidden = if let [only] = events { Some(*only) } else { None };
        Self::new(room, events, events.len().max(1), forbidden)
    }

    /// To solve it with them.
    pub(crate) fn meeting(room: &'a Room, events: &'a [Event]) -> Option<Self> {
        Self::new(room, events, events.len() + 1, None)
    }

    fn new(
        room: &'a Room,
        events: &'a [Event],
        stages: usize,
        forbidden: Option<Event>,
    ) -> Option<Self> {
        let barrier = |stage| match events.get(stage) {
            Some(&Event::PlayerEnters(square)) => room.cell(square),
            _ => WALL,
        };
        Some(Self {
            room,
            distances: Distances::new(room, forbidden)?,
            events,
            barriers: (0..stages).map(barrier).collect(),
            start: State { boxes: room.boxes.clone(), player: room.player, stage: 0 },
            needed: room.goals.len(),
            finish: None,
            owners: vec![0; room.len()],
            placed: Vec::new(),
            walks: Walks::default(),
            moved: Vec::new(),
            scratch: Default::default(),
        })
    }

    /// Looks at a position, for [`Self::pushes`] and [`Self::after`].
    pub(crate) fn visit(&mut self, state: &State) {
        for cell in self.placed.drain(..) {
            self.owners[usize::from(cell)] = 0;
        }
        for (index, cell) in self.room.covered(&state.boxes) {
            self.owners[usize::from(cell)] = index as u16 + 1;
            self.placed.push(cell);
        }
        let is_free = |cell| self.owners[usize::from(cell)] == 0;
        self.walks.flood(self.room, is_free, (state.player, state.stage), &self.barriers);
    }

    /// All steps into a box that the player can get to.
    pub(crate) fn pushes(&self, pushes: &mut Vec<Push>) {
        pushes.clear();
        for &cell in &self.placed {
            let all =
                Direction::ALL.map(|way| Push { from: self.room.next(cell, way.opposite()), way });
            pushes.extend(all.into_iter().filter(|push| self.walks.stage_at(push.from).is_some()));
        }
    }

    /// Makes `child` the visited position after a push. Returns whether that is allowed.
    pub(crate) fn after(
        &mut self,
        state: &State,
        Push { from, way }: Push,
        child: &mut State,
    ) -> bool {
        let (room, narrow) = (self.room, state.boxes.len() - self.room.wide);
        let Some(stage) = self.walks.stage_at(from) else { return false };
        let cells_of =
            |index: usize| state.boxes[index]..=state.boxes[index] + Cell::from(index >= narrow);
        let owner = |cell: Cell| usize::from(self.owners[usize::from(cell)]).checked_sub(1);
        let (player, mut done) = (room.next(from, way), 0);
        self.moved.clear();
        self.moved.extend(owner(player));
        while let Some(&index) = self.moved.get(done) {
            done += 1;
            for ahead in cells_of(index).map(|cell| room.next(cell, way)) {
                match owner(ahead).filter(|other| !self.moved.contains(other)) {
                    _ if ahead == WALL => return false,
                    Some(_) if !room.has_chains => return false,
                    other => self.moved.extend(other),
                }
            }
        }
        let leaves =
            |cell: Cell| cell != WALL && owner(cell).is_some_and(|it| self.moved.contains(&it));
        let happens = self.events.get(usize::from(stage)).is_some_and(|event| match *event {
            Event::BoxLeaves(square) => leaves(room.cell(square)),
            Event::BoxEnters(square) => leaves(room.next(room.cell(square), way.opposite())),
            Event::Push(square, own) => own == way && leaves(room.cell(square)),
            Event::PlayerEnters(square) => room.cell(square) == player,
            Event::ChainPush => self.moved.len() > 1,
        });
        (child.player, child.stage) = (player, stage + Stage::from(happens));
        child.boxes.clone_from(&state.boxes);
        for &index in &self.moved {
            child.boxes[index] = room.next(child.boxes[index], way);
        }
        child.boxes[..narrow].sort_unstable();
        child.boxes[narrow..].sort_unstable();
        !self.moved.is_empty() && usize::from(child.stage) < self.barriers.len()
    }

    /// Whether enough goals are covered.
    pub(crate) fn is_covered(&self, state: &State) -> bool {
        let covered = self.room.covered(&state.boxes);
        covered.filter(|&(_, cell)| self.room.is_goal[usize::from(cell)]).count() >= self.needed
    }

    /// Whether a position has all that is to be met behind it.
    pub(crate) fn has_met(&self, state: &State) -> bool {
        self.barriers.len() == self.events.len() || usize::from(state.stage) == self.events.len()
    }

    /// A guess at the pushes that are left. `None` if the position is plainly lost.
    pub(crate) fn estimate(&mut self, state: &State) -> Option<u32> {
        let (cells, holders) = &mut self.scratch;
        cells.clear();
        cells.extend(self.room.covered(&state.boxes).map(|(_, cell)| cell));
        let dead = cells.iter().filter(|&&it| self.distances.to_nearest_goal(it).is_none()).count();
        if cells.len() - dead < self.needed {
            return None;
        }
        self.distances.estimate(cells, self.needed, holders)
    }

    /// Whether a push in the visited position has frozen a box off its goal, where none is spare.
    pub(crate) fn is_frozen_by(&mut self, Push { from, way }: Push) -> bool {
        if self.room.has_chains || self.placed.len() > self.needed {
            return false;
        }
        let left = self.room.next(from, way);
        let (entered, mut frozen) =
            (self.room.next(left, way), std::mem::take(&mut self.scratch.0));
        frozen.clear();
        self.owners.swap(left.into(), entered.into());
        let is_lost = self.is_frozen(entered, &mut frozen)
            && frozen.iter().any(|&cell| !self.room.is_goal[usize::from(cell)]);
        self.owners.swap(left.into(), entered.into());
        self.scratch.0 = frozen;
        is_lost
    }

    /// The boxes in `frozen` count as walls. Those that are shown to be frozen with it are added.
    fn is_frozen(&self, cell: Cell, frozen: &mut Vec<Cell>) -> bool {
        // Past so many, a heap of boxes is left to the search.
        const MOST: usize = 12;
        let before = frozen.len();
        frozen.push(cell);
        let is_frozen = before < MOST
            && [Direction::Left, Direction::Up].into_iter().all(|way| {
                let sides = [self.room.next(cell, way), self.room.next(cell, way.opposite())];
                sides.iter().any(|side| *side == WALL || frozen.contains(side))
                    || sides.iter().all(|&side| self.distances.to_nearest_goal(side).is_none())
                    || sides
                        .iter()
                        .any(|&it| self.owners[usize::from(it)] > 0 && self.is_frozen(it, frozen))
            });
        if !is_frozen {
            frozen.truncate(before);
        }
        is_frozen
    }

    /// The steps that make some pushes from the start, with walks that avoid what they can. Else the
    /// index of the push that cannot be made.
    pub(crate) fn steps_for(&mut self, pushes: &[Push]) -> Result<Vec<Direction>, usize> {
        let (mut state, mut child, mut steps) = (self.start.clone(), State::default(), Vec::new());
        for (index, &push) in pushes.iter().enumerate() {
            self.visit(&state);
            if !self.after(&state, push, &mut child) {
                return Err(index);
            }
            steps.extend(self.walks.to(self.room, push.from).into_iter().chain([push.way]));
            std::mem::swap(&mut state, &mut child);
        }
        Ok(steps)
    }
}
