//! Tests of the searches together.

mod slicing;
pub(crate) mod soundness;
mod threads;

use sokoforge_engine::{Draft, Level, Rules};

pub(crate) fn level(diagram: &str, rules: Rules) -> Level {
    Level::new(Draft::from_diagram(diagram).unwrap(), rules).unwrap()
}
