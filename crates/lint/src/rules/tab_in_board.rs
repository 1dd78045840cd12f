use sokoforge_engine::Square;

use super::{Check, Definition, WARNING};
use crate::Diagnostic;
use crate::context::Context;

pub(super) const RULE: Definition = Definition {
    name: "tab-in-board",
    default: WARNING,
    summary: "A row holds a tab.",
    details: "Programs disagree on how wide a tab is. Sokoforge takes it to reach the next multiple of \
        eight columns, and leaves the shape and the solutions of such a board unchecked. An indent \
        of tabs that all rows share is harmless.",
    example: "#########\n#@$.\t#\n#########",
    check: Check::Level(check),
};

fn check(context: &Context<'_>) -> Vec<Diagnostic> {
    let tabs = context.entry.board().tabs();
    let squares: Vec<_> = tabs.iter().filter_map(|tab| tab.square).collect();
    let place = if squares.is_empty() {
        "in the indent".into()
    } else {
        format!("at {}", Square::list(&squares))
    };
    let report = |span| {
        Diagnostic::new(
            span,
            format!(
                "the width of the tab {place} is ambiguous, so the level is not checked further"
            ),
            "replace each tab with the spaces it stands for",
        )
    };
    tabs.first().map(|tab| Diagnostic { squares, ..report(tab.span) }).into_iter().collect()
}

#[cfg(test)]
mod tests {
    use crate::Rule::TabInBoard;
    use crate::harness::check;

    #[test]
    fn a_shared_indent_is_harmless() {
        check(TabInBoard, "\t#####\n\t#@$.#\t\n\t#####", &[]);
    }

    #[test]
    fn the_shape_is_not_judged() {
        check(TabInBoard, "######\n#@$\t.#\n######", &["tab-in-board [\t] D2"]);
    }
}
