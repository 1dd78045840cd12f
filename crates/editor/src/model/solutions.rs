//! The move lists that are stored with a level. Those of the solver give way to better ones. All
//! others are the designer's own, and only the designer removes them.

use sokoforge_engine::{Move, Score};
use sokoforge_format::{Entry, ListChange, ListRecord, MoveList, Refusal};
use sokoforge_solutions::{Kept, NotKept, is_disposable, keep_best};

use super::{Checks, Dialog, Document, Done, ListEdit, Named, Playing, Shell, WindowRequest};

/// Stores moves that the user has played, however long they are.
pub(super) fn keep_own(moves: &[Move], document: &mut Document, shell: &mut Shell) -> Done {
    let (record, entry) = (ListRecord::by_hand(moves), document.entry()?);
    let is_same =
        |list: &MoveList| !list.is_reverse() && list.letters().eq_ignore_ascii_case(&record.moves);
    let lists = entry.move_lists();
    match lists.iter().position(is_same) {
        None => document.change(|pack, entry| pack.add_list(entry, &record))?,
        Some(same) if lists[same].is_solvers() => rename(same, &record.name, document)?,
        Some(_) => {
            shell.tell("These moves are stored already.");
            return Ok(());
        }
    }
    shell.tell(format!("Kept your solution: {}.", Score::of(moves).in_words()));
    Ok(())
}

/// Stores found solutions as the best of a level, if they are a gain.
pub(super) fn store_best(
    entry: &Entry,
    found: &[Vec<Move>],
    document: &mut Document,
) -> Result<Kept, Refusal> {
    let kept = keep_best(document.pack(), entry, found).map_err(|reason| match reason {
        NotKept::Refused(refusal) => refusal,
        _ => Refusal::Missing("solution for this board"),
    })?;
    document.edit(&kept.edit, document.place());
    Ok(kept)
}

/// The same for the level in view, with a word on it.
pub(super) fn keep_found(moves: &[Move], document: &mut Document, shell: &mut Shell) -> Done {
    let entry = document.entry()?.clone();
    if store_best(&entry, &[moves.into()], document)?.stored.is_empty() {
        shell.tell("A solution as good is stored already.");
    } else {
        shell.tell(format!("Stored a solution in {}.", Score::of(moves).in_words()));
    }
    Ok(())
}

/// For a board that was redrawn along with a solution. The stale ones go that have no name of their
/// own, and stay with the version that was kept before.
pub(super) fn withdraw_spent(document: &mut Document) -> Done {
    let (entry, pack) = (document.entry()?.clone(), document.pack());
    let Ok(level) = entry.level() else { return Ok(()) };
    let is_spent = |list| is_disposable(pack, &entry, list) && list.solves(&level).is_none();
    let lists = entry.move_lists().iter().enumerate();
    let spent: Vec<_> = lists
        .filter(|(_, it)| is_spent(it))
        .map(|(index, _)| ListChange::Withdraw(index))
        .collect();
    if !spent.is_empty() {
        document.change(|pack, entry| pack.change_lists(entry, &spent))?;
    }
    Ok(())
}

/// Before a save: the present best takes the place of a solver's solution that is broken or beaten.
pub(super) fn mend_best(checks: &Checks, document: &mut Document) {
    let has_solvers = |entry: &Entry| entry.move_lists().iter().any(MoveList::is_solvers);
    for index in if document.is_dirty() { checks.outdated(document.pack()) } else { Vec::new() } {
        let Some(entry) = document.pack().entry(index).filter(has_solvers) else { continue };
        let found = Vec::from_iter(checks.found(document.pack(), index).map(Vec::from));
        // If it cannot, the finding stays.
        _ = store_best(&entry, &found, document);
    }
    document.seal();
}

pub(super) fn edit(
    index: usize,
    edit: ListEdit,
    playing: &mut Playing,
    document: &mut Document,
    shell: &mut Shell,
) -> Done {
    let list = document.entry()?.move_lists().get(index).ok_or(Refusal::Missing("move list"))?;
    match edit {
        ListEdit::Watch => playing.watch(&list.steps(), document, shell),
        ListEdit::Intend => super::ideas::intend(&list.moves(), document, shell)?,
        ListEdit::Rename => shell.ask(Dialog::Rename(Named::List(index), list.name().into())),
        ListEdit::Copy => {
            shell.ask_window(WindowRequest::Copy(list.letters()));
            shell.tell("Copied the moves.");
        }
        ListEdit::Delete => document.change(|pack, entry| pack.remove_moves(entry, index))?,
    }
    Ok(())
}

/// Answers [`Dialog::Rename`].
pub(super) fn rename(index: usize, name: &str, document: &mut Document) -> Done {
    document.change(|pack, entry| pack.rename_moves(entry, index, name))
}
