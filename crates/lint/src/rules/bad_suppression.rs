use sokoforge_format::quoted;

use super::{Check, Definition, WARNING};
use crate::Diagnostic;
use crate::suppression::{Allowance, Allowances, Mistake};
use crate::{Rule, Settings};

pub(super) const RULE: Definition = Definition {
    name: "bad-suppression",
    default: WARNING,
    summary: "A suppression names no rule, or suppresses nothing.",
    details: "`; sokoforge: allow(rule, …)` covers the level whose notes it stands in, and \
        `allow-file(rule, …)` covers the pack. A suppression is not called unused if its rule is off or \
        could not be checked in this run, nor if it is for `duplicate-level`, whose twin may be \
        in a file that was not given.",
    example: "#####\n#@$.#\n#####\n; sokoforge: allow(spare-boxes)",
    check: Check::Assembled,
};

/// `was_solved` tells whether the solver has answered all that the rules would ask it.
pub(crate) fn bad_suppressions(
    allowed: &Allowances,
    settings: &Settings,
    was_solved: bool,
) -> Vec<Diagnostic> {
    let was_checked = |rule: Rule| match rule {
        Rule::BadSuppression => false,
        _ if rule.needs_solver() => was_solved && settings.solve == Some(true),
        _ => !rule.compares_packs(),
    };
    let report = |allowance: &Allowance| {
        let (message, help) = match &allowance.rule {
            &Ok(rule)
                if allowance.is_used || settings.severity(rule).is_none() || !was_checked(rule) =>
            {
                return None;
            }
            Ok(rule) => {
                (format!("there is no {rule} finding to suppress"), "remove this name".into())
            }
            Err(Mistake::Unknown(unknown)) => {
                (format!("there is no rule {}", quoted(&unknown.name)), unknown.hint())
            }
            Err(Mistake::Malformed) => (
                "this is no suppression".into(),
                "write allow(rule, …) or allow-file(rule, …)".into(),
            ),
            Err(Mistake::OutsideLevel) => (
                "this suppression is in no level".into(),
                "move it under a board, or write allow-file(…)".into(),
            ),
        };
        Some(Diagnostic::new(allowance.span, message, help))
    };
    allowed.0.iter().filter_map(report).take(crate::report::MAX_FINDINGS).collect()
}

#[cfg(test)]
mod tests {
    use crate::Rule::BadSuppression;
    use crate::harness::check;

    const SPARE: &str = "######\n#$@$.#\n######";

    #[test]
    fn a_suppression_covers_its_level_wherever_it_stands() {
        let allow = "; sokoforge: allow(spare-boxes) by design";
        for level in [
            format!("{allow}\n; T\n{SPARE}"),
            format!("; T\n{allow}\n{SPARE}"),
            format!("{SPARE}\n\n{allow}"),
        ] {
            check(BadSuppression, &level, &[]);
            check(
                BadSuppression,
                &format!("#######\n#$@$ .#\n#######\n\n{level}"),
                &["spare-boxes [#######]"],
            );
        }
        check(
            BadSuppression,
            &format!("{SPARE}\n\n#####\n#@$.#\n#####\n; sokoforge: allow-file(spare-boxes)"),
            &[],
        );
    }

    #[test]
    fn each_mistake_is_pointed_at() {
        let text = format!(
            "; sokoforge: allow(no-goals)\n\n; T\n{SPARE}\n; sokoforge: allow(spare-boxes, dead-boxes,idle-box)\n; sokoforge: alow"
        );
        check(
            BadSuppression,
            &text,
            &[
                "bad-suppression [no-goals]",
                "bad-suppression [dead-boxes]",
                "bad-suppression [alow]",
            ],
        );
    }
}
