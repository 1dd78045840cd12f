//! Motifs: how the boxes stand around one box.
//!
//! ```text
//!   # $ #       The window of a cell is the live cells nearest to it. With a box on that cell, the
//!   $[$]-       boxes in its window are a motif. Each box has a narrow one and a wide one.
//!   - $ -
//! ```
//!
//! Every position that pulling visits can be won, so its motifs are harmless. One that it has never met
//! may be a hidden deadlock. In the same way, pushing tells which motifs can come from the start.

use std::ops::Range;

use itertools::Itertools;

use crate::board::transpositions::mixed;
use crate::board::{Board, Cell, CellSet, Cells};
use crate::options::{Meter, Stop};
use crate::tuning::{cost, size};

/// A hash of a window and of the boxes in it.
#[derive(Clone, Copy)]
pub(super) struct Motif(u64);

/// A bit for each hash. Two motifs may share one, which only blurs the order of a search.
pub(super) struct MotifSet(Vec<u64>);

/// The windows of one size.
pub(super) struct Windows {
    /// For each cell, its part of `masks`, and the word of a set of cells at which that begins.
    spans: Vec<(Range<usize>, usize)>,
    masks: Vec<u64>,
    /// For each cell, the cells in whose windows it lies.
    watchers: Vec<CellSet>,
}

/// Which boxes of one position are in motifs that a set lacks, kept so that its children cost little.
pub(super) struct UnseenMotifs {
    boxes: CellSet,
    unseen: CellSet,
    affected: CellSet,
}

impl MotifSet {
    pub(super) const BYTES: usize = (1 << size::MOTIF_BITS) / u8::BITS as usize;

    pub(super) fn new() -> Self {
        Self(vec![0; Self::BYTES / size_of::<u64>()])
    }

    #[inline]
    pub(super) fn has(&self, motif: Motif) -> bool {
        let (word, bit) = Self::place(motif);
        self.0[word] & bit != 0
    }

    /// Returns whether it is new.
    #[inline]
    pub(super) fn add(&mut self, motif: Motif) -> bool {
        let (is_new, (word, bit)) = (!self.has(motif), Self::place(motif));
        self.0[word] |= bit;
        is_new
    }

    #[inline]
    fn place(Motif(hash): Motif) -> (usize, u64) {
        let index = (hash >> (u64::BITS - size::MOTIF_BITS)) as u32;
        ((index / u64::BITS) as usize, 1 << (index % u64::BITS))
    }
}

impl Windows {
    /// Each has this many cells, or all the live ones.
    pub(super) fn new(board: &Board, cells: usize, meter: &mut Meter<'_>) -> Result<Self, Stop> {
        let watchers = vec![board.no_cells(); board.len()];
        let mut windows = Self { spans: Vec::new(), masks: Vec::new(), watchers };
        for (centre, here) in (0..).zip(&board.squares) {
            meter.spend(cost::window(board.len()))?;
            let remoteness = |&cell: &Cell| {
                let there = board.squares[cell as usize];
                let (across, down) = (here.x.abs_diff(there.x), here.y.abs_diff(there.y));
                (u32::from(across).pow(2) + u32::from(down).pow(2), cell)
            };
            let mut window = board.no_cells();
            for cell in board.live.cells().k_smallest_by_key(cells, remoteness) {
                window.add(cell);
                windows.watchers[cell as usize].add(centre);
            }
            windows.push(window.words());
        }
        Ok(windows)
    }

    /// The empty words at its ends are left out, so that a motif costs no more on a larger board.
    fn push(&mut self, words: &[u64]) {
        let first = words.iter().position(|&word| word != 0).unwrap_or(0);
        let last = words.iter().rposition(|&word| word != 0).unwrap_or(0);
        let start = self.masks.len();
        self.masks.extend_from_slice(&words[first..=last]);
        self.spans.push((start..self.masks.len(), first));
    }

