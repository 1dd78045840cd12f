//! Macro moves: everywhere one box can go while the others stand still.
//!
//! ```text
//! ########      One hop takes the box to any `o`. A solution of hundreds of
//! #@$ooo #      pushes becomes a few dozen hops.
//! # ooooo#
//! ```

use crate::bits::Bits;
use crate::cuts::{Cuts, ways};
use crate::maze::{Cell, Heading, Maze, Shove, WALL, Way};

/// A box goes from one cell to another, and the player ends up beside it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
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
    pub(crate) length: u32,
    before: u32,
}

pub(crate) struct Routes {
    /// Fewest shoves first. The first is where the box stands.
    pub(crate) stops: Vec<Stop>,
    pub(crate) cuts: Cuts,
    seen: Vec<u8>,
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
        Self { stops: Vec::new(), cuts: Cuts::default(), seen: vec![0; maze.len()] }
    }

    /// Follows the box on `from` over the `live` cells. `others` holds all boxes but that one.
    pub(crate) fn explore(
        &mut self,
        maze: &Maze,
        heading: Heading,
        others: &[u64],
        from: Cell,
        player: Cell,
        live: &[u64],
    ) {
        self.cuts.survey(maze, others, player);
        self.stops.drain(..).for_each(|stop| self.seen[stop.cell as usize] = 0);
        let sides =
            if self.cuts.is_reached(from) { self.cuts.sides(maze, from, player) } else { 0 };
        self.stops.push(Stop { cell: from, side: 0, sides, length: 0, before: 0 });
        self.seen[from as usize] = sides;
        let mut done = 0;
        while let Some(&Stop { cell, sides, length, .. }) = self.stops.get(done) {
            for side in ways(sides) {
                let shove = Shove::new(cell, way_of(side, heading));
                let (to, (_, player)) =
                    (maze.next(cell, shove.way()), maze.player_for(shove, heading));
                if self.cuts.is_reached(to)
                    && self.cuts.is_reached(player)
                    && live.has(to)
                    && self.seen[to as usize] >> side & 1 == 0
                {
                    let sides = self.cuts.sides(maze, to, player);
                    self.seen[to as usize] |= sides;
                    self.stops.push(Stop {
                        cell: to,
                        side: side as u8,
                        sides,
                        length: length + 1,
                        before: done as u32,
                    });
                }
            }
            done += 1;
        }
    }

    /// The shoves of a hop, if it can be made. `boxes` is left as it was.
    pub(crate) fn shoves(
        &mut self,
        maze: &Maze,
        heading: Heading,
        boxes: &mut [u64],
        player: Cell,
        hop: Hop,
        live: &[u64],
    ) -> Option<Vec<Shove>> {
        if !boxes.has(hop.from) || hop.to == WALL {
            return None;
        }
        boxes.flip(hop.from);
        self.explore(maze, heading, boxes, hop.from, player, live);
        boxes.flip(hop.from);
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
}

/// A box is pushed away from the player's side, and pulled towards it.
fn way_of(side: Way, heading: Heading) -> Way {
    if heading == Heading::Push { side ^ 2 } else { side }
}
