//! The screen of a start without a pack.

use std::path::Path;

use egui::text::{LayoutJob, TextWrapping};
use egui::{
    Align2, Color32, FontId, Pos2, Rect, Response, RichText, Role, ScrollArea, Sense, Stroke,
    StrokeKind, Ui, UiBuilder, WidgetInfo, vec2,
};
use sokoforge_engine::{Direction, Draft};
use sokoforge_render::{Ground, Scene};

use super::widgets::heading;
use super::{Cx, keys, paint, style};
use crate::model::{Action, BuiltIn, Command, DesignCommand, FileCommand, Platform};

/// Each way to begin, with its name, what it is for, and the board that stands for it.
const WAYS: [(Command, &str, &str, &str); 4] = [
    (
        Command::Files(FileCommand::NewPack),
        "New pack",
        "Draw a level, and see at once if it can be solved",
        "#",
    ),
    (
        Command::Files(FileCommand::Open),
        "Open…",
        "A pack of your own: .sok, .xsb, .txt or .slc",
        "$",
    ),
    (
        Command::Files(FileCommand::OpenBuiltIn(BuiltIn::Starter)),
        "Starter pack",
        "Levels to play and to take apart",
        "@",
    ),
    (
        Command::Design(DesignCommand::Generate),
        "Generate levels…",
        "Choose among new ones, made to your wishes",
        "*",
    ),
];
const SCENE: &str = " ########\n##   #  ##\n# @$  .  #\n#  # $ .*#\n##########";
const SCENE_SCALE: f32 = 36.0;
const PAGE: egui::Vec2 = vec2(820.0, 510.0);
const HEAD_HEIGHT: f32 = 212.0;
const COLUMN_GAP: f32 = 40.0;
const WAY_HEIGHT: f32 = 60.0;
const RECENT_HEIGHT: f32 = 42.0;
const ICON: f32 = 36.0;
const PADDING: f32 = 12.0;

pub(super) fn show(ui: &mut Ui, cx: &mut Cx<'_>) {
    let page = Rect::from_center_size(ui.max_rect().center(), PAGE.min(ui.max_rect().size()));
    if super::is_phone(ui) || page.height() < PAGE.y {
        return narrow(ui, cx);
    }
    let (head, body) = page.split_top_bottom_at_y(page.top() + HEAD_HEIGHT);
    let (ways, recent) = body.split_left_right_at_fraction(0.5);
    let recent = recent.with_min_x(recent.left() + COLUMN_GAP);
    ui.scope_builder(UiBuilder::new().max_rect(head.shrink2(vec2(0.0, 60.0))), name);
    board(ui, SCENE, head.with_min_x(recent.left()).center(), SCENE_SCALE, Direction::Right);
    ui.scope_builder(UiBuilder::new().max_rect(ways), |ui| ways_to_begin(ui, cx));
    ui.scope_builder(UiBuilder::new().max_rect(recent), |ui| recent_packs(ui, cx));
}

/// All in one column.
fn narrow(ui: &mut Ui, cx: &mut Cx<'_>) {
    ScrollArea::vertical().show(ui, |ui| {
        egui::Frame::NONE.inner_margin(PADDING).show(ui, |ui| {
            name(ui);
            ways_to_begin(ui, cx);
            recent_packs(ui, cx);
        });
    });
}

fn name(ui: &mut Ui) {
    ui.label(RichText::new("Sokoforge").size(44.0).color(ui.visuals().strong_text_color()));
    ui.label(RichText::new("A workshop for Sokoban levels").size(16.0).weak());
}

fn ways_to_begin(ui: &mut Ui, cx: &mut Cx<'_>) {
    heading(ui, "Begin");
    for (command, name, purpose, diagram) in WAYS {
        if way(ui, command.keys(cx.editor.platform), name, purpose, diagram).clicked() {
            cx.send(command);
        }
    }
}

fn way(ui: &mut Ui, keys: &[&str], name: &str, purpose: &str, diagram: &str) -> Response {
    let response = card(ui, WAY_HEIGHT, name, ui.visuals().panel_fill);
    let inner = response.rect.shrink(PADDING);
    board(ui, diagram, inner.left_center() + vec2(ICON / 2.0, 0.0), ICON, Direction::Down);
    two_lines(ui, inner.with_min_x(inner.left() + ICON + PADDING), name, 15.0, purpose);
    if let Some(key) = keys.first().filter(|_| !super::is_phone(ui) && !super::hints::is_touch(ui))
    {
        let (font, weak) = (FontId::proportional(11.0), ui.visuals().weak_text_color());
        ui.painter().text(inner.right_top(), Align2::RIGHT_TOP, keys::spelt(ui, key), font, weak);
    }
    response
}

fn recent_packs(ui: &mut Ui, cx: &mut Cx<'_>) {
    if cx.editor.platform == Platform::Browser {
        heading(ui, "Your work");
        ui.weak("It stays in this browser, and reaches no server. Save downloads it. You can also drop a pack on this page, or paste levels.");
        return;
    }
    heading(ui, "Recent");
    let recent = &cx.editor.preferences.recent;
    if recent.is_empty() {
        ui.weak("The packs that you open or save will be listed here. You can also drop a file on this window.");
    }
    ui.spacing_mut().item_spacing.y = 0.0;
    ScrollArea::vertical().show(ui, |ui| {
        for path in recent {
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            let folder = path.parent().unwrap_or(Path::new("")).to_string_lossy();
            let response = card(ui, RECENT_HEIGHT, &name, Color32::TRANSPARENT);
            two_lines(ui, response.rect.shrink2(vec2(8.0, 4.0)), &name, 13.5, &folder);
            if response.on_hover_text(path.to_string_lossy()).clicked() {
                cx.send(Action::Open(path.clone()));
            }
        }
    });
}

/// A wide button, for the caller to paint on.
fn card(ui: &mut Ui, height: f32, name: &str, fill: Color32) -> Response {
    let (rect, response) =
        ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::click());
    response.widget_info(|| WidgetInfo::labeled(Role::Button, true, name));
    let (fill, edge) = if response.hovered() || response.has_focus() {
        (ui.visuals().panel_fill, Stroke::new(1.0, style::accent(ui)))
    } else {
        (fill, Stroke::NONE)
    };
    ui.painter().rect(rect, 8, fill, edge, StrokeKind::Inside);
    response.on_hover_cursor(egui::CursorIcon::PointingHand)
}

fn two_lines(ui: &Ui, place: Rect, first: &str, size: f32, second: &str) {
    let (strong, weak) = (ui.visuals().text_color(), ui.visuals().weak_text_color());
    for (text, size, colour, anchor) in
        [(first, size, strong, Align2::LEFT_TOP), (second, 12.0, weak, Align2::LEFT_BOTTOM)]
    {
        let mut job = LayoutJob::simple_singleline(text.into(), FontId::proportional(size), colour);
        job.wrap = TextWrapping::truncate_at_width(place.width());
        let galley = ui.painter().layout_job(job);
        ui.painter().galley(
            anchor.align_size_within_rect(galley.size(), place).min,
            galley,
            colour,
        );
    }
}

fn board(ui: &Ui, diagram: &str, centre: Pos2, scale: f32, facing: Direction) {
    let draft = Draft::from_diagram(diagram).unwrap_or_default();
    let (ground, size) = (Ground::of(&draft), vec2(draft.width().into(), draft.height().into()));
    let theme = style::theme(ui);
    let scene = Scene::new(&draft, &ground, &theme).facing(facing);
    paint::scene(ui.painter(), scene, (centre - size * scale / 2.0).round(), scale);
}
