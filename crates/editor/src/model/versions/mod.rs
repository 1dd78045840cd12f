//! Each level's earlier states. They stand beside the pack and its undo history, by the level's id.

mod comparing;
mod history;
mod restoring;
mod stored;
mod version;

use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use sokoforge_assistant::RateTask;
use sokoforge_assistant::tasks::Search;
use sokoforge_engine::{Comparison, Draft};
use sokoforge_format::{LevelId, Pack, Refusal, Revision, Syntax};

pub(crate) use self::comparing::{Choice, Comparing};
pub(crate) use self::history::History;
use self::history::Kept;
pub(super) use self::stored::StoredVersion;
pub(crate) use self::version::{Moment, Standing, Version};
use super::assistant::{Asking, Ratings, Situation};
use super::{
    Action, Assist, Dialog, Document, Done, Named, ReadFor, Reply, Selection, Shell, Stage,
};

#[derive(Default)]
pub(crate) struct Versions {
    /// Whether the panel or the dialog shows them.
    is_shown: bool,
    /// The index of the version that the level in view is, if it is one.
    pub(crate) present: Option<usize>,
    /// While the dialog is open.
    pub(crate) comparing: Option<Comparing>,
    /// Also for deleted ones, since undo may bring them back.
    histories: HashMap<LevelId, History>,
    /// The pack as it was opened, from which a level gets its first version.
    opened: Rc<Pack>,
    /// The state of the level in view that `present` is for.
    seen: Option<Revision>,
    /// Whether a pause on that state could still keep a version.
    awaits_pause: bool,
    /// For the version of a level that has an index.
    asking: Option<(LevelId, usize, Asking<RateTask>)>,
    /// The levels that may have a version to store.
    changed: Vec<LevelId>,
}

/// What the views of the versions ask for, besides commands.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Recall {
    Compare([Choice; 2]),
    /// For the version at an index.
    Restore(usize),
    AddAsLevel(usize),
    Name(usize),
    /// For a level that was deleted since the pack was opened.
    BringBack(LevelId),
}

impl Versions {
    /// Those of the level in view, the oldest first.
    pub(crate) fn of(&self, document: &Document) -> &[Version] {
        document.level_id().map_or(&[], |id| self.of_level(id))
    }

    pub(super) fn of_level(&self, level: LevelId) -> &[Version] {
        self.histories.get(&level).map_or(&[], |history| &history.versions)
    }

    /// Those of the levels that were deleted since the pack was opened.
    pub(super) fn deleted(&self, pack: &Pack) -> Vec<(LevelId, &History)> {
        let present: HashSet<LevelId> =
            pack.ids().filter(|level| self.histories.contains_key(level)).collect();
        let all = self.histories.iter().map(|(&level, history)| (level, history));
        let mut deleted: Vec<_> = all.filter(|(level, _)| !present.contains(level)).collect();
        deleted.sort_by_key(|(level, _)| *level);
        deleted
    }

    pub(super) fn adopt(&mut self, level: LevelId, records: &[StoredVersion]) {
        self.histories.entry(level).or_default().adopt(records);
        self.changed.push(level);
        self.seen = None;
    }

    /// From now on, all of its versions are stored.
    pub(super) fn mark_worked_on(&mut self, level: LevelId) {
        if let Some(history) = self.histories.get_mut(&level).filter(|it| !it.is_worked_on) {
            history.is_worked_on = true;
            self.changed.push(level);
        }
    }

    /// Marks the levels that the file no longer has as they were opened.
    pub(super) fn follow_file(&mut self, pack: &Pack) {
        let mut unchanged = HashSet::new();
        for (index, level) in pack.ids().enumerate() {
            let history = self.histories.get(&level).filter(|it| !it.is_worked_on);
            if history
                .is_some_and(|it| pack.entry(index).is_some_and(|e| it.index_of(&e).is_some()))
            {
                unchanged.insert(level);
            }
        }
        let mut levels: Vec<LevelId> = self.histories.keys().copied().collect();
        levels.sort_unstable();
        for level in levels.into_iter().filter(|level| !unchanged.contains(level)) {
            self.mark_worked_on(level);
        }
    }

