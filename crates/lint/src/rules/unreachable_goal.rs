use sokoforge_engine::Square;

use super::{Check, Definition, ERROR};
use crate::Diagnostic;
use crate::context::Context;

pub(super) const RULE: Definition = Definition {
    name: "unreachable-goal",
    default: ERROR,
    summary: "No box can reach an uncovered goal.",
    details: "The goal is walled off, or every way to it needs a push from inside a wall. When \
        `dead-box` has a finding in the level, that is taken for the cause and this rule keeps quiet.",
    example: "########\n#    #.#\n#@$$.###\n#    #\n######",
    check: Check::Once(check),
};

fn check(context: &Context<'_>) -> Option<Diagnostic> {
    let analysis = context.analysis().filter(|analysis| !analysis.has_too_many_stuck())?;
    let goals = Some(analysis.unreachable_goals()).filter(|goals| !goals.is_empty())?;
    let message = format!("no box can reach {}", Square::things_at("goal", goals));
    let help = "move the goal, or make room for a box to be pushed there";
    Some(context.at_squares(goals.to_vec(), message, help))
}

#[cfg(test)]
mod tests {
    use crate::Rule::UnreachableGoal;
    use crate::harness::check;

    #[test]
    fn an_ornament_is_no_finding() {
        check(UnreachableGoal, "#######\n#@$.#*#\n#######", &[]);
    }

    #[test]
    fn a_goal_round_a_tight_corner_is_out_of_reach() {
        check(
            UnreachableGoal,
            "########\n#    ###\n#@$$.  #\n#    #.#\n########",
            &["unreachable-goal [.] G4"],
        );
    }
}
