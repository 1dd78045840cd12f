//! The task of solving a position.

use std::hash::{BuildHasher, Hash, Hasher};
use std::sync::{Arc, LazyLock};
use std::time::Duration;

use hashbrown::DefaultHashBuilder;
use sokoforge_engine::{Draft, Move, Outcome, Position, Rules};
use web_time::Instant;

use super::{Budget, Scheduler, Task};
use crate::{Metric, Monitor, Report, Solution, Stop, Verdict, mend, optimise, solve};

/// About what a kept answer takes beside the squares of its board.
const ANSWER_BYTES: usize = 1000;

/// A position to be solved.
#[derive(Clone, Debug)]
pub struct Job {
    puzzle: Arc<Puzzle>,
    position: Arc<Position>,
    optimal: Option<Metric>,
    budget: Budget,
    polish: bool,
    leads: Arc<[Vec<Move>]>,
    /// What it is optimised for.
    aim: Option<Metric>,
}

/// What a [`Job`] has found.
#[derive(Clone, Debug)]
pub struct Answer {
    /// The best verdict so far.
    pub verdict: Verdict,
    /// The work of the search that first gave a verdict, as the node limit counts it.
    pub nodes: u64,
    /// The time that it took.
    pub time: Duration,
    budget: Budget,
    is_polished: bool,
    /// Those that the first search had.
    leads: Arc<[Vec<Move>]>,
    /// The budget of the optimising that has been done.
    optimised: Option<Budget>,
}

/// What jobs that share an answer have in common.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Question {
    puzzle: Arc<Puzzle>,
    optimal: Option<Metric>,
    /// A level's best solution has the fewest pushes, so only a search for fewer moves stands apart.
    is_for_moves: bool,
}

#[derive(Debug, PartialEq, Eq)]
struct Puzzle {
    /// Of the board. Every level of a pack is looked up after each edit, so it is hashed only once.
    hash: u64,
    board: Draft,
    rules: Rules,
    has_pushed: bool,
}

impl Hash for Question {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(self.puzzle.hash);
    }
}

impl Job {
    /// Asks for any solution, within a node limit.
    pub fn new(position: Position, node_limit: u64) -> Self {
        Self::within(position, Budget::nodes(node_limit))
    }

    /// Asks for any solution, within a budget.
    pub fn within(position: Position, budget: Budget) -> Self {
        static HASHER: LazyLock<DefaultHashBuilder> = LazyLock::new(Default::default);
        let board = position.draft();
        let puzzle = Arc::new(Puzzle {
            hash: HASHER.hash_one(&board),
            board,
            rules: position.rules(),
            has_pushed: position.score().pushes > 0,
        });
        let (position, leads) = (Arc::new(position), Arc::default());
        Self { puzzle, position, optimal: None, budget, polish: false, leads, aim: None }
    }

    /// The same question, with another node limit.
    pub fn with_node_limit(self, node_limit: u64) -> Self {
        Self { budget: Budget { node_limit: Some(node_limit), ..self.budget }, ..self }
    }

    /// Asks only for a solution that is proved to have the fewest of something.
    pub fn with_optimal(self, optimal: impl Into<Option<Metric>>) -> Self {
        Self { optimal: optimal.into(), ..self }
    }

    /// Also asks for a brief search for the fewest pushes, whose result replaces the first.
    pub fn polished(self) -> Self {
        Self { polish: true, ..self }
    }

    /// Gives it moves that solve the position or once did, the likeliest first. It starts from them.
    pub fn with_leads(self, leads: Vec<Vec<Move>>) -> Self {
        Self { leads: leads.into(), ..self }
    }

    /// Asks for the best solution by a measure that can be had within `budget`. Each gain is reported.
    pub fn optimised(self, metric: Metric, budget: Budget) -> Self {
        Self { aim: Some(metric), optimal: None, budget, ..self }
    }

    /// Whether the verdict stands for this job. "Unknown" does not, if it came from a smaller budget
    /// or without one of its leads.
    fn accepts(&self, answer: &Answer) -> bool {
        !matches!(answer.verdict, Verdict::Unknown(_))
            || (answer.budget.covers(self.budget)
                && self.leads.iter().all(|lead| answer.leads.contains(lead)))
    }

    fn would_optimise(&self, answer: &Answer) -> bool {
        let is_open = matches!(&answer.verdict, Verdict::Solved(found) if !found.is_tie_broken);
        let is_spent = answer.optimised.is_some_and(|done| done.covers(self.budget));
        self.aim.is_some() && is_open && !is_spent
    }

    fn answer(&self, verdict: Verdict, nodes: u64, time: Duration) -> Answer {
        let (budget, leads) = (self.budget, Arc::clone(&self.leads));
        Answer { verdict, nodes, time, budget, is_polished: false, leads, optimised: None }
    }

    fn would_polish(&self, answer: &Answer) -> bool {
        let is_rough = matches!(&answer.verdict, Verdict::Solved(found) if found.optimal.is_none());
        self.polish && self.aim.is_none() && is_rough && !answer.is_polished
    }

