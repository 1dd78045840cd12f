use std::fmt;

use crate::{Direction, Draft, Piece, Point, Position, Square, Tile};

/// What a step into a box does. It displays as its [name](Rules::name).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "wire", derive(serde::Serialize, serde::Deserialize))]
pub enum Rules {
    /// It pushes that one box, if the square beyond is free.
    #[default]
    Classic,
    /// It pushes every box that is touched in turn, unless one would hit a wall. Boxes may be wide.
    Warehouse,
}

impl Rules {
    /// Every rule set.
    pub const ALL: &[Self] = &[Self::Classic, Self::Warehouse];

    /// The name that a `Rules:` key gives.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Classic => "classic",
            Self::Warehouse => "warehouse",
        }
    }
}

impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// A draft that can be played: it has exactly one player, no broken box, and at least as many
/// boxes as goals. It need not be enclosed, since the edge of its rectangle blocks like a wall.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "wire", derive(serde::Serialize, serde::Deserialize))]
pub struct Level {
    draft: Draft,
    rules: Rules,
    player: Square,
    goals: usize,
    box_squares: usize,
}

/// One reason why a draft cannot be played.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Defect {
    /// Nobody to move.
    #[error("there is no player")]
    NoPlayer,
    /// The squares of all the players.
    #[error("there are {} players", .0.len())]
    MultiplePlayers(Vec<Square>),
    /// Some goal would always stay empty.
    #[error("there are more goals ({goals}) than boxes ({boxes})")]
    MoreGoalsThanBoxes {
        /// The number of goals.
        goals: usize,
        /// The number of boxes, in which a wide one counts as two.
        boxes: usize,
    },
    /// Half of a wide box, without its other half.
    #[error("there is half a wide box at {0}")]
    HalfBox(Square),
    /// The left half of a wide box under classic rules.
    #[error("the wide box at {0} needs warehouse rules")]
    WideBoxInClassic(Square),
}

/// Every reason why a draft cannot be played. There is at least one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Defects(Vec<Defect>);

impl Level {
    /// Checks a draft, and reports every defect that it has.
    pub fn new(draft: Draft, rules: Rules) -> Result<Self, Defects> {
        let (goals, boxes) = (draft.count(Tile::is_goal), draft.count(Tile::has_box));
        let player = draft.find(Tile::has_player).next();
        let mut defects = Vec::new();
        match draft.count(Tile::has_player) {
            0 => defects.push(Defect::NoPlayer),
            1 => {}
            _ => defects.push(Defect::MultiplePlayers(draft.find(Tile::has_player).collect())),
        }
        if goals > boxes {
            defects.push(Defect::MoreGoalsThanBoxes { goals, boxes });
        }
        if draft.count(Tile::has_half) > 0
            && (rules == Rules::Classic || !draft.rows().all(has_whole_boxes))
        {
            defects.extend(
                draft.find(Tile::has_half).filter_map(|half| half_defect(&draft, half, rules)),
            );
        }
        match player {
            Some(player) if defects.is_empty() => {
                Ok(Self { draft, rules, player, goals, box_squares: boxes })
            }
            _ => Err(Defects(defects)),
        }
    }

    /// The board at the start.
    pub fn draft(&self) -> &Draft {
        &self.draft
    }

    /// The rules it is played by.
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// Where the player starts.
    pub fn player(&self) -> Square {
        self.player
    }

    /// The number of goals.
    pub fn goal_count(&self) -> usize {
        self.goals
    }

    /// How many boxes no goal needs. A wide box counts as two.
    pub fn spare_boxes(&self) -> usize {
        self.box_squares - self.goals
    }

    /// Whether every goal has a box at the start. It then still takes a push.
    pub fn starts_covered(&self) -> bool {
        self.draft.count(|tile| tile.is_goal() && !tile.has_box()) == 0
    }

    /// The position before the first move.
    pub fn start(&self) -> Position {
        Position::new(self)
    }
}

fn has_whole_boxes(row: &[Tile]) -> bool {
    let is_left = |tile: &Tile| matches!(tile, Tile::LeftHalf | Tile::LeftHalfOnGoal);
    let is_right = |tile: &Tile| matches!(tile, Tile::RightHalf | Tile::RightHalfOnGoal);
    let pairs_fit = row
        .iter()
        .zip(row.iter().skip(1))
        .fold(true, |fit, (a, b)| fit & (is_left(a) == is_right(b)));
    pairs_fit && !row.first().is_some_and(is_right) && !row.last().is_some_and(is_left)
}

fn half_defect(draft: &Draft, half: Square, rules: Rules) -> Option<Defect> {
    let is_left = draft.get(half).piece() == Some(Piece::LeftHalf);
    let (side, partner) = if is_left {
        (Direction::Right, Piece::RightHalf)
    } else {
        (Direction::Left, Piece::LeftHalf)
    };
    if draft.get(Point::from(half).step(side)).piece() != Some(partner) {
        return Some(Defect::HalfBox(half));
    }
    (is_left && rules == Rules::Classic).then_some(Defect::WideBoxInClassic(half))
}

impl std::ops::Deref for Defects {
    type Target = [Defect];

    fn deref(&self) -> &[Defect] {
        &self.0
    }
}

impl fmt::Display for Defects {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const SHOWN: usize = 3;
        let shown: Vec<String> = self.iter().take(SHOWN).map(Defect::to_string).collect();
        f.write_str(&shown.join("; "))?;
        if self.len() > SHOWN {
            write!(f, "; and {} more", self.len() - SHOWN)?;
        }
        Ok(())
    }
}

impl std::error::Error for Defects {}

#[cfg(test)]
mod tests {
    use super::*;

    fn check(diagram: &str, rules: Rules, expected: &str) {
        let level = Level::new(Draft::from_diagram(diagram).unwrap(), rules);
        assert_eq!(level.err().map(|defects| defects.to_string()).unwrap_or_default(), expected);
    }

    #[test]
    fn every_defect_is_reported() {
        check("..$", Rules::Classic, "there is no player; there are more goals (2) than boxes (1)");
        check("@+$", Rules::Classic, "there are 2 players");
        check("@[]", Rules::Classic, "the wide box at B1 needs warehouse rules");
        check(
            "@][",
            Rules::Warehouse,
            "there is half a wide box at B1; there is half a wide box at C1",
        );
    }

    #[test]
    fn rules_display_as_their_names() {
        assert_eq!(format!("{:9} {}", Rules::Classic, Rules::Warehouse), "classic   warehouse");
    }

    #[test]
    fn spare_boxes_and_open_boards_are_playable() {
        check("@$$.", Rules::Classic, "");
        check("@[]..", Rules::Warehouse, "");
    }
}
