//! Undo, the clipboard, and drawing.

use sokoforge_engine::Symmetry;

use super::{NO_LEVEL, Part, Row};
use crate::model::document::Series;
use crate::model::{Brush, Done, Editor, Tool, WindowRequest, drawing};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum EditCommand {
    Copy,
    Paste,
    Cut,
    Undo,
    Redo,
    Erase,
    SelectAll,
    Deselect,
    Brush(Brush),
    Tool(Tool),
    WallsFollow,
    Turn(Symmetry),
    WallIn,
    TrimWalls,
    Widen,
}

impl Part for EditCommand {
    const ROWS: &[Row<Self>] = &[
        Row::everywhere(Self::Copy, "Copy", &["Ctrl+C"]),
        Row::everywhere(Self::Paste, "Paste", &["Ctrl+V"]),
        Row::drawing(Self::Cut, "Cut", &["Ctrl+X"]),
        Row::drawing(Self::Undo, "Undo", &["Ctrl+Z"]),
        Row::drawing(Self::Redo, "Redo", &["Ctrl+Shift+Z", "Ctrl+Y"]),
        Row::drawing(Self::Erase, "Erase", &["Delete", "Backspace"]),
        Row::drawing(Self::SelectAll, "Select all", &["Ctrl+A"]),
        Row::drawing(Self::Deselect, "Deselect", &["Escape"]),
        Row::drawing(Self::Brush(Brush::Wall), "Wall", &["1"]),
        Row::drawing(Self::Brush(Brush::Floor), "Floor", &["2"]),
        Row::drawing(Self::Brush(Brush::Goal), "Goal", &["3"]),
        Row::drawing(Self::Brush(Brush::Box), "Box", &["4"]),
        Row::drawing(Self::Brush(Brush::Player), "Player", &["5"]),
        Row::drawing(Self::Brush(Brush::BoxOnGoal), "Box on goal", &["6"]),
        Row::drawing(Self::Brush(Brush::WideBox), "Wide box", &["7"]),
        Row::drawing(Self::Tool(Tool::Brush), "Brush", &["D"]),
        Row::drawing(Self::Tool(Tool::Line), "Line", &["L"]),
        Row::drawing(Self::Tool(Tool::Rectangle), "Rectangle", &["R"]),
        Row::drawing(Self::Tool(Tool::Fill), "Fill", &["F"]),
        Row::drawing(Self::Tool(Tool::Select), "Select", &["S"]),
        Row::drawing(Self::Tool(Tool::Move), "Move a box, goal or player", &["V"]),
        Row::drawing(Self::WallsFollow, "Walls follow the floor", &["A"]),
        Row::drawing(Self::Turn(Symmetry::Rotate90), "Rotate right", &["Ctrl+R"])
            .in_browser(&["Alt+R"]),
        Row::drawing(Self::Turn(Symmetry::Rotate270), "Rotate left", &["Ctrl+Shift+R"])
            .in_browser(&["Alt+Shift+R"]),
        Row::drawing(Self::Turn(Symmetry::FlipHorizontal), "Mirror left to right", &["Ctrl+L"])
            .in_browser(&["Alt+L"]),
        Row::drawing(Self::Turn(Symmetry::FlipVertical), "Mirror top to bottom", &["Ctrl+Shift+L"])
            .in_browser(&["Alt+Shift+L"]),
        Row::drawing(Self::WallIn, "Wall in the floor", &["Ctrl+E"]),
        Row::drawing(Self::TrimWalls, "Trim needless walls", &["Ctrl+T"]).in_browser(&["Alt+T"]),
        Row::drawing(Self::Widen, "Widen level", &["Ctrl+Shift+E"]),
    ];

    fn why_not(self, Editor { document, .. }: &Editor) -> Option<&'static str> {
        match self {
            Self::Undo => (!document.can_undo()).then_some("There is nothing to undo."),
            Self::Redo => (!document.can_redo()).then_some("There is nothing to redo."),
            Self::Paste | Self::Deselect | Self::Brush(_) | Self::Tool(_) | Self::WallsFollow => {
                None
            }
            _ => document.pack().is_empty().then_some(NO_LEVEL),
        }
    }

    fn is_on(self, Editor { drawing, .. }: &Editor) -> Option<bool> {
        match self {
            Self::Brush(brush) => Some(drawing.brush == brush),
            Self::Tool(tool) => Some(drawing.tool == tool),
            Self::WallsFollow => Some(drawing.walls_follow),
            _ => None,
        }
    }

    fn run(self, editor: &mut Editor) -> Done {
        let is_on_levels = editor.is_on_levels();
        let Editor { document, shell, drawing, playing, checks, assistant, clipboard, .. } = editor;
        if matches!(self, Self::Deselect | Self::Brush(_) | Self::Tool(_) | Self::WallsFollow) {
            (assistant.locking.is_picking, editor.ideas.is_pointing) = (false, false);
        }
        match self {
            Self::Undo | Self::Redo => {
                drawing.deselect();
                if self == Self::Undo { document.undo() } else { document.redo() }
            }
            Self::Cut => document.in_series(Series::Cutting, |document| {
                clipboard.cut(drawing, playing, document, shell)
            })?,
            Self::Copy => clipboard.copy(drawing, playing, document, shell),
            Self::Paste => shell.ask_window(WindowRequest::Paste),
            Self::Erase => drawing.erase(document, shell)?,
            Self::SelectAll => drawing.select_all(document),
            Self::Deselect => drawing.deselect(),
            Self::Brush(brush) => drawing.pick_brush(brush),
            Self::Tool(tool) => drawing.pick_tool(tool, shell),
            Self::WallsFollow => drawing.toggle_walls_follow(shell),
            Self::Turn(symmetry) if is_on_levels => editor.turn_levels(symmetry)?,
            Self::Turn(symmetry) => {
                assistant.locking.expect_turn(symmetry, document.draft());
                drawing.turn(symmetry, document, shell)?;
                checks.verdicts.turn_last_shown(symmetry, document.entry()?.id());
            }
            Self::WallIn => drawing::wall_in(document, shell)?,
            Self::TrimWalls => drawing::trim_walls(document, shell)?,
            Self::Widen => drawing::widen(document, shell)?,
        }
        Ok(())
    }
}
