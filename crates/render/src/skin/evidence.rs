//! Whether a picture is a skin. Its size cannot tell: many a screenshot or photograph is square.

use std::ops::Range;

use sokoforge_picture::{Rgba, RgbaImage, scaled_smoothly};

use super::SkinError;
use super::compose::over;
use super::layout::{
    BOX, COLUMNS, FLOOR, GOAL, HORIZONTAL_WALL, JOINED_WALL, LONE_WALL, Layout, VERTICAL_WALL,
};

/// Tiles are compared at this size, at which the noise of a JPEG is gone.
const SAMPLE_SIDE: u32 = 12;
/// Of 255. Tiles that are nowhere further apart look the same.
const SAME: f32 = 10.0;
/// How many times sharper than nearby lines the edge between two tiles is.
const SHARPER: f32 = 2.0;
/// Of 255. How far apart the mean colours of the walls' tiles may be.
const ONE_STUFF: f32 = 36.0;
/// The part of a sample that any piece covers.
const MIDDLE: Range<u32> = 3..9;
/// What shows through transparent pixels.
const PAPER: Rgba<u8> = Rgba([128, 128, 128, 255]);

/// What speaks for one layout. No skin has to show all of it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Evidence {
    /// There is an edge where the pieces end and the walls begin.
    has_seam: bool,
    /// There are edges between all tiles, and far weaker ones halfway between.
    has_grid: bool,
    /// The player and the box stand in the middle, and look more like themselves on a goal than like
    /// each other.
    has_pairs: bool,
    /// The corners of the goal and of the player are floor.
    has_ground: bool,
    /// The four tiles of the walls are of one stuff, which is not that of the floor.
    has_walls: bool,
}

impl Evidence {
    /// Fails if a board could not be read in these tiles.
    pub(super) fn of(layout: Layout<'_>) -> Result<Self, SkinError> {
        let small = |tile: &RgbaImage| scaled_smoothly(tile, SAMPLE_SIDE, SAMPLE_SIDE);
        let paper = RgbaImage::from_pixel(SAMPLE_SIDE, SAMPLE_SIDE, PAPER);
        let floor = over(&paper, &small(&layout.tile(FLOOR)));
        let on_floor = |tile: &RgbaImage| over(&floor, &small(tile));
        let goal = on_floor(&layout.tile(GOAL));
        let walls = [HORIZONTAL_WALL, VERTICAL_WALL, JOINED_WALL, LONE_WALL]
            .map(|place| on_floor(&layout.tile(place)));
        let boxes = BOX.map(|place| on_floor(&layout.tile(place)));
        let players = [false, true].map(|is_on_goal| on_floor(&layout.players(is_on_goal)[0]));
        let named = [
            ("floor", &floor),
            ("player", &players[0]),
            ("box", &boxes[0]),
            ("goal", &goal),
            ("wall", &walls[0]),
        ];
        for (index, &(name, tile)) in named.iter().enumerate() {
            let is_same = |other: &RgbaImage| differences(tile, other).all(|it| it < SAME);
            if let Some((earlier, _)) = named[..index].iter().find(|(_, other)| is_same(other)) {
                return Err(SkinError::Alike(earlier, name));
            }
        }
        let apart = |one: &RgbaImage, other: &RgbaImage| mean(differences(one, other));
        let unlike = apart(&players[0], &boxes[0]).max(apart(&players[1], &boxes[1]));
        let is_paired = |[off, on]: &[RgbaImage; 2]| apart(off, on) < unlike;
        let is_in_middle = |tile: &RgbaImage| {
            let (middle, rim): (Vec<_>, Vec<_>) = tile
                .enumerate_pixels()
                .map(|(x, y, &pixel)| {
                    (MIDDLE.contains(&x) && MIDDLE.contains(&y), difference(pixel, floor[(x, y)]))
                })
                .partition(|&(is_middle, _)| is_middle);
            let [middle, rim] = [middle, rim].map(|part| mean(part.into_iter().map(|it| it.1)));
            middle > SAME.max(rim)
        };
        let tint = |tile: &RgbaImage| scaled_smoothly(tile, 1, 1)[(0, 0)];
        let stands_on_floor = |tile: &RgbaImage| {
            let corners = [0, SAMPLE_SIDE - 1].map(|x| [0, SAMPLE_SIDE - 1].map(|y| (x, y)));
            let is_floor = |&&at: &&(u32, u32)| difference(tile[at], floor[at]) < SAME;
            corners.as_flattened().iter().filter(is_floor).count() >= 3
        };
        let side = layout.side;
        let lines = |offset: u32| {
            let both_ways =
                |line: u32| [true, false].map(|it| step(layout, line * side - offset, it));
            mean((1..COLUMNS).flat_map(both_ways))
        };
        Ok(Self {
            has_seam: is_edge(layout, 2 * side),
            has_grid: lines(0) > 2.0 * SHARPER * lines(side / 2).max(1.0),
            has_pairs: [&players, &boxes]
                .iter()
                .all(|pair| is_paired(pair) && pair.iter().all(is_in_middle)),
            has_ground: stands_on_floor(&goal) && stands_on_floor(&players[0]),
            has_walls: walls.iter().all(|wall| {
                difference(tint(wall), tint(&walls[0])) < ONE_STUFF && apart(wall, &floor) > SAME
            }),
        })
    }

    /// Enough to take the user's word for it.
    pub(super) fn allows_skin(self) -> bool {
        self.has_seam || self.has_grid || (self.has_pairs && (self.has_ground || self.has_walls))
    }

    /// Enough to take it for a skin unasked.
    pub(super) fn shows_skin(self) -> bool {
        let has_edges = self.has_seam && (self.has_grid || self.has_pairs);
        self.has_walls && (has_edges || (self.has_pairs && self.has_ground))
    }
}

/// Whether the step into a row of pixels is sharper than most in the tiles above and below.
fn is_edge(layout: Layout<'_>, row: u32) -> bool {
    let mut steps: Vec<f32> =
        (row - layout.side..row + layout.side).map(|it| step(layout, it, true)).collect();
    steps.sort_by(f32::total_cmp);
    step(layout, row, true) > SHARPER * steps[steps.len() * 3 / 4].max(1.0)
}

/// How much a row or column of pixels differs from the one before, over the first three tiles.
fn step(Layout { picture, side }: Layout<'_>, line: u32, is_row: bool) -> f32 {
    let at = |line: u32, along: u32| picture[if is_row { (along, line) } else { (line, along) }];
    mean((0..3 * side).map(|along| difference(at(line - 1, along), at(line, along))))
}

fn differences(one: &RgbaImage, other: &RgbaImage) -> impl Iterator<Item = f32> {
    one.pixels().zip(other.pixels()).map(|(&one, &other)| difference(one, other))
}

/// That of the channel which differs most. A transparent pixel has no colour.
fn difference(Rgba(one): Rgba<u8>, Rgba(other): Rgba<u8>) -> f32 {
    let channels = if one[3] == 0 || other[3] == 0 { 3..4 } else { 0..4 };
    channels.map(|channel| one[channel].abs_diff(other[channel])).max().unwrap_or(0).into()
}

fn mean(values: impl Iterator<Item = f32>) -> f32 {
    let (sum, count) = values.fold((0.0, 0.0), |(sum, count), value| (sum + value, count + 1.0));
    sum / count
}
