use crate::Sprite;

/// A place or a distance, in squares from the top left corner of `A1`.
pub type Xy = [f32; 2];

/// Red, green and blue, in sRGB.
pub type Colour = [u8; 3];

/// One thing to paint. Later ones cover earlier ones.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shape {
    /// A filled rectangle.
    Rect {
        /// The top left corner.
        min: Xy,
        /// The bottom right corner.
        max: Xy,
        /// How round the corners are.
        radius: f32,
        /// The fill.
        colour: Colour,
    },
    /// A filled circle.
    Disc {
        /// The middle.
        centre: Xy,
        /// Half the width.
        radius: f32,
        /// The fill.
        colour: Colour,
    },
    /// A straight stroke with flat ends.
    Line {
        /// One end.
        from: Xy,
        /// The other.
        to: Xy,
        /// The thickness.
        width: f32,
        /// The ink.
        colour: Colour,
    },
    /// One square of the theme's skin. Only this may be transparent.
    Sprite {
        /// The top left corner.
        corner: Xy,
        /// Which.
        sprite: Sprite,
    },
}

impl Shape {
    pub(crate) fn colour(&self) -> Option<Colour> {
        match *self {
            Self::Rect { colour, .. } | Self::Disc { colour, .. } | Self::Line { colour, .. } => {
                Some(colour)
            }
            Self::Sprite { .. } => None,
        }
    }
}
