//! What a stroke on each of many squares would do to a level.

use std::hash::{DefaultHasher, Hash, Hasher};

use sokoforge_engine::{Draft, Level, Move, Square};
use sokoforge_ideas::{Intent, Ruling, Rulings};
use sokoforge_solver::{Meter, Options, Solution, Stop, Verdict};
use sokoforge_tasks::{Inquiry, Question};

use crate::Rating;
use crate::rate::estimated;
use crate::suggest::MOST_SQUARES;
use crate::suggest::edit::is_enclosed;
pub use crate::suggest::edit::with_piece_moved;
use crate::suggest::judge::{GROWTH, IMPROVING_PASSES, Judge, first_nodes};
use crate::suggest::original::CLAIM_NODES;
use crate::suggest::weigh::{decide, gain, rated, weigh};

/// A report is made after so many nodes, and one more for each effect in it.
const NODES_PER_REPORT: u64 = 5000;

/// What a change does to a level.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "wire", derive(serde::Serialize, serde::Deserialize))]
pub enum Effect {
    /// It can then not be played or solved, or is no longer enclosed.
    Breaks,
    /// Its idea held, and can then be bypassed.
    BreaksIdea,
    /// Its idea was bypassed, and then holds.
    RescuesIdea,
    /// Its difficulty falls by so many points.
    Easier(u8),
    /// Its difficulty stays, or it stays unsolvable.
    Same,
    /// Its difficulty rises by so many points.
    Harder(u8),
    /// It was unsolvable, and is then solvable.
    Repairs,
    /// The budget did not tell.
    Unknown,
}

/// The task of telling the [`Effect`] of each of some changes to a level.
///
/// ```
/// use sokoforge_assistant::{Effect, Trials, WhatIfTask};
/// use sokoforge_engine::{Draft, Level, Rules, Square};
/// use sokoforge_solver::{Limits, Monitor};
/// use sokoforge_tasks::Task;
///
/// let board = |diagram| Draft::from_diagram(diagram).ok_or("not a board");
/// let (level, square) = (Level::new(board("@$ .")?, Rules::Classic)?, Square::new(2, 0));
/// let trials = Trials::new(level, Default::default(), vec![(square, board("@$#.")?)]);
/// let task = WhatIfTask::new(trials, vec![], Limits::default());
/// assert_eq!(task.complete(&Monitor::default()).found, [(square, Effect::Breaks)]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub type WhatIfTask = Inquiry<Trials>;

/// A level, and what a brush would make of it at each of some squares.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "wire", derive(serde::Serialize, serde::Deserialize))]
pub struct Trials {
    /// Of the rest, which is large and often looked up.
    hash: u64,
    level: Level,
    intent: Intent,
    trials: Vec<(Square, Draft)>,
}

/// In the order of the trials. Once the task is done, every trial is here.
type Effects = Vec<(Square, Effect)>;

/// What is known of one trial.
#[derive(Clone, Default)]
struct Finding {
    effect: Option<Effect>,
    is_final: bool,
    solution: Option<Vec<Move>>,
}

/// The level that the trials are compared with.
struct Comparison<'a> {
    level: &'a Level,
    is_enclosed: bool,
    verdict: Verdict,
    lead: Option<Vec<Move>>,
    rating: Option<Rating>,
    rulings: Rulings,
    judge: Judge,
}

impl Hash for Trials {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(self.hash);
    }
}

impl Trials {
    /// The most wanted come first.
    pub fn new(level: Level, intent: Intent, trials: Vec<(Square, Draft)>) -> Self {
        let mut hasher = DefaultHasher::new();
        (&level, &intent).hash(&mut hasher);
        // Boards that differ at no trial's own square are rare, and comparing them tells them apart.
        for (square, draft) in &trials {
            (square, draft.get(*square)).hash(&mut hasher);
        }
        Self { hash: hasher.finish(), level, intent, trials }
    }

    /// A trial that is still open gets the effect `open`, or is left out.
    fn effects(&self, findings: &[Finding], open: Option<Effect>) -> Effects {
        let both = self.trials.iter().zip(findings);
        both.filter_map(|((square, _), it)| Some((*square, it.effect.or(open)?))).collect()
    }

    /// Each pass gives more nodes to the trials that the last one left open.
    fn judge_in_passes(
        &self,
        findings: &mut [Finding],
        leads: &[Vec<Move>],
        meter: &mut Meter<'_>,
        report: &mut dyn FnMut(Effects),
    ) -> Result<(), Stop> {
        let Self { level, intent, trials, .. } = self;
        let mut comparison = Comparison::new(level, intent, leads, meter);
        let (mut nodes, mut pass) = (first_nodes(comparison.lead.as_deref()), 0);
        let (mut next_report, mut has_news) = (0, false);
        while findings.iter().any(|finding| !finding.is_final) {
            pass += 1;
            for (index, (_, draft)) in trials.iter().enumerate() {
                let finding = &mut findings[index];
                if finding.is_final {
                    continue;
                }
                meter.charge(1)?;
                let before = finding.effect;
                comparison.judge(draft, finding, nodes, meter);
                finding.is_final |= finding.solution.is_some() && pass >= IMPROVING_PASSES;
                has_news |= finding.effect != before;
                if has_news && meter.nodes() >= next_report {
                    report(self.effects(findings, None));
                    next_report = meter.nodes() + NODES_PER_REPORT + findings.len() as u64;
                    has_news = false;
                }
            }
            nodes = nodes.saturating_mul(GROWTH);
            next_report = 0;
        }
        Ok(())
    }
}

