//! From measures to a difficulty. Each measure counts by its doublings, and all are blended into one
//! figure, the strain.

use super::Survey;
use super::line::Line;

// Fitted to how often people fail on 442 levels (Chu, Zheng and Fan, CogSci 2025). The `rate`
// benchmark prints their proportions.
const ODDS: f64 = 0.25;
const LOST_POSITIONS: f64 = 0.42;
const TWISTS: f64 = 0.12;
const WALKING: f64 = 0.32;

// Fitted to the exact strain of published levels, the larger ones counting threefold.
const ESTIMATE_BASE: f64 = -1.11;
const MOVES: f64 = 0.245;
const RETURNS: f64 = 0.267;
const TANGLED_BOXES: f64 = 0.617;

const POINTS_PER_STRAIN: f64 = 20.0;
/// Above this difficulty the scale bends, so that it nears the top and never runs out.
const BEND: f64 = 70.0;
const TOP: f64 = 100.0;

pub(super) fn exact(survey: Survey) -> u8 {
    let weights = [ODDS, LOST_POSITIONS, TWISTS, WALKING];
    difficulty(
        weights.iter().zip(survey.measures()).map(|(weight, measure)| weight * measure).sum(),
    )
}

impl Survey {
    /// As they are blended: the simulated player's odds, lost positions, twists and walking.
    pub fn measures(self) -> [f64; 4] {
        let odds = -self.chance.max(f64::MIN_POSITIVE).log2();
        let lost = (self.positions as f64 / self.winnable as f64).log2();
        let twists = doublings(self.twists as f64);
        // Walking from one chore to the next is no difficulty.
        [doublings(odds), doublings(lost), twists, self.walking.log2().min(twists)]
    }
}

/// Boxes that go straight home, one after the other, add nothing but their moves.
pub(super) fn estimate(line: Line, moves: usize) -> u8 {
    let returns = line.box_changes - line.boxes;
    let tangled = line.boxes.min(returns + line.retreats);
    difficulty(
        ESTIMATE_BASE
            + MOVES * doublings(moves as f64)
            + RETURNS * doublings(returns as f64)
            + TANGLED_BOXES * doublings(tangled as f64),
    )
}

fn doublings(measure: f64) -> f64 {
    (1.0 + measure).log2()
}

fn difficulty(strain: f64) -> u8 {
    let points = (POINTS_PER_STRAIN * strain).max(0.0);
    let bent = TOP - (TOP - BEND) * ((BEND - points) / (TOP - BEND)).exp();
    (if points > BEND { bent } else { points }).round() as u8
}
