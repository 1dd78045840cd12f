//! Applying an edit, and reading again only what it can have changed.

use std::collections::{HashMap, VecDeque};
use std::ops::Range;

use crate::pack::{Slot, end_of};
use crate::{Pack, Revision, Span, Syntax, TextEdit, slc, sok};

/// How many untouched levels on each side of an edit are read again. The outer one has to come out
/// as it was, which shows that the edit's effect stops short of it.
const MARGIN: usize = 2;

impl Pack {
    /// Makes an edit, and returns the one that takes it back. A span that reaches past the text or
    /// into a character is cut down to fit.
    pub fn apply(&mut self, edit: &TextEdit) -> TextEdit {
        let end = self.text.floor_char_boundary(edit.span.end);
        let span = Span::new(self.text.floor_char_boundary(edit.span.start).min(end), end);
        let written = Span::new(span.start, span.start + edit.text.len());
        let inverse = TextEdit::new(written, &self.text[span.range()]);
        if inverse.text == edit.text {
            return inverse;
        }
        self.credits.take();
        let window = self.around(span);
        let old_start =
            if window.start == 0 { 0 } else { self.outline.slots[window.start].span.start };
        let old_end =
            self.outline.slots.get(window.end).map_or(self.text.len(), |slot| slot.span.start);
        let text = self.text[old_start..old_end].into();
        let old = Former { text, start: old_start, removed: span, written };
        let old_header = (window.start == 0).then(|| self.header_span());
        self.text.replace_range(span.range(), &edit.text);

        if let Some(slots) = self.reread(&window, span, written) {
            for slot in &mut self.outline.slots[window.end..] {
                slot.shift(span.end, written.end);
            }
            self.replace_slots(window, slots, &old);
        } else {
            let mut text = self.text.clone();
            text.replace_range(written.range(), &inverse.text);
            let fresh = Self::parse(std::mem::take(&mut self.text));
            let slots = fresh.outline.slots.clone();
            let before = std::mem::replace(self, Self { next_id: self.next_id, ..fresh });
            self.outline.slots = before.outline.slots;
            self.replace_slots(0..self.len(), slots, &Former { text, start: 0, ..old });
        }
        if old_header.is_some_and(|header| span.start < header.end || header != self.header_span())
        {
            self.read_header();
            Revision::renew(&mut self.outline.slots);
        }
        inverse
    }

    /// The levels that an edit touches, and a margin.
    pub(crate) fn around(&self, span: Span) -> Range<usize> {
        let first = self.index_at(span.start).unwrap_or(0).saturating_sub(MARGIN);
        let end = self.index_at(span.end).unwrap_or(0) + MARGIN + 1;
        // The first level's title depends on the second level.
        (if first <= 1 { 0 } else { first })..end.min(self.len())
    }

    /// The new slots for `window`, or `None` if only reading everything can tell.
    fn reread(&mut self, window: &Range<usize>, removed: Span, written: Span) -> Option<Vec<Slot>> {
        if self.fault.is_some()
            || self.outline.has_loose_closer
            || Syntax::of(&self.text) != self.syntax
        {
            return None;
        }
        let old = &self.outline.slots[window.clone()];
        let slots = match self.syntax {
            Syntax::Sok => self.reread_sok(window, removed, written)?,
            Syntax::Slc => {
                let inside =
                    |slot: &Slot| slot.span.start < removed.start && removed.end < slot.span.end;
                let touched = old.iter().position(inside)?;
                let mut slots = old.to_vec();
                for slot in &mut slots[touched + 1..] {
                    slot.shift(removed.end, written.end);
                }
                let span = slots[touched].span;
                slots[touched] = slc::read::lone_level(
                    &self.text,
                    Span::new(span.start, span.end + written.end - removed.end),
                )?;
                slots
            }
            Syntax::Run | Syntax::Json | Syntax::Map => return None,
        };
        // A level that has grown may have taken the pack past its limit.
        let expansion = |slots: &[Slot]| {
            slots.iter().fold(0u64, |sum, slot| sum.saturating_add(slot.expansion))
        };
        let others = expansion(&self.outline.slots) - expansion(old);
        if expansion(&slots).saturating_add(others + self.text.len() as u64) > crate::MAX_FILE_BYTES
        {
            return None;
        }
        let tally = self.outline.tally.replacing(old, &slots);
        if tally.decide() != self.outline.placement {
            return None;
        }
        self.outline.tally = tally;
        self.outline.end = match self.syntax {
            Syntax::Sok => end_of(&self.text),
            _ => self.outline.end + written.end - removed.end,
        };
        Some(slots)
    }

