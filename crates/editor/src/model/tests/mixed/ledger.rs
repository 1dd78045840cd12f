//! Every version and attempt of a pack that any editor has listed.

use std::collections::HashSet;

use sokoforge_engine::Draft;

use crate::model::{Editor, Version};

/// Which steps of an attempt push, and how many are made. Turning its level changes neither.
pub(super) type Attempt = (Vec<bool>, usize);

#[derive(Default)]
pub(super) struct Ledger {
    /// Boards, each also with every move list that it had.
    versions: HashSet<(Draft, String)>,
    /// Those that an editor has taken up, and so may have played on from.
    shared: HashSet<Attempt>,
    /// How many versions and attempts had to be there, and were.
    pub(super) tally: (usize, usize),
}

impl Ledger {
    pub(super) fn note(&mut self, editor: &Editor) {
        let versions = editor.versions.of(&editor.document);
        // Until the panel has shown it, the one version of a level is just what its file holds.
        if versions.len() > 1 || editor.shell.panel == crate::model::Panel::Versions {
            self.versions.extend(versions.iter().flat_map(contents));
        }
    }

    /// `before` are the attempts that the editor had until it came back to the pack.
    pub(super) fn check(&mut self, before: Vec<Attempt>, editor: &Editor) {
        let in_pack = editor.document.pack().ids().flat_map(|id| editor.versions.of_level(id));
        let departed = editor.departed().into_iter().flat_map(|(_, history)| &history.versions);
        let versions: HashSet<_> = in_pack.chain(departed).flat_map(contents).collect();
        assert_eq!(self.versions.difference(&versions).next(), None, "a version is lost");
        let now = attempts(editor);
        for attempt in &before {
            assert!(now.contains(attempt) || self.shared.contains(attempt), "{attempt:?} is lost");
        }
        self.shared.extend(now);
        self.tally = (self.tally.0 + self.versions.len(), self.tally.1 + before.len());
    }
}

fn contents(version: &Version) -> Vec<(Draft, String)> {
    let lists = version.entry().move_lists().iter().map(|list| list.letters().to_lowercase());
    lists.chain([String::new()]).map(|list| (version.draft().clone(), list)).collect()
}

pub(super) fn attempts(editor: &Editor) -> Vec<Attempt> {
    let lines = [editor.playing.attempts.lines(), editor.records.loose_lines()].concat();
    lines.iter().map(|(steps, made)| (steps.iter().map(|it| it.pushes).collect(), *made)).collect()
}
