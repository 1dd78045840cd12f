//! Walls and goals, which are all that the generator chooses. The start follows from them.

use fastrand::Rng;
use sokoforge_engine::{Direction, Point, Square, Symmetry};
use sokoforge_solver::rooms::{Bits, Frame, Room};

use super::tuning;
use crate::figure::{is_figure, is_joined};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Layout<B> {
    /// It is in one piece.
    pub(super) floor: B,
    pub(super) goals: B,
}

/// What layouts are drawn on.
#[derive(Clone, Copy)]
pub(super) struct Site<B> {
    /// With all the floor that there may be.
    pub(super) whole: Room<B>,
    pub(super) has_fixed_walls: bool,
    pub(super) boxes: u32,
    /// What the floor has to have, about the middle of the whole.
    pub(super) symmetry: Option<Symmetry>,
}

#[derive(Clone, Copy)]
enum Change {
    MoveGoal,
    NudgeGoal,
    /// All of them by one square, which keeps their figure.
    SlideGoals,
    AddWall,
    RemoveWall,
    MoveWall,
    NudgeWall,
    /// All of it by one square, which makes room on one side.
    Slide,
}

const GOAL_CHANGES: [Change; 3] = [Change::MoveGoal, Change::NudgeGoal, Change::SlideGoals];
const ALL_CHANGES: [Change; 8] = [
    Change::SlideGoals,
    Change::MoveGoal,
    Change::NudgeGoal,
    Change::AddWall,
    Change::RemoveWall,
    Change::MoveWall,
    Change::NudgeWall,
    Change::Slide,
];

impl<B: Bits> Layout<B> {
    pub(super) fn with_a_goal_less(self, chance: &mut Rng) -> Option<Self> {
        Some(Self { goals: self.goals ^ any_of(self.goals, chance)?, ..self })
    }
}

impl<B: Bits> Site<B> {
    /// Walls off some squares for good. The search is strong enough to find the same few best rooms
    /// every time, so each run has to work round walls of its own.
    pub(super) fn with_pillars(mut self, chance: &mut Rng) -> Self {
        let squares = self.whole.floor.count();
        let spare = squares.saturating_sub(tuning::KEPT_FLOOR_PER_BOX * (self.boxes + 1));
        let at_once = 1 + u32::from(self.symmetry.is_some());
        for _ in 0..spare.min(squares * tuning::PILLAR_PERCENT / 100) / at_once {
            let pillar = any_of(self.whole.floor, chance).unwrap_or(B::NONE);
            self.whole.floor = self.whole.floor & !self.with_image(pillar);
        }
        self
    }

    /// Some squares, and those that the room's symmetry pairs them with.
    pub(super) fn with_image(&self, set: B) -> B {
        let (Some(symmetry), frame) = (self.symmetry, self.whole.frame) else { return set };
        let image = |square: B| {
            let point = Point::from(frame.square(square)) - frame.corner.into();
            (symmetry.point(point, frame.width.into(), frame.height.into()) + frame.corner.into())
                .square()
        };
        set | frame.set_of(set.each().filter_map(image))
    }

    /// Whether goals are side by side, or in a small symmetric figure.
    pub(super) fn is_figure(&self, goals: B) -> bool {
        let mut squares: Vec<Square> =
            goals.each().map(|goal| self.whole.frame.square(goal)).collect();
        squares.sort_unstable();
        let is_small = |Frame { width, height, .. }| {
            usize::from(width * height) <= tuning::FIGURE_SQUARES_PER_GOAL * squares.len()
        };
        // Two goals may yet become a figure with a third.
        let is_symmetric = || squares.len() == 2 || is_figure(&squares);
        self.boxes <= 2
            || is_joined(&squares)
            || (Frame::around(&squares).is_some_and(is_small) && is_symmetric())
    }

    /// A layout whose floor has changed from `before`, with the same changes on the other side of a
    /// symmetric room, and without the floor that they cut off. `None` if the goals are parted.
    fn settled(&self, before: B, Layout { floor, goals }: Layout<B>) -> Option<Layout<B>> {
        let floor = (floor | self.with_image(floor & !before)) & !self.with_image(before & !floor);
        let region = self.room(floor).region(B::NONE, B::only(goals.lowest()));
        let is_whole = (goals & !(region & floor)).is_empty() && self.with_image(region) == region;
        is_whole.then_some(Layout { floor: region, goals })
    }

    pub(super) fn room(&self, floor: B) -> Room<B> {
        Room { floor, ..self.whole }
    }

