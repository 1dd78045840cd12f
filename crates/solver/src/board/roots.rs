//! The positions that a search begins with. A group of boxes may end on any of the goals, so a pull
//! search for it has many.

use itertools::Itertools;
use itertools::structs::Combinations;

use super::regions::Regions;
use super::{Board, Cell, CellSet, Cells, Heading, Puzzle};

pub(crate) struct Roots {
    boxes: CellSet,
    /// Where the player has yet to be tried with those boxes.
    players: Vec<Cell>,
    /// A group's further choices of goals, and about how many they are.
    ends: Option<Combinations<std::vec::IntoIter<Cell>>>,
    ends_left: usize,
}

impl Roots {
    pub(crate) fn new(puzzle: &Puzzle<'_>, heading: Heading) -> Self {
        let boxes = puzzle.root_boxes(heading).to_owned();
        if heading == Heading::Push || puzzle.board.vacant == 0 {
            return Self { boxes, players: puzzle.root_players(heading), ends: None, ends_left: 0 };
        }
        let goals: Vec<Cell> = puzzle.board.goals.cells().collect();
        let ends = goals.into_iter().combinations(puzzle.boxes.count() as usize);
        Self { boxes, players: Vec::new(), ends_left: ends.size_hint().0, ends: Some(ends) }
    }

    pub(crate) fn ends_left(&self) -> usize {
        self.ends_left
    }

    #[inline]
    pub(crate) fn next(&mut self, board: &Board) -> Option<(&Cells, Cell)> {
        while self.players.is_empty() {
            let Some(end) = self.ends.as_mut()?.next() else {
                self.ends = None;
                return None;
            };
            self.ends_left = self.ends_left.saturating_sub(1);
            self.boxes.clear();
            self.boxes.extend(end);
            self.players = Regions::one_cell_of_each(board, &self.boxes);
        }
        Some((&self.boxes, self.players.pop()?))
    }
}
