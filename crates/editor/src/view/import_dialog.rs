//! The levels of other packs as thumbnails to choose from.

use std::collections::HashMap;

use egui::{
    Align, Button, Id, Key, Layout, Modifiers, Rect, RichText, Role, ScrollArea, Sense, Stroke,
    StrokeKind, TextEdit, Ui, Vec2, WidgetInfo, vec2,
};
use sokoforge_engine::counted;
use sokoforge_format::UNKNOWN_AUTHOR;

use super::dialogs::{problem, title};
use super::level_list::card::{self, Card};
use super::thumbnail::Thumbnail;
use super::{Cx, style, widgets};
use crate::model::{Action, Answer, ImportStep, Importing, Likeness, Novelty, Status};

#[derive(Default)]
pub(super) struct ImportDialog {
    /// Those in view, by the number of their candidate.
    cards: HashMap<usize, Card>,
}

const CARD: Vec2 = vec2(150.0, 156.0);
const PICTURE_HEIGHT: f32 = 88.0;
const MAX_COLUMNS: f32 = 7.0;
const SCROLL_BAR: f32 = 12.0;
/// What the window needs beside the cards, and above and below them.
const SURROUNDINGS: Vec2 = vec2(62.0, 250.0);

impl ImportDialog {
    pub(super) fn show(&mut self, ui: &mut Ui, cx: &mut Cx<'_>) {
        let importing = &cx.editor.importing;
        let room = ui.ctx().content_rect().size() - SURROUNDINGS;
        let columns = (room.x / CARD.x).floor().clamp(1.0, MAX_COLUMNS);
        ui.set_width(columns * CARD.x + SCROLL_BAR);
        match &importing.sources[..] {
            [source] => title(ui, &format!("Import from {}", source.name)),
            sources => title(ui, &format!("Import from {} packs", sources.len())),
        }
        // A field that takes Enter has given up the focus by the time that the buttons are shown.
        let has_keys = ui.memory(|memory| memory.focused().is_none());
        choosing(ui, cx, has_keys);
        self.grid(ui, cx, columns as usize, room.y);
        remarks(ui, cx);
        answers(ui, cx, has_keys);
    }

    fn grid(&mut self, ui: &mut Ui, cx: &mut Cx<'_>, columns: usize, most_height: f32) {
        let importing = &cx.editor.importing;
        // A search does not change its size.
        let height = most_height.min(importing.candidates.len().div_ceil(columns) as f32 * CARD.y);
        let area = ScrollArea::vertical()
            .id_salt(("candidates", &importing.query, importing.candidates.len()))
            .auto_shrink(false)
            .min_scrolled_height(height)
            .max_height(height);
        let mut old = std::mem::take(&mut self.cards);
        ui.scope(|ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            area.show_rows(ui, CARD.y, importing.shown.len().div_ceil(columns), |ui, rows| {
                if importing.shown.is_empty() {
                    ui.weak("No level matches the search.");
                }
                for numbers in importing.shown.chunks(columns).skip(rows.start).take(rows.len()) {
                    let (_, row) = ui.allocate_space(vec2(ui.available_width(), CARD.y));
                    for (column, &number) in numbers.iter().enumerate() {
                        let card = old.remove(&number).or_else(|| card_of(ui, importing, number));
                        let Some(card) = card else { continue };
                        let corner = row.min + vec2(column as f32 * CARD.x, 0.0);
                        candidate(ui, cx, Rect::from_min_size(corner, CARD), &card, number);
                        self.cards.insert(number, card);
                    }
                }
            });
        });
    }
}

fn card_of(ui: &Ui, importing: &Importing, number: usize) -> Option<Card> {
    let entry = importing.entry(number)?;
    let picture = Thumbnail::new(ui, entry.draft(), vec2(CARD.x - 20.0, PICTURE_HEIGHT));
    Some(Card::new(&entry, picture))
}

