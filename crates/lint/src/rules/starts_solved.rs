use sokoforge_engine::Tile;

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
    check: Check::Level(check),
};

fn check(context: &Context<'_>) -> Vec<Diagnostic> {
    let is_covered = context.puzzle.is_some()
        && context.entry.draft().count(|tile: Tile| tile.is_goal() && !tile.has_box()) == 0;
    if !is_covered {
        return Vec::new();
    }
    vec![context.at_board(
        "every goal is covered at the start",
        "move a box off its goal, unless this is the idea",
    )]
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
