//! The one push routine, for both rule sets.
//!
//! ```text
//!   []       Pushed up, the bottom box touches two, and both of those touch the top one.
//!  [][]      It moves once, and a wall above any of the four stops them all.
//!   []
//!   @
//! ```

use crate::Rules;
use crate::position::Cell;

/// Finds every box that a step into `first` touches, then moves them all or none. With `LIST`,
/// `touched` ends up holding the cells that they left, nearest first.
#[inline]
pub(crate) fn push<const LIST: bool>(
    cells: &mut [Cell],
    first: usize,
    offset: isize,
    rules: Rules,
    touched: &mut Vec<usize>,
) -> bool {
    debug_assert!(cells[first] >= Cell::Box, "a push starts at a box");
    // As long as the boxes stand in one line, there is no need to keep track of them.
    let widest_in_line = if offset.abs() == 1 { Cell::RightHalf } else { Cell::Box };
    let (mut end, mut length) = (first, 0);
    while (Cell::Box..=widest_in_line).contains(&cells[end]) {
        (end, length) = (end.wrapping_add_signed(offset), length + 1);
    }
    if cells[end] > Cell::Box {
        // Most often it is one wide box that touches no other.
        let left = end - usize::from(cells[end] == Cell::RightHalf);
        let ahead = left.wrapping_add_signed(offset);
        let beyond = [cells[ahead], cells[ahead + 1]];
        if (beyond[0] == Cell::Wall) | (beyond[1] == Cell::Wall) {
            return false;
        }
        if !LIST & (length == 0) & (beyond[0] == Cell::Free) & (beyond[1] == Cell::Free) {
            cells.copy_within(left..left + 2, ahead);
            cells[left..left + 2].fill(Cell::Free);
            return true;
        }
        return push_spreading(cells, first, offset, touched);
    }
    let moves = (cells[end] == Cell::Free) & ((length == 1) | (rules != Rules::Classic));
    if moves {
        let line = (0..length).map(|place| first.wrapping_add_signed(place * offset));
        let mut carried = Cell::Free;
        for cell in line.clone() {
            carried = std::mem::replace(&mut cells[cell], carried);
        }
        cells[end] = carried;
        if LIST {
            touched.clear();
            touched.extend(line);
        }
    }
    moves
}

/// Up or down into a wide box. Each row is listed from left to right, so a box that two others meet
/// has just been listed when the second one gets to it.
fn push_spreading(
    cells: &mut [Cell],
    first: usize,
    offset: isize,
    touched: &mut Vec<usize>,
) -> bool {
    touched.clear();
    let mut ahead = first;
    for checked in 0.. {
        let cell = cells[ahead];
        if cell == Cell::Wall {
            return false;
        }
        if cell != Cell::Free && touched.last() != Some(&ahead) {
            let left = ahead - usize::from(cell == Cell::RightHalf);
            touched.push(left);
            if cell != Cell::Box {
                touched.push(left + 1);
            }
        }
        let Some(cell) = touched.get(checked) else { break };
        ahead = cell.wrapping_add_signed(offset);
    }
    for &cell in touched.iter().rev() {
        let ahead = cell.wrapping_add_signed(offset);
        debug_assert_eq!(cells[ahead], Cell::Free, "the farthest boxes move first");
        cells[ahead] = std::mem::replace(&mut cells[cell], Cell::Free);
    }
    true
}
