//! Levels with one more box or wall.

use fastrand::Rng;
use sokoforge_benchmarks::Outcome;
use sokoforge_engine::{Draft, Level, Rules, Square, Tile};
use sokoforge_solver::{Options, Verdict, refute};

use crate::backwards;

/// With a box on a square that a solution never touches, so that the level stays solvable. If the solution
/// uses all the floor, the box takes the place of an inner wall.
pub(crate) fn with_spare_box(draft: &Draft, random: &mut Rng) -> Outcome<Draft> {
    let (mut position, mut used) =
        (Level::new(draft.clone(), Rules::Classic)?.start(), draft.clone());
    let Verdict::Solved(solution) = sokoforge_solver::solve(&position, &Options::default()).verdict
    else {
        return Err("a level that is to get a spare box was not solved".into());
    };
    for square in draft.beyond_walls().unwrap_or_default() {
        used.set(square, Tile::Wall);
    }
    for step in solution.moves {
        position.step(step.direction);
        for square in position.draft().find(|tile| tile.piece().is_some()) {
            used.set(square, Tile::Wall);
        }
    }
    let (unused, mut spared) =
        (used.find(|tile| tile == Tile::Floor).collect::<Vec<_>>(), draft.clone());
    let square = random.choice(unused).or_else(|| random.choice(inner_walls(draft)));
    spared.set(square.ok_or("a level has no room for a spare box")?, Tile::Box);
    Ok(spared)
}

/// Those that border on the floor, and without which the level is still closed.
fn inner_walls(draft: &Draft) -> Vec<Square> {
    let reach =
        |draft: &Draft| draft.flood(draft.find(Tile::has_player), |tile| tile != Tile::Wall).len();
    let is_inner = |&wall: &Square| {
        let mut opened = draft.clone();
        opened.set(wall, Tile::Floor);
        opened.beyond_walls().is_some() && reach(&opened) == reach(draft) + 1
    };
    draft.find(|tile| tile == Tile::Wall).filter(is_inner).collect()
}

/// With one more tile inside the walls, where it does not lose the level at a glance.
pub(crate) fn with_one_more(tile: Tile, draft: &Draft, rules: Rules, random: &mut Rng) -> Draft {
    let outside = draft.beyond_walls().unwrap_or_default();
    loop {
        let mut edited = draft.clone();
        backwards::drop_tile(&mut edited, tile, random);
        let is_inside = outside.iter().all(|&it| edited.get(it) == Tile::Floor);
        if is_inside
            && Level::new(edited.clone(), rules).is_ok_and(|it| refute(&it.start()).is_none())
        {
            return edited;
        }
    }
}
