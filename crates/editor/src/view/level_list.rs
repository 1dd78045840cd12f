//! The pack as thumbnails.

use std::collections::HashMap;

use egui::{
    ComboBox, FontId, Id, Rect, Response, Role, ScrollArea, Sense, Stroke, TextEdit, Ui,
    WidgetInfo, vec2,
};
use sokoforge_format::{Entry, LevelId, Revision};
use sokoforge_render::Ground;

use super::assistant::{curve, rating};
use super::paint::Miniature;
use super::{Cx, icons, style};
use crate::model::{Action, Assist, Command, Sort};

#[derive(Default)]
pub(super) struct LevelList {
    /// Those of the rows in view.
    cards: HashMap<LevelId, Card>,
    /// The document and the theme that the cards were made for.
    made_for: (u64, bool),
    /// The level that was last scrolled to, its row, and whether the curve took some of the room.
    shown: Option<(usize, usize, bool)>,
    offset: f32,
}

struct Card {
    made_from: (usize, Option<Revision>),
    name: String,
    facts: String,
    picture: Option<Miniature>,
}

const ROW: f32 = 56.0;
const SORTS: [(Sort, &str); 5] = [
    (Sort::Pack, "Order"),
    (Sort::Size, "Size"),
    (Sort::Boxes, "Boxes"),
    (Sort::Pushes, "Pushes"),
    (Sort::Difficulty, "Difficulty"),
];

pub(crate) fn search_field() -> Id {
    Id::unique("search")
}

impl LevelList {
    pub(super) fn show(&mut self, ui: &mut Ui, cx: &mut Cx<'_>) {
        let editor = cx.editor;
        ui.add_space(6.0);
        header(ui, cx);
        egui::Panel::bottom("pack tools")
            .frame(egui::Frame::NONE.inner_margin(vec2(0.0, 4.0)))
            .show(ui, |ui| footer(ui, cx));
        if editor.assistant.ratings.shows_curve {
            egui::Panel::bottom("curve")
                .frame(egui::Frame::NONE.inner_margin(vec2(0.0, 6.0)))
                .show(ui, |ui| curve::show(ui, cx));
        }

        let (rows, pitch) = (&editor.browser.rows, ROW + 2.0);
        ui.spacing_mut().item_spacing.y = 2.0;
        let mut area = ScrollArea::vertical().auto_shrink(false);
        let wanted = rows
            .iter()
            .position(|&index| index == editor.document.place().index)
            .map(|row| (editor.document.place().index, row, editor.assistant.ratings.shows_curve));
        if let Some((_, row, _)) = wanted
            && self.shown != wanted
        {
            self.shown = wanted;
            let top = row as f32 * pitch;
            area = area.vertical_scroll_offset(
                self.offset.max(top + pitch - ui.available_height()).min(top),
            );
        }
        let made_for = (editor.document.serial(), ui.visuals().dark_mode);
        let mut old = std::mem::take(&mut self.cards);
        if std::mem::replace(&mut self.made_for, made_for) != made_for {
            old.clear();
        }
        let pack = editor.document.pack();
        let output = area.show_rows(ui, ROW, rows.len(), |ui, range| {
            if range != editor.assistant.ratings.rows_in_view {
                cx.send(Assist::SeeRows(range.clone()));
            }
            for (index, id) in
                rows[range].iter().filter_map(|&index| Some((index, pack.id(index)?)))
            {
                let kept =
                    old.remove(&id).filter(|card| card.made_from == (index, pack.revision(index)));
                if let Some(card) = kept.or_else(|| Card::at(index, ui, cx)) {
                    let response = card.show(ui, cx, index, id);
                    reorder(ui, cx, &response, index);
                    self.cards.insert(id, card);
                }
            }
        });
        self.offset = output.state.clamped_offset().y;
    }
}

fn header(ui: &mut Ui, cx: &mut Cx<'_>) {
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
    ui.horizontal(|ui| {
        let (mut query, mut sort) = (editor.browser.query.clone(), editor.browser.sort);
        let search = TextEdit::singleline(&mut query)
            .id(search_field())
            .hint_text("Search")
            .desired_width(ui.available_width() - 98.0);
        if ui
            .add(search)
            .accessible_name("Search")
            .on_hover_text("Find a level by number, title, author or notes (Ctrl+F)")
            .changed()
        {
            cx.send(Action::Search(query));
        }
        let name = SORTS.iter().find(|(known, _)| *known == sort).map_or("", |(_, name)| name);
        let sorts =
            ComboBox::from_id_salt("sort").width(88.0).selected_text(name).show_ui(ui, |ui| {
                for (known, name) in SORTS {
                    ui.selectable_value(&mut sort, known, name);
                }
            });
        sorts
            .response
            .accessible_name("Sort")
            .on_hover_text("Sort the list; the pack keeps its order");
        if sort != editor.browser.sort {
            cx.send(Action::Sort(sort));
        }
    });
}

