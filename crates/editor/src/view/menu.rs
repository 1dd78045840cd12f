use egui::{MenuBar, ScrollArea, Ui};
use sokoforge_engine::Symmetry;

use super::Cx;
use crate::model::Command;
use crate::model::commands::all::*;
use crate::model::{Action, Appearance as Look, BuiltIn, ENCODINGS, Platform};

pub(super) const DESIGN: &[&[Command]] = &[
    &[Design(ShowIdea), Design(PointAtRequirement), Design(TypeRequirement)],
    &[Design(ShowAssistant), Design(TakeSuggestion), Design(LockSquares)],
    &[Design(ShowWhatIf), Design(ShowCurve)],
    &[Design(Generate)],
    &[Design(ShowVersions), Design(KeepVersion), Design(ShowPlaytests)],
];

/// The height of the menu bar, and of a menu's frame.
const MENU_MARGIN: f32 = 48.0;

/// Each menu's groups of commands.
const MENUS: &[(&str, &[&[Command]])] = &[
    (
        "Edit",
        &[
            &[Edits(Undo), Edits(Redo)],
            &[Edits(Cut), Edits(Copy), Edits(Paste), Edits(Erase)],
            &[Edits(SelectAll), Edits(Deselect)],
        ],
    ),
    (
        "Board",
        &[
            &[
                Edits(Turn(Symmetry::Rotate90)),
                Edits(Turn(Symmetry::Rotate270)),
                Edits(Turn(Symmetry::FlipHorizontal)),
                Edits(Turn(Symmetry::FlipVertical)),
            ],
            &[Edits(WallsFollow), Edits(WallIn), Edits(TrimWalls), Edits(Widen)],
        ],
    ),
    (
        "Pack",
        &[
            &[Levels(EditPackDetails)],
            &[
                Levels(NewLevel),
                Levels(DuplicateLevel),
                Levels(CopyLevels),
                Levels(CutLevels),
                Levels(DeleteLevel),
            ],
            &[Levels(PreviousLevel), Levels(NextLevel), Levels(FindLevel), Levels(SelectAllLevels)],
            &[
                Levels(MoveLevelUp),
                Levels(MoveLevelDown),
                Levels(MoveLevelFirst),
                Levels(MoveLevelLast),
            ],
            &[Levels(ReverseList), Levels(ApplySort)],
            &[Solver(Verify), Solver(OptimisePack)],
        ],
    ),
    (
        "Test",
        &[
            &[Moves(TogglePlay), Moves(TogglePull)],
            &[
                Moves(UndoMove),
                Moves(RedoMove),
                Moves(Restart),
                Moves(ToEnd),
                Moves(Replay),
                Moves(Hint),
            ],
            &[Moves(OtherAttempt), Moves(KeepMoves), Moves(KeepIntended), Moves(UseAsStart)],
            &[
                Solver(WatchBest),
                Solver(KeepSolver),
                Solver(OptimiseLevel),
                Solver(SearchLonger),
                Solver(StopSolver),
            ],
        ],
    ),
    ("Design", DESIGN),
    (
        "View",
        &[
            &[Looks(ZoomIn), Looks(ZoomOut), Looks(Fit)],
            &[Looks(ShowDead), Looks(ShowTraffic), Looks(ShowUnused)],
            &[
                Looks(Appearance(Look::System)),
                Looks(Appearance(Look::Light)),
                Looks(Appearance(Look::Dark)),
            ],
            &[Looks(ChooseSkin), Looks(OwnTiles)],
        ],
    ),
    ("Help", &[&[Looks(Keys)]]),
];

pub(super) fn show(ui: &mut Ui, cx: &mut Cx<'_>) {
    MenuBar::new().ui(ui, |ui| {
        ui.spacing_mut().button_padding.x = if super::is_phone(ui) { 3.0 } else { 7.0 };
        menu(ui, "File", |ui| file(ui, cx));
        for (name, groups) in MENUS {
            menu(ui, name, |ui| cx.menu_groups(ui, groups));
        }
    });
}

/// It scrolls where the window is too low for it.
fn menu(ui: &mut Ui, name: &str, items: impl FnOnce(&mut Ui)) {
    let height = ui.ctx().content_rect().height() - MENU_MARGIN;
    ui.menu_button(name, |ui| {
        ScrollArea::vertical().max_height(height).min_scrolled_height(height).show(ui, items)
    });
}

fn file(ui: &mut Ui, cx: &mut Cx<'_>) {
    cx.menu_items(ui, &[Files(NewPack), Files(Open)]);
    let recent = &cx.editor.preferences.recent;
    // A page cannot go back to a file by itself.
    if cx.editor.platform == Platform::Desktop {
        ui.add_enabled_ui(!recent.is_empty(), |ui| {
            ui.menu_button("Open recent", |ui| {
                for path in recent {
                    if ui.add(egui::Button::new(path.display().to_string()).truncate()).clicked() {
                        cx.send(Action::Open(path.clone()));
                    }
                }
            });
        });
    }
    ui.menu_button("Open built-in", |ui| {
        cx.menu_items(ui, &BuiltIn::ALL.map(|pack| Files(OpenBuiltIn(pack))))
    });
    let encoding = cx.editor.document.file.as_ref().map(|file| file.encoding().name());
    ui.add_enabled_ui(encoding.is_some(), |ui| {
        menu(ui, "Reopen as", |ui| {
            for (name, script) in ENCODINGS {
                if ui
                    .selectable_label(encoding == Some(name), format!("{script} ({name})"))
                    .clicked()
                {
                    cx.send(Action::ReopenAs(name));
                }
            }
        });
    });
    for group in [
        &[Files(Save), Files(SaveAs)][..],
        &[Files(Import), Files(Capture), Files(Export)],
        &[Files(CopyLink), Files(Quit)],
    ] {
        ui.separator();
        cx.menu_items(ui, group);
    }
}
