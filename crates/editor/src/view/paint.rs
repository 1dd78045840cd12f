//! Painting the `render` crate's shapes.

use egui::{Color32, Mesh, Painter, Pos2, Rect, Stroke, vec2};
use sokoforge_render::{Colour, Shape, Xy};

pub(super) fn colour([r, g, b]: Colour) -> Color32 {
    Color32::from_rgb(r, g, b)
}

/// `origin` is the corner of `A1`, and `scale` the size of a square.
pub(super) fn shapes(painter: &Painter, shapes: &[Shape], origin: Pos2, scale: f32) {
    let place = |[x, y]: Xy| origin + vec2(x, y) * scale;
    // Plain rectangles go unfeathered into a mesh: that is quick, and leaves no seams between squares.
    let (mut painted, mut mesh) = (Vec::new(), Mesh::default());
    for shape in shapes {
        let smooth = match *shape {
            Shape::Rect { min, max, radius: 0.0, colour: fill } => {
                mesh.add_colored_rect(Rect::from_min_max(place(min), place(max)), colour(fill));
                continue;
            }
            Shape::Rect { min, max, radius, colour: fill } => egui::Shape::rect_filled(
                Rect::from_min_max(place(min), place(max)),
                radius * scale,
                colour(fill),
            ),
            Shape::Disc { centre, radius, colour: fill } => {
                egui::Shape::circle_filled(place(centre), radius * scale, colour(fill))
            }
            Shape::Line { from, to, width, colour: ink } => egui::Shape::line_segment(
                [place(from), place(to)],
                Stroke::new(width * scale, colour(ink)),
            ),
            _ => continue,
        };
        painted.extend((!mesh.is_empty()).then(|| egui::Shape::mesh(std::mem::take(&mut mesh))));
        painted.push(smooth);
    }
    painted.push(egui::Shape::mesh(mesh));
    painter.extend(painted);
}
