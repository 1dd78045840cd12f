//! Pushes beside a solution that look fine, and lose the level.

use std::cmp::Reverse;

use sokoforge_engine::{Direction, Level, Move, Score, Square, counted};
use sokoforge_solver::{Meter, Verdict, solve};
use sokoforge_tasks::nodes;

use crate::search::{Ending, Push, Puzzle, Room, State, pushes_in, search};

/// For going through all that can follow a push. If that is too much, the solver is asked.
const OWN_NODES: u64 = 3_000;
/// Finding out later than after so many pushes is no worse.
const LATEST: u32 = 20;

/// A push that loses the level, though no box is plainly stuck after it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "wire", derive(serde::Serialize, serde::Deserialize))]
pub struct Trap {
    /// From the start, up to and with the push.
    pub moves: Vec<Move>,
    /// Where the box stands.
    pub square: Square,
    /// The way that it goes.
    pub direction: Direction,
    /// From 1 to 4: for a push at all, nearer to the goals, onto one, and the first of the game.
    pub temptation: u32,
    /// How many more pushes can follow before a box is plainly stuck, at least.
    pub lateness: u32,
}

impl Trap {
    fn harm(&self) -> u32 {
        self.temptation * (self.lateness.min(LATEST) + 2)
    }
}

/// The worst first, and whether every push was decided. `stop` is a count of nodes.
pub(crate) fn beside(
    level: &Level,
    solution: &[Move],
    meter: &mut Meter<'_>,
    stop: u64,
) -> (Vec<Trap>, bool) {
    let Some(room) = Room::new(level) else { return (Vec::new(), false) };
    let Some(mut puzzle) = Puzzle::avoiding(&room, &[]) else { return (Vec::new(), false) };
    let (mut traps, mut is_complete) = (Vec::<Trap>::new(), true);
    let (mut state, mut position, mut made) = (puzzle.start.clone(), level.start(), Vec::new());
    for next in pushes_in(&room, solution) {
        for (push, steps, after) in plausible(&mut puzzle, &state) {
            if push == next {
                continue;
            }
            if meter.nodes() > stop || meter.charge(1).is_err() {
                return (ranked(traps), false);
            }
            let replay = position.clone().replay(steps);
            puzzle.start = after;
            let lateness = match search(&mut puzzle, OWN_NODES, meter) {
                Ending::Found(_) => continue,
                Ending::Exhausted { depth } => depth,
                Ending::Stopped(_) => {
                    match meter.search(nodes::OUTLOOK, |it| solve(&replay.end, it)).verdict {
                        Verdict::Unsolvable(_) => LATEST,
                        other => {
                            is_complete &= matches!(other, Verdict::Solved(_));
                            continue;
                        }
                    }
                }
            };
            let from = room.next(push.from, push.way);
            let [old, new] =
                [from, room.next(from, push.way)].map(|it| puzzle.distances.to_nearest_goal(it));
            let lures = [new.is_some() && new < old, new == Some(0), made.is_empty()];
            traps.push(Trap {
                moves: [&made[..], &replay.moves].concat(),
                square: room.square(from),
                direction: push.way,
                temptation: 1 + lures.into_iter().map(u32::from).sum::<u32>(),
                lateness,
            });
        }
        let mut child = State::default();
        puzzle.visit(&state);
        puzzle.after(&state, next, &mut child);
        let replay =
            position.replay(puzzle.walks.to(&room, next.from).into_iter().chain([next.way]));
        made.extend(replay.moves);
        (state, position) = (child, replay.end);
    }
    (ranked(traps), is_complete)
}

/// The pushes that neither win nor plainly lose, each with its steps and its outcome.
fn plausible(puzzle: &mut Puzzle<'_>, state: &State) -> Vec<(Push, Vec<Direction>, State)> {
    let mut pushes = Vec::new();
    puzzle.visit(state);
    puzzle.pushes(&mut pushes);
    let tried = |push: Push| {
        let mut after = State::default();
        let is_open = puzzle.after(state, push, &mut after) && !puzzle.is_covered(&after);
        (is_open && !puzzle.is_frozen_by(push)).then(|| puzzle.estimate(&after))??;
        Some((push, [puzzle.walks.to(puzzle.room, push.from), vec![push.way]].concat(), after))
    };
    pushes.into_iter().filter_map(tried).collect()
}

/// A push that loses in several positions counts once, where it does the most harm.
fn ranked(mut traps: Vec<Trap>) -> Vec<Trap> {
    traps.sort_by_key(|trap| Reverse(trap.harm()));
    let mut seen = std::collections::HashSet::new();
    traps.retain(|trap| seen.insert((trap.square, trap.direction)));
    traps
}

impl Trap {
    /// When it is sprung, and how late a player finds out.
    pub fn sentence(&self) -> String {
        let when = match Score::of(&self.moves).pushes.saturating_sub(1) {
            0 => "At the start".into(),
            pushes => format!("After {}", counted(pushes, "push")),
        };
        let later = match self.lateness {
            0 => "That shows at once".into(),
            pushes => format!("That can stay hidden for {} more", counted(pushes as usize, "push")),
        };
        format!("{when}, pushing {} {} loses. {later}.", self.square, self.direction.name())
    }
}
