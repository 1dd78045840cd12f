//! Linting a pack again and again while it is edited.

pub(crate) mod nearby;

use std::ops::Range;
use std::sync::Arc;

use hashbrown::{HashMap, HashSet};
use sokoforge_engine::Score;
use sokoforge_format::{LevelId, Pack, Revision};
use sokoforge_ideas::{ClaimTask, Ruling};
use sokoforge_solver::{Analysis, Verdict};
use sokoforge_tasks::Job;

use crate::assemble::{assemble, file_allowances};
use crate::report::{LevelReport, check_level};
use crate::searching::Reply;
use crate::suppression::Allowances;
use crate::{Diagnostic, Input, Rule, Settings};
use sokoforge_solutions::Solutions;

/// What background searches have found so far. `()` has found nothing.
pub trait Answers {
    /// For a job of a [`Standing`].
    fn verdict(&self, _: &Job) -> Option<Verdict> {
        None
    }

    /// For one of its requirements.
    fn ruling(&self, _: &ClaimTask) -> Option<Ruling> {
        None
    }
}

impl Answers for () {}

impl<V: Fn(&Job) -> Option<Verdict>, R: Fn(&ClaimTask) -> Option<Ruling>> Answers for (V, R) {
    fn verdict(&self, job: &Job) -> Option<Verdict> {
        self.0(job)
    }

    fn ruling(&self, task: &ClaimTask) -> Option<Ruling> {
        self.1(task)
    }
}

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
    /// With one more for each move that its jobs hold.
    squares: usize,
    report: LevelReport,
    standing: Standing,
}

/// What is known of whether a level can be solved.
#[derive(Clone, Debug, Default)]
pub struct Standing {
    /// The question for the solver. `None` if the level is not playable or has no goals. If it
    /// matters, it has the stored solutions as leads, and is to optimise any that works.
    pub job: Option<Job>,
    /// Whether a rule would use the answer.
    pub matters: bool,
    /// The answer, or that of a mend which decides the level.
    pub verdict: Option<Verdict>,
    /// The score of the stored solution with the fewest pushes.
    pub stored: Option<Score>,
    /// The stored solutions that work, and those that were found.
    pub solutions: Solutions,
    /// What can be seen without a search. `None` where there is no job.
    pub analysis: Option<Arc<Analysis>>,
    /// The task for each requirement, and its ruling once there is one.
    pub requirements: Vec<(ClaimTask, Option<Ruling>)>,
    /// What the job itself had found.
    answer: Option<Verdict>,
    /// For each stale solution, its job and what that had found.
    mends: Vec<(Job, Option<Verdict>)>,
}

impl Standing {
    /// The tasks for the requirements that have no ruling yet.
    pub fn open_claims(&self) -> impl Iterator<Item = &ClaimTask> {
        let is_lost = matches!(self.verdict, Some(Verdict::Unsolvable(_)));
        self.requirements
            .iter()
            .filter(move |(_, it)| it.is_none() && !is_lost)
            .map(|(task, _)| task)
    }

    /// A job for each stale solution. `invalid-solution` offers what they find as its fixes.
    pub fn mending_jobs(&self) -> impl Iterator<Item = &Job> {
        let is_lost = matches!(self.verdict, Some(Verdict::Unsolvable(_)));
        self.mends.iter().filter(move |_| !is_lost).map(|(job, _)| job)
    }

    /// Whether the level is unsolvable, and its job might yet say better why.
    pub fn invites_explanation(&self) -> bool {
        matches!(&self.verdict, Some(Verdict::Unsolvable(proof)) if proof.invites_explanation())
    }

