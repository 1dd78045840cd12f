//! What each square of a level is good for.

use sokoforge_engine::{Claim, Direction, Event, Level, Point, Square, Tile};
use sokoforge_solver::{Verdict, mend};
use sokoforge_tasks::nodes;

use crate::analysis::Analyst;
use crate::{Ruling, Trap};

/// What empty floor, an inner wall or a box is good for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "wire", derive(serde::Serialize, serde::Deserialize))]
pub enum Role {
    /// Without the floor there is no solution. Without the wall, the level's idea can be bypassed.
    /// The box has to move.
    Needed,
    /// It is not needed, but a trap leads onto the floor or moves the box.
    Decoy,
    /// Neither.
    Idle,
}

impl Analyst<'_> {
    /// A square whose role is not settled is left out. Walls are judged only if there is an `idea`.
    pub(crate) fn roles(&mut self, idea: &[Claim], traps: &[Trap]) -> Vec<(Square, Role)> {
        let draft = self.level.draft();
        let mut inside = draft.flood([self.level.player()], |tile| tile != Tile::Wall);
        inside.sort_unstable();
        let beside = |square: Square, way| Point::from(square).step(way).square();
        let is_inside = |square: &Square| inside.binary_search(square).is_ok();
        // Taking such a wall away opens the level nowhere.
        let is_inner = |square: Square| {
            let sides =
                Direction::ALL.map(|way| beside(square, way).filter(|&it| draft.contains(it)));
            sides.iter().flatten().any(is_inside)
                && sides
                    .iter()
                    .all(|it| it.is_some_and(|it| is_inside(&it) || draft.get(it) == Tile::Wall))
        };
        let mut roles = Vec::new();
        for (square, tile) in draft.squares() {
            let (is_needed, lures) = match tile {
                Tile::Floor if is_inside(&square) => (
                    self.needs_floor(square),
                    traps.iter().any(|it| beside(it.square, it.direction) == Some(square)),
                ),
                Tile::Wall if !idea.is_empty() && is_inner(square) => {
                    (self.needs_wall(square, idea), false)
                }
                _ if tile.has_box() && is_inside(&square) => {
                    let ruling =
                        self.rule(self.level, &Event::BoxLeaves(square).into(), nodes::OUTLOOK);
                    (settled(&ruling), traps.iter().any(|trap| trap.square == square))
                }
                _ => continue,
            };
            self.is_complete &= is_needed.is_some();
            let otherwise = if lures { Role::Decoy } else { Role::Idle };
            roles.extend(is_needed.map(|it| (square, if it { Role::Needed } else { otherwise })));
        }
        roles
    }

    fn with(&mut self, square: Square, tile: Tile) -> Option<Level> {
        self.meter.charge(0).ok()?;
        let mut draft = self.level.draft().clone();
        draft.set(square, tile);
        Level::new(draft, self.level.rules()).ok()
    }

    fn needs_floor(&mut self, square: Square) -> Option<bool> {
        let start = self.with(square, Tile::Wall)?.start();
        if self.known.iter().any(|moves| start.clone().solved_by(moves).is_some()) {
            return Some(false);
        }
        let best = self.known.first()?;
        match self.meter.search(nodes::OUTLOOK, |it| mend(&start, best, it)).verdict {
            Verdict::Solved(found) => {
                self.known.extend(self.level.start().solved_by(&found.moves));
                Some(false)
            }
            Verdict::Unsolvable(_) => Some(true),
            Verdict::Unknown(_) => None,
        }
    }

    fn needs_wall(&mut self, square: Square, idea: &[Claim]) -> Option<bool> {
        let opened = self.with(square, Tile::Floor)?;
        for claim in idea {
            if !settled(&self.rule(&opened, claim, nodes::OUTLOOK))? {
                return Some(true);
            }
        }
        Some(false)
    }
}

/// Whether it holds.
fn settled(ruling: &Ruling) -> Option<bool> {
    (!matches!(ruling, Ruling::Unknown(_))).then_some(*ruling == Ruling::Holds)
}
