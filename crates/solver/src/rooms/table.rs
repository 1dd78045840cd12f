//! The solvable positions of a small room, which answer every move of a box or of the player at once.

use sokoforge_engine::{Direction, Level, Square, Tile};

use super::{Bits, Bits256, Counting, Retrograde, Room};
use crate::calls::refute;
use crate::verdict::{Metric, Proof, Solution, Stop, Verdict};

/// A table for each width of bit set, the narrowest first. They serve levels with neither wide nor
/// spare boxes.
pub struct Tables([Box<dyn Table>; 3]);

/// What a rearrangement may move.
pub struct Leeway<'a> {
    /// How many pieces.
    pub pieces: usize,
    /// The squares that may change.
    pub open: &'a [Square],
    /// Whether boxes may.
    pub moves_boxes: bool,
    /// Whether the player may.
    pub moves_player: bool,
    /// Whether a start with so many pushes is of use.
    pub is_wanted: &'a dyn Fn(usize) -> bool,
}

/// Takes the squares that each piece moves from and to, and the fewest pushes afterwards.
type Visit<'a> = &'a mut dyn FnMut(&[(Square, Square)], usize);

/// It hides the width of the room's bit sets.
trait Table {
    /// `None` if the room does not fit.
    fn fill(
        &mut self,
        level: &Level,
        floor: &[Square],
        most: usize,
        memory: usize,
        is_up: &dyn Fn() -> bool,
    ) -> Option<usize>;

    fn covers(&self, level: &Level, floor: &[Square]) -> bool;

    fn has(&self, level: &Level) -> bool;

    fn solution(&self, level: &Level) -> Option<Solution>;

    fn rearrange(&self, level: &Level, leeway: &Leeway<'_>, visit: Visit<'_>);
}

struct TableOf<B> {
    /// The room and its goals, if all their positions are listed.
    ground: Option<(Room<B>, B)>,
    retrograde: Retrograde<B>,
}

impl Default for Tables {
    fn default() -> Self {
        fn empty<B: Bits + 'static>() -> Box<dyn Table> {
            Box::new(TableOf::<B> { ground: None, retrograde: Retrograde::default() })
        }
        Self([empty::<u64>(), empty::<u128>(), empty::<Bits256>()])
    }
}

impl Tables {
    /// Lists up to about `most` positions for a level's walls and goals, and returns how many. All
    /// tables together keep within `memory` bytes.
    pub fn fill(
        &mut self,
        level: &Level,
        most: usize,
        memory: usize,
        is_up: &dyn Fn() -> bool,
    ) -> usize {
        let Some(floor) = plain_floor(level) else { return 0 };
        let memory = memory / self.0.len();
        self.0.iter_mut().find_map(|it| it.fill(level, &floor, most, memory, is_up)).unwrap_or(0)
    }

    /// Whether a level's boxes can be brought to its goals, if all positions for those and for its walls
    /// are listed.
    pub fn has(&self, level: &Level) -> Option<bool> {
        Some(self.covering(level)?.has(level))
    }

    /// The same with a proof, or a solution with the fewest pushes. There is none for a level that
    /// starts covered, since a table does not know that this takes a push.
    pub fn verdict(&self, level: &Level) -> Option<Verdict> {
        let table = self.covering(level).filter(|_| !level.starts_covered())?;
        if table.has(level) {
            let solution = table.solution(level);
            return Some(solution.map_or(Verdict::Unknown(Stop::Rejected), Verdict::Solved));
        }
        Some(Verdict::Unsolvable(refute(&level.start()).unwrap_or_else(Proof::exhausted)))
    }

    /// Calls `visit` with each way to move pieces that leaves a level solvable. The player goes first,
    /// so that a box may take his square.
    pub fn rearrange(&self, level: &Level, leeway: &Leeway<'_>, visit: Visit<'_>) {
        if let Some(table) = self.covering(level) {
            table.rearrange(level, leeway, visit);
        }
    }

    fn covering(&self, level: &Level) -> Option<&dyn Table> {
        let floor = plain_floor(level)?;
        self.0.iter().map(Box::as_ref).find(|table| table.covers(level, &floor))
    }
}

/// The squares in play, if a table can serve the level.
fn plain_floor(level: &Level) -> Option<Vec<Square>> {
    let is_plain = level.spare_boxes() == 0 && level.draft().count(Tile::has_half) == 0;
    is_plain.then(|| level.draft().inside())
}

fn ground_of<B: Bits>(level: &Level, floor: &[Square]) -> Option<(Room<B>, B)> {
    let room = Room::new(floor, level.rules())?;
    Some((room, room.frame.set_of(level.draft().find(Tile::is_goal))))
}

