//! What a solution can be said to do.

use std::fmt;
use std::ops::Range;
use std::str::FromStr;

use crate::{Direction, Level, Move, Point, Square, counted};

/// Something that one move does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "wire", derive(serde::Serialize, serde::Deserialize))]
pub enum Event {
    /// A box is pushed off the square.
    BoxLeaves(Square),
    /// A box is pushed onto it.
    BoxEnters(Square),
    /// A box on it is pushed this way.
    Push(Square, Direction),
    /// The player steps onto it, pushing or not.
    PlayerEnters(Square),
    /// Two boxes or more are shifted.
    ChainPush,
}

/// A statement about a solution.
///
/// ```
/// use sokoforge_engine::Direction::Right;
/// use sokoforge_engine::{Claim, Draft, Level, Rules};
///
/// let level = Level::new(Draft::from_diagram("@$ .").ok_or("not a board")?, Rules::Classic)?;
/// let moves = level.start().replay([Right, Right]).moves;
/// assert!("Box enters C1  then push c1 right".parse::<Claim>()?.is_met_by(&level, &moves));
/// assert!(!"3 pushes".parse::<Claim>()?.is_met_by(&level, &moves));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "wire", derive(serde::Serialize, serde::Deserialize))]
pub enum Claim {
    /// These happen in this order, each in a later move. There are from 1 to [`Claim::MAX_EVENTS`].
    Events(Vec<Event>),
    /// It has this many pushes or more.
    Pushes(usize),
}

/// Where a text stops being a claim.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected {expected}")]
pub struct ClaimError {
    /// The bytes of the word that does not fit. Empty if the text ends too soon.
    pub place: Range<usize>,
    /// What could stand there.
    pub expected: &'static str,
}

/// One move, with all that it does.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Deed {
    /// Its way.
    pub direction: Direction,
    /// Where the player ends.
    pub player: Square,
    /// The squares that boxes leave, each half of a wide box apart.
    pub left: Vec<Square>,
    /// How many boxes those are.
    pub boxes: usize,
}

impl Level {
    /// What each move does, up to the one that solves the level. From a move that is blocked on, they
    /// are taken at their word, as they were before an edit blocked them.
    pub fn deeds(&self, moves: &[Move]) -> Vec<Deed> {
        let (mut position, mut player) = (Some(self.start()), Point::from(self.player()));
        let has_halves = self.draft().count(|tile| tile.has_half()) > 0;
        let mut deeds = Vec::new();
        for &Move { direction, pushes } in moves {
            player = player.step(direction);
            let Some(square) = player.square() else { break };
            let mut deed = Deed { direction, player: square, left: Vec::new(), boxes: 0 };
            let made = position.as_mut().and_then(|position| position.step(direction));
            match (made, &position) {
                (Some(made), Some(after)) if made.pushes => {
                    deed.left.extend(after.pushed_from());
                    let halves = if has_halves { after.pushed_halves(direction) } else { 0 };
                    deed.boxes = deed.left.len() - halves / 2;
                }
                (Some(_), _) => {}
                (None, _) => {
                    (deed.left, deed.boxes) =
                        (Vec::from_iter(pushes.then_some(square)), pushes.into());
                    position = None;
                }
            }
            deeds.push(deed);
            if position.as_ref().is_some_and(|position| position.is_solved()) {
                break;
            }
        }
        deeds
    }
}

impl Event {
    /// Whether a move does it.
    pub fn is_in(self, deed: &Deed) -> bool {
        let behind = |square: Square| Point::from(square).step(deed.direction.opposite()).square();
        match self {
            Self::BoxLeaves(square) => deed.left.contains(&square),
            Self::BoxEnters(square) => behind(square).is_some_and(|it| deed.left.contains(&it)),
            Self::Push(square, way) => way == deed.direction && deed.left.contains(&square),
            Self::PlayerEnters(square) => deed.player == square,
            Self::ChainPush => deed.boxes > 1,
        }
    }

    /// The one that it names.
    pub fn square(self) -> Option<Square> {
        match self {
            Self::BoxLeaves(it)
            | Self::BoxEnters(it)
            | Self::Push(it, _)
            | Self::PlayerEnters(it) => Some(it),
            Self::ChainPush => None,
        }
    }
}

impl Claim {
    /// The most events in one claim.
    pub const MAX_EVENTS: usize = 32;

    /// Whether moves that are played from a level's start meet it.
    pub fn is_met_by(&self, level: &Level, moves: &[Move]) -> bool {
        self.is_in(&level.deeds(moves))
    }

    /// The same for what the moves do.
    pub fn is_in(&self, deeds: &[Deed]) -> bool {
        let mut rest = deeds.iter();
        match self {
            Self::Events(events) => events.iter().all(|event| rest.any(|deed| event.is_in(deed))),
            Self::Pushes(least) => rest.filter(|deed| deed.boxes > 0).count() >= *least,
        }
    }

    /// Its events. A count of pushes has none.
    pub fn events(&self) -> &[Event] {
        if let Self::Events(events) = self { events } else { &[] }
    }

    /// Those that it names, in turn.
    pub fn squares(&self) -> impl Iterator<Item = Square> {
        self.events().iter().filter_map(|event| event.square())
    }

    /// For a board whose squares have all moved by so much. `None` if one of its own is gone.
    pub fn moved(&self, by: Point) -> Option<Self> {
        self.spelt(|square| (by + square.into()).square(), |way| way).parse().ok()
    }

