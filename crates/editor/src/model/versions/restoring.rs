//! Bringing a version into the pack.

use sokoforge_engine::Outcome;
use sokoforge_format::{Entry, LevelId, ListChange, MoveList, Pack, Refusal, Syntax};

use super::history::History;
use super::version::{Version, holds};
use crate::model::{Document, Done, Shell, WindowRequest};

const NO_SOLUTIONS: &str = " This file holds no solutions.";

/// Gives the level in view the version's board, rules and move lists. Its title and notes stay.
pub(super) fn restore(
    version: &Version,
    number: usize,
    document: &mut Document,
    shell: &mut Shell,
) -> Done {
    if let Ok(rules) = version.entry.rules() {
        document.change(|pack, entry| pack.set_rules(entry, rules))?;
    }
    if document.draft() != version.draft() {
        document.change(|pack, entry| pack.set_board(entry, version.draft()))?;
    }
    let holds_lists = document.pack().syntax() == Syntax::Sok;
    if holds_lists {
        restore_lists(version, document)?;
    }
    let lack = if holds_lists || version.entry.move_lists().is_empty() { "" } else { NO_SOLUTIONS };
    shell.tell(format!("Restored version {number}. Undo takes it back.{lack}"));
    shell.ask_window(WindowRequest::Fit);
    Ok(())
}

fn restore_lists(version: &Version, document: &mut Document) -> Done {
    for index in (0..document.entry()?.move_lists().len()).rev() {
        let entry = document.entry()?;
        let list = &entry.move_lists()[index];
        if !holds(&version.entry, list) && is_for_another_board(list, entry, document.pack()) {
            document
                .change(|pack, entry| pack.change_lists(entry, &[ListChange::Withdraw(index)]))?;
        }
    }
    let present = document.entry()?.clone();
    let records = version.pack.record(version.entry.index()).unwrap_or_default().move_lists;
    for (list, record) in version.entry.move_lists().iter().zip(&records) {
        if !holds(&present, list) {
            document.change(|pack, entry| pack.add_list(entry, record))?;
        }
    }
    Ok(())
}

/// Such a list stays with the version that was kept before restoring.
fn is_for_another_board(list: &MoveList, entry: &Entry, pack: &Pack) -> bool {
    if list.is_reverse() || list.typo(pack.text()).is_some() || entry.shares_notes_with(list) {
        return false;
    }
    match entry.level().ok().and_then(|level| list.replay(&level)).map(|replay| replay.outcome) {
        Some(Outcome::Solved) => false,
        Some(Outcome::Unfinished) => list.is_labelled_solution(),
        Some(Outcome::Blocked(_)) | None => true,
    }
}

/// Adds the version after the level in view, and goes there.
pub(super) fn add_as_level(
    version: &Version,
    number: usize,
    document: &mut Document,
    shell: &mut Shell,
) -> Done {
    let original = document.entry()?;
    let index = original.index() + 1;
    let name = original.title().map_or_else(|| original.caption(), Into::into);
    let lack = insert(version, index, None, document)?;
    let own =
        if version.name.is_empty() { format!("version {number}") } else { version.name.clone() };
    document.change(|pack, entry| pack.set_title(entry, &format!("{name} ({own})")))?;
    shell.tell(format!("Added version {number} as level {}.{lack}", index + 1));
    Ok(())
}

impl History {
    /// Adds its last version to the end of the pack, with the `id` that the level had, and goes there.
    pub(in crate::model) fn bring_back(
        &self,
        id: Option<LevelId>,
        document: &mut Document,
        shell: &mut Shell,
    ) -> Done {
        let (last, index) =
            (self.last().ok_or(Refusal::Missing("version"))?, document.pack().len());
        let lack = insert(last, index, id, document)?;
        shell.tell(format!("Brought it back as level {}.{lack}", index + 1));
        Ok(())
    }
}

/// Returns a sentence on what the pack cannot hold, or nothing.
fn insert(
    version: &Version,
    index: usize,
    id: Option<LevelId>,
    document: &mut Document,
) -> Result<&'static str, Refusal> {
    let pack = document.pack();
    let loses_lists = pack.syntax() != Syntax::Sok && !version.entry.move_lists().is_empty();
    let edit = if loses_lists {
        pack.add_level(index, version.draft())?
    } else {
        pack.copy_levels(index, &version.pack, &[version.entry.index()])?
    };
    document.insert(&edit, index, id);
    if let Ok(rules) = version.entry.rules() {
        document.change(|pack, entry| pack.set_rules(entry, rules))?;
    }
    Ok(if loses_lists { NO_SOLUTIONS } else { "" })
}
