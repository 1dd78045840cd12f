use sokoforge_engine::{Defect, Square};

use super::{Check, Definition, ERROR};
use crate::Diagnostic;
use crate::context::Context;

pub(super) const RULE: Definition = Definition {
    name: "broken-wide-box",
    default: ERROR,
    summary: "A wide box lacks a half, or stands in a classic level.",
    details: "A wide box is `[` then `]`, with `{` and `}` for a half on a goal. It needs `Rules: \
        warehouse` in the notes of the level or the header of the pack.",
    example: "######\n#@[ .#\n######\nRules: warehouse",
    check: Check::Level(check),
};

fn check(context: &Context<'_>) -> Vec<Diagnostic> {
    let halves = context.defects.iter().filter_map(|defect| match defect {
        Defect::HalfBox(square) if context.has_sure_counts() => Some(context.at_squares(
            vec![*square],
            defect.to_string(),
            "write both halves side by side, as [], or use $ for a narrow box",
        )),
        _ => None,
    });
    let wide = context.defects.iter().filter_map(|defect| {
        if let Defect::WideBoxInClassic(square) = defect { Some(*square) } else { None }
    });
    let misplaced = Some(wide.collect::<Vec<_>>()).filter(|wide| !wide.is_empty()).map(|wide| {
        let message = format!("classic rules have no wide boxes, as at {}", Square::list(&wide));
        context.at_squares(wide, message, "add the line `Rules: warehouse` under the board")
    });
    misplaced.into_iter().chain(halves).take(crate::report::MAX_FINDINGS).collect()
}

#[cfg(test)]
mod tests {
    use crate::Rule::BrokenWideBox;
    use crate::harness::check;

    #[test]
    fn a_missing_key_is_one_finding() {
        check(BrokenWideBox, "########\n#@[]{}.#\n########", &["broken-wide-box [[] C2 E2"]);
    }

    #[test]
    fn a_lost_half_is_no_shortage_of_boxes() {
        check(
            BrokenWideBox,
            "#######\n#@ ]..#\n#######\nRules: warehouse",
            &["broken-wide-box []] D2"],
        );
    }
}
