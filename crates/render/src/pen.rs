//! Making shapes that sit on whole pixels.

use crate::{Colour, Shape, Theme, Xy};

/// Adds shapes to a list. Places are in squares from `corner`.
pub(crate) struct Pen<'a> {
    pub(crate) shapes: &'a mut Vec<Shape>,
    pub(crate) theme: &'a Theme,
    /// To a square.
    pub(crate) pixels: f32,
    pub(crate) corner: Xy,
    /// The top left and bottom right of all that rectangles may cover.
    pub(crate) bounds: [Xy; 2],
}

impl Pen<'_> {
    /// A pen for one square, whose own corners are (0, 0) and (1, 1).
    pub(crate) fn in_square(&mut self, corner: Xy) -> Pen<'_> {
        let bounds = [[0.0; 2], [1.0; 2]];
        Pen { shapes: self.shapes, theme: self.theme, pixels: self.pixels, corner, bounds }
    }

    /// The nearest length of whole pixels, and at least one. An edge between two pixels would blur.
    pub(crate) fn crisp(&self, length: f32) -> f32 {
        (length * self.pixels).round().max(1.0) / self.pixels
    }

    pub(crate) fn rect(&mut self, min: Xy, max: Xy, colour: Colour) {
        self.rounded(min, max, 0.0, colour);
    }

    /// An end that the bounds cut off is square, so that it joins what is drawn beyond them.
    pub(crate) fn rounded(&mut self, min: Xy, max: Xy, radius: f32, colour: Colour) {
        let [low, high] = self.bounds;
        let (left, top) = (min[0].max(low[0]), min[1].max(low[1]));
        let (right, bottom) = (max[0].min(high[0]), max[1].min(high[1]));
        if left >= right || top >= bottom {
            return;
        }
        let radius = radius.min((right - left) / 2.0).min((bottom - top) / 2.0);
        let (from, to) = (self.place([left, top]), self.place([right, bottom]));
        self.shapes.push(Shape::Rect { min: from, max: to, radius, colour });
        if radius > 0.0 && min[0] < left {
            self.rect([left, top], [left + radius, bottom], colour);
        }
        if radius > 0.0 && max[0] > right {
            self.rect([right - radius, top], [right, bottom], colour);
        }
    }

    pub(crate) fn disc(&mut self, centre: Xy, radius: f32, colour: Colour) {
        self.shapes.push(Shape::Disc { centre: self.place(centre), radius, colour });
    }

    pub(crate) fn line(&mut self, from: Xy, to: Xy, width: f32, colour: Colour) {
        self.shapes.push(Shape::Line { from: self.place(from), to: self.place(to), width, colour });
    }

    fn place(&self, [x, y]: Xy) -> Xy {
        [self.corner[0] + x, self.corner[1] + y]
    }
}
