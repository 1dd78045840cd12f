//! Macro moves: everywhere one box can go while the others stand still.
//!
//! ```text
//! ########      One macro move takes the box to any `o`. A solution of hundreds of
//! #@$ooo #      pushes becomes a few dozen macro moves.
//! # ooooo#
//! ```

use crate::board::obstacles::Obstacles;
use crate::board::walk::Walk;
use crate::board::{ALL_WAYS, Board, Cell, CellSet, Cells, Heading, Way, ones, opposite};
use crate::rules::BoxMove;

/// A box goes from one cell to another, and the player ends up beside it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct MacroMove {
    pub(crate) from: Cell,
    pub(crate) to: Cell,
    pub(crate) side: u8,
}

#[derive(Clone, Copy)]
pub(crate) struct Waypoint {
    pub(crate) cell: Cell,
    /// Where the player is, and all the sides that he can walk to.
    pub(crate) side: u8,
    pub(crate) sides: u8,
    /// What the box does to the floor there.
    pub(crate) more_pieces: i8,
    pub(crate) closed_loops: u8,
    pub(crate) length: u32,
    before: u32,
}

pub(crate) struct Routes {
    /// Fewest moves first. The first is where the box stands.
    pub(crate) waypoints: Vec<Waypoint>,
    obstacles: Obstacles,
    seen: Vec<u8>,
    walk: Walk,
}

impl MacroMove {
    pub(crate) fn player(self, board: &Board) -> Cell {
        board.next(self.to, self.side.into())
    }

    /// Makes the macro move, or takes it back.
    pub(crate) fn apply(self, boxes: &mut Cells) {
        boxes.flip(self.from);
        boxes.flip(self.to);
    }
}

impl Routes {
    pub(crate) fn new(board: &Board) -> Self {
        Self {
            waypoints: Vec::new(),
            obstacles: Obstacles::new(board),
            seen: vec![0; board.len()],
            walk: Walk::new(board),
        }
    }

    /// Sets the position that routes are found in.
    pub(crate) fn survey(&mut self, boxes: &Cells) {
        self.obstacles.survey(boxes);
    }

    /// Follows the box on `from` over the `live` cells, for a player who can walk in `home`. Returns
    /// whether it can move at all.
    pub(crate) fn explore(
        &mut self,
        board: &Board,
        heading: Heading,
        from: Cell,
        home: &Cells,
        live: &Cells,
    ) -> bool {
        let Self { waypoints, obstacles, seen, .. } = self;
        // The sides from which there is room for a push or a pull.
        let with_room = |obstacles: &Obstacles, cell: Cell, sides: u8| match heading {
            Heading::Push => sides & opposites(obstacles.free_ways(cell)),
            Heading::Pull => ones(sides)
                .filter(|&side| obstacles.is_free(board.next(cell, side), side))
                .map(|side| 1 << side)
                .sum(),
        };
        for waypoint in waypoints.drain(..) {
            seen[waypoint.cell as usize] = 0;
        }
        let sides =
            (0..4).fold(0, |sides, way| sides | u8::from(home.has(board.next(from, way))) << way);
        if !ones(with_room(obstacles, from, sides))
            .any(|side| live.has(board.next(from, way_of(side, heading))))
        {
            return false;
        }
        obstacles.without(from, |obstacles| {
            let effect = obstacles.effect(from);
            let (more_pieces, closed_loops) = (effect.more_pieces, effect.closed_loops);
            waypoints.push(Waypoint {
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
            while let Some(&Waypoint { cell, sides, length, .. }) = waypoints.get(done) {
                let around = &board.neighbours[cell as usize];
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
                    waypoints.push(Waypoint {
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

    /// The moves of a macro move in any position, if it can be made.
    pub(crate) fn box_moves(
        &mut self,
        board: &Board,
        heading: Heading,
        boxes: &Cells,
        player: Cell,
        macro_move: MacroMove,
        live: &Cells,
    ) -> Option<Vec<BoxMove>> {
        if !boxes.has(macro_move.from) {
            return None;
        }
        self.survey(boxes);
        self.walk.explore(board, boxes, player);
        let home = std::mem::take(&mut self.walk.region);
        self.explore(board, heading, macro_move.from, &home, live);
        self.walk.region = home;
        let last = self.waypoints.iter().find(|waypoint| {
            waypoint.cell == macro_move.to && waypoint.sides >> macro_move.side & 1 != 0
        })?;
        let trail = std::iter::successors(Some(last), |waypoint| {
            self.waypoints.get(waypoint.before as usize)
        })
        .take(last.length as usize);
        let mut box_moves: Vec<BoxMove> = trail
            .map(|waypoint| {
                BoxMove::new(
                    self.waypoints[waypoint.before as usize].cell,
                    way_of(waypoint.side.into(), heading),
                )
            })
            .collect();
        box_moves.reverse();
        Some(box_moves)
    }

    /// The cells from which one more box could be pushed to one of `targets` in this position, if the
    /// player were on the right side of it to begin with.
    pub(crate) fn feeders(&mut self, board: &Board, targets: &Cells) -> CellSet {
        let (obstacles, mut found, mut seen) =
            (self.obstacles.whole(), targets.to_owned(), vec![0u8; board.len()]);
        let mut pending: Vec<(Cell, u8)> = targets.cells().map(|cell| (cell, ALL_WAYS)).collect();
        while let Some((cell, sides)) = pending.pop() {
            for way in ones(sides) {
                let from = board.next(cell, way);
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
    (ways << 2 | ways >> 2) & ALL_WAYS
}

/// A box is pushed away from the player's side, and pulled towards it.
fn way_of(side: Way, heading: Heading) -> Way {
    if heading == Heading::Push { opposite(side) } else { side }
}
