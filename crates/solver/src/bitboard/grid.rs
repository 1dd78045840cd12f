//! A board laid out in rows of bits, so that a whole set takes a step in one shift.
//!
//! ```text
//! 0 1 2 -      One bit of wall ends each row, so nothing steps
//! 4 5 6 -      from one row into the next.
//! 8 9 10
//! ```

use std::array::from_fn;

use super::bits::{Bits, FEW_WORDS, INLINED_WORDS, Place, WORD, split};
use crate::board::{Board, Cell, Cells, Heading, WALL, Way, opposite};
use crate::rules::BoxMove;

#[derive(Clone)]
pub(crate) struct Grid<const N: usize> {
    stride: u32,
    pub(crate) floor: Bits<N>,
    /// The cell of each place, and the place of each cell.
    cells: Vec<Cell>,
    places: Vec<Place>,
}

/// For each ring of free floor around a place: its sides, less the corners that join two of them, less one.
const TIGHTENINGS: [i8; 512] = {
    let (mut table, mut ring) = ([0; 512], 0usize);
    while ring < table.len() {
        let corners = (ring & 0o013 == 0o013) as i8
            + (ring & 0o046 == 0o046) as i8
            + (ring & 0o310 == 0o310) as i8
            + (ring & 0o640 == 0o640) as i8;
        table[ring] = (ring & 0o252).count_ones() as i8 - corners - 1;
        ring += 1;
    }
    table
};

/// The first column and row that hold floor, and how many do.
struct Bounds {
    corner: (usize, usize),
    width: usize,
    height: usize,
}

impl Bounds {
    fn of(board: &Board) -> Self {
        let span = |coordinate: fn(&sokoforge_engine::Square) -> u16| {
            let all = board.squares[1..].iter().map(|square| usize::from(coordinate(square)));
            let least = all.clone().min().unwrap_or(0);
            (least, all.max().unwrap_or(0) + 1 - least)
        };
        let ((left, width), (top, height)) = (span(|it| it.x), span(|it| it.y));
        Self { corner: (left, top), width, height }
    }
}

/// How many words a board's sets need. Only long sets can have rows that are longer than a word.
pub(crate) fn words_for(board: &Board) -> usize {
    let Bounds { width, height, .. } = Bounds::of(board);
    let least = if width + 1 < WORD { 1 } else { INLINED_WORDS + 1 };
    ((width + 1) * height - 1).div_ceil(WORD).max(least)
}

/// The steps down and across within a radius, the shortest first.
pub(crate) fn offsets(radius: isize) -> Vec<(isize, isize)> {
    let square =
        (-radius..=radius).flat_map(|down| (-radius..=radius).map(move |across| (down, across)));
    let mut offsets: Vec<_> = square.collect();
    offsets.sort_by_key(|&(down, across)| down * down + across * across);
    offsets
}

impl<const N: usize> Grid<N> {
    /// `N` is at least [`words_for`] the board.
    pub(crate) fn new(board: &Board) -> Self {
        let Bounds { corner: (left, top), width, height } = Bounds::of(board);
        let (mut cells, mut places) = (vec![WALL; (width + 1) * height - 1], vec![0]);
        for (cell, square) in (0..).zip(&board.squares).skip(1) {
            let place = (usize::from(square.y) - top) * (width + 1) + usize::from(square.x) - left;
            cells[place] = cell;
            places.push(place);
        }
        let floor = places[1..].iter().copied().collect();
        Self { stride: width as u32 + 1, floor, cells, places }
    }

    /// One more than the highest place.
    pub(crate) fn len(&self) -> usize {
        self.cells.len()
    }

    pub(crate) fn place(&self, cell: Cell) -> Place {
        self.places[cell as usize]
    }

    pub(crate) fn cell(&self, place: Place) -> Cell {
        self.cells[place]
    }

    pub(crate) fn bits(&self, cells: &Cells) -> Bits<N> {
        cells.cells().map(|cell| self.place(cell)).collect()
    }

    pub(crate) fn box_move(&self, from: Place, way: Way) -> BoxMove {
        BoxMove::new(self.cell(from), way)
    }

    /// How many of a set's words are in use.
    #[inline(always)]
    pub(crate) fn words(&self) -> u64 {
        self.cells.len().div_ceil(WORD) as u64
    }

    /// The places at these offsets from one, as far as they are on the grid.
    pub(crate) fn nearest(
        &self,
        centre: Place,
        offsets: &[(isize, isize)],
    ) -> impl Iterator<Item = Place> {
        let stride = self.stride as usize;
        let (x, y) = (centre % stride, centre / stride);
        offsets.iter().filter_map(move |&(down, across)| {
            let x = x.checked_add_signed(across).filter(|&x| x < stride)?;
            Some(y.checked_add_signed(down)? * stride + x).filter(|&place| place < self.len())
        })
    }

    /// For a step that stays on the floor.
    #[inline(always)]
    pub(crate) fn next(&self, place: Place, way: Way) -> Place {
        let length = if way & 1 == 0 { 1 } else { self.stride as usize };
        if way < 2 { place - length } else { place + length }
    }

    /// Where the places of a set are after one step, on the floor or not.
    #[inline(always)]
    pub(crate) fn moved(&self, set: Bits<N>, way: Way) -> Bits<N> {
        let length = if way & 1 == 0 { 1 } else { self.stride };
        if way < 2 { set.lowered(length) } else { set.raised(length) }
    }

    /// The places from which one step leads into a set.
    #[inline(always)]
    pub(crate) fn before(&self, set: Bits<N>, way: Way) -> Bits<N> {
        self.moved(set, opposite(way))
    }

