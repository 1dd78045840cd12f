//! The stored form of records: logs of JSON lines, which are only ever added to.
//!
//! Each editor adds to a part of its own, so none can overwrite another. A reader joins the parts,
//! and puts their lines in the order of their stamps.

use std::fmt;
use std::path::PathBuf;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::model::playing::StoredAttempt;
use crate::model::playtests::StoredResults;
use crate::model::versions::StoredVersion;

/// Hosts store each version of the format apart, so a release never meets a later one.
pub(crate) const FORMAT: u32 = 1;
const WRITER_BITS: u32 = 24;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Log {
    /// [`Sighting`]s of all packs.
    Packs,
    /// The [`Line`]s of one.
    Pack(PackId),
}

/// Stays with a pack whatever its file is called.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub(crate) struct PackId(pub(super) u64);

/// Stays with a level however it is edited or moved.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub(super) struct LevelKey(pub(super) u64);

/// No level has this key, since a clock never gives it.
pub(super) const WHOLE_PACK: LevelKey = LevelKey(0);

/// One order of a pack's levels. Texts that have the same levels in the same order may share it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(super) struct Arrangement(pub(super) u64);

/// A Lamport timestamp: later than all that its writer had read, and unlike any other writer's.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub(in crate::model) struct Stamp(pub(super) u64);

pub(in crate::model) struct Clock {
    /// Random, for each run of the editor.
    seed: u64,
    count: u64,
}

/// A text that a pack was seen to have.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Sighting {
    pub(super) at: Stamp,
    /// More than one if editors began its records apart.
    pub(super) packs: Vec<PackId>,
    /// The hash of the text.
    pub(super) text: u64,
    pub(super) arrangement: Arrangement,
    /// Where its file was. A browser does not tell.
    pub(super) path: Option<PathBuf>,
    /// A sample of the hashes of its boards.
    pub(super) boards: Vec<u32>,
}

/// One record of one level.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Line {
    pub(super) at: Stamp,
    pub(super) level: LevelKey,
    #[serde(flatten)]
    pub(super) fact: Fact,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Fact {
    /// The level's index in an arrangement, or `None` if it is not in it.
    Placed(Arrangement, Option<usize>),
    Version(StoredVersion),
    Attempt(StoredAttempt),
    /// Of the whole pack, under [`WHOLE_PACK`].
    Results(StoredResults),
}

/// Lines for the host to add to a log.
#[derive(Debug)]
pub(crate) struct Addition {
    pub(crate) log: Log,
    pub(crate) lines: String,
    /// Whether they are only moves, which come too fast to wait for the disk.
    pub(crate) is_hurried: bool,
}

impl Clock {
    pub(super) fn new(seed: u64) -> Self {
        Self { seed, count: 0 }
    }

    pub(in crate::model) fn tick(&mut self) -> Stamp {
        self.count += 1;
        Stamp((self.count << WRITER_BITS) | (self.seed % (1 << WRITER_BITS)))
    }

    pub(super) fn pass(&mut self, Stamp(stamp): Stamp) {
        self.count = self.count.max(stamp >> WRITER_BITS);
    }

    /// A number that no other call gives, in any editor.
    pub(super) fn unique(&mut self) -> u64 {
        xxhash_rust::xxh3::xxh3_64_with_seed(&self.tick().0.to_le_bytes(), self.seed)
    }
}

/// It is stored, so it must not change with the compiler, as the standard hasher may.
pub(in crate::model) fn hash(text: &str) -> u64 {
    xxhash_rust::xxh3::xxh3_64(text.as_bytes())
}

pub(super) fn write(lines: &[impl Serialize]) -> String {
    lines.iter().filter_map(|line| Some(serde_json::to_string(line).ok()? + "\n")).collect()
}

/// Passes over a line that a crash has cut short.
pub(super) fn read<T: DeserializeOwned>(parts: &[String]) -> impl Iterator<Item = T> {
    parts.iter().flat_map(|part| part.lines()).filter_map(|line| serde_json::from_str(line).ok())
}

/// A name that is fit for a folder.
impl fmt::Display for Log {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Packs => f.write_str("packs"),
            Self::Pack(PackId(id)) => write!(f, "{id:016x}"),
        }
    }
}
