//! What a designer has said that a level is about, and how a changed level lives up to it.

use sokoforge_engine::{Claim, Level, Move};
use sokoforge_solver::Meter;

use crate::{Ruling, Trick, check, key_events};

/// What is stored with a level about its idea.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "wire", derive(serde::Serialize, serde::Deserialize))]
pub struct Intent {
    /// Its requirements.
    pub requirements: Vec<Claim>,
    /// The intended solution, or else the best stored one, or else a stale one.
    pub solution: Option<Vec<Move>>,
    /// Whether that is the intended one.
    pub is_intended: bool,
}

/// Claims, each with its ruling for one level.
#[derive(Clone, Debug, Default)]
pub struct Rulings(pub Vec<(Claim, Ruling)>);

impl Intent {
    /// The requirements or, without any, the most surprising trick of the intended solution.
    pub fn idea(&self, level: &Level) -> Vec<Claim> {
        match self.solution.as_ref().filter(|_| self.is_intended && self.requirements.is_empty()) {
            Some(moves) => {
                let foremost = key_events(level, moves).into_iter().next();
                foremost
                    .filter(|it| it.trick < Trick::Length)
                    .map(|it| it.claim)
                    .into_iter()
                    .collect()
            }
            None => self.requirements.clone(),
        }
    }
}

impl Rulings {
    /// With up to so many `nodes` for each claim. `known` are moves that solve the level or once did.
    pub fn of(
        level: &Level,
        claims: impl IntoIterator<Item = Claim>,
        known: &[Vec<Move>],
        nodes: u64,
        meter: &mut Meter<'_>,
    ) -> Self {
        let rule = |claim: Claim| {
            let options = meter.part(nodes);
            let ruling = check(level, &claim, known, &options);
            _ = meter.charge(options.monitor.nodes() + 1);
            (claim, ruling)
        };
        Self(claims.into_iter().map(rule).collect())
    }

    /// Those of the same claims for a changed level, which these `moves` solve.
    pub fn after(
        &self,
        changed: &Level,
        moves: &[Move],
        nodes: u64,
        meter: &mut Meter<'_>,
    ) -> Self {
        let known: Vec<_> = [moves].into_iter().chain(self.bypasses()).map(Vec::from).collect();
        Self::of(changed, self.0.iter().map(|(claim, _)| claim.clone()), &known, nodes, meter)
    }

    /// The solutions that avoid a claim.
    pub fn bypasses(&self) -> impl Iterator<Item = &[Move]> {
        self.0.iter().filter_map(|(_, ruling)| ruling.bypass())
    }

    /// Whether every claim is proved.
    pub fn all_hold(&self) -> bool {
        self.0.iter().all(|(_, ruling)| *ruling == Ruling::Holds)
    }

    /// Each ruling beside that of [`Rulings::after`].
    pub fn beside<'a>(&'a self, after: &'a Self) -> impl Iterator<Item = (&'a Ruling, &'a Ruling)> {
        self.0.iter().zip(&after.0).map(|(old, new)| (&old.1, &new.1))
    }
}
