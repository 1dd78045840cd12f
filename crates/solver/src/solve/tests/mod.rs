//! Tests of the searches together.

mod kinds;
mod slicing;
pub(crate) mod soundness;
mod threads;

use sokoforge_engine::{Draft, Level, Position, Rules};

use crate::solve::*;

pub(crate) fn level(diagram: &str, rules: Rules) -> Level {
    Level::new(Draft::from_diagram(diagram).unwrap(), rules).unwrap()
}

/// Like [`decide`], with the line-ups at work from the first node.
fn without_opening(
    board: &Board,
    position: &Position,
    meter: &mut Meter<'_>,
) -> Result<Verdict, Stop> {
    let puzzle = Puzzle::new(board, &position.draft(), position.player());
    let outcome = Team::on_position(&puzzle, position, meter, |team, meter| {
        team.without_opening().run(meter)
    });
    verdict(outcome?, &puzzle, position, meter)
}
