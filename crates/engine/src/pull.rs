use crate::{Direction, Draft, Move, Piece, Point, Square, Tile};

/// A level played backwards, one box at a time, from its solved position, to find a start for it.
#[derive(Clone, Debug)]
pub struct PullGame {
    board: Draft,
    player: Square,
    /// Each step, and whether it dragged the box behind the player.
    steps: Vec<Move>,
}

/// Puts a wide box's left half on a point. Returns whether there was room.
fn put_wide(board: &mut Draft, left: Point) -> bool {
    let halves = [(left, Piece::LeftHalf), (left.step(Direction::Right), Piece::RightHalf)];
    let fits = halves
        .iter()
        .all(|&(at, _)| board.contains(at) && matches!(board.get(at), Tile::Floor | Tile::Goal));
    for (at, half) in halves.into_iter().filter(|_| fits) {
        board.set(at, Tile::with(Some(half), board.get(at).is_goal()));
    }
    fits
}

impl PullGame {
    /// Puts a box on every goal, the wide ones first where two goals are side by side. Spare boxes stay
    /// where they were drawn: they are the last ones off goal, in reading order. The player keeps his
    /// square, or gets the nearest free one. `None` if there is no goal, or no room for the pieces.
    pub fn new(draft: &Draft) -> Option<Self> {
        let first_goal = draft.find(Tile::is_goal).next()?;
        let board = &mut draft.clone();
        draft.squares().for_each(|(square, tile)| board.set(square, tile.emptied()));
        let count = |piece| draft.squares().filter(|(_, tile)| tile.piece() == Some(piece)).count();
        let (mut wide, mut narrow) = (count(Piece::LeftHalf), count(Piece::Box));
        for goal in draft.find(Tile::is_goal) {
            let (right, left) =
                (Point::from(goal).step(Direction::Right), Point::from(goal).step(Direction::Left));
            let wants_wide = wide > 0 && (narrow == 0 || draft.get(right).is_goal());
            if wants_wide && (put_wide(board, goal.into()) || put_wide(board, left)) {
                wide -= 1;
            } else if board.get(goal) == Tile::Goal {
                board.set(goal, Tile::BoxOnGoal);
                narrow = narrow.saturating_sub(1);
            }
        }
        for (square, tile) in Vec::from_iter(draft.squares()).into_iter().rev() {
            if tile == Tile::Box && narrow > 0 && board.get(square) == Tile::Floor {
                board.set(square, Tile::Box);
                narrow -= 1;
            } else if tile == Tile::LeftHalf && wide > 0 && put_wide(board, square.into()) {
                wide -= 1;
            }
        }
        if draft.count(Tile::has_half) > 0
            && (wide > 0 || board.count(Tile::has_box) != draft.count(Tile::has_box))
        {
            return None;
        }
        let drawn = draft.find(Tile::has_player).next().unwrap_or(first_goal);
        let player = board
            .flood([drawn], |tile| tile != Tile::Wall)
            .into_iter()
            .find(|&square| board.get(square) == Tile::Floor)?;
        board.set(player, Tile::Player);
        Some(Self { board: board.clone(), player, steps: Vec::new() })
    }

    /// The board as it looks now.
    pub fn board(&self) -> &Draft {
        &self.board
    }

    /// Where the player stands.
    pub fn player(&self) -> Square {
        self.player
    }

    /// The steps made backwards; those that pulled count as pushes.
    pub fn steps(&self) -> &[Move] {
        &self.steps
    }

    /// Before the first pull, puts the player on any free square: a solution may end anywhere.
    pub fn jump(&mut self, target: Square) -> bool {
        let allowed = self.is_free(target) && self.steps.iter().all(|step| !step.pushes);
        if allowed {
            self.steps.clear();
            self.carry(self.player, target);
            self.player = target;
        }
        allowed
    }

    /// Steps onto a free square and, if `pull` is set, drags along a box that stands behind.
    pub fn step(&mut self, direction: Direction, pull: bool) -> Option<Move> {
        let ahead =
            self.board.neighbour(self.player, direction).filter(|&ahead| self.is_free(ahead))?;
        let behind = self.board.neighbour(self.player, direction.opposite());
        self.carry(self.player, ahead);
        let dragged = behind.filter(|&behind| pull && self.shift_box(behind, direction));
        self.player = ahead;
        let step = Move { direction, pushes: dragged.is_some() };
        self.steps.push(step);
        Some(step)
    }

