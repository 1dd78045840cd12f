use crate::{Direction, Draft, Move, Piece, Square, Tile};

/// A classic level played backwards from its solved position, to find a start for it.
#[derive(Clone, Debug)]
pub struct PullGame {
    board: Draft,
    player: Square,
    /// Each step, and whether it dragged the box behind the player.
    steps: Vec<Move>,
}

impl PullGame {
    /// Puts a box on every goal. Spare boxes stay where they were drawn: they are the last ones off
    /// goal, in reading order. The player keeps his square, or gets the nearest free one. `None` if
    /// there is no goal, a wide box, or no room for him.
    pub fn new(draft: &Draft) -> Option<Self> {
        let first_goal = draft.find(Tile::is_goal).next()?;
        if draft.count(Tile::has_half) > 0 {
            return None;
        }
        let spares = draft.count(Tile::has_box).saturating_sub(draft.count(Tile::is_goal));
        let loose: Vec<Square> = draft.find(|tile| tile == Tile::Box).collect();
        let mut board = draft.clone();
        for (square, tile) in draft.squares() {
            board.set(square, if tile.is_goal() { Tile::BoxOnGoal } else { tile.emptied() });
        }
        for &spare in loose.iter().rev().take(spares) {
            board.set(spare, Tile::Box);
        }
        let drawn = draft.find(Tile::has_player).next().unwrap_or(first_goal);
        let player = board
            .flood([drawn], |tile| tile != Tile::Wall)
            .into_iter()
            .find(|&square| board.get(square) == Tile::Floor)?;
        board.set(player, Tile::Player);
        Some(Self { board, player, steps: Vec::new() })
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
        let dragged = behind.filter(|&behind| pull && self.board.get(behind).has_box());
        self.carry(self.player, ahead);
        if let Some(dragged) = dragged {
            self.carry(dragged, self.player);
        }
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
            self.carry(back, self.board.neighbour(back, step.direction.opposite())?);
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
