//! Dividing a text into its header and levels.

use crate::pack::{Outline, Slot};
use crate::sok::boards::Boards;
use crate::sok::guesses::bare_titles::{Fact, Under};
use crate::sok::guesses::lead::{Above, Keys};
use crate::sok::guesses::placement::{self, Gap, Placement, Tally, Votes};
use crate::sok::items::{Item, Kind, items};
use crate::sok::{keys, long_lines};
use crate::{Fault, Limit, MAX_FILE_BYTES, Span};

/// The levels in `span`, which starts at the start of the text or at a board. A part of a pack is
/// read with the `placement` of the whole.
pub(crate) fn outline(
    text: &str,
    span: Span,
    placement: Option<Placement>,
) -> Result<Outline, Fault> {
    long_lines::check(text, span)?;
    let mut boards = Boards::new(text, span);
    let mut slots: Vec<Slot> = Vec::new();
    let mut above = Above::default();
    let mut opening = Opening::default();
    let mut gap_before = Gap::default();
    let mut undecided: Vec<Undecided> = Vec::new();
    let mut size = 0u64;
    // What titles the last board from above, and the boards that the line under them may title.
    let (mut heading, mut underlined) = (Heading::None, Vec::<Underlined>::new());
    loop {
        let found = boards.next()?;
        let is_first = slots.is_empty();
        let between = Span::new(
            slots.last().map_or(span.start, |slot| slot.board.end),
            found.as_ref().map_or(span.end, |found| found.span.start),
        );
        above.clear(is_first);
        let (mut gap, mut under, mut moves) = (Gap::default(), Under::default(), 0u64);
        for item in items(text, between) {
            if let Kind::Moves { count, moves: written, .. } = item.kind {
                let count = count.map_err(|limit| limit.at(item.span.start))?;
                moves += count.saturating_sub(written.len() as u64);
            }
            gap.push(text, &item, is_first);
            under.push(&item);
            above.push(item);
        }
        if found.is_some() {
            gap.end_at_board()
        } else {
            gap.end_at_blank(is_first)
        }
        if let Some(index) = slots.len().checked_sub(1) {
            let slot = &mut slots[index];
            slot.expansion += moves;
            slot.may_be_torn |= boards.has_passed_rows;
            let bare = heading.facts(&under, found.is_none());
            slot.votes = Votes::of(&gap_before, &gap, index == 0, found.is_none(), bare);
            if bare & 1 << Fact::Under as u8 != 0 {
                underlined.push(Underlined { index, next_start: None });
            }
            if gap_before.has_floating_keys() {
                undecided.push(Undecided { index, above: gap_before, below: gap });
            }
        }
        gap_before = gap;
        let Some(found) = found else { break };
        size += moves + found.expansion;
        if size > MAX_FILE_BYTES {
            return Err(Limit::Expansion.at(found.span.start));
        }

        let is_titled_below = || has_title_below(text, Span::new(found.span.end, span.end));
        let keys = above.keys().filter(|_| !is_titled_below());
        let trailing_title = above.trailing_title().filter(|_| !is_titled_below());
        let start = keys
            .filter(|_| !is_first)
            .map(|keys| keys.start)
            .or_else(|| above.title_start().filter(|_| !(above.is_sentence() && is_titled_below())))
            .or(trailing_title.filter(|_| !is_first));
        heading = match start {
            None => Heading::None,
            Some(_) if is_first && above.is_spaced() => Heading::Opening,
            Some(_) if !is_first && start == under.line && !above.is_long() => Heading::Floating,
            Some(_) => Heading::Own,
        };
        let bare_start = above.directives().unwrap_or(found.span.start);
        if let Some(last) = underlined.last_mut().filter(|last| last.index + 1 == slots.len()) {
            last.next_start = (heading == Heading::Floating).then_some(bare_start);
        }
        let start = start.unwrap_or(bare_start);
        match slots.len() {
            0 => {
                opening = Opening {
                    keys,
                    is_spaced: above.is_spaced(),
                    is_long: above.is_long(),
                    trailing_title: trailing_title.filter(|_| heading == Heading::None),
                    ..Opening::default()
                }
            }
            1 => {
                opening.second_keys = keys;
                opening.is_second_headed = keys.is_none() && heading != Heading::None;
            }
            _ => {}
        }
        if let Some(before) = slots.last_mut() {
            before.span.end = start;
        }
        slots.push(Slot {
            span: Span::new(start, span.end),
            board: found.span,
            expansion: found.expansion,
            may_be_torn: !found.has_player,
            ..Slot::default()
        });
    }
    let tally = Tally::default().replacing(&[], &slots);
    let placement = placement.unwrap_or_else(|| tally.decide());
    if span.start == 0 {
        opening.settle(text, &mut slots);
    }
    if placement.bare_titles_stand_below {
        place_lines(&underlined, span.start == 0 && opening.is_spaced, &mut slots);
    }
    place_keys(text, placement, &undecided, &mut slots);
    let has_loose_closer = boards.has_loose_closer;
    Ok(Outline { slots, end: span.end, has_loose_closer, tally, placement, map: None })
}

