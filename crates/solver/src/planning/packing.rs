//! Finding the packing order by unpacking.
//!
//! ```text
//! #**#          Working back from the solved board, a box vanishes once it can be pulled to a
//! #**  @  s     square `s` where one starts. Where none can, boxes are parked to make room.
//! ####          Read backwards, the steps are the plan.
//! ```

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};

use super::plan::{Plan, Stage};
use crate::Stop;
use crate::bits::Bits;
use crate::distances::Distances;
use crate::maze::{Cell, Heading, Maze, WALL};
use crate::options::Meter;
use crate::regions::Regions;
use crate::routes::{Hop, Routes};
use crate::table::Table;
use crate::walk::Walk;

/// Past this many nodes, the best partial plan has to do.
const BUDGET: u64 = 150_000;

struct Node {
    parent: Option<usize>,
    /// It ends on the start square that the box used up, if the box vanished.
    hop: Hop,
    has_vanished: bool,
    boxes: Vec<u64>,
    unused_starts: Vec<u64>,
    parkings: u32,
}

/// A step that waits its turn: the parkings so far, how good it looks, and the step itself.
type Waiting = Reverse<(u32, u32, u32, Reverse<usize>, Cell, Cell, u8, bool)>;

struct Unpacking<'a> {
    maze: &'a Maze,
    live: Vec<u64>,
    nodes: Vec<Node>,
    /// By boxes left, boxes still on goals, and pieces of floor. They take turns.
    queues: BTreeMap<(u32, u32, u32), BinaryHeap<Waiting>>,
    table: Table,
    routes: Routes,
    regions: Regions,
    walk: Walk,
}

pub(super) fn plan(maze: &Maze, meter: &mut Meter<'_>) -> Result<Plan, Stop> {
    let live = Distances::new(maze, Heading::Pull, meter)?.live;
    let (table, routes, regions, walk) = (
        Table::new(maze.words, maze.words),
        Routes::new(maze),
        Regions::default(),
        Walk::new(maze),
    );
    let mut search = Unpacking {
        maze,
        live,
        nodes: Vec::new(),
        queues: BTreeMap::new(),
        table,
        routes,
        regions,
        walk,
    };
    // A box that starts on a goal is no way out for another.
    let starts: Vec<u64> =
        maze.boxes.iter().zip(&maze.goals).map(|(boxes, goals)| boxes & !goals).collect();
    for player in Regions::roots(maze, Heading::Pull) {
        let root = Node {
            parent: None,
            hop: Hop::default(),
            has_vanished: false,
            boxes: maze.goals.clone(),
            unused_starts: starts.clone(),
            parkings: 0,
        };
        search.visit(root, player, meter)?;
    }
    let limit = meter.nodes() + BUDGET;
    let mut turn = 0;
    while meter.nodes() < limit
        && !search.nodes.last().is_some_and(Node::is_final)
        && search.step(turn, meter)?
    {
        turn += 1;
    }
    let best = (0..search.nodes.len())
        .min_by_key(|&node| (search.nodes[node].boxes.count(), search.nodes[node].parkings));
    Ok(best.map_or_else(|| Plan::unordered(maze, &maze.goals), |best| search.read_plan(best)))
}

impl Node {
    fn is_final(&self) -> bool {
        self.boxes.count() == 0 || self.unused_starts.count() == 0
    }
}

