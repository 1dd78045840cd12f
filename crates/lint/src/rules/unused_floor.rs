use sokoforge_engine::Square;

use super::{Check, Definition, OFF};
use crate::Diagnostic;
use crate::context::Context;

pub(super) const RULE: Definition = Definition {
    name: "unused-floor",
    default: OFF,
    summary: "No known solution sets foot or box on some floor.",
    details: "The stored solutions count and, under `--solve`, the solver's if it is better. \
        Spare floor can be a fair decoy, so this is a matter of taste.",
    example: "######\n#@$. #\n######\nSolution: R",
    check: Check::Level(check),
};

fn check(context: &Context<'_>) -> Vec<Diagnostic> {
    let Some(traffic) = context.traffic().filter(|traffic| !traffic.unused_floor().is_empty())
    else {
        return Vec::new();
    };
    let message =
        format!("no known solution uses the floor at {}", Square::list(traffic.unused_floor()));
    vec![context.at_squares(
        traffic.unused_floor().to_vec(),
        message,
        "wall it off, unless it is a decoy",
    )]
}

#[cfg(test)]
mod tests {
    use crate::Rule::UnusedFloor;
    use crate::harness::check;

    #[test]
    fn the_solvers_solution_serves_if_none_is_stored() {
        check(UnusedFloor, "########\n# @$ . #\n########", &["unused-floor [ ] B2 G2"]);
    }
}
