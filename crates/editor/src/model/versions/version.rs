//! One state of a level, and what is known of it.

use std::cell::OnceCell;

use serde::{Deserialize, Serialize};
use sokoforge_assistant::{RateTask, Rated, Rating};
use sokoforge_engine::{Draft, Level, Move, Outcome, Score};
use sokoforge_format::{Entry, MoveList, Pack, Revision, parse_moves};
use sokoforge_render::Ground;
use sokoforge_solutions::Solutions;
use sokoforge_solver::{Limits, Verdict};
use sokoforge_tasks::nodes;

use super::stored::Recorded;
use crate::model::records::hash;

pub(crate) struct Version {
    /// As a rule, the hash of the text that it first had.
    pub(super) id: u64,
    pub(crate) moment: Moment,
    /// The user's own, or nothing.
    pub(crate) name: String,
    pub(super) recorded: Option<Recorded>,
    pub(crate) rating: Option<Rating>,
    /// A pack of just this level.
    pub(super) pack: Pack,
    pub(super) entry: Entry,
    /// `None` unless it is fit for a verdict.
    level: Option<Level>,
    /// The best solution that is known, stored or not.
    pub(super) best: Option<Vec<Move>>,
    is_unsolvable: bool,
    /// Whether its own search has had its turn.
    is_searched: bool,
    ground: OnceCell<Ground>,
}

/// Why a version was kept.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Moment {
    Opened,
    Reopened,
    Added,
    Paused,
    Played,
    Saved,
    BeforeSuggestion,
    BeforeRestoring,
    BeforeRedrawing,
    BeforeReloading,
    BeforeDeleting,
    ByHand,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Standing {
    Unplayable,
    Solving,
    Unknown,
    Unsolvable,
    Solvable(Score),
}

impl Moment {
    pub(crate) fn label(self) -> &'static str {
        match self {
            Self::Opened => "As opened",
            Self::Reopened => "As reopened",
            Self::Added => "As added",
            Self::Paused => "While drawing",
            Self::Played => "Play-tested",
            Self::Saved => "As saved",
            Self::BeforeSuggestion => "Before a suggestion",
            Self::BeforeRestoring => "Before restoring",
            Self::BeforeRedrawing => "Before redrawing",
            Self::BeforeReloading => "Before a reload",
            Self::BeforeDeleting => "Before deleting",
            Self::ByHand => "Kept by you",
        }
    }

    /// Whether it is that of a level's first coming into view.
    fn is_first(self) -> bool {
        matches!(self, Self::Opened | Self::Reopened | Self::Added)
    }

    /// Which of two that show the same board is the better reminder.
    pub(super) fn or(self, later: Self) -> Self {
        match (self, later) {
            _ if self.is_first() || later.is_first() => self,
            (Self::Paused, _) | (_, Self::ByHand) => later,
            _ => self,
        }
    }
}

impl Version {
    /// That of the level at an index. `None` if nothing is drawn.
    pub(super) fn of(pack: &Pack, index: usize, moment: Moment) -> Option<Self> {
        let entry = pack.entry(index)?;
        Self::new(alone(pack, &entry).or_else(|| bare(&entry))?, moment)
    }

    /// That of a pack's first level.
    pub(super) fn new(pack: Pack, moment: Moment) -> Option<Self> {
        let entry = pack.entry(0).filter(|entry| !entry.draft().tiles().is_empty())?;
        let level = entry.certain_level().ok().filter(|level| level.goal_count() > 0);
        let solution = |list: &MoveList| {
            let replay = list.replay(level.as_ref()?)?;
            (replay.outcome == Outcome::Solved).then_some(replay.moves)
        };
        let best = entry.move_lists().iter().filter_map(solution).min_by_key(|it| Score::of(it));
        Some(Self {
            id: hash(pack.text()),
            moment,
            name: String::new(),
            recorded: None,
            rating: None,
            pack,
            entry,
            level,
            best,
            is_unsolvable: false,
            is_searched: false,
            ground: OnceCell::new(),
        })
    }

    pub(crate) fn draft(&self) -> &Draft {
        self.entry.draft()
    }

