//! Which group is floor, goal, box or player: by what a level must be, and a little by how such things look.

mod habits;

use sokoforge_engine::Tile;

use self::habits::{Cast, Habits};
use crate::cost::{Cost, ramp};
use crate::groups::Groups;

/// What a square of a room can be.
const KINDS: [Tile; 6] =
    [Tile::Floor, Tile::Goal, Tile::Box, Tile::BoxOnGoal, Tile::Player, Tile::PlayerOnGoal];
/// How many of the largest groups are tried as the plain floor.
const FLOORS: usize = 4;
/// That a pointer or an ornament lies on one square.
const CLUTTER: Cost = 2.5;
const MOST_NAMINGS: usize = 40;
pub(crate) const BOX_IN_CORNER: Cost = 5.0;

/// Where in the room a group's squares are.
pub(crate) struct Place {
    /// Whether any is.
    pub(crate) is_in_corner: bool,
    /// Their share of the squares along the walls.
    pub(crate) lining: f32,
}

#[derive(Clone)]
pub(crate) struct Naming {
    /// For each group.
    pub(crate) tiles: Vec<Tile>,
    pub(crate) cost: Cost,
    /// The part of that which only artists' habits give.
    pub(crate) by_habit: Cost,
    /// Whether it includes [`BOX_IN_CORNER`].
    pub(crate) has_box_in_corner: bool,
}

/// Which namings are of interest.
#[derive(Clone, Copy)]
pub(crate) struct Wanted {
    /// The most that one may cost, and the most by which it may pass the best.
    pub(crate) bound: Cost,
    pub(crate) slack: Cost,
    /// For each choice of floor. They run out where nothing fits, as on a wrong grid.
    pub(crate) steps: usize,
}

/// The cheapest first.
pub(crate) fn namings(groups: &Groups, places: &[Place], mut wanted: Wanted) -> Vec<Naming> {
    let mut found = Vec::new();
    for floor in 0..groups.groups.len().min(FLOORS) {
        let (contrast, cost) = habits::floor(groups, floor);
        if cost <= wanted.bound {
            let mut search = Search::new(groups, places, floor, contrast, wanted, found);
            search.name_from(0, cost);
            (found, wanted.bound) = (search.found, search.wanted.bound);
        }
    }
    found
}

/// A set of groups, as bits.
#[derive(Clone, Copy, Default)]
struct Set(u16);

impl Iterator for Set {
    type Item = usize;

    fn next(&mut self) -> Option<usize> {
        let first = (self.0 != 0).then(|| self.0.trailing_zeros() as usize);
        self.0 &= self.0.wrapping_sub(1);
        first
    }
}

/// A search by branch and bound, with one group taken as the plain floor.
struct Search<'a> {
    groups: &'a Groups,
    places: &'a [Place],
    habits: Habits<'a>,
    floor: usize,
    /// For each two groups, the cost of giving them one name, and that of giving them two.
    together: Vec<Vec<Cost>>,
    apart: Vec<Vec<Cost>>,
    /// For each of [`KINDS`], whose places are those of `Tile` but for the wall's.
    named: [Set; 7],
    wanted: Wanted,
    found: Vec<Naming>,
}

impl<'a> Search<'a> {
    fn new(
        groups: &'a Groups,
        places: &'a [Place],
        floor: usize,
        contrast: f32,
        wanted: Wanted,
        found: Vec<Naming>,
    ) -> Self {
        let count = groups.groups.len();
        let table = |of: &dyn Fn(usize, usize) -> f32| -> Vec<Vec<f32>> {
            (0..count).map(|a| (0..count).map(|b| of(a, b)).collect()).collect()
        };
        let together = |a: usize, b: usize| {
            let size = groups.groups[a].cells.len();
            let cost = habits::cost_of_joining(groups.difference(a, b) / contrast)
                * (1.0 + 0.2 * (size as f32).ln());
            let cluttered =
                CLUTTER + habits::cost_of_joining(groups.difference_under_clutter(a, b) / contrast);
            if size == 1 { cost.min(cluttered) } else { cost }
        };
        let mut named = [Set::default(); 7];
        named[Tile::Floor as usize].0 = 1 << floor;
        Self {
            together: table(&together),
            apart: table(&|a, b| 7.0 * ramp(groups.distinctness(a, b), 3.0, 1.0)),
            habits: Habits::new(groups, floor, contrast),
            groups,
            places,
            floor,
            named,
            wanted,
            found,
        }
    }

