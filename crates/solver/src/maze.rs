//! A level as searches see it: the squares that matter, numbered.
//!
//! ```text
//! ######       Only squares the player could walk to get a number.
//! #123##       Walls, ornaments and boxes that are frozen for good
//! #45*#*#      are all cell 0, whose neighbours are cell 0.
//! ```

use sokoforge_engine::{Direction, Draft, Piece, Square, Tile};

use crate::Analysis;
use crate::bits::Bits;
use crate::patterns::Patterns;

pub(crate) type Cell = u32;
pub(crate) const WALL: Cell = 0;
/// An index into [`Direction::ALL`]. `way ^ 2` is the opposite one.
pub(crate) type Way = usize;
pub(crate) const LEFT: Way = 0;
pub(crate) const RIGHT: Way = 2;

pub(crate) struct Maze {
    pub(crate) neighbours: Vec<[Cell; 4]>,
    pub(crate) squares: Vec<Square>,
    /// The length of a set of cells.
    pub(crate) words: usize,
    pub(crate) goals: Vec<u64>,
    /// The boxes at the start. Under chain rules a second set follows: the left halves of wide ones.
    pub(crate) boxes: Vec<u64>,
    pub(crate) player: Cell,
    /// How many box squares no goal needs.
    pub(crate) spare: usize,
    pub(crate) has_chains: bool,
    /// Whether the goals are covered at the start, so that a solution has to disturb them.
    pub(crate) starts_covered: bool,
    /// Where a narrow box, and the left half of a wide one, can still get to a goal.
    pub(crate) live: [Vec<u64>; 2],
    /// Built only once a level has proved hard.
    pub(crate) patterns: std::cell::OnceCell<Patterns>,
}

/// The box on a cell moves one step.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Shove(u32);

/// Whether a search pushes from the start, or pulls from the end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Heading {
    Push,
    Pull,
}

impl Heading {
    pub(crate) fn opposite(self) -> Self {
        if self == Self::Push { Self::Pull } else { Self::Push }
    }
}

impl Maze {
    /// `None` if boxes that are frozen for good seal off a goal, or more boxes than can be spared.
    pub(crate) fn new(
        draft: &Draft,
        player: Square,
        has_chains: bool,
        analysis: &Analysis,
    ) -> Option<Self> {
        let mut open = draft.clone();
        draft
            .find(Tile::has_box)
            .filter(|&square| analysis.is_frozen(square))
            .for_each(|square| open.set(square, Tile::Wall));
        let stride = usize::from(draft.width()) + 2;
        let place =
            |square: Square| (usize::from(square.y) + 1) * stride + usize::from(square.x) + 1;
        let mut numbers = vec![WALL; stride * (usize::from(draft.height()) + 2)];
        open.flood([player], |tile| tile != Tile::Wall)
            .into_iter()
            .for_each(|square| numbers[place(square)] = 1);
        let mut squares = vec![Square::default()];
        for (square, tile) in draft.squares() {
            if numbers[place(square)] != WALL {
                numbers[place(square)] = squares.len() as Cell;
                squares.push(square);
            } else if tile == Tile::Goal {
                return None;
            }
        }
        let around = |&square: &Square| {
            [place(square) - 1, place(square) - stride, place(square) + 1, place(square) + stride]
                .map(|place| numbers[place])
        };
        let words = squares.len().div_ceil(64);
        let set = |test: &dyn Fn(Square) -> bool| {
            let mut set = vec![0; words];
            (1..squares.len())
                .filter(|&cell| test(squares[cell]))
                .for_each(|cell| set.add(cell as Cell));
            set
        };
        let (goals, mut boxes) = (
            set(&|square| draft.get(square).is_goal()),
            set(&|square| draft.get(square).has_box()),
        );
        let spare = boxes.cells().count().checked_sub(goals.cells().count())?;
        let starts_covered = goals.cells().all(|goal| boxes.has(goal));
        if has_chains {
            boxes.extend(set(&|square| draft.get(square).piece() == Some(Piece::LeftHalf)));
        }
        Some(Self {
            neighbours: std::iter::once([WALL; 4]).chain(squares[1..].iter().map(around)).collect(),
            live: [0, 1].map(|extra| set(&|square| analysis.is_live(square, extra))),
            player: numbers[place(player)],
            squares,
            words,
            goals,
            boxes,
            spare,
            has_chains,
            starts_covered,
            patterns: Default::default(),
        })
    }

    /// The number of cells, with the wall.
    pub(crate) fn len(&self) -> usize {
        self.squares.len()
    }

    #[inline]
    pub(crate) fn next(&self, cell: Cell, way: Way) -> Cell {
        self.neighbours[cell as usize][way]
    }

    pub(crate) fn is_covered(&self, boxes: &[u64]) -> bool {
        self.goals.is_within(boxes)
    }

    /// Whether a search from the end is possible. With spare boxes the end is not known, chains are
    /// not undone by pulls, and a level that starts covered would meet its end at once.
    pub(crate) fn can_pull(&self) -> bool {
        self.spare == 0 && !self.has_chains && !self.starts_covered
    }

    pub(crate) fn has_dead_pattern(&self, boxes: &[u64], moved: Cell, player: Cell) -> bool {
        self.patterns.get().is_some_and(|patterns| patterns.is_deadlock(self, boxes, moved, player))
    }

    pub(crate) fn boxes_at_root(&self, heading: Heading) -> &[u64] {
        if heading == Heading::Push { &self.boxes } else { &self.goals }
    }

    /// Where the player stands before a shove, and after it.
    #[inline]
    pub(crate) fn player_for(&self, shove: Shove, heading: Heading) -> (Cell, Cell) {
        let to = self.next(shove.from(), shove.way());
        match heading {
            Heading::Push => (self.next(shove.from(), shove.way() ^ 2), shove.from()),
            Heading::Pull => (to, self.next(to, shove.way())),
        }
    }

    /// The pushes for a search's shoves, which are given last first.
    pub(crate) fn in_order_of_play(&self, mut shoves: Vec<Shove>, heading: Heading) -> Vec<Shove> {
        match heading {
            Heading::Push => shoves.reverse(),
            Heading::Pull => shoves.iter_mut().for_each(|pull| {
                *pull = Shove::new(self.next(pull.from(), pull.way()), pull.way() ^ 2)
            }),
        }
        shoves
    }
}

impl Shove {
    pub(crate) fn new(from: Cell, way: Way) -> Self {
        Self(from << 2 | way as u32)
    }

    pub(crate) fn from(self) -> Cell {
        self.0 >> 2
    }

    pub(crate) fn way(self) -> Way {
        self.0 as usize & 3
    }

    pub(crate) fn direction(self) -> Direction {
        Direction::ALL[self.way()]
    }
}

#[cfg(test)]
impl Maze {
    pub(crate) fn of_diagram(diagram: &str) -> Self {
        use sokoforge_engine::{Level, Rules};

        let level = Level::new(Draft::from_diagram(diagram).unwrap(), Rules::Classic).unwrap();
        Self::new(level.draft(), level.player(), false, &Analysis::new(&level)).unwrap()
    }
}
