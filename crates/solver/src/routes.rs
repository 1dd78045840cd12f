//! Macro moves: everywhere one box can go while the others stand still.
//!
//! ```text
//! ########      One hop takes the box to any `o`. A solution of hundreds of
//! #@$ooo #      pushes becomes a few dozen hops.
//! # ooooo#
//! ```

use crate::bits::{Bits, ones};
use crate::maze::{Cell, Heading, Maze, Shove, Way};
use crate::obstacles::Obstacles;
use crate::walk::Walk;

/// A box goes from one cell to another, and the player ends up beside it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Hop {
    pub(crate) from: Cell,
    pub(crate) to: Cell,
    pub(crate) side: u8,
}

#[derive(Clone, Copy)]
pub(crate) struct Stop {
    pub(crate) cell: Cell,
    /// Where the player is, and all the sides that he can walk to.
    pub(crate) side: u8,
    sides: u8,
    /// What the box does to the floor there.
    pub(crate) more_pieces: i8,
    pub(crate) closed_loops: u8,
    pub(crate) length: u32,
    before: u32,
}

pub(crate) struct Routes {
    /// Fewest shoves first. The first is where the box stands.
    pub(crate) stops: Vec<Stop>,
    obstacles: Obstacles,
    seen: Vec<u8>,
    walk: Walk,
}

impl Hop {
    pub(crate) fn player(self, maze: &Maze) -> Cell {
        maze.next(self.to, self.side.into())
    }

    /// Makes the hop, or takes it back.
    pub(crate) fn apply(self, boxes: &mut [u64]) {
        boxes.flip(self.from);
        boxes.flip(self.to);
    }
}

impl Routes {
    pub(crate) fn new(maze: &Maze) -> Self {
        Self {
            stops: Vec::new(),
            obstacles: Obstacles::new(maze),
            seen: vec![0; maze.len()],
            walk: Walk::new(maze),
        }
    }

    /// Sets the position that routes are found in.
    pub(crate) fn survey(&mut self, boxes: &[u64]) {
        self.obstacles.survey(boxes);
    }

    /// Follows the box on `from` over the `live` cells, for a player who can walk in `home`. Returns
    /// whether it can move at all.
    pub(crate) fn explore(
        &mut self,
        maze: &Maze,
        heading: Heading,
        from: Cell,
        home: &[u64],
        live: &[u64],
    ) -> bool {
        let Self { stops, obstacles, seen, .. } = self;
        // The sides from which there is room for a push or a pull.
        let with_room = |obstacles: &Obstacles, cell: Cell, sides: u8| match heading {
            Heading::Push => sides & opposites(obstacles.free_ways(cell)),
            Heading::Pull => ones(sides)
                .filter(|&side| obstacles.is_free(maze.next(cell, side), side))
                .map(|side| 1 << side)
                .sum(),
        };
        stops.drain(..).for_each(|stop| seen[stop.cell as usize] = 0);
        let sides =
            (0..4).fold(0, |sides, way| sides | u8::from(home.has(maze.next(from, way))) << way);
        if !ones(with_room(obstacles, from, sides))
            .any(|side| live.has(maze.next(from, way_of(side, heading))))
        {
            return false;
        }
        obstacles.without(from, |obstacles| {
            let effect = obstacles.effect(from);
            let (more_pieces, closed_loops) = (effect.more_pieces, effect.closed_loops);
            stops.push(Stop {
                cell: from,
                side: 0,
                sides,
                more_pieces,
                closed_loops,
                length: 0,
                before: 0,
            });
            seen[from as usize] = sides;
            let mut done = 0;
            while let Some(&Stop { cell, sides, length, .. }) = stops.get(done) {
                let around = &maze.neighbours[cell as usize];
                let is_new = |side: Way| {
                    let to = around[way_of(side, heading)];
                    u8::from(live.has(to) & (seen[to as usize] >> side & 1 == 0)) << side
                };
                // Which ways are new cannot be predicted, so all four are tested without a branch.
                let new = is_new(0) | is_new(1) | is_new(2) | is_new(3);
                for side in ones(with_room(obstacles, cell, sides) & new) {
                    let to = around[way_of(side, heading)];
                    let effect = obstacles.effect(to);
                    seen[to as usize] |= effect.sides[side];
                    stops.push(Stop {
                        cell: to,
                        side: side as u8,
                        sides: effect.sides[side],
                        more_pieces: effect.more_pieces,
                        closed_loops: effect.closed_loops,
                        length: length + 1,
                        before: done as u32,
                    });
                }
                done += 1;
            }
        });
        true
    }

    /// The shoves of a hop in any position, if it can be made.
    pub(crate) fn shoves(
        &mut self,
        maze: &Maze,
        heading: Heading,
        boxes: &[u64],
        player: Cell,
        hop: Hop,
        live: &[u64],
    ) -> Option<Vec<Shove>> {
        if !boxes.has(hop.from) {
            return None;
        }
        self.survey(boxes);
        self.walk.explore(maze, boxes, player);
        let home = std::mem::take(&mut self.walk.region);
        self.explore(maze, heading, hop.from, &home, live);
        self.walk.region = home;
        let last = self
            .stops
            .iter()
            .find(|stop| stop.cell == hop.to && stop.sides >> hop.side & 1 != 0)?;
        let trail = std::iter::successors(Some(last), |stop| self.stops.get(stop.before as usize))
            .take(last.length as usize);
        let mut shoves: Vec<Shove> = trail
            .map(|stop| {
                Shove::new(self.stops[stop.before as usize].cell, way_of(stop.side.into(), heading))
            })
            .collect();
        shoves.reverse();
        Some(shoves)
    }

    /// The cells from which one more box could be pushed to one of `targets` in this position, if the
    /// player were on the right side of it to begin with.
    pub(crate) fn feeders(&mut self, maze: &Maze, targets: &[u64]) -> Vec<u64> {
        let (obstacles, mut found, mut seen) =
            (self.obstacles.whole(), targets.to_vec(), vec![0u8; maze.len()]);
        let mut pending: Vec<(Cell, u8)> = targets.cells().map(|cell| (cell, 0b1111)).collect();
        while let Some((cell, sides)) = pending.pop() {
            for way in ones(sides) {
                let from = maze.next(cell, way);
                if obstacles.is_free(cell, way)
                    && obstacles.is_free(from, way)
                    && seen[from as usize] >> way & 1 == 0
                {
                    let sides = obstacles.effect(from).sides[way];
                    seen[from as usize] |= sides;
                    found.add(from);
                    pending.push((from, sides));
                }
            }
        }
        found
    }
}

fn opposites(ways: u8) -> u8 {
    (ways << 2 | ways >> 2) & 0b1111
}

/// A box is pushed away from the player's side, and pulled towards it.
fn way_of(side: Way, heading: Heading) -> Way {
    if heading == Heading::Push { side ^ 2 } else { side }
}
