use std::collections::BTreeMap;

use crate::picture::{Caption, Placed};
use crate::{Colour, Picture, Shape, Skin};

impl Picture {
    /// The picture as SVG. Titles stay text.
    pub fn svg(&self) -> String {
        let background =
            format!(r#"<rect width="100%" height="100%" fill="{}"/>"#, hex(self.theme.background));
        let sprites = self.theme.skin.as_ref().map(|skin| self.definitions(skin));
        self.document(sprites.into_iter().chain([background]).chain(self.boards.iter().map(board)))
    }

    /// Each sprite that is used, once.
    fn definitions(&self, skin: &Skin) -> String {
        let mut used = BTreeMap::new();
        for shape in self.boards.iter().flat_map(|board| &board.shapes) {
            if let Shape::Sprite { sprite, .. } = *shape {
                used.insert(sprite.index(), sprite);
            }
        }
        let is_enlarged = self.boards.iter().all(|board| board.scale >= skin.side() as f32);
        // Browsers know the style, and drawing programs the attribute.
        let crisp = r#" image-rendering="optimizeSpeed" style="image-rendering:pixelated""#;
        let scaling = if skin.is_pixel_art() && is_enlarged { crisp } else { "" };
        let image = |(index, sprite)| {
            let url = skin.data_url(sprite);
            format!("<image id=\"s{index}\" width=\"1\" height=\"1\"{scaling} href=\"{url}\"/>\n")
        };
        format!("<defs>\n{}</defs>", used.into_iter().map(image).collect::<String>())
    }

    /// The captions over some content.
    pub(crate) fn document(&self, content: impl Iterator<Item = String>) -> String {
        let [width, height] = self.size;
        let captions = self.captions.iter().map(|text| caption(text, self.theme.text));
        let body: String = content.chain(captions).map(|element| element + "\n").collect();
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" viewBox=\"0 0 {width} {height}\">\n{body}</svg>\n"
        )
    }
}

fn board(Placed { shapes, corner: [x, y], scale }: &Placed) -> String {
    format!(
        "<g transform=\"translate({x} {y}) scale({scale})\">\n{}</g>",
        shapes.iter().map(|shape| element(shape) + "\n").collect::<String>()
    )
}

fn element(shape: &Shape) -> String {
    let short = |number: f32| (number * 1000.0).round() / 1000.0;
    match *shape {
        Shape::Rect { min, max, radius, colour } => {
            let [x, y, width, height] =
                [min[0], min[1], max[0] - min[0], max[1] - min[1]].map(short);
            // Smoothed edges would show as seams between squares.
            let edge = if radius == 0.0 {
                r#"shape-rendering="crispEdges""#.into()
            } else {
                format!(r#"rx="{}""#, short(radius))
            };
            format!(
                r#"<rect x="{x}" y="{y}" width="{width}" height="{height}" {edge} fill="{}"/>"#,
                hex(colour)
            )
        }
        Shape::Disc { centre: [x, y], radius, colour } => format!(
            r#"<circle cx="{}" cy="{}" r="{}" fill="{}"/>"#,
            short(x),
            short(y),
            short(radius),
            hex(colour)
        ),
        Shape::Line { from, to, width, colour } => {
            let [x1, y1, x2, y2, width] = [from[0], from[1], to[0], to[1], width].map(short);
            format!(
                r#"<path d="M{x1} {y1}L{x2} {y2}" stroke-width="{width}" stroke="{}"/>"#,
                hex(colour)
            )
        }
        Shape::Sprite { corner: [x, y], sprite } => {
            format!(r##"<use href="#s{}" x="{x}" y="{y}"/>"##, sprite.index())
        }
    }
}

fn caption(Caption { text, anchor: [x, y], size, room }: &Caption, ink: Colour) -> String {
    let mut shown = text.replace(
        |symbol: char| symbol.is_control() || matches!(symbol, '\u{fffe}' | '\u{ffff}'),
        "\u{fffd}",
    );
    if let Some((end, _)) = shown.char_indices().nth(*room) {
        shown.replace_range(end.., "…");
    }
    format!(
        r#"<text x="{x}" y="{y}" font-size="{size}" font-family="sans-serif" text-anchor="middle" fill="{}">{}</text>"#,
        hex(ink),
        quick_xml::escape::escape(shown)
    )
}

fn hex([red, green, blue]: Colour) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}
