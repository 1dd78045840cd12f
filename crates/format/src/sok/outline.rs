//! Dividing a text into its header and levels.

use crate::pack::{Outline, Slot};
use crate::sok::boards::Boards;
use crate::sok::items::{Item, Kind, items};
use crate::sok::lead::{Above, Keys};
use crate::sok::long_lines;
use crate::sok::placement::{self, Gap, Placement, Tally, Votes};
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
    loop {
        let found = boards.next()?;
        let is_first = slots.is_empty();
        let between = Span::new(
            slots.last().map_or(span.start, |slot| slot.board.end),
            found.as_ref().map_or(span.end, |found| found.span.start),
        );
        above.clear(is_first);
        let (mut gap, mut moves) = (Gap::default(), 0u64);
        for item in items(text, between) {
            if let Kind::Moves { count, moves: written, .. } = item.kind {
                let count = count.map_err(|limit| limit.at(item.span.start))?;
                moves += count.saturating_sub(written.len() as u64);
            }
            gap.push(text, &item, is_first);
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
            slot.votes = Votes::of(&gap_before, &gap, index == 0, found.is_none());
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

        let keys =
            above.keys().filter(|_| !has_title_below(text, Span::new(found.span.end, span.end)));
        let start = keys
            .filter(|_| !is_first)
            .map(|keys| keys.start)
            .or_else(|| above.lead())
            .unwrap_or(found.span.start);
        match slots.len() {
            0 => {
                opening = Opening {
                    keys,
                    is_spaced: above.is_spaced(),
                    is_long: above.is_long(),
                    second_keys: None,
                }
            }
            1 => opening.second_keys = keys,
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
    place_keys(text, placement, &undecided, &mut slots);
    let has_loose_closer = boards.has_loose_closer;
    Ok(Outline { slots, end: span.end, has_loose_closer, tally, placement })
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
    second_keys: Option<Keys>,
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
    item.is_title_key()
        || matches!(item.kind, Kind::Key { name, .. } if name.eq_ignore_ascii_case("collection"))
}

/// Whether the keys right under a board include a title.
fn has_title_below(text: &str, rest: Span) -> bool {
    items(text, rest)
        .take_while(|item| matches!(item.kind, Kind::Key { .. }))
        .any(|item| item.is_title_key())
}
