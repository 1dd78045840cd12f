//! What can be seen in a board without searching.
//!
//! ```text
//! #######     x  dead: no goal can be reached from there
//! #xxxxx#
//! #x$$ x#     The boxes are not frozen, since each can still
//! #x . .#     go up or down. Side by side at a wall, they would be.
//! ```

use sokoforge_engine::{Draft, Level, Piece, Rules, Square, Tile};

/// Dead squares, boxes that can never be of use, and goals that no box can reach. Each finding is
/// certain under the level's rules; a level without any may still be unsolvable.
#[derive(Clone, Debug)]
pub struct Analysis {
    /// Flags for each square, inside a ring of walls.
    grid: Vec<u16>,
    stride: usize,
    reciprocal: u64,
    /// The squares that the player could walk to if there were no boxes.
    inside: Vec<Square>,
    stuck: Vec<(Square, Stuck)>,
    lost_squares: usize,
    spare: usize,
    unreachable_goals: Vec<Square>,
    shapes: u16,
    reaches_edge: bool,
}

/// Why a box will never cover a goal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Stuck {
    /// The player cannot get to it.
    WalledOff,
    /// Even alone, it could not be pushed to any goal.
    DeadSquare,
    /// Walls and other boxes hold it in place.
    Frozen,
}

const FLOOR: u16 = 1;
const GOAL: u16 = 1 << 1;
const BOX: u16 = 1 << 2;
const INSIDE: u16 = 1 << 3;
const FROZEN: u16 = 1 << 4;
/// A box here can get to a goal. For a wide one, this is where its left half stands.
const LIVE: [u16; 2] = [1 << 5, 1 << 6];
/// Some box can get here.
const VISITED: [u16; 2] = [1 << 7, 1 << 8];
/// A box of either width starts here.
const START: [u16; 2] = [1 << 9, 1 << 10];

const WALKABLE: u16 = 1 << 11;

impl Analysis {
    /// Looks at a level's start.
    pub fn new(level: &Level) -> Self {
        Self::of(level.draft(), level.player(), level.rules(), level.spare_boxes())
    }

    pub(crate) fn of(draft: &Draft, player: Square, rules: Rules, spare: usize) -> Self {
        let stride = usize::from(draft.width()) + 2;
        let mut grid = vec![0; stride * (usize::from(draft.height()) + 2) + 1];

        for (cells, tiles) in grid.chunks_mut(stride).skip(1).zip(draft.rows()) {
            cells[1..].iter_mut().zip(tiles).for_each(|(cell, &tile)| *cell = FLAGS[tile as usize]);
        }
        let mut queue = vec![0; grid.len()];
        let count = grid.iter().zip(0..).fold(0, |count, (&flags, cell)| {
            queue[count] = cell;
            count + usize::from(flags > FLOOR)
        });
        let marked: Vec<usize> = queue[..count].iter().map(|&cell| cell as usize).collect();
        let shapes = marked.iter().fold(0, |shapes, &cell| shapes | grid[cell]);
        let mut analysis = Self {
            grid,
            stride,
            reciprocal: (1u64 << 40).div_ceil(stride as u64),
            inside: Vec::new(),
            stuck: Vec::new(),
            lost_squares: 0,
            spare,
            unreachable_goals: Vec::new(),
            shapes,
            reaches_edge: false,
        };

        let walkable =
            analysis.spread(&mut queue, [analysis.cell(player)], WALKABLE, |grid, _, to| {
                grid[to] & (FLOOR | BOX) == FLOOR
            });
        queue[..walkable].iter().for_each(|&cell| analysis.grid[cell as usize] |= INSIDE);
        // The rest lies behind the boxes that the player can touch.
        let is_touched = |&cell: &usize| {
            [cell - 1, cell + 1, cell - stride, cell + stride]
                .iter()
                .fold(0, |all, &next| all | analysis.grid[next])
                & WALKABLE
                != 0
        };
        let touched: Vec<usize> = marked.iter().copied().filter(is_touched).collect();
        let behind = analysis
            .spread(&mut queue[walkable..], touched, INSIDE, |grid, _, to| grid[to] & FLOOR != 0);
        analysis.inside =
            queue[..walkable + behind].iter().map(|&cell| analysis.square(cell as usize)).collect();
        analysis.reaches_edge = analysis.inside.iter().any(|&square| draft.is_edge(square));
        for extra in (0..2).filter(|&extra| extra == 0 || shapes & START[1] != 0) {
            analysis.trace_boxes(&mut queue, &marked, extra);
        }
        if rules == Rules::Classic {
            analysis.freeze(&marked);
        }
        marked.into_iter().for_each(|cell| analysis.judge(cell));
        analysis
    }

