//! The given level, and how its variants compare with it.

use sokoforge_engine::{Level, Move, Point, Score, Square};
use sokoforge_solver::tasks::Budget;
use sokoforge_solver::{Solution, Verdict};

use super::edit::Edit;
use super::judge::search;
use super::{Aim, CannotSuggest, Suggestion, Wish};
use crate::rate;
use sokoforge_solver::tasks::Allowance;

/// The most nodes for the level's own verdict, where the work can go on without one.
const GLANCE_NODES: u64 = 300_000;
/// The most nodes for improving the level's own solution.
const POLISH_NODES: u64 = 200_000;
/// Keeping a longer list varied would cost more than finding it.
const MOST_SUGGESTIONS: usize = 100;
/// A level with fewer pushes is trivial.
const LEAST_PUSHES: usize = 2;
/// Pushes that are not proved least are told apart only if they differ by more than one in so many.
pub(crate) const TOLERANCE: usize = 30;

// Merit is counted in points of difficulty.
/// About what a level gains when its pushes and box changes grow by a factor of e.
const POINTS_PER_GROWTH: f64 = 20.0;
/// What each edit must gain to be worth making.
const EDIT_PRICE: f64 = 1.5;
/// What a repair pays for each step by which it moves something.
const REPAIR_STEP_PRICE: f64 = 3.0;
/// What pushes count for beside the rating, for each factor of e.
const PUSHES_WEIGHT: f64 = 15.0;
/// What puts an easier level that has lost most of its pushes behind all the others.
const GUTTING_PRICE: f64 = 1000.0;

pub(super) struct Original<'a> {
    pub(super) level: &'a Level,
    pub(super) wish: &'a Wish,
    pub(super) aim: Aim,
    pub(super) verdict: Verdict,
    /// Its solution, or else moves that once solved it.
    pub(super) lead: Option<Vec<Move>>,
    /// Those of the lead.
    pushes: usize,
    difficulty: Option<u8>,
}

/// How well a variant serves the aim. Only those with the best fit are shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Fit {
    Misses,
    /// A better solution may yet undo the difference.
    Perhaps,
    /// Its difficulty is the same, or it has lost most of its pushes.
    Partly,
    Fully,
}

/// A level's verdict within `nodes`, and half of what is left. A solution is then improved for a while.
pub(crate) fn decide(
    level: &Level,
    leads: &[Vec<Move>],
    nodes: u64,
    allowance: &mut Allowance<'_>,
) -> Verdict {
    let verdict = search(level, leads, nodes.min(allowance.nodes_left() / 2), &|_| true, allowance);
    let Verdict::Solved(first) = &verdict else { return verdict };
    let nodes = POLISH_NODES.min(allowance.nodes_left() / 4);
    match search(level, std::slice::from_ref(&first.moves), nodes, &|_| false, allowance) {
        better @ Verdict::Solved(_) => better,
        _ => verdict,
    }
}

/// A level's difficulty, and the better of the given solution and the one that rating it has found.
pub(super) fn rated(
    level: &Level,
    known: Solution,
    allowance: &mut Allowance<'_>,
) -> (Solution, Option<u8>) {
    let rated =
        rate(level, std::slice::from_ref(&known.moves), &allowance.part(Budget::RATE_NODES));
    // A rating that was cut short is not the one that the level would get on its own.
    let is_whole = allowance.spend(rated.nodes.max(1)).is_ok();
    let order = |it: &Solution| (it.score().pushes, it.optimal.is_none(), it.moves.len());
    let best = match rated.verdict {
        Verdict::Solved(found) if order(&found) < order(&known) => found,
        _ => known,
    };
    (best, rated.rating.filter(|_| is_whole).map(|rating| rating.difficulty))
}

/// How often a solution turns to another box, the first included.
fn box_changes(moves: &[Move]) -> usize {
    let (mut player, mut last_box, mut changes) = (Point::default(), None, 0);
    for made in moves {
        player = player.step(made.direction);
        if made.pushes {
            changes += usize::from(last_box != Some(player));
            last_box = Some(player.step(made.direction));
        }
    }
    changes
}

