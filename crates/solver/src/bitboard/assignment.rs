//! A cheapest matching of boxes to targets, which each position hands on to its children.
//!
//! ```text
//!          goal 1  goal 2       Each target has a price, such that no box would rather have
//! box a      [2]      3         another's. After a push one box has a new row, and a single
//! box b       1      [1]        shortest path through the prices mends the matching.
//! ```
//!
//! Rows are worked eight columns at a time, which compiles to vector instructions. A sum that overflows
//! can only give a dearer matching: whether there is one at all depends on [`NEVER`] alone.

use std::array::from_fn;

use super::{EstimateId, Grid, Place};
use crate::board::{Cell, distances};
use crate::tuning::cost;

const LANES: usize = 8;
type Lanes = [i16; LANES];
const NEVER: i16 = i16::MAX;
const DEAREST: i16 = NEVER / 4;

/// A box's place, and which of that place's four rows of distances it has.
pub(super) type Row = u16;
const FREE: Row = Row::MAX;

#[inline(always)]
pub(super) fn row(place: Place, kind: usize) -> Row {
    (place * 4 + kind) as Row
}

pub(super) struct Assignment {
    chunks: usize,
    costs: Vec<Lanes>,
    /// For each column, its box and its price.
    owners: Vec<Row>,
    prices: Vec<Lanes>,
    kept_owners: Vec<Row>,
    kept_prices: Vec<Lanes>,
    /// For each place with a box, its column in the matching that was kept last.
    columns: Vec<u16>,
    paths: Vec<Paths>,
    /// The columns that the present search has settled, each with its distance.
    trail: Vec<(usize, i16)>,
    homeless: Vec<(usize, Row)>,
    pub(super) work: u64,
}

/// What a search for a shortest path knows of eight columns.
#[derive(Clone, Copy)]
struct Paths {
    length: Lanes,
    /// The column before each on its path, or -1.
    before: Lanes,
    /// [`NEVER`] for those that are settled, and otherwise the least number.
    floor: Lanes,
}

impl Paths {
    const UNKNOWN: Self =
        Self { length: [NEVER; LANES], before: [0; LANES], floor: [i16::MIN; LANES] };
}

