use sokoforge_engine::Defect;

use super::{Check, Definition, ERROR};
use crate::Diagnostic;
use crate::context::Context;

pub(super) const RULE: Definition = Definition {
    name: "no-player",
    default: ERROR,
    summary: "A level has no player.",
    details: "Without a player nothing can move. Put `@` where the player starts, or `+` if that \
        square is a goal.",
    example: "#####\n# $.#\n#####",
    check: Check::Once(check),
};

fn check(context: &Context<'_>) -> Option<Diagnostic> {
    let is_missing = context.has_sure_counts() && context.defects.contains(&Defect::NoPlayer);
    let help = "put @ where the player starts, or + if that is a goal";
    is_missing.then(|| context.at_board("there is no player", help))
}

#[cfg(test)]
mod tests {
    use crate::Rule::NoPlayer;
    use crate::harness::check;

    #[test]
    fn other_faults_come_in_the_same_run() {
        check(NoPlayer, "#####\n# $ #\n#####", &["no-player [#####]", "no-goals [#####]"]);
    }

    #[test]
    fn a_typo_may_be_the_player() {
        check(NoPlayer, "#####\n#a$.#\n#####", &["stray-character [a] B2"]);
    }
}
