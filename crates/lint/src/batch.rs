//! Linting and fixing whole packs in one go.

use rayon::prelude::*;
use sokoforge_format::{Pack, TextEdit};
use sokoforge_solver::{Metric, Options, Verdict, solve};

use crate::assemble::{assemble, file_allowances};
use crate::report::{LevelReport, Question, check_level};
use crate::{Diagnostic, Settings};

/// A pack to lint.
#[derive(Clone, Copy, Debug)]
pub struct Input<'a> {
    pub(crate) name: &'a str,
    pub(crate) pack: &'a Pack,
    pub(crate) settings: &'a Settings,
}

impl<'a> Input<'a> {
    /// `name` is what findings in other packs call this one.
    pub fn new(name: &'a str, pack: &'a Pack, settings: &'a Settings) -> Self {
        Self { name, pack, settings }
    }
}

/// The findings in each pack, in the order of its text. Levels spread over rayon's threads.
pub fn lint(inputs: &[Input<'_>]) -> Vec<Vec<Diagnostic>> {
    lint_with_progress(inputs, || ())
}

/// The same as [`lint`]. `progress` is called once for each level that is done, from any thread.
pub fn lint_with_progress(
    inputs: &[Input<'_>],
    progress: impl Fn() + Sync,
) -> Vec<Vec<Diagnostic>> {
    // Called through a pointer, so that the pipeline is compiled once, and in this crate.
    check_all(inputs, &progress)
}

fn check_all(inputs: &[Input<'_>], progress: &(dyn Fn() + Sync)) -> Vec<Vec<Diagnostic>> {
    let check_pack = |&Input { pack, settings, .. }: &Input<'_>| -> Vec<LevelReport> {
        let allowed = file_allowances(pack);
        let check = |index: usize| {
            let report = pack.entry(index).map(|entry| {
                check_level(pack, &entry, settings, &allowed, |question| {
                    answer(&question, settings)
                })
            });
            progress();
            report.unwrap_or_default()
        };
        // Searches differ so much in length that each has to be free to go to another thread.
        let batch = if settings.solve == Some(true) { 1 } else { usize::MAX };
        (0..pack.len()).into_par_iter().with_max_len(batch).map(check).collect()
    };
    let reports: Vec<Vec<LevelReport>> = inputs.par_iter().map(check_pack).collect();
    assemble(inputs, &reports)
}

fn answer(question: &Question<'_>, settings: &Settings) -> Option<Verdict> {
    if !question.matters || settings.solve != Some(true) {
        return None;
    }
    let (start, mut options) = (question.level.start(), Options::default());
    options.node_limit = Some(settings.node_limit);
    let any = solve(&start, &options).verdict;
    // A shortcut is still in question unless this solution is one.
    let may_be_shorter = |stored: sokoforge_engine::Score| matches!(&any, Verdict::Solved(found) if found.score().pushes >= stored.pushes);
    options.optimal = Some(Metric::Pushes);
    let fewest =
        question.stored.is_some_and(may_be_shorter).then(|| solve(&start, &options).verdict);
    fewest.filter(|verdict| matches!(verdict, Verdict::Solved(_))).or(Some(any))
}

/// Applies fixes until none is left, and returns how many there were.
pub fn fix(pack: &mut Pack, settings: &Settings) -> usize {
    // One fix can overlap another, which then waits for the next round.
    const MAX_ROUNDS: usize = 20;
    let settings = Settings { solve: Some(false), ..settings.clone() };
    let mut count = 0;
    for _ in 0..MAX_ROUNDS {
        let diagnostics = lint(&[Input::new("", pack, &settings)]).concat();
        let mut edits: Vec<TextEdit> =
            diagnostics.into_iter().filter_map(|found| Some(found.fix?.edit)).collect();
        edits.sort_by_key(|edit| edit.span);
        edits.dedup_by(|later, earlier| later.span.start < earlier.span.end);
        if edits.is_empty() {
            break;
        }
        count += edits.len();
        pack.apply(&TextEdit::merge(pack.text(), edits));
    }
    count
}
