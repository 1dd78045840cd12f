//! The task of solving a position, and of making its solution better.

use std::hash::{BuildHasher, Hash, Hasher};
use std::sync::{Arc, LazyLock};

use hashbrown::DefaultHashBuilder;
use sokoforge_engine::{Draft, Level, Move, Position, Rules};
use web_time::Instant;

use crate::attempts::{Mark, MarkedLeads};
use sokoforge_solver::{
    Limits, Meter, Metric, Monitor, Options, Report, Solution, Stop, Verdict, explain, optimise,
    solve, solve_from,
};

use crate::{Answer, Scheduler, Task, nodes};

/// About what a kept answer takes beside the squares of its board.
const ANSWER_BYTES: usize = 1000;

/// A position to be solved.
///
/// Jobs for one position share an [`Answer`], whatever their budgets and leads, and each goes on from
/// the best that is known. Only [`Job::optimal`], [`Job::mending`] and [`Job::optimised`] for
/// moves ask questions of their own.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "wire", derive(serde::Serialize, serde::Deserialize))]
pub struct Job {
    start: Arc<Start>,
    position: Arc<Position>,
    aim: Aim,
    budget: Limits,
    leads: Arc<MarkedLeads>,
    explains: bool,
}

/// Which solution is asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "wire", derive(serde::Serialize, serde::Deserialize))]
enum Aim {
    Any,
    /// Any, and then one that is briefly optimised for pushes.
    Polished,
    /// The best that the budget gives.
    Optimised(Metric),
    /// One that is proved best, or none.
    Optimal(Metric),
    /// One near this lead.
    Mended(Mark),
}

/// What jobs that share an answer have in common.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct JobKey {
    start: Arc<Start>,
    aim: Aim,
}

#[derive(Debug, PartialEq, Eq)]
#[cfg_attr(feature = "wire", derive(serde::Serialize, serde::Deserialize))]
struct Start {
    /// Of the board. Every level of a pack is looked up after each edit, so it is hashed only once.
    hash: u64,
    board: Draft,
    rules: Rules,
    has_pushed: bool,
}

impl Hash for JobKey {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(self.start.hash);
        if let Aim::Mended(lead) = self.aim {
            lead.hash(state);
        }
    }
}

impl Job {
    /// Asks for any solution, within a node limit.
    pub fn new(position: Position, node_limit: u64) -> Self {
        Self::within(position, Limits::nodes(node_limit))
    }

    /// Asks for any solution, within a budget.
    pub fn within(position: Position, budget: Limits) -> Self {
        static HASHER: LazyLock<DefaultHashBuilder> = LazyLock::new(Default::default);
        let board = position.draft();
        let start = Arc::new(Start {
            hash: HASHER.hash_one(&board),
            board,
            rules: position.rules(),
            has_pushed: position.score().pushes > 0,
        });
        let (position, leads) = (Arc::new(position), Arc::default());
        Self { start, position, aim: Aim::Any, budget, leads, explains: false }
    }

    /// The same question, with another node limit.
    pub fn with_node_limit(self, node_limit: u64) -> Self {
        Self { budget: Limits { node_limit: Some(node_limit), ..self.budget }, ..self }
    }

    /// Asks only for a solution that is proved to have the fewest of something.
    pub fn optimal(self, metric: Metric) -> Self {
        Self { aim: Aim::Optimal(metric), ..self }
    }

    /// Also asks for the first solution to be optimised for pushes, within [`nodes::POLISH`].
    pub fn polished(self) -> Self {
        Self { aim: Aim::Polished, ..self }
    }

    /// Also asks why, if the position is unsolvable. The plain verdict is reported first, and then the
    /// one from [`explain`](fn@explain), which gets what is left of the budget.
    pub fn explained(self) -> Self {
        Self { explains: true, ..self }
    }

