//! The player's area on a sheet: squares that walls enclose.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use sokoforge_engine::Square;

use crate::sheet::{Look, Sheet};

/// How many looks are tried as the floor, and how many neighbours of each as the wall.
const FLOORS: usize = 8;
const WALLS: usize = 4;
/// How much nearer to the wall than to the floor a look must be to count as wall, in turn.
const WALL_SHARES: [f32; 6] = [0.95, 0.75, 0.62, 0.53, 0.44, 0.3];
const WALL_SPRAWLS: [f32; 3] = [0.9, 0.65, 0.45];

#[derive(Clone)]
pub(crate) struct Room {
    /// For each look of the sheet, whether it stops the player.
    is_wall: Vec<bool>,
    /// Sorted, and none on the sheet's border.
    pub(crate) inside: Vec<usize>,
}

/// The rooms that appear when common looks that meet are taken for floor and wall.
pub(crate) fn guesses(sheet: &Sheet) -> Vec<Room> {
    let (mut rooms, mut known) = (Vec::new(), BTreeSet::new());
    for (floor, walls) in floors_and_walls(sheet) {
        let ground = &sheet.looks[floor];
        let to_floor: Vec<f32> = sheet.looks.iter().map(|look| look.distance(ground)).collect();
        let mut splits: Vec<Vec<bool>> = Vec::new();
        for wall in walls {
            let share = |(look, to_floor): (&Look, &f32)| {
                to_floor / (to_floor + look.distance(&sheet.looks[wall]) + 1e-3)
            };
            let shares: Vec<f32> = sheet.looks.iter().zip(&to_floor).map(share).collect();
            splits.extend(
                WALL_SHARES.map(|least| shares.iter().map(|&share| share >= least).collect()),
            );
        }
        // Joined walls may be less like each other than like the floor. But they reach their squares' edges.
        let sprawls: Vec<f32> =
            sheet.looks.iter().map(|look| look.patch.sprawl(&ground.patch)).collect();
        splits.extend(
            WALL_SPRAWLS.map(|least| sprawls.iter().map(|&sprawl| sprawl >= least).collect()),
        );
        splits.dedup();
        for is_wall in splits {
            let mut areas = enclosed(sheet, &is_wall, &ground.cells);
            areas.retain(|area| has_the_looks_of_a_level(sheet, area));
            areas.sort_by_key(|area| Reverse(area.len()));
            for inside in areas.into_iter().take(2).filter(|area| known.insert(area.clone())) {
                rooms.push(Room { is_wall: is_wall.clone(), inside });
            }
        }
    }
    rooms
}

fn floors_and_walls(sheet: &Sheet) -> Vec<(usize, Vec<usize>)> {
    // The side of a panel is common too, but lies along one line.
    let breadth = |look: usize| {
        let squares = sheet.looks[look].cells.iter().map(|&cell| sheet.grid.square(cell));
        let (columns, rows): (BTreeSet<u16>, BTreeSet<u16>) =
            squares.map(|it| (it.x, it.y)).unzip();
        columns.len().min(rows.len())
    };
    let inner =
        |look: usize| sheet.looks[look].cells.iter().filter(|&&cell| !sheet.is_on_border(cell));
    let breadths: Vec<usize> = (0..sheet.looks.len()).map(breadth).collect();
    let mut floors: Vec<usize> =
        (0..sheet.looks.len()).filter(|&it| inner(it).next().is_some()).collect();
    floors.sort_by_cached_key(|&look| Reverse((breadths[look], inner(look).count())));
    let mut pairs = Vec::new();
    for &floor in floors.iter().take(FLOORS) {
        let mut meetings: BTreeMap<usize, usize> = BTreeMap::new();
        for side in inner(floor).flat_map(|&cell| sheet.sides(cell)) {
            *meetings.entry(sheet.look_of[side]).or_default() += 1;
        }
        meetings.remove(&floor);
        let mut walls = Vec::from_iter(meetings);
        walls.sort_by_key(|&(look, times)| Reverse(times.min(30) * breadths[look].min(4)));
        pairs.push((floor, walls.iter().take(WALLS).map(|&(wall, _)| wall).collect()));
    }
    pairs
}

