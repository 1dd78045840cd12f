//! How badly boxes fit a stage of the old solution.
//!
//! ```text
//! wanted  - $ - $ -       A stray is a box where none is wanted, and a hole is the reverse. A stray
//! boxes   - $ $ - -       is worse the further it is from a hole, and the sooner a leg needs its cell.
//! ```

use super::gaps::Gaps;
use super::script::Course;
use crate::board::{Board, Cell, Cells, Heading};
use crate::limits::Meter;
use crate::mending::tuning::{self, rank};
use crate::verdict::Stop;

/// It answers for the boxes that were measured last.
pub(super) struct Deviation<'a> {
    board: &'a Board,
    gaps: Gaps,
    stage: usize,
    strays: Vec<Cell>,
    holes: Vec<Cell>,
    pub(super) total: u32,
}

impl<'a> Deviation<'a> {
    pub(super) fn new(board: &'a Board, heading: Heading) -> Self {
        let gaps = Gaps::new(board, heading);
        Self { board, gaps, stage: 0, strays: Vec::new(), holes: Vec::new(), total: 0 }
    }

    pub(super) fn measure(
        &mut self,
        boxes: &Cells,
        course: &Course,
        stage: usize,
        meter: &mut Meter<'_>,
    ) -> Result<u32, Stop> {
        self.stage = stage;
        self.strays.clear();
        self.holes.clear();
        for cell in boxes.differences(course.wanted(stage)) {
            if boxes.has(cell) { self.strays.push(cell) } else { self.holes.push(cell) }
        }
        meter.spend(tuning::measuring(self.difference(), self.board.words()))?;
        self.gaps.prepare(self.board, measured(&self.holes), meter)?;
        let strays: u32 = self.strays.iter().map(|&cell| self.of_stray(cell, course)).sum();
        self.total = strays + self.holes.len() as u32 * rank::HOLE;
        Ok(self.total)
    }

    /// The number of strays and holes.
    pub(super) fn difference(&self) -> usize {
        self.strays.len() + self.holes.len()
    }

    /// The total with one more box, on a free cell.
    #[inline]
    pub(super) fn with_box(&self, cell: Cell, course: &Course) -> u32 {
        if course.wanted(self.stage).has(cell) {
            self.total - rank::HOLE
        } else {
            self.total + self.of_stray(cell, course)
        }
    }

    fn of_stray(&self, cell: Cell, course: &Course) -> u32 {
        let gap = self.gaps.nearest(cell, measured(&self.holes)).min(rank::WIDEST_GAP);
        let respite = course.respite(cell, self.stage);
        let in_the_way =
            respite.map_or(0, |legs| rank::IN_THE_WAY + rank::IN_THE_WAY_NOW / (legs + 1));
        rank::STRAY + gap * rank::GAP + in_the_way
    }

    pub(super) fn bytes(&self) -> usize {
        self.gaps.bytes()
    }
}

fn measured(holes: &[Cell]) -> &[Cell] {
    &holes[..holes.len().min(tuning::MEASURED_HOLES)]
}
