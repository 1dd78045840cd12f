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
    check: Check::Level(check),
};

fn check(context: &Context<'_>) -> Vec<Diagnostic> {
    let Some((level, _)) = &context.puzzle else { return Vec::new() };
    // In an open level, the outermost walls decide where the edge is.
    if context.is_open() {
        return Vec::new();
    }
    let walls = level.draft().needless_walls();
    if walls.is_empty() {
        return Vec::new();
    }
    let strokes: Vec<_> = walls.iter().map(|&wall| (wall.into(), Tile::Floor)).collect();
    let message = format!(
        "the wall{} at {} can go",
        if walls.len() == 1 { "" } else { "s" },
        Square::list(&walls)
    );
    let fix = context.pack.paint(context.entry, &strokes).ok();
    vec![
        context
            .at_squares(walls, message, "remove what is not part of a picture")
            .with_fix("Remove the needless walls", fix.map(|(edit, _)| edit)),
    ]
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
