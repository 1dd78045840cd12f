//! Dead patterns: a few boxes that are lost even with all others gone.
//!
//! ```text
//! # $#      A search with these two alone finds that neither ever gets away. Without spare
//! #$ #      boxes, fewer boxes are never harder, so each position that holds them is lost.
//! #@ #      For the same reason a box may vanish once it could leave their zone.
//! ```
//!
//! That holds with chains of narrow boxes too: pushing the shorter row leaves its boxes on squares that
//! the real push fills.

use super::{Bits, Course, Grid, Index, Place, Step, Visit, any_way, each_way};
use crate::board::Heading;
use crate::tuning::{cost, size};

pub(crate) struct Patterns<const N: usize> {
    /// For each place, the patterns with a box on it, and their numbers.
    by_place: Vec<Vec<(Bits<N>, u32)>>,
    /// For each pattern, where the player is.
    regions: Vec<Bits<N>>,
    seen: Vec<(Bits<N>, Bits<N>)>,
    index: Index,
    /// The steps from those that wait, by the number of boxes.
    pending: Vec<Vec<(u32, Step)>>,
    pub(crate) work: u64,
}

/// Some boxes of a position.
#[derive(Clone, Copy)]
pub(crate) struct Group<const N: usize> {
    pub(crate) boxes: Bits<N>,
    pub(crate) player: Place,
    /// Targets that are bare in that position, and that a box has to get to. Under classic rules only,
    /// since a chain can fill a target that the player never sees.
    pub(crate) holes: Bits<N>,
    /// A box that can get further than this from all of them vanishes.
    pub(crate) margin: u32,
    /// A group that takes more positions to decide stays open.
    pub(crate) positions: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Fate {
    /// Nothing is proved.
    Open,
    Stuck,
    /// Its boxes can all get to targets, but they keep every box from one of the holes.
    Sealing,
}

impl<const N: usize> Patterns<N> {
    pub(crate) fn new(grid: &Grid<N>) -> Self {
        let (by_place, index) = (vec![Vec::new(); grid.len()], Index::new());
        let (regions, seen, pending) = Default::default();
        Self { by_place, regions, seen, index, pending, work: 0 }
    }

    pub(crate) fn bytes(&self) -> usize {
        (self.regions.len() + self.seen.len()) * 8 * size_of::<Bits<N>>()
    }

    /// Whether the box on a place is part of one.
    #[inline(always)]
    pub(super) fn holds(&self, boxes: &Bits<N>, at: Place, player: Place) -> bool {
        for (pattern, number) in &self.by_place[at] {
            if pattern.is_within(boxes) && self.regions[*number as usize].has(player) {
                return true;
            }
        }
        false
    }

    /// Looks for one among the boxes in a window. Returns one of its places.
    pub(super) fn look_in(
        &mut self,
        grid: &Grid<N>,
        course: &Course<N>,
        visit: &Visit<N>,
        window: Bits<N>,
    ) -> Option<Place> {
        let (all, player) = (visit.layout.occupied, visit.player);
        let (boxes, holes) = (all & window, Bits::NONE);
        course.has_patterns().then_some(())?;
        boxes.places().find(|&place| self.holds(&all, place, player)).or_else(|| {
            let (margin, positions) = (size::WINDOW_MARGIN, size::WINDOW_POSITIONS);
            let (fate, boxes) =
                self.learn(grid, course, Group { boxes, player, holes, margin, positions });
            boxes.places().next().filter(|_| fate == Fate::Stuck)
        })
    }

    /// If a group is stuck, remembers as few of its boxes as are stuck too, and returns those.
    pub(crate) fn learn(
        &mut self,
        grid: &Grid<N>,
        course: &Course<N>,
        mut group: Group<N>,
    ) -> (Fate, Bits<N>) {
        let zone =
            (0..group.margin).fold(group.boxes, |zone, _| (zone | grid.around(zone)) & grid.floor);
        let fate = self.search(grid, course, &group, zone);
        if fate != Fate::Stuck {
            return (fate, group.boxes);
        }
        for place in group.boxes.places() {
            let fewer = Group { boxes: group.boxes.flipped(place), holes: Bits::NONE, ..group };
            if self.search(grid, course, &fewer, zone) == Fate::Stuck {
                group = fewer;
            }
        }
        for place in group.boxes.places() {
            self.by_place[place].push((group.boxes, self.regions.len() as u32));
        }
        self.regions.push(grid.flood(Bits::only(group.player), grid.floor - group.boxes));
        (fate, group.boxes)
    }