    /// The records of what has changed.
    pub(super) fn take_unstored(&mut self, document: &Document) -> Vec<(LevelId, StoredVersion)> {
        if let Some(level) = document.level_id() {
            if self.is_shown || self.present.is_none() {
                self.mark_worked_on(level);
            }
            if self.of_level(level).iter().any(Version::is_newly_solved) {
                self.changed.push(level);
            }
        }
        let mut records = Vec::new();
        for level in std::mem::take(&mut self.changed) {
            let history = self.histories.get_mut(&level).filter(|it| it.is_worked_on);
            let versions = history.into_iter().flat_map(|it| &mut it.versions);
            records.extend(versions.filter_map(Version::take_unstored).map(|it| (level, it)));
        }
        records
    }

    /// One side of the comparison.
    pub(crate) fn chosen(&self, choice: Choice, document: &Document) -> Option<&Version> {
        choice.among(self.of(document), self.comparing.as_ref()?.now.as_ref())
    }

    /// Whether restoring the version at an index would bring anything back.
    pub(crate) fn can_restore(&self, index: usize, document: &Document) -> bool {
        let Some((version, entry)) = self.of(document).get(index).zip(document.entry().ok()) else {
            return false;
        };
        let lacks_lists = || {
            document.pack().syntax() == Syntax::Sok && !version::holds_all(entry, &version.entry)
        };
        !version.has_board_of(entry) || lacks_lists()
    }

    pub(super) fn change_pack(&mut self, document: &Document) {
        *self = Self { opened: Rc::clone(document.opened()), ..Self::default() };
    }

    /// Keeps what an action is about to replace, or has just saved.
    pub(super) fn prepare_for(
        &mut self,
        action: &Action,
        selection: &Selection,
        document: &Document,
    ) {
        use super::commands::all::*;
        match action {
            Action::Command(Levels(DeleteLevel | CutLevels)) => {
                for index in selection.indexes(document) {
                    let Some(level) = document.pack().id(index) else { continue };
                    let history = self.histories.entry(level).or_default();
                    history.keep_whole(document.pack(), index);
                    (history.is_begun, self.seen) = (true, None);
                    self.changed.push(level);
                    self.mark_worked_on(level);
                }
            }
            Action::Command(Design(TakeSuggestion)) | Action::Assist(Assist::Take(_)) => {
                self.keep_in_view(Moment::BeforeSuggestion, document);
            }
            Action::Command(Moves(UseAsStart) | Edits(Widen | Cut)) => {
                self.keep_in_view(Moment::BeforeRedrawing, document);
            }
            Action::Recall(Recall::Restore(_)) => {
                self.keep_in_view(Moment::BeforeRestoring, document);
            }
            Action::Reply(Reply::Saved(Ok(_))) => self.keep_all(Moment::Saved, document),
            Action::Reply(Reply::Read(ReadFor::Reload(_), _)) => {
                self.keep_all(Moment::BeforeReloading, document)
            }
            _ => {}
        }
    }

    fn keep(&mut self, index: usize, moment: Moment, pack: &Pack) -> Option<Kept> {
        let level = pack.id(index)?;
        let history = self.histories.get_mut(&level).filter(|it| it.is_begun)?;
        let kept = history.keep(pack, index, moment)?;
        if kept.has_changed {
            history.is_worked_on = true;
            self.changed.push(level);
        }
        if kept.is_new {
            self.seen = None;
        }
        Some(kept)
    }

    fn keep_in_view(&mut self, moment: Moment, document: &Document) -> Option<Kept> {
        self.keep(document.place().index, moment, document.pack())
    }

