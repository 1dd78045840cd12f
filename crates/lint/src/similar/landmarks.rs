//! Parts of a level that outlast a few edits, each as a number that turning does not change.

use std::sync::LazyLock;

use sokoforge_engine::{Point, Symmetry};
use xxhash_rust::xxh3::xxh3_64;

use super::difference::most_edits;
use super::frame::{Frame, turned};
use super::shape::{Cell, Grid};

#[derive(Clone, Copy, Debug)]
pub(super) struct Landmark {
    pub(super) hash: u32,
    pub(super) kind: Kind,
    /// One in which it has that hash. A symmetric landmark is listed with each of them.
    pub(super) frame: Frame,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    /// All the floor, all the boxes or all the goals. An edit changes only one of the three, so two
    /// edits always leave one.
    Layer,
    /// Five by five squares. More edits leave many of those, in a level large enough for more.
    Patch,
}

const LAYERS: [u8; 3] = [Cell::FLOOR, Cell::BOX, Cell::GOAL];
const EDITS_THAT_LEAVE_A_LAYER: usize = LAYERS.len() - 1;
const PATCH_REACH: i32 = 2;
/// A level keeps those with the least hashes, which a copy of it will mostly choose too.
const PATCHES: usize = 32;
const CONTENTS: u8 = Cell::FLOOR | Cell::BOX | Cell::GOAL;

/// A hash in each orientation.
type Hashes = [u32; Symmetry::ALL.len()];
/// What each content of a square adds to those of its patch.
type Shares = [Hashes; CONTENTS as usize + 1];

static PATCH: LazyLock<Vec<(Point, Shares)>> = LazyLock::new(|| {
    let sides = || -PATCH_REACH..=PATCH_REACH;
    let shares = |offset: Point| {
        std::array::from_fn(|contents| {
            Symmetry::ALL.map(|symmetry| hash(turned(symmetry, offset), contents as u8))
        })
    };
    let offsets = sides().flat_map(|y| sides().map(move |x| Point::new(x, y)));
    offsets.map(|offset| (offset, shares(offset))).collect()
});

pub(super) fn hash(Point { x, y }: Point, contents: u8) -> u32 {
    let ([x_low, x_high, ..], [y_low, y_high, ..]) = (x.to_le_bytes(), y.to_le_bytes());
    xxh3_64(&[x_low, x_high, y_low, y_high, contents]) as u32
}

pub(super) fn of(grid: &Grid, size: usize) -> Vec<Landmark> {
    let mut landmarks = Vec::new();
    for layer in LAYERS {
        let points = |bits: u8| grid.with(bits).map(|(point, _)| point).collect::<Vec<_>>();
        let (inside, enclosed) = (points(layer | Cell::INSIDE), points(layer));
        add_layer(layer, &inside, &mut landmarks);
        if enclosed.len() > inside.len() {
            add_layer(layer, &enclosed, &mut landmarks);
        }
    }
    if most_edits(size) > EDITS_THAT_LEAVE_A_LAYER {
        add_patches(grid, &mut landmarks);
    }
    landmarks
}

fn add_layer(layer: u8, points: &[Point], landmarks: &mut Vec<Landmark>) {
    let Some(&first) = points.first() else { return };
    let least = |a: Point, b: Point| Point::new(a.x.min(b.x), a.y.min(b.y));
    let most = |a: Point, b: Point| Point::new(a.x.max(b.x), a.y.max(b.y));
    let [low, high] = [least, most].map(|outer| points.iter().copied().fold(first, outer));
    let corners =
        Symmetry::ALL.map(|symmetry| least(turned(symmetry, low), turned(symmetry, high)));
    let mut hashes = Hashes::default();
    for ((sum, symmetry), corner) in hashes.iter_mut().zip(Symmetry::ALL).zip(corners) {
        for &point in points {
            *sum = sum.wrapping_add(hash(turned(symmetry, point) - corner, layer));
        }
    }
    add(Kind::Layer, hashes, corners, landmarks);
}

fn add_patches(grid: &Grid, landmarks: &mut Vec<Landmark>) {
    let mut patches: Vec<(u32, Point, Hashes)> = Vec::new();
    for (centre, _) in grid.with(Cell::INSIDE) {
        let mut hashes = Hashes::default();
        for (offset, shares) in PATCH.iter() {
            let cell = grid.get(centre + *offset);
            let contents = if cell.has(Cell::INSIDE) { cell.0 & CONTENTS } else { 0 };
            for (sum, share) in hashes.iter_mut().zip(shares[usize::from(contents)]) {
                *sum = sum.wrapping_add(share);
            }
        }
        patches.push((hashes.into_iter().fold(u32::MAX, u32::min), centre, hashes));
    }
    patches.sort_unstable_by_key(|&(hash, centre, _)| (hash, centre.y, centre.x));
    // A patch that a level repeats does not say where in the level it lies.
    let rare =
        patches.chunk_by(|a, b| a.0 == b.0).filter(|alike| alike.len() <= Symmetry::ALL.len());
    for &(_, centre, hashes) in rare.take(PATCHES).flatten() {
        add(Kind::Patch, hashes, Symmetry::ALL.map(|symmetry| turned(symmetry, centre)), landmarks);
    }
}

fn add(kind: Kind, hashes: Hashes, corners: [Point; 8], landmarks: &mut Vec<Landmark>) {
    let least = hashes.into_iter().fold(u32::MAX, u32::min);
    for ((hash, symmetry), corner) in hashes.into_iter().zip(Symmetry::ALL).zip(corners) {
        if hash == least {
            landmarks.push(Landmark { hash, kind, frame: Frame::new(symmetry, corner) });
        }
    }
}
