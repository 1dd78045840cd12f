//! The pack's levels, and their list.

use super::{NEEDS_SOK, NO_LEVEL, Part, Row};
use crate::model::document::Series;
use crate::model::{Dialog, Done, Editor, Selecting, WindowRequest, levels};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum LevelCommand {
    NewLevel,
    DuplicateLevel,
    DeleteLevel,
    PreviousLevel,
    NextLevel,
    MoveLevelUp,
    MoveLevelDown,
    MoveLevelFirst,
    MoveLevelLast,
    SelectPreviousLevel,
    SelectNextLevel,
    SelectAllLevels,
    CopyLevels,
    CutLevels,
    ReverseList,
    ApplySort,
    EditPackDetails,
    FindLevel,
}

impl Part for LevelCommand {
    const ROWS: &[Row<Self>] = &[
        Row::everywhere(Self::NewLevel, "New level", &["Ctrl+N"]).in_browser(&["Alt+N"]),
        Row::everywhere(Self::DuplicateLevel, "Duplicate level", &["Ctrl+D"]),
        Row::everywhere(Self::DeleteLevel, "Delete level", &["Ctrl+Shift+D"]),
        Row::everywhere(Self::PreviousLevel, "Previous level", &["PageUp"]),
        Row::everywhere(Self::NextLevel, "Next level", &["PageDown"]),
        Row::everywhere(Self::MoveLevelUp, "Move level up", &["Ctrl+PageUp"])
            .in_browser(&["Alt+PageUp"]),
        Row::everywhere(Self::MoveLevelDown, "Move level down", &["Ctrl+PageDown"])
            .in_browser(&["Alt+PageDown"]),
        Row::everywhere(Self::MoveLevelFirst, "Move level to the top", &["Ctrl+Shift+PageUp"])
            .in_browser(&["Alt+Shift+PageUp"]),
        Row::everywhere(Self::MoveLevelLast, "Move level to the end", &["Ctrl+Shift+PageDown"])
            .in_browser(&["Alt+Shift+PageDown"]),
        Row::everywhere(Self::SelectPreviousLevel, "Select upwards", &["Shift+PageUp"]),
        Row::everywhere(Self::SelectNextLevel, "Select downwards", &["Shift+PageDown"]),
        Row::everywhere(Self::SelectAllLevels, "Select all levels", &["Ctrl+Shift+A"])
            .in_browser(&["Alt+Shift+A"]),
        Row::everywhere(Self::CopyLevels, "Copy levels", &["Ctrl+Shift+C"])
            .in_browser(&["Alt+Shift+C"]),
        Row::everywhere(Self::CutLevels, "Cut levels", &["Ctrl+Shift+X"])
            .in_browser(&["Alt+Shift+X"]),
        Row::everywhere(Self::ReverseList, "Reverse the list", &[]),
        Row::everywhere(Self::ApplySort, "Give the pack this order", &[]),
        Row::everywhere(Self::EditPackDetails, "Pack details…", &["Ctrl+Shift+I"])
            .in_browser(&["Alt+I"]),
        Row::everywhere(Self::FindLevel, "Find level", &["Ctrl+F"]),
    ];

    fn why_not(self, Editor { document, browser, assistant, .. }: &Editor) -> Option<&'static str> {
        use LevelCommand::*;
        let (index, count) = (document.place().index, document.pack().len());
        let can_shift = |is_down| levels::can_shift(is_down, &browser.selection, document);
        Some(match self {
            EditPackDetails if document.is_run() => NEEDS_SOK,
            NewLevel | ReverseList | EditPackDetails | FindLevel => return None,
            _ if count == 0 => NO_LEVEL,
            PreviousLevel if index == 0 && !browser.is_rearranged() => "This is the first level.",
            NextLevel if index + 1 == count && !browser.is_rearranged() => {
                "This is the last level."
            }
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
            _ => return None,
        })
    }

    fn is_on(self, editor: &Editor) -> Option<bool> {
        (self == Self::ReverseList).then_some(editor.browser.is_reversed)
    }

    fn run(self, Editor { document, shell, drawing, playing, browser, .. }: &mut Editor) -> Done {
        use LevelCommand::*;
        let (index, selection) = (document.place().index, &mut browser.selection);
        if matches!(self, NewLevel | DeleteLevel | CutLevels) {
            playing.stop();
        }
        match self {
            NewLevel => {
                levels::add(document)?;
                browser.search(String::new());
            }
            DeleteLevel => levels::delete(selection, document, shell)?,
            CopyLevels => levels::copy(selection, document, shell)?,
            CutLevels => document
                .in_series(Series::Cutting, |document| levels::cut(selection, document, shell))?,
            DuplicateLevel => levels::duplicate(selection, document)?,
            PreviousLevel | NextLevel => document.go_to(browser.beside(index, self == NextLevel)),
            SelectPreviousLevel | SelectNextLevel => {
                drawing.deselect();
                let beside = browser.beside(index, self == SelectNextLevel);
                browser.selection.click(beside, Selecting::Range, &browser.rows, document);
            }
            SelectAllLevels => {
                drawing.deselect();
                selection.select_all(&browser.rows, document);
            }
            MoveLevelUp | MoveLevelDown => {
                levels::shift(self == MoveLevelDown, selection, document)?
            }
            MoveLevelFirst => levels::gather(0, selection, document)?,
            MoveLevelLast => levels::gather(document.pack().len(), selection, document)?,
            ReverseList => browser.reverse(),
            ApplySort => levels::apply_sort(browser, document, shell)?,
            EditPackDetails => shell.ask(Dialog::PackDetails),
            FindLevel => shell.ask_window(WindowRequest::FocusSearch),
        }
        Ok(())
    }
}
