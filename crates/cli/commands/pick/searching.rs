//! Finding out whether levels can be solved, in how many pushes, and how hard they are.

use rayon::prelude::*;
use sokoforge_assistant::RateTask;
use sokoforge_collection::Order;
use sokoforge_engine::{Move, Outcome, Score, counted};
use sokoforge_format::parse_moves;
use sokoforge_solutions::Solutions;
use sokoforge_solver::{Limits, Monitor, Verdict};
use sokoforge_tasks::{Job, Task};

use super::Args;
use super::candidates::Candidate;
use crate::console::{Console, progress_bar};
use crate::interrupt::interruptible;

pub(super) struct Searching<'a> {
    args: &'a Args,
    budget: Limits,
    monitor: Monitor,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Finding {
    Solved,
    Unsolvable,
    Undecided,
}

impl<'a> Searching<'a> {
    pub(super) fn new(args: &'a Args) -> Self {
        Self { args, budget: args.limits.budget(Limits::default()), monitor: interruptible() }
    }

    /// Fills in the levels' facts in turn, until `enough` are solved. With `--solvable`, all others go.
    pub(super) fn measure(
        &self,
        levels: &mut Vec<Candidate<'_>>,
        enough: usize,
        console: &mut Console,
    ) {
        let bar = progress_bar(levels.len());
        let (mut findings, mut solved) = (Vec::new(), 0);
        while solved < enough && findings.len() < levels.len() {
            let start = findings.len();
            let count = (enough - solved).min(levels.len() - start);
            let batch = levels[start..start + count].par_iter_mut().with_max_len(1);
            findings.par_extend(batch.map(|level| {
                let finding = self.search(level);
                bar.inc(1);
                finding
            }));
            solved += findings[start..].iter().filter(|&&found| found == Finding::Solved).count();
        }
        bar.finish_and_clear();

        let undecided = findings.iter().filter(|&&found| found == Finding::Undecided).count();
        if undecided > 0 {
            let cause =
                if self.monitor.is_cancelled() { "before Ctrl-C" } else { "within the limits" };
            let fate = if self.args.solvable { "left out" } else { "put last" };
            console.warn(format!("{} not solved {cause}, and {fate}", counted(undecided, "level")));
        }
        if self.args.solvable {
            levels.retain(|level| level.facts.pushes.is_some());
        }
    }

    fn search(&self, Candidate { pick, facts, .. }: &mut Candidate<'_>) -> Finding {
        let Some(entry) = pick.pack.entry(pick.index) else { return Finding::Unsolvable };
        let Some(level) = entry.certain_level().ok().filter(|level| level.goal_count() > 0) else {
            return Finding::Unsolvable;
        };
        let stored = Solutions::stored(&entry, &level).best().map(|best| best.score);
        let lists = pick.amended.iter().flat_map(|it| &it.move_lists[entry.move_lists().len()..]);
        let replays =
            lists.filter_map(|list| Some(level.start().replay(parse_moves(&list.moves).ok()?)));
        let mut leads: Vec<Vec<Move>> =
            replays.filter(|it| it.outcome == Outcome::Solved).map(|it| it.moves).collect();
        let added = leads.iter().map(|moves| Score::of(moves));
        facts.pushes = added.chain(stored).map(|score| score.pushes).min();
        let rates = self.args.sort == Some(Order::Difficulty);
        if self.monitor.is_cancelled() || (facts.pushes.is_some() && !rates) {
            return if facts.pushes.is_some() { Finding::Solved } else { Finding::Undecided };
        }

        leads.extend(Solutions::leads(&entry));
        let verdict = if rates {
            let rated = RateTask::new(level, leads, self.budget).complete(&self.monitor).rated;
            facts.difficulty = rated.rating.map(|rating| rating.difficulty);
            rated.verdict
        } else {
            let job = Job::within(level.start(), self.budget).with_leads(leads);
            // A first solution may be far longer than the level needs.
            let job = if self.args.sort == Some(Order::Pushes) { job.polished() } else { job };
            job.complete(&self.monitor).verdict
        };
        match verdict {
            Verdict::Solved(solution) => {
                facts.pushes = Some(solution.score().pushes);
                Finding::Solved
            }
            _ if facts.pushes.is_some() => Finding::Solved,
            Verdict::Unsolvable(_) => Finding::Unsolvable,
            Verdict::Unknown(_) => Finding::Undecided,
        }
    }
}
