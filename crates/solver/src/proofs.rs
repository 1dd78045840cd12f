//! Reasons for "unsolvable", in words and squares.

use sokoforge_engine::Square;

use crate::bits::Bits;
use crate::distances::{Distances, NEVER};
use crate::maze::{Heading, Maze};
use crate::{Analysis, Proof, Stuck};

pub(crate) fn plain(reason: &str) -> Proof {
    Proof { reason: reason.into(), squares: Vec::new() }
}

pub(crate) fn exhausted(heading: Heading) -> Proof {
    plain(match heading {
        Heading::Push => {
            "every way to push the boxes was tried, and none ends with all goals covered"
        }
        Heading::Pull => {
            "every way to work back from the covered goals was tried, and none leads to the start"
        }
    })
}

pub(crate) fn from_analysis(analysis: &Analysis) -> Option<Proof> {
    let (reason, squares) = match (analysis.stuck_boxes(), analysis.unreachable_goals()) {
        ([(square, cause)], _) if analysis.has_too_many_stuck() => {
            let fate = match cause {
                Stuck::WalledOff => "is walled off from the player",
                Stuck::DeadSquare => "can never be pushed to a goal",
                Stuck::Frozen => "is off goal and can never move",
            };
            (format!("the box at {square} {fate}"), vec![*square])
        }
        (stuck, _) if analysis.has_too_many_stuck() => {
            let squares: Vec<Square> = stuck.iter().map(|(square, _)| *square).collect();
            (format!("the boxes at {} can never reach a goal", Square::list(&squares)), squares)
        }
        (_, []) => return None,
        (_, goals) => (
            format!(
                "no box can reach the goal{} at {}",
                if goals.len() == 1 { "" } else { "s" },
                Square::list(goals)
            ),
            goals.to_vec(),
        ),
    };
    Some(Proof { reason, squares })
}

/// Boxes that share too few goals or, where there are spare boxes, goals that share too few boxes.
pub(crate) fn from_matching(maze: &Maze, distances: &Distances) -> Option<Proof> {
    if !distances.is_per_target {
        return None;
    }
    let (boxes, goals): (Vec<_>, _) = (maze.boxes.cells().collect(), &distances.targets);
    let rows: Vec<&[u16]> =
        boxes.iter().map(|&cell| distances.row_seen_from(maze, cell, maze.player)).collect();
    let by_box = maze.spare == 0;
    let (needy, scarce) = if by_box { (&boxes, goals) } else { (goals, &boxes) };
    let fits = |need: usize, have: usize| {
        (if by_box { rows[need][have] } else { rows[have][need] }) != NEVER
    };
    let mut owners = vec![None; scarce.len()];
    (0..needy.len()).find_map(|need| {
        let mut tried = vec![false; scarce.len()];
        if assign(need, &fits, &mut owners, &mut tried) {
            return None;
        }
        let rivals =
            owners.iter().zip(&tried).filter_map(|(owner, &tried)| owner.filter(|_| tried));
        let mut squares: Vec<Square> =
            rivals.chain([need]).map(|index| maze.squares[needy[index] as usize]).collect();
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
        Some(Proof { reason, squares })
    })
}

/// Finds a partner for `need`, moving others on to new ones where it has to.
fn assign(
    need: usize,
    fits: &impl Fn(usize, usize) -> bool,
    owners: &mut [Option<usize>],
    tried: &mut [bool],
) -> bool {
    (0..owners.len()).any(|have| {
        let is_had = fits(need, have)
            && !std::mem::replace(&mut tried[have], true)
            && owners[have].is_none_or(|owner| assign(owner, fits, owners, tried));
        if is_had {
            owners[have] = Some(need);
        }
        is_had
    })
}
