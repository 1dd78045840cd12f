//! Edits that repair the level in view, close a bypass, or make it harder, easier or smaller.

use std::cell::OnceCell;
use std::rc::Rc;

use sokoforge_assistant::{Aim, Locks, SuggestTask, Suggestion, Wish, Wished};
use sokoforge_engine::Level;
use sokoforge_format::Refusal;
use sokoforge_render::Ground;
use sokoforge_solver::{Limits, Stop};

use super::asking::Asking;
use super::{Obstacle, Situation, Stage, Stamp, pin, taking};
use crate::model::{Document, Done, Shell};

/// A designer is waiting for these.
const SUGGEST_NODES: u64 = 5_000_000;

pub(crate) const MAX_EDITS: usize = 3;
/// How many suggestions are asked for.
const COUNT: usize = 8;
/// By how much each "Search longer" raises the node limit.
const LONGER_SEARCH_FACTOR: u64 = 5;

pub(crate) struct Suggesting {
    /// The most in one suggestion. `None` asks for the fewest that help.
    pub(crate) edits: Option<usize>,
    /// In the order in which they are shown.
    pub(crate) offers: Vec<Rc<Offer>>,
    pub(crate) obstacle: Option<Obstacle>,
    pub(crate) pointed: Pointed,
    /// For a level that can be solved. Until the user chooses, a bypass is closed if there is one.
    chosen_aim: Option<Aim>,
    /// That of the latest outcome.
    found_aim: Option<Aim>,
    is_repairing: bool,
    /// What the search is for. `None` while there is to be none.
    question: Option<(Stamp, Wish)>,
    pub(super) asking: Asking<SuggestTask>,
    /// How many more edits than the question has are being tried, since fewer did not help.
    more_edits: usize,
    pub(in crate::model) node_limit: u64,
    /// The best first.
    found: Vec<Rc<Offer>>,
    /// Why the search left something untried.
    stop: Option<Stop>,
}

/// A suggestion, ready to be shown.
pub(crate) struct Offer {
    pub(crate) suggestion: Suggestion,
    ground: OnceCell<Ground>,
}

/// Where the pointer is in the list.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Pointed {
    #[default]
    Away,
    /// It has moved to the offer at an index. That is previewed, and no offer changes its place.
    At(usize),
    /// It was there before the list was. Only the offer at this index keeps its place.
    Resting(usize),
}

impl Default for Suggesting {
    fn default() -> Self {
        Self {
            edits: None,
            offers: Vec::new(),
            obstacle: None,
            pointed: Pointed::Away,
            chosen_aim: None,
            found_aim: None,
            is_repairing: false,
            question: None,
            asking: Asking::default(),
            more_edits: 0,
            node_limit: SUGGEST_NODES,
            found: Vec::new(),
            stop: None,
        }
    }
}

impl Offer {
    pub(crate) fn ground(&self) -> &Ground {
        self.ground.get_or_init(|| Ground::of(self.suggestion.level.draft()))
    }

    fn is_like(&self, other: &Self) -> bool {
        self.suggestion.level == other.suggestion.level
    }
}

impl Suggesting {
    pub(crate) fn aim(&self) -> Aim {
        if self.is_repairing {
            Aim::Solvable
        } else {
            self.chosen_aim.or(self.found_aim).unwrap_or(Aim::Harder)
        }
    }

    pub(crate) fn stage(&self) -> Stage {
        match self.asking.stage() {
            Stage::Done if self.stop.is_some() => Stage::OutOfBudget,
            stage => stage,
        }
    }

    /// The one that the board shows in place of the draft.
    pub(crate) fn previewed(&self) -> Option<&Offer> {
        let Pointed::At(index) = self.pointed else { return None };
        self.offers.get(index).map(Rc::as_ref)
    }

    pub(super) fn aim_at(&mut self, aim: Aim) {
        if aim != Aim::Solvable {
            self.chosen_aim = Some(aim);
        }
    }

    pub(super) fn allow_edits(&mut self, edits: Option<usize>) {
        if edits != self.edits {
            self.edits = edits;
            self.begin(None);
        }
    }

    pub(super) fn point(&mut self, pointed: Pointed) {
        self.pointed = pointed;
    }

    /// After a stop, it has the same budget again.
    pub(super) fn search_longer(&mut self) {
        if self.stage() == Stage::OutOfBudget {
            self.node_limit = self.node_limit.saturating_mul(LONGER_SEARCH_FACTOR);
        }
        self.asking = Asking::default();
    }