    fn reread_sok(&self, window: &Range<usize>, removed: Span, written: Span) -> Option<Vec<Slot>> {
        let old = &self.outline.slots[window.clone()];
        let first = Some(*old.first()?).filter(|_| window.start > 0);
        let mut last = Some(*old.last()?).filter(|_| window.end < self.len());
        if let Some(last) = &mut last {
            last.shift(removed.end, written.end);
        }
        let start = first.map_or(0, |slot| slot.board.start);
        let end = last.map_or_else(|| end_of(&self.text), |slot| slot.span.end);
        let placement = Some(self.outline.placement);
        let outline = sok::outline::outline(&self.text, Span::new(start, end), placement).ok()?;
        if outline.has_loose_closer {
            return None;
        }
        let mut slots = outline.slots;
        // The outer levels were read without their other neighbours, so what they were stands.
        if let Some(first) = first {
            let slot = slots.first_mut()?;
            if (slot.board, slot.span.end) != (first.board, first.span.end) {
                return None;
            }
            *slot = first;
        }
        if let Some(last) = last {
            let slot = slots.last_mut()?;
            if (slot.board, slot.span) != (last.board, last.span) {
                return None;
            }
            *slot = last;
        }
        (slots.len() > usize::from(last.is_some())).then_some(slots)
    }

    /// Puts in new slots. One that the edit has spared keeps its id. Any other takes that of the old
    /// one with the same text, or else the same but for blank lines after it, or else the same board,
    /// or else the next that is left.
    fn replace_slots(&mut self, window: Range<usize>, mut slots: Vec<Slot>, former: &Former) {
        let mut old: Vec<Option<Slot>> =
            self.outline.slots[window.clone()].iter().copied().map(Some).collect();
        let mut unmatched = self.match_spared(&mut slots, &mut old, former);
        let likenesses: [for<'a> fn(&'a str, &Slot) -> &'a str; 4] = [
            |text, slot| &text[slot.span.range()],
            |text, slot| text[slot.span.range()].trim_end(),
            |text, slot| &text[slot.board.range()],
            |_, _| "",
        ];
        for (round, likeness) in likenesses.into_iter().enumerate() {
            let mut candidates: HashMap<&str, VecDeque<&mut Option<Slot>>> = HashMap::new();
            for place in &mut old {
                if let Some(mut slot) = *place {
                    slot.shift(former.start, 0);
                    candidates.entry(likeness(&former.text, &slot)).or_default().push_back(place);
                }
            }
            for slot in std::mem::take(&mut unmatched) {
                let alike = candidates.get_mut(likeness(&self.text, slot));
                let Some(old) = alike.and_then(VecDeque::pop_front).and_then(Option::take) else {
                    unmatched.push(slot);
                    continue;
                };
                let unchanged = round == 0 && old.is_laid_out_as(slot);
                slot.id = old.id;
                slot.revision = if unchanged { old.revision } else { Revision::fresh() };
            }
        }
        for slot in unmatched {
            (slot.id, slot.revision) = (self.next_id, Revision::fresh());
            self.next_id.0 += 1;
        }
        debug_assert!(slots.is_sorted_by(|above, below| above.span.end <= below.span.start));
        self.outline.slots.splice(window, slots);
    }

    /// Takes the old slots that lie clear of the edit, so that a level is not mistaken for its twin.
    /// Returns the new slots that are left.
    fn match_spared<'a>(
        &self,
        slots: &'a mut [Slot],
        old: &mut [Option<Slot>],
        former: &Former,
    ) -> Vec<&'a mut Slot> {
        let mut spared: HashMap<Span, &mut Option<Slot>> = HashMap::new();
        for place in old {
            if let Some(content) = place.as_ref().and_then(|slot| former.spared(slot)) {
                spared.insert(content, place);
            }
        }
        let mut unmatched = Vec::new();
        for slot in slots {
            let text = &self.text[slot.span.range()];
            let Some(old) = spared.remove(&content(text, slot)).and_then(Option::take) else {
                unmatched.push(slot);
                continue;
            };
            let unchanged = former.text_of(&old) == text && old.is_laid_out_as(slot);
            slot.id = old.id;
            slot.revision = if unchanged { old.revision } else { Revision::fresh() };
        }
        unmatched
    }
}

/// A part of the text as it was before the edit.
struct Former {
    text: String,
    start: usize,
    /// What the edit took out of the old text, and what it put into the new.
    removed: Span,
    written: Span,
}

impl Former {
    fn text_of(&self, slot: &Slot) -> &str {
        &self.text[slot.span.moved(self.start, 0).range()]
    }

    /// Where the content of an old slot lies now, unless the edit has touched it.
    fn spared(&self, slot: &Slot) -> Option<Span> {
        let content = content(self.text_of(slot), slot);
        if content.end <= self.removed.start {
            return Some(content);
        }
        (content.start >= self.removed.end)
            .then(|| content.moved(self.removed.end, self.written.end))
    }
}

/// The span of a slot with this text, without the blank lines after it.
fn content(text: &str, slot: &Slot) -> Span {
    Span::new(slot.span.start, slot.span.start + text.trim_end().len())
}

impl Slot {
    fn is_laid_out_as(&self, other: &Self) -> bool {
        self.board.moved(self.span.start, other.span.start) == other.board
            && self.title_below == other.title_below
    }

    fn shift(&mut self, from: usize, to: usize) {
        (self.span, self.board) = (self.span.moved(from, to), self.board.moved(from, to));
    }
}
