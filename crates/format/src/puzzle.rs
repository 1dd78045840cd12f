//! What a level says, apart from how it is written.

use sokoforge_engine::{Draft, Rules};

use crate::{Entry, Field, Span};

/// Edits are checked by comparing these, and levels cross between syntaxes as these.
#[derive(Clone, Debug, Default)]
pub(crate) struct Puzzle {
    pub(crate) title: Option<String>,
    /// A title line that a `Title:` key outranks, such as a number.
    pub(crate) label: Option<String>,
    pub(crate) author: Option<String>,
    /// `None` is classic.
    pub(crate) rules: Option<String>,
    pub(crate) notes: String,
    pub(crate) remarks: Vec<String>,
    pub(crate) draft: Draft,
    pub(crate) move_lists: Vec<Stored>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Stored {
    pub(crate) name: String,
    pub(crate) moves: String,
    pub(crate) remarks: Vec<String>,
}

impl Puzzle {
    pub(crate) fn of(text: &str, entry: &Entry) -> Self {
        let notes = &entry.notes;
        let stored = |list: &crate::MoveList| Stored {
            name: list.name().into(),
            moves: list.written.clone(),
            remarks: copied(text, &list.remarks),
        };
        Self {
            title: entry.title().map(Into::into),
            label: notes
                .title
                .as_ref()
                .and(notes.heading.as_ref())
                .map(|heading| heading.value.clone()),
            author: entry.author().map(Into::into),
            rules: entry
                .rules()
                .map_or_else(|unknown: &Field| Some(unknown.value.clone()), rules_name),
            notes: entry.notes(),
            remarks: notes.remarks_in(text, entry.board.syntax),
            draft: entry.draft().clone(),
            move_lists: notes.move_lists.iter().map(stored).collect(),
        }
    }

    /// XML attributes may hold line breaks, which a key cannot.
    pub(crate) fn with_one_line_names(self) -> Self {
        let one_line = |name: Option<String>| crate::edit::one_line(&name?);
        Self { title: one_line(self.title), author: one_line(self.author), ..self }
    }

    /// Whether `found` is what this was meant to read back as. A level without an author may gain
    /// the pack's, and a label may come or go as a title moves into a key.
    pub(crate) fn is_met_by(&self, found: &Self) -> bool {
        let same_remarks = || {
            let sorted = |remarks: &[String]| {
                let mut sorted = remarks.to_vec();
                sorted.sort_unstable();
                sorted
            };
            sorted(&self.remarks) == sorted(&found.remarks)
        };
        self.title == found.title
            && (self.author.is_none() || self.author == found.author)
            && self.rules == found.rules
            && self.notes == found.notes
            && self.draft == found.draft
            && self.move_lists == found.move_lists
            && same_remarks()
    }
}

impl crate::entry::Notes {
    /// The other keys and comments, as lines of a plain-text pack.
    pub(crate) fn remarks_in(&self, text: &str, syntax: crate::Syntax) -> Vec<String> {
        match syntax {
            crate::Syntax::Slc => self
                .directives
                .iter()
                .map(|directive| format!("; sokoforge: {}", directive.text()))
                .collect(),
            crate::Syntax::Json => {
                self.remarks.iter().map(|&remark| crate::json::read::remark(text, remark)).collect()
            }
            _ => copied(text, &self.remarks),
        }
    }
}

fn copied(text: &str, spans: &[Span]) -> Vec<String> {
    spans.iter().map(|&span| text[span].replace("\r\n", "\n").replace('\r', "\n")).collect()
}

pub(crate) fn rules_name(rules: Rules) -> Option<String> {
    (rules != Rules::Classic).then(|| rules.name().into())
}
