//! How artists usually draw floor, goals, boxes and players. Each habit weighs little, since some game breaks it.

use std::collections::BTreeMap;

use sokoforge_engine::Tile;

use crate::cost::{Cost, ramp};
use crate::groups::Groups;
use crate::patch::Patch;

/// The group that stands for each kind.
pub(super) struct Cast {
    pub(super) goal: Option<usize>,
    pub(super) plain_box: Option<usize>,
    /// With the number of boxes on goals.
    pub(super) placed_box: Option<(usize, usize)>,
    /// With whether it is on a goal.
    pub(super) player: Option<(usize, bool)>,
}

/// How a group stands out from the floor.
struct Figure {
    faintness: f32,
    boldness: f32,
    cover: f32,
    eccentricity: f32,
    lopsidedness: f32,
    sprawl: f32,
}

pub(super) struct Habits<'a> {
    groups: &'a Groups,
    floor: &'a Patch,
    figures: Vec<Figure>,
    /// By box on a goal, box and goal: what each such square costs, and what they cost once.
    placed_boxes: BTreeMap<(usize, usize, Option<usize>), (Cost, Cost)>,
    /// By player and goal.
    standings: BTreeMap<(usize, usize), f32>,
}

/// The cost of calling two looks one thing, by their difference as a share of the contrast.
pub(super) fn cost_of_joining(share: f32) -> Cost {
    0.3 * ramp(share, 0.0, 0.06) + 4.2 * ramp(share, 0.06, 0.27) + 5.5 * ramp(share, 0.27, 0.9)
}

/// If a group is the floor: the distance to the piece that stands out most, and the cost. Floor is
/// usually the commonest look, and the plainest.
pub(super) fn floor(groups: &Groups, floor: usize) -> (f32, Cost) {
    let (all, ground) = (&groups.groups, &groups.groups[floor]);
    let contrast =
        all.iter().map(|group| group.patch.distance(&ground.patch)).fold(25.0, f32::max).min(75.0);
    let excess = ground.patch.texture()
        - all.iter().map(|group| group.patch.texture()).fold(f32::MAX, f32::min);
    let strain = |difference: &f32| (cost_of_joining(difference / contrast) - 0.3).max(0.0);
    let cost = 0.7 * (all[0].cells.len() as f32 / ground.cells.len() as f32).ln()
        + 4.0 * ramp(excess / contrast, 0.05, 0.35)
        + groups.strains.iter().map(strain).sum::<Cost>();
    (contrast, cost)
}

impl<'a> Habits<'a> {
    pub(super) fn new(groups: &'a Groups, floor: usize, contrast: f32) -> Self {
        let ground = &groups.groups[floor].patch;
        let figure = |group: usize| {
            let patch = &groups.groups[group].patch;
            Figure {
                faintness: ramp(groups.difference(group, floor) / contrast, 0.17, 0.06),
                boldness: patch.distance(ground) + 2.0,
                cover: patch.cover(ground) + 0.02,
                eccentricity: patch.eccentricity(ground),
                lopsidedness: patch.lopsidedness(ground),
                sprawl: patch.sprawl(ground),
            }
        };
        let figures = (0..groups.groups.len()).map(figure).collect();
        Self {
            groups,
            floor: ground,
            figures,
            placed_boxes: BTreeMap::new(),
            standings: BTreeMap::new(),
        }
    }

