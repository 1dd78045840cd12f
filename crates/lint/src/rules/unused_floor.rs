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
    check: Check::Once(check),
};

fn check(context: &Context<'_>) -> Option<Diagnostic> {
    let traffic = context.traffic().filter(|traffic| !traffic.unused_floor().is_empty())?;
    let floor = traffic.unused_floor();
    let message = format!("no known solution uses the floor at {}", Square::list(floor));
    Some(context.at_squares(floor.to_vec(), message, "wall it off, unless it is a decoy"))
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
