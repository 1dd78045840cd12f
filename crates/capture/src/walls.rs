//! How much the squares around a room look like its walls, and those in it do not.

use std::collections::{BTreeMap, BTreeSet};

use sokoforge_engine::{Direction, Point};

use crate::cost::{Cost, ramp};
use crate::room::{Room, looks_of};
use crate::sheet::{Look, Sheet};

/// Looks so far apart have nothing in common, and further makes no odds.
const FAR: f32 = 36.0;

/// What speaks against a room's walls.
pub(crate) fn cost(sheet: &Sheet, room: &Room) -> Cost {
    let ring = room.ring(sheet);
    let around = looks_of(sheet, ring.iter().copied());
    let within = looks_of(sheet, room.inside.iter().copied());
    let look = |&look: &usize| &sheet.looks[look];
    let (wall, floor) = (look(&commonest(&around)), look(&commonest(&within)));

    // What faces the outside can only be wall, and shows what walls look like.
    let exposed = exposed_looks(sheet, room, &around);
    let corners = room.inside.iter().flat_map(|&cell| sheet.corners(cell));
    let beside = looks_of(sheet, corners.chain(ring.iter().copied()));
    let certain = beside.keys().filter(|look| exposed.contains(look) && !within.contains_key(look));
    let insiders = within.keys().map(look).collect();
    let mut walls = Walls { wall, floor, family: certain.map(look).collect(), insiders };
    if walls.family.is_empty() {
        walls.family.push(wall);
    }
    let (outer, inner): (Vec<usize>, _) = around.keys().partition(|it| exposed.contains(it));
    let (of_outer, usual_match) = walls.weigh_outer(outer.iter().map(look));
    let of_inner = walls.weigh_inner(inner.iter().map(look).collect());

    let unlike =
        around.iter().map(|(it, &count)| count as f32 * strangeness(look(it), &[wall], &[floor]));
    let motley = 10.0 * ramp(unlike.sum::<f32>() / ring.len() as f32, 0.2, 0.7);
    let backdrop = if is_lined(sheet, room) { 11.0 } else { 6.0 };
    let thick = backdrop * ramp(thickness(sheet, room, &ring, &around), 0.5, 0.9);
    let faint = 6.0 * ramp(wall.distance(floor), 10.0, 3.0);
    of_outer + of_inner + walls.weigh_insiders(usual_match) + motley + thick + faint
}

/// From 0 for a look just like the family to 1 for one just like some other.
fn strangeness(look: &Look, family: &[&Look], others: &[&Look]) -> f32 {
    let apart = look.distance_to_family(family.iter().copied());
    apart / (apart + others.iter().map(|other| look.distance(other)).fold(FAR, f32::min) + 1e-3)
}

/// The looks on either side of a room's outline.
struct Walls<'a> {
    /// The commonest around it, and in it.
    wall: &'a Look,
    floor: &'a Look,
    /// Those that are known to be walls.
    family: Vec<&'a Look>,
    insiders: Vec<&'a Look>,
}

impl<'a> Walls<'a> {
    /// The cost of the walls that face the outside, and how far each usually is from the rest.
    fn weigh_outer(&self, looks: impl Iterator<Item = &'a Look>) -> (Cost, f32) {
        let (mut cost, mut matches) = (0.0, Vec::new());
        for look in looks.filter(|&look| !std::ptr::eq(look, self.wall)) {
            let mut rest = self.family.clone();
            rest.retain(|&other| !std::ptr::eq(other, look));
            cost += 4.0 * ramp(strangeness(look, &rest, &self.insiders), 0.35, 0.65);
            matches.push(look.distance_to_family(rest.into_iter()).min(FAR / 2.0));
        }
        (cost, matches.iter().sum::<f32>() / matches.len().max(1) as f32)
    }

    /// The cost of the others, which may be pieces. Those that fit well join the family.
    fn weigh_inner(&mut self, mut looks: Vec<&'a Look>) -> Cost {
        let mut cost = 0.0;
        loop {
            let strange = looks.iter().map(|look| strangeness(look, &self.family, &self.insiders));
            let Some((place, least)) = strange.enumerate().min_by(|a, b| a.1.total_cmp(&b.1))
            else {
                return cost;
            };
            let look = looks.swap_remove(place);
            // A lone pillar may share only its colour with the rest.
            let hue = look.patch.is_tinted_like(&self.wall.patch, &self.floor.patch);
            cost += 10.0 * ramp(least, 0.28, 0.75) * (1.0 - 0.5 * ramp(hue, 0.93, 0.99));
            if least < 0.3 {
                self.family.push(look);
            }
        }
    }

    /// The cost of what is in the room and looks like wall. How well a true wall matches the rest
    /// tells how well one that was missed would.
    fn weigh_insiders(&self, usual_match: f32) -> Cost {
        let weigh = |look: &&Look| {
            let palettes = self.family.iter().map(|wall| look.palette.distance(&wall.palette));
            let to_floor = look.palette.distance(&self.floor.palette).clamp(1.0, FAR);
            let by_palette = 2.5 * ramp(palettes.fold(FAR, f32::min) / to_floor, 0.6, 0.2);
            let by_parts = 6.0 * ramp(strangeness(look, &self.family, &[self.floor]), 0.36, 0.12);
            let apart = look.distance_to_family(self.family.iter().copied()) / (usual_match + 2.0);
            (by_parts + by_palette) * (0.2 + 0.8 * ramp(apart, 2.5, 1.2))
        };
        self.insiders.iter().filter(|look| !std::ptr::eq(**look, self.floor)).map(weigh).sum()
    }
}

