//! Small rooms as bit sets, for work that visits every position of thousands of levels. The solver's
//! boards take any size, and cost too much to set up for that. There are no wide boxes here.
//!
//! ```text
//! ######
//! #0123#      The squares inside the walls are numbered row by row. One number is left out
//! #5678#      after each row, so that a step sideways cannot come out at the other side.
//! ######
//! ```

mod bits;
mod retrograde;

use sokoforge_engine::{Direction, Point, Rules, Square};

pub(crate) use self::bits::{Bits, Bits256};
pub(crate) use self::retrograde::{Counting, Position, Retrograde};

/// A rectangle of a board, and the numbers of its squares.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Frame {
    /// Its top left square.
    pub(crate) corner: Square,
    pub(crate) width: u16,
    pub(crate) height: u16,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Room<B> {
    pub(crate) frame: Frame,
    pub(crate) floor: B,
    pub(crate) has_chains: bool,
}

/// One push or pull.
#[derive(Clone, Copy)]
pub(crate) struct Shift<B> {
    /// Where the box next to the player ends up.
    pub(crate) to: B,
    /// The squares that boxes have left.
    pub(crate) left: B,
    /// Where he and all the boxes are afterwards.
    pub(crate) player: B,
    pub(crate) boxes: B,
}

impl Frame {
    /// The smallest that holds some squares. `None` if there are none.
    pub(crate) fn around(squares: &[Square]) -> Option<Self> {
        let (xs, ys) = (squares.iter().map(|at| at.x), squares.iter().map(|at| at.y));
        let corner = Square::new(xs.clone().min()?, ys.clone().min()?);
        Some(Self { corner, width: xs.max()? - corner.x + 1, height: ys.max()? - corner.y + 1 })
    }

    /// Whether its squares can be numbered in this type.
    pub(crate) fn fits<B: Bits>(self) -> bool {
        self.stride() < B::SQUARES / 2 && self.stride() * u32::from(self.height) <= B::SQUARES + 1
    }

    #[inline]
    fn stride(self) -> u32 {
        u32::from(self.width) + 1
    }

    /// Those of some squares that lie in it.
    pub(crate) fn set_of<B: Bits>(self, squares: impl IntoIterator<Item = Square>) -> B {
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
    pub(crate) fn square<B: Bits>(self, set: B) -> Square {
        let (x, y) = (set.lowest() % self.stride(), set.lowest() / self.stride());
        Square::new(self.corner.x + x as u16, self.corner.y + y as u16)
    }
}

impl<B: Bits> Room<B> {
    /// `None` if the floor does not fit in the type.
    pub(crate) fn new(floor: &[Square], rules: Rules) -> Option<Self> {
        let frame = Frame::around(floor).filter(|frame| frame.fits::<B>())?;
        let floor = frame.set_of(floor.iter().copied());
        Some(Self { frame, floor, has_chains: rules != Rules::Classic })
    }

    /// Each square of a set, moved by one step. Some may then be no floor.
    #[inline]
    pub(crate) fn step(&self, set: B, direction: Direction) -> B {
        match direction {
            Direction::Left => set >> 1,
            Direction::Right => set << 1,
            Direction::Up => set >> self.frame.stride(),
            Direction::Down => set << self.frame.stride(),
        }
    }

    /// The squares next to any of a set.
    #[inline]
    pub(crate) fn beside(&self, set: B) -> B {
        let stride = self.frame.stride();
        set << 1 | set >> 1 | set << stride | set >> stride
    }

    /// How many pairs of a set's squares lie side by side.
    pub(crate) fn pairs_in(&self, set: B) -> u32 {
        (set & self.step(set, Direction::Right)).count()
            + (set & self.step(set, Direction::Down)).count()
    }

    /// About how often the floor's outline turns.
    pub(crate) fn corners(&self) -> u32 {
        let sides = self.floor ^ self.step(self.floor, Direction::Right);
        (sides ^ self.step(sides, Direction::Down)).count()
    }

    /// Where the player can walk.
    #[inline]
    pub(crate) fn region(&self, boxes: B, player: B) -> B {
        let (free, mut region) = (self.floor & !boxes, player);
        loop {
            let wider = region | self.beside(region) & free;
            if wider == region {
                return region;
            }
            region = wider;
        }
    }

    /// Calls `visit` with each pull of one of the `movable` boxes by a player who can walk in `region`.
    /// Under warehouse rules, any number of the boxes in line behind it may come along.
    #[inline]
    pub(crate) fn pulls(&self, boxes: B, region: B, movable: B, mut visit: impl FnMut(Shift<B>)) {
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
