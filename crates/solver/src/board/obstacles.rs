//! What a box on a cell would cut off, read from the walls and boxes that touch it.
//!
//! ```text
//! ########     A box on 1 touches the outer wall on two sides, so it cuts the floor in two.
//! # #    #     A box on 2 touches two obstacles that were apart. The floor stays whole,
//! # 1 ##2#     but a loop is closed: the player can no longer go round the island.
//! # #    #
//! ```
//!
//! Obstacles touch at corners too. Joining them up costs a little for each box, not for each cell.

use crate::board::arcs::{ARCS, Arcs};
use crate::board::{Board, Cell, CellSet, Cells, Way, ones};

pub(crate) struct Obstacles {
    /// For each cell, what is around it, clockwise from the left: a cell, or an island of wall.
    /// Islands are numbered after the cells.
    rings: Vec<[u32; 8]>,
    /// The places in a cell's ring that a box there has to be joined to, if they are taken.
    joints: Vec<u8>,
    /// The places in a cell's ring that are taken.
    taken: Vec<u8>,
    /// The boxes, as a set and as a list.
    placed: CellSet,
    boxes: Vec<Cell>,
    /// Whether the forest has been made since the boxes changed.
    is_joined: bool,
    /// A forest of boxes and islands, in which an island is never below a box.
    parents: Vec<u32>,
    /// Those that may have been hung on another.
    moved: Vec<u32>,
    /// The box that the forest was made without.
    left_out: Option<Cell>,
}

/// What a box on some cell does to the floor.
#[derive(Clone, Copy)]
pub(crate) struct Effect {
    /// For each free side, all the sides that the player can walk to from it, as a mask of ways.
    pub(crate) sides: [u8; 4],
    pub(crate) more_pieces: i8,
    pub(crate) closed_loops: u8,
}

impl Obstacles {
    /// The walls alone.
    pub(crate) fn new(board: &Board) -> Self {
        let corner =
            board.squares.iter().fold((0, 0), |(x, y), square| (square.x.max(x), square.y.max(y)));
        let stride = corner.0 as isize + 3;
        let place = |cell: usize| {
            (usize::from(board.squares[cell].y) + 1) * stride as usize
                + usize::from(board.squares[cell].x)
                + 1
        };
        let around = |at: usize| {
            [-1, -1 - stride, -stride, 1 - stride, 1, 1 + stride, stride, stride - 1]
                .map(|by| at.wrapping_add_signed(by))
        };
        let mut ids = vec![0; stride as usize * (usize::from(corner.1) + 3)];
        for cell in 1..board.len() {
            ids[place(cell)] = cell as u32;
        }
        let (cells, mut pending) = (board.len() as u32, Vec::new());
        let mut count = cells;
        for start in 0..ids.len() {
            let is_new = ids[start] == 0;
            pending.push(start);
            while let Some(at) = pending.pop() {
                if let Some(id @ 0) = ids.get_mut(at) {
                    *id = count;
                    pending.extend(around(at));
                }
            }
            count += u32::from(is_new);
        }

        let rings: Vec<[u32; 8]> = std::iter::once([cells; 8])
            .chain((1..board.len()).map(|cell| around(place(cell)).map(|next| ids[next])))
            .collect();
        let mask = |test: &dyn Fn(usize) -> bool| {
            (0..8).fold(0, |mask, place| mask | u8::from(test(place)) << place)
        };
        // Each island once, and each pair of boxes from one end.
        let joints = |ring: &[u32; 8]| {
            mask(&|place| {
                if ring[place] < cells { place < 4 } else { !ring[..place].contains(&ring[place]) }
            })
        };
        let mut taken: Vec<u8> =
            rings.iter().map(|ring| mask(&|place| ring[place] >= cells)).collect();
        taken.resize(count as usize, 0);
        Self {
            joints: rings.iter().map(joints).collect(),
            rings,
            taken,
            placed: board.no_cells(),
            boxes: Vec::new(),
            is_joined: false,
            parents: (0..count).collect(),
            moved: Vec::new(),
            left_out: None,
        }
    }

    /// Puts these boxes in place of the last ones.
    pub(crate) fn survey(&mut self, boxes: &Cells) {
        for cell in self.placed.differences(boxes) {
            flip(&self.rings, &mut self.taken, cell);
        }
        self.placed.copy_from(boxes);
        self.boxes.clear();
        self.boxes.extend(self.placed.cells());
        self.is_joined = false;
    }

    /// Looks at the floor with one of the boxes lifted off it.
    #[inline]
    pub(crate) fn without<T>(&mut self, lifted: Cell, look: impl FnOnce(&Self) -> T) -> T {
        // A box that touches obstacles on one side only holds nothing together, so the forest with
        // all the boxes will do.
        let holds_together = ARCS[usize::from(self.taken[lifted as usize])].count > 1;
        if !holds_together {
            self.leave_out(None);
        }
        flip(&self.rings, &mut self.taken, lifted);
        if holds_together {
            self.leave_out(Some(lifted));
        }
        let seen = look(self);
        flip(&self.rings, &mut self.taken, lifted);
        seen
    }

    /// Looks at the floor with all the boxes on it.
    pub(crate) fn whole(&mut self) -> &Self {
        self.leave_out(None);
        self
    }

    #[inline]
    pub(crate) fn is_free(&self, cell: Cell, way: Way) -> bool {
        self.taken[cell as usize] >> (2 * way) & 1 == 0
    }

