//! Which variants are judged, and with how many nodes.
//!
//! Variants queue up in the order of their likely use: first the single edits, and then further edits
//! of the most promising variants. One that stays open is tried again with four times the nodes once
//! the queue has come four times as far, so neither a hard variant nor a long queue starves the rest.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};

use hashbrown::HashSet;
use sokoforge_engine::{Level, Square};
use sokoforge_solver::rooms::Leeway;
use sokoforge_solver::{Meter, Stop, Verdict};

use super::edit::{Edit, Kind, Site, edited};
use super::judge::{GROWTH, Judge, first_nodes};
use super::original::Original;
use super::shortlist::{LEAST_COUNT, Shortlist, varied};
use super::{Aim, Suggestions};

/// The turn of the first variant. The lower it is, the more of the nodes go to the head of the queue.
const FIRST_TURN: u64 = 20;
/// So many variants are edited further, and more while fewer nodes than this are spent.
const PARENTS: usize = 24;
const THOROUGH_NODES: u64 = 250_000;
/// The most variants that wait to be edited further, for each number of edits.
const MOST_WAITING: usize = 128;
/// Of the rearrangements of a variant, so many are offered.
const OFFERS_PER_VARIANT: usize = 2;
/// Of those of the level itself, so many are offered for each suggestion that is wanted.
const OFFERS_PER_SUGGESTION: usize = 4;
/// Until the search ends, it gets this many nodes for each one that ratings take.
const SEARCH_SHARE: u64 = 2;

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Attempt {
    turn: u64,
    nodes: u64,
    edits: Vec<Edit>,
}

/// A variant that may be edited further.
struct Parent {
    edits: Vec<Edit>,
    promise: f64,
    /// The squares of the proof that it is unsolvable.
    culprits: Vec<Square>,
    /// Whether a table has answered every move of its pieces.
    is_rearranged: bool,
}

pub(super) struct Search<'a> {
    original: &'a Original<'a>,
    judge: Judge,
    shortlist: Shortlist<'a>,
    untried: VecDeque<Attempt>,
    open: BinaryHeap<Reverse<Attempt>>,
    /// The edits of all that have been queued, each list sorted.
    queued: HashSet<Vec<Edit>>,
    parents: Vec<Parent>,
    parents_edited: usize,
    /// What has kept a variant from being judged.
    obstacle: Option<Stop>,
}

fn culprits_of(verdict: &Verdict) -> Vec<Square> {
    match verdict {
        Verdict::Unsolvable(proof) => proof.squares.clone(),
        _ => Vec::new(),
    }
}

/// Edits with the least come first: walls and short moves, at the squares of a proof.
fn remoteness(edit: Edit, culprits: &[Square]) -> u16 {
    const MOST_CULPRITS: usize = 16;
    let steps = culprits.iter().take(MOST_CULPRITS).map(|&at| at.steps_to(edit.from));
    edit.reach() + 2 * steps.min().unwrap_or(0)
}

impl<'a> Search<'a> {
    pub(super) fn new(original: &'a Original<'a>, meter: &mut Meter<'_>) -> Self {
        let mut search = Self {
            original,
            judge: Judge::new(original.level, meter),
            shortlist: Shortlist::new(original),
            untried: VecDeque::new(),
            open: BinaryHeap::new(),
            queued: HashSet::new(),
            parents: Vec::new(),
            parents_edited: 0,
            obstacle: None,
        };
        let offers = original.count().max(LEAST_COUNT) * OFFERS_PER_SUGGESTION;
        search.rearrange(&[], original.level, offers);
        let culprits = culprits_of(&original.verdict);
        // Rearrangements go by pushes, and may pass over the one move that changes the rating.
        search.queue_edits_of(&Parent {
            edits: Vec::new(),
            promise: 0.0,
            culprits,
            is_rearranged: false,
        });
        search
    }

