/// What one square shows. A wall on a goal, or two pieces on one square, cannot be expressed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "wire", derive(serde::Serialize, serde::Deserialize))]
pub enum Tile {
    /// Nothing.
    #[default]
    Floor,
    /// `#`
    Wall,
    /// `.`
    Goal,
    /// `$`
    Box,
    /// `*`
    BoxOnGoal,
    /// `@`
    Player,
    /// `+`
    PlayerOnGoal,
    /// `[`
    LeftHalf,
    /// `{`
    LeftHalfOnGoal,
    /// `]`
    RightHalf,
    /// `}`
    RightHalfOnGoal,
}

/// Something that stands on the floor and can move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Piece {
    /// The player.
    Player,
    /// A box of one square.
    Box,
    /// The left half of a wide box.
    LeftHalf,
    /// The right half of a wide box.
    RightHalf,
}

impl Tile {
    /// Every tile.
    pub const ALL: &[Self] = &[
        Self::Floor,
        Self::Wall,
        Self::Goal,
        Self::Box,
        Self::BoxOnGoal,
        Self::Player,
        Self::PlayerOnGoal,
        Self::LeftHalf,
        Self::LeftHalfOnGoal,
        Self::RightHalf,
        Self::RightHalfOnGoal,
    ];

    /// Floor or a goal, with a piece or without.
    pub const fn with(piece: Option<Piece>, goal: bool) -> Self {
        let (plain, on_goal) = match piece {
            None => (Self::Floor, Self::Goal),
            Some(Piece::Player) => (Self::Player, Self::PlayerOnGoal),
            Some(Piece::Box) => (Self::Box, Self::BoxOnGoal),
            Some(Piece::LeftHalf) => (Self::LeftHalf, Self::LeftHalfOnGoal),
            Some(Piece::RightHalf) => (Self::RightHalf, Self::RightHalfOnGoal),
        };
        if goal { on_goal } else { plain }
    }

    /// The piece that stands here.
    pub const fn piece(self) -> Option<Piece> {
        match self {
            Self::Floor | Self::Wall | Self::Goal => None,
            Self::Box | Self::BoxOnGoal => Some(Piece::Box),
            Self::Player | Self::PlayerOnGoal => Some(Piece::Player),
            Self::LeftHalf | Self::LeftHalfOnGoal => Some(Piece::LeftHalf),
            Self::RightHalf | Self::RightHalfOnGoal => Some(Piece::RightHalf),
        }
    }

    /// Whether this is a goal, covered or not.
    pub const fn is_goal(self) -> bool {
        // Each tile on a goal follows its twin on floor.
        (self as u8 >= Self::Goal as u8) & (self as u8).is_multiple_of(2)
    }

    /// Whether a box, or half of one, stands here.
    pub const fn has_box(self) -> bool {
        matches!(self, Self::Box | Self::BoxOnGoal) | self.has_half()
    }

    /// Whether half of a wide box stands here.
    pub const fn has_half(self) -> bool {
        matches!(
            self,
            Self::LeftHalf | Self::LeftHalfOnGoal | Self::RightHalf | Self::RightHalfOnGoal
        )
    }

    /// Whether the player stands here.
    pub const fn has_player(self) -> bool {
        matches!(self, Self::Player | Self::PlayerOnGoal)
    }

    /// This tile with its piece taken off.
    pub const fn emptied(self) -> Self {
        if self.piece().is_some() { Self::with(None, self.is_goal()) } else { self }
    }

    /// What it is, in words.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Floor => "floor",
            Self::Wall => "wall",
            Self::Goal => "goal",
            Self::Box => "box",
            Self::BoxOnGoal => "box on a goal",
            Self::Player => "player",
            Self::PlayerOnGoal => "player on a goal",
            Self::LeftHalf | Self::RightHalf => "wide box",
            Self::LeftHalfOnGoal | Self::RightHalfOnGoal => "wide box on a goal",
        }
    }

    /// The usual character for this tile.
    pub const fn symbol(self) -> char {
        b" #.$*@+[{]}"[self as usize] as char
    }

    /// The tile with this usual character.
    pub fn from_symbol(symbol: char) -> Option<Self> {
        Self::ALL.iter().copied().find(|tile| tile.symbol() == symbol)
    }
}
