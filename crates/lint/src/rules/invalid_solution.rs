use sokoforge_engine::{Outcome, Square, counted};
use sokoforge_format::{ListChange, quoted};
use sokoforge_solver::{Solution, Verdict};

use super::{Check, Definition, ERROR};
use crate::context::Context;
use crate::report::MAX_FINDINGS;
use crate::{Diagnostic, mending};

pub(super) const RULE: Definition = Definition {
    name: "invalid-solution",
    default: ERROR,
    summary: "A stored solution is blocked, stops short, or has a typo.",
    details: "Only move lists with the word \"solution\" in their label are held to this. Saved games, \
        reverse-mode lists and other notations are not. The case of the letters does not matter. \
        A character that is no move is reported in any list, which is then played only up to it.\n\n\
        With `--solve`, and in the editor and the language server, a solution that an edit has broken \
        is mended: the search keeps as near to its moves as it can. The fix puts the mended moves under \
        the same label, and corrects a score there. If another solution has these very moves, it \
        deletes the stale one instead. An intended solution gets no fix that would lose its trick.",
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
    for (list, played) in context.stale() {
        let (name, count) = (quoted(list.name()), played.moves.len());
        let (step, fate) = match played.outcome {
            Outcome::Solved => continue,
            Outcome::Blocked(step) => (step, format!("is blocked at move {}", step + 1)),
            Outcome::Unfinished => (
                count.saturating_sub(1),
                format!("ends after {} with the level unsolved", counted(count, "move")),
            ),
        };
        let player = context.puzzle.as_ref().map(|(level, _)| {
            level.start().replay(played.moves.iter().map(|made| made.direction)).end.player()
        });
        let span = list.span_of_step(context.pack.text(), step).unwrap_or(list.span());
        let message =
            format!("{name} {fate}, with the player at {}", Square::list(player.as_slice()));
        let finding = Diagnostic::new(span, message, help(context, played.index));
        let finding = Diagnostic { squares: player.into_iter().collect(), ..finding };
        found.push(with_mend(finding, context, played.index));
    }
    found
}

/// For a finding that has no fix.
fn help(context: &Context<'_>, list: usize) -> String {
    let is_lost =
        context.is_known_lost() || matches!(context.reply.verdict, Some(Verdict::Unsolvable(_)));
    let first = match own_mend(context, list) {
        _ if is_lost => "make the level solvable and ",
        Some(Verdict::Unknown(_)) => "give the search higher limits, ",
        Some(_) => "",
        None => "run `sokoforge lint --solve --fix`, ",
    };
    format!("{first}record the solution again, or label these moves as a saved game")
}

fn own_mend<'a>(context: &'a Context<'_>, list: usize) -> Option<&'a Verdict> {
    context.reply.mends.iter().find(|(index, _)| *index == list).map(|(_, verdict)| verdict)
}

/// The list's own mend or, while the level has no other solution, that of its verdict.
fn successor<'a>(context: &'a Context<'_>, list: usize) -> Option<&'a Solution> {
    let is_solved = |(_, mend): &(usize, Verdict)| matches!(mend, Verdict::Solved(_));
    let has_other = context.has_stored_solution() || context.reply.mends.iter().any(is_solved);
    match if has_other { own_mend(context, list)? } else { context.reply.verdict.as_ref()? } {
        Verdict::Solved(solution) => Some(solution),
        _ => None,
    }
}

fn with_mend(finding: Diagnostic, context: &Context<'_>, list: usize) -> Diagnostic {
    let Some(solution) = successor(context, list) else { return finding };
    if let Some(lost) = mending::forfeited(context, list, &solution.moves) {
        let help = format!(
            "no mend was found that keeps its trick, `{}`; undo the edit, or play the level as you now mean it",
            lost.claim
        );
        return Diagnostic { help, ..finding };
    }
    let change = mending::change(context.entry, list, &solution.moves, &context.stored_solutions());
    let Ok(edit) = context.pack.change_lists(context.entry, &[change]) else { return finding };
    let (title, help) = if change == ListChange::Remove(list) {
        let help = "delete it: once mended, it is the same as another stored solution";
        ("Delete the stale solution".into(), help.into())
    } else {
        let which = if solution.is_mended { "the mended" } else { "the solver's" };
        let successor = format!("{which} solution ({})", solution.score());
        (format!("Use {successor}"), format!("put {successor} in its place"))
    };
    Diagnostic { help, ..finding }.with_fix(&title, Some(edit))
}

#[cfg(test)]
mod tests {
    use sokoforge_format::Pack;

    use crate::Rule::InvalidSolution;
    use crate::harness::{check, fixed};
    use crate::{Input, Settings, fix, lint};

    /// Either box can go first. The solutions below were made with the player one step further right.
    const TWO_WAYS: &str = "########\n#  .   #\n#  $   #\n# @    #\n#  $   #\n#  .   #\n########\n";

    #[test]
    fn an_intended_solution_is_not_replaced_by_its_bypass() {
        let board = "########\n#   #  #\n# $ *# #\n#@  #  #\n##    .#\n #######\n";
        let text = |label| format!("{board}\n{label}\nrruRRurDDlullulldRR\n");
        assert_eq!(fixed(InvalidSolution, &text("Intended solution")), text("Intended solution"));
        assert_ne!(fixed(InvalidSolution, &text("Solution")), text("Solution"));
    }

    #[test]
    fn each_stale_list_gets_its_own_mend_under_its_own_name() {
        let lists = "\nTop solution 3/2\nUdD\n\nLow solution\nDuU\n\nSaveGame\nuuuu\n";
        assert_eq!(
            fixed(InvalidSolution, &format!("{TWO_WAYS}{lists}")),
            format!("{TWO_WAYS}\nTop solution 4/2\nrUdD\n\nLow solution\nrDuU\n\nSaveGame\nuuuu\n")
        );
    }

    #[test]
    fn a_list_is_mended_beside_one_that_works_and_to_no_plain_duplicate() {
        let mended = |lists: &str| fixed(InvalidSolution, &format!("{TWO_WAYS}{lists}"));
        let (top, low) = ("Solution: rUdD\n", "Solution: rDuU\n");
        assert_eq!(mended(&format!("{top}Solution: DuU\n")), format!("{TWO_WAYS}{top}{low}"));
        assert_eq!(mended(&format!("Solution: UdD\n{top}")), format!("{TWO_WAYS}{top}"));
        assert_eq!(mended("Solution: UdD\nSolution: UdD\n"), format!("{TWO_WAYS}{top}"));
        let named = |moves| format!("{top}\nSolution by Bob\n{moves}\n");
        assert_eq!(mended(&named("UdD")), format!("{TWO_WAYS}{}", named("rUdD")));
    }

    #[test]
    fn nothing_is_mended_unasked() {
        let text = format!("{TWO_WAYS}Solution: UdD\n");
        let (mut pack, settings) = (Pack::parse(&text), Settings::default());
        let found = lint(&[Input::new("", &pack, &settings)]).concat();
        assert!(found[0].fix.is_none() && found[0].help.contains("--solve --fix"));
        assert_eq!(fix(&mut pack, &settings), 0);

        let allowed = format!("{text}; sokoforge: allow(invalid-solution)\n");
        assert_eq!(fixed(InvalidSolution, &allowed), allowed);
    }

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