    pub(super) fn run(
        mut self,
        meter: &mut Meter<'_>,
        found: &mut dyn FnMut(&Suggestions),
    ) -> Suggestions {
        let mut shown = Suggestions { aim: self.original.aim, list: Vec::new(), stop: None };
        let (started, mut is_searching) = (meter.nodes(), true);
        let limit = loop {
            if let Err(stop) = meter.charge(0) {
                break Some(stop);
            }
            let before = meter.nodes();
            let may_rate =
                !is_searching || (SEARCH_SHARE + 1) * self.shortlist.nodes <= before - started;
            if may_rate && self.shortlist.rate_next(meter) {
                let list = self.shortlist.suggestions(false);
                if list != shown.list {
                    shown.list = list;
                    found(&shown);
                }
            } else if !is_searching {
                break None;
            } else if let Some(attempt) = self.next_attempt(before - started) {
                self.make(attempt, meter);
            } else {
                is_searching = false;
            }
        };
        (shown.list, shown.stop) = (self.shortlist.suggestions(true), limit.or(self.obstacle));
        found(&shown);
        shown
    }

    fn next_attempt(&mut self, spent: u64) -> Option<Attempt> {
        while self.untried.is_empty()
            && (self.parents_edited < PARENTS || spent < THOROUGH_NODES)
            && let Some(parent) = self.next_parent()
        {
            self.queue_edits_of(&parent);
        }
        match (self.untried.front(), self.open.peek()) {
            (Some(new), Some(Reverse(old))) if new.turn < old.turn => self.untried.pop_front(),
            (_, Some(_)) => self.open.pop().map(|Reverse(old)| old),
            (_, None) => self.untried.pop_front(),
        }
    }

    /// Variants with one edit, with two and so on take turns.
    fn next_parent(&mut self) -> Option<Parent> {
        if let Some(fewest) = self.shortlist.fewest_edits() {
            self.parents.retain(|parent| parent.edits.len() + 1 < fewest);
        }
        let depth = 1 + self.parents_edited % self.original.wish.edits.saturating_sub(1).max(1);
        let (index, _) = self.parents.iter().enumerate().min_by(|(_, a), (_, b)| {
            let gap = |it: &Parent| it.edits.len().abs_diff(depth);
            gap(a).cmp(&gap(b)).then(b.promise.total_cmp(&a.promise))
        })?;
        self.parents_edited += 1;
        Some(self.parents.swap_remove(index))
    }

    fn queue_edits_of(&mut self, parent: &Parent) {
        let original = self.original;
        let Some(level) = original.variant(&parent.edits) else { return };
        let mut further =
            Site::new(&level, &original.wish.locks).telling_edits(&|square| original.has(square));
        let is_last = parent.edits.len() + 1 == original.wish.edits;
        // A wall more never adds a solution, and a wall less never takes one away.
        let is_useless = |edit: Edit| match edit.kind {
            Kind::AddWall | Kind::TakeFloor => {
                original.aim == Aim::Solvable && (original.is_unbound() || parent.edits.is_empty())
            }
            Kind::RemoveWall | Kind::LayFloor => {
                original.aim == Aim::Idea && is_last && parent.edits.is_empty()
            }
            _ => parent.is_rearranged && edit.moves_a_piece(),
        };
        further.retain(|&edit| {
            !is_useless(edit) && !parent.edits.iter().any(|&earlier| edit.overlaps(earlier))
        });
        further.sort_by_cached_key(|&edit| remoteness(edit, &parent.culprits));
        let nodes = first_nodes(original.lead.as_deref());
        for edit in further {
            let edits = [&parent.edits[..], &[edit]].concat();
            let mut sorted = edits.clone();
            sorted.sort_unstable();
            let turn = FIRST_TURN + self.queued.len() as u64;
            if self.queued.insert(sorted) {
                self.untried.push_back(Attempt { turn, nodes, edits });
            }
        }
    }