    /// `None` if chance has left too little floor.
    pub(super) fn first_layout(&self, chance: &mut Rng) -> Option<Layout<B>> {
        let floor = if self.has_fixed_walls { self.whole.floor } else { self.first_floor(chance)? };
        let mut goals = B::NONE;
        for _ in 0..self.boxes.min(tuning::FIRST_BOXES) {
            let beside = any_of(self.whole.beside(goals) & floor & !goals, chance);
            goals = goals | beside.or_else(|| any_of(floor & !goals, chance))?;
        }
        self.settled(B::NONE, Layout { floor, goals })
    }

    /// It is small, since small rooms are quick to judge, and grows where that pays.
    fn first_floor(&self, chance: &mut Rng) -> Option<B> {
        let mut open = B::NONE;
        for square in self.whole.floor.each() {
            if chance.u32(..100) >= tuning::FIRST_WALL_PERCENT {
                open = open | square;
            }
        }
        let mut floor = any_of(open, chance)?;
        while floor.count() < tuning::FIRST_FLOOR {
            let Some(next) = any_of(self.whole.beside(floor) & open & !floor, chance) else {
                break;
            };
            floor = floor | next;
        }
        Some(floor)
    }

    /// A layout one change away, or a few. `None` if that has parted the goals.
    pub(super) fn changed(&self, mut layout: Layout<B>, chance: &mut Rng) -> Option<Layout<B>> {
        let before = layout.floor;
        let changes = if self.has_fixed_walls { &GOAL_CHANGES[..] } else { &ALL_CHANGES };
        loop {
            layout =
                self.make(changes[chance.u32(..changes.len() as u32) as usize], layout, chance)?;
            if chance.u32(..100) >= tuning::SECOND_CHANGE_PERCENT {
                break;
            }
        }
        self.settled(before, layout)
    }

    fn make(&self, change: Change, layout: Layout<B>, chance: &mut Rng) -> Option<Layout<B>> {
        let (Layout { mut floor, mut goals }, whole) = (layout, &self.whole);
        let (bare, walls) = (floor & !goals, whole.beside(floor) & whole.floor & !floor);
        match change {
            Change::MoveGoal => goals = goals ^ any_of(goals, chance)? ^ any_of(bare, chance)?,
            Change::NudgeGoal => {
                let goal = any_of(goals, chance)?;
                goals = goals ^ goal ^ any_of(whole.beside(goal) & bare, chance)?;
            }
            Change::SlideGoals => {
                let slid = whole.step(goals, Direction::ALL[chance.u32(..4) as usize]) & floor;
                goals = Some(slid).filter(|slid| slid.count() == goals.count())?;
            }
            Change::AddWall => floor = floor ^ any_of(bare, chance)?,
            Change::RemoveWall => floor = floor ^ any_of(walls, chance)?,
            Change::MoveWall => floor = floor ^ any_of(walls, chance)? ^ any_of(bare, chance)?,
            Change::NudgeWall => {
                let wall = any_of(walls, chance)?;
                floor = floor ^ wall ^ any_of(whole.beside(wall) & bare, chance)?;
            }
            Change::Slide => {
                let direction = Direction::ALL[chance.u32(..4) as usize];
                floor = whole.step(floor, direction) & whole.floor;
                goals = Some(whole.step(goals, direction) & floor)
                    .filter(|slid| slid.count() == goals.count())?;
            }
        }
        Some(Layout { floor, goals })
    }

    /// With a goal on a bare square or in place of a wall, and perhaps with floor to push it there.
    pub(super) fn with_another_goal(
        &self,
        layout: Layout<B>,
        is_fussy: bool,
        chance: &mut Rng,
    ) -> Option<Layout<B>> {
        let near = (layout.floor | self.whole.beside(layout.floor)) & self.whole.floor;
        let fitting = (near & !layout.goals)
            .each()
            .filter(|&it| !is_fussy || self.is_figure(layout.goals | it));
        let goal = any_of(fitting.fold(B::NONE, |all, it| all | it), chance)?;
        let (mut floor, mut ahead) = (layout.floor | goal, goal);
        let direction = Direction::ALL[chance.u32(..4) as usize];
        for _ in 0..chance.u32(..=tuning::LONGEST_APPROACH) {
            ahead = self.whole.step(ahead, direction) & self.whole.floor;
            floor = floor | ahead;
        }
        self.settled(layout.floor, Layout { floor, goals: layout.goals | goal })
    }
}

fn any_of<B: Bits>(set: B, chance: &mut Rng) -> Option<B> {
    set.each().nth(chance.u32(..set.count().max(1)) as usize)
}
