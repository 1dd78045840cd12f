//! What the search from one end knows of motifs.

use std::sync::Arc;

use super::motifs::{MotifSet, UnseenMotifs, Windows};
use crate::board::{Board, Cell, Cells};
use crate::options::{Meter, Stop};
use crate::tuning::size;

pub(super) struct MotifMemory {
    /// The narrow ones, then the wide ones.
    windows: Arc<[Windows; 2]>,
    unseen: [UnseenMotifs; 2],
    /// Those of its positions that have children. The other end is drawn to them.
    visited: MotifSet,
    /// The narrow motif of each box that it has moved.
    made: MotifSet,
}

impl MotifMemory {
    /// One for each end.
    pub(super) fn pair(board: &Board, meter: &mut Meter<'_>) -> Result<[Self; 2], Stop> {
        let [narrow, wide] = size::WINDOW_CELLS.map(|cells| Windows::new(board, cells, meter));
        let windows = Arc::new([narrow?, wide?]);
        Ok([(); 2].map(|()| Self {
            windows: Arc::clone(&windows),
            unseen: [(); 2].map(|()| UnseenMotifs::new(board)),
            visited: MotifSet::new(),
            made: MotifSet::new(),
        }))
    }

    /// Notes the motifs of a position, and surveys it.
    pub(super) fn visit(&mut self, other_end: &Self, occupied: &Cells) {
        self.survey(other_end, occupied);
        for windows in self.windows.iter() {
            for cell in occupied.cells() {
                self.visited.add(windows.motif(occupied, cell));
            }
        }
    }

    /// Notes the motif of the box that has come to `moved`, and tells whether it is new.
    pub(super) fn make(&mut self, occupied: &Cells, moved: Cell) -> bool {
        let [narrow, _] = &*self.windows;
        self.made.add(narrow.motif(occupied, moved))
    }

    /// How many motifs of a position the other end has never visited.
    pub(super) fn survey(&mut self, other_end: &Self, occupied: &Cells) -> u32 {
        let sizes = self.unseen.iter_mut().zip(self.windows.iter());
        sizes.map(|(it, windows)| it.survey(windows, &other_end.visited, occupied)).sum()
    }

    /// The same for a child of the position that was surveyed last.
    pub(super) fn survey_child(&mut self, other_end: &Self, occupied: &Cells) -> u32 {
        let sizes = self.unseen.iter_mut().zip(self.windows.iter());
        sizes.map(|(it, windows)| it.count(windows, &other_end.visited, occupied)).sum()
    }

    /// With its half of the windows.
    pub(super) fn bytes(&self, board: &Board) -> usize {
        2 * MotifSet::BYTES + self.windows.iter().map(|it| it.bytes(board)).sum::<usize>() / 2
    }
}