    fn make(&mut self, attempt: Attempt, meter: &mut Meter<'_>) {
        let (original, Attempt { turn, nodes, edits }) = (self.original, attempt);
        _ = meter.charge(1);
        let Some(level) = original.variant(&edits) else { return };
        let verdict = self.judge.verdict(&level, original.lead.as_deref(), nodes, &|_| true, meter);
        let (turn, nodes) = (turn.saturating_mul(GROWTH), nodes.saturating_mul(GROWTH));
        let mut promise = self.rearrange(&edits, &level, OFFERS_PER_VARIANT);
        match &verdict {
            Verdict::Solved(solution) => {
                self.shortlist.offer(&edits, &level, solution);
                let own = original.promise(&edits, solution.score().pushes, Some(&solution.moves));
                promise = Some(promise.map_or(own, |other| own.max(other)));
            }
            // The fewer squares its proof names, the nearer a repair is likely to be.
            Verdict::Unsolvable(proof) if original.aim == Aim::Solvable => {
                promise = Some(-(proof.squares.len() as f64));
            }
            // A tight level has few solvable variants to go on from.
            Verdict::Unsolvable(_) => promise = promise.or(Some(f64::MIN)),
            Verdict::Unknown(Stop::Nodes) => {
                self.open.push(Reverse(Attempt { turn, nodes, edits }));
                return;
            }
            Verdict::Unknown(stop) => self.obstacle = Some(*stop),
        }
        if let Some(promise) = promise
            && edits.len() < original.wish.edits
        {
            let is_rearranged = original.is_unbound() && self.judge.tables.has(&level).is_some();
            self.keep(Parent { edits, promise, culprits: culprits_of(&verdict), is_rearranged });
        }
    }

    fn keep(&mut self, parent: Parent) {
        let depth = parent.edits.len();
        self.parents.push(parent);
        let peers = self.parents.iter().enumerate().filter(|(_, it)| it.edits.len() == depth);
        if peers.clone().count() > MOST_WAITING
            && let Some((worst, _)) = peers.min_by(|(_, a), (_, b)| a.promise.total_cmp(&b.promise))
        {
            self.parents.swap_remove(worst);
        }
    }

    /// Offers the best ways to spend the remaining edits on a variant's pieces, if its table is at hand.
    /// Returns the most promise among them.
    fn rearrange(&mut self, edits: &[Edit], level: &Level, offers: usize) -> Option<f64> {
        let (original, locks) = (self.original, &self.original.wish.locks);
        let left = original.wish.edits - edits.len();
        if left == 0 || (locks.boxes && locks.player) || !original.is_unbound() {
            return None;
        }
        self.judge.tables.has(level)?;
        let mut open = Site::new(level, locks).open;
        let mut moved = edits.iter().filter(|edit| edit.moves_a_piece());
        open.retain(|&at| !moved.clone().any(|edit| edit.from == at || edit.to == at));
        let moves_player = !locks.player && !moved.any(|edit| edit.kind == Kind::MovePlayer);
        let (moves_boxes, is_wanted) = (!locks.boxes, &|pushes| original.allows(pushes));
        let leeway = Leeway { pieces: left, open: &open, moves_boxes, moves_player, is_wanted };
        let edit = |&(from, to): &(Square, Square)| {
            let kind = if from == level.player() { Kind::MovePlayer } else { Kind::MoveBox };
            Edit { kind, from, to }
        };
        let mut ranked = Vec::new();
        self.judge.tables.rearrange(level, &leeway, &mut |moves, pushes| {
            let edits: Vec<Edit> = moves.iter().map(edit).collect();
            ranked.push((original.promise(&edits, pushes, None), edits));
        });
        ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
        let mut best: Option<f64> = None;
        for (_, moves) in varied(ranked, |(_, moves)| moves, offers) {
            let Some(level) = edited(level, &moves) else { continue };
            let Some(Verdict::Solved(solution)) = self.judge.tables.verdict(&level) else {
                continue;
            };
            let edits = [edits, &moves].concat();
            self.shortlist.offer(&edits, &level, &solution);
            let promise = original.promise(&edits, solution.score().pushes, Some(&solution.moves));
            best = Some(best.map_or(promise, |other| promise.max(other)));
        }
        best
    }
}
