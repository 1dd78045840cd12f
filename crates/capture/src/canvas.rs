//! The picture, prepared so that the mean colour of any rectangle costs the same.

use std::ops::Range;

use crate::Screenshot;

/// Brightness, red against blue, and green against both, each from 0 to 255.
pub(crate) type Colour = [u8; 3];

pub(crate) struct Canvas {
    pub(crate) width: usize,
    pub(crate) height: usize,
    pixels: Vec<Colour>,
    /// At each corner between pixels, the sum of all that lie above it and to its left.
    sums: Vec<[u32; 3]>,
}

/// A place along one axis, ready for [`Canvas::sum_to`].
#[derive(Clone, Copy)]
pub(crate) struct Knot {
    pub(crate) at: f32,
    pixel: usize,
    part: f64,
}

impl Knot {
    /// The nearest place on an axis of so many pixels.
    pub(crate) fn new(at: f32, length: usize) -> Self {
        let at = at.clamp(0.0, length as f32);
        let pixel = (at as usize).min(length.saturating_sub(1));
        Self { at, pixel, part: f64::from(at) - pixel as f64 }
    }
}

impl Canvas {
    /// Of a screenshot that has pixels.
    pub(crate) fn new(screenshot: &Screenshot) -> Self {
        Self::of(
            screenshot.pixels().iter().map(|&pixel| colour(pixel)).collect(),
            screenshot.size()[0],
        )
    }

    /// A copy of some columns and rows, of which there must be some.
    pub(crate) fn part(&self, columns: Range<usize>, rows: Range<usize>) -> Self {
        let pixels = rows.flat_map(|y| &self.pixels[y * self.width..][columns.clone()]);
        Self::of(pixels.copied().collect(), columns.len())
    }

    fn of(pixels: Vec<Colour>, width: usize) -> Self {
        let height = pixels.len() / width;
        let mut sums = Vec::with_capacity((width + 1) * (height + 1));
        sums.resize(width + 1, [0; 3]);
        for row in pixels.chunks_exact(width) {
            let mut along = [0; 3];
            sums.push(along);
            for pixel in row {
                let above: [u32; 3] = sums[sums.len() - width - 1];
                along = std::array::from_fn(|c| along[c] + u32::from(pixel[c]));
                sums.push(std::array::from_fn(|c| above[c] + along[c]));
            }
        }
        Self { width, height, pixels, sums }
    }

    pub(crate) fn pixel(&self, x: usize, y: usize) -> Colour {
        self.pixels[y * self.width + x]
    }

    /// The sum of all above and to the left of a place, which may cut through pixels.
    #[inline]
    pub(crate) fn sum_to(&self, x: Knot, y: Knot) -> [f64; 3] {
        let along = |row: usize| -> [f64; 3] {
            let pair = &self.sums[row * (self.width + 1) + x.pixel..][..2];
            std::array::from_fn(|c| {
                f64::from(pair[0][c]) + x.part * f64::from(pair[1][c] - pair[0][c])
            })
        };
        let (above, below) = (along(y.pixel), along(y.pixel + 1));
        std::array::from_fn(|c| above[c] + y.part * (below[c] - above[c]))
    }

    /// The same for a corner between pixels.
    #[inline]
    pub(crate) fn sum_to_corner(&self, x: usize, y: usize) -> [u32; 3] {
        self.sums[y * (self.width + 1) + x]
    }
}

#[inline]
fn colour([red, green, blue]: [u8; 3]) -> Colour {
    let (red, green, blue) = (u32::from(red), u32::from(green), u32::from(blue));
    let brightness = (red + 2 * green + blue) / 4;
    [brightness, (255 + red - blue) / 2, (510 + 2 * green - red - blue) / 4].map(|it| it as u8)
}