fn choosing(ui: &mut Ui, cx: &mut Cx<'_>, has_keys: bool) {
    let importing = &cx.editor.importing;
    ui.horizontal_wrapped(|ui| {
        let mut query = importing.query.clone();
        let search = TextEdit::singleline(&mut query).hint_text("Search").desired_width(180.0);
        let search = ui.add(search).accessible_name("Search these levels");
        if ui.input_mut(|input| input.consume_key(Modifiers::COMMAND, Key::F)) {
            search.request_focus();
        }
        if search.on_hover_text("By number, title, author, notes or file").changed() {
            cx.send(ImportStep::Search(query));
        }
        if has_keys && ui.input_mut(|input| input.consume_key(Modifiers::COMMAND, Key::A)) {
            cx.send(ImportStep::ChooseAll);
        }
        for (label, step) in [
            ("Choose all", ImportStep::ChooseAll),
            ("Choose the new ones", ImportStep::ChooseNew),
            ("Choose none", ImportStep::ChooseNone),
        ] {
            if ui.button(label).clicked() {
                cx.send(step);
            }
        }
        let all = &importing.candidates;
        let known = all.iter().filter(|it| matches!(it.novelty, Novelty::InPack(..))).count();
        let known = if known == 0 { "none".into() } else { known.to_string() };
        ui.weak(format!("{}, {known} in your pack already", counted(all.len(), "level")));
    });
}

fn candidate(ui: &Ui, cx: &mut Cx<'_>, rect: Rect, card: &Card, number: usize) {
    let importing = &cx.editor.importing;
    let (candidate, is_chosen) =
        (&importing.candidates[number], importing.chosen.contains(&number));
    let (rect, file) = (rect.shrink(3.0), &importing.sources[candidate.source].name);
    let (mark, is_new) = (mark(importing, number), candidate.novelty == Novelty::New);
    let response = ui.interact(rect, Id::unique(("candidate", number)), Sense::click());
    let label = || format!("Choose {}: {mark}", card.name);
    response.widget_info(|| WidgetInfo::selected(Role::CheckBox, true, is_chosen, label()));
    if response.gained_focus() {
        response.scroll_to_me(None);
    }

    let (visuals, accent) = (ui.visuals(), style::accent(ui));
    if is_chosen {
        ui.painter().rect_filled(rect, 6, visuals.selection.bg_fill);
    } else if response.hovered() {
        ui.painter().rect_filled(rect, 6, visuals.widgets.inactive.weak_bg_fill);
    }
    if response.has_focus() {
        ui.painter().rect_stroke(rect, 6, Stroke::new(1.5, accent), StrokeKind::Inside);
    }
    let inner = rect.shrink(7.0);
    let mut painter = ui.painter().clone();
    painter.multiply_opacity(if is_new || is_chosen { 1.0 } else { 0.45 });
    card.picture.paint(&painter, inner.with_max_y(inner.top() + PICTURE_HEIGHT));

    let at = |left: f32, top: f32| inner.min + vec2(left, PICTURE_HEIGHT + top);
    tick_box(ui, Rect::from_min_size(at(0.0, 6.0), Vec2::splat(13.0)), is_chosen);
    let (width, weak) = (inner.width(), visuals.weak_text_color());
    card::line(ui, &card.name, at(18.0, 5.0), width - 18.0, 13.0, visuals.text_color());
    let measures = candidate.news().unwrap_or(&card.measures);
    let ink =
        if candidate.news().is_some() { style::colour_of(ui, Status::Solvable) } else { weak };
    card::line(ui, measures, at(0.0, 22.0), width, 11.0, ink);
    if !is_new {
        card::line(ui, &mark, at(0.0, 36.0), width, 11.0, style::colour_of(ui, Status::Warning));
    } else if importing.sources.len() > 1 {
        card::line(ui, file, at(0.0, 36.0), width, 11.0, weak);
    }

    if response.clicked() {
        let is_range = card::held_for_click(ui).shift;
        cx.send(if is_range { ImportStep::ChooseUpTo(number) } else { ImportStep::Toggle(number) });
    }
    response.on_hover_ui(|ui| {
        card.preview(ui, || importing.entry(number));
        ui.label(format!("{}, from {file}\n{mark}", card.measures));
        ui.weak(crate::view::hints::pick(
            ui,
            "Click to choose it, or with Shift to choose all up to it.",
            "Tap to choose it.",
        ));
    });
}

