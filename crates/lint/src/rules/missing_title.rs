use super::{Check, Definition, OFF};
use crate::Diagnostic;
use crate::context::Context;

pub(super) const RULE: Definition = Definition {
    name: "missing-title",
    default: OFF,
    summary: "A level has no title.",
    details: "A house rule for packs in which every level should have a name. A title is a line above \
        the board, or a `Title:` key under it.",
    example: "#####\n#@$.#\n#####",
    check: Check::Once(check),
};

fn check(context: &Context<'_>) -> Option<Diagnostic> {
    let is_missing = context.entry.title().is_none() && !context.is_run();
    let help = "add a `Title:` line under the board";
    is_missing.then(|| context.at_board("it has no title", help))
}

#[cfg(test)]
mod tests {
    use crate::Rule::MissingTitle;
    use crate::harness::check;

    #[test]
    fn the_packs_title_is_not_the_levels() {
        check(MissingTitle, "Title: Pack\n\n#####\n#@$.#\n#####", &["missing-title [#####]"]);
    }
}