    /// Whether the player could walk to a square if there were no boxes.
    pub fn is_inside(&self, square: Square) -> bool {
        self.has(square, INSIDE)
    }

    /// All those squares.
    pub fn inside(&self) -> impl Iterator<Item = Square> {
        self.inside.iter().copied()
    }

    /// The top left and the bottom right corner of the rectangle around them.
    pub fn bounds(&self) -> (Square, Square) {
        self.inside().fold((self.inside[0], self.inside[0]), |(low, high), Square { x, y }| {
            (Square::new(low.x.min(x), low.y.min(y)), Square::new(high.x.max(x), high.y.max(y)))
        })
    }

    /// Whether any of them lies on the edge of the board.
    pub fn reaches_edge(&self) -> bool {
        self.reaches_edge
    }

    /// Whether the player can walk to a square without pushing.
    #[inline]
    pub fn is_walkable(&self, square: Square) -> bool {
        self.has(square, WALKABLE)
    }

    /// Whether a square is inside, and no box on it could ever get to a goal.
    pub fn is_dead(&self, square: Square) -> bool {
        let has_wide = self.shapes & START[1] != 0;
        let narrow = (!has_wide || self.shapes & START[0] != 0) && self.has(square, LIVE[0]);
        self.is_inside(square) && !narrow && !self.covers(self.cell(square), [0, LIVE[1]])
    }

    /// The boxes that will never cover a goal. A wide box is named by its left half.
    pub fn stuck_boxes(&self) -> &[(Square, Stuck)] {
        &self.stuck
    }

    /// Whether more boxes are stuck than the level can spare.
    pub fn has_too_many_stuck(&self) -> bool {
        self.lost_squares > self.spare
    }

    /// The uncovered goals that no box can get to.
    pub fn unreachable_goals(&self) -> &[Square] {
        &self.unreachable_goals
    }

    pub(crate) fn is_frozen(&self, square: Square) -> bool {
        self.has(square, FROZEN)
    }

    /// Whether a box with `extra` more squares to its right could get from here to a goal.
    pub(crate) fn is_live(&self, square: Square, extra: usize) -> bool {
        self.has(square, LIVE[extra])
    }

    /// Where boxes with `extra` more squares can go, and from where they can get to a goal. A move
    /// needs room ahead, and floor behind for whatever pushes: that holds for chains too.
    #[inline]
    fn trace_boxes(&mut self, queue: &mut [u32], marked: &[usize], extra: usize) {
        let fits = move |grid: &[u16], cell: usize| grid[cell] & grid[cell + extra] & INSIDE != 0;
        let can_push = move |grid: &[u16], from: usize, to: usize| {
            // `from` may be in the ring of walls, with nothing behind it.
            let behind = (2 * from).saturating_sub(to).min(grid.len() - 2);
            let stands = if to.abs_diff(from) == 1 {
                grid[if to > from { behind } else { behind + extra }]
            } else {
                grid[behind] | grid[behind + extra]
            };
            stands & INSIDE != 0
        };
        let on_goals = marked
            .iter()
            .filter(|&&cell| self.grid[cell] & GOAL != 0)
            .flat_map(|&goal| goal - extra..=goal);
        let on_goals: Vec<usize> = on_goals.filter(|&cell| fits(&self.grid, cell)).collect();
        self.spread(queue, on_goals, LIVE[extra], |grid, to, from| {
            fits(grid, from) & can_push(grid, from, to)
        });
        let starts: Vec<usize> = marked
            .iter()
            .copied()
            .filter(|&cell| self.grid[cell] & START[extra] != 0 && fits(&self.grid, cell))
            .collect();
        self.spread(queue, starts, VISITED[extra], |grid, from, to| {
            fits(grid, to) & can_push(grid, from, to)
        });
    }

    #[inline]
    fn spread(
        &mut self,
        queue: &mut [u32],
        starts: impl IntoIterator<Item = usize>,
        flag: u16,
        can_go: impl Fn(&[u16], usize, usize) -> bool,
    ) -> usize {
        let (grid, stride) = (self.grid.as_mut_slice(), self.stride);
        // Whether a cell is taken cannot be predicted, so it is written down either way.
        let offer =
            |grid: &mut [u16], queue: &mut [u32], count: usize, cell: usize, is_open: bool| {
                let is_new = is_open & (grid[cell] & flag == 0);
                grid[cell] |= flag * u16::from(is_new);
                queue[count] = cell as u32;
                count + usize::from(is_new)
            };
        let mut count =
            starts.into_iter().fold(0, |count, start| offer(grid, queue, count, start, true));
        let mut done = 0;
        while done < count {
            let from = queue[done] as usize;
            for to in [from - 1, from - stride, from + 1, from + stride] {
                let is_open = can_go(grid, from, to);
                count = offer(grid, queue, count, to, is_open);
            }
            done += 1;
        }
        count
    }

