//! The weights, costs and thresholds of a solve. Mending, optimising and explaining have their own.
//!
//! None of them can make a verdict wrong. Nearly all change node counts, which `tests/pinned.rs` holds.

pub(crate) mod cost;
pub(crate) mod schedule;
pub(crate) mod size;
pub(crate) mod weight;
