//! Where the boxes have to go, and the proof by peeling that they cannot.
//!
//! ```text
//! #####      Take off each box that can move, and go on with the floor that this opens.
//! # $$       The first push among those that are left would have to be made as they stand
//! #$ @       now, so they never move.
//! ```

use super::{Bits, Grid, Place, any_way, each_way, trains};
use crate::board::{Heading, Puzzle, RIGHT, Way};
use crate::tuning::size;

/// Where the boxes stand.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Layout<const N: usize> {
    pub(crate) occupied: Bits<N>,
    /// The left halves of wide boxes.
    pub(crate) lefts: Bits<N>,
}

/// What a search is to join: the whole level, or two positions on the way.
#[derive(Clone)]
pub(crate) struct Leg<const N: usize> {
    pub(crate) start: Layout<N>,
    pub(crate) player: Place,
    /// What has to be covered.
    pub(crate) targets: Bits<N>,
    /// Each way to cover it. There are none if they cannot be listed, or if the start is one.
    pub(crate) ends: Vec<Layout<N>>,
    /// Where the player has to be able to walk in the end, if that matters.
    pub(crate) finish: Option<Place>,
    pub(crate) has_chains: bool,
}

/// A leg in one heading.
pub(crate) struct Course<const N: usize> {
    pub(crate) heading: Heading,
    pub(crate) targets: Bits<N>,
    /// Where a box may go.
    pub(crate) live: Bits<N>,
    pub(super) finish: Bits<N>,
    /// How many squares of boxes need no target.
    pub(super) spare: u32,
    has_wide: bool,
    has_chains: bool,
}

impl<const N: usize> Layout<N> {
    #[inline(always)]
    pub(crate) fn narrow(occupied: Bits<N>) -> Self {
        Self { occupied, lefts: Bits::NONE }
    }

    /// Some of its squares, with the other halves of their boxes.
    #[inline(always)]
    pub(crate) fn whole(&self, grid: &Grid<N>, squares: Bits<N>) -> Bits<N> {
        let lefts = (squares | grid.before(squares, RIGHT)) & self.lefts;
        squares | lefts | grid.moved(lefts, RIGHT)
    }
}

impl<const N: usize> Leg<N> {
    pub(crate) fn whole(puzzle: &Puzzle<'_>, grid: &Grid<N>) -> Self {
        let (board, targets) = (puzzle.board, grid.bits(&puzzle.board.goals));
        let mut start = Layout::narrow(grid.bits(board.occupied(&puzzle.boxes)));
        if board.has_chains {
            start.lefts = grid.bits(puzzle.boxes.unpaired().1);
        }
        let has_known_ends = board.spare == 0 && !puzzle.starts_covered;
        let ends = has_known_ends.then(|| trains::tilings(grid, targets, start.lefts.count()));
        let roots = |ends: usize| ends * grid.pieces(grid.floor - targets).count();
        let ends = ends.flatten().filter(|it| it.len() == 1 || roots(it.len()) <= size::PULL_ROOTS);
        let (player, ends) = (grid.place(puzzle.player), ends.unwrap_or_default());
        Self { start, player, targets, ends, finish: None, has_chains: board.has_chains }
    }

    pub(crate) fn course(&self, heading: Heading, live: Bits<N>) -> Course<N> {
        let spare = self.start.occupied.count() - self.targets.count();
        let (targets, finish) = match heading {
            Heading::Push => (self.targets, self.finish),
            Heading::Pull => (self.start.occupied, Some(self.player)),
        };
        let (finish, has_wide) = (finish.into_iter().collect(), !self.start.lefts.is_empty());
        Course { heading, targets, live, finish, spare, has_wide, has_chains: self.has_chains }
    }

    /// The positions that a search with this heading begins with.
    pub(crate) fn roots(&self, grid: &Grid<N>, heading: Heading) -> Vec<(Layout<N>, Place)> {
        let players = match (heading, self.finish) {
            (Heading::Push, _) => return vec![(self.start, self.player)],
            (Heading::Pull, Some(player)) => vec![player],
            (Heading::Pull, None) => {
                grid.pieces(grid.floor - self.targets).filter_map(|it| it.places().next()).collect()
            }
        };
        self.ends.iter().flat_map(|&end| players.iter().map(move |&player| (end, player))).collect()
    }
}

impl<const N: usize> Course<N> {
    /// Whether a position is lost if some of its boxes are lost alone. A spare box need get nowhere, and
    /// a wide one may be needed to push another. Pulls by chains are not listed for a few boxes.
    pub(crate) fn has_patterns(&self) -> bool {
        self.spare == 0 && !self.has_wide && (self.heading == Heading::Push || !self.has_chains)
    }

