//! Reads the level in a screenshot of any Sokoban game, with no knowledge of its art.
//!
//! [`read`] guesses grids from the edges that recur (`grid`), sorts each grid's squares by look
//! (`sheet`), finds the areas that some looks enclose (`room`, `walls`), and names the looks inside
//! by what a level must be (`naming`). All evidence is weighed on one scale (`cost`), and the solver
//! has the last word (`study`). Whatever came a close second is a [`Doubt`].

mod canvas;
mod cost;
mod doubt;
mod grid;
mod groups;
mod guess;
mod merit;
mod naming;
mod patch;
mod reading;
mod room;
mod screenshot;
mod search;
mod sheet;
mod study;
mod task;
#[cfg(test)]
mod tests;
mod walls;

use sokoforge_solver::Monitor;

use self::canvas::Canvas;
pub use self::doubt::Doubt;
pub use self::grid::Grid;
use self::grid::SMALLEST_SQUARE;
pub use self::reading::{Reading, Unsure, players_area};
pub use self::screenshot::Screenshot;
pub use self::task::CaptureTask;

/// Why a picture gives no level.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[cfg_attr(feature = "wire", derive(serde::Serialize, serde::Deserialize))]
pub enum NoBoard {
    /// Three squares of the smallest size would not fit along a side.
    #[error("no board was found: the picture is too small to hold one")]
    TooSmall,
    /// It is blank, or nearly.
    #[error("no board was found: nothing in the picture repeats as squares do")]
    NoGrid,
    /// On no grid do squares enclose others.
    #[error("no board was found: nothing in the picture looks like floor with walls all round it")]
    NoRoom,
    /// What is enclosed is not like a level.
    #[error("no board was found: no walled area holds what looks like a player, boxes and goals")]
    NoLevel,
    /// The work was cancelled, or has met a bug.
    #[error("reading the picture broke off, perhaps for lack of memory")]
    Stopped,
}

/// Finds the board in a picture. The result is the same on every run.
pub fn read(screenshot: &Screenshot, monitor: &Monitor) -> Result<Reading, NoBoard> {
    let reading = search::read(&canvas_of(screenshot)?, monitor);
    if monitor.is_cancelled() { Err(NoBoard::Stopped) } else { reading }
}

/// Reads the squares of a grid that a person has placed, which it may nudge onto the picture's own. If
/// they make no level, all are called floor, and still know which others look alike.
pub fn read_on(screenshot: &Screenshot, grid: Grid, monitor: &Monitor) -> Result<Reading, NoBoard> {
    let reading = search::read_on(&canvas_of(screenshot)?, grid, monitor);
    if monitor.is_cancelled() { Err(NoBoard::Stopped) } else { Ok(reading) }
}

fn canvas_of(screenshot: &Screenshot) -> Result<Canvas, NoBoard> {
    let is_large_enough =
        screenshot.size().iter().all(|&side| side as f32 >= 3.0 * SMALLEST_SQUARE);
    is_large_enough.then(|| Canvas::new(screenshot)).ok_or(NoBoard::TooSmall)
}
