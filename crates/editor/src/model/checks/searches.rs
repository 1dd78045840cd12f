//! The editor's one scheduler, and the pause that slower work waits for.

use sokoforge_assistant::tasks::Agenda;

#[derive(Default)]
pub(crate) struct Searches {
    /// Those that are wanted. None runs unless the host drives its scheduler.
    pub(crate) agenda: Agenda,
    /// Goes up with each edit and each change of level.
    changes: u64,
    /// Whether the user has paused since.
    pub(in crate::model) is_paused: bool,
}

impl Searches {
    /// Until the user pauses: a number that each edit changes.
    pub(in crate::model) fn awaited_pause(&self) -> Option<u64> {
        (!self.is_paused).then_some(self.changes)
    }

    pub(in crate::model) fn end_pause(&mut self) {
        (self.changes, self.is_paused) = (self.changes + 1, false);
    }
}
