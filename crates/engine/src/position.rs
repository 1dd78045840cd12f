use std::sync::Arc;

use crate::push::push;
use crate::{Direction, Draft, Level, Move, Piece, Point, Rules, Score, Square, Tile};

/// Where the player and the boxes of a level stand, and the score so far.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "wire", derive(serde::Serialize, serde::Deserialize))]
pub struct Position {
    /// The board inside a ring of walls, so that a step needs no test for the edge.
    cells: Vec<Cell>,
    /// Ascending.
    goals: Arc<[usize]>,
    stride: usize,
    offsets: [isize; 4],
    player: usize,
    rules: Rules,
    score: Score,
    /// The cells that the last push moved out of, nearest to the player first.
    touched: Vec<usize>,
}

/// The board, its rules and where the pieces stand, however they got there: what there is to compare
/// and hash in a [`Position`].
///
/// ```
/// use sokoforge_engine::Direction::{Left, Right};
/// use sokoforge_engine::{Draft, Level, Rules};
///
/// let level = Level::new(Draft::from_diagram(" @$.").ok_or("not a board")?, Rules::Classic)?;
/// let back = level.start().replay([Left, Right]).end;
/// assert_eq!(back.arrangement(), level.start().arrangement());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Arrangement {
    player: usize,
    cells: Box<[Cell]>,
    goals: Arc<[usize]>,
    stride: usize,
    rules: Rules,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "wire", derive(serde::Serialize, serde::Deserialize))]
pub(crate) enum Cell {
    Free,
    Wall,
    Box,
    LeftHalf,
    RightHalf,
}

impl Position {
    pub(crate) fn new(level: &Level) -> Self {
        let draft = level.draft();
        let stride = usize::from(draft.width()) + 2;
        let mut cells = vec![Cell::Wall; stride * (usize::from(draft.height()) + 2)];
        for (cells, tiles) in cells.chunks_mut(stride).skip(1).zip(draft.rows()) {
            for (cell, &tile) in cells[1..].iter_mut().zip(tiles) {
                *cell = Cell::of(tile);
            }
        }
        let index =
            |square: Square| (usize::from(square.y) + 1) * stride + usize::from(square.x) + 1;
        Self {
            cells,
            goals: draft.find(Tile::is_goal).map(index).collect(),
            stride,
            offsets: [-1, -(stride as isize), 1, stride as isize],
            player: index(level.player()),
            rules: level.rules(),
            score: Score::default(),
            touched: Vec::new(),
        }
    }

    /// Steps, pushing whatever the rules allow. A refused step changes nothing.
    pub fn step(&mut self, direction: Direction) -> Option<Move> {
        let before = self.score;
        self.play::<true>(&[direction]);
        (self.score != before)
            .then_some(Move { direction, pushes: self.score.pushes > before.pushes })
    }

    /// Plays a warehouse run, in which a blocked step does nothing.
    pub fn run(&mut self, steps: &[Direction]) {
        self.play::<false>(steps);
    }

    #[inline]
    fn play<const LIST: bool>(&mut self, steps: &[Direction]) {
        let (mut player, mut score, offsets) = (self.player, self.score, self.offsets);
        let (cells, touched) = (self.cells.as_mut_slice(), &mut self.touched);
        for &direction in steps {
            let offset = offsets[direction as usize];
            let ahead = player.wrapping_add_signed(offset);
            // Walls are left to arithmetic: in a long run, a branch on them is often mispredicted.
            let mut moves = cells[ahead] == Cell::Free;
            if cells[ahead] >= Cell::Box {
                moves = push::<LIST>(cells, ahead, offset, self.rules, touched);
                score.pushes += usize::from(moves);
            }
            player = std::hint::select_unpredictable(moves, ahead, player);
            score.moves += usize::from(moves);
        }
        (self.player, self.score) = (player, score);
    }

    /// Takes back a move that pushed the boxes out of `touched`.
    pub(crate) fn take_back(&mut self, played: Move, touched: &[usize]) {
        for &cell in touched {
            let ahead = self.next(cell, played.direction);
            debug_assert_eq!(self.cells[cell], Cell::Free, "the nearest boxes go back first");
            self.cells.swap(cell, ahead);
        }
        self.player = self.next(self.player, played.direction.opposite());
        self.score.moves -= 1;
        self.score.pushes -= usize::from(played.pushes);
    }

    /// Whether there are goals, all are covered, and at least one push was made.
    pub fn is_solved(&self) -> bool {
        self.score.pushes > 0
            && !self.goals.is_empty()
            && self.goals.iter().all(|&goal| self.cells[goal] >= Cell::Box)
    }

    /// The moves and pushes made since the start.
    pub fn score(&self) -> Score {
        self.score
    }

