//! Single edits: what they do to a board, and which of them a level allows.

use std::collections::BTreeSet;

use sokoforge_engine::{Direction, Draft, Level, Piece, Point, Square, Tile};

/// What suggestions must leave as it is.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "wire", derive(serde::Serialize, serde::Deserialize))]
pub struct Locks {
    /// No wall is added or removed.
    pub walls: bool,
    /// No goal is moved.
    pub goals: bool,
    /// No box is moved.
    pub boxes: bool,
    /// The player is not moved.
    pub player: bool,
    /// The solution of the [`Wish::intent`](super::Wish::intent) still solves the level.
    pub solution: bool,
    /// Squares that do not change.
    pub squares: BTreeSet<Square>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Kind {
    MovePlayer,
    MoveBox,
    MoveWideBox,
    MoveGoal,
    AddWall,
    RemoveWall,
    MoveWall,
    /// On one square of the outer wall, or on two side by side. The walls follow.
    LayFloor,
    /// A wall that makes some of the outer wall needless, which goes.
    TakeFloor,
}

/// `from` and `to` are the same if it is about one square. Those of a wide box are its left half's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Edit {
    pub(super) kind: Kind,
    pub(super) from: Square,
    pub(super) to: Square,
}

fn right_of(square: Square) -> Square {
    Square::new(square.x + 1, square.y)
}

pub(crate) fn is_enclosed(level: &Level) -> bool {
    let draft = level.draft();
    !draft.flood([level.player()], |tile| tile != Tile::Wall).iter().any(|&at| draft.is_edge(at))
}

/// The level after edits that it allows, made in turn. `None` if they bare a side of an open board: a
/// pack would drop that side, and the floor there with it.
pub(super) fn edited(level: &Level, edits: &[Edit]) -> Option<Level> {
    let mut draft = level.draft().clone();
    for edit in edits {
        edit.apply(&mut draft);
    }
    let size = |draft: Draft| (draft.width(), draft.height());
    if edits.iter().flat_map(|edit| edit.squares()).any(|square| draft.is_edge(square))
        && !is_enclosed(level)
        && size(draft.trimmed()) != size(level.draft().trimmed())
    {
        return None;
    }
    Level::new(draft, level.rules()).ok()
}

/// The board with the piece, or else the goal, of one square on another. `None` if it does not fit there.
pub fn with_piece_moved(draft: &Draft, mut from: Square, to: Square) -> Option<Draft> {
    let tile = draft.get(from);
    from.x -= u16::from(tile.piece() == Some(Piece::RightHalf) && from.x > 0);
    let is_open = |at: Square| draft.contains(at) && draft.get(at) != Tile::Wall;
    let is_free = |at: Square| is_open(at) && draft.get(at).piece().is_none();
    let is_room = |at: Square| is_free(at) || at == from || at == right_of(from);
    let (kind, fits) = match tile.piece() {
        Some(Piece::Player) => (Kind::MovePlayer, is_free(to)),
        Some(Piece::Box) => (Kind::MoveBox, is_free(to)),
        Some(_) => (Kind::MoveWideBox, to != from && is_room(to) && is_room(right_of(to))),
        None => (Kind::MoveGoal, tile.is_goal() && is_open(to) && !draft.get(to).is_goal()),
    };
    fits.then(|| {
        let mut moved = draft.clone();
        Edit { kind, from, to }.apply(&mut moved);
        moved
    })
}

/// The level with some floor walled off. The walls follow, unless that would change a locked square.
pub(super) fn without_floor(level: &Level, squares: &[Square], locks: &Locks) -> Option<Level> {
    let (mut draft, points) =
        (level.draft().clone(), Vec::from_iter(squares.iter().map(|&it| Point::from(it))));
    let following =
        draft.beyond_walls().and_then(|_| draft.with_walls_following(&[], &points).ok());
    let is_locked =
        |(point, _): &(Point, Tile)| point.square().is_some_and(|it| locks.squares.contains(&it));
    let plain = || points.iter().map(|&point| (point, Tile::Wall)).collect();
    for (point, tile) in
        following.filter(|strokes| !strokes.iter().any(is_locked)).unwrap_or_else(plain)
    {
        draft.set(point, tile);
    }
    Level::new(draft, level.rules()).ok()
}

