//! The solved variants that may serve the aim. Rating is dear, so only the most promising are rated,
//! and the best of those are shown.

use hashbrown::{HashMap, HashSet};
use sokoforge_engine::{Fingerprint, Level};
use sokoforge_solver::{Solution, Verdict};

use super::edit::{Edit, edited, steps_between};
use super::judge::starts_covered;
use super::original::{Fit, Original, rated};
use super::{Aim, Suggestion};
use sokoforge_solver::tasks::Allowance;

/// For each suggestion that is wanted, so many candidates wait for a rating at most.
const WAITING_PER_SUGGESTION: usize = 40;
/// A short list is chosen from as many rated candidates as one of this length.
const LEAST_RATED: usize = 6;

struct Candidate {
    edits: Vec<Edit>,
    puzzle: Fingerprint,
    solution: Solution,
    promise: f64,
    rating: Option<Rating>,
}

#[derive(Clone, Copy)]
struct Rating {
    difficulty: u8,
    fit: Fit,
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
        |x: &Edit, y: &Edit| (x.kind, x.from) == (y.kind, y.from) && steps_between(x.to, y.to) <= 1;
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
        Self { original, candidates: Vec::new(), offered: HashMap::new(), is_rated: true }
    }

    pub(super) fn fewest_edits(&self) -> Option<usize> {
        self.candidates.iter().map(|it| it.edits.len()).min()
    }

    /// Takes note of a solved variant, or of a better solution for one.
    pub(super) fn offer(&mut self, edits: &[Edit], level: &Level, solution: &Solution) {
        let (original, pushes) = (self.original, solution.score().pushes);
        let may_start_covered = original.aim != Aim::Easier && starts_covered(original.level);
        if starts_covered(level) && !may_start_covered {
            return;
        }
        let puzzle = Fingerprint::of(level);
        let promise = original.promise(edits, pushes, Some(&solution.moves));
        if let Some(&known) = self.offered.get(&puzzle) {
            let is_outdone = |it: &Candidate| {
                let is_proved_now = solution.optimal.is_some() && it.solution.optimal.is_none();
                it.puzzle == puzzle && (is_proved_now || edits.len() < it.edits.len())
            };
            if pushes > known || (pushes == known && !self.candidates.iter().any(is_outdone)) {
                return;
            }
            self.candidates.retain(|it| it.puzzle != puzzle);
        }
        self.offered.insert(puzzle, pushes);
        if original.allows(pushes) {
            let (edits, solution) = (edits.to_vec(), solution.clone());
            self.insert(Candidate { edits, puzzle, solution, promise, rating: None });
        }
    }

    fn insert(&mut self, candidate: Candidate) {
        // A repair with more edits than another may well have a needless one.
        if self.original.aim == Aim::Solvable {
            if self.fewest_edits().is_some_and(|fewest| fewest < candidate.edits.len()) {
                return;
            }
            self.candidates.retain(|it| it.edits.len() == candidate.edits.len());
        }
        let place = self.candidates.partition_point(|it| it.promise >= candidate.promise);
        self.candidates.insert(place, candidate);
        self.is_rated = false;
        let most = self.breadth() * WAITING_PER_SUGGESTION;
        if self.candidates.iter().filter(|it| it.rating.is_none()).count() > most {
            let waiting = self.candidates.iter().filter(|it| it.rating.is_none());
            let kept = varied(waiting, |it| &it.edits, most / 2);
            let kept: HashSet<Fingerprint> = kept.iter().map(|it| it.puzzle).collect();
            self.candidates.retain(|it| it.rating.is_some() || kept.contains(&it.puzzle));
        }
    }

    /// How many candidates deserve a rating. Promise is only a guess, so more than are shown.
    fn breadth(&self) -> usize {
        let count = self.original.count();
        (count + count / 2).max(LEAST_RATED)
    }

    /// Rates the next candidate that deserves it. Returns whether there was one.
    pub(super) fn rate_next(&mut self, allowance: &mut Allowance<'_>) -> bool {
        if self.is_rated {
            return false;
        }
        let hopeful = (self.candidates.iter().enumerate())
            .filter(|(_, it)| it.rating.is_none_or(|rating| rating.fit == Fit::Fully));
        let deserving = varied(hopeful, |(_, it)| &it.edits, self.breadth());
        let Some(&(index, _)) = deserving.iter().find(|(_, it)| it.rating.is_none()) else {
            self.is_rated = true;
            return false;
        };
        let (original, mut candidate) = (self.original, self.candidates.remove(index));
        let Some(level) = edited(original.level, &candidate.edits) else { return true };
        let (solution, difficulty) = rated(&level, candidate.solution, allowance);
        let pushes = solution.score().pushes;
        self.offered.insert(candidate.puzzle, pushes);
        let fit = original.fit(&solution, difficulty);
        candidate.solution = solution;
        candidate.rating = difficulty.map(|difficulty| {
            let merit = original.merit(&candidate.edits, pushes, difficulty.into());
            Rating { difficulty, fit, merit }
        });
        // One that got no rating though there was time would be tried for ever.
        if fit != Fit::Misses && (difficulty.is_some() || allowance.spend(0).is_err()) {
            self.candidates.insert(index, candidate);
        }
        true
    }

    /// The best so far. Only the last list falls back on weaker fits, and on what was not rated.
    pub(super) fn suggestions(&self, is_last: bool) -> Vec<Suggestion> {
        let original = self.original;
        let with_fit = |fit| {
            let rated = self.candidates.iter().filter_map(|it| Some((it, it.rating?)));
            let mut rated: Vec<_> = rated.filter(|(_, rating)| rating.fit == fit).collect();
            rated.sort_by(|a, b| b.1.merit.total_cmp(&a.1.merit));
            rated.into_iter().map(|(candidate, _)| candidate)
        };
        let is_sure = |it: &&Candidate| it.rating.is_none() && original.is_proved_by(&it.solution);
        let mut ranked: Vec<&Candidate> = with_fit(Fit::Fully).collect();
        if is_last && (ranked.is_empty() || original.aim == Aim::Solvable) {
            ranked.extend(with_fit(Fit::Partly).chain(self.candidates.iter().filter(is_sure)));
        }
        if is_last && ranked.is_empty() {
            ranked.extend(with_fit(Fit::Perhaps));
        }
        let mut list = Vec::new();
        for candidate in varied(ranked, |it| &it.edits, original.count()) {
            let Some(level) = edited(original.level, &candidate.edits) else { continue };
            let verdict = Verdict::Solved(candidate.solution.clone());
            let difficulty = candidate.rating.map(|rating| rating.difficulty);
            list.push(original.suggestion(&candidate.edits, level, verdict, difficulty));
        }
        list
    }
}
