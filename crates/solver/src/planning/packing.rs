//! Finding the packing order by unpacking.
//!
//! ```text
//! #**#          Working back from the solved board, a box vanishes once it can be pulled to a
//! #**  @  s     square `s` where one starts. Where none can, boxes are parked to make room.
//! ####          Read backwards, the steps are the plan.
//! ```

use std::cmp::Reverse;

use super::plan::{Plan, Stage};
use super::queues::Queues;
use super::style::Noise;
use crate::Stop;
use crate::bits::Bits;
use crate::maze::{Cell, Heading, Maze, WALL};
use crate::options::Meter;
use crate::regions::Regions;
use crate::routes::{self, Hop, Routes};
use crate::table::Table;
use crate::walk::Walk;

/// Ways to unpack, which give different plans. In all of them, the box that can get to most starts
/// leaves first.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Order {
    /// Of two such boxes, the nearer leaves first, and so is packed last.
    NearFirst,
    FarFirst,
    /// Parking a box is better than letting one leave that can get to few starts.
    WellFed,
    /// Each start takes only one box, which finds the parking that boxes from the far side need.
    StartsOnce,
}

struct Node {
    parent: Option<usize>,
    /// It ends on the start square that the box left by, if the box vanished.
    hop: Hop,
    has_vanished: bool,
    boxes: Vec<u64>,
    unused_starts: Vec<u64>,
    parkings: u32,
}

/// A step that waits its turn. The least goes first.
#[derive(Default, PartialEq, Eq, PartialOrd, Ord)]
struct Waiting {
    parkings: u32,
    is_parked: bool,
    /// For a box that vanishes, the starts that it cannot get to. For one that is parked, how much it
    /// is in the way.
    flaws: u32,
    length: u32,
    parent: Reverse<usize>,
    hop: Hop,
}

struct Unpacking<'a> {
    maze: &'a Maze,
    live: &'a [u64],
    order: Order,
    noise: Noise,
    nodes: Vec<Node>,
    /// By boxes left, boxes still on goals, and pieces of floor.
    queues: Queues<Waiting>,
    table: Table,
    routes: Routes,
    regions: Regions,
    walk: Walk,
}

/// `live` holds the cells from which a box can be pulled to a start. Past `budget` nodes, the best
/// partial plan has to do.
pub(super) fn plan(
    maze: &Maze,
    live: &[u64],
    (order, noise): (Order, Noise),
    budget: u64,
    meter: &mut Meter<'_>,
) -> Result<Plan, Stop> {
    let mut search = Unpacking {
        maze,
        live,
        order,
        noise,
        nodes: Vec::new(),
        queues: Queues::default(),
        table: Table::new(maze.words, maze.words),
        routes: Routes::new(maze),
        regions: Regions::default(),
        walk: Walk::new(maze),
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
    let limit = meter.nodes() + budget;
    while meter.nodes() < limit
        && !search.nodes.last().is_some_and(Node::is_final)
        && let Some(turn) = search.queues.pop()
    {
        search.step(&turn.item, meter)?;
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
    fn step(&mut self, step: &Waiting, meter: &mut Meter<'_>) -> Result<(), Stop> {
        let &Waiting { parkings, is_parked, parent: Reverse(parent), hop, .. } = step;
        let (mut boxes, mut unused_starts) =
            (self.nodes[parent].boxes.clone(), self.nodes[parent].unused_starts.clone());
        boxes.flip(hop.from);
        if is_parked {
            boxes.flip(hop.to);
        } else if self.order == Order::StartsOnce {
            unused_starts.flip(hop.to);
        }
        let node = Node {
            parent: Some(parent),
            hop,
            has_vanished: !is_parked,
            boxes,
            unused_starts,
            parkings,
        };
        self.visit(node, hop.player(self.maze), meter)
    }

    fn visit(&mut self, node: Node, player: Cell, meter: &mut Meter<'_>) -> Result<(), Stop> {
        let maze = self.maze;
        meter.spend(1)?;
        if self.table.find(&node.boxes, player).is_some() {
            return Ok(());
        }
        meter.spend(1 + maze.len() as u64 / 64)?;
        self.walk.explore(maze, &node.boxes, player);
        self.table.insert(&node.boxes, &self.walk.region);
        self.regions.label(maze, &node.boxes);
        self.routes.survey(&node.boxes);
        let on_goals = node.boxes.cells().filter(|&cell| maze.goals.has(cell)).count() as u64;
        let key =
            u64::from(node.boxes.count()) << 32 | on_goals << 16 | u64::from(self.regions.count);
        for from in node.boxes.cells() {
            if self.routes.explore(maze, Heading::Pull, from, &self.walk.region, self.live) {
                meter.spend(1 + self.routes.stops.len() as u64 / 32)?;
                self.offer_steps(&node, key, from);
            }
        }
        self.nodes.push(node);
        Ok(())
    }

    /// Queues what the box whose routes have just been explored could do next.
    fn offer_steps(&mut self, node: &Node, key: u64, from: Cell) {
        let (parent, noise, stops) =
            (Reverse(self.nodes.len()), self.noise, &self.routes.stops[1..]);
        let hop = |stop: &routes::Stop| Hop { from, to: stop.cell, side: stop.side };
        let exits = || stops.iter().filter(|stop| node.unused_starts.has(stop.cell));
        // It leaves by the farthest start, since nearer ones may be all that another box can reach.
        if let Some(exit) = exits().next_back() {
            let mut missed = node.unused_starts.clone();
            exits().for_each(|stop| missed[..].remove(stop.cell));
            let is_poor =
                self.order == Order::WellFed && missed.count() * 3 > node.unused_starts.count() * 2;
            let length = if self.order == Order::FarFirst {
                u32::MAX / 2 - exit.length
            } else {
                exit.length
            } + noise.of(from, WALL);
            let parkings = node.parkings + 2 * u32::from(is_poor);
            self.queues.push(
                key,
                Waiting {
                    parkings,
                    is_parked: false,
                    flaws: missed.count(),
                    length,
                    parent,
                    hop: hop(exit),
                },
            );
            if !is_poor {
                return;
            }
        }
        let pieces = self.regions.count as i32 - i32::from(self.routes.stops[0].more_pieces);
        for stop in stops {
            let flaws = 2 * (pieces + i32::from(stop.more_pieces)) as u32
                + u32::from(self.maze.goals.has(stop.cell));
            let length = stop.length + noise.of(from, stop.cell);
            self.queues.push(
                key,
                Waiting {
                    parkings: node.parkings + 1,
                    is_parked: true,
                    flaws,
                    length,
                    parent,
                    hop: hop(stop),
                },
            );
        }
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
                    .shoves(maze, Heading::Pull, boxes, player, after.hop, self.live)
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
        Plan::new(maze, &mut self.routes, stages)
    }
}
