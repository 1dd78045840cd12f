//! What testers did on a playable page, and the pushes at which their games were lost.
//!
//! [`Results`] is one tester's file. [`Testers`] keeps the latest of each, and sorts what they played
//! under a pack's levels. [`Losses`] needs searches, so it is asked for one [`Board`] at a time.

mod attempt;
mod judge;
mod losses;
mod report;
mod results;
mod testers;
#[cfg(test)]
mod tests;

pub use attempt::{Attempt, Event};
pub use judge::{Fate, Judge};
pub use losses::{LosingPush, Loss, Losses};
pub use report::{Board, Bypass, LevelReport, Met, Report, Sitting, in_minutes};
pub use results::{Played, Results, Unreadable};
pub use testers::Testers;