impl Unpacking<'_> {
    /// Every other turn goes to the best queue. Returns whether there was a step left.
    fn step(&mut self, turn: usize, meter: &mut Meter<'_>) -> Result<bool, Stop> {
        self.queues.retain(|_, queue| !queue.is_empty());
        let place = if turn.is_multiple_of(2) { 0 } else { turn / 2 % self.queues.len().max(1) };
        let Some(Reverse((parkings, _, _, Reverse(parent), from, to, side, has_vanished))) =
            self.queues.values_mut().nth(place).and_then(BinaryHeap::pop)
        else {
            return Ok(false);
        };
        let (hop, above) = (Hop { from, to, side }, &self.nodes[parent]);
        let mut node = Node {
            parent: Some(parent),
            hop,
            has_vanished,
            boxes: above.boxes.clone(),
            unused_starts: above.unused_starts.clone(),
            parkings,
        };
        node.boxes.flip(from);
        (if has_vanished { &mut node.unused_starts } else { &mut node.boxes }).flip(to);
        self.visit(node, hop.player(self.maze), meter).map(|()| true)
    }

    fn visit(&mut self, mut node: Node, player: Cell, meter: &mut Meter<'_>) -> Result<(), Stop> {
        let maze = self.maze;
        meter.spend(1)?;
        if self.table.find(&node.boxes, player).is_some() {
            return Ok(());
        }
        self.walk.explore(maze, &node.boxes, player);
        self.table.insert(&node.boxes, &self.walk.region);
        self.regions.label(maze, &node.boxes);
        let (left, on_goals) = (
            node.boxes.count(),
            node.boxes.cells().filter(|&cell| maze.goals.has(cell)).count() as u32,
        );
        let (id, queue) = (
            Reverse(self.nodes.len()),
            self.queues.entry((left, on_goals, self.regions.count)).or_default(),
        );
        for from in node.boxes.cells().collect::<Vec<_>>() {
            let can_pull = |way| {
                self.walk.region.has(maze.next(from, way))
                    && self.walk.region.has(maze.next(maze.next(from, way), way))
            };
            if !(0..4).any(can_pull) {
                continue;
            }
            meter.spend(1 + maze.len() as u64 / 64)?;
            node.boxes.flip(from);
            self.routes.explore(maze, Heading::Pull, &node.boxes, from, player, &self.live);
            node.boxes.flip(from);
            let (stops, pieces) = (&self.routes.stops[1..], self.regions.without(maze, from));
            // The farthest start is used up, since nearer ones may be all that another box can reach.
            let mut exits = self
                .routes
                .stops
                .iter()
                .filter(|stop| node.unused_starts.has(stop.cell) && stop.length > 0);
            if let Some(exit) = exits.next_back() {
                // The box with most ways out goes first, then the nearest.
                let mut others = node.unused_starts.clone();
                exits.for_each(|stop| others[..].remove(stop.cell));
                queue.push(Reverse((
                    node.parkings,
                    0,
                    others.count() << 16 | exit.length,
                    id,
                    from,
                    exit.cell,
                    exit.side,
                    true,
                )));
                continue;
            }
            for stop in stops {
                let pieces = pieces + self.routes.cuts.pieces(stop.cell);
                queue.push(Reverse((
                    node.parkings + 1,
                    pieces * 2 + u32::from(maze.goals.has(stop.cell)),
                    stop.length,
                    id,
                    from,
                    stop.cell,
                    stop.side,
                    false,
                )));
            }
        }
        self.nodes.push(node);
        Ok(())
    }

    /// Steps share a stage if their boxes could all leave with the others still in place.
    fn read_plan(&mut self, last: usize) -> Plan {
        let maze = self.maze;
        let mut trail: Vec<usize> =
            std::iter::successors(Some(last), |&node| self.nodes[node].parent).collect();
        trail.reverse();
        let mut stages: Vec<Stage> = Vec::new();
        // The boxes before the newest stage's first step, while it may take more.
        let mut open: Option<Vec<u64>> = None;
        for pair in trail.windows(2) {
            let (before, after) = (&self.nodes[pair[0]], &self.nodes[pair[1]]);
            let player = if before.has_vanished { before.hop.player(maze) } else { WALL };
            let could_leave = |boxes: &mut Vec<u64>| {
                self.routes
                    .shoves(maze, Heading::Pull, boxes, player, after.hop, &self.live)
                    .is_some()
            };
            let joins = after.has_vanished
                && player != WALL
                && open.as_mut().filter(|boxes| !boxes.has(player)).is_some_and(could_leave);
            if !joins {
                stages.push(Stage { placed: Vec::new(), wanted: vec![0; maze.words], done: 0 });
                open = after.has_vanished.then(|| before.boxes.clone());
            }
            if let Some(stage) = stages.last_mut() {
                stage.placed.clone_from(&after.boxes);
                stage.wanted.add(after.hop.from);
            }
        }
        stages.push(Stage {
            placed: vec![0; maze.words],
            wanted: self.nodes[last].boxes.clone(),
            done: 0,
        });
        stages.reverse();
        stages.iter_mut().fold(0, |done, stage| {
            stage.done = done;
            done + stage.wanted.count()
        });
        Plan::new(maze, stages)
    }
}
