//! Packs in XML.

pub(crate) mod read;
pub(crate) mod write;
