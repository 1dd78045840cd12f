//! Floor that boxes fence off from the player.
//!
//! ```text
//! ######      If the fence can only be pushed inwards, and the player can make each such push now,
//! #  $ @      one of them has to come some time, and nothing is lost by making it first.
//! #$$#        If the fence cannot be opened even with all other boxes gone, the position is lost.
//! ```

use hashbrown::HashMap;

use crate::Stop;
use crate::bits::Bits;
use crate::freeze::Freeze;
use crate::maze::{Cell, Maze, Shove, WALL};
use crate::options::Meter;
use crate::search::slide;
use crate::walk::Walk;

/// A corral that takes more to decide is taken to be open.
const MAX_POSITIONS: usize = 10;

pub(super) struct Corrals {
    /// By fence, then area.
    is_shut: HashMap<Vec<u64>, bool>,
    walk: Walk,
    freeze: Freeze,
}

pub(super) enum Finding {
    Free,
    /// Only these boxes need to be tried.
    Forced(Vec<u64>),
    Lost,
}

struct Corral {
    area: Vec<u64>,
    fence: Vec<u64>,
}

impl Corrals {
    pub(super) fn new(maze: &Maze) -> Self {
        Self { is_shut: HashMap::new(), walk: Walk::new(maze), freeze: Freeze::default() }
    }

    pub(super) fn bytes(&self, maze: &Maze) -> usize {
        self.is_shut.len() * (maze.words * 16 + 80)
    }

    pub(super) fn examine(
        &mut self,
        maze: &Maze,
        live: &[u64],
        boxes: &[u64],
        home: &[u64],
        meter: &mut Meter<'_>,
    ) -> Result<Finding, Stop> {
        let player = home.cells().next().unwrap_or(WALL);

        let mut forced: Option<Vec<u64>> = None;
        for corral in Corral::all(maze, boxes, home) {
            let has_work = (0..maze.words).any(|word| {
                corral.fence[word] & !maze.goals[word] != 0
                    || corral.area[word] & maze.goals[word] != 0
            });
            if !has_work {
                continue;
            }
            if self.is_shut(maze, live, &corral, player, meter)? {
                return Ok(Finding::Lost);
            }
            if corral.opens_only_inwards(maze, live, |cell| home.has(cell))
                && forced
                    .as_ref()
                    .is_none_or(|other| corral.fence.cells().count() < other.cells().count())
            {
                forced = Some(corral.fence);
            }
        }
        Ok(forced.map_or(Finding::Free, Finding::Forced))
    }

    /// A brief search with the fence alone. A box that gets clear of the corral is taken off.
    fn is_shut(
        &mut self,
        maze: &Maze,
        live: &[u64],
        corral: &Corral,
        player: Cell,
        meter: &mut Meter<'_>,
    ) -> Result<bool, Stop> {
        // The player is outside the area, so the two sets all but say where he is.
        let key = [&corral.fence[..], &corral.area].concat();
        if let Some(&known) = self.is_shut.get(&key) {
            return Ok(known);
        }
        let is_near = |cell: Cell| {
            corral.area.has(cell)
                || corral.fence.has(cell)
                || maze.neighbours[cell as usize].iter().any(|&next| corral.fence.has(next))
        };
        let mut seen = hashbrown::HashSet::new();
        let mut pending = vec![(corral.fence.clone(), player)];
        let is_shut = loop {
            let Some((mut boxes, player)) = pending.pop() else { break true };
            meter.spend(1 + maze.len() as u64 / 256)?;
            self.walk.explore(maze, &boxes, player);
            let region = &self.walk.region;
            let is_done = (0..maze.words).all(|word| {
                boxes[word] & !maze.goals[word] == 0
                    && corral.area[word] & maze.goals[word] & !boxes[word] & !region[word] == 0
            });
            let is_open = (0..maze.words)
                .all(|word| corral.area[word] & !boxes[word] & !region[word] == 0)
                && corral.area.cells().any(|cell| region.has(cell));
            if is_done || is_open || seen.len() > MAX_POSITIONS {
                break false;
            }
            if !seen.insert([&boxes[..], region].concat()) {
                continue;
            }
            for shove in boxes
                .cells()
                .flat_map(|cell| (0..4).map(move |way| Shove::new(cell, way)))
                .collect::<Vec<_>>()
            {
                let to = maze.next(shove.from(), shove.way());
                if region.has(maze.next(shove.from(), shove.way() ^ 2))
                    && live.has(to)
                    && !boxes.has(to)
                {
                    slide(maze, &mut boxes, shove);
                    if !self.freeze.is_deadlock(maze, live, &boxes, to) {
                        let mut child = boxes.clone();
                        if !is_near(to) {
                            child.flip(to);
                        }
                        pending.push((child, shove.from()));
                    }
                    slide(maze, &mut boxes, shove);
                }
            }
        };
        self.is_shut.insert(key, is_shut);
        Ok(is_shut)
    }
}

impl Corral {
    /// Each piece of fenced floor on its own, then those that lie behind one fence together.
    fn all(maze: &Maze, boxes: &[u64], home: &[u64]) -> Vec<Self> {
        let mut corrals: Vec<Self> = Vec::new();
        for merge in [false, true] {
            let mut taken: Vec<u64> =
                boxes.iter().zip(home).map(|(boxes, home)| boxes | home).collect();
            taken.add(WALL);
            while (taken.first_missing() as usize) < maze.len() {
                let corral =
                    Self::around(maze, boxes, taken.first_missing(), merge, |cell| home.has(cell));
                taken.iter_mut().zip(&corral.area).for_each(|(taken, area)| *taken |= area);
                let is_new = !merge
                    || corrals
                        .iter()
                        .all(|known| known.fence != corral.fence || known.area != corral.area);
                corrals.extend(is_new.then_some(corral));
            }
        }
        corrals
    }

    /// Spreads over fenced floor and, with `merge`, through the boxes that the player cannot touch.
    fn around(
        maze: &Maze,
        boxes: &[u64],
        start: Cell,
        merge: bool,
        is_home: impl Fn(Cell) -> bool,
    ) -> Self {
        let mut corral = Self { area: vec![0; maze.words], fence: vec![0; maze.words] };
        corral.area.add(start);
        let mut pending = vec![start];
        while let Some(cell) = pending.pop() {
            let is_outer = boxes.has(cell)
                && (!merge || maze.neighbours[cell as usize].iter().any(|&next| is_home(next)));
            for way in 0..4 {
                let next = maze.next(cell, way);
                // A box beside an outer one belongs to the fence if it is what holds that one in place.
                let holds = || {
                    boxes.has(next)
                        && [way ^ 1, way ^ 3].iter().any(|&across| {
                            maze.next(next, across) == WALL || boxes.has(maze.next(next, across))
                        })
                };
                let set = if boxes.has(next) { &mut corral.fence } else { &mut corral.area };
                if next != WALL && !set.has(next) && !is_home(next) && (!is_outer || holds()) {
                    set.add(next);
                    pending.push(next);
                }
            }
        }
        corral
    }

    fn opens_only_inwards(
        &self,
        maze: &Maze,
        live: &[u64],
        is_home: impl Fn(Cell) -> bool,
    ) -> bool {
        self.fence.cells().all(|cell| {
            (0..4).all(|way| {
                let (stand, to) = (maze.next(cell, way ^ 2), maze.next(cell, way));
                let is_impossible = stand == WALL
                    || self.area.has(stand)
                    || self.fence.has(stand)
                    || !live.has(to)
                    || self.fence.has(to);
                is_impossible || (is_home(stand) && self.area.has(to))
            })
        })
    }
}
