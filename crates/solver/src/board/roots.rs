//! The positions that a search begins with. A group of boxes may end on any of the goals, and a spare
//! box anywhere, so a pull search may have many.

use itertools::Itertools;
use itertools::structs::Combinations;

use super::regions::Regions;
use super::{Board, Cell, CellSet, Cells, Heading, Puzzle};

pub(crate) struct Roots {
    boxes: CellSet,
    /// Where the player has yet to be tried with those boxes.
    players: Vec<Cell>,
    /// The cells that every end has boxes on.
    fixed: CellSet,
    /// The further choices for the other boxes, and about how many they are.
    ends: Option<Combinations<std::vec::IntoIter<Cell>>>,
    ends_left: usize,
}

impl Roots {
    pub(crate) fn new(puzzle: &Puzzle<'_>, heading: Heading) -> Self {
        let boxes = puzzle.root_boxes(heading).to_owned();
        let board = puzzle.board;
        let (fixed, choices, count) = match heading {
            Heading::Pull if board.vacant > 0 => {
                (board.no_cells(), board.goals.cells().collect(), puzzle.boxes.count() as usize)
            }
            Heading::Pull if board.spare > 0 => {
                let others = (1..board.len() as Cell).filter(|&cell| !board.goals.has(cell));
                (board.goals.clone(), others.collect::<Vec<_>>(), board.spare)
            }
            _ => {
                let (fixed, players) = (CellSet::default(), puzzle.root_players(heading));
                return Self { boxes, players, fixed, ends: None, ends_left: 0 };
            }
        };
        let ends = choices.into_iter().combinations(count);
        Self { boxes, players: Vec::new(), fixed, ends_left: ends.size_hint().0, ends: Some(ends) }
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
            self.boxes.copy_from(&self.fixed);
            self.boxes.extend(end);
            self.players = Regions::one_cell_of_each(board, &self.boxes);
        }
        Some((&self.boxes, self.players.pop()?))
    }
}
