//! Tests that prove a position lost, and lower bounds. Only these may lead to "unsolvable",
//! so each is held to a search that prunes nothing, in `solve/tests`. A test that is only
//! usually right belongs in `guesses`.
//!
//! `searches/best_first.rs` and `searches/planning/search.rs` call them on each new position.

pub(crate) mod at_start;
pub(crate) mod chain_bound;
pub(crate) mod chain_freeze;
pub(crate) mod freeze;
pub(crate) mod lower_bound;
pub(crate) mod matching;
pub(crate) mod sets;