    /// Gives it moves that solve the position or once did, the likeliest first. If none works, it
    /// tries to mend them before it searches afresh.
    pub fn with_leads(self, leads: Vec<Vec<Move>>) -> Self {
        Self { leads: Arc::new(MarkedLeads::new(leads)), ..self }
    }

    /// Asks for a solution near these very moves, whatever others are known.
    pub fn mending(self, stale: Vec<Move>) -> Self {
        Self { aim: Aim::Mended(Mark::of(&stale)), ..self.with_leads(vec![stale]) }
    }

    /// Asks for the best solution by a measure that can be had within `budget`. Each gain is reported,
    /// and stays if the job is cancelled or given up.
    pub fn optimised(self, metric: Metric, budget: Limits) -> Self {
        Self { aim: Aim::Optimised(metric), budget, ..self }
    }

    /// Whether the verdict stands for this job. "Unknown" does not, if it came from a smaller budget
    /// or without one of its leads.
    pub(super) fn accepts(&self, answer: &Answer) -> bool {
        answer.is_decided() || answer.searched.cover(&self.leads, self.budget)
    }

    /// What its solutions are compared by.
    fn metric(&self) -> Metric {
        match self.aim {
            Aim::Optimised(metric) | Aim::Optimal(metric) => metric,
            Aim::Any | Aim::Polished | Aim::Mended(_) => Metric::Pushes,
        }
    }

    /// What it may spend on a better solution.
    fn optimising_budget(&self) -> Option<Limits> {
        match self.aim {
            Aim::Polished => Some(Limits { node_limit: Some(nodes::POLISH), ..self.budget }),
            Aim::Optimised(_) => Some(self.budget),
            Aim::Any | Aim::Optimal(_) | Aim::Mended(_) => None,
        }
    }

    fn would_optimise(&self, answer: &Answer) -> bool {
        let is_unspent = |budget| !answer.optimised.cover(&self.leads, budget);
        answer.solution().is_some_and(|found| found.proved().len() < 2)
            && self.optimising_budget().is_some_and(is_unspent)
    }

    fn would_explain(&self, answer: &Answer) -> bool {
        self.explains
            && matches!(&answer.verdict, Verdict::Unsolvable(proof) if proof.invites_explanation())
            && !answer.explained.is_some_and(|spent| spent.covers(self.budget))
    }

    /// The last of the work can take long to leave out one more square, so a glance is reported first.
    fn explain(&self, answer: &mut Answer, monitor: &Monitor, report: &mut dyn FnMut(Answer)) {
        let options = self.budget.less(answer.nodes, answer.time).options(monitor);
        let mut meter = Meter::new(&options);
        self.explain_within(&meter.part(nodes::GLANCE), answer);
        _ = meter.charge(nodes::GLANCE);
        // The second try starts afresh, and so is of use only with more.
        if self.would_explain(answer) && meter.nodes_left() > nodes::GLANCE {
            report(answer.clone());
            self.explain_within(&meter.left().options(monitor), answer);
        }
        answer.explained = Some(self.budget);
    }

    fn explain_within(&self, options: &Options, answer: &mut Answer) {
        if let Verdict::Unsolvable(proof) = &answer.verdict
            && let Ok(level) = Level::new(self.start.board.clone(), self.start.rules)
        {
            let proof = explain(&level, proof.clone(), options);
            answer.learn(Verdict::Unsolvable(proof), self.metric());
        }
    }

    fn search(&self, answer: &mut Answer, monitor: &Monitor) {
        let (started, options) = (Instant::now(), self.budget.options(monitor));
        let Report { verdict, nodes } = match self.aim {
            Aim::Optimal(metric) => solve(&self.position, &options.with_optimal(metric)),
            _ => solve_from(&self.position, &self.leads.lists, &options),
        };
        answer.learn(verdict, self.metric());
        (answer.nodes, answer.time) = (nodes, started.elapsed());
        answer.searched.add(&self.leads, self.budget);
    }

