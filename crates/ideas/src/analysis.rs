//! All that can be said of a level's idea, the most urgent first.

use sokoforge_engine::{Claim, Level, Move, Score, Square};
use sokoforge_solver::{Meter, Metric, Options, Stop, Verdict, optimise};
use sokoforge_tasks::nodes;

use crate::checking::solution_in;
use crate::{KeyEvent, Role, Ruling, Trap, Trick, check, key_events, traps};

/// What is asked about a level.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "wire", derive(serde::Serialize, serde::Deserialize))]
pub struct Brief {
    /// The level.
    pub level: Level,
    /// Claims to rule on.
    pub requirements: Vec<Claim>,
    /// The designer's own solution, which an edit may have broken.
    pub intended: Option<Vec<Move>>,
    /// Whether to go on to forced events, traps and roles.
    pub is_whole: bool,
}

/// What was found.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "wire", derive(serde::Serialize, serde::Deserialize))]
pub struct Analysis {
    /// With the best solution that was found.
    pub verdict: Verdict,
    /// For each of the brief's, as far as they were reached.
    pub requirements: Vec<Ruling>,
    /// The key events of the intended solution, one for each manoeuvre.
    pub intended: Vec<(KeyEvent, Ruling)>,
    /// What is proved of every solution, the most surprising first.
    pub forced: Vec<KeyEvent>,
    /// The worst first.
    pub traps: Vec<Trap>,
    /// In reading order.
    pub roles: Vec<(Square, Role)>,
    /// Whether all is settled.
    pub is_complete: bool,
}

pub(crate) struct Analyst<'a> {
    pub(crate) level: &'a Level,
    /// Solutions of the level, the best first. Each bypass that is found joins them.
    pub(crate) known: Vec<Vec<Move>>,
    pub(crate) meter: Meter<'a>,
    pub(crate) is_complete: bool,
}

impl Analysis {
    pub(crate) fn unknown(stop: Stop) -> Self {
        Self {
            verdict: Verdict::Unknown(stop),
            requirements: Vec::new(),
            intended: Vec::new(),
            forced: Vec::new(),
            traps: Vec::new(),
            roles: Vec::new(),
            is_complete: false,
        }
    }
}

/// `leads` are moves that solve the level or once did. `report` gets the result so far after each part.
pub fn analyse(
    brief: &Brief,
    leads: &[Vec<Move>],
    options: &Options,
    report: &mut dyn FnMut(&Analysis),
) -> Analysis {
    let Brief { level, requirements, intended, is_whole } = brief;
    let leads: Vec<Vec<Move>> = intended.iter().chain(leads).cloned().collect();
    let mut analyst =
        Analyst { level, known: Vec::new(), meter: Meter::new(options), is_complete: true };
    let mut found = Analysis::unknown(Stop::Nodes);
    found.verdict = analyst.solve(&leads);
    for (claim, later) in requirements.iter().zip((1..=requirements.len() as u64).rev()) {
        let ruling = match found.verdict {
            Verdict::Unsolvable(_) => Ruling::Holds,
            _ => analyst.rule(level, claim, analyst.meter.nodes_left() / (later + 1)),
        };
        analyst.is_complete &= !matches!(ruling, Ruling::Unknown(_));
        found.requirements.push(ruling);
    }
    let Some(best) = analyst.known.first().cloned() else {
        found.is_complete = matches!(found.verdict, Verdict::Unsolvable(_));
        return found;
    };
    if let Some(moves) = intended {
        found.intended = analyst.rule_on_events(key_events(level, moves));
    }
    if *is_whole {
        report(&found);
        let mut events = key_events(level, &best);
        events.retain(|event| event.trick != Trick::Length);
        let ruled = found.intended.clone().into_iter().chain(analyst.rule_on_events(events));
        for (event, _) in
            ruled.filter(|(it, ruling)| *ruling == Ruling::Holds && it.trick != Trick::Length)
        {
            if found.forced.iter().all(|known| known.claim != event.claim) {
                found.forced.push(event);
            }
        }
        found.forced.sort_by_key(|event| event.trick);
        report(&found);
        let stop = analyst.meter.nodes() + analyst.meter.nodes_left() / 2;
        let (traps, has_all) = traps::beside(level, &best, &mut analyst.meter, stop);
        (found.traps, analyst.is_complete) = (traps, analyst.is_complete && has_all);
        report(&found);
        let held =
            requirements.iter().zip(&found.requirements).filter(|(_, it)| **it == Ruling::Holds);
        let foremost = found.forced.first().map(|event| &event.claim);
        let idea: Vec<Claim> = held.map(|(claim, _)| claim).chain(foremost).cloned().collect();
        found.roles = analyst.roles(&idea, &found.traps);
    }
    found.is_complete = analyst.is_complete;
    found
}

impl Analyst<'_> {
    /// A short solution has the fewest events that are not needed.
    fn solve(&mut self, leads: &[Vec<Move>]) -> Verdict {
        let start = self.level.start();
        self.known = leads.iter().filter_map(|moves| solution_in(self.level, moves)).collect();
        let mut improve = |nodes| {
            self.meter
                .search(nodes, |it| optimise(&start, leads, Metric::Pushes, it, &mut |_| ()))
                .verdict
        };
        let verdict = match improve(nodes::OUTLOOK) {
            Verdict::Unknown(_) => {
                self.meter.search(u64::MAX, |it| sokoforge_solver::solve(&start, it)).verdict
            }
            decided => decided,
        };
        if let Verdict::Solved(found) = &verdict {
            self.known.push(found.moves.clone());
        }
        self.known.sort_by_key(|moves| Score::of(moves));
        verdict
    }

    /// For the level, or for one that differs from it a little.
    pub(crate) fn rule(&mut self, level: &Level, claim: &Claim, nodes: u64) -> Ruling {
        let options = self.meter.part(nodes);
        let ruling = check(level, claim, &self.known, &options);
        _ = self.meter.charge(options.monitor.nodes());
        if let Some(bypass) = ruling
            .bypass()
            .filter(|it| level == self.level && !self.known.iter().any(|known| known == it))
        {
            self.known.push(bypass.into());
        }
        ruling
    }

    /// One for each manoeuvre: an event that holds, or else one that is unsettled, or else its first.
    fn rule_on_events(&mut self, events: Vec<KeyEvent>) -> Vec<(KeyEvent, Ruling)> {
        let mut ruled: Vec<(KeyEvent, Ruling)> = Vec::new();
        let nodes = self.meter.nodes_left() / (3 * events.len() as u64 + 1);
        for event in events {
            let same = ruled
                .iter()
                .position(|(it, _)| (it.trick, it.begins) == (event.trick, event.begins));
            if same.is_some_and(|same| ruled[same].1 == Ruling::Holds) {
                continue;
            }
            let ruling = self.rule(self.level, &event.claim, nodes);
            self.is_complete &= !matches!(ruling, Ruling::Unknown(_));
            match same {
                None => ruled.push((event, ruling)),
                Some(same) if ruling.bypass().is_none() => ruled[same] = (event, ruling),
                Some(_) => {}
            }
        }
        ruled
    }
}
