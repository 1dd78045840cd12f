//! Adding, replacing and removing any number of a level's move lists in one edit.

use sokoforge_engine::Move;

use super::Refusal;
use crate::lines::{content_end, lines};
use crate::sok::write;
use crate::{Entry, LevelRecord, ListRecord, MoveList, Pack, Span, Syntax, TextEdit};

/// One of the changes that [`Pack::change_lists`] makes together. An index counts the level's lists
/// as they are before all of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ListChange<'a> {
    /// Stores a list after the others.
    Add(&'a ListRecord),
    /// Puts a solution in place of the list at an index, and updates any score in its label.
    Replace(usize, &'a [Move]),
    /// Removes the moves and the label of the list at an index. Its notes become the level's.
    Remove(usize),
    /// Removes the list at an index with its notes, for a caller that keeps them elsewhere.
    Withdraw(usize),
}

/// The text edits for some changes, in two spellings.
#[derive(Default)]
struct Plan {
    plainest: Vec<TextEdit>,
    /// This one keeps the blank lines above what it removes, and writes what it replaces anew.
    safer: Vec<TextEdit>,
    /// Notes to put above the first list, where the list above them would take them for its own.
    raised: Vec<String>,
}

impl Pack {
    /// Makes changes to a level's move lists, or refuses them all.
    pub fn change_lists(
        &self,
        entry: &Entry,
        changes: &[ListChange<'_>],
    ) -> Result<TextEdit, Refusal> {
        self.check_editable(entry)?;
        if changes.is_empty() {
            return Ok(TextEdit::default());
        }
        if self.syntax != Syntax::Sok {
            return Err(self.needs_sok("solutions"));
        }
        let (mut fates, mut added) = (vec![None; entry.move_lists().len()], Vec::new());
        for &change in changes {
            match change {
                ListChange::Add(list) => added.push(list.clone()),
                ListChange::Replace(index, _)
                | ListChange::Remove(index)
                | ListChange::Withdraw(index) => {
                    *fates.get_mut(index).ok_or(Refusal::Missing("move list"))? = Some(change);
                }
            }
        }
        let mut expected = self.record_of(entry);
        let mut plan = self.plan(entry, &fates, &mut expected);
        if !added.is_empty() {
            let end = content_end(&self.text, entry.span);
            let mut lines: String =
                added.iter().map(|list| format!("\n{}", write::move_list(list))).collect();
            if end == entry.span.end && entry.index + 1 < self.len() {
                lines.push('\n');
            }
            plan.both(self.put_lines(Span::at(end), &lines));
            expected.move_lists.extend(added);
        }
        self.change_notes(entry, &expected, vec![plan.plainest, plan.safer])
    }

    /// Plans what becomes of the lists that the level has, and makes `expected` say so.
    fn plan(
        &self,
        entry: &Entry,
        fates: &[Option<ListChange<'_>>],
        expected: &mut LevelRecord,
    ) -> Plan {
        let (mut plan, records) = (Plan::default(), std::mem::take(&mut expected.move_lists));
        let (mut passed, mut top, mut follows_list) = (entry.span.start, None, false);
        for ((list, mut record), fate) in entry.move_lists().iter().zip(records).zip(fates) {
            let above = content_end(&self.text, Span::new(passed, list.lines.start));
            let is_below_board = list.lines.start >= entry.board.span.end;
            top = top.or(is_below_board.then_some(above));
            passed = list.lines.end;
            if let Some(change @ (ListChange::Remove(_) | ListChange::Withdraw(_))) = fate {
                plan.plainest.push(TextEdit::delete(Span::new(above, list.lines.end)));
                plan.safer.push(TextEdit::delete(list.lines));
                let keeps_notes = matches!(change, ListChange::Remove(_));
                if follows_list || !keeps_notes {
                    self.cut_notes(list, &mut plan);
                }
                for (&span, remark) in
                    list.remarks.iter().zip(&record.remarks).filter(|_| keeps_notes)
                {
                    match expected.adopt(remark) {
                        worded if follows_list => plan.raised.push(worded),
                        worded if worded != *remark => plan.both(self.put(span, &worded)),
                        _ => {}
                    }
                }
                continue;
            }
            if let Some(ListChange::Replace(_, moves)) = fate {
                (record.name, record.moves) = (list.label_for(moves), Move::spell(moves));
                let (in_place, anew) = self.rewrite_list(list, &record);
                plan.plainest.extend(in_place);
                plan.safer.push(anew);
            }
            follows_list |= is_below_board;
            expected.move_lists.push(record);
        }
        if let Some(top) = top.filter(|_| !plan.raised.is_empty()) {
            let lines = format!("\n{}\n", plan.raised.join("\n"));
            plan.both(self.put_lines(Span::at(top), &lines));
        }
        plan
    }

    fn cut_notes(&self, list: &MoveList, plan: &mut Plan) {
        let mut passed = list.lines.end;
        for span in &list.remarks {
            let start = self.text[..span.start].rfind(['\n', '\r']).map_or(0, |at| at + 1);
            let above = content_end(&self.text, Span::new(passed, start));
            let mut rest = lines(&self.text, Span::new(span.end, self.outline.end));
            passed = rest.next().map_or(span.end, |rest| rest.span.end);
            plan.both(TextEdit::delete(Span::new(above, passed)));
        }
    }

    /// Two ways to give a list another label and other moves: in place, and anew.
    pub(super) fn rewrite_list(
        &self,
        old: &MoveList,
        new: &ListRecord,
    ) -> (Vec<TextEdit>, TextEdit) {
        let mut in_place = Vec::new();
        if new.name != old.name() {
            in_place.push(match &old.label {
                Some(label) => TextEdit::new(label.span, &new.name),
                None => self.put(Span::at(old.lines.start), &format!("{}\n", new.name)),
            });
        }
        if new.moves != old.written {
            in_place.push(self.put(old.span, &write::moves(&new.moves)));
        }
        let bare = ListRecord { remarks: Vec::new(), ..new.clone() };
        (in_place, self.put(old.lines, &write::move_list(&bare)))
    }
}

impl Plan {
    fn both(&mut self, edit: TextEdit) {
        self.plainest.push(edit.clone());
        self.safer.push(edit);
    }
}
