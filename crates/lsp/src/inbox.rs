//! What has arrived and waits its turn.

use std::collections::{HashMap, VecDeque};
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::time::Instant;

use gen_lsp_types::json_rpc::Id;
use gen_lsp_types::{CancelNotification, CancelParams, Notification};

use crate::transport::Event;

pub(crate) struct Inbox {
    events: Receiver<Event>,
    queue: VecDeque<Event>,
    /// For each request in the queue, whether a cancellation has come after it.
    cancelled: HashMap<Id, bool>,
}

impl Inbox {
    pub(crate) fn new(events: Receiver<Event>) -> Self {
        Self { events, queue: VecDeque::new(), cancelled: HashMap::new() }
    }

    /// The next event, if one is there already.
    pub(crate) fn take(&mut self) -> Option<Event> {
        while let Ok(event) = self.events.try_recv() {
            self.push(event);
        }
        self.queue.pop_front()
    }

    /// The next event, unless the deadline comes first.
    pub(crate) fn wait(&mut self, deadline: Instant) -> Option<Event> {
        if self.queue.is_empty() {
            match self.events.recv_timeout(deadline.saturating_duration_since(Instant::now())) {
                Ok(event) => self.push(event),
                Err(RecvTimeoutError::Disconnected) => self.push(Event::Closed),
                Err(RecvTimeoutError::Timeout) => {}
            }
        }
        self.take()
    }

    /// Whether a request that was just taken has been cancelled. To be asked once for each.
    pub(crate) fn was_cancelled(&mut self, id: &Id) -> bool {
        self.cancelled.remove(id) == Some(true)
    }

    fn push(&mut self, event: Event) {
        match &event {
            Event::Request { id, .. } => _ = self.cancelled.insert(id.clone(), false),
            Event::Notification { method, body }
                if method == CancelNotification::METHOD.as_str() =>
            {
                if let Ok(CancelParams { id }) = body.params()
                    && let Some(cancelled) = self.cancelled.get_mut(&id.into())
                {
                    *cancelled = true;
                }
            }
            _ => {}
        }
        self.queue.push_back(event);
    }
}
