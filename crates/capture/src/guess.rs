//! One way to see a board in a sheet, and the search for the cheapest.

use std::collections::BTreeMap;

use sokoforge_engine::{Square, Tile};

use crate::cost::Cost;
use crate::groups::{Group, Groups};
use crate::naming::{Naming, Place, Wanted, namings};
use crate::room::{self, Room, looks_of};
use crate::sheet::Sheet;
use crate::{merit, walls};

/// A room that costs so much more than the best is not weighed to the end, or not mended.
const HOPELESS: Cost = 14.0;
const MENDABLE: Cost = 11.0;
/// How many of a sheet's rooms are weighed and mended, and how many looks of one are moved at most.
const MOST_ROOMS: usize = 40;
const MOST_MENDS: usize = 6;
const MENDED: usize = 2;
const ROUGH_STEPS: usize = 1500;
/// Joined walls have 47.
const MOST_WALL_LOOKS: usize = 80;

#[derive(Clone)]
pub(crate) struct Guess {
    pub(crate) room: Room,
    /// For each of its rough groups.
    tiles: Vec<Tile>,
    /// Of the room and of its best naming. It is below zero where a board is likely.
    pub(crate) cost: Cost,
    /// The part of that which speaks against it.
    flaws: Cost,
}

/// The best room of a sheet, unless it is far worse than `to_beat`.
pub(crate) fn best(sheet: &Sheet, to_beat: Cost) -> Option<Guess> {
    let mut rooms: Vec<(Cost, Room)> =
        room::guesses(sheet).into_iter().map(|it| (-merit::at_most(sheet, &it), it)).collect();
    rooms.sort_by(|a, b| a.0.total_cmp(&b.0));
    let mut bound = to_beat + HOPELESS;
    let mut guesses = Vec::new();
    for (_, room) in rooms.into_iter().take(MOST_ROOMS) {
        if let Some(guess) = Guess::new(sheet, room, bound) {
            bound = bound.min(guess.cost + HOPELESS);
            guesses.push(guess);
        }
    }
    guesses.sort_by(|a, b| a.cost.total_cmp(&b.cost));
    let is_shell = |outer: &Guess| {
        guesses
            .iter()
            .any(|inner| inner.flaws < outer.flaws + 4.0 && inner.is_core_of(&outer.room, sheet))
    };
    let mended = guesses
        .iter()
        .filter(|guess| guess.cost < to_beat + MENDABLE && !is_shell(guess))
        .take(MENDED)
        .map(|guess| guess.clone().mended(sheet));
    mended.filter(|guess| !is_shell(guess)).min_by(|a, b| a.cost.total_cmp(&b.cost))
}

impl Guess {
    fn new(sheet: &Sheet, room: Room, bound: Cost) -> Option<Self> {
        let most_merit = merit::at_most(sheet, &room);
        if -most_merit > bound
            || looks_of(sheet, room.ring(sheet).into_iter()).len() > MOST_WALL_LOOKS
        {
            return None;
        }
        let walls = walls::cost(sheet, &room);
        if walls - most_merit > bound {
            return None;
        }
        let groups = Groups::rough(sheet, &room);
        let naming = named(
            sheet,
            &room,
            &groups,
            Wanted { bound: bound - walls + most_merit, slack: 0.0, steps: ROUGH_STEPS },
        )
        .into_iter()
        .next()?;
        let cost = walls + naming.cost - merit::as_named(sheet, &room, &groups, &naming.tiles);
        (cost <= bound).then_some(Self {
            room,
            cost,
            flaws: walls + naming.cost,
            tiles: naming.tiles,
        })
    }