/// The areas around these squares that do not reach the border.
fn enclosed(sheet: &Sheet, is_wall: &[bool], seeds: &[usize]) -> Vec<Vec<usize>> {
    #[derive(Clone, Copy, PartialEq)]
    enum Mark {
        New,
        Reached,
        Outside,
    }
    let mut marks = vec![Mark::New; sheet.look_of.len()];
    let mut areas = Vec::new();
    for &seed in seeds {
        if marks[seed] != Mark::New || is_wall[sheet.look_of[seed]] {
            continue;
        }
        marks[seed] = Mark::Reached;
        let (mut area, mut done, mut leaks) = (vec![seed], 0, false);
        while !leaks && let Some(&cell) = area.get(done) {
            done += 1;
            leaks = sheet.is_on_border(cell);
            for side in (!leaks).then(|| sheet.sides(cell)).into_iter().flatten() {
                leaks |= marks[side] == Mark::Outside;
                if marks[side] == Mark::New && !is_wall[sheet.look_of[side]] {
                    marks[side] = Mark::Reached;
                    area.push(side);
                }
            }
        }
        if leaks {
            area.iter().for_each(|&cell| marks[cell] = Mark::Outside);
        } else {
            area.sort_unstable();
            areas.push(area);
        }
    }
    areas
}

fn has_the_looks_of_a_level(sheet: &Sheet, area: &[usize]) -> bool {
    let looks = looks_of(sheet, area.iter().copied()).len();
    area.len() >= 3 && looks >= 2 && looks <= (8 + area.len() / 3).min(48)
}

/// How often each look occurs among some squares.
pub(crate) fn looks_of(
    sheet: &Sheet,
    cells: impl Iterator<Item = usize>,
) -> BTreeMap<usize, usize> {
    let mut counts = BTreeMap::new();
    cells.for_each(|cell| *counts.entry(sheet.look_of[cell]).or_default() += 1);
    counts
}

impl Room {
    pub(crate) fn holds(&self, cell: usize) -> bool {
        self.inside.binary_search(&cell).is_ok()
    }

    pub(crate) fn is_wall(&self, look: usize) -> bool {
        self.is_wall[look]
    }

    /// The walls that the player can push against.
    pub(crate) fn ring(&self, sheet: &Sheet) -> Vec<usize> {
        let sides = self.inside.iter().flat_map(|&cell| sheet.sides(cell));
        let mut ring: Vec<usize> =
            sides.filter(|&side| self.is_wall[sheet.look_of[side]]).collect();
        ring.sort_unstable();
        ring.dedup();
        ring
    }

    /// Whether a box on this square of the room could never move.
    pub(crate) fn is_corner(&self, sheet: &Sheet, cell: usize) -> bool {
        let [left, up, right, down] =
            sheet.sides(cell).map(|side| self.is_wall[sheet.look_of[side]]);
        (left || right) && (up || down)
    }

    /// The first and last square of the rectangle around it, with a margin as far as the sheet goes.
    pub(crate) fn bounds(&self, sheet: &Sheet, margin: u16) -> (Square, Square) {
        let (mut first, mut last) = (Square::new(u16::MAX, u16::MAX), Square::default());
        for square in self.inside.iter().map(|&cell| sheet.grid.square(cell)) {
            first = Square::new(first.x.min(square.x), first.y.min(square.y));
            last = Square::new(last.x.max(square.x), last.y.max(square.y));
        }
        let [columns, rows] = sheet.grid.counts;
        (
            Square::new(first.x.saturating_sub(margin), first.y.saturating_sub(margin)),
            Square::new((last.x + margin).min(columns - 1), (last.y + margin).min(rows - 1)),
        )
    }

    /// The room if some looks changed sides, unless it would then lie open.
    pub(crate) fn with_flipped(&self, sheet: &Sheet, looks: &[usize]) -> Option<Self> {
        let mut is_wall = self.is_wall.clone();
        looks.iter().for_each(|&look| is_wall[look] ^= true);
        let inside = enclosed(sheet, &is_wall, &self.inside).into_iter().max_by_key(Vec::len)?;
        has_the_looks_of_a_level(sheet, &inside).then_some(Self { is_wall, inside })
    }
}
