//! Whether every solution meets a claim. Cheap ways to tell come first, then dearer ones in turn.

use sokoforge_engine::{Claim, Direction, Event, Level, Move, Score};
use sokoforge_solver::{Meter, Metric, Options, Stop, Verdict, optimise, solve};

use crate::detours;
use crate::search::{Ending, Puzzle, Room, pushes_in, search};

/// For each search of the first round. Every further round has so many times as much.
const FIRST_NODES: u64 = 10_000;
const GROWTH: u64 = 8;

/// What is known of a claim.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "wire", derive(serde::Serialize, serde::Deserialize))]
pub enum Ruling {
    /// It is proved that every solution meets it. So it is in a level that has none.
    Holds,
    /// This solution does not.
    Bypassed(Vec<Move>),
    /// A limit came first.
    Unknown(Stop),
}

impl Ruling {
    /// `holds`, `bypassed` or `unknown`.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Holds => "holds",
            Self::Bypassed(_) => "bypassed",
            Self::Unknown(_) => "unknown",
        }
    }

    /// The solution that avoids the claim.
    pub fn bypass(&self) -> Option<&[Move]> {
        if let Self::Bypassed(moves) = self { Some(moves) } else { None }
    }
}

/// Rules on a claim. `known` are moves that solve the level or once did.
pub fn check(level: &Level, claim: &Claim, known: &[Vec<Move>], options: &Options) -> Ruling {
    let solutions = known.iter().filter_map(|moves| solution_in(level, moves)).collect::<Vec<_>>();
    let mut meter = Meter::new(options);
    match claim {
        Claim::Pushes(least) => has_pushes(level, *least, &solutions, &mut meter),
        Claim::Events(_) => {
            let Some(room) = Room::new(level) else { return Ruling::Unknown(Stop::Memory) };
            Check::new(level, &room, claim, solutions, meter).rule()
        }
    }
}

/// Moves that solve a level, up to the one that first does.
pub(crate) fn solution_in(level: &Level, moves: &[Move]) -> Option<Vec<Move>> {
    level.start().solved_by(&moves[..level.deeds(moves).len()])
}

fn has_pushes(level: &Level, least: usize, known: &[Vec<Move>], meter: &mut Meter<'_>) -> Ruling {
    if let Some(shorter) = known.iter().find(|moves| Score::of(moves).pushes < least) {
        return Ruling::Bypassed(shorter.clone());
    }
    let options = meter.part(u64::MAX);
    let mut stop_if_shorter = |found: &sokoforge_solver::Solution| {
        if found.score().pushes < least || found.optimal.is_some() {
            options.monitor.cancel();
        }
    };
    let report = optimise(&level.start(), known, Metric::Pushes, &options, &mut stop_if_shorter);
    let stop = meter.charge(report.nodes).err().unwrap_or(Stop::Nodes);
    match report.verdict {
        Verdict::Solved(found) if found.score().pushes < least => Ruling::Bypassed(found.moves),
        Verdict::Solved(found) if found.optimal == Some(Metric::Pushes) => Ruling::Holds,
        Verdict::Unsolvable(_) => Ruling::Holds,
        _ => Ruling::Unknown(stop),
    }
}

pub(crate) struct Check<'a> {
    pub(crate) level: &'a Level,
    pub(crate) room: &'a Room,
    claim: &'a Claim,
    pub(crate) events: &'a [Event],
    pub(crate) solutions: Vec<Vec<Move>>,
    pub(crate) meter: Meter<'a>,
}

impl<'a> Check<'a> {
    pub(crate) fn new(
        level: &'a Level,
        room: &'a Room,
        claim: &'a Claim,
        solutions: Vec<Vec<Move>>,
        meter: Meter<'a>,
    ) -> Self {
        Self { level, room, claim, events: claim.events(), solutions, meter }
    }

