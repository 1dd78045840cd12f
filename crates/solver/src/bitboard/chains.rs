//! Pushes or pulls under warehouse rules, which move every box that the first one touches.

use super::assignment::{Assignment, Row, row};
use super::trains::{Train, Trains};
use super::{
    Arrival, Bits, Child, Course, EstimateId, Grid, Layout, Leg, Moves, Patterns, Place, Step,
    Visit, any_way, each_way,
};
use crate::board::part_distances::{Part, PartDistances};
use crate::board::{Board, Heading, LEFT, RIGHT, Way};
use crate::limits::Meter;
use crate::tuning::cost;
use crate::verdict::Stop;

pub(super) struct ChainMoves<const N: usize> {
    grid: Grid<N>,
    course: Course<N>,
    /// The halves of a wide box are matched apart, though each keeps to that box's routes.
    assignment: Assignment,
    patterns: Patterns<N>,
    behind: Trains<N>,
    trains: Vec<Train>,
    is_complete: bool,
    work: u64,
}

impl<const N: usize> ChainMoves<N> {
    pub(super) fn new(
        board: &Board,
        grid: &Grid<N>,
        leg: &Leg<N>,
        heading: Heading,
        meter: &mut Meter<'_>,
    ) -> Result<Self, Stop> {
        let course = leg.course(
            heading,
            if leg.start.lefts.is_empty() { grid.bits(&board.live) } else { grid.floor },
        );
        // Any part may cover a goal, but a start is that of one part.
        let start = |place| (heading == Heading::Pull).then(|| part(&leg.start, place));
        let targets = course.targets.places().map(|place| (grid.cell(place), start(place)));
        let distances = PartDistances::new(board, heading, targets.collect(), meter)?;
        let squares = leg.start.occupied.count() as usize;
        let assignment = Assignment::new(grid, squares, |cell, part| distances.row(cell, part));
        let (behind, trains) = Default::default();
        Ok(Self {
            grid: grid.clone(),
            course,
            assignment,
            patterns: Patterns::new(grid),
            behind,
            trains,
            is_complete: true,
            work: 0,
        })
    }

    /// For each way, the squares by which the player can move a box.
    #[inline]
    fn handles(&self, layout: &Layout<N>, region: Bits<N>) -> [Bits<N>; 4] {
        let (grid, boxes) = (&self.grid, layout.occupied);
        each_way(|way| {
            let room = match self.course.heading {
                Heading::Push => grid.floor,
                Heading::Pull => (grid.floor - boxes) | layout.own_way(grid, way),
            };
            let mut blocked = layout.whole(grid, boxes - grid.before(room, way));
            if self.course.heading == Heading::Pull {
                return (boxes - blocked) & grid.before(region & grid.before(region, way), way);
            }
            loop {
                let more = layout.whole(grid, grid.before(blocked, way) & boxes) - blocked;
                if more.is_empty() {
                    return (boxes - blocked) & grid.moved(region, way);
                }
                blocked |= more;
            }
        })
    }

    /// The squares that a step moves.
    #[inline]
    fn moving(&mut self, layout: &Layout<N>, step: Step) -> Bits<N> {
        let (grid, way) = (&self.grid, step.way());
        let mut moving = layout.whole(grid, Bits::only(step.from()));
        if self.course.heading == Heading::Pull {
            if step.train > 1 {
                self.behind.survey(grid, layout, step.from(), way);
                moving = self.behind.squares(step.train);
            }
            return moving;
        }
        loop {
            let hit = (grid.moved(moving, way) & layout.occupied) - moving;
            if hit.is_empty() {
                return moving;
            }
            moving |= layout.whole(grid, hit);
        }
    }

    /// The child for a step that moves these squares, unless one of them is blocked or can get to no target.
    #[inline]
    fn child(
        &self,
        parent: &Layout<N>,
        step: Step,
        moving: Bits<N>,
        total: i32,
    ) -> Option<Child<N>> {
        let (grid, way) = (&self.grid, step.way());
        if !moving.is_within(&grid.before(grid.floor - (parent.occupied - moving), way)) {
            return None;
        }
        let change = |(from, row)| self.assignment.least_change(from, row);
        let change: i32 = shifts(grid, parent, moving, way).map(change).sum::<Option<_>>()?;
        Some(Child { step, layout: parent.after(grid, moving, way), distance: total + change })
    }
}

impl<const N: usize> Layout<N> {
    #[inline(always)]
    fn after(&self, grid: &Grid<N>, moving: Bits<N>, way: Way) -> Self {
        let moved = |set: Bits<N>| (set - moving) | grid.moved(set & moving, way);
        Self { occupied: moved(self.occupied), lefts: moved(self.lefts) }
    }