    /// Whether this is a fair level that another room only wraps in its own walls. The backdrop encloses
    /// a board's walls too, which may then pass for floor.
    fn is_core_of(&self, outer: &Room, sheet: &Sheet) -> bool {
        const FAIR: Cost = 11.0;
        const SMALLEST: usize = 7;
        if self.flaws > FAIR || !(SMALLEST..outer.inside.len()).contains(&self.room.inside.len()) {
            return false;
        }
        let ring = self.room.ring(sheet);
        let [own, all] =
            [&self.room, outer].map(|room| looks_of(sheet, room.inside.iter().copied()));
        // Floor may lie outside the walls too, but no piece.
        let spilt = own.iter().filter(|(look, count)| all.get(look) > Some(count)).count();
        spilt <= 1 && 4 * ring.iter().filter(|&&cell| outer.holds(cell)).count() > 3 * ring.len()
    }

    /// Moves one look at a time into or out of the walls, while that helps.
    fn mended(mut self, sheet: &Sheet) -> Self {
        for _ in 0..MOST_MENDS {
            let Some(better) =
                self.rivals(sheet, -0.01).into_values().min_by(|a, b| a.cost.total_cmp(&b.cost))
            else {
                break;
            };
            self = better;
        }
        self
    }

    /// Sets of squares that should look alike, counted from a given one. The floor comes first.
    pub(crate) fn kinds(&self, sheet: &Sheet, first: Square) -> Vec<Vec<Square>> {
        let square = |&cell: &usize| {
            let square = sheet.grid.square(cell);
            Square::new(square.x - first.x, square.y - first.y)
        };
        let groups = Groups::rough(sheet, &self.room);
        let mut kinds: BTreeMap<u8, Vec<Square>> = BTreeMap::new();
        for (group, &tile) in groups.groups.iter().zip(&self.tiles) {
            kinds.entry(tile as u8).or_default().extend(group.cells.iter().map(square));
        }
        let mut walls: BTreeMap<usize, Vec<Square>> = BTreeMap::new();
        for cell in self.room.ring(sheet) {
            walls.entry(sheet.look_of[cell]).or_default().push(square(&cell));
        }
        kinds.into_values().chain(walls.into_values()).collect()
    }

    /// By look, the guesses with it on the other side that cost at most `slack` more.
    pub(crate) fn rivals(&self, sheet: &Sheet, slack: Cost) -> BTreeMap<usize, Self> {
        let near = self.room.ring(sheet).into_iter().chain(self.room.inside.iter().copied());
        let looks = Vec::from_iter(looks_of(sheet, near).into_keys());
        let distance = |a: usize, b: usize| sheet.looks[a].distance(&sheet.looks[b]);
        let rival = |&look: &usize| {
            // Looks that are nearer to each other than to any on the other side hold each other back.
            let (own, others): (Vec<usize>, _) =
                looks.iter().partition(|&&it| self.room.is_wall(it) == self.room.is_wall(look));
            let reach = others.iter().map(|&other| distance(look, other)).fold(f32::MAX, f32::min);
            let kin: Vec<usize> =
                own.into_iter().filter(|&other| distance(look, other) < reach).collect();
            let flipped = |looks: &[usize]| {
                let room = self
                    .room
                    .with_flipped(sheet, looks)
                    .filter(|room| !self.is_core_of(room, sheet))?;
                Self::new(sheet, room, self.cost + slack)
            };
            let together = (2..=4).contains(&kin.len()).then(|| flipped(&kin)).flatten();
            Some((
                look,
                flipped(&[look])
                    .into_iter()
                    .chain(together)
                    .min_by(|a, b| a.cost.total_cmp(&b.cost))?,
            ))
        };
        looks.iter().filter_map(rival).collect()
    }
}

/// [`namings`] for the groups of a room.
pub(crate) fn named(sheet: &Sheet, room: &Room, groups: &Groups, wanted: Wanted) -> Vec<Naming> {
    let is_by_wall =
        |cell: &&usize| sheet.sides(**cell).iter().any(|&side| room.is_wall(sheet.look_of[side]));
    let by_walls = room.inside.iter().filter(is_by_wall).count();
    let place = |group: &Group| Place {
        is_in_corner: group.cells.iter().any(|&cell| room.is_corner(sheet, cell)),
        lining: group.cells.iter().filter(is_by_wall).count() as f32 / by_walls as f32,
    };
    namings(groups, &Vec::from_iter(groups.groups.iter().map(place)), wanted)
}
