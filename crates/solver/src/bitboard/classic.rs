//! Single pushes or pulls under classic rules.

use super::assignment::{Assignment, row};
use super::corrals::tightest_fence;
use super::{
    Arrival, Bits, Child, Course, EstimateId, Grid, Layout, Leg, Moves, Patterns, Place, Step,
    Visit, any_way,
};
use crate::board::distances::Distances;
use crate::board::{Board, Heading, Way, opposite};
use crate::limits::Meter;
use crate::verdict::Stop;

pub(super) struct ClassicMoves<'a, const N: usize> {
    board: &'a Board,
    grid: Grid<N>,
    course: Course<N>,
    distances: Distances,
    assignment: Assignment,
    patterns: Patterns<N>,
    /// For each way, the boxes that are worth moving in the position that was examined last.
    moves: [Bits<N>; 4],
}

impl<'a, const N: usize> ClassicMoves<'a, N> {
    /// A box on a solution's way can both get to a target and have come from a start, so the headings
    /// share their live places.
    pub(super) fn for_each(
        board: &'a Board,
        grid: &Grid<N>,
        leg: &Leg<N>,
        headings: &[Heading],
        meter: &mut Meter<'_>,
    ) -> Result<Vec<Self>, Stop> {
        let (mut live, mut all) = (grid.floor, Vec::new());
        for &heading in headings {
            let targets = leg.course(heading, live).targets.places().map(|it| grid.cell(it));
            let player = grid.cell(leg.player);
            let distances = Distances::to_each(board, heading, targets.collect(), player, meter)?;
            if board.spare == 0 {
                live &= grid.bits(&distances.live);
            }
            all.push((heading, distances));
        }
        let boxes = leg.start.occupied.count() as usize;
        let moves = all.into_iter().map(|(heading, mut distances): (_, Distances)| {
            let assignment = Assignment::new(grid, boxes, |cell, side| distances.row(cell, side));
            distances.keep_only_sides();
            let (course, patterns) = (leg.course(heading, live), Patterns::new(grid));
            let (grid, moves) = (grid.clone(), [Bits::NONE; 4]);
            Self { board, grid, course, distances, assignment, patterns, moves }
        });
        Ok(moves.collect())
    }

    /// Where the player is beside a box that has just moved.
    #[inline(always)]
    fn side(&self, way: Way) -> Way {
        if self.course.heading == Heading::Push { opposite(way) } else { way }
    }
}

impl<const N: usize> Moves<N> for ClassicMoves<'_, N> {
    fn course(&self) -> &Course<N> {
        &self.course
    }

    fn make(&mut self, layout: &Layout<N>, step: Step) -> Layout<N> {
        let to = self.grid.next(step.from(), step.way());
        Layout::narrow(layout.occupied.flipped(step.from()).flipped(to))
    }

    fn examine(&mut self, visit: &Visit<N>, arrival: Option<Arrival<'_, N>>) -> bool {
        let (grid, course, position) =
            (&self.grid, &self.course, (visit.layout.occupied, visit.region));
        let moved = arrival.map(|it| grid.next(it.step.from(), it.step.way()));
        if moved.is_some_and(|to| self.patterns.holds(&position.0, to, visit.player)) {
            return false;
        }
        self.moves = course.moves(grid, position.0, position.1);
        let (movable, loose) =
            (any_way(self.moves), |boxes, region| any_way(course.moves(grid, boxes, region)));
        if movable.is_empty()
            || course.is_frozen(grid, position, (movable, moved.map(Bits::only)), loose)
        {
            return false;
        }
        if course.heading == Heading::Push
            && course.spare == 0
            && let Some(fence) = tightest_fence(grid, course, position, &self.moves)
        {
            if !fence.meets(&movable) {
                return false;
            }
            self.moves = self.moves.map(|boxes| boxes & fence);
        }
        let Some((Arrival { estimate, step, .. }, to)) = arrival.zip(moved) else {
            let (board, player) = (self.board, grid.cell(visit.player));
            let side = |place| self.distances.side_seen_from(board, grid.cell(place), player);
            return self.assignment.solve(position.0.places().map(|place| row(place, side(place))));
        };
        self.assignment.follow(estimate, [(step.from(), row(to, self.side(step.way())))])
    }

    fn list(&mut self, visit: &Visit<N>, children: &mut Vec<Child<N>>) -> (EstimateId, i32) {
        let ((estimate, total), grid) = (self.assignment.keep(), &self.grid);
        for (way, movable) in self.moves.into_iter().enumerate() {
            let side = self.side(way);
            for from in movable.places() {
                let (to, player) =
                    (grid.next(from, way), grid.player_after(self.course.heading, from, way));
                let boxes = visit.layout.occupied.flipped(from).flipped(to);
                if !self.patterns.holds(&boxes, to, player)
                    && let Some(change) = self.assignment.least_change(from, row(to, side))
                {
                    let (step, layout) = (Step::new(from, way), Layout::narrow(boxes));
                    children.push(Child { step, layout, distance: total + change });
                }
            }
        }
        (estimate, total)
    }

    fn recalls(&self, boxes: &Bits<N>, at: Place, player: Place) -> bool {
        self.patterns.holds(boxes, at, player)
    }

    fn learn(&mut self, visit: &Visit<N>, window: Bits<N>) -> Option<Place> {
        self.patterns.look_in(&self.grid, &self.course, visit, window)
    }

    fn forget(&mut self) {
        self.assignment.forget();
    }

    fn take_work(&mut self) -> u64 {
        std::mem::take(&mut self.assignment.work) + std::mem::take(&mut self.patterns.work)
    }

    fn bytes(&self) -> usize {
        self.assignment.bytes() + self.patterns.bytes()
    }
}