    /// The position without its score, as a key for sets and maps. A level that starts with its goals
    /// covered is not solved until a push is made, so [`Position::is_solved`] can differ where this
    /// does not.
    pub fn arrangement(&self) -> Arrangement {
        Arrangement {
            player: self.player,
            cells: self.cells.as_slice().into(),
            goals: Arc::clone(&self.goals),
            stride: self.stride,
            rules: self.rules,
        }
    }

    /// The rules in force.
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// Where the player stands.
    pub fn player(&self) -> Square {
        self.square(self.player)
    }

    /// The squares that boxes left in the push that [`Position::step`] has just returned.
    pub fn pushed_from(&self) -> impl Iterator<Item = Square> {
        self.touched.iter().map(|&cell| self.square(cell))
    }

    /// How many of those were halves of wide boxes, given the way of the push.
    pub(crate) fn pushed_halves(&self, direction: Direction) -> usize {
        self.touched
            .iter()
            .filter(|&&cell| self.cells[self.next(cell, direction)] > Cell::Box)
            .count()
    }

    /// The board as it looks now, in the level's rectangle.
    pub fn draft(&self) -> Draft {
        let mut draft =
            Draft::blank(self.stride - 2, self.cells.len() / self.stride - 2).unwrap_or_default();
        for (cells, y) in self.cells.chunks(self.stride).skip(1).zip(0..) {
            for (tile, cell) in draft.row_mut(y).iter_mut().zip(&cells[1..]) {
                *tile = cell.tile();
            }
        }
        draft.set(self.player(), Tile::Player);
        for goal in self.goals.iter().map(|&goal| self.square(goal)) {
            draft.set(goal, Tile::with(draft.get(goal).piece(), true));
        }
        draft
    }

    /// The result of a warehouse run: over all boxes, 100 × row + column of the left square.
    pub fn coordinate_sum(&self) -> u64 {
        let rows = self.cells.chunks(self.stride).skip(1).zip(0..);
        rows.flat_map(|(row, y)| row[1..].iter().zip(100 * y..))
            .map(|(cell, value)| value * u64::from(matches!(cell, Cell::Box | Cell::LeftHalf)))
            .sum()
    }

    pub(crate) fn touched(&self) -> &[usize] {
        &self.touched
    }

    pub(crate) fn cells(&self) -> &[Cell] {
        &self.cells
    }

    pub(crate) fn player_cell(&self) -> usize {
        self.player
    }

    pub(crate) fn next(&self, cell: usize, direction: Direction) -> usize {
        cell.wrapping_add_signed(self.offsets[direction as usize])
    }

    pub(crate) fn square(&self, cell: usize) -> Square {
        Square::new((cell % self.stride - 1) as u16, (cell / self.stride - 1) as u16)
    }

    pub(crate) fn cell_at(&self, square: Square) -> Option<usize> {
        let Point { x, y } = Point::from(square) + Point::new(1, 1);
        let cell = y as usize * self.stride + x as usize;
        ((x as usize) < self.stride && cell < self.cells.len()).then_some(cell)
    }
}

impl Cell {
    fn of(tile: Tile) -> Self {
        match tile.piece() {
            Some(Piece::Box) => Self::Box,
            Some(Piece::LeftHalf) => Self::LeftHalf,
            Some(Piece::RightHalf) => Self::RightHalf,
            _ if tile == Tile::Wall => Self::Wall,
            _ => Self::Free,
        }
    }

    fn tile(self) -> Tile {
        [Tile::Floor, Tile::Wall, Tile::Box, Tile::LeftHalf, Tile::RightHalf][self as usize]
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    fn after(diagram: &str, rules: Rules, letters: &str) -> Arrangement {
        let level = Level::new(Draft::from_diagram(diagram).unwrap(), rules).unwrap();
        level.start().replay(letters.chars().filter_map(Direction::from_letter)).end.arrangement()
    }

    #[test]
    fn the_way_to_an_arrangement_does_not_count() {
        let ways = [(" @$ .", "R"), (" @$ .", "lrRlr"), ("  @$.", "")];
        let found: HashSet<_> =
            ways.map(|(diagram, letters)| after(diagram, Rules::Classic, letters)).into();
        assert_eq!(found.len(), 1);
    }

    #[test]
    fn pieces_goals_walls_and_rules_do() {
        let diagrams = ["@ $ . ", " @$ . ", "@  $. ", "@ $  .", "@ $ .#", "@ $\n . "];
        let mut found: HashSet<_> =
            diagrams.map(|diagram| after(diagram, Rules::Classic, "")).into();
        found.insert(after(diagrams[0], Rules::Warehouse, ""));
        assert_eq!(found.len(), diagrams.len() + 1);
    }
}