/// The natural logarithm, to within 0.05. Unlike `ln`, it is the same on every machine.
fn growth(count: usize) -> f64 {
    let whole = count.max(1).ilog2();
    let rest = count.max(1) as f64 / (1_u64 << whole) as f64 - 1.0;
    (f64::from(whole) + rest) * std::f64::consts::LN_2
}

impl<'a> Original<'a> {
    pub(super) fn study(
        level: &'a Level,
        leads: &[Vec<Move>],
        wish: &'a Wish,
        allowance: &mut Allowance<'_>,
    ) -> Result<Self, CannotSuggest> {
        let needs_verdict = wish.aim != Some(Aim::Solvable) && !wish.lists_all;
        let nodes = if needs_verdict { u64::MAX } else { GLANCE_NODES };
        let mut verdict = decide(level, leads, nodes, allowance);
        let aim = match (&verdict, wish.aim) {
            (Verdict::Solved(_), Some(Aim::Solvable)) if !wish.lists_all => {
                return Err(CannotSuggest::AlreadySolvable);
            }
            (Verdict::Solved(_), aim) => aim.unwrap_or(Aim::Harder),
            (_, Some(Aim::Solvable)) | (Verdict::Unsolvable(_), None) => Aim::Solvable,
            _ if wish.lists_all => Aim::Solvable,
            (Verdict::Unsolvable(_), Some(aim)) => return Err(CannotSuggest::Unsolvable(aim)),
            (Verdict::Unknown(stop), _) => return Err(CannotSuggest::Undecided(*stop)),
        };
        let (mut lead, mut difficulty) = (leads.first().cloned(), None);
        if let Verdict::Solved(solution) = &mut verdict {
            if !wish.lists_all {
                (*solution, difficulty) = rated(level, solution.clone(), allowance);
            }
            lead = Some(solution.moves.clone());
        }
        let pushes = lead.as_deref().map_or(0, |moves| Score::of(moves).pushes);
        Ok(Self { level, wish, aim, verdict, lead, pushes, difficulty })
    }

    pub(super) fn count(&self) -> usize {
        self.wish.count.min(MOST_SUGGESTIONS)
    }

    /// Whether a variant with at best so many pushes can serve the aim.
    pub(super) fn allows(&self, pushes: usize) -> bool {
        match self.aim {
            Aim::Solvable => pushes > 0,
            Aim::Harder => pushes > self.pushes,
            Aim::Easier => (LEAST_PUSHES..self.pushes).contains(&pushes),
        }
    }

    /// Whether a shorter solution than this one would change nothing.
    pub(super) fn is_settled_by(&self, solution: &Solution) -> bool {
        solution.optimal.is_some()
            || match self.aim {
                Aim::Solvable => true,
                Aim::Harder => solution.score().pushes <= self.pushes,
                Aim::Easier => solution.score().pushes < self.pushes,
            }
    }

    /// Whether the pushes of a solution that the aim allows are proof that it is served.
    pub(super) fn is_proved_by(&self, solution: &Solution) -> bool {
        match self.aim {
            Aim::Solvable => true,
            Aim::Harder => solution.optimal.is_some(),
            Aim::Easier => self.is_proved(),
        }
    }

    fn is_proved(&self) -> bool {
        matches!(&self.verdict, Verdict::Solved(own) if own.optimal.is_some())
    }

