//! What a level says, apart from how it is written.

use sokoforge_engine::{Draft, Move, Rules, Score};

use crate::entry::{Notes, is_number_of};
use crate::sok::guesses::prose;
use crate::sok::items::{self, Kind, Marker, items};
use crate::sok::{jsoko, keys, read, write};
use crate::{Entry, Field, MoveList, Pack, Span, Syntax};

/// All that travels with a level. Levels cross between packs and syntaxes as these, and edits are
/// checked by comparing them.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct LevelRecord {
    /// The title.
    pub title: Option<String>,
    /// A title line that a `Title:` key outranks, such as a number.
    pub label: Option<String>,
    /// Its own, or else the pack's.
    pub author: Option<String>,
    /// `None` is classic.
    pub rules: Option<String>,
    /// The free text.
    pub notes: String,
    /// The other keys and comments, as a plain-text pack has them.
    pub remarks: Vec<String>,
    /// The board.
    pub draft: Draft,
    /// The solutions and saved games.
    pub move_lists: Vec<ListRecord>,
    /// Whether the lines of the notes may stand in any order, since some came from a move list.
    pub(crate) has_adopted_notes: bool,
}

pub(crate) const SOLVERS: &str = "(solver)";
pub(crate) const BY_HAND: &str = "(by hand)";
pub(crate) const INTENDED: &str = "Intended solution";

/// A move list with its label and notes.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct ListRecord {
    /// The label. Empty if it has none.
    pub name: String,
    /// The moves as they are written, on one line.
    pub moves: String,
    /// The keys, comments and text under it.
    pub remarks: Vec<String>,
}

impl Pack {
    /// What the level at an index says.
    pub fn record(&self, index: usize) -> Option<LevelRecord> {
        Some(self.record_of(&self.entry(index)?))
    }

    pub(crate) fn record_of(&self, entry: &Entry) -> LevelRecord {
        let notes = &entry.notes;
        let list = |list| ListRecord::of(list, &self.text, self.syntax);
        LevelRecord {
            title: entry.title().map(Into::into),
            label: notes.title.as_ref().and(notes.heading.as_ref()).map(|it| it.value.clone()),
            author: entry.author().map(Into::into),
            rules: rules_value(entry.rules()),
            notes: entry.notes(),
            remarks: notes.remarks_in(&self.text, self.syntax),
            draft: entry.draft().clone(),
            move_lists: notes.move_lists.iter().map(list).collect(),
            has_adopted_notes: false,
        }
    }

    /// What the header says, in the shape of a level without a board.
    pub fn header_record(&self) -> LevelRecord {
        LevelRecord {
            title: self.header.title().map(Into::into),
            notes: self.header.notes(),
            remarks: self.header.notes.remarks_in(&self.text, self.syntax),
            ..self.inherited()
        }
    }

    /// The author and the rules that the header gives to its levels.
    pub(crate) fn inherited(&self) -> LevelRecord {
        LevelRecord {
            author: self.header.author().map(Into::into),
            rules: rules_value(self.header.rules()),
            ..LevelRecord::default()
        }
    }
}

impl LevelRecord {
    /// The label, unless it only gives the number of the level at this index.
    pub fn telling_label(&self, index: usize) -> Option<&str> {
        self.label.as_deref().filter(|label| !is_number_of(label, index))
    }

    /// The text that is meant for a player: that of keys such as `Description`, and then the notes.
    pub fn description(&self) -> String {
        let mut passages = Vec::new();
        for (name, value) in self.remarks.iter().filter_map(|remark| items::key(remark)) {
            if keys::describes(name) && !value.is_empty() {
                let words = value.lines().map(|line| line.trim_start_matches('>').trim());
                passages.push(jsoko::unguarded(&words.collect::<Vec<_>>().join(" ")).into_owned());
            }
        }
        passages.extend(
            self.notes
                .lines()
                .filter(|line| !prose::is_rule(line) && !crate::requirements::is_requirement(line))
                .map(Into::into),
        );
        passages.join("\n").trim_matches('\n').into()
    }

    /// XML attributes may hold line breaks, which a key cannot.
    pub(crate) fn with_one_line_names(self) -> Self {
        let one_line = |name: Option<String>| crate::edit::one_line(&name?);
        Self { title: one_line(self.title), author: one_line(self.author), ..self }
    }

    /// Takes over a note of a move list that goes, and returns it as it is to be written. It is reworded if
    /// it would pass for the level's author, title or comment.
    pub(crate) fn adopt(&mut self, remark: &str) -> String {
        let Some(item) = items(remark, Span::new(0, remark.len())).next() else {
            return remark.into();
        };
        let keys = match (item.kind, items::marker(item.text)) {
            (Kind::Block { first, inner }, _) => {
                comment_keys(read::block_lines(remark, first, inner))
            }
            (_, Some(Marker::Open(first))) => comment_keys([first]),
            (Kind::Key { name, .. }, _) if keys::describes(name) => {
                comment_keys(remark.split_once(':').unwrap_or_default().1.lines())
            }
            (Kind::Text, _) => {
                if !self.notes.is_empty() {
                    self.notes.push('\n');
                }
                self.notes += remark;
                self.has_adopted_notes = true;
                return remark.into();
            }
            _ => match item.key() {
                Some((name, _))
                    if name.eq_ignore_ascii_case("author") || keys::is_name_key(name) =>
                {
                    let (before, key) = remark.split_at(Span::of(name, remark).start);
                    vec![format!("{before}Solution {key}")]
                }
                _ => vec![remark.into()],
            },
        };
        let worded = keys.join("\n");
        self.remarks.extend(keys);
        worded
    }

