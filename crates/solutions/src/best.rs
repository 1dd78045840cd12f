//! Which of a level's solutions is its best.

use sokoforge_engine::{Direction, Level, Move, Score};
use sokoforge_format::Entry;
use sokoforge_solver::{Metric, Solution, Verdict};

/// The working solutions of one level, stored or found by a search. Of two with the same score, a
/// stored one is the better, and then the one that was added first.
///
/// ```
/// use sokoforge_format::Pack;
/// use sokoforge_solutions::{Solutions, Source};
///
/// let pack = Pack::parse("######\n# @$.#\n######\nSolution: lrR\nSolution: R\n");
/// let entry = pack.entry(0).ok_or("no level")?;
/// let solutions = Solutions::stored(&entry, &entry.level()?);
/// let best = solutions.best().ok_or("no solution")?;
/// assert_eq!((best.score.to_string(), &best.source), ("1/1".into(), &Source::Stored(1)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Solutions {
    known: Vec<KnownSolution>,
}

/// One of a level's [`Solutions`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct KnownSolution {
    /// Its moves and pushes.
    pub score: Score,
    /// Where it comes from.
    pub source: Source,
}

/// Where a solution comes from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Source {
    /// The pack holds it, at this index of [`Entry::move_lists`].
    Stored(usize),
    /// A search found it.
    Search(Solution),
}

impl Solutions {
    /// Replays the move lists of an entry on its level, and keeps those that solve it.
    pub fn stored(entry: &Entry, level: &Level) -> Self {
        let mut solutions = Self::default();
        for (index, list) in entry.move_lists().iter().enumerate() {
            if let Some(score) = list.solves(level) {
                solutions.add_stored(index, score);
            }
        }
        solutions
    }

    /// The stored moves that a search can start from: all that solve the level, or claim to.
    pub fn leads(entry: &Entry) -> Vec<Vec<Move>> {
        let level = entry.level().ok();
        let mut leads = Vec::new();
        for list in entry.move_lists().iter().filter(|list| !list.is_reverse()) {
            let works = || level.as_ref().is_some_and(|level| list.solves(level).is_some());
            if list.is_labelled_solution() || works() {
                leads.push(list.moves());
            }
        }
        leads
    }

    /// Adds the move list at an index, which the caller has replayed and seen to solve the level.
    pub fn add_stored(&mut self, index: usize, score: Score) {
        self.known.push(KnownSolution { score, source: Source::Stored(index) });
    }

    /// With the solution of a verdict too, if there is one.
    #[must_use]
    pub fn with_verdict(mut self, verdict: Option<&Verdict>) -> Self {
        if let Some(Verdict::Solved(found)) = verdict {
            let source = Source::Search(found.clone());
            self.known.push(KnownSolution { score: found.score(), source });
        }
        self
    }

    /// How many there are.
    pub fn count(&self) -> usize {
        self.known.len()
    }

    /// The one to show: it has the fewest pushes, and then the fewest moves.
    pub fn best(&self) -> Option<&KnownSolution> {
        self.best_by(Metric::Pushes)
    }

    /// The best by one measure. The other breaks ties.
    pub fn best_by(&self, metric: Metric) -> Option<&KnownSolution> {
        self.known.iter().min_by_key(|known| (metric.order(known.score), !known.is_stored()))
    }

    /// The best of those that the pack holds.
    pub fn best_stored(&self) -> Option<&KnownSolution> {
        self.known.iter().filter(|known| known.is_stored()).min_by_key(|known| known.score)
    }

    /// The best one, if a search found it and it has fewer pushes than the best stored one.
    pub fn shortcut(&self) -> Option<&KnownSolution> {
        let stored = self.best_stored()?;
        self.best().filter(|best| best.score.pushes < stored.score.pushes)
    }

    /// Whether a search has proved that no solution betters [`Solutions::best_by`] in this measure.
    pub fn is_proved(&self, metric: Metric) -> bool {
        !self.proved(metric).is_empty()
    }

