use serde::Serialize;
use sokoforge_collection::Aspect;
use sokoforge_engine::Move;
use sokoforge_format::Pack;

use super::Diff;
use super::review::State;
use crate::console::Console;

#[derive(Serialize)]
struct Row<'a> {
    change: &'static str,
    what: Vec<&'static str>,
    old: Option<Side<'a>>,
    new: Option<Side<'a>>,
    moved: bool,
    warnings: Vec<Warning>,
}

/// For the pack's own header, only the title is set.
#[derive(Default, Serialize)]
struct Side<'a> {
    level: Option<usize>,
    title: Option<&'a str>,
    verdict: Option<&'static str>,
    moves: Option<usize>,
    pushes: Option<usize>,
    solution: Option<String>,
    reason: Option<String>,
    board: Vec<String>,
}

#[derive(Serialize)]
struct Warning {
    kind: &'static str,
    message: String,
}

pub(super) fn print(diff: &Diff<'_>, console: &mut Console) {
    if !diff.header.is_empty() {
        console.json(&Row {
            change: "changed",
            what: names(&diff.header),
            old: Some(Side::of_header(diff.old)),
            new: Some(Side::of_header(diff.new)),
            moved: false,
            warnings: Vec::new(),
        });
    }
    for level in &diff.levels {
        let warnings =
            level.warnings().into_iter().map(|(kind, message)| Warning { kind, message });
        console.json(&Row {
            change: level.kind(),
            what: names(&level.change.what),
            old: level.old.as_ref().map(Side::of),
            new: level.new.as_ref().map(Side::of),
            moved: level.change.is_moved,
            warnings: warnings.collect(),
        });
    }
}

pub(super) fn names(aspects: &[Aspect]) -> Vec<&'static str> {
    aspects.iter().map(|aspect| aspect.name()).collect()
}

impl<'a> Side<'a> {
    fn of(state: &'a State) -> Self {
        let ((verdict, reason), score) = (state.verdict(), state.score());
        Self {
            level: Some(state.entry.index() + 1),
            title: state.entry.title(),
            verdict: Some(verdict),
            moves: score.map(|score| score.moves),
            pushes: score.map(|score| score.pushes),
            solution: state.found().map(|moves| Move::spell(&moves)),
            reason,
            board: state.entry.draft().lines(),
        }
    }

    fn of_header(pack: &'a Pack) -> Self {
        Self { title: pack.header().title(), ..Self::default() }
    }
}