    /// Whether `found` is what this was meant to read back as. A level without an author may gain
    /// the pack's, and a label may come or go as a title moves into a key.
    pub(crate) fn is_met_by(&self, found: &Self) -> bool {
        let has_notes = || {
            let said = |notes| sorted(str::lines(notes).map(str::trim).filter(|it| !it.is_empty()));
            self.notes == found.notes
                || (self.has_adopted_notes && said(&self.notes) == said(&found.notes))
        };
        let is_same_list = |(own, other): (&ListRecord, &ListRecord)| {
            (&own.name, &own.moves) == (&other.name, &other.moves)
                && own.remark_lines().eq(other.remark_lines())
        };
        self.title == found.title
            && (self.author.is_none() || self.author == found.author)
            && self.rules == found.rules
            && has_notes()
            && self.draft == found.draft
            && self.move_lists.len() == found.move_lists.len()
            && self.move_lists.iter().zip(&found.move_lists).all(is_same_list)
            && sorted(self.remarks.iter()) == sorted(found.remarks.iter())
    }
}

impl ListRecord {
    /// Moves under the label `Solution M/P`.
    pub fn solution(moves: &[Move]) -> Self {
        Self::labelled(&format!("Solution {}", Score::of(moves)), moves)
    }

    /// The solver's best: see [`MoveList::is_solvers`].
    pub fn solvers(moves: &[Move]) -> Self {
        Self::labelled(&format!("Solution {} {SOLVERS}", Score::of(moves)), moves)
    }

    /// The solution that the designer means: see [`MoveList::is_intended`].
    pub fn intended(moves: &[Move]) -> Self {
        Self::labelled(INTENDED, moves)
    }

    /// A solution that a person has played. Its label keeps it from being pruned.
    pub fn by_hand(moves: &[Move]) -> Self {
        Self::labelled(&format!("Solution {} {BY_HAND}", Score::of(moves)), moves)
    }

    /// Moves under any label.
    pub fn labelled(name: &str, moves: &[Move]) -> Self {
        let name = crate::edit::one_line(name).unwrap_or_default();
        Self { name, moves: Move::spell(moves), remarks: Vec::new() }
    }

    pub(crate) fn of(list: &MoveList, text: &str, syntax: Syntax) -> Self {
        let remark = |&span: &Span| match syntax {
            Syntax::Json => crate::json::read::list_remark(text, span),
            _ => copied(text, span),
        };
        let remarks = list.remarks.iter().map(remark).collect();
        Self { name: list.name().into(), moves: list.written.clone(), remarks }
    }

    /// Its notes, line by line.
    pub fn remark_lines(&self) -> impl Iterator<Item = &str> {
        self.remarks.iter().flat_map(|remark| remark.lines())
    }
}

/// A list's comment, as keys that say whose it was. As the level's own, players would be shown it.
fn comment_keys(lines: impl IntoIterator<Item = impl AsRef<str>>) -> Vec<String> {
    let said = lines.into_iter().filter(|line| !line.as_ref().trim().is_empty());
    said.map(|line| write::key("Solution Comment", line.as_ref().trim()).trim_end().into())
        .collect()
}

impl Notes {
    /// The other keys and comments, as lines of a plain-text pack.
    pub(crate) fn remarks_in(&self, text: &str, syntax: Syntax) -> Vec<String> {
        let remarks = self.remarks.iter();
        match syntax {
            Syntax::Slc => {
                self.directives.iter().map(|it| format!("; sokoforge: {}", it.text())).collect()
            }
            Syntax::Json | Syntax::Map => {
                let comments = remarks.map(|&span| crate::json::read::remark(text, span));
                self.keys.iter().cloned().chain(comments).collect()
            }
            _ => remarks.map(|&span| copied(text, span)).collect(),
        }
    }
}

fn copied(text: &str, span: Span) -> String {
    text[span].replace("\r\n", "\n").replace('\r', "\n")
}

fn sorted<T: Ord>(items: impl Iterator<Item = T>) -> Vec<T> {
    let mut sorted: Vec<T> = items.collect();
    sorted.sort_unstable();
    sorted
}

fn rules_value(rules: Result<Rules, &Field>) -> Option<String> {
    rules.map_or_else(|unknown| Some(unknown.value.clone()), rules_name)
}

pub(crate) fn rules_name(rules: Rules) -> Option<String> {
    (rules != Rules::Classic).then(|| rules.name().into())
}
