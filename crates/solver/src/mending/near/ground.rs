//! The board with a margin round it, on which old moves are played whatever now stands in their way.

use sokoforge_engine::{Direction, Move};

use crate::board::{Board, Cell, LEFT, Puzzle, RIGHT, WALL, Way};
use crate::mending::tuning;

/// The number of a square of the ground, in reading order.
pub(super) type Spot = usize;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Load {
    Nothing,
    Narrow,
    LeftHalf,
    RightHalf,
}

pub(super) struct Ground {
    pub(super) cells: Vec<Cell>,
    pub(super) is_goal: Vec<bool>,
    /// The boxes of the puzzle.
    pub(super) loads: Vec<Load>,
    pub(super) player: Spot,
    pub(super) width: usize,
    pub(super) has_chains: bool,
    is_rim: Vec<bool>,
}

/// Old moves being played. Walls stop nothing, and a box that cannot be pushed vanishes.
pub(super) struct Play<'a> {
    ground: &'a Ground,
    pub(super) loads: Vec<Load>,
    pub(super) player: Spot,
    /// The boxes that the last step moved, where they stood before it.
    pub(super) pushed: Vec<Spot>,
    pub(super) covered: i32,
    /// How many walls were entered, and how many boxes vanished.
    pub(super) faults: i32,
    walls: Vec<Spot>,
}

pub(super) fn way_of(step: Move) -> Way {
    Direction::ALL.iter().position(|&direction| direction == step.direction).unwrap_or(0)
}

impl Ground {
    pub(super) fn new(puzzle: &Puzzle<'_>) -> Self {
        let (board, margin) = (puzzle.board, tuning::MARGIN);
        let (width, height) = Self::size(board);
        let spot = |cell: Cell| {
            let square = board.squares[cell as usize];
            (usize::from(square.y) + margin) * width + usize::from(square.x) + margin
        };
        let mut ground = Self {
            cells: vec![WALL; width * height],
            is_goal: vec![false; width * height],
            loads: vec![Load::Nothing; width * height],
            player: spot(puzzle.player),
            width,
            has_chains: board.has_chains,
            is_rim: vec![true; width * height],
        };
        for row in ground.is_rim.chunks_mut(width).take(height - 2).skip(2) {
            row[2..width - 2].fill(false);
        }
        for cell in 1..board.len() as Cell {
            ground.cells[spot(cell)] = cell;
            ground.is_goal[spot(cell)] = board.goals.has(cell);
        }
        for cell in board.occupied(&puzzle.boxes).cells() {
            ground.loads[spot(cell)] = Load::Narrow;
        }
        if board.has_chains {
            for cell in puzzle.boxes.unpaired().1.cells() {
                ground.loads[spot(cell)] = Load::LeftHalf;
                ground.loads[spot(cell) + 1] = Load::RightHalf;
            }
        }
        ground
    }

    /// With a few plays on it.
    pub(super) fn bytes(board: &Board) -> usize {
        let (width, height) = Self::size(board);
        width * height * 12
    }

    fn size(board: &Board) -> (usize, usize) {
        let (right, bottom) =
            board.squares.iter().fold((0, 0), |(x, y), square| (square.x.max(x), square.y.max(y)));
        let side = |last: u16| usize::from(last) + 1 + 2 * tuning::MARGIN;
        (side(right), side(bottom))
    }

    pub(super) fn height(&self) -> usize {
        self.cells.len() / self.width
    }

    /// Whether a spot is so far out that nothing may enter it. All others have four neighbours.
    pub(super) fn is_rim(&self, spot: Spot) -> bool {
        self.is_rim[spot]
    }

    #[inline]
    pub(super) fn next(&self, spot: Spot, way: Way) -> Spot {
        let width = self.width as isize;
        spot.wrapping_add_signed([-1, -width, 1, width][way])
    }
}

/// Takes a box off, with its other half if it has one.
pub(super) fn lift(loads: &mut [Load], spot: Spot) {
    match std::mem::replace(&mut loads[spot], Load::Nothing) {
        Load::LeftHalf => loads[spot + 1] = Load::Nothing,
        Load::RightHalf => loads[spot - 1] = Load::Nothing,
        Load::Nothing | Load::Narrow => {}
    }
}

impl<'a> Play<'a> {
    /// The player must not start on the rim.
    pub(super) fn new(ground: &'a Ground, mut loads: Vec<Load>, player: Spot) -> Self {
        lift(&mut loads, player);
        let is_covered = |(&load, &is_goal): (&Load, &bool)| is_goal & (load != Load::Nothing);
        let covered = loads.iter().zip(&ground.is_goal).filter(|&pair| is_covered(pair)).count();
        let (pushed, walls) = (Vec::new(), Vec::new());
        Self { ground, loads, player, pushed, covered: covered as i32, faults: 0, walls }
    }

    /// Returns whether the moves still make sense here.
    #[inline]
    pub(super) fn step(&mut self, way: Way) -> bool {
        let ahead = self.ground.next(self.player, way);
        self.pushed.clear();
        if self.ground.is_rim(ahead) {
            return false;
        }
        if self.loads[ahead] != Load::Nothing {
            self.push(ahead, way);
        }
        self.enter(ahead);
        self.player = ahead;
        self.faults <= tuning::MOST_FAULTS
    }

    #[inline]
    fn enter(&mut self, spot: Spot) {
        if self.ground.cells[spot] == WALL && !self.walls.contains(&spot) {
            self.walls.push(spot);
            self.faults += 1;
        }
    }

    fn push(&mut self, first: Spot, way: Way) {
        let ground = self.ground;
        if !self.gather(first, way) {
            self.pushed.clear();
            self.covered -= i32::from(ground.is_goal[first]);
            self.faults += 1;
            lift(&mut self.loads, first);
            return;
        }
        for index in (0..self.pushed.len()).rev() {
            let (from, to) = (self.pushed[index], ground.next(self.pushed[index], way));
            self.loads.swap(from, to);
            self.covered += i32::from(ground.is_goal[to]) - i32::from(ground.is_goal[from]);
            self.enter(to);
        }
    }

    /// Lists what a push moves, nearest first. Returns whether it can be made.
    fn gather(&mut self, first: Spot, way: Way) -> bool {
        let is_vertical = way != LEFT && way != RIGHT;
        let (mut ahead, mut checked) = (first, 0);
        loop {
            if self.ground.is_rim(ahead) {
                return false;
            }
            // Rows are listed from left to right, so a box that is met twice was the last one listed.
            if self.loads[ahead] != Load::Nothing && self.pushed.last() != Some(&ahead) {
                if checked > 0 && !self.ground.has_chains {
                    return false;
                }
                match self.loads[ahead] {
                    Load::LeftHalf if is_vertical => self.pushed.extend([ahead, ahead + 1]),
                    Load::RightHalf if is_vertical => self.pushed.extend([ahead - 1, ahead]),
                    _ => self.pushed.push(ahead),
                }
            }
            let Some(&spot) = self.pushed.get(checked) else { return true };
            (ahead, checked) = (self.ground.next(spot, way), checked + 1);
        }
    }
}
