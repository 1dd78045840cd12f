//! Where the squares lie, and how to guess that from a picture.

mod edges;
mod offsets;
mod periods;
mod refine;

use sokoforge_engine::Square;

use self::edges::Edges;
pub(crate) use self::refine::refined;
use crate::canvas::Canvas;
use crate::patch::Patch;

/// The fewest pixels along a square that can be read.
pub(crate) const SMALLEST_SQUARE: f32 = 6.0;
/// The most squares along a side of the picture.
const MOST_SQUARES: u16 = 200;
/// How many of the likeliest sizes get all offsets, if they give few squares. Those that give many get fewest.
const THOROUGH: usize = 3;
const FEW_SQUARES: f32 = 2500.0;
const MANY_SQUARES: f32 = 6000.0;

/// Equal squares laid over a [`Screenshot`](crate::Screenshot), in its pixels. Each pair is across, then down.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "wire", derive(serde::Serialize, serde::Deserialize))]
pub struct Grid {
    /// The top left corner of `A1`.
    pub(crate) origin: [f32; 2],
    pub(crate) pitch: [f32; 2],
    pub(crate) counts: [u16; 2],
}

impl Grid {
    /// So many columns and rows between a top left and a bottom right corner. `None` if they would be
    /// too few, too many or too small to read.
    pub fn between(origin: [f32; 2], end: [f32; 2], counts: [u16; 2]) -> Option<Self> {
        let pitch = [0, 1].map(|axis| (end[axis] - origin[axis]) / f32::from(counts[axis]));
        let is_sound = |axis: usize| {
            Self::COUNTS.contains(&counts[axis])
                && (SMALLEST_SQUARE / 2.0..1e4).contains(&pitch[axis])
                && origin[axis].abs() < 1e5
        };
        (is_sound(0) && is_sound(1)).then_some(Self { origin, pitch, counts })
    }

    /// How many columns or rows one may have.
    pub const COUNTS: std::ops::RangeInclusive<u16> = 3..=MOST_SQUARES;

    /// The top left corner of the first square.
    pub fn origin(&self) -> [f32; 2] {
        self.origin
    }

    /// The size of one square.
    pub fn pitch(&self) -> [f32; 2] {
        self.pitch
    }

    /// The columns and rows.
    pub fn counts(&self) -> [u16; 2] {
        self.counts
    }

    /// As many squares on the lines of another grid, if that moves no side by more than a share of one.
    pub(crate) fn snapped_to(&self, other: &Self, share: f32) -> Option<Self> {
        let origin = [0, 1].map(|axis| {
            let squares = ((self.origin[axis] - other.origin[axis]) / other.pitch[axis]).round();
            other.origin[axis] + squares * other.pitch[axis]
        });
        Some(Self { origin, pitch: other.pitch, counts: self.counts })
            .filter(|it| self.is_near(it, share))
    }

    /// Whether the two have their sides within a share of a square of each other.
    pub(crate) fn is_near(&self, other: &Self, share: f32) -> bool {
        let near = |a: [f32; 2], b: [f32; 2]| {
            (0..2).all(|it| (a[it] - b[it]).abs() < self.pitch[it] * share)
        };
        self.counts == other.counts
            && near(self.origin, other.origin)
            && near(self.end(), other.end())
    }

    /// The top left corner of a square.
    pub fn corner(&self, square: Square) -> [f32; 2] {
        let place = [square.x, square.y];
        [0, 1].map(|axis| self.origin[axis] + self.pitch[axis] * f32::from(place[axis]))
    }

    /// The bottom right corner of the last square.
    pub fn end(&self) -> [f32; 2] {
        self.corner(Square::new(self.counts[0], self.counts[1]))
    }

    /// The square that holds a point.
    pub fn square_at(&self, point: [f32; 2]) -> Option<Square> {
        let along = |axis: usize| {
            let place = (point[axis] - self.origin[axis]) / self.pitch[axis];
            (0.0..f32::from(self.counts[axis])).contains(&place).then_some(place as u16)
        };
        Some(Square::new(along(0)?, along(1)?))
    }