fn mark(importing: &Importing, number: usize) -> String {
    match importing.candidates[number].novelty {
        Novelty::New => "New to your pack".into(),
        Novelty::InPack(index, likeness) => {
            let how = match likeness {
                Likeness::Same => "",
                Likeness::Turned => ", turned",
                Likeness::Mirrored => ", mirrored",
                Likeness::Redrawn => ", redrawn",
            };
            format!("Your level {}{how}", index + 1)
        }
        Novelty::Repeats(first) => {
            let (first, own) = (&importing.candidates[first], &importing.candidates[number]);
            if first.source == own.source {
                return format!("Same as {} here", first.index + 1);
            }
            format!("Same as {} in {}", first.index + 1, importing.sources[first.source].name)
        }
    }
}

fn tick_box(ui: &Ui, rect: Rect, is_ticked: bool) {
    let (painter, visuals) = (ui.painter(), ui.visuals());
    if is_ticked {
        painter.rect_filled(rect, 3, style::accent(ui));
        let tick =
            [(0.22, 0.52), (0.43, 0.73), (0.8, 0.28)].map(|(x, y)| rect.lerp_inside(vec2(x, y)));
        painter.line(tick.into(), Stroke::new(1.8, visuals.extreme_bg_color));
    } else {
        painter.rect_stroke(
            rect,
            3,
            Stroke::new(1.0, visuals.weak_text_color()),
            StrokeKind::Inside,
        );
    }
}

fn remarks(ui: &mut Ui, cx: &Cx<'_>) {
    let failures = &cx.editor.importing.failures;
    if let Some(first) = failures.first() {
        let text = format!("{} left out: {first}", counted(failures.len(), "file"));
        ui.add(egui::Label::new(widgets::tinted(ui, Status::Warning, text)).truncate())
            .on_hover_text(failures.join("\n"));
    }
    problem(ui, cx);
}

fn answers(ui: &mut Ui, cx: &mut Cx<'_>, has_keys: bool) {
    let importing = &cx.editor.importing;
    let (levels, donors) = (importing.to_add().len(), importing.donors().len());
    let add = match levels {
        0 => "No new levels".into(),
        _ if importing.chosen.is_empty() => format!("Add {}", counted(levels, "new level")),
        _ => format!("Add {}", counted(levels, "chosen level")),
    };
    let take = match donors {
        0 => "Take only solutions".into(),
        _ => format!("Take only solutions, from {}", counted(donors, "level")),
    };
    ui.add_space(10.0);
    let size = vec2(ui.available_width(), 26.0);
    ui.allocate_ui_with_layout(
        size,
        Layout::right_to_left(Align::Center).with_main_wrap(true),
        |ui| {
            ui.spacing_mut().button_padding = vec2(10.0, 5.0);
            let is_entered = has_keys && ui.input(|input| input.key_pressed(Key::Enter));
            let add = ui
                .add_enabled(levels > 0, Button::new(add).selected(levels > 0))
                .on_hover_text("They come after the selected level (Enter)")
                .on_disabled_hover_text("Click a level to add it all the same.");
            if add.clicked() || is_entered {
                cx.send(ImportStep::AddLevels);
            }
            let take = ui
                .add_enabled(donors > 0, Button::new(take))
                .on_hover_text("Your own copies get them, turned to fit. No level is added.")
                .on_disabled_hover_text(
                    "None of these has a better solution for a level of yours.",
                );
            if take.clicked() {
                cx.send(ImportStep::TakeSolutions);
            }
            if ui.button("Cancel").on_hover_text("Cancel (Esc)").clicked() {
                cx.send(Action::Answer(Answer::Cancel));
            }
            let uncredited = importing.uncredited();
            if uncredited > 0 && cx.editor.document.pack().header().author().is_some() {
                let text = format!(
                    "{} with no author will be marked as by {UNKNOWN_AUTHOR}.",
                    counted(uncredited, "level")
                );
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                    ui.add(egui::Label::new(RichText::new(text).weak()).truncate());
                });
            }
        },
    );
}
