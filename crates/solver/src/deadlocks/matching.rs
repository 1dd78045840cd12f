//! The cheapest way to give each box a target of its own.
//!
//! ```text
//!          goal 1  goal 2
//! box a      [2]      3        Both boxes are nearest to goal 1,
//! box b       1      [1]       but one of them has to go further.
//! ```
//!
//! This is the Hungarian method. After a push only one row changes, and one augmenting path from
//! the same potentials mends the answer.

use crate::board::distances::NEVER;

const INFINITE: i32 = 1 << 23;

#[derive(Default)]
pub(crate) struct Matching {
    size: usize,
    costs: Vec<i32>,
    solved: State,
    trial: State,
    slack: Vec<i32>,
    /// For each column, the one before it on the cheapest path.
    before: Vec<usize>,
    used: Vec<bool>,
    saved_row: Vec<i32>,
    total: u32,
}

/// One more column than there are targets holds the row that is being placed.
#[derive(Default)]
struct State {
    row_potential: Vec<i32>,
    column_potential: Vec<i32>,
    row_of: Vec<usize>,
}

const FREE: usize = usize::MAX;

fn cost(distance: u16) -> i32 {
    if distance == NEVER { INFINITE } else { distance.into() }
}

impl Matching {
    /// The least total distance, or `None` if some box must go without. Rows that the square
    /// lacks fit any column, and so take the goals that stay bare.
    pub(crate) fn solve<'a>(
        &mut self,
        size: usize,
        rows: impl Iterator<Item = &'a [u16]>,
    ) -> Option<u32> {
        self.size = size;
        self.costs.clear();
        for row in rows {
            self.costs.extend(row.iter().map(|&distance| cost(distance)));
        }
        debug_assert!(self.costs.len() <= size * size);
        self.costs.resize(size * size, 0);
        self.trial.row_potential.resize(size, 0);
        // Any potentials give the right answer, and those of the last position, which was much like
        // this one, lead most rows straight to their columns. They only sink, so they are renewed
        // in time.
        let last = self.solved.column_potential.iter().take(size);
        let is_usable = last.clone().all(|&potential| potential > -INFINITE);
        self.trial.column_potential.clear();
        self.trial.column_potential.extend(last.filter(|_| is_usable));
        self.trial.column_potential.resize(size + 1, 0);
        self.trial.row_of.clear();
        self.trial.row_of.resize(size + 1, FREE);
        for row in 0..size {
            self.place(row)?;
        }
        self.total = self.sum()?;
        std::mem::swap(&mut self.solved, &mut self.trial);
        Some(self.total)
    }

    /// The least total if one row of the last solved square had made one step.
    pub(crate) fn with_row(&mut self, row: usize, distances: &[u16]) -> Option<u32> {
        let column = self.column_of(row);
        let old = &mut self.costs[row * self.size..][..self.size];
        // One step saves one push at the most.
        if cost(distances[column]) < old[column] {
            return Some(self.total - 1);
        }
        self.saved_row.clear();
        self.saved_row.extend_from_slice(old);
        for (old, &distance) in old.iter_mut().zip(distances) {
            *old = cost(distance);
        }
        self.trial.row_potential.clone_from(&self.solved.row_potential);
        self.trial.column_potential.clone_from(&self.solved.column_potential);
        self.trial.row_of.clone_from(&self.solved.row_of);
        self.trial.row_of[column] = FREE;
        let total = self.place(row).and_then(|()| self.sum());
        self.costs[row * self.size..][..self.size].copy_from_slice(&self.saved_row);
        total
    }

    /// Those of the last solved square.
    pub(crate) fn column_potentials(&self) -> &[i32] {
        &self.solved.column_potential[..self.size]
    }

    /// The target that a row got in the last solved square.
    pub(crate) fn column_of(&self, row: usize) -> usize {
        self.solved.row_of.iter().position(|&placed| placed == row).unwrap_or(0)
    }

    fn sum(&self) -> Option<u32> {
        let costs = self.trial.row_of[..self.size]
            .iter()
            .enumerate()
            .map(|(column, row)| self.costs[row * self.size + column]);
        costs.map(|cost| (cost < INFINITE).then_some(cost as u32)).sum()
    }

    fn place(&mut self, row: usize) -> Option<()> {
        let (size, State { row_potential, column_potential, row_of }) =
            (self.size, &mut self.trial);
        self.slack.clear();
        self.slack.resize(size, i32::MAX);
        self.used.clear();
        self.used.resize(size + 1, false);
        self.before.resize(size, 0);
        (row_of[size], row_potential[row]) = (row, 0);
        let mut column = size;
        while row_of[column] != FREE {
            self.used[column] = true;
            let current = row_of[column];
            let (costs, potential) =
                (&self.costs[current * size..][..size], row_potential[current]);
            let (mut least, mut next) = (i32::MAX, 0);
            for other in (0..size).filter(|&other| !self.used[other]) {
                let reduced = costs[other] - potential - column_potential[other];
                if costs[other] < INFINITE && reduced < self.slack[other] {
                    (self.slack[other], self.before[other]) = (reduced, column);
                }
                if self.slack[other] < least
                    || (self.slack[other] == least && row_of[other] == FREE)
                {
                    (least, next) = (self.slack[other], other);
                }
            }
            if least == i32::MAX {
                return None;
            }
            for other in 0..=size {
                if self.used[other] {
                    row_potential[row_of[other]] += least;
                    column_potential[other] -= if other < size { least } else { 0 };
                } else if self.slack[other] != i32::MAX {
                    self.slack[other] -= least;
                }
            }
            column = next;
        }
        while column != size {
            let before = self.before[column];
            (row_of[column], column) = (row_of[before], before);
        }
        Some(())
    }
}
