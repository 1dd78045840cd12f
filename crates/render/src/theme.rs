use sokoforge_engine::Tile;

use crate::Colour;

/// The colours of a board. Tiles differ in shape too, so none has to be told by colour alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Theme {
    /// Around the board.
    pub background: Colour,
    /// For captions.
    pub text: Colour,
    pub(crate) floor: Colour,
    pub(crate) wall: Colour,
    pub(crate) mortar: Colour,
    pub(crate) goal: Colour,
    /// The face of a box and its edge: off goal, then on goal.
    pub(crate) boxes: [[Colour; 2]; 2],
    pub(crate) player: Colour,
    pub(crate) highlight: Colour,
}

impl Theme {
    /// On a pale ground.
    pub const LIGHT: Self = Self {
        background: [0xe9, 0xeb, 0xef],
        text: [0x2a, 0x30, 0x3c],
        floor: [0xfd, 0xfb, 0xf5],
        wall: [0x6b, 0x76, 0x8a],
        mortar: [0x57, 0x61, 0x74],
        goal: [0x1f, 0x9d, 0x6b],
        boxes: [[[0xf0, 0xb4, 0x5a], [0xb0, 0x74, 0x20]], [[0x43, 0xb8, 0x86], [0x1b, 0x7a, 0x54]]],
        player: [0x2f, 0x6f, 0xe0],
        highlight: [0xff, 0xff, 0xff],
    };

    /// On a dark ground.
    pub const DARK: Self = Self {
        background: [0x15, 0x17, 0x1c],
        text: [0xd8, 0xdc, 0xe4],
        floor: [0x2a, 0x2e, 0x38],
        wall: [0x6a, 0x74, 0x88],
        mortar: [0x52, 0x5b, 0x6d],
        goal: [0x4c, 0xd0, 0x99],
        boxes: [[[0xe0, 0xa4, 0x4c], [0x96, 0x62, 0x1a]], [[0x3a, 0xad, 0x7c], [0x1a, 0x6c, 0x4b]]],
        player: [0x58, 0x94, 0xf5],
        highlight: [0xff, 0xff, 0xff],
    };

    /// The one colour that stands for a tile where it is too small for a shape.
    pub fn colour_of(&self, tile: Tile) -> Colour {
        match tile {
            Tile::Wall => self.wall,
            Tile::Goal => self.goal,
            _ if tile.has_player() => self.player,
            _ if tile.has_box() => {
                self.boxes[usize::from(tile.is_goal())][usize::from(tile.is_goal())]
            }
            _ => self.floor,
        }
    }
}
