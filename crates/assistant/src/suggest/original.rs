//! The given level, and how its variants compare with it.

use sokoforge_engine::{Claim, Level, Move, Point, Score, Square, Tile};
use sokoforge_ideas::{Ruling, Rulings};
use sokoforge_solver::{Meter, Solution, Verdict};

use super::edit::{Edit, Kind, edited};
use super::margin::{self, MARGIN};
use super::weigh::{decide, gain, weigh};
use super::{Aim, CannotSuggest, Suggestion, Wish};
use crate::figure::Looks;
use crate::{Rating, rate};

/// The most nodes for the level's own verdict, where the work can go on without one.
const GLANCE_NODES: u64 = 300_000;
/// The most nodes for ruling on one claim.
pub(crate) const CLAIM_NODES: u64 = 300_000;
/// Keeping a longer list varied would cost more than finding it.
const MOST_SUGGESTIONS: usize = 100;
/// A level with fewer pushes is trivial.
const LEAST_PUSHES: usize = 2;

// Merit is counted in points of difficulty.
/// About what a level gains when its pushes and box changes grow by a factor of e.
const POINTS_PER_GROWTH: f64 = 20.0;
/// What each edit must gain to be worth making.
const EDIT_PRICE: f64 = 1.5;
/// What a repair pays for each step by which it moves something.
const REPAIR_STEP_PRICE: f64 = 3.0;
/// What puts a variant behind all others: an easier level that has lost most of its pushes, or a closed
/// bypass that has cost the designer's solution.
const LAST_RESORT: f64 = 1000.0;
/// For moving a goal out of a figure, which is twice as much if no other figure results, and for
/// spoiling the room's symmetry.
const FIGURE_PRICE: f64 = 2.0;
const SYMMETRY_PRICE: f64 = 2.0;
/// New floor by a wall makes the squares there look less dead. That adds traps, and much to the rating,
/// but seldom changes the puzzle.
const NICHE_PRICE: f64 = 25.0;
/// A bypass is closed best by a wall in a doorway, which leaves the rooms as they are.
const DOORWAY_BONUS: f64 = 6.0;
/// The designer wants the level that they meant, so a harder one counts for little there.
const IDEA_DIFFICULTY_WEIGHT: f64 = 0.25;

