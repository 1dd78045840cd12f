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
use super::style::{Noise, Style};
use crate::board::regions::Regions;
use crate::board::transpositions::TranspositionTable;
use crate::board::walk::Walk;
use crate::board::{Board, Cell, CellSet, Cells, Heading, Puzzle, WALL};
use crate::limits::Meter;
use crate::rules::macro_moves::{MacroMove, Routes, Waypoint};
use crate::tuning::weight::PackingOrder;
use crate::tuning::{cost, weight};
use crate::verdict::Stop;

struct Node {
    parent: Option<usize>,
    /// It ends on the start square that the box left by, if the box vanished.
    macro_move: MacroMove,
    has_vanished: bool,
    boxes: CellSet,
    unused_starts: CellSet,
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
    macro_move: MacroMove,
}

struct Unpacked {
    plan: Plan,
    is_whole: bool,
}

struct Unpacking<'a> {
    board: &'a Board,
    live: &'a Cells,
    order: PackingOrder,
    noise: Noise,
    nodes: Vec<Node>,
    /// By boxes left, boxes still on goals, and pieces of floor.
    queues: Queues<Waiting>,
    table: TranspositionTable,
    routes: Routes,
    regions: Regions,
    walk: Walk,
}

/// `live` holds the cells from which a box can be pulled to a start. Past `budget` nodes, the best
/// partial plan has to do.
pub(super) fn plan(
    puzzle: &Puzzle<'_>,
    live: &Cells,
    style: Style,
    budget: u64,
    meter: &mut Meter<'_>,
) -> Result<Plan, Stop> {
    // A box that starts on a goal is no way out for another.
    let starts = puzzle.boxes.clone() - &puzzle.board.goals;
    let Unpacked { plan, .. } = unpack(puzzle, live, style, &starts, budget, meter)?;
    if style.weights.order != PackingOrder::Crossing || !plan.parks(puzzle.board) {
        return Ok(plan);
    }
    let far_side = plan.far_side(&starts);
    if far_side.is_empty() || far_side == starts {
        return Ok(plan.strict());
    }
    let roomier = unpack(puzzle, live, style, &far_side, budget, meter)?;
    Ok(if roomier.is_whole { roomier.plan } else { plan }.strict())
}

