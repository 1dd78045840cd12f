//! Every position from which the goals of a room can be covered, found by pulling from the end.

use hashbrown::HashTable;

use super::{Bits, Room, Shift};

/// The clock is read a few times a millisecond.
const POSITIONS_PER_LOOK: usize = 1024;

/// What the distance of a position from the end counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Counting {
    /// All pushes.
    Pushes,
    /// Pushes of another box than last time, the first included.
    BoxChanges,
}

/// One that can be won.
#[derive(Clone, Copy, Debug)]
pub struct Position<B> {
    /// Where they stand.
    pub boxes: B,
    /// Where the player can walk.
    pub region: B,
    /// The boxes that stay where they are on the first way that was found from here to the end.
    pub idle: B,
    /// The least that a solution takes.
    pub distance: u32,
}

/// It keeps its memory from one room to the next.
pub struct Retrograde<B> {
    positions: Vec<Position<B>>,
    index: HashTable<u32>,
    /// For each position, the boxes that were pulled on from it, when box changes are counted.
    pulled: Vec<B>,
    trail: Vec<(u32, B)>,
}

impl<B: Bits> Default for Retrograde<B> {
    fn default() -> Self {
        Self { positions: vec![], index: HashTable::new(), pulled: vec![], trail: vec![] }
    }
}

impl<B: Bits> Retrograde<B> {
    /// What a position takes, with room to grow.
    pub const POSITION_BYTES: usize = 2 * (size_of::<Position<B>>() + size_of::<B>() + 8);

    /// Pulls boxes from all the `goals`. Returns whether it has found every position, and was not
    /// stopped after about `most`, or because time `is_up`. The distances of those that it has are exact either way.
    pub fn explore(
        &mut self,
        room: &Room<B>,
        goals: B,
        counting: Counting,
        most: usize,
        is_up: &dyn Fn() -> bool,
    ) -> bool {
        self.clear();
        for player in (room.beside(goals) & room.floor & !goals).each() {
            self.reach(room, Shift { to: B::NONE, left: B::NONE, player, boxes: goals }, goals, 0);
        }
        self.spread(room, counting, most, is_up)
    }

    /// Pulls on from one position alone. Distances then count from it, and prove nothing.
    pub fn explore_from(&mut self, room: &Room<B>, start: Position<B>, most: usize) {
        self.clear();
        let Position { boxes, region: player, idle, .. } = start;
        self.reach(room, Shift { to: B::NONE, left: B::NONE, player, boxes }, idle, 0);
        self.spread(room, Counting::BoxChanges, most, &|| false);
    }

    fn clear(&mut self) {
        self.positions.clear();
        self.index.clear();
        self.pulled.clear();
    }

    fn spread(
        &mut self,
        room: &Room<B>,
        counting: Counting,
        most: usize,
        is_up: &dyn Fn() -> bool,
    ) -> bool {
        let mut done: usize = 0;
        while let Some(&Position { boxes, region, idle, distance }) = self.positions.get(done) {
            if self.positions.len() > most
                || ((done + 1).is_multiple_of(POSITIONS_PER_LOOK) && is_up())
            {
                return false;
            }
            match counting {
                Counting::Pushes => {
                    room.pulls(boxes, region, boxes, |pull| {
                        self.reach(room, pull, idle, distance + 1);
                    });
                }
                Counting::BoxChanges => {
                    for moved in (boxes & room.beside(region)).each() {
                        self.pull_everywhere(room, done as u32, moved, distance + 1);
                    }
                }
            }
            done += 1;
        }
        true
    }

    /// The nearest to the end first.
    pub fn positions(&self) -> &[Position<B>] {
        &self.positions
    }

    /// How far a position is from the end, if it was found.
    pub(super) fn distance(&self, boxes: B, player: B) -> Option<u32> {
        Some(self.positions[self.number_of(boxes, player)? as usize].distance)
    }

