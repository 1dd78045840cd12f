//! Where the tiles lie in a picture in the common format.
//!
//! ```text
//! floor          player            box           (marked box)
//! goal           player on a goal  box on a goal (the same on a goal)
//! joined wall    horizontal wall   wall cap      (background)
//! vertical wall  lone wall         (credits)     (settings)
//! ```
//!
//! Below those there may be two rows of the player facing each way, four rows of frames, and a row
//! of credits.

use sokoforge_picture::{Rgba, RgbaImage, imageops};

/// A tile's column and row.
pub(super) type Place = (u32, u32);

pub(super) const FLOOR: Place = (0, 0);
pub(super) const GOAL: Place = (0, 1);
/// Off a goal, and on one.
pub(super) const PLAYER: [Place; 2] = [(1, 0), (1, 1)];
pub(super) const BOX: [Place; 2] = [(2, 0), (2, 1)];
pub(super) const JOINED_WALL: Place = (0, 2);
pub(super) const HORIZONTAL_WALL: Place = (1, 2);
pub(super) const WALL_CAP: Place = (2, 2);
pub(super) const BACKGROUND: Place = (3, 2);
pub(super) const VERTICAL_WALL: Place = (0, 3);
pub(super) const LONE_WALL: Place = (1, 3);
/// Off a goal, and on one. Each has the player facing up, left, down and right.
pub(super) const FACING_ROWS: [u32; 2] = [4, 5];

pub(super) const COLUMNS: u32 = 4;
/// Only frames of animation make a skin wider.
const WIDE_COLUMNS: u32 = 7;
const MAX_COLUMNS: u32 = 16;
const MIN_SIDE: u32 = 4;

/// One way to cut a picture into tiles.
#[derive(Clone, Copy)]
pub(super) struct Layout<'a> {
    pub(super) picture: &'a RgbaImage,
    pub(super) side: u32,
}

impl<'a> Layout<'a> {
    /// Those that the picture's size allows, the narrowest first.
    pub(super) fn candidates(picture: &'a RgbaImage) -> impl Iterator<Item = Self> {
        let (width, height) = picture.dimensions();
        (COLUMNS..=MAX_COLUMNS).filter_map(move |columns| {
            let side = width / columns;
            let rows = if columns == COLUMNS { 4..=11 } else { 8..=11 };
            let fits = side >= MIN_SIDE
                && width % columns == 0
                && height % side == 0
                && rows.contains(&(height / side));
            fits.then_some(Self { picture, side })
        })
    }

    /// Other widths are rare in skins, and common in screenshots.
    pub(super) fn is_usual(self) -> bool {
        [COLUMNS, WIDE_COLUMNS].contains(&(self.picture.width() / self.side))
    }

    pub(super) fn tile(self, (column, row): Place) -> RgbaImage {
        let Self { picture, side } = self;
        imageops::crop_imm(picture, column * side, row * side, side, side).to_image()
    }

    /// The player facing up, left, down and right.
    pub(super) fn players(self, is_on_goal: bool) -> [RgbaImage; 4] {
        let (plain, row) = (PLAYER[usize::from(is_on_goal)], FACING_ROWS[usize::from(is_on_goal)]);
        let has_facings = matches!(self.picture.height() / self.side, 6 | 7 | 10 | 11);
        let standing = || std::array::from_fn(|_| self.tile(plain));
        if !has_facings {
            return standing();
        }
        let [up, left, down, right] = [0, 1, 2, 3].map(|column| self.tile((column, row)));
        let is_left_blank = |tile: &RgbaImage| is_clear(tile) || (is_flat(tile) && *tile == right);
        if !(is_left_blank(&left) && is_left_blank(&down)) {
            [up, left, down, right]
        } else if is_left_blank(&up) {
            standing()
        } else {
            let turned = [imageops::rotate270, imageops::rotate180, imageops::rotate90];
            let [left, down, right] = turned.map(|turn| turn(&up));
            [up, left, down, right]
        }
    }
}

fn is_clear(tile: &RgbaImage) -> bool {
    tile.pixels().all(|&Rgba([.., alpha])| alpha == 0)
}

fn is_flat(tile: &RgbaImage) -> bool {
    tile.pixels().all(|pixel| *pixel == tile[(0, 0)])
}