    fn keep_all(&mut self, moment: Moment, document: &Document) {
        for index in 0..document.pack().len() {
            self.keep(index, moment, document.pack());
        }
    }

    pub(super) fn keep_by_hand(&mut self, document: &Document, shell: &mut Shell) {
        if let Some(level) = document.level_id() {
            self.mark_worked_on(level);
        }
        match self.keep_in_view(Moment::ByHand, document) {
            Some(Kept { index, has_changed: true, .. }) => {
                shell.tell(format!("Kept as version {}.", index + 1))
            }
            Some(kept) => {
                shell.tell(format!("This is kept already, as version {}.", kept.index + 1))
            }
            None => shell.complain("There is nothing to keep until something is drawn."),
        }
    }

    pub(super) fn act(
        &mut self,
        recall: Recall,
        document: &mut Document,
        shell: &mut Shell,
    ) -> Done {
        let version = |index| self.of(document).get(index).ok_or(Refusal::Missing("version"));
        match recall {
            Recall::Compare(choices) => {
                self.compare(choices, document)?;
                shell.ask(Dialog::Compare);
                return Ok(());
            }
            Recall::Restore(index) => {
                restoring::restore(version(index)?, index + 1, document, shell)?
            }
            Recall::AddAsLevel(index) => {
                restoring::add_as_level(version(index)?, index + 1, document, shell)?
            }
            Recall::Name(index) => {
                shell.ask(Dialog::Rename(Named::Version(index), version(index)?.name.clone()));
            }
            Recall::BringBack(level) => {
                let is_deleted = document.pack().index_of(level).is_none();
                let history = self.histories.get(&level).filter(|_| is_deleted);
                history.ok_or(Refusal::Missing("level"))?.bring_back(
                    Some(level),
                    document,
                    shell,
                )?
            }
        }
        shell.dialog.take_if(|dialog| *dialog == Dialog::Compare);
        Ok(())
    }

    /// Names the version at an index, of the level in view.
    pub(super) fn name(&mut self, index: usize, name: &str, document: &Document) -> Done {
        let level = document.entry()?.id();
        let version = self.histories.get_mut(&level).and_then(|it| it.versions.get_mut(index));
        name.trim().clone_into(&mut version.ok_or(Refusal::Missing("version"))?.name);
        self.mark_worked_on(level);
        self.changed.push(level);
        Ok(())
    }

    fn compare(&mut self, choices: [Choice; 2], document: &Document) -> Done {
        let (pack, index) = (document.pack(), document.place().index);
        let revision = pack.revision(index).ok_or(Refusal::Missing("level"))?;
        let (now, blank) = (Version::of(pack, index, Moment::Paused), Draft::default());
        let [left, right] =
            choices.map(|choice| match choice.among(self.of(document), now.as_ref()) {
                Some(version) => Ok(version.draft()),
                None if choice == Choice::Now => Ok(&blank),
                None => Err(Refusal::Missing("version")),
            });
        let comparison = Comparison::turned(left?, right?);
        self.comparing = Some(Comparing { choices, comparison, now, revision });
        Ok(())
    }

    /// `is_played` if the user has made moves of their own on the board in view.
    pub(super) fn update(
        &mut self,
        situation: &Situation<'_>,
        ratings: &Ratings,
        is_played: bool,
        shell: &mut Shell,
    ) {
        let document = situation.document;
        let revision = document.pack().revision(document.place().index);
        // A comparison is of one level as it was, which a reload or a stored gain can change.
        self.comparing.take_if(|comparing| {
            shell.dialog != Some(Dialog::Compare) || Some(comparing.revision) != revision
        });
        shell.dialog.take_if(|dialog| *dialog == Dialog::Compare && self.comparing.is_none());

        self.begin_history(document);
        if is_played {
            self.keep_in_view(Moment::Played, document);
        }
        self.follow(document);
        self.keep_on_pause(situation);
        self.follow(document);
        self.learn_from_the_present(situation, ratings);
        self.ask(situation);
    }

