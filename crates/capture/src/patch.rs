//! How one square looks, and the ways in which two can be alike.

use crate::canvas::{Canvas, Knot};

const SIDE: usize = 8;
const SPOTS: usize = SIDE * SIDE;
const VALUES: usize = SPOTS * 3;
/// Values count quarters of a colour's step, so that a mean loses little.
const FINENESS: f32 = 4.0;

/// A square reduced to 8 by 8 overlapping spots, and stored by quarters. Distances between patches
/// are in steps of colour, from 0 to about 255.
#[derive(Clone)]
pub(crate) struct Patch([i16; VALUES]);

/// The spread of a patch's colours, wherever in it they are.
#[derive(Clone)]
pub(crate) struct Palette([i16; 24]);

/// Distances as the eye has them: a small mark counts for more, and being lighter or darker all over
/// for less, as with two shades of floor.
#[derive(Clone, Copy, Default)]
pub(crate) struct Difference {
    pub(crate) visible: f32,
    /// With less weight on what lies to one side, such as a neighbour's shadow or head.
    pub(crate) own: f32,
    /// With no weight on anything that lacks its like on the opposite side, such as a mouse's pointer.
    pub(crate) balanced: f32,
}

const fn spot(x: usize, y: usize) -> usize {
    let half = SIDE / 2;
    (y / half * 2 + x / half) * half * half + y % half * half + x % half
}

#[inline]
fn squared<const N: usize>(a: &[i16; N], b: &[i16; N]) -> f32 {
    let square = |(a, b): (&i16, &i16)| {
        let difference = i32::from(a.wrapping_sub(*b));
        difference.wrapping_mul(difference)
    };
    a.iter().zip(b).map(square).fold(0, i32::wrapping_add) as f32 / (FINENESS * FINENESS)
}

impl Patch {
    /// Of a square that is partly outside the picture, the part inside is taken.
    pub(crate) fn sample(
        canvas: &Canvas,
        [left, top]: [f32; 2],
        [width, height]: [f32; 2],
    ) -> Self {
        let knots = |start: f32, size: f32, length: usize| -> [Knot; SIDE + 2] {
            let first = start.clamp(0.0, length as f32 - 0.5);
            let last = (start + size).clamp(first + 0.5, length as f32);
            let step = (last - first) / (SIDE + 1) as f32;
            std::array::from_fn(|k| Knot::new(first + step * k as f32, length))
        };
        let (xs, ys) = (knots(left, width, canvas.width), knots(top, height, canvas.height));
        let mut sums = [[[0.0; 3]; SIDE + 2]; SIDE + 2];
        for (row, &y) in sums.iter_mut().zip(&ys) {
            for (sum, &x) in row.iter_mut().zip(&xs) {
                *sum = canvas.sum_to(x, y);
            }
        }
        let scale = f64::from(FINENESS / ((xs[2].at - xs[0].at) * (ys[2].at - ys[0].at)));
        let mut values = [0; VALUES];
        for y in 0..SIDE {
            for x in 0..SIDE {
                for c in 0..3 {
                    let sum = sums[y + 2][x + 2][c] - sums[y + 2][x][c] - sums[y][x + 2][c];
                    values[spot(x, y) * 3 + c] = ((sum + sums[y][x][c]) * scale + 0.5) as i16;
                }
            }
        }
        Self(values)
    }

