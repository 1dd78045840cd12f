//! The pictures of one square each that a board in a skin is put together from.

use std::sync::LazyLock;

use sokoforge_engine::{Direction, Draft, Piece, Point, Tile};

/// A picture of one square.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sprite {
    /// Bare floor.
    Floor,
    /// A goal, with its floor.
    Goal,
    /// A wall, with the floor under it.
    Wall(Joins),
    /// A box or half of a wide one, to be drawn over its ground.
    #[expect(missing_docs, reason = "the fields name themselves")]
    Box { part: BoxPart, is_on_goal: bool },
    /// The player, to be drawn over his ground.
    #[expect(missing_docs, reason = "the fields name themselves")]
    Player { facing: Direction, is_on_goal: bool },
}

/// How much of a box is on a square.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BoxPart {
    /// All of it.
    Whole,
    /// The left half of a wide one.
    Left,
    /// The right half.
    Right,
}

/// The neighbours that a wall is joined to. A diagonal one counts only between two others.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Joins(u8);

/// Clockwise from above. Each is one bit of [`Joins`].
const AROUND: [(i32, i32); 8] =
    [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)];

/// Maps number their tiles in this order, so it must stay the same in every release.
static ALL: LazyLock<Vec<Sprite>> = LazyLock::new(|| {
    use Direction::*;
    let mut all = vec![Sprite::Floor, Sprite::Goal];
    for part in [BoxPart::Whole, BoxPart::Left, BoxPart::Right] {
        all.extend([false, true].map(|is_on_goal| Sprite::Box { part, is_on_goal }));
    }
    for is_on_goal in [false, true] {
        all.extend([Up, Left, Down, Right].map(|facing| Sprite::Player { facing, is_on_goal }));
    }
    all.extend(
        (0..=u8::MAX).filter(|&bits| Joins::new(bits).0 == bits).map(Joins).map(Sprite::Wall),
    );
    all
});

impl Sprite {
    /// A sheet of all sprites has this many in a row, and this many rows.
    pub const PER_ROW: u32 = 8;

    /// In the order of a sheet.
    pub fn all() -> &'static [Self] {
        &ALL
    }

    /// Its place in a sheet, from 0.
    pub fn index(self) -> usize {
        ALL.iter().position(|&sprite| sprite == self).unwrap_or_default()
    }

    /// Its column and row in a sheet.
    pub fn place(self) -> [u32; 2] {
        let index = self.index() as u32;
        [index % Self::PER_ROW, index / Self::PER_ROW]
    }

    /// That of the wall on a square, joined to its neighbours.
    pub fn wall(draft: &Draft, point: Point) -> Self {
        Self::Wall(Joins::of(|dx, dy| draft.get(point + Point::new(dx, dy)) == Tile::Wall))
    }

    /// That of the piece on a tile, if it has one.
    pub fn piece(tile: Tile, facing: Direction) -> Option<Self> {
        let is_on_goal = tile.is_goal();
        let part = match tile.piece()? {
            Piece::Player => return Some(Self::Player { facing, is_on_goal }),
            Piece::LeftHalf => BoxPart::Left,
            Piece::RightHalf => BoxPart::Right,
            Piece::Box => BoxPart::Whole,
        };
        Some(Self::Box { part, is_on_goal })
    }
}

impl Joins {
    fn new(bits: u8) -> Self {
        let sides = bits & 0b0101_0101;
        Self(sides | (bits & sides.rotate_left(1) & sides.rotate_right(1)))
    }

    pub(crate) fn of(is_wall: impl Fn(i32, i32) -> bool) -> Self {
        let bits = AROUND.iter().zip(0..).map(|(&(dx, dy), bit)| u8::from(is_wall(dx, dy)) << bit);
        Self::new(bits.sum())
    }

    /// For each neighbour, clockwise from above, whether it is joined.
    pub fn around(self) -> [bool; 8] {
        std::array::from_fn(|bit| self.0 >> bit & 1 == 1)
    }

    pub(super) fn has(self, dx: i32, dy: i32) -> bool {
        AROUND.iter().zip(self.around()).any(|(&step, is_joined)| is_joined && step == (dx, dy))
    }
}
