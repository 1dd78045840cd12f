//! The colours of a GIF. All frames share them, or each patch would show against the ones before.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, HashMap};

use color_quant::NeuQuant;
use resvg::tiny_skia::Pixmap;
use sokoforge_engine::{Direction, Draft, Tile};
use sokoforge_picture::Rgba;

use crate::raster::{Brush, canvas};
use crate::skin::blend;
use crate::{Colour, Ground, PictureError, Scene, Skin, Sprite, Theme};

const MAX_COLOURS: usize = 256;
/// The colours of a skin are learnt from one pixel in so many.
const SAMPLING: i32 = 5;

pub(crate) struct Palette {
    colours: Vec<Colour>,
    nearest: HashMap<Colour, u8>,
}

impl Palette {
    pub(crate) fn new(theme: &Theme, scale: f32) -> Result<Self, PictureError> {
        let colours = match &theme.skin {
            Some(skin) => Self::colours_of_skin(skin, theme.background, scale),
            None => Self::own_colours(theme, scale)?,
        };
        Ok(Self { colours, nearest: HashMap::new() })
    }

    /// All of them if they are few enough, and else those that stand in best for the rest.
    fn colours_of_skin(skin: &Skin, background: Colour, scale: f32) -> Vec<Colour> {
        let (side, [red, green, blue]) = ((scale as u32).clamp(1, skin.side()), background);
        let mut sample: Vec<[u8; 4]> = Vec::new();
        for &sprite in Sprite::all() {
            let on_paper = |&pixel| blend(Rgba([red, green, blue, u8::MAX]), pixel).0;
            // Most sprites are walls, which would take nearly all colours.
            let times = if matches!(sprite, Sprite::Wall(_)) { 1 } else { 8 };
            let pixels: Vec<_> = skin.on_ground(sprite, side).pixels().map(on_paper).collect();
            sample.extend(pixels.repeat(times));
        }
        let all: BTreeSet<Colour> = sample.iter().map(|&[colour @ .., _]| colour).collect();
        let mut colours = if all.len() < MAX_COLOURS {
            Vec::from_iter(all)
        } else {
            let learnt = NeuQuant::new(SAMPLING, MAX_COLOURS - 1, sample.as_flattened());
            learnt.color_map_rgb().as_chunks().0.to_vec()
        };
        colours.push(background);
        colours
    }

    /// Every colour of the tiles, and then the commonest blends at their edges.
    fn own_colours(theme: &Theme, scale: f32) -> Result<Vec<Colour>, PictureError> {
        let mut sample = Draft::blank(Tile::ALL.len() + 2, 3).unwrap_or_default();
        for y in 0..sample.height() {
            sample.row_mut(y).fill(Tile::Wall);
        }
        sample.row_mut(1)[1..=Tile::ALL.len()].copy_from_slice(Tile::ALL);
        let size = [sample.width(), sample.height()].map(|side| (f32::from(side) * scale) as u32);
        let ground = Ground::of(&sample);
        let mut uses = BTreeMap::from([(theme.background, usize::MAX)]);
        for facing in Direction::ALL {
            let shapes =
                Scene::new(&sample, &ground, theme).at_scale(scale).facing(facing).shapes();
            uses.extend(shapes.iter().filter_map(|shape| Some((shape.colour()?, usize::MAX))));
            let mut canvas = canvas(size, theme.background)?;
            Brush::default().paint(&mut canvas, &shapes, [0.0; 2], scale);
            for colour in pixels(&canvas) {
                let count = uses.entry(colour).or_default();
                *count = count.saturating_add(1);
            }
        }
        let mut colours: Vec<Colour> = uses.keys().copied().collect();
        colours.sort_by_key(|colour| Reverse(uses[colour]));
        colours.truncate(MAX_COLOURS);
        Ok(colours)
    }

    pub(crate) fn bytes(&self) -> &[u8] {
        self.colours.as_flattened()
    }

    /// For each pixel, the number of the nearest colour.
    pub(crate) fn indices(&mut self, canvas: &Pixmap) -> Vec<u8> {
        let mut last = None;
        let index = |colour: Colour| match last {
            Some((same, index)) if same == colour => index,
            _ => last.insert((colour, self.index(colour))).1,
        };
        pixels(canvas).map(index).collect()
    }

    fn index(&mut self, colour: Colour) -> u8 {
        let distance = |other: &Colour| -> u32 {
            colour.iter().zip(other).map(|(a, b)| u32::from(a.abs_diff(*b)).pow(2)).sum()
        };
        *self.nearest.entry(colour).or_insert_with(|| {
            let numbered = self.colours.iter().zip(0..=u8::MAX);
            numbered.min_by_key(|(other, _)| distance(other)).map_or(0, |(_, index)| index)
        })
    }
}

fn pixels(canvas: &Pixmap) -> impl Iterator<Item = Colour> {
    canvas.pixels().iter().map(|pixel| [pixel.red(), pixel.green(), pixel.blue()])
}
