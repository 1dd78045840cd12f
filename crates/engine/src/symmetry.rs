use crate::{Direction, Draft, Move, Piece, Point, Square, Tile};

/// One of the eight ways to turn or mirror a board. Turns are clockwise.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Symmetry {
    /// No change.
    Identity,
    /// Left and right change places.
    FlipHorizontal,
    /// Top and bottom change places.
    FlipVertical,
    /// A half turn.
    Rotate180,
    /// Rows become columns.
    Transpose,
    /// A quarter turn.
    Rotate90,
    /// Three quarter turns.
    Rotate270,
    /// A mirror image in the other diagonal.
    AntiTranspose,
}

/// Wide boxes lie sideways, so a board that has any cannot be turned on its side.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a quarter turn would stand its wide boxes on end, and they can only lie sideways")]
pub struct WideBoxTurn;

impl Symmetry {
    /// All eight. The first four keep rows as rows.
    pub const ALL: [Self; 8] = [
        Self::Identity,
        Self::FlipHorizontal,
        Self::FlipVertical,
        Self::Rotate180,
        Self::Transpose,
        Self::Rotate90,
        Self::Rotate270,
        Self::AntiTranspose,
    ];

    /// Whether rows become columns.
    const fn swaps_axes(self) -> bool {
        self as u8 & 4 != 0
    }

    /// Where a point of a `width` by `height` rectangle goes, in the rectangle's image.
    #[inline]
    pub fn point(self, point: Point, width: i32, height: i32) -> Point {
        let Point { x, y } = point;
        let (x, y, width, height) =
            if self.swaps_axes() { (y, x, height, width) } else { (x, y, width, height) };
        Point::new(
            if self as u8 & 1 == 0 { x } else { width - 1 - x },
            if self as u8 & 2 == 0 { y } else { height - 1 - y },
        )
    }

    /// What a direction becomes.
    pub fn direction(self, direction: Direction) -> Direction {
        let image = self.point(direction.offset(), 1, 1);
        Direction::ALL.into_iter().find(|other| other.offset() == image).unwrap_or(direction)
    }

    /// The same moves on the image.
    pub fn moves(self, moves: &[Move]) -> Vec<Move> {
        moves
            .iter()
            .map(|&made| Move { direction: self.direction(made.direction), ..made })
            .collect()
    }

    /// The image of a board.
    pub fn draft(self, draft: &Draft) -> Result<Draft, WideBoxTurn> {
        if self.swaps_axes() && draft.count(Tile::has_half) > 0 {
            return Err(WideBoxTurn);
        }
        let (width, height) = (draft.width(), draft.height());
        let (columns, rows) = if self.swaps_axes() { (height, width) } else { (width, height) };
        let mut image = Draft::blank(columns.into(), rows.into()).unwrap_or_default();
        let mirrored = self.direction(Direction::Left) == Direction::Right;
        for (square, tile) in draft.squares() {
            let tile = match tile.piece() {
                Some(Piece::LeftHalf) if mirrored => {
                    Tile::with(Some(Piece::RightHalf), tile.is_goal())
                }
                Some(Piece::RightHalf) if mirrored => {
                    Tile::with(Some(Piece::LeftHalf), tile.is_goal())
                }
                _ => tile,
            };
            image.set(self.point(Square::into(square), width.into(), height.into()), tile);
        }
        Ok(image)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn image(symmetry: Symmetry, diagram: &str) -> Result<String, WideBoxTurn> {
        symmetry.draft(&Draft::from_diagram(diagram).unwrap()).map(|draft| draft.to_string())
    }

    #[test]
    fn turns_are_clockwise() {
        assert_eq!(image(Symmetry::Rotate90, "@$.\n#").unwrap(), "#@\n $\n .");
        assert_eq!(image(Symmetry::Rotate270, "@$.\n#").unwrap(), ".\n$\n@#");
        assert_eq!(Symmetry::Rotate90.direction(Direction::Right), Direction::Down);
    }

    #[test]
    fn wide_boxes_mirror_but_do_not_turn() {
        assert_eq!(image(Symmetry::FlipHorizontal, "@[}").unwrap(), "{]@");
        assert_eq!(image(Symmetry::Rotate90, "@[]"), Err(WideBoxTurn));
    }
}
