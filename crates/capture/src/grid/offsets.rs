//! Where the corners of squares of a known size may lie.

use super::edges::Edges;
use crate::canvas::Canvas;

/// The offsets that are tried along a square.
const STEPS: usize = 12;
/// Differences of colour that noise explains.
const NOISE: f32 = 12.0;

/// A corner of some square, for each likely grid, the likeliest first.
pub(super) fn likely(canvas: &Canvas, edges: &[Edges; 2], pitch: [f32; 2]) -> Vec<[f32; 2]> {
    let lines = [0, 1].map(|axis| Lines { straight: &edges[axis].straight, pitch: pitch[axis] });
    let snapped = |corner: [f32; 2]| [0, 1].map(|it| lines[it].best_near(corner[it], 0.07));
    let spreads = Spreads::new(canvas, pitch);
    let mut guesses: Vec<[f32; 2]> = spreads.least().into_iter().map(snapped).collect();
    guesses.insert(guesses.len().min(1), lines.each_ref().map(|lines| lines.best_near(0.0, 0.5)));
    // Walls that do not fill their squares have no edge on the lines, but mirror each other about them.
    let [across, down] = lines.each_ref().map(Lines::mirrors);
    let mut mirrored = Vec::from_iter(across.into_iter().flat_map(|x| down.map(|y| [x, y])));
    mirrored.sort_by(|a, b| spreads.at(*a).total_cmp(&spreads.at(*b)));
    guesses.extend(mirrored);
    let mut corners: Vec<[f32; 2]> = Vec::new();
    for guess in guesses {
        let is_near = |other: &[f32; 2]| {
            let turns = [0, 1].map(|axis| (guess[axis] - other[axis]) / pitch[axis]);
            turns.iter().all(|turn| (turn - turn.round()).abs() < 0.04)
        };
        if !corners.iter().any(is_near) {
            corners.push(guess);
        }
    }
    corners
}

/// Evenly spaced lines along one axis.
struct Lines<'a> {
    straight: &'a [f32],
    pitch: f32,
}

impl Lines<'_> {
    /// The two offsets, half a square apart, about which the straight edges are most nearly symmetric.
    fn mirrors(&self) -> [f32; 2] {
        const BINS: usize = 32;
        let mut folded = [0.0; BINS];
        for (at, weight) in self.straight.iter().enumerate() {
            let place = (at as f32 / self.pitch).fract() * BINS as f32;
            folded[place as usize % BINS] += weight * (1.0 - place.fract());
            folded[(place as usize + 1) % BINS] += weight * place.fract();
        }
        let symmetry = |&twice: &usize| -> f32 {
            (0..BINS).map(|bin| (folded[bin] * folded[(twice + BINS - bin) % BINS]).sqrt()).sum()
        };
        let twice = (0..BINS).max_by(|a, b| symmetry(a).total_cmp(&symmetry(b))).unwrap_or(0);
        [0.0, 0.5].map(|half| (twice as f32 / (2 * BINS) as f32 + half) * self.pitch)
    }

    /// The offset at which most straight edges fall on them, within a share of a square.
    fn best_near(&self, offset: f32, share: f32) -> f32 {
        let support = |offset: f32| -> f32 {
            let places = (0..).map(|line| offset.rem_euclid(self.pitch) + self.pitch * line as f32);
            let value = |at: f32| {
                let &[low, high] = self.straight.get(at as usize..)?.first_chunk()?;
                Some(low + (high - low) * at.fract())
            };
            places.map_while(value).sum()
        };
        let reach = (self.pitch * share * 4.0) as i32;
        let scored = (-reach..=reach).map(|quarters| {
            let moved = offset + quarters as f32 / 4.0;
            (support(moved) - quarters.abs() as f32 * 1e-4, moved)
        });
        scored.max_by(|a, b| a.0.total_cmp(&b.0)).map_or(offset, |(_, moved)| moved)
    }
}

/// On the true grid, a square is either just like its neighbours or not at all. So the differences
/// between neighbours are spread over the fewest squares there.
struct Spreads {
    pitch: [f32; 2],
    steps: usize,
    /// For each step down, and in that for each step across.
    values: Vec<f32>,
}

