//! Every position that a player can get to without a push that plainly loses, and the pushes between.

use hashbrown::HashTable;
use sokoforge_engine::{Direction, Level, Tile};
use sokoforge_solver::rooms::{Bits, Bound, Room};
use sokoforge_solver::{Meter, Stop};

/// The distance of a position that cannot be won.
pub(super) const LOST: u32 = u32::MAX;
/// How many positions are worked on between two looks at the limits.
pub(super) const BATCH: usize = 512;
/// What one pass over a batch costs, in the solver's nodes.
pub(super) const BATCH_NODES: u64 = 64;

/// A level as bit sets.
pub(super) struct Puzzle<B> {
    pub(super) room: Room<B>,
    pub(super) goals: B,
    boxes: B,
    pub(super) player: B,
    /// The squares from which a box could be pushed to a goal.
    live: B,
    spare_boxes: u32,
}

#[derive(Clone, Copy)]
pub(super) struct Push {
    /// The position after it.
    pub(super) next: u32,
    /// Where the box next to the player stood, and where it ends up.
    pub(super) from: u8,
    pub(super) to: u8,
    pub(super) direction: Direction,
}

/// Positions are numbered as a breadth-first search meets them, so the start is 0.
pub(super) struct Graph<B> {
    pub(super) boxes: Vec<B>,
    /// Where the player can walk.
    pub(super) regions: Vec<B>,
    /// The fewest pushes that win.
    pub(super) distances: Vec<u32>,
    /// The positions that can be won, the nearest to the end first.
    pub(super) winnable: Vec<u32>,
    pub(super) pushes: Vec<Push>,
    /// Where each position's pushes start, and where the last one's end.
    firsts: Vec<u32>,
}

/// The [`Bound`] of each position, worked out when it is first asked for.
pub(super) struct Bounds<'a, B> {
    bound: Bound,
    graph: &'a Graph<B>,
    known: Vec<Option<Option<u32>>>,
}

impl<'a, B: Bits> Bounds<'a, B> {
    pub(super) fn new(puzzle: &Puzzle<B>, graph: &'a Graph<B>) -> Self {
        let bound = Bound::new(&puzzle.room, puzzle.goals);
        Self { bound, graph, known: vec![None; graph.len()] }
    }

    pub(super) fn of(&mut self, position: u32) -> Option<u32> {
        let boxes = self.graph.boxes[position as usize];
        *self.known[position as usize].get_or_insert_with(|| self.bound.of(boxes))
    }
}

impl<B: Bits> Puzzle<B> {
    /// `None` if the level does not fit in the type, or has wide boxes.
    pub(super) fn new(level: &Level) -> Option<Self> {
        let draft = level.draft();
        let floor: Vec<_> = draft.find(|tile| tile != Tile::Wall).collect();
        let room = Room::new(&floor, level.rules()).filter(|_| draft.count(Tile::has_half) == 0)?;
        let set_of = |test: fn(Tile) -> bool| room.frame.set_of::<B>(draft.find(test));
        let goals = set_of(Tile::is_goal);
        let (mut live, mut before) = (goals, B::NONE);
        while live != before {
            (before, live) = (live, live | room.before(live));
        }
        let (boxes, player) = (set_of(Tile::has_box), set_of(Tile::has_player));
        Some(Self { room, goals, boxes, player, live, spare_boxes: level.spare_boxes() as u32 })
    }

    /// Whether more boxes than can be spared are on dead squares, or off goals in a 2×2 block.
    #[inline]
    fn is_plainly_lost(&self, boxes: B) -> bool {
        let (room, mut stuck) = (&self.room, !self.live);
        if !room.has_chains {
            let free = room.floor & !boxes;
            for vertical in [Direction::Up, Direction::Down] {
                let column = free | room.step(free, vertical);
                let sides =
                    room.step(column, Direction::Left) & room.step(column, Direction::Right);
                stuck = stuck | !(column | sides | self.goals);
            }
        }
        (boxes & stuck).count() > self.spare_boxes
    }

    fn is_covered_by(&self, boxes: B) -> bool {
        boxes & self.goals == self.goals
    }
}

