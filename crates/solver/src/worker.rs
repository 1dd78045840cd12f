//! Solving in the background, for programs that must stay responsive.

use std::hash::{BuildHasher, Hash, Hasher};
use std::sync::{Arc, Condvar, LazyLock, Mutex, MutexGuard, PoisonError};

use hashbrown::{DefaultHashBuilder, HashMap};

use sokoforge_engine::{Draft, Position, Rules};

use crate::{Metric, Monitor, Options, Stop, Verdict, solve};

/// A thread that solves the positions it is asked for, most wanted first. Verdicts are kept by
/// content, so none can be had for a board that has changed since.
pub struct Worker(Arc<Shared>);

/// A position to be solved.
#[derive(Clone, Debug)]
pub struct Job {
    key: Arc<Key>,
    position: Arc<Position>,
    node_limit: u64,
    polish: bool,
}

#[derive(Debug, PartialEq, Eq)]
struct Key {
    /// Of the board. Every level of a pack is looked up after each edit, so it is hashed only once.
    hash: u64,
    board: Draft,
    rules: Rules,
    has_pushed: bool,
}

impl Hash for Key {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(self.hash);
    }
}

struct Shared {
    state: Mutex<State>,
    changed: Condvar,
}

#[derive(Default)]
struct State {
    /// The most wanted last.
    wanted: Vec<Job>,
    running: Option<(Arc<Key>, Monitor)>,
    known: HashMap<Arc<Key>, Known>,
    known_squares: usize,
    is_closed: bool,
}

struct Known {
    verdict: Verdict,
    node_limit: u64,
    is_polished: bool,
}

/// What the search for the fewest pushes may spend, once any solution is known.
const POLISH_NODES: u64 = 400_000;
/// Past this many squares of boards, old verdicts are dropped.
const MAX_KNOWN_SQUARES: usize = 32 << 20;

impl Job {
    /// Asks for any solution, within a node limit.
    pub fn new(position: Position, node_limit: u64) -> Self {
        static HASHER: LazyLock<DefaultHashBuilder> = LazyLock::new(Default::default);
        let board = position.draft();
        let key = Key {
            hash: HASHER.hash_one(&board),
            board,
            rules: position.rules(),
            has_pushed: position.score().pushes > 0,
        };
        Self { key: Arc::new(key), position: Arc::new(position), node_limit, polish: false }
    }

    /// The same question, with another node limit.
    pub fn with_node_limit(self, node_limit: u64) -> Self {
        Self { node_limit, ..self }
    }

    /// Also asks for a brief search for the fewest pushes, whose result replaces the first.
    pub fn polished(self) -> Self {
        Self { polish: true, ..self }
    }
}

impl Worker {
    /// Starts the thread. It calls `wake` after each verdict.
    pub fn new(wake: impl Fn() + Send + 'static) -> Self {
        let shared = Arc::new(Shared { state: Mutex::default(), changed: Condvar::new() });
        let theirs = Arc::clone(&shared);
        std::thread::spawn(move || {
            while let Some((job, options)) = theirs.next() {
                let verdict = solve(&job.position, &options).verdict;
                theirs.lock().finish(job, verdict, options.optimal.is_some());
                wake();
            }
        });
        Self(shared)
    }

    /// Replaces the list of jobs. A search is cancelled unless it is for the first that is left to do.
    pub fn request(&self, mut jobs: Vec<Job>) {
        let mut state = self.0.lock();
        jobs.reverse();
        state.wanted = jobs;
        let first = state.first_open().map(|job| job.key);
        if let Some((_, monitor)) =
            state.running.as_ref().filter(|(key, _)| Some(key) != first.as_ref())
        {
            monitor.cancel();
        }
        self.0.changed.notify_one();
    }

    /// The verdict for a job, once there is one.
    pub fn verdict(&self, job: &Job) -> Option<Verdict> {
        self.0.lock().answer(job).map(|known| known.verdict.clone())
    }

