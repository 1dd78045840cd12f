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
pub use self::leads::solve_from;
use self::near::Mender;
use crate::board::{Board, Puzzle};
use crate::guesses::GaveUp;
use crate::limits::{Meter, Options};
use crate::rules::BoxMove;
use crate::searches::{Exhaustion, Progress, Search, TurnResult};
use crate::solve::team::{Outcome, Team};
use crate::solve::{perform, report, verdict};
use crate::verdict::{Report, Solution, Stop, Verdict};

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
    let outcome = Team::on_position(&puzzle, position, meter, |team, meter| {
        match Near::open(team.puzzle(), stale, meter)? {
            Ok(pushes) => Ok(Outcome::Mended(pushes)),
            Err(Some(near)) => team.mending(Box::new(near), meter).run(meter),
            Err(None) => team.run(meter),
        }
    })?;
    let Outcome::Mended(pushes) = outcome else {
        return verdict(outcome, &puzzle, position, meter);
    };
    Ok(Verdict::Solved(Solution::mended(perform_near(&puzzle, position, &pushes, stale, meter)?)))
}

/// The near search alone, briefly. The engine has replayed what it returns.
pub(crate) fn search_near(
    board: &Board,
    position: &Position,
    stale: &[Move],
    meter: &mut Meter<'_>,
) -> Result<Option<Vec<Move>>, Stop> {
    let puzzle = Puzzle::new(board, &position.draft(), position.player());
    let Some(mut mender) = mender(&puzzle, stale, meter)? else { return Ok(None) };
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

/// `None` too if its tables would not fit.
fn mender<'a>(
    puzzle: &'a Puzzle<'a>,
    stale: &[Move],
    meter: &mut Meter<'_>,
) -> Result<Option<Mender<'a>>, Stop> {
    match Mender::new(puzzle, stale, meter) {
        Err(Stop::Memory) => Ok(None),
        mender => mender,
    }
}

/// The near search as one of a team, with the solver's tries from where it has got to.
struct Near<'a> {
    mender: Mender<'a>,
    /// The nodes that each of the two has spent.
    mending: u64,
    finishing: u64,
    finishes: usize,
}

impl<'a> Near<'a> {
    /// Gives it the nodes that it has to itself. Returns what it found, or else itself if it can go on.
    fn open(
        puzzle: &'a Puzzle<'a>,
        stale: &[Move],
        meter: &mut Meter<'_>,
    ) -> Result<Result<Vec<BoxMove>, Option<Self>>, Stop> {
        let Some(mut mender) = mender(puzzle, stale, meter)? else { return Ok(Err(None)) };
        match mender.advance(tuning::opening(puzzle.board.len(), mender.legs()), meter) {
            Ok(Progress::Found(pushes)) => Ok(Ok(pushes)),
            Ok(Progress::Paused) => {
                Ok(Err(Some(Self { mender, mending: 0, finishing: 0, finishes: 0 })))
            }
            Ok(Progress::Exhausted(GaveUp)) | Err(Stop::Memory) => Ok(Err(None)),
            Err(stop) => Err(stop),
        }
    }
}

impl Search for Near<'_> {
    fn take_turn(&mut self, nodes: u64, meter: &mut Meter<'_>) -> TurnResult {
        let finishing = tuning::finishing(self.mending, self.mender.stops_short());
        // A finish starts afresh, so it waits until it can be half as long as all before it.
        if 2 * finishing <= 3 * self.finishing {
            let (before, progress) = (meter.nodes(), self.mender.advance(nodes, meter)?);
            self.mending += meter.nodes() - before;
            return Ok(progress.map(|GaveUp| Exhaustion::GaveUp));
        }
        let due = finishing - std::mem::replace(&mut self.finishing, finishing);
        let due = due.min(tuning::LONGEST_FINISH);
        let legs_back = tuning::legs_back(self.finishes, self.mender.legs());
        self.finishes += 1;
        let Some((pushes, late)) = self.mender.late_start(legs_back) else {
            return Ok(Progress::Paused);
        };
        // A proof there says nothing of the start.
        let finish = |meter: &mut Meter<'_>| Team::new(&late, meter)?.run(meter);
        Ok(match meter.within(due, finish)? {
            Some(Outcome::Found(rest)) => Progress::Found([pushes, rest].concat()),
            _ => Progress::Paused,
        })
    }

    /// A finish may take as much again.
    fn bytes(&self) -> usize {
        2 * self.mender.bytes()
    }
}