impl<B: Bits> Graph<B> {
    /// What a position and a push take, with the tables that are made from them and room to grow.
    const POSITION_BYTES: usize = 4 * size_of::<B>() + 64;
    const PUSH_BYTES: usize = 80;

    /// `None` if there are more than `most` positions.
    pub(super) fn explore(
        puzzle: &Puzzle<B>,
        most: usize,
        meter: &mut Meter<'_>,
    ) -> Result<Option<Self>, Stop> {
        let room = &puzzle.room;
        let (mut all, mut regions) =
            (vec![puzzle.boxes], vec![room.region(puzzle.boxes, puzzle.player)]);
        let (mut pushes, mut firsts, mut won) = (Vec::new(), vec![0], Vec::new());
        let mut index = HashTable::new();
        // A start that covers the goals is not won, and so differs from the same position later on.
        if !puzzle.is_covered_by(puzzle.boxes) {
            index.insert_unique(puzzle.boxes.folded(), 0u32, |_| puzzle.boxes.folded());
        }
        let mut done = 0;
        while let Some(&boxes) = all.get(done) {
            if done > 0 && puzzle.is_covered_by(boxes) {
                won.push(done as u32);
            } else {
                room.pushes(boxes, regions[done], |from, direction, after| {
                    if puzzle.is_plainly_lost(after) {
                        return;
                    }
                    let is_it = |&known: &u32| {
                        all[known as usize] == after && regions[known as usize].meets(from)
                    };
                    let next = index.find(after.folded(), is_it).copied().unwrap_or_else(|| {
                        let next = all.len() as u32;
                        all.push(after);
                        regions.push(room.region(after, from));
                        index.insert_unique(after.folded(), next, |&known| {
                            all[known as usize].folded()
                        });
                        next
                    });
                    let to = room.step(from, direction).lowest() as u8;
                    pushes.push(Push { next, from: from.lowest() as u8, to, direction });
                });
            }
            firsts.push(pushes.len() as u32);
            done += 1;
            if all.len() > most {
                return Ok(None);
            }
            if all.len() * Self::POSITION_BYTES + pushes.len() * Self::PUSH_BYTES
                > meter.memory_limit()
            {
                return Err(Stop::Memory);
            }
            if done % BATCH == 1 {
                meter.charge(BATCH_NODES)?;
            }
        }
        let mut graph =
            Self { boxes: all, regions, distances: Vec::new(), winnable: won, pushes, firsts };
        graph.measure_distances();
        Ok(Some(graph))
    }

    pub(super) fn len(&self) -> usize {
        self.boxes.len()
    }

    /// The numbers of the pushes that can be made in a position.
    #[inline]
    pub(super) fn numbers_from(&self, position: u32) -> std::ops::Range<usize> {
        self.firsts[position as usize] as usize..self.firsts[position as usize + 1] as usize
    }

    #[inline]
    pub(super) fn pushes_from(&self, position: u32) -> &[Push] {
        &self.pushes[self.numbers_from(position)]
    }

    #[inline]
    pub(super) fn distance(&self, position: u32) -> u32 {
        self.distances[position as usize]
    }

    /// Goes backwards from the won positions, which are all that `winnable` holds so far.
    fn measure_distances(&mut self) {
        // A counting sort of the pushes by where they lead.
        let mut starts = vec![0u32; self.len() + 1];
        for push in &self.pushes {
            starts[push.next as usize] += 1;
        }
        for position in 0..self.len() {
            starts[position + 1] += starts[position];
        }
        let mut sources = vec![0; self.pushes.len()];
        for position in 0..self.len() as u32 {
            for push in self.pushes_from(position) {
                starts[push.next as usize] -= 1;
                sources[starts[push.next as usize] as usize] = position;
            }
        }

        let (mut distances, mut done) = (vec![LOST; self.len()], 0);
        let queue = &mut self.winnable;
        for &position in queue.iter() {
            distances[position as usize] = 0;
        }
        while let Some(position) = queue.get(done).map(|&position| position as usize) {
            for &source in &sources[starts[position] as usize..starts[position + 1] as usize] {
                if distances[source as usize] == LOST {
                    distances[source as usize] = distances[position] + 1;
                    queue.push(source);
                }
            }
            done += 1;
        }
        self.distances = distances;
    }
}
