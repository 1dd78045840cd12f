//! Deadlock analysis and bounded search.
//!
//! [`solve()`] says *solved* only after the engine has replayed the moves, and *unsolvable* only from
//! a proof. Anything else is *unknown*. [`Analysis`] holds what can be seen without searching.
//!
//! ```
//! use sokoforge_engine::{Draft, Level, Move, Rules};
//! use sokoforge_solver::{Options, Verdict, solve};
//!
//! let level = Level::new(Draft::from_diagram("@ $ .").ok_or("not a board")?, Rules::Classic)?;
//! let report = solve(&level.start(), &Options::default());
//! assert!(matches!(report.verdict, Verdict::Solved(solution) if Move::spell(&solution.moves) == "rRR"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod bitboard;
mod board;
mod calls;
mod deadlocks;
mod explaining;
mod guesses;
mod limits;
mod mending;
mod optimising;
pub mod rooms;
mod rules;
mod searches;
mod solve;
mod tuning;
mod verdict;

pub use board::analysis::{Analysis, Stuck};
pub use calls::{refute, solve};
pub use explaining::explain;
pub use limits::{Limits, Meter, Monitor, Options};
pub use mending::{mend, solve_from};
pub use optimising::optimise;
pub use verdict::{Metric, Proof, ProofKind, Report, Solution, Stop, Verdict};
