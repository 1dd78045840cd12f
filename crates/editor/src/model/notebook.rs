//! A pack's attempts and versions as the host stores them, so that they outlast the window.
//!
//! The pack has no place for a level's id, so each page says what its level looked like.

use std::collections::{HashMap, HashSet};
use std::path::PathBuf;

use serde::{Deserialize, Serialize};
use sokoforge_engine::{Comparison, Draft, Tile};
use sokoforge_format::{Entry, LevelId, Pack};

use super::playing::StoredAttempts;
use super::versions::StoredVersion;
use super::{Action, Command, Document, Editor, Request, Shell};

const VERSION: u32 = 1;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Notebook {
    version: u32,
    pages: Vec<Page>,
}

/// What is kept for one level.
#[derive(Clone, Debug, Serialize, Deserialize)]
struct Page {
    /// `None` once the level is deleted.
    index: Option<usize>,
    title: Option<String>,
    board: String,
    versions: Vec<StoredVersion>,
    attempts: Option<StoredAttempts>,
}

/// How the document's notebook stands with the host.
#[derive(Default)]
pub(super) struct Binding {
    /// Until the host has answered, storing would replace pages that were never read.
    is_awaited: bool,
    /// Those that fit no level. Theirs may come back, as with another branch of a repository.
    loose: Vec<Page>,
    stored: Changes,
}

/// Each is different after a change that the notebook should have.
#[derive(Default, PartialEq, Eq)]
struct Changes {
    path: Option<PathBuf>,
    versions: u64,
    attempts: u64,
}

impl Notebook {
    /// One that is damaged is as good as none. That of a later release is to be left alone.
    pub(crate) fn parse(json: &[u8]) -> Result<Self, &'static str> {
        #[derive(Deserialize)]
        struct Head {
            version: u32,
        }
        if serde_json::from_slice(json).is_ok_and(|head: Head| head.version > VERSION) {
            return Err("a later release keeps them for this pack");
        }
        Ok(serde_json::from_slice(json).unwrap_or_default())
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.pages.is_empty()
    }
}

impl Binding {
    pub(super) fn change_pack(&mut self, document: &Document, shell: &mut Shell) {
        *self = Self { is_awaited: true, ..Self::default() };
        shell.request(Request::ReadNotebook(document.path().map(Into::into)));
    }
}

impl Editor {
    /// Gives each level of the pack that was just opened its page.
    pub(super) fn open_notebook(&mut self, notebook: Result<Notebook, String>) {
        let pages = match notebook {
            Ok(notebook) => notebook.pages,
            Err(reason) => return self.complain_of_notebook(&reason),
        };
        let owners = owners(&pages, self.document.pack());
        for (page, owner) in pages.into_iter().zip(owners) {
            let Some(entry) = owner.and_then(|index| self.document.pack().entry(index)) else {
                self.notebook.loose.push(Page { index: None, ..page });
                continue;
            };
            self.versions.adopt(entry.id(), page.versions);
            if let Some(attempts) = page.attempts {
                self.playing.attempts.adopt(&entry, &attempts);
            }
        }
        (self.notebook.is_awaited, self.notebook.stored) = (false, self.changes());
    }

    pub(super) fn complain_of_notebook(&mut self, reason: &str) {
        self.shell.complain(format!("Versions and attempts last only until you close: {reason}."));
    }

    /// Moves are stored before whatever follows them, which may leave the pack, and not one by one.
    pub(super) fn store_notebook_before(&mut self, action: &Action) {
        use Action::*;
        let goes_on = match action {
            Action::Command(command) => is_move(*command),
            Arrow(..) | Press { .. } | Drag(_) | Release | Seek(_) | Tick => true,
            Assist(_) | Poll | Pause => true,
            _ => false,
        };
        if !goes_on && self.notebook.stored != self.changes() {
            self.store_notebook();
        }
    }

    /// A version is stored at once.
    pub(super) fn store_new_versions(&mut self) {
        if self.notebook.stored.versions != self.versions.changes {
            self.store_notebook();
        }
    }

