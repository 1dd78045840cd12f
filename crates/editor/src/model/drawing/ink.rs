//! What a stroke does to the squares that it covers, and to the walls around them.

use sokoforge_engine::{Draft, Point, Tile, TooLarge};

use super::strokes::{Brush, Strokes};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Ink {
    /// Changes no square but those that it covers.
    Plain(Brush),
    /// Lays floor under what it paints, and the walls follow.
    Walled(Brush),
    /// Takes the floor away, and the walls follow.
    FloorEraser,
    /// Takes away pieces and goals, and leaves the room as it is.
    PieceEraser,
}

impl Ink {
    pub(super) fn of(brush: Brush, walls_follow: bool) -> Self {
        if walls_follow { Self::Walled(brush) } else { Self::Plain(brush) }
    }

    /// For a stroke that begins on a tile. Whoever erases a box does not mean the floor under it.
    pub(super) fn eraser(first: Tile, walls_follow: bool) -> Self {
        match first {
            _ if !walls_follow => Self::Plain(Brush::Floor),
            Tile::Floor | Tile::Wall => Self::FloorEraser,
            _ => Self::PieceEraser,
        }
    }

    pub(super) fn brush(self) -> Brush {
        match self {
            Self::Plain(brush) | Self::Walled(brush) => brush,
            Self::FloorEraser | Self::PieceEraser => Brush::Floor,
        }
    }

    pub(super) fn strokes(self, draft: &Draft, points: &[Point]) -> Result<Strokes, TooLarge> {
        match self {
            Self::Plain(brush) => Ok(brush.strokes(draft, points)),
            Self::Walled(brush) => draft.with_walls_following(&brush.strokes(draft, points), &[]),
            Self::FloorEraser => {
                // The other half of a wide box goes too, but its floor stays.
                let mut cleared = Self::PieceEraser.strokes(draft, points)?;
                cleared.retain(|&(point, _)| draft.get(point).has_half());
                draft.with_walls_following(&cleared, points)
            }
            Self::PieceEraser => {
                let mut taken = points.to_vec();
                taken.retain(|&point| !matches!(draft.get(point), Tile::Floor | Tile::Wall));
                Ok(Brush::Floor.strokes(draft, &taken))
            }
        }
    }
}