    /// The halves that their own other half follows when they go this way.
    #[inline(always)]
    fn own_way(&self, grid: &Grid<N>, way: Way) -> Bits<N> {
        match way {
            LEFT => self.lefts,
            RIGHT => grid.moved(self.lefts, way),
            _ => Bits::NONE,
        }
    }
}

#[inline(always)]
fn part<const N: usize>(layout: &Layout<N>, place: Place) -> Part {
    match (layout.lefts.has(place), place > 0 && layout.lefts.has(place - 1)) {
        (true, _) => Part::LeftHalf,
        (_, true) => Part::RightHalf,
        _ => Part::Narrow,
    }
}

/// For each square that moves, its place and its new row.
#[inline(always)]
fn shifts<const N: usize>(
    grid: &Grid<N>,
    parent: &Layout<N>,
    moving: Bits<N>,
    way: Way,
) -> impl Iterator<Item = (Place, Row)> {
    moving.places().map(move |from| (from, row(grid.next(from, way), part(parent, from) as usize)))
}

impl<const N: usize> Moves<N> for ChainMoves<N> {
    fn course(&self) -> &Course<N> {
        &self.course
    }

    fn make(&mut self, layout: &Layout<N>, step: Step) -> Layout<N> {
        let moving = self.moving(layout, step);
        layout.after(&self.grid, moving, step.way())
    }

    /// Peeling holds here too: the first push that moves any of some boxes comes from outside them, and
    /// would also succeed with all other boxes gone.
    fn examine(&mut self, visit: &Visit<N>, arrival: Option<Arrival<'_, N>>) -> bool {
        let moving = arrival.map(|it| (it, self.moving(it.parent, it.step)));
        let (grid, Visit { layout, region, .. }) = (&self.grid, visit);
        let loose = |boxes: Bits<N>, region| {
            let left = Layout { occupied: boxes, lefts: layout.lefts & boxes };
            left.whole(grid, any_way(self.handles(&left, region)))
        };
        let first = loose(layout.occupied, *region);
        let moved = moving.map(|(it, moving)| grid.moved(moving, it.step.way()));
        let is_known_dead = |at| self.patterns.holds(&layout.occupied, at, visit.player);
        if moved.is_some_and(|moved| moved.places().any(is_known_dead)) {
            return false;
        }
        if self.course.is_frozen(grid, (layout.occupied, *region), (first, moved), loose) {
            return false;
        }
        self.work += cost::chain_visit(grid.words());
        match moving {
            Some((Arrival { parent, estimate, step }, moving)) => {
                self.assignment.follow(estimate, shifts(grid, parent, moving, step.way()))
            }
            None => {
                let rows = layout.occupied.places().map(|it| row(it, part(layout, it) as usize));
                self.assignment.solve(rows)
            }
        }
    }

    fn list(&mut self, visit: &Visit<N>, children: &mut Vec<Child<N>>) -> (EstimateId, i32) {
        let ((estimate, total), layout) = (self.assignment.keep(), &visit.layout);
        for (way, handles) in self.handles(layout, visit.region).into_iter().enumerate() {
            for from in handles.places() {
                let step = Step::new(from, way);
                if self.course.heading == Heading::Push {
                    let moving = self.moving(layout, step);
                    children.extend(self.child(layout, step, moving, total));
                    continue;
                }
                self.is_complete &= self.behind.survey(&self.grid, layout, from, way)
                    & self.behind.list(&mut self.trains);
                children.extend(self.trains.iter().filter_map(|&train| {
                    self.child(layout, Step { train, ..step }, self.behind.squares(train), total)
                }));
            }
        }
        self.work += children.len() as u64 * cost::child_position(self.grid.words());
        (estimate, total)
    }

    fn recalls(&self, boxes: &Bits<N>, at: Place, player: Place) -> bool {
        self.patterns.holds(boxes, at, player)
    }

    fn learn(&mut self, visit: &Visit<N>, window: Bits<N>) -> Option<Place> {
        self.patterns.look_in(&self.grid, &self.course, visit, window)
    }

    fn is_complete(&self) -> bool {
        self.is_complete
    }

    fn forget(&mut self) {
        self.assignment.forget();
    }

    fn take_work(&mut self) -> u64 {
        std::mem::take(&mut self.assignment.work)
            + std::mem::take(&mut self.work)
            + std::mem::take(&mut self.patterns.work)
    }

    fn bytes(&self) -> usize {
        self.assignment.bytes() + self.patterns.bytes()
    }
}
