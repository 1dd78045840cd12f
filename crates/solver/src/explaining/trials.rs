//! Whether some of a level's boxes or goals are lost by themselves. A group that is in place at the
//! start is not, since the push that must be made may be another box's.

use sokoforge_engine::{Level, Rules, Square, Tile};

use super::tuning;
use crate::board::analysis::Analysis;
use crate::board::{Board, Puzzle};
use crate::limits::Meter;
use crate::searches::{Config, Exhaustion, Progress, groups};
use crate::solve::team::{Outcome, Team};
use crate::solve::{decide, prepare};
use crate::verdict::{Stop, Verdict};

/// Whether these boxes of a classic level cannot all reach goals, with the others gone.
pub(super) fn are_boxes_lost(
    level: &Level,
    group: &[Square],
    meter: &mut Meter<'_>,
) -> Result<bool, Stop> {
    let whole = level.draft();
    if group.iter().all(|&square| whole.get(square).is_goal()) {
        return Ok(false);
    }
    meter.spend(tuning::setting_up(whole.tiles().len()))?;
    let (mut draft, player) = (whole.clone(), level.player());
    for square in whole.find(Tile::has_box).filter(|at| group.binary_search(at).is_err()) {
        draft.set(square, whole.get(square).emptied());
    }
    let analysis = Analysis::of(&draft, player, Rules::Classic, 0);
    if analysis.has_too_many_stuck() {
        return Ok(true);
    }
    let Some(board) = Board::for_group(&draft, player, &analysis) else { return Ok(true) };
    let puzzle = Puzzle::new(&board, &draft, player);
    Ok(matches!(Team::new(&puzzle, meter)?.run(meter)?, Outcome::Lost(_)))
}

/// Some boxes of a classic level that stand close together and are lost, if so many nodes find any.
pub(super) fn lost_neighbours(
    level: &Level,
    nodes: u64,
    meter: &mut Meter<'_>,
) -> Option<Vec<Square>> {
    let board = prepare(&level.start()).ok()?;
    let puzzle = Puzzle::new(&board, level.draft(), level.player());
    let config = Some(groups::FROM_THE_START).filter(|config| config.suits(&puzzle))?;
    match meter.within(nodes, |meter| config.start(&puzzle, meter)?.take_turn(u64::MAX, meter)) {
        Ok(Some(Progress::Exhausted(Exhaustion::Proved(proof)))) => {
            Some(proof.squares).filter(|it| !it.is_empty())
        }
        _ => None,
    }
}

/// Whether these goals cannot be covered at once, with all the boxes there.
pub(super) fn are_goals_lost(
    level: &Level,
    group: &[Square],
    meter: &mut Meter<'_>,
) -> Result<bool, Stop> {
    let whole = level.draft();
    if group.iter().all(|&square| whole.get(square).has_box()) {
        return Ok(false);
    }
    meter.spend(tuning::setting_up(whole.tiles().len()))?;
    let mut draft = whole.clone();
    for square in whole.find(Tile::is_goal).filter(|at| group.binary_search(at).is_err()) {
        draft.set(square, Tile::with(whole.get(square).piece(), false));
    }
    let start = Level::new(draft, level.rules()).map_err(|_| Stop::Failed)?.start();
    let Ok(board) = prepare(&start) else { return Ok(true) };
    Ok(matches!(decide(&board, &start, meter)?, Verdict::Unsolvable(_)))
}
