//! What the grammar leaves open in loose text, and how it is decided.

pub(crate) mod bare_titles;
pub(crate) mod lead;
pub(crate) mod placement;
pub(crate) mod prose;
pub(crate) mod typos;
