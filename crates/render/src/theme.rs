use sokoforge_engine::Tile;

use crate::{Colour, Skin};

/// The look of a board. Our own tiles differ in shape too, so none has to be told by colour alone.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Theme {
    /// Around the board.
    pub background: Colour,
    /// For captions.
    pub text: Colour,
    pub(crate) floor: FloorColours,
    pub(crate) wall: WallColours,
    /// Off goal, then on goal.
    pub(crate) boxes: [BoxColours; 2],
    pub(crate) player: PlayerColours,
    pub(crate) highlight: Colour,
    /// A box on a goal where it is one colour, which has to differ from that of a goal.
    stored_box: Colour,
    /// It takes the place of our own tiles.
    pub skin: Option<Skin>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct FloorColours {
    pub(crate) tile: Colour,
    pub(crate) joint: Colour,
    pub(crate) shadow: Colour,
    pub(crate) goal_tile: Colour,
    pub(crate) goal: Colour,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct WallColours {
    pub(crate) top: Colour,
    pub(crate) mortar: Colour,
    pub(crate) rim: Colour,
    pub(crate) front: Colour,
    pub(crate) edge: Colour,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct BoxColours {
    pub(crate) lid: Colour,
    pub(crate) panel: Colour,
    pub(crate) front: Colour,
    pub(crate) edge: Colour,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct PlayerColours {
    pub(crate) hat: Colour,
    pub(crate) shine: Colour,
    pub(crate) overalls: Colour,
    pub(crate) skin: Colour,
    pub(crate) hair: Colour,
    pub(crate) ink: Colour,
}

const CRATE: BoxColours = BoxColours {
    lid: rgb(0xf8c673),
    panel: rgb(0xd9973c),
    front: rgb(0xb8762a),
    edge: rgb(0x6e4215),
};
const CRATE_ON_GOAL: BoxColours = BoxColours {
    lid: rgb(0x2fa877),
    panel: rgb(0x157a53),
    front: rgb(0x126747),
    edge: rgb(0x0a3f2b),
};
const KEEPER: PlayerColours = PlayerColours {
    hat: rgb(0x3f87f5),
    shine: rgb(0xa9cdff),
    overalls: rgb(0x2459c9),
    skin: rgb(0xf7cfa8),
    hair: rgb(0x6a4630),
    ink: rgb(0x172140),
};

impl Theme {
    /// On a pale ground.
    pub const LIGHT: Self = Self {
        background: rgb(0xe9ebef),
        text: rgb(0x2a303c),
        floor: FloorColours {
            tile: rgb(0xfcf8ee),
            joint: rgb(0xeae2cf),
            shadow: rgb(0xddd5c3),
            goal_tile: rgb(0xd9f0de),
            goal: rgb(0x188f60),
        },
        wall: WallColours {
            top: rgb(0x8e9ab0),
            mortar: rgb(0x818da4),
            rim: rgb(0xb0bacb),
            front: rgb(0x5c6882),
            edge: rgb(0x414b62),
        },
        boxes: [CRATE, CRATE_ON_GOAL],
        stored_box: CRATE_ON_GOAL.edge,
        player: KEEPER,
        highlight: rgb(0xffffff),
        skin: None,
    };

    /// On a dark ground.
    pub const DARK: Self = Self {
        background: rgb(0x15171c),
        text: rgb(0xd8dce4),
        floor: FloorColours {
            tile: rgb(0x2b303b),
            joint: rgb(0x232730),
            shadow: rgb(0x1e2129),
            goal_tile: rgb(0x264540),
            goal: rgb(0x5fe0a9),
        },
        wall: WallColours {
            top: rgb(0x66728b),
            mortar: rgb(0x5b667e),
            rim: rgb(0x8591aa),
            front: rgb(0x434c61),
            edge: rgb(0x171a22),
        },
        boxes: [CRATE, CRATE_ON_GOAL],
        stored_box: CRATE_ON_GOAL.panel,
        player: PlayerColours { overalls: rgb(0x3f7ff0), ink: rgb(0x0d1120), ..KEEPER },
        highlight: rgb(0xffffff),
        skin: None,
    };

    /// The same around the board, with other tiles on it.
    pub fn with_skin(self, skin: Option<Skin>) -> Self {
        Self { skin, ..self }
    }

    /// The one colour that stands for a tile where it is too small for a shape.
    pub fn colour_of(&self, tile: Tile) -> Colour {
        match tile {
            _ if let Some(skin) = &self.skin => skin.colour_of(tile),
            Tile::Wall => self.wall.top,
            Tile::Goal => self.floor.goal,
            _ if tile.has_player() => self.player.overalls,
            _ if tile.has_box() && tile.is_goal() => self.stored_box,
            _ if tile.has_box() => CRATE.lid,
            _ => self.floor.tile,
        }
    }
}

const fn rgb(hex: u32) -> Colour {
    let [_, red, green, blue] = hex.to_be_bytes();
    [red, green, blue]
}