impl Edit {
    /// Whether walls and goals stay as they are.
    pub(super) fn moves_a_piece(self) -> bool {
        matches!(self.kind, Kind::MovePlayer | Kind::MoveBox | Kind::MoveWideBox)
    }

    /// Whether it adds a wall between two others, with floor on its other two sides.
    pub(super) fn closes_a_doorway(self, draft: &Draft) -> bool {
        let is_wall = |way| draft.get(Point::from(self.to).step(way)) == Tile::Wall;
        let [left, right, up, down] =
            [Direction::Left, Direction::Right, Direction::Up, Direction::Down].map(is_wall);
        self.kind == Kind::AddWall && left == right && up == down && left != up
    }

    pub(super) fn reach(self) -> u16 {
        self.from.steps_to(self.to)
    }

    /// The squares that it touches, some perhaps twice.
    pub(super) fn squares(self) -> impl Iterator<Item = Square> {
        let count = if self.kind == Kind::MoveWideBox { 4 } else { 2 };
        [self.from, self.to, right_of(self.from), right_of(self.to)].into_iter().take(count)
    }

    /// Whether one edit, or none, does what this one does after the other.
    pub(super) fn overlaps(self, earlier: Self) -> bool {
        match (earlier.kind, self.kind) {
            (first, second) if first >= Kind::AddWall && second >= Kind::AddWall => {
                self.squares().any(|own| earlier.squares().any(|other| own == other))
            }
            (first, second) => {
                first == second && (self.from == earlier.to || self.to == earlier.from)
            }
        }
    }

    fn apply(self, draft: &mut Draft) {
        let Self { kind, from, to } = self;
        let mut put = |at, piece| draft.set(at, Tile::with(piece, draft.get(at).is_goal()));
        match kind {
            Kind::MovePlayer | Kind::MoveBox => {
                put(from, None);
                put(to, Some(if kind == Kind::MoveBox { Piece::Box } else { Piece::Player }));
            }
            Kind::MoveWideBox => {
                put(from, None);
                put(right_of(from), None);
                put(to, Some(Piece::LeftHalf));
                put(right_of(to), Some(Piece::RightHalf));
            }
            Kind::MoveGoal => {
                draft.set(from, Tile::with(draft.get(from).piece(), false));
                draft.set(to, Tile::with(draft.get(to).piece(), true));
            }
            Kind::AddWall => draft.set(to, Tile::Wall),
            Kind::RemoveWall => draft.set(to, Tile::Floor),
            Kind::MoveWall => {
                draft.set(from, Tile::Floor);
                draft.set(to, Tile::Wall);
            }
            Kind::LayFloor | Kind::TakeFloor => {
                let tile = if kind == Kind::LayFloor { Tile::Floor } else { Tile::Wall };
                let strokes = [from, to].map(|square| (square.into(), tile));
                for (point, tile) in draft.with_walls_following(&strokes, &[]).unwrap_or_default() {
                    draft.set(point, tile);
                }
            }
        }
    }

    /// In words, for a board whose squares are named from this `corner`.
    pub(super) fn describe(self, corner: Point) -> String {
        let [from, to] =
            [self.from, self.to].map(|it| (Point::from(it) - corner).square().unwrap_or(it));
        match self.kind {
            Kind::MovePlayer => format!("move the player from {from} to {to}"),
            Kind::MoveBox => format!("move the box from {from} to {to}"),
            Kind::MoveWideBox => format!("move the wide box from {from} to {to}"),
            Kind::MoveGoal => format!("move the goal from {from} to {to}"),
            Kind::AddWall => format!("add a wall at {to}"),
            Kind::RemoveWall => format!("remove the wall at {to}"),
            Kind::MoveWall => format!("move the wall from {from} to {to}"),
            Kind::LayFloor if from == to => format!("lay floor at {to}"),
            Kind::LayFloor => format!("lay floor at {from} and {to}"),
            Kind::TakeFloor => format!("take away the floor at {to}"),
        }
    }
}

