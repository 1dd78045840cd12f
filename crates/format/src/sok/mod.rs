//! Plain-text packs: XSB and SOK. `docs/reference/format.md` defines the grammar.

mod bare_titles;
mod boards;
pub(crate) mod items;
pub(crate) mod jsoko;
pub(crate) mod keys;
mod lead;
pub(crate) mod long_lines;
pub(crate) mod outline;
pub(crate) mod placement;
pub(crate) mod prose;
pub(crate) mod read;
pub(crate) mod rows;
pub(crate) mod typos;
pub(crate) mod write;
