//! What a stroke on each of many squares would do to a level.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Arc;

use sokoforge_engine::{Draft, Level, Move, Square};
use sokoforge_ideas::{Intent, Ruling, Rulings};
use sokoforge_solver::{Limits, Monitor, Solution, Stop, Verdict};
use sokoforge_tasks::{Allowance, Task};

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
/// use sokoforge_assistant::{Effect, WhatIfTask};
/// use sokoforge_engine::{Draft, Level, Rules, Square};
/// use sokoforge_solver::{Limits, Monitor};
/// use sokoforge_tasks::Task;
///
/// let board = |diagram| Draft::from_diagram(diagram).ok_or("not a board");
/// let (level, square) = (Level::new(board("@$ .")?, Rules::Classic)?, Square::new(2, 0));
/// let task = WhatIfTask::new(level, Default::default(), vec![], vec![(square, board("@$#.")?)], Limits::default());
/// assert_eq!(task.complete(&Monitor::default()).effects, [(square, Effect::Breaks)]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[cfg_attr(feature = "wire", derive(serde::Serialize, serde::Deserialize))]
pub struct WhatIfTask {
    question: Arc<Trials>,
    leads: Arc<[Vec<Move>]>,
    budget: Limits,
}

/// What tasks that share an outcome have in common.
#[derive(Debug, PartialEq, Eq)]
#[cfg_attr(feature = "wire", derive(serde::Serialize, serde::Deserialize))]
pub struct Trials {
    /// Of the rest, which is large and often looked up.
    hash: u64,
    level: Level,
    intent: Intent,
    trials: Vec<(Square, Draft)>,
}

/// What a [`WhatIfTask`] has found so far.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "wire", derive(serde::Serialize, serde::Deserialize))]
pub struct WhatIfOutcome {
    /// In the order of the trials. Once the task is done, every trial is here.
    pub effects: Vec<(Square, Effect)>,
    /// Whether the search has ended.
    pub is_done: bool,
    budget: Limits,
    had_leads: bool,
}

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

impl WhatIfTask {
    /// Each of the `trials` is what the brush would make of the level at a square. The most wanted
    /// come first. `leads` are moves that solve the level or once did.
    pub fn new(
        level: Level,
        intent: Intent,
        leads: Vec<Vec<Move>>,
        trials: Vec<(Square, Draft)>,
        budget: Limits,
    ) -> Self {
        let mut hasher = DefaultHasher::new();
        (&level, &intent).hash(&mut hasher);
        // Boards that differ at no trial's own square are rare, and comparing them tells them apart.
        for (square, draft) in &trials {
            (square, draft.get(*square)).hash(&mut hasher);
        }
        let question = Arc::new(Trials { hash: hasher.finish(), level, intent, trials });
        Self { question, leads: leads.into(), budget }
    }

    fn outcome(&self, findings: &[Finding], is_done: bool) -> WhatIfOutcome {
        let mut effects = Vec::new();
        for ((square, _), finding) in self.question.trials.iter().zip(findings) {
            if is_done || finding.effect.is_some() {
                effects.push((*square, finding.effect.unwrap_or(Effect::Unknown)));
            }
        }
        WhatIfOutcome { effects, is_done, budget: self.budget, had_leads: !self.leads.is_empty() }
    }