    /// Its text for a board that has been moved or turned. A square that is gone becomes `?`, so that
    /// the claim is not taken for one about another.
    pub fn spelt(
        &self,
        place: impl Fn(Square) -> Option<Square>,
        turn: impl Fn(Direction) -> Direction,
    ) -> String {
        let name = |square| place(square).map_or("?".into(), |it| it.to_string());
        let spell = |event: &Event| match *event {
            Event::BoxLeaves(square) => format!("box leaves {}", name(square)),
            Event::BoxEnters(square) => format!("box enters {}", name(square)),
            Event::Push(square, way) => format!("push {} {}", name(square), turn(way).name()),
            Event::PlayerEnters(square) => format!("player enters {}", name(square)),
            Event::ChainPush => "chain push".into(),
        };
        match self {
            Self::Events(events) => events.iter().map(spell).collect::<Vec<_>>().join(" then "),
            Self::Pushes(count) => counted(*count, "push"),
        }
    }
}

impl From<Event> for Claim {
    fn from(event: Event) -> Self {
        Self::Events(vec![event])
    }
}

impl fmt::Display for Claim {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.spelt(Some, |way| way))
    }
}

impl FromStr for Claim {
    type Err = ClaimError;

    /// Letter case, extra spaces, commas and a closing full stop do not matter.
    fn from_str(text: &str) -> Result<Self, ClaimError> {
        let mut words = Words { text: text.trim_end().trim_end_matches('.'), read: 0 };
        if let Ok(count) = words.clone().take("", |word| word.parse().ok()) {
            words.take("", |_| Some(()))?;
            words.one_of(&["pushes", "push"], "`pushes`")?;
            words.take("the end, as a count of pushes stands alone", |it| {
                it.is_empty().then_some(())
            })?;
            return Ok(Self::Pushes(count));
        }
        let mut events = vec![words.event()?];
        while words.one_of(&["", "then"], "`then`, or the end")? == 1 {
            if events.len() == Self::MAX_EVENTS {
                words.take("the end, as a claim has at most 32 events", |_| None::<()>)?;
            }
            events.push(words.event()?);
        }
        Ok(Self::Events(events))
    }
}

#[derive(Clone)]
struct Words<'a> {
    text: &'a str,
    read: usize,
}

impl Words<'_> {
    /// Reads the next word, which is empty at the end.
    fn take<T>(
        &mut self,
        expected: &'static str,
        read: impl Fn(&str) -> Option<T>,
    ) -> Result<T, ClaimError> {
        let is_gap = |symbol: char| symbol.is_whitespace() || symbol == ',';
        let rest = self.text[self.read..].trim_start_matches(is_gap);
        let start = self.text.len() - rest.len();
        self.read = start + rest.find(is_gap).unwrap_or(rest.len());
        read(&self.text[start..self.read]).ok_or(ClaimError { place: start..self.read, expected })
    }

    fn one_of(&mut self, choices: &[&str], expected: &'static str) -> Result<usize, ClaimError> {
        self.take(expected, |word| choices.iter().position(|it| it.eq_ignore_ascii_case(word)))
    }

    fn square(&mut self) -> Result<Square, ClaimError> {
        self.take("a square, such as `C3`", Square::named)
    }

    fn event(&mut self) -> Result<Event, ClaimError> {
        let first = "`box`, `push`, `player`, `chain push` or a count of pushes";
        Ok(match self.one_of(&["box", "push", "player", "chain"], first)? {
            0 => match self.one_of(&["leaves", "enters"], "`leaves` or `enters`")? {
                0 => Event::BoxLeaves(self.square()?),
                _ => Event::BoxEnters(self.square()?),
            },
            1 => {
                let (square, ways) = (self.square()?, Direction::ALL.map(Direction::name));
                Event::Push(
                    square,
                    Direction::ALL[self.one_of(&ways, "`left`, `right`, `up` or `down`")?],
                )
            }
            2 => self
                .one_of(&["enters"], "`enters`")
                .and_then(|_| self.square())
                .map(Event::PlayerEnters)?,
            _ => self.one_of(&["push"], "`push`").map(|_| Event::ChainPush)?,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Draft, Rules};

    #[test]
    fn a_claim_reads_back_and_a_mistake_gets_its_place() {
        for text in
            ["box leaves AB12 then player enters B5 then chain push", "push C3 up", "1 push"]
        {
            assert_eq!(text.to_uppercase().parse::<Claim>().unwrap().to_string(), text);
        }
        for (text, place, expected) in [
            ("box exits E3", "exits", "`leaves` or `enters`"),
            ("push E0 up", "E0", "a square, such as `C3`"),
            ("push E3", "", "`left`, `right`, `up` or `down`"),
            ("chain push and é", "and", "`then`, or the end"),
            ("3 pushes then chain push", "then", "the end, as a count of pushes stands alone"),
        ] {
            let error = text.parse::<Claim>().unwrap_err();
            assert_eq!((&text[error.place], error.expected), (place, expected));
        }
    }

    #[test]
    fn each_half_of_a_wide_box_moves_and_one_is_no_chain() {
        let meets = |board: &str, claim: &str| {
            let level = Level::new(Draft::from_diagram(board).unwrap(), Rules::Warehouse).unwrap();
            let moves = level.start().replay([Direction::Right]).moves;
            claim.parse::<Claim>().unwrap().is_met_by(&level, &moves)
        };
        assert!(meets("@[].", "box leaves C1") && meets("@[].", "box enters C1"));
        assert!(!meets("@[].", "chain push") && meets("@[]$.", "chain push"));
        assert!(!meets("@[].", "box leaves B1 then box enters D1"), "one move is one event");
    }
}
