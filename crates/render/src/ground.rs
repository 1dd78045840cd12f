use sokoforge_engine::{Draft, Square, Tile};

/// Which squares of a board belong to the level, and which are only the space around it. It stays
/// the same while a level is played.
#[derive(Clone, Debug, Default)]
pub struct Ground {
    width: usize,
    is_level: Vec<bool>,
}

impl Ground {
    /// Looks at the walls of a board.
    pub fn of(draft: &Draft) -> Self {
        let mut ground =
            Self { width: draft.width().into(), is_level: vec![true; draft.tiles().len()] };
        let (right, bottom) = (draft.width().saturating_sub(1), draft.height().saturating_sub(1));
        let ends = (0..=right).flat_map(|x| [Square::new(x, 0), Square::new(x, bottom)]);
        let edge =
            ends.chain((0..=bottom).flat_map(|y| [Square::new(0, y), Square::new(right, y)]));
        let around = draft.flood(edge, |tile| tile != Tile::Wall);
        // Through a gap, the space around runs into the level itself.
        let is_open = around.iter().any(|&square| draft.get(square) != Tile::Floor);
        for square in if is_open { draft.outside() } else { around } {
            ground.is_level[usize::from(square.y) * ground.width + usize::from(square.x)] = false;
        }
        ground
    }

    /// Whether a square belongs to the level.
    #[inline]
    pub fn contains(&self, square: Square) -> bool {
        usize::from(square.x) < self.width
            && self.is_level.get(usize::from(square.y) * self.width + usize::from(square.x))
                == Some(&true)
    }
}