/// Whether one look runs all round the room, and is seldom met elsewhere. Along a backdrop, that is
/// more likely the wall than the floor.
fn is_lined(sheet: &Sheet, room: &Room) -> bool {
    let is_by_wall =
        |cell: &usize| sheet.sides(*cell).iter().any(|&side| room.is_wall(sheet.look_of[side]));
    let lining = looks_of(sheet, room.inside.iter().copied().filter(is_by_wall));
    let all = looks_of(sheet, room.inside.iter().copied());
    lining.len() == 1 && lining.iter().all(|(look, count)| 4 * count > 3 * all[look])
}

/// From 0 to 1: how plainly the ring is built of a few tiles, and one square thick.
pub(crate) fn tidiness(sheet: &Sheet, room: &Room) -> f32 {
    let ring = room.ring(sheet);
    let around = looks_of(sheet, ring.iter().copied());
    ramp(ring.len() as f32 / around.len() as f32, 1.5, 3.5)
        * ramp(thickness(sheet, room, &ring, &around), 0.7, 0.4)
}

/// The share of the squares just beyond the ring that look like it. Marks on a plain page are
/// enclosed too, but not by anything thin.
fn thickness(sheet: &Sheet, room: &Room, ring: &[usize], walls: &BTreeMap<usize, usize>) -> f32 {
    let (mut like, mut all) = (0.0, 1e-3);
    for &cell in ring {
        if sheet.is_on_border(cell) {
            all += 1.0;
            continue;
        }
        let sides = sheet.sides(cell);
        for way in (0..4).filter(|&way| room.holds(sides[way]) && !room.holds(sides[way ^ 2])) {
            all += 1.0;
            like += f32::from(walls.contains_key(&sheet.look_of[sides[way ^ 2]]));
        }
    }
    like / all
}

/// The looks that can be reached from well outside a room without crossing a wall.
fn exposed_looks(sheet: &Sheet, room: &Room, walls: &BTreeMap<usize, usize>) -> BTreeSet<usize> {
    let (first, last) = room.bounds(sheet, 4);
    let window = sheet.grid.part(first, last);
    let [columns, rows] = window.counts;
    let mut is_seen = vec![false; window.len()];
    let mut open: Vec<_> = (window.squares())
        .filter(|it| it.x == 0 || it.y == 0 || it.x + 1 == columns || it.y + 1 == rows)
        .collect();
    let mut looks = BTreeSet::new();
    while let Some(square) = open.pop() {
        if square.x >= columns
            || square.y >= rows
            || std::mem::replace(&mut is_seen[window.index(square)], true)
        {
            continue;
        }
        let look = sheet.look_of[sheet.grid.index(square) + sheet.grid.index(first)];
        looks.insert(look);
        if !walls.contains_key(&look) {
            open.extend(
                Direction::ALL.iter().filter_map(|&way| Point::from(square).step(way).square()),
            );
        }
    }
    looks
}

/// For each look of the sheet, whether it is so like the room's walls as to be one.
pub(crate) fn kin(sheet: &Sheet, room: &Room) -> Vec<bool> {
    let around = looks_of(sheet, room.ring(sheet).into_iter());
    let floor = &sheet.looks[commonest(&looks_of(sheet, room.inside.iter().copied()))];
    let family: Vec<&Look> = around.keys().map(|&look| &sheet.looks[look]).collect();
    let is_kin = |(index, look): (usize, &Look)| {
        let apart = look.distance_to_family(family.iter().copied());
        // Walls that stand in the open are about as busy as each other. What lies behind them is not.
        let is_as_busy =
            family.iter().any(|wall| wall.patch.texture() < 2.0 * look.patch.texture() + 3.0);
        room.is_wall(index) && is_as_busy && apart < (0.45 * look.distance(floor)).min(20.0)
    };
    sheet.looks.iter().enumerate().map(is_kin).collect()
}

fn commonest(looks: &BTreeMap<usize, usize>) -> usize {
    looks.iter().max_by_key(|&(_, count)| count).map_or(0, |(&look, _)| look)
}

/// The squares of the ring that are like no other wall. One may be a piece in a niche, or lie under a button.
pub(crate) fn strangers(sheet: &Sheet, room: &Room) -> Vec<usize> {
    let ring = room.ring(sheet);
    let around = looks_of(sheet, ring.iter().copied());
    let corners = looks_of(sheet, room.inside.iter().flat_map(|&cell| sheet.corners(cell)));
    let is_strange = |look: &usize| {
        let others = around
            .keys()
            .chain(corners.keys())
            .filter(|&other| other != look && room.is_wall(*other));
        4 * around[look] < ring.len()
            && sheet.looks[*look].distance_to_family(others.map(|&it| &sheet.looks[it])) > FAR / 2.0
    };
    let strange: Vec<usize> = around.keys().copied().filter(is_strange).collect();
    ring.iter().copied().filter(|&cell| strange.contains(&sheet.look_of[cell])).collect()
}
