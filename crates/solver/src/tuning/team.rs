//! Who works on a hard level beside the portfolio, and with what share of the nodes and the memory.

use self::Role::{Novelty, Planning};
use self::Temper::{Hasty, Restless, Steady};
use super::weight::{self, NoveltyWeights, Repertoire};

/// The nodes of one turn. It is long beside the cost of taking it, and short beside a wait that is felt.
pub(crate) const TURN: u64 = 2_000;
/// While the team is small, nothing is to keep a draft's verdict waiting.
pub(crate) const EARLY_TURN: u64 = 500;
/// Spare threads are taken for this many nodes, and then counted again.
pub(crate) const THREAD_LEASE: u64 = 100_000;

/// A multiple of every share, so that clocks are whole numbers.
pub(crate) const CLOCK_UNITS: u64 = 120;
/// The share of a search that can prove, while others work beside it.
pub(crate) const PROVER_SHARE: u64 = 2;
/// That of the one that the helpers will join.
pub(crate) const LEAD_SHARE: u64 = 4;
/// In hundredths of the memory limit: what a prover or a lead may hold if it has company. The helpers
/// share what is left.
pub(crate) const LEAD_MEMORY: usize = 60;

/// A level is dense if its boxes are on average fewer pushes than this from their goals.
pub(crate) const DENSE_DISTANCE: u32 = 6;

#[derive(Clone, Copy)]
pub(crate) enum Role {
    Planning(Repertoire),
    Novelty(Temper),
}

/// How a novelty search goes about its work.
#[derive(Clone, Copy)]
pub(crate) enum Temper {
    /// It restarts only for lack of memory.
    Steady(NoveltyWeights),
    /// One like it that ranks a move without matching the boxes anew, and so goes other ways.
    Hasty,
    /// One that restarts often, with this number for its first search.
    Restless(u64),
}

/// Who works on one kind of level.
pub(crate) struct Crew {
    pub(crate) lead_share: u64,
    /// Each with its share.
    pub(crate) helpers: &'static [(Role, u64)],
}

pub(crate) const DENSE: Crew = Crew {
    lead_share: 2,
    helpers: &[
        (Novelty(Steady(weight::DRAWN)), 4),
        (Novelty(Steady(weight::DRAWN_HARD)), 3),
        (Novelty(Hasty), 1),
        (Planning(weight::CURIOUS), 1),
    ],
};
/// Plans do most here, and the lead makes them too.
pub(crate) const ROOMY: Crew = Crew {
    lead_share: 4,
    helpers: &[
        (Planning(weight::PARKING), 5),
        (Planning(weight::CURIOUS), 1),
        (Planning(weight::WARY), 2),
        (Novelty(Steady(weight::DRAWN)), 1),
    ],
};
pub(crate) const WITH_CHAINS: Crew = Crew {
    lead_share: LEAD_SHARE,
    helpers: &[(Novelty(Restless(0)), 2), (Novelty(Restless(102)), 2)],
};
pub(crate) const ALONE: Crew = Crew { lead_share: LEAD_SHARE, helpers: &[] };

/// The nodes that a restless search gets before the next replaces it.
pub(crate) fn until_restart(restarts: u64) -> u64 {
    const FIRST: u64 = 30_000;
    const RESTARTS_TO_DOUBLE: u64 = 2;
    FIRST * (RESTARTS_TO_DOUBLE + restarts) / RESTARTS_TO_DOUBLE
}
