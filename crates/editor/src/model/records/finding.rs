//! Finding a pack's records, whatever its file is called by now.

use std::path::PathBuf;
use std::rc::Rc;

use sokoforge_format::Pack;

use super::log::{self, Line, Log, PackId, Sighting, Stamp, hash};
use super::notebook::Notebook;

const SAMPLED_LEVELS: usize = 1_000;
const SAMPLE: usize = 16;

/// A pack as its file has it.
#[derive(Clone, Debug, Default)]
pub(crate) struct Sought {
    /// That of the document.
    pub(super) serial: u64,
    pub(super) pack: Rc<Pack>,
    pub(crate) path: Option<PathBuf>,
    /// Whether the path tells one pack from another, which a download's name does not.
    pub(super) has_place: bool,
    /// The ids that it is known to have.
    pub(super) known: Vec<PackId>,
}

/// All that is stored for it.
#[derive(Clone, Debug)]
pub(crate) struct Found {
    pub(super) serial: u64,
    pub(super) packs: Vec<PackId>,
    /// The last of this very text.
    pub(super) sighting: Option<Sighting>,
    /// In the order of their stamps.
    pub(super) lines: Vec<Line>,
    pub(super) latest: Stamp,
    pub(super) notebook: Notebook,
}

impl Sought {
    /// `read` gives the parts of a log.
    pub(crate) fn find(
        &self,
        notebook: Notebook,
        mut read: impl FnMut(Log) -> Result<Vec<String>, String>,
    ) -> Result<Found, String> {
        let mut sightings: Vec<Sighting> = log::read(&read(Log::Packs)?).collect();
        sightings.sort_by_key(|sighting| sighting.at);
        let text = self.text();
        let mut packs = [self.packs_among(&sightings), self.known.clone()].concat();
        if packs.is_empty() {
            // Editors that open a text for the first time agree on this.
            packs.extend(text.map(PackId));
        }
        packs.sort_unstable();
        packs.dedup();
        let mut lines: Vec<Line> = Vec::new();
        for &pack in &packs {
            lines.extend(log::read::<Line>(&read(Log::Pack(pack))?));
        }
        lines.sort_by_key(|line| line.at);
        // A write that failed half-way is made again.
        lines.dedup_by_key(|line| (line.at, line.level));
        let latest = lines.last().map(|it| it.at).max(sightings.last().map(|it| it.at));
        Ok(Found {
            serial: self.serial,
            packs,
            sighting: sightings.into_iter().rfind(|it| Some(it.text) == text),
            lines,
            latest: latest.unwrap_or_default(),
            notebook,
        })
    }

    /// Those that had its text or its place. If none had, the one that had most of its boards.
    fn packs_among(&self, sightings: &[Sighting]) -> Vec<PackId> {
        let (text, place) = (self.text(), self.place());
        let is_own = |it: &&Sighting| Some(it.text) == text || place.is_some() && it.path == place;
        let own: Vec<PackId> =
            sightings.iter().filter(is_own).flat_map(|it| it.packs.clone()).collect();
        if !own.is_empty() || sightings.is_empty() {
            return own;
        }
        let boards = self.boards();
        let shared = |it: &Sighting| it.boards.iter().filter(|it| boards.contains(it)).count();
        let is_alike = |it: &&Sighting| 2 * shared(it) >= it.boards.len().max(boards.len()).max(1);
        let likest = sightings.iter().filter(is_alike).max_by_key(|it| shared(it));
        likest.map(|it| it.packs.clone()).unwrap_or_default()
    }

    /// The hash of its text. `None` while nothing is drawn, since all new packs are alike.
    pub(super) fn text(&self) -> Option<u64> {
        let is_drawn = self.pack.entries().any(|entry| !entry.draft().tiles().is_empty());
        is_drawn.then(|| hash(self.pack.text()))
    }

    pub(super) fn place(&self) -> Option<PathBuf> {
        // For a blank pack, even a name is better than nothing. JSON holds only paths that are text.
        let is_telling = self.has_place || self.text().is_none();
        self.path.clone().filter(|path| is_telling && path.to_str().is_some())
    }

    /// A MinHash sample, which stays much the same when some levels change.
    pub(super) fn boards(&self) -> Vec<u32> {
        let drawn = self.pack.entries().take(SAMPLED_LEVELS).map(|it| it.draft().to_string());
        let mut hashes: Vec<u32> =
            drawn.filter(|board| !board.is_empty()).map(|board| hash(&board) as u32).collect();
        hashes.sort_unstable();
        hashes.dedup();
        hashes.truncate(SAMPLE);
        hashes
    }
}