    fn changes(&self) -> Changes {
        Changes {
            path: self.document.path().map(Into::into),
            versions: self.versions.changes,
            attempts: self.playing.attempts.changes,
        }
    }

    fn store_notebook(&mut self) {
        if self.notebook.is_awaited {
            return;
        }
        let indexes: HashMap<LevelId, usize> = self.document.pack().ids().zip(0..).collect();
        let mut pages: Vec<Page> = self
            .versions
            .levels()
            .filter_map(|id| self.page(id, indexes.get(&id).copied()))
            .collect();
        pages.sort_by_key(|page| page.index.unwrap_or(usize::MAX));
        pages.extend(self.notebook.loose.iter().cloned());
        let notebook = Notebook { version: VERSION, pages };
        self.shell.request(Request::StoreNotebook(self.document.path().map(Into::into), notebook));
        self.notebook.stored = self.changes();
    }

    /// `None` for a level that was only looked at.
    fn page(&self, id: LevelId, index: Option<usize>) -> Option<Page> {
        let (attempts, versions) = (self.playing.attempts.stored(id), self.versions.of_level(id));
        if attempts.is_none()
            && versions.iter().all(|version| version.moment.is_first())
            && versions.len() < 2
        {
            return None;
        }
        let entry = index.and_then(|index| self.document.pack().entry(index));
        let entry = entry.as_ref().or(versions.last().map(|version| version.entry()))?;
        Some(Page {
            index,
            title: entry.title().map(Into::into),
            board: entry.draft().to_string(),
            versions: versions.iter().map(StoredVersion::from).collect(),
            attempts,
        })
    }
}

fn is_move(command: Command) -> bool {
    matches!(command, Command::UndoMove | Command::RedoMove | Command::Hint)
}

/// For each page, the index of its level. That has the page's board, or that of one of its versions,
/// or else its title and most of its board.
fn owners(pages: &[Page], pack: &Pack) -> Vec<Option<usize>> {
    let entries: Vec<Entry> = if pages.is_empty() { Vec::new() } else { pack.entries().collect() };
    let mut by_board: HashMap<String, Vec<&Entry>> = HashMap::new();
    let mut by_title: HashMap<&str, Vec<&Entry>> = HashMap::new();
    for entry in &entries {
        by_board.entry(entry.draft().to_string()).or_default().push(entry);
        if let Some(title) = entry.title() {
            by_title.entry(title).or_default().push(entry);
        }
    }
    let with_board = |board: &str| by_board.get(board).cloned().unwrap_or_default();
    let rounds: [&dyn Fn(&Page) -> Vec<_>; 4] = [
        &|page| with_board(&page.board).into_iter().filter(|it| page.is_in_place_of(it)).collect(),
        &|page| with_board(&page.board),
        &|page| page.versions.iter().rev().flat_map(|it| with_board(&it.board())).collect(),
        &|page| {
            let namesakes = page.title.as_deref().and_then(|title| by_title.get(title));
            namesakes.into_iter().flatten().copied().filter(|it| page.resembles(it)).collect()
        },
    ];
    let (mut owners, mut taken) = (vec![None; pages.len()], HashSet::new());
    for candidates in rounds {
        for (page, owner) in pages.iter().zip(&mut owners).filter(|(_, owner)| owner.is_none()) {
            // The page of a deleted level must not go to a twin that was there all along.
            let may_be = |it: &&Entry| page.index.is_some() || it.title() == page.title.as_deref();
            let free = candidates(page).into_iter().filter(|it| !taken.contains(&it.index()));
            let best = free.filter(may_be).min_by_key(|it| it.title() != page.title.as_deref());
            *owner = best.map(Entry::index);
            taken.extend(*owner);
        }
    }
    owners
}

impl Page {
    fn is_in_place_of(&self, entry: &Entry) -> bool {
        self.index == Some(entry.index()) && self.title.as_deref() == entry.title()
    }

    /// Whether two thirds of what is drawn are the same.
    fn resembles(&self, entry: &Entry) -> bool {
        let Some(board) = Draft::from_diagram(&self.board) else { return false };
        3 * Comparison::turned(&board, entry.draft()).count <= board.count(|it| it != Tile::Floor)
    }
}
