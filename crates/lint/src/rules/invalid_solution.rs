use sokoforge_engine::{Outcome, Square};

use super::{Check, Definition, ERROR};
use crate::Diagnostic;
use crate::context::Context;
use crate::diagnostic::{counted, quoted};
use crate::report::MAX_FINDINGS;

pub(super) const RULE: Definition = Definition {
    name: "invalid-solution",
    default: ERROR,
    summary: "A stored solution is blocked, stops short, or has a typo.",
    details: "Only move lists with the word \"solution\" in their label are held to this. Saved games, \
        reverse-mode lists and other notations are not. The case of the letters does not matter. \
        A character that is no move is reported in any list, which is then played only up to it.",
    example: "#####\n#@$.#\n#####\n\nSolution\nuR",
    check: Check::Level(check),
};

fn check(context: &Context<'_>) -> Vec<Diagnostic> {
    let mut found = Vec::new();
    for list in context.entry.move_lists().iter().filter(|list| !list.is_reverse()) {
        let Some(span) = list.typo(context.pack.text()) else { continue };
        let name = if list.name().is_empty() { "a move list".into() } else { quoted(list.name()) };
        let message = format!("{name} has {} among its moves", quoted(&context.pack.text()[span]));
        let help = "moves are l, u, r and d, and a count goes before what it repeats";
        found.push(Diagnostic::new(span, message, help));
        if found.len() > MAX_FINDINGS {
            break;
        }
    }
    for (list, played) in context.replays() {
        if found.len() > MAX_FINDINGS {
            break;
        }
        if !list.is_labelled_solution() || list.typo(context.pack.text()).is_some() {
            continue;
        }
        let (name, count) = (quoted(list.name()), played.moves.len());
        let (step, fate) = match played.outcome {
            Outcome::Solved => continue,
            Outcome::Blocked(step) => (step, format!("is blocked at move {}", step + 1)),
            Outcome::Unfinished => (
                count.saturating_sub(1),
                format!("ends after {} with the level unsolved", counted(count, "move", "moves")),
            ),
        };
        let player = context.puzzle.as_ref().map(|(level, _)| {
            level.start().replay(played.moves.iter().map(|made| made.direction)).end.player()
        });
        let span = list.span_of_step(context.pack.text(), step).unwrap_or(list.span());
        let message =
            format!("{name} {fate}, with the player at {}", Square::list(player.as_slice()));
        let help = "record the solution again, or label these moves as a saved game";
        found.push(Diagnostic {
            squares: player.into_iter().collect(),
            ..Diagnostic::new(span, message, help)
        });
    }
    found
}

#[cfg(test)]
mod tests {
    use crate::Rule::InvalidSolution;
    use crate::harness::check;

    #[test]
    fn the_move_is_pointed_at() {
        check(
            InvalidSolution,
            "######\n#@$ .#\n######\nSolution: 2rU\n\nBest solution\nR",
            &["invalid-solution [U] D2", "invalid-solution [R] C2"],
        );
    }

    #[test]
    fn a_typo_is_pointed_at() {
        let long = "lr".repeat(20);
        for (list, typo) in [
            ("Solution\nrRT", "T"),
            ("Solution: rRé", "é"),
            ("Solution 3/2\n\nrR3tR", "t"),
            ("Solution\nrRR3", "3"),
            ("Solution\nr2(R", "("),
            ("SaveGame\nrlxr", "x"),
            (&format!("Solution\n{long}\n{long}i\nrRR"), "i"),
            (&format!("{long},{long}"), ","),
        ] {
            let text = format!("#######\n#@ $ .#\n#######\n\n{list}");
            check(InvalidSolution, &text, &[&format!("invalid-solution [{typo}]")]);
        }
    }

    #[test]
    fn other_lists_are_no_findings() {
        check(
            InvalidSolution,
            "#####\n#@$.#\n#####\nSolution: d2r1\n\nSaveGame\nuu\n\nSolution\n[]L\n\nPartial solution\nl",
            &[],
        );
    }
}