/// The title line above a board.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Heading {
    None,
    /// It stands apart above the first board, so it may be the pack's.
    Opening,
    /// It is also the first line under the board before.
    Floating,
    Own,
}

impl Heading {
    /// The board's vote on bare titles.
    fn facts(self, under: &Under, is_last: bool) -> u8 {
        match self {
            _ if under.has_title_key => 0,
            Self::Own => 0,
            Self::None => under.facts(is_last),
            Self::Opening => under.facts(is_last) | 1 << Fact::Opens as u8,
            Self::Floating => under.facts(is_last) | 1 << Fact::Floats as u8,
        }
    }
}

/// A level that has no title unless the line under its board is one.
struct Underlined {
    index: usize,
    /// Where the next level starts without that line, if it has taken it.
    next_start: Option<usize>,
}

fn place_lines(underlined: &[Underlined], has_opening: bool, slots: &mut [Slot]) {
    for &Underlined { index, next_start } in underlined {
        slots[index].title_below = true;
        if index == 0 && has_opening {
            slots[0].span.start = slots[0].board.start;
        }
        if let Some(start) = next_start {
            (slots[index].span.end, slots[index + 1].span.start) = (start, start);
        }
    }
}

/// A level with floating keys above it.
struct Undecided {
    index: usize,
    above: Gap,
    below: Gap,
}

fn place_keys(text: &str, placement: Placement, undecided: &[Undecided], slots: &mut [Slot]) {
    let keys_of = |level: &Undecided| placement.keys_above(&level.above, &level.below);
    for level in undecided {
        let Slot { span, board, .. } = slots[level.index];
        let start = match (keys_of(level), placement.title_below(&level.above)) {
            (Some(keys), _) if level.index == 0 => {
                let second = undecided.get(1).filter(|next| next.index == 1).and_then(keys_of);
                placement::start_of_first(text, keys, second)
            }
            (Some(keys), _) => keys.start,
            (None, Some(title)) if level.index > 0 && span.start <= title => board.start,
            _ => continue,
        };
        slots[level.index].span.start = start;
        if let Some(before) = level.index.checked_sub(1) {
            slots[before].span.end = start;
        }
    }
}

/// What stands above the first board. The levels after it show whether that is the pack's or its own.
#[derive(Default)]
struct Opening {
    keys: Option<Keys>,
    is_spaced: bool,
    is_long: bool,
    trailing_title: Option<usize>,
    second_keys: Option<Keys>,
    is_second_headed: bool,
}

impl Opening {
    fn settle(&self, text: &str, slots: &mut [Slot]) {
        let [first, rest @ ..] = slots else { return };
        let is_like_second = |keys: &Keys| {
            self.second_keys.is_some_and(|second| {
                (keys.has_title && second.has_title) || (keys.has_heading && second.has_heading)
            })
        };
        let is_second_title = |keys: &Keys| {
            keys.has_title && items(text, Span::new(0, keys.start)).any(|item| names_pack(&item))
        };
        if let Some(keys) = self.keys.filter(|keys| is_like_second(keys) || is_second_title(keys)) {
            first.span.start = keys.start;
            return;
        }
        if let Some(title) = self.trailing_title.filter(|_| self.is_second_headed) {
            first.span.start = title;
            return;
        }
        // A level with a key for its title needs no other, and the next has none.
        let is_keyed = has_title_below(text, Span::new(first.board.end, first.span.end));
        if self.is_spaced
            && is_keyed
            && rest.first().is_some_and(|it| it.span.start == it.board.start)
        {
            first.span.start = first.board.start;
            return;
        }
        let mut below =
            items(text, Span::new(first.board.end, first.span.end)).take_while(Item::is_comment);
        let Some(title_below) = below.find_map(|item| item.comment_title()) else { return };
        let titles_stand_below = match rest.first() {
            Some(second) => second.span.start == second.board.start,
            None => self.is_long && title_below.contains(|c: char| c.is_ascii_digit()),
        };
        if self.is_spaced && titles_stand_below {
            first.span.start = first.board.start;
        }
    }
}

fn names_pack(item: &Item<'_>) -> bool {
    item.is_title_key() || matches!(item.kind, Kind::Key { name, .. } if keys::names_pack(name))
}

/// Whether the keys right under a board include a title.
fn has_title_below(text: &str, rest: Span) -> bool {
    items(text, rest)
        .take_while(|item| matches!(item.kind, Kind::Key { .. }))
        .any(|item| item.is_title_key())
}
