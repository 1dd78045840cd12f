//! An order in which to fill the goals, and how far a position has come along it.
//!
//! ```text
//! ######
//! #1123       The goals of one stage may be filled in any order. A box on 3
//! #1123       counts for nothing until 1 and 2 are full.
//! ######
//! ```

use crate::board::{Board, Cell, CellSet, Cells};
use crate::rules::macro_moves::Routes;

pub(super) struct Plan {
    stages: Vec<Stage>,
    /// Where a box is out of plan: on a goal whose turn has not come, or where it will be shut in.
    stranded: CellSet,
    marks: Vec<Marks>,
    /// Whether boxes have to cross the goals, which one that froze there early would hinder for good.
    is_strict: bool,
}

/// Where a box that is not yet in place counts, during one stage.
struct Marks {
    steps: CellSet,
    stranded: CellSet,
}

pub(super) struct Stage {
    /// The boxes that are in place when it begins. Some may only be parked.
    pub(super) placed: CellSet,
    pub(super) wanted: CellSet,
    /// The number of steps before it.
    pub(super) done: u32,
}

/// How far a position has come along the plan.
#[derive(Clone, Copy)]
pub(super) struct Packing {
    stage: usize,
    pub(super) done: u32,
    pub(super) stranded: u32,
}

impl Plan {
    pub(super) fn unordered(board: &Board, targets: &Cells) -> Self {
        let stage = Stage { placed: board.no_cells(), wanted: targets.to_owned(), done: 0 };
        Self::marked(vec![stage], board.no_cells())
    }

    fn marked(stages: Vec<Stage>, stranded: CellSet) -> Self {
        let marks = |Stage { placed, wanted, .. }: &Stage| Marks {
            steps: wanted.clone() - placed,
            stranded: stranded.clone() - placed - wanted,
        };
        Self { marks: stages.iter().map(marks).collect(), stages, stranded, is_strict: false }
    }

    /// The first stage has nothing in place.
    pub(super) fn new(board: &Board, routes: &mut Routes, stages: Vec<Stage>) -> Self {
        let mut stranded = board.goals.clone();
        if let Some(last) = stages.last() {
            routes.survey(&last.placed);
            let feeders = routes.feeders(board, &last.wanted);
            stranded.extend((1..board.len() as Cell).filter(|&cell| !feeders.has(cell)));
        }
        Self::marked(stages, stranded)
    }

    pub(super) fn strict(self) -> Self {
        Self { is_strict: true, ..self }
    }

    /// Whether any step puts a box elsewhere than on a goal.
    pub(super) fn parks(&self, board: &Board) -> bool {
        self.stages.iter().any(|stage| !stage.wanted.is_within(&board.goals))
    }

    /// Those of some cells from which a box has to leave before the last goals are filled.
    pub(super) fn far_side(&self, cells: &Cells) -> CellSet {
        let mut far_side = self.stranded.clone();
        far_side &= cells;
        far_side
    }

    /// Whether no box may freeze on a cell yet.
    pub(super) fn must_keep_clear(&self, board: &Board, boxes: &Cells, cell: Cell) -> bool {
        self.is_strict
            && board.goals.has(cell)
            && self.marks[self.progress(boxes).stage].stranded.has(cell)
    }

    #[inline]
    pub(super) fn progress(&self, boxes: &Cells) -> Packing {
        let stage =
            self.stages.iter().rposition(|stage| stage.placed.is_within(boxes)).unwrap_or(0);
        let Marks { steps, stranded } = &self.marks[stage];
        let done = self.stages[stage].done + boxes.count_in(steps);
        Packing { stage, done, stranded: boxes.count_in(stranded) }
    }

    /// The cells on which one more box would open a later stage.
    pub(super) fn find_openings(&self, others: &Cells, without: Packing, openings: &mut CellSet) {
        openings.clone_from(&self.stages[without.stage].wanted);
        for stage in &self.stages[without.stage + 1..] {
            if let Some(missing) = stage.placed.only_one_outside(others) {
                openings.add(missing);
            }
        }
    }

    /// The progress with one more box, given that without it and its openings.
    #[inline]
    pub(super) fn progress_with(
        &self,
        others: &mut Cells,
        without: Packing,
        openings: &Cells,
        cell: Cell,
    ) -> Packing {
        if !openings.has(cell) {
            return Packing {
                stranded: without.stranded + u32::from(self.stranded.has(cell)),
                ..without
            };
        }
        others.flip(cell);
        let progress = self.progress(others);
        others.flip(cell);
        progress
    }
}
