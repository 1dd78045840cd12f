//! What is to be generated, and whether it can be.

use std::ops::RangeInclusive;

use sokoforge_engine::{Direction, Draft, Point, Rules, Square, Symmetry, Tile};
use sokoforge_ideas::Trick;
use sokoforge_solver::rooms::{Bits256, Frame};

const SIDES: RangeInclusive<u16> = 3..=16;
const MOST_BOXES: usize = 12;
const MOST_LEVELS: usize = 1000;
/// A range of difficulty is cut into at most so many bands, and levels are taken from each in turn.
const MOST_BANDS: usize = 8;
const HARDEST: u8 = 100;

/// What levels are wanted.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "wire", derive(serde::Serialize, serde::Deserialize))]
pub struct Brief {
    /// Where they are built.
    pub ground: Ground,
    /// How many boxes each has, and as many goals.
    pub boxes: usize,
    /// The rules that they are played by.
    pub rules: Rules,
    /// What makes one better than another.
    pub quality: Quality,
    /// Levels with another rating are left out.
    pub difficulty: RangeInclusive<u8>,
    /// What every solution of each has to do.
    pub idea: Option<Idea>,
    /// That of their walls.
    pub symmetry: Option<RoomSymmetry>,
    /// Whether the goals of a [`Ground::Room`] stay, so that only the start is new.
    pub keeps_goals: bool,
    /// Whether the boxes are two squares wide.
    pub is_wide: bool,
    /// How many.
    pub count: usize,
    /// Another seed gives other levels.
    pub seed: u64,
}

/// Where levels are built.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "wire", derive(serde::Serialize, serde::Deserialize))]
pub enum Ground {
    /// With any walls, in at most this many squares.
    Size {
        /// With the walls.
        width: u16,
        /// With the walls.
        height: u16,
    },
    /// Inside these walls, which stay. Its boxes, goals and player go.
    Room(Draft),
}

/// What makes a generated level better.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "wire", derive(serde::Serialize, serde::Deserialize))]
pub enum Quality {
    /// Being hard for a person, because the boxes are in each other's way.
    #[default]
    Difficulty,
    /// Needing many pushes.
    Pushes,
}

/// A trick to build a level round.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "wire", derive(serde::Serialize, serde::Deserialize))]
pub enum Idea {
    /// A box is pushed off a goal.
    LeaveGoal,
    /// A box comes back to a square.
    Return,
    /// One move shifts several boxes.
    Chain,
}

/// How a room is like itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "wire", derive(serde::Serialize, serde::Deserialize))]
pub enum RoomSymmetry {
    /// Left is like right.
    Mirror,
    /// It is the same after a half turn.
    Turn,
}

impl Idea {
    pub(super) fn includes(self, trick: Trick) -> bool {
        match self {
            Self::LeaveGoal => matches!(trick, Trick::LeaveHome | Trick::LeaveGoal),
            Self::Return => trick == Trick::Return,
            Self::Chain => trick == Trick::Chain,
        }
    }
}

impl From<RoomSymmetry> for Symmetry {
    fn from(symmetry: RoomSymmetry) -> Self {
        match symmetry {
            RoomSymmetry::Mirror => Self::FlipHorizontal,
            RoomSymmetry::Turn => Self::Rotate180,
        }
    }
}

/// Why no level can answer a [`Brief`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Impossible {
    /// A side is too short or too long.
    #[error("each side has to be from {} to {} squares, walls included", SIDES.start(), SIDES.end())]
    Size,
    /// The floor of the room is too wide or too high.
    #[error("the room is too large; any up to {0}x{0} with its walls fits", SIDES.end())]
    LargeRoom,
    /// The room has no floor, or its floor leads off the board.
    #[error("the walls enclose no floor")]
    OpenRoom,
    /// No three squares of floor are in a line.
    #[error("there is no room to push a box")]
    NoPush,
    /// There are no boxes, or more than the floor has room for.
    #[error("the number of boxes has to be from 1 to {most} on this floor")]
    Boxes {
        /// How many there is room for.
        most: usize,
    },
    /// The range is empty, or lies off the scale.
    #[error("the difficulty has to run from low to high, within 0 to {HARDEST}")]
    Difficulty,
    /// Classic rules were asked for too.
    #[error("chain pushes and wide boxes need warehouse rules")]
    Classic,
    /// One box makes no chain, and ends the game on its first goal.
    #[error("this idea needs two boxes or more")]
    LoneBox,
    /// A room was given too.
    #[error("a room's walls stay as they are, so it cannot be made symmetric or wide")]
    FixedWalls,
    /// There is no room, or its goals are not as many as the boxes.
    #[error("keeping the goals needs a room with one goal for each box, and no wide box")]
    Goals,
    /// No level is asked for, or too many are.
    #[error("the number of levels has to be from 1 to {MOST_LEVELS}")]
    Count,
}

impl Brief {
    /// One classic level, as hard as can be had.
    pub fn new(ground: Ground, boxes: usize) -> Self {
        let (rules, quality) = (Rules::Classic, Quality::Difficulty);
        Self {
            ground,
            boxes,
            rules,
            quality,
            difficulty: 0..=HARDEST,
            idea: None,
            symmetry: None,
            keeps_goals: false,
            is_wide: false,
            count: 1,
            seed: 0,
        }
    }

