//! Every weight, cost and threshold of the solver, grouped by the step that it serves.
//!
//! None of them can make a verdict wrong. Nearly all change node counts, which `tests/pinned.rs` holds.

pub(crate) mod cost;
pub(crate) mod explaining;
pub(crate) mod mending;
pub(crate) mod optimising;
pub(crate) mod schedule;
pub(crate) mod size;
pub(crate) mod weight;
