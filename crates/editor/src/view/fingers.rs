//! From fingers on the board to actions. A second finger means panning or zooming, so the first does
//! nothing until it has moved or is lifted.

use egui::{Pos2, TouchId, TouchPhase};
use sokoforge_engine::{Direction, Point};

use super::camera::Camera;
use crate::model::{Action, Editor};

/// How far a finger goes before it swipes. It makes one step each time that it is put down.
const SWIPE: f32 = 24.0;

#[derive(Default)]
pub(super) struct Fingers {
    down: Vec<TouchId>,
    stage: Stage,
}

#[derive(Clone, Copy, Default)]
enum Stage {
    /// Nothing is done until all fingers are lifted.
    #[default]
    Idle,
    Resting(Pos2),
    /// With the last point that it was over.
    Drawing(Point),
}

impl Fingers {
    pub(super) fn are_down(&self) -> bool {
        !self.down.is_empty()
    }

    /// `may_begin` tells whether the board takes a new press at this place.
    pub(super) fn actions_for(
        &mut self,
        (finger, phase, place): (TouchId, TouchPhase, Pos2),
        may_begin: bool,
        camera: &Camera,
        editor: &Editor,
    ) -> Vec<Action> {
        if phase != TouchPhase::Move {
            self.down.retain(|&other| other != finger);
        }
        if phase == TouchPhase::Start {
            self.down.push(finger);
        }
        let press = |place| Action::Press { point: camera.point_at(place), erase: false };
        let point = camera.point_nearest(place);
        let actions;
        (self.stage, actions) = match (phase, self.stage) {
            (TouchPhase::Start | TouchPhase::Cancel, Stage::Drawing(_)) => {
                (Stage::Idle, vec![Action::CancelGesture, Action::Release])
            }
            (TouchPhase::Start, _) if self.down.len() == 1 && may_begin => {
                (Stage::Resting(place), Vec::new())
            }
            (TouchPhase::Move, Stage::Resting(start)) if !editor.playing.is_drawing() => {
                match swipe(start, place) {
                    Some(way) => (Stage::Idle, vec![Action::Arrow(way, false)]),
                    None => return Vec::new(),
                }
            }
            (TouchPhase::Move, Stage::Resting(start)) if camera.point_at(start) != point => {
                (Stage::Drawing(point), vec![press(start), Action::Drag(point)])
            }
            (TouchPhase::Move, Stage::Drawing(last)) if last != point => {
                (Stage::Drawing(point), vec![Action::Drag(point)])
            }
            (TouchPhase::Move, _) => return Vec::new(),
            (TouchPhase::End, Stage::Resting(start)) => {
                (Stage::Idle, vec![press(start), Action::Release])
            }
            (TouchPhase::End, Stage::Drawing(_)) => (Stage::Idle, vec![Action::Release]),
            _ => (Stage::Idle, Vec::new()),
        };
        actions
    }
}

fn swipe(from: Pos2, to: Pos2) -> Option<Direction> {
    let way = to - from;
    (way.length() >= SWIPE).then(|| match (way.x.abs() > way.y.abs(), way.x < 0.0, way.y < 0.0) {
        (true, true, _) => Direction::Left,
        (true, false, _) => Direction::Right,
        (false, _, true) => Direction::Up,
        (false, _, false) => Direction::Down,
    })
}
