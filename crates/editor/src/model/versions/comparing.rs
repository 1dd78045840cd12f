//! Two versions side by side.

use sokoforge_engine::Comparison;
use sokoforge_format::Revision;

use super::version::Version;

/// One side of a comparison.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Choice {
    /// The version at an index.
    Kept(usize),
    /// The level as it is.
    Now,
}

pub(crate) struct Comparing {
    /// The left and the right.
    pub(crate) choices: [Choice; 2],
    /// From the left to the right.
    pub(crate) comparison: Comparison,
    /// The level as it is. `None` while nothing is drawn.
    pub(super) now: Option<Version>,
    /// The state of the level that all this was made for.
    pub(super) revision: Revision,
}

impl Choice {
    pub(super) fn among<'a>(
        self,
        versions: &'a [Version],
        now: Option<&'a Version>,
    ) -> Option<&'a Version> {
        match self {
            Self::Kept(index) => versions.get(index),
            Self::Now => now,
        }
    }
}
