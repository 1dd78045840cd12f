//! Linting a pack again and again while it is edited.

pub(crate) mod nearby;

use std::ops::Range;
use std::sync::Arc;

use hashbrown::{HashMap, HashSet};
use sokoforge_engine::Score;
use sokoforge_format::{LevelId, Pack, Revision};
use sokoforge_solver::{Analysis, Job, Verdict};

use crate::assemble::{assemble, file_allowances};
use crate::report::{LevelReport, check_level};
use crate::suppression::Allowances;
use crate::{Diagnostic, Input, Rule, Settings, Solutions};

/// Lints a [`Pack`], and keeps each level's findings until that level changes or another pack takes
/// its place. It never searches: it says which verdicts it lacks, and uses those that it is given.
#[derive(Debug)]
pub struct Linter {
    settings: Settings,
    file_allowed: Allowances,
    levels: HashMap<LevelId, Checked>,
}

#[derive(Debug)]
struct Checked {
    revision: Revision,
    squares: usize,
    report: LevelReport,
    standing: Standing,
}

/// What is known of whether a level can be solved.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Standing {
    /// The question for the solver. `None` if the level is not playable or has no goals.
    pub job: Option<Job>,
    /// Whether a rule would use the answer.
    pub matters: bool,
    /// The answer.
    pub verdict: Option<Verdict>,
    /// The score of the stored solution with the fewest pushes.
    pub stored: Option<Score>,
    /// The stored solutions that work, and that of the answer.
    pub solutions: Solutions,
    /// What can be seen without a search. `None` where there is no job.
    pub analysis: Option<Arc<Analysis>>,
}

impl Standing {
    fn is_outdated(&self, verdicts: impl Fn(&Job) -> Option<Verdict>) -> bool {
        if matches!(self.verdict, Some(Verdict::Unsolvable(_))) {
            return false;
        }
        let latest = self.job.as_ref().and_then(verdicts);
        latest.is_some() && latest != self.verdict
    }
}

impl Linter {
    /// A linter that has seen nothing yet.
    pub fn new(settings: Settings) -> Self {
        Self { settings, file_allowed: Allowances::default(), levels: HashMap::new() }
    }

    /// The settings in use.
    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// The findings in the pack as it is now. `verdicts` looks up what the solver has found so far.
    pub fn lint(
        &mut self,
        pack: &Pack,
        verdicts: impl Fn(&Job) -> Option<Verdict>,
    ) -> Vec<Diagnostic> {
        self.read_file_allowances(pack);
        for index in 0..pack.len() {
            self.update(pack, index, &verdicts);
        }
        self.findings(pack, 0..pack.len())
    }

    /// What the last [`Linter::lint`] knew of a level.
    pub fn standing(&self, level: LevelId) -> Option<&Standing> {
        self.levels.get(&level).map(|checked| &checked.standing)
    }

    fn read_file_allowances(&mut self, pack: &Pack) {
        let now = file_allowances(pack);
        if Rule::ALL.iter().any(|&rule| now.covers(rule) != self.file_allowed.covers(rule)) {
            self.levels.clear();
        }
        self.file_allowed = now;
    }

    /// Checks a level, unless what is kept of it still holds.
    fn update(
        &mut self,
        pack: &Pack,
        index: usize,
        verdicts: impl Fn(&Job) -> Option<Verdict>,
    ) -> Option<&Checked> {
        let id = pack.id(index)?;
        let holds = |old: &Checked| {
            Some(old.revision) == pack.revision(index) && !old.standing.is_outdated(&verdicts)
        };
        if !self.levels.get(&id).is_some_and(holds) {
            self.levels.insert(id, self.check(pack, index, &verdicts)?);
        }
        self.levels.get(&id)
    }

    /// The findings about the file and in the levels that were just updated. Others are forgotten.
    fn findings(&mut self, pack: &Pack, updated: Range<usize>) -> Vec<Diagnostic> {
        debug_assert!(self.levels.len() >= updated.len(), "each level has an id of its own");
        if self.levels.len() > updated.len() {
            let kept: HashSet<LevelId> = updated.filter_map(|index| pack.id(index)).collect();
            self.levels.retain(|id, _| kept.contains(id));
        }
        let unseen = LevelReport::default();
        let report = |index: usize| {
            let checked = pack.id(index).and_then(|id| self.levels.get(&id));
            checked.map_or(&unseen, |checked| &checked.report)
        };
        let reports = (0..pack.len()).map(report).collect();
        assemble(&[Input::new("", pack, &self.settings)], &[reports]).swap_remove(0)
    }

    fn check(
        &self,
        pack: &Pack,
        index: usize,
        verdicts: impl Fn(&Job) -> Option<Verdict>,
    ) -> Option<Checked> {
        let entry = pack.entry(index)?;
        let mut standing = Standing::default();
        let report = check_level(pack, &entry, &self.settings, &self.file_allowed, |question| {
            let job = Job::within(question.level.start(), self.settings.budget());
            // Only a search for the fewest pushes can tell whether there is a shortcut.
            let stored = question.stored();
            let job = if question.matters && stored.is_some() { job.polished() } else { job };
            let verdict = verdicts(&job);
            standing = Standing {
                solutions: question.solutions.with_verdict(verdict.as_ref()),
                verdict,
                job: Some(job),
                analysis: Some(Arc::new(question.analysis.clone())),
                matters: question.matters,
                stored,
            };
            standing.verdict.clone()
        });
        let squares = entry.draft().tiles().len();
        Some(Checked { revision: pack.revision(index)?, squares, report, standing })
    }
}

#[cfg(test)]
mod tests {
    use sokoforge_format::{Span, TextEdit};

    use super::*;

    #[test]
    fn kept_findings_follow_their_text() {
        let mut pack = Pack::parse(
            (1..9)
                .map(|n| format!("; {n}\n## ###\n#@$.{}#\n######\n\n", " ".repeat(n)))
                .collect::<String>(),
        );
        let (settings, mut linter) = (Settings::default(), Linter::new(Settings::default()));
        for (at, text) in [
            (0, ""),
            (150, "$"),
            (70, "\n; sokoforge: allow-file(spare-boxes)\n"),
            (0, "Rules: x\n"),
            (0, "###\n#@#\n###\n"),
        ] {
            pack.apply(&TextEdit::new(Span::at(at), text));
            assert_eq!(
                linter.lint(&pack, |_| None),
                crate::lint(&[Input::new("", &pack, &settings)]).concat()
            );
        }
    }
}
