//! Linting as much of a pack around one level as a fixed amount of memory holds.

use std::ops::Range;

use sokoforge_format::{LevelId, Pack};

use super::{Linter, Standing};
use crate::{Diagnostic, Settings};

const MAX_LEVELS: usize = 100_000;
const MAX_FINDINGS: usize = 50_000;
const MAX_SQUARES: usize = 32 << 20;

/// A [`Linter`] that works outwards from one level, and stops at 100,000 levels, 50,000 findings of
/// their own, or 32 Mi squares. A pack below these is linted whole.
#[derive(Debug)]
pub struct NearbyLinter {
    linter: Linter,
    reach: Range<usize>,
}

impl NearbyLinter {
    /// A linter that has seen nothing yet.
    pub fn new(settings: Settings) -> Self {
        Self { linter: Linter::new(settings), reach: 0..0 }
    }

    /// The settings in use.
    pub fn settings(&self) -> &Settings {
        self.linter.settings()
    }

    /// The indices of the levels that the last [`NearbyLinter::lint`] looked at.
    pub fn reach(&self) -> Range<usize> {
        self.reach.clone()
    }

    /// What the last [`NearbyLinter::lint`] knew of a level within its reach.
    pub fn standing(&self, level: LevelId) -> Option<&Standing> {
        self.linter.standing(level)
    }

    /// The findings about the file, and in the levels around the one at index `centre`.
    pub fn lint(
        &mut self,
        pack: &Pack,
        centre: usize,
        answers: &impl super::Answers,
    ) -> Vec<Diagnostic> {
        self.linter.read_file_allowances(pack);
        let centre = centre.min(pack.len());
        let (mut reach, mut findings, mut squares) = (centre..centre, 0, 0);
        while reach.len() < pack.len().min(MAX_LEVELS)
            && findings < MAX_FINDINGS
            && squares < MAX_SQUARES
        {
            let goes_on = reach.start == 0
                || (reach.end < pack.len() && reach.end - centre <= centre - reach.start);
            let index = if goes_on { reach.end } else { reach.start - 1 };
            let Some(checked) = self.linter.update(pack, index, answers) else { break };
            findings += checked.report.findings.as_ref().map_or(0, |own| own.diagnostics.len());
            squares += checked.squares;
            reach = reach.start.min(index)..reach.end.max(index + 1);
        }
        self.reach = reach;
        self.linter.findings(pack, self.reach())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_small_pack_is_linted_whole_from_anywhere() {
        let pack = Pack::parse("; A\n## ##\n#@$.#\n#####\n\n".repeat(5));
        let whole = Linter::new(Settings::default()).lint(&pack, &());
        let mut linter = NearbyLinter::new(Settings::default());
        for centre in [0, 2, 4, 99] {
            assert_eq!(linter.lint(&pack, centre, &()), whole);
        }
    }

    #[test]
    fn a_flood_of_findings_is_followed_only_so_far() {
        let pack = Pack::parse("#####\n#$ $#\n#####\n\n".repeat(MAX_FINDINGS + 10));
        let mut linter = NearbyLinter::new(Settings::default());
        for centre in [0, pack.len() - 1] {
            let found = linter.lint(&pack, centre, &());
            assert!(linter.reach().contains(&centre) && linter.reach().len() < pack.len());
            assert!(found.iter().any(|found| found.level == Some(centre)));
            assert!(found.iter().all(|found| linter.reach().contains(&found.level.unwrap())));
        }
    }
}
