//! Painting the `render` crate's shapes.

use std::sync::Arc;

use egui::emath::GuiRounding;
use egui::epaint::RectShape;
use egui::{
    Color32, ColorImage, Context, Mesh, Painter, Pos2, Rect, Stroke, TextureFilter, TextureHandle,
    TextureOptions, Ui, pos2, vec2,
};
use sokoforge_engine::{Draft, Square, Tile};
use sokoforge_render::{Colour, Ground, Scene, Shape, Theme, Xy};

use super::skin::Sheet;
use super::style;

/// A board as a texture with a pixel for each square, for where squares are too small for detail.
#[derive(Clone)]
pub(super) struct Miniature(TextureHandle);

/// That of the board in view, which the canvas and the list of levels both show.
#[derive(Default)]
pub(super) struct SharedMiniature {
    draft: Draft,
    theme: Option<Theme>,
    miniature: Option<Miniature>,
}

impl SharedMiniature {
    pub(super) fn of(&mut self, ui: &Ui, draft: &Draft, ground: &Ground) -> Option<Miniature> {
        let theme = Some(style::theme(ui));
        if self.draft != *draft || self.theme != theme {
            *self =
                Self { draft: draft.clone(), theme, miniature: Miniature::new(ui, draft, ground) };
        }
        self.miniature.clone()
    }
}

impl Miniature {
    /// `None` for a board without squares.
    pub(super) fn new(ui: &Ui, draft: &Draft, ground: &Ground) -> Option<Self> {
        let colours: Vec<Color32> =
            Tile::ALL.iter().map(|&tile| colour(style::theme(ui).colour_of(tile))).collect();
        let (width, mut pixels) =
            (usize::from(draft.width()), Vec::with_capacity(draft.tiles().len()));
        for (row, y) in draft.rows().zip(0..) {
            pixels.extend(row.iter().zip(0..).map(|(&tile, x)| {
                let is_drawn = ground.contains(Square::new(x, y)) || tile != Tile::Floor;
                if is_drawn { colours[tile as usize] } else { Color32::TRANSPARENT }
            }));
        }
        let image = ColorImage::new([width, draft.height().into()], pixels);
        (width > 0).then(|| Self::of(ui.ctx(), Arc::new(image)))
    }

    pub(super) fn of(context: &Context, image: Arc<ColorImage>) -> Self {
        let options =
            TextureOptions { minification: TextureFilter::Linear, ..TextureOptions::NEAREST };
        Self(context.load_texture("miniature", image, options))
    }

    pub(super) fn paint(&self, painter: &Painter, place: Rect) {
        painter.image(
            self.0.id(),
            place,
            Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0)),
            Color32::WHITE,
        );
    }
}

pub(super) fn colour([r, g, b]: Colour) -> Color32 {
    Color32::from_rgb(r, g, b)
}

/// A scene, in as much detail as can be seen.
pub(super) fn scene(painter: &Painter, scene: Scene<'_>, origin: Pos2, scale: f32) {
    shapes(painter, &scene.at_scale(scale).shapes(), origin, scale);
}

/// `origin` is the corner of `A1`, and `scale` the size of a square.
pub(super) fn shapes(painter: &Painter, shapes: &[Shape], origin: Pos2, scale: f32) {
    let place = |[x, y]: Xy| origin + vec2(x, y) * scale;
    // Plain rectangles go unfeathered into a mesh: that is quick, and leaves no seams between squares.
    let (mut painted, mut mesh) = (Vec::new(), Mesh::default());
    let sheet = shapes.first().filter(|it| matches!(it, Shape::Sprite { .. }));
    if let Some(sheet) = sheet.and_then(|_| Sheet::at(painter.ctx(), scale)) {
        return sprites(painter, &sheet, shapes, |[x, y]| {
            Rect::from_min_max(place([x, y]), place([x + 1.0, y + 1.0]))
        });
    }
    for shape in shapes {
        let smooth = match *shape {
            Shape::Sprite { .. } => continue,
            Shape::Rect { min, max, radius: 0.0, colour: fill, .. } => {
                mesh.add_colored_rect(Rect::from_min_max(place(min), place(max)), colour(fill));
                continue;
            }
            Shape::Rect { min, max, radius, colour: fill, .. } => {
                let rect = Rect::from_min_max(place(min), place(max));
                // What is meant to meet a plain rectangle has to find the same pixels on any screen.
                let is_crisp = rect.min.distance(rect.min.round()) < 0.01;
                let shape = RectShape::filled(rect, radius * scale, colour(fill));
                shape.with_round_to_pixels(is_crisp).into()
            }
            Shape::Disc { centre, radius, colour: fill, .. } => {
                egui::Shape::circle_filled(place(centre), radius * scale, colour(fill))
            }
            Shape::Line { from, to, width, colour: ink, .. } => egui::Shape::line_segment(
                [place(from), place(to)],
                Stroke::new(width * scale, colour(ink)),
            ),
        };
        if !mesh.is_empty() {
            painted.push(egui::Shape::mesh(std::mem::take(&mut mesh)));
        }
        painted.push(smooth);
    }
    painted.push(egui::Shape::mesh(mesh));
    painter.extend(painted);
}

/// A scene in a skin has no other shapes.
fn sprites(painter: &Painter, sheet: &Sheet, shapes: &[Shape], square: impl Fn(Xy) -> Rect) {
    let mut mesh = sheet.mesh();
    for shape in shapes {
        if let Shape::Sprite { corner, sprite } = *shape {
            sheet.add(
                &mut mesh,
                sprite,
                square(corner).round_to_pixels(painter.pixels_per_point()),
            );
        }
    }
    painter.add(mesh);
}