    /// Takes back the last step.
    pub fn undo(&mut self) -> Option<Move> {
        let step = self.steps.pop()?;
        let back = self.board.neighbour(self.player, step.direction.opposite())?;
        if step.pushes {
            self.shift_box(back, step.direction.opposite());
        }
        self.carry(self.player, back);
        self.player = back;
        Some(step)
    }

    /// The moves that solve the board as it looks now. Empty before the first pull.
    pub fn solution(&self) -> Vec<Move> {
        let first_pull = self.steps.iter().position(|step| step.pushes).unwrap_or(self.steps.len());
        let backwards = self.steps[first_pull..].iter().rev();
        backwards.map(|step| Move { direction: step.direction.opposite(), ..*step }).collect()
    }

    /// Moves the box on a square by one step. Returns whether there was one, and room for it.
    fn shift_box(&mut self, square: Square, direction: Direction) -> bool {
        let left = match self.board.get(square).piece() {
            Some(Piece::LeftHalf) => Point::from(square),
            Some(Piece::RightHalf) => Point::from(square).step(Direction::Left),
            Some(Piece::Box) => {
                let to = self.board.neighbour(square, direction).filter(|&to| self.is_free(to));
                return to.map(|to| self.carry(square, to)).is_some();
            }
            _ => return false,
        };
        for half in [left, left.step(Direction::Right)] {
            self.board.set(half, self.board.get(half).emptied());
        }
        put_wide(&mut self.board, left.step(direction)) || !put_wide(&mut self.board, left)
    }

    fn is_free(&self, square: Square) -> bool {
        self.board.contains(square) && matches!(self.board.get(square), Tile::Floor | Tile::Goal)
    }

    fn carry(&mut self, from: Square, to: Square) {
        let piece: Option<Piece> = self.board.get(from).piece();
        debug_assert!(piece.is_some() && self.is_free(to), "a piece goes to a free square");
        self.board.set(from, self.board.get(from).emptied());
        self.board.set(to, Tile::with(piece, self.board.get(to).is_goal()));
    }
}

#[cfg(test)]
mod tests {
    use crate::{Level, Outcome, Rules};

    use super::*;

    #[test]
    fn a_wide_box_is_pulled_whole_where_both_halves_have_room() {
        let drawn = Draft::from_diagram("#..  #\n#  #@#\n# [] #\n#    #").unwrap();
        let mut game = PullGame::new(&drawn).unwrap();
        assert!(game.jump(Square::new(3, 0)));
        let mut pulls = |way| game.step(way, true).unwrap().pushes;
        assert!(pulls(Direction::Right));
        let solved = Level::new(game.board().clone(), Rules::Warehouse)
            .unwrap()
            .start()
            .solved_by(&game.solution());
        assert_eq!(solved.map(|moves| Move::spell(&moves)).as_deref(), Some("L"));
        for way in
            [Direction::Down, Direction::Down, Direction::Left, Direction::Left, Direction::Up]
        {
            game.step(way, false);
        }
        // The wall is in the way of its right half.
        assert!(!game.step(Direction::Down, true).unwrap().pushes);
        while game.undo().is_some() {}
        assert_eq!(game.board().count(|tile| tile.is_goal() && tile.has_half()), 2);
    }

    #[test]
    fn reversed_pulls_solve_the_new_start() {
        let mut game = PullGame::new(&Draft::from_diagram("#.$ @ #\n#   $ #").unwrap()).unwrap();
        assert_eq!(game.board().to_string(), "#*  @ #\n#   $ #");
        assert!(game.jump(Square::new(2, 0)));
        game.step(Direction::Right, true);
        game.step(Direction::Right, true);
        assert!(!game.jump(Square::new(1, 1)));
        let before = game.board().clone();
        game.step(Direction::Right, true);
        game.undo();
        assert_eq!(*game.board(), before);
        game.step(Direction::Right, false);

        assert_eq!(Move::spell(&game.solution()), "lLL");
        let start = Level::new(game.board().clone(), Rules::Classic).unwrap().start();
        assert_eq!(
            start.replay(game.solution().iter().map(|step| step.direction)).outcome,
            Outcome::Solved
        );
    }
}
