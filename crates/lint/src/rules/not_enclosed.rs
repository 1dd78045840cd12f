use sokoforge_engine::{Direction, Draft, Point, Square, Tile};

use super::{Check, Definition, ERROR};
use crate::Diagnostic;
use crate::context::Context;

pub(super) const RULE: Definition = Definition {
    name: "not-enclosed",
    default: ERROR,
    summary: "The player can walk to the edge of the board.",
    details: "Boxes are ignored, since they can move. Sokoforge treats the edge as a wall, but most \
        programs refuse such a level. A missing corner is no gap, because the player cannot step \
        diagonally.",
    example: "## ##\n#@$.#\n#####",
    check: Check::Once(check),
};

/// A board with more gaps than this has no outer wall to speak of.
const MAX_GAPS: usize = 8;

fn check(context: &Context<'_>) -> Option<Diagnostic> {
    if !context.has_sure_shape() || !context.is_open() {
        return None;
    }
    let (mut draft, mut gaps) = (context.entry.draft().clone(), Vec::new());
    while gaps.len() < MAX_GAPS
        && let Some(gap) = find_gap(&draft)
    {
        for &square in &gap {
            draft.set(square, Tile::Wall);
        }
        gaps.extend(gap);
    }
    gaps.sort_unstable();
    let message = format!("the player can walk out of the level at {}", Square::list(&gaps));
    Some(context.at_squares(gaps, message, "close the gap with a wall (#)"))
}

/// The narrows that the shortest way out passes last. They need not be on the edge:
///
/// ```text
/// ##   ##
/// ###x###
/// #  @  #
/// ```
fn find_gap(draft: &Draft) -> Option<Vec<Square>> {
    let reached = draft.flood(draft.find(Tile::has_player), |tile| tile != Tile::Wall);
    // The way back from the nearest exit passes only squares that were reached before it.
    let reached = &reached[..=reached.iter().position(|&square| draft.is_edge(square))?];
    let exit = *reached.last()?;
    let index =
        |square: Square| usize::from(square.y) * usize::from(draft.width()) + usize::from(square.x);
    let mut order = vec![u32::MAX; draft.tiles().len()];
    for (&square, rank) in reached.iter().zip(0..) {
        order[index(square)] = rank;
    }
    let inwards = |&square: &Square| {
        let earlier = Direction::ALL
            .into_iter()
            .filter_map(|way| draft.neighbour(square, way))
            .min_by_key(|&next| order[index(next)]);
        earlier.filter(|_| !draft.get(square).has_player())
    };
    let mut narrowest: Option<Vec<Square>> = None;
    for square in std::iter::successors(Some(exit), inwards) {
        // Past the first piece, narrows are part of the puzzle.
        if narrowest.is_some() && draft.get(square) != Tile::Floor {
            break;
        }
        let spans = [Direction::Left, Direction::Up]
            .into_iter()
            .filter_map(|way| between_walls(draft, square, way));
        match (spans.min_by_key(Vec::len), &narrowest) {
            (Some(span), _) if square == exit && span.len() <= 2 => return Some(span),
            (Some(span), Some(best)) if span.len() == best.len() => {}
            (Some(span), best) if best.as_ref().is_none_or(|best| span.len() < best.len()) => {
                narrowest = Some(span)
            }
            (_, Some(_)) => break,
            (_, None) => {}
        }
    }
    Some(narrowest.filter(|span| span.len() <= 2).unwrap_or_else(|| vec![exit]))
}

/// The squares in line with this one, if a wall ends them on both sides.
fn between_walls(draft: &Draft, square: Square, way: Direction) -> Option<Vec<Square>> {
    let mut span = vec![square];
    for way in [way, way.opposite()] {
        let mut point = Point::from(square).step(way);
        while draft.get(point) != Tile::Wall {
            span.push(point.square().filter(|&next| draft.contains(next))?);
            point = point.step(way);
        }
    }
    Some(span)
}

#[cfg(test)]
mod tests {
    use crate::Rule::NotEnclosed;
    use crate::harness::check;

    #[test]
    fn a_gap_is_found_on_every_side() {
        check(NotEnclosed, "#####\n @$.#\n## ##", &["not-enclosed [ ] A2 C3"]);
        check(NotEnclosed, "######\n#@$.\n######", &["not-enclosed [] F2"]);
        check(NotEnclosed, "##@##\n# $ #\n# . #\n#####", &["not-enclosed [@] C1"]);
    }

    #[test]
    fn a_gap_in_a_recess_is_found_where_it_is() {
        check(NotEnclosed, "##   ##\n### ###\n# @$. #\n#######", &["not-enclosed [ ] D2"]);
        check(NotEnclosed, "  *\n  *\n## ##\n#@$.#\n#####", &["not-enclosed [ ] C3"]);
    }

    #[test]
    fn missing_corners_are_no_gaps() {
        check(NotEnclosed, " ###\n#@$.#\n ###", &[]);
    }
}
