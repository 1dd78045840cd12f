//! From shapes to pixels.

use std::collections::HashMap;
use std::sync::LazyLock;

use resvg::tiny_skia::{
    Color, FillRule, Paint, Path, PathBuilder, Pixmap, Rect, Stroke, Transform,
};
use resvg::usvg::{self, fontdb::Database};
use sokoforge_picture::{Rgba, RgbaImage};

use crate::skin::blend;
use crate::{Colour, Picture, PictureError, Shape, Skin, Theme, Xy};

/// A page cannot read the system's fonts. Leaving out the code for them saves a tenth of its download.
const HAS_FONTS: bool = !cfg!(target_family = "wasm");
/// The length of the handles, in radii, with which a cubic curve follows a quarter of a circle.
const QUARTER_CIRCLE: f32 = 0.5523;

impl Picture {
    /// The picture as PNG. Its captions are set in a font of this system, and are left out if there is none.
    pub fn png(&self) -> Result<Vec<u8>, PictureError> {
        let mut canvas = canvas(self.size, self.theme.background)?;
        let mut brush = Brush::new(&self.theme);
        for board in &self.boards {
            brush.paint(&mut canvas, &board.shapes, board.corner, board.scale);
        }
        if HAS_FONTS && !self.captions.is_empty() {
            resvg::render(
                &lettering(&self.document(std::iter::empty()))?,
                Transform::identity(),
                &mut canvas.as_mut(),
            );
        }
        canvas.encode_png().map_err(failure)
    }
}

/// Finding them takes far longer than drawing a thumbnail.
static SYSTEM_FONTS: LazyLock<Database> = LazyLock::new(|| {
    let mut fonts = Database::new();
    fonts.load_system_fonts();
    fonts
});

impl crate::Style {
    /// Whether a PNG can show every letter of a caption.
    pub fn can_letter(&self, text: &str) -> bool {
        let letters: String =
            text.chars().filter(|it| !it.is_ascii() && !it.is_control()).collect();
        let svg = format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg"><text font-family="sans-serif">{letters}</text></svg>"#
        );
        let has_glyphs = |node: &usvg::Node| {
            let usvg::Node::Text(text) = node else { return false };
            text.layouted().iter().flat_map(|span| &span.positioned_glyphs).all(|it| it.id.0 != 0)
        };
        HAS_FONTS
            && (letters.trim().is_empty()
                || lettering(&svg).is_ok_and(|tree| tree.root().children().iter().any(has_glyphs)))
    }
}

fn lettering(svg: &str) -> Result<usvg::Tree, PictureError> {
    let mut fonts = SYSTEM_FONTS.clone();
    let families = || fonts.faces().filter_map(|face| face.families.first()).map(|(name, _)| name);
    let usual = ["Arial", "Helvetica", "DejaVu Sans", "Liberation Sans", "Noto Sans"]
        .iter()
        .find_map(|usual| families().find(|name| name == usual));
    if let Some(family) = usual.or_else(|| families().next()).cloned() {
        fonts.set_sans_serif_family(family);
    }
    let font = usvg::FontdbResolver::new(move || fonts);
    usvg::Tree::from_str(
        svg,
        &usvg::Options::default(),
        &usvg::Resolvers { font: &font, ..Default::default() },
    )
    .map_err(failure)
}

pub(crate) fn failure(error: impl ToString) -> PictureError {
    PictureError::Encoding(error.to_string())
}

pub(crate) fn canvas(
    [width, height]: [u32; 2],
    [red, green, blue]: Colour,
) -> Result<Pixmap, PictureError> {
    let mut canvas = Pixmap::new(width, height).ok_or_else(|| failure("it is empty"))?;
    canvas.fill(Color::from_rgba8(red, green, blue, 255));
    Ok(canvas)
}

/// Paints shapes, and keeps the sprites that it has scaled.
#[derive(Default)]
pub(crate) struct Brush<'a> {
    skin: Option<&'a Skin>,
    /// By their indexes and sides.
    sprites: HashMap<(usize, u32), RgbaImage>,
}

impl<'a> Brush<'a> {
    pub(crate) fn new(theme: &'a Theme) -> Self {
        Self { skin: theme.skin.as_ref(), sprites: HashMap::new() }
    }

    pub(crate) fn paint(&mut self, canvas: &mut Pixmap, shapes: &[Shape], [x, y]: Xy, scale: f32) {
        let transform = Transform::from_row(scale, 0.0, 0.0, scale, x, y);
        for shape in shapes {
            match (*shape, self.skin) {
                (Shape::Sprite { corner, sprite }, Some(skin)) => {
                    let side = scale as u32;
                    let scaled = self.sprites.entry((sprite.index(), side));
                    let corner = [x + corner[0] * scale, y + corner[1] * scale];
                    stamp(canvas, scaled.or_insert_with(|| skin.sprite(sprite, side)), corner);
                }
                _ => fill(canvas, shape, transform),
            }
        }
    }
}

/// The canvas has to be opaque, since only then are its pixels plain colours.
fn stamp(canvas: &mut Pixmap, sprite: &RgbaImage, corner: Xy) {
    let ([left, top], width) = (corner.map(|it| it.round() as i32), canvas.width());
    let (pixels, _) = canvas.data_mut().as_chunks_mut::<4>();
    for (x, y, &above) in sprite.enumerate_pixels() {
        if let Some(x) = x.checked_add_signed(left).filter(|&x| x < width)
            && let Some(y) = y.checked_add_signed(top)
            && let Some(pixel) = pixels.get_mut(y as usize * width as usize + x as usize)
        {
            *pixel = if above[3] == u8::MAX { above.0 } else { blend(Rgba(*pixel), above).0 };
        }
    }
}

fn fill(canvas: &mut Pixmap, shape: &Shape, transform: Transform) {
    let (Some(path), Some([red, green, blue])) = (outline(shape), shape.colour()) else { return };
    let anti_alias = !matches!(shape, Shape::Rect { radius: 0.0, .. });
    let mut paint = Paint { anti_alias, ..Paint::default() };
    paint.set_color_rgba8(red, green, blue, 255);
    match *shape {
        Shape::Line { width, .. } => {
            let stroke = Stroke { width, ..Stroke::default() };
            canvas.stroke_path(&path, &paint, &stroke, transform, None)
        }
        _ => canvas.fill_path(&path, &paint, FillRule::Winding, transform, None),
    }
}

fn outline(shape: &Shape) -> Option<Path> {
    let mut path = PathBuilder::new();
    match *shape {
        Shape::Rect { min, max, radius: 0.0, .. } => {
            path.push_rect(Rect::from_ltrb(min[0], min[1], max[0], max[1])?)
        }
        Shape::Rect { min: [left, top], max: [right, bottom], radius, .. } => {
            let bend = radius * (1.0 - QUARTER_CIRCLE);
            path.move_to(left, top + radius);
            path.cubic_to(left, top + bend, left + bend, top, left + radius, top);
            path.line_to(right - radius, top);
            path.cubic_to(right - bend, top, right, top + bend, right, top + radius);
            path.line_to(right, bottom - radius);
            path.cubic_to(right, bottom - bend, right - bend, bottom, right - radius, bottom);
            path.line_to(left + radius, bottom);
            path.cubic_to(left + bend, bottom, left, bottom - bend, left, bottom - radius);
        }
        Shape::Disc { centre: [x, y], radius, .. } => path.push_circle(x, y, radius),
        Shape::Line { from, to, .. } => {
            path.move_to(from[0], from[1]);
            path.line_to(to[0], to[1]);
        }
        Shape::Sprite { .. } => return None,
    }
    path.finish()
}
