//! What stands above and below the list: the pack's name, searching, sorting and its commands.

use egui::{Align, Button, ComboBox, Layout, RichText, TextEdit, Ui};
use sokoforge_engine::{Symmetry, counted};

use super::search_field;
use crate::model::commands::all::*;
use crate::model::{Action, Command, Sort};
use crate::view::{Cx, keys};

const SORTS: [(Sort, &str); 6] = [
    (Sort::Pack, "Order"),
    (Sort::Title, "Title"),
    (Sort::Size, "Size"),
    (Sort::Boxes, "Boxes"),
    (Sort::Pushes, "Pushes"),
    (Sort::Difficulty, "Difficulty"),
];

const SELECTION_MENU: &[&[Command]] = &[
    &[Levels(DuplicateLevel), Levels(CopyLevels), Levels(CutLevels), Levels(DeleteLevel)],
    &[Levels(MoveLevelUp), Levels(MoveLevelDown), Levels(MoveLevelFirst), Levels(MoveLevelLast)],
    &[
        Edits(Turn(Symmetry::Rotate90)),
        Edits(Turn(Symmetry::Rotate270)),
        Edits(Turn(Symmetry::FlipHorizontal)),
        Edits(Turn(Symmetry::FlipVertical)),
    ],
    &[Levels(SelectAllLevels), Files(Export)],
];

pub(super) fn header(ui: &mut Ui, cx: &mut Cx<'_>) {
    let editor = cx.editor;
    if editor.files.folder.len() > 1 {
        let packs = ComboBox::from_id_salt("packs")
            .width(ui.available_width())
            .truncate()
            .selected_text(editor.document.name())
            .show_ui(ui, |ui| {
                for path in &editor.files.folder {
                    let name = path.file_name().unwrap_or_default().to_string_lossy();
                    if ui.selectable_label(editor.document.path() == Some(path), name).clicked() {
                        cx.send(Action::Open(path.clone()));
                    }
                }
            });
        packs.response.accessible_name("Pack").on_hover_text("The packs in this folder");
    }
    pack_name(ui, cx);
    search_and_sort(ui, cx);
    if editor.browser.is_sorted() {
        sorting(ui, cx);
    }
}

fn pack_name(ui: &mut Ui, cx: &mut Cx<'_>) {
    let pack = cx.editor.document.pack();
    let name = pack.header().title().map_or_else(|| cx.editor.document.name(), Into::into);
    let title: String = name.chars().take(100).collect();
    let button = Button::selectable(false, RichText::new(title).strong())
        .right_text(RichText::new(counted(pack.len(), "level")).small().weak())
        .truncate()
        .min_size(egui::vec2(ui.available_width(), 0.0));
    let tip = format!(
        "Edit the pack's title, author and notes ({})",
        keys::spelt(ui, &Command::Levels(EditPackDetails).keys(cx.editor.platform).concat())
    );
    if ui.add(button).accessible_name("Pack details").on_hover_text(tip).clicked() {
        cx.send(EditPackDetails);
    }
}

fn sorting(ui: &mut Ui, cx: &mut Cx<'_>) {
    let editor = cx.editor;
    ui.horizontal(|ui| {
        cx.button(ui, ReverseList, "Reverse");
        cx.button(ui, ApplySort, "Apply to pack");
    });
    let (browser, unrated) = (&editor.browser, editor.assistant.ratings.unrated);
    // Always one line, so that the rows stay where they are as ratings come in.
    let state = match browser.unsorted {
        _ if browser.sort.needs_ratings() && unrated > 0 => format!("Rating… {unrated} to go"),
        0 => "Only the list is sorted so far".into(),
        count => format!("Last: {count} with {}", browser.sort.lack()),
    };
    ui.add(egui::Label::new(RichText::new(state).small().weak()).truncate());
}

fn search_and_sort(ui: &mut Ui, cx: &mut Cx<'_>) {
    let editor = cx.editor;
    ui.horizontal(|ui| {
        let (mut query, sort) = (editor.browser.query.clone(), editor.browser.sort);
        let search = TextEdit::singleline(&mut query)
            .id(search_field())
            .hint_text("Search")
            .desired_width(ui.available_width() - 98.0);
        let search = ui
            .add(search)
            .accessible_name("Search")
            .on_hover_text("Find a level by number, title, author or notes (Ctrl+F)");
        let is_entered = search.lost_focus() && ui.input(|it| it.key_pressed(egui::Key::Enter));
        if search.changed() {
            cx.send(Action::Search(query));
        } else if let Some(&first) = editor.browser.rows.first().filter(|_| is_entered) {
            cx.send(Action::GoTo(first));
        }
        let name = SORTS.iter().find(|(known, _)| *known == sort).map_or("", |(_, name)| name);
        let sorts =
            ComboBox::from_id_salt("sort").width(88.0).selected_text(name).show_ui(ui, |ui| {
                for (known, name) in SORTS {
                    if ui.selectable_label(sort == known, name).clicked() {
                        cx.send(Action::Sort(known));
                    }
                }
            });
        sorts
            .response
            .accessible_name("Sort")
            .on_hover_text("Sort the list; the pack keeps its order until you apply it");
    });
}

pub(super) fn footer(ui: &mut Ui, cx: &mut Cx<'_>) {
    if cx.editor.browser.selection.is_several() {
        selection_bar(ui, cx);
    }
    if let Some(progress) = cx.editor.optimising.progress(&cx.editor.checks) {
        ui.ctx().request_repaint_after_secs(0.15);
        let text = match progress.levels {
            1 => "Optimising…".into(),
            levels => format!("{} of {levels} optimised", progress.done),
        };
        ui.add(egui::ProgressBar::new(progress.share).text(text));
    }
    if let Some(done) = cx.editor.checks.verified {
        let levels = cx.editor.document.pack().len();
        ui.add(
            egui::ProgressBar::new(done as f32 / levels as f32)
                .text(format!("{done} of {levels} verified")),
        );
    }
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        for command in
            [Levels(NewLevel), Levels(DuplicateLevel), Levels(DeleteLevel), Design(ShowCurve)]
        {
            cx.icon(ui, command);
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            match cx.editor.checks.verified {
                _ if cx.editor.optimising.is_running() => {
                    cx.button(ui, StopSolver, "Stop and keep")
                }
                Some(_) => cx.button(ui, StopSolver, "Cancel"),
                None => cx.button(ui, Verify, "Verify all"),
            }
        });
    });
}

fn selection_bar(ui: &mut Ui, cx: &mut Cx<'_>) {
    let (browser, document) = (&cx.editor.browser, &cx.editor.document);
    let count = browser.selection.count();
    ui.horizontal(|ui| {
        ui.label(RichText::new(format!("{count} selected")).strong());
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            ui.menu_button("Do with them…", |ui| selection_menu(ui, cx));
        });
    });
    let shown = browser.rows.iter().filter(|&&it| browser.selection.contains(it, document)).count();
    if shown < count {
        ui.weak(format!("The search hides {} of them.", count - shown));
    }
}

pub(super) fn selection_menu(ui: &mut Ui, cx: &mut Cx<'_>) {
    cx.menu_groups(ui, SELECTION_MENU);
}
