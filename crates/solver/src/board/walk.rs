//! Where the player can walk between boxes.

use crate::board::{Board, Cell, CellSet, Cells, WALL};

pub(crate) struct Walk {
    /// The cells reached by the last walk.
    pub(crate) region: CellSet,
    /// The same, nearest first, in its first `count` places.
    queue: Vec<Cell>,
    count: usize,
    steps: Vec<u32>,
}

impl Walk {
    pub(crate) fn new(board: &Board) -> Self {
        Self {
            region: board.no_cells(),
            queue: vec![WALL; board.len() + 1],
            count: 0,
            steps: Vec::new(),
        }
    }

    pub(crate) fn explore(&mut self, board: &Board, boxes: &Cells, player: Cell) {
        let (seen, queue) = (&mut *self.region, self.queue.as_mut_slice());
        seen.copy_from(boxes);
        seen.add(WALL);
        seen.add(player);
        queue[0] = player;
        let (mut done, mut count) = (0, 1);
        while done < count {
            // Whether a neighbour is new cannot be predicted, so it is written down either way.
            for next in board.neighbours[queue[done] as usize] {
                queue[count] = next;
                count += usize::from(!seen.has(next));
                seen.add(next);
            }
            done += 1;
        }
        seen.remove(WALL);
        self.region -= boxes;
        self.count = count;
    }

    /// Counts the steps to each cell of the last walk, for [`Walk::steps_to`].
    pub(crate) fn count_steps(&mut self, board: &Board) {
        self.steps.clear();
        self.steps.resize(board.len(), u32::MAX);
        self.steps[self.queue[0] as usize] = 0;
        for &cell in &self.queue[1..self.count] {
            let nearest = board.neighbours[cell as usize]
                .map(|next| self.steps[next as usize])
                .into_iter()
                .min();
            self.steps[cell as usize] = nearest.unwrap_or(0) + 1;
        }
    }

    pub(crate) fn steps_to(&self, cell: Cell) -> u32 {
        self.steps[cell as usize]
    }
}
