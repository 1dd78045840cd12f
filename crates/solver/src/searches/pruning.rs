//! The line between a search that can prove and one that can only find.

use crate::board::{Board, CellSet, Cells, Heading};
use crate::guesses::{GaveUp, Pruner};
use crate::options::{Meter, Stop};
use crate::tuning::cost;
use crate::verdict::{Proof, ProofKind};

/// The cuts that a search makes beside those that are proofs, and so what it shows by running out of
/// positions.
pub(crate) trait Pruning {
    type Exhausted;

    fn exhausted(heading: Heading) -> Self::Exhausted;

    /// Which boxes to try, given where the player can walk.
    #[inline]
    fn movable(
        &mut self,
        _: &Board,
        _boxes: &Cells,
        _home: &Cells,
        _: &mut Meter<'_>,
    ) -> Result<Movable, Stop> {
        Ok(Movable::All)
    }

    fn bytes(&self, _: &Board) -> usize {
        0
    }
}

pub(crate) enum Movable {
    All,
    Only(CellSet),
    None,
}

/// No others: running out of positions is a proof.
pub(crate) struct Sound;

/// The guesses too: the search can only find solutions.
pub(crate) struct Guessing(pub(super) Pruner);

impl Pruning for Sound {
    type Exhausted = Proof;

    fn exhausted(heading: Heading) -> Proof {
        let reason = "every way to push the boxes was tried, and none ends with all goals covered";
        match heading {
            Heading::Push => Proof::new(ProofKind::Exhausted, reason, Vec::new()),
            Heading::Pull => Proof::exhausted(),
        }
    }
}

impl Pruning for Guessing {
    type Exhausted = GaveUp;

    fn exhausted(_: Heading) -> GaveUp {
        GaveUp
    }

    fn movable(
        &mut self,
        board: &Board,
        boxes: &Cells,
        home: &Cells,
        meter: &mut Meter<'_>,
    ) -> Result<Movable, Stop> {
        meter.spend(cost::GUESSES)?;
        Ok(self.0.movable(board, boxes, home, meter)?.map_or(Movable::None, Movable::Only))
    }

    fn bytes(&self, board: &Board) -> usize {
        self.0.bytes(board)
    }
}
