//! The dialog that plays a tester's attempt as it was made, undos and all.

use egui::{Id, Key, Slider, Stroke, Ui};
use sokoforge_playtests::Event;

use super::picture;
use crate::model::Status;
use crate::view::widgets::tinted;
use crate::view::{Cx, dialogs, style};

const MAX_WIDTH: f32 = 720.0;
/// The height that the dialog needs besides the board, and the window around it.
const AROUND: f32 = 240.0;
const EVENT_SECONDS: f64 = 0.18;

/// How many events have happened, and while it plays, when the last did.
#[derive(Clone, Copy)]
struct Playback(usize, Option<f64>);

pub(in crate::view) fn show(ui: &mut Ui, cx: &mut Cx<'_>, is_new: bool) {
    let Some(watched) = &cx.editor.playtests.watched else { return };
    let (id, now) = (Id::unique("attempt"), ui.input(|input| input.time));
    let kept = ui.data(|data| data.get_temp(id)).filter(|_| !is_new);
    let Playback(mut made, mut since) = kept.unwrap_or(Playback(0, Some(now)));
    let (events, level) = (&watched.attempt.events, &watched.level);
    let loss_at = |made: usize| watched.losses.iter().find(|loss| loss.event + 1 == made);
    dialogs::set_width(ui, MAX_WIDTH);
    dialogs::title(ui, &watched.title);
    let draft = watched.attempt.game_after(made, level).position().draft();
    let height = (ui.ctx().content_rect().height() - AROUND).clamp(80.0, 400.0);
    let placed = picture::show(ui, &draft, level.draft(), height);
    if let Some(loss) = loss_at(made) {
        picture::mark(ui, &placed, loss.push, "!");
        ui.label(tinted(ui, Status::Error, loss.in_words()));
    } else {
        let is_undo = events.get(made.wrapping_sub(1)).is_some_and(|it| it.0 == Event::Undo);
        ui.label(format!("Step {made} of {}{}", events.len(), if is_undo { ": undo" } else { "" }));
    }
    ui.horizontal(|ui| {
        let label = if since.is_some() { "Pause" } else { "Play" };
        if ui.add_sized([60.0, 24.0], egui::Button::new(label)).clicked() {
            (made, since) = (if made == events.len() { 0 } else { made }, since.xor(Some(now)));
        }
        ui.spacing_mut().slider_width = (ui.available_width() - 4.0).max(40.0);
        let slider =
            ui.add(Slider::new(&mut made, 0..=events.len()).show_value(false).smart_aim(false));
        let rail = slider.rect.x_range().shrink(slider.rect.height() / 2.5);
        for loss in &watched.losses {
            let x = egui::lerp(rail, (loss.event + 1) as f32 / events.len() as f32);
            let stroke = Stroke::new(3.0, style::colour_of(ui, Status::Error));
            ui.painter().vline(x, slider.rect.y_range(), stroke);
        }
        since.take_if(|_| slider.changed());
        slider.accessible_name("Timeline");
    });
    let is_pressed =
        |key| ui.memory(|it| it.focused().is_none()) && ui.input(|it| it.key_pressed(key));
    let [back, on] = [Key::ArrowLeft, Key::ArrowRight].map(|key| usize::from(is_pressed(key)));
    since.take_if(|_| back + on > 0);
    made = (made + on).saturating_sub(back).min(events.len());
    if since.is_some_and(|last| now - last >= EVENT_SECONDS) && made < events.len() {
        made += 1;
        since = loss_at(made).is_none().then_some(now);
        ui.ctx().request_repaint();
    }
    since.take_if(|_| made == events.len());
    if since.is_some() {
        ui.ctx().request_repaint_after_secs(0.05);
    }
    ui.data_mut(|data| data.insert_temp(id, Playback(made, since)));
    dialogs::close_button(ui, cx);
}
