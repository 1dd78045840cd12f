//! The old solution as the mender follows it: legs, and where the boxes should stand before each.
//!
//! ```text
//! stage 0 --leg--> stage 1 --leg--> ... --leg--> stage n ------> the far end of the new level
//! ```
//!
//! A leg is a macro move, or one push under warehouse rules. Either end of it may now be a wall.

use super::ground::{Ground, Load, Play};
use super::reading::Reading;
use crate::board::{Cell, CellSet, Cells, Heading, Puzzle, WALL, opposite};
use crate::mending::tuning;
use crate::rules::macro_moves::MacroMove;

pub(super) struct Script {
    legs: Vec<Leg>,
    /// Where the old boxes stood before each leg, and after the last.
    stages: Vec<CellSet>,
}

#[derive(Clone)]
struct Leg {
    macro_move: MacroMove,
    /// The side of the box that the player began on.
    first_side: u8,
    /// Where the box goes, and where the player stands to push it.
    route: Vec<Cell>,
}

/// The script as a search with one heading sees it.
pub(super) struct Course {
    legs: Vec<Leg>,
    /// The cells that should have boxes at each stage.
    wanted: Vec<CellSet>,
    /// For each cell, the stages whose legs need it.
    uses: Vec<Vec<u32>>,
}

impl Script {
    pub(super) fn new(puzzle: &Puzzle<'_>, ground: &Ground, reading: Reading) -> Self {
        let board = puzzle.board;
        let mut play = Play::new(ground, reading.loads, reading.player);
        let mut boxes = board.no_cells();
        let loaded = play.loads.iter().zip(&ground.cells);
        boxes.extend(loaded.filter(|(load, _)| **load != Load::Nothing).map(|(_, &cell)| cell));
        boxes.remove(WALL);
        let (mut legs, mut stages, mut last) = (Vec::<Leg>::new(), Vec::new(), None);
        for way in reading.ways {
            let stand = ground.cells[play.player];
            if !play.step(way) || legs.len() * board.words() > tuning::SCRIPT_WORDS {
                break;
            }
            let (from, to) = (play.player, ground.next(play.player, way));
            if !play.pushed.is_empty() {
                let side = opposite(way) as u8;
                if board.has_chains || last != Some(from) {
                    let macro_move = MacroMove { from: ground.cells[from], to: WALL, side };
                    legs.push(Leg { macro_move, first_side: side, route: Vec::new() });
                    stages.push(boxes.clone());
                }
                if let Some(Leg { macro_move, route, .. }) = legs.last_mut() {
                    (macro_move.to, macro_move.side) = (ground.cells[to], side);
                    route.extend([stand, ground.cells[from], ground.cells[to]]);
                }
                last = Some(to);
            }
            boxes.remove(ground.cells[from]);
            for &spot in play.pushed.iter().rev() {
                boxes.remove(ground.cells[spot]);
                boxes.add(ground.cells[ground.next(spot, way)]);
            }
            boxes.remove(WALL);
        }
        stages.push(boxes);
        Self { legs, stages }
    }

    pub(super) fn len(&self) -> usize {
        self.legs.len()
    }

    /// Where the old boxes were left.
    pub(super) fn end(&self) -> &Cells {
        &self.stages[self.legs.len()]
    }

    pub(super) fn course(&self, puzzle: &Puzzle<'_>, heading: Heading) -> Course {
        let board = puzzle.board;
        let (mut legs, mut wanted) = (self.legs.clone(), self.stages.clone());
        if heading == Heading::Pull {
            wanted.reverse();
            legs.reverse();
            for leg in &mut legs {
                let MacroMove { from, to, .. } = leg.macro_move;
                leg.macro_move = MacroMove { from: to, to: from, side: leg.first_side };
            }
        }
        let mut uses = vec![Vec::new(); board.len()];
        for (stage, leg) in (0..).zip(&legs) {
            for &cell in &leg.route {
                if uses[cell as usize].last() != Some(&stage) {
                    uses[cell as usize].push(stage);
                }
            }
        }
        let far_end = puzzle.root_boxes(heading.opposite());
        for cell in 1..board.len() as Cell {
            let (uses, is_target) = (&uses[cell as usize], far_end.has(cell));
            // A box that never moved, and now has to, was not part of the old solution.
            let is_untouched = uses.is_empty() && !board.has_chains;
            if is_untouched && wanted[0].has(cell) && !is_target && board.spare == 0 {
                wanted.iter_mut().for_each(|stage| stage.remove(cell));
            }
            // A new target can be filled once the old solution is done with its cell.
            if is_target && !wanted[legs.len()].has(cell) {
                let free_from = uses.last().map_or(0, |&stage| stage as usize + 1);
                wanted[free_from..].iter_mut().for_each(|stage| stage.add(cell));
            }
        }
        wanted.push(far_end.to_owned());
        Course { legs, wanted, uses }
    }
}

impl Course {
    /// The number of stages, with the far end.
    pub(super) fn len(&self) -> usize {
        self.wanted.len()
    }

    pub(super) fn leg(&self, stage: usize) -> Option<MacroMove> {
        self.legs.get(stage).map(|leg| leg.macro_move)
    }

    pub(super) fn route(&self, stage: usize) -> &[Cell] {
        self.legs.get(stage).map_or(&[], |leg| &leg.route)
    }

    pub(super) fn wanted(&self, stage: usize) -> &Cells {
        &self.wanted[stage]
    }

    /// How many legs can be made from a stage on before one needs this cell.
    pub(super) fn respite(&self, cell: Cell, stage: usize) -> Option<u32> {
        let uses = &self.uses[cell as usize];
        let next = uses.get(uses.partition_point(|&used| (used as usize) < stage))?;
        Some(next - stage as u32)
    }

    pub(super) fn bytes(&self) -> usize {
        self.wanted.len() * (self.wanted[0].words().len() * 8 + 160) + self.uses.len() * 24
    }
}
