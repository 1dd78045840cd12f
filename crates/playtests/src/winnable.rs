//! All positions from which a small level can be won, found by pulling boxes off its goals.

use hashbrown::HashSet;
use sokoforge_engine::{Direction, Level, Position, Rules, Square, Tile};

/// One bit for each square of the floor.
type Squares = u128;

/// It is whole, so a position that it lacks is proved lost.
pub(crate) struct Winnable {
    floor: Vec<Square>,
    /// For each square and direction, the next square, or none.
    next: Vec<[Squares; 4]>,
    /// The boxes, and the first square that the player can walk to.
    positions: HashSet<(Squares, u8)>,
}

impl Winnable {
    /// `None` if there are more positions than `limit`, or the level is not a plain small one.
    pub(crate) fn of(level: &Level, limit: usize) -> Option<Self> {
        let draft = level.draft();
        let floor = draft.flood([level.player()], |tile| tile != Tile::Wall);
        if floor.len() > Squares::BITS as usize
            || level.rules() != Rules::Classic
            || draft.count(Tile::has_half) > 0
        {
            return None;
        }
        let bit = |square| floor.iter().position(|&it| Some(it) == square).map_or(0, |it| 1 << it);
        let next = floor.iter().map(|&it| Direction::ALL.map(|way| bit(draft.neighbour(it, way))));
        let mut table = Self { next: next.collect(), floor, positions: HashSet::new() };
        let goals = table.squares(|it| draft.get(it).is_goal());
        let boxes = table.squares(|it| draft.get(it).has_box());
        let mut bare_goals = draft.find(|tile| tile.is_goal() && !tile.has_box());
        // A level that starts on its goals still needs a push.
        let is_plain = goals != boxes
            && goals.count_ones() == boxes.count_ones()
            && bare_goals.all(|goal| table.floor.contains(&goal));
        (is_plain && table.pull_from(goals, limit)).then_some(table)
    }

    pub(crate) fn contains(&self, position: &Position) -> bool {
        let draft = position.draft();
        let boxes = self.squares(|it| draft.get(it).has_box());
        let player = self.squares(|it| it == position.player());
        self.positions.contains(&key(boxes, self.reach(player, boxes)))
    }

    /// Returns whether all were found within the limit.
    fn pull_from(&mut self, goals: Squares, limit: usize) -> bool {
        let free = self.squares(|_| true) & !goals;
        let mut open: Vec<_> = each(free).map(|player| (goals, player)).collect();
        while let Some((boxes, player)) = open.pop() {
            let reach = self.reach(player, boxes);
            if !self.positions.insert(key(boxes, reach)) {
                continue;
            }
            if self.positions.len() > limit {
                return false;
            }
            for pulled in each(boxes) {
                for (way, to) in self.around(pulled).into_iter().enumerate() {
                    if to & reach != 0 && self.around(to)[way] & reach != 0 {
                        open.push((boxes ^ pulled ^ to, self.around(to)[way]));
                    }
                }
            }
        }
        true
    }

    fn around(&self, square: Squares) -> [Squares; 4] {
        self.next[square.trailing_zeros() as usize]
    }

    fn reach(&self, player: Squares, boxes: Squares) -> Squares {
        let (mut reached, mut fresh) = (player, player);
        while fresh != 0 {
            let [a, b, c, d] = self.around(fresh);
            let new = (a | b | c | d) & !boxes & !reached;
            (reached, fresh) = (reached | new, (fresh & (fresh - 1)) | new);
        }
        reached
    }

    fn squares(&self, test: impl Fn(Square) -> bool) -> Squares {
        self.floor.iter().rev().fold(0, |set, &square| set << 1 | Squares::from(test(square)))
    }
}

fn key(boxes: Squares, reach: Squares) -> (Squares, u8) {
    (boxes, reach.trailing_zeros() as u8)
}

fn each(mut set: Squares) -> impl Iterator<Item = Squares> {
    std::iter::from_fn(move || {
        let lowest = set & set.wrapping_neg();
        set ^= lowest;
        (lowest != 0).then_some(lowest)
    })
}
