//! Someone's own tile art, from one picture in the format that YASC and JSoko read.

mod compose;
mod evidence;
mod layout;
mod sprite;
mod template;
#[cfg(test)]
mod tests;

use std::collections::HashSet;
use std::fmt;
use std::sync::Arc;

use base64::prelude::{BASE64_STANDARD, Engine};
use sokoforge_engine::{Direction, Tile};
use sokoforge_picture::{
    DecodeError, Rgba, RgbaImage, encode_png, imageops, scaled_crisply, scaled_smoothly,
};

pub(crate) use self::compose::blend;
use self::evidence::Evidence;
use self::layout::Layout;
pub use self::sprite::{BoxPart, Joins, Sprite};
use crate::Colour;

/// Larger tiles are scaled down to this.
const MAX_SIDE: u32 = 256;
/// Tiles that are no larger are pixel art, and so are those with no more colours than the next.
const MAX_PIXEL_ART_SIDE: u32 = 32;
const MAX_PIXEL_ART_COLOURS: usize = 128;

/// Tile art. Clones share it, and only they are equal.
///
/// ```
/// use sokoforge_render::{Skin, Theme};
///
/// let file = sokoforge_picture::encode_png(&Theme::DARK.template());
/// assert_eq!(Skin::read(&file)?.side(), 48);
/// # Ok::<(), sokoforge_render::SkinError>(())
/// ```
#[derive(Clone)]
pub struct Skin(Arc<Art>);

struct Art {
    side: u32,
    is_pixel_art: bool,
    /// In the order of [`Sprite::all`].
    sprites: Vec<RgbaImage>,
    /// In the order of [`Tile::ALL`].
    colours: Vec<Colour>,
}

/// Why a picture cannot be used as a skin.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SkinError {
    /// It gives no pixels.
    #[error(transparent)]
    Decode(#[from] DecodeError),
    /// No layout has this width and height.
    #[error(
        "it is no skin: {0} by {1} pixels do not divide into square tiles, 4 across and 4, 6, 8 or \
         10 down, or 7 across and 8 or 10 down"
    )]
    Size(u32, u32),
    /// The tiles for these two things cannot be told apart.
    #[error("it is no skin: the tiles for the {0} and the {1} look the same")]
    Alike(&'static str, &'static str),
    /// It has the size of a skin, and no more.
    #[error("it is no skin: it has the size of one, but no edges where the tiles would meet")]
    NoTiles,
}

impl Skin {
    /// From the bytes of a picture file that is meant as a skin.
    pub fn read(bytes: &[u8]) -> Result<Self, SkinError> {
        let picture = sokoforge_picture::decode(bytes)?;
        let (layout, evidence) = best_layout(&picture)?;
        evidence.allows_skin().then(|| Self::cut(layout)).ok_or(SkinError::NoTiles)
    }

    /// The skin in a picture that plainly is one, and no screenshot.
    pub fn recognise(picture: &RgbaImage) -> Option<Self> {
        let (layout, evidence) = best_layout(picture).ok()?;
        evidence.shows_skin().then(|| Self::cut(layout))
    }

    fn cut(layout: Layout<'_>) -> Self {
        if layout.side > MAX_SIDE {
            let [columns, rows] =
                [layout.picture.width(), layout.picture.height()].map(|it| it / layout.side);
            let mut picture = RgbaImage::new(columns * MAX_SIDE, rows * MAX_SIDE);
            // One by one, or each would bleed into the next.
            for (column, row) in (0..layout::COLUMNS).flat_map(|x| (0..rows).map(move |y| (x, y))) {
                let tile = scaled_smoothly(&layout.tile((column, row)), MAX_SIDE, MAX_SIDE);
                let [x, y] = [column, row].map(|it| i64::from(it * MAX_SIDE));
                imageops::replace(&mut picture, &tile, x, y);
            }
            return Self::cut(Layout { picture: &picture, side: MAX_SIDE });
        }
        let is_pixel_art = layout.side <= MAX_PIXEL_ART_SIDE || has_few_colours(layout);
        let sprites = compose::sprites(layout, is_pixel_art);
        let colours = Tile::ALL.iter().map(|&tile| middle_colour(&sprites, tile)).collect();
        Self(Arc::new(Art { side: layout.side, is_pixel_art, sprites, colours }))
    }

