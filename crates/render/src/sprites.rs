//! The tile art cut into single squares, for a program that puts boards together by itself.

use sokoforge_engine::{Direction, Draft, Point, Tile};

use crate::pen::Pen;
use crate::{Ground, Scene, Shape, Sprite, Theme, player, tiles};

/// The size of a square that lines are fitted to.
pub(crate) const PIXELS: f32 = 48.0;

/// Each is the middle square of a board. A quarter of a wall looks as its three neighbours say: the
/// one beside it, the one above or below it, and the one between those.
const GROUNDS: [(&str, &str); 10] = [
    ("floor", "#####\n#@  #\n#   #\n#   #\n#####"),
    ("floor-shaded", "#####\n#@# #\n#   #\n#   #\n#####"),
    ("goal", "#####\n#@  #\n# . #\n#   #\n#####"),
    ("goal-shaded", "#####\n#@# #\n# . #\n#   #\n#####"),
    ("wall-alone", "   \n # \n   "),
    ("wall-island", "...\n.#.\n..."),
    ("wall-across", "   \n###\n   "),
    ("wall-upright", " # \n # \n # "),
    ("wall-crossing", " # \n###\n # "),
    ("wall-solid", "###\n###\n###"),
];
const FACINGS: [&str; 4] = ["l", "u", "r", "d"];
const BOXES: [Tile; 6] = [
    Tile::Box,
    Tile::BoxOnGoal,
    Tile::LeftHalf,
    Tile::LeftHalfOnGoal,
    Tile::RightHalf,
    Tile::RightHalfOnGoal,
];

/// Named pictures of one square, whose corners are (0, 0) and (1, 1): kinds of ground, the `ring` of a
/// goal under the player, each box under its symbol, and the player under the letter of the way that he
/// faces. Only their colours depend on the theme.
#[doc(hidden)] // The names are between this crate and the playable page.
pub fn sprites(theme: &Theme) -> Vec<(String, Vec<Shape>)> {
    let theme = &theme.clone().with_skin(None);
    let drawn = |draw: &dyn Fn(&mut Pen<'_>)| {
        let (mut shapes, bounds) = (Vec::new(), [[0.0; 2], [1.0; 2]]);
        draw(&mut Pen { shapes: &mut shapes, theme, pixels: PIXELS, corner: [0.0; 2], bounds });
        shapes
    };
    let mut sprites = Vec::from(GROUNDS.map(|(name, board)| (name.into(), middle(board, theme))));
    sprites.push(("ring".into(), drawn(&|pen| tiles::large_goal(pen, Tile::PlayerOnGoal))));
    for tile in BOXES {
        let Some(piece) = tile.piece() else { continue };
        sprites.push((tile.symbol().into(), drawn(&|pen| tiles::large_crate(pen, piece, tile))));
    }
    for (facing, letter) in Direction::ALL.into_iter().zip(FACINGS) {
        sprites.push((letter.into(), drawn(&|pen| player::draw(pen, facing))));
    }
    sprites
}

/// The sprites of a skin under the names of [`sprites`]. There is no `ring`; the player on a goal has
/// a `+` after his letter.
#[doc(hidden)]
pub fn sprites_of_skin() -> Vec<(String, Sprite)> {
    let ground = |(name, diagram): (&str, &str)| {
        let draft = Draft::from_diagram(diagram).unwrap_or_default();
        let middle = Point::new((draft.width() / 2).into(), (draft.height() / 2).into());
        let sprite = match draft.get(middle) {
            Tile::Wall => Sprite::wall(&draft, middle),
            Tile::Goal => Sprite::Goal,
            _ => Sprite::Floor,
        };
        (name.into(), sprite)
    };
    let mut sprites = Vec::from(GROUNDS.map(ground));
    for tile in BOXES {
        sprites.extend(Sprite::piece(tile, Direction::Down).map(|it| (tile.symbol().into(), it)));
    }
    for (facing, letter) in Direction::ALL.into_iter().zip(FACINGS) {
        sprites.push((letter.into(), Sprite::Player { facing, is_on_goal: false }));
        sprites.push((format!("{letter}+"), Sprite::Player { facing, is_on_goal: true }));
    }
    sprites
}

fn middle(diagram: &str, theme: &Theme) -> Vec<Shape> {
    let draft = Draft::from_diagram(diagram).unwrap_or_default();
    let middle = i32::from(draft.height() / 2);
    let square = Point::new(middle, middle);
    let ground =
        if draft.count(Tile::has_player) > 0 { Ground::of(&draft) } else { Ground::default() };
    let shapes =
        Scene::new(&draft, &ground, theme).within(square, square).at_scale(PIXELS).shapes();
    shapes.into_iter().map(|shape| shape.moved(-middle as f32)).collect()
}

impl Shape {
    /// As far to the right as down.
    fn moved(self, by: f32) -> Self {
        let shift = |place: [f32; 2]| place.map(|along| along + by);
        match self {
            Self::Rect { min, max, radius, colour } => {
                Self::Rect { min: shift(min), max: shift(max), radius, colour }
            }
            Self::Disc { centre, radius, colour } => {
                Self::Disc { centre: shift(centre), radius, colour }
            }
            Self::Line { from, to, width, colour } => {
                Self::Line { from: shift(from), to: shift(to), width, colour }
            }
            Self::Sprite { corner, sprite } => Self::Sprite { corner: shift(corner), sprite },
        }
    }
}
