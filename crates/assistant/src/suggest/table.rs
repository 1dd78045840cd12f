//! The solvable positions of a small room, which answer every move of a box or of the player at once.

use sokoforge_engine::{Direction, Level, Square, Tile};
use sokoforge_solver::{Metric, Solution};

use super::edit::{Edit, Kind, steps_between};
use crate::room::{Bits, Counting, Retrograde, Room};

/// Moves of pieces that leave a level solvable.
pub(super) struct Rearrangement {
    pub(super) edits: Vec<Edit>,
    pub(super) pushes: usize,
}

/// What a rearrangement may move.
pub(super) struct Leeway<'a> {
    pub(super) edits: usize,
    /// The squares that may change.
    pub(super) open: &'a [Square],
    pub(super) moves_boxes: bool,
    pub(super) moves_player: bool,
}

/// For levels with neither wide nor spare boxes. It hides the width of the room's bit sets.
pub(super) trait Table {
    /// Lists up to about `most` positions for the level's walls and goals, within `memory` bytes.
    /// Returns how many, or `None` if the room does not fit.
    fn fill(
        &mut self,
        level: &Level,
        floor: &[Square],
        most: usize,
        memory: usize,
        is_up: &dyn Fn() -> bool,
    ) -> Option<usize>;

    /// Whether it has every position for the level's walls and goals.
    fn covers(&self, level: &Level, floor: &[Square]) -> bool;

    /// Whether a level that it covers is among the solvable ones.
    fn has(&self, level: &Level) -> bool;

    /// A solution with the fewest pushes, for a level that it has and that does not start covered.
    fn solution(&self, level: &Level) -> Option<Solution>;

    /// Calls `visit` with each rearrangement of a level that it covers, if its pushes are wanted.
    fn rearrange(
        &self,
        level: &Level,
        leeway: &Leeway<'_>,
        is_wanted: &dyn Fn(usize) -> bool,
        visit: &mut dyn FnMut(Rearrangement),
    );
}

pub(super) struct TableOf<B> {
    /// The room and its goals, if all their positions are listed.
    ground: Option<(Room<B>, B)>,
    retrograde: Retrograde<B>,
}

impl<B: Bits> Default for TableOf<B> {
    fn default() -> Self {
        Self { ground: None, retrograde: Retrograde::default() }
    }
}

fn ground_of<B: Bits>(level: &Level, floor: &[Square]) -> Option<(Room<B>, B)> {
    let room = Room::new(floor, level.rules())?;
    Some((room, room.frame.set_of(level.draft().find(Tile::is_goal))))
}

fn pieces<B: Bits>(room: &Room<B>, level: &Level) -> (B, B) {
    (room.frame.set_of(level.draft().find(Tile::has_box)), room.frame.set_of([level.player()]))
}

impl<B: Bits> TableOf<B> {
    /// Adds the steps of the nearest push that leaves `distance` pushes to make, and returns the boxes
    /// and the player after it.
    fn push_nearer(
        &self,
        room: &Room<B>,
        (boxes, player): (B, B),
        distance: u32,
        steps: &mut Vec<Direction>,
    ) -> Option<(B, B)> {
        let (mut rings, mut ring, mut unseen) = (Vec::new(), player, room.floor & !boxes);
        while !ring.is_empty() {
            for direction in Direction::ALL {
                for pushed in (room.step(ring, direction) & boxes).each() {
                    let mut end = room.step(pushed, direction);
                    while room.has_chains && boxes.meets(end) {
                        end = room.step(end, direction);
                    }
                    let after = boxes ^ pushed ^ end;
                    if end.meets(room.floor & !boxes)
                        && self.retrograde.distance(after, pushed) == Some(distance)
                    {
                        steps.extend(walk(room, &rings, room.step(pushed, direction.opposite()))?);
                        steps.push(direction);
                        return Some((after, pushed));
                    }
                }
            }
            rings.push(ring);
            unseen = unseen & !ring;
            ring = room.beside(ring) & unseen;
        }
        None
    }
}