impl<'a> Comparison<'a> {
    fn new(level: &'a Level, intent: &Intent, leads: &[Vec<Move>], meter: &mut Meter<'_>) -> Self {
        let mut verdict = decide(level, leads, u64::MAX, meter);
        let (mut lead, mut rating, mut rulings) =
            (leads.first().cloned(), None, Rulings::default());
        if let Verdict::Solved(solution) = &mut verdict {
            (*solution, rating) = weigh(level, solution.clone(), &|_| true, meter);
            lead = Some(solution.moves.clone());
            rulings = Rulings::of(level, intent.idea(level), lead.as_slice(), CLAIM_NODES, meter);
        }
        let judge = Judge::new(level, meter);
        Self { level, is_enclosed: is_enclosed(level), verdict, lead, rating, rulings, judge }
    }

    fn judge(&mut self, draft: &Draft, finding: &mut Finding, nodes: u64, meter: &mut Meter<'_>) {
        let settled = |effect| Finding { effect: Some(effect), is_final: true, solution: None };
        let trial = Level::new(draft.clone(), self.level.rules()).ok();
        let Some(trial) = trial.filter(|trial| !self.is_enclosed || is_enclosed(trial)) else {
            *finding = settled(Effect::Breaks);
            return;
        };
        // An estimate needs a short solution. An exact rating finds its own.
        let is_estimate = self.rating.is_some_and(|it| !it.is_exact);
        let own = self.rating.map_or(0, |it| it.score.pushes);
        let suffices = |found: &Solution| !is_estimate || found.score().pushes <= own;
        let lead = finding.solution.as_deref().or(self.lead.as_deref());
        *finding = match (self.judge.verdict(&trial, lead, nodes, &suffices, meter), &self.verdict)
        {
            (Verdict::Unknown(Stop::Nodes | Stop::Time | Stop::Cancelled), _) => return,
            (Verdict::Unknown(_), _) => settled(finding.effect.unwrap_or(Effect::Unknown)),
            (Verdict::Unsolvable(_), Verdict::Unsolvable(_)) => settled(Effect::Same),
            (Verdict::Unsolvable(_), _) => settled(Effect::Breaks),
            (Verdict::Solved(_), Verdict::Unsolvable(_)) => settled(Effect::Repairs),
            (Verdict::Solved(_), Verdict::Unknown(_)) => settled(Effect::Unknown),
            (Verdict::Solved(found), Verdict::Solved(_)) => {
                let (is_final, moves) =
                    (found.optimal.is_some() || suffices(&found), found.moves.clone());
                let effect = self.on_idea(&trial, &moves, nodes, meter);
                let effect = effect.or_else(|| self.on_difficulty(&trial, found, meter));
                Finding { effect, is_final, solution: Some(moves) }
            }
        };
    }

    fn on_idea(
        &self,
        trial: &Level,
        moves: &[Move],
        nodes: u64,
        meter: &mut Meter<'_>,
    ) -> Option<Effect> {
        let after = self.rulings.after(trial, moves, nodes.max(CLAIM_NODES / GROWTH), meter);
        if self
            .rulings
            .beside(&after)
            .any(|(old, new)| *old == Ruling::Holds && new.bypass().is_some())
        {
            return Some(Effect::BreaksIdea);
        }
        (self.rulings.bypasses().next().is_some() && after.all_hold())
            .then_some(Effect::RescuesIdea)
    }

    fn on_difficulty(
        &self,
        trial: &Level,
        found: Solution,
        meter: &mut Meter<'_>,
    ) -> Option<Effect> {
        let own = self.rating?;
        let gain = if own.is_exact {
            gain(own, rated(trial, found, meter).1?)
        } else if self.level.start().solved_by(&found.moves).is_some_and(|made| made == found.moves)
        {
            // Any difference is the optimiser's, and none of the trial's.
            0
        } else {
            gain(own, estimated(trial, &found.moves))
        };
        Some(match gain {
            0 => Effect::Same,
            1.. => Effect::Harder(gain as u8),
            _ => Effect::Easier(-gain as u8),
        })
    }
}

impl Question for Trials {
    type Found = Effects;

    fn size(&self) -> usize {
        let each = self.level.draft().tiles().len() + size_of::<(Square, Draft)>();
        (self.trials.len() + 1).saturating_mul(each)
    }

    fn search(
        &self,
        leads: &[Vec<Move>],
        options: &Options,
        so_far: &mut dyn FnMut(Effects),
    ) -> Effects {
        let mut findings = vec![Finding::default(); self.trials.len()];
        if self.level.draft().tiles().len() <= MOST_SQUARES {
            // Whichever limit ends the work, what is left open is unknown.
            _ = self.judge_in_passes(&mut findings, leads, &mut Meter::new(options), so_far);
        }
        self.effects(&findings, Some(Effect::Unknown))
    }

    fn is_whole(effects: &Effects) -> bool {
        effects.iter().all(|&(_, effect)| effect != Effect::Unknown)
    }

    fn stopped(&self, so_far: Option<Effects>, _: Stop) -> Effects {
        let mut known = so_far.unwrap_or_default().into_iter().peekable();
        let effect = |&(square, _): &(Square, Draft)| {
            known.next_if(|(at, _)| *at == square).unwrap_or((square, Effect::Unknown))
        };
        self.trials.iter().map(effect).collect()
    }
}
