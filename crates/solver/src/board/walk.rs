//! Where the player can walk between boxes.

use crate::board::{Board, Cell, CellSet, Cells, WALL};

pub(crate) struct Walk {
    /// The cells reached by the last walk.
    pub(crate) region: CellSet,
    /// The same, nearest first, in its first `count` places.
    queue: Vec<Cell>,
    count: usize,
    /// Whether each cell is free and not yet reached. Bits of one word would wait for each other.
    is_open: Vec<bool>,
    steps: Vec<u32>,
}

impl Walk {
    pub(crate) fn new(board: &Board) -> Self {
        Self {
            region: board.no_cells(),
            queue: vec![WALL; board.len() + 1],
            count: 0,
            is_open: vec![true; board.len()],
            steps: Vec::new(),
        }
    }

    pub(crate) fn explore(&mut self, board: &Board, boxes: &Cells, player: Cell) {
        let (is_open, queue) = (self.is_open.as_mut_slice(), self.queue.as_mut_slice());
        is_open.fill(true);
        for cell in boxes.cells().chain([WALL, player]) {
            is_open[cell as usize] = false;
        }
        self.region.clear();
        queue[0] = player;
        let (mut done, mut count) = (0, 1);
        while done < count {
            let cell = queue[done];
            self.region.add(cell);
            // Whether a neighbour is new cannot be predicted, so it is written down either way.
            for next in board.neighbours[cell as usize] {
                queue[count] = next;
                count += usize::from(std::mem::take(&mut is_open[next as usize]));
            }
            done += 1;
        }
        self.region.remove(WALL);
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