    fn optimise(&self, answer: &mut Answer, monitor: &Monitor, report: &mut dyn FnMut(Answer)) {
        let Some(budget) = self.optimising_budget() else { return };
        let (started, metric) = (Instant::now(), self.metric());
        let mut leads = self.leads.lists.clone();
        leads.extend(answer.solution().map(|known| known.moves.clone()));
        // A polish is over too soon for its steps to be worth showing.
        let shows_steps = self.aim != Aim::Polished;
        let mut gain = |found: &Solution| {
            answer.learn(Verdict::Solved(found.clone()), metric);
            if shows_steps {
                (answer.nodes, answer.time) = (monitor.nodes(), started.elapsed());
                report(answer.clone());
            }
        };
        let end = optimise(&self.position, &leads, metric, &budget.options(monitor), &mut gain);
        answer.learn(end.verdict, metric);
        if shows_steps {
            (answer.nodes, answer.time) = (end.nodes, started.elapsed());
        }
        self.mark_spent(answer);
    }

    /// Notes that this job has had its turn.
    fn mark_spent(&self, answer: &mut Answer) {
        answer.searched.add(&self.leads, self.budget);
        let Some(budget) = self.optimising_budget() else { return };
        answer.optimised.add(&self.leads, budget);
        // The result comes back as a lead once it is shown or stored, and is then no news.
        let result = answer.solution().map(|found| Mark::of(&found.moves));
        answer.optimised.add_start(result, budget);
    }
}

impl Task for Job {
    type Key = JobKey;
    type Outcome = Answer;

    fn key(&self) -> JobKey {
        let aim = match self.aim {
            Aim::Polished | Aim::Optimised(Metric::Pushes) => Aim::Any,
            aim => aim,
        };
        JobKey { start: Arc::clone(&self.start), aim }
    }

    fn budget(&self) -> Limits {
        self.budget
    }

    fn size(&self) -> usize {
        self.start.board.tiles().len() + ANSWER_BYTES
    }

    fn run(&self, known: Option<Answer>, monitor: &Monitor, report: &mut dyn FnMut(Answer)) {
        let mut answer = known.unwrap_or_else(|| Answer::unknown(Stop::Failed));
        // The optimiser finds its own first solution, within the one budget.
        let is_optimised = matches!(self.aim, Aim::Optimised(_));
        if !is_optimised && !self.accepts(&answer) {
            self.search(&mut answer, monitor);
            report(answer.clone());
        }
        let is_open = !self.accepts(&answer) || self.would_optimise(&answer);
        if is_open && (is_optimised || !monitor.is_cancelled()) {
            self.optimise(&mut answer, monitor, report);
            report(answer.clone());
        }
        if self.would_explain(&answer) {
            self.explain(&mut answer, monitor, report);
            report(answer);
        }
    }

    fn is_answered_by(&self, answer: &Answer) -> bool {
        self.accepts(answer) && !self.would_optimise(answer) && !self.would_explain(answer)
    }

    fn stopped(&self, known: Option<Answer>, stop: Stop) -> Answer {
        let mut answer = known.unwrap_or_else(|| Answer::unknown(stop));
        answer.learn(Verdict::Unknown(stop), self.metric());
        self.mark_spent(&mut answer);
        if self.would_explain(&answer) {
            answer.explained = Some(self.budget);
        }
        answer
    }

    fn salvaged(&self, known: Option<Answer>, late: Answer) -> Option<Answer> {
        if !late.is_decided() {
            return None;
        }
        let mut answer = known.unwrap_or_else(|| Answer::unknown(Stop::Cancelled));
        if !answer.is_decided() {
            (answer.nodes, answer.time) = (late.nodes, late.time);
        }
        answer.learn(late.verdict, self.metric());
        Some(answer)
    }
}

impl Scheduler<Job> {
    /// The verdict for a job, once there is one. A better solution or an explanation may replace it later.
    pub fn verdict(&self, job: &Job) -> Option<Verdict> {
        self.outcome(job)?.verdict_for(job)
    }
}
