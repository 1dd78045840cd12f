//! Plain-text packs: XSB and SOK. `docs/format.md` defines the grammar.

mod boards;
pub(crate) mod items;
mod lead;
pub(crate) mod outline;
pub(crate) mod read;
pub(crate) mod rows;
pub(crate) mod write;
