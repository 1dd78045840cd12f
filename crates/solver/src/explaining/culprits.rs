//! A small lost group among the boxes or goals of a level. Any group that holds a lost one is lost.

use itertools::Itertools;
use sokoforge_engine::Square;

use super::tuning::{FIRST_TRY, GROWTH, SMALL_GROUP, listing};
use crate::limits::Meter;
use crate::verdict::Stop;

/// Decides whether a group, in reading order, is lost.
pub(super) type Trial<'a> = &'a dyn Fn(&[Square], &mut Meter<'_>) -> Result<bool, Stop>;

/// A group that is proved lost.
pub(super) struct Culprits {
    pub(super) squares: Vec<Square>,
    /// Whether it is proved that without any one of them it is not.
    pub(super) is_minimal: bool,
}

struct Inquiry<'a> {
    suspects: Vec<Square>,
    trial: Trial<'a>,
    culprits: Culprits,
    /// Large groups that are not lost, which clears every part of them.
    cleared: Vec<Vec<Square>>,
}

impl Culprits {
    /// The `suspects` are lost as a whole. Trying all groups of some sizes may spend `survey_nodes`.
    pub(super) fn among(
        suspects: Vec<Square>,
        trial: Trial<'_>,
        survey_nodes: u64,
        meter: &mut Meter<'_>,
    ) -> Self {
        let culprits = Self { squares: suspects.clone(), is_minimal: false };
        let mut inquiry = Inquiry { suspects, trial, culprits, cleared: Vec::new() };
        // At a limit, what is proved so far stands.
        _ = inquiry.run(survey_nodes, meter);
        inquiry.culprits
    }
}

impl Inquiry<'_> {
    fn run(&mut self, survey_nodes: u64, meter: &mut Meter<'_>) -> Result<(), Stop> {
        meter.within(survey_nodes, |meter| self.survey(1, SMALL_GROUP, meter))?;
        self.pare(meter)?;
        // Paring leaves none to spare, but another group may be smaller.
        meter.within(survey_nodes, |meter| self.survey(SMALL_GROUP + 1, usize::MAX, meter))?;
        self.pare(meter)
    }

    /// Takes the first lost group of these sizes that is smaller than the known one.
    fn survey(&mut self, least: usize, most: usize, meter: &mut Meter<'_>) -> Result<(), Stop> {
        for size in least..=most.min(self.culprits.squares.len().saturating_sub(1)) {
            for group in self.suspects.iter().copied().combinations(size) {
                meter.spend(1)?;
                let holds =
                    |large: &Vec<Square>| group.iter().all(|at| large.binary_search(at).is_ok());
                if !self.cleared.iter().any(holds)
                    && meter.within(FIRST_TRY, |meter| (self.trial)(&group, meter))? == Some(true)
                {
                    self.culprits = Culprits { squares: group, is_minimal: false };
                    return Ok(());
                }
            }
        }
        Ok(())
    }

    /// Leaves out each one that the group is lost without. A hard trial waits for a later round, by
    /// when the group may be smaller.
    fn pare(&mut self, meter: &mut Meter<'_>) -> Result<(), Stop> {
        if self.culprits.is_minimal {
            return Ok(());
        }
        let (mut open, mut nodes) = (self.culprits.squares.clone(), FIRST_TRY);
        while !open.is_empty() {
            for square in std::mem::take(&mut open) {
                meter.spend(listing(self.culprits.squares.len()))?;
                let mut rest = self.culprits.squares.clone();
                rest.retain(|&other| other != square);
                match meter.within(nodes, |meter| (self.trial)(&rest, meter))? {
                    Some(true) => self.culprits.squares = rest,
                    Some(false) => self.cleared.push(rest),
                    None => open.push(square),
                }
            }
            nodes = nodes.saturating_mul(GROWTH);
        }
        self.culprits.is_minimal = true;
        Ok(())
    }
}
