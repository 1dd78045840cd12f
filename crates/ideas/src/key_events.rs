//! What is remarkable in one solution.

use std::collections::HashMap;

use sokoforge_engine::{Claim, Deed, Event, Level, Move, Point, Score, Square, counted};
use sokoforge_solver::{Limits, Meter, Monitor};

use crate::search::{Ending, Puzzle, Room, search};

/// Of each trick. A long solution has more than anyone would read.
const MOST: usize = 12;
/// For a search that a stroke may have to wait for.
const MENDING_NODES: u64 = 8_000;

/// A sort of event, the most surprising first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "wire", derive(serde::Serialize, serde::Deserialize))]
pub enum Trick {
    /// A box that starts on a goal leaves it.
    LeaveHome,
    /// A box comes back to a square.
    Return,
    /// A box is pushed away from the goals.
    Away,
    /// One move shifts several boxes.
    Chain,
    /// A box is pushed off a goal that it has reached.
    LeaveGoal,
    /// It takes so many pushes.
    Length,
    /// One goal is filled before another.
    Order,
}

/// Something that a solution does against the grain.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "wire", derive(serde::Serialize, serde::Deserialize))]
pub struct KeyEvent {
    /// Its sort.
    pub trick: Trick,
    /// What it would be as a requirement.
    pub claim: Claim,
    /// The index of the move with which the manoeuvre begins. The events of one manoeuvre, such as
    /// three pushes away from the goals, share it.
    pub begins: usize,
}

/// Those of moves that solve a level or once did, the most surprising first.
pub fn key_events(level: &Level, moves: &[Move]) -> Vec<KeyEvent> {
    let Some(room) = Room::new(level) else { return Vec::new() };
    let Some(puzzle) = Puzzle::avoiding(&room, &[]) else { return Vec::new() };
    let distance = |square| puzzle.distances.to_nearest_goal(room.cell(square));
    let (draft, deeds) = (level.draft(), level.deeds(moves));
    let mut found = Vec::new();
    let mut note = |trick, events: &[Event], begins| {
        found.push(KeyEvent { trick, claim: Claim::Events(events.into()), begins })
    };
    let ends = ends_of(&deeds);
    let (mut journeys, mut filled) = (HashMap::<Square, Journey>::new(), HashMap::new());
    for (index, Deed { direction, left, boxes, .. }) in deeds.iter().enumerate() {
        if *boxes > 1 {
            note(Trick::Chain, &[Event::ChainPush], 0);
        }
        let lifted: Vec<_> =
            left.iter().map(|&it| (it, journeys.remove(&it).unwrap_or_default())).collect();
        for (from, mut journey) in lifted {
            let Some(to) = Point::from(from).step(*direction).square() else { continue };
            let tile = draft.get(from);
            let end = ends.get(&(index, from)).copied().unwrap_or(to);
            let steps = |at: Square| at.steps_to(end);
            // On its way to a far goal, a box may well leave a near one behind.
            let is_away = distance(to).zip(distance(from)).is_some_and(|(new, old)| new > old)
                && (steps(to) > steps(from) || !draft.get(end).is_goal());
            journey.away = is_away.then(|| journey.away.unwrap_or(index));
            journey.left.entry(from).or_insert(index);
            if tile.is_goal()
                && !left.iter().any(|it| Point::from(*it).step(*direction) == from.into())
            {
                let trick = if tile.has_box() { Trick::LeaveHome } else { Trick::LeaveGoal };
                note(trick, &[Event::BoxLeaves(from)], index);
            } else if let Some(begins) = journey.away.filter(|_| !tile.is_goal()) {
                note(Trick::Away, &[Event::Push(from, *direction)], begins);
            }
            let is_back = journey.left.contains_key(&to);
            journey.back = is_back.then(|| journey.back.unwrap_or(index));
            if draft.get(to).is_goal() {
                filled.insert(to, index);
            } else if let Some(begins) = journey.back {
                note(Trick::Return, &[Event::BoxLeaves(to), Event::BoxEnters(to)], begins);
            }
            journeys.insert(to, journey);
        }
    }
    let mut filled: Vec<_> =
        filled.into_iter().filter(|(it, _)| !draft.get(*it).has_box()).collect();
    filled.sort_unstable_by_key(|&(goal, index)| (index, goal));
    for pair in filled.windows(2).filter(|pair| pair[0].1 < pair[1].1) {
        note(Trick::Order, &[Event::BoxEnters(pair[0].0), Event::BoxEnters(pair[1].0)], pair[0].1);
    }
    found.push(KeyEvent {
        trick: Trick::Length,
        claim: Claim::Pushes(Score::of(moves).pushes),
        begins: 0,
    });
    found.sort_by_key(|event| event.trick);
    let mut kept: Vec<KeyEvent> = Vec::new();
    for event in found {
        let has_room = kept.iter().filter(|it| it.trick == event.trick).count() < MOST;
        if has_room && kept.iter().all(|it| it.claim != event.claim) {
            kept.push(event);
        }
    }
    kept
}

