//! Verdicts and the best solution.

use sokoforge_format::Refusal;

use super::{NO_LEVEL, Part, Row};
use crate::model::playing::directions;
use crate::model::{Done, Editor, Extent, solutions};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum SolveCommand {
    WatchBest,
    KeepSolver,
    Verify,
    StopSolver,
    SearchLonger,
    OptimiseLevel,
    OptimisePack,
}

impl Part for SolveCommand {
    const ROWS: &[Row<Self>] = &[
        Row::everywhere(Self::WatchBest, "Watch best solution", &["F7"]),
        Row::everywhere(Self::KeepSolver, "Store best solution", &["Shift+F7"]),
        Row::everywhere(Self::Verify, "Verify pack", &["F8"]),
        Row::everywhere(Self::StopSolver, "Stop solver", &["Shift+F8"]),
        Row::everywhere(Self::SearchLonger, "Search longer", &["F9"]),
        Row::everywhere(Self::OptimiseLevel, "Optimise level", &["Ctrl+B"]),
        Row::everywhere(Self::OptimisePack, "Optimise pack", &["Ctrl+Shift+B"]),
    ];

    fn why_not(self, editor: &Editor) -> Option<&'static str> {
        use SolveCommand::*;
        let Editor { document, checks, optimising, assistant, .. } = editor;
        let is_searching = checks.is_busy()
            || optimising.is_running()
            || assistant.is_searching()
            || editor.ideas.is_searching();
        Some(match self {
            StopSolver => return (!is_searching).then_some("No search is running."),
            _ if document.pack().is_empty() => NO_LEVEL,
            WatchBest if checks.verdicts.best(document).is_none() => {
                "No solution of this level is known."
            }
            KeepSolver if checks.verdicts.solution().is_none() => {
                "The solver has found no solution."
            }
            OptimiseLevel | OptimisePack if optimising.is_running() => {
                "Optimising is under way. Wait for it, or stop it."
            }
            OptimiseLevel | OptimisePack | SearchLonger if document.is_run() => {
                "A warehouse run has no solutions."
            }
            OptimiseLevel | SearchLonger if !checks.verdicts.has_question() => {
                "The level has no verdict yet. Mend its findings first."
            }
            SearchLonger if checks.verdicts.current.is_none() => "The solver is still searching.",
            SearchLonger if !checks.verdicts.is_undecided() => {
                "The solver has its verdict already."
            }
            _ => return None,
        })
    }

    fn run(self, editor: &mut Editor) -> Done {
        let Editor { document, shell, playing, checks, optimising, assistant, .. } = editor;
        match self {
            Self::Verify => checks.verify(),
            Self::OptimiseLevel => optimising.start(Extent::Level, document)?,
            Self::OptimisePack => optimising.start(Extent::Pack, document)?,
            Self::StopSolver => {
                optimising.end(checks, document, shell);
                checks.stop();
                assistant.stop();
                editor.ideas.asking.stop();
            }
            Self::SearchLonger => checks.verdicts.search_longer(),
            Self::WatchBest => playing.watch(
                &directions(checks.verdicts.best(document).unwrap_or_default()),
                document,
                shell,
            ),
            Self::KeepSolver => {
                let moves = checks
                    .verdicts
                    .solution()
                    .ok_or(Refusal::Missing("solution from the solver"))?;
                solutions::keep_found(moves, document, shell)?
            }
        }
        Ok(())
    }
}
