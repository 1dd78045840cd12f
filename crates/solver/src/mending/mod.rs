//! Solving a level again after an edit, from the moves that solved it before.
//!
//! ```text
//! near search   =====   ====   ==      ==         It goes first, and its share then shrinks.
//! finish                    =      =              The solver, from where the near search got to.
//! solver             ===     ==  == ===  ======   From the start. Only this one can prove.
//! ```

mod leads;
mod near;
mod tuning;

use sokoforge_engine::{Move, Position, Score};

pub(crate) use self::leads::Leads;
use self::near::Mender;
use crate::board::{Board, Heading, Puzzle};
use crate::guesses::GaveUp;
use crate::options::{Meter, Options, Stop};
use crate::rules::BoxMove;
use crate::searches::Progress;
use crate::searches::best_first::BestFirst;
use crate::solve::portfolio::Portfolio;
use crate::solve::team::{Arena, Team};
use crate::solve::{perform, report, unmatched, usual_schedule};
use crate::verdict::{Proof, Report, Solution, Verdict};

/// Decides a position like [`solve`](fn@super::solve), but looks first for a solution near `stale`: moves
/// that solved the level before it was edited. Moves that still solve it come back as they are.
/// [`Options::optimal`] is not heeded.
///
/// ```
/// use sokoforge_engine::{Direction, Draft, Level, Move, Rules};
/// use sokoforge_solver::{Options, Verdict, mend};
///
/// let level = |diagram| Level::new(Draft::from_diagram(diagram).unwrap(), Rules::Classic);
/// let steps = "rrr".chars().filter_map(Direction::from_letter);
/// let stale = level("@  $.\n#   #")?.start().replay(steps).moves;
///
/// let report = mend(&level("@# $.\n    #")?.start(), &stale, &Options::default());
/// let Verdict::Solved(solution) = report.verdict else { panic!("not solved") };
/// assert!(solution.is_mended);
/// assert_eq!(Move::spell(&solution.moves), "drruR");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn mend(position: &Position, stale: &[Move], options: &Options) -> Report {
    match position.clone().solved_by(stale) {
        Some(moves) => Report { verdict: Verdict::Solved(Solution::new(moves)), nodes: 0 },
        None => report(position, None, options, |board, meter| {
            decide_near(board, position, stale, meter)
        }),
    }
}

/// For a position that is not solved, on a board that serves it.
fn decide_near(
    board: &Board,
    position: &Position,
    stale: &[Move],
    meter: &mut Meter<'_>,
) -> Result<Verdict, Stop> {
    let puzzle = Puzzle::new(board, &position.draft(), position.player());
    let push = BestFirst::sound(&puzzle, Heading::Push, None, meter)?;
    if let Some(verdict) = unmatched(&puzzle, &push) {
        return Ok(verdict);
    }
    let mut near = Near::new(&puzzle, stale, meter)?;
    let mut mended = near.keep_up(0, push.bytes(), meter)?;
    if mended.is_none() {
        let (arena, mut spent) = (Arena::default(), 0);
        let mut team = Team::new(&puzzle, position, push, &arena, &usual_schedule, meter)?;
        while mended.is_none() {
            let before = meter.nodes();
            if let Some(verdict) = team.advance(meter)? {
                return Ok(verdict);
            }
            spent += meter.nodes() - before;
            mended = near.keep_up(spent, team.bytes(), meter)?;
        }
    }
    drop(near);
    let moves = perform_near(&puzzle, position, &mended.unwrap_or_default(), stale, meter)?;
    Ok(Verdict::Solved(Solution::mended(moves)))
}

/// The near search alone, briefly. The engine has replayed what it returns.
pub(crate) fn search_near(
    board: &Board,
    position: &Position,
    stale: &[Move],
    meter: &mut Meter<'_>,
) -> Result<Option<Vec<Move>>, Stop> {
    let puzzle = Puzzle::new(board, &position.draft(), position.player());
    let Some(mut mender) = Near::new(&puzzle, stale, meter)?.mender else { return Ok(None) };
    match mender.advance(tuning::LEAD_NODES, meter) {
        Ok(Progress::Found(pushes)) => {
            perform_near(&puzzle, position, &pushes, stale, meter).map(Some)
        }
        Ok(Progress::Paused | Progress::Exhausted(GaveUp)) | Err(Stop::Memory) => Ok(None),
        Err(stop) => Err(stop),
    }
}

