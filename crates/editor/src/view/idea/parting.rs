//! The dialog that plays a bypass beside the solution that it gets round, push by push.

use egui::{Id, Key, Rect, Slider, Ui, vec2};
use sokoforge_engine::{Move, Score};

use crate::model::Parting;
use crate::view::halo::Halo;
use crate::view::thumbnail::Thumbnail;
use crate::view::versions::picture;
use crate::view::{Cx, dialogs, style};

const MAX_WIDTH: f32 = 900.0;
/// The height that the dialog needs besides the boards, and the window around it.
const AROUND: f32 = 250.0;
const PUSH_SECONDS: f64 = 0.55;

/// How many pushes are made, and while it plays, when the last was.
#[derive(Clone, Copy)]
struct Playback(usize, Option<f64>);

pub(in crate::view) fn show(ui: &mut Ui, cx: &mut Cx<'_>, is_new: bool) {
    let Some(parting) = &cx.editor.ideas.parting else { return };
    let (id, now) = (Id::unique("parting"), ui.input(|input| input.time));
    let length = parting.ways.iter().map(|way| Score::of(way).pushes).max().unwrap_or(0);
    let kept = ui.data(|data| data.get_temp(id)).filter(|_| !is_new);
    let Playback(mut made, mut since) = kept.unwrap_or(Playback(parting.shared, None));
    dialogs::set_width(ui, MAX_WIDTH);
    dialogs::title(ui, &parting.sentence);
    ui.label(match parting.shared {
        shared if shared == length => {
            "They have the same pushes, and differ in where the player walks.".into()
        }
        shared => format!("They part at push {}. Each board marks its next push.", shared + 1),
    });
    let height = (ui.ctx().content_rect().height() - AROUND)
        .min(ui.available_width() / 2.0)
        .clamp(80.0, 360.0);
    let names = [if parting.is_intended { "Intended" } else { "Best" }, "Bypass"];
    ui.columns(2, |columns| {
        for ((ui, way), name) in columns.iter_mut().zip(&parting.ways).zip(names) {
            ui.strong(name);
            ui.add(egui::Label::new(Score::of(way).in_words()).truncate());
            let (_, frame) = ui.allocate_space(vec2(ui.available_width(), height));
            board(ui, frame, parting, way, made);
        }
    });
    ui.horizontal(|ui| {
        if ui.button(if since.is_some() { "Pause" } else { "Play both" }).clicked() {
            (made, since) = (if made == length { 0 } else { made }, since.xor(Some(now)));
        }
        ui.spacing_mut().slider_width = (ui.available_width() - 90.0).max(40.0);
        ui.add(Slider::new(&mut made, 0..=length).text("pushes"));
    });
    let is_pressed = |key| {
        usize::from(ui.memory(|it| it.focused().is_none()) && ui.input(|it| it.key_pressed(key)))
    };
    made =
        (made + is_pressed(Key::ArrowRight)).saturating_sub(is_pressed(Key::ArrowLeft)).min(length);
    if let Some(last) = since.filter(|_| made < length) {
        (made, since) =
            if now - last < PUSH_SECONDS { (made, since) } else { (made + 1, Some(now)) };
        ui.ctx().request_repaint_after_secs(0.05);
    }
    ui.data_mut(|data| data.insert_temp(id, Playback(made, since.filter(|_| made < length))));
    dialogs::close_button(ui, cx);
}

/// The position just before the next push of a way, of which so many are made.
fn board(ui: &Ui, frame: Rect, Parting { level, .. }: &Parting, way: &[Move], made: usize) {
    let next = way.iter().enumerate().filter(|(_, it)| it.pushes).nth(made);
    let steps = way[..next.map_or(way.len(), |(index, _)| index)].iter().map(|it| it.direction);
    let position = level.start().replay(steps).end;
    let placed = Thumbnail::of_position(ui, &position.draft(), level.draft(), frame.size())
        .paint(ui.painter(), frame);
    if let Some((_, push)) = next {
        let (player, step) = (placed.square(position.player()), push.direction.offset());
        let step = vec2(step.x as f32, step.y as f32) * player.width();
        let square = player.translate(step);
        picture::mark(ui, ui.painter(), square);
        let halo = Halo::begin(ui.painter());
        ui.painter().arrow(
            square.center(),
            step,
            egui::Stroke::new(square.width() / 10.0, style::accent(ui)),
        );
        halo.end(ui, ui.painter());
    }
}
