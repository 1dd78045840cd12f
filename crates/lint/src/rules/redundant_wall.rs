use sokoforge_engine::{Square, Tile};

use super::{Check, Definition, OFF};
use crate::Diagnostic;
use crate::context::Context;

pub(super) const RULE: Definition = Definition {
    name: "redundant-wall",
    default: OFF,
    summary: "A wall touches no square that is in play.",
    details: "Such walls only decorate. Walls at the corners of a room and around ornaments are kept. \
        The fix removes the others, in enclosed levels only.",
    example: "######\n#@$.##\n######",
    check: Check::Once(check),
};

fn check(context: &Context<'_>) -> Option<Diagnostic> {
    // In an open level, the outermost walls decide where the edge is.
    let (level, _) = context.puzzle.as_ref().filter(|_| !context.is_open())?;
    let walls = Some(level.draft().needless_walls()).filter(|walls| !walls.is_empty())?;
    let strokes: Vec<_> = walls.iter().map(|&wall| (wall.into(), Tile::Floor)).collect();
    let message = format!("{} can go", Square::things_at("wall", &walls));
    let fix = context.pack.paint(context.entry, &strokes).ok();
    let found = context.at_squares(walls, message, "remove what is not part of a picture");
    Some(found.with_fix("Remove the needless walls", fix.map(|(edit, _)| edit)))
}

#[cfg(test)]
mod tests {
    use crate::Rule::RedundantWall;
    use crate::harness::fixed;

    #[test]
    fn the_fix_keeps_the_solution() {
        assert_eq!(
            fixed(RedundantWall, "#######\n#######\n##@$.##\n#######\nSolution: R"),
            " #####\n #@$.#\n #####\nSolution: R"
        );
    }
}
