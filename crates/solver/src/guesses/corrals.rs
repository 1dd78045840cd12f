//! Corrals: floor that boxes fence off from the player. The first kind below is a PI-corral.
//!
//! ```text
//! ######      If the fence can only be pushed inwards, and the player can make each such push now,
//! #  $ @      one of them has to come some time, and nothing is lost by making it first.
//! #$$#        If the fence cannot be opened even with all other boxes gone, the position is lost.
//! ```

use hashbrown::{HashMap, HashSet};

use crate::board::walk::Walk;
use crate::board::{Board, Cell, CellSet, Cells, Heading, WALL, opposite};
use crate::deadlocks::freeze::Freeze;
use crate::limits::Meter;
use crate::rules::{self, Candidate};
use crate::tuning::{cost, size};
use crate::verdict::Stop;

pub(super) struct Corrals {
    /// By fence, then area.
    is_shut: HashMap<CellSet, bool>,
    walk: Walk,
    freeze: Freeze,
}

pub(super) enum Finding {
    Free,
    /// Only these boxes need to be tried.
    PiCorral(CellSet),
    Shut,
}

struct Corral {
    area: CellSet,
    fence: CellSet,
}

impl Corrals {
    pub(super) fn new(board: &Board) -> Self {
        Self { is_shut: HashMap::new(), walk: Walk::new(board), freeze: Freeze::default() }
    }

    pub(super) fn bytes(&self, board: &Board) -> usize {
        self.is_shut.len() * (board.words() * 16 + 80)
    }

    pub(super) fn examine(
        &mut self,
        board: &Board,
        live: &Cells,
        boxes: &Cells,
        home: &Cells,
        meter: &mut Meter<'_>,
    ) -> Result<Finding, Stop> {
        let player = home.cells().next().unwrap_or(WALL);

        let mut forced: Option<CellSet> = None;
        for corral in Corral::all(board, boxes, home) {
            let has_work = !corral.fence.is_within(&board.goals) || corral.area.meets(&board.goals);
            if !has_work {
                continue;
            }
            if self.is_shut(board, live, &corral, player, meter)? {
                return Ok(Finding::Shut);
            }
            if corral.opens_only_inwards(board, live, |cell| home.has(cell))
                && forced.as_ref().is_none_or(|other| corral.fence.count() < other.count())
            {
                forced = Some(corral.fence);
            }
        }
        Ok(forced.map_or(Finding::Free, Finding::PiCorral))
    }

    /// A brief search with the fence alone. A box that gets clear of the corral is taken off.
    fn is_shut(
        &mut self,
        board: &Board,
        live: &Cells,
        corral: &Corral,
        player: Cell,
        meter: &mut Meter<'_>,
    ) -> Result<bool, Stop> {
        // The player is outside the area, so the two sets all but say where he is.
        let key = corral.fence.paired_with(&corral.area);
        if let Some(&known) = self.is_shut.get(&key) {
            return Ok(known);
        }
        let is_near = |cell: Cell| {
            corral.area.has(cell)
                || corral.fence.has(cell)
                || board.neighbours[cell as usize].iter().any(|&next| corral.fence.has(next))
        };
        let mut goals_inside = corral.area.clone();
        goals_inside &= &board.goals;
        let (mut seen, mut pushes) = (HashSet::new(), Vec::new());
        let mut pending = vec![(corral.fence.clone(), player)];
        let is_shut = loop {
            let Some((mut boxes, player)) = pending.pop() else { break true };
            meter.spend(cost::sparse_position(board.len()))?;
            self.walk.explore(board, &boxes, player);
            let region = &self.walk.region;
            let is_done =
                boxes.is_within(&board.goals) && goals_inside.is_within_either(&boxes, region);
            let is_open = corral.area.is_within_either(&boxes, region) && corral.area.meets(region);
            if is_done || is_open || seen.len() > size::CORRAL_POSITIONS {
                break false;
            }
            if !seen.insert(boxes.paired_with(region)) {
                continue;
            }
            rules::generate(board, &boxes, region, Heading::Push, &mut pushes);
            for &Candidate { box_move, to, player, .. } in
                pushes.iter().filter(|push| live.has(push.to))
            {
                box_move.toggle(board, &mut boxes);
                if !self.freeze.is_deadlock(board, live, &boxes, to) {
                    let mut child = boxes.clone();
                    if !is_near(to) {
                        child.remove(to);
                    }
                    pending.push((child, player));
                }
                box_move.toggle(board, &mut boxes);
            }
        };
        self.is_shut.insert(key, is_shut);
        Ok(is_shut)
    }
}

impl Corral {
    /// Each piece of fenced floor on its own, then those that lie behind one fence together.
    fn all(board: &Board, boxes: &Cells, home: &Cells) -> Vec<Self> {
        let mut corrals: Vec<Self> = Vec::new();
        for merge in [false, true] {
            let mut taken = boxes.to_owned();
            taken |= home;
            taken.add(WALL);
            while (taken.first_missing() as usize) < board.len() {
                let corral =
                    Self::around(board, boxes, taken.first_missing(), merge, |cell| home.has(cell));
                taken |= &corral.area;
                let is_new = !merge
                    || corrals
                        .iter()
                        .all(|known| known.fence != corral.fence || known.area != corral.area);
                if is_new {
                    corrals.push(corral);
                }
            }
        }
        corrals
    }

    /// Spreads over fenced floor and, with `merge`, through the boxes that the player cannot touch.
    fn around(
        board: &Board,
        boxes: &Cells,
        start: Cell,
        merge: bool,
        is_home: impl Fn(Cell) -> bool,
    ) -> Self {
        let mut corral = Self { area: board.no_cells(), fence: board.no_cells() };
        corral.area.add(start);
        let mut pending = vec![start];
        while let Some(cell) = pending.pop() {
            let is_outer = boxes.has(cell)
                && (!merge || board.neighbours[cell as usize].iter().any(|&next| is_home(next)));
            for way in 0..4 {
                let next = board.next(cell, way);
                // A box beside an outer one belongs to the fence if it is what holds that one in place.
                let holds = || {
                    boxes.has(next)
                        && [way ^ 1, way ^ 3].iter().any(|&across| {
                            board.next(next, across) == WALL || boxes.has(board.next(next, across))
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
        board: &Board,
        live: &Cells,
        is_home: impl Fn(Cell) -> bool,
    ) -> bool {
        self.fence.cells().all(|cell| {
            (0..4).all(|way| {
                let (stand, to) = (board.next(cell, opposite(way)), board.next(cell, way));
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
