//! A link to the level in view, which only a browser has an address for.

use sokoforge_format::{Pack, Pick};

use super::{Document, Done, Request, Shell, WindowRequest};

/// The level goes without its moves, which would spoil it and make the link long.
pub(super) fn ask_for_link(document: &Document, shell: &mut Shell) -> Done {
    let pick = Pick::new(document.pack(), document.place().index);
    let mut alone = Pack::default().with_levels(&[pick])?;
    while let Some(entry) = alone.entry(0).filter(|entry| !entry.move_lists().is_empty()) {
        alone.apply(&alone.remove_moves(&entry, 0)?);
    }
    shell.request(Request::Link(alone.text().into()));
    Ok(())
}

pub(super) fn copy(link: String, shell: &mut Shell) {
    shell.ask_window(WindowRequest::Copy(link));
    shell.tell("Copied a link to this level. It is in the address bar too.");
}
