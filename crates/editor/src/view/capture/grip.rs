//! What dragging does to a grid, by where it is held.

use egui::{CursorIcon, Pos2, Rect, Vec2};
use sokoforge_capture::Grid;

/// How near to a side a press must be to hold it, in points.
const REACH: f32 = 9.0;

/// Across and down: the side that is held, if one is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Grip([Option<Side>; 2]);

#[derive(Clone, Copy, Debug, PartialEq)]
enum Side {
    First,
    Last,
}

impl Grip {
    /// For a grid that is shown in a frame.
    pub(super) fn at(pointer: Pos2, frame: Rect) -> Self {
        let side = |axis: usize| {
            let sides = [(frame.min[axis], Side::First), (frame.max[axis], Side::Last)];
            let held = sides.into_iter().find(|(at, _)| (pointer[axis] - at).abs() < REACH);
            held.filter(|_| frame.expand(REACH).contains(pointer)).map(|(_, side)| side)
        };
        Self([side(0), side(1)])
    }

    pub(super) fn cursor(self) -> Option<CursorIcon> {
        match self.0 {
            [None, None] => None,
            [Some(_), None] => Some(CursorIcon::ResizeHorizontal),
            [None, Some(_)] => Some(CursorIcon::ResizeVertical),
            [across, down] if across == down => Some(CursorIcon::ResizeNwSe),
            _ => Some(CursorIcon::ResizeNeSw),
        }
    }

    /// A corner stretches the squares, a side adds or takes whole ones, and anywhere else moves them
    /// all. `way` is in the picture's pixels. `None` if that is no grid.
    pub(super) fn dragged(self, grid: Grid, way: Vec2) -> Option<Grid> {
        let (mut origin, mut end, mut counts) = (grid.origin(), grid.end(), grid.counts());
        for axis in 0..2 {
            let (mut shift, pitch) = (way[axis], grid.pitch()[axis]);
            if let (Some(side), None) = (self.0[axis], self.0[1 - axis]) {
                let squares = (shift / pitch).round();
                let gained = if side == Side::Last { squares } else { -squares };
                (shift, counts[axis]) =
                    (squares * pitch, (f32::from(counts[axis]) + gained) as u16);
            }
            match self.0[axis] {
                Some(Side::First) => origin[axis] += shift,
                Some(Side::Last) => end[axis] += shift,
                None if self.0[1 - axis].is_none() => {
                    (origin[axis], end[axis]) = (origin[axis] + shift, end[axis] + shift)
                }
                None => {}
            }
        }
        Grid::between(origin, end, counts)
    }
}

#[cfg(test)]
mod tests {
    use egui::{pos2, vec2};

    use super::*;

    #[test]
    fn a_drag_moves_stretches_or_extends_by_where_it_begins() {
        let grid = |origin, end, counts| Grid::between(origin, end, counts);
        let start = grid([100.0, 100.0], [200.0, 180.0], [5, 4]).unwrap();
        let frame = Rect::from_min_max(start.origin().into(), start.end().into());
        let drag = |x, y, way| Grip::at(pos2(x, y), frame).dragged(start, way);
        assert_eq!(
            drag(150.0, 150.0, vec2(5.0, -7.0)),
            grid([105.0, 93.0], [205.0, 173.0], [5, 4])
        );
        assert_eq!(
            drag(201.0, 178.0, vec2(25.0, 20.0)),
            grid([100.0, 100.0], [225.0, 200.0], [5, 4])
        );
        assert_eq!(
            drag(99.0, 150.0, vec2(-43.0, 9.0)),
            grid([60.0, 100.0], [200.0, 180.0], [7, 4])
        );
        assert_eq!(drag(150.0, 180.0, vec2(0.0, -500.0)), None);
    }
}
