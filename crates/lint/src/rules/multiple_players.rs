use sokoforge_engine::Defect;

use super::{Check, Definition, ERROR};
use crate::Diagnostic;
use crate::context::Context;

pub(super) const RULE: Definition = Definition {
    name: "multiple-players",
    default: ERROR,
    summary: "A level has more than one player.",
    details: "Each player after the first, in reading order, is reported. Two boards with no blank \
        line between them are read as one, and show up here.",
    example: "######\n#@$.@#\n######",
    check: Check::Level(check),
};

fn check(context: &Context<'_>) -> Vec<Diagnostic> {
    let Some(Defect::MultiplePlayers(players)) = context.defects.first() else { return Vec::new() };
    let extra = |&square| {
        context.at_squares(
            vec![square],
            format!("there is another player at {square}, besides the one at {}", players[0]),
            "keep one player; if these are two boards, put a blank line between them",
        )
    };
    players[1..].iter().take(crate::report::MAX_FINDINGS).map(extra).collect()
}

#[cfg(test)]
mod tests {
    use crate::Rule::MultiplePlayers;
    use crate::harness::check;

    #[test]
    fn each_extra_player_is_pointed_at() {
        check(
            MultiplePlayers,
            "######\n#@$+p#\n######",
            &["multiple-players [+] D2", "multiple-players [p] E2"],
        );
    }
}
