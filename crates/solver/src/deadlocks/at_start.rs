//! Proofs about a start that need no search, in words and squares.

use sokoforge_engine::Square;

use crate::board::Puzzle;
use crate::board::analysis::Analysis;
use crate::board::distances::{Distances, NEVER};
use crate::verdict::{Proof, ProofKind};

pub(crate) fn from_analysis(analysis: &Analysis) -> Option<Proof> {
    if analysis.has_too_many_stuck() {
        let squares: Vec<Square> =
            analysis.stuck_boxes().iter().map(|&(square, _)| square).collect();
        let reason = match analysis.stuck_boxes() {
            [(square, cause)] => format!("the box at {square} {cause}"),
            _ => format!("the boxes at {} can never reach a goal", Square::list(&squares)),
        };
        return Some(Proof::new(ProofKind::StuckBoxes, reason, squares));
    }
    let goals = analysis.unreachable_goals();
    let reason = match goals {
        [] => return None,
        [goal] => format!("no box can reach the goal at {goal}"),
        _ => format!("no box can reach the goals at {}", Square::list(goals)),
    };
    Some(Proof::new(ProofKind::UnreachableGoals, reason, goals.to_vec()))
}

/// Boxes that share too few goals or, where there are spare boxes, goals that share too few boxes.
pub(crate) fn from_matching(puzzle: &Puzzle<'_>, distances: &Distances) -> Option<Proof> {
    let board = puzzle.board;
    if !distances.is_per_target {
        return None;
    }
    let (boxes, goals): (Vec<_>, _) = (puzzle.boxes.cells().collect(), &distances.targets);
    let rows: Vec<&[u16]> =
        boxes.iter().map(|&cell| distances.row_seen_from(board, cell, puzzle.player)).collect();
    let by_box = board.spare == 0;
    let (needy, scarce) = if by_box { (&boxes, goals) } else { (goals, &boxes) };
    let fits = |need: usize, have: usize| {
        (if by_box { rows[need][have] } else { rows[have][need] }) != NEVER
    };
    let mut owners = vec![None; scarce.len()];
    for need in 0..needy.len() {
        let mut tried = vec![false; scarce.len()];
        if assign(need, &fits, &mut owners, &mut tried) {
            continue;
        }
        let rivals =
            owners.iter().zip(&tried).filter_map(|(owner, &tried)| owner.filter(|_| tried));
        let mut squares: Vec<Square> =
            rivals.chain([need]).map(|index| board.squares[needy[index] as usize]).collect();
        squares.sort_unstable();
        let (count, places) = (squares.len(), Square::list(&squares));
        let reason = match (by_box, count) {
            (true, 1) => format!("the player can never push the box at {places} to a goal"),
            (true, 2) => format!("the 2 boxes at {places} can reach only 1 goal"),
            (true, _) => {
                format!("the {count} boxes at {places} can reach only {} goals", count - 1)
            }
            (false, 1) => format!("no box can reach the goal at {places}"),
            (false, 2) => format!("only 1 box can reach the 2 goals at {places}"),
            (false, _) => {
                format!("only {} boxes can reach the {count} goals at {places}", count - 1)
            }
        };
        let kind = if by_box { ProofKind::TooFewGoals } else { ProofKind::TooFewBoxes };
        return Some(Proof::new(kind, reason, squares));
    }
    None
}

/// Finds a partner for `need`, moving others on to new ones where it has to.
fn assign(
    need: usize,
    fits: &impl Fn(usize, usize) -> bool,
    owners: &mut [Option<usize>],
    tried: &mut [bool],
) -> bool {
    for have in 0..owners.len() {
        if tried[have] || !fits(need, have) {
            continue;
        }
        tried[have] = true;
        if owners[have].is_none_or(|owner| assign(owner, fits, owners, tried)) {
            owners[have] = Some(need);
            return true;
        }
    }
    false
}