    #[inline]
    fn number_of(&self, boxes: B, player: B) -> Option<u32> {
        let is_it = |&number: &u32| {
            let known = &self.positions[number as usize];
            known.boxes == boxes && known.region.meets(player)
        };
        self.index.find(boxes.folded(), is_it).copied()
    }

    /// Follows one box from a position. Each box of each position is pulled on only once.
    fn pull_everywhere(&mut self, room: &Room<B>, first: u32, moved: B, distance: u32) {
        self.trail.push((first, moved));
        while let Some((number, moved)) = self.trail.pop() {
            self.pulled.resize(self.positions.len(), B::NONE);
            let pulled = &mut self.pulled[number as usize];
            if pulled.meets(moved) {
                continue;
            }
            *pulled = *pulled | moved;
            let Position { boxes, region, idle, .. } = self.positions[number as usize];
            room.pulls(boxes, region, moved, |pull| {
                let next = self.reach(room, pull, idle, distance);
                self.trail.push((next, pull.to));
            });
        }
    }

    /// The number of the position after a pull, which is added if it is new.
    #[inline]
    fn reach(&mut self, room: &Room<B>, pull: Shift<B>, idle: B, distance: u32) -> u32 {
        let Shift { left, player, boxes, .. } = pull;
        if let Some(known) = self.number_of(boxes, player) {
            return known;
        }
        let (number, positions) = (self.positions.len() as u32, &mut self.positions);
        let idle = idle & !left;
        positions.push(Position { boxes, region: room.region(boxes, player), idle, distance });
        let rehash = |&number: &u32| positions[number as usize].boxes.folded();
        self.index.insert_unique(boxes.folded(), number, rehash);
        number
    }
}

#[cfg(test)]
mod tests {
    use sokoforge_engine::{Draft, Level, Piece, Rules, Tile};

    use super::*;
    use crate::rooms::Bits256;
    use crate::{Metric, Options, Verdict, solve};

    const GOALS: &str = ".  # \n .   \n #  .\n   # ";

    /// Each distance in pushes is the solver's, whatever the type and the rules.
    fn check<B: Bits>(rules: Rules) -> usize {
        let draft = Draft::from_diagram(GOALS).unwrap();
        let floor: Vec<_> = draft.find(|tile| tile != Tile::Wall).collect();
        let mut room = Room::<B>::new(&floor, rules).unwrap();
        // The widest frame that fits, so that the rows lie in different words.
        room.frame.width = B::SQUARES as u16 / room.frame.height - 1;
        room.floor = room.frame.set_of(floor.iter().copied());
        let (goals, mut all) =
            (room.frame.set_of(draft.find(Tile::is_goal)), Retrograde::default());
        assert!(all.explore(&room, goals, Counting::Pushes, usize::MAX, &|| false));
        for position in all.positions().iter().filter(|position| position.distance > 0) {
            let mut start = draft.clone();
            let boxes = position.boxes.each().map(|square| (square, Piece::Box));
            for (square, piece) in boxes.chain([(position.region, Piece::Player)]) {
                let square = room.frame.square(square);
                start.set(square, Tile::with(Some(piece), draft.get(square).is_goal()));
            }
            let options = Options::default().with_optimal(Metric::Pushes);
            let verdict = solve(&Level::new(start, rules).unwrap().start(), &options).verdict;
            let Verdict::Solved(solution) = verdict else { panic!("{verdict}") };
            assert!(
                position.boxes == goals || solution.score().pushes == position.distance as usize
            );
        }
        let by_pushes = all.positions().len();
        assert!(all.explore(&room, goals, Counting::BoxChanges, usize::MAX, &|| false));
        assert_eq!(all.positions().len(), by_pushes);
        by_pushes
    }

    #[test]
    fn distances_are_the_solvers() {
        let counts = [Rules::Classic, Rules::Warehouse].map(|rules| {
            let count = check::<u64>(rules);
            assert_eq!([check::<u128>(rules), check::<Bits256>(rules)], [count; 2]);
            count
        });
        assert!(20 < counts[0] && counts[0] < counts[1], "{counts:?}");
    }
}
