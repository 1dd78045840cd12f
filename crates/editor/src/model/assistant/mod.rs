//! The design assistant: suggestions, "What if?", ratings and new levels.
//!
//! Each of them says which searches it wants, and takes their outcomes as they come. An outcome is
//! held with the [`Stamp`] of the level that it was made for, and goes when that changes.

mod asking;
mod generating;
mod locks;
mod pulled;
mod ratings;
mod suggesting;
mod taking;
mod what_if;

use sokoforge_assistant::Aim;
use sokoforge_assistant::tasks::Search;
use sokoforge_engine::{Level, Move, PullGame};
use sokoforge_format::{LevelId, Pack, Revision};
use sokoforge_ideas::Intent;
use sokoforge_solver::Verdict;

pub(super) use self::asking::Asking;
pub(crate) use self::generating::{Form, Generating};
pub(crate) use self::locks::{Lock, Locking};
pub(crate) use self::pulled::Pulled;
pub(crate) use self::ratings::Ratings;
pub(crate) use self::suggesting::{MAX_EDITS, Offer, Pointed, Suggesting};
pub(crate) use self::what_if::{Trial, WhatIf};
use super::{Checks, Document, Done, Drawing, Shell};

#[derive(Default)]
pub(crate) struct Assistant {
    pub(crate) suggesting: Suggesting,
    pub(crate) locking: Locking,
    pub(crate) what_if: WhatIf,
    pub(crate) ratings: Ratings,
    pub(crate) pulled: Pulled,
    pub(crate) generating: Generating,
}

/// What the assistant's views ask for, besides commands.
#[derive(Clone, Debug)]
pub(crate) enum Assist {
    /// For a level that can be solved. Any other is repaired.
    Aim(Aim),
    Edits(Option<usize>),
    ToggleLock(Lock),
    UnlockSquares,
    Point(Pointed),
    /// Takes the suggestion that leads to this level, wherever it stands in the list by now.
    Take(Level),
    StopSuggesting,
    SearchLonger,
    /// The levels at these indexes are on the screen, in the list.
    SeeLevels(Vec<usize>),
    Generate(Form),
    StopGenerating,
    /// At the card of the gallery with an index.
    PointAtGenerated(Option<usize>),
    Add(Level),
}

/// How a search of the assistant's stands.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Stage {
    /// For the verdict, or for a pause in the drawing.
    #[default]
    Waiting,
    Searching,
    Done,
    OutOfBudget,
    Stopped,
}

/// Why there is nothing to search for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Obstacle {
    Unplayable,
    Undecided,
    Other(String),
}

/// One level, as it is between two edits.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Stamp(LevelId, Revision);

impl Stamp {
    fn of(pack: &Pack, index: usize) -> Option<Self> {
        Some(Self(pack.id(index)?, pack.revision(index)?))
    }

    fn in_view(document: &Document) -> Option<Self> {
        Self::of(document.pack(), document.place().index)
    }
}

impl Assist {
    /// Whether it only tells where the user is looking.
    pub(super) fn is_passive(&self) -> bool {
        matches!(self, Self::Point(_) | Self::SeeLevels(_) | Self::PointAtGenerated(_))
    }
}

impl Assistant {
    pub(super) fn act(
        &mut self,
        assist: Assist,
        document: &mut Document,
        shell: &mut Shell,
    ) -> Done {
        match assist {
            Assist::Aim(aim) => self.suggesting.aim_at(aim),
            Assist::Edits(edits) => self.suggesting.allow_edits(edits),
            Assist::ToggleLock(lock) => self.locking.toggle(lock),
            Assist::UnlockSquares => self.locking.unlock_squares(document),
            Assist::Point(pointed) => self.suggesting.point(pointed),
            Assist::Take(level) => self.suggesting.take(&level, document, shell)?,
            Assist::StopSuggesting => self.suggesting.asking.stop(),
            Assist::SearchLonger => self.suggesting.search_longer(),
            Assist::SeeLevels(indexes) => self.ratings.on_screen = indexes,
            Assist::Generate(form) => self.generating.start(form, document),
            Assist::StopGenerating => self.generating.asking.stop(),
            Assist::PointAtGenerated(card) => self.generating.point(card),
            Assist::Add(level) => self.generating.add(&level, document, shell)?,
        }
        Ok(())
    }

