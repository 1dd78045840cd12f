//! The names of keys: those that are read, those that packs commonly have, and slips of the pen.

use crate::Span;

/// The keys whose loss changes what a pack says.
const READ: [&str; 8] =
    ["Title", "Author", "Rules", "Requires", "Collection", "Comment", "Comment-End", "Solution"];
/// Near one of those, but written on purpose.
const PLURALS: [&str; 4] = ["required", "comments", "solutions", "collections"];
/// From this length on, a name may be two slips away and still be known.
const LONG_NAME: usize = 9;

/// Words that mark a line with a colon as a fact about a level rather than its title.
const FACTS: &str = "author authors best blog boxes by category collection comment comments \
    contact copyright created creator credits date description designer difficulty email end file \
    format from game goals height hint homepage http https id info licence license link mail \
    maxlevel moves name note notes optimality optimizer origin original page pushes rating remark \
    remarks requires rules savegame score set site size snapshot sokoforge solution solutions solved solver \
    source status style tags theme time title type updated url version view website width year";

/// Something among the keys of a level or a header that is not read as its writer meant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum KeySlip {
    /// A name that is a slip away from a known one.
    Misspelt {
        /// The name.
        span: Span,
        /// What it is near.
        known: &'static str,
    },
    /// The name of a key that has been given before, with another value.
    Repeated(Span),
    /// A `Comment-End:` that closes nothing.
    LooseCloser(Span),
    /// A `Comment-End:` that makes a note of a level above it.
    SwallowingCloser(Span),
    /// The label of moves in the header, which belong to no level.
    MovesInHeader(Span),
    /// What follows `Solution`, if it starts as moves do but is not read as a move list.
    UnreadMoves(Span),
}

/// The key that a name is a slip away from.
pub(crate) fn misspelt(name: &str) -> Option<&'static str> {
    let allowed = |known: &str| if known.len() >= LONG_NAME { 2 } else { 1 };
    let is_spelt_right = READ.iter().chain(&PLURALS).any(|known| known.eq_ignore_ascii_case(name));
    if is_spelt_right {
        return None;
    }
    let name = name.to_lowercase();
    READ.into_iter().find(|known| {
        known.len().abs_diff(name.chars().count()) <= allowed(known)
            && strsim::osa_distance(&name, &known.to_lowercase()) <= allowed(known)
    })
}

/// `Name`, `LevelName` and their like, which stand in for `Title` in a level that lacks it.
pub(crate) fn is_name_key(name: &str) -> bool {
    is_among(name, &["name", "levelname", "leveltitle", "puzzlename", "puzzletitle"])
}

/// Those, and `Level: Dock`, which titles a level that has no other title.
pub(crate) fn names_level(name: &str, value: &str) -> bool {
    (name.eq_ignore_ascii_case("level") || is_name_key(name)) && !value.is_empty()
}

/// Whether a key can only be the header's.
pub(crate) fn names_pack(name: &str) -> bool {
    is_among(name, &["collection", "collectionname", "setname", "packname", "levelset"])
}

/// Whether a key's value is text for a player.
pub(crate) fn describes(name: &str) -> bool {
    is_among(
        name,
        &["description", "about", "intro", "note", "notes", "remark", "remarks", "comments"],
    )
}

/// Whether a key is only kept, and is no slip of the pen either.
pub(crate) fn is_free(name: &str) -> bool {
    !READ.iter().any(|known| known.eq_ignore_ascii_case(name))
        && !names_level(name, "any")
        && !super::items::announces_moves(name)
        && misspelt(name).is_none()
}

/// Whatever its case, and whatever parts its words.
fn is_among(name: &str, known: &[&str]) -> bool {
    let letters = name.bytes().filter(|byte| !b" -_".contains(byte));
    known
        .iter()
        .any(|known| letters.clone().map(|byte| byte.to_ascii_lowercase()).eq(known.bytes()))
}

/// Whether a line of the shape `name: value`, alone above a board, is a title with a colon in it.
pub(crate) fn reads_as_title(name: &str, value: &str, touches_board: bool) -> bool {
    let is_fact = |word: &str| FACTS.split(' ').any(|fact| fact.eq_ignore_ascii_case(word));
    let is_phrase = value.starts_with(|first: char| first.is_alphabetic() && !first.is_lowercase())
        || (value.is_empty() && !name.eq_ignore_ascii_case("level"))
        || (value.starts_with(char::is_alphabetic) && (touches_board || name.contains(' ')));
    is_phrase && !name.split([' ', '-', '_', '/', '\'']).any(is_fact) && misspelt(name).is_none()
}
