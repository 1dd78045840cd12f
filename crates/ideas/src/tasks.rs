//! The same as tasks for a scheduler.

use sokoforge_engine::{Claim, Level, Move};
use sokoforge_solver::{Options, Stop};
use sokoforge_tasks::{Inquiry, Question};

use crate::{Analysis, Brief, Ruling, analyse, check};

/// About what a kept outcome takes beside the squares of its board.
const OUTCOME_BYTES: usize = 4_000;

/// The task of [checking](check) a claim.
pub type ClaimTask = Inquiry<Claimed>;
/// The task of [analysing](analyse) a level.
pub type AnalysisTask = Inquiry<Brief>;

/// A level, and a claim about its solutions.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "wire", derive(serde::Serialize, serde::Deserialize))]
pub struct Claimed(pub Level, pub Claim);

impl Question for Claimed {
    type Found = Ruling;

    fn size(&self) -> usize {
        self.0.draft().tiles().len() + OUTCOME_BYTES
    }

    fn search(&self, leads: &[Vec<Move>], options: &Options, _: &mut dyn FnMut(Ruling)) -> Ruling {
        check(&self.0, &self.1, leads, options)
    }

    fn is_whole(ruling: &Ruling) -> bool {
        !matches!(ruling, Ruling::Unknown(_))
    }

    fn stopped(&self, _: Option<Ruling>, stop: Stop) -> Ruling {
        Ruling::Unknown(stop)
    }
}

impl Question for Brief {
    type Found = Analysis;

    fn size(&self) -> usize {
        self.level.draft().tiles().len() + OUTCOME_BYTES
    }

    fn search(
        &self,
        leads: &[Vec<Move>],
        options: &Options,
        so_far: &mut dyn FnMut(Analysis),
    ) -> Analysis {
        analyse(self, leads, options, &mut |part| so_far(part.clone()))
    }

    fn is_whole(analysis: &Analysis) -> bool {
        analysis.is_complete
    }

    fn stopped(&self, so_far: Option<Analysis>, stop: Stop) -> Analysis {
        so_far.unwrap_or_else(|| Analysis::unknown(stop))
    }
}
