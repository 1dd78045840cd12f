//! One search in feature space, along one plan and in one style.
//!
//! ```text
//! queues --> a position's next move --> new? not lost? --> its own moves, advised first --> queues
//! ```

use std::cmp::Reverse;
use std::ops::Range;

use hashbrown::HashMap;

use super::choices::{Choice, Chooser, Situation};
use super::features::Features;
use super::pairs::Pairs;
use super::plan::Plan;
use super::queues::{Queues, Turn};
use super::style::Style;
use crate::board::transpositions::{NodeId, TranspositionTable};
use crate::board::walk::Walk;
use crate::board::{Cell, CellSet, Cells, Heading, Puzzle};
use crate::deadlocks::freeze::Freeze;
use crate::deadlocks::sets::DeadlockSets;
use crate::guesses::{GaveUp, Guess};
use crate::limits::Meter;
use crate::rules::macro_moves::{MacroMove, Routes};
use crate::rules::{self, BoxMove};
use crate::searches::{FarEnd, Progress, step_for};
use crate::tuning::{cost, schedule, size};
use crate::verdict::Stop;

/// What a search borrows from its planner for a turn.
#[derive(Clone, Copy)]
pub(super) struct Shared<'a> {
    pub(super) far_end: FarEnd<'a>,
    pub(super) deadlock_sets: Option<&'a DeadlockSets>,
}

pub(super) struct FeatureSearch<'a> {
    puzzle: &'a Puzzle<'a>,
    heading: Heading,
    table: TranspositionTable,
    plan: Plan,
    style: Style,
    nodes: Vec<Node>,
    /// Each node's macro moves, in the order that they are to be tried.
    choices: Vec<Choice>,
    /// Only the next macro move of each node waits: by its rank, then its features, then the newest
    /// first.
    queues: Queues<(i32, u64, Reverse<NodeId>)>,
    /// For each queue, the cells that a box has been put on from there.
    tried: HashMap<u64, CellSet>,
    pairs: Pairs,
    /// The most steps of the plan that any position has done.
    pub(super) most_packed: u16,
    roots: Vec<Cell>,
    /// The nodes that may go to looking for dead patterns.
    credit: i64,
    freeze: Freeze,
    walk: Walk,
    boxes: CellSet,
    listed: Vec<Choice>,
}

struct Node {
    parent: Option<NodeId>,
    macro_move: MacroMove,
    player: Cell,
    /// How often advice was ignored since the last progress.
    ignored: u32,
    /// The waste since the root, in a search for a short solution.
    wasted: i32,
    /// How many dead patterns it is known not to hold.
    checked: u32,
    /// The best features on the way here, so that a setback competes in its ancestor's queue. With
    /// fair queues, its own.
    key: u64,
    untried: Range<usize>,
}

impl<'a> FeatureSearch<'a> {
    pub(super) fn new(puzzle: &'a Puzzle<'a>, heading: Heading, plan: Plan, style: Style) -> Self {
        let board = puzzle.board;
        Self {
            puzzle,
            heading,
            table: TranspositionTable::new(board),
            plan,
            style,
            nodes: Vec::new(),
            choices: Vec::new(),
            queues: Queues::favouring_for(
                style.has_fair_queues.then_some(schedule::FAVOURED_TURNS),
            ),
            tried: HashMap::new(),
            pairs: Pairs::default(),
            most_packed: 0,
            roots: puzzle.root_players(heading),
            credit: 0,
            freeze: Freeze::default(),
            walk: Walk::new(board),
            boxes: puzzle.boxes.clone(),
            listed: Vec::new(),
        }
    }

    pub(super) fn bytes(&self) -> usize {
        self.nodes.len() * (size_of::<Node>() + 32)
            + self.choices.len() * size_of::<Choice>()
            + self.table.bytes()
            + self.pairs.bytes(self.puzzle.board)
    }

    /// Takes one position, and more until it has spent this many nodes.
    pub(super) fn advance(
        &mut self,
        nodes: u64,
        chooser: &mut Chooser<'_>,
        shared: Shared<'_>,
        meter: &mut Meter<'_>,
    ) -> Result<Progress<GaveUp>, Stop> {
        step_for(nodes, meter, |meter| self.step(chooser, shared, meter))
    }

