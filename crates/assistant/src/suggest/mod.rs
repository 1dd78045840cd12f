//! Edits that repair a level, close a way round its idea, or make it harder, easier or smaller.
//!
//! ```text
//! edit        which single edits the level allows
//! judge       the verdict for each variant, from a table or from the solver
//! search      which variants are judged, and with how many nodes
//! shortlist   which of the solved ones are rated, and which of those are shown
//! ```

pub(crate) mod edit;
mod every_edit;
pub(crate) mod judge;
mod margin;
pub(crate) mod original;
mod search;
mod shortlist;
mod shrink;
mod task;
#[cfg(test)]
mod tests;
pub(crate) mod weigh;

use std::fmt;

use sokoforge_engine::{Level, Move, Point, Square, Tile};
use sokoforge_ideas::Intent;
use sokoforge_solver::{Meter, Options, Stop, Verdict};

pub use self::edit::Locks;
use self::edit::Site;
use self::every_edit::every_edit;
use self::original::Original;
use self::search::Search;
pub use self::task::{SuggestTask, Wished};

/// The most squares on a board whose variants are judged.
pub(crate) const MOST_SQUARES: usize = 10_000;
/// The most single edits that a level may allow.
const MOST_EDITS: usize = 200_000;

/// What edits are to achieve.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "wire", derive(serde::Serialize, serde::Deserialize))]
pub enum Aim {
    /// A solution, for a small change that keeps the difficulty.
    Solvable,
    /// No way round the level's idea.
    Idea,
    /// A higher difficulty.
    Harder,
    /// A lower difficulty, short of a trivial level.
    Easier,
    /// As little floor as a solution needs, however many edits that takes.
    Smaller,
}

/// What to suggest.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "wire", derive(serde::Serialize, serde::Deserialize))]
pub struct Wish {
    /// By default solvable if the level is not, else its idea if that is bypassed, and else harder.
    pub aim: Option<Aim>,
    /// The most edits in one suggestion. One edit adds, removes or moves a wall, lays or takes floor at the
    /// outer wall, or moves a box, a goal or the player. It leaves an enclosed level enclosed.
    pub edits: usize,
    /// The most suggestions. There are never more than 100.
    pub count: usize,
    /// What must stay.
    pub locks: Locks,
    /// No suggestion breaks a requirement that holds.
    pub intent: Intent,
    /// Asks instead for every edit of one wall or piece that the locks allow, whatever its outcome. The
    /// first [`Wish::count`] of them are rated.
    pub lists_all: bool,
}

/// An edited level.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "wire", derive(serde::Serialize, serde::Deserialize))]
pub struct Suggestion {
    /// The level, in the given one's rectangle unless its walls have moved out of that.
    pub level: Level,
    /// Where its first square is on the given board.
    pub corner: Point,
    /// What to paint on the given board, in reading order.
    pub strokes: Vec<(Point, Tile)>,
    /// Such as "Move the box from C3 to D3: 14 pushes, up from 9".
    pub description: String,
    /// Solved, unless [`Wish::lists_all`] is set.
    pub verdict: Verdict,
    /// What [`rate`](crate::rate) gives, if the level was rated.
    pub difficulty: Option<u8>,
}

/// What has been found.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "wire", derive(serde::Serialize, serde::Deserialize))]
pub struct Suggestions {
    /// What they achieve.
    pub aim: Aim,
    /// The best first.
    pub list: Vec<Suggestion>,
    /// The limit that ended the search before it had run its course.
    pub stop: Option<Stop>,
}

/// Why no search for edits was made.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[cfg_attr(feature = "wire", derive(serde::Serialize, serde::Deserialize))]
pub enum CannotSuggest {
    /// [`Wish::edits`] or [`Wish::count`] is 0.
    #[error("at least one edit and one suggestion must be allowed")]
    NothingAsked,
    /// No edit is left.
    #[error("everything that an edit could change is locked")]
    AllLocked,
    /// The board is too large, or has too many pieces.
    #[error(
        "the level is too large to try its edits: the most is {MOST_SQUARES} squares and {MOST_EDITS} \
         single edits, or fewer if all are to be listed"
    )]
    TooLarge,
    /// No edit adds a goal.
    #[error("the level has no goal, and no edit adds one")]
    NoGoal,
    /// Repairs were asked for.
    #[error("the level can already be solved, so there is nothing to repair")]
    AlreadySolvable,
    /// A bypass was to be closed.
    #[error("the level has no requirement, and no intended solution with a trick")]
    NoIdea,
    /// A bypass was to be closed.
    #[error("no way round the level's idea is known, so there is none to close")]
    NoBypass,
    /// The solution was to be kept.
    #[error("the level has no stored solution to keep")]
    NoSolution,
    /// The aim needs a solution to compare with.
    #[error("the level cannot be solved, so it must be repaired first")]
    Unsolvable,
    /// The level itself was not decided.
    #[error("it is not known whether the level itself can be solved: {0}")]
    Undecided(Stop),
}

