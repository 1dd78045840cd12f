//! A quick estimate of how far apart two shapes are, for landmarks that many levels share.

use super::frame::Frame;
use super::landmarks::hash;
use super::shape::{Cell, Shape};

/// Each floor square, box and goal flips one bit, so few bits differ where few squares do. One half
/// has the squares in play, which an ornament leaves alone, and the other all that are enclosed,
/// which a wall across a passage does.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Sketch {
    inside: u128,
    enclosed: u128,
}

impl Sketch {
    pub(super) fn of(shape: &Shape, frame: Frame) -> Self {
        let (mut sketch, overlay) = (Self::default(), frame.overlay());
        for (point, cell) in shape.grid.with(Cell::FLOOR) {
            for layer in [Cell::FLOOR, Cell::BOX, Cell::GOAL].into_iter().filter(|&it| cell.has(it))
            {
                let bit = 1 << (hash(overlay.apply(point), layer) % u128::BITS);
                sketch.enclosed ^= bit;
                sketch.inside ^= if cell.has(Cell::INSIDE) { bit } else { 0 };
            }
        }
        sketch
    }

    pub(super) fn distance(self, other: Self) -> u32 {
        let inside = (self.inside ^ other.inside).count_ones();
        let has_one_part = self.inside == self.enclosed && other.inside == other.enclosed;
        if has_one_part {
            inside
        } else {
            inside.min((self.enclosed ^ other.enclosed).count_ones())
        }
    }
}