    /// Keeps a level as it was opened, when it first comes into view.
    fn begin_history(&mut self, document: &Document) {
        let Some(id) = document.level_id() else { return };
        let history = self.histories.entry(id).or_default();
        if std::mem::replace(&mut history.is_begun, true) {
            return;
        }
        let (pack, index, moment) = match self.opened.index_of(id) {
            Some(index) => (&*self.opened, index, Moment::Opened),
            None => (document.pack(), document.place().index, Moment::Added),
        };
        history.keep(
            pack,
            index,
            if history.versions.is_empty() { moment } else { Moment::Reopened },
        );
        history.is_worked_on |= moment == Moment::Added;
        self.changed.push(id);
    }

    /// Finds the level in view among its versions, after each change to either.
    fn follow(&mut self, document: &Document) {
        let revision = document.pack().revision(document.place().index);
        if revision.is_some() && self.seen == revision {
            return;
        }
        (self.seen, self.present, self.awaits_pause) = (revision, None, false);
        let Ok(entry) = document.entry() else { return };
        let Some(history) = self.histories.get_mut(&entry.id()) else { return };
        if history.gain_solutions(document.pack(), entry) {
            history.is_worked_on = true;
            self.changed.push(entry.id());
        }
        self.present = history.index_of(entry);
        self.awaits_pause = self.present.is_none();
    }

    fn keep_on_pause(&mut self, situation: &Situation<'_>) {
        let Situation { document, checks, .. } = situation;
        let is_solvable = checks.verdicts.best(document).is_some();
        self.awaits_pause &= checks.verdicts.has_question();
        if !(self.awaits_pause
            && situation.is_at_rest()
            && (is_solvable || checks.verdicts.current.is_some()))
        {
            return;
        }
        self.awaits_pause = false;
        let Ok(entry) = document.entry() else { return };
        if self.histories.get(&entry.id()).is_some_and(|it| it.is_worth_keeping(entry, is_solvable))
        {
            self.keep_in_view(Moment::Paused, document);
        }
    }

    pub(super) fn awaits_pause(&self) -> bool {
        self.awaits_pause
    }

    /// What is found for the level in view holds for the version with its board.
    fn learn_from_the_present(&mut self, situation: &Situation<'_>, ratings: &Ratings) {
        let Situation { document, checks, .. } = situation;
        let history = document.level_id().and_then(|id| self.histories.get_mut(&id));
        let kept = history.zip(self.present).map(|(history, index)| &mut history.versions[index]);
        let now = self.comparing.as_mut().and_then(|comparing| comparing.now.as_mut());
        for version in kept.into_iter().chain(now) {
            version.learn(checks.verdicts.best(document), checks.verdicts.current.as_ref());
            version.rating = ratings.of(document.pack(), document.place().index).or(version.rating);
        }
    }

    /// Has the versions that are on show solved and rated, one at a time and the newest first.
    fn ask(&mut self, situation: &Situation<'_>) {
        self.is_shown = situation.panel == super::Panel::Versions || self.comparing.is_some();
        let mut asked = self.asking.take();
        let Some(id) = situation.document.level_id().filter(|_| self.is_shown) else { return };
        let Some(history) = self.histories.get_mut(&id) else { return };
        for (index, version) in history.versions.iter_mut().enumerate().rev() {
            let own = asked.take_if(|(level, at, _)| (*level, *at) == (id, index));
            let Some(mut asking) = own.map(|it| it.2).or_else(|| version.task().map(Asking::new))
            else {
                continue;
            };
            match asking.news(situation.checks.agenda()) {
                Some(outcome) if asking.stage() == Stage::Done => {
                    version.take_answer(&outcome.rated)
                }
                _ => return self.asking = Some((id, index, asking)),
            }
        }
    }

    pub(super) fn search(&self) -> Option<Search> {
        self.asking.as_ref()?.2.wanted()
    }
}
