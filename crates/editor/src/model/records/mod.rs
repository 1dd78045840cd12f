//! Versions and attempts as they outlast the window: records that are only ever added to.
//!
//! A pack's text has no place for an id, of its own or of a level. So a log of *sightings* says which
//! pack had which text, and the pack's log says where each level stood in it. For a text that
//! another program wrote, both are told from the boards.

mod finding;
mod log;
mod notebook;
mod pages;

use std::collections::{BTreeMap, HashMap, HashSet};
use std::rc::Rc;

use serde::{Deserialize, Serialize};
use sokoforge_format::{LevelId, Pack, Refusal};

pub(crate) use self::finding::{Found, Sought};
pub(crate) use self::log::{Addition, FORMAT, Log};
use self::log::{Arrangement, Fact, LevelKey, Line, PackId, Sighting, WHOLE_PACK};
pub(super) use self::log::{Clock, Stamp, hash};
pub(crate) use self::notebook::Notebook;
use self::pages::Page;
use super::playing::Attempts;
use super::versions::{History, Versions};
use super::{Document, Done, Platform, Playtests, Request, Shell};

pub(super) struct Records {
    clock: Clock,
    platform: Platform,
    /// The pack as its file has it. `known` holds its ids, and the first is the log to add to.
    filed: Sought,
    /// Until the host has answered, a level that has a key could get a second one.
    is_awaited: bool,
    /// Whether the stored records were taken up since the pack was opened.
    is_found: bool,
    is_sighted: bool,
    /// Whether a level has got its key since records were last stored.
    has_new_keys: bool,
    /// The levels that the pack had before its file was last reloaded.
    familiar: HashSet<LevelId>,
    arrangement: Arrangement,
    /// Where the log says that each key stands in the arrangement.
    placed: HashMap<LevelKey, Option<usize>>,
    /// Also for levels that are deleted, since undo may bring them back.
    keys: HashMap<LevelId, LevelKey>,
    /// The pages that fit no level, each with its versions.
    loose: Vec<(Page, History)>,
}

/// What unsaved work needs to find its records again.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Identity {
    packs: Vec<PackId>,
    /// By the indexes of their levels.
    keys: Vec<(usize, LevelKey)>,
    /// For each level, its index in the file. Empty if no level has come, gone or moved.
    pub(super) origins: Option<Vec<Option<usize>>>,
}

/// The parts whose work is recorded.
pub(super) struct Recorded<'a> {
    pub(super) versions: &'a mut Versions,
    pub(super) attempts: &'a mut Attempts,
    pub(super) playtests: &'a mut Playtests,
}

impl Records {
    /// `seed` is random, and tells this editor's records from those of any other.
    pub(super) fn new(seed: u64, platform: Platform) -> Self {
        Self {
            clock: Clock::new(seed),
            platform,
            filed: Sought::default(),
            is_awaited: true,
            is_found: false,
            is_sighted: false,
            has_new_keys: false,
            familiar: HashSet::new(),
            arrangement: Arrangement::default(),
            placed: HashMap::new(),
            keys: HashMap::new(),
            loose: Vec::new(),
        }
    }

    pub(super) fn change_pack(&mut self, document: &mut Document, shell: &mut Shell) {
        let Identity { packs, keys, .. } = document.recovered.take().unwrap_or_default();
        let with_id = |(index, key)| Some((document.pack().id(index)?, key));
        self.keys = keys.into_iter().filter_map(with_id).collect();
        (self.filed.known, self.is_found, self.loose) = (packs, false, Vec::new());
        self.file(Rc::clone(document.opened()), document);
        self.seek(shell);
    }

    /// Another program has written the file. If that was an editor, it has records too.
    pub(super) fn follow_reload(&mut self, document: &Document, shell: &mut Shell) {
        self.familiar = self.filed.pack.ids().collect();
        self.file(Rc::new(document.pack().clone()), document);
        self.seek(shell);
    }

    pub(super) fn follow_save(&mut self, document: &Document) {
        if !self.filed.pack.ids().eq(document.pack().ids()) {
            self.begin_arrangement();
        }
        self.is_sighted &= self.filed.pack.text() == document.pack().text()
            && self.filed.path.as_deref() == document.path();
        self.file(Rc::new(document.pack().clone()), document);
    }

    fn file(&mut self, pack: Rc<Pack>, document: &Document) {
        self.filed = Sought {
            serial: document.serial(),
            pack,
            path: document.path().map(Into::into),
            has_place: self.platform == Platform::Desktop,
            known: std::mem::take(&mut self.filed.known),
        };
    }

    fn seek(&mut self, shell: &mut Shell) {
        self.is_awaited = true;
        shell.request(Request::FindRecords(self.filed.clone()));
    }

