//! Motifs: how the boxes stand around one box.
//!
//! ```text
//!   # $ #       The window of a place is the live places nearest to it. With a box on that place,
//!   $[$]-       the boxes in its window are a motif. Each box has a narrow one and a wide one.
//!   - $ -
//! ```
//!
//! Every position that pulling visits can be won, so its motifs are harmless. One that it has never met
//! may be a hidden deadlock. In the same way, pushing tells which motifs can come from the start.
//! Motifs are known by a hash, and two that share one only blur the order of a search.

use std::array::from_fn;

use crate::bitboard::{self, Bits, Grid, Moves, Place, Visit};
use crate::board::Heading;
use crate::tuning::{schedule, size};

/// How many words of a set a window is read from.
pub(super) const SPAN: usize = 4;

pub(super) struct Motifs<const N: usize> {
    /// For each place, its narrow window and its wide one.
    windows: Vec<[Window; 2]>,
    /// For each hash, the marks below.
    marks: Vec<u8>,
    shift: u32,
    /// For each box of the position that was surveyed last, how many of its motifs were unseen.
    unseen: Vec<u8>,
}

#[derive(Clone, Copy, Default)]
struct Window {
    mask: [u64; SPAN],
    first_word: u32,
    seed: u32,
}

/// A bit for each end that has visited it, and one for each that has moved a box into it.
const VISITED: u8 = 1;
const MADE: u8 = 4;
/// The other four count how often it has stood in a position while unseen by the other end. The last two
/// counts say what the test for a dead pattern found.
const COUNT: u8 = 16;
const ALIVE: u8 = 14;
const DEAD: u8 = 15;

/// What a position's motifs show.
pub(super) enum Survey {
    /// The box on this place is part of a dead pattern.
    Dead(Place),
    /// How many of them the other end has never visited.
    Unseen(i32),
}

/// The words of a set from one on, with zeros past its end.
#[inline(always)]
pub(super) fn span<const N: usize>(set: &Bits<N>, first_word: usize) -> [u64; SPAN] {
    let first = if N <= SPAN { 0 } else { first_word.min(N.saturating_sub(SPAN)) };
    from_fn(|at| set.words().get(first + at).copied().unwrap_or(0))
}

/// The first word of the span that lies best around a place.
#[inline(always)]
pub(super) fn first_word_around(place: Place) -> usize {
    let word = u64::BITS as usize;
    (place + word / 2).saturating_sub(SPAN / 2 * word) / word
}

fn of_end(mark: u8, heading: Heading) -> u8 {
    mark << heading as u8
}

impl<const N: usize> Motifs<N> {
    pub(super) fn new(grid: &Grid<N>, live: Bits<N>, hash_bits: u32) -> Self {
        let offsets = bitboard::offsets(size::WINDOW_RADIUS);
        let mut windows = vec![[Window::default(); 2]; grid.len()];
        for centre in live.places() {
            let first_word = first_word_around(centre).min(N.saturating_sub(SPAN));
            windows[centre] = from_fn(|index| {
                let near = grid.nearest(centre, &offsets).filter(|&place| live.has(place));
                let window: Bits<N> = near.take(size::WINDOW_CELLS[index]).collect();
                let seed = (centre * 2 + index) as u32;
                Window { mask: span(&window, first_word), first_word: first_word as u32, seed }
            });
        }
        Self {
            windows,
            marks: vec![0; 1 << hash_bits],
            shift: u64::BITS - hash_bits,
            unseen: vec![0; grid.len()],
        }
    }

    pub(super) fn bytes(&self) -> usize {
        self.marks.len() + size_of_val(&self.windows[..])
    }

    #[inline(always)]
    fn key(&self, boxes: &Bits<N>, centre: Place, size: usize, salt: usize) -> usize {
        let Window { mask, first_word, seed } = &self.windows[centre][size];
        let words = span(boxes, *first_word as usize);
        let seed =
            (u64::from(*seed) | (salt as u64) << u32::BITS).wrapping_mul(0xd6e8_feb8_6659_fd93);
        (bitboard::hash::<SPAN>(seed, &from_fn(|at| words[at] & mask[at])) >> self.shift) as usize
    }

    fn window(&self, centre: Place, size: usize) -> Bits<N> {
        let Window { mask, first_word, .. } = self.windows[centre][size];
        Bits::from_words(first_word as usize, &mask)
    }

    /// Whether the end opposite to `heading` has never visited the motif of a box.
    #[inline(always)]
    fn is_unseen(&self, heading: Heading, boxes: &Bits<N>, centre: Place, size: usize) -> bool {
        self.marks[self.key(boxes, centre, size, 0)] & of_end(VISITED, heading.opposite()) == 0
    }

    /// Notes the narrow motif of a box that has just moved, and tells whether it is new with this salt.
    #[inline(always)]
    pub(super) fn make(
        &mut self,
        heading: Heading,
        boxes: &Bits<N>,
        moved: Place,
        salt: usize,
    ) -> bool {
        let (key, made) = (self.key(boxes, moved, 0, salt), of_end(MADE, heading));
        let marks = self.marks[key];
        self.marks[key] = marks | made;
        marks & made == 0
    }

    /// Notes a position's motifs. If it `counts`, an unseen one that has kept coming up is tested.
    #[inline]
    pub(super) fn survey(
        &mut self,
        visit: &Visit<N>,
        moves: &mut dyn Moves<N>,
        counts: bool,
    ) -> Survey {
        let (boxes, heading) = (&visit.layout.occupied, moves.course().heading);
        let (ours, theirs) = (of_end(VISITED, heading), of_end(VISITED, heading.opposite()));
        let (due, mut count) = (schedule::SIGHTINGS_BEFORE_A_TEST, 0);
        for place in boxes.places() {
            let mut unseen = 0;
            for size in 0..2 {
                // Whether a motif is unseen cannot be predicted, so nothing but a test branches on it.
                let key = self.key(boxes, place, size, 0);
                let marks = self.marks[key];
                let (is_unseen, times) = (marks & theirs == 0, marks / COUNT);
                self.marks[key] =
                    (marks | ours) + COUNT * u8::from(counts & is_unseen & (times < due));
                unseen += u8::from(is_unseen);
                if is_unseen & (times >= due) & (times != ALIVE)
                    && let Some(place) = self.test(visit, moves, (place, size, key))
                {
                    return Survey::Dead(place);
                }
            }
            self.unseen[place] = unseen;
            count += i32::from(unseen);
        }
        Survey::Unseen(count)
    }

    #[cold]
    fn test(
        &mut self,
        visit: &Visit<N>,
        moves: &mut dyn Moves<N>,
        (place, size, key): (Place, usize, usize),
    ) -> Option<Place> {
        if self.marks[key] / COUNT == DEAD {
            return moves.recalls(&visit.layout.occupied, place, visit.player).then_some(place);
        }
        let found = moves.learn(visit, self.window(place, size));
        self.marks[key] =
            self.marks[key] % COUNT + COUNT * if found.is_some() { DEAD } else { ALIVE };
        found
    }

    /// How many more unseen motifs one box has in a child of the position that was surveyed last.
    #[inline(always)]
    pub(super) fn change(&self, heading: Heading, child: &Bits<N>, from: Place, to: Place) -> i32 {
        let narrow = self.is_unseen(heading, child, to, 0);
        i32::from(narrow) + i32::from(self.is_unseen(heading, child, to, 1))
            - i32::from(self.unseen[from])
    }
}
