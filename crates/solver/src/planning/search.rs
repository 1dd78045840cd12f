//! Search in feature space.
//!
//! ```text
//!          pieces 1   2   3
//! packed 0        .   Q   Q      Each combination of features has a queue, and the queues take
//! packed 1        Q   Q   .      turns. Real progress opens a new queue, which gets attention
//! packed 2        .   Q   .      at once. In a queue, the hops that ignored least advice go first.
//! ```

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};

use super::choices::{Choice, Chooser};
use super::features::{Features, Style};
use super::plan::Plan;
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

pub(crate) struct FeatureSearch<'a> {
    maze: &'a Maze,
    pub(crate) heading: Heading,
    pub(crate) table: Table,
    style: Style,
    nodes: Vec<Node>,
    /// Each node's hops, in the order that they are to be tried.
    choices: Vec<Choice>,
    /// Only the next hop of each node waits in a queue.
    queues: BTreeMap<Features, Queue>,
    is_bests_turn: bool,
    last_served: Features,
    roots: Vec<Cell>,
    chooser: Chooser<'a>,
    freeze: Freeze,
    walk: Walk,
    boxes: Vec<u64>,
}

#[derive(Default)]
struct Queue {
    waiting: BinaryHeap<Reverse<(i64, Features, Reverse<NodeId>)>>,
    /// The cells that a box has been put on from here.
    tried: Vec<u64>,
}

struct Node {
    parent: Option<NodeId>,
    hop: Hop,
    player: Cell,
    /// How often advice was ignored on the way here.
    ignored: u32,
    /// The best features on the way here, so that a setback competes in its ancestor's queue.
    key: Features,
    untried: std::ops::Range<usize>,
}

impl<'a> FeatureSearch<'a> {
    pub(super) fn new(
        maze: &'a Maze,
        heading: Heading,
        plan: Plan,
        style: Style,
        meter: &mut Meter<'_>,
    ) -> Result<Self, Stop> {
        Ok(Self {
            maze,
            heading,
            table: Table::new(maze.words, maze.words),
            style,
            nodes: Vec::new(),
            choices: Vec::new(),
            queues: BTreeMap::new(),
            is_bests_turn: true,
            last_served: Features::default(),
            roots: Regions::roots(maze, heading),
            chooser: Chooser::new(maze, heading, plan, style, meter)?,
            freeze: Freeze::default(),
            walk: Walk::new(maze),
            boxes: maze.boxes.clone(),
        })
    }

    pub(crate) fn bytes(&self) -> usize {
        self.nodes.len() * (size_of::<Node>() + 48)
            + self.choices.len() * size_of::<Choice>()
            + self.table.bytes()
            + self.chooser.bytes()
    }

    /// Makes one hop. `rest` looks a position up in the searches from the opposite end, and gives the
    /// pushes between it and that end.
    pub(crate) fn step(
        &mut self,
        rest: impl Fn(&[u64], Cell) -> Option<Vec<Shove>>,
        meter: &mut Meter<'_>,
    ) -> Result<Step, Stop> {
        let maze = self.maze;
        let Some(node) = self.next_node() else { return Ok(Step::Exhausted) };
        meter.spend(1)?;
        let (is_pushed, live) = (
            self.heading == Heading::Push && node.parent.is_some(),
            &self.chooser.estimate.distances.live,
        );
        if self.table.find(&self.boxes, node.player).is_some()
            || (is_pushed && self.freeze.is_deadlock(maze, live, &self.boxes, node.hop.to))
        {
            return Ok(Step::Going);
        }
        if is_pushed && maze.has_dead_pattern(&self.boxes, node.hop.to, node.player) {
            return Ok(Step::Going);
        }
        self.walk.explore(maze, &self.boxes, node.player);
        let (id, player) = (self.table.insert(&self.boxes, &self.walk.region), node.player);
        self.nodes.push(node);
        match if is_pushed && maze.is_covered(&self.boxes) {
            Some(Vec::new())
        } else {
            rest(&self.boxes, player)
        } {
            Some(rest) => Ok(Step::joined(self.heading, self.path(id), rest)),
            None => self.expand(id, meter).map(|()| Step::Going),
        }
    }

