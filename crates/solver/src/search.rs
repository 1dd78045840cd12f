//! Best-first search over single pushes or pulls. Every cut it makes is a proof, so running out of
//! positions shows that there is no solution.
//!
//! ```text
//! start --push--> o --> o --> X <-- o <-- o <--pull-- every end
//!                             |
//!                 each side looks up its new positions in the other's table
//! ```

use std::collections::BTreeMap;

use crate::bits::Bits;
use crate::chains::Chains;
use crate::distances::Distances;
use crate::estimate::Estimate;
use crate::freeze::Freeze;
use crate::maze::{Cell, Heading, Maze, Shove, WALL};
use crate::options::Meter;
use crate::planning::Pruner;
use crate::regions::Regions;
use crate::table::{NodeId, Table};
use crate::walk::Walk;
use crate::{Metric, Stop};

pub(crate) struct Search<'a> {
    maze: &'a Maze,
    pub(crate) heading: Heading,
    optimal: Option<Metric>,
    guide: Guide,
    /// With one, running out of positions proves nothing.
    pruner: Option<Pruner>,
    pub(crate) table: Table,
    /// How each node of the table was reached.
    links: Vec<Link>,
    /// A child is built only when its turn comes, since most never get one.
    queue: BTreeMap<u64, Vec<Link>>,
    queued: usize,
    most_queued: usize,
    roots: Vec<Cell>,
    walk: Walk,
    boxes: Vec<u64>,
    cells: Vec<Cell>,
}

enum Guide {
    Classic(Box<Estimate>, Freeze),
    Chains(Chains, Vec<u64>),
}

#[derive(Clone, Copy)]
struct Link {
    parent: NodeId,
    shove: Shove,
    cost: u32,
}

const ROOT: NodeId = NodeId::MAX;

pub(crate) enum Step {
    Going,
    Exhausted,
    /// The pushes of a solution.
    Found(Vec<Shove>),
}

impl Step {
    /// The solution through a meeting, from a search's own pushes and those of the other side.
    pub(crate) fn joined(heading: Heading, own: Vec<Shove>, rest: Vec<Shove>) -> Self {
        Self::Found(if heading == Heading::Push { [own, rest] } else { [rest, own] }.concat())
    }
}

impl<'a> Search<'a> {
    pub(crate) fn new(
        maze: &'a Maze,
        heading: Heading,
        optimal: Option<Metric>,
        meter: &mut Meter<'_>,
    ) -> Result<Self, Stop> {
        let guide = match maze.has_chains {
            true => Guide::Chains(Chains::new(maze, meter)?, Vec::new()),
            false => {
                Guide::Classic(Box::new(Estimate::new(maze, heading, meter)?), Freeze::default())
            }
        };
        let (walk, roots) = (Walk::new(maze), Regions::roots(maze, heading));
        let table = Table::new(maze.boxes.len(), maze.words);
        let (links, queue, boxes, cells) =
            (Vec::new(), BTreeMap::new(), maze.boxes.clone(), Vec::new());
        Ok(Self {
            maze,
            heading,
            optimal,
            guide,
            pruner: None,
            table,
            links,
            queue,
            queued: 0,
            most_queued: 0,
            roots,
            walk,
            boxes,
            cells,
        })
    }

    /// A push search that also makes the planning stage's cuts, and so can only find solutions.
    pub(crate) fn bold(maze: &'a Maze, meter: &mut Meter<'_>) -> Result<Self, Stop> {
        let search = Self::new(maze, Heading::Push, None, meter)?;
        Ok(Self {
            pruner: search.distances().map(|distances| Pruner::new(maze, &distances.live)),
            ..search
        })
    }

    pub(crate) fn distances(&self) -> Option<&Distances> {
        match &self.guide {
            Guide::Classic(estimate, _) => Some(&estimate.distances),
            Guide::Chains(..) => None,
        }
    }

    /// The number of positions that wait for their turn.
    pub(crate) fn frontier(&self) -> usize {
        self.queued
    }