impl Spreads {
    fn new(canvas: &Canvas, pitch: [f32; 2]) -> Self {
        let steps = STEPS.min((pitch[0].min(pitch[1]) / 2.0) as usize).max(3);
        let (sums, columns) = summed_differences(canvas, pitch, steps);
        let mut values = vec![0.0_f32; steps * steps];
        let rows: Vec<&[f64]> = sums.chunks_exact(columns).collect();
        for (y, (top, bottom)) in rows.iter().zip(rows.iter().skip(steps)).enumerate() {
            let values = &mut values[y % steps * steps..][..steps];
            for (x, step) in (0..columns - steps).zip((0..steps).cycle()) {
                let sum = bottom[x + steps] - bottom[x] - top[x + steps] + top[x];
                values[step] += (sum.max(0.0) as f32).sqrt();
            }
        }
        Self { pitch, steps, values }
    }

    fn at_step(&self, [x, y]: [usize; 2]) -> f32 {
        self.values[y % self.steps * self.steps + x % self.steps]
    }

    fn at(&self, corner: [f32; 2]) -> f32 {
        self.at_step(
            [0, 1].map(|it| (corner[it] / self.pitch[it] * self.steps as f32).round() as usize),
        )
    }

    /// The two best corners that are better than all next to them.
    fn least(&self) -> Vec<[f32; 2]> {
        let (steps, around) = (self.steps, [self.steps - 1, 0, 1]);
        let is_least = |&[x, y]: &[usize; 2]| {
            around.iter().all(|dy| {
                around.iter().all(|dx| self.at_step([x, y]) <= self.at_step([x + dx, y + dy]))
            })
        };
        let mut least: Vec<_> =
            (0..steps * steps).map(|it| [it % steps, it / steps]).filter(is_least).collect();
        least.sort_by(|a, b| self.at_step(*a).total_cmp(&self.at_step(*b)));
        let corner =
            |step: &[usize; 2]| [0, 1].map(|it| step[it] as f32 * self.pitch[it] / steps as f32);
        least.iter().take(2).map(corner).collect()
    }
}

/// Running sums of how each spot differs from those a square to its right, below it and both, with
/// the length of a row. Taking all four cancels the long sides of panels. A square of margin all
/// round gives each offset the same spots to count.
fn summed_differences(canvas: &Canvas, pitch: [f32; 2], steps: usize) -> (Vec<f64>, usize) {
    let borders = |pitch: f32, length: usize| -> Vec<usize> {
        let places = (0..).map(|step| (step as f32 * pitch / steps as f32).round() as usize);
        places.take_while(|&place| place <= length).collect()
    };
    let (xs, ys) = (borders(pitch[0], canvas.width), borders(pitch[1], canvas.height));
    let (width, height) = (xs.len() - 1, ys.len() - 1);
    let mut spots: Vec<[i16; 3]> = Vec::with_capacity(width * height);
    for &[top, bottom] in ys.array_windows() {
        let column = |x: usize| {
            let (upper, lower) = (canvas.sum_to_corner(x, top), canvas.sum_to_corner(x, bottom));
            [0, 1, 2].map(|c| lower[c] - upper[c])
        };
        spots.extend(xs.array_windows().map(|&[left, right]| {
            let share = 1.0 / ((right - left) * (bottom - top)).max(1) as f32;
            let (before, after) = (column(left), column(right));
            [0, 1, 2].map(|c| ((after[c] - before[c]) as f32 * share) as i16)
        }));
    }
    let columns = width + steps + 1;
    let mut sums = vec![0.0; columns * (height + steps + 1)];
    for y in steps..height + steps {
        let mut along = 0.0;
        for x in steps..width + steps {
            if x < width && y < height {
                let (here, up) = (y * width + x, (y - steps) * width + x);
                let four = [here, here - steps, up, up - steps].map(|index| spots[index]);
                let twist = |c: usize| (four[0][c] - four[1][c] - four[2][c] + four[3][c]).abs();
                along += f64::from((f32::from(twist(0) + twist(1) + twist(2)) - NOISE).max(0.0));
            }
            sums[(y + 1) * columns + x + 1] = sums[y * columns + x + 1] + along;
        }
    }
    (sums, columns)
}
