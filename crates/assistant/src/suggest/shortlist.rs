//! The solved variants that may serve the aim. Rating is dear, so only the most promising are rated,
//! and the best of those are shown.

use hashbrown::{HashMap, HashSet};
use sokoforge_engine::{Fingerprint, Level};
use sokoforge_solver::{Meter, Solution, Verdict};

use super::edit::Edit;
use super::original::Original;
use super::weigh::weigh;
use super::{Aim, Suggestion};

/// For each suggestion that is wanted, so many candidates wait for a rating at most.
const WAITING_PER_SUGGESTION: usize = 40;
/// A shorter list is chosen from as many candidates as one of this length, so it begins alike.
pub(super) const LEAST_COUNT: usize = 10;
/// While ratings have taken fewer nodes than this, some times as many candidates get one.
const CHEAP_NODES: u64 = 400_000;
const CHEAP_BREADTH: usize = 4;

struct Candidate {
    edits: Vec<Edit>,
    puzzle: Fingerprint,
    solution: Solution,
    promise: f64,
    blemish: f64,
    rating: Option<Rating>,
}

#[derive(Clone, Copy)]
struct Rating {
    difficulty: u8,
    merit: f64,
}

pub(super) struct Shortlist<'a> {
    original: &'a Original<'a>,
    /// The most promising first.
    candidates: Vec<Candidate>,
    /// For each puzzle that was offered, the fewest pushes that it is known to take.
    offered: HashMap<Fingerprint, usize>,
    /// Whether all that deserve a rating have one.
    is_rated: bool,
    /// What ratings and claims have taken.
    pub(super) nodes: u64,
}

/// Whether two sets of edits change the same things, wherever they put them.
fn have_same_subjects(a: &[Edit], b: &[Edit]) -> bool {
    let has_subject =
        |it: &Edit| b.iter().any(|other| (it.kind, it.from) == (other.kind, other.from));
    a.len() == b.len() && a.iter().all(has_subject)
}

/// Whether they are one idea: most of their edits are the same, give or take a square.
fn are_alike(a: &[Edit], b: &[Edit]) -> bool {
    let is_near =
        |x: &Edit, y: &Edit| (x.kind, x.from) == (y.kind, y.from) && x.to.steps_to(y.to) <= 1;
    let shared = a.iter().filter(|x| b.iter().any(|y| is_near(x, y))).count();
    2 * shared > a.len().min(b.len())
}

/// The first `count` of some ranked things whose edits are unlike each other.
pub(super) fn varied<T>(
    ranked: impl IntoIterator<Item = T>,
    edits_of: impl Fn(&T) -> &[Edit],
    count: usize,
) -> Vec<T> {
    let (mut chosen, most_of_a_kind) = (Vec::new(), (count / 5).max(2));
    for next in ranked {
        if chosen.len() == count {
            break;
        }
        let (edits, earlier) = (edits_of(&next), || chosen.iter().map(&edits_of));
        let is_common = |edit: &Edit| {
            let ends_there = |other: &Edit| (other.kind, other.to) == (edit.kind, edit.to);
            earlier().filter(|it| it.iter().any(ends_there)).count() >= most_of_a_kind
        };
        if !earlier().any(|it| are_alike(it, edits))
            && earlier().filter(|it| have_same_subjects(it, edits)).count() < most_of_a_kind
            && !edits.iter().any(is_common)
        {
            chosen.push(next);
        }
    }
    chosen
}

impl<'a> Shortlist<'a> {
    pub(super) fn new(original: &'a Original<'a>) -> Self {
        Self { original, candidates: Vec::new(), offered: HashMap::new(), is_rated: true, nodes: 0 }
    }

    /// Of the repairs that are known to be such. One with more may well have a needless edit.
    pub(super) fn fewest_edits(&self) -> Option<usize> {
        let is_sure = |it: &&Candidate| it.rating.is_some() || self.original.is_unbound();
        let repairs = self
            .candidates
            .iter()
            .filter(|_| matches!(self.original.aim, Aim::Solvable | Aim::Idea));
        repairs.filter(is_sure).map(|it| it.edits.len()).min()
    }

    /// Takes note of a solved variant, or of a better solution for one.
    pub(super) fn offer(&mut self, edits: &[Edit], level: &Level, solution: &Solution) {
        let (original, pushes) = (self.original, solution.score().pushes);
        let may_start_covered = original.aim != Aim::Easier && original.level.starts_covered();
        if (level.starts_covered() && !may_start_covered) || original.is_bypassed(level, solution) {
            return;
        }
        let puzzle = Fingerprint::of(level);
        if let Some(&known) = self.offered.get(&puzzle) {
            let is_outdone = |it: &Candidate| it.puzzle == puzzle && edits.len() < it.edits.len();
            if pushes > known || (pushes == known && !self.candidates.iter().any(is_outdone)) {
                return;
            }
            self.candidates.retain(|it| it.puzzle != puzzle);
        }
        self.offered.insert(puzzle, pushes);
        if original.allows(pushes) {
            let blemish = original.blemish(level);
            let promise = original.promise(edits, pushes, Some(&solution.moves)) - blemish;
            let (edits, solution) = (edits.to_vec(), solution.clone());
            self.insert(Candidate { edits, puzzle, solution, promise, blemish, rating: None });
        }
    }

