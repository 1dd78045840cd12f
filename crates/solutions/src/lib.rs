//! A level's solutions, stored or found: which is best, which to keep, and what they use.

mod best;
mod intent;
mod keeping;
mod optimisation;
mod traffic;

pub use best::{KnownSolution, Solutions, Source};
pub use intent::intent;
pub use keeping::{Keeping, Kept, NotKept, is_disposable, keep, keep_best};
pub use optimisation::Optimisation;
pub use traffic::Traffic;
