//! The fewest moves to each cell of one arrangement, which was reached in several ways.
//!
//! ```text
//! ########      The player has come in on the left after 7 moves, and on the right after 8.
//! #789A98#      Each cell remembers which of the two leads to it sooner.
//! ```

use crate::board::{Board, Cell, Cells, WALL};

pub(super) struct WalkCosts<T> {
    /// Walls and boxes have 0, which no walk betters.
    moves: Vec<u32>,
    origins: Vec<T>,
    queue: Vec<Cell>,
}

impl<T: Copy + Default> WalkCosts<T> {
    pub(super) fn new(board: &Board) -> Self {
        Self {
            moves: vec![0; board.len()],
            origins: vec![T::default(); board.len()],
            queue: vec![WALL; board.len() + 1],
        }
    }

    pub(super) fn reset(&mut self, occupied: &Cells) {
        self.moves.fill(u32::MAX);
        self.moves[WALL as usize] = 0;
        for cell in occupied.cells() {
            self.moves[cell as usize] = 0;
        }
    }

    /// For a free cell. It is `u32::MAX` where no walk has led.
    #[inline]
    pub(super) fn moves_to(&self, cell: Cell) -> u32 {
        self.moves[cell as usize]
    }

    #[inline]
    pub(super) fn origin_of(&self, cell: Cell) -> T {
        self.origins[cell as usize]
    }

    /// Walks on from where the player stands after some moves. Returns the cells that he gets to
    /// sooner than any earlier walk did.
    pub(super) fn walk(&mut self, board: &Board, player: Cell, moves: u32, origin: T) -> &[Cell] {
        let (fewest, queue) = (self.moves.as_mut_slice(), self.queue.as_mut_slice());
        if fewest[player as usize] <= moves {
            return &[];
        }
        (fewest[player as usize], queue[0]) = (moves, player);
        let (mut done, mut count) = (0, 1);
        while done < count {
            let cell = queue[done] as usize;
            let further = fewest[cell] + 1;
            self.origins[cell] = origin;
            // Whether a neighbour gains cannot be predicted, so it is written down either way.
            for next in board.neighbours[cell] {
                let before = fewest[next as usize];
                queue[count] = next;
                count += usize::from(further < before);
                fewest[next as usize] = before.min(further);
            }
            done += 1;
        }
        &queue[..count]
    }
}
