//! What a level says, apart from how it is written.

use sokoforge_engine::{Draft, Fingerprint};
use sokoforge_format::{Field, Pack};

use super::Aspect;
use crate::puzzle_of;

#[derive(Default)]
pub(super) struct Content {
    pub(super) board: Draft,
    pub(super) puzzle: Option<Fingerprint>,
    pub(super) title: Option<String>,
    /// Whether the title says no more than the level's place does.
    is_numbered: bool,
    rules: String,
    author: Option<String>,
    notes: Vec<String>,
    /// The label and the letters of each move list.
    lists: Vec<(String, String)>,
}

impl Content {
    pub(super) fn of(pack: &Pack, index: usize) -> Self {
        let Some(entry) = pack.entry(index) else { return Self::default() };
        let lists = entry.move_lists().iter().map(|list| (list.name().into(), list.letters()));
        Self {
            board: entry.draft().trimmed(),
            puzzle: puzzle_of(&entry),
            title: entry.title().map(Into::into),
            is_numbered: entry.title().is_some()
                && entry.caption() == format!("Level {}", index + 1),
            rules: entry.rules().map_or_else(Field::value, |rules| rules.name()).into(),
            author: entry.author().map(Into::into),
            notes: said(entry.notes(), pack.comments(&entry)),
            lists: lists.collect(),
        }
    }

    pub(super) fn of_header(pack: &Pack) -> Self {
        let header = pack.header();
        Self {
            title: header.title().map(Into::into),
            author: header.author().map(Into::into),
            notes: said(header.notes(), pack.header_comments()),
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
            (Aspect::Board, self.board == other.board),
            (Aspect::Rules, self.rules == other.rules),
            (Aspect::Title, self.has_title_of(other)),
            (Aspect::Author, self.author == other.author),
            (Aspect::Notes, self.notes == other.notes),
            (Aspect::Solutions, self.lists == other.lists),
        ];
        aspects.into_iter().filter(|(_, is_same)| !is_same).map(|(aspect, _)| aspect).collect()
    }
}

/// The lines that say anything, without the spaces around them.
fn said(notes: String, comments: Vec<String>) -> Vec<String> {
    let texts = [vec![notes], comments].concat();
    let lines = texts.iter().flat_map(|text| text.lines()).map(str::trim);
    lines.filter(|line| !line.trim_start_matches(';').is_empty()).map(Into::into).collect()
}