    fn step(
        &mut self,
        chooser: &mut Chooser<'_>,
        shared: Shared<'_>,
        meter: &mut Meter<'_>,
    ) -> Result<Progress<GaveUp>, Stop> {
        let board = self.puzzle.board;
        let Some((node, features)) = self.next_node(chooser, meter)? else {
            return Ok(Progress::Exhausted(GaveUp));
        };
        meter.spend(cost::MACRO_MOVE)?;
        let (boxes, moved, player) = (&self.boxes, node.macro_move.to, node.player);
        let is_pushed = self.heading == Heading::Push && node.parent.is_some();
        let mut looks_lost = || {
            self.freeze.is_deadlock(board, &chooser.live, boxes, moved)
                || (self.plan.must_keep_clear(board, boxes, moved)
                    && self.freeze.on_goals(board, &chooser.live, boxes).has(moved))
                || chooser.patterns.recall_at(boxes, moved, player) == Guess::LooksLost
                || shared
                    .deadlock_sets
                    .is_some_and(|sets| sets.is_deadlock(board, boxes, moved, player))
        };
        if self.table.find(boxes, player).is_some() || (is_pushed && looks_lost()) {
            return Ok(Progress::Paused);
        }
        self.walk.explore(board, boxes, player);
        let id = self.table.insert(boxes, &self.walk.region);
        debug_assert_eq!(id as usize, self.nodes.len());
        self.nodes.push(node);
        if is_pushed && board.is_covered(boxes) {
            return Ok(Progress::Found(self.path(id)));
        }
        if let Some(rest) = (shared.far_end)(boxes, player) {
            return Ok(Progress::joined(self.heading, self.path(id), rest));
        }
        self.expand(id, features, chooser, meter)?;
        Ok(Progress::Paused)
    }

    /// The pushes between a position and this search's root, if it has been there.
    pub(super) fn path_to(&self, boxes: &Cells, player: Cell) -> Option<Vec<BoxMove>> {
        self.table.find(boxes, player).map(|node| self.path(node))
    }

    /// Puts the next position's boxes in place.
    fn next_node(
        &mut self,
        chooser: &mut Chooser<'_>,
        meter: &mut Meter<'_>,
    ) -> Result<Option<(Node, Features)>, Stop> {
        if let Some(player) = self.roots.pop() {
            self.boxes.copy_from(self.puzzle.root_boxes(self.heading));
            let root = Node {
                parent: None,
                macro_move: MacroMove::default(),
                player,
                ignored: 0,
                wasted: 0,
                checked: 0,
                key: u64::MAX,
                untried: 0..0,
            };
            return Ok(Some((root, chooser.measure(&self.boxes, &self.plan))));
        }

        while let Some(Turn { item: (_, _, Reverse(parent)), turns_as_best }) = self.queues.pop() {
            if !self.is_lost(parent, turns_as_best, chooser, meter)?
                && let Some(next) = self.nodes[parent as usize].untried.next()
            {
                self.enqueue(parent, chooser);
                return Ok(Some(self.child(parent, self.choices[next])));
            }
        }
        Ok(None)
    }

    fn child(&mut self, parent: NodeId, choice: Choice) -> (Node, Features) {
        let (from, macro_move) = (&self.nodes[parent as usize], choice.macro_move());
        self.boxes.copy_from(self.table.boxes(parent));
        macro_move.apply(&mut self.boxes);
        let node = Node {
            parent: Some(parent),
            macro_move,
            player: macro_move.player(self.puzzle.board),
            ignored: from.ignored + u32::from(!choice.is_advised),
            wasted: from.wasted + i32::from(choice.features.waste),
            checked: from.checked,
            key: from.key,
            untried: 0..0,
        };
        (node, choice.features)
    }

    /// Whether a position holds a dead pattern. If the best queue has stalled, new ones are looked
    /// for.
    fn is_lost(
        &mut self,
        id: NodeId,
        turns_as_best: Option<u32>,
        chooser: &mut Chooser<'_>,
        meter: &mut Meter<'_>,
    ) -> Result<bool, Stop> {
        let (node, boxes, patterns) =
            (&mut self.nodes[id as usize], self.table.boxes(id), &mut chooser.patterns);
        let mut is_lost =
            patterns.recall_from(node.checked, boxes, node.player) == Guess::LooksLost;
        self.credit += self.style.weights.pattern_credit;
        let has_stalled = turns_as_best.is_some_and(|turns| turns >= schedule::STALL_TURNS);
        if !is_lost && has_stalled && self.credit > 0 && self.heading == Heading::Push {
            let before = meter.nodes();
            is_lost = patterns.examine(boxes, node.player, meter)? == Guess::LooksLost;
            let discount = if is_lost { schedule::FOUND_PATTERN_DISCOUNT } else { 1 };
            self.credit -= (meter.nodes() - before) as i64 / discount;
        }
        node.checked = patterns.count();
        Ok(is_lost)
    }

