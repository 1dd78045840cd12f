//! Small rooms as bit sets, for work that visits every position of thousands of levels. The searches'
//! boards take any size, and cost too much to set up for that. There are no wide boxes here.
//!
//! ```text
//! ######
//! #0123#      The squares inside the walls are numbered row by row. One number is left out
//! #5678#      after each row, so that a step sideways cannot come out at the other side.
//! ######
//! ```

mod bits;
mod bound;
mod retrograde;
mod table;

use sokoforge_engine::{Direction, Point, Rules, Square};

pub use self::bits::{Bits, Bits256};
pub use self::bound::Bound;
pub use self::retrograde::{Counting, Position, Retrograde};
pub use self::table::{Leeway, Tables};

/// A rectangle of a board, and the numbers of its squares.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Frame {
    /// Its top left square.
    pub corner: Square,
    /// In squares.
    pub width: u16,
    /// In squares.
    pub height: u16,
}

/// Walls and rules, without any piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Room<B> {
    /// What the bits stand for.
    pub frame: Frame,
    /// The squares that are no wall.
    pub floor: B,
    /// Whether a box pushes those behind it.
    pub has_chains: bool,
}

/// One pull.
#[derive(Clone, Copy)]
struct Shift<B> {
    /// Where the box next to the player ends up.
    to: B,
    /// The squares that boxes have left.
    left: B,
    /// Where he and all the boxes are afterwards.
    player: B,
    boxes: B,
}

impl Frame {
    /// The smallest that holds some squares. `None` if there are none.
    pub fn around(squares: &[Square]) -> Option<Self> {
        let (xs, ys) = (squares.iter().map(|at| at.x), squares.iter().map(|at| at.y));
        let corner = Square::new(xs.clone().min()?, ys.clone().min()?);
        Some(Self { corner, width: xs.max()? - corner.x + 1, height: ys.max()? - corner.y + 1 })
    }

    /// Whether its squares can be numbered in this type.
    pub fn fits<B: Bits>(self) -> bool {
        self.stride() < B::SQUARES / 2 && self.stride() * u32::from(self.height) <= B::SQUARES + 1
    }

    #[inline]
    fn stride(self) -> u32 {
        u32::from(self.width) + 1
    }

    /// Those of some squares that lie in it.
    pub fn set_of<B: Bits>(self, squares: impl IntoIterator<Item = Square>) -> B {
        let mut set = B::NONE;
        for square in squares {
            if let Some(Square { x, y }) = (Point::from(square) - self.corner.into()).square()
                && x < self.width
                && y < self.height
            {
                set = set | B::only(u32::from(y) * self.stride() + u32::from(x));
            }
        }
        set
    }

    /// The lowest square of a set.
    pub fn square<B: Bits>(self, set: B) -> Square {
        let (x, y) = (set.lowest() % self.stride(), set.lowest() / self.stride());
        Square::new(self.corner.x + x as u16, self.corner.y + y as u16)
    }
}

impl<B: Bits> Room<B> {
    /// `None` if the floor does not fit in the type.
    pub fn new(floor: &[Square], rules: Rules) -> Option<Self> {
        let frame = Frame::around(floor).filter(|frame| frame.fits::<B>())?;
        let floor = frame.set_of(floor.iter().copied());
        Some(Self { frame, floor, has_chains: rules != Rules::Classic })
    }

    /// Each square of a set, moved by one step. Some may then be no floor.
    #[inline]
    pub fn step(&self, set: B, direction: Direction) -> B {
        match direction {
            Direction::Left => set >> 1,
            Direction::Right => set << 1,
            Direction::Up => set >> self.frame.stride(),
            Direction::Down => set << self.frame.stride(),
        }
    }

    /// The squares next to any of a set.
    #[inline]
    pub fn beside(&self, set: B) -> B {
        let stride = self.frame.stride();
        set << 1 | set >> 1 | set << stride | set >> stride
    }

    /// How many pairs of a set's squares lie side by side.
    pub fn pairs_in(&self, set: B) -> u32 {
        (set & self.step(set, Direction::Right)).count()
            + (set & self.step(set, Direction::Down)).count()
    }

    /// About how often the floor's outline turns.
    pub fn corners(&self) -> u32 {
        let sides = self.floor ^ self.step(self.floor, Direction::Right);
        (sides ^ self.step(sides, Direction::Down)).count()
    }

    /// Where the player can walk.
    #[inline]
    pub fn region(&self, boxes: B, player: B) -> B {
        let (free, mut region) = (self.floor & !boxes, player);
        loop {
            let wider = region | self.beside(region) & free;
            if wider == region {
                return region;
            }
            region = wider;
        }
    }

    /// The squares from which a box that is alone can be pushed to one of a set.
    pub fn before(&self, set: B) -> B {
        let from = |way: Direction| self.step(set, way.opposite()) & self.step(self.floor, way);
        Direction::ALL.into_iter().fold(B::NONE, |all, way| all | from(way)) & self.floor
    }

    /// Calls `visit` with the box, the direction and the boxes afterwards, for each push by a player
    /// who stands in `region`.
    #[inline]
    pub fn pushes(&self, boxes: B, region: B, mut visit: impl FnMut(B, Direction, B)) {
        for direction in Direction::ALL {
            for from in (self.step(region, direction) & boxes).each() {
                let mut end = self.step(from, direction);
                while self.has_chains && boxes.meets(end) {
                    end = self.step(end, direction);
                }
                if end.meets(self.floor & !boxes) {
                    visit(from, direction, boxes ^ from ^ end);
                }
            }
        }
    }

    /// Calls `visit` with each pull of one of the `movable` boxes by a player who can walk in `region`.
    /// Under warehouse rules, any number of the boxes in line behind it may come along.
    #[inline]
    fn pulls(&self, boxes: B, region: B, movable: B, mut visit: impl FnMut(Shift<B>)) {
        for direction in Direction::ALL {
            let back = direction.opposite();
            let stands = region & self.step(region, back) & self.step(movable, direction);
            for to in stands.each() {
                let (player, mut last) = (self.step(to, direction), self.step(to, back));
                let mut left = B::NONE;
                while boxes.meets(last) {
                    left = left | last;
                    visit(Shift { to, left, player, boxes: boxes ^ last ^ to });
                    last = if self.has_chains { self.step(last, back) } else { B::NONE };
                }
            }
        }
    }
}
