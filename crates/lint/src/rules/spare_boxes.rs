use sokoforge_engine::{Tile, counted};

use super::{Check, Definition, WARNING};
use crate::Diagnostic;
use crate::context::Context;

pub(super) const RULE: Definition = Definition {
    name: "spare-boxes",
    default: WARNING,
    summary: "A level has more boxes than goals.",
    details: "This is legal: the level is solved when every goal is covered. Most other programs \
        refuse such a level, and it is often a slip. Warehouse levels, which no other program \
        plays, are held to it for that second reason.",
    example: "######\n#$@$.#\n######",
    check: Check::Once(check),
};

fn check(context: &Context<'_>) -> Option<Diagnostic> {
    let (level, _) = context.puzzle.as_ref().filter(|(level, _)| level.spare_boxes() > 0)?;
    let (boxes, goals) =
        (level.goal_count() + level.spare_boxes(), counted(level.goal_count(), "goal"));
    let noun = if level.draft().count(Tile::has_half) > 0 { "squares of box" } else { "boxes" };
    let help = "even the counts, or add `; sokoforge: allow(spare-boxes)` under the board if this is meant";
    Some(context.at_board(format!("there are {boxes} {noun} but only {goals}"), help))
}

#[cfg(test)]
mod tests {
    use crate::Rule::SpareBoxes;
    use crate::harness::check;

    #[test]
    fn a_level_without_goals_has_a_worse_fault() {
        check(SpareBoxes, "#####\n#@$ #\n#####", &["no-goals [#####]"]);
    }
}
