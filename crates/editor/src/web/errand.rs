//! What the page and its workers send each other. Both run the same build.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};
use sokoforge_assistant::tasks::{Outcome, Search};
use sokoforge_solver::Monitor;
use sokoforge_tasks::Task;

use crate::exporting::Exported;
use crate::model::Export;

/// Work for a worker.
#[derive(Serialize, Deserialize)]
#[expect(private_interfaces, reason = "the benchmark sends only searches")]
pub enum Errand {
    /// A task, and what is known of it.
    Search(Box<Search>, Option<Box<Outcome>>),
    /// A file to make.
    Export(Box<Export>),
}

/// What a worker tells of it.
#[derive(Serialize, Deserialize)]
#[expect(private_interfaces, reason = "the benchmark reads only outcomes")]
pub enum News {
    /// How far a search has come.
    Nodes(u64),
    /// What it has found.
    Outcome(Box<Outcome>),
    /// The file and its name.
    Exported(Result<(PathBuf, Exported), String>),
}

impl Errand {
    /// As it is sent.
    pub fn bytes(&self) -> Vec<u8> {
        postcard::to_stdvec(self).unwrap_or_default()
    }

    /// Runs one that was sent.
    pub(super) fn run(bytes: &[u8], monitor: &Monitor, mut tell: impl FnMut(News)) {
        match postcard::from_bytes(bytes) {
            Ok(Self::Search(task, known)) => {
                let mut report = |outcome| tell(News::Outcome(Box::new(outcome)));
                task.run(known.map(|known| *known), monitor, &mut report);
            }
            Ok(Self::Export(export)) => {
                let made = export.make().map_err(|error| error.to_string());
                tell(News::Exported(made.map(|exported| (export.path, exported))));
            }
            // An errand that ends without news has failed.
            Err(_) => {}
        }
    }
}

impl News {
    /// As it is sent.
    pub(super) fn bytes(&self) -> Vec<u8> {
        postcard::to_stdvec(self).unwrap_or_default()
    }

    /// Reads what was sent.
    pub fn read(bytes: &[u8]) -> Option<Self> {
        postcard::from_bytes(bytes).ok()
    }
}
