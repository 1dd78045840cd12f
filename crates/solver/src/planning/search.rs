//! One search in feature space, along one plan and in one style.
//!
//! ```text
//! queues --> a position's next hop --> new? not lost? --> its own hops, advised ones first --> queues
//! ```

use std::cmp::Reverse;
use std::ops::Range;

use hashbrown::HashMap;

use super::choices::{Choice, Chooser};
use super::features::Features;
use super::plan::Plan;
use super::queues::{Queues, Turn};
use super::style::Style;
use crate::Stop;
use crate::bits::Bits;
use crate::freeze::Freeze;
use crate::maze::{Cell, Heading, Maze, Shove};
use crate::options::Meter;
use crate::regions::Regions;
use crate::routes::{Hop, Routes};
use crate::search::Step;
use crate::table::{NodeId, Table};
use crate::walk::Walk;

pub(super) struct FeatureSearch<'a> {
    maze: &'a Maze,
    heading: Heading,
    table: Table,
    plan: Plan,
    style: Style,
    nodes: Vec<Node>,
    /// Each node's hops, in the order that they are to be tried.
    choices: Vec<Choice>,
    /// Only the next hop of each node waits: by its rank, then its features, then the newest first.
    queues: Queues<(i32, u64, Reverse<NodeId>)>,
    /// For each queue, the cells that a box has been put on from there.
    tried: HashMap<u64, Vec<u64>>,
    roots: Vec<Cell>,

    /// The nodes that may go to looking for stragglers.
    credit: i64,
    freeze: Freeze,
    walk: Walk,
    boxes: Vec<u64>,
    listed: Vec<Choice>,
}

struct Node {
    parent: Option<NodeId>,
    hop: Hop,
    player: Cell,
    /// How often advice was ignored since the last progress.
    ignored: u32,
    /// How many dead groups it is known not to hold.
    checked: u32,
    /// The best features on the way here, so that a setback competes in its ancestor's queue.
    key: u64,
    untried: Range<usize>,
}

/// How many hops of a position are kept, beside the advised ones. Later ones would never get a turn.
const UNADVISED_HOPS: usize = 16;
/// The best queue has stalled once it has had this many turns.
const STALL_TURNS: u32 = 16;

impl<'a> FeatureSearch<'a> {
    pub(super) fn new(maze: &'a Maze, heading: Heading, plan: Plan, style: Style) -> Self {
        Self {
            maze,
            heading,
            table: Table::new(maze.words, maze.words),
            plan,
            style,
            nodes: Vec::new(),
            choices: Vec::new(),
            queues: Queues::default(),
            tried: HashMap::new(),
            roots: Regions::roots(maze, heading),

            credit: 0,
            freeze: Freeze::default(),
            walk: Walk::new(maze),
            boxes: maze.boxes.clone(),
            listed: Vec::new(),
        }
    }

    pub(super) fn bytes(&self) -> usize {
        self.nodes.len() * (size_of::<Node>() + 32)
            + self.choices.len() * size_of::<Choice>()
            + self.table.bytes()
    }

    /// Searches for about this many nodes. `rest` looks a position up in the searches from the opposite
    /// end, and gives the pushes between it and that end.
    pub(super) fn run(
        &mut self,
        nodes: u64,
        chooser: &mut Chooser<'_>,
        rest: impl Fn(&[u64], Cell) -> Option<Vec<Shove>>,
        meter: &mut Meter<'_>,
    ) -> Result<Step, Stop> {
        let (end, mut step) = (meter.nodes() + nodes, Step::Going);
        while matches!(step, Step::Going) && meter.nodes() < end {
            step = self.step(chooser, &rest, meter)?;
        }
        Ok(step)
    }

    fn step(
        &mut self,
        chooser: &mut Chooser<'_>,
        rest: impl Fn(&[u64], Cell) -> Option<Vec<Shove>>,
        meter: &mut Meter<'_>,
    ) -> Result<Step, Stop> {
        let maze = self.maze;
        let Some((node, features)) = self.next_node(chooser, meter)? else {
            return Ok(Step::Exhausted);
        };
        meter.spend(1)?;
        let (boxes, moved, player) = (&self.boxes, node.hop.to, node.player);
        let is_pushed = self.heading == Heading::Push && node.parent.is_some();
        let mut is_dead = || {
            self.freeze.is_deadlock(maze, &chooser.live, boxes, moved)
                || chooser.stragglers.is_deadlock(boxes, moved, player)
                || maze.has_dead_pattern(boxes, moved, player)
        };
        if self.table.find(boxes, player).is_some() || (is_pushed && is_dead()) {
            return Ok(Step::Going);
        }
        self.walk.explore(maze, boxes, player);
        let id = self.table.insert(boxes, &self.walk.region);
        self.nodes.push(node);
        match if is_pushed && maze.is_covered(boxes) {
            Some(Vec::new())
        } else {
            rest(boxes, player)
        } {
            Some(rest) => Ok(Step::joined(self.heading, self.path(id), rest)),
            None => self.expand(id, features, chooser, meter).map(|()| Step::Going),
        }
    }