    /// It takes the positions with the fewest boxes first.
    fn search(
        &mut self,
        grid: &Grid<N>,
        course: &Course<N>,
        group: &Group<N>,
        zone: Bits<N>,
    ) -> Fate {
        self.seen.clear();
        self.index.clear();
        let mut size = group.boxes.count() as usize;
        self.pending.iter_mut().for_each(Vec::clear);
        self.pending.resize(size + 1, Vec::new());
        let (mut holes, mut has_finished) = (group.holes, false);
        let mut next =
            Some((group.boxes, grid.flood(Bits::only(group.player), grid.floor - group.boxes)));
        while let Some((mut boxes, mut region)) =
            next.take().or_else(|| self.pop(grid, course, &mut size))
        {
            let before = size;
            loop {
                self.work += cost::pattern_position(grid.words());
                let leaving = leavers(grid, course, (boxes, region), zone);
                if leaving.is_empty() {
                    break;
                }
                boxes -= leaving;
                size -= leaving.places().count();
                region = grid.flood(region | leaving, grid.floor - boxes);
            }
            holes -= region | boxes;
            has_finished |= boxes.is_within(&course.targets) && course.finish.is_within(&region);
            if (has_finished && holes.is_empty()) || self.seen.len() >= group.positions {
                return Fate::Open;
            }
            if size == before || region.places().next().is_some_and(|it| !self.has_seen(&boxes, it))
            {
                self.expand(grid, course, (boxes, region), size);
            }
        }
        if has_finished { Fate::Sealing } else { Fate::Stuck }
    }

    /// The next new position with its region. `size` is raised to its number of boxes.
    #[inline(always)]
    fn pop(
        &mut self,
        grid: &Grid<N>,
        course: &Course<N>,
        size: &mut usize,
    ) -> Option<(Bits<N>, Bits<N>)> {
        loop {
            let Some((parent, step)) = self.pending.get_mut(*size)?.pop() else {
                *size += 1;
                continue;
            };
            let ((boxes, region), from, way) =
                (self.seen[parent as usize], step.from(), step.way());
            let (to, player) = (
                course.arrival(grid, &boxes, from, way),
                grid.player_after(course.heading, from, way),
            );
            let child = boxes.flipped(from).flipped(to);
            if !self.has_seen(&child, player) && !self.holds(&child, to, player) {
                // After a chain push, the old region need not lie beside the place that is filled.
                let kept = if to == grid.next(from, way) { region } else { Bits::NONE };
                return Some((child, grid.region_after(grid.floor - child, kept, to, player)));
            }
        }
    }

    #[inline(always)]
    fn has_seen(&self, boxes: &Bits<N>, player: Place) -> bool {
        let is_it = |number: u32| {
            let (other, region) = &self.seen[number as usize];
            other == boxes && region.has(player)
        };
        self.index.find(boxes.hash(), is_it).is_some()
    }

    #[inline(always)]
    fn expand(
        &mut self,
        grid: &Grid<N>,
        course: &Course<N>,
        (boxes, region): (Bits<N>, Bits<N>),
        size: usize,
    ) {
        let number = self.seen.len() as u32;
        self.index.insert(boxes.hash(), number);
        self.seen.push((boxes, region));
        for (way, movable) in course.moves(grid, boxes, region).into_iter().enumerate() {
            for from in movable.places() {
                self.pending[size].push((number, Step::new(from, way)));
            }
        }
    }
}

/// The boxes that can leave a zone by up to three moves in a straight line.
#[inline(always)]
fn leavers<const N: usize>(
    grid: &Grid<N>,
    course: &Course<N>,
    (boxes, region): (Bits<N>, Bits<N>),
    zone: Bits<N>,
) -> Bits<N> {
    let (open, free) = (course.live - boxes, grid.floor - boxes);
    let leaving = each_way(
        #[inline(always)]
        |way| {
            let (mut run, stands) = match course.heading {
                Heading::Push => (open - zone, grid.moved(region, way)),
                Heading::Pull => ((open - zone) & grid.before(free, way), grid.before(region, way)),
            };
            run |= open & grid.before(run, way);
            run |= open & grid.before(run, way);
            stands & grid.before(run, way)
        },
    );
    boxes & any_way(leaving)
}
