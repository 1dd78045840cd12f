//! What the tests of every rule go through.

use sokoforge_engine::Outcome;
use sokoforge_format::Pack;

use crate::{Diagnostic, Input, Rule, Settings, fix, lint};

pub(crate) fn run(rule: Rule, pack: &Pack) -> (Settings, Vec<Diagnostic>) {
    let mut settings = Settings {
        solve: Some(true),
        node_limit: if rule == Rule::Unverified { 1 } else { 10_000 },
        ..Settings::default()
    };
    settings.enable(rule);
    let diagnostics = lint(&[Input::new("", pack, &settings)]).concat();
    (settings, diagnostics)
}

/// Checks all findings under the default rules and `rule`, each as `rule [text] squares`, and that
/// their fixes converge and do no harm.
pub(crate) fn check(rule: Rule, text: &str, expected: &[&str]) -> Vec<Diagnostic> {
    let pack = Pack::parse(text);
    let (settings, diagnostics) = run(rule, &pack);
    let brief = |found: &Diagnostic| {
        let squares: String = found.squares.iter().map(|square| format!(" {square}")).collect();
        format!("{} [{}]{squares}", found.rule, &text[found.span])
    };
    assert_eq!(diagnostics.iter().map(brief).collect::<Vec<_>>(), expected, "in\n{text}");
    check_fixes(rule, &pack, &settings);
    diagnostics
}

/// The text once it is fixed.
pub(crate) fn fixed(rule: Rule, text: &str) -> String {
    let pack = Pack::parse(text);
    check_fixes(rule, &pack, &run(rule, &pack).0).text().into()
}

fn check_fixes(rule: Rule, pack: &Pack, settings: &Settings) -> Pack {
    let mut mended = pack.clone();
    fix(&mut mended, settings);
    crate::mend_solutions(&mut mended, settings);
    assert!(run(rule, &mended).1.iter().all(|found| found.fix.is_none()), "fixes do not converge");
    if rule == Rule::TornBoard {
        let written = |pack: &Pack| pack.text().replace(char::is_whitespace, "");
        assert_eq!(written(&mended), written(pack), "joining changed more than blank lines");
    } else if rule == Rule::InvalidSolution {
        for (old, new) in pack.entries().zip(mended.entries()) {
            assert_eq!((old.title(), old.draft()), (new.title(), new.draft()));
            let level = old.level().unwrap();
            for list in old.move_lists() {
                let may_change = list.is_labelled_solution() && list.solves(&level).is_none();
                assert!(may_change || new.move_lists().iter().any(|it| it.steps() == list.steps()));
            }
        }
    } else {
        assert_eq!(substance(&mended), substance(pack), "a fix changed a puzzle or a solution");
    }
    mended
}

/// For each level: its title, what is in play as seen from the player, and what its move lists do.
fn substance(pack: &Pack) -> Vec<String> {
    let describe = |entry: sokoforge_format::Entry| {
        let Ok(level) = entry.level() else { return entry.draft().to_string() };
        let from_player = |square| {
            (
                sokoforge_engine::Point::from(square) - level.player().into(),
                level.draft().get(square),
            )
        };
        let squares: Vec<_> = level.draft().inside().into_iter().map(from_player).collect();
        let replays: Vec<(Outcome, _)> = entry
            .move_lists()
            .iter()
            .map(|list| level.start().replay(list.steps()))
            .map(|replay| (replay.outcome, replay.moves))
            .collect();
        format!("{:?} {squares:?} {replays:?}", entry.title())
    };
    pack.entries().map(describe).collect()
}