impl Assignment {
    /// Where a row of `distances` is shorter than the number of boxes, the rest are spare ones' columns.
    pub(super) fn new<'a, const N: usize>(
        grid: &Grid<N>,
        boxes: usize,
        distances: impl Fn(Cell, usize) -> &'a [u16],
    ) -> Self {
        let chunks = boxes.div_ceil(LANES);
        let mut costs = vec![[NEVER; LANES]; grid.len() * 4 * chunks];
        for (place, kind) in
            grid.floor.places().flat_map(|place| (0..4).map(move |kind| (place, kind)))
        {
            let costs =
                &mut costs[usize::from(row(place, kind)) * chunks..].as_flattened_mut()[..boxes];
            costs.fill(0);
            for (cost, &distance) in costs.iter_mut().zip(distances(grid.cell(place), kind)) {
                let finite = distance.min(DEAREST as u16) as i16;
                *cost = if distance == distances::NEVER { NEVER } else { finite };
            }
        }
        Self {
            chunks,
            costs,
            owners: vec![FREE; boxes],
            prices: vec![[0; LANES]; chunks],
            kept_owners: Vec::new(),
            kept_prices: Vec::new(),
            columns: vec![0; grid.len()],
            paths: vec![Paths::UNKNOWN; chunks],
            trail: Vec::new(),
            homeless: Vec::new(),
            work: 0,
        }
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(&self.costs[..])
            + size_of_val(&self.kept_owners[..])
            + size_of_val(&self.kept_prices[..])
    }

    pub(super) fn forget(&mut self) {
        (self.kept_owners, self.kept_prices) = Default::default();
    }

    #[inline(always)]
    fn cost(&self, row: Row, column: usize) -> i16 {
        self.costs.as_flattened()[usize::from(row) * self.chunks * LANES + column]
    }

    /// Matches these boxes afresh. False if one must go without.
    pub(super) fn solve(&mut self, mut rows: impl Iterator<Item = Row>) -> bool {
        self.owners.fill(FREE);
        self.prices.fill([0; LANES]);
        rows.all(|row| self.place(row, None))
    }

    /// Takes up a matching that was kept, once the boxes on some places have made one step each.
    #[inline]
    pub(super) fn follow(
        &mut self,
        kept: EstimateId,
        steps: impl IntoIterator<Item = (Place, Row)>,
    ) -> bool {
        let (kept, boxes) = (kept as usize, self.owners.len());
        self.owners.copy_from_slice(&self.kept_owners[kept * boxes..][..boxes]);
        self.prices.copy_from_slice(&self.kept_prices[kept * self.chunks..][..self.chunks]);
        self.homeless.clear();
        for (from, row) in steps {
            let was_there = |&owner: &Row| usize::from(owner) / 4 == from;
            let column =
                self.kept_owners[kept * boxes..][..boxes].iter().position(was_there).unwrap_or(0);
            // No target comes nearer by more than one step, so a box that nears its own keeps it.
            if self.cost(row, column) < self.cost(self.owners[column], column) {
                self.owners[column] = row;
            } else {
                self.owners[column] = FREE;
                self.homeless.push((column, row));
            }
        }
        while let Some((column, row)) = self.homeless.pop() {
            if !self.place(row, Some(column).filter(|&it| self.owners[it] == FREE)) {
                return false;
            }
        }
        true
    }

    /// Keeps the present matching, and returns its total distance too.
    #[inline]
    pub(super) fn keep(&mut self) -> (EstimateId, i32) {
        let (number, mut total) = (self.kept_prices.len() / self.chunks, 0);
        self.kept_owners.extend_from_slice(&self.owners);
        self.kept_prices.extend_from_slice(&self.prices);
        for column in 0..self.owners.len() {
            let row = self.owners[column];
            self.columns[usize::from(row) / 4] = column as u16;
            total += i32::from(self.cost(row, column));
        }
        (number as EstimateId, total)
    }

    /// The least that one step of a box adds to that total. `None` if it can then get to no target.
    #[inline(always)]
    pub(super) fn least_change(&self, from: Place, row: Row) -> Option<i32> {
        let column = usize::from(self.columns[from]);
        let old = self.cost(self.owners[column], column);
        if self.cost(row, column) < old {
            return Some(-1);
        }
        let mut least = [NEVER; LANES];
        let costs = &self.costs[usize::from(row) * self.chunks..][..self.chunks];
        for (costs, prices) in costs.iter().zip(&self.prices) {
            least = from_fn(|at| least[at].min(costs[at].saturating_add(prices[at])));
        }
        let (least, price) = (lowest(least), self.prices.as_flattened()[column]);
        (least < NEVER).then(|| (i32::from(least) - i32::from(old) - i32::from(price)).max(-1))
    }

    /// Gives a box a target along the cheapest path. `likely` is a free column, at which it ends if it can.
    fn place(&mut self, new: Row, likely: Option<usize>) -> bool {
        self.paths.fill(Paths::UNKNOWN);
        self.trail.clear();
        let (mut row, mut from, mut offset) = (new, -1, 0);
        let (mut column, length) = loop {
            let least = self.relax(row, from, offset);
            if least == NEVER {
                return false;
            }
            let is_nearest =
                |&column: &usize| self.paths[column / LANES].length[column % LANES] == least;
            let nearest =
                likely.filter(is_nearest).or_else(|| (0..self.owners.len()).find(is_nearest));
            let column = nearest.unwrap_or(0);
            row = self.owners[column];
            if row == FREE {
                break (column, least);
            }
            let paths = &mut self.paths[column / LANES];
            (paths.length[column % LANES], paths.floor[column % LANES]) = (NEVER, NEVER);
            self.trail.push((column, least));
            let paid = self.cost(row, column) + self.prices.as_flattened()[column];
            (from, offset) = (column as i16, least.saturating_sub(paid));
        };
        for &(column, its_length) in &self.trail {
            let price = &mut self.prices.as_flattened_mut()[column];
            *price = price.saturating_add(length.saturating_sub(its_length)).clamp(0, 2 * DEAREST);
        }
        while let Ok(before) = usize::try_from(self.paths[column / LANES].before[column % LANES]) {
            (self.owners[column], column) = (self.owners[before], before);
        }
        self.owners[column] = new;
        true
    }

    /// Shortens the paths that can go through a row, which `from` has. Returns the shortest of all.
    #[inline(always)]
    fn relax(&mut self, row: Row, from: i16, offset: i16) -> i16 {
        self.work += cost::matching_row(self.chunks);
        let mut least = [NEVER; LANES];
        let costs = &self.costs[usize::from(row) * self.chunks..][..self.chunks];
        for ((&costs, &prices), paths) in costs.iter().zip(&self.prices).zip(&mut self.paths) {
            let Paths { length, before, floor } = *paths;
            let through: Lanes = from_fn(|at| {
                let finite =
                    costs[at].saturating_add(prices[at]).saturating_add(offset).min(NEVER - 1);
                finite.max(if costs[at] == NEVER { NEVER } else { floor[at] })
            });
            paths.before = from_fn(|at| if through[at] < length[at] { from } else { before[at] });
            paths.length = from_fn(|at| through[at].min(length[at]));
            least = from_fn(|at| least[at].min(paths.length[at]));
        }
        lowest(least)
    }
}

#[inline(always)]
fn lowest(lanes: Lanes) -> i16 {
    lanes.into_iter().fold(NEVER, i16::min)
}