    fn named(&self, tile: Tile) -> Set {
        self.named[tile as usize]
    }

    fn count(&self, tile: Tile) -> usize {
        self.named(tile).map(|group| self.groups.groups[group].cells.len()).sum()
    }

    fn name_from(&mut self, group: usize, cost: Cost) {
        if cost > self.wanted.bound || self.wanted.steps == 0 {
            return;
        }
        self.wanted.steps -= 1;
        if group == self.groups.groups.len() {
            return self.finish(cost);
        }
        if group == self.floor {
            return self.name_from(group + 1, cost);
        }
        let mut choices = KINDS.map(|tile| (self.cost_of_name(group, tile), tile));
        choices.sort_by(|a, b| a.0.total_cmp(&b.0));
        for (more, tile) in choices {
            self.named[tile as usize].0 ^= 1 << group;
            self.name_from(group + 1, cost + more);
            self.named[tile as usize].0 ^= 1 << group;
        }
    }

    fn cost_of_name(&self, group: usize, tile: Tile) -> Cost {
        let has_player = self.named(Tile::Player).0 | self.named(Tile::PlayerOnGoal).0 != 0;
        if tile.has_player() && (has_player || self.groups.groups[group].cells.len() > 1) {
            return Cost::INFINITY;
        }
        let joining = self.named(tile).map(|other| self.together[group][other]).reduce(f32::min);
        let others = Set((((1 << group) - 1) | (1 << self.floor)) & !self.named(tile).0);
        let parting = others.map(|other| self.apart[group][other]).fold(0.0, f32::max);
        joining.unwrap_or_else(|| self.habits.cost_alone(group, tile)) + parting
    }

    fn finish(&mut self, cost: Cost) {
        let has_box_in_corner = self.named(Tile::Box).any(|group| self.places[group].is_in_corner);
        let cost =
            cost + self.cost_of_counts() + if has_box_in_corner { BOX_IN_CORNER } else { 0.0 };
        if cost > self.wanted.bound {
            return;
        }
        let first = |tile| self.named(tile).next();
        let cast = Cast {
            goal: first(Tile::Goal),
            plain_box: first(Tile::Box),
            placed_box: first(Tile::BoxOnGoal).map(|group| (group, self.count(Tile::BoxOnGoal))),
            player: first(Tile::Player)
                .map(|it| (it, false))
                .or(first(Tile::PlayerOnGoal).map(|it| (it, true))),
        };
        let by_habit = self.habits.cost_together(&cast);
        let cost = cost + by_habit;
        if cost <= self.wanted.bound {
            let mut tiles = vec![Tile::Floor; self.groups.groups.len()];
            KINDS
                .into_iter()
                .for_each(|tile| self.named(tile).for_each(|group| tiles[group] = tile));
            self.keep(Naming { tiles, cost, by_habit, has_box_in_corner });
        }
    }

    fn cost_of_counts(&self) -> Cost {
        let (boxes, goals) =
            (self.count(Tile::Box), self.count(Tile::Goal) + self.count(Tile::PlayerOnGoal));
        let unbalanced = match (boxes, goals) {
            (0, 0) if self.count(Tile::BoxOnGoal) > 0 => 8.0,
            (0, _) | (_, 0) => 12.0,
            _ if boxes == goals => 0.0,
            _ => 6.5 + (boxes.abs_diff(goals) as f32).ln().min(2.0),
        };
        let nobody =
            if self.count(Tile::Player) + self.count(Tile::PlayerOnGoal) == 0 { 10.0 } else { 0.0 };
        // Boxes all round the room are its walls.
        let lining = self
            .named(Tile::Box)
            .chain(self.named(Tile::BoxOnGoal))
            .map(|it| self.places[it].lining);
        unbalanced + nobody + 14.0 * ramp(lining.sum(), 0.45, 0.85)
    }

    fn keep(&mut self, naming: Naming) {
        let (found, bound) = (&mut self.found, &mut self.wanted.bound);
        if found.iter().any(|other| other.tiles == naming.tiles && other.cost <= naming.cost) {
            return;
        }
        *bound = bound.min(naming.cost + self.wanted.slack);
        found.retain(|other| other.cost <= *bound && other.tiles != naming.tiles);
        found.insert(found.partition_point(|other| other.cost <= naming.cost), naming);
        if found.len() > MOST_NAMINGS {
            *bound = found.pop().map_or(*bound, |worst| worst.cost);
        }
    }
}
