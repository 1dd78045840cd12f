//! What has changed between two states of a pack, level by level.

mod consequence;
mod content;
mod matching;

use sokoforge_format::Pack;

pub use self::consequence::{Consequence, consequences};
pub use self::content::Content;
use self::matching::Matching;
pub use self::matching::{is_edit_of, origins};

/// A level that was added, removed, changed or moved.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Change {
    /// Its index in the old pack, unless it was added.
    pub old: Option<usize>,
    /// Its index in the new pack, unless it was removed.
    pub new: Option<usize>,
    /// What differs, if both packs have it.
    pub what: Vec<Aspect>,
    /// Whether it has left its place among the others. Making room for a level is no move.
    pub is_moved: bool,
}

/// A part of a level that can change.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Aspect {
    /// Any square, or the way that it is turned.
    Board,
    /// Its own rules, or those that it inherits.
    Rules,
    /// The title, unless it was the level's number and still is.
    Title,
    /// Its own author, or the one that it inherits.
    Author,
    /// The free text, other keys and comments.
    Notes,
    /// The solutions and saved games, with their labels and notes.
    Solutions,
}

impl Aspect {
    /// Its name in lower case.
    pub fn name(self) -> &'static str {
        match self {
            Self::Board => "board",
            Self::Rules => "rules",
            Self::Title => "title",
            Self::Author => "author",
            Self::Notes => "notes",
            Self::Solutions => "solutions",
        }
    }
}

/// The changes in the new pack's order, with each removed level where it stood. Levels are matched
/// by their content, and how they are written does not count.
///
/// ```
/// use sokoforge_collection::changes;
/// use sokoforge_format::Pack;
///
/// let (short, long) = ("#####\n#@$.#\n#####\n", "######\n#@$ .#\n######\n");
/// let old = Pack::parse(format!("; 1\n{short}"));
/// let new = Pack::parse(format!("; 1\n{long}\n; 2\n{short}"));
/// let found = changes(&old, &new);
/// assert_eq!((found.len(), found[0].old, found[0].new), (1, None, Some(0)));
/// ```
pub fn changes(old: &Pack, new: &Pack) -> Vec<Change> {
    let matching = Matching::of(old, new);
    let is_in_place = matching.in_place();
    let removal = |index| Change { old: Some(index), new: None, what: Vec::new(), is_moved: false };
    let mut removed = matching.unmatched_old().into_iter().peekable();
    let mut changes = Vec::new();
    for (index, partner) in matching.old_of_new.iter().copied().enumerate() {
        let is_moved = partner.is_some() && !is_in_place[index];
        let mut what = Vec::new();
        if let Some(partner) = partner {
            while let Some(gone) = removed.next_if(|&gone| !is_moved && gone < partner) {
                changes.push(removal(gone));
            }
            if !matching.has_same_text[index] {
                what = Content::of(old, partner).differences(&Content::of(new, index));
            }
        }
        if partner.is_none() || is_moved || !what.is_empty() {
            changes.push(Change { old: partner, new: Some(index), what, is_moved });
        }
    }
    changes.extend(removed.map(removal));
    changes
}

/// What differs in the packs' own titles, authors, rules and notes.
pub fn header_changes(old: &Pack, new: &Pack) -> Vec<Aspect> {
    Content::of_header(old).differences(&Content::of_header(new))
}

#[cfg(test)]
mod tests;