    pub(crate) fn bytes(&self) -> usize {
        let guide = match &self.guide {
            Guide::Classic(estimate, _) => estimate.distances.bytes(),
            Guide::Chains(chains, _) => chains.bytes(),
        };
        let pruner = self.pruner.as_ref().map_or(0, |pruner| pruner.bytes(self.maze));
        // Buckets hold on to room that they once needed.
        guide
            + pruner
            + self.table.bytes()
            + (self.links.len() + 2 * self.most_queued) * size_of::<Link>()
    }

    /// Takes one position. `rest` looks a position up in the searches from the opposite end, and gives
    /// the pushes between it and that end.
    pub(crate) fn step(
        &mut self,
        rest: impl Fn(&[u64], Cell) -> Option<Vec<Shove>>,
        meter: &mut Meter<'_>,
    ) -> Result<Step, Stop> {
        let maze = self.maze;
        let Some((link, player)) = self.next_position() else { return Ok(Step::Exhausted) };
        // A level that starts covered has to come back to its start, so that is checked first.
        if link.parent != ROOT && self.heading == Heading::Push && maze.is_covered(&self.boxes) {
            return Ok(Step::Found(self.path(link)));
        }
        if self.table.find(&self.boxes, player).is_some() {
            return meter.spend(maze.words as u64 / 64).map(|()| Step::Going);
        }
        if let Some(rest) = rest(&self.boxes, player) {
            return Ok(Step::joined(self.heading, self.path(link), rest));
        }
        meter.spend(1 + maze.len() as u64 / 128)?;
        let is_pushed = self.heading == Heading::Push && link.parent != ROOT;
        if is_pushed
            && maze.has_dead_pattern(
                &self.boxes,
                maze.next(link.shove.from(), link.shove.way()),
                player,
            )
        {
            return Ok(Step::Going);
        }
        self.walk.explore(maze, &self.boxes, player);
        if self.heading == Heading::Pull
            && self.boxes == maze.boxes
            && self.walk.region.has(maze.player)
        {
            return Ok(Step::Found(self.path(link)));
        }
        let node = if self.optimal == Some(Metric::Moves) {
            // When steps count, no two squares are the same to the player.
            self.walk.count_steps(maze);
            let mut spot = vec![0; maze.words];
            spot.add(player);
            self.table.insert(&self.boxes, &spot)
        } else {
            self.table.insert(&self.boxes, &self.walk.region)
        };
        self.links.push(link);
        self.expand(node, player, meter)?;
        self.most_queued = self.most_queued.max(self.queued);
        Ok(Step::Going)
    }

    /// Puts the next position's boxes in place, and returns how it was reached and its player.
    fn next_position(&mut self) -> Option<(Link, Cell)> {
        let maze = self.maze;
        if let Some(player) = self.roots.pop() {
            self.boxes.copy_from_slice(maze.boxes_at_root(self.heading));
            return Some((Link { parent: ROOT, shove: Shove::default(), cost: 0 }, player));
        }
        let mut bucket = self.queue.first_entry()?;
        let link = bucket.get_mut().pop()?;
        if bucket.get().is_empty() {
            bucket.remove();
        }
        self.queued -= 1;
        self.boxes.copy_from_slice(self.table.boxes(link.parent));
        match &mut self.guide {
            Guide::Classic(..) => slide(maze, &mut self.boxes, link.shove),
            Guide::Chains(chains, _) => _ = chains.push(maze, &mut self.boxes, link.shove),
        }
        Some((link, maze.player_for(link.shove, self.heading).1))
    }

