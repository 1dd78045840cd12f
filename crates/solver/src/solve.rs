//! The stages of a solve, from the cheapest on.

use sokoforge_engine::{Move, Position, Rules, Tile};

use crate::maze::{Heading, Maze, Shove};
use crate::options::Meter;
use crate::search::{Search, Step};
use crate::{Analysis, Metric, Options, Proof, Report, Solution, Stop, Verdict, proofs};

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
    let push = Search::new(&maze, Heading::Push, optimal, meter)?;
    if let Some(proof) =
        push.estimate().and_then(|estimate| proofs::from_matching(&maze, &estimate.distances))
    {
        return Ok(Verdict::Unsolvable(proof));
    }
    let can_pull = maze.can_pull() && optimal != Some(Metric::Moves);
    let pull = can_pull.then(|| Search::new(&maze, Heading::Pull, optimal, meter)).transpose()?;
    let mut pair = Pair { push, pull, meet: optimal.is_none() };
    loop {
        meter.hold(pair.bytes())?;
        match pair.step(meter)? {
            (Step::Going, _) => {}
            (Step::Exhausted, heading) => {
                return Ok(Verdict::Unsolvable(proofs::exhausted(heading)));
            }
            (Step::Found(pushes), _) => {
                let moves = replay(position, &maze, &pushes, meter)?;
                return Ok(Verdict::Solved(Solution { moves, optimal }));
            }
        }
    }
}

/// The searches from both ends.
struct Pair<'a> {
    push: Search<'a>,
    pull: Option<Search<'a>>,
    /// The first meeting need not be on a shortest way, so optimal searches only race.
    meet: bool,
}

impl Pair<'_> {
    /// The side with fewer positions waiting goes next: a doomed level is often tiny from one end.
    fn step(&mut self, meter: &mut Meter<'_>) -> Result<(Step, Heading), Stop> {
        let load = |search: &Search<'_>| search.frontier() * 8 + search.table.len();
        Ok(match &mut self.pull {
            Some(pull) if load(pull) < load(&self.push) => {
                (pull.step(Some(&self.push).filter(|_| self.meet), meter)?, Heading::Pull)
            }
            pull => (self.push.step(pull.as_ref().filter(|_| self.meet), meter)?, Heading::Push),
        })
    }

    fn bytes(&self) -> usize {
        self.push.bytes() + self.pull.as_ref().map_or(0, Search::bytes)
    }
}

/// Has the engine walk to each push and make it.
fn replay(
    start: &Position,
    maze: &Maze,
    pushes: &[Shove],
    meter: &mut Meter<'_>,
) -> Result<Vec<Move>, Stop> {
    let (mut position, mut moves) = (start.clone(), Vec::new());
    for &push in pushes {
        let stand = maze.squares[maze.player_for(push, Heading::Push).0 as usize];
        let mut steps = Vec::new();
        if position.player() != stand {
            meter.spend(maze.len() as u64 / 1024)?;
            steps = position.walk_to(stand).ok_or(Stop::Rejected)?;
        }
        for step in steps.into_iter().chain([push.direction()]) {
            moves.push(position.step(step).ok_or(Stop::Rejected)?);
        }
    }
    if position.is_solved() { Ok(moves) } else { Err(Stop::Rejected) }
}
