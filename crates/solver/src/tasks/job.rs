//! The task of solving a position.

use std::hash::{BuildHasher, Hash, Hasher};
use std::sync::{Arc, LazyLock};
use std::time::Duration;

use hashbrown::DefaultHashBuilder;
use sokoforge_engine::{Draft, Position, Rules};
use web_time::Instant;

use super::{Budget, Scheduler, Task};
use crate::{Metric, Monitor, Report, Stop, Verdict, solve};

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
}

/// What jobs that share an answer have in common.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Question {
    puzzle: Arc<Puzzle>,
    optimal: Option<Metric>,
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
        Self { puzzle, position: Arc::new(position), optimal: None, budget, polish: false }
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

    /// Whether the verdict stands for this job. "Unknown" does not, if it came from a smaller budget.
    fn accepts(&self, answer: &Answer) -> bool {
        !matches!(answer.verdict, Verdict::Unknown(_)) || answer.budget.covers(self.budget)
    }

    fn would_polish(&self, answer: &Answer) -> bool {
        let is_rough = matches!(&answer.verdict, Verdict::Solved(found) if found.optimal.is_none());
        self.polish && is_rough && !answer.is_polished
    }

    fn search(&self, monitor: &Monitor) -> Answer {
        let started = Instant::now();
        let options = self.budget.options(monitor).with_optimal(self.optimal);
        let Report { verdict, nodes, .. } = solve(&self.position, &options);
        Answer { verdict, nodes, time: started.elapsed(), budget: self.budget, is_polished: false }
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

impl Task for Job {
    type Key = Question;
    type Outcome = Answer;

    fn key(&self) -> Question {
        Question { puzzle: Arc::clone(&self.puzzle), optimal: self.optimal }
    }

    fn budget(&self) -> Budget {
        self.budget
    }

    fn size(&self) -> usize {
        self.puzzle.board.tiles().len() + ANSWER_BYTES
    }

    fn run(&self, known: Option<Answer>, monitor: &Monitor, report: &mut dyn FnMut(Answer)) {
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
        self.accepts(answer) && !self.would_polish(answer)
    }

    fn stopped(&self, known: Option<Answer>, stop: Stop) -> Answer {
        match known {
            Some(answer) if self.accepts(&answer) => {
                Answer { is_polished: answer.is_polished || self.polish, ..answer }
            }
            _ => Answer {
                verdict: Verdict::Unknown(stop),
                nodes: 0,
                time: Duration::ZERO,
                budget: self.budget,
                is_polished: false,
            },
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