    /// Takes every box for frozen, then frees each that could move if only the frozen ones stayed.
    fn freeze(&mut self, marked: &[usize]) {
        let mut pending: Vec<usize> =
            marked.iter().copied().filter(|&cell| self.grid[cell] & BOX != 0).collect();
        pending.iter().for_each(|&cell| self.grid[cell] |= FROZEN);
        while let Some(cell) = pending.pop() {
            let is_open = |side: usize| self.grid[side] & (FLOOR | FROZEN) == FLOOR;
            if self.grid[cell] & FROZEN != 0
                && [1, self.stride].iter().any(|step| is_open(cell - step) && is_open(cell + step))
            {
                self.grid[cell] &= !FROZEN;
                let around = [cell - 1, cell - self.stride, cell + 1, cell + self.stride];
                pending.extend(around.into_iter().filter(|&next| self.grid[next] & FROZEN != 0));
            }
        }
    }

    fn judge(&mut self, cell: usize) {
        let flags = self.grid[cell];
        if flags & (GOAL | BOX) == GOAL && !self.covers(cell, VISITED) {
            self.unreachable_goals.push(self.square(cell));
        }
        let Some(extra) = (0..2).find(|&extra| flags & START[extra] != 0) else { return };
        let off_goal =
            self.grid[cell..=cell + extra].iter().filter(|&&half| half & GOAL == 0).count();
        let cause = match () {
            () if off_goal == 0 => return,
            () if flags & INSIDE == 0 => Stuck::WalledOff,
            () if flags & LIVE[extra] == 0 => Stuck::DeadSquare,
            () if flags & FROZEN != 0 => Stuck::Frozen,
            () => return,
        };
        self.lost_squares += off_goal;
        self.stuck.push((self.square(cell), cause));
    }

    fn covers(&self, cell: usize, [narrow, wide]: [u16; 2]) -> bool {
        self.grid[cell] & (narrow | wide) != 0 || self.grid[cell - 1] & wide != 0
    }

    #[inline]
    fn has(&self, square: Square, flag: u16) -> bool {
        usize::from(square.x) + 2 < self.stride
            && self.grid.get(self.cell(square)).is_some_and(|flags| flags & flag != 0)
    }

    #[inline]
    fn cell(&self, square: Square) -> usize {
        (usize::from(square.y) + 1) * self.stride + usize::from(square.x) + 1
    }

    #[inline]
    fn square(&self, cell: usize) -> Square {
        // A multiplication is much quicker than a division, and exact for numbers this small.
        let row = ((cell as u64 * self.reciprocal) >> 40) as usize;
        Square::new((cell - row * self.stride - 1) as u16, (row - 1) as u16)
    }
}

/// For each tile.
const FLAGS: [u16; Tile::ALL.len()] = {
    let (mut table, mut index) = ([0; Tile::ALL.len()], 0);
    while index < table.len() {
        let tile = Tile::ALL[index];
        let piece = match tile.piece() {
            Some(Piece::Box) => BOX | START[0],
            Some(Piece::LeftHalf) => BOX | START[1],
            Some(Piece::RightHalf) => BOX,
            _ => 0,
        };
        table[tile as usize] = piece
            | if matches!(tile, Tile::Wall) { 0 } else { FLOOR }
            | if tile.is_goal() { GOAL } else { 0 };
        index += 1;
    }
    table
};

#[cfg(test)]
mod tests {
    use super::*;

    fn check(diagram: &str, rules: Rules, expected: &str) {
        let analysis =
            Analysis::new(&Level::new(Draft::from_diagram(diagram).unwrap(), rules).unwrap());
        let stuck =
            analysis.stuck_boxes().iter().map(|(square, cause)| format!("{square} {cause:?}"));
        let goals =
            analysis.unreachable_goals().iter().map(|square| format!("{square} unreachable"));
        assert_eq!(stuck.chain(goals).collect::<Vec<_>>().join(", "), expected);
    }

    #[test]
    fn each_cause_is_told_apart() {
        check("$@ .#$#*", Rules::Classic, "A1 DeadSquare, F1 WalledOff, D1 unreachable");
        check("@$$..", Rules::Classic, "B1 Frozen, C1 Frozen");
    }

    #[test]
    fn chains_do_not_freeze() {
        check("@$$..", Rules::Warehouse, "");
    }

    #[test]
    fn a_wide_box_needs_room_for_both_halves() {
        check(" @ \n[] \n  #\n..#", Rules::Warehouse, "");
        check(
            " @ \n[] \n# #\n..#",
            Rules::Warehouse,
            "A2 DeadSquare, A4 unreachable, B4 unreachable",
        );
    }
}
