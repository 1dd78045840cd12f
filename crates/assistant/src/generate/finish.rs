//! From a judged layout to a level with its solution and rating.

use sokoforge_engine::{Claim, Draft, Level, Move, Piece, Square, Tile};
use sokoforge_ideas::{Rulings, key_events};
use sokoforge_solver::rooms::Bits;
use sokoforge_solver::{Meter, Stop, Verdict};

use super::brief::{Brief, Ground};
use super::gallery::{Generated, Lineage};
use super::judge::Judged;
use super::layout::Site;
use super::shape::Shape;
use super::tuning;
use crate::rate;

/// `None` if it is not solved in time, or its best solution leaves a box idle.
pub(super) fn finish<B: Bits>(
    brief: &Brief,
    site: &Site<B>,
    judged: &Judged<B>,
    lineage: Lineage,
    meter: &mut Meter<'_>,
) -> Result<Option<Generated>, Stop> {
    let Some(level) =
        draw(brief, site, judged).and_then(|draft| Level::new(draft, brief.rules).ok())
    else {
        return Ok(None);
    };
    let rated = rate(&level, &[], &meter.part(tuning::RATING_NODES));
    // A rating that was cut short would not be the one that the level gets later.
    meter.charge(rated.nodes + 1)?;
    let (Verdict::Solved(solution), Some(rating)) = (rated.verdict, rated.rating) else {
        return Ok(None);
    };
    if !moves_every_box(&level, &solution.moves) {
        return Ok(None);
    }
    let (shape, worth) = (Shape::of(level.draft()), judged.worth);
    Ok(Some(Generated { level, solution, rating, requirement: None, shape, worth, lineage }))
}

/// Whether a level has the idea that is asked for, if any. It then gets that as its requirement.
pub(super) fn prove_idea(brief: &Brief, made: &mut Generated, meter: &mut Meter<'_>) -> bool {
    let Some(idea) = brief.idea else { return true };
    let (level, known) = (&made.level, std::slice::from_ref(&made.solution.moves));
    let events =
        key_events(level, &made.solution.moves).into_iter().filter(|it| idea.includes(it.trick));
    let holds = |claim: &Claim| {
        Rulings::of(level, [claim.clone()], known, tuning::IDEA_NODES, meter).all_hold()
    };
    made.requirement = events.map(|event| event.claim).find(holds);
    made.requirement.is_some()
}

fn draw<B: Bits>(brief: &Brief, site: &Site<B>, judged: &Judged<B>) -> Option<Draft> {
    let (frame, Judged { layout, start, .. }) = (site.whole.frame, judged);
    let mut draft = match &brief.ground {
        Ground::Room(room) => room.clone(),
        Ground::Size { width, height } => Draft::blank((*width).into(), (*height).into()).ok()?,
    };
    let squares: Vec<Square> = draft.find(|tile| tile != Tile::Wall).collect();
    for square in squares {
        draft.set(square, if site.has_fixed_walls { Tile::Floor } else { Tile::Wall });
    }
    // A goal under the player is easy to miss.
    let player = (start.region & !layout.goals).each().chain(start.region.each()).next()?;
    for square in layout.floor.each() {
        let piece = match square {
            _ if square == player => Some(Piece::Player),
            _ if start.boxes.meets(square) => Some(Piece::Box),
            _ => None,
        };
        draft.set(frame.square(square), Tile::with(piece, layout.goals.meets(square)));
    }
    if site.has_fixed_walls {
        return Some(draft);
    }
    if brief.is_wide {
        draft = draft.widened().ok()?;
    }
    for wall in draft.needless_walls() {
        draft.set(wall, Tile::Floor);
    }
    Some(draft.trimmed())
}

fn moves_every_box(level: &Level, moves: &[Move]) -> bool {
    let mut idle: Vec<Square> = level.draft().find(Tile::has_box).collect();
    let mut position = level.start();
    for made in moves {
        if position.step(made.direction).is_some_and(|made| made.pushes) {
            idle.retain(|&square| position.pushed_from().all(|left| left != square));
        }
    }
    idle.is_empty()
}