    /// Tells at once if it cannot be met. One that passes may still yield no level.
    pub fn check(&self) -> Result<(), Impossible> {
        self.floor().map(drop)
    }

    pub(super) fn has_ceiling(&self) -> bool {
        *self.difficulty.end() < HARDEST
    }

    /// Equal parts of the range of difficulty, if one is set, for the levels to be spread over.
    pub(super) fn bands(&self) -> Vec<RangeInclusive<u8>> {
        let (low, points) = (*self.difficulty.start(), self.difficulty.len());
        let count = if self.difficulty == (0..=HARDEST) {
            1
        } else {
            self.count.min(MOST_BANDS).min(points).max(1)
        };
        let edge = |band: usize| usize::from(low) + points * band / count;
        (0..count).map(|band| edge(band) as u8..=edge(band + 1).saturating_sub(1) as u8).collect()
    }

    /// Each run stops at the top of a band of its own.
    pub(super) fn for_run(&self, run: usize) -> Self {
        let bands = self.bands();
        Self {
            difficulty: *self.difficulty.start()..=*bands[run % bands.len()].end(),
            ..self.clone()
        }
    }

    fn check_wishes(&self, floor: &[Square]) -> Result<(), Impossible> {
        let room = if let Ground::Room(room) = &self.ground { Some(room) } else { None };
        let goals = room
            .filter(|room| room.count(Tile::has_half) == 0)
            .map(|room| floor.iter().filter(|&&it| room.get(it).is_goal()).count());
        let has_chain = self.idea == Some(Idea::Chain);
        Err(match () {
            () if self.rules == Rules::Classic && (self.is_wide || has_chain) => {
                Impossible::Classic
            }
            () if self.idea.is_some_and(|it| it != Idea::Return) && self.boxes < 2 => {
                Impossible::LoneBox
            }
            () if room.is_some() && (self.is_wide || self.symmetry.is_some()) => {
                Impossible::FixedWalls
            }
            () if self.keeps_goals && goals != Some(self.boxes) => Impossible::Goals,
            () => return Ok(()),
        })
    }

    /// The squares that may be floor, in order. Wide levels are bred at half their width.
    pub(super) fn floor(&self) -> Result<Vec<Square>, Impossible> {
        let floor: Vec<Square> = match &self.ground {
            Ground::Size { width, height } if SIDES.contains(width) && SIDES.contains(height) => {
                let columns = ((width - 2) >> u16::from(self.is_wide)).max(1);
                (1..height - 1)
                    .flat_map(|y| (1..=columns).map(move |x| Square::new(x, y)))
                    .collect()
            }
            Ground::Size { .. } => return Err(Impossible::Size),
            Ground::Room(draft) => enclosed_floor(draft).ok_or(Impossible::OpenRoom)?,
        };
        if !Frame::around(&floor).is_some_and(Frame::fits::<Bits256>) {
            return Err(Impossible::LargeRoom);
        }
        self.check_wishes(&floor)?;
        let is_floor = |point: Point| point.square().is_some_and(|square| floor.contains(&square));
        let is_between = |&square: &Square| {
            let has = |direction| is_floor(Point::from(square).step(direction));
            (has(Direction::Left) && has(Direction::Right))
                || (has(Direction::Up) && has(Direction::Down))
        };
        // Every box has to move, so it starts between two squares, and needs another to go to.
        let most =
            floor.iter().filter(|square| is_between(square)).count().min((floor.len() - 1) / 2);
        if most == 0 {
            Err(Impossible::NoPush)
        } else if !(1..=most.min(MOST_BOXES)).contains(&self.boxes) {
            Err(Impossible::Boxes { most: most.min(MOST_BOXES) })
        } else if self.difficulty.is_empty() || *self.difficulty.end() > HARDEST {
            Err(Impossible::Difficulty)
        } else if !(1..=MOST_LEVELS).contains(&self.count) {
            Err(Impossible::Count)
        } else {
            Ok(floor)
        }
    }
}

/// The floor that the player is on, or else the largest piece that does not lead off the board.
fn enclosed_floor(draft: &Draft) -> Option<Vec<Square>> {
    let is_open = |tile| tile != Tile::Wall;
    let is_enclosed = |piece: &[Square]| !piece.iter().any(|&square| draft.is_edge(square));
    if let Some(player) = draft.find(Tile::has_player).next() {
        return Some(draft.flood([player], is_open)).filter(|piece| is_enclosed(piece));
    }
    let (mut rest, mut largest) = (draft.clone(), Vec::new());
    for first in draft.find(is_open) {
        // Flooding the board anew for each piece would cost the square of its size.
        let (mut pending, mut piece) = (vec![first], Vec::new());
        while let Some(square) = pending.pop() {
            if is_open(rest.get(square)) {
                rest.set(square, Tile::Wall);
                piece.push(square);
                pending
                    .extend(Direction::ALL.iter().filter_map(|&way| draft.neighbour(square, way)));
            }
        }
        if piece.len() > largest.len() && is_enclosed(&piece) {
            largest = piece;
        }
    }
    (!largest.is_empty()).then_some(largest)
}
