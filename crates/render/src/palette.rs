//! The colours of a GIF. All frames share them, or each patch would show against the ones before.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};

use resvg::tiny_skia::Pixmap;
use sokoforge_engine::{Direction, Draft, Tile};

use crate::raster::{canvas, paint};
use crate::{Colour, Ground, PictureError, Scene, Theme};

const MAX_COLOURS: usize = 256;

pub(crate) struct Palette {
    colours: Vec<Colour>,
    nearest: HashMap<Colour, u8>,
}

impl Palette {
    /// Every colour of the tiles, and then the commonest blends at their edges.
    pub(crate) fn new(theme: &Theme, scale: f32) -> Result<Self, PictureError> {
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
            uses.extend(shapes.iter().map(|shape| (shape.colour(), usize::MAX)));
            let mut canvas = canvas(size, theme.background)?;
            paint(&mut canvas, &shapes, [0.0; 2], scale);
            for colour in pixels(&canvas) {
                let count = uses.entry(colour).or_default();
                *count = count.saturating_add(1);
            }
        }
        let mut colours: Vec<Colour> = uses.keys().copied().collect();
        colours.sort_by_key(|colour| Reverse(uses[colour]));
        colours.truncate(MAX_COLOURS);
        Ok(Self { colours, nearest: HashMap::new() })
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
