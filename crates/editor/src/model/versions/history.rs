//! The versions of one level. None is ever dropped, so each keeps its number.

use sokoforge_engine::Comparison;
use sokoforge_format::{Entry, Pack, Revision};

use super::version::{Moment, Standing, Version, holds_all};

/// How many squares have to differ from the last version for a pause to keep another. It is that of
/// a moved box at first, and grows by one for so many that pauses have kept, which bounds their number.
const FIRST_DISTANCE: usize = 2;
const PAUSES_PER_SQUARE: usize = 2;

#[derive(Default)]
pub(crate) struct History {
    /// The oldest first.
    pub(crate) versions: Vec<Version>,
    /// Until it is, its one version is the level as the file has it, and needs no record.
    pub(super) is_worked_on: bool,
    /// Whether the level has been in view since the pack was opened.
    pub(super) is_begun: bool,
    /// The state of the level that was last kept, and the index of its version.
    kept: Option<(Revision, usize)>,
}

impl History {
    /// For a level that is deleted, the state in which it went.
    pub(crate) fn last(&self) -> Option<&Version> {
        self.versions.last()
    }

    /// Sees to it that the last version is the level at an index, with all its text.
    pub(super) fn keep_whole(&mut self, pack: &Pack, level: usize) {
        let Some(mut version) = Version::of(pack, level, Moment::BeforeDeleting) else { return };
        if self.last().is_none_or(|last| last.pack.text() != version.pack.text()) {
            // An earlier version may have the same text.
            version.id = version.id.wrapping_add(self.versions.len() as u64);
            self.versions.push(version);
        }
    }

    /// The index of the version that has a level's board, and all its move lists.
    pub(super) fn index_of(&self, entry: &Entry) -> Option<usize> {
        self.versions.iter().rposition(|it| it.has_board_of(entry) && holds_all(&it.entry, entry))
    }

    /// Sees to it that the level at an index is among the versions. Returns which it is, and whether
    /// anything has changed. `None` if nothing is drawn.
    pub(super) fn keep(&mut self, pack: &Pack, level: usize, moment: Moment) -> Option<Kept> {
        let (revision, count) = (pack.revision(level)?, self.versions.len());
        let (index, has_gained) = match self.kept {
            Some((kept, index)) if kept == revision => (index, false),
            _ => self.find_or_add(pack, &pack.entry(level)?, moment)?,
        };
        self.kept = Some((revision, index));
        let version = &mut self.versions[index];
        let was = version.moment;
        version.moment = was.or(moment);
        let is_new = index == count;
        Some(Kept { index, is_new, has_changed: is_new || has_gained || version.moment != was })
    }

    fn find_or_add(&mut self, pack: &Pack, entry: &Entry, moment: Moment) -> Option<(usize, bool)> {
        let has_gained = self.gain_solutions(pack, entry);
        if let Some(index) = self.index_of(entry) {
            return Some((index, has_gained));
        }
        self.versions.push(Version::of(pack, entry.index(), moment)?);
        Some((self.versions.len() - 1, false))
    }

    /// Gives a version the move lists that were stored for its board since. Returns whether one did.
    pub(super) fn gain_solutions(&mut self, pack: &Pack, entry: &Entry) -> bool {
        if self.index_of(entry).is_some() {
            return false;
        }
        let is_earlier = |it: &&mut Version| it.has_board_of(entry) && holds_all(entry, &it.entry);
        let Some(earlier) = self.versions.iter_mut().rfind(is_earlier) else { return false };
        let Some(later) = Version::of(pack, entry.index(), earlier.moment) else { return false };
        later.succeed(earlier);
        true
    }

    /// Whether a draft that the user has paused on is worth a version: it has come far enough, or it
    /// can be solved and the last one could not.
    pub(super) fn is_worth_keeping(&self, entry: &Entry, is_solvable: bool) -> bool {
        let Some(last) = self.versions.last() else { return true };
        if is_solvable && !matches!(last.standing(), Standing::Solvable(_) | Standing::Solving) {
            return true;
        }
        let pauses = self.versions.iter().filter(|it| it.moment == Moment::Paused).count();
        Comparison::turned(last.draft(), entry.draft()).count
            >= FIRST_DISTANCE + pauses / PAUSES_PER_SQUARE
    }
}

pub(super) struct Kept {
    pub(super) index: usize,
    pub(super) is_new: bool,
    pub(super) has_changed: bool,
}
