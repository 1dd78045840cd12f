//! The gate that every change passes: its result is read back, and held to what was meant.

use std::ops::Range;

use super::levels::seams;
use super::{Refusal, with_lf};
use crate::lines::lines;
use crate::record::LevelRecord;
use crate::sok::{items, jsoko, write};
use crate::{Pack, Span, Syntax, TextEdit};

/// How many levels that a change is not about it may write afresh, to keep them as they read.
pub(super) const MAX_LEVELS_REWRITTEN: usize = 3;

/// How well an edit reads back.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Reading {
    Wrong,
    /// Wrong, in a pack whose keys stand above its boards, or would then seem to.
    MovesKeys,
    /// Right here, but JSoko would take a line of ours for a title.
    RightHere,
    Right,
}

/// The levels around an edit, read before and after it.
struct Trial {
    /// The index in the whole pack of the first level.
    first: usize,
    before: Pack,
    after: Pack,
}

impl Pack {
    /// Makes edits that were each planned for the pack as it is, and returns how many it made. One
    /// that reaches into a level that an earlier one changes is left out.
    ///
    /// Nothing is changed unless every level then reads as its own edits alone would leave it.
    pub fn apply_all(&mut self, mut edits: Vec<TextEdit>) -> Result<usize, Refusal> {
        edits.retain(|edit| !edit.is_empty());
        if edits.iter().any(|edit| self.text.get(edit.span.range()).is_none()) {
            return Err(Refusal::Stale);
        }
        edits.sort_by_key(|edit| edit.span);
        edits.dedup_by(|later, earlier| later.span.start < earlier.span.end);

        let (mut taken, mut count) = (Vec::new(), 0);
        let mut changes: Vec<(Range<usize>, Vec<LevelRecord>)> = Vec::new();
        let level_of = |edit: &TextEdit| self.index_at(edit.span.start.saturating_sub(1));
        for group in edits.chunk_by(|first, second| level_of(first) == level_of(second)) {
            let edit = TextEdit::merge(&self.text, group.to_vec());
            let (levels, records) = self.trial(&edit, edit.span).change();
            let is_silent = levels.is_empty() && records.is_empty();
            if is_silent || changes.last().is_none_or(|(last, _)| last.end <= levels.start) {
                if !is_silent {
                    changes.push((levels, records));
                }
                taken.push(edit);
                count += group.len();
            }
        }

        let mut edited = self.clone();
        edited.apply(&TextEdit::merge(&self.text, taken));
        if let Some(limit) = edited.fault.as_ref().and_then(|fault| fault.limit) {
            return Err(Refusal::PastLimit(limit));
        }
        let mut found = edited.records(0..edited.len());
        let (mut next, mut is_right) = (0, edited.fault.is_none());
        // The empty change at the end has the levels after the last real one compared too.
        changes.push((self.len()..self.len(), Vec::new()));
        for (levels, records) in changes {
            for expected in self.records(next..levels.start).chain(records) {
                is_right &= found.next().is_some_and(|new| expected.is_met_by(&new));
            }
            next = levels.end;
        }
        is_right &= found.next().is_none();
        drop(found);
        if !is_right {
            return Err(Refusal::WouldMisread);
        }
        *self = edited;
        Ok(count)
    }

    pub(crate) fn records(&self, levels: Range<usize>) -> impl Iterator<Item = LevelRecord> {
        levels.filter_map(|index| Some(self.record_of(&self.entry(index)?)))
    }

