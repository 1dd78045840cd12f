//! What makes a board look designed: goals in a figure, and a symmetric room.

use sokoforge_engine::{Direction, Draft, Point, Square, Symmetry, Tile};
use sokoforge_solver::rooms::Frame;

/// Whether some squares form one piece, side by side. They have to be in order.
pub(crate) fn is_joined(squares: &[Square]) -> bool {
    let mut is_reached = vec![false; squares.len()];
    let mut pending = Vec::from_iter(squares.first().copied());
    while let Some(square) = pending.pop() {
        if squares
            .binary_search(&square)
            .is_ok_and(|at| !std::mem::replace(&mut is_reached[at], true))
        {
            pending.extend(
                Direction::ALL.iter().filter_map(|&way| Point::from(square).step(way).square()),
            );
        }
    }
    !is_reached.contains(&false)
}

/// Whether a turn or a mirror takes some squares to themselves. They have to be in order.
pub(crate) fn is_symmetric(squares: &[Square]) -> bool {
    let Some(Frame { corner, width, height }) = Frame::around(squares) else { return true };
    Symmetry::ALL[1..].iter().any(|symmetry| {
        squares.iter().all(|&square| {
            let image =
                symmetry.point(Point::from(square) - corner.into(), width.into(), height.into());
            (image + corner.into()).square().is_some_and(|it| squares.binary_search(&it).is_ok())
        })
    })
}

/// How a board looks.
pub(crate) struct Looks {
    goals: Vec<Square>,
    pub(crate) has_figure: bool,
    pub(crate) has_symmetric_room: bool,
}

impl Looks {
    pub(crate) fn of(draft: &Draft) -> Self {
        let (mut goals, mut floor): (Vec<_>, _) =
            (draft.find(Tile::is_goal).collect(), draft.inside());
        goals.sort_unstable();
        floor.sort_unstable();
        // Any two squares are symmetric.
        let has_figure = is_joined(&goals) || (goals.len() > 2 && is_symmetric(&goals));
        Self { has_figure, has_symmetric_room: is_symmetric(&floor), goals }
    }

    pub(crate) fn has_goals_of(&self, other: &Self) -> bool {
        self.goals == other.goals
    }
}