    fn begin_arrangement(&mut self) {
        (self.arrangement, self.is_sighted) = (Arrangement(self.clock.unique()), false);
        self.placed.clear();
    }

    /// Gives each level its page.
    pub(super) fn take_up(
        &mut self,
        found: Found,
        parts: &mut Recorded<'_>,
        document: &Document,
        shell: &mut Shell,
    ) {
        let Found { serial, mut packs, sighting, mut lines, latest, notebook } = found;
        if serial != document.serial() {
            return;
        }
        if !std::mem::replace(&mut self.is_found, true) {
            parts.versions.change_pack(document);
        }
        self.is_awaited = false;
        self.clock.pass(latest);
        let fresh = self.filed.text().unwrap_or_else(|| self.clock.unique());
        if packs.is_empty() {
            packs.push(PackId(fresh));
        }
        self.is_sighted =
            sighting.as_ref().is_some_and(|it| it.packs == packs && it.path == self.filed.place());
        self.arrangement = sighting.map_or(Arrangement(fresh), |it| it.arrangement);
        self.filed.known = packs;
        let migrated = notebook.missing_from(&lines, &mut self.clock);
        self.add(&migrated, shell);
        lines.extend(migrated);
        for line in lines.extract_if(.., |line| line.level == WHOLE_PACK) {
            if let Fact::Results(results) = line.fact {
                parts.playtests.adopt(results);
            }
        }
        self.hand_out(pages::of(lines), parts, document);
    }

    fn hand_out(&mut self, pages: Vec<Page>, parts: &mut Recorded<'_>, document: &Document) {
        let holders: HashMap<LevelKey, LevelId> =
            self.keys.iter().map(|(&level, &key)| (key, level)).collect();
        let (mut owned, mut unplaced) = (Vec::new(), Vec::new());
        self.placed.clear();
        for page in pages {
            let place = page.place_in(self.arrangement);
            self.placed.extend(page.keys.iter().filter_map(|&key| Some((key, place?))));
            match (page.keys.iter().find_map(|key| holders.get(key)), place) {
                (Some(&level), _) => owned.push((page, Some(level))),
                (None, Some(index)) => {
                    owned.push((page, index.and_then(|it| self.filed.pack.id(it))))
                }
                (None, None) => unplaced.push(page),
            }
        }
        // A page that was loose before a reload is for none of the levels that were there then.
        let were_loose: HashSet<LevelKey> = self.loose.drain(..).flat_map(|it| it.0.keys).collect();
        let (old, new) = unplaced
            .into_iter()
            .partition(|it: &Page| it.keys.iter().any(|key| were_loose.contains(key)));
        for (pages, mut taken) in [(new, HashSet::new()), (old, self.familiar.clone())] {
            let pages: Vec<Page> = pages;
            taken.extend(owned.iter().filter_map(|(_, owner)| *owner));
            let owners = pages::owners(&pages, [&self.filed.pack, document.pack()], taken);
            owned.extend(pages.into_iter().zip(owners));
        }
        let indexes: HashMap<LevelId, usize> = self.filed.pack.ids().zip(0..).collect();
        for (page, owner) in owned {
            let Some(level) = owner else {
                let history = History::of(&page.versions);
                self.loose.push((page, history));
                continue;
            };
            self.bind(level, &page, parts, indexes.get(&level).copied(), document);
        }
    }

    /// `index` is that of the level in the file.
    fn bind(
        &mut self,
        level: LevelId,
        page: &Page,
        parts: &mut Recorded<'_>,
        index: Option<usize>,
        document: &Document,
    ) {
        if let Some(&key) = page.keys.first() {
            self.keys.entry(level).or_insert(key);
            self.has_new_keys = true;
        }
        parts.versions.adopt(level, &page.versions);
        if page.attempts.is_empty() {
            return;
        }
        let present = document.pack().index_of(level).and_then(|it| document.pack().entry(it));
        if let Some(entry) = present.or_else(|| self.filed.pack.entry(index?)) {
            parts.attempts.adopt(&entry, &page.attempts);
        }
    }

    /// The versions of levels that were not in the pack when it was opened.
    pub(super) fn loose(&self) -> impl Iterator<Item = &History> {
        self.loose.iter().map(|(_, history)| history)
    }

    /// Adds the level of the loose page at an index to the pack, with all its records.
    pub(super) fn bring_back(
        &mut self,
        index: usize,
        parts: &mut Recorded<'_>,
        document: &mut Document,
        shell: &mut Shell,
    ) -> Done {
        let (_, history) = self.loose.get(index).ok_or(Refusal::Missing("level"))?;
        history.bring_back(None, document, shell)?;
        let level = document.entry()?.id();
        let (page, _) = self.loose.remove(index);
        self.bind(level, &page, parts, None, document);
        Ok(())
    }

