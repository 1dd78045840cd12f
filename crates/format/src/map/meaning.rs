//! What a tile or an object stands for.

use sokoforge_engine::Tile;

use crate::Legend;
use crate::legend::NAMES;

/// The class of what is no part of the level.
const IGNORED: &str = "ignore";
const HALVES: [(&str, Tile); 2] = [("box-left", Tile::LeftHalf), ("box-right", Tile::RightHalf)];

/// All that is said of one thing in a map.
#[derive(Clone, Copy, Default)]
pub(super) struct Labels<'a> {
    /// Its tile's, as the map's data has it.
    pub(super) number: Option<u32>,
    /// An object's own class, or else its tile's.
    pub(super) class: &'a str,
    pub(super) class_of_layer: &'a str,
}

impl Labels<'_> {
    /// Floor adds nothing to a square, so it also stands for what is ignored.
    pub(super) fn meaning(self, legend: Option<&Legend>) -> Option<Tile> {
        let class = if self.class.is_empty() { self.class_of_layer } else { self.class };
        let by_number = || legend?.tile_numbered(self.number?);
        let by_legend = legend.and_then(|legend| legend.tile(self.class)).or_else(by_number);
        by_legend.or_else(|| legend?.tile(class)).or_else(|| of_class(class))
    }

    /// For a message.
    pub(super) fn name(self) -> String {
        let thing = self.number.map_or("an object".into(), |number| format!("tile {number}"));
        match self.class {
            "" => format!("{thing} without a class"),
            class => format!("{thing} of the class {}", crate::quoted(class)),
        }
    }
}

pub(super) fn is_ignored(class: &str) -> bool {
    class.trim().eq_ignore_ascii_case(IGNORED)
}

/// `BoxOnGoal` and `box_on_goal` do as well as `box-on-goal`.
fn of_class(class: &str) -> Option<Tile> {
    fn letters(name: &str) -> impl Iterator<Item = char> {
        name.chars().filter(|it| it.is_alphanumeric()).map(|it| it.to_ascii_lowercase())
    }
    let mut known = NAMES.into_iter().chain(HALVES).chain([(IGNORED, Tile::Floor)]);
    known.find(|(name, _)| letters(name).eq(letters(class))).map(|(_, tile)| tile)
}
