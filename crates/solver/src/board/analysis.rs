//! What can be seen in a board without searching.
//!
//! ```text
//! #######     x  dead: no goal can be reached from there
//! #xxxxx#
//! #x$$ x#     The boxes are not frozen, since each can still
//! #x . .#     go up or down. Side by side at a wall, they would be.
//! ```

use std::fmt;

use sokoforge_engine::Direction::{self, Down, Left, Right, Up};
use sokoforge_engine::{Draft, Level, Piece, Rules, Square, Tile};

use crate::board::planes::{Frame, Plane, WORD, Words, members};

/// Dead squares, boxes that can never be of use, and goals that no box can reach. Each finding is
/// certain under the level's rules; a level without any may still be unsolvable.
#[derive(Clone, Debug)]
pub struct Analysis {
    /// A word of each [`Set`], for each run of squares.
    sets: Vec<[u128; 6]>,
    width: usize,
    stuck: Vec<(Square, Stuck)>,
    has_too_many_stuck: bool,
    unreachable_goals: Vec<Square>,
    reaches_edge: bool,
}

/// Why a box will never cover a goal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stuck {
    /// The player cannot get to it.
    WalledOff,
    /// Even alone, it could not be pushed to any goal.
    DeadSquare,
    /// Walls and other boxes hold it in place.
    Frozen,
}

/// What is said of the box, as in "the box at B2 is walled off from the player".
impl fmt::Display for Stuck {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::WalledOff => "is walled off from the player",
            Self::DeadSquare => "can never be pushed to a goal",
            Self::Frozen => "is off goal and can never move",
        })
    }
}

#[derive(Clone, Copy)]
enum Set {
    Inside,
    Walkable,
    Dead,
    Frozen,
    /// A box here can get to a goal.
    LiveNarrow,
    /// So can a wide one whose left half is here.
    LiveWide,
}

/// For each tile: floor, goal, box and left half, as [`Plane::read`] takes them.
const LANES: [u64; Tile::ALL.len()] = {
    let (mut table, mut index) = ([0; Tile::ALL.len()], 0);
    while index < table.len() {
        let tile = Tile::ALL[index];
        table[tile as usize] = !matches!(tile, Tile::Wall) as u64
            | (tile.is_goal() as u64) << 16
            | (tile.has_box() as u64) << 32
            | (matches!(tile.piece(), Some(Piece::LeftHalf)) as u64) << 48;
        index += 1;
    }
    table
};

impl Analysis {
    /// Looks at a level's start.
    pub fn new(level: &Level) -> Self {
        Self::of(level.draft(), level.player(), level.rules(), level.spare_boxes())
    }

    pub(crate) fn of(draft: &Draft, player: Square, rules: Rules, spare: usize) -> Self {
        if draft.tiles().len() < WORD {
            Self::in_words::<[u128; 1]>(draft, player, rules, spare)
        } else {
            Self::in_words::<Vec<u128>>(draft, player, rules, spare)
        }
    }

    fn in_words<W: Words>(draft: &Draft, player: Square, rules: Rules, spare: usize) -> Self {
        let (frame, width) = (Frame::<W>::new(draft), usize::from(draft.width()));
        let [floor, goals, boxes, wide] = Plane::<W>::read(draft, &LANES);
        let both_halves = |left: &Plane<W>| left | &frame.moved(left, Right);
        let (narrow, empty, none) = (&boxes - &both_halves(&wide), &floor - &boxes, frame.none());

        let start = frame.only(usize::from(player.y) * width + usize::from(player.x));
        let walkable = frame.flood(start, [&empty; 4]);
        let inside = frame.flood(walkable.clone(), [&floor; 4]);
        let (live, visited) = trace(&frame, &inside, &goals, &narrow, false);
        let (live_wide, visited_wide) = if wide.is_empty() {
            (none.clone(), none.clone())
        } else {
            trace(&frame, &inside, &goals, &wide, true)
        };
        let of_use = if narrow.is_empty() && !wide.is_empty() { &none } else { &live };
        let dead = &(&inside - of_use) - &both_halves(&live_wide);
        // Every box is taken for frozen, and then each is freed that has room on both sides.
        let frozen = match rules {
            Rules::Classic => {
                &boxes
                    - &frame.grow(empty, |index, [left, up, right, down]| {
                        boxes.words()[index] & (left & right | up & down)
                    })
            }
            _ => none,
        };

        let lost_narrow = &narrow - &(&live - &frozen);
        let lost = &(&lost_narrow | &both_halves(&(&wide - &live_wide))) - &goals;
        let stuck = &(&lost & &narrow) | &(&wide & &(&lost | &frame.moved(&lost, Left)));
        let unreachable = &(&(&goals - &boxes) - &visited) - &both_halves(&visited_wide);

        let sets = [&inside, &walkable, &dead, &frozen, &live, &live_wide];
        let mut analysis = Self {
            sets: (0..floor.words().len())
                .map(|index| sets.map(|set| set.words()[index]))
                .collect(),
            width,
            stuck: Vec::new(),
            has_too_many_stuck: members(lost.words().iter().copied()).nth(spare).is_some(),
            unreachable_goals: Vec::new(),
            reaches_edge: frame.touches_edge(&inside),
        };
        if !(&stuck | &unreachable).is_empty() {
            analysis.stuck = analysis
                .squares(stuck.words().iter().copied())
                .map(|square| (square, analysis.cause(square)))
                .collect();
            analysis.unreachable_goals =
                analysis.squares(unreachable.words().iter().copied()).collect();
        }
        analysis
    }