    /// Each pass gives more nodes to the trials that the last one left open.
    fn judge_in_passes(
        &self,
        findings: &mut [Finding],
        allowance: &mut Allowance<'_>,
        report: &mut dyn FnMut(WhatIfOutcome),
    ) -> Result<(), Stop> {
        let Trials { level, intent, trials, .. } = &*self.question;
        let mut comparison = Comparison::new(level, intent, &self.leads, allowance);
        let (mut nodes, mut pass) = (first_nodes(comparison.lead.as_deref()), 0);
        let (mut next_report, mut has_news) = (0, false);
        while findings.iter().any(|finding| !finding.is_final) {
            pass += 1;
            for (index, (_, draft)) in trials.iter().enumerate() {
                let finding = &mut findings[index];
                if finding.is_final {
                    continue;
                }
                allowance.spend(1)?;
                let before = finding.effect;
                comparison.judge(draft, finding, nodes, allowance);
                finding.is_final |= finding.solution.is_some() && pass >= IMPROVING_PASSES;
                has_news |= finding.effect != before;
                if has_news && allowance.nodes() >= next_report {
                    report(self.outcome(findings, false));
                    next_report = allowance.nodes() + NODES_PER_REPORT + findings.len() as u64;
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
    fn new(
        level: &'a Level,
        intent: &Intent,
        leads: &[Vec<Move>],
        allowance: &mut Allowance<'_>,
    ) -> Self {
        let mut verdict = decide(level, leads, u64::MAX, allowance);
        let (mut lead, mut rating, mut rulings) =
            (leads.first().cloned(), None, Rulings::default());
        if let Verdict::Solved(solution) = &mut verdict {
            (*solution, rating) = weigh(level, solution.clone(), &|_| true, allowance);
            lead = Some(solution.moves.clone());
            rulings =
                Rulings::of(level, intent.idea(level), lead.as_slice(), CLAIM_NODES, allowance);
        }
        let judge = Judge::new(level, allowance);
        Self { level, is_enclosed: is_enclosed(level), verdict, lead, rating, rulings, judge }
    }

    fn judge(
        &mut self,
        draft: &Draft,
        finding: &mut Finding,
        nodes: u64,
        allowance: &mut Allowance<'_>,
    ) {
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
        *finding =
            match (self.judge.verdict(&trial, lead, nodes, &suffices, allowance), &self.verdict) {
                (Verdict::Unknown(Stop::Nodes | Stop::Time | Stop::Cancelled), _) => return,
                (Verdict::Unknown(_), _) => settled(finding.effect.unwrap_or(Effect::Unknown)),
                (Verdict::Unsolvable(_), Verdict::Unsolvable(_)) => settled(Effect::Same),
                (Verdict::Unsolvable(_), _) => settled(Effect::Breaks),
                (Verdict::Solved(_), Verdict::Unsolvable(_)) => settled(Effect::Repairs),
                (Verdict::Solved(_), Verdict::Unknown(_)) => settled(Effect::Unknown),
                (Verdict::Solved(found), Verdict::Solved(_)) => {
                    let (is_final, moves) =
                        (found.optimal.is_some() || suffices(&found), found.moves.clone());
                    let effect = self.on_idea(&trial, &moves, nodes, allowance);
                    let effect = effect.or_else(|| self.on_difficulty(&trial, found, allowance));
                    Finding { effect, is_final, solution: Some(moves) }
                }
            };
    }

    fn on_idea(
        &self,
        trial: &Level,
        moves: &[Move],
        nodes: u64,
        allowance: &mut Allowance<'_>,
    ) -> Option<Effect> {
        let after = self.rulings.after(trial, moves, nodes.max(CLAIM_NODES / GROWTH), allowance);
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
        allowance: &mut Allowance<'_>,
    ) -> Option<Effect> {
        let own = self.rating?;
        let gain = if own.is_exact {
            gain(own, rated(trial, found, allowance).1?)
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

impl Task for WhatIfTask {
    type Key = Arc<Trials>;
    type Outcome = WhatIfOutcome;

    fn key(&self) -> Arc<Trials> {
        Arc::clone(&self.question)
    }

    fn budget(&self) -> Limits {
        self.budget
    }

    fn size(&self) -> usize {
        let Trials { level, trials, .. } = &*self.question;
        (trials.len() + 1)
            .saturating_mul(level.draft().tiles().len() + size_of::<(Square, Draft)>())
    }

    fn run(
        &self,
        _: Option<WhatIfOutcome>,
        monitor: &Monitor,
        report: &mut dyn FnMut(WhatIfOutcome),
    ) {
        let options = self.budget.options(monitor);
        let mut findings = vec![Finding::default(); self.question.trials.len()];
        if self.question.level.draft().tiles().len() <= MOST_SQUARES {
            // Whichever limit ends the work, what is left open is unknown.
            _ = self.judge_in_passes(&mut findings, &mut Allowance::new(&options), report);
        }
        report(self.outcome(&findings, true));
    }

    fn is_answered_by(&self, outcome: &WhatIfOutcome) -> bool {
        let has_had_as_much =
            outcome.budget.covers(self.budget) && (outcome.had_leads || self.leads.is_empty());
        let is_whole = || outcome.effects.iter().all(|&(_, effect)| effect != Effect::Unknown);
        outcome.is_done && (has_had_as_much || is_whole())
    }

    fn stopped(&self, known: Option<WhatIfOutcome>, _: Stop) -> WhatIfOutcome {
        let mut known = known.map(|it| it.effects).unwrap_or_default().into_iter().peekable();
        let finding = |(square, _): &(Square, Draft)| {
            let effect = known.next_if(|(at, _)| at == square).map(|(_, effect)| effect);
            Finding { effect, ..Finding::default() }
        };
        self.outcome(&self.question.trials.iter().map(finding).collect::<Vec<_>>(), true)
    }
}
