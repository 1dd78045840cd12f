//! How many boxes of an arrangement stand where those of a solution do not, at each of its pushes.
//!
//! ```text
//! pushes so far    0 1 2 3 4 5
//! cell a           1 1 0 0 0 0      A row of bits tells when the solution has a box on a cell.
//! cell b           0 0 1 1 0 0      The rows of an arrangement's boxes are added up as words,
//! cell c           1 1 1 1 1 0      so it is compared with 64 of the solution's at once.
//! strays of b, c   1 1 0 0 1 2
//! ```

use super::tuning::MOST_STRAYS;
use crate::board::{Cell, Cells};

const WORD: usize = u64::BITS as usize;
/// Only this many words of a row are looked at, so a long solution costs no more than a short one.
const WINDOW: usize = 4;
/// A child may have one stray fewer than its parent, so one more is counted.
const COUNTS: usize = MOST_STRAYS + 2;

/// A bit for each anchor in a window. An anchor is the solution's arrangement after some pushes.
type Anchors = [u64; WINDOW];

pub(super) struct Timetable {
    /// A row for each cell, and one with a bit for every anchor.
    rows: Vec<u64>,
    all: Vec<u64>,
}

/// How near one arrangement is to the anchors of a window.
#[derive(Clone, Copy, Default)]
pub(super) struct Nearness {
    first_word: usize,
    /// The anchors from which at most 0, 1, 2… of its boxes stray.
    within: [Anchors; COUNTS],
}

/// The latest of the anchors that are most like an arrangement.
#[derive(Clone, Copy)]
pub(super) struct Nearest {
    pub(super) anchor: usize,
    pub(super) strays: usize,
}

impl Timetable {
    pub(super) fn bytes(cells: usize, anchors: usize) -> usize {
        cells * row_words(anchors) * size_of::<u64>()
    }

    pub(super) fn new<'a>(cells: usize, anchors: impl ExactSizeIterator<Item = &'a Cells>) -> Self {
        let words = row_words(anchors.len());
        let (mut rows, mut all) = (vec![0; cells * words], vec![0; words]);
        for (anchor, occupied) in anchors.enumerate() {
            let (word, bit) = (anchor / WORD, 1 << (anchor % WORD));
            all[word] |= bit;
            for cell in occupied.cells() {
                rows[cell as usize * words + word] |= bit;
            }
        }
        Self { rows, all }
    }

    /// Compares an arrangement with the anchors around one.
    #[inline]
    pub(super) fn measure(&self, occupied: &Cells, around: usize) -> Nearness {
        let first_word = ((around + WORD / 2) / WORD).saturating_sub(WINDOW / 2);
        let first_word = first_word.min(self.all.len() - WINDOW);
        let mut within = [window(&self.all, first_word); COUNTS];
        for cell in occupied.cells() {
            let is_there = self.row(cell, first_word);
            for strays in (0..COUNTS).rev() {
                let fewer = if strays > 0 { within[strays - 1] } else { [0; WINDOW] };
                for word in 0..WINDOW {
                    within[strays][word] = within[strays][word] & is_there[word] | fewer[word];
                }
            }
        }
        Nearness { first_word, within }
    }

    /// For the arrangement of `parent`, which has `strays`, once a box has made one step.
    #[inline]
    pub(super) fn nearest_after(
        &self,
        parent: &Nearness,
        strays: usize,
        [from, to]: [Cell; 2],
    ) -> Option<Nearest> {
        let (left, entered) = (self.row(from, parent.first_word), self.row(to, parent.first_word));
        for strays in strays.saturating_sub(1)..=MOST_STRAYS {
            let anchors = std::array::from_fn(|word| {
                let (leaves, joins) = (left[word] & !entered[word], entered[word] & !left[word]);
                let fewer = if strays > 0 { parent.within[strays - 1][word] } else { 0 };
                fewer
                    | parent.within[strays][word] & !leaves
                    | parent.within[strays + 1][word] & joins
            });
            if let Some(anchor) = parent.latest(anchors) {
                return Some(Nearest { anchor, strays });
            }
        }
        None
    }

    #[inline]
    fn row(&self, cell: Cell, first_word: usize) -> Anchors {
        window(&self.rows, cell as usize * self.all.len() + first_word)
    }
}

impl Nearness {
    /// `None` if more boxes stray from every anchor than may.
    #[inline]
    pub(super) fn nearest(&self) -> Option<Nearest> {
        (0..=MOST_STRAYS)
            .find_map(|strays| Some(Nearest { anchor: self.latest(self.within[strays])?, strays }))
    }

    /// The anchors from which no box strays, the latest first.
    pub(super) fn twins(&self) -> impl Iterator<Item = usize> {
        let mut left = self.within[0];
        std::iter::from_fn(move || {
            let anchor = self.latest(left)?;
            left[anchor / WORD - self.first_word] ^= 1 << (anchor % WORD);
            Some(anchor)
        })
    }

    #[inline]
    fn latest(&self, anchors: Anchors) -> Option<usize> {
        let word = anchors.iter().rposition(|&word| word != 0)?;
        Some((self.first_word + word) * WORD + anchors[word].ilog2() as usize)
    }
}

fn row_words(anchors: usize) -> usize {
    anchors.div_ceil(WORD).max(WINDOW)
}

#[inline]
fn window(words: &[u64], first: usize) -> Anchors {
    words[first..].first_chunk().copied().unwrap_or_default()
}
