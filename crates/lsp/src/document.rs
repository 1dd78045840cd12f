//! An open document. Its text comes from the client, never from disk.

use std::path::PathBuf;

use serde::Deserialize;
use sokoforge_files::Projects;
use sokoforge_format::{Pack, TextEdit};
use sokoforge_lint::{Diagnostic, Linter, Settings, Standing};
use sokoforge_solver::{Job, Worker};

use crate::positions::{Positions, Range};

pub(crate) struct Document {
    pub(crate) uri: String,
    pub(crate) version: i64,
    pub(crate) pack: Pack,
    pub(crate) diagnostics: Vec<Diagnostic>,
    /// A byte of the level that was last edited or asked about.
    pub(crate) focus: usize,
    /// Whether the client has yet to get findings for this version.
    pub(crate) is_unpublished: bool,
    path: Option<PathBuf>,
    linter: Linter,
    settings_error: Option<String>,
}

#[derive(Deserialize)]
pub(crate) struct Change {
    range: Option<Range>,
    text: String,
}

/// Unless the settings ask for solving, the levels that are not being edited get only a glance.
const GLANCE_NODES: u64 = 30_000;

impl Document {
    pub(crate) fn new(uri: String, version: i64, text: String) -> Self {
        let path = url::Url::parse(&uri)
            .ok()
            .filter(|url| url.scheme() == "file")
            .and_then(|url| url.to_file_path().ok());
        let linter = Linter::new(Settings::default());
        Self {
            uri,
            version,
            pack: Pack::parse(text),
            diagnostics: Vec::new(),
            focus: 0,
            is_unpublished: true,
            path,
            linter,
            settings_error: None,
        }
    }

    pub(crate) fn change(&mut self, version: i64, changes: Vec<Change>) {
        for Change { range, text } in changes {
            let edit = match range {
                Some(range) => TextEdit::new(Positions::new(self.pack.text()).span(range), text),
                None => TextEdit::between(self.pack.text(), &text),
            };
            self.pack.apply(&edit);
            self.focus = edit.span.start;
        }
        (self.version, self.is_unpublished) = (version, true);
    }

    /// Takes up the nearest settings. Returns what is wrong with them, the first time.
    pub(crate) fn read_settings(&mut self) -> Option<String> {
        let project = Projects::default().of(self.path.as_ref()?);
        if let Some(project) =
            project.as_ref().ok().filter(|project| project.settings() != self.linter.settings())
        {
            (self.linter, self.is_unpublished) = (Linter::new(project.settings().clone()), true);
        }
        let error = project.err().map(|error| error.to_string());
        (std::mem::replace(&mut self.settings_error, error.clone()) != error).then_some(error)?
    }

    pub(crate) fn lint(&mut self, worker: &Worker) {
        let diagnostics = self.linter.lint(&self.pack, |job| worker.verdict(job));
        self.is_unpublished |= diagnostics != self.diagnostics;
        self.diagnostics = diagnostics;
    }

    pub(crate) fn standing(&self, index: usize) -> Option<&Standing> {
        self.linter.standing(self.pack.id(index)?)
    }

    /// What the solver has yet to answer, by level, with the one in focus first.
    pub(crate) fn jobs(&self) -> Vec<(usize, Job)> {
        let (settings, focus) =
            (self.linter.settings(), self.pack.index_at(self.focus).unwrap_or(0));
        let job = |index: usize| {
            let job = self
                .standing(index)
                .filter(|standing| standing.verdict.is_none() || standing.stored.is_some())
                .filter(|standing| standing.matters)?
                .job
                .clone()?;
            Some(if index == focus || settings.solve == Some(true) {
                job
            } else {
                job.with_node_limit(GLANCE_NODES.min(settings.node_limit))
            })
        };
        (focus..self.pack.len())
            .chain(0..focus)
            .filter(|_| settings.solve != Some(false))
            .filter_map(|index| Some((index, job(index)?)))
            .collect()
    }
}
