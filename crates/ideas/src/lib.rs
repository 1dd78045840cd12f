//! What a level is about: whether every solution meets a claim, which events are forced, and which
//! pushes are traps.
//!
//! A claim *holds* only by a proof, and is *bypassed* only by moves that the engine has replayed.
//!
//! ```
//! use sokoforge_engine::{Draft, Level, Rules};
//! use sokoforge_ideas::{Ruling, check};
//! use sokoforge_solver::Options;
//!
//! let level = Level::new(Draft::from_diagram("@ $.\n    ").ok_or("not a board")?, Rules::Classic)?;
//! let rule = |claim: &str| claim.parse().map(|it| check(&level, &it, &[], &Options::default()));
//! assert_eq!(rule("player enters B1")?, Ruling::Holds);
//! assert!(matches!(rule("player enters A2")?, Ruling::Bypassed(_)));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod analysis;
mod checking;
mod detours;
mod intent;
mod key_events;
mod roles;
mod search;
mod tasks;
#[cfg(test)]
mod tests;
mod traps;

pub use analysis::{Analysis, Brief, analyse};
pub use checking::{Ruling, check};
pub use intent::{Intent, Rulings};
pub use key_events::{KeyEvent, Trick, key_events, lost_trick, with_key_events};
pub use roles::Role;
pub use tasks::{AnalysisTask, ClaimTask, Claimed};
pub use traps::Trap;
