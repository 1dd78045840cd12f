//! What speaks for a room being a board, and not a chance pattern.

use std::collections::BTreeSet;

use sokoforge_engine::Tile;

use crate::cost::{Cost, ramp};
use crate::groups::Groups;
use crate::room::{Room, looks_of};
use crate::sheet::Sheet;

/// What speaks for a room being a board at all, if it has so many boxes and goals apart, and so many
/// boxes on goals. Those count for little, as any number of them would balance.
fn merit(sheet: &Sheet, room: &Room, pieces: usize, placed: usize) -> Cost {
    let looks = looks_of(sheet, room.inside.iter().copied());
    let repeats = 1.5 * ((1 + room.inside.len() - looks.len()).min(300) as f32).ln()
        + 3.0 * ((pieces + placed.min(pieces / 2 + 1)).clamp(2, 40) as f32 - 1.0).ln();
    let emptiness = 10.0
        * ramp(
            (room.inside.len() as f32 / (pieces + placed + 1 + partitions(sheet, room) / 2) as f32)
                .ln(),
            2.3,
            4.3,
        );
    let split = 10.0 * coarseness(sheet, room);
    let tiny = 5.0 * ramp(sheet.grid.pitch[0].min(sheet.grid.pitch[1]), 14.0, 7.0);
    let oblong = 4.0 * ramp((sheet.grid.pitch[0] / sheet.grid.pitch[1]).ln().abs(), 0.02, 0.15);
    // Squares that were sorted loosely repeat more.
    let loose = 5.0 * sheet.tolerance.0.log2().max(0.0);
    10.0 + repeats - loose - emptiness - split - tiny - oblong - smallness(sheet, room)
}

/// How many walls have the room on both sides. A maze with one box has many, and a stray panel none.
fn partitions(sheet: &Sheet, room: &Room) -> usize {
    let lies_beyond = |cell: usize, step: usize| {
        room.is_wall(sheet.look_of[cell + step]) && room.holds(cell + 2 * step)
    };
    room.inside
        .iter()
        .filter(|&&cell| lies_beyond(cell, 1) || lies_beyond(cell, sheet.columns()))
        .count()
}

/// The most that it can be, whatever the names.
pub(crate) fn at_most(sheet: &Sheet, room: &Room) -> Cost {
    let looks = looks_of(sheet, room.inside.iter().copied());
    let floor = looks.values().copied().max().unwrap_or(0);
    merit(sheet, room, room.inside.len() - floor.min(room.inside.len() / 2), 0)
}

/// The same under given names.
pub(crate) fn as_named(sheet: &Sheet, room: &Room, groups: &Groups, tiles: &[Tile]) -> Cost {
    let count = |kind: Tile| -> usize {
        groups
            .groups
            .iter()
            .zip(tiles)
            .filter(|(_, tile)| **tile == kind)
            .map(|(group, _)| group.cells.len())
            .sum()
    };
    let pairs = count(Tile::Box).min(count(Tile::Goal) + count(Tile::PlayerOnGoal));
    merit(sheet, room, 2 * pairs, count(Tile::BoxOnGoal))
}

/// Of two boards, that which explains more of the picture is the likelier.
pub(crate) fn smallness(sheet: &Sheet, room: &Room) -> Cost {
    2.0 * (sheet.squares_in_picture / room.inside.len() as f32).ln()
}

/// From 0 to 1: how plainly the room's outline keeps to every second, third or fifth line, as it does
/// when squares were cut in parts. A few lines may do so by chance.
fn coarseness(sheet: &Sheet, room: &Room) -> f32 {
    let lines = [0, 1].map(|axis| {
        let mut lines = Vec::new();
        for &cell in &room.inside {
            let (square, sides) = (sheet.grid.square(cell), sheet.sides(cell));
            let walled = [0, 1]
                .into_iter()
                .filter(|after| room.is_wall(sheet.look_of[sides[axis + 2 * after]]));
            lines.extend(walled.map(|after| usize::from([square.x, square.y][axis]) + after));
        }
        lines
    });
    let keeps_to = |lines: &[usize], every: usize| {
        (0..every).any(|rest| {
            20 * lines.iter().filter(|&line| line % every == rest).count() >= 19 * lines.len()
        })
    };
    if ![2, 3, 5].into_iter().any(|every| lines.iter().all(|lines| keeps_to(lines, every))) {
        return 0.0;
    }
    ramp(
        lines.map(|lines| BTreeSet::from_iter(lines).len()).iter().sum::<usize>() as f32,
        5.0,
        13.0,
    )
}