    /// The mean of patches, each with its weight.
    pub(crate) fn mean<'a>(patches: impl IntoIterator<Item = (&'a Self, usize)>) -> Self {
        let (mut sums, mut total) = ([0.0_f32; VALUES], 0.0_f32);
        for (patch, weight) in patches {
            total += weight as f32;
            for (sum, &value) in sums.iter_mut().zip(&patch.0) {
                *sum += f32::from(value) * weight as f32;
            }
        }
        Self(sums.map(|sum| (sum / total.max(1.0) + 0.5) as i16))
    }

    #[inline]
    pub(crate) fn distance(&self, other: &Self) -> f32 {
        (squared(&self.0, &other.0) / SPOTS as f32).sqrt()
    }

    /// The distance to the best that can be put together from the quarters of others, as walls are.
    pub(crate) fn distance_by_quarters<'a>(&self, others: impl Iterator<Item = &'a Self>) -> f32 {
        let mut least = [f32::MAX / 4.0; 4];
        for other in others {
            for (least, (ours, theirs)) in
                least.iter_mut().zip(self.quarters().iter().zip(other.quarters()))
            {
                *least = least.min(squared(ours, theirs));
            }
        }
        (least.iter().sum::<f32>() / SPOTS as f32).sqrt()
    }

    fn quarters(&self) -> &[[i16; VALUES / 4]] {
        self.0.as_chunks().0
    }

    fn spots(&self) -> &[[i16; 3]] {
        self.0.as_chunks().0
    }

    pub(crate) fn mean_colour(&self) -> [f32; 3] {
        let add =
            |sum: [i32; 3], spot: &[i16; 3]| std::array::from_fn(|c| sum[c] + i32::from(spot[c]));
        self.spots().iter().fold([0; 3], add).map(|sum| sum as f32 / (SPOTS as f32 * FINENESS))
    }

    /// The distance to a flat patch of its mean colour.
    pub(crate) fn texture(&self) -> f32 {
        let power = squared(&self.0, &[0; VALUES]) / SPOTS as f32;
        (power - self.mean_colour().iter().map(|mean| mean * mean).sum::<f32>()).max(0.0).sqrt()
    }

    pub(crate) fn difference(&self, other: &Self) -> Difference {
        let shade = (0.7 * FINENESS * (self.mean_colour()[0] - other.mean_colour()[0])) as i16;
        let fourths: [f32; SPOTS] = std::array::from_fn(|spot| {
            let ours = self.spots()[spot];
            squared(&[ours[0] - shade, ours[1], ours[2]], &other.spots()[spot]).powi(2)
        });
        let root = |sum: f32| (sum / SPOTS as f32).sqrt().sqrt();
        // The spots are stored so that the last is opposite the first.
        let balanced =
            fourths.iter().zip(fourths.iter().rev()).map(|(one, opposite)| one.min(*opposite));
        let (visible, balanced) = (root(fourths.iter().sum()), root(balanced.sum()));
        let middle = (2..SIDE - 2).flat_map(|y| (2..SIDE - 2).map(move |x| fourths[spot(x, y)]));
        Difference {
            visible,
            own: (0.3 * visible + 0.7 * balanced).max(root(middle.sum())),
            balanced,
        }
    }

    pub(crate) fn palette(&self) -> Palette {
        let mut octiles = [0; 24];
        for (c, octiles) in octiles.chunks_exact_mut(8).enumerate() {
            let mut values: [i16; SPOTS] = std::array::from_fn(|spot| self.0[spot * 3 + c]);
            values.sort_unstable();
            for (octile, run) in octiles.iter_mut().zip(values.chunks_exact(SPOTS / 8)) {
                *octile = run[run.len() / 2];
            }
        }
        Palette(octiles)
    }

    /// How far each spot is from that of another patch.
    fn departures(&self, ground: &Self) -> [f32; SPOTS] {
        std::array::from_fn(|spot| squared(&self.spots()[spot], &ground.spots()[spot]).sqrt())
    }

    /// The share of the ground that this hides.
    pub(crate) fn cover(&self, ground: &Self) -> f32 {
        let departures = self.departures(ground);
        let hidden = departures.iter().copied().fold(20.0, f32::max).min(50.0);
        departures.iter().map(|far| (far / hidden).min(1.0)).sum::<f32>() / SPOTS as f32
    }

    /// How much it differs from the ground along its edges, for each step by which it does in its middle.
    pub(crate) fn sprawl(&self, ground: &Self) -> f32 {
        let departures = self.departures(ground);
        let along = |at: &dyn Fn(usize) -> usize| {
            (2..SIDE - 2).map(|k| departures[at(k)]).sum::<f32>() / 4.0
        };
        let edges =
            [0, SIDE - 1].map(|edge| along(&|k| spot(edge, k)).max(along(&|k| spot(k, edge))));
        let middle = (2..SIDE - 2).map(|y| along(&|x| spot(x, y))).sum::<f32>() / 4.0;
        edges[0].max(edges[1]) / (middle + 6.0)
    }

    /// How far from the middle it differs from the ground, on the whole, as a share of a side.
    pub(crate) fn eccentricity(&self, ground: &Self) -> f32 {
        let departures = self.departures(ground);
        let (mut moment, mut total) = ([0.0; 2], 1.0);
        for (x, y) in (0..SPOTS).map(|index| (index % SIDE, index / SIDE)) {
            let weight = departures[spot(x, y)];
            moment = [moment[0] + weight * (x as f32 - 3.5), moment[1] + weight * (y as f32 - 3.5)];
            total += weight;
        }
        moment[0].hypot(moment[1]) / total / SIDE as f32
    }

    /// From 0 for a mark that looks the same upside down and on its side, to about 1 for a figure.
    pub(crate) fn lopsidedness(&self, ground: &Self) -> f32 {
        let turned = |patch: &Self| {
            let mut turned = [0; VALUES];
            for (x, y) in (0..SPOTS).map(|index| (index % SIDE, index / SIDE)) {
                turned[spot(x, y) * 3..][..3].copy_from_slice(&patch.spots()[spot(y, x)]);
            }
            Self(turned)
        };
        (self.distance(&turned(self)) / (self.texture() + self.distance(ground) * 0.5 + 4.0))
            .min(1.0)
    }

    /// From -1 to 1: whether the two have their outlines in the same places, whatever their colours.
    pub(crate) fn likeness_of_shape(&self, other: &Self) -> f32 {
        correlation(&self.outlines(), &other.outlines())
    }

    fn outlines(&self) -> [f32; (SIDE - 1) * SIDE * 2] {
        std::array::from_fn(|index| {
            let (along, across) = (index / 2 % (SIDE - 1), index / 2 / (SIDE - 1));
            let at = |along| if index % 2 == 0 { spot(along, across) } else { spot(across, along) };
            squared(&self.spots()[at(along)], &self.spots()[at(along + 1)]).sqrt()
        })
    }

    fn less(&self, other: &Self) -> [f32; VALUES] {
        std::array::from_fn(|index| f32::from(self.0[index] - other.0[index]))
    }

    /// From -1 to 1: whether this is another patch, faded into the ground or made bolder.
    pub(crate) fn is_shade_of(&self, other: &Self, ground: &Self) -> f32 {
        cosine(&self.less(ground), &other.less(ground))
    }

    /// From -1 to 1: whether on the whole, this and another patch turn the ground towards one hue.
    pub(crate) fn is_tinted_like(&self, other: &Self, ground: &Self) -> f32 {
        let tint = |patch: &Self| {
            let (colour, ground) = (patch.mean_colour(), ground.mean_colour());
            [0, 1, 2].map(|c| (colour[c] - ground[c]) * [1.0, 4.0, 4.0][c])
        };
        cosine(&tint(self), &tint(other))
    }

    /// From -1 to 1: whether, fading and tint apart, this differs from `plain` as `goal` does from `floor`.
    pub(crate) fn shows_goal(&self, plain: &Self, goal: &Self, floor: &Self) -> f32 {
        let untinted = |mut values: [f32; VALUES]| {
            let means =
                [0, 1, 2].map(|c| values.iter().skip(c).step_by(3).sum::<f32>() / SPOTS as f32);
            values.iter_mut().zip(means.iter().cycle()).for_each(|(value, mean)| *value -= mean);
            values
        };
        let piece = untinted(Self::mean([(self, 1), (plain, 1)]).less(floor));
        let unfaded = |values: [f32; VALUES]| -> [f32; VALUES] {
            let share = dot(&values, &piece) / (dot(&piece, &piece) + 1.0);
            std::array::from_fn(|index| values[index] - share * piece[index])
        };
        cosine(&unfaded(untinted(self.less(plain))), &unfaded(untinted(goal.less(floor))))
    }

    /// The share of the spots in which `goal` differs from `floor` where this matches the goal, less
    /// the share where it matches the floor.
    pub(crate) fn stands_on(&self, goal: &Self, floor: &Self) -> f32 {
        let (marks, from_goal) = (goal.departures(floor), self.departures(goal));
        let from_floor = self.departures(floor);
        let (mut votes, mut total) = (0.0, 1.0);
        for spot in 0..SPOTS {
            let near = |far: f32| (1.0 - 2.0 * far / (marks[spot] + 1.0)).max(0.0);
            votes += marks[spot] * (near(from_goal[spot]) - near(from_floor[spot]));
            total += marks[spot];
        }
        votes / total
    }
}

impl Palette {
    pub(crate) fn distance(&self, other: &Self) -> f32 {
        (squared(&self.0, &other.0) / 8.0).sqrt()
    }
}

fn correlation<const N: usize>(a: &[f32; N], b: &[f32; N]) -> f32 {
    let centred = |values: &[f32; N]| {
        let mean = values.iter().sum::<f32>() / N as f32;
        values.map(|value| value - mean)
    };
    cosine(&centred(a), &centred(b))
}

fn cosine(a: &[f32], b: &[f32]) -> f32 {
    dot(a, b) / ((dot(a, a) * dot(b, b)).sqrt() + a.len() as f32)
}

fn dot(a: &[f32], b: &[f32]) -> f32 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}
