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
mod mending;
mod optimising;
mod options;
pub mod rooms;
mod rules;
mod searches;
mod solve;
mod tuning;
mod verdict;

pub use board::analysis::{Analysis, Stuck};
pub use calls::{refute, solve};
pub use explaining::explain;
pub use mending::mend;
pub use optimising::optimise;
pub use options::{Limits, Metric, Monitor, Options, Stop};
pub use verdict::{Proof, ProofKind, Report, Solution, Verdict};

/// Decides a position with the help of `leads`: moves that solve it or once did, the likeliest first.
/// It takes the best that works, or else one that is mended, or else searches afresh.
pub fn solve_from(
    position: &sokoforge_engine::Position,
    leads: &[Vec<sokoforge_engine::Move>],
    options: &Options,
) -> Report {
    let Options { node_limit, time_limit, memory_limit, ref monitor, .. } = *options;
    let limits = Limits { node_limit, time_limit, memory_limit };
    mending::Leads::decide(position, leads, limits, monitor)
}
