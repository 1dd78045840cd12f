//! How hard the level would be that starts where pull mode has got to.

use sokoforge_assistant::tasks::Search;
use sokoforge_assistant::{RateTask, Rating};
use sokoforge_engine::Level;
use sokoforge_solver::Limits;
use sokoforge_tasks::nodes;

use super::Situation;
use super::asking::Asking;

#[derive(Default)]
pub(crate) struct Pulled {
    /// With the score of the shortest solution.
    pub(crate) rating: Option<Rating>,
    asked: Option<(Level, Asking<RateTask>)>,
}

impl Pulled {
    pub(super) fn search(&self) -> Option<Search> {
        self.asked.as_ref()?.1.wanted()
    }

    pub(super) fn update(&mut self, situation: &Situation<'_>) {
        let Some(game) = situation.pulled else { return *self = Self::default() };
        if self.asked.as_ref().is_none_or(|(level, _)| level.draft() != game.board()) {
            let rules = situation.document.entry().ok().and_then(|entry| entry.rules().ok());
            let level = rules.and_then(|rules| Level::new(game.board().clone(), rules).ok());
            let ask = |level: Level| {
                let task =
                    RateTask::new(level.clone(), vec![game.solution()], Limits::nodes(nodes::RATE));
                (level, Asking::new(task))
            };
            *self = Self { rating: None, asked: level.map(ask) };
        }
        if let Some(outcome) =
            self.asked.as_mut().and_then(|(_, it)| it.news(situation.checks.agenda()))
        {
            self.rating = outcome.rated.rating;
        }
    }
}
