//! Every way that a few boxes can stand, alone in the level, and still get to goals.
//!
//! ```text
//! # $#      Neither box is frozen, but wherever one goes it shuts the player out from the other.
//! #$ #      Pulling from every choice of goals never gives this pair, so it is dead, and so is
//! #@ #      any position that contains it: without spare boxes, fewer boxes are never harder.
//! ```

use crate::Stop;
use crate::bits::Bits;
use crate::maze::{Cell, Heading, Maze, Shove, WALL};
use crate::options::Meter;
use crate::regions::Regions;
use crate::search::slide;
use crate::table::Table;
use crate::walk::Walk;

pub(crate) struct Patterns {
    alive: Table,
    size: usize,
}

const MAX_PLACEMENTS: f64 = 60_000.0;
const MAX_SIZE: usize = 4;
/// Boxes that hold each other up stand close together.
const NEIGHBOURS: usize = 6;

/// In how many ways this many boxes can stand on the live cells.
pub(crate) fn placements(maze: &Maze, boxes: u32) -> f64 {
    (0..boxes)
        .map(|placed| {
            f64::from(maze.live[0].count().saturating_sub(placed)) / f64::from(placed + 1)
        })
        .product()
}

impl Patterns {
    /// `None` if even pairs would be too many, or would show nothing.
    pub(crate) fn new(maze: &Maze, meter: &mut Meter<'_>) -> Result<Option<Self>, Stop> {
        let goals: Vec<Cell> = maze.goals.cells().collect();
        let fits = |&size: &usize| {
            size < goals.len() && maze.can_pull() && placements(maze, size as u32) <= MAX_PLACEMENTS
        };
        let Some(size) = (2..=MAX_SIZE).rfind(fits) else { return Ok(None) };
        let (mut alive, mut walk, mut pending) =
            (Table::new(maze.words, maze.words), Walk::new(maze), Vec::new());
        any_subset(&goals, size, &mut vec![0; maze.words], &mut |boxes| {
            pending.extend(
                Regions::one_cell_of_each(maze, boxes)
                    .into_iter()
                    .map(|player| (boxes.to_vec(), player)),
            );
            false
        });
        while let Some((mut boxes, player)) = pending.pop() {
            if alive.find(&boxes, player).is_some() {
                continue;
            }
            meter.spend(1 + maze.len() as u64 / 256)?;
            walk.explore(maze, &boxes, player);
            alive.insert(&boxes, &walk.region);
            for pull in boxes
                .cells()
                .flat_map(|cell| (0..4).map(move |way| Shove::new(cell, way)))
                .collect::<Vec<_>>()
            {
                let (stand, after) = maze.player_for(pull, Heading::Pull);
                if after != WALL && walk.region.has(stand) && walk.region.has(after) {
                    slide(maze, &mut boxes, pull);
                    pending.extend(
                        alive.find(&boxes, after).is_none().then(|| (boxes.clone(), after)),
                    );
                    slide(maze, &mut boxes, pull);
                }
            }
        }
        Ok(Some(Self { alive, size }))
    }

    /// Whether the box that has come to `moved` is part of a dead pattern.
    pub(crate) fn is_deadlock(
        &self,
        maze: &Maze,
        boxes: &[u64],
        moved: Cell,
        player: Cell,
    ) -> bool {
        let here = maze.squares[moved as usize];
        let mut others: Vec<Cell> = boxes.cells().filter(|&cell| cell != moved).collect();
        others.sort_by_key(|&cell| {
            maze.squares[cell as usize].x.abs_diff(here.x)
                + maze.squares[cell as usize].y.abs_diff(here.y)
        });
        others.truncate(NEIGHBOURS);
        let mut pattern = vec![0; maze.words];
        pattern.add(moved);
        any_subset(&others, self.size - 1, &mut pattern, &mut |pattern| {
            self.alive.find(pattern, player).is_none()
        })
    }

    pub(crate) fn bytes(&self) -> usize {
        self.alive.bytes()
    }
}

/// Whether a test holds for `set` with some `size` of the `cells` added.
fn any_subset(
    cells: &[Cell],
    size: usize,
    set: &mut [u64],
    test: &mut impl FnMut(&[u64]) -> bool,
) -> bool {
    if size == 0 {
        return test(set);
    }
    (0..cells.len()).any(|first| {
        set.flip(cells[first]);
        let holds = any_subset(&cells[first + 1..], size - 1, set, test);
        set.flip(cells[first]);
        holds
    })
}

#[cfg(test)]
mod tests {
    use sokoforge_engine::{Draft, Level, Rules};

    use super::*;
    use crate::{Options, Verdict, solve};

    /// Tiny levels are settled before their patterns are built, so these are checked directly.
    #[test]
    fn a_position_with_a_dead_pattern_is_never_solvable() {
        let diagram = "..    \n      \n $$$  \n.  @  ";
        let maze = Maze::of_diagram(diagram);
        let patterns = Patterns::new(&maze, &mut Meter::new(&Options::default())).unwrap().unwrap();
        let (cells, mut dead): (Vec<Cell>, _) = (maze.live[0].cells().collect(), 0);
        any_subset(&cells, 3, &mut vec![0; maze.words], &mut |boxes| {
            let is_dead = |&player: &Cell| {
                boxes.cells().any(|moved| patterns.is_deadlock(&maze, boxes, moved, player))
            };
            for player in Regions::one_cell_of_each(&maze, boxes).into_iter().filter(is_dead) {
                let mut draft = Draft::from_diagram(diagram).unwrap();
                for (cell, &square) in (0..).zip(&maze.squares).skip(1) {
                    let piece = (cell == player)
                        .then_some(sokoforge_engine::Piece::Player)
                        .or(boxes.has(cell).then_some(sokoforge_engine::Piece::Box));
                    draft.set(square, sokoforge_engine::Tile::with(piece, maze.goals.has(cell)));
                }
                let verdict =
                    solve(&Level::new(draft, Rules::Classic).unwrap().start(), &Options::default())
                        .verdict;
                assert!(matches!(verdict, Verdict::Unsolvable(_)));
                dead += 1;
            }
            false
        });
        assert!(dead > 10);
    }
}
