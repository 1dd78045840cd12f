//! All the squares of a grid, sorted by their looks.

use crate::canvas::Canvas;
use crate::grid::Grid;
use crate::patch::{Palette, Patch};

/// Allows for a grid that is a little off.
const INSET: f32 = 0.05;

/// Squares that look alike.
pub(crate) struct Look {
    pub(crate) patch: Patch,
    pub(crate) palette: Palette,
    /// Their places in reading order.
    pub(crate) cells: Vec<usize>,
}

pub(crate) struct Sheet {
    pub(crate) grid: Grid,
    pub(crate) tolerance: Tolerance,
    /// How many would cover all of it, as the grid need not.
    pub(crate) squares_in_picture: f32,
    pub(crate) looks: Vec<Look>,
    /// For each square in reading order, its place in `looks`.
    pub(crate) look_of: Vec<usize>,
}

/// How far from the first of a look a square may be: so much, and a share of its texture, since a
/// busy tile changes more when it is shifted by part of a pixel.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Tolerance(pub(crate) f32);

impl Tolerance {
    pub(crate) fn around(self, patch: &Patch) -> f32 {
        self.0 * (5.0 + 0.2 * patch.texture())
    }
}

impl Look {
    /// Half by where its colours are, and half by which they are: walls differ in the first.
    pub(crate) fn distance(&self, other: &Self) -> f32 {
        (self.patch.distance(&other.patch) + self.palette.distance(&other.palette)) / 2.0
    }

    /// The same, for the best that can be made of several others.
    pub(crate) fn distance_to_family<'a>(
        &self,
        family: impl Iterator<Item = &'a Self> + Clone,
    ) -> f32 {
        let by_palette = family.clone().map(|other| self.palette.distance(&other.palette));
        let by_quarters = self.patch.distance_by_quarters(family.map(|other| &other.patch));
        (by_quarters + by_palette.fold(255.0, f32::min)) / 2.0
    }
}

impl Sheet {
    pub(crate) fn new(canvas: &Canvas, grid: Grid, tolerance: Tolerance) -> Self {
        let patches: Vec<Patch> =
            grid.squares().map(|square| grid.patch(canvas, square, INSET)).collect();
        let mut look_of = vec![0; patches.len()];
        let look = |(index, cells): (usize, Vec<usize>)| {
            cells.iter().for_each(|&cell| look_of[cell] = index);
            let patch = Patch::mean(cells.iter().map(|&cell| (&patches[cell], 1)));
            Look { palette: patch.palette(), patch, cells }
        };
        let looks = alike(&patches, tolerance).into_iter().enumerate().map(look).collect();
        let squares_in_picture =
            (canvas.width * canvas.height) as f32 / (grid.pitch[0] * grid.pitch[1]);
        Self { grid, tolerance, squares_in_picture, looks, look_of }
    }

    pub(crate) fn columns(&self) -> usize {
        self.grid.counts[0].into()
    }

    pub(crate) fn is_on_border(&self, cell: usize) -> bool {
        let (square, [columns, rows]) = (self.grid.square(cell), self.grid.counts);
        square.x == 0 || square.y == 0 || square.x + 1 == columns || square.y + 1 == rows
    }

    /// Left, up, right and down from a square that is not on the border.
    pub(crate) fn sides(&self, cell: usize) -> [usize; 4] {
        [cell - 1, cell - self.columns(), cell + 1, cell + self.columns()]
    }

    /// The same, diagonally.
    pub(crate) fn corners(&self, cell: usize) -> [usize; 4] {
        let (above, below) = (cell - self.columns(), cell + self.columns());
        [above - 1, above + 1, below - 1, below + 1]
    }
}

/// Each patch joins the nearest set whose first member is close enough, or starts one.
pub(crate) fn alike(patches: &[Patch], tolerance: Tolerance) -> Vec<Vec<usize>> {
    /// A photograph has as many looks as squares, and comparing all would take their square.
    const MOST_COMPARED: usize = 40;
    let mut sets: Vec<Vec<usize>> = Vec::new();
    // By brightness, each with its mean colour, the one that was last joined at the end.
    let mut shelves: Vec<Vec<(usize, [f32; 3])>> = vec![Vec::new(); 64];
    for (index, patch) in patches.iter().enumerate() {
        let (colour, mut reach) = (patch.mean_colour(), tolerance.around(patch));
        let shelf = |brightness: f32| ((brightness / 4.0) as usize).min(63);
        let mut nearest = None;
        let (first, last) = (shelf(colour[0] - reach), shelf(colour[0] + reach));
        for (shelf, known) in (first..).zip(&shelves[first..=last]) {
            for (place, (set, other)) in known.iter().enumerate().rev().take(MOST_COMPARED) {
                if (0..3).map(|c| (colour[c] - other[c]).powi(2)).sum::<f32>() < reach * reach {
                    let distance = patch.distance(&patches[sets[*set][0]]);
                    if distance < reach {
                        (reach, nearest) = (distance, Some((shelf, place)));
                    }
                }
            }
        }
        if let Some((shelf, place)) = nearest {
            sets[shelves[shelf][place].0].push(index);
            shelves[shelf][place..].rotate_left(1);
        } else {
            shelves[shelf(colour[0])].push((sets.len(), colour));
            sets.push(vec![index]);
        }
    }
    sets
}
