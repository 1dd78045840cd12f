//! The kinds of task that share a front end's one scheduler.
//!
//! ```
//! use sokoforge_assistant::tasks::Agenda;
//! use sokoforge_engine::{Draft, Level, Rules};
//! use sokoforge_solver::Verdict;
//! use sokoforge_tasks::Job;
//!
//! let level = Level::new(Draft::from_diagram("@ $ .").ok_or("not a board")?, Rules::Classic)?;
//! let (agenda, job) = (Agenda::default(), Job::new(level.start(), 1000));
//! agenda.scheduler.request(vec![job.clone().into()]);
//! while let Some(assignment) = agenda.scheduler.assign() {
//!     assignment.run(|| ());
//! }
//! assert!(matches!(agenda.verdict(&job), Some(Verdict::Solved(_))));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use sokoforge_capture::CaptureTask;
use sokoforge_ideas::{AnalysisTask, ClaimTask, Ruling};
use sokoforge_solver::{Limits, Monitor, Stop, Verdict};
use sokoforge_tasks::{Job, Scheduler, Task};

use crate::{GenerateTask, RateTask, SuggestTask, WhatIfTask};

/// One of the variants of [`Search`].
pub trait Kind: Task + Into<Search> {
    /// Its own outcome. The key of a search tells its kind, so it is never given another's.
    fn own(outcome: Outcome) -> Option<Self::Outcome>;
}

/// Makes one task of several, with a key and an outcome for each.
macro_rules! kinds {
    ($($kind:ident($task:ty)),+ $(,)?) => {
        /// A task of any kind.
        #[derive(Clone)]
        #[cfg_attr(feature = "wire", derive(serde::Serialize, serde::Deserialize))]
        pub enum Search {
            $(#[doc = concat!("A [`", stringify!($task), "`].")] $kind($task)),+
        }

        /// Its question.
        #[derive(Clone, PartialEq, Eq, Hash)]
        #[allow(missing_docs)]
        pub enum Key {
            $($kind(<$task as Task>::Key)),+
        }

        /// What it has found.
        #[derive(Clone)]
        #[allow(missing_docs)]
        #[cfg_attr(feature = "wire", derive(serde::Serialize, serde::Deserialize))]
        pub enum Outcome {
            $($kind(<$task as Task>::Outcome)),+
        }

        $(
            impl From<$task> for Search {
                fn from(task: $task) -> Self {
                    Self::$kind(task)
                }
            }

            impl Kind for $task {
                fn own(outcome: Outcome) -> Option<Self::Outcome> {
                    if let Outcome::$kind(own) = outcome { Some(own) } else { None }
                }
            }
        )+

        impl Task for Search {
            type Key = Key;
            type Outcome = Outcome;

            fn key(&self) -> Key {
                match self {
                    $(Self::$kind(task) => Key::$kind(task.key())),+
                }
            }

            fn budget(&self) -> Limits {
                match self {
                    $(Self::$kind(task) => task.budget()),+
                }
            }

            fn size(&self) -> usize {
                match self {
                    $(Self::$kind(task) => task.size()),+
                }
            }

            fn run(&self, known: Option<Outcome>, monitor: &Monitor, report: &mut dyn FnMut(Outcome)) {
                match self {
                    $(Self::$kind(task) => {
                        let known = known.and_then(<$task>::own);
                        task.run(known, monitor, &mut |own| report(Outcome::$kind(own)))
                    })+
                }
            }

            fn is_answered_by(&self, outcome: &Outcome) -> bool {
                match (self, outcome) {
                    $((Self::$kind(task), Outcome::$kind(own)) => task.is_answered_by(own),)+
                    _ => false,
                }
            }

            fn stopped(&self, known: Option<Outcome>, stop: Stop) -> Outcome {
                match self {
                    $(Self::$kind(task) => {
                        Outcome::$kind(task.stopped(known.and_then(<$task>::own), stop))
                    })+
                }
            }

            fn salvaged(&self, known: Option<Outcome>, late: Outcome) -> Option<Outcome> {
                match self {
                    $(Self::$kind(task) => {
                        let (known, late) = (known.and_then(<$task>::own), <$task>::own(late)?);
                        task.salvaged(known, late).map(Outcome::$kind)
                    })+
                }
            }
        }
    };
}

kinds! {
    Solve(Job),
    Rate(RateTask),
    Suggest(SuggestTask),
    WhatIf(WhatIfTask),
    Generate(GenerateTask),
    Claim(ClaimTask),
    Analyse(AnalysisTask),
    Capture(CaptureTask),
}

/// Asks a scheduler about a task in that task's own terms.
#[derive(Default)]
pub struct Agenda {
    /// For requests, and for the driver.
    pub scheduler: Scheduler<Search>,
}

impl Agenda {
    /// The latest outcome for a task's question.
    pub fn outcome<T: Kind>(&self, task: &T) -> Option<T::Outcome> {
        T::own(self.scheduler.outcome(&task.clone().into())?)
    }

    /// The verdict for a job, once there is one.
    pub fn verdict(&self, job: &Job) -> Option<Verdict> {
        self.outcome(job)?.verdict_for(job)
    }

    /// The ruling on a claim, once the task has had its budget.
    pub fn ruling(&self, task: &ClaimTask) -> Option<Ruling> {
        self.outcome(task)
            .filter(|outcome| task.is_answered_by(outcome))
            .map(|outcome| outcome.found)
    }

    /// Whether a task has nothing left to do.
    pub fn is_answered(&self, task: &impl Kind) -> bool {
        self.scheduler.is_answered(&task.clone().into())
    }
}
