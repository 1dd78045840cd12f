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
fn is_symmetric(squares: &[Square]) -> bool {
    let Some(Frame { corner, width, height }) = Frame::around(squares) else { return true };
    Symmetry::ALL[1..].iter().any(|symmetry| {
        squares.iter().all(|&square| {
            let image =
                symmetry.point(Point::from(square) - corner.into(), width.into(), height.into());
            (image + corner.into()).square().is_some_and(|it| squares.binary_search(&it).is_ok())
        })
    })
}

/// Whether goals are joined, or symmetric without lying in one line, which any mirror along it would
/// leave as they are. They have to be in order.
pub(crate) fn is_figure(goals: &[Square]) -> bool {
    let is_bend = |three: &[Square]| {
        let [a, b] = [1, 2].map(|end| Point::from(three[end]) - three[0].into());
        a.x * b.y != a.y * b.x
    };
    is_joined(goals) || (goals.windows(3).any(is_bend) && is_symmetric(goals))
}

/// Whether a board's goals are joined or symmetric.
pub fn has_figure(draft: &Draft) -> bool {
    Looks::of(draft).has_figure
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
        Self { has_figure: is_figure(&goals), has_symmetric_room: is_symmetric(&floor), goals }
    }

    pub(crate) fn has_goals_of(&self, other: &Self) -> bool {
        self.goals == other.goals
    }
}

#[test]
fn goals_in_one_line_are_a_figure_only_without_a_gap() {
    let is_one = |diagram| has_figure(&Draft::from_diagram(diagram).unwrap());
    assert_eq!(["...", ". .\n .", "..\n ..", "."].map(is_one), [true; 4]);
    assert_eq!([".. .", ".\n.\n \n.", ".\n .\n \n   .", ". .", ".  .\n ."].map(is_one), [false; 5]);
}
