//! A link to the level in view, which only a browser has an address for.

use sokoforge_format::{Holder, ListChange, Refusal};

use super::{Document, Done, Request, Shell, WindowRequest};

/// The level goes without its moves, which would spoil it and make the link long.
pub(super) fn ask_for_link(document: &Document, shell: &mut Shell) -> Done {
    let mut alone = document.pack().extract(&[document.place().index])?;
    let entry = alone.entry(0).ok_or(Refusal::Missing("level"))?;
    let removals: Vec<_> = (0..entry.move_lists().len()).map(ListChange::Remove).collect();
    alone.apply(&alone.change_lists(&entry, &removals)?);
    shell.request(Request::Link(alone.text().into()));
    Ok(())
}

pub(super) fn copy(link: String, document: &Document, shell: &mut Shell) {
    shell.ask_window(WindowRequest::Copy(link));
    let losses = document.pack().losses(&[document.place().index], Holder::Link);
    shell.tell_with_losses("Copied a link to this level. It is in the address bar too.", losses);
}
