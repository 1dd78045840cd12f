use sokoforge_engine::Move;
use sokoforge_format::quoted;
use sokoforge_ideas::Ruling;

use super::{Check, Definition, ERROR};
use crate::Diagnostic;
use crate::context::Context;

pub(super) const RULE: Definition = Definition {
    name: "bypass",
    default: ERROR,
    summary: "A solution avoids one of the level's requirements.",
    details: "A requirement is a line `Requires: CLAIM` in a level's notes, and says what every solution \
        has to do. A stored solution that avoids it is always reported. `--solve` searches for others, and \
        proves that there is none or else reports the level as `unverified`.",
    example: "######\n#    #\n#@ $.#\n######\nRequires: player enters B2",
    check: Check::Level(check),
};

fn check(context: &Context<'_>) -> Vec<Diagnostic> {
    let Some((level, _)) = &context.puzzle else { return Vec::new() };
    let mut found = Vec::new();
    for (span, claim) in context.sound_requirements() {
        let mut stored = context.solving().filter(|played| !claim.is_met_by(level, &played.moves));
        let (who, moves) = match (stored.next(), context.reply.ruling_on(claim)) {
            (Some(played), _) => {
                let name = context.entry.move_lists()[played.index].name();
                let who = if name.is_empty() { "a stored solution".into() } else { quoted(name) };
                (who, &played.moves)
            }
            (None, Some(Ruling::Bypassed(moves))) => ("a solution".into(), moves),
            _ => continue,
        };
        let message = format!("{who} avoids the requirement \"{claim}\"");
        let help = format!("close the way round, which is {}", Move::spell(moves));
        let squares = claim.squares().collect();
        found.push(Diagnostic { squares, ..Diagnostic::new(span, message, help) });
    }
    found
}

#[cfg(test)]
mod tests {
    use sokoforge_format::Pack;

    use crate::Rule::Bypass;
    use crate::harness::check;
    use crate::{Linter, Settings};

    const ROOM: &str = "######\n#    #\n#@ $.#\n######\n";

    #[test]
    fn one_that_holds_is_silent_and_a_search_finds_the_way_round_another() {
        let text = format!(
            "{ROOM}Requires: player enters C3\nRequires: 1 push\nRequires: player enters C2\n"
        );
        check(Bypass, &format!("{text}\nIntended\nurdR\n"), &["bypass [player enters C2] C2"]);
    }

    #[test]
    fn a_stored_one_needs_no_search() {
        let pack = Pack::parse(format!("{ROOM}Requires: player enters C2\n\nSolution\nrR\n"));
        let found = Linter::new(Settings::default()).lint(&pack, &());
        assert_eq!(found[0].problem(), r#""Solution" avoids the requirement "player enters C2""#);
    }
}