fn pieces<B: Bits>(room: &Room<B>, level: &Level) -> (B, B) {
    (room.frame.set_of(level.draft().find(Tile::has_box)), room.frame.set_of([level.player()]))
}

impl<B: Bits> TableOf<B> {
    /// Adds the steps of the nearest push that leaves `distance` pushes to make, and returns the boxes
    /// and the player after it.
    fn push_nearer(
        &self,
        room: &Room<B>,
        (boxes, player): (B, B),
        distance: u32,
        steps: &mut Vec<Direction>,
    ) -> Option<(B, B)> {
        let (mut rings, mut ring, mut unseen) = (Vec::new(), player, room.floor & !boxes);
        while !ring.is_empty() {
            let mut nearer = None;
            room.pushes(boxes, ring, |pushed, direction, after| {
                if self.retrograde.distance(after, pushed) == Some(distance) {
                    nearer.get_or_insert((pushed, direction, after));
                }
            });
            if let Some((pushed, direction, after)) = nearer {
                steps.extend(walk(room, &rings, room.step(pushed, direction.opposite()))?);
                steps.push(direction);
                return Some((after, pushed));
            }
            rings.push(ring);
            unseen = unseen & !ring;
            ring = room.beside(ring) & unseen;
        }
        None
    }
}

/// The steps to a square, through `rings` of squares that are each one step farther from the player.
fn walk<B: Bits>(room: &Room<B>, rings: &[B], mut to: B) -> Option<Vec<Direction>> {
    let mut steps = Vec::new();
    for &ring in rings.iter().rev() {
        let step = Direction::ALL.into_iter().find(|&it| room.step(ring, it).meets(to))?;
        steps.push(step);
        to = room.step(to, step.opposite());
    }
    steps.reverse();
    Some(steps)
}

impl<B: Bits> Table for TableOf<B> {
    fn fill(
        &mut self,
        level: &Level,
        floor: &[Square],
        most: usize,
        memory: usize,
        is_up: &dyn Fn() -> bool,
    ) -> Option<usize> {
        let (room, goals) = ground_of(level, floor)?;
        let most = most.min(memory / Retrograde::<B>::POSITION_BYTES);
        let is_complete = self.retrograde.explore(&room, goals, Counting::Pushes, most, is_up);
        self.ground = is_complete.then_some((room, goals));
        Some(self.retrograde.positions().len())
    }

    fn covers(&self, level: &Level, floor: &[Square]) -> bool {
        self.ground.is_some() && self.ground == ground_of(level, floor)
    }

    fn has(&self, level: &Level) -> bool {
        self.ground.as_ref().is_some_and(|(room, _)| {
            let (boxes, player) = pieces(room, level);
            self.retrograde.distance(boxes, player).is_some()
        })
    }

    fn solution(&self, level: &Level) -> Option<Solution> {
        let (room, _) = self.ground.as_ref()?;
        let ((mut boxes, mut player), mut steps) = (pieces(room, level), Vec::new());
        for distance in (0..self.retrograde.distance(boxes, player)?).rev() {
            (boxes, player) = self.push_nearer(room, (boxes, player), distance, &mut steps)?;
        }
        let mut solution = Solution::replayed(level.start(), steps)?;
        solution.optimal = Some(Metric::Pushes);
        Some(solution)
    }

    fn rearrange(&self, level: &Level, leeway: &Leeway<'_>, visit: Visit<'_>) {
        let Some((room, _)) = &self.ground else { return };
        let (frame, (boxes, player)) = (room.frame, pieces(room, level));
        let open: B = frame.set_of(leeway.open.iter().copied());
        let fixed = if leeway.moves_boxes { !open } else { !B::NONE };
        let may_move_player = leeway.moves_player && open.meets(player);
        let nearest =
            |set: B, from: Square| set.each().min_by_key(|&to| from.steps_to(frame.square(to)));
        for position in self.retrograde.positions() {
            let (moved, pushes) = (position.boxes ^ boxes, position.distance as usize);
            let moves_player = !position.region.meets(player);
            let count = moved.count() as usize / 2 + usize::from(moves_player);
            let is_allowed = !moved.meets(fixed) && (may_move_player || !moves_player);
            if count == 0 || count > leeway.pieces || !is_allowed || !(leeway.is_wanted)(pushes) {
                continue;
            }
            let mut moves = Vec::with_capacity(count);
            if moves_player {
                let from = level.player();
                let Some(to) = nearest(position.region & open & !boxes, from) else { continue };
                moves.push((from, frame.square(to)));
            }
            let mut targets = moved & !boxes;
            for from in (moved & boxes).each().map(|it| frame.square(it)) {
                let Some(to) = nearest(targets, from) else { break };
                targets = targets ^ to;
                moves.push((from, frame.square(to)));
            }
            visit(&moves, pushes);
        }
    }
}
