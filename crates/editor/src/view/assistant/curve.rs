//! The difficulty of each level, in the order of the pack.

use egui::{Align2, FontId, Pos2, Role, Sense, Shape, Stroke, Ui, WidgetInfo, pos2, vec2};
use sokoforge_assistant::Band;

use super::rating;
use crate::model::Action;
use crate::view::{Cx, style};

const HEIGHT: f32 = 110.0;
const HARDEST: f32 = 100.0;
/// With less room for each level, dots would run together.
const MIN_DOT_PITCH: f32 = 4.0;

pub(in crate::view) fn show(ui: &mut Ui, cx: &mut Cx<'_>) {
    let (document, ratings) = (&cx.editor.document, &cx.editor.assistant.ratings);
    let (pack, weak, accent) = (document.pack(), ui.visuals().weak_text_color(), style::accent(ui));
    let heading = match ratings.unrated {
        0 => "DIFFICULTY CURVE".into(),
        left => format!("DIFFICULTY CURVE, {left} TO GO"),
    };
    ui.label(egui::RichText::new(heading).small().weak().extra_letter_spacing(0.8));
    let (response, painter) = ui.allocate_painter(vec2(ui.available_width(), HEIGHT), Sense::CLICK);
    response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, "Plot of the difficulty"));
    painter.rect_filled(response.rect, 4, ui.visuals().extreme_bg_color);
    let plot = response.rect.shrink2(vec2(6.0, 7.0));
    let plot = plot.with_min_x(plot.left() + 18.0);
    let pitch = plot.width() / pack.len().max(1) as f32;
    let x_of = |index: usize| plot.left() + (index as f32 + 0.5) * pitch;
    let y_of = |difficulty: u8| plot.bottom() - f32::from(difficulty) / HARDEST * plot.height();
    for line in Band::ALL.map(|band| *band.range().start()).into_iter().chain([HARDEST as u8]) {
        painter.hline(plot.x_range(), y_of(line), Stroke::new(1.0, weak.gamma_multiply(0.2)));
        let place = pos2(plot.left() - 3.0, y_of(line));
        painter.text(place, Align2::RIGHT_CENTER, line, FontId::proportional(9.5), weak);
    }
    if pack.is_empty() {
        return;
    }
    painter.vline(x_of(document.place().index), plot.y_range(), Stroke::new(1.0, weak));

    let rated: Vec<(Pos2, bool)> = (0..pack.len())
        .filter_map(|index| Some((index, ratings.of(pack, index)?)))
        .map(|(index, rating)| (pos2(x_of(index), y_of(rating.difficulty)), rating.is_exact))
        .collect();
    if pitch < MIN_DOT_PITCH {
        let mut mesh = egui::Mesh::default();
        for &(place, _) in &rated {
            mesh.add_colored_rect(egui::Rect::from_center_size(place, vec2(1.5, 1.5)), accent);
        }
        painter.add(mesh);
    } else {
        let line = rated.iter().map(|&(place, _)| place).collect();
        painter.add(Shape::line(line, Stroke::new(1.0, accent.gamma_multiply(0.6))));
        for &(place, is_exact) in &rated {
            let fill = if is_exact { accent } else { ui.visuals().extreme_bg_color };
            painter.circle(place, 1.8, fill, Stroke::new(1.0, accent));
        }
    }

    let Some(pointer) = response.hover_pos() else { return };
    let index = (((pointer.x - plot.left()) / pitch) as usize).min(pack.len() - 1);
    painter.vline(x_of(index), plot.y_range(), Stroke::new(1.0, accent));
    if response.clicked() {
        cx.send(Action::GoTo(index));
    }
    response.on_hover_ui_at_pointer(|ui| {
        let caption = pack.entry(index).map(|entry| entry.caption()).unwrap_or_default();
        ui.label(caption.chars().take(100).collect::<String>());
        ui.weak(ratings.of(pack, index).map_or("Not rated".into(), rating::brief));
    });
}