    fn expand(&mut self, parent: NodeId, player: Cell, meter: &mut Meter<'_>) -> Result<(), Stop> {
        let maze = self.maze;
        self.cells.clear();
        self.cells.extend(self.boxes[..maze.words].cells());
        let mut movable = None;
        if let Guide::Classic(estimate, _) = &mut self.guide {
            if let Some(pruner) = &mut self.pruner {
                meter.spend(1)?;
                movable = pruner.movable(maze, &self.boxes, &self.walk.region, meter)?;
                if movable.is_none() {
                    return Ok(());
                }
            }
            meter.spend(estimate.weight(self.cells.len()))?;
            if estimate.of(maze, &self.cells, player).is_none() {
                return Ok(());
            }
        }
        for index in 0..self.cells.len() {
            for shove in [0, 1, 2, 3].map(|way| Shove::new(self.cells[index], way)) {
                let (stand, player) = maze.player_for(shove, self.heading);
                if !self.walk.region.has(stand)
                    || movable.as_ref().is_some_and(|boxes| !boxes.has(shove.from()))
                {
                    continue;
                }
                let Some((bound, guess)) = self.assess(index, shove, player, meter)? else {
                    continue;
                };
                let walked =
                    if self.optimal == Some(Metric::Moves) { self.walk.steps_to(stand) } else { 0 };
                let cost = self.links[parent as usize].cost + walked + 1;
                let priority = match self.optimal {
                    Some(_) => (u64::from(cost) + u64::from(bound)) << 32 | u64::from(guess),
                    None => u64::from(guess) << 32 | u64::from(cost),
                };
                self.queue.entry(priority).or_default().push(Link { parent, shove, cost });
                self.queued += 1;
            }
        }
        Ok(())
    }

    /// A lower bound and a guess at the pushes left after a shove of the box at an index. `None` if
    /// it is blocked, deadly or leads nowhere new.
    fn assess(
        &mut self,
        index: usize,
        shove: Shove,
        player: Cell,
        meter: &mut Meter<'_>,
    ) -> Result<Option<(u32, u32)>, Stop> {
        let (maze, table) = (self.maze, &self.table);
        let is_new = |boxes: &[u64]| {
            table.find(boxes, player).is_none() || (maze.starts_covered && maze.is_covered(boxes))
        };
        let (estimate, freeze) = match &mut self.guide {
            Guide::Classic(estimate, freeze) => (estimate, freeze),
            Guide::Chains(chains, child) => {
                meter.spend(chains.weight(maze))?;
                child.clone_from(&self.boxes);
                return Ok((chains.push(maze, child, shove) && is_new(child))
                    .then(|| chains.estimate(maze, child))
                    .flatten());
            }
        };
        let (to, live) = (maze.next(shove.from(), shove.way()), &estimate.distances.live);
        let is_push = self.heading == Heading::Push;
        let entered = if is_push { to } else { player };
        if entered == WALL || self.boxes.has(entered) || (maze.spare == 0 && !live.has(to)) {
            return Ok(None);
        }
        meter.spend(maze.words as u64 / 256)?;
        slide(maze, &mut self.boxes, shove);
        let is_worthy =
            !(is_push && freeze.is_deadlock(maze, live, &self.boxes, to)) && is_new(&self.boxes);
        let uncovered = || {
            maze.goals
                .iter()
                .zip(&self.boxes)
                .map(|(goals, boxes)| (goals & !boxes).count_ones())
                .sum()
        };
        let least = if maze.spare > 0 { uncovered() } else { 0 };
        slide(maze, &mut self.boxes, shove);
        let side = if is_push { shove.way() ^ 2 } else { shove.way() };
        Ok(is_worthy
            .then(|| estimate.after_step(index, to, side))
            .flatten()
            .map(|bound| (bound.max(least), bound.max(least))))
    }

    /// The pushes between a position and this search's root, if it has been there.
    pub(crate) fn path_to(&self, boxes: &[u64], player: Cell) -> Option<Vec<Shove>> {
        self.table.find(boxes, player).map(|node| self.path(self.links[node as usize]))
    }

    /// In the order of play.
    fn path(&self, last: Link) -> Vec<Shove> {
        let links =
            std::iter::successors(Some(last), |link| self.links.get(link.parent as usize).copied());
        let shoves = links.take_while(|link| link.parent != ROOT).map(|link| link.shove);
        self.maze.in_order_of_play(shoves.collect(), self.heading)
    }
}

/// Moves one box, or moves it back.
#[inline]
pub(crate) fn slide(maze: &Maze, boxes: &mut [u64], shove: Shove) {
    boxes.flip(shove.from());
    boxes.flip(maze.next(shove.from(), shove.way()));
}
