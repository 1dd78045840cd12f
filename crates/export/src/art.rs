//! The tiles that a page's script draws boards with.

use std::collections::BTreeMap;

use serde_json::{Value, json};
use sokoforge_render::{Colour, Shape, Skin, Theme, sprites, sprites_of_skin};

/// The `Art` of `page/board.js`. A skin's pictures are in it, so that the page stays one file.
pub(crate) fn art(skin: Option<&Skin>) -> Value {
    let Some(skin) = skin else { return json!({ "strokes": own_tiles() }) };
    let (mut used, mut indexes) = (Vec::new(), BTreeMap::new());
    for (name, sprite) in sprites_of_skin() {
        if !used.contains(&sprite) {
            used.push(sprite);
        }
        indexes.insert(name, used.iter().position(|&it| it == sprite));
    }
    let pictures: Vec<String> = used.into_iter().map(|sprite| skin.data_url(sprite)).collect();
    json!({ "skin": { "side": skin.side(), "isPixelArt": skin.is_pixel_art(), "pictures": pictures, "indexes": indexes } })
}

/// Each shape is its kind, its light and its dark colour, and its measures in thousandths of a square.
fn own_tiles() -> BTreeMap<String, Value> {
    let stroke = |(light, dark): (&Shape, &Shape)| {
        let ((kind, measures, light), (.., dark)) = (parts(light)?, parts(dark)?);
        let hex = |[red, green, blue]: Colour| format!("#{red:02x}{green:02x}{blue:02x}");
        let measures: Vec<i32> = measures.iter().map(|it| (it * 1000.0).round() as i32).collect();
        Some(json!([kind, hex(light), hex(dark), measures]))
    };
    let mut art = BTreeMap::new();
    for ((name, light), (_, dark)) in sprites(&Theme::LIGHT).into_iter().zip(sprites(&Theme::DARK))
    {
        art.insert(name, light.iter().zip(&dark).filter_map(stroke).collect());
    }
    art
}

fn parts(shape: &Shape) -> Option<(&'static str, Vec<f32>, Colour)> {
    Some(match *shape {
        Shape::Rect { min, max, radius, colour, .. } => {
            ("rect", [&min[..], &max, &[radius]].concat(), colour)
        }
        Shape::Disc { centre: [x, y], radius, colour, .. } => ("disc", vec![x, y, radius], colour),
        Shape::Line { from, to, width, colour, .. } => {
            ("line", [&from[..], &to, &[width]].concat(), colour)
        }
        Shape::Sprite { .. } => return None,
    })
}
