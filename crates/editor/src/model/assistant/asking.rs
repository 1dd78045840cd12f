//! Following one task in the editor's scheduler.

use sokoforge_assistant::tasks::{Agenda, Kind, Search};

use super::Stage;

/// A task that a part wants, for as long as it is not answered or stopped. By default there is none yet.
pub(in crate::model) struct Asking<T> {
    task: Option<T>,
    stage: Stage,
    /// The scheduler's revision that was last looked at.
    seen: Option<u64>,
}

impl<T> Default for Asking<T> {
    fn default() -> Self {
        Self { task: None, stage: Stage::Waiting, seen: None }
    }
}

impl<T: Kind> Asking<T> {
    pub(in crate::model) fn new(task: T) -> Self {
        Self { task: Some(task), stage: Stage::Searching, seen: None }
    }

    pub(in crate::model) fn stage(&self) -> Stage {
        self.stage
    }

    pub(in crate::model) fn progress(&self, agenda: &Agenda) -> Option<f32> {
        agenda.scheduler.progress(&self.wanted()?)
    }

    /// The latest outcome, unless it has been taken. The scheduler may forget it, so it is to be kept.
    pub(in crate::model) fn news(&mut self, agenda: &Agenda) -> Option<T::Outcome> {
        let revision = Some(agenda.scheduler.revision());
        if self.stage != Stage::Searching || std::mem::replace(&mut self.seen, revision) == revision
        {
            return None;
        }
        let task = self.task.as_ref()?;
        let outcome = agenda.outcome(task)?;
        if task.is_answered_by(&outcome) {
            self.stage = Stage::Done;
        }
        Some(outcome)
    }

    /// The scheduler is not told, so that the same question can be asked again.
    pub(in crate::model) fn stop(&mut self) {
        if self.stage == Stage::Searching {
            self.stage = Stage::Stopped;
        }
    }

    pub(in crate::model) fn wanted(&self) -> Option<Search> {
        self.task.as_ref().filter(|_| self.stage == Stage::Searching).cloned().map(T::into)
    }
}
