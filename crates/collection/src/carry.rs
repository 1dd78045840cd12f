//! Carrying moves over to another drawing of the same puzzle.

use sokoforge_engine::{Level, Move, Outcome, Point, Replay, Square, Symmetry, Tile};

/// The moves that do on `to` what some moves have done on `from`. They are replayed, so `None` is the
/// answer wherever the two are not the same puzzle after all.
pub(crate) fn carry(game: &Replay, from: &Level, to: &Level) -> Option<Vec<Move>> {
    if from == to {
        return Some(game.moves.clone());
    }
    let (width, height) = (from.draft().width().into(), from.draft().height().into());
    let (from_area, to_corner) = (area(from), corner(area(to).into_iter().map(Point::from)));
    let first_push = game.moves.iter().position(|made| made.pushes).unwrap_or(game.moves.len());
    let steps = game.moves.iter().map(|made| made.direction);
    let before_push = from.start().replay(steps.clone().take(first_push)).end.player();

    let mut carried = Vec::new();
    for symmetry in Symmetry::ALL {
        let turn = |square: Square| symmetry.point(square.into(), width, height);
        let shift = to_corner - corner(from_area.iter().copied().map(turn));
        let is_alike = |&square: &Square| {
            let (own, image) = (from.draft().get(square), to.draft().get(turn(square) + shift));
            (own.emptied(), own.has_box()) == (image.emptied(), image.has_box())
        };
        // Moves that solve nothing may be legal in a turn that does not fit the board.
        if game.outcome != Outcome::Solved && !from_area.iter().all(is_alike) {
            continue;
        }
        let turned = steps.clone().map(|step| symmetry.direction(step));
        let replay = if turn(from.player()) + shift == to.player().into() {
            to.start().replay(turned)
        } else {
            let target = (turn(before_push) + shift).square();
            let Some(walk) = target.and_then(|target| to.start().walk_to(target)) else { continue };
            to.start().replay(walk.into_iter().chain(turned.skip(first_push)))
        };
        if replay.outcome == game.outcome {
            carried.push(replay.moves);
        }
    }
    // A symmetric level fits in several ways.
    carried.into_iter().min_by_key(Vec::len)
}

/// Where the player could walk if there were no boxes.
fn area(level: &Level) -> Vec<Square> {
    level.draft().flood([level.player()], |tile| tile != Tile::Wall)
}

/// The top left corner of the rectangle around some points.
fn corner(points: impl Iterator<Item = Point>) -> Point {
    points.reduce(|a, b| Point::new(a.x.min(b.x), a.y.min(b.y))).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use sokoforge_engine::{Draft, Rules};
    use sokoforge_format::parse_moves;

    use super::*;

    fn level(draft: Draft) -> Level {
        Level::new(draft, Rules::Warehouse).unwrap()
    }

    fn carried(moves: &str, from: &str, to: Draft) -> Option<String> {
        let from = level(Draft::from_diagram(from).unwrap());
        let solution = from.start().replay(parse_moves(moves).unwrap());
        carry(&solution, &from, &level(to)).map(|moves| Move::spell(&moves))
    }

    const ROOM: &str = "######\n#@   #\n# $ .#\n#  ###\n####";

    #[test]
    fn moves_are_turned_with_the_board() {
        let room = Draft::from_diagram(ROOM).unwrap();
        let found = Symmetry::ALL.map(|it| carried("drr", ROOM, it.draft(&room).unwrap()).unwrap());
        assert_eq!(found, ["dRR", "dLL", "uRR", "uLL", "rDD", "lDD", "rUU", "lUU"]);
    }

    #[test]
    fn a_player_who_starts_elsewhere_walks_to_the_first_push() {
        let moved = Draft::from_diagram("*\n ######\n #    #\n # $ .#\n # @###\n ####").unwrap();
        assert_eq!(carried("drr", ROOM, moved).unwrap(), "luRR");
    }

    #[test]
    fn wide_boxes_are_mirrored_and_another_puzzle_takes_nothing() {
        let (wide, mirrored) = ("#######\n#@[]..#\n#######", "#######\n#..[]@#\n#######");
        assert_eq!(carried("rr", wide, Draft::from_diagram(mirrored).unwrap()).unwrap(), "LL");
        assert_eq!(carried("drr", ROOM, Draft::from_diagram(mirrored).unwrap()), None);
    }
}
