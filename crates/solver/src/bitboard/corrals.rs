//! PI-corrals: fenced floor that has work left, and whose fence can only be pushed inwards.
//!
//! ```text
//! ######      If the player can make each such push now, one of them has to come some time,
//! #  $ @      and nothing is lost by making it first. Where another box or corral is in the
//! #$$#        way of a push, it joins this one.
//! ```

use super::{Bits, Course, Grid, any_way};
use crate::board::Heading;

/// The fence that leaves the fewest of these `pushes` to try. For a course without spare boxes.
#[inline]
pub(super) fn tightest_fence<const N: usize>(
    grid: &Grid<N>,
    course: &Course<N>,
    (boxes, region): (Bits<N>, Bits<N>),
    pushes: &[Bits<N>; 4],
) -> Option<Bits<N>> {
    let shut = grid.floor - boxes - region;
    if shut.is_empty() {
        return None;
    }
    // No fence holds a box that can be pushed along the player's own floor.
    let loose = any_way(grid.movable(Heading::Push, boxes, region, region & course.live));
    let mut leaky = grid.flood(grid.around(loose) & shut, shut);
    let mut best: Option<(usize, Bits<N>)> = None;
    'corrals: for first in grid.pieces(shut - leaky) {
        let (mut area, mut fence) = (first, grid.around(first) & boxes);
        loop {
            let wanted = in_the_way(grid, course, (area, fence), region);
            if wanted.is_empty() {
                break;
            }
            if wanted.meets(&(region | loose | leaky)) {
                leaky |= first;
                continue 'corrals;
            }
            let more = grid.flood(wanted & shut, shut);
            area |= more;
            fence |= (wanted | grid.around(more)) & boxes;
        }
        if !fence.is_within(&course.targets) || area.meets(&course.targets) {
            let count = pushes.iter().map(|&boxes| (boxes & fence).places().count()).sum();
            if count <= 1 {
                return Some(fence);
            }
            if best.is_none_or(|(fewest, _)| count < fewest) {
                best = Some((count, fence));
            }
        }
    }
    best.map(|(_, fence)| fence)
}

/// For each first push of a fence box, with all other boxes gone: where the player would stand if he
/// cannot now, or else where the box would go if that is not into the area.
#[inline(always)]
fn in_the_way<const N: usize>(
    grid: &Grid<N>,
    course: &Course<N>,
    (area, fence): (Bits<N>, Bits<N>),
    region: Bits<N>,
) -> Bits<N> {
    let pushed = grid.movable(Heading::Push, fence, grid.floor - area - fence, course.live - fence);
    any_way(super::each_way(
        #[inline(always)]
        |way| {
            let stands = grid.before(pushed[way], way) - region;
            stands | (grid.moved(pushed[way] - grid.moved(stands, way), way) - area)
        },
    ))
}
