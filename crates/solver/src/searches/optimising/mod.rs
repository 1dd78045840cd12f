//! Searches for a better solution than a known one. Both kinds are a [`sweep::Sweep`], which counts
//! pushes and moves exactly. They differ in the positions that they let it visit.
//!
//! ```text
//! vicinity     the most promising ones near the known solution     finds gains
//! exact        all that might be on a better solution              proves that there is none
//! ```

mod anchors;
pub(crate) mod exact;
mod footwork;
mod layer;
pub(crate) mod line;
mod nearness;
mod sweep;
pub(crate) mod vicinity;
