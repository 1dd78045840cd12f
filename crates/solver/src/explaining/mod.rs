//! Why a level cannot be solved, in a sentence and squares, where its proof has none.
//!
//! ```text
//! ########    Under classic rules without spare boxes, taking boxes away only helps: if a group of
//! #@$ $..#    them cannot all reach goals with the others gone, it is to blame. Elsewhere a box may
//! ########    be needed to push or to spare another, so goals are taken away instead.
//! ```

mod culprits;
#[cfg(test)]
mod tests;
mod trials;
mod tuning;

use sokoforge_engine::{Direction, Draft, Level, Rules, Square, Tile};

use self::culprits::Culprits;
use crate::board::analysis::Analysis;
use crate::limits::{Meter, Options};
use crate::verdict::{Proof, ProofKind, cannot_reach_goals};

/// Gives the proof that `level` is unsolvable a sentence and squares. One that had squares without a
/// search comes back as it is.
///
/// After a search, the squares are those of boxes that cannot all reach goals even with the others
/// gone. With spare boxes and under warehouse rules they are goals that cannot be covered at once,
/// unless the search itself has named boxes.
/// If a limit of `options` is reached, they are the fewest that are proved by then, and
/// [`Proof::is_minimal`] is false. A level that starts covered names all its boxes on goals.
///
/// ```
/// use sokoforge_engine::{Draft, Level, Rules, Square};
/// use sokoforge_solver::{Options, Verdict, explain, solve};
///
/// let draft = Draft::from_diagram("@$ $..\n ####\n $.").ok_or("not a board")?;
/// let (level, options) = (Level::new(draft, Rules::Classic)?, Options::default());
/// let Verdict::Unsolvable(proof) = solve(&level.start(), &options).verdict else { panic!() };
/// assert_eq!(Square::list(&explain(&level, proof, &options).squares), "B1 and D1");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn explain(level: &Level, proof: Proof, options: &Options) -> Proof {
    let fuller = match proof.kind {
        _ if !proof.invites_explanation() => None,
        ProofKind::NoGoal => goalless(level.draft()),
        ProofKind::SealedOff => sealed_off(level),
        _ => Some(covered_start(level.draft()).unwrap_or_else(|| blame(level, &proof, options))),
    };
    fuller.unwrap_or(proof)
}

fn goalless(draft: &Draft) -> Option<Proof> {
    let boxes: Vec<Square> = draft.find(Tile::has_box).collect();
    if boxes.is_empty() {
        return None;
    }
    let reason = format!("there is no goal for {}", Square::things_at("box", &boxes));
    Some(Proof::new(ProofKind::NoGoal, reason, boxes))
}

/// Names what is out of reach, and the frozen boxes that border on it.
fn sealed_off(level: &Level) -> Option<Proof> {
    let (draft, analysis) = (level.draft(), Analysis::new(level));
    let frozen: Vec<Square> =
        draft.find(Tile::has_box).filter(|&at| analysis.is_frozen(at)).collect();
    let mut beyond = draft.clone();
    for &square in &frozen {
        beyond.set(square, Tile::Wall);
    }
    for square in beyond.flood([level.player()], |tile| tile != Tile::Wall) {
        beyond.set(square, Tile::Wall);
    }
    let sealed =
        |tile| beyond.find(move |other| other == tile).filter(|&at| analysis.is_inside(at));
    let mut squares: Vec<Square> = sealed(Tile::Goal).collect();
    let mut lost = Square::things_at("goal", &squares);
    if squares.is_empty() {
        squares.extend(sealed(Tile::Box));
        lost = Square::things_at("box", &squares) + ", which leaves too few for the goals";
    }
    let mut pocket = beyond.flood(squares.iter().copied(), |tile| tile != Tile::Wall);
    pocket.sort_unstable();
    let borders = |&square: &Square| {
        let mut around = Direction::ALL.into_iter().filter_map(|way| draft.neighbour(square, way));
        around.any(|next| pocket.binary_search(&next).is_ok())
    };
    let seal: Vec<Square> = frozen.into_iter().filter(borders).collect();
    let verb = match seal.len() {
        0 => return None,
        1 => "seals",
        _ => "seal",
    };
    let reason =
        format!("{} can never move, and {verb} off {lost}", Square::things_at("box", &seal));
    squares.extend(seal);
    squares.sort_unstable();
    Some(Proof::new(ProofKind::SealedOff, reason, squares))
}

/// Here no group is to blame: each is on its goals already, and any box might make the one push.
fn covered_start(draft: &Draft) -> Option<Proof> {
    let goals: Vec<Square> = draft.find(Tile::is_goal).collect();
    if goals.iter().any(|&goal| !draft.get(goal).has_box()) {
        return None;
    }
    let reason = format!(
        "{} {} covered at the start, but a push must be made, and no push leads back to that",
        Square::things_at("goal", &goals),
        if goals.len() == 1 { "is" } else { "are" },
    );
    Some(Proof::new(ProofKind::Exhausted, reason, goals))
}

fn blame(level: &Level, known: &Proof, options: &Options) -> Proof {
    let by_box = level.rules() == Rules::Classic && level.spare_boxes() == 0;
    let is_suspect = if by_box { Tile::has_box } else { Tile::is_goal };
    let is_lost = if by_box { trials::are_boxes_lost } else { trials::are_goals_lost };
    let mut suspects: Vec<Square> = level.draft().find(is_suspect).collect();
    let (all, survey) = (suspects.len(), tuning::survey_nodes(options.limits.node_limit));
    let (meter, _thread) = (&mut Meter::new(options), options.monitor.own_thread());
    if by_box && !known.squares.is_empty() {
        suspects.clone_from(&known.squares);
    } else if by_box && all > tuning::FEW_BOXES {
        suspects = trials::lost_neighbours(level, survey, meter).unwrap_or(suspects);
    }
    let trial = |group: &[Square], meter: &mut Meter<'_>| is_lost(level, group, meter);
    let Culprits { squares, is_minimal } = Culprits::among(suspects, &trial, survey, meter);

    let (count, is_whole) = (squares.len(), squares.len() == all);
    let every = if count == 2 { "both" } else { "all" };
    let goals = Square::things_at("goal", &squares);
    let mut reason = match (by_box, count) {
        (true, _) => cannot_reach_goals(&squares),
        (false, 1) => format!("{goals} can never be covered"),
        (false, _) => format!("{goals} cannot {every} be covered at once"),
    };
    if by_box && !is_whole {
        reason += ", even with the other boxes gone";
    }
    match count {
        1 => {}
        _ if !is_minimal => reason += "; fewer may be to blame",
        2 if by_box => reason += "; either can alone",
        2 => reason += "; either can",
        _ if by_box => reason += "; without any one of them, the rest can",
        _ => reason += &format!("; any {} of them can", count - 1),
    }
    Proof { is_minimal, ..Proof::new(ProofKind::Exhausted, reason, squares) }
}
