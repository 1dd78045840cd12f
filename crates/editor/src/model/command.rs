//! Every command, with its label and its keys. Menus, tooltips and the list of keys come from here.

use sokoforge_engine::Symmetry;

use super::{Appearance, Brush, Tool};

/// A pack that comes with the editor.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum BuiltIn {
    Starter,
    Warehouse,
    Foundry,
}

impl BuiltIn {
    pub(crate) const ALL: [Self; 3] = [Self::Starter, Self::Warehouse, Self::Foundry];

    pub(crate) fn text(self) -> &'static str {
        match self {
            Self::Starter => sokoforge_levels::STARTER,
            Self::Warehouse => sokoforge_levels::WAREHOUSE,
            Self::Foundry => sokoforge_levels::FOUNDRY,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Command {
    NewPack,
    Open,
    OpenBuiltIn(BuiltIn),
    Save,
    SaveAs,
    Import,
    Export,
    CopyLink,
    Quit,
    Undo,
    Redo,
    Cut,
    Copy,
    Paste,
    Erase,
    SelectAll,
    Deselect,
    Brush(Brush),
    Tool(Tool),
    Turn(Symmetry),
    WallsFollow,
    WallIn,
    TrimWalls,
    Widen,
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
    Verify,
    OptimiseLevel,
    OptimisePack,
    StopSolver,
    SearchLonger,
    WatchBest,
    KeepSolver,
    ShowAssistant,
    TakeSuggestion,
    LockSquares,
    ShowWhatIf,
    ShowCurve,
    Generate,
    ShowVersions,
    KeepVersion,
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
    UseAsStart,
    ZoomIn,
    ZoomOut,
    Fit,
    ShowDead,
    ShowTraffic,
    ShowUnused,
    Appearance(Appearance),
    Keys,
}

/// Where a command's keys work.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Scope {
    Everywhere,
    Drawing,
    /// In play and in pull mode.
    Moving,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Platform {
    #[default]
    Desktop,
    Browser,
}

use Command::*;
use Scope::*;

/// A lone character is matched as typed text, whatever the keyboard layout. Commands that share a key
/// are never enabled together.
const TABLE: &[(Command, Scope, &str, &[&str])] = &[
    (NewPack, Everywhere, "New pack", &["Ctrl+Shift+N"]),
    (Open, Everywhere, "Open…", &["Ctrl+O"]),
    (OpenBuiltIn(BuiltIn::Starter), Everywhere, "Starter pack", &[]),
    (OpenBuiltIn(BuiltIn::Warehouse), Everywhere, "Warehouse pack", &[]),
    (OpenBuiltIn(BuiltIn::Foundry), Everywhere, "Foundry pack", &[]),
    (Save, Everywhere, "Save", &["Ctrl+S"]),
    (SaveAs, Everywhere, "Save as…", &["Ctrl+Shift+S"]),
    (Import, Everywhere, "Import levels…", &["Ctrl+I"]),
    (Export, Everywhere, "Export…", &[]),
    (CopyLink, Everywhere, "Copy link", &["Alt+K"]),
    (Quit, Everywhere, "Quit", &["Ctrl+Q"]),
    (NewLevel, Everywhere, "New level", &["Ctrl+N"]),
    (DuplicateLevel, Everywhere, "Duplicate level", &["Ctrl+D"]),
    (DeleteLevel, Everywhere, "Delete level", &["Ctrl+Shift+D"]),
    (PreviousLevel, Everywhere, "Previous level", &["PageUp"]),
    (NextLevel, Everywhere, "Next level", &["PageDown"]),
    (MoveLevelUp, Everywhere, "Move level up", &["Ctrl+PageUp"]),
    (MoveLevelDown, Everywhere, "Move level down", &["Ctrl+PageDown"]),
    (MoveLevelFirst, Everywhere, "Move level to the top", &["Ctrl+Shift+PageUp"]),
    (MoveLevelLast, Everywhere, "Move level to the end", &["Ctrl+Shift+PageDown"]),
    (SelectPreviousLevel, Everywhere, "Select upwards", &["Shift+PageUp"]),
    (SelectNextLevel, Everywhere, "Select downwards", &["Shift+PageDown"]),
    (SelectAllLevels, Everywhere, "Select all levels", &["Ctrl+Shift+A"]),
    (CopyLevels, Everywhere, "Copy levels", &["Ctrl+Shift+C"]),
    (CutLevels, Everywhere, "Cut levels", &["Ctrl+Shift+X"]),
    (ReverseList, Everywhere, "Reverse the list", &[]),
    (ApplySort, Everywhere, "Give the pack this order", &[]),
    (EditPackDetails, Everywhere, "Pack details…", &["Ctrl+Shift+I"]),
    (FindLevel, Everywhere, "Find level", &["Ctrl+F"]),
    (TogglePlay, Everywhere, "Play", &["F5"]),
    (TogglePull, Everywhere, "Pull", &["F6"]),
    (WatchBest, Everywhere, "Watch best solution", &["F7"]),
    (KeepSolver, Everywhere, "Store best solution", &["Shift+F7"]),
    (Verify, Everywhere, "Verify pack", &["F8"]),
    (StopSolver, Everywhere, "Stop solver", &["Shift+F8"]),
    (SearchLonger, Everywhere, "Search longer", &["F9"]),
    (ShowAssistant, Everywhere, "Assistant", &["F10"]),
    (Generate, Everywhere, "Generate levels…", &["Ctrl+G"]),
    (ShowVersions, Everywhere, "Versions", &["Ctrl+H"]),
    (KeepVersion, Everywhere, "Keep this version", &["Ctrl+Shift+H"]),
    (ShowCurve, Everywhere, "Difficulty curve", &["Ctrl+K"]),
    (OptimiseLevel, Everywhere, "Optimise level", &["Ctrl+B"]),
    (OptimisePack, Everywhere, "Optimise pack", &["Ctrl+Shift+B"]),
    (ZoomIn, Everywhere, "Zoom in", &["Ctrl+Plus", "Ctrl+Equals"]),
    (ZoomOut, Everywhere, "Zoom out", &["Ctrl+Minus"]),
    (Fit, Everywhere, "Fit board", &["Ctrl+0"]),
    (ShowDead, Everywhere, "Dead squares", &["F2"]),
    (ShowTraffic, Everywhere, "Solution traffic", &["F3"]),
    (ShowUnused, Everywhere, "Unused floor and boxes", &["F4"]),
    (Command::Appearance(Appearance::System), Everywhere, "System theme", &[]),
    (Command::Appearance(Appearance::Light), Everywhere, "Light theme", &[]),
    (Command::Appearance(Appearance::Dark), Everywhere, "Dark theme", &[]),
    (Keys, Everywhere, "Keys", &["F1"]),
    (Copy, Everywhere, "Copy", &["Ctrl+C"]),
    (Paste, Everywhere, "Paste", &["Ctrl+V"]),
    (Cut, Drawing, "Cut", &["Ctrl+X"]),
    (Undo, Drawing, "Undo", &["Ctrl+Z"]),
    (Redo, Drawing, "Redo", &["Ctrl+Shift+Z", "Ctrl+Y"]),
    (Erase, Drawing, "Erase", &["Delete", "Backspace"]),
    (SelectAll, Drawing, "Select all", &["Ctrl+A"]),
    (Deselect, Drawing, "Deselect", &["Escape"]),
    (Command::Brush(Brush::Wall), Drawing, "Wall", &["1"]),
    (Command::Brush(Brush::Floor), Drawing, "Floor", &["2"]),
    (Command::Brush(Brush::Goal), Drawing, "Goal", &["3"]),
    (Command::Brush(Brush::Box), Drawing, "Box", &["4"]),
    (Command::Brush(Brush::Player), Drawing, "Player", &["5"]),
    (Command::Brush(Brush::BoxOnGoal), Drawing, "Box on goal", &["6"]),
    (Command::Brush(Brush::WideBox), Drawing, "Wide box", &["7"]),
    (Command::Tool(Tool::Brush), Drawing, "Brush", &["D"]),
    (Command::Tool(Tool::Line), Drawing, "Line", &["L"]),
    (Command::Tool(Tool::Rectangle), Drawing, "Rectangle", &["R"]),
    (Command::Tool(Tool::Fill), Drawing, "Fill", &["F"]),
    (Command::Tool(Tool::Select), Drawing, "Select", &["S"]),
    (Command::Tool(Tool::Move), Drawing, "Move a box, goal or player", &["V"]),
    (WallsFollow, Drawing, "Walls follow the floor", &["A"]),
    (Turn(Symmetry::Rotate90), Drawing, "Rotate right", &["Ctrl+R"]),
    (Turn(Symmetry::Rotate270), Drawing, "Rotate left", &["Ctrl+Shift+R"]),
    (Turn(Symmetry::FlipHorizontal), Drawing, "Mirror left to right", &["Ctrl+L"]),
    (Turn(Symmetry::FlipVertical), Drawing, "Mirror top to bottom", &["Ctrl+Shift+L"]),
    (WallIn, Drawing, "Wall in the floor", &["Ctrl+E"]),
    (TrimWalls, Drawing, "Trim needless walls", &["Ctrl+T"]),
    (Widen, Drawing, "Widen level", &["Ctrl+Shift+E"]),
    (TakeSuggestion, Drawing, "Take first suggestion", &["Enter"]),
    (LockSquares, Drawing, "Lock squares", &["K"]),
    (ShowWhatIf, Drawing, "What if?", &["W"]),
    (Draw, Moving, "Draw", &["Escape"]),
    (UndoMove, Moving, "Undo move", &["Backspace", "Ctrl+Z"]),
    (RedoMove, Moving, "Redo move", &["Ctrl+Shift+Z", "Ctrl+Y"]),
    (Restart, Moving, "Restart", &["Home", "R"]),
    (ToEnd, Moving, "Go to the end", &["End"]),
    (Replay, Moving, "Replay or pause", &["Space"]),
    (Hint, Moving, "Hint", &["H"]),
    (OtherAttempt, Moving, "Your other attempt", &["E"]),
    (KeepMoves, Moving, "Keep solution", &["Enter"]),
    (UseAsStart, Moving, "Use as start", &["Enter"]),
];

/// In place of keys that browsers keep for themselves, or that their users expect them to.
const IN_BROWSER: &[(Command, &[&str])] = &[
    (NewPack, &["Alt+Shift+N"]),
    (NewLevel, &["Alt+N"]),
    (MoveLevelUp, &["Alt+PageUp"]),
    (MoveLevelDown, &["Alt+PageDown"]),
    (MoveLevelFirst, &["Alt+Shift+PageUp"]),
    (MoveLevelLast, &["Alt+Shift+PageDown"]),
    (SelectAllLevels, &["Alt+Shift+A"]),
    (CopyLevels, &["Alt+Shift+C"]),
    (CutLevels, &["Alt+Shift+X"]),
    (EditPackDetails, &["Alt+I"]),
    (ShowVersions, &["Alt+H"]),
    (KeepVersion, &["Alt+Shift+H"]),
    (Turn(Symmetry::Rotate90), &["Alt+R"]),
    (Turn(Symmetry::Rotate270), &["Alt+Shift+R"]),
    (Turn(Symmetry::FlipHorizontal), &["Alt+L"]),
    (Turn(Symmetry::FlipVertical), &["Alt+Shift+L"]),
    (TrimWalls, &["Alt+T"]),
];

impl Command {
    pub(crate) fn all() -> impl Iterator<Item = Self> {
        TABLE.iter().map(|row| row.0)
    }

    fn row(self) -> (Self, Scope, &'static str, &'static [&'static str]) {
        TABLE.iter().copied().find(|row| row.0 == self).unwrap_or((self, Everywhere, "", &[]))
    }

    pub(crate) fn scope(self) -> Scope {
        self.row().1
    }

    pub(crate) fn label(self) -> &'static str {
        self.row().2
    }

    /// Whether it makes sense there. If not, it is left out of the menus.
    pub(crate) fn exists_on(self, platform: Platform) -> bool {
        match platform {
            Platform::Desktop => self != CopyLink,
            Platform::Browser => self != Quit,
        }
    }

    pub(crate) fn keys(self, platform: Platform) -> &'static [&'static str] {
        match IN_BROWSER.iter().find(|row| row.0 == self) {
            _ if !self.exists_on(platform) => &[],
            Some(&(_, keys)) if platform == Platform::Browser => keys,
            _ => self.row().3,
        }
    }
}
