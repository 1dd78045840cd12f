use sokoforge_format::{Requirement, Span, quoted};

use super::{Check, Definition, ERROR};
use crate::Diagnostic;
use crate::context::Context;

pub(super) const RULE: Definition = Definition {
    name: "bad-requirement",
    default: ERROR,
    summary: "A requirement cannot be read, or does not fit its level.",
    details: "It may have a typo, name a square off the floor, or ask for something that the intended \
        solution does not do. The claims are `box leaves E3`, `box enters F3`, `push C3 right`, \
        `player enters B5` and `chain push`, which `then` joins, and `12 pushes`, which stands alone.",
    example: "#####\n#@$.#\n#####\nRequires: box exits C2",
    check: Check::Level(check),
};

fn check(context: &Context<'_>) -> Vec<Diagnostic> {
    context.requirements().iter().filter_map(|requirement| fault(context, requirement)).collect()
}

pub(crate) fn fault(
    context: &Context<'_>,
    Requirement { span, claim }: &Requirement,
) -> Option<Diagnostic> {
    let claim = match claim {
        Ok(claim) => claim,
        Err(error) => {
            let word = Span::new(span.start + error.place.start, span.start + error.place.end);
            let (place, found) = match word.is_empty() {
                true => (*span, "ends too soon".into()),
                false => (word, format!("has {}", quoted(&context.pack.text()[word]))),
            };
            let message = format!("the requirement {found}: {error}");
            return Some(Diagnostic::new(
                place,
                message,
                "write it like `box leaves E3 then push C3 right`",
            ));
        }
    };
    let (level, analysis) = context.puzzle.as_ref()?;
    if let Some(square) =
        claim.squares().find(|&it| !level.draft().contains(it) || !analysis.is_inside(it))
    {
        let message = format!("the requirement names {square}, which is not on the floor");
        return Some(Diagnostic::new(*span, message, "name a square that is in play"));
    }
    let (intended, _) = context.entry.intended()?;
    let played = context.solving().find(|played| played.index == intended)?;
    (!claim.is_met_by(level, &played.moves)).then(|| {
        let message = format!("the intended solution does not meet the requirement \"{claim}\"");
        Diagnostic::new(*span, message, "correct the requirement, or play the level as you mean it")
    })
}

#[cfg(test)]
mod tests {
    use crate::Rule::BadRequirement;
    use crate::harness::check;

    #[test]
    fn each_fault_gets_its_place() {
        for (claim, place) in [
            ("box exits C2", "exits"),
            ("push C2", "push C2"),
            ("box enters A1", "box enters A1"),
            ("player enters Z9", "player enters Z9"),
            ("push C2 left", "push C2 left"),
        ] {
            let text = format!("#####\n#@$.#\n#####\nRequires: {claim}\n\nIntended solution\nR\n");
            check(BadRequirement, &text, &[&format!("bad-requirement [{place}]")]);
        }
    }
}
