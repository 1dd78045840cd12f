//! Every result on show is held against the board that it is shown for.

use std::collections::HashMap;

use sokoforge_assistant::{Effect, Rated, Rating, rate};
use sokoforge_engine::{Level, Move, Score};
use sokoforge_format::{Entry, Pack};
use sokoforge_solver::{Limits, Monitor, Verdict};

use super::{Before, NODE_LIMIT};
use crate::model::{Action, Command, Editor, Hint, SolveCommand, Standing};

#[derive(Default)]
pub(super) struct Results {
    /// From searches of the test's own.
    truth: HashMap<Level, Rated>,
    pub(super) tally: Tally,
}

/// How many of each were looked at.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Tally {
    pub(super) verdicts: usize,
    pub(super) ratings: usize,
    pub(super) suggestions: usize,
}

impl Results {
    pub(super) fn check(&mut self, action: &Action, before: &Before, editor: &Editor) {
        let (document, pack) = (&editor.document, editor.document.pack());
        let in_view = document.entry().ok().and_then(|entry| entry.certain_level().ok());
        self.check_verdict(in_view.as_ref(), editor);
        self.check_assistant(in_view.as_ref(), editor);
        for (event, ruling) in editor.ideas.analysis.iter().flat_map(|it| &it.intended) {
            if let Some((level, bypass)) = in_view.as_ref().zip(ruling.bypass()) {
                check_solves(level, bypass);
                assert!(!event.claim.is_met_by(level, bypass), "a bypass for another draft");
            }
        }
        for entry in pack.entries() {
            if let Some(rating) = editor.assistant.ratings.of(pack, entry.index()) {
                self.check_rating(&entry, rating);
            }
        }
        for version in editor.versions.of(document) {
            match version.standing() {
                Standing::Solvable(score) => {
                    self.check_score(&version.entry().level().unwrap(), score)
                }
                Standing::Unsolvable => self.check_unsolvable(&version.entry().level().unwrap()),
                _ => {}
            }
            if let Some(rating) = version.rating {
                self.check_rating(version.entry(), rating);
            }
        }
        if let Some(play) = editor.playing.play() {
            assert_eq!(Ok(&play.level), document.entry().unwrap().level().as_ref());
            if let Some(Hint::Moves(rest)) = play.hinted(&editor.checks) {
                assert!(play.game.position().clone().solved_by(&rest).is_some(), "a wrong hint");
            }
        }
        if matches!(
            action,
            Action::Poll | Action::Command(Command::Solver(SolveCommand::StopSolver))
        ) {
            check_gains(&Pack::parse(&before.text), pack);
        }
    }

    fn truth(&mut self, level: &Level) -> &Rated {
        let options = Limits::nodes(NODE_LIMIT).options(&Monitor::default());
        self.truth.entry(level.clone()).or_insert_with(|| rate(level, &[], &options))
    }

    fn check_verdict(&mut self, level: Option<&Level>, editor: &Editor) {
        let Some(verdict) = &editor.checks.verdicts.current else { return };
        let level = level.expect("a verdict on a draft that cannot be played");
        match verdict {
            Verdict::Solved(found) => check_solves(level, &found.moves),
            Verdict::Unsolvable(_) => self.check_unsolvable(level),
            Verdict::Unknown(_) => return,
        }
        self.tally.verdicts += 1;
    }

    fn check_unsolvable(&mut self, level: &Level) {
        assert!(!matches!(self.truth(level).verdict, Verdict::Solved(_)), "{level:?} is solvable");
    }

    fn check_score(&mut self, level: &Level, score: Score) {
        let truth = self.truth(level);
        assert!(!matches!(truth.verdict, Verdict::Unsolvable(_)), "{level:?} is unsolvable");
        if let Some(exact) = truth.rating.filter(|rating| rating.is_exact) {
            assert!(score.pushes >= exact.score.pushes, "{level:?} takes more than {score}");
        }
    }

    fn check_rating(&mut self, entry: &Entry, rating: Rating) {
        let level = entry.level().unwrap();
        self.check_score(&level, rating.score);
        if let Some(exact) = self.truth(&level).rating.filter(|it| it.is_exact && rating.is_exact) {
            assert_eq!(rating.difficulty, exact.difficulty, "the rating is not that of {level:?}");
            self.tally.ratings += 1;
        }
    }

    fn check_assistant(&mut self, level: Option<&Level>, editor: &Editor) {
        for offer in &editor.assistant.suggesting.offers {
            let (suggestion, level) = (&offer.suggestion, level.unwrap());
            assert!(
                suggestion.strokes.iter().all(|&(point, tile)| level.draft().get(point) != tile)
            );
            let (edited, _) = level.draft().painted(&suggestion.strokes).unwrap();
            assert_eq!(
                edited,
                suggestion.level.draft().trimmed(),
                "a suggestion for another draft"
            );
            assert_eq!(level.rules(), suggestion.level.rules());
            self.tally.suggestions += 1;
        }
        let effects = &editor.assistant.what_if.effects;
        if effects.iter().any(|(_, effect)| matches!(effect, Effect::Repairs)) {
            self.check_unsolvable(level.unwrap());
        }
    }
}

fn check_solves(level: &Level, moves: &[Move]) {
    let replayed = level.start().solved_by(moves);
    assert_eq!(replayed.as_deref(), Some(moves), "these moves are not for {level:?}");
}

/// What the optimiser stores in the background solves the level that it is stored in.
fn check_gains(old: &Pack, new: &Pack) {
    assert_eq!(old.len(), new.len());
    for (was, is) in old.entries().zip(new.entries()) {
        for list in is.move_lists() {
            if was.move_lists().iter().all(|it| it.letters() != list.letters()) {
                check_solves(&is.level().unwrap(), &list.moves());
            }
        }
    }
}
