use sokoforge_engine::Rules;
use sokoforge_format::{Field, Pack, quoted};

use super::{Check, Definition, ERROR};
use crate::Diagnostic;
use crate::context::Context;

pub(super) const RULE: Definition = Definition {
    name: "unknown-rules",
    default: ERROR,
    summary: "A `Rules:` key names no known rule set.",
    details: "The rule sets are `classic` and `warehouse`, in any case. Nothing that depends on the \
        rules is checked until the value is mended.",
    example: "#####\n#@$.#\n#####\nRules: warehous",
    check: Check::Level(check),
};

fn check(context: &Context<'_>) -> Vec<Diagnostic> {
    context
        .entry
        .rules()
        .err()
        .filter(|field| context.entry.span().contains(field.span().start))
        .map(report)
        .into_iter()
        .collect()
}

/// A value in the header is reported once, not for each level that inherits it.
pub(crate) fn unknown_in_header(pack: &Pack) -> Option<Diagnostic> {
    pack.header().rules().err().map(report)
}

fn report(field: &Field) -> Diagnostic {
    let help = super::suggestion(field.value(), Rules::ALL.iter().map(|rules| rules.name()));
    Diagnostic::new(
        field.span(),
        format!("the rules {} are unknown", quoted(field.value())),
        help.unwrap_or_else(|| "write classic or warehouse".into()),
    )
}

#[cfg(test)]
mod tests {
    use crate::Rule::UnknownRules;
    use crate::harness::check;

    #[test]
    fn the_header_is_blamed_once() {
        let found = check(
            UnknownRules,
            "Rules: clasic\n\n#####\n#@$.#\n#####\n\n######\n#@[].#\n######",
            &["unknown-rules [clasic]"],
        );
        assert_eq!((found[0].level, &found[0].help[..]), (None, "did you mean \"classic\"?"));
    }
}