    /// What was chosen stays. What was known of the levels goes, since their ids are used again.
    pub(super) fn change_pack(&mut self) {
        self.locking.change_pack();
        self.ratings.change_pack();
        self.generating.change_pack();
    }

    /// The levels on the screen are rated, unless it `rates_all`.
    pub(super) fn update(&mut self, situation: &Situation<'_>, rates_all: bool, shell: &mut Shell) {
        self.locking.follow(situation.document, situation.shows_assistant(), shell);
        self.suggesting.update(self.locking.locks(situation.document), situation);
        self.what_if.update(situation);
        self.ratings.update(rates_all, situation);
        self.pulled.update(situation);
        self.generating.update(situation.checks, shell);
    }

    /// Those that the user is looking at, the quickest first.
    pub(super) fn searches(&self) -> impl Iterator<Item = Search> {
        let (rating, generating) = (self.ratings.in_view_search(), self.generating.asking.wanted());
        [
            self.pulled.search(),
            rating,
            generating,
            self.what_if.asking.wanted(),
            self.suggesting.asking.wanted(),
        ]
        .into_iter()
        .flatten()
    }

    /// Whether a pause would let it begin something.
    pub(super) fn awaits_pause(&self) -> bool {
        self.suggesting.is_waiting() || self.what_if.is_waiting() || self.ratings.has_more()
    }

    pub(super) fn is_searching(&self) -> bool {
        [self.suggesting.stage(), self.what_if.stage(), self.generating.stage()]
            .contains(&Stage::Searching)
    }

    pub(super) fn stop(&mut self) {
        self.suggesting.asking.stop();
        self.what_if.asking.stop();
        self.generating.asking.stop();
    }
}

/// What the assistant reads of the rest of the editor.
pub(super) struct Situation<'a> {
    pub(super) document: &'a Document,
    pub(super) checks: &'a Checks,
    pub(super) drawing: &'a Drawing,
    /// As opposed to playing or pulling.
    pub(super) is_drawing: bool,
    /// Pull mode's game, once a box has been pulled.
    pub(super) pulled: Option<&'a PullGame>,
    pub(super) panel: super::Panel,
}

impl<'a> Situation<'a> {
    pub(super) fn new(
        document: &'a Document,
        checks: &'a Checks,
        drawing: &'a Drawing,
        playing: &'a super::Playing,
        panel: super::Panel,
    ) -> Self {
        let pulled = playing.pull().filter(|_| playing.has_pulled());
        Self { document, checks, drawing, is_drawing: playing.is_drawing(), pulled, panel }
    }

    fn shows_assistant(&self) -> bool {
        self.panel == super::Panel::Assistant && self.is_drawing
    }

    /// Whether work that takes a moment would delay no stroke.
    pub(super) fn is_at_rest(&self) -> bool {
        self.checks.searches.is_paused && !self.drawing.is_in_gesture()
    }

    /// Whether the level in view can be solved. `None` until the verdict is in.
    fn is_solvable(&self) -> Result<Option<bool>, Obstacle> {
        match self.checks.verdicts.current {
            _ if !self.checks.verdicts.has_question() => Err(Obstacle::Unplayable),
            _ if self.checks.verdicts.best(self.document).is_some() => Ok(Some(true)),
            Some(Verdict::Unsolvable(_)) => Ok(Some(false)),
            Some(_) => Err(Obstacle::Undecided),
            None => Ok(None),
        }
    }

    fn intent(&self) -> Intent {
        let of = |entry| sokoforge_solutions::intent(self.document.pack(), entry);
        self.document.entry().map(of).unwrap_or_default()
    }

    /// The level in view, with the moves that its searches start from.
    fn question(&self) -> Option<(Level, Vec<Vec<Move>>)> {
        let entry = self.document.entry().ok()?;
        Some((entry.certain_level().ok()?, self.checks.verdicts.leads_for(entry)))
    }
}

/// Puts an item at an index of a list, in place of its like if the list has one.
fn pin<T>(list: &mut Vec<T>, index: usize, item: T, is_like: impl Fn(&T, &T) -> bool) {
    list.retain(|other| !is_like(other, &item));
    list.insert(index.min(list.len()), item);
}