    fn search(&self, monitor: &Monitor) -> Answer {
        let started = Instant::now();
        let options = self.budget.options(monitor).with_optimal(self.optimal);
        let Report { verdict, nodes, .. } = match self.lead().filter(|_| self.optimal.is_none()) {
            Some(lead) => mend(&self.position, lead, &options),
            None => solve(&self.position, &options),
        };
        self.answer(verdict, nodes, started.elapsed())
    }

    /// The first lead that works, or else the first.
    fn lead(&self) -> Option<&Vec<Move>> {
        let works = |lead: &&Vec<Move>| {
            let steps = lead.iter().map(|made| made.direction);
            Position::clone(&self.position).replay(steps).outcome == Outcome::Solved
        };
        self.leads.iter().find(works).or(self.leads.first())
    }

    fn optimise(
        &self,
        metric: Metric,
        known: Option<Answer>,
        monitor: &Monitor,
        report: &mut dyn FnMut(Answer),
    ) {
        let started = Instant::now();
        let is_polished = known.as_ref().is_some_and(|known| known.is_polished);
        let known = match known.map(|known| known.verdict) {
            Some(Verdict::Solved(solution)) => Some(solution),
            _ => None,
        };
        let mut leads = self.leads.to_vec();
        leads.extend(known.iter().map(|known| known.moves.clone()));
        let answer = |verdict, nodes| {
            let verdict = match (verdict, &known) {
                (Verdict::Solved(found), Some(known)) => Verdict::Solved(follow_on(known, found)),
                (_, Some(known)) => Verdict::Solved(known.clone()),
                (verdict, None) => verdict,
            };
            Answer { is_polished, ..self.answer(verdict, nodes, started.elapsed()) }
        };
        let mut gain =
            |found: &Solution| report(answer(Verdict::Solved(found.clone()), monitor.nodes()));
        let end =
            optimise(&self.position, &leads, metric, &self.budget.options(monitor), &mut gain);
        report(Answer {
            optimised: Some(self.budget),
            is_polished: true,
            ..answer(end.verdict, end.nodes)
        });
    }

    fn polish(&self, answer: Answer, monitor: &Monitor) -> Answer {
        let options = (self.budget.options(monitor))
            .with_node_limit(Budget::POLISH_NODES)
            .with_optimal(Metric::Pushes);
        match solve(&self.position, &options).verdict {
            verdict @ Verdict::Solved(_) => Answer { verdict, is_polished: true, ..answer },
            _ => Answer { is_polished: true, ..answer },
        }
    }
}

/// A solution that is no worse than `known`, with what was proved of that and where it came from.
fn follow_on(known: &Solution, found: Solution) -> Solution {
    let is_mended = found.is_mended || known.is_mended;
    Solution { is_mended, optimal: found.optimal.or(known.optimal), ..found }
}

impl Task for Job {
    type Key = Question;
    type Outcome = Answer;

    fn key(&self) -> Question {
        let is_for_moves = self.aim == Some(Metric::Moves);
        Question { puzzle: Arc::clone(&self.puzzle), optimal: self.optimal, is_for_moves }
    }

    fn budget(&self) -> Budget {
        self.budget
    }

    fn size(&self) -> usize {
        self.puzzle.board.tiles().len() + ANSWER_BYTES
    }

    fn run(&self, known: Option<Answer>, monitor: &Monitor, report: &mut dyn FnMut(Answer)) {
        if let Some(metric) = self.aim {
            return self.optimise(metric, known, monitor, report);
        }
        let answer = match known {
            Some(answer) if self.accepts(&answer) => answer,
            _ => {
                let answer = self.search(monitor);
                report(answer.clone());
                answer
            }
        };
        if self.would_polish(&answer) && !monitor.is_cancelled() {
            report(self.polish(answer, monitor));
        }
    }

    fn is_answered_by(&self, answer: &Answer) -> bool {
        self.accepts(answer) && !self.would_polish(answer) && !self.would_optimise(answer)
    }

    fn stopped(&self, known: Option<Answer>, stop: Stop) -> Answer {
        match known {
            Some(answer) if self.accepts(&answer) => {
                let optimised =
                    if self.would_optimise(&answer) { Some(self.budget) } else { answer.optimised };
                Answer { is_polished: answer.is_polished || self.polish, optimised, ..answer }
            }
            _ => self.answer(Verdict::Unknown(stop), 0, Duration::ZERO),
        }
    }
}

impl Answer {
    /// The verdict, unless it is an "unknown" that the job's budget might turn into an answer.
    pub fn verdict_for(self, job: &Job) -> Option<Verdict> {
        job.accepts(&self).then_some(self.verdict)
    }
}

impl Scheduler<Job> {
    /// The verdict for a job, once there is one. A polished one may replace it later.
    pub fn verdict(&self, job: &Job) -> Option<Verdict> {
        self.outcome(job)?.verdict_for(job)
    }
}
