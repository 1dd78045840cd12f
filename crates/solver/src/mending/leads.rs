//! Choosing among leads: old solutions, which solve a position or did so before an edit.

use std::cmp::Reverse;

use sokoforge_engine::{Move, Position, Score};

use super::{decide_near, mend, search_near, tuning};
use crate::board::Board;
use crate::limits::{Meter, Options};
use crate::solve::{decide, report};
use crate::verdict::{Metric, Report, Solution, Stop, Verdict};

/// Leads that are yet to be tried. In each list the last goes first.
pub(crate) struct Leads {
    working: Vec<Vec<Move>>,
    stale: Vec<Vec<Move>>,
}

/// Decides a position with the help of `leads`: moves that solve it or once did, the likeliest first.
/// It takes the best that works, or else one that is mended, or else searches afresh.
pub fn solve_from(position: &Position, leads: &[Vec<Move>], options: &Options) -> Report {
    let Leads { mut working, stale } = Leads::new(position, leads.iter().rev(), Metric::Pushes);
    if let Some(moves) = working.pop() {
        return Report { verdict: Verdict::Solved(Solution::new(moves)), nodes: 0 };
    }
    let (mut meter, count) = (Meter::new(options), stale.len().min(tuning::MOST_LEADS));
    // A mend that succeeds is mostly quick, so each lead has a brief turn before one has the rest.
    if count > 1 {
        let brief = options.limits.divided_by(2 * count as u32).at_most(tuning::LEAD_NODES);
        for lead in stale.iter().rev().take(count) {
            let Report { verdict, nodes } = mend(position, lead, &brief.options(&options.monitor));
            _ = meter.charge(nodes);
            if !matches!(verdict, Verdict::Unknown(_)) {
                return Report { verdict, nodes: meter.nodes() };
            }
        }
    }
    let rest = meter.left().options(&options.monitor);
    let Report { verdict, nodes } = report(position, None, &rest, |board, meter| {
        decide_from(board, position, stale.last(), meter)
    });
    Report { verdict, nodes: meter.nodes() + nodes }
}

impl Leads {
    /// Those that work are sorted by `metric`. Otherwise, and among equals, a later one goes first.
    fn new<'a>(
        position: &Position,
        leads: impl Iterator<Item = &'a Vec<Move>>,
        metric: Metric,
    ) -> Self {
        let (mut working, mut stale) = (Vec::new(), Vec::new());
        for lead in leads {
            match position.clone().solved_by(lead) {
                Some(moves) => working.push(moves),
                None => stale.push(lead.clone()),
            }
        }
        working.sort_by_key(|moves| Reverse(metric.order(Score::of(moves))));
        Self { working, stale }
    }

    /// For the optimiser, to which the shortest stale lead is worth most. It also returns the leads that
    /// were not tried, with the most promising last.
    pub(crate) fn decide_shortest(
        board: &Board,
        position: &Position,
        leads: &[Vec<Move>],
        metric: Metric,
        meter: &mut Meter<'_>,
    ) -> Result<(Verdict, Vec<Vec<Move>>), Stop> {
        let Self { mut working, mut stale } = Self::new(position, leads.iter(), metric);
        stale.sort_by_key(|moves| Reverse(metric.order(Score::of(moves))));
        let mut found = working.pop().map(Solution::new);
        while found.is_none()
            && stale.len() > 1
            && let Some(lead) = stale.pop()
        {
            found = search_near(board, position, &lead, meter)?.map(Solution::mended);
        }
        let verdict = match found {
            Some(solution) => Verdict::Solved(solution),
            None => decide_from(board, position, stale.pop().as_ref(), meter)?,
        };
        Ok((verdict, [stale, working].concat()))
    }
}

fn decide_from(
    board: &Board,
    position: &Position,
    stale: Option<&Vec<Move>>,
    meter: &mut Meter<'_>,
) -> Result<Verdict, Stop> {
    match stale {
        Some(lead) => decide_near(board, position, lead, meter),
        None => decide(board, position, meter),
    }
}
