//! Every single edit of a level, with its outcome.

use std::cmp::Reverse;

use sokoforge_engine::Level;
use sokoforge_solver::{Meter, Stop, Verdict};
use web_time::Instant;

use super::edit::{Edit, Site};
use super::judge::{GROWTH, IMPROVING_PASSES, Judge, first_nodes};
use super::original::Original;
use super::weigh::rated;
use super::{Aim, Suggestions};

/// Writing a board out takes up to this many times as long as making it.
const WRITING_COST: u32 = 3;

struct Trial {
    edit: Edit,
    level: Level,
    verdict: Verdict,
    difficulty: Option<u8>,
}

/// The solved edits come first, in the order of the aim, and the unsolvable ones last.
pub(super) fn every_edit(original: &Original<'_>, meter: &mut Meter<'_>) -> Suggestions {
    let (mut trials, cut) = untried(original, meter);
    let limit = judge_in_passes(original, &mut trials, meter).err();
    sort(&mut trials, original.aim);
    for trial in trials.iter_mut().take(original.count()) {
        if let Verdict::Solved(solution) = &mut trial.verdict
            && meter.charge(0).is_ok()
        {
            let (best, rating) = rated(&trial.level, solution.clone(), meter);
            (*solution, trial.difficulty) = (best, rating.map(|it| it.difficulty));
        }
    }
    // A rating may have found a shorter solution.
    sort(&mut trials, original.aim);
    let (mut list, mut stop) = (Vec::new(), cut);
    for Trial { edit, level, mut verdict, difficulty } in trials {
        if let Verdict::Unknown(reason) = &mut verdict {
            *reason = limit.unwrap_or(*reason);
            stop = Some(*reason);
        }
        list.push(original.suggestion(original.describe(&[edit]), level, verdict, difficulty));
    }
    Suggestions { aim: original.aim, list, stop }
}

/// A trial for each edit, or for as many as can be listed within the limit that is returned.
fn untried(original: &Original<'_>, meter: &mut Meter<'_>) -> (Vec<Trial>, Option<Stop>) {
    let (mut trials, started) = (Vec::new(), Instant::now());
    let most = meter.memory_limit() / original.level.draft().tiles().len().max(1);
    for edit in Site::new(original.level, &original.wish.locks).edits() {
        meter.hold_back(started.elapsed() * WRITING_COST);
        if meter.is_late() || trials.len() == most {
            return (trials, Some(if meter.is_late() { Stop::Time } else { Stop::Memory }));
        }
        let Some(level) = original.variant(&[edit]) else { continue };
        trials.push(Trial {
            edit,
            level,
            verdict: Verdict::Unknown(Stop::Nodes),
            difficulty: None,
        });
    }
    (trials, None)
}

fn sort(trials: &mut [Trial], aim: Aim) {
    trials.sort_by_cached_key(|trial| match &trial.verdict {
        Verdict::Solved(it) if aim == Aim::Easier => (0, it.score().pushes, Reverse(0)),
        Verdict::Solved(it) => (0, 0, Reverse(it.score().pushes)),
        Verdict::Unknown(_) => (1, 0, Reverse(0)),
        Verdict::Unsolvable(_) => (2, 0, Reverse(0)),
    });
}

/// Each pass gives more nodes to those that the last one left open. The first only asks for verdicts.
fn judge_in_passes(
    original: &Original<'_>,
    trials: &mut [Trial],
    meter: &mut Meter<'_>,
) -> Result<(), Stop> {
    let mut judge = Judge::new(original.level, meter);
    let mut nodes = first_nodes(original.lead.as_deref());
    for pass in 1.. {
        let mut is_idle = true;
        for trial in &mut *trials {
            let own = match &trial.verdict {
                Verdict::Unknown(Stop::Nodes) => None,
                Verdict::Solved(it) if it.optimal.is_none() && pass <= IMPROVING_PASSES => {
                    Some(&it.moves[..])
                }
                _ => continue,
            };
            meter.charge(0)?;
            let lead = own.or(original.lead.as_deref());
            trial.verdict = judge.verdict(&trial.level, lead, nodes, &|_| pass == 1, meter);
            is_idle = false;
        }
        if is_idle {
            break;
        }
        nodes = nodes.saturating_mul(GROWTH);
    }
    meter.charge(0)
}
