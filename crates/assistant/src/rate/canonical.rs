//! One form for all the ways to draw a puzzle, so that searches break their ties alike in each.

use sokoforge_engine::{Draft, Level, Move, Point, Symmetry, Tile};
use sokoforge_solver::rooms::Frame;

/// A level without its decoration, in the orientation that sorts first.
pub(super) struct Canonical {
    pub(super) level: Level,
    pub(super) leads: Vec<Vec<Move>>,
    /// What leads back to the level as it was given.
    back: Symmetry,
}

impl Canonical {
    pub(super) fn of(level: &Level, leads: &[Vec<Move>]) -> Self {
        let bare = undecorated(level).unwrap_or_else(|| level.clone());
        let mut first =
            Self { level: bare.clone(), leads: leads.to_vec(), back: Symmetry::Identity };
        for symmetry in &Symmetry::ALL[1..] {
            let Ok(image) = symmetry.draft(bare.draft()) else { continue };
            let Ok(level) = Level::new(image, bare.rules()) else { continue };
            let leads = leads.iter().map(|lead| symmetry.moves(lead)).collect();
            let other = Self { level, leads, back: inverse(*symmetry) };
            if other.sorts_before(&first) {
                first = other;
            }
        }
        first
    }

    /// The player is looked at last, so that moving him turns nothing. The leads decide between the
    /// images of a symmetric board.
    fn sorts_before(&self, other: &Self) -> bool {
        let width = |form: &Self| form.level.draft().width();
        (width(self).cmp(&width(other)))
            .then_with(|| self.tiles().cmp(other.tiles()))
            .then_with(|| self.level.player().cmp(&other.level.player()))
            .then_with(|| self.steps().cmp(other.steps()))
            .is_lt()
    }

    fn tiles(&self) -> impl Iterator<Item = char> {
        let tiles = self.level.draft().tiles().iter();
        tiles.map(|&tile| if tile.has_player() { tile.emptied() } else { tile }.symbol())
    }

    fn steps(&self) -> impl Iterator<Item = char> {
        self.leads.iter().flatten().map(|made| made.direction.letter())
    }

    /// Moves on this form, for the level as it was given.
    pub(super) fn restore(&self, moves: &[Move]) -> Vec<Move> {
        self.back.moves(moves)
    }
}

/// What the player could reach if there were no boxes. `None` if the rest bears on the verdict.
fn undecorated(level: &Level) -> Option<Level> {
    let draft = level.draft();
    let inside = draft.flood([level.player()], |tile| tile != Tile::Wall);
    let Frame { corner, width, height } = Frame::around(&inside)?;
    let mut bare = Draft::blank(width.into(), height.into()).ok()?;
    for y in 0..height {
        bare.row_mut(y).fill(Tile::Wall);
    }
    for square in inside {
        bare.set(Point::from(square) - corner.into(), draft.get(square));
    }
    let is_open_goal = |tile: Tile| tile.is_goal() && !tile.has_box();
    if bare.count(is_open_goal) < draft.count(is_open_goal) || bare.count(Tile::is_goal) == 0 {
        return None;
    }
    Level::new(bare, level.rules()).ok()
}

fn inverse(symmetry: Symmetry) -> Symmetry {
    match symmetry {
        Symmetry::Rotate90 => Symmetry::Rotate270,
        Symmetry::Rotate270 => Symmetry::Rotate90,
        other => other,
    }
}