    /// The place that a move fills. A row of narrow boxes goes on by one, as if its first had jumped.
    #[inline(always)]
    pub(super) fn arrival(&self, grid: &Grid<N>, boxes: &Bits<N>, from: Place, way: Way) -> Place {
        let mut to = grid.next(from, way);
        while self.has_chains && boxes.has(to) {
            to = grid.next(to, way);
        }
        to
    }

    #[inline(never)]
    fn chain_pushes(&self, grid: &Grid<N>, boxes: Bits<N>, region: Bits<N>) -> [Bits<N>; 4] {
        each_way(|way| {
            let (mut rows, mut last) = (Bits::NONE, self.live - boxes);
            while !last.is_empty() {
                last = boxes & grid.before(last, way);
                rows |= last;
            }
            rows & grid.moved(region, way)
        })
    }

    /// For each way, the narrow boxes that can move. Under classic rules, a push is left out if it fills
    /// a block of two by two with walls and boxes, and one of those is off its target.
    #[inline(always)]
    pub(super) fn moves(&self, grid: &Grid<N>, boxes: Bits<N>, region: Bits<N>) -> [Bits<N>; 4] {
        if self.has_chains {
            return self.chain_pushes(grid, boxes, region);
        }
        let open = self.live - boxes;
        if self.heading == Heading::Pull || self.spare > 0 {
            return grid.movable(self.heading, boxes, region, open);
        }
        let on_corners = |set| {
            let beside = each_way(
                #[inline(always)]
                |way| grid.before(set, way),
            );
            each_way(
                #[inline(always)]
                |way| {
                    let (upright, level) = (way | 1, (way + 1) & 2);
                    beside[upright] | beside[level] | grid.before(beside[upright], level)
                },
            )
        };
        // For the block that lies between each way and the next.
        let (has_room, has_stray) =
            (on_corners(grid.floor - boxes), on_corners(boxes - self.targets));
        each_way(
            #[inline(always)]
            |way| {
                let other = (way + 3) % 4;
                let safe_on_target = (self.targets - (has_stray[way] - has_room[way]))
                    - (has_stray[other] - has_room[other]);
                let safe = open & (safe_on_target | has_room[way] & has_room[other]);
                boxes & grid.moved(region, way) & grid.before(safe, way)
            },
        )
    }

    /// Whether the boxes that can never move lose the position. `loose` gives those of some boxes that
    /// can move, for a player in a region, and `first` is its answer for all. The parent position passed,
    /// so this one does as soon as the boxes that have `moved` are off.
    #[inline(always)]
    pub(super) fn is_frozen(
        &self,
        grid: &Grid<N>,
        (all, mut region): (Bits<N>, Bits<N>),
        (first, moved): (Bits<N>, Option<Bits<N>>),
        loose: impl Fn(Bits<N>, Bits<N>) -> Bits<N>,
    ) -> bool {
        let (mut frozen, mut leaving) = (all, first);
        while !leaving.is_empty() {
            frozen -= leaving;
            if moved.is_some_and(|moved| !moved.meets(&frozen)) {
                return false;
            }
            region = grid.flood(region | leaving, grid.floor - frozen);
            leaving = loose(frozen, region);
        }
        (frozen - self.targets).count() > self.spare
            || !self.finish.is_within(&region)
            || (!frozen.is_empty()
                && self.is_cut_off(grid, all - frozen, self.targets - frozen, region))
    }

    /// Whether a target can get no box on the `floor` that is left, or a box can get to no target. A wide
    /// box may be pushed by its other half, so there the floor only has to hold them.
    #[inline(never)]
    fn is_cut_off(&self, grid: &Grid<N>, boxes: Bits<N>, targets: Bits<N>, floor: Bits<N>) -> bool {
        let misses = |heading, mut reached: Bits<N>, wanted: Bits<N>| {
            while !wanted.is_within(&reached) {
                let moves = grid.movable(heading, reached, floor, floor);
                let new = any_way(each_way(|way| grid.moved(moves[way], way))) - reached;
                if new.is_empty() {
                    return true;
                }
                reached |= new;
            }
            false
        };
        if self.has_wide {
            return !targets.is_within(&floor);
        }
        misses(self.heading, boxes, targets)
            || (self.spare == 0 && misses(self.heading.opposite(), targets, boxes))
    }
}
