//! What one solution shows of a level of any size.

use std::collections::VecDeque;

use sokoforge_engine::{Direction, Draft, Level, Move, Piece, Square, Tile};

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Line {
    pub(super) box_lines: usize,
    pub(super) box_changes: usize,
    /// How many boxes the player lays hands on.
    pub(super) boxes: usize,
    /// Pushes that take a box no nearer to any goal.
    pub(super) retreats: usize,
}

impl Line {
    pub(super) fn of(level: &Level, moves: &[Move]) -> Self {
        let draft = level.draft();
        let place = |at: Square| place(draft, at);
        // A box is named after the place where its left end starts.
        let mut names: Vec<Option<usize>> = (draft.tiles().iter().enumerate())
            .map(|(place, tile)| {
                tile.has_box().then(|| place - usize::from(tile.piece() == Some(Piece::RightHalf)))
            })
            .collect();
        let (distances, mut is_moved) = (goal_distances(draft), vec![false; names.len()]);
        let (mut line, mut position, mut last) = (Self::default(), level.start(), None);
        for &Move { direction, .. } in moves {
            if !position.step(direction).is_some_and(|made| made.pushes) {
                continue;
            }
            let from = position.player();
            let (Some(name), Some(to)) = (names[place(from)], draft.neighbour(from, direction))
            else {
                continue;
            };
            line.box_lines += usize::from(last != Some((name, direction)));
            line.box_changes += usize::from(last.is_none_or(|(before, _)| before != name));
            line.boxes += usize::from(!std::mem::replace(&mut is_moved[name], true));
            line.retreats += usize::from(distances[place(to)] >= distances[place(from)]);
            last = Some((name, direction));
            let left: Vec<Square> = position.pushed_from().collect();
            for &from in left.iter().rev() {
                if let Some(to) = draft.neighbour(from, direction) {
                    names[place(to)] = names[place(from)].take();
                }
            }
        }
        line
    }
}

fn place(draft: &Draft, at: Square) -> usize {
    usize::from(at.y) * usize::from(draft.width()) + usize::from(at.x)
}

/// The pushes that take a box from each square to the nearest goal, with no other in the way.
fn goal_distances(draft: &Draft) -> Vec<u32> {
    let floor = |from, direction| {
        draft.neighbour(from, direction).filter(|&to| draft.get(to) != Tile::Wall)
    };
    let mut distances: Vec<u32> =
        draft.tiles().iter().map(|tile| if tile.is_goal() { 0 } else { u32::MAX }).collect();
    let mut queue: VecDeque<Square> = draft.find(Tile::is_goal).collect();
    while let Some(to) = queue.pop_front() {
        for direction in Direction::ALL {
            if let Some(from) = floor(to, direction)
                && floor(from, direction).is_some()
                && distances[place(draft, from)] == u32::MAX
            {
                distances[place(draft, from)] = distances[place(draft, to)] + 1;
                queue.push_back(from);
            }
        }
    }
    distances
}
