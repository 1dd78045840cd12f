//! Edits that repair a level, or make it harder or easier.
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
pub(crate) mod original;
mod search;
mod shortlist;
mod table;
mod task;
#[cfg(test)]
mod tests;

use std::fmt;

use sokoforge_engine::{Level, Move, Square};
use sokoforge_solver::{Options, Stop, Verdict};

pub use self::edit::Locks;
use self::edit::Site;
use self::every_edit::every_edit;
use self::original::Original;
use self::search::Search;
pub use self::task::{SuggestOutcome, SuggestTask};
use sokoforge_solver::tasks::Allowance;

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
    /// More pushes and a higher difficulty.
    Harder,
    /// Fewer pushes and a lower difficulty, short of a trivial level.
    Easier,
}

/// What to suggest.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "wire", derive(serde::Serialize, serde::Deserialize))]
pub struct Wish {
    /// By default, solvable if the level is not, and else harder.
    pub aim: Option<Aim>,
    /// The most edits in one suggestion. One edit adds or removes a wall, or moves a box, a goal or
    /// the player. It leaves an enclosed level enclosed.
    pub edits: usize,
    /// The most suggestions. There are never more than 100.
    pub count: usize,
    /// What must stay.
    pub locks: Locks,
    /// Asks instead for every single edit that the locks allow, whatever its outcome. The first
    /// [`Wish::count`] of them are rated.
    pub lists_all: bool,
}

/// An edited level.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "wire", derive(serde::Serialize, serde::Deserialize))]
pub struct Suggestion {
    /// The level, in the same rectangle as the given one.
    pub level: Level,
    /// The squares that differ, in reading order.
    pub changes: Vec<Square>,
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
    /// The aim needs a solution to compare with.
    #[error("the level cannot be solved, so it must be repaired before it is made {0}")]
    Unsolvable(Aim),
    /// The level itself was not decided.
    #[error("it is not known whether the level itself can be solved: {0}")]
    Undecided(Stop),
}

impl Wish {
    /// With this aim, whatever the level's verdict.
    pub fn with_aim(self, aim: Aim) -> Self {
        Self { aim: Some(aim), ..self }
    }

    /// With up to so many edits in one suggestion.
    pub fn with_edits(self, edits: usize) -> Self {
        Self { edits, ..self }
    }

    /// For up to so many suggestions.
    pub fn with_count(self, count: usize) -> Self {
        Self { count, ..self }
    }

    /// With what must stay as it is.
    pub fn with_locks(self, locks: Locks) -> Self {
        Self { locks, ..self }
    }
}

impl Default for Wish {
    /// Ten suggestions of one edit each.
    fn default() -> Self {
        Self { aim: None, edits: 1, count: 10, locks: Locks::default(), lists_all: false }
    }
}

impl fmt::Display for Aim {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Solvable => "solvable",
            Self::Harder => "harder",
            Self::Easier => "easier",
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
    let mut allowance = Allowance::new(options);
    let original = Original::study(level, leads, wish, &mut allowance)?;
    let suggestions = if wish.lists_all {
        let suggestions = every_edit(&original, &mut allowance);
        found(&suggestions);
        suggestions
    } else {
        Search::new(&original, &mut allowance).run(&mut allowance, found)
    };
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
    if edits > MOST_EDITS || (wish.lists_all && edits * squares > options.memory_limit) {
        return Err(CannotSuggest::TooLarge);
    }
    let Locks { walls, goals, boxes, player, squares } = &wish.locks;
    let has_locks = *walls || *goals || *boxes || *player || !squares.is_empty();
    if has_locks && site.edits().is_empty() {
        return Err(CannotSuggest::AllLocked);
    }
    Ok(())
}