    /// The measures in which [`Solutions::best_by`] is proved least, as [`Solution::proved`] lists them.
    pub fn proved(&self, metric: Metric) -> Vec<Metric> {
        let proofs = self.known.iter().filter_map(|known| match &known.source {
            Source::Search(found) if found.optimal == Some(metric) => Some(found.proved()),
            _ => None,
        });
        proofs.max_by_key(Vec::len).unwrap_or_default()
    }

    /// Whether a solution with this score is worth storing: no stored one equals or beats it.
    pub fn is_news(&self, score: Score) -> bool {
        let mut stored = self.known.iter().filter(|known| known.is_stored());
        !stored.any(|stored| stored.score == score || stored.score.beats(score))
    }
}

impl KnownSolution {
    /// Whether the pack holds it.
    pub fn is_stored(&self) -> bool {
        matches!(self.source, Source::Stored(_))
    }

    /// The steps to play. `None` if it is stored and `entry` lacks its list.
    pub fn steps(&self, entry: &Entry) -> Option<Vec<Direction>> {
        match &self.source {
            Source::Stored(index) => Some(entry.move_lists().get(*index)?.steps()),
            Source::Search(found) => Some(found.moves.iter().map(|made| made.direction).collect()),
        }
    }
}

#[cfg(test)]
mod tests {
    use sokoforge_format::Pack;
    use sokoforge_solver::{Options, solve};

    use super::*;

    /// The stored solutions of a level that one push solves, with a search for the fewest pushes.
    fn searched(lists: &str) -> (Entry, Solutions) {
        let pack = Pack::parse(format!("#######\n#     #\n#@$.  #\n#     #\n#######\n{lists}"));
        let entry = pack.entry(0).unwrap();
        let level = entry.level().unwrap();
        let options = Options::default().with_optimal(Metric::Pushes);
        let verdict = solve(&level.start(), &options).verdict;
        let solutions = Solutions::stored(&entry, &level).with_verdict(Some(&verdict));
        (entry, solutions)
    }

    fn scored(scores: &[(usize, usize)]) -> Solutions {
        let mut solutions = Solutions::default();
        for (index, &(moves, pushes)) in scores.iter().enumerate() {
            solutions.add_stored(index, Score { moves, pushes });
        }
        solutions
    }

    #[test]
    fn each_measure_has_its_best_and_the_other_breaks_ties() {
        let solutions = scored(&[(30, 4), (20, 4), (10, 9), (10, 8), (20, 4)]);
        assert_eq!(solutions.best().unwrap().source, Source::Stored(1));
        assert_eq!(solutions.best_by(Metric::Moves).unwrap().source, Source::Stored(3));
        assert!(!solutions.is_proved(Metric::Pushes));
    }

    #[test]
    fn news_is_what_no_stored_solution_equals_or_beats() {
        let solutions = scored(&[(20, 4), (10, 8)]);
        for (moves, pushes, is_news) in
            [(20, 4, false), (21, 4, false), (12, 9, false), (15, 6, true), (99, 3, true)]
        {
            assert_eq!(solutions.is_news(Score { moves, pushes }), is_news, "{moves}/{pushes}");
        }
    }

    #[test]
    fn a_search_that_does_better_is_the_best_and_a_shortcut() {
        let (entry, solutions) = searched("Solution: l\nSolution: RRurrdL");
        assert_eq!(solutions.best_stored().unwrap().source, Source::Stored(1));
        let best = solutions.best().unwrap();
        assert_eq!(solutions.shortcut(), Some(best));
        assert_eq!(best.steps(&entry), Some(vec![Direction::Right]));
        assert!(!best.is_stored() && solutions.is_news(best.score));
    }

    #[test]
    fn a_stored_solution_wins_a_tie_and_shares_the_proof() {
        let (_, solutions) = searched("Solution: R");
        assert_eq!(solutions.best().unwrap().source, Source::Stored(0));
        assert!(solutions.is_proved(Metric::Pushes) && !solutions.is_proved(Metric::Moves));
        assert_eq!(solutions.proved(Metric::Pushes), [Metric::Pushes, Metric::Moves]);
    }

    #[test]
    fn fewer_moves_alone_are_no_shortcut() {
        let (_, solutions) = searched("Solution: udR");
        assert!(!solutions.best().unwrap().is_stored() && solutions.shortcut().is_none());
    }
}
