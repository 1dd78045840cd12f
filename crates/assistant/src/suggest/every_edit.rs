//! Every single edit of a level, with its outcome.

use std::cmp::Reverse;

use sokoforge_solver::{Stop, Verdict};

use super::edit::{Edit, Site, edited};
use super::judge::{GROWTH, Judge, first_nodes};
use super::original::Original;
use super::{Aim, Suggestions};
use crate::allowance::Allowance;

/// The solved edits come first, in the order of the aim, and the unsolvable ones last.
pub(super) fn every_edit(original: &Original<'_>, allowance: &mut Allowance<'_>) -> Suggestions {
    let edits = Site::new(original.level, &original.wish.locks).edits();
    let mut verdicts = vec![Verdict::Unknown(Stop::Nodes); edits.len()];
    let limit = judge_in_passes(original, &edits, &mut verdicts, allowance).err();
    let (mut list, mut stop) = (Vec::new(), None);
    for (edit, mut verdict) in edits.into_iter().zip(verdicts) {
        let Some(level) = edited(original.level, &[edit]) else { continue };
        if let Verdict::Unknown(reason) = &mut verdict {
            *reason = limit.unwrap_or(*reason);
            stop = Some(*reason);
        }
        list.push(original.suggestion(&[edit], level, verdict, None));
    }
    list.sort_by_cached_key(|suggestion| match &suggestion.verdict {
        Verdict::Solved(it) if original.aim == Aim::Easier => (0, it.score().pushes, Reverse(0)),
        Verdict::Solved(it) => (0, 0, Reverse(it.score().pushes)),
        Verdict::Unknown(_) => (1, 0, Reverse(0)),
        Verdict::Unsolvable(_) => (2, 0, Reverse(0)),
    });
    Suggestions { aim: original.aim, list, stop }
}

/// Each pass gives more nodes to those that the last one left open.
fn judge_in_passes(
    original: &Original<'_>,
    edits: &[Edit],
    verdicts: &mut [Verdict],
    allowance: &mut Allowance<'_>,
) -> Result<(), Stop> {
    let (mut judge, lead) = (Judge::new(original.level, allowance), original.lead.as_deref());
    let mut nodes = first_nodes(lead);
    let is_open = |verdict: &Verdict| *verdict == Verdict::Unknown(Stop::Nodes);
    while verdicts.iter().any(is_open) {
        for (edit, verdict) in edits.iter().zip(&mut *verdicts).filter(|(_, it)| is_open(it)) {
            allowance.spend(0)?;
            *verdict = match edited(original.level, &[*edit]) {
                Some(level) => judge.verdict(&level, lead, nodes, &|_| true, allowance),
                None => Verdict::Unknown(Stop::Failed),
            };
        }
        nodes = nodes.saturating_mul(GROWTH);
    }
    allowance.spend(0)
}
