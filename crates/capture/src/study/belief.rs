//! Whether the best study of a picture shows a board at all.
//!
//! Any picture with a frame in it gives some reading. In a chance one, the pieces are scraps of one figure
//! on a plain panel, and the figure's outline pays no heed to the grid.

use sokoforge_engine::Tile;

use super::Study;
use crate::cost::{Cost, DOUBTFUL, ramp};
use crate::patch::Patch;
use crate::{merit, walls};

impl Study {
    /// Its cost as evidence that there is a board. A game may be lost, or fill little of the screen.
    pub(crate) fn cost_as_board(&self) -> Cost {
        let (sheet, room, best) = (&self.sheet, &self.guess.room, &self.namings[0]);
        let (flaws, smallness) =
            (walls::cost(sheet, room) + best.naming.cost, merit::smallness(sheet, room));
        let excused = 0.7 * (best.cost - best.naming.cost)
            + 0.3 * smallness
            + 7.0 * walls::tidiness(sheet, room);
        let is_clean = flaws < 6.0 && room.inside.len() > 12;
        let most_excused = DOUBTFUL + if is_clean { (smallness - 8.0).max(0.0) } else { 0.0 };
        let by_chance = self.model(&[Tile::Floor]).map_or(0.0, |floor| {
            self.cost_of_poor_boxes(floor)
                + self.cost_of_one_ink(floor)
                + self.cost_of_a_panel(floor)
        });
        self.cost() - (excused - 0.5 * flaws).min(most_excused) + by_chance
    }

    /// Any game's boxes stand out more than the blotches of a photograph, and hide more floor than a letter.
    fn cost_of_poor_boxes(&self, floor: &Patch) -> Cost {
        let visible = self.model(&[Tile::Box]).map(|it| it.difference(floor).visible);
        let cover = self.model(&[Tile::Box, Tile::BoxOnGoal]).map_or(0.0, |it| it.cover(floor));
        visible.map_or(0.0, |it| 8.0 * ramp(it, 20.0, 10.0)) + 4.0 * ramp(cover, 0.85, 0.45)
    }

    /// An artist gives boxes, goals and the player their own colours.
    fn cost_of_one_ink(&self, floor: &Patch) -> Cost {
        use Tile::*;
        let kinds: [&[Tile]; 3] = [&[Box, BoxOnGoal], &[Goal], &[Player, PlayerOnGoal]];
        let models: Vec<&Patch> = kinds.iter().filter_map(|kinds| self.model(kinds)).collect();
        let (mut apart, mut tinted_alike) = (0.0_f32, 1.0_f32);
        for (count, model) in models.iter().enumerate() {
            for other in &models[..count] {
                apart = apart.max(model.palette().distance(&other.palette()));
                tinted_alike = tinted_alike.min(model.is_tinted_like(other, floor));
            }
        }
        7.0 * ramp(apart, 55.0, 15.0) + 3.0 * ramp(tinted_alike, 0.85, 0.98)
    }

    /// Few levels are a bare rectangle, and a wall lies in the middle of its square.
    fn cost_of_a_panel(&self, floor: &Patch) -> Cost {
        let (sheet, room) = (&self.sheet, &self.guess.room);
        let corners = room.inside.iter().filter(|&&cell| room.is_corner(sheet, cell)).count();
        let ring = room.ring(sheet);
        let off_centre = |&cell: &usize| sheet.looks[sheet.look_of[cell]].patch.eccentricity(floor);
        let off_centre = ring.iter().map(off_centre).sum::<f32>() / ring.len() as f32;
        4.0 * ramp(corners as f32, 9.0, 5.0) + 5.0 * ramp(off_centre, 0.03, 0.12)
    }
}