/// Some squares of one board.
struct Marks {
    width: usize,
    is_marked: Vec<bool>,
}

impl Marks {
    fn new(draft: &Draft, squares: &[Square]) -> Self {
        let (width, mut is_marked) = (usize::from(draft.width()), vec![false; draft.tiles().len()]);
        for square in squares {
            is_marked[usize::from(square.y) * width + usize::from(square.x)] = true;
        }
        Self { width, is_marked }
    }

    fn has(&self, square: Square) -> bool {
        let x = usize::from(square.x);
        x < self.width && self.is_marked[usize::from(square.y) * self.width + x]
    }
}

/// Where a level may be edited.
pub(super) struct Site<'a> {
    level: &'a Level,
    locks: &'a Locks,
    /// What the walls of an enclosed level must keep out. An open level has no such squares.
    outside: Option<Marks>,
    /// The squares in play that may change, in reading order.
    pub(super) open: Vec<Square>,
    inside: Marks,
}

impl<'a> Site<'a> {
    pub(super) fn new(level: &'a Level, locks: &'a Locks) -> Self {
        let draft = level.draft();
        let edge = draft.squares().map(|(at, _)| at).filter(|&at| draft.is_edge(at));
        let outside = Marks::new(draft, &draft.flood(edge, |tile| tile != Tile::Wall));
        let outside = (!outside.has(level.player())).then_some(outside);
        let mut open = draft.inside();
        open.retain(|&at| !outside.as_ref().is_some_and(|outside| outside.has(at)));
        let inside = Marks::new(draft, &open);
        open.retain(|at| !locks.squares.contains(at));
        open.sort_unstable();
        Self { level, locks, outside, open, inside }
    }

    /// No fewer than [`Site::edits`] gives.
    pub(super) fn most_edits(&self) -> usize {
        let (draft, locks) = (self.level.draft(), self.locks);
        let boxes = if locks.boxes { 0 } else { draft.box_count() };
        let goals = if locks.goals { 0 } else { self.level.goal_count() };
        (boxes + goals + 1) * self.open.len() + draft.tiles().len()
    }

    /// Every single edit, those that move a piece first.
    pub(super) fn edits(&self) -> Vec<Edit> {
        let (draft, locks) = (self.level.draft(), self.locks);
        let is_empty = |at: Square| draft.get(at).piece().is_none();
        let mut edits = Vec::new();
        let mut offer = |kind, from, is_target: &dyn Fn(Square) -> bool| {
            let targets = self.open.iter().filter(|&&to| is_target(to));
            edits.extend(targets.map(|&to| Edit { kind, from, to }));
        };
        for (from, tile) in draft.squares() {
            match tile.piece() {
                Some(Piece::Player) if !locks.player => offer(Kind::MovePlayer, from, &is_empty),
                Some(Piece::Box) if !locks.boxes => offer(Kind::MoveBox, from, &is_empty),
                Some(Piece::LeftHalf) if !locks.boxes => {
                    let is_free = |at| {
                        self.inside.has(at) && (is_empty(at) || at == from || at == right_of(from))
                    };
                    let fits = |to| to != from && is_free(to) && is_free(right_of(to));
                    offer(Kind::MoveWideBox, from, &fits);
                }
                _ => {}
            }
        }
        if !locks.goals {
            for from in draft.find(Tile::is_goal) {
                offer(Kind::MoveGoal, from, &|to| !draft.get(to).is_goal());
            }
        }
        if !locks.walls {
            for (at, tile) in draft.squares() {
                let kind = match tile {
                    Tile::Floor if self.inside.has(at) => Kind::AddWall,
                    Tile::Wall if self.may_open(at) => Kind::RemoveWall,
                    _ => continue,
                };
                edits.push(Edit { kind, from: at, to: at });
            }
        }
        edits.retain(|edit| !edit.squares().any(|at| locks.squares.contains(&at)));
        edits
    }

