//! Where the player can walk, and how much of a claim has happened by then.

use sokoforge_engine::Direction;

use super::room::{Cell, Room, WALL};

/// How many of a claim's events have happened.
pub(crate) type Stage = u8;
const UNREACHED: Stage = Stage::MAX;

#[derive(Default)]
pub(crate) struct Walks {
    /// For each cell, the lowest stage in which it is reached. That is as good as any other for a
    /// player who avoids the claim.
    stages: Vec<Stage>,
    last_steps: Vec<Direction>,
    reached: Vec<Cell>,
    /// The same for all places of the player that have the same walks.
    pub(crate) anchor: Cell,
}

impl Walks {
    /// `barriers` has a cell for each stage that may be reached: the one whose entering ends it.
    pub(crate) fn flood(
        &mut self,
        room: &Room,
        is_free: impl Fn(Cell) -> bool,
        (player, stage): (Cell, Stage),
        barriers: &[Cell],
    ) {
        for cell in self.reached.drain(..) {
            self.stages[usize::from(cell)] = UNREACHED;
        }
        self.stages.resize(room.len(), UNREACHED);
        self.last_steps.resize(room.len(), Direction::Left);
        let mut entrance = Some((player, Direction::Left));
        for (&barrier, now) in barriers.iter().zip(0..).skip(stage.into()) {
            let Some((first, step)) = entrance.take() else { break };
            let mut done = self.reached.len();
            self.reach(first, step, now);
            while let Some(&from) = self.reached.get(done) {
                done += 1;
                for way in Direction::ALL {
                    let to = room.next(from, way);
                    if to == WALL || self.stages[usize::from(to)] != UNREACHED || !is_free(to) {
                    } else if to == barrier {
                        entrance.get_or_insert((to, way));
                    } else {
                        self.reach(to, way, now);
                    }
                }
            }
            if now == stage {
                // From the barrier itself, a player gets to all its sides without entering it.
                let lowest = self.reached.iter().copied().min().filter(|_| player != barrier);
                self.anchor = lowest.unwrap_or(player);
            }
        }
    }

    fn reach(&mut self, cell: Cell, step: Direction, stage: Stage) {
        (self.stages[usize::from(cell)], self.last_steps[usize::from(cell)]) = (stage, step);
        self.reached.push(cell);
    }

    pub(crate) fn stage_at(&self, cell: Cell) -> Option<Stage> {
        Some(self.stages[usize::from(cell)]).filter(|&stage| stage != UNREACHED)
    }

    /// The steps to a cell that is reached.
    pub(crate) fn to(&self, room: &Room, mut cell: Cell) -> Vec<Direction> {
        let mut steps = Vec::new();
        while Some(&cell) != self.reached.first() {
            let step = self.last_steps[usize::from(cell)];
            steps.push(step);
            cell = room.next(cell, step.opposite());
        }
        steps.reverse();
        steps
    }
}
