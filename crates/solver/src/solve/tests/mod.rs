//! Tests of the searches together.

mod slicing;
pub(crate) mod soundness;
mod threads;