    /// Without a difficulty, it goes by pushes alone.
    pub(super) fn fit(&self, solution: &Solution, difficulty: Option<u8>) -> Fit {
        let pushes = solution.score().pushes;
        // Where the level's own pushes are beyond proof, a clear gap has to do.
        let is_clear = !self.is_proved() && pushes.abs_diff(self.pushes) > self.pushes / TOLERANCE;
        let gain = match (self.aim, self.difficulty, difficulty) {
            (Aim::Harder, Some(old), Some(new)) => i16::from(new) - i16::from(old),
            (Aim::Easier, Some(old), Some(new)) => i16::from(old) - i16::from(new),
            _ => 1,
        };
        let is_gutted = self.aim == Aim::Easier && 2 * pushes < self.pushes;
        if !self.allows(pushes) || gain < 0 {
            Fit::Misses
        } else if !self.is_proved_by(solution) && !is_clear {
            Fit::Perhaps
        } else if gain == 0 || is_gutted {
            Fit::Partly
        } else {
            Fit::Fully
        }
    }

    /// What a variant's merit is likely to be, from its pushes alone or with its solution.
    pub(super) fn promise(&self, edits: &[Edit], pushes: usize, moves: Option<&[Move]>) -> f64 {
        let effort = moves
            .map_or(growth(pushes), |moves| (growth(pushes) + growth(box_changes(moves))) / 2.0);
        self.merit(edits, pushes, POINTS_PER_GROWTH * effort)
    }

    /// What suggestions are ranked by.
    pub(super) fn merit(&self, edits: &[Edit], pushes: usize, difficulty: f64) -> f64 {
        let (count, hardness) = (edits.len() as f64, difficulty + PUSHES_WEIGHT * growth(pushes));
        match self.aim {
            Aim::Harder => hardness - EDIT_PRICE * count,
            // Below half of the pushes, the less is lost the better.
            Aim::Easier if 2 * pushes < self.pushes => {
                hardness - EDIT_PRICE * count - GUTTING_PRICE
            }
            Aim::Easier => -hardness - EDIT_PRICE * count,
            Aim::Solvable => {
                let steps: f64 = edits.iter().map(|edit| f64::from(edit.reach().max(1))).sum();
                let kept = match self.lead {
                    Some(_) => -POINTS_PER_GROWTH * (growth(pushes) - growth(self.pushes)).abs(),
                    None => difficulty,
                };
                kept - REPAIR_STEP_PRICE * steps
            }
        }
    }

    pub(super) fn suggestion(
        &self,
        edits: &[Edit],
        level: Level,
        verdict: Verdict,
        difficulty: Option<u8>,
    ) -> Suggestion {
        let mut changes: Vec<Square> = edits.iter().flat_map(|edit| edit.squares()).collect();
        changes.retain(|&at| level.draft().get(at) != self.level.draft().get(at));
        changes.sort_unstable();
        changes.dedup();
        let mut description = String::new();
        for (index, edit) in edits.iter().enumerate() {
            if index > 0 {
                description += if index + 1 == edits.len() { " and " } else { ", " };
            }
            description += &edit.to_string();
        }
        if let Some(initial) = description.get_mut(..1) {
            initial.make_ascii_uppercase();
        }
        description = format!("{description}: {}", self.outcome(&verdict));
        Suggestion { level, changes, description, verdict, difficulty }
    }

    fn outcome(&self, verdict: &Verdict) -> String {
        let solution = match verdict {
            Verdict::Solved(solution) => solution,
            Verdict::Unsolvable(_) => return "unsolvable".into(),
            Verdict::Unknown(_) => return "unknown".into(),
        };
        let about = |it: &Solution| if it.optimal.is_some() { "" } else { "about " };
        let (pushes, old) = (solution.score().pushes, self.pushes);
        let unit = if pushes == 1 { "push" } else { "pushes" };
        // A list of all edits has solutions that nobody has tried to shorten.
        let is_rough = self.wish.lists_all && solution.optimal.is_none() && pushes > old;
        let (Verdict::Solved(before), false) = (&self.verdict, is_rough) else {
            return format!("solvable in {pushes} {unit}");
        };
        let (new_about, old_about) = (about(solution), about(before));
        if pushes == old {
            return format!("{new_about}{pushes} {unit}, as before");
        }
        let way = if pushes > old { "up" } else { "down" };
        format!("{new_about}{pushes} {unit}, {way} from {old_about}{old}")
    }
}