/// The old pushes stay as they are, unless the mend has made the solution longer.
fn perform_near(
    puzzle: &Puzzle<'_>,
    position: &Position,
    pushes: &[BoxMove],
    stale: &[Move],
    meter: &mut Meter<'_>,
) -> Result<Vec<Move>, Stop> {
    let has_more_pushes = pushes.len() > Score::of(stale).pushes;
    let moves = perform(puzzle, position, pushes, has_more_pushes, meter)?;
    if has_more_pushes || moves.len() <= stale.len() * tuning::BLOATED_MOVES_FACTOR {
        return Ok(moves);
    }
    perform(puzzle, position, pushes, true, meter)
}

/// The searches that start from the old moves, and the nodes that each has spent.
struct Near<'a> {
    cells: usize,
    /// `None` once it has given up, or has left its memory to the solver.
    mender: Option<Mender<'a>>,
    mending: u64,
    finishing: u64,
    finishes: usize,
}

impl<'a> Near<'a> {
    fn new(puzzle: &'a Puzzle<'a>, stale: &[Move], meter: &mut Meter<'_>) -> Result<Self, Stop> {
        let mender = match Mender::new(puzzle, stale, meter) {
            Err(Stop::Memory) => None,
            mender => mender?,
        };
        Ok(Self { cells: puzzle.board.len(), mender, mending: 0, finishing: 0, finishes: 0 })
    }

    /// Spends what is due beside a solver that has spent these nodes and holds these bytes.
    fn keep_up(
        &mut self,
        nodes: u64,
        bytes: usize,
        meter: &mut Meter<'_>,
    ) -> Result<Option<Vec<BoxMove>>, Stop> {
        match self.take_turn(nodes, bytes, meter) {
            Ok(Progress::Paused) => {}
            Ok(Progress::Found(pushes)) => return Ok(Some(pushes)),
            Ok(Progress::Exhausted(GaveUp)) | Err(Stop::Memory) => self.mender = None,
            Err(stop) => return Err(stop),
        }
        Ok(None)
    }

    fn take_turn(
        &mut self,
        nodes: u64,
        bytes: usize,
        meter: &mut Meter<'_>,
    ) -> Result<Progress<GaveUp>, Stop> {
        let Some(mender) = &mut self.mender else { return Ok(Progress::Paused) };
        // Each search holds only itself to the limit, so half is kept free for a turn or a finish.
        meter.hold(2 * (bytes + mender.bytes()))?;
        let (mending, finishing) = tuning::shares(nodes, mender.stops_short());
        let due = mending + tuning::opening(self.cells, mender.legs());
        if due > self.mending {
            let before = meter.nodes();
            match mender.advance(due - self.mending, meter)? {
                Progress::Paused => self.mending += meter.nodes() - before,
                progress => return Ok(progress),
            }
        }
        // A finish starts afresh, so it waits until it can be half as long as all before it.
        if 2 * finishing <= 3 * self.finishing {
            return Ok(Progress::Paused);
        }
        let (before, due) = (meter.nodes(), finishing - self.finishing);
        let late_start = mender.late_start(tuning::legs_back(self.finishes, mender.legs()));
        if let Some((pushes, late)) = late_start
            && let Progress::Found(rest) = finish(&late, due, meter)?
        {
            return Ok(Progress::Found([pushes, rest].concat()));
        }
        self.finishing += due.max(meter.nodes() - before);
        self.finishes += 1;
        Ok(Progress::Paused)
    }
}

/// Gives the solver some nodes from a late position. A proof there says nothing of the start.
fn finish(late: &Puzzle<'_>, nodes: u64, meter: &mut Meter<'_>) -> Result<Progress<Proof>, Stop> {
    let push = BestFirst::sound(late, Heading::Push, None, meter)?;
    // What others have spent does not make this position hard.
    let mut schedule = usual_schedule(late);
    schedule.hard_after += meter.nodes();
    Portfolio::new(late, push, None, schedule, meter)?.advance(nodes, meter)
}