    #[inline]
    pub(super) fn motif(&self, boxes: &Cells, centre: Cell) -> Motif {
        let (span, first) = &self.spans[centre as usize];
        let words = self.masks[span.clone()].iter().zip(&boxes.words()[*first..]);
        Motif(words.fold(mixed(span.start as u64, self.masks[span.start]), |hash, (mask, word)| {
            mixed(hash, mask & word)
        }))
    }

    pub(super) fn bytes(&self, board: &Board) -> usize {
        const CELL_BYTES: usize = size_of::<(Range<usize>, usize)>() + size_of::<CellSet>();
        (self.masks.len() + board.len() * board.words()) * size_of::<u64>()
            + board.len() * CELL_BYTES
    }
}

impl UnseenMotifs {
    pub(super) fn new(board: &Board) -> Self {
        Self { boxes: board.no_cells(), unseen: board.no_cells(), affected: board.no_cells() }
    }

    /// Takes a position, and counts those boxes.
    pub(super) fn survey(&mut self, windows: &Windows, known: &MotifSet, boxes: &Cells) -> u32 {
        self.boxes.copy_from(boxes);
        self.unseen.clear();
        self.unseen.extend(boxes.cells().filter(|&cell| !known.has(windows.motif(boxes, cell))));
        self.unseen.count()
    }

    /// Counts those of a position that differs little from the surveyed one.
    pub(super) fn count(&mut self, windows: &Windows, known: &MotifSet, boxes: &Cells) -> u32 {
        self.affected.clear();
        for cell in boxes.differences(&self.boxes) {
            self.affected |= &windows.watchers[cell as usize];
            self.affected.add(cell);
        }
        let unaffected = self.unseen.count_outside(&self.affected);
        self.affected &= boxes;
        let is_strange = |cell| u32::from(!known.has(windows.motif(boxes, cell)));
        unaffected + self.affected.cells().map(is_strange).sum::<u32>()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Options;

    const WINDOW: usize = 9;

    /// Wide enough for windows that lie across two words.
    fn hall() -> (Board, Windows) {
        let floor = format!("{}\n", " ".repeat(14)).repeat(10);
        let (_, board) = Board::of_diagram(&format!("{floor}@ $ .         \n{floor}"));
        let windows = Windows::new(&board, WINDOW, &mut Meter::new(&Options::default())).unwrap();
        (board, windows)
    }

    fn scattered(board: &Board, random: &mut fastrand::Rng) -> CellSet {
        let mut boxes = board.no_cells();
        boxes.extend((1..board.len() as Cell).filter(|_| random.u8(..4) == 0));
        boxes
    }

    #[test]
    fn a_motif_changes_with_the_boxes_in_its_window_alone() {
        let (board, windows) = hall();
        let mut boxes = scattered(&board, &mut fastrand::Rng::with_seed(1));
        for centre in board.live.cells() {
            let Motif(before) = windows.motif(&boxes, centre);
            let changes = |&cell: &Cell| {
                boxes.flip(cell);
                let Motif(after) = windows.motif(&boxes, centre);
                boxes.flip(cell);
                after != before
            };
            let window: Vec<Cell> = (1..board.len() as Cell).filter(changes).collect();
            assert_eq!(window.len(), WINDOW);
            assert!(window.iter().all(|&cell| board.manhattan(centre, cell) <= 4));
        }
    }

    #[test]
    fn counting_after_a_change_gives_what_a_new_survey_does() {
        let ((board, windows), random) = (hall(), &mut fastrand::Rng::with_seed(2));
        let (mut known, mut unseen) = (MotifSet::new(), UnseenMotifs::new(&board));
        let mut boxes = scattered(&board, random);
        for cell in boxes.cells() {
            known.add(windows.motif(&boxes, cell));
        }
        assert_eq!(unseen.survey(&windows, &known, &boxes), 0);
        for _ in 0..200 {
            for _ in 0..random.u8(1..5) {
                boxes.flip(random.u32(1..board.len() as Cell));
            }
            let counted = unseen.count(&windows, &known, &boxes);
            assert_eq!(counted, unseen.survey(&windows, &known, &boxes));
        }
        assert!(unseen.survey(&windows, &known, &boxes) > 0);
    }
}