    fn enqueue(&mut self, id: NodeId, chooser: &Chooser<'_>) {
        let node = &self.nodes[id as usize];
        if let Some(next) = self.choices[node.untried.clone()].first() {
            let mut rank =
                self.style.rank(node.ignored + u32::from(!next.is_advised), next.features);
            if let Some(penalty) = &chooser.penalty {
                rank += (node.wasted + i32::from(next.features.waste)) * penalty.flaws;
            }
            self.queues.push(node.key, (rank, next.features.order(), Reverse(id)));
        }
    }

    fn expand(
        &mut self,
        id: NodeId,
        now: Features,
        chooser: &mut Chooser<'_>,
        meter: &mut Meter<'_>,
    ) -> Result<(), Stop> {
        let (node, listed) = (&mut self.nodes[id as usize], &mut self.listed);
        let (home, wasted) = (&self.walk.region, node.wasted);
        let situation = Situation { boxes: &mut self.boxes, home, now, wasted };
        chooser.list(situation, &self.plan, self.style, listed, meter)?;
        if listed.is_empty() {
            return Ok(());
        }

        self.most_packed = self.most_packed.max(now.packed);
        if now.key() < node.key {
            (node.key, node.ignored) = (now.key(), 0);
        } else if self.style.has_fair_queues {
            node.key = now.key();
        }
        // Putting a box where this queue has never put one counts as advised.
        let tried = self.tried.entry(node.key).or_insert_with(|| self.puzzle.board.no_cells());
        let is_new = |choice: &Choice, tried: &Cells| {
            !tried.has(choice.macro_move().to) && choice.features.packed >= now.packed
        };
        let mut new: Vec<&mut Choice> =
            listed.iter_mut().filter(|choice| is_new(choice, tried)).collect();
        new.sort_by_key(|choice| choice.features.order());
        for choice in new {
            choice.is_advised |= is_new(choice, tried);
            tried.add(choice.macro_move().to);
        }

        for choice in listed.iter_mut().filter(|it| self.style.heeds_pairs(now, it.features)) {
            let (board, macro_move) = (self.puzzle.board, choice.macro_move());
            self.boxes.flip(macro_move.from);
            choice.is_advised |= self.pairs.add(board, node.key, &self.boxes, macro_move.to);
            self.boxes.flip(macro_move.from);
        }

        // No two macro moves tie, so the order does not depend on how the library sorts.
        let turn = |choice: &Choice| {
            (u64::from(!choice.is_advised) << 63 | choice.features.order(), choice.macro_move())
        };
        let kept = size::UNADVISED_MOVES + listed.iter().filter(|choice| choice.is_advised).count();
        if listed.len() > kept {
            listed.select_nth_unstable_by_key(kept, turn);
            listed.truncate(kept);
        }
        listed.sort_unstable_by_key(turn);
        node.untried = self.choices.len()..self.choices.len() + listed.len();
        self.choices.append(listed);
        self.enqueue(id, chooser);
        Ok(())
    }

    /// The pushes between a node and this search's root, in the order of play.
    fn path(&self, last: NodeId) -> Vec<BoxMove> {
        let (board, mut routes, anywhere) =
            (self.puzzle.board, Routes::new(self.puzzle.board), self.puzzle.board.all_cells());
        let trail = std::iter::successors(Some(&self.nodes[last as usize]), |node| {
            Some(&self.nodes[node.parent? as usize])
        });
        let legs = trail.filter_map(|node| {
            let (parent, macro_move) = (node.parent?, node.macro_move);
            routes.box_moves(
                board,
                self.heading,
                self.table.boxes(parent),
                self.nodes[parent as usize].player,
                macro_move,
                &anywhere,
            )
        });
        rules::in_order_of_play(
            board,
            legs.flat_map(|leg| leg.into_iter().rev()).collect(),
            self.heading,
        )
    }
}