fn footer(ui: &mut Ui, cx: &mut Cx<'_>) {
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
            [Command::NewLevel, Command::DuplicateLevel, Command::DeleteLevel, Command::ShowCurve]
        {
            cx.icon(ui, command);
        }
        ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
            match cx.editor.checks.verified {
                _ if cx.editor.optimising.is_running() => {
                    cx.button(ui, Command::StopSolver, "Stop and keep")
                }
                Some(_) => cx.button(ui, Command::StopSolver, "Cancel"),
                None => cx.button(ui, Command::Verify, "Verify all"),
            }
        });
    });
}

fn reorder(ui: &Ui, cx: &mut Cx<'_>, row: &Response, index: usize) {
    if cx.editor.browser.is_rearranged() {
        return;
    }
    row.dnd_set_drag_payload(index);
    if let Some(from) = row.dnd_hover_payload::<usize>().filter(|from| **from != index) {
        ui.painter().hline(
            row.rect.x_range(),
            if *from < index { row.rect.bottom() } else { row.rect.top() },
            Stroke::new(2.0, style::accent(ui)),
        );
    }
    if let Some(from) = row.dnd_release_payload::<usize>() {
        cx.send(Action::MoveLevel { from: *from, to: index });
    }
}

impl Card {
    fn at(index: usize, ui: &Ui, cx: &mut Cx<'_>) -> Option<Self> {
        let document = &cx.editor.document;
        let revision = document.pack().revision(index);
        if index == document.place().index {
            let current = document.current()?;
            let picture = cx.miniature.of(ui, current.entry.draft(), &current.ground);
            return Some(Self::new(&current.entry, picture, revision));
        }
        let entry = document.pack().entry(index)?;
        let picture = Miniature::new(ui, entry.draft(), &Ground::of(entry.draft()));
        Some(Self::new(&entry, picture, revision))
    }

    fn new(entry: &Entry, picture: Option<Miniature>, revision: Option<Revision>) -> Self {
        let draft = entry.draft();
        let boxes = draft.box_count();
        let facts = format!(
            "{}×{}, {boxes} {}",
            draft.width(),
            draft.height(),
            if boxes == 1 { "box" } else { "boxes" }
        );
        Self {
            made_from: (entry.index(), revision),
            name: entry.caption().chars().take(100).collect(),
            facts,
            picture,
        }
    }

    fn show(&self, ui: &mut Ui, cx: &mut Cx<'_>, index: usize, id: LevelId) -> Response {
        let editor = cx.editor;
        let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), ROW), Sense::hover());
        let response = ui.interact(rect, Id::unique(id), Sense::CLICK | Sense::DRAG);
        let (is_current, name) = (index == editor.document.place().index, self.name.clone());
        response.widget_info(|| WidgetInfo::selected(Role::Button, true, is_current, &name));
        if is_current || response.hovered() {
            ui.painter().rect_filled(
                rect,
                6,
                if is_current {
                    ui.visuals().selection.bg_fill
                } else {
                    ui.visuals().widgets.inactive.weak_bg_fill
                },
            );
        }
        if let Some(picture) = &self.picture {
            let scale = 48.0 / picture.size().max_elem();
            let size = picture.size() * if scale >= 2.0 { scale.floor().min(8.0) } else { scale };
            let place = Rect::from_min_size(
                (rect.left_center() + vec2(28.0, 0.0) - size / 2.0).round(),
                size,
            );
            picture.paint(ui.painter(), place);
        }
        let rating = editor.assistant.ratings.of(editor.document.pack(), index).map(rating::brief);
        let pushes =
            editor.checks.pushes(editor.document.pack(), index).map_or(String::new(), |pushes| {
                format!("{pushes} {}", if pushes == 1 { "push" } else { "pushes" })
            });
        let pushes = match &rating {
            Some(rating) if pushes.is_empty() => rating.clone(),
            Some(rating) => format!("{pushes}, {rating}"),
            None => pushes,
        };
        let (strong, weak) = (ui.visuals().text_color(), ui.visuals().weak_text_color());
        for (text, top, size, colour) in [
            (&name, 5.0, 13.5, strong),
            (&self.facts, 23.0, 11.0, weak),
            (&pushes, 37.0, 11.0, weak),
        ] {
            let mut job = egui::text::LayoutJob::simple_singleline(
                text.clone(),
                FontId::proportional(size),
                colour,
            );
            job.wrap = egui::text::TextWrapping::truncate_at_width(rect.width() - 66.0);
            ui.painter().galley(rect.min + vec2(60.0, top), ui.painter().layout_job(job), colour);
        }
        let status = editor.checks.statuses.get(index).copied();
        if let Some(status) = status {
            let centre = rect.right_center() - vec2(12.0, -1.0);
            icons::status(ui, Rect::from_center_size(centre, vec2(14.0, 14.0)), status);
        }
        if response.clicked() {
            cx.send(Action::GoTo(index));
        }
        response.on_hover_ui(|ui| {
            _ = ui.label(format!(
                "{name}\n{}\n{}PageUp and PageDown change level; drag to reorder.",
                status.map_or("", |status| status.meaning()),
                rating.map_or(String::new(), |rating| format!("Difficulty {rating}.\n")),
            ))
        })
    }
}