    /// All its squares, in reading order.
    pub fn squares(&self) -> impl Iterator<Item = Square> + use<> {
        let [columns, rows] = self.counts;
        (0..rows).flat_map(move |y| (0..columns).map(move |x| Square::new(x, y)))
    }

    pub(crate) fn len(&self) -> usize {
        usize::from(self.counts[0]) * usize::from(self.counts[1])
    }

    /// A square's place in reading order.
    pub(crate) fn index(&self, square: Square) -> usize {
        usize::from(square.y) * usize::from(self.counts[0]) + usize::from(square.x)
    }

    pub(crate) fn square(&self, index: usize) -> Square {
        let columns = usize::from(self.counts[0]);
        Square::new((index % columns) as u16, (index / columns) as u16)
    }

    /// `inset` is the share of a side that is left out at each edge, where neighbours bleed in.
    pub(crate) fn patch(&self, canvas: &Canvas, square: Square, inset: f32) -> Patch {
        let corner = self.corner(square);
        let corner = [0, 1].map(|axis| corner[axis] + self.pitch[axis] * inset);
        Patch::sample(canvas, corner, self.pitch.map(|side| side * (1.0 - 2.0 * inset)))
    }

    /// The squares from one to another, with both.
    pub(crate) fn part(&self, first: Square, last: Square) -> Self {
        let counts = [last.x - first.x + 1, last.y - first.y + 1];
        Self { origin: self.corner(first), pitch: self.pitch, counts }
    }

    /// Those of its squares that touch an area, which must lie on the same canvas.
    pub(crate) fn within(&self, area: &Self) -> Self {
        let nearest = |point: [f32; 2]| {
            let place = |axis: usize| (point[axis] - self.origin[axis]) / self.pitch[axis];
            let [x, y] = [0, 1].map(|axis| (place(axis) as u16).min(self.counts[axis] - 1));
            Square::new(x, y)
        };
        self.part(nearest(area.origin), nearest(area.end()))
    }

    /// All squares of this size, with a corner at this point, of which a fair part is on the canvas.
    pub(crate) fn covering(canvas: &Canvas, corner: [f32; 2], pitch: [f32; 2]) -> Self {
        const PART: f32 = 0.3;
        let lengths = [canvas.width, canvas.height];
        let origin = [0, 1].map(|axis| {
            let overhang = pitch[axis] * (1.0 - PART);
            (corner[axis] + overhang).rem_euclid(pitch[axis]) - overhang
        });
        let count = |axis: usize| (lengths[axis] as f32 - origin[axis]) / pitch[axis] + 1.0 - PART;
        Self { origin, pitch, counts: [0, 1].map(|axis| count(axis) as u16) }
    }
}

/// Grids over the whole canvas that may be the board's, the likeliest first.
pub(crate) fn guesses(canvas: &Canvas) -> impl Iterator<Item = Grid> {
    let edges = [0, 1].map(|axis| Edges::find(canvas, axis));
    periods::likely(&edges).into_iter().enumerate().flat_map(move |(rank, pitch)| {
        let squares = (canvas.width * canvas.height) as f32 / (pitch[0] * pitch[1]);
        let corners = offsets::likely(canvas, &edges, pitch);
        let most = match squares {
            ..FEW_SQUARES if rank < THOROUGH => corners.len(),
            ..MANY_SQUARES => 3,
            _ => 2,
        };
        corners.into_iter().take(most).map(move |corner| Grid::covering(canvas, corner, pitch))
    })
}

/// The first few of those, judged only by what lies under a smaller grid.
pub(crate) fn guesses_within(canvas: &Canvas, area: &Grid, most: usize) -> Vec<Grid> {
    let span = |axis: usize, length: usize| {
        area.origin[axis] as usize..(area.end()[axis] as usize).min(length)
    };
    let (columns, rows) = (span(0, canvas.width), span(1, canvas.height));
    if columns.is_empty() || rows.is_empty() {
        return Vec::new();
    }
    let shift = [columns.start as f32, rows.start as f32];
    let in_place = |grid: Grid| {
        Grid::covering(canvas, [0, 1].map(|it| grid.origin[it] + shift[it]), grid.pitch)
    };
    guesses(&canvas.part(columns, rows)).take(most).map(in_place).collect()
}