/// Boxes vanish on `starts`.
fn unpack(
    puzzle: &Puzzle<'_>,
    live: &Cells,
    style: Style,
    starts: &Cells,
    budget: u64,
    meter: &mut Meter<'_>,
) -> Result<Unpacked, Stop> {
    let (board, order, noise) = (puzzle.board, style.weights.order, style.noise);
    let mut search = Unpacking {
        board,
        live,
        order,
        noise,
        nodes: Vec::new(),
        queues: Queues::default(),
        table: TranspositionTable::new(board),
        routes: Routes::new(board),
        regions: Regions::default(),
        walk: Walk::new(board),
    };
    for player in puzzle.root_players(Heading::Pull) {
        let root = Node {
            parent: None,
            macro_move: MacroMove::default(),
            has_vanished: false,
            boxes: board.goals.clone(),
            unused_starts: starts.to_owned(),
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
    let plan =
        best.map_or_else(|| Plan::unordered(board, &board.goals), |best| search.read_plan(best));
    Ok(Unpacked { plan, is_whole: search.nodes.last().is_some_and(Node::is_final) })
}

/// A length by which the farthest goes first. It leaves room for noise.
fn far_first(waypoint: &Waypoint) -> u32 {
    u32::MAX / 2 - waypoint.length
}

impl Node {
    fn is_final(&self) -> bool {
        self.boxes.is_empty() || self.unused_starts.is_empty()
    }
}

impl Unpacking<'_> {
    fn step(&mut self, step: &Waiting, meter: &mut Meter<'_>) -> Result<(), Stop> {
        let &Waiting { parkings, is_parked, parent: Reverse(parent), macro_move, .. } = step;
        let (mut boxes, mut unused_starts) =
            (self.nodes[parent].boxes.clone(), self.nodes[parent].unused_starts.clone());
        boxes.flip(macro_move.from);
        if is_parked {
            boxes.flip(macro_move.to);
        } else if self.order.takes_starts_once() {
            unused_starts.flip(macro_move.to);
        }
        let node = Node {
            parent: Some(parent),
            macro_move,
            has_vanished: !is_parked,
            boxes,
            unused_starts,
            parkings,
        };
        self.visit(node, macro_move.player(self.board), meter)
    }

    fn visit(&mut self, node: Node, player: Cell, meter: &mut Meter<'_>) -> Result<(), Stop> {
        let board = self.board;
        meter.spend(cost::MACRO_MOVE)?;
        if self.table.find(&node.boxes, player).is_some() {
            return Ok(());
        }
        meter.spend(cost::unpacking_position(board.len()))?;
        self.walk.explore(board, &node.boxes, player);
        self.table.insert(&node.boxes, &self.walk.region);
        self.regions.label(board, &node.boxes);
        self.routes.survey(&node.boxes);
        let on_goals = u64::from(node.boxes.count_in(&board.goals));
        let key =
            u64::from(node.boxes.count()) << 32 | on_goals << 16 | u64::from(self.regions.count);
        for from in node.boxes.cells() {
            if self.routes.explore(board, Heading::Pull, from, &self.walk.region, self.live) {
                meter.spend(cost::unpacking_moves(self.routes.waypoints.len()))?;
                self.offer_steps(&node, key, from);
            }
        }
        self.nodes.push(node);
        Ok(())
    }

    /// Queues what the box whose routes have just been explored could do next.
    fn offer_steps(&mut self, node: &Node, key: u64, from: Cell) {
        let (parent, noise, waypoints) =
            (Reverse(self.nodes.len()), self.noise, &self.routes.waypoints[1..]);
        let macro_move =
            |waypoint: &Waypoint| MacroMove { from, to: waypoint.cell, side: waypoint.side };
        let exits = || waypoints.iter().filter(|waypoint| node.unused_starts.has(waypoint.cell));
        // It leaves by the farthest start, since nearer ones may be all that another box can reach.
        if let Some(exit) = exits().next_back() {
            let mut missed = node.unused_starts.clone();
            for waypoint in exits() {
                missed.remove(waypoint.cell);
            }
            let (part, whole) = weight::POORLY_FED;
            let is_poor = self.order == PackingOrder::WellFed
                && missed.count() * whole > node.unused_starts.count() * part;
            let length =
                if self.order == PackingOrder::FarFirst { far_first(exit) } else { exit.length }
                    + noise.of(from, WALL);
            let parkings = node.parkings + weight::POOR_EXIT_PARKINGS * u32::from(is_poor);
            self.queues.push(
                key,
                Waiting {
                    parkings,
                    is_parked: false,
                    flaws: missed.count(),
                    length,
                    parent,
                    macro_move: macro_move(exit),
                },
            );
            if !is_poor {
                return;
            }
        }
        let pieces = self.regions.count as i32 - i32::from(self.routes.waypoints[0].more_pieces);
        for waypoint in waypoints {
            let flaws = weight::PARKING_PIECE * (pieces + i32::from(waypoint.more_pieces)) as u32
                + u32::from(self.board.goals.has(waypoint.cell));
            // A box that is parked near the goals is in the way of the next.
            let length = far_first(waypoint) + noise.of(from, waypoint.cell);
            self.queues.push(
                key,
                Waiting {
                    parkings: node.parkings + 1,
                    is_parked: true,
                    flaws,
                    length,
                    parent,
                    macro_move: macro_move(waypoint),
                },
            );
        }
    }

    /// Steps share a stage if their boxes could all leave with the others still in place.
    fn read_plan(&mut self, last: usize) -> Plan {
        let board = self.board;
        let mut trail: Vec<usize> =
            std::iter::successors(Some(last), |&node| self.nodes[node].parent).collect();
        trail.reverse();
        let mut stages: Vec<Stage> = Vec::new();
        // The boxes before the newest stage's first step, while it may take more.
        let mut open: Option<CellSet> = None;
        for pair in trail.windows(2) {
            let (before, after) = (&self.nodes[pair[0]], &self.nodes[pair[1]]);
            let player = if before.has_vanished { before.macro_move.player(board) } else { WALL };
            let could_leave = |boxes: &mut CellSet| {
                self.routes
                    .box_moves(board, Heading::Pull, boxes, player, after.macro_move, self.live)
                    .is_some()
            };
            let joins = after.has_vanished
                && player != WALL
                && open.as_mut().filter(|boxes| !boxes.has(player)).is_some_and(could_leave);
            if !joins {
                stages.push(Stage { placed: board.no_cells(), wanted: board.no_cells(), done: 0 });
                open = after.has_vanished.then(|| before.boxes.clone());
            }
            if let Some(stage) = stages.last_mut() {
                stage.placed.clone_from(&after.boxes);
                stage.wanted.add(after.macro_move.from);
            }
        }
        stages.push(Stage {
            placed: board.no_cells(),
            wanted: self.nodes[last].boxes.clone(),
            done: 0,
        });
        stages.reverse();
        let mut done = 0;
        for stage in &mut stages {
            stage.done = done;
            done += stage.wanted.count();
        }
        Plan::new(board, &mut self.routes, stages)
    }
}
