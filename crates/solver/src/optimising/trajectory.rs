//! A solution as the optimiser holds it.

use sokoforge_engine::{Move, Score};

use crate::board::transpositions::TranspositionTable;
use crate::board::walk::Walk;
use crate::board::{Heading, Puzzle};
use crate::limits::Meter;
use crate::rules::BoxMove;
use crate::rules::warehouse::Chain;
use crate::tuning::cost;
use crate::verdict::Stop;

/// Moves that the engine has seen solve a puzzle, and the pushes among them.
#[derive(Clone)]
pub(super) struct Trajectory {
    pub(super) moves: Vec<Move>,
    pub(super) pushes: Vec<BoxMove>,
}

impl Trajectory {
    pub(super) fn new(puzzle: &Puzzle<'_>, moves: Vec<Move>) -> Self {
        let (mut player, mut pushes) = (puzzle.player, Vec::new());
        for made in &moves {
            let way = made.direction as usize;
            player = puzzle.board.next(player, way);
            if made.pushes {
                pushes.push(BoxMove::new(player, way));
            }
        }
        Self { moves, pushes }
    }

    pub(super) fn score(&self) -> Score {
        Score { pushes: self.pushes.len(), moves: self.moves.len() }
    }

    /// Its pushes without those between two visits to one position, if there are any such.
    pub(super) fn without_loops(
        &self,
        puzzle: &Puzzle<'_>,
        meter: &mut Meter<'_>,
    ) -> Result<Option<Vec<BoxMove>>, Stop> {
        let (board, mut chain, mut walk) =
            (puzzle.board, Chain::default(), Walk::new(puzzle.board));
        let (mut boxes, mut seen) = (puzzle.boxes.clone(), TranspositionTable::new(board));
        // The position before each push, and for each position the last push that is made from it.
        let (mut positions, mut last_pushes) = (Vec::new(), Vec::new());
        for (index, &push) in self.pushes.iter().enumerate() {
            meter.spend(cost::position(board.len()))?;
            meter.hold(seen.bytes())?;
            let player = push.stand(board, Heading::Push);
            let position = seen.find(&boxes, player).unwrap_or_else(|| {
                walk.explore(board, board.occupied(&boxes), player);
                last_pushes.push(index);
                seen.insert(&boxes, &walk.region)
            });
            last_pushes[position as usize] = index;
            positions.push(position);
            chain.make(board, &mut boxes, push);
        }
        let (mut pushes, mut next) = (Vec::new(), 0);
        while let Some(&position) = positions.get(next) {
            let last = last_pushes[position as usize];
            pushes.push(self.pushes[last]);
            next = last + 1;
        }
        Ok((pushes.len() < self.pushes.len()).then_some(pushes))
    }
}
