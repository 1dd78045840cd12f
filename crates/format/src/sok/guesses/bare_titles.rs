//! Whether a pack's bare titles, which have no key, stand above its boards or below them.
//!
//! ```text
//! (board)
//! Quay            may be either board's title
//!
//! (board)
//! Loft            follows the last board, so Quay is the first one's
//! ```

use crate::sok::items::{Item, Kind};
use crate::sok::keys;

/// The start of the text under a board.
#[derive(Clone, Copy, Default)]
pub(crate) struct Under {
    /// Where the first line starts, if that could be the board's title.
    pub(crate) line: Option<usize>,
    /// Whether a key gives the board a title.
    pub(crate) has_title_key: bool,
    /// Whether a blank line stands between the board and that line.
    is_detached: bool,
    /// Whether anything stands between that line and the next board.
    is_followed: bool,
    state: State,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum State {
    #[default]
    AtBoard,
    AfterLine,
    InKeys,
    Past,
}

/// What one board adds to the vote.
#[derive(Clone, Copy)]
pub(crate) enum Fact {
    /// It is the first, and has a title line above it that may be the pack's.
    Opens,
    /// It has no title but for the line under it.
    Under,
    /// And that line is nearer to it than to the next board.
    Hugs,
    /// Or it is nearer to the next.
    LeansDown,
    /// It has no title but for the line under the board before.
    Floats,
}

impl Under {
    pub(crate) fn push(&mut self, item: &Item<'_>) {
        if self.state == State::Past {
            return;
        }
        let is_title_key = |(name, value): (&str, &str)| {
            name.eq_ignore_ascii_case("title") || keys::names_level(name, value)
        };
        self.has_title_key |= item.key().is_some_and(is_title_key);
        self.is_followed = self.state != State::AtBoard;
        self.state = match (self.state, item.kind) {
            (state, Kind::Directive(_)) => state,
            (State::AtBoard, Kind::Blank) => {
                self.is_detached = true;
                State::AtBoard
            }
            (State::AtBoard, _) if item.is_bare_title() => {
                self.line = Some(item.span.start);
                State::AfterLine
            }
            // The line starts a paragraph, or labels moves.
            (State::AfterLine, Kind::Text | Kind::Moves { label: None, .. }) if !item.is_rule() => {
                self.line = None;
                State::Past
            }
            _ if item.key().is_some() => State::InKeys,
            _ => State::Past,
        };
    }

    /// The facts of a board with no other title, as bits.
    pub(crate) fn facts(&self, is_last: bool) -> u8 {
        let (is_line, touches_next) = (self.line.is_some(), !self.is_followed && !is_last);
        u8::from(is_line) << Fact::Under as u8
            | u8::from(is_line && !self.is_detached && !touches_next) << Fact::Hugs as u8
            | u8::from(is_line && self.is_detached && touches_next) << Fact::LeansDown as u8
    }
}

/// Whether they stand below, given how many boards have each fact.
pub(crate) fn stand_below(count: impl Fn(Fact) -> i64, boards: i64) -> bool {
    let (under, floats) = (count(Fact::Under), count(Fact::Floats));
    let all_hug = under > 0 && count(Fact::Hugs) == under;
    if count(Fact::Opens) > 0 {
        return all_hug && boards > 1 && under == boards;
    }
    (all_hug && under >= floats) || (boards > 1 && under > floats && 2 * under > boards)
}

/// Whether every board has a title either way, and the spacing does not tell.
pub(crate) fn are_ambiguous(count: impl Fn(Fact) -> i64, boards: i64) -> bool {
    boards > 1
        && count(Fact::Opens) + count(Fact::Floats) == boards
        && count(Fact::Under) == boards
        && count(Fact::LeansDown) == 0
        && !stand_below(count, boards)
}
