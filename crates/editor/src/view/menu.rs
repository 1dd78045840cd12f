use egui::{MenuBar, ScrollArea, Ui};
use sokoforge_engine::Symmetry;

use super::Cx;
use crate::model::Command::{self, *};
use crate::model::{Action, Appearance as Look, BuiltIn, ENCODINGS, Platform};

pub(super) const DESIGN: &[&[Command]] = &[
    &[ShowAssistant, TakeSuggestion, LockSquares],
    &[ShowWhatIf, ShowCurve],
    &[Generate],
    &[ShowVersions, KeepVersion],
];

/// The height of the menu bar, and of a menu's frame.
const MENU_MARGIN: f32 = 48.0;

/// Each menu's groups of commands.
const MENUS: &[(&str, &[&[Command]])] = &[
    ("Edit", &[&[Undo, Redo], &[Cut, Copy, Paste, Erase], &[SelectAll, Deselect]]),
    (
        "Board",
        &[
            &[
                Turn(Symmetry::Rotate90),
                Turn(Symmetry::Rotate270),
                Turn(Symmetry::FlipHorizontal),
                Turn(Symmetry::FlipVertical),
            ],
            &[WallsFollow, WallIn, TrimWalls, Widen],
        ],
    ),
    (
        "Pack",
        &[
            &[EditPackDetails],
            &[NewLevel, DuplicateLevel, CopyLevels, CutLevels, DeleteLevel],
            &[PreviousLevel, NextLevel, FindLevel, SelectAllLevels],
            &[MoveLevelUp, MoveLevelDown, MoveLevelFirst, MoveLevelLast],
            &[ReverseList, ApplySort],
            &[Verify, OptimisePack],
        ],
    ),
    (
        "Test",
        &[
            &[TogglePlay, TogglePull],
            &[UndoMove, RedoMove, Restart, ToEnd, Replay, Hint],
            &[OtherAttempt, KeepMoves, UseAsStart],
            &[WatchBest, KeepSolver, OptimiseLevel, SearchLonger, StopSolver],
        ],
    ),
    ("Design", DESIGN),
    (
        "View",
        &[
            &[ZoomIn, ZoomOut, Fit],
            &[ShowDead, ShowTraffic, ShowUnused],
            &[Appearance(Look::System), Appearance(Look::Light), Appearance(Look::Dark)],
        ],
    ),
    ("Help", &[&[Keys]]),
];

pub(super) fn show(ui: &mut Ui, cx: &mut Cx<'_>) {
    MenuBar::new().ui(ui, |ui| {
        ui.spacing_mut().button_padding.x = if super::is_phone(ui) { 3.0 } else { 7.0 };
        menu(ui, "File", |ui| file(ui, cx));
        for (name, groups) in MENUS {
            menu(ui, name, |ui| {
                for (index, group) in groups.iter().enumerate() {
                    if index > 0 {
                        ui.separator();
                    }
                    cx.menu_items(ui, group);
                }
            });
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
    cx.menu_items(ui, &[NewPack, Open]);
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
    ui.menu_button("Open built-in", |ui| cx.menu_items(ui, &BuiltIn::ALL.map(OpenBuiltIn)));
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
    for group in [&[Save, SaveAs][..], &[Import, Export], &[CopyLink, Quit]] {
        ui.separator();
        cx.menu_items(ui, group);
    }
}
