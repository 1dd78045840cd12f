//! A cheap pass that takes the detours out of a solution.
//!
//! ```text
//! a -> b,  x -> y,  b -> c       becomes       a -> c,  x -> y
//!                                or            x -> y,  a -> c      if that works and pushes less
//! ```

use crate::board::{Cell, CellSet, Heading, Puzzle, opposite};
use crate::limits::Meter;
use crate::rules::BoxMove;
use crate::rules::macro_moves::{MacroMove, Routes};
use crate::tuning::{cost, schedule, size};
use crate::verdict::Stop;

struct Leg {
    macro_move: MacroMove,
    pushes: Vec<BoxMove>,
}

struct Shortener<'a> {
    puzzle: &'a Puzzle<'a>,
    routes: Routes,
    anywhere: CellSet,
}

/// A limit that is reached here only ends the pass.
pub(crate) fn shorten(
    puzzle: &Puzzle<'_>,
    pushes: &[BoxMove],
    meter: &mut Meter<'_>,
) -> Vec<BoxMove> {
    let board = puzzle.board;
    let leg = |run: &[BoxMove]| {
        let last = run[run.len() - 1];
        Leg {
            macro_move: MacroMove {
                from: run[0].from(),
                to: last.to(board),
                side: opposite(last.way()) as u8,
            },
            pushes: run.into(),
        }
    };
    let mut legs: Vec<Leg> = pushes.chunk_by(|a, b| a.to(board) == b.from()).map(leg).collect();
    let mut shortener =
        Shortener { puzzle, routes: Routes::new(board), anywhere: board.all_cells() };
    let end = meter.nodes() + schedule::SHORTENING_NODES;
    while shortener.sweep(&mut legs, end, meter) == Ok(true) {}
    legs.into_iter().flat_map(|leg| leg.pushes).collect()
}

impl Shortener<'_> {
    /// Returns whether anything got shorter.
    fn sweep(
        &mut self,
        legs: &mut Vec<Leg>,
        end: u64,
        meter: &mut Meter<'_>,
    ) -> Result<bool, Stop> {
        let (mut boxes, mut player, mut has_gained) =
            (self.puzzle.boxes.clone(), self.puzzle.player, false);
        let mut first = 0;
        while first < legs.len() && meter.nodes() < end {
            let mut tries = vec![(first, vec![legs[first].macro_move])];
            if let Some(again) = (first + 1..legs.len())
                .take(size::SHORTENING_REACH)
                .find(|&later| legs[later].macro_move.from == legs[first].macro_move.to)
            {
                let direct =
                    Some(MacroMove { from: legs[first].macro_move.from, ..legs[again].macro_move })
                        .filter(|macro_move| macro_move.from != macro_move.to);
                // The macro move after the last is replayed too, since the player now comes to it
                // another way.
                let last = (again + 1).min(legs.len() - 1);
                let macro_moves =
                    |range: std::ops::Range<usize>| legs[range].iter().map(|leg| leg.macro_move);
                tries.push((
                    last,
                    direct
                        .into_iter()
                        .chain(macro_moves(first + 1..again))
                        .chain(macro_moves(again + 1..last + 1))
                        .collect(),
                ));
                tries.push((
                    last,
                    macro_moves(first + 1..again)
                        .chain(direct)
                        .chain(macro_moves(again + 1..last + 1))
                        .collect(),
                ));
            }
            let mut is_better = false;
            for (last, macro_moves) in tries {
                let size = |legs: &[Leg]| {
                    (legs.iter().map(|leg| leg.pushes.len()).sum::<usize>(), legs.len())
                };
                if let Some(new) = self
                    .play(boxes.clone(), player, &macro_moves, meter)?
                    .filter(|new| size(new) < size(&legs[first..=last]))
                {
                    legs.splice(first..=last, new);
                    is_better = true;
                    break;
                }
            }
            has_gained |= is_better;
            if !is_better {
                legs[first].macro_move.apply(&mut boxes);
                (player, first) = (legs[first].macro_move.player(self.puzzle.board), first + 1);
            }
        }
        Ok(has_gained)
    }

    fn play(
        &mut self,
        mut boxes: CellSet,
        mut player: Cell,
        macro_moves: &[MacroMove],
        meter: &mut Meter<'_>,
    ) -> Result<Option<Vec<Leg>>, Stop> {
        let mut legs = Vec::new();
        for &macro_move in macro_moves {
            meter.spend(cost::rerouting(self.puzzle.board.len()))?;
            let Some(pushes) = self.routes.box_moves(
                self.puzzle.board,
                Heading::Push,
                &boxes,
                player,
                macro_move,
                &self.anywhere,
            ) else {
                return Ok(None);
            };
            macro_move.apply(&mut boxes);
            player = macro_move.player(self.puzzle.board);
            legs.push(Leg { macro_move, pushes });
        }
        Ok(Some(legs))
    }
}