    /// Puts the next position's boxes in place. Every other turn goes to the best queue.
    fn next_node(&mut self) -> Option<Node> {
        if let Some(player) = self.roots.pop() {
            self.boxes.copy_from_slice(self.maze.boxes_at_root(self.heading));
            let worst = Features { unpacked: i16::MAX, ..Features::default() };
            return Some(Node {
                parent: None,
                hop: Hop::default(),
                player,
                ignored: 0,
                key: worst,
                untried: 0..0,
            });
        }
        self.is_bests_turn ^= true;
        let is_open = |(_, queue): &(&Features, &Queue)| !queue.waiting.is_empty();
        let mut key = *self.queues.iter().find(is_open)?.0;
        if !self.is_bests_turn {
            key = *self
                .queues
                .range(..self.last_served)
                .rev()
                .chain(self.queues.iter().rev())
                .find(is_open)?
                .0;
            self.last_served = key;
        }
        let Reverse((_, _, Reverse(parent))) = self.queues.get_mut(&key)?.waiting.pop()?;
        let choice = self.choices[self.nodes[parent as usize].untried.next()?];
        self.enqueue(parent);
        let (hop, ignored) =
            (choice.hop(), self.nodes[parent as usize].ignored + u32::from(!choice.is_advised));
        self.boxes.copy_from_slice(self.table.boxes(parent));
        hop.apply(&mut self.boxes);
        Some(Node {
            parent: Some(parent),
            hop,
            player: hop.player(self.maze),
            ignored,
            key,
            untried: 0..0,
        })
    }

    fn enqueue(&mut self, id: NodeId) {
        let node = &self.nodes[id as usize];
        if let Some(next) = self.choices[node.untried.clone()].first() {
            let rank = self.style.rank(node.ignored + u32::from(!next.is_advised), next.features);
            self.queues.entry(node.key).or_default().waiting.push(Reverse((
                rank,
                next.features,
                Reverse(id),
            )));
        }
    }

    fn expand(&mut self, id: NodeId, meter: &mut Meter<'_>) -> Result<(), Stop> {
        let (node, start) = (&mut self.nodes[id as usize], self.choices.len());
        let Some(now) = self.chooser.list(
            &mut self.boxes,
            (node.player, &self.walk.region),
            &mut self.choices,
            meter,
        )?
        else {
            return Ok(());
        };
        (node.key, node.untried) = (node.key.min(now.key()), start..self.choices.len());
        if self.style.explores {
            let tried = &mut self.queues.entry(node.key).or_default().tried;
            tried.resize(self.maze.words, 0);
            for choice in self.choices[start..]
                .iter_mut()
                .filter(|choice| choice.features.unpacked <= now.unpacked)
            {
                choice.is_advised |= !tried.has(choice.hop().to);
                tried.add(choice.hop().to);
            }
        }
        self.choices[start..].sort_by_key(|choice| !choice.is_advised);
        self.enqueue(id);
        Ok(())
    }

    /// The pushes between a node and this search's root, in the order of play.
    pub(crate) fn path(&self, last: NodeId) -> Vec<Shove> {
        let (maze, mut routes) = (self.maze, Routes::new(self.maze));
        let trail = std::iter::successors(Some(&self.nodes[last as usize]), |node| {
            Some(&self.nodes[node.parent? as usize])
        });
        let legs = trail.filter_map(|node| {
            let parent = node.parent?;
            routes.shoves(
                maze,
                self.heading,
                &mut self.table.boxes(parent).to_vec(),
                self.nodes[parent as usize].player,
                node.hop,
                &self.chooser.live,
            )
        });
        maze.in_order_of_play(legs.flat_map(|leg| leg.into_iter().rev()).collect(), self.heading)
    }
}
