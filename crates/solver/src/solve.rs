//! The stages of a solve, from the cheapest on.

use sokoforge_engine::{Move, Position, Rules, Tile};

use crate::maze::{Heading, Maze, Shove};
use crate::options::Meter;
use crate::shorten::shorten;
use crate::{Analysis, Metric, Options, Proof, Report, Solution, Stop, Verdict, portfolio, proofs};

/// Decides whether a position can be solved, within the limits of `options`. Unless time runs out or
/// it is cancelled, the report is the same on every machine.
pub fn solve(position: &Position, options: &Options) -> Report {
    let mut meter = Meter::new(options);
    let verdict = decide(position, options.optimal, &mut meter).unwrap_or_else(Verdict::Unknown);
    Report { verdict, nodes: meter.nodes() }
}

/// A proof that a position is lost, if one can be had without searching: from dead squares, frozen
/// boxes, or boxes that share too few goals.
pub fn refute(position: &Position) -> Option<Proof> {
    let maze = match prepare(position) {
        Ok(maze) => maze,
        Err(proof) => return Some(proof).filter(|_| !position.is_solved()),
    };
    let options = Options { node_limit: Some(5_000), ..Options::default() };
    let distances = (!maze.has_chains).then(|| {
        crate::distances::Distances::new(&maze, Heading::Push, &mut Meter::new(&options))
    })?;
    proofs::from_matching(&maze, &distances.ok()?)
}

fn prepare(position: &Position) -> Result<Maze, Proof> {
    let draft = position.draft();
    let goals = draft.count(Tile::is_goal);
    if goals == 0 {
        return Err(proofs::plain("there is no goal"));
    }
    let analysis = Analysis::of(
        &draft,
        position.player(),
        position.rules(),
        draft.count(Tile::has_box) - goals,
    );
    if let Some(proof) = proofs::from_analysis(&analysis) {
        return Err(proof);
    }
    let maze = Maze::new(&draft, position.player(), position.rules() != Rules::Classic, &analysis);
    maze.ok_or_else(|| {
        proofs::plain("boxes that can never move seal off a goal, or a box that is needed")
    })
}

fn decide(
    position: &Position,
    optimal: Option<Metric>,
    meter: &mut Meter<'_>,
) -> Result<Verdict, Stop> {
    if position.is_solved() {
        return Ok(Verdict::Solved(Solution { moves: Vec::new(), optimal }));
    }
    let maze = match prepare(position) {
        Ok(maze) => maze,
        Err(proof) => return Ok(Verdict::Unsolvable(proof)),
    };
    let pushes = match portfolio::search(&maze, optimal, meter)? {
        Ok(pushes) => pushes,
        Err(proof) => return Ok(Verdict::Unsolvable(proof)),
    };
    // A level that starts covered could be shortened to nothing.
    let can_shorten = optimal.is_none() && !maze.has_chains && !maze.starts_covered;
    let shorter = can_shorten.then(|| shorten(&maze, &pushes, meter));
    let play = |pushes: &[Shove]| replay(position, &maze, pushes, meter);
    let moves = shorter.and_then(|shorter| play(&shorter)).or_else(|| play(&pushes));
    let moves = moves.ok_or(if meter.is_cancelled() { Stop::Cancelled } else { Stop::Rejected })?;
    Ok(Verdict::Solved(Solution { moves, optimal }))
}

/// Has the engine walk to each push and make it. On a huge board that takes long enough to be cancelled.
pub(crate) fn replay(
    start: &Position,
    maze: &Maze,
    pushes: &[Shove],
    meter: &Meter<'_>,
) -> Option<Vec<Move>> {
    let (mut position, mut moves) = (start.clone(), Vec::new());
    for &push in pushes.iter().take_while(|_| !meter.is_cancelled()) {
        let stand = maze.squares[maze.player_for(push, Heading::Push).0 as usize];
        let walk = if position.player() == stand { Vec::new() } else { position.walk_to(stand)? };
        for step in walk.into_iter().chain([push.direction()]) {
            moves.push(position.step(step)?);
        }
    }
    position.is_solved().then_some(moves)
}
