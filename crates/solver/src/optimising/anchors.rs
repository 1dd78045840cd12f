//! The arrangements along a known solution, from which a vicinity search strays.

use sokoforge_engine::{Move, Score};

use super::sweep::Exit;
use super::trajectory::Trajectory;
use crate::board::{Board, Cell, CellSet, Heading, Puzzle};
use crate::rules::BoxMove;
use crate::rules::warehouse::Chain;

pub(super) struct Anchor {
    pub(super) boxes: CellSet,
    pub(super) exit: Exit,
    pub(super) run: Option<Run>,
}

/// The solution goes on with the box that it has just moved. An arrangement that came here by the
/// same move seldom gains by doing otherwise, so it follows without a search.
pub(super) struct Run {
    pub(super) came: BoxMove,
    pub(super) goes: BoxMove,
    /// With the walk between the two.
    pub(super) moves: u32,
    /// The cells that have to be free for it.
    pub(super) trail: Vec<Cell>,
}

/// In the order in which a search with this heading meets them. No run has a longer walk than given.
pub(super) fn along(
    puzzle: &Puzzle<'_>,
    path: &Trajectory,
    heading: Heading,
    longest_walk: usize,
) -> Vec<Anchor> {
    let (board, whole) = (puzzle.board, path.score());
    let (mut boxes, mut chain, mut anchors) = (puzzle.boxes.clone(), Chain::default(), Vec::new());
    let (mut done, mut player, mut before) = (Score::default(), puzzle.player, None);
    for (&push, stretch) in path.pushes.iter().zip(path.moves.split_inclusive(|made| made.pushes)) {
        let walk = &stretch[..stretch.len() - 1];
        let exit = match heading {
            Heading::Push => {
                let moves = whole.moves - done.moves - walk.len();
                let rest = Score { pushes: whole.pushes - done.pushes, moves };
                Exit { player: push.stand(board, heading), rest }
            }
            Heading::Pull => Exit { player, rest: done },
        };
        let run = (before.filter(|_| walk.len() <= longest_walk))
            .and_then(|before| Run::between(board, heading, before, walk, push));
        anchors.push(Anchor { boxes: boxes.clone(), exit, run });
        chain.make(board, &mut boxes, push);
        done = Score { pushes: done.pushes + 1, moves: done.moves + stretch.len() };
        (player, before) = (push.from(), Some(push));
    }
    let rest = if heading == Heading::Push { Score::default() } else { done };
    anchors.push(Anchor { boxes, exit: Exit { player, rest }, run: None });
    if heading == Heading::Pull {
        anchors.reverse();
    }
    anchors
}

impl Run {
    /// `None` if the two pushes are of different boxes.
    fn between(
        board: &Board,
        heading: Heading,
        before: BoxMove,
        walk: &[Move],
        after: BoxMove,
    ) -> Option<Self> {
        if before.to(board) != after.from() {
            return None;
        }
        let (came, goes, entered) = match heading {
            Heading::Push => (before, after, after.to(board)),
            Heading::Pull => {
                (after.reversed(board), before.reversed(board), before.stand(board, Heading::Push))
            }
        };
        let (mut player, mut trail) = (before.from(), vec![entered, before.from()]);
        for made in walk {
            player = board.next(player, made.direction as usize);
            trail.push(player);
        }
        Some(Self { came, goes, moves: walk.len() as u32 + 1, trail })
    }
}
