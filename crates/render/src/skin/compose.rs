//! From the tiles of a skin to its sprites.

use sokoforge_engine::Direction;
use sokoforge_picture::{Rgba, RgbaImage, imageops};

use super::layout::{
    BOX, FLOOR, GOAL, HORIZONTAL_WALL, JOINED_WALL, LONE_WALL, Layout, VERTICAL_WALL, WALL_CAP,
};
use super::{BoxPart, Joins, Sprite, scaled};

/// In the order of [`Sprite::all`].
pub(super) fn sprites(layout: Layout<'_>, is_pixel_art: bool) -> Vec<RgbaImage> {
    let floor = layout.tile(FLOOR);
    let grounds = [floor.clone(), over(&floor, &layout.tile(GOAL))];
    let on_floor = |place| over(&floor, &layout.tile(place));
    let [lone, vertical, horizontal, joined] =
        [LONE_WALL, VERTICAL_WALL, HORIZONTAL_WALL, JOINED_WALL].map(on_floor);
    let capped = over(&joined, &layout.tile(WALL_CAP));
    let walls = Walls { lone, vertical, horizontal, joined, capped };
    let boxes = [0, 1].map(|ground| cut_out(layout.tile(BOX[ground]), &grounds[ground]));
    let players = [false, true].map(|is_on_goal| layout.players(is_on_goal));
    let picture = |&sprite: &Sprite| match sprite {
        Sprite::Floor => grounds[0].clone(),
        Sprite::Goal => grounds[1].clone(),
        Sprite::Wall(joins) => walls.joined_to(joins),
        Sprite::Box { part, is_on_goal } => {
            part_of(&boxes[usize::from(is_on_goal)], part, is_pixel_art)
        }
        Sprite::Player { facing, is_on_goal } => {
            let (ground, [up, left, down, right]) =
                (&grounds[usize::from(is_on_goal)], &players[usize::from(is_on_goal)]);
            let tile = match facing {
                Direction::Up => up,
                Direction::Left => left,
                Direction::Down => down,
                Direction::Right => right,
            };
            cut_out(tile.clone(), ground)
        }
    };
    Sprite::all().iter().map(picture).collect()
}

struct Walls {
    lone: RgbaImage,
    vertical: RgbaImage,
    horizontal: RgbaImage,
    joined: RgbaImage,
    capped: RgbaImage,
}

impl Walls {
    /// Each quarter is that quarter of the tile which its neighbours pick.
    fn joined_to(&self, joins: Joins) -> RgbaImage {
        let quarters = [-1, 1].map(|dx| {
            [-1, 1].map(|dy| match (joins.has(dx, 0), joins.has(0, dy)) {
                (false, false) => &self.lone,
                (false, true) => &self.vertical,
                (true, false) => &self.horizontal,
                (true, true) if joins.has(dx, dy) => &self.capped,
                (true, true) => &self.joined,
            })
        });
        let side = self.lone.width();
        let half = |along: u32| usize::from(along >= side / 2);
        RgbaImage::from_fn(side, side, |x, y| quarters[half(x)][half(y)][(x, y)])
    }
}

/// A wide box keeps the outer quarters of the box, and stretches what is between them.
fn part_of(whole: &RgbaImage, part: BoxPart, is_pixel_art: bool) -> RgbaImage {
    let (side, end) = (whole.width(), whole.width() / 4);
    let start = match part {
        BoxPart::Whole => return whole.clone(),
        BoxPart::Left => 0,
        BoxPart::Right => side,
    };
    let middle = imageops::crop_imm(whole, end, 0, side - 2 * end, side).to_image();
    let stretched = scaled(&middle, [2 * (side - end), side], is_pixel_art);
    RgbaImage::from_fn(side, side, |x, y| match start + x {
        x if x < end => whole[(x, y)],
        x if x < 2 * side - end => stretched[(x - end, y)],
        x => whole[(x - side, y)],
    })
}

/// Clears the ground that is painted around a piece, which is not to slide along with it.
fn cut_out(mut piece: RgbaImage, ground: &RgbaImage) -> RgbaImage {
    let last = piece.width() - 1;
    let mut open: Vec<(u32, u32)> = (0..=last)
        .flat_map(|along| [(along, 0), (along, last), (0, along), (last, along)])
        .collect();
    while let Some(at @ (x, y)) = open.pop() {
        if x <= last && y <= last && piece[at] == ground[at] && piece[at][3] == u8::MAX {
            piece[at] = Rgba([0; 4]);
            open.extend([(x.wrapping_sub(1), y), (x + 1, y), (x, y.wrapping_sub(1)), (x, y + 1)]);
        }
    }
    piece
}

/// Of two pictures of one size.
pub(super) fn over(below: &RgbaImage, above: &RgbaImage) -> RgbaImage {
    RgbaImage::from_fn(below.width(), below.height(), |x, y| blend(below[(x, y)], above[(x, y)]))
}

/// The library's own blending rounds down, which would leave an opaque ground slightly transparent.
pub(crate) fn blend(Rgba(below): Rgba<u8>, Rgba(above): Rgba<u8>) -> Rgba<u8> {
    let cover = u32::from(above[3]);
    let weights = [u32::from(below[3]) * (255 - cover), cover * 255];
    let total = weights[0] + weights[1];
    let mix = |part: usize| {
        let sum = u32::from(below[part]) * weights[0] + u32::from(above[part]) * weights[1];
        ((sum + total / 2) / total.max(1)) as u8
    };
    Rgba([mix(0), mix(1), mix(2), ((total + 127) / 255) as u8])
}
