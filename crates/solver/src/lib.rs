//! Deadlock analysis and bounded search.
//!
//! [`solve`] says *solved* only after the engine has replayed the moves, and *unsolvable* only from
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

mod analysis;
mod arcs;
mod bits;
mod chains;
mod cuts;
mod distances;
mod estimate;
mod freeze;
mod matching;
mod maze;
mod obstacles;
mod options;
mod patterns;
mod planes;
mod planning;
mod portfolio;
mod proofs;
mod regions;
mod routes;
mod search;
mod shorten;
mod solve;
mod table;
pub mod tasks;
mod verdict;
mod walk;

pub use analysis::{Analysis, Stuck};
pub use options::{Metric, Monitor, Options};
pub use solve::{refute, solve};
pub use tasks::Job;
#[cfg(not(target_family = "wasm"))]
pub use tasks::Worker;
pub use verdict::{Proof, Report, Solution, Stop, Verdict};
