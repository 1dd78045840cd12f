//! Bypasses on a level that is too large to search whole. A solution that avoids any one event of a
//! claim avoids the claim. These prove nothing if they fail.

use sokoforge_engine::{Direction, Draft, Event, Level, Piece, Position, Square, Tile};
use sokoforge_solver::{Verdict, mend};

use crate::checking::{Check, Ruling};
use crate::search::{Ending, Push, Puzzle, Room, pushes_in, search};

/// How many pushes before and after the event are played anew, in turn.
const WINDOWS: [(usize, usize); 9] =
    [(0, 1), (2, 3), (6, 3), (2, 10), (8, 12), (24, 8), (8, 30), (40, 40), (100, 100)];
/// How often one solution may have the event.
const MAX_DETOURS: usize = 40;

/// Keeps a known solution, but for the pushes around each place where the event happens.
pub(crate) fn around_each_event(check: &mut Check<'_>, nodes: u64) -> Option<Ruling> {
    let known = pushes_in(check.room, check.solutions.first()?);
    (0..check.events.len()).find_map(|index| {
        let (event, mut pushes) = (&check.events[index..=index], known.clone());
        let mut puzzle = Puzzle::avoiding(check.room, event)?;
        puzzle.estimate(&puzzle.start.clone())?;
        for _ in 0..MAX_DETOURS {
            let at = match puzzle.steps_for(&pushes) {
                Ok(steps) => return check.replayed(steps),
                Err(at) => at,
            };
            pushes = WINDOWS.into_iter().find_map(|(before, after)| {
                let window = at.saturating_sub(before)..(at + after).min(pushes.len());
                let detour = detour(check, event, &pushes, window.clone(), nodes / 4)?;
                Some([&pushes[..window.start], &detour, &pushes[window.end..]].concat())
            })?;
        }
        None
    })
}

/// Other pushes with the same outcome as those of a window. Only its own boxes move.
fn detour(
    check: &mut Check<'_>,
    event: &[Event],
    pushes: &[Push],
    window: std::ops::Range<usize>,
    nodes: u64,
) -> Option<Vec<Push>> {
    let room = check.room;
    check.meter.charge((room.len() * pushes.len() / 256) as u64).ok()?;
    let mut free = Puzzle::avoiding(room, &[])?;
    let mut position_after = |count: usize| -> Option<Position> {
        Some(check.level.start().replay(free.steps_for(&pushes[..count]).ok()?).end)
    };
    let (first, last) =
        (position_after(window.start)?.draft(), position_after(window.end)?.draft());
    let touched = |push: &Push| room.square(room.next(push.from, push.way));
    let moving: Vec<Square> = pushes[window.clone()].iter().map(touched).collect();
    let part = Level::new(between(&first, &last, &moving), check.level.rules()).ok()?;
    let own = Room::new(&part)?;
    let mut puzzle = Puzzle::avoiding(&own, event)?;
    puzzle.finish = pushes.get(window.end).map(|next| own.cell(room.square(next.from)));
    let Ending::Found(found) = search(&mut puzzle, nodes, &mut check.meter) else {
        return None;
    };
    Some(
        found.iter().map(|push| Push { from: room.cell(own.square(push.from)), ..*push }).collect(),
    )
}

/// The level that leads from one board to another. Narrow boxes that stay put are walls in it.
fn between(first: &Draft, last: &Draft, moving: &[Square]) -> Draft {
    let mut draft = first.clone();
    for (square, tile) in first.squares().filter(|(_, tile)| *tile != Tile::Wall) {
        let is_covered = last.get(square).has_box();
        let stays = tile.piece() == Some(Piece::Box) && is_covered && !moving.contains(&square);
        draft.set(square, if stays { Tile::Wall } else { Tile::with(tile.piece(), is_covered) });
    }
    draft
}

/// Has the solver mend a known solution for the level with a wall that rules an event out.
pub(crate) fn with_a_wall(check: &mut Check<'_>, nodes: u64) -> Option<Ruling> {
    let level = check.level;
    let known = check.solutions.first()?.clone();
    let squares = |event: &Event| {
        let beside =
            |way: Direction| check.room.next(check.room.cell(event.square()?), way).checked_sub(1);
        let (ahead, behind) = match *event {
            Event::Push(_, way) => (beside(way), beside(way.opposite())),
            _ => (None, None),
        };
        let sides = [ahead, behind].into_iter().flatten().map(|cell| check.room.square(cell + 1));
        event.square().into_iter().chain(sides).collect::<Vec<_>>()
    };
    let mut walls: Vec<Square> = check.events.iter().flat_map(squares).collect();
    walls.retain(|&square| matches!(level.draft().get(square), Tile::Floor | Tile::BoxOnGoal));
    walls.into_iter().find_map(|square| {
        let mut draft = level.draft().clone();
        draft.set(square, Tile::Wall);
        let start = Level::new(draft, level.rules()).ok()?.start();
        match check.meter.search(nodes, |options| mend(&start, &known, options)).verdict {
            Verdict::Solved(found) => check.replayed(found.moves.iter().map(|made| made.direction)),
            _ => None,
        }
    })
}
