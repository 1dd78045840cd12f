//! What a level says, as `diff` compares it.

use sokoforge_engine::{Draft, Fingerprint, Rules};
use sokoforge_format::{Entry, LevelRecord, Pack};

use super::Aspect;
use crate::puzzle_of;

/// All the text of a level or a header, without its layout.
#[derive(Default)]
pub struct Content {
    pub(super) board: Draft,
    /// The characters in the board that are read as floor.
    pub typos: Vec<String>,
    pub(super) puzzle: Option<Fingerprint>,
    /// The title.
    pub title: Option<String>,
    /// Whether the title says no more than the level's place does.
    is_numbered: bool,
    /// The name of the rules.
    pub rules: String,
    /// The author, who may be the pack's.
    pub author: Option<String>,
    /// Every other line that says anything.
    pub notes: Vec<String>,
    /// Each move list as lines: its label with its moves, and then its notes. They are sorted, since
    /// a JSON pack has them in another order.
    pub lists: Vec<Vec<String>>,
}

impl Content {
    /// That of the level at an index.
    pub fn of(pack: &Pack, index: usize) -> Self {
        let Some((entry, record)) = pack.entry(index).zip(pack.record(index)) else {
            return Self::default();
        };
        let label = record.telling_label(index).map(String::from);
        let typos = entry.board().strays().iter().map(|stray| match stray.square {
            Some(square) => format!("{:?} at {square}", stray.symbol),
            None => format!("{:?}", stray.symbol),
        });
        Self {
            typos: match entry.board().doubts() {
                [] => typos.collect(),
                doubts => doubts.into(),
            },
            puzzle: puzzle_of(&entry),
            is_numbered: entry.title().is_some()
                && entry.caption() == format!("Level {}", index + 1),
            lists: lists(pack, &entry, &record),
            ..Self::of_record(record, label, pack.unread(Some(index)))
        }
    }

    /// That of a pack's header.
    pub fn of_header(pack: &Pack) -> Self {
        Self::of_record(pack.header_record(), None, pack.unread(None))
    }

    fn of_record(record: LevelRecord, label: Option<String>, unread: Vec<String>) -> Self {
        let texts = [record.notes].into_iter().chain(label).chain(record.remarks).chain(unread);
        Self {
            board: record.draft.trimmed(),
            title: record.title,
            rules: record.rules.unwrap_or_else(|| Rules::Classic.name().into()),
            author: record.author,
            notes: said(texts),
            ..Self::default()
        }
    }

    /// The title, if it tells the level from others wherever it stands.
    pub(super) fn name(&self) -> Option<&str> {
        self.title.as_deref().filter(|_| !self.is_numbered)
    }

    pub(super) fn has_title_of(&self, other: &Self) -> bool {
        self.title == other.title || (self.is_numbered && other.is_numbered)
    }

    pub(super) fn differences(&self, other: &Self) -> Vec<Aspect> {
        let aspects = [
            (Aspect::Board, self.board == other.board && self.typos == other.typos),
            (Aspect::Rules, self.rules == other.rules),
            (Aspect::Title, self.has_title_of(other)),
            (Aspect::Author, self.author == other.author),
            (Aspect::Notes, self.notes == other.notes),
            (Aspect::Solutions, self.lists == other.lists),
        ];
        aspects.into_iter().filter(|(_, is_same)| !is_same).map(|(aspect, _)| aspect).collect()
    }
}

fn lists(pack: &Pack, entry: &Entry, record: &LevelRecord) -> Vec<Vec<String>> {
    let mut lists = Vec::new();
    for (list, record) in entry.move_lists().iter().zip(&record.move_lists) {
        let has_typo = list.typo(pack.text()).is_some();
        let moves = if has_typo { record.moves.clone() } else { list.expanded() };
        let first = format!("{} {moves}", record.name);
        lists.push(said([first].into_iter().chain(record.remarks.iter().cloned())));
    }
    let run: String = pack.run_steps().into_iter().map(|step| step.letter()).collect();
    lists.extend((!run.is_empty()).then(|| vec![run]));
    lists.sort_unstable();
    lists
}

/// The lines that say anything, without the spaces around them.
fn said(texts: impl Iterator<Item = String>) -> Vec<String> {
    let mut lines = Vec::new();
    for text in texts {
        let trimmed = text.lines().map(str::trim);
        lines.extend(trimmed.filter(|it| !it.trim_start_matches(';').is_empty()).map(String::from));
    }
    lines
}
