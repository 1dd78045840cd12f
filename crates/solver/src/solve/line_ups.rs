//! Which helper searches join the main one on a hard level, and their shares of nodes and memory.

use crate::board::{Cell, Heading, Puzzle};
use crate::deadlocks::chain_matching::ChainMatching;
use crate::deadlocks::lower_bound::LowerBound;
use crate::options::{Meter, Stop};
use crate::searches::Config;
use crate::searches::novelty::{NoveltyConfig, RestartPolicy};
use crate::tuning::{size, weight};

/// A level is dense if its boxes are on average fewer pushes than this from their goals.
const DENSE_DISTANCE: u32 = 6;

pub(super) struct LineUp {
    pub(super) main_share: u64,
    /// Each with its share.
    pub(super) helpers: &'static [(&'static dyn Config, u64)],
}

/// Distance is a poor guide here, so novelty searches get most of the time.
const DENSE: LineUp = LineUp {
    main_share: 2,
    helpers: &[
        (&NoveltyConfig::with(&[weight::WEAK_MOTIFS]), 4),
        (&NoveltyConfig::with(&[weight::STRONG_MOTIFS]), 3),
    ],
};

/// Plans do most here, and the main search makes them too.
const ROOMY: LineUp = LineUp {
    main_share: 4,
    helpers: &[
        (&weight::PARKING_PLANNER, 5),
        (&weight::FAIR_PLANNER, 2),
        (&NoveltyConfig::with(&[weight::WEAK_MOTIFS]), 1),
    ],
};

/// The second starts half way round the list of weights, and far from the first's seeds.
const WITH_CHAINS: LineUp = LineUp {
    main_share: 4,
    helpers: &[(&RESTARTING, 2), (&NoveltyConfig { first_seed: 102, ..RESTARTING }, 2)],
};
const RESTARTING: NoveltyConfig =
    NoveltyConfig { restart: RestartPolicy::Often, ..NoveltyConfig::with(&weight::VARIED_NOVELTY) };

/// It joins every level with chains after the opening.
pub(super) const CHAIN_PROVER: NoveltyConfig = NoveltyConfig {
    restart: RestartPolicy::Never,
    ..NoveltyConfig::with(&[weight::PLAIN_NOVELTY])
};

/// For levels too large for any helper's tables.
const ALONE: LineUp = LineUp { main_share: 4, helpers: &[] };

impl LineUp {
    pub(super) fn of(puzzle: &Puzzle<'_>, meter: &mut Meter<'_>) -> Result<Self, Stop> {
        if puzzle.board.len() > size::PLANNED_CELLS {
            return Ok(ALONE);
        }
        if puzzle.board.has_chains {
            return Ok(if ChainMatching::fits(puzzle) { WITH_CHAINS } else { ALONE });
        }
        let boxes: Vec<Cell> = puzzle.boxes.cells().collect();
        let pushes =
            LowerBound::new(puzzle, Heading::Push, meter)?.of(puzzle.board, &boxes, puzzle.player);
        let is_dense = pushes.is_some_and(|it| it < DENSE_DISTANCE * boxes.len() as u32);
        Ok(if is_dense { DENSE } else { ROOMY })
    }
}
