//! Whether a command can run now, and the reason if it cannot.

use super::{Command, Editor, Play, Scope, levels};

const NO_LEVEL: &str = "The pack has no level yet.";
const OPTIMISING: &str = "Optimising is under way. Wait for it, or stop it.";
const NO_VERDICT: &str = "The level has no verdict yet. Mend its findings first.";

impl Editor {
    pub(crate) fn is_enabled(&self, command: Command) -> bool {
        self.why_not(command).is_none()
    }

    /// Why a command cannot run now, in a sentence or two. `None` if it can.
    pub(crate) fn why_not(&self, command: Command) -> Option<&'static str> {
        use Command::*;
        if let Some(reason) = self.wrong_mode(command) {
            return Some(reason);
        }
        let Self { document, playing, checks, optimising, assistant, browser, .. } = self;
        let (index, levels, play) = (document.place().index, document.pack().len(), playing.play());
        if levels == 0 && needs_level(command) {
            return Some(NO_LEVEL);
        }
        let (is_first, is_last) = (index == 0, index + 1 >= levels);
        let is_searching = checks.is_busy() || optimising.is_running() || assistant.is_searching();
        let in_play = |holds: fn(&Play) -> bool| play.is_some_and(holds);
        let can_shift = |is_down| levels::can_shift(is_down, &browser.selection, document);
        Some(match command {
            _ if !command.exists_on(self.platform) => "That does not work here.",
            Undo if !document.can_undo() => "There is nothing to undo.",
            Redo if !document.can_redo() => "There is nothing to redo.",

            PreviousLevel if is_first && !browser.is_rearranged() => "This is the first level.",
            NextLevel if is_last && !browser.is_rearranged() => "This is the last level.",
            MoveLevelUp | MoveLevelDown | MoveLevelFirst | MoveLevelLast if browser.is_sorted() => {
                "The list is sorted, so the move would not show. Sort it by Order first."
            }
            MoveLevelUp | MoveLevelFirst if !can_shift(false) => {
                "The selection is at the top already."
            }
            MoveLevelDown | MoveLevelLast if !can_shift(true) => {
                "The selection is at the end already."
            }
            ApplySort if !browser.is_sorted() => "Sort the list first, beside its search field.",
            ApplySort if browser.sort.needs_ratings() && assistant.ratings.unrated > 0 => {
                "The order is not settled until the levels are rated. That is under way."
            }
            Import | EditPackDetails if document.is_run() => {
                "A warehouse run holds only its map and its moves. Save it as .sok first."
            }

            WatchBest if checks.best(document).is_none() => "No solution of this level is known.",
            KeepSolver if checks.solution().is_none() => "The solver has found no solution.",
            OptimiseLevel | OptimisePack if optimising.is_running() => OPTIMISING,
            OptimiseLevel | OptimisePack | SearchLonger if document.is_run() => {
                "A warehouse run has no solutions."
            }
            OptimiseLevel | SearchLonger if !checks.has_question() => NO_VERDICT,
            SearchLonger if checks.verdict.is_none() => "The solver is still searching.",
            SearchLonger if !checks.is_undecided() => "The solver has its verdict already.",
            StopSolver if !is_searching => "No search is running.",
            TakeSuggestion if assistant.suggesting.offers.is_empty() => {
                if assistant.suggesting.is_open {
                    "The assistant has no suggestion to take."
                } else {
                    "There is no suggestion to take. Open the assistant first."
                }
            }

            UndoMove if !playing.can_undo() => "There is no move to take back.",
            RedoMove | ToEnd if !playing.can_redo() => "There are no later moves.",
            OtherAttempt if !playing.has_other_attempt(document) => {
                "You have made no other attempt at this level."
            }
            Replay if in_play(|play| play.length() == 0) => "There are no moves to replay yet.",
            Hint if in_play(|play| play.level.goal_count() == 0) => "The level has no goals.",
            Hint if in_play(Play::is_solved) => "The level is solved already.",
            KeepMoves if !in_play(Play::is_solved) => "Solve the level first, to keep your moves.",
            UseAsStart if !playing.has_pulled() => "Pull a box first, to have a new start.",
            _ => return None,
        })
    }

    /// Of the commands that share a key, the one that is meant: one that can run, or else one that
    /// belongs to this mode.
    pub(crate) fn meant(&self, commands: impl Iterator<Item = Command>) -> Option<Command> {
        commands.min_by_key(|&it| (!self.is_enabled(it), self.wrong_mode(it).is_some()))
    }

    fn wrong_mode(&self, command: Command) -> Option<&'static str> {
        use Command::*;
        let playing = &self.playing;
        Some(match (command, command.scope()) {
            (Replay | Hint | KeepMoves, _) if playing.play().is_none() => {
                "That works in play. F5 plays the level."
            }
            (UseAsStart, _) if playing.pull().is_none() => "That works in pull mode. F6 starts it.",
            (Draw, _) if playing.is_drawing() => "You are drawing already.",
            (_, Scope::Moving) if playing.is_drawing() => {
                "That works in play (F5) and in pull mode (F6)."
            }
            (_, Scope::Drawing) if !playing.is_drawing() => {
                "That works while you draw. Esc goes back to drawing."
            }
            _ => return None,
        })
    }
}

fn needs_level(command: Command) -> bool {
    use Command::*;
    matches!(command, DuplicateLevel | DeleteLevel | MoveLevelUp | MoveLevelDown)
        || matches!(command, MoveLevelFirst | MoveLevelLast | CopyLevels | CutLevels | ApplySort)
        || matches!(command, SelectPreviousLevel | SelectNextLevel | SelectAllLevels)
        || command == Export
        || matches!(command, Copy | Cut | Erase | SelectAll | LockSquares | KeepVersion | CopyLink)
        || matches!(command, Turn(_) | WallIn | TrimWalls | Widen)
        || matches!(command, TogglePlay | TogglePull | WatchBest | KeepSolver | SearchLonger)
        || matches!(command, Verify | OptimiseLevel | OptimisePack)
}
