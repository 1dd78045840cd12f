//! The player: a warehouse keeper in a hard hat, from the front, the back or the side.

use sokoforge_engine::Direction;

use crate::pen::Pen;
use crate::{Colour, Theme};

#[derive(Clone, Copy)]
enum Stuff {
    Hat,
    Shine,
    Overalls,
    Shirt,
    Skin,
    Hair,
    Ink,
}

use Stuff::*;

/// A rounded rectangle: its left, top, right and bottom, and its radius, in hundredths of a square.
type Part = (Stuff, [u8; 4], u8);

struct Pose {
    /// These are outlined together.
    body: &'static [Part],
    details: &'static [Part],
}

const FROM_THE_FRONT: Pose = Pose {
    body: &[
        (Hair, [31, 82, 47, 93], 5),
        (Hair, [53, 82, 69, 93], 5),
        (Shirt, [19, 58, 81, 74], 8),
        (Skin, [16, 66, 29, 79], 7),
        (Skin, [71, 66, 84, 79], 7),
        (Overalls, [31, 56, 69, 86], 8),
        (Hat, [25, 6, 75, 52], 24),
        (Skin, [26, 29, 74, 64], 16),
        (Hat, [19, 27, 81, 36], 5),
    ],
    details: &[
        (Shine, [45, 8, 55, 26], 4),
        (Ink, [37, 42, 44, 53], 4),
        (Ink, [56, 42, 63, 53], 4),
        (Shine, [43, 70, 57, 77], 2),
    ],
};

const FROM_THE_BACK: Pose = Pose {
    body: &[
        (Hair, [31, 82, 47, 93], 5),
        (Hair, [53, 82, 69, 93], 5),
        (Shirt, [14, 40, 27, 70], 7),
        (Shirt, [73, 40, 86, 70], 7),
        (Skin, [13, 33, 26, 46], 7),
        (Skin, [74, 33, 87, 46], 7),
        (Shirt, [16, 57, 84, 71], 7),
        (Overalls, [31, 56, 69, 86], 8),
        (Hair, [27, 26, 73, 60], 16),
        (Hat, [25, 6, 75, 48], 22),
        (Hat, [23, 38, 77, 47], 5),
    ],
    details: &[(Shine, [45, 8, 55, 38], 4), (Shine, [31, 72, 69, 76], 0)],
};

/// Facing right.
const FROM_THE_SIDE: Pose = Pose {
    body: &[
        (Hair, [22, 82, 41, 93], 5),
        (Hair, [48, 82, 68, 93], 5),
        (Overalls, [28, 56, 62, 86], 9),
        (Hat, [23, 6, 73, 52], 24),
        (Hair, [24, 29, 56, 59], 12),
        (Skin, [36, 29, 73, 64], 15),
        (Skin, [68, 45, 79, 54], 5),
        (Hat, [21, 27, 87, 36], 5),
        (Shirt, [42, 64, 82, 76], 6),
        (Skin, [76, 62, 91, 77], 7),
    ],
    details: &[(Shine, [34, 13, 58, 20], 4), (Ink, [58, 41, 65, 52], 4)],
};

pub(crate) fn draw(pen: &mut Pen<'_>, facing: Direction) {
    let pose = match facing {
        Direction::Down => FROM_THE_FRONT,
        Direction::Up => FROM_THE_BACK,
        Direction::Left | Direction::Right => FROM_THE_SIDE,
    };
    let outline = (0.8 / pen.pixels).max(0.03);
    let mut part = |&(stuff, sides, radius): &Part, is_outline: bool| {
        let [mut left, top, mut right, bottom] = sides.map(|side| f32::from(side) / 100.0);
        if facing == Direction::Left {
            (left, right) = (1.0 - right, 1.0 - left);
        }
        let (stuff, more) = if is_outline { (Ink, outline) } else { (stuff, 0.0) };
        let (min, max) = ([left - more, top - more], [right + more, bottom + more]);
        pen.rounded(min, max, f32::from(radius) / 100.0 + more, stuff.colour(pen.theme));
    };
    for body in pose.body {
        part(body, true);
    }
    for filled in pose.body.iter().chain(pose.details) {
        part(filled, false);
    }
}

/// A disc with a face on one side, for a square of a few pixels.
pub(crate) fn draw_small(pen: &mut Pen<'_>, facing: Direction) {
    let (colours, way) = (pen.theme.player, facing.offset());
    pen.disc([0.5, 0.5], 0.5, colours.overalls);
    pen.disc([way.x, way.y].map(|step| 0.5 + 0.14 * step as f32), 0.24, colours.skin);
}

impl Stuff {
    fn colour(self, theme: &Theme) -> Colour {
        let colours = &theme.player;
        match self {
            Hat => colours.hat,
            Shine => colours.shine,
            Overalls => colours.overalls,
            Shirt => theme.highlight,
            Skin => colours.skin,
            Hair => colours.hair,
            Ink => colours.ink,
        }
    }
}
