//! A level as a picture and a few words, for the list and for the choice of levels to import.

use std::cell::OnceCell;

use egui::text::{LayoutJob, TextWrapping};
use egui::{Color32, Event, FontId, Modifiers, Pos2, RichText, Sense, Ui, Vec2, vec2};
use sokoforge_engine::counted;
use sokoforge_format::Entry;

use crate::view::thumbnail::Thumbnail;

const MAX_LETTERS: usize = 100;
const PREVIEW: Vec2 = vec2(300.0, 240.0);

pub(in crate::view) struct Card {
    pub(in crate::view) name: String,
    /// Its size and its boxes.
    pub(in crate::view) measures: String,
    pub(in crate::view) picture: Thumbnail,
    pub(super) is_blank: bool,
    preview: OnceCell<Option<Thumbnail>>,
    author: Option<String>,
}

impl Card {
    pub(in crate::view) fn new(entry: &Entry, picture: Thumbnail) -> Self {
        let (draft, short) = (entry.draft(), |text: &str| text.chars().take(MAX_LETTERS).collect());
        let measures = match draft.box_count() {
            _ if draft.tiles().is_empty() => "Nothing drawn yet".into(),
            boxes => format!("{}×{}, {}", draft.width(), draft.height(), counted(boxes, "box")),
        };
        let (name, author) = (short(&entry.caption()), entry.author().map(short));
        let is_blank = draft.tiles().is_empty();
        Self { name, measures, picture, is_blank, preview: OnceCell::new(), author }
    }

    /// The top of its tooltip. The level is read again only if that is shown.
    pub(in crate::view) fn preview(&self, ui: &mut Ui, entry: impl FnOnce() -> Option<Entry>) {
        ui.set_max_width(PREVIEW.x);
        ui.label(RichText::new(&self.name).strong());
        if let Some(author) = &self.author {
            ui.weak(format!("By {author}"));
        }
        let preview = || Some(Thumbnail::new(ui, entry()?.draft(), PREVIEW));
        if let Some(picture) = self.preview.get_or_init(preview) {
            let (frame, _) = ui.allocate_exact_size(picture.size(), Sense::hover());
            picture.paint(ui.painter(), frame);
        }
    }
}

/// One line of text from its top left corner, cut short where it is too wide.
pub(in crate::view) fn line(ui: &Ui, text: &str, at: Pos2, width: f32, size: f32, ink: Color32) {
    let mut job = LayoutJob::simple_singleline(text.into(), FontId::proportional(size), ink);
    job.wrap = TextWrapping::truncate_at_width(width);
    ui.painter().galley(at, ui.painter().layout_job(job), ink);
}

/// The keys that were down for this frame's click. They may be up again by its end.
pub(in crate::view) fn held_for_click(ui: &Ui) -> Modifiers {
    let held = |event: &Event| match event {
        Event::PointerButton { modifiers, .. } => Some(*modifiers),
        _ => None,
    };
    ui.input(|input| input.events.iter().rev().find_map(held).unwrap_or(input.modifiers))
}
