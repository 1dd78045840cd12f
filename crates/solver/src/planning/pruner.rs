//! The cuts that are too bold for a proof, behind one call.
//!
//! ```text
//! position --> a corral shut? --> a goal sealed off? --> a corral that forces a push? --> all boxes
//!                   lost                 lost                   its fence only
//! ```

use super::corrals::{Corrals, Finding};
use super::sealed::Sealed;
use crate::Stop;
use crate::maze::Maze;
use crate::options::Meter;

pub(crate) struct Pruner {
    live: Vec<u64>,
    corrals: Corrals,
    sealed: Sealed,
}

impl Pruner {
    pub(crate) fn new(maze: &Maze, live: &[u64]) -> Self {
        Self { live: live.into(), corrals: Corrals::new(maze), sealed: Sealed::new(maze) }
    }

    pub(crate) fn bytes(&self, maze: &Maze) -> usize {
        self.corrals.bytes(maze) + self.sealed.bytes
    }

    /// The boxes worth pushing, given where the player can walk. `None` if the position looks lost.
    pub(crate) fn movable(
        &mut self,
        maze: &Maze,
        boxes: &[u64],
        home: &[u64],
        meter: &mut Meter<'_>,
    ) -> Result<Option<Vec<u64>>, Stop> {
        let finding = if maze.spare == 0 {
            self.corrals.examine(maze, &self.live, boxes, home, meter)?
        } else {
            Finding::Free
        };
        Ok(match finding {
            Finding::Lost => None,
            _ if self.sealed.is_deadlock(maze, &self.live, boxes, meter)? => None,
            Finding::Free => Some(boxes.into()),
            Finding::Forced(fence) => Some(fence),
        })
    }
}