    /// That of a tile, in pixels.
    pub fn side(&self) -> u32 {
        self.0.side
    }

    /// Whether its pixels are to stay sharp squares when they are enlarged.
    pub fn is_pixel_art(&self) -> bool {
        self.0.is_pixel_art
    }

    /// One sprite, with a side of so many pixels.
    pub fn sprite(&self, sprite: Sprite, side: u32) -> RgbaImage {
        let is_crisp = self.is_pixel_art() || side.is_multiple_of(self.side());
        scaled(&self.0.sprites[sprite.index()], [side; 2], is_crisp)
    }

    /// One sprite at its own size, as an address that holds its PNG.
    pub fn data_url(&self, sprite: Sprite) -> String {
        let png = encode_png(&self.0.sprites[sprite.index()]);
        format!("data:image/png;base64,{}", BASE64_STANDARD.encode(png))
    }

    /// All sprites in one picture, each at its [`Sprite::place`].
    pub fn sheet(&self, side: u32) -> RgbaImage {
        let mut sheet = RgbaImage::new(Sprite::PER_ROW * side, Sprite::PER_ROW * side);
        for &sprite in Sprite::all() {
            let [x, y] = sprite.place().map(|it| i64::from(it * side));
            imageops::replace(&mut sheet, &self.sprite(sprite, side), x, y);
        }
        sheet
    }

    pub(crate) fn colour_of(&self, tile: Tile) -> Colour {
        self.0.colours[tile as usize]
    }

    /// A tile as it stands on a board, at a size.
    pub(crate) fn on_ground(&self, sprite: Sprite, side: u32) -> RgbaImage {
        compose::over(&self.sprite(ground_of(sprite), side), &self.sprite(sprite, side))
    }
}

impl PartialEq for Skin {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl Eq for Skin {}

impl fmt::Debug for Skin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Skin").field("side", &self.side()).finish_non_exhaustive()
    }
}

/// One in which the picture plainly is a skin, or else the usual one for its size.
fn best_layout(picture: &RgbaImage) -> Result<(Layout<'_>, Evidence), SkinError> {
    let mut usual = Err(SkinError::Size(picture.width(), picture.height()));
    for layout in Layout::candidates(picture) {
        match Evidence::of(layout) {
            Ok(evidence) if evidence.shows_skin() => return Ok((layout, evidence)),
            judged if layout.is_usual() => usual = judged.map(|evidence| (layout, evidence)),
            _ => {}
        }
    }
    usual
}

fn scaled(picture: &RgbaImage, [width, height]: [u32; 2], is_crisp: bool) -> RgbaImage {
    if is_crisp && width >= picture.width() {
        scaled_crisply(picture, width, height)
    } else {
        scaled_smoothly(picture, width, height)
    }
}

/// In the two rows of grounds and pieces.
fn has_few_colours(Layout { picture, side }: Layout<'_>) -> bool {
    let mut seen = HashSet::new();
    (0..3 * side).flat_map(|x| (0..2 * side).map(move |y| picture[(x, y)])).all(|Rgba(pixel)| {
        seen.insert(if pixel[3] == 0 { [0; 4] } else { pixel });
        seen.len() <= MAX_PIXEL_ART_COLOURS
    })
}

fn ground_of(sprite: Sprite) -> Sprite {
    match sprite {
        Sprite::Box { is_on_goal: true, .. } | Sprite::Player { is_on_goal: true, .. } => {
            Sprite::Goal
        }
        _ => Sprite::Floor,
    }
}

/// The edges of a tile are mostly floor, and would make all tiles one colour.
fn middle_colour(sprites: &[RgbaImage], tile: Tile) -> Colour {
    let sprite = Sprite::piece(tile, Direction::Down).unwrap_or(match tile {
        Tile::Wall => Sprite::Wall(Joins::of(|_, _| true)),
        Tile::Goal => Sprite::Goal,
        _ => Sprite::Floor,
    });
    let whole = compose::over(&sprites[ground_of(sprite).index()], &sprites[sprite.index()]);
    let (start, side) = (whole.width() / 4, whole.width() / 2);
    let middle = imageops::crop_imm(&whole, start, start, side, side).to_image();
    let Rgba([colour @ .., _]) = scaled_smoothly(&middle, 1, 1)[(0, 0)];
    colour
}
