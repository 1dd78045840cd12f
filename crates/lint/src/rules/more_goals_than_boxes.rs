use sokoforge_engine::{Defect, counted};

use super::{Check, Definition, ERROR};
use crate::Diagnostic;
use crate::context::Context;

pub(super) const RULE: Definition = Definition {
    name: "more-goals-than-boxes",
    default: ERROR,
    summary: "A level has more goals than boxes.",
    details: "Some goal would always stay empty. A wide box counts as two, since it can cover two \
        goals.",
    example: "######\n#@$..#\n######",
    check: Check::Level(check),
};

fn check(context: &Context<'_>) -> Vec<Diagnostic> {
    let shortfall = |defect: &Defect| {
        let &Defect::MoreGoalsThanBoxes { goals, boxes, .. } = defect else { return None };
        let message = format!(
            "there {} {} but {}{}",
            if goals == 1 { "is" } else { "are" },
            counted(goals, "goal"),
            if boxes == 0 { "" } else { "only " },
            counted(boxes, "box")
        );
        let help = format!(
            "add {} or remove {}",
            counted(goals - boxes, "box"),
            counted(goals - boxes, "goal")
        );
        Some(context.at_board(message, help))
    };
    // Half a box is a whole one that lost a square.
    let has_half_box = context.defects.iter().any(|defect| matches!(defect, Defect::HalfBox(_)));
    if has_half_box || !context.has_sure_counts() {
        return Vec::new();
    }
    context.defects.iter().filter_map(shortfall).collect()
}

#[cfg(test)]
mod tests {
    use crate::Rule::MoreGoalsThanBoxes;
    use crate::harness::check;

    #[test]
    fn both_counts_are_given() {
        let found = check(
            MoreGoalsThanBoxes,
            "######\n#+$..#\n######",
            &["more-goals-than-boxes [######]"],
        );
        assert_eq!(found[0].message, "level 1: there are 3 goals but only 1 box");
    }

    #[test]
    fn a_wide_box_counts_as_two() {
        check(MoreGoalsThanBoxes, "#######\n#@[]..#\n#######\nRules: warehouse", &[]);
    }
}
