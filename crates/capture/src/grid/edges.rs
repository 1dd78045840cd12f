//! The places where colour changes, along lines that cross the picture.

use crate::canvas::Canvas;

const MOST_LINES: usize = 400;
/// Of one line. All their pairs are compared.
const MOST_EDGES: usize = 160;
/// The least change of colour, summed over its three parts.
const FAINTEST: i32 = 10;
/// Through how many lines a straight edge goes, and one that is too long for a letter's.
const STRAIGHT: [usize; 2] = [3, 10];

#[derive(Clone, Copy)]
struct Edge {
    at: f32,
    strength: i32,
    change: [i16; 3],
    colour: [i16; 3],
}

/// The edges that are met when going along one axis.
pub(super) struct Edges {
    /// Of the canvas, along that axis.
    pub(super) length: usize,
    lines: Vec<Vec<Edge>>,
    /// For each border between pixels, how much straight edge runs along it.
    pub(super) straight: Vec<f32>,
    /// The same, of long edges only.
    pub(super) long: Vec<f32>,
}

impl Edge {
    /// Whether the two could be the same place in two copies of a tile.
    fn resembles(&self, other: &Self) -> bool {
        let apart = |a: [i16; 3], b: [i16; 3]| (0..3).map(|c| (a[c] - b[c]).abs()).sum::<i16>();
        let unlike = apart(self.change, other.change) + apart(self.colour, other.colour);
        i32::from(unlike) * 4 < self.strength + other.strength
    }

    fn weight(&self) -> f32 {
        (self.strength as f32 / 60.0).min(1.0)
    }
}

impl Edges {
    pub(super) fn find(canvas: &Canvas, axis: usize) -> Self {
        let sides = [canvas.width, canvas.height];
        let (length, breadth) = (sides[axis], sides[1 - axis]);
        let line = |across: usize| {
            let pixel =
                |at| if axis == 0 { canvas.pixel(at, across) } else { canvas.pixel(across, at) };
            edges_of(&(0..length).map(|at| pixel(at).map(i16::from)).collect::<Vec<_>>())
        };
        let lines: Vec<_> = (0..breadth).step_by(breadth.div_ceil(MOST_LINES)).map(line).collect();
        let [straight, long] = straight_edges(&lines, length);
        Self { length, lines, straight, long }
    }

    /// For each distance in pixels, how many pairs of like edges are that far apart.
    pub(super) fn repeats(&self) -> Vec<f32> {
        let (mut votes, mut partners) = (vec![0.0; self.length + 2], Vec::new());
        for line in &self.lines {
            for (index, first) in line.iter().enumerate() {
                partners.clear();
                partners.extend(
                    line[index + 1..]
                        .iter()
                        .filter(|second| first.resembles(second))
                        .map(|it| it.at),
                );
                // An edge of a letter has many like it, and no more to say.
                let voice = first.weight() / (partners.len() as f32).powf(0.8);
                partners.iter().for_each(|at| spread(&mut votes, at - first.at, voice));
            }
        }
        votes
    }
}

fn edges_of(line: &[[i16; 3]]) -> Vec<Edge> {
    // Each spans the two pixels on either side of a border, so that a blurred edge is still one.
    let change =
        |run: &[[i16; 3]]| [0, 1, 2].map(|c| (run[2][c] + run[3][c] - run[0][c] - run[1][c]) / 2);
    let strength = |run| change(run).iter().map(|part| i32::from(part.abs())).sum::<i32>();
    let strengths: Vec<i32> = line.windows(4).map(strength).collect();
    let mut edges = Vec::new();
    for (index, &[before, strength, after]) in strengths.array_windows().enumerate() {
        if strength >= FAINTEST && strength > before && strength >= after {
            let run = &line[index + 1..][..4];
            let lean = (after - before) as f32 / (2 * (2 * strength - before - after)) as f32;
            let colour = [0, 1, 2].map(|c| (run[0][c] + run[3][c]) / 2);
            edges.push(Edge {
                at: (index + 3) as f32 + lean,
                strength,
                change: change(run),
                colour,
            });
        }
    }
    if edges.len() > MOST_EDGES {
        edges.select_nth_unstable_by_key(MOST_EDGES, |edge| -edge.strength);
        edges.truncate(MOST_EDGES);
        edges.sort_by(|a, b| a.at.total_cmp(&b.at));
    }
    edges
}

/// For each border between pixels, how many edges on it go on through so many lines.
fn straight_edges(lines: &[Vec<Edge>], length: usize) -> [Vec<f32>; 2] {
    let mut totals = STRAIGHT.map(|_| vec![0.0; length + 2]);
    let mut runs: Vec<usize> = vec![1; lines.first().map_or(0, Vec::len)];
    for [before, line] in lines.array_windows() {
        let run = |edge: &Edge| {
            let place = before.partition_point(|it| it.at < edge.at - 0.6);
            let goes_on =
                before.get(place).is_some_and(|it| it.at < edge.at + 0.6 && it.resembles(edge));
            if goes_on { runs[place] + 1 } else { 1 }
        };
        runs = line.iter().map(run).collect();
        for (totals, least) in totals.iter_mut().zip(STRAIGHT) {
            for (edge, _) in line.iter().zip(&runs).filter(|(_, run)| **run >= least) {
                spread(totals, edge.at, edge.weight());
            }
        }
    }
    // One long side of a window must not outweigh the many short ones of a board.
    totals.map(|totals| totals.iter().map(|total| (total + 1.0).sqrt() - 1.0).collect())
}

fn spread(bins: &mut [f32], at: f32, weight: f32) {
    if let Some([low, high]) = bins.get_mut(at as usize..at as usize + 2) {
        *low += weight * (1.0 - at.fract());
        *high += weight * at.fract();
    }
}
