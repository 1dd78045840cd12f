//! Marks for squares that are too small to hold a shape: one picture, with a pixel for each square.

use std::sync::Arc;

use egui::{Color32, ColorImage, Context, Painter, Rect};
use sokoforge_engine::{Draft, Square};

use super::paint::Miniature;

/// The marks of one frame.
pub(super) struct Tints {
    size: [usize; 2],
    /// Empty until a square is marked.
    pixels: Vec<Color32>,
}

/// The tints that were last painted, which are not sent to the graphics card again.
#[derive(Default)]
pub(super) struct TintLayer(Option<(Arc<ColorImage>, Miniature)>);

impl Tints {
    pub(super) fn new(board: &Draft) -> Self {
        Self { size: [board.width().into(), board.height().into()], pixels: Vec::new() }
    }

    /// Lays a colour over those that a square has.
    pub(super) fn add(&mut self, square: Square, colour: Color32) {
        let ([width, height], x, y) = (self.size, usize::from(square.x), usize::from(square.y));
        if x >= width || y >= height {
            return;
        }
        if self.pixels.is_empty() {
            self.pixels = vec![Color32::TRANSPARENT; width * height];
        }
        let pixel = &mut self.pixels[y * width + x];
        *pixel = if *pixel == Color32::TRANSPARENT { colour } else { pixel.blend(colour) };
    }
}

impl TintLayer {
    /// `place` is that of the whole board.
    pub(super) fn paint(
        &mut self,
        context: &Context,
        painter: &Painter,
        tints: Tints,
        place: Rect,
    ) {
        if tints.pixels.is_empty() {
            self.0 = None;
            return;
        }
        let image = Arc::new(ColorImage::new(tints.size, tints.pixels));
        self.0.take_if(|(painted, _)| *painted != image);
        let (_, miniature) =
            self.0.get_or_insert_with(|| (Arc::clone(&image), Miniature::of(context, image)));
        miniature.paint(painter, place);
    }
}
