//! Tiled's JSON in the shape of its XML, since the `tiled` crate reads only that.

use std::collections::BTreeMap;

use serde_json::value::RawValue;

use super::element::{Element, check_size};
use crate::json::read::parse;
use crate::{Fault, Span};

/// The fields that are elements in XML, with the names of those. Tilesets go before the layers that use them.
const PARTS: [(&str, &str); 7] = [
    ("tilesets", "tileset"),
    ("tileset", "tileset"),
    ("tiles", "tile"),
    ("layers", "layer"),
    ("objects", "object"),
    ("object", "object"),
    ("chunks", "chunk"),
];
const SHAPES: [&str; 6] = ["point", "ellipse", "capsule", "polygon", "polyline", "text"];

struct Reader<'a> {
    text: &'a str,
    count: usize,
}

pub(super) fn tree(text: &str, span: Span, root: &str) -> Result<Element, Fault> {
    Reader { text, count: 0 }.element(root, span, 0)
}

impl Reader<'_> {
    fn element(&mut self, name: &str, span: Span, depth: usize) -> Result<Element, Fault> {
        self.count += 1;
        check_size(depth, self.count, span)?;
        let fields: BTreeMap<String, &RawValue> = parse(self.text, span)?;
        let field = |name: &str| fields.get(name).map(|value| Span::of(value.get(), self.text));
        let mut element = Element { span, ..Element::new(name) };
        for (name, value) in fields.iter().filter(|(name, _)| *name != "data") {
            if let Some(value) = self.scalar(Span::of(value.get(), self.text))? {
                element = element.with(name, value);
            }
        }
        for (list, name) in PARTS {
            let parts = self.parts(name, field(list), depth)?;
            element.children.extend(parts);
        }
        let shapes =
            SHAPES.into_iter().filter(|&it| field(it).is_some_and(|it| &self.text[it] != "false"));
        element.children.extend(shapes.map(Element::new));
        let properties = self.parts("property", field("properties"), depth)?;
        element.children.push(Element { children: properties, ..Element::new("properties") });
        if let Some(data) = field("data") {
            element.inner = data;
            element.text = match self.scalar(data)? {
                Some(encoded) => encoded,
                None => {
                    element.inner = Span::new(data.start + 1, data.end - 1);
                    self.text[element.inner].into()
                }
            };
        }
        Ok(if name == "layer" { as_layer(element) } else { element })
    }

    /// Those of a list, or a single one.
    fn parts(
        &mut self,
        name: &str,
        value: Option<Span>,
        depth: usize,
    ) -> Result<Vec<Element>, Fault> {
        let text = self.text;
        let spans = match value {
            Some(list) if text[list].starts_with('[') => {
                let items: Vec<&RawValue> = parse(text, list)?;
                items.into_iter().map(|item| Span::of(item.get(), text)).collect()
            }
            single => Vec::from_iter(single.filter(|&it| text[it].starts_with('{'))),
        };
        spans.into_iter().map(|span| self.element(name, span, depth + 1)).collect()
    }

    fn scalar(&self, value: Span) -> Result<Option<String>, Fault> {
        Ok(match &self.text[value] {
            "true" => Some("1".into()),
            "false" => Some("0".into()),
            "null" => Some(String::new()),
            written if written.starts_with(['[', '{']) => None,
            written if written.starts_with('"') => Some(parse(self.text, value)?),
            number => Some(number.into()),
        })
    }
}

/// In JSON a layer's `type` is its kind, and its tiles have no element of their own.
fn as_layer(mut layer: Element) -> Element {
    let kind = layer.get("type").unwrap_or("tilelayer").to_owned();
    layer.attributes.retain(|(name, _)| name != "type");
    if kind != "tilelayer" {
        return Element { name: kind, ..layer };
    }
    let data = Element {
        children: layer.children.extract_if(.., |child| child.name == "chunk").collect(),
        text: std::mem::take(&mut layer.text),
        span: layer.span,
        inner: layer.inner,
        ..Element::new("data")
    };
    let (encoding, compression) =
        (layer.get("encoding").unwrap_or("csv"), layer.get("compression"));
    let data = data.with("encoding", encoding).with("compression", compression.unwrap_or_default());
    layer.children.push(data);
    layer
}