    /// How much of its node limit a job has used, from 0 to 1, while it has no verdict and is running.
    pub fn progress(&self, job: &Job) -> Option<f32> {
        let state = self.0.lock();
        let (_, monitor) = state
            .running
            .as_ref()
            .filter(|(key, _)| *key == job.key && state.answer(job).is_none())?;
        Some(monitor.nodes() as f32 / job.node_limit.max(1) as f32)
    }

    /// Gives a job up. Unless it has a verdict already, that is "unknown" until one with a higher
    /// limit is asked for.
    pub fn give_up(&self, job: &Job) {
        let mut state = self.0.lock();
        if state.answer(job).is_none() {
            let known = Known {
                verdict: Verdict::Unknown(Stop::Cancelled),
                node_limit: job.node_limit,
                is_polished: false,
            };
            state.known.insert(Arc::clone(&job.key), known);
        }
        state
            .running
            .iter()
            .filter(|(key, _)| *key == job.key)
            .for_each(|(_, monitor)| monitor.cancel());
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        self.0.lock().is_closed = true;
        self.request(Vec::new());
    }
}

impl Shared {
    fn lock(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn next(&self) -> Option<(Job, Options)> {
        let mut state = self.lock();
        while !state.is_closed {
            if let Some(job) = state.first_open() {
                let optimal = state.answer(&job).map(|_| Metric::Pushes);
                let node_limit =
                    Some(if optimal.is_some() { POLISH_NODES } else { job.node_limit });
                let options = Options { optimal, node_limit, ..Options::default() };
                state.running = Some((Arc::clone(&job.key), options.monitor.clone()));
                return Some((job, options));
            }
            state = self.changed.wait(state).unwrap_or_else(PoisonError::into_inner);
        }
        None
    }
}

impl State {
    fn answer(&self, job: &Job) -> Option<&Known> {
        let holds = |known: &&Known| {
            !matches!(known.verdict, Verdict::Unknown(_)) || known.node_limit >= job.node_limit
        };
        self.known.get(&job.key).filter(holds)
    }

    fn first_open(&mut self) -> Option<Job> {
        while let Some(job) = self.wanted.last() {
            let can_polish = |known: &Known| {
                job.polish && !known.is_polished && matches!(known.verdict, Verdict::Solved(_))
            };
            if self.answer(job).is_none_or(can_polish) {
                return Some(job.clone());
            }
            self.wanted.pop();
        }
        None
    }

    fn finish(&mut self, job: Job, verdict: Verdict, was_polish: bool) {
        self.running = None;
        if verdict == Verdict::Unknown(Stop::Cancelled) {
            return;
        }
        if let Some(known) = self.known.get_mut(&job.key).filter(|_| was_polish) {
            known.is_polished = true;
            if matches!(verdict, Verdict::Solved(_)) {
                known.verdict = verdict;
            }
            return;
        }
        self.known_squares += job.key.board.tiles().len() + 1000;
        if self.known_squares > MAX_KNOWN_SQUARES {
            (self.known, self.known_squares) = Default::default();
        }
        self.known
            .insert(job.key, Known { verdict, node_limit: job.node_limit, is_polished: false });
    }
}

#[cfg(test)]
mod tests {
    use sokoforge_engine::Level;

    use super::*;

    fn job(diagram: &str, node_limit: u64) -> Job {
        Job::new(
            Level::new(Draft::from_diagram(diagram).unwrap(), Rules::Classic).unwrap().start(),
            node_limit,
        )
    }

    #[test]
    fn verdicts_come_by_content_and_limit() {
        let (sender, woken) = std::sync::mpsc::channel();
        let worker = Worker::new(move || _ = sender.send(()));
        worker.request(vec![job("@$ .", 0), job("@$  .", 100).polished()]);
        woken.iter().take(3).for_each(drop);

        assert_eq!(worker.verdict(&job("@$ .", 0)), Some(Verdict::Unknown(Stop::Nodes)));
        assert_eq!(worker.verdict(&job("@$ .", 100)), None);
        assert!(
            matches!(worker.verdict(&job("@$  .", 5)), Some(Verdict::Solved(solution)) if solution.optimal.is_some())
        );
    }
}
