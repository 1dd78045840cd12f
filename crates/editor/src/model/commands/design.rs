//! The assistant, versions and play-tests.

use super::{NO_LEVEL, Part, Row};
use crate::model::{Dialog, Done, Editor, Named, Panel};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum DesignCommand {
    ShowIdea,
    PointAtRequirement,
    TypeRequirement,
    ShowAssistant,
    Generate,
    ShowVersions,
    KeepVersion,
    ShowPlaytests,
    ShowCurve,
    TakeSuggestion,
    LockSquares,
    ShowWhatIf,
}

impl Part for DesignCommand {
    const ROWS: &[Row<Self>] = &[
        Row::everywhere(Self::ShowIdea, "What is it about?", &["Shift+F10"]),
        Row::drawing(Self::PointAtRequirement, "Point at a requirement", &["Q"]),
        Row::everywhere(Self::TypeRequirement, "Type a requirement…", &[]),
        Row::everywhere(Self::ShowAssistant, "Assistant", &["F10"]),
        Row::everywhere(Self::Generate, "Generate levels…", &["Ctrl+G"]),
        Row::everywhere(Self::ShowVersions, "Versions", &["Ctrl+H"]).in_browser(&["Alt+H"]),
        Row::everywhere(Self::KeepVersion, "Keep this version", &["Ctrl+Shift+H"])
            .in_browser(&["Alt+Shift+H"]),
        Row::everywhere(Self::ShowPlaytests, "Play-tests", &[]),
        Row::everywhere(Self::ShowCurve, "Difficulty curve", &["Ctrl+K"]),
        Row::drawing(Self::TakeSuggestion, "Take first suggestion", &["Enter"]),
        Row::drawing(Self::LockSquares, "Lock squares", &["K"]),
        Row::drawing(Self::ShowWhatIf, "What if?", &["W"]),
    ];

    fn why_not(self, Editor { document, shell, assistant, .. }: &Editor) -> Option<&'static str> {
        Some(match self {
            Self::LockSquares
            | Self::KeepVersion
            | Self::PointAtRequirement
            | Self::TypeRequirement
                if document.pack().is_empty() =>
            {
                NO_LEVEL
            }
            Self::TakeSuggestion if shell.panel != Panel::Assistant => {
                "There is no suggestion to take. Open the assistant first."
            }
            Self::TakeSuggestion if assistant.suggesting.offers.is_empty() => {
                "The assistant has no suggestion to take."
            }
            _ => return None,
        })
    }

    fn is_on(self, Editor { shell, playing, assistant, ideas, .. }: &Editor) -> Option<bool> {
        Some(match self {
            Self::ShowAssistant => shell.panel == Panel::Assistant && playing.is_drawing(),
            Self::ShowIdea => shell.panel == Panel::Idea,
            Self::PointAtRequirement => ideas.is_pointing,
            Self::ShowVersions => shell.panel == Panel::Versions,
            Self::ShowPlaytests => shell.panel == Panel::Playtests,
            Self::LockSquares => assistant.locking.is_picking,
            Self::ShowWhatIf => assistant.what_if.is_on,
            Self::ShowCurve => assistant.ratings.shows_curve,
            _ => return None,
        })
    }

    fn run(self, editor: &mut Editor) -> Done {
        let was_on = self.is_on(editor) == Some(true);
        let toggled = |panel| if was_on { Panel::Level } else { panel };
        let Editor { document, shell, playing, checks, assistant, ideas, versions, .. } = editor;
        match self {
            Self::ShowAssistant => {
                shell.panel = toggled(Panel::Assistant);
                playing.stop();
                checks.searches.is_paused = true;
            }
            Self::TakeSuggestion => assistant.suggesting.take_first(document, shell)?,
            Self::LockSquares => {
                (shell.panel, assistant.locking.is_picking) = (Panel::Assistant, !was_on)
            }
            Self::ShowWhatIf => {
                assistant.what_if.is_on = !was_on;
                checks.searches.is_paused = true;
            }
            Self::ShowIdea => shell.panel = toggled(Panel::Idea),
            Self::PointAtRequirement => {
                ideas.is_pointing = !was_on;
                if shell.panel != Panel::Idea {
                    shell.panel = Panel::Level;
                }
            }
            Self::TypeRequirement => shell.ask(Dialog::Rename(Named::Requirement, String::new())),
            Self::ShowVersions => shell.panel = toggled(Panel::Versions),
            Self::ShowPlaytests => shell.panel = toggled(Panel::Playtests),
            Self::KeepVersion => versions.keep_by_hand(document, shell),
            Self::ShowCurve => assistant.ratings.shows_curve = !was_on,
            Self::Generate => {
                playing.stop();
                assistant.generating.open(document, shell);
            }
        }
        Ok(())
    }
}
