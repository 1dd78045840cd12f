//! Play and pull mode.

use super::{NO_LEVEL, Part, Row};
use crate::model::{Done, Editor, Play};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum PlayCommand {
    TogglePlay,
    TogglePull,
    Draw,
    UndoMove,
    RedoMove,
    Restart,
    ToEnd,
    Replay,
    Hint,
    OtherAttempt,
    KeepMoves,
    KeepIntended,
    UseAsStart,
}

impl Part for PlayCommand {
    const ROWS: &[Row<Self>] = &[
        Row::everywhere(Self::TogglePlay, "Play", &["F5"]),
        Row::everywhere(Self::TogglePull, "Pull", &["F6"]),
        Row::moving(Self::Draw, "Draw", &["Escape"]),
        Row::moving(Self::UndoMove, "Undo move", &["Backspace", "Ctrl+Z"]),
        Row::moving(Self::RedoMove, "Redo move", &["Ctrl+Shift+Z", "Ctrl+Y"]),
        Row::moving(Self::Restart, "Restart", &["Home", "R"]),
        Row::moving(Self::ToEnd, "Go to the end", &["End"]),
        Row::moving(Self::Replay, "Replay or pause", &["Space"]),
        Row::moving(Self::Hint, "Hint", &["H"]),
        Row::moving(Self::OtherAttempt, "Your other attempt", &["E"]),
        Row::moving(Self::KeepMoves, "Keep solution", &["Enter"]),
        Row::moving(Self::KeepIntended, "Keep as intended solution", &["Shift+Enter"]),
        Row::moving(Self::UseAsStart, "Use as start", &["Enter"]),
    ];

    fn wrong_mode(self, Editor { playing, .. }: &Editor) -> Option<&'static str> {
        Some(match self {
            Self::Replay | Self::Hint | Self::KeepMoves | Self::KeepIntended
                if playing.play().is_none() =>
            {
                "That works in play. F5 plays the level."
            }
            Self::UseAsStart if playing.pull().is_none() => {
                "That works in pull mode. F6 starts it."
            }
            Self::Draw if playing.is_drawing() => "You are drawing already.",
            _ => return None,
        })
    }

    fn why_not(self, Editor { document, playing, .. }: &Editor) -> Option<&'static str> {
        use PlayCommand::*;
        let in_play = |holds: fn(&Play) -> bool| playing.play().is_some_and(holds);
        Some(match self {
            _ if document.pack().is_empty() => NO_LEVEL,
            UndoMove if !playing.can_undo() => "There is no move to take back.",
            RedoMove | ToEnd if !playing.can_redo() => "There are no later moves.",
            OtherAttempt if !playing.has_other_attempt(document) => {
                "You have made no other attempt at this level."
            }
            Replay if in_play(|play| play.length() == 0) => "There are no moves to replay yet.",
            Hint if in_play(|play| play.level.goal_count() == 0) => "The level has no goals.",
            Hint if in_play(Play::is_solved) => "The level is solved already.",
            KeepMoves | KeepIntended if !in_play(Play::is_solved) => {
                "Solve the level first, to keep your moves."
            }
            UseAsStart if !playing.has_pulled() => "Pull a box first, to have a new start.",
            _ => return None,
        })
    }

    fn is_on(self, Editor { playing, .. }: &Editor) -> Option<bool> {
        match self {
            Self::TogglePlay => Some(playing.play().is_some()),
            Self::TogglePull => Some(playing.pull().is_some()),
            _ => None,
        }
    }

    fn run(self, Editor { document, shell, playing, checks, .. }: &mut Editor) -> Done {
        use PlayCommand::*;
        match self {
            TogglePlay if playing.play().is_none() => playing.start_play(document, shell),
            TogglePull if playing.pull().is_none() => playing.start_pull(document, shell),
            TogglePlay | TogglePull | Draw => playing.stop(),
            UndoMove => playing.undo_move(document, shell),
            RedoMove => playing.redo_move(document, shell),
            Restart => playing.seek(0, document, shell),
            ToEnd => playing.seek(usize::MAX, document, shell),
            OtherAttempt => playing.other_attempt(document, shell),
            Replay => playing.in_play(document, shell, Play::toggle_replay),
            Hint => playing.hint(checks, document, shell),
            KeepMoves => playing.keep_moves(document, shell)?,
            KeepIntended => {
                let moves = playing.play().map(|play| play.game.moves().to_vec());
                crate::model::ideas::intend(&moves.unwrap_or_default(), document, shell)?
            }
            UseAsStart => playing.use_as_start(document, shell)?,
        }
        Ok(())
    }
}