    fn insert(&mut self, candidate: Candidate) {
        let place = self.candidates.partition_point(|it| it.promise >= candidate.promise);
        self.candidates.insert(place, candidate);
        self.is_rated = false;
        self.drop_longer_repairs();
        let most = self.original.count().max(LEAST_COUNT) * WAITING_PER_SUGGESTION;
        if self.candidates.iter().filter(|it| it.rating.is_none()).count() > most {
            let waiting = self.candidates.iter().filter(|it| it.rating.is_none());
            let kept = varied(waiting, |it| &it.edits, most / 2);
            let kept: HashSet<Fingerprint> = kept.iter().map(|it| it.puzzle).collect();
            self.candidates.retain(|it| it.rating.is_some() || kept.contains(&it.puzzle));
        }
    }

    fn drop_longer_repairs(&mut self) {
        if let Some(fewest) = self.fewest_edits() {
            self.candidates.retain(|it| it.edits.len() <= fewest);
        }
    }

    /// How many candidates deserve a rating. Promise is only a guess, so more than are shown.
    fn breadth(&self) -> usize {
        let count = self.original.count().max(LEAST_COUNT);
        if self.nodes < CHEAP_NODES { CHEAP_BREADTH * count } else { count }
    }

    /// Rates the next candidate that deserves it. Returns whether there was one.
    pub(super) fn rate_next(&mut self, meter: &mut Meter<'_>) -> bool {
        if self.is_rated {
            return false;
        }
        let deserving =
            varied(self.candidates.iter().enumerate(), |(_, it)| &it.edits, self.breadth());
        let Some(&(index, _)) = deserving.iter().find(|(_, it)| it.rating.is_none()) else {
            self.is_rated = true;
            return false;
        };
        let (before, candidate) = (meter.nodes(), self.candidates.remove(index));
        if let Some(rated) = self.examine(candidate, meter) {
            self.candidates.insert(index, rated);
            self.drop_longer_repairs();
        }
        self.nodes += meter.nodes() - before;
        true
    }

    /// `None` unless it serves the aim.
    fn examine(&mut self, mut candidate: Candidate, meter: &mut Meter<'_>) -> Option<Candidate> {
        let original = self.original;
        let level = original.variant(&candidate.edits)?;
        if !original.is_answered_by(&level, &candidate.solution, meter) {
            return None;
        }
        let is_compared = matches!(original.aim, Aim::Harder | Aim::Easier);
        let worthwhile = |first| is_compared && original.is_served_by(first);
        let (solution, rating) = weigh(&level, candidate.solution, &worthwhile, meter);
        let pushes = solution.score().pushes;
        self.offered.insert(candidate.puzzle, pushes);
        candidate.solution = solution;
        // One that got no rating though there was time would be tried for ever.
        let Some(rating) = rating else { return meter.charge(0).is_err().then_some(candidate) };
        let merit =
            original.merit(&candidate.edits, pushes, rating.difficulty.into()) - candidate.blemish;
        candidate.rating = Some(Rating { difficulty: rating.difficulty, merit });
        (original.is_served_by(rating) && !original.is_outdone_by(&candidate.solution))
            .then_some(candidate)
    }

    /// The best so far. Only the last list falls back on repairs that were not rated.
    pub(super) fn suggestions(&self, is_last: bool) -> Vec<Suggestion> {
        let original = self.original;
        let merit = |it: &Candidate| it.rating.map_or(f64::MIN, |rating| rating.merit);
        let takes_unrated = is_last && original.aim == Aim::Solvable && original.is_unbound();
        let mut ranked = Vec::from_iter(
            self.candidates.iter().filter(|it| it.rating.is_some() || takes_unrated),
        );
        ranked.sort_by(|a, b| merit(b).total_cmp(&merit(a)));
        let suggest = |Candidate { edits, solution, rating, .. }: &Candidate| {
            let (verdict, difficulty) =
                (Verdict::Solved(solution.clone()), rating.map(|it| it.difficulty));
            Some(original.suggestion(
                original.describe(edits),
                original.variant(edits)?,
                verdict,
                difficulty,
            ))
        };
        varied(ranked, |it| &it.edits, original.count()).into_iter().filter_map(suggest).collect()
    }
}
