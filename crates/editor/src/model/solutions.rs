//! The move lists that are stored with the level in view.

use sokoforge_engine::{Move, Score};
use sokoforge_format::Refusal;

use super::{Checks, Dialog, Document, Done, ListEdit, Playing, Shell, WindowRequest};

pub(super) fn keep(moves: &[Move], document: &mut Document, shell: &mut Shell) -> Done {
    let length = document.pack().text().len();
    document.change(|pack, entry| pack.add_solution(entry, moves))?;
    if document.pack().text().len() == length {
        shell.tell("These moves are stored already.");
    } else {
        shell.tell(format!("Kept as Solution {}.", Score::of(moves)));
    }
    Ok(())
}

pub(super) fn edit(
    index: usize,
    edit: ListEdit,
    checks: &Checks,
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
        ListEdit::Replace => {
            let moves = checks.solution().ok_or(Refusal::Missing("solution from the solver"))?;
            document.change(|pack, entry| pack.replace_moves(entry, index, moves))?;
        }
    }
    Ok(())
}

/// Answers [`Dialog::Rename`].
pub(super) fn rename(index: usize, name: &str, document: &mut Document, shell: &mut Shell) -> Done {
    shell.dialog = None;
    document.change(|pack, entry| pack.rename_moves(entry, index, name))
}