    /// The pushes between a position and this search's root, if it has been there.
    pub(super) fn path_to(&self, boxes: &[u64], player: Cell) -> Option<Vec<Shove>> {
        self.table.find(boxes, player).map(|node| self.path(node))
    }

    /// Puts the next position's boxes in place.
    fn next_node(
        &mut self,
        chooser: &mut Chooser<'_>,
        meter: &mut Meter<'_>,
    ) -> Result<Option<(Node, Features)>, Stop> {
        if let Some(player) = self.roots.pop() {
            self.boxes.copy_from_slice(self.maze.boxes_at_root(self.heading));
            let root = Node {
                parent: None,
                hop: Hop::default(),
                player,
                ignored: 0,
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
                self.enqueue(parent);
                return Ok(Some(self.child(parent, self.choices[next])));
            }
        }
        Ok(None)
    }

    fn child(&mut self, parent: NodeId, choice: Choice) -> (Node, Features) {
        let (&Node { ignored, checked, key, .. }, hop) =
            (&self.nodes[parent as usize], choice.hop());
        self.boxes.copy_from_slice(self.table.boxes(parent));
        hop.apply(&mut self.boxes);
        let (player, ignored) = (hop.player(self.maze), ignored + u32::from(!choice.is_advised));
        (
            Node { parent: Some(parent), hop, player, ignored, checked, key, untried: 0..0 },
            choice.features,
        )
    }

    /// Whether a position holds a dead group. If the best queue has stalled, new groups are looked for.
    fn is_lost(
        &mut self,
        id: NodeId,
        turns_as_best: Option<u32>,
        chooser: &mut Chooser<'_>,
        meter: &mut Meter<'_>,
    ) -> Result<bool, Stop> {
        let (node, boxes, stragglers) =
            (&mut self.nodes[id as usize], self.table.boxes(id), &mut chooser.stragglers);
        let mut is_lost = stragglers.holds_any(node.checked, boxes, node.player);
        self.credit += 1;
        let has_stalled = turns_as_best.is_some_and(|turns| turns >= STALL_TURNS);
        if !is_lost && has_stalled && self.credit > 0 && self.heading == Heading::Push {
            let before = meter.nodes();
            is_lost = stragglers.examine(boxes, node.player, meter)?;
            // Where there was one group to find, there are often more.
            self.credit -= (meter.nodes() - before) as i64 / if is_lost { 4 } else { 1 };
        }
        node.checked = stragglers.count();
        Ok(is_lost)
    }

    fn enqueue(&mut self, id: NodeId) {
        let node = &self.nodes[id as usize];
        if let Some(next) = self.choices[node.untried.clone()].first() {
            let rank = self.style.rank(node.ignored + u32::from(!next.is_advised), next.features);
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
        chooser.list(
            (&mut self.boxes, &self.walk.region, now),
            (&self.plan, self.style),
            listed,
            meter,
        )?;
        if listed.is_empty() {
            return Ok(());
        }

        if now.key() < node.key {
            (node.key, node.ignored) = (now.key(), 0);
        }
        // Putting a box where this queue has never put one counts as advised.
        let tried = self.tried.entry(node.key).or_insert_with(|| vec![0; self.maze.words]);
        let is_new = |choice: &Choice, tried: &[u64]| {
            !tried.has(choice.hop().to) && choice.features.packed >= now.packed
        };
        let mut new: Vec<&mut Choice> =
            listed.iter_mut().filter(|choice| is_new(choice, tried)).collect();
        new.sort_by_key(|choice| choice.features.order());
        for choice in new {
            choice.is_advised |= is_new(choice, tried);
            tried.add(choice.hop().to);
        }

        // No two hops tie, so the order does not depend on how the library sorts.
        let turn = |choice: &Choice| {
            (u64::from(!choice.is_advised) << 63 | choice.features.order(), choice.hop())
        };
        let kept = UNADVISED_HOPS + listed.iter().filter(|choice| choice.is_advised).count();
        if listed.len() > kept {
            listed.select_nth_unstable_by_key(kept, turn);
            listed.truncate(kept);
        }
        listed.sort_unstable_by_key(turn);
        node.untried = self.choices.len()..self.choices.len() + listed.len();
        self.choices.append(listed);
        self.enqueue(id);
        Ok(())
    }

    /// The pushes between a node and this search's root, in the order of play.
    fn path(&self, last: NodeId) -> Vec<Shove> {
        let (maze, mut routes, anywhere) =
            (self.maze, Routes::new(self.maze), vec![u64::MAX; self.maze.words]);
        let trail = std::iter::successors(Some(&self.nodes[last as usize]), |node| {
            Some(&self.nodes[node.parent? as usize])
        });
        let legs = trail.filter_map(|node| {
            let (parent, hop) = (node.parent?, node.hop);
            routes.shoves(
                maze,
                self.heading,
                self.table.boxes(parent),
                self.nodes[parent as usize].player,
                hop,
                &anywhere,
            )
        });
        maze.in_order_of_play(legs.flat_map(|leg| leg.into_iter().rev()).collect(), self.heading)
    }
}
