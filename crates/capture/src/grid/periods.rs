//! The sizes that a square may have: the distances at whose multiples edges recur.

use super::edges::Edges;
use super::{MOST_SQUARES, SMALLEST_SQUARE};

/// How many multiples of a period are asked.
const TEETH: usize = 14;
/// From each kind of evidence.
const MOST_PERIODS: usize = 6;
/// Periods that differ by a smaller share are one.
const SAME: f32 = 0.012;

/// For each distance in pixels, how far its votes stand out from those around it.
struct Recurrence(Vec<f32>);

/// Sizes across and down, the likeliest first.
pub(super) fn likely(edges: &[Edges; 2]) -> Vec<[f32; 2]> {
    let [shorter, longer] =
        [usize::min, usize::max].map(|pick| pick(edges[0].length, edges[1].length));
    let smallest = SMALLEST_SQUARE.max(longer as f32 / f32::from(MOST_SQUARES));
    let periods: Vec<f32> =
        std::iter::successors(Some(smallest), |it| Some(it + 0.02 + it * 0.0003))
            .take_while(|&period| period <= shorter as f32 / 2.8)
            .collect();
    // Textured tiles repeat their edges. Flat ones only have them in line.
    let evidence = [
        edges.each_ref().map(|edges| Recurrence::new(&edges.repeats())),
        edges.each_ref().map(|edges| Recurrence::new(&autocorrelation(&edges.straight))),
        edges.each_ref().map(|edges| Recurrence::new(&autocorrelation(&edges.long))),
    ];
    let mut ranked: Vec<(usize, [f32; 2])> = Vec::new();
    for mut axes in evidence {
        let scores = |axes: &[Recurrence; 2]| {
            let [across, down] = axes
                .each_ref()
                .map(|axis| Vec::from_iter(periods.iter().map(|&it| axis.at_multiples(it))));
            let both =
                across.iter().zip(&down).map(|(a, b)| a + b + 6.0 * (a * b).sqrt()).collect();
            [across, down, both]
        };
        let [across, down, both] = &scores(&axes);
        let squares = peaks(&periods, both, MOST_PERIODS);
        ranked.extend(squares.iter().map(|&period| [period; 2]).enumerate());
        // Text or a row of buttons may drown the board. Silence the loudest, and listen again.
        let mut loudest = peaks(&periods, across, 1);
        for round in 0..3 {
            loudest
                .iter()
                .for_each(|&period| axes.iter_mut().for_each(|axis| axis.silence(period)));
            let [across, _, both] = scores(&axes);
            let next = peaks(&periods, &both, 2).into_iter().enumerate();
            ranked.extend(next.map(|(rank, period)| (1 + 2 * round + 3 * rank, [period; 2])));
            loudest = peaks(&periods, &across, 1);
        }
        // A stretched picture, or a game that is seen at a slant.
        for (first, width) in peaks(&periods, across, 5).into_iter().enumerate() {
            for (second, height) in peaks(&periods, down, 5).into_iter().enumerate() {
                let is_oblong = (0.42..2.1).contains(&(width / height))
                    && (width / height - 1.0).abs() > SAME / 2.0;
                if is_oblong && first * second < 2 {
                    ranked.push((2 + first + second, [width, height]));
                }
            }
        }
        // Bricks may be finer than squares.
        for (rank, &period) in squares.iter().take(3).enumerate() {
            ranked.extend((2..=4).map(|times| (2 * rank + times + 1, [period * times as f32; 2])));
        }
    }
    // Tiny squares are rare, and take long to try.
    let squares = |pitch: [f32; 2]| ((shorter * longer) as f32 / (pitch[0] * pitch[1])) as usize;
    ranked.sort_by_key(|&(rank, pitch)| rank + squares(pitch) / 600);
    let mut pitches: Vec<[f32; 2]> = Vec::new();
    for (_, pitch) in ranked {
        let is_same =
            |other: &[f32; 2]| (0..2).all(|it| (other[it] / pitch[it] - 1.0).abs() < SAME / 3.0);
        if pitch[0] <= shorter as f32 / 2.5 && !pitches.iter().any(is_same) {
            pitches.push(pitch);
        }
    }
    pitches
}

impl Recurrence {
    fn new(votes: &[f32]) -> Self {
        const AROUND: usize = 5;
        let vote = |at: usize| votes.get(at).copied().unwrap_or(0.0);
        let excess = |at: usize| {
            let around = at.saturating_sub(AROUND)..at + AROUND + 1;
            let mean = around.clone().map(vote).sum::<f32>() / around.len() as f32;
            let excess = (vote(at.saturating_sub(1)) + 2.0 * vote(at) + vote(at + 1)) / 4.0 - mean;
            // Several fair teeth say more than one huge one.
            excess.signum() * excess.abs().sqrt()
        };
        Self((0..votes.len()).map(excess).collect())
    }

    fn silence(&mut self, period: f32) {
        for (at, excess) in self.0.iter_mut().enumerate() {
            let turns = at as f32 / period;
            if (turns - turns.round()).abs() * period < 1.6 || (period < 12.0 && *excess < 0.0) {
                *excess = 0.0;
            }
        }
    }

    fn at_multiples(&self, period: f32) -> f32 {
        let tooth = |times: usize| {
            let at = period * times as f32;
            let &[low, high] = self.0.get(at as usize..)?.first_chunk()?;
            Some((low + (high - low) * at.fract()) / (times as f32 + 2.0).sqrt())
        };
        (1..=TEETH).map_while(tooth).sum::<f32>().max(0.0)
    }
}

fn autocorrelation(values: &[f32]) -> Vec<f32> {
    let at = |lag: usize| values.iter().zip(&values[lag..]).map(|(a, b)| a * b).sum();
    (0..values.len()).map(at).collect()
}

/// The periods with the highest scores, and none close to a better one.
fn peaks(periods: &[f32], scores: &[f32], most: usize) -> Vec<f32> {
    let is_peak = |&at: &usize| scores[at] > scores[at - 1] && scores[at] >= scores[at + 1];
    let mut tops: Vec<usize> = (1..scores.len().saturating_sub(1)).filter(is_peak).collect();
    tops.sort_by(|&a, &b| scores[b].total_cmp(&scores[a]));
    let mut peaks: Vec<f32> = Vec::new();
    for period in tops.into_iter().map(|at| periods[at]) {
        if peaks.len() < most && peaks.iter().all(|other| (other / period - 1.0).abs() > SAME * 2.0)
        {
            peaks.push(period);
        }
    }
    peaks
}
