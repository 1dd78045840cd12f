//! Planning for a short solution, where any solution is known already.

use crate::board::Cell;
use crate::rules::macro_moves::Waypoint;
use crate::searches::potentials::Potentials;

/// Holds waste against a position: pushes that have brought the end no nearer.
pub(crate) struct WastePenalty {
    pub(crate) potentials: Potentials,
    /// The most waste on the way to any position.
    pub(crate) allowance: i32,
    /// The flaws for each wasted push.
    pub(crate) flaws: i32,
}

impl WastePenalty {
    /// That of the macro move from a cell to a waypoint.
    #[inline]
    pub(super) fn waste(&self, from: Cell, to: &Waypoint) -> i32 {
        to.length as i32 - self.potentials.share(from) + self.potentials.share(to.cell)
    }
}
