//! Goals and boxes, each in its own square.

use sokoforge_engine::{Piece, Tile};

use crate::pen::Pen;

const MARGIN: f32 = 0.06;
const LINE: f32 = 0.035;
/// The height of a box's front.
const FRONT: f32 = 0.15;
/// The width of the battens around a lid.
const BATTEN: f32 = 0.09;
/// How far a brace runs on over the battens, where its ends do not show.
const OVERLAP: f32 = 0.01;
/// With fewer pixels a square, a lid has only its mark.
const MIN_BATTENS: f32 = 18.0;

/// A ring around a dot. Under the player it is wide enough to show around him.
pub(crate) fn large_goal(pen: &mut Pen<'_>, tile: Tile) {
    let (colours, centre) = (pen.theme.floor, [0.5, 0.5]);
    let radius = if tile.has_player() { 0.48 } else { 0.27 };
    pen.disc(centre, radius, colours.goal);
    pen.disc(centre, radius - pen.crisp(0.06), colours.goal_tile);
    pen.disc(centre, 0.11, colours.goal);
}

/// A pale crate with a cross brace. On a goal it is dark, with a tick.
pub(crate) fn large_crate(pen: &mut Pen<'_>, piece: Piece, tile: Tile) {
    let [left, right] = span(piece);
    let colours = pen.theme.boxes[usize::from(tile.is_goal())];
    let (margin, line) = (pen.crisp(MARGIN), pen.crisp(LINE));
    let foot = 1.0 - margin;
    let lid = foot - pen.crisp(FRONT);
    let coat = |pen: &mut Pen<'_>, inset: f32, bottom: f32, radius: f32, colour| {
        pen.rounded([left + inset, inset], [right - inset, bottom], radius, colour);
    };
    coat(pen, margin, foot, 0.11, colours.edge);
    coat(pen, margin + line, foot - line, 0.08, colours.front);
    coat(pen, margin + line, lid, 0.08, colours.lid);

    let batten = if pen.pixels >= MIN_BATTENS { pen.crisp(BATTEN) } else { 0.0 };
    let (inset, bottom) = (margin + line + batten, lid - batten);
    // Each half of a wide box has a panel of its own.
    let (from, to) = ((left + inset).max(batten), (right - inset).min(1.0 - batten));
    if batten > 0.0 {
        pen.rect([from, inset], [to, bottom], colours.front);
        pen.rect([from, inset + line], [to, bottom], colours.panel);
    }
    if tile.is_goal() {
        let white = pen.theme.highlight;
        pen.line([0.3, 0.42], [0.48, 0.6], 0.1, white);
        pen.line([0.41, 0.6], [0.71, 0.3], 0.1, white);
    } else if batten > 0.0 {
        let (top, bottom) = (inset - OVERLAP, bottom + OVERLAP);
        for (from, to) in [(from - OVERLAP, to + OVERLAP), (to + OVERLAP, from - OVERLAP)] {
            pen.line([from, top], [to, bottom], BATTEN, colours.lid);
        }
    } else {
        for (from, to) in [(0.28, 0.72), (0.72, 0.28)] {
            pen.line([from, 0.26], [to, 0.66], pen.crisp(LINE), colours.edge);
        }
    }
}

/// A dot, for a square of a few pixels.
pub(crate) fn small_goal(pen: &mut Pen<'_>) {
    let inset = pen.crisp(0.31);
    pen.rect([inset; 2], [1.0 - inset; 2], pen.theme.floor.goal);
}

/// A pale block in a frame or, on a goal, a dark one around a white dot.
pub(crate) fn small_crate(pen: &mut Pen<'_>, piece: Piece, tile: Tile) {
    let [left, right] = span(piece);
    let (colours, pixel) = (pen.theme.boxes[usize::from(tile.is_goal())], pen.crisp(0.0));
    pen.rect([left, 0.0], [right, 1.0], colours.front);
    pen.rect([left + pixel, pixel], [right - pixel, 1.0 - pixel], colours.lid);
    if tile.is_goal() {
        let inset = pen.crisp(0.36);
        pen.rect([inset; 2], [1.0 - inset; 2], pen.theme.highlight);
    }
}

/// How far a box reaches to the left and right. The pen cuts a wide one off at the edge of the
/// square, where it joins its other half or is seen to lack it.
fn span(piece: Piece) -> [f32; 2] {
    match piece {
        Piece::LeftHalf => [0.0, 2.0],
        Piece::RightHalf => [-1.0, 1.0],
        _ => [0.0, 1.0],
    }
}