    pub(crate) fn entry(&self) -> &Entry {
        &self.entry
    }

    /// No other version has the same.
    pub(crate) fn revision(&self) -> Revision {
        self.pack.revision(0).unwrap_or_default()
    }

    pub(crate) fn ground(&self) -> &Ground {
        self.ground.get_or_init(|| Ground::of(self.draft()))
    }

    pub(crate) fn standing(&self) -> Standing {
        match &self.best {
            _ if self.level.is_none() => Standing::Unplayable,
            Some(moves) => Standing::Solvable(Score::of(moves)),
            None if self.is_unsolvable => Standing::Unsolvable,
            None if self.is_searched => Standing::Unknown,
            None => Standing::Solving,
        }
    }

    /// Whether a level has its board and its rules.
    pub(super) fn has_board_of(&self, entry: &Entry) -> bool {
        self.draft() == entry.draft() && self.entry.rules().ok() == entry.rules().ok()
    }

    /// Takes in what was found for its board. Moves count only if they solve it.
    pub(super) fn learn(&mut self, best: Option<&[Move]>, verdict: Option<&Verdict>) {
        self.is_unsolvable |= matches!(verdict, Some(Verdict::Unsolvable(_)));
        let is_gain = |moves: &&[Move]| {
            self.best.as_ref().is_none_or(|known| Score::of(moves) < Score::of(known))
        };
        if let Some((level, moves)) = self.level.as_ref().zip(best.filter(is_gain))
            && let Some(solution) = level.start().solved_by(moves)
        {
            self.best = Some(solution);
        }
    }

    pub(super) fn learn_letters(&mut self, letters: &str) {
        if let Some((level, steps)) = self.level.as_ref().zip(parse_moves(letters).ok()) {
            self.learn(Some(&level.start().replay(steps).moves), None);
        }
    }

    /// Takes the place of an earlier version with the same board, and all that was known of it.
    pub(super) fn succeed(mut self, earlier: &mut Self) {
        self.learn(earlier.best.as_deref(), None);
        (earlier.pack, earlier.entry, earlier.best) = (self.pack, self.entry, self.best);
    }

    /// The search for what is still unknown, if anything is.
    pub(super) fn task(&self) -> Option<RateTask> {
        if self.is_searched || self.is_unsolvable || self.rating.is_some() {
            return None;
        }
        let level = self.level.clone()?;
        let leads = self.best.iter().cloned().chain(Solutions::leads(&self.entry)).collect();
        Some(RateTask::new(level, leads, Limits::nodes(nodes::RATE)))
    }

    pub(super) fn take_answer(&mut self, rated: &Rated) {
        let found =
            if let Verdict::Solved(it) = &rated.verdict { Some(&it.moves[..]) } else { None };
        self.learn(found, Some(&rated.verdict));
        (self.rating, self.is_searched) = (rated.rating.or(self.rating), true);
    }
}

/// Whether a level has these moves stored, under any label.
pub(super) fn holds(entry: &Entry, list: &MoveList) -> bool {
    let letters = list.letters();
    entry.move_lists().iter().any(|own| own.letters().eq_ignore_ascii_case(&letters))
}

pub(super) fn holds_all(entry: &Entry, other: &Entry) -> bool {
    other.move_lists().iter().all(|list| holds(entry, list))
}

/// The level without its pack's header, which would make every version as long as that is.
fn alone(pack: &Pack, entry: &Entry) -> Option<Pack> {
    let mut alone = Pack::default();
    alone.apply(&alone.copy_levels(0, pack, &[entry.index()]).ok()?);
    if let (Ok(rules), Some(copy)) = (entry.rules(), alone.entry(0))
        && copy.rules() != Ok(rules)
    {
        alone.apply(&alone.set_rules(&copy, rules).ok()?);
    }
    Some(alone)
}

/// Only the board and the rules, of a level whose text cannot stand alone.
fn bare(entry: &Entry) -> Option<Pack> {
    let mut pack = Pack::default();
    pack.apply(&pack.add_level(0, entry.draft()).ok()?);
    pack.apply(&pack.set_rules(&pack.entry(0)?, entry.rules().unwrap_or_default()).ok()?);
    Some(pack)
}
