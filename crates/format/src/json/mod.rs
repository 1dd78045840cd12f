//! Packs as JSON, for games. They are written whole and read back, but never edited: a game may have
//! added fields that mean nothing here.

pub(crate) mod read;
pub(crate) mod write;