    /// Whether `answers` has any that this was made without.
    pub fn is_outdated(&self, answers: &impl Answers) -> bool {
        if let Some(Verdict::Unsolvable(known)) = &self.verdict {
            let latest = self
                .job
                .as_ref()
                .filter(|_| self.invites_explanation())
                .and_then(|job| answers.verdict(job));
            return matches!(latest, Some(Verdict::Unsolvable(proof)) if proof.tells_more_than(known));
        }
        let has_news = |job: &Job, known: &Option<Verdict>| {
            let latest = answers.verdict(job);
            latest.is_some() && latest != *known
        };
        let is_ruled =
            |(task, known): &(_, Option<_>)| known.is_none() && answers.ruling(task).is_some();
        self.job.as_ref().is_some_and(|job| has_news(job, &self.answer))
            || self.mends.iter().any(|(job, known)| has_news(job, known))
            || self.requirements.iter().any(is_ruled)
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

    /// The findings in the pack as it is now. `answers` looks up what the solver has found so far.
    pub fn lint(&mut self, pack: &Pack, answers: &impl Answers) -> Vec<Diagnostic> {
        self.read_file_allowances(pack);
        for index in 0..pack.len() {
            self.update(pack, index, answers);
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
    fn update(&mut self, pack: &Pack, index: usize, answers: &impl Answers) -> Option<&Checked> {
        let id = pack.id(index)?;
        let holds = |old: &Checked| {
            Some(old.revision) == pack.revision(index) && !old.standing.is_outdated(answers)
        };
        if !self.levels.get(&id).is_some_and(holds) {
            self.levels.insert(id, self.check(pack, index, answers)?);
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

    fn check(&self, pack: &Pack, index: usize, answers: &impl Answers) -> Option<Checked> {
        let entry = pack.entry(index)?;
        let (mut standing, mut lead_moves) = (Standing::default(), 0);
        let report = check_level(pack, &entry, &self.settings, &self.file_allowed, |question| {
            let job = question.job(&self.settings);
            let answer = answers.verdict(&job);
            let (mut mends, mut mended) = (Vec::new(), Vec::new());
            for (list, job) in question.mending_jobs(&self.settings) {
                let verdict = answers.verdict(&job);
                mended.extend(
                    verdict.clone().map(|verdict| (list, question.faithful(list, verdict))),
                );
                mends.push((job, verdict));
            }
            if question.matters || !mends.is_empty() {
                lead_moves = entry.move_lists().iter().map(|list| list.steps().len()).sum();
            }
            let with_ruling = |task| (answers.ruling(&task), task);
            let requirements: Vec<_> = question
                .claim_tasks(&self.settings)
                .map(with_ruling)
                .map(|(it, task)| (task, it))
                .collect();
            let ruled = |(task, ruling): &(ClaimTask, Option<Ruling>)| {
                Some((task.question.1.clone(), ruling.clone()?))
            };
            let reply =
                Reply::new(answer.clone(), mended, requirements.iter().filter_map(ruled).collect());
            standing = Standing {
                job: Some(job),
                matters: question.matters,
                verdict: reply.verdict.clone(),
                stored: question.stored(),
                solutions: reply.added_to(question.solutions),
                analysis: Some(Arc::new(question.analysis.clone())),
                requirements,
                answer,
                mends,
            };
            reply
        });
        let squares = entry.draft().tiles().len() + lead_moves;
        Some(Checked { revision: pack.revision(index)?, squares, report, standing })
    }
}

#[cfg(test)]
mod tests {
    use sokoforge_engine::Square;
    use sokoforge_format::{Span, TextEdit};
    use sokoforge_solver::Monitor;
    use sokoforge_tasks::Task;

    use super::*;

    #[test]
    fn an_explanation_replaces_the_plain_verdict() {
        let board = "########\n#@$ $..#\n# ######\n# $.####\n########\n";
        let settings = Settings { solve: Some(true), ..Settings::default() };
        let squares = |found: Vec<Diagnostic>| {
            let found = found.into_iter().find(|found| found.rule == Rule::Unsolvable);
            Square::list(&found.unwrap().squares)
        };
        // A stale solution's mend is the first to find the level lost.
        for text in [board.to_owned(), format!("{board}Solution: RRR\n")] {
            let (pack, mut linter) = (Pack::parse(text), Linter::new(settings.clone()));
            linter.lint(&pack, &());
            let job = linter.standing(pack.id(0).unwrap()).unwrap().job.clone().unwrap();
            let mut verdicts = Vec::new();
            job.run(None, &Monitor::default(), &mut |answer| verdicts.push(answer.verdict));
            for (latest, expected) in [(0, ""), (1, "C2 and E2"), (0, "C2 and E2")] {
                let found =
                    linter.lint(&pack, &(|_: &_| Some(verdicts[latest].clone()), |_: &_| None));
                assert_eq!(squares(found), expected);
            }
            let at_once = crate::lint(&[Input::new("", &pack, &settings)]).concat();
            assert_eq!(squares(at_once), "C2 and E2");
        }
    }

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
                linter.lint(&pack, &()),
                crate::lint(&[Input::new("", &pack, &settings)]).concat()
            );
        }
    }
}
