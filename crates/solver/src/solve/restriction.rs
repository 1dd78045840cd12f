//! A level restricted to classic rules and no spare boxes. Each of its solutions solves the real level.
//!
//! ```text
//! #@$ $ .#   warehouse rules, and a spare box      becomes      #@# $ .#   classic rules
//! ##@ []  ..##   wide boxes, all in step with their goals    #@$ .#     at half the width
//! ```
//!
//! All the searches for classic levels then serve. That it cannot be solved proves nothing.

use sokoforge_engine::{Draft, Level, Piece, Position, Rules, Square, Tile};

use super::prepare;
use crate::board::{Board, Cell, Heading, LEFT, Puzzle, RIGHT};
use crate::deadlocks::lower_bound::LowerBound;
use crate::limits::Meter;
use crate::rules::BoxMove;
use crate::searches::shorten::shorten;
use crate::tuning::size;
use crate::verdict::Stop;

pub(super) struct Restriction {
    board: Board,
    position: Position,
    /// If it is at half the width, whether the left halves are in even or in odd columns.
    phase: Option<u16>,
}

impl Restriction {
    /// `None` if the position is that simple already, too large for plans, or plainly lost that way.
    pub(super) fn of(
        board: &Board,
        position: &Position,
        meter: &mut Meter<'_>,
    ) -> Result<Option<Self>, Stop> {
        if (!board.has_chains && board.spare == 0) || board.len() > size::PLANNED_CELLS {
            return Ok(None);
        }
        let draft = position.draft();
        let classic = match draft.find(|tile| tile.piece() == Some(Piece::LeftHalf)).next() {
            Some(left) => {
                halved(&draft, left.x % 2).and_then(|it| Self::classic(it, Some(left.x % 2)))
            }
            None => Self::classic(draft.clone(), None),
        };
        let Some(classic) = classic else { return Ok(None) };
        if classic.board.spare == 0 {
            return Ok(Some(classic));
        }
        let without_spares = classic.with_spares_walled_in(meter)?;
        Ok(without_spares.or(board.has_chains.then_some(classic)))
    }

    fn classic(draft: Draft, phase: Option<u16>) -> Option<Self> {
        let position = Level::new(draft, Rules::Classic).ok()?.start();
        Some(Self { board: prepare(&position).ok()?, position, phase })
    }

    /// The spare boxes are taken to be those that the cheapest matching leaves over.
    fn with_spares_walled_in(&self, meter: &mut Meter<'_>) -> Result<Option<Self>, Stop> {
        let (puzzle, mut draft) = (self.puzzle(), self.position.draft());
        let boxes: Vec<Cell> = puzzle.boxes.cells().collect();
        let mut bound = LowerBound::new(&puzzle, Heading::Push, meter)?;
        if bound.of(&self.board, &boxes, puzzle.player).is_none() {
            return Ok(None);
        }
        for index in bound.left_over(boxes.len()) {
            let square = self.board.squares[boxes[index] as usize];
            // A wall would take the goal away.
            if draft.get(square) == Tile::Box {
                draft.set(square, Tile::Wall);
            }
        }
        Ok(Self::classic(draft, self.phase).filter(|restricted| restricted.board.spare == 0))
    }

    pub(super) fn puzzle(&self) -> Puzzle<'_> {
        Puzzle::new(&self.board, &self.position.draft(), self.position.player())
    }

    /// The pushes on the real board for a solution on this one. Only here can its detours be taken out.
    pub(super) fn lift(
        &self,
        pushes: &[BoxMove],
        real: &Board,
        meter: &mut Meter<'_>,
    ) -> Option<Vec<BoxMove>> {
        let (puzzle, mut lifted) = (self.puzzle(), Vec::new());
        let pushes =
            if puzzle.starts_covered { pushes.to_vec() } else { shorten(&puzzle, pushes, meter) };
        for push in pushes {
            let Square { x, y } = self.board.squares[push.from() as usize];
            let columns = match (self.phase, push.way()) {
                (None, _) => vec![x],
                (Some(phase), LEFT) => vec![2 * x + 1 - phase, 2 * x - phase],
                (Some(phase), RIGHT) => vec![2 * x - phase, 2 * x + 1 - phase],
                (Some(phase), _) => vec![2 * x - phase],
            };
            for x in columns {
                lifted.push(BoxMove::new(real.cell(Square::new(x, y))?, push.way()));
            }
        }
        Some(lifted)
    }
}

/// The board with one square for each two, from a column with this phase on. Half a wall makes a whole
/// one. `None` if a box, a goal or the player does not fit into that.
fn halved(draft: &Draft, phase: u16) -> Option<Draft> {
    let width = (draft.width() + phase).div_ceil(2);
    let mut narrow = Draft::blank(width.into(), draft.height().into()).ok()?;
    for square in (0..draft.height()).flat_map(|y| (0..width).map(move |x| Square::new(x, y))) {
        let [left, right] = [0, 1].map(|half| {
            let x = (2 * square.x + half).checked_sub(phase).filter(|&x| x < draft.width());
            x.map_or(Tile::Wall, |x| draft.get(Square::new(x, square.y)))
        });
        let piece = match (left.piece(), right.piece()) {
            (None, None) => None,
            (Some(Piece::LeftHalf), _) => Some(Piece::Box),
            (Some(Piece::Player), None) | (None, Some(Piece::Player)) => Some(Piece::Player),
            _ => return None,
        };
        let is_wall = left == Tile::Wall || right == Tile::Wall;
        if left.is_goal() != right.is_goal() || (is_wall && piece.is_some()) {
            return None;
        }
        narrow.set(square, if is_wall { Tile::Wall } else { Tile::with(piece, left.is_goal()) });
    }
    Some(narrow)
}
