//! The pack as thumbnails.

mod bars;
pub(super) mod card;
mod row;

use std::collections::HashMap;

use egui::{DragAndDrop, Frame, Id, Panel, Rect, ScrollArea, Ui, vec2};
use sokoforge_format::{LevelId, Revision};

use self::card::Card;
use super::Cx;
use super::assistant::curve;
use crate::model::{Assist, FileCommand};

#[derive(Default)]
pub(super) struct LevelList {
    /// Those of the rows in view, each with the index and the revision that it was made from.
    cards: HashMap<LevelId, ((usize, Option<Revision>), Card)>,
    /// The document and the theme that the cards were made for.
    made_for: Option<(u64, sokoforge_render::Theme)>,
    /// The level that was last scrolled to, its row, and whether the curve took some of the room.
    shown: Option<(usize, usize, bool)>,
    offset: f32,
}

const GAP: f32 = 2.0;
/// A level that is dragged this near to an end of the list scrolls it.
const SCROLLING_EDGE: f32 = 28.0;
/// In points a second, for each point that it is dragged past that.
const SCROLLING_SPEED: f32 = 30.0;

pub(crate) fn search_field() -> Id {
    Id::unique("search")
}

impl LevelList {
    pub(super) fn show(&mut self, ui: &mut Ui, cx: &mut Cx<'_>) {
        let editor = cx.editor;
        ui.add_space(6.0);
        bars::header(ui, cx);
        Panel::bottom("pack tools")
            .frame(Frame::NONE.inner_margin(vec2(0.0, 4.0)))
            .show(ui, |ui| bars::footer(ui, cx));
        if editor.assistant.ratings.shows_curve {
            Panel::bottom("curve")
                .frame(Frame::NONE.inner_margin(vec2(0.0, 6.0)))
                .show(ui, |ui| curve::show(ui, cx));
        }
        if editor.document.pack().is_empty() {
            ui.weak("This pack has no levels yet.");
            cx.button(ui, FileCommand::Import, "Import levels…");
        } else if editor.browser.rows.is_empty() {
            ui.weak("No level matches the search.");
        }
        self.rows(ui, cx);
    }

    fn rows(&mut self, ui: &mut Ui, cx: &mut Cx<'_>) {
        let (editor, pack) = (cx.editor, cx.editor.document.pack());
        let rows = &editor.browser.rows;
        ui.spacing_mut().item_spacing.y = GAP;
        let mut area = ScrollArea::vertical().auto_shrink(false);
        if let Some(offset) = self.offset_to_level_in_view(ui, cx).or(self.offset_for_drag(ui)) {
            area = area.vertical_scroll_offset(offset);
        }
        let made_for = Some((editor.document.serial(), super::style::theme(ui)));
        let mut old = std::mem::take(&mut self.cards);
        if std::mem::replace(&mut self.made_for, made_for.clone()) != made_for {
            old.clear();
        }
        let output = area.show_rows(ui, row::HEIGHT, rows.len(), |ui, range| {
            let rows = &rows[range];
            if *rows != editor.assistant.ratings.on_screen {
                cx.send(Assist::SeeLevels(rows.into()));
            }
            for &index in rows {
                let Some(id) = pack.id(index) else { continue };
                let basis = (index, pack.revision(index));
                let kept = old.remove(&id).filter(|(made_from, _)| *made_from == basis);
                let card = kept.map(|(_, card)| card).or_else(|| row::card_at(index, ui, cx));
                let Some(card) = card else { continue };
                row::show(ui, cx, &card, index, id);
                self.cards.insert(id, (basis, card));
            }
        });
        self.offset = output.state.clamped_offset().y;
    }

    /// `None` unless it has changed or moved.
    fn offset_to_level_in_view(&mut self, ui: &Ui, cx: &Cx<'_>) -> Option<f32> {
        let (editor, index) = (cx.editor, cx.editor.document.place().index);
        let row = editor.browser.rows.iter().position(|&shown| shown == index)?;
        let wanted = Some((index, row, editor.assistant.ratings.shows_curve));
        let (pitch, is_new) = (row::HEIGHT + GAP, self.shown != wanted);
        let top = row as f32 * pitch;
        self.shown = wanted;
        is_new.then(|| self.offset.max(top + pitch - ui.available_height()).min(top))
    }

    /// The wheel goes on working during a drag, which a scroll area does not allow by itself.
    fn offset_for_drag(&self, ui: &Ui) -> Option<f32> {
        DragAndDrop::payload::<row::Dragged>(ui.ctx())?;
        let list: Rect = ui.available_rect_before_wrap().shrink2(vec2(0.0, SCROLLING_EDGE));
        let pointer = ui.ctx().pointer_latest_pos().filter(|it| list.x_range().contains(it.x))?;
        let past = (pointer.y - list.bottom()).max(0.0) + (pointer.y - list.top()).min(0.0);
        if past != 0.0 {
            ui.ctx().request_repaint();
        }
        let (seconds, wheel) = ui.input(|it| (it.stable_dt.min(0.1), it.smooth_scroll_delta().y));
        Some((self.offset + past * SCROLLING_SPEED * seconds - wheel).max(0.0))
    }
}
