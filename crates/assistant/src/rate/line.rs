//! What one solution shows of a level of any size.

use sokoforge_engine::{Level, Move, Piece, Point, Square};

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Line {
    pub(super) box_lines: usize,
    pub(super) box_changes: usize,
}

impl Line {
    pub(super) fn of(level: &Level, moves: &[Move]) -> Self {
        let draft = level.draft();
        let place = |at: Square| usize::from(at.y) * usize::from(draft.width()) + usize::from(at.x);
        // A box is named after the place where its left end starts.
        let mut names: Vec<usize> = (draft.tiles().iter().enumerate())
            .map(|(place, tile)| place - usize::from(tile.piece() == Some(Piece::RightHalf)))
            .collect();
        let (mut line, mut position, mut last) = (Self::default(), level.start(), None);
        for &Move { direction, .. } in moves {
            if !position.step(direction).is_some_and(|made| made.pushes) {
                continue;
            }
            let name = names[place(position.player())];
            line.box_lines += usize::from(last != Some((name, direction)));
            line.box_changes += usize::from(last.is_none_or(|(before, _)| before != name));
            last = Some((name, direction));
            let left: Vec<Square> = position.pushed_from().collect();
            for &from in left.iter().rev() {
                if let Some(to) = Point::from(from).step(direction).square() {
                    names[place(to)] = names[place(from)];
                }
            }
        }
        line
    }
}