    /// Whether the player could walk to a square if there were no boxes.
    pub fn is_inside(&self, square: Square) -> bool {
        self.has(square, Set::Inside)
    }

    /// All those squares, in reading order.
    #[inline]
    pub fn inside(&self) -> impl Iterator<Item = Square> {
        self.squares(self.sets.iter().map(|words| words[Set::Inside as usize]))
    }

    /// Whether any of them lies on the edge of the board.
    pub fn reaches_edge(&self) -> bool {
        self.reaches_edge
    }

    /// Whether the player can walk to a square without pushing.
    #[inline]
    pub fn is_walkable(&self, square: Square) -> bool {
        self.has(square, Set::Walkable)
    }

    /// Whether a square is inside, and no box on it could ever get to a goal.
    pub fn is_dead(&self, square: Square) -> bool {
        self.has(square, Set::Dead)
    }

    /// The boxes that will never cover a goal. A wide box is named by its left half.
    pub fn stuck_boxes(&self) -> &[(Square, Stuck)] {
        &self.stuck
    }

    /// Whether more boxes are stuck than the level can spare.
    pub fn has_too_many_stuck(&self) -> bool {
        self.has_too_many_stuck
    }

    /// The uncovered goals that no box can get to.
    pub fn unreachable_goals(&self) -> &[Square] {
        &self.unreachable_goals
    }

    pub(crate) fn is_frozen(&self, square: Square) -> bool {
        self.has(square, Set::Frozen)
    }

    /// Whether a box with `extra` more squares to its right could get from here to a goal.
    pub(crate) fn is_live(&self, square: Square, extra: usize) -> bool {
        self.has(square, [Set::LiveNarrow, Set::LiveWide][extra])
    }

    fn cause(&self, stuck: Square) -> Stuck {
        if !self.is_inside(stuck) {
            Stuck::WalledOff
        } else if self.is_frozen(stuck) && self.is_live(stuck, 0) {
            Stuck::Frozen
        } else {
            Stuck::DeadSquare
        }
    }

    #[inline]
    fn has(&self, square: Square, set: Set) -> bool {
        let place = usize::from(square.y) * self.width + usize::from(square.x);
        usize::from(square.x) < self.width
            && self
                .sets
                .get(place / WORD)
                .is_some_and(|words| words[set as usize] >> (place % WORD) & 1 != 0)
    }

    #[inline]
    fn squares(&self, words: impl Iterator<Item = u128>) -> impl Iterator<Item = Square> {
        // A multiplication is much quicker than a division, and exact for numbers this small.
        let (width, reciprocal) = (self.width as u64, (1u64 << 40).div_ceil(self.width as u64));
        members(words).map(move |place| {
            let row = (place as u64 * reciprocal) >> 40;
            Square::new((place as u64 - row * width) as u16, row as u16)
        })
    }
}

/// From where a box of one width can get to a goal, and where those at `starts` can go. A move needs
/// room ahead, and floor behind for whatever pushes: that holds for chains too.
#[inline]
fn trace<W: Words>(
    frame: &Frame<W>,
    inside: &Plane<W>,
    goals: &Plane<W>,
    starts: &Plane<W>,
    is_wide: bool,
) -> (Plane<W>, Plane<W>) {
    let under_right_half =
        |plane: &Plane<W>| if is_wide { frame.moved(plane, Left) } else { plane.clone() };
    let right = under_right_half(inside);
    let (fits, either) = (inside & &right, inside | &right);
    let movable = |way: Direction, pushers: &Plane<W>| {
        &(&fits & &frame.moved(pushers, way)) & &frame.moved(&fits, way.opposite())
    };
    let [left, up, right, down] = [
        movable(Left, &right),
        movable(Up, &either),
        movable(Right, inside),
        movable(Down, &either),
    ];
    let live =
        frame.flood(&fits & &(goals | &under_right_half(goals)), [&right, &down, &left, &up]);
    let ends = [
        frame.moved(&left, Left),
        frame.moved(&up, Up),
        frame.moved(&right, Right),
        frame.moved(&down, Down),
    ];
    (live, frame.flood(&fits & starts, ends.each_ref()))
}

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