    /// The sides of a cell that are free, as a mask of ways.
    #[inline]
    pub(crate) fn free_ways(&self, cell: Cell) -> u8 {
        ARCS[usize::from(self.taken[cell as usize])].all_ways
    }

    #[inline(always)]
    pub(crate) fn effect(&self, cell: Cell) -> Effect {
        let arcs = &ARCS[usize::from(self.taken[cell as usize])];
        let whole = Effect { sides: [arcs.all_ways; 4], more_pieces: 0, closed_loops: 0 };
        if arcs.count < 2 {
            return Effect { more_pieces: arcs.count as i8 - 1, ..whole };
        }
        if arcs.count > 2 {
            return self.effect_at_junction(cell, arcs);
        }
        let ring = &self.rings[cell as usize];
        let (a, b) = (
            self.root(ring[usize::from(arcs.ends[0] & 7)]),
            self.root(ring[usize::from(arcs.ends[1] & 7)]),
        );
        Effect {
            sides: if a == b { arcs.apart } else { whole.sides },
            more_pieces: i8::from(a == b),
            closed_loops: u8::from((a != b) & (a.min(b) as usize >= self.rings.len())),
        }
    }

    fn effect_at_junction(&self, cell: Cell, arcs: &Arcs) -> Effect {
        let whole = Effect { sides: [arcs.all_ways; 4], more_pieces: 0, closed_loops: 0 };
        let root = |arc: usize| self.root(self.rings[cell as usize][usize::from(arcs.ends[arc])]);
        let (count, cells) = (usize::from(arcs.count), self.rings.len() as u32);
        let (mut roots, mut effect) = ([root(0); 4], whole);
        let mut islands = u8::from(roots[0] >= cells);
        for arc in 1..count {
            roots[arc] = root(arc);
            let Some(earlier) = roots[..arc].iter().rposition(|&other| other == roots[arc]) else {
                islands += u8::from(roots[arc] >= cells);
                continue;
            };
            // One obstacle on both ends shuts the arcs between off from the rest.
            let shut = arcs.ways[earlier + 1..=arc].iter().fold(0, |all, ways| all | ways);
            for (way, sides) in effect.sides.iter_mut().enumerate() {
                *sides &= if shut >> way & 1 != 0 { shut } else { !shut };
            }
            effect.more_pieces += 1;
        }
        Effect { closed_loops: islands.saturating_sub(1), ..effect }
    }

    fn leave_out(&mut self, left_out: Option<Cell>) {
        if !std::mem::replace(&mut self.is_joined, true) || left_out != self.left_out {
            self.part();
            self.join(left_out);
        }
    }

    fn part(&mut self) {
        for id in self.moved.drain(..) {
            self.parents[id as usize] = id;
        }
    }

    fn join(&mut self, left_out: Option<Cell>) {
        self.left_out = left_out;
        for &cell in self.boxes.iter().filter(|&&cell| Some(cell) != left_out) {
            let mut own = self.root(cell);
            for place in ones(self.joints[cell as usize] & self.taken[cell as usize]) {
                let other = self.root(self.rings[cell as usize][place]);
                self.parents[own.min(other) as usize] = own.max(other);
                self.moved.push(own.min(other));
                own = own.max(other);
            }
        }
    }

    #[inline]
    fn root(&self, id: u32) -> u32 {
        // Trees are nearly always this flat, so the loop is easy to predict.
        let mut id = self.parents[self.parents[id as usize] as usize];
        while self.parents[id as usize] != id {
            id = self.parents[id as usize];
        }
        id
    }
}

#[inline]
fn flip(rings: &[[u32; 8]], taken: &mut [u8], cell: Cell) {
    for (place, id) in rings[cell as usize].into_iter().enumerate() {
        taken[id as usize] ^= 1 << (place ^ 4);
    }
}

#[cfg(test)]
mod tests {
    use sokoforge_engine::{Draft, Square, Tile};

    use super::*;
    use crate::board::regions::Regions;

    #[test]
    fn effects_agree_with_labelling_the_floor() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..200 {
            let mut draft = Draft::blank(8, 7).unwrap();
            for _ in 0..12 {
                draft.set(Square::new(random.u16(..8), random.u16(..7)), Tile::Wall);
            }
            draft.set(Square::new(3, 3), Tile::Player);
            let (_, board) = Board::of_diagram(&draft.to_string());
            let (mut obstacles, mut regions) = (Obstacles::new(&board), Regions::default());
            for _ in 0..3 {
                let mut boxes = board.no_cells();
                boxes.extend((0..9).map(|_| random.u32(1..board.len() as Cell)));
                obstacles.survey(&boxes);
                for lifted in boxes.clone().cells() {
                    boxes.flip(lifted);
                    regions.label(&board, &boxes);
                    let before = regions.count as i8;
                    for cell in (1..board.len() as Cell)
                        .filter(|&cell| !boxes.has(cell))
                        .collect::<Vec<_>>()
                    {
                        let effect = obstacles.without(lifted, |obstacles| obstacles.effect(cell));
                        boxes.flip(cell);
                        regions.label(&board, &boxes);
                        boxes.flip(cell);
                        assert_eq!(effect.more_pieces, regions.count as i8 - before);
                        let piece = |way: Way| regions.of(board.next(cell, way));
                        for way in (0..4).filter(|&way| piece(way) != 0) {
                            let alike = (0..4).filter(|&other| piece(other) == piece(way));
                            assert_eq!(
                                effect.sides[way],
                                alike.map(|other| 1 << other).sum::<u8>()
                            );
                        }
                    }
                    boxes.flip(lifted);
                }
            }
        }
    }
}
