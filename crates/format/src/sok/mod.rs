//! Plain-text packs: XSB and SOK. `docs/reference/format.md` defines the grammar.

mod boards;
pub(crate) mod guesses;
pub(crate) mod items;
pub(crate) mod jsoko;
pub(crate) mod keys;
pub(crate) mod long_lines;
pub(crate) mod outline;
pub(crate) mod read;
pub(crate) mod rows;
pub(crate) mod write;
