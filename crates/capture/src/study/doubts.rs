//! Which squares of a study might be something else.

use sokoforge_engine::Tile;

use super::{DISTRUST, Judged, Study};
use crate::cost::DOUBTFUL;
use crate::reading::{Cell, Unsure};
use crate::walls;

impl Study {
    /// Of the squares of a group.
    pub(super) fn unsure_of(&self, index: usize) -> Option<Unsure> {
        let best = &self.namings[0];
        let tile = best.naming.tiles[index];
        // Where only the solver spoke against what the looks say, the game may really be lost.
        let is_close = |rival: &&Judged| {
            let distrust = DISTRUST * (rival.naming.by_habit - best.naming.by_habit).max(0.0);
            rival.cost - distrust < best.cost + DOUBTFUL
                || rival.naming.cost < best.naming.cost - 1.0
        };
        let mut others =
            self.namings.iter().filter(is_close).map(|rival| rival.naming.tiles[index]);
        if let Some(other) = others.find(|&other| other != tile) {
            return Some(Unsure::Or(other));
        }
        // The counts alone put a goal under the player, so one wrong square elsewhere would too.
        if tile == Tile::PlayerOnGoal {
            return Some(Unsure::Or(Tile::Player));
        }
        let groups = &self.groups.groups;
        let usual = self.model(&[tile])?;
        let others = groups.iter().zip(&best.naming.tiles).filter(|(_, other)| **other != tile);
        let nearest_other =
            others.map(|(group, _)| group.patch.distance(usual)).reduce(f32::min)?;
        let share = if groups[index].cells.len() == 1 { 0.4 } else { 0.6 };
        (groups[index].patch.difference(usual).own > share * nearest_other)
            .then_some(Unsure::Unusual)
    }

    /// Marks the squares that might be on the other side of the walls' line.
    pub(super) fn doubt_walls(&self, cells: &mut [Cell]) {
        let sheet = &self.sheet;
        let near = [self.guess.room.inside.clone(), self.guess.room.ring(sheet)].concat();
        for look in self.guess.rivals(sheet, DOUBTFUL).into_keys() {
            let unsure =
                if self.guess.room.is_wall(look) { Unsure::NoWall } else { Unsure::Or(Tile::Wall) };
            for &cell in near.iter().filter(|&&cell| sheet.look_of[cell] == look) {
                cells[cell].unsure.get_or_insert(unsure);
            }
        }
        for cell in walls::strangers(sheet, &self.guess.room) {
            cells[cell].unsure.get_or_insert(Unsure::Unusual);
        }
    }
}