    fn rule(&mut self) -> Ruling {
        if let Some(bypass) = self.solutions.iter().find(|it| !self.claim.is_met_by(self.level, it))
        {
            return Ruling::Bypassed(bypass.clone());
        }
        let Some(mut puzzle) = Puzzle::avoiding(self.room, self.events) else {
            return Ruling::Unknown(Stop::Memory);
        };
        let mut nodes = FIRST_NODES;
        loop {
            let ruling = None
                .or_else(|| self.by_other_walks(&mut puzzle))
                .or_else(|| self.by_search(&mut puzzle, nodes))
                .or_else(|| self.by_few_boxes(&mut puzzle, nodes))
                .or_else(|| self.by_any_solution(nodes))
                .or_else(|| detours::around_each_event(self, nodes))
                .or_else(|| detours::with_a_wall(self, nodes));
            match (ruling, self.meter.charge(0)) {
                (Some(ruling), _) => return ruling,
                (None, Err(stop)) => return Ruling::Unknown(stop),
                (None, Ok(())) => nodes = nodes.saturating_mul(GROWTH),
            }
        }
    }

    /// A bypass, if the engine finds that these steps are one.
    pub(crate) fn replayed(&self, steps: impl IntoIterator<Item = Direction>) -> Option<Ruling> {
        let moves = solution_in(self.level, &self.level.start().replay(steps).moves)?;
        (!self.claim.is_met_by(self.level, &moves)).then_some(Ruling::Bypassed(moves))
    }

    /// The pushes of a known solution may do, if the player walks otherwise between them.
    pub(crate) fn by_other_walks(&self, puzzle: &mut Puzzle<'a>) -> Option<Ruling> {
        let walked =
            |moves: &Vec<Move>| self.replayed(puzzle.steps_for(&pushes_in(self.room, moves)).ok()?);
        self.solutions.iter().find_map(walked)
    }

    pub(crate) fn by_search(&mut self, puzzle: &mut Puzzle<'a>, nodes: u64) -> Option<Ruling> {
        match search(puzzle, nodes, &mut self.meter) {
            Ending::Found(pushes) => self.replayed(puzzle.steps_for(&pushes).ok()?),
            Ending::Exhausted { .. } => Some(Ruling::Holds),
            Ending::Stopped(Stop::Memory) => Some(Ruling::Unknown(Stop::Memory)),
            Ending::Stopped(_) => None,
        }
    }

    /// Without chains, taking boxes away keeps each solution and adds no event. So if the boxes
    /// nearest the claim cannot get to goals without it, all cannot.
    pub(crate) fn by_few_boxes(&mut self, puzzle: &mut Puzzle<'a>, nodes: u64) -> Option<Ruling> {
        let room = self.room;
        let spare = room.boxes.len().checked_sub(room.goals.len()).filter(|_| !room.has_chains)?;
        let mut boxes = room.boxes.clone();
        let distance = |cell: &_| {
            let own = room.square(*cell);
            self.claim.squares().map(|it| it.steps_to(own)).min()
        };
        boxes.sort_by_key(distance);
        let (limit, mut ruling) = (self.meter.nodes().saturating_add(nodes), None);
        for count in spare + 1..boxes.len() {
            puzzle.start.boxes = boxes[..count].into();
            puzzle.start.boxes.sort_unstable();
            puzzle.needed = count - spare;
            if puzzle.is_covered(&puzzle.start) {
                continue;
            }
            match search(puzzle, limit.saturating_sub(self.meter.nodes()), &mut self.meter) {
                Ending::Found(_) => continue,
                Ending::Exhausted { .. } => ruling = Some(Ruling::Holds),
                Ending::Stopped(_) => {}
            }
            break;
        }
        (puzzle.start.boxes, puzzle.needed) = (room.boxes.clone(), room.goals.len());
        ruling
    }

    /// The solver gives the detours a solution to start from.
    fn by_any_solution(&mut self, nodes: u64) -> Option<Ruling> {
        if !self.solutions.is_empty() {
            return None;
        }
        match self
            .meter
            .search(nodes.saturating_mul(GROWTH), |it| solve(&self.level.start(), it))
            .verdict
        {
            Verdict::Solved(found) => {
                let ruling = self.replayed(found.moves.iter().map(|made| made.direction));
                self.solutions.push(found.moves);
                ruling
            }
            Verdict::Unsolvable(_) => Some(Ruling::Holds),
            Verdict::Unknown(_) => None,
        }
    }
}