/// Where each box ends up, by the index of a move and the square that it leaves in that.
fn ends_of(deeds: &[Deed]) -> HashMap<(usize, Square), Square> {
    let (mut ends, mut by_square) = (HashMap::new(), HashMap::new());
    for (index, Deed { direction, left, .. }) in deeds.iter().enumerate().rev() {
        let end = |from: &Square| {
            let to = Point::from(*from).step(*direction).square()?;
            Some((*from, by_square.remove(&to).unwrap_or(to)))
        };
        let moved: Vec<_> = left.iter().filter_map(end).collect();
        ends.extend(moved.iter().map(|&(from, end)| ((index, from), end)));
        by_square.extend(moved);
    }
    ends
}

/// Where one box has been.
#[derive(Default)]
struct Journey {
    /// With the move in which it first left each.
    left: HashMap<Square, usize>,
    /// The moves with which it began to go away from the goals, and to go back.
    away: Option<usize>,
    back: Option<usize>,
}

/// `mended` solves a level in place of the `stale` moves. If it has lost their most surprising event,
/// this looks briefly for a solution that has it.
pub fn with_key_events(level: &Level, stale: &[Move], mended: Vec<Move>) -> Vec<Move> {
    let (Some(room), deeds) = (Room::new(level), level.deeds(&mended)) else { return mended };
    let mut tricks = key_events(level, stale);
    tricks.retain(|event| event.trick < Trick::Length);
    let kept = |deeds: &[Deed]| tricks.iter().map(|it| it.claim.is_in(deeds)).collect::<Vec<_>>();
    let options = Limits::nodes(MENDING_NODES).options(&Monitor::default());
    let mut meter = Meter::new(&options);
    let regain = |event: &KeyEvent| {
        let mut puzzle = Puzzle::meeting(&room, event.claim.events())?;
        let Ending::Found(pushes) = search(&mut puzzle, MENDING_NODES / 2, &mut meter) else {
            return None;
        };
        let moves = level.start().replay(puzzle.steps_for(&pushes).ok()?).moves;
        level.start().solved_by(&moves).filter(|it| kept(&level.deeds(it)) > kept(&deeds))
    };
    tricks.iter().filter(|it| !it.claim.is_in(&deeds)).find_map(regain).unwrap_or(mended)
}

/// The most surprising event of `stale` moves, if `mended` ones have neither it nor another of its sort.
pub fn lost_trick(level: &Level, stale: &[Move], mended: &[Move]) -> Option<KeyEvent> {
    let foremost =
        key_events(level, stale).into_iter().next().filter(|it| it.trick < Trick::Length)?;
    let has_like = key_events(level, mended).iter().any(|it| it.trick == foremost.trick);
    (!has_like && !foremost.claim.is_met_by(level, mended)).then_some(foremost)
}

impl KeyEvent {
    /// That every solution has it, in a sentence.
    pub fn as_forced(&self) -> String {
        let (first, last) = self.places();
        match (self.trick, &self.claim) {
            (_, Claim::Pushes(count)) => format!("It takes {}.", counted(*count, "push")),
            (Trick::LeaveHome, _) => format!("The box on {first} must leave its goal."),
            (Trick::Return, _) => {
                format!("A box must leave {first}, and one must come back there.")
            }
            (Trick::Away, _) => format!("A box must go {last} from {first}, away from the goals."),
            (Trick::Chain, _) => "One move must push several boxes.".into(),
            (Trick::LeaveGoal, _) => format!("A box must be pushed off the goal on {first}."),
            _ => format!("A box must reach {first} before one reaches {last}."),
        }
    }

    /// That a `bypass` does not, in a sentence.
    pub fn as_avoided(&self, bypass: &[Move]) -> String {
        let (first, last) = self.places();
        match (self.trick, &self.claim) {
            (_, Claim::Pushes(count)) => {
                format!(
                    "It can be solved in {}, not {count}.",
                    counted(Score::of(bypass).pushes, "push")
                )
            }
            (Trick::LeaveHome, _) => format!("The box on {first} need not move."),
            (Trick::Return, _) => format!("No box need come back to {first}."),
            (Trick::Away, _) => format!("No box need go {last} from {first}."),
            (Trick::Chain, _) => "It can be solved without a chain push.".into(),
            (Trick::LeaveGoal, _) => format!("No box need leave the goal on {first}."),
            _ => format!("{last} can be filled before {first}."),
        }
    }

    /// Its first square, and its last one or else the way of its push.
    fn places(&self) -> (String, String) {
        let name = |square: Option<Square>| square.map(|it| it.to_string()).unwrap_or_default();
        let last = match self.claim.events() {
            [Event::Push(_, way)] => way.name().into(),
            _ => name(self.claim.squares().last()),
        };
        (name(self.claim.squares().next()), last)
    }
}