pub(super) struct Original<'a> {
    pub(super) level: &'a Level,
    has_margin: bool,
    pub(super) wish: &'a Wish,
    pub(super) aim: Aim,
    pub(super) verdict: Verdict,
    /// Its solution, or else moves that once solved it.
    pub(super) lead: Option<Vec<Move>>,
    /// Those of its solution, or else of the one that is stored with it.
    pushes: usize,
    rating: Option<Rating>,
    /// What [`rate`] gives by itself, where that is an estimate from a longer solution.
    rough: Option<Rating>,
    /// The claims that a variant has to answer to.
    rulings: Rulings,
    looks: Looks,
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
        has_margin: bool,
        leads: &[Vec<Move>],
        wish: &'a Wish,
        meter: &mut Meter<'_>,
    ) -> Result<Self, CannotSuggest> {
        let needs_verdict = wish.aim != Some(Aim::Solvable) && !wish.lists_all;
        let nodes = if needs_verdict { u64::MAX } else { GLANCE_NODES };
        let mut verdict = decide(level, leads, nodes, meter);
        let (mut lead, mut rating) = (leads.first().cloned(), None);
        let mut rulings = Rulings(
            wish.intent.requirements.iter().map(|it| (it.clone(), Ruling::Holds)).collect(),
        );
        let aim = match (&mut verdict, wish.aim) {
            (Verdict::Solved(_), Some(Aim::Solvable)) if !wish.lists_all => {
                return Err(CannotSuggest::AlreadySolvable);
            }
            (Verdict::Solved(solution), aim) => {
                (*solution, rating) = weigh(level, solution.clone(), &|_| true, meter);
                lead = Some(solution.moves.clone());
                let known = Vec::from_iter(lead.iter().chain(leads).cloned());
                let idea = if wish.lists_all { Vec::new() } else { wish.intent.idea(level) };
                rulings = Rulings::of(level, idea, &known, CLAIM_NODES, meter);
                match (aim, rulings.bypasses().next().is_some()) {
                    (None | Some(Aim::Idea), true) => Aim::Idea,
                    (Some(Aim::Idea), _) if rulings.0.is_empty() => {
                        return Err(CannotSuggest::NoIdea);
                    }
                    (Some(Aim::Idea), _) => return Err(CannotSuggest::NoBypass),
                    _ => aim.unwrap_or(Aim::Harder),
                }
            }
            (_, Some(Aim::Solvable)) | (Verdict::Unsolvable(_), None) => Aim::Solvable,
            _ if wish.lists_all => Aim::Solvable,
            (Verdict::Unsolvable(_), Some(_)) => return Err(CannotSuggest::Unsolvable),
            (Verdict::Unknown(stop), _) => return Err(CannotSuggest::Undecided(*stop)),
        };
        if aim != Aim::Idea {
            rulings.0.retain(|(claim, ruling)| {
                ruling.bypass().is_none() && wish.intent.requirements.contains(claim)
            });
        }
        let mut rough = None;
        if matches!(aim, Aim::Harder | Aim::Easier)
            && !wish.lists_all
            && rating.is_some_and(|it| !it.is_exact)
        {
            let rated = rate(level, leads, &meter.part(meter.nodes_left() / 4));
            (rough, _) = (rated.rating, meter.charge(rated.nodes));
        }
        // What a front end remembers besides must not change the order of repairs.
        let own = if matches!(verdict, Verdict::Solved(_)) { &lead } else { &wish.intent.solution };
        let (pushes, looks) =
            (own.as_deref().map_or(0, |it| Score::of(it).pushes), Looks::of(level.draft()));
        Ok(Self {
            level,
            has_margin,
            wish,
            aim,
            verdict,
            lead,
            pushes,
            rating,
            rough,
            rulings,
            looks,
        })
    }

    pub(super) fn count(&self) -> usize {
        self.wish.count.min(MOST_SUGGESTIONS)
    }

    /// Where the given board's first square is.
    fn given_corner(&self) -> Point {
        if self.has_margin { MARGIN } else { Point::default() }
    }

    /// Whether a square is one of the given board's.
    pub(super) fn has(&self, square: Square) -> bool {
        !self.has_margin || !self.level.draft().is_edge(square)
    }

    /// Whether a variant's pushes tell that it will do, as far as the locks and the claims go.
    pub(super) fn is_unbound(&self) -> bool {
        self.rulings.0.is_empty() && !self.wish.locks.solution
    }

    /// The level after some edits. `None` if the locks forbid that.
    pub(super) fn variant(&self, edits: &[Edit]) -> Option<Level> {
        let (level, locks) = (edited(self.level, edits)?, &self.wish.locks);
        let keeps_squares =
            locks.squares.iter().all(|&it| level.draft().get(it) == self.level.draft().get(it));
        (keeps_squares
            && !self.named().any(|it| {
                level.draft().get(it) == Tile::Wall && self.level.draft().get(it) != Tile::Wall
            })
            && (!locks.solution || edits.is_empty() || self.keeps_solution(&level)))
        .then_some(level)
    }

    /// The squares that requirements name, which have to stay floor.
    pub(super) fn named(&self) -> impl Iterator<Item = Square> {
        self.wish.intent.requirements.iter().flat_map(Claim::squares)
    }

    fn keeps_solution(&self, level: &Level) -> bool {
        self.wish
            .intent
            .solution
            .as_ref()
            .is_some_and(|moves| level.start().solved_by(moves).is_some())
    }

    /// Whether a variant with at best so many pushes can serve the aim.
    pub(super) fn allows(&self, pushes: usize) -> bool {
        pushes >= if self.aim == Aim::Easier { LEAST_PUSHES } else { 1 }
    }

    /// Whether a variant is sure to fail a claim, by moves that are at hand.
    pub(super) fn is_bypassed(&self, level: &Level, solution: &Solution) -> bool {
        let working = self.rulings.bypasses().filter_map(|moves| level.start().solved_by(moves));
        let avoids =
            |moves: &[Move]| self.rulings.0.iter().any(|(claim, _)| !claim.is_met_by(level, moves));
        avoids(&solution.moves) || working.into_iter().any(|moves| avoids(&moves))
    }

    /// Whether all claims hold for a variant, but for those that are unsettled for the level too.
    pub(super) fn is_answered_by(
        &self,
        level: &Level,
        solution: &Solution,
        meter: &mut Meter<'_>,
    ) -> bool {
        let after = self.rulings.after(level, &solution.moves, CLAIM_NODES, meter);
        self.rulings.beside(&after).all(|pair| match pair {
            (Ruling::Unknown(_), Ruling::Unknown(_)) => self.aim != Aim::Idea,
            (_, new) => *new == Ruling::Holds,
        })
    }

    /// Whether a variant with this rating serves the aim.
    pub(super) fn is_served_by(&self, rating: Rating) -> bool {
        let mut gains = [self.rating, self.rough.or(self.rating)]
            .into_iter()
            .map(|own| own.map_or(0, |own| gain(own, rating)));
        self.allows(rating.score.pushes)
            && match self.aim {
                Aim::Harder => gains.all(|gain| gain > 0),
                Aim::Easier => gains.all(|gain| gain < 0),
                _ => true,
            }
    }

    /// Whether a variant's solution is shorter only because it has been optimised for longer.
    pub(super) fn is_outdone_by(&self, solution: &Solution) -> bool {
        self.aim == Aim::Easier
            && self.rating.is_some_and(|it| !it.is_exact)
            && solution.score().pushes < self.pushes
            && self.level.start().solved_by(&solution.moves).is_some()
    }

    /// What a variant loses in merit by what it spoils.
    pub(super) fn blemish(&self, level: &Level) -> f64 {
        let (old, new) = (&self.looks, Looks::of(level.draft()));
        let is_moved = old.has_figure && !new.has_goals_of(old);
        let costs_solution =
            self.aim == Aim::Idea && self.wish.intent.is_intended && !self.keeps_solution(level);
        FIGURE_PRICE * (f64::from(is_moved) + f64::from(is_moved && !new.has_figure))
            + SYMMETRY_PRICE * f64::from(old.has_symmetric_room && !new.has_symmetric_room)
            + LAST_RESORT * f64::from(costs_solution)
    }

    /// What a variant's merit is likely to be, from its pushes alone or with its solution.
    pub(super) fn promise(&self, edits: &[Edit], pushes: usize, moves: Option<&[Move]>) -> f64 {
        let effort = moves
            .map_or(growth(pushes), |moves| (growth(pushes) + growth(box_changes(moves))) / 2.0);
        self.merit(edits, pushes, POINTS_PER_GROWTH * effort)
    }

    /// What suggestions are ranked by.
    pub(super) fn merit(&self, edits: &[Edit], pushes: usize, difficulty: f64) -> f64 {
        let price = EDIT_PRICE * edits.len() as f64;
        let steps: f64 = edits.iter().map(|edit| f64::from(edit.reach().max(1))).sum();
        match self.aim {
            Aim::Harder | Aim::Smaller => {
                let niches = edits.iter().filter(|edit| edit.kind == Kind::LayFloor).count();
                difficulty - price - NICHE_PRICE * niches as f64
            }
            // Below half of the pushes, the less is lost the better.
            Aim::Easier if 2 * pushes < self.pushes => difficulty - price - LAST_RESORT,
            Aim::Easier => -difficulty - price,
            Aim::Solvable if self.pushes > 0 => {
                -POINTS_PER_GROWTH * (growth(pushes) - growth(self.pushes)).abs()
                    - REPAIR_STEP_PRICE * steps
            }
            Aim::Solvable => difficulty - REPAIR_STEP_PRICE * steps,
            Aim::Idea => {
                let doors =
                    edits.iter().filter(|edit| edit.closes_a_doorway(self.level.draft())).count();
                IDEA_DIFFICULTY_WEIGHT * difficulty - REPAIR_STEP_PRICE * steps
                    + DOORWAY_BONUS * doors as f64
            }
        }
    }

    /// Edits in words, such as "add a wall at C3 and move the box from D4 to D5".
    pub(super) fn describe(&self, edits: &[Edit]) -> String {
        match &Vec::from_iter(edits.iter().map(|edit| edit.describe(self.given_corner())))[..] {
            [first @ .., last] if !first.is_empty() => format!("{} and {last}", first.join(", ")),
            one => one.concat(),
        }
    }

    /// For a variant that results from this `deed`.
    pub(super) fn suggestion(
        &self,
        mut deed: String,
        level: Level,
        verdict: Verdict,
        difficulty: Option<u8>,
    ) -> Suggestion {
        let given = self.given_corner();
        let changed =
            level.draft().squares().filter(|&(at, tile)| tile != self.level.draft().get(at));
        let strokes = changed.map(|(at, tile)| (Point::from(at) - given, tile)).collect();
        let bare = self.has_margin.then(|| margin::taken_off(level.draft())).flatten();
        let bare =
            bare.and_then(|(draft, corner)| Some((Level::new(draft, level.rules()).ok()?, corner)));
        let (level, corner) = bare.unwrap_or((level, Point::default()));
        if let Some(initial) = deed.get_mut(..1) {
            initial.make_ascii_uppercase();
        }
        let description = format!("{deed}: {}", self.outcome(&verdict));
        Suggestion { level, corner: corner - given, strokes, description, verdict, difficulty }
    }

    fn outcome(&self, verdict: &Verdict) -> String {
        let solution = match verdict {
            Verdict::Solved(solution) => solution,
            Verdict::Unsolvable(_) => return "unsolvable".into(),
            Verdict::Unknown(_) => return "unknown".into(),
        };
        let about = |it: &Solution| if it.optimal.is_some() { "" } else { "about " };
        let (pushes, old) = (solution.score().pushes, self.pushes);
        let unit = sokoforge_engine::plural(pushes, "push");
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
