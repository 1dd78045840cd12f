//! Walls and goals, which are all that the generator chooses. The start follows from them.

use fastrand::Rng;
use sokoforge_engine::Direction;

use super::tuning;
use crate::room::{Bits, Room};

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
}

#[derive(Clone, Copy)]
enum Change {
    MoveGoal,
    NudgeGoal,
    AddWall,
    RemoveWall,
    MoveWall,
    NudgeWall,
    /// All of it by one square, which makes room on one side.
    Slide,
}

const GOAL_CHANGES: [Change; 2] = [Change::MoveGoal, Change::NudgeGoal];
const ALL_CHANGES: [Change; 7] = [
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
        for _ in 0..spare.min(squares * tuning::PILLAR_PERCENT / 100) {
            self.whole.floor =
                self.whole.floor ^ any_of(self.whole.floor, chance).unwrap_or(B::NONE);
        }
        self
    }

    pub(super) fn room(&self, floor: B) -> Room<B> {
        Room { floor, ..self.whole }
    }

    /// `None` if chance has left too little floor.
    pub(super) fn first_layout(&self, chance: &mut Rng) -> Option<Layout<B>> {
        let floor = if self.has_fixed_walls { self.whole.floor } else { self.first_floor(chance)? };
        let mut goals = B::NONE;
        for _ in 0..self.boxes.min(tuning::FIRST_BOXES) {
            goals = goals | any_of(floor & !goals, chance)?;
        }
        Some(Layout { floor, goals })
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
        let changes = if self.has_fixed_walls { &GOAL_CHANGES[..] } else { &ALL_CHANGES };
        loop {
            layout =
                self.make(changes[chance.u32(..changes.len() as u32) as usize], layout, chance)?;
            if chance.u32(..100) >= tuning::SECOND_CHANGE_PERCENT {
                break;
            }
        }
        let floor = self.room(layout.floor).region(B::NONE, B::only(layout.goals.lowest()));
        (layout.goals & !floor).is_empty().then_some(Layout { floor, ..layout })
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
        chance: &mut Rng,
    ) -> Option<Layout<B>> {
        let near = (layout.floor | self.whole.beside(layout.floor)) & self.whole.floor;
        let goal = any_of(near & !layout.goals, chance)?;
        let (mut floor, mut ahead) = (layout.floor | goal, goal);
        let direction = Direction::ALL[chance.u32(..4) as usize];
        for _ in 0..chance.u32(..=tuning::LONGEST_APPROACH) {
            ahead = self.whole.step(ahead, direction) & self.whole.floor;
            floor = floor | ahead;
        }
        Some(Layout { floor, goals: layout.goals | goal })
    }
}

fn any_of<B: Bits>(set: B, chance: &mut Rng) -> Option<B> {
    set.each().nth(chance.u32(..set.count().max(1)) as usize)
}