    /// The first of some edits that turns the levels at `replaced` into `expected`, and leaves all
    /// else as it reads.
    pub(crate) fn first_to_read_back(
        &self,
        edits: impl IntoIterator<Item = TextEdit>,
        replaced: Range<usize>,
        expected: &[LevelRecord],
    ) -> Result<TextEdit, Refusal> {
        let (mut second_best, mut moves_keys) = (None, None);
        for edit in edits {
            match self.read_back(&edit, replaced.clone(), expected) {
                Reading::Right => return Ok(edit),
                Reading::RightHere => second_best = second_best.or(Some(edit)),
                Reading::MovesKeys => moves_keys = moves_keys.or(Some(edit)),
                Reading::Wrong => {}
            }
        }
        match (second_best, moves_keys) {
            (Some(edit), _) => Ok(edit),
            (None, Some(edit)) => {
                self.with_keys_below(&edit, replaced, expected).ok_or(Refusal::MovesKeys)
            }
            (None, None) => Err(Refusal::WouldMisread),
        }
    }

    /// The same change with every level written afresh, if they are too few to show that their keys
    /// stand above them. A lone level's title would become the pack's.
    fn with_keys_below(
        &self,
        edit: &TextEdit,
        replaced: Range<usize>,
        expected: &[LevelRecord],
    ) -> Option<TextEdit> {
        if self.len() - replaced.len() > MAX_LEVELS_REWRITTEN {
            return None;
        }
        let after = self.trial_on(edit, 0..self.len()).after;
        let mut meant: Vec<LevelRecord> = self.records(0..self.len()).collect();
        meant.splice(replaced, expected.iter().cloned());
        let (mut levels, inherited) = (Vec::new(), self.inherited());
        for (record, slot) in meant.iter().zip(&after.outline.slots) {
            levels.push(write::level(record, &with_lf(&after.text()[slot.board]), &inherited));
        }
        let span = Span::new(self.header_span().end, self.outline.end);
        let mut edits = seams().map(|seam| self.put_lines(span, &(seam + &levels.join("\n"))));
        edits.find(|edit| {
            matches!(
                self.read_back(edit, 0..self.len(), &meant),
                Reading::Right | Reading::RightHere
            )
        })
    }

    pub(crate) fn read_back(
        &self,
        edit: &TextEdit,
        replaced: Range<usize>,
        expected: &[LevelRecord],
    ) -> Reading {
        let level_start =
            |index: usize| self.span(index).map_or(self.outline.end, |span| span.start);
        let mut reach = Span::new(level_start(replaced.start), level_start(replaced.end));
        if !edit.is_empty() {
            reach = Span::new(reach.start.min(edit.span.start), reach.end.max(edit.span.end));
        }
        let Trial { first, before, after } = self.trial(edit, reach);
        let (start, end) = (replaced.start - first, replaced.end - first);
        let is_right = after.syntax == self.syntax
            && after.fault.is_none()
            && before.header_record().is_met_by(&after.header_record())
            && before.header.author() == after.header.author()
            && after.len() + replaced.len() == before.len() + expected.len()
            && after.reads_as(0, before.records(0..start))
            && after.reads_as(start, expected)
            && after.reads_as(start + expected.len(), before.records(end..before.len()));
        let (old, new) = (self.outline.placement, after.outline.placement);
        if !is_right && (old != new || old.has_keys_above()) {
            Reading::MovesKeys
        } else if !is_right {
            Reading::Wrong
        } else if after.false_titles() > before.false_titles() {
            Reading::RightHere
        } else {
            Reading::Right
        }
    }

    /// Whether the levels from an index on read as expected.
    pub(crate) fn reads_as<P: std::borrow::Borrow<LevelRecord>>(
        &self,
        first: usize,
        expected: impl IntoIterator<Item = P>,
    ) -> bool {
        let mut found = self.records(first..self.len());
        let mut expected = expected.into_iter();
        expected.all(|record| found.next().is_some_and(|new| record.borrow().is_met_by(&new)))
    }