impl Suggestion {
    /// The squares of the given board that change. New walls may also stand beyond its top and left.
    pub fn changes(&self) -> impl Iterator<Item = Square> {
        self.strokes.iter().filter_map(|(point, _)| point.square())
    }
}

impl Default for Wish {
    /// Ten suggestions of one edit each.
    fn default() -> Self {
        Self {
            aim: None,
            edits: 1,
            count: 10,
            locks: Locks::default(),
            intent: Intent::default(),
            lists_all: false,
        }
    }
}

/// What is done to the level, such as "make it harder".
impl fmt::Display for Aim {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Solvable => "make it solvable",
            Self::Idea => "close the bypass",
            Self::Harder => "make it harder",
            Self::Easier => "make it easier",
            Self::Smaller => "make it smaller",
        })
    }
}

/// Finds edits of a level, within the limits of `options`. `leads` are moves that solve it or once
/// did. `found` is called whenever the list has changed.
///
/// ```
/// use sokoforge_assistant::{Aim, Wish, suggest};
/// use sokoforge_engine::{Draft, Level, Rules};
/// use sokoforge_solver::Options;
///
/// let draft = Draft::from_diagram("#######\n#@ . $#\n#######").ok_or("not a board")?;
/// let level = Level::new(draft, Rules::Classic)?;
/// let repairs = suggest(&level, &[], &Wish::default(), &Options::default(), &mut |_| ())?;
/// assert_eq!(repairs.aim, Aim::Solvable);
/// assert_eq!(repairs.list[0].description, "Move the box from F2 to C2: solvable in 1 push");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn suggest(
    level: &Level,
    leads: &[Vec<Move>],
    wish: &Wish,
    options: &Options,
    found: &mut dyn FnMut(&Suggestions),
) -> Result<Suggestions, CannotSuggest> {
    check(level, wish, options)?;
    let mut meter = Meter::new(options);
    let wider = margin::around(level, wish);
    let (board, wish) = wider.as_ref().map_or((level, wish), |(board, wish)| (board, wish));
    let original = Original::study(board, wider.is_some(), leads, wish, &mut meter)?;
    let suggestions = match original.aim {
        _ if wish.lists_all => every_edit(&original, &mut meter),
        Aim::Smaller => shrink::shrink(&original, &mut meter),
        _ => return Ok(Search::new(&original, &mut meter).run(&mut meter, found)),
    };
    found(&suggestions);
    Ok(suggestions)
}

/// What can be refused without a search.
fn check(level: &Level, wish: &Wish, options: &Options) -> Result<(), CannotSuggest> {
    let squares = level.draft().tiles().len();
    if wish.edits == 0 || wish.count == 0 {
        return Err(CannotSuggest::NothingAsked);
    }
    if squares > MOST_SQUARES {
        return Err(CannotSuggest::TooLarge);
    }
    if level.goal_count() == 0 {
        return Err(CannotSuggest::NoGoal);
    }
    let site = Site::new(level, &wish.locks);
    let edits = site.most_edits();
    if edits > MOST_EDITS || (wish.lists_all && edits * squares > options.limits.memory_limit) {
        return Err(CannotSuggest::TooLarge);
    }
    let Locks { walls, goals, boxes, player, solution, squares } = &wish.locks;
    if *solution && wish.intent.solution.is_none() {
        return Err(CannotSuggest::NoSolution);
    }
    let has_locks = *walls || *goals || *boxes || *player || !squares.is_empty();
    if (has_locks && site.edits().is_empty()) || (*walls && wish.aim == Some(Aim::Smaller)) {
        return Err(CannotSuggest::AllLocked);
    }
    Ok(())
}
