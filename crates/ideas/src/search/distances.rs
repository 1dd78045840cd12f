//! How far each square is from each goal for a box alone, and what follows from that for many.

use sokoforge_engine::{Direction, Event};

use super::room::{Cell, Room, WALL};

const NEVER: u16 = u16::MAX;
const MAX_ENTRIES: usize = 8_000_000;
/// What a box that the quick matching leaves over adds to an estimate.
const UNMATCHED: u32 = 8;

pub(crate) struct Distances {
    goals: usize,
    /// For each cell, the pushes to each goal.
    table: Vec<u16>,
    nearest: Vec<u16>,
}

impl Distances {
    /// No way is counted that needs the `forbidden` event. `None` if the table would be too large.
    pub(crate) fn new(room: &Room, forbidden: Option<Event>) -> Option<Self> {
        let goals = room.goals.len();
        let mut table = vec![NEVER; Some(room.len() * goals).filter(|&it| it <= MAX_ENTRIES)?];
        for (goal, &start) in room.goals.iter().enumerate() {
            let entry = |cell: Cell| usize::from(cell) * goals + goal;
            let mut queue = std::collections::VecDeque::from([start]);
            table[entry(start)] = 0;
            while let Some(to) = queue.pop_front() {
                for way in Direction::ALL {
                    let from = room.next(to, way.opposite());
                    if from != WALL
                        && table[entry(from)] == NEVER
                        && may_go(room, from, way, forbidden)
                    {
                        table[entry(from)] = table[entry(to)] + 1;
                        queue.push_back(from);
                    }
                }
            }
        }
        let nearest = |cell| table[cell * goals..][..goals].iter().copied().min().unwrap_or(NEVER);
        Some(Self { goals, nearest: (0..room.len()).map(nearest).collect(), table })
    }

    /// `None` for a dead square.
    pub(crate) fn to_nearest_goal(&self, cell: Cell) -> Option<u16> {
        Some(self.nearest[usize::from(cell)]).filter(|&pushes| pushes != NEVER)
    }

    fn row(&self, cell: Cell) -> &[u16] {
        &self.table[usize::from(cell) * self.goals..][..self.goals]
    }

    /// A guess at the pushes that are left. `None` if fewer than `needed` of the covered cells can get
    /// goals of their own. `holders` is room to work in.
    pub(crate) fn estimate(
        &self,
        cells: &[Cell],
        needed: usize,
        holders: &mut Vec<Cell>,
    ) -> Option<u32> {
        holders.clear();
        holders.resize(self.goals, WALL);
        let (mut pushes, mut left_over) = (0, Vec::new());
        // Boxes on goals go first, and so keep them.
        let is_placed = |cell: &&Cell| self.nearest[usize::from(**cell)] == 0;
        for &cell in cells.iter().filter(is_placed).chain(cells.iter().filter(|it| !is_placed(it)))
        {
            let free = self.row(cell).iter().zip(holders.iter_mut()).filter(|(_, it)| **it == WALL);
            match free.min_by_key(|(pushes, _)| **pushes).filter(|(pushes, _)| **pushes != NEVER) {
                Some((&own, holder)) => (pushes, *holder) = (pushes + u32::from(own), cell),
                None => left_over.push(cell),
            }
        }
        let mut matched = cells.len() - left_over.len();
        for cell in left_over {
            if matched < needed && self.augment(cell, holders, &mut vec![false; self.goals]) {
                (matched, pushes) = (matched + 1, pushes + UNMATCHED);
            }
        }
        (matched >= needed).then_some(pushes)
    }

    /// A step of Kuhn's matching.
    fn augment(&self, cell: Cell, holders: &mut [Cell], is_tried: &mut [bool]) -> bool {
        (0..self.goals).any(|goal| {
            let is_open =
                self.row(cell)[goal] != NEVER && !std::mem::replace(&mut is_tried[goal], true);
            let is_won = is_open
                && (holders[goal] == WALL || self.augment(holders[goal], holders, is_tried));
            if is_won {
                holders[goal] = cell;
            }
            is_won
        })
    }
}

/// Whether a box, or half of one, may ever go from a cell to the free one beside it.
fn may_go(room: &Room, from: Cell, way: Direction, forbidden: Option<Event>) -> bool {
    let behind = room.next(from, way.opposite());
    let is = |cell, square| room.cell(square) == cell;
    let is_forbidden = match forbidden {
        Some(Event::BoxLeaves(square)) => is(from, square),
        Some(Event::BoxEnters(square)) => is(room.next(from, way), square),
        Some(Event::Push(square, own)) => is(from, square) && own == way,
        // In a chain the player is elsewhere, and they need not enter the square that they start on.
        Some(Event::PlayerEnters(square)) if !room.has_chains => {
            is(from, square) || (is(behind, square) && behind != room.player)
        }
        _ => false,
    };
    // A wide box can be pushed up or down by its other half.
    !is_forbidden && (behind != WALL || (room.wide > 0 && way.is_vertical()))
}