    /// Has all that is new stored. Returns whether the [`Identity`] has changed.
    pub(super) fn store(
        &mut self,
        parts: &mut Recorded<'_>,
        document: &mut Document,
        shell: &mut Shell,
    ) -> bool {
        if self.is_awaited {
            return false;
        }
        let (count, mut lines) = (self.keys.len(), Vec::new());
        let mut key = |level, clock: &mut Clock| {
            *self.keys.entry(level).or_insert_with(|| LevelKey(clock.tick().0))
        };
        for (level, at, attempt) in parts.attempts.take_unstored(&mut self.clock) {
            parts.versions.mark_worked_on(level);
            lines.push(Line {
                at,
                level: key(level, &mut self.clock),
                fact: Fact::Attempt(attempt),
            });
        }
        for (level, version) in parts.versions.take_unstored(document) {
            let level = key(level, &mut self.clock);
            lines.push(Line { at: self.clock.tick(), level, fact: Fact::Version(version) });
        }
        for results in parts.playtests.take_unstored() {
            let fact = Fact::Results(results);
            lines.push(Line { at: self.clock.tick(), level: WHOLE_PACK, fact });
        }
        if !lines.is_empty() && document.path().is_none() && self.filed.text().is_none() {
            document.mark_irreplaceable();
        }
        let has_new_keys = std::mem::take(&mut self.has_new_keys) || self.keys.len() > count;
        let has_records =
            !(self.keys.is_empty() && self.loose.is_empty()) || parts.playtests.has_results();
        if has_records && (!self.is_sighted || has_new_keys) {
            lines.extend(self.place_levels());
            self.sight(shell);
        }
        self.add(&lines, shell);
        has_new_keys
    }

    /// The lines that say where levels stand in the file, as far as the log does not yet.
    fn place_levels(&mut self) -> Vec<Line> {
        let loose = self.loose.iter().filter_map(|(page, _)| page.keys.first());
        let all = self.keys.values().chain(loose);
        let mut places: BTreeMap<LevelKey, Option<usize>> = all.map(|&key| (key, None)).collect();
        for (index, level) in self.filed.pack.ids().enumerate() {
            places.extend(self.keys.get(&level).map(|&key| (key, Some(index))));
        }
        if places.iter().any(|(key, index)| self.placed.get(key).is_some_and(|was| was != index)) {
            self.begin_arrangement();
        }
        places.retain(|&key, index| self.placed.insert(key, *index).is_none());
        let line = |(level, index)| Line {
            at: self.clock.tick(),
            level,
            fact: Fact::Placed(self.arrangement, index),
        };
        places.into_iter().map(line).collect()
    }

    fn sight(&mut self, shell: &mut Shell) {
        let (text, path) = (self.filed.text(), self.filed.place());
        if std::mem::replace(&mut self.is_sighted, true) || (text.is_none() && path.is_none()) {
            return;
        }
        let sighting = Sighting {
            at: self.clock.tick(),
            packs: self.filed.known.clone(),
            text: text.unwrap_or_default(),
            arrangement: self.arrangement,
            path,
            boards: self.filed.boards(),
        };
        let lines = log::write(&[sighting]);
        shell.request(Request::AddRecords(Addition { log: Log::Packs, lines, is_hurried: false }));
    }

    fn add(&self, lines: &[Line], shell: &mut Shell) {
        let Some(&pack) = self.filed.known.first().filter(|_| !lines.is_empty()) else { return };
        shell.request(Request::AddRecords(Addition {
            log: Log::Pack(pack),
            lines: log::write(lines),
            is_hurried: lines.iter().all(|line| matches!(line.fact, Fact::Attempt(_))),
        }));
    }

    pub(super) fn identity(&self, pack: &Pack) -> Identity {
        let with_key = |(index, level)| Some((index, *self.keys.get(&level)?));
        let keys = pack.ids().enumerate().filter_map(with_key).collect();
        let mut origins = Vec::new();
        if !self.filed.pack.ids().eq(pack.ids()) {
            let indexes: HashMap<LevelId, usize> = self.filed.pack.ids().zip(0..).collect();
            origins.extend(pack.ids().map(|level| indexes.get(&level).copied()));
        }
        Identity { packs: self.filed.known.clone(), keys, origins: Some(origins) }
    }
}

#[cfg(test)]
impl Records {
    /// The attempts of levels that are not in the pack.
    pub(super) fn loose_lines(&self) -> Vec<(Vec<sokoforge_engine::Move>, usize)> {
        self.loose.iter().flat_map(|(page, _)| Attempts::lines_in(&page.attempts)).collect()
    }
}