    /// Tries an edit on as few levels as can show all that it does.
    fn trial(&self, edit: &TextEdit, reach: Span) -> Trial {
        let whole = 0..self.len();
        let reaches_far = self.syntax == Syntax::Run
            || (self.outline.has_loose_closer && self.may_form_block(edit));
        let window = if reaches_far { whole.clone() } else { self.around(reach) };
        let trial = self.trial_on(edit, window.clone());
        let (old, new) = (&trial.before.outline.slots, &trial.after.outline.slots);
        let moves_keys = self.outline.tally.replacing(old, new).decide() != self.outline.placement;
        if moves_keys && window != whole { self.trial_on(edit, whole) } else { trial }
    }

    fn trial_on(&self, edit: &TextEdit, window: Range<usize>) -> Trial {
        let slots = &self.outline.slots;
        let is_whole = window == (0..self.len());
        // The header of SLC is no text of its own: its tags enclose the levels.
        let is_xml_part = self.syntax == Syntax::Slc && !is_whole;
        let start = match slots.get(window.start) {
            Some(slot) if is_xml_part => slot.span.start,
            Some(slot) if window.start > 0 => slot.board.start,
            _ => 0,
        };
        let end = match slots.get(window.end) {
            Some(next) => next.span.start,
            None if is_xml_part => self.outline.end,
            None => self.text.len(),
        };
        if !edit.is_empty() && (edit.span.start < start || edit.span.end > end) {
            return self.trial_on(edit, 0..self.len());
        }
        let read = |text: String| {
            if is_whole {
                return Self::parse(text);
            }
            let syntax = if start == 0 { Syntax::of(&text) } else { self.syntax };
            let mut part = Self::parse_part(text, syntax, Some(self.outline.placement));
            if start > 0 {
                part.header = self.header.inheritance();
            }
            part
        };
        let mut text = self.text[start..end].to_owned();
        let before = read(text.clone());
        if !edit.is_empty() {
            text.replace_range(edit.span.moved(start, 0).range(), &edit.text);
        }
        Trial { first: window.start, before, after: read(text) }
    }

    /// Whether an edit could pair a distant `Comment-End:` with a `Comment:`, by adding one or by
    /// removing what kept them apart.
    fn may_form_block(&self, edit: &TextEdit) -> bool {
        let (before, after) = (&self.text[..edit.span.start], &self.text[edit.span.end..]);
        let head = &before[before.rfind(['\n', '\r']).map_or(0, |end| end + 1)..];
        let tail = &after[..after.find(['\n', '\r']).unwrap_or(after.len())];
        let roles = |middle: &str| {
            let text = [head, middle, tail].concat();
            let lines = lines(&text, Span::new(0, text.len()));
            let mut roles: Vec<_> = lines.filter_map(|line| items::block_role(line.body)).collect();
            roles.dedup_by(|later, earlier| later == earlier && *later == items::BlockRole::Row);
            roles
        };
        roles(&self.text()[edit.span]) != roles(&edit.text)
    }

    /// The number of levels that JSoko would give a line of ours for a title.
    fn false_titles(&self) -> usize {
        let has_false_title = |index: &usize| {
            let board = self.outline.slots[*index].board;
            jsoko::takes_false_title(&self.text[..board.start])
                && self.entry(*index).is_some_and(|entry| entry.notes.title.is_none())
        };
        if self.syntax == Syntax::Sok { (0..self.len()).filter(has_false_title).count() } else { 0 }
    }
}

impl Trial {
    /// The levels that read otherwise, and what takes their place.
    fn change(&self) -> (Range<usize>, Vec<LevelRecord>) {
        let old: Vec<LevelRecord> = self.before.records(0..self.before.len()).collect();
        let mut new: Vec<LevelRecord> = self.after.records(0..self.after.len()).collect();
        let is_same = |(old, new): &(&LevelRecord, &LevelRecord)| old.is_met_by(new);
        let head = old.iter().zip(&new).take_while(is_same).count();
        let tail =
            old[head..].iter().rev().zip(new[head..].iter().rev()).take_while(is_same).count();
        new.truncate(new.len() - tail);
        (self.first + head..self.first + old.len() - tail, new.split_off(head))
    }
}
