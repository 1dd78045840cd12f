//! The move lists that are stored with the level in view.

use sokoforge_engine::{Move, Score};
use sokoforge_format::Refusal;
use sokoforge_lint::{Keeping, NotKept};

use super::levels::counted;
use super::{
    Checks, Dialog, Document, Done, Extent, ListEdit, Optimising, Playing, Shell, WindowRequest,
};

/// Stores moves that the user has played, however long they are.
pub(super) fn keep(moves: &[Move], document: &mut Document, shell: &mut Shell) -> Done {
    let length = document.pack().text().len();
    document.change(|pack, entry| pack.add_solution(entry, moves))?;
    if document.pack().text().len() == length {
        shell.tell("These moves are stored already.");
    } else {
        shell.tell(format!("Kept your solution: {}.", Score::of(moves).in_words()));
    }
    Ok(())
}

/// Stores the solver's solution, if it is a gain.
pub(super) fn keep_found(
    keeping: Keeping,
    checks: &Checks,
    document: &mut Document,
    shell: &mut Shell,
) -> Done {
    let moves = checks.solution().ok_or(Refusal::Missing("solution from the solver"))?;
    match sokoforge_lint::keep(document.pack(), document.entry()?, &[moves.into()], keeping) {
        Ok(kept) if kept.stored.is_empty() => shell.tell("A solution as good is stored already."),
        Ok(kept) => {
            document.edit(&kept.edit, document.place());
            shell.tell(format!("Stored a solution in {}.", Score::of(moves).in_words()));
        }
        Err(NotKept::Refused(refusal)) => return Err(refusal),
        Err(reason) => shell.complain(format!("Not done: {reason}.")),
    }
    Ok(())
}

/// Deletes the solutions that are stale or beaten, in every level that has one that works.
pub(super) fn prune(document: &mut Document, shell: &mut Shell) -> Done {
    let (keeping, mut pruned) = (Keeping::default().with_prune(true), 0);
    for index in 0..document.pack().len() {
        let entry = document.pack().entry(index).ok_or(Refusal::Missing("level"))?;
        match sokoforge_lint::keep(document.pack(), &entry, &[], keeping) {
            Ok(kept) => {
                document.edit(&kept.edit, document.place());
                pruned += kept.pruned;
            }
            Err(NotKept::Refused(refusal)) => return Err(refusal),
            // Nothing is known of the solutions of a level that cannot be played.
            Err(_) => {}
        }
    }
    shell.tell(format!("Deleted {}.", counted(pruned, "stale or beaten solution")));
    Ok(())
}

pub(super) fn edit(
    index: usize,
    edit: ListEdit,
    checks: &Checks,
    optimising: &mut Optimising,
    playing: &mut Playing,
    document: &mut Document,
    shell: &mut Shell,
) -> Done {
    let list = document.entry()?.move_lists().get(index).ok_or(Refusal::Missing("move list"))?;
    match edit {
        ListEdit::Watch => playing.watch(&list.steps(), document, shell),
        ListEdit::Rename => shell.ask(Dialog::Rename(index, list.name().into())),
        ListEdit::Copy => shell.ask_window(WindowRequest::Copy(list.letters())),
        ListEdit::Delete => document.change(|pack, entry| pack.remove_moves(entry, index))?,
        ListEdit::Replace => keep_found(Keeping::replacing(index), checks, document, shell)?,
        ListEdit::Optimise if optimising.is_running() => {}
        ListEdit::Optimise => optimising.start(Extent::List(index), document)?,
    }
    Ok(())
}

/// Answers [`Dialog::Rename`].
pub(super) fn rename(index: usize, name: &str, document: &mut Document, shell: &mut Shell) -> Done {
    shell.dialog = None;
    document.change(|pack, entry| pack.rename_moves(entry, index, name))
}