/// The steps to a square, through `rings` of squares that are each one step farther from the player.
fn walk<B: Bits>(room: &Room<B>, rings: &[B], mut to: B) -> Option<Vec<Direction>> {
    let mut steps = Vec::new();
    for &ring in rings.iter().rev() {
        let step = Direction::ALL.into_iter().find(|&it| room.step(ring, it).meets(to))?;
        steps.push(step);
        to = room.step(to, step.opposite());
    }
    steps.reverse();
    Some(steps)
}

impl<B: Bits> Table for TableOf<B> {
    fn fill(
        &mut self,
        level: &Level,
        floor: &[Square],
        most: usize,
        memory: usize,
        is_up: &dyn Fn() -> bool,
    ) -> Option<usize> {
        let (room, goals) = ground_of(level, floor)?;
        let most = most.min(memory / Retrograde::<B>::POSITION_BYTES);
        let is_complete = self.retrograde.explore(&room, goals, Counting::Pushes, most, is_up);
        self.ground = is_complete.then_some((room, goals));
        Some(self.retrograde.positions().len())
    }

    fn covers(&self, level: &Level, floor: &[Square]) -> bool {
        self.ground.is_some() && self.ground == ground_of(level, floor)
    }

    fn has(&self, level: &Level) -> bool {
        self.ground.as_ref().is_some_and(|(room, _)| {
            let (boxes, player) = pieces(room, level);
            self.retrograde.distance(boxes, player).is_some()
        })
    }

    fn solution(&self, level: &Level) -> Option<Solution> {
        let (room, _) = self.ground.as_ref()?;
        let ((mut boxes, mut player), mut steps) = (pieces(room, level), Vec::new());
        for distance in (0..self.retrograde.distance(boxes, player)?).rev() {
            (boxes, player) = self.push_nearer(room, (boxes, player), distance, &mut steps)?;
        }
        let mut solution = Solution::replayed(level.start(), steps)?;
        solution.optimal = Some(Metric::Pushes);
        Some(solution)
    }

    fn rearrange(
        &self,
        level: &Level,
        leeway: &Leeway<'_>,
        is_wanted: &dyn Fn(usize) -> bool,
        visit: &mut dyn FnMut(Rearrangement),
    ) {
        let Some((room, _)) = &self.ground else { return };
        let (frame, (boxes, player)) = (room.frame, pieces(room, level));
        let open: B = frame.set_of(leeway.open.iter().copied());
        let fixed = if leeway.moves_boxes { !open } else { !B::NONE };
        let may_move_player = leeway.moves_player && open.meets(player);
        let nearest =
            |set: B, from| set.each().min_by_key(|&to| steps_between(from, frame.square(to)));
        for position in self.retrograde.positions() {
            let (moved, pushes) = (position.boxes ^ boxes, position.distance as usize);
            let moves_player = !position.region.meets(player);
            let count = moved.count() as usize / 2 + usize::from(moves_player);
            let is_allowed = !moved.meets(fixed) && (may_move_player || !moves_player);
            if count == 0 || count > leeway.edits || !is_allowed || !is_wanted(pushes) {
                continue;
            }
            // The player goes first, so that a box may take his square.
            let mut edits = Vec::with_capacity(count);
            if moves_player {
                let from = level.player();
                let Some(to) = nearest(position.region & open & !boxes, from) else { continue };
                edits.push(Edit { kind: Kind::MovePlayer, from, to: frame.square(to) });
            }
            let mut targets = moved & !boxes;
            for from in (moved & boxes).each().map(|it| frame.square(it)) {
                let Some(to) = nearest(targets, from) else { break };
                targets = targets ^ to;
                edits.push(Edit { kind: Kind::MoveBox, from, to: frame.square(to) });
            }
            visit(Rearrangement { edits, pushes });
        }
    }
}
