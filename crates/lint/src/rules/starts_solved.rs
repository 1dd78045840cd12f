use super::{Check, Definition, OFF};
use crate::Diagnostic;
use crate::context::Context;

pub(super) const RULE: Definition = Definition {
    name: "starts-solved",
    default: OFF,
    summary: "Every goal is covered at the start.",
    details: "Sokoforge asks for at least one push, so the player has to disturb such a level and \
        restore it. This is a published genre, but some programs call the level solved at once.",
    example: "#######\n#     #\n#@ *  #\n#     #\n#######",
    check: Check::Once(check),
};

fn check(context: &Context<'_>) -> Option<Diagnostic> {
    let is_covered = context.puzzle.as_ref()?.0.starts_covered();
    let help = "move a box off its goal, unless this is the idea";
    is_covered.then(|| context.at_board("every goal is covered at the start", help))
}

#[cfg(test)]
mod tests {
    use crate::Rule::StartsSolved;
    use crate::harness::check;

    #[test]
    fn a_goal_under_the_player_is_not_covered() {
        check(StartsSolved, "######\n#    #\n#+$  #\n######", &[]);
    }
}
