use sokoforge_engine::Square;
use sokoforge_solver::Stuck;

use super::{Check, Definition, ERROR};
use crate::Diagnostic;
use crate::context::Context;

pub(super) const RULE: Definition = Definition {
    name: "dead-box",
    default: ERROR,
    summary: "More boxes are stuck from the start than the level can spare.",
    details: "A box is stuck if it is off goal and walled off, frozen by walls and other boxes, or on \
        a square from which no goal can be reached. A level may have as many stuck boxes as it \
        has spare ones. Under warehouse rules, boxes do not freeze each other.",
    example: "#####\n#$  #\n#@ .#\n#####",
    check: Check::Level(check),
};

fn check(context: &Context<'_>) -> Vec<Diagnostic> {
    let Some(analysis) = context.analysis().filter(|analysis| analysis.has_too_many_stuck()) else {
        return Vec::new();
    };
    let causes = [
        (
            Stuck::WalledOff,
            "cannot be reached by the player",
            "open a way there, or remove the box",
        ),
        (
            Stuck::DeadSquare,
            "can never be pushed to a goal",
            "move the box away from the wall or corner, or put a goal within its reach",
        ),
        (Stuck::Frozen, "can never move", "leave a free square on two opposite sides of a box"),
    ];
    let report = |(cause, fate, help): (Stuck, &str, &str)| {
        let boxes: Vec<_> = analysis
            .stuck_boxes()
            .iter()
            .filter(|(_, why)| *why == cause)
            .map(|(square, _)| *square)
            .collect();
        let message = format!("{} {fate}", Square::things_at("box", &boxes));
        (!boxes.is_empty()).then(|| context.at_squares(boxes, message, help))
    };
    causes.into_iter().filter_map(report).collect()
}

#[cfg(test)]
mod tests {
    use crate::Rule::DeadBox;
    use crate::harness::check;

    #[test]
    fn frozen_boxes_are_one_finding() {
        check(DeadBox, "#######\n#@$$..#\n#######", &["dead-box [$] C2 D2"]);
        check(DeadBox, "#######\n#@$$..#\n#######\nRules: warehouse", &[]);
    }

    #[test]
    fn a_spare_box_may_be_stuck() {
        check(DeadBox, "######\n#$@$.#\n######", &["spare-boxes [######]"]);
    }
}