    fn patch(&self, group: usize) -> &'a Patch {
        &self.groups.groups[group].patch
    }

    /// Of a group as the model of a kind other than floor.
    pub(super) fn cost_alone(&self, group: usize, tile: Tile) -> Cost {
        let figure = &self.figures[group];
        // A piece that is easily taken for floor would make a poor game.
        let faint = if tile.piece().is_some() && tile != Tile::BoxOnGoal {
            4.0 * figure.faintness
        } else {
            0.0
        };
        // On a wrong grid, things are not in the middle of their squares.
        faint + 5.0 * ramp(figure.eccentricity, 0.08, 0.22)
    }

    pub(super) fn cost_together(&mut self, cast: &Cast) -> Cost {
        let mut cost = 0.0;
        if let (Some(goal), Some(plain_box)) = (cast.goal, cast.plain_box) {
            let bolder = (self.figures[goal].boldness / self.figures[plain_box].boldness).ln();
            let larger = self.how_much_larger(goal, plain_box) + 0.4 * bolder;
            cost += 2.5 * ramp(larger, -0.5, 0.5) + 2.5 * ramp(larger, 0.5, 1.5);
        }
        if let Some((placed, count)) = cast.placed_box {
            let (each, once) = cast
                .plain_box
                .map_or((0.0, 2.0), |plain| self.placed_box(placed, plain, cast.goal));
            cost += once + each * (1.0 + 0.6 * (count as f32).ln());
        }
        cost + cast.player.map_or(0.0, |(player, is_on_goal)| self.player(player, is_on_goal, cast))
    }

    fn how_much_larger(&self, group: usize, other: usize) -> f32 {
        (self.figures[group].cover / self.figures[other].cover).ln()
    }

    fn player(&mut self, player: usize, is_on_goal: bool, cast: &Cast) -> Cost {
        let (figure, patch) = (&self.figures[player], self.patch(player));
        let most = self.figures.iter().map(|it| it.lopsidedness).fold(0.0, f32::max);
        let symmetric = 2.5 * ramp(most - figure.lopsidedness, 0.0, 0.4);
        // A figure leaves some ground showing, in any game where a box does.
        let square = cast
            .plain_box
            .map_or(0.0, |it| 3.0 * ramp(figure.sprawl - self.figures[it].sprawl, 0.3, 0.7));
        let small =
            cast.goal.map_or(0.0, |goal| ramp(self.how_much_larger(goal, player), 0.0, 0.7));
        let goal_shows = cast.goal.map_or(0.0, |goal| {
            let mark = self.patch(goal);
            *self
                .standings
                .entry((player, goal))
                .or_insert_with(|| patch.stands_on(mark, self.floor))
        });
        let ground = if is_on_goal {
            1.6 + 2.0 * ramp(goal_shows, 0.05, -0.3)
        } else {
            2.0 * ramp(goal_shows, 0.05, 0.3)
        };
        symmetric + square + small + ground
    }

    /// A box on a goal is a box in lighter or greener colours, or faded, or with the goal showing.
    fn placed_box(&mut self, placed: usize, plain: usize, goal: Option<usize>) -> (Cost, Cost) {
        if let Some(&known) = self.placed_boxes.get(&(placed, plain, goal)) {
            return known;
        }
        let (patch, model, floor) = (self.patch(placed), self.patch(plain), self.floor);
        let by_colour = ramp(patch.distance(model) / (patch.distance(floor) + 1.0), 0.5, 1.2);
        let by_shape = ramp(patch.likeness_of_shape(model), 0.75, 0.2);
        let by_fading = ramp(patch.is_shade_of(model, floor), 0.85, 0.55);
        let smaller = ramp(self.how_much_larger(plain, placed), 0.5, 1.4);
        let blank = ramp((patch.texture() + 1.5) / (model.texture() + 1.5), 0.3, 0.12);
        let goal_shows = goal.map(|goal| self.patch(goal)).map_or(0.0, |goal| {
            // A goal that shows changes a box less than it does the floor.
            let is_enough = ramp(patch.distance(model) / (goal.distance(floor) + 1.0), 1.4, 0.8);
            is_enough * patch.shows_goal(model, goal, floor)
        });
        let ([light, _, green], [plain_light, _, plain_green]) =
            (patch.mean_colour(), model.mean_colour());
        let duller = ramp(light + green - plain_light - plain_green, 2.0, -2.0);
        let each = 2.8 * by_colour.min(by_shape).min(by_fading)
            + 3.0 * (smaller + blank * (0.3 + 0.7 * by_shape));
        let faint = self.figures[placed].faintness * by_shape;
        let once = 4.0 * faint
            + 0.8 * (1.8 * duller + by_colour + by_shape / 2.0 + by_fading)
            + 2.4 * ramp(goal_shows, 0.6, -0.6)
            - 0.6;
        self.placed_boxes.insert((placed, plain, goal), (each, once));
        (each, once)
    }
}
