//! Nudging a grid until squares of one look match as well as they can.

use sokoforge_engine::Square;

use super::Grid;
use crate::canvas::Canvas;
use crate::patch::Patch;

/// Enough to fix four numbers.
const MOST_SAMPLES: usize = 90;

/// How the first and the last side move, how squares are then compared, and the share by which they
/// must match better.
struct Nudge {
    start: f32,
    end: f32,
    inset: f32,
    gain: f32,
}

/// A stretch shows in the middles of squares. A shift shows only at their edges, and faintly, so in
/// doubt the picture's edges that placed the grid know better.
const NUDGES: [Nudge; 2] = [
    Nudge { start: -1.0, end: 1.0, inset: 0.1, gain: 0.01 },
    Nudge { start: 1.0, end: 1.0, inset: 0.0, gain: 0.08 },
];

/// The grid is stretched and shifted in turn, by ever smaller steps. `alike` are sets of its squares.
pub(crate) fn refined(canvas: &Canvas, mut grid: Grid, alike: &[Vec<Square>]) -> Grid {
    let sets = alike.iter().filter(|set| set.len() > 1);
    let each = (MOST_SAMPLES / sets.clone().count().max(1)).max(4);
    let samples: Vec<Vec<Square>> =
        sets.map(|set| set.iter().copied().step_by(set.len().div_ceil(each)).collect()).collect();
    for share in [0.06, 0.03, 0.015, 0.015, 0.007] {
        for Nudge { start, end, inset, gain } in NUDGES {
            let mut least = mismatch(canvas, &grid, &samples, inset);
            for (axis, way) in [(0, 1.0), (0, -1.0), (1, 1.0), (1, -1.0)] {
                let step = way * share * grid.pitch[axis];
                let mut moved = grid;
                moved.origin[axis] += start * step;
                moved.pitch[axis] += (end - start) * step / f32::from(grid.counts[axis]);
                let mismatch = mismatch(canvas, &moved, &samples, inset);
                if mismatch < least * (1.0 - gain) {
                    (grid, least) = (moved, mismatch);
                }
            }
        }
    }
    grid
}

fn mismatch(canvas: &Canvas, grid: &Grid, alike: &[Vec<Square>], inset: f32) -> f32 {
    let within = |set: &Vec<Square>| {
        let patches: Vec<Patch> =
            set.iter().map(|&square| grid.patch(canvas, square, inset)).collect();
        let mean = Patch::mean(patches.iter().map(|patch| (patch, 1)));
        patches.iter().map(|patch| patch.distance(&mean).powf(1.5) + 0.5).sum::<f32>()
    };
    alike.iter().map(within).sum()
}