    /// The single edits that make another puzzle, also those that shift several walls. New floor stays
    /// within the `frame`.
    pub(super) fn telling_edits(&self, frame: &dyn Fn(Square) -> bool) -> Vec<Edit> {
        let draft = self.level.draft();
        let walk = draft.flood([self.level.player()], |it| it != Tile::Wall && !it.has_box());
        let (walk, mut edits) = (Marks::new(draft, &walk), self.edits());
        edits.retain(|edit| match edit.kind {
            Kind::MovePlayer => !walk.has(edit.to),
            Kind::RemoveWall => self.touches(&self.inside, edit.to),
            _ => true,
        });
        if self.locks.walls {
            return edits;
        }
        let can_follow = self.outside.is_some() && draft.beyond_walls().is_some();
        let is_outer = |at: Square| {
            let is_free =
                can_follow && frame(at) && !draft.is_edge(at) && !self.locks.squares.contains(&at);
            is_free
                && draft.get(at) == Tile::Wall
                && self.touches(&self.inside, at)
                && !self.may_open(at)
        };
        let mut more = Vec::new();
        for edit in &mut edits {
            if edit.kind == Kind::AddWall && can_follow && self.frees_a_wall(edit.to) {
                edit.kind = Kind::TakeFloor;
            } else if edit.kind == Kind::RemoveWall {
                let is_bare = |to: &Square| {
                    draft.get(*to) == Tile::Floor && self.open.binary_search(to).is_ok()
                };
                more.extend(self.around(edit.from).filter(is_bare).map(|to| Edit {
                    kind: Kind::MoveWall,
                    to,
                    ..*edit
                }));
            }
        }
        for from in draft.find(|tile| tile == Tile::Wall).filter(|&at| is_outer(at)) {
            let beside = [Direction::Right, Direction::Down]
                .into_iter()
                .filter_map(|way| draft.neighbour(from, way));
            let ends = beside.filter(|&to| is_outer(to)).chain([from]);
            more.extend(ends.map(|to| Edit { kind: Kind::LayFloor, from, to }));
        }
        [edits, more].concat()
    }

    /// Whether an outer wall touches no floor but this square.
    fn frees_a_wall(&self, floor: Square) -> bool {
        self.around(floor).any(|wall| {
            self.level.draft().get(wall) == Tile::Wall
                && !self.may_open(wall)
                && self.around(wall).all(|near| near == floor || !self.inside.has(near))
        })
    }

    /// The squares that touch one, also at a corner.
    fn around(&self, square: Square) -> impl Iterator<Item = Square> {
        let points =
            (-1..=1).flat_map(move |y| (-1..=1).map(move |x| Point::new(x, y) + square.into()));
        points
            .filter_map(Point::square)
            .filter(move |&near| near != square && self.level.draft().contains(near))
    }

    fn may_open(&self, wall: Square) -> bool {
        match &self.outside {
            Some(outside) => !self.level.draft().is_edge(wall) && !self.touches(outside, wall),
            None => self.touches(&self.inside, wall),
        }
    }

    fn touches(&self, marks: &Marks, square: Square) -> bool {
        let neighbour = |direction| self.level.draft().neighbour(square, direction);
        Direction::ALL.into_iter().filter_map(neighbour).any(|next| marks.has(next))
    }
}

#[cfg(test)]
mod tests {
    use sokoforge_engine::Rules;

    use super::*;

    #[test]
    fn an_open_board_keeps_its_size() {
        let draft = Draft::from_diagram("####\n#@\n#.  $\n####").unwrap();
        let level = Level::new(draft, Rules::Classic).unwrap();
        let to =
            |x, y| [Edit { kind: Kind::MoveBox, from: Square::new(4, 2), to: Square::new(x, y) }];
        assert!(edited(&level, &to(3, 2)).is_none() && edited(&level, &to(4, 1)).is_some());
    }
}