    /// The places beside those of a set.
    #[inline(always)]
    pub(crate) fn around(&self, set: Bits<N>) -> Bits<N> {
        self.moved(set, 0) | self.moved(set, 1) | self.moved(set, 2) | self.moved(set, 3)
    }

    /// All of `open` that can be walked to from `start`, which is within it.
    #[inline(never)]
    pub(crate) fn flood(&self, start: Bits<N>, open: Bits<N>) -> Bits<N> {
        // An addition carries a bit to the end of its run.
        let along = |word: u64, open: u64| (open.wrapping_add(word) ^ open | word) & open;
        let mut reached = start;
        if N <= FEW_WORDS {
            loop {
                let stepped = (reached | self.around(reached)) & open;
                if stepped == reached {
                    return reached;
                }
                reached = Bits(from_fn(|at| along(stepped.0[at], open.0[at])));
            }
        }
        // A long set is filled word by word, so that a small piece of floor costs little.
        let (mut pending, words, (far, bits)) =
            (start.filled(), &mut reached.0, split::<N>(self.stride));
        while pending != 0 {
            let at = pending.trailing_zeros() as usize;
            pending &= pending - 1;
            let (mut word, within) = (words[at], open.0[at]);
            let upright = if far == 0 { within } else { 0 };
            loop {
                let stepped = along(word, within)
                    | word >> 1 & within
                    | (word << bits | word >> bits) & upright;
                if stepped == word {
                    break;
                }
                word = stepped;
            }
            words[at] = word;
            let mut enter = |next: usize, entering: u64| {
                if next < N {
                    let new = entering & open.0[next] & !words[next];
                    words[next] |= new;
                    pending |= u64::from(new != 0) << next;
                }
            };
            let (up, down) = (word << 1 << (63 - bits), word >> 1 >> (63 - bits));
            if far == 0 {
                enter(at.wrapping_sub(1), word << 63 | up);
                enter(at + 1, word >> 63 | down);
                continue;
            }
            enter(at.wrapping_sub(1), word << 63);
            enter(at + 1, word >> 63);
            enter(at.wrapping_sub(far), word >> bits);
            enter(at.wrapping_sub(far + 1), up);
            enter(at + far, word << bits);
            enter(at + far + 1, down);
        }
        reached
    }

    /// The pieces of some floor, less the obstacles that stand free in it. Boxes that touch raise it.
    #[inline(always)]
    pub(crate) fn euler_number(&self, free: Bits<N>) -> i32 {
        let (level, upright) = (free & self.before(free, 0), free & self.before(free, 1));
        let blocks = level & self.before(level, 1);
        (free - level).count() as i32 - (upright - blocks).count() as i32
    }

    /// By how much a box on a place raises the Euler number of the `free` floor.
    #[inline(always)]
    pub(crate) fn tightening(&self, free: &Bits<N>, place: Place) -> i32 {
        TIGHTENINGS[self.ring(free, place)].into()
    }

    /// Where the player can walk among the `free` floor, once a box has come to `to` from beside the
    /// `old` region. Unless it parts the floor close by, he has lost no more than that place.
    #[inline(always)]
    pub(crate) fn region_after(
        &self,
        free: Bits<N>,
        old: Bits<N>,
        to: Place,
        player: Place,
    ) -> Bits<N> {
        let kept = if self.tightening(&free, to) > 0 { Bits::NONE } else { old & free };
        self.flood(kept | Bits::only(player), free)
    }

    /// The nine places of a set around one, in reading order.
    #[inline(always)]
    fn ring(&self, set: &Bits<N>, centre: Place) -> usize {
        let row = |middle: usize| {
            let first = middle.wrapping_add(WORD - 1);
            let word = |at: usize| u128::from(set.0.get(at.wrapping_sub(1)).copied().unwrap_or(0));
            ((word(first / WORD + 1) << WORD | word(first / WORD)) >> (first % WORD)) as usize & 7
        };
        let stride = self.stride as usize;
        row(centre.wrapping_sub(stride)) | row(centre) << 3 | row(centre + stride) << 6
    }

    /// Each connected piece of a set.
    pub(crate) fn pieces(&self, mut set: Bits<N>) -> impl Iterator<Item = Bits<N>> {
        std::iter::from_fn(move || {
            let piece = self.flood(Bits::only(set.places().next()?), set);
            set -= piece;
            Some(piece)
        })
    }

    /// For each way, the boxes that a player in `region` can move that way onto `open` places.
    #[inline(always)]
    pub(crate) fn movable(
        &self,
        heading: Heading,
        boxes: Bits<N>,
        region: Bits<N>,
        open: Bits<N>,
    ) -> [Bits<N>; 4] {
        each_way(
            #[inline(always)]
            |way| match heading {
                Heading::Push => boxes & self.moved(region, way) & self.before(open, way),
                Heading::Pull => boxes & self.before(open & region & self.before(region, way), way),
            },
        )
    }

    /// Where the player stands once the box on `from` has moved.
    #[inline(always)]
    pub(crate) fn player_after(&self, heading: Heading, from: Place, way: Way) -> Place {
        if heading == Heading::Push { from } else { self.next(self.next(from, way), way) }
    }
}

/// Unlike a loop, this is sure to be compiled with each way as a constant.
#[inline(always)]
pub(crate) fn each_way<T>(of: impl Fn(Way) -> T) -> [T; 4] {
    [of(0), of(1), of(2), of(3)]
}

#[inline(always)]
pub(crate) fn any_way<const N: usize>([left, up, right, down]: [Bits<N>; 4]) -> Bits<N> {
    left | up | right | down
}