    pub(super) fn is_waiting(&self) -> bool {
        self.question.is_some() && self.asking.stage() == Stage::Waiting
    }

    pub(super) fn take(&self, level: &Level, document: &mut Document, shell: &mut Shell) -> Done {
        let offer = self.offers.iter().find(|offer| offer.suggestion.level == *level);
        let offer = offer.ok_or(Refusal::Missing("suggestion any more"))?;
        taking::take(&offer.suggestion, document, shell)
    }

    pub(in crate::model) fn take_first(&self, document: &mut Document, shell: &mut Shell) -> Done {
        let first = self.offers.first().ok_or(Refusal::Missing("suggestion"))?;
        taking::take(&first.suggestion, document, shell)
    }

    pub(super) fn update(&mut self, locks: Locks, situation: &Situation<'_>) {
        let is_shown = situation.shows_assistant();
        let standing = if is_shown { situation.is_solvable() } else { Ok(None) };
        if let Ok(Some(is_solvable)) = standing {
            self.is_repairing = !is_solvable;
        }
        let stamp = Stamp::in_view(situation.document).filter(|_| matches!(standing, Ok(Some(_))));
        let question = stamp.map(|stamp| (stamp, self.wish(locks)));
        if question != self.question {
            self.begin(question);
        }
        if self.question.is_none() {
            self.obstacle = standing.err();
        }
        self.ask(situation);
        self.take_news(situation);
        while self.needs_more_edits() {
            (self.more_edits, self.asking) = (self.more_edits + 1, Asking::default());
            self.ask(situation);
            self.take_news(situation);
        }
        self.arrange();
    }

    fn ask(&mut self, situation: &Situation<'_>) {
        if let Some((_, wish)) = &self.question
            && self.asking.stage() == Stage::Waiting
            && situation.is_at_rest()
            && let Some((level, leads)) = situation.question()
        {
            let (edits, intent) = (wish.edits + self.more_edits, situation.intent());
            let wish = Wish { edits, intent, ..wish.clone() };
            let budget = Limits::nodes(self.node_limit);
            self.asking = Asking::new(SuggestTask::new(Wished(level, wish), leads, budget));
        }
    }

    fn needs_more_edits(&self) -> bool {
        let is_in_vain =
            self.stage() == Stage::Done && self.found.is_empty() && self.obstacle.is_none();
        is_in_vain
            && self.aim() != Aim::Smaller
            && self.edits.is_none()
            && 1 + self.more_edits < MAX_EDITS
    }

    fn wish(&self, locks: Locks) -> Wish {
        let aim = if self.is_repairing { Some(Aim::Solvable) } else { self.chosen_aim };
        Wish { aim, edits: self.edits.unwrap_or(1), count: COUNT, locks, ..Wish::default() }
    }

    fn begin(&mut self, question: Option<(Stamp, Wish)>) {
        let Self { edits, chosen_aim, is_repairing, .. } = *self;
        *self = Self { edits, chosen_aim, is_repairing, question, ..Self::default() };
    }

    fn take_news(&mut self, situation: &Situation<'_>) {
        let agenda = situation.checks.agenda();
        let Some(outcome) = self.asking.news(agenda) else {
            return;
        };
        let suggestions = match outcome.found {
            Ok(suggestions) => suggestions,
            Err(reason) => return self.obstacle = Some(Obstacle::Other(reason.to_string())),
        };
        let known = std::mem::take(&mut self.found);
        for suggestion in suggestions.list {
            let same = known.iter().find(|offer| offer.suggestion == suggestion).cloned();
            let new = || Rc::new(Offer { suggestion, ground: OnceCell::new() });
            self.found.push(same.unwrap_or_else(new));
        }
        (self.stop, self.obstacle, self.found_aim) =
            (suggestions.stop, None, Some(suggestions.aim));
    }

    /// The best go first, but nothing moves under the pointer.
    fn arrange(&mut self) {
        match self.pointed {
            Pointed::Away => self.offers.clone_from(&self.found),
            Pointed::At(_) => {
                for offer in &self.found {
                    let is_shown = self.offers.iter().any(|shown| shown.is_like(offer));
                    if !is_shown && self.offers.len() < 2 * COUNT {
                        self.offers.push(Rc::clone(offer));
                    }
                }
            }
            Pointed::Resting(index) => {
                let held = self.offers.get(index).cloned();
                self.offers.clone_from(&self.found);
                if let Some(held) = held {
                    pin(&mut self.offers, index, held, |a, b| a.is_like(b));
                }
            }
        }
    }
}
