//! Our own tiles in the common format.

use resvg::tiny_skia::Pixmap;
use sokoforge_picture::{Rgba, RgbaImage, imageops};

use super::layout::{
    BACKGROUND, BOX, COLUMNS, FACING_ROWS, FLOOR, GOAL, HORIZONTAL_WALL, JOINED_WALL, LONE_WALL,
    Layout, PLAYER, Place, VERTICAL_WALL, WALL_CAP,
};
use crate::raster::Brush;
use crate::sprites::PIXELS;
use crate::{Shape, Skin, Theme, sprites};

const SIDE: u32 = PIXELS as u32;
const ROWS: u32 = 6;

impl Theme {
    /// Our own tiles in these colours, as a skin of 4 by 6 tiles for an artist to paint over.
    pub fn template(&self) -> RgbaImage {
        let (art, [red, green, blue]) = (sprites(self), self.background);
        let mut picture = RgbaImage::new(COLUMNS * SIDE, ROWS * SIDE);
        let mut put = |(column, row): Place, tile: &RgbaImage| {
            imageops::replace(&mut picture, tile, (column * SIDE).into(), (row * SIDE).into());
        };
        let drawn = |names: &[&str]| {
            let layers = names.iter().filter_map(|name| art.iter().find(|(own, _)| own == name));
            tile(&layers.flat_map(|(_, shapes)| shapes).copied().collect::<Vec<_>>())
        };
        for (place, names) in [
            (FLOOR, &["floor"][..]),
            (GOAL, &["goal"]),
            (PLAYER[0], &["d"]),
            (PLAYER[1], &["ring", "d"]),
            (BOX[0], &["$"]),
            (BOX[1], &["*"]),
            (JOINED_WALL, &["wall-crossing"]),
            (HORIZONTAL_WALL, &["wall-across"]),
            (WALL_CAP, &["wall-solid"]),
            (VERTICAL_WALL, &["wall-upright"]),
            (LONE_WALL, &["wall-alone"]),
        ] {
            put(place, &drawn(names));
        }
        for (facing, column) in ["u", "l", "d", "r"].into_iter().zip(0..) {
            put((column, FACING_ROWS[0]), &drawn(&[facing]));
            put((column, FACING_ROWS[1]), &drawn(&["ring", facing]));
        }
        put(BACKGROUND, &RgbaImage::from_pixel(SIDE, SIDE, Rgba([red, green, blue, u8::MAX])));
        picture
    }

    /// Its skin, or else our own tiles as one.
    pub fn as_skin(&self) -> Skin {
        let own = || Skin::cut(Layout { picture: &self.template(), side: SIDE });
        self.skin.clone().unwrap_or_else(own)
    }
}

fn tile(shapes: &[Shape]) -> RgbaImage {
    let Some(mut canvas) = Pixmap::new(SIDE, SIDE) else { return RgbaImage::default() };
    Brush::default().paint(&mut canvas, shapes, [0.0; 2], PIXELS);
    RgbaImage::from_vec(SIDE, SIDE, canvas.take_demultiplied()).unwrap_or_default()
}
