//! A map, tileset or template as a tree, with the place of each part in its text.

use std::str::FromStr;

use quick_xml::escape::{escape, unescape};
use quick_xml::events::{BytesStart, Event};

use super::{content, fault, json};
use crate::edit::with_lf;
use crate::slc::read::{broken, events};
use crate::{Fault, Span};

/// The library goes into groups of layers by recursion.
pub(super) const MAX_DEPTH: usize = 64;
/// Enough for a tile or an object on every square of the largest board, twice over.
pub(super) const MAX_ELEMENTS: usize = 1 << 21;

/// As in XML. JSON is given the same shape.
#[derive(Debug, Default)]
pub(super) struct Element {
    pub(super) name: String,
    pub(super) attributes: Vec<(String, String)>,
    pub(super) children: Vec<Element>,
    /// Empty if it has children.
    pub(super) text: String,
    pub(super) span: Span,
    /// Where `text` is written.
    pub(super) inner: Span,
}

impl Element {
    /// JSON does not name its root, so that is taken to be `root`.
    pub(super) fn parse(text: &str, root: &str) -> Result<Self, Fault> {
        let span = Span::of(content(text), text);
        let is_json = text[span].starts_with('{');
        let element = if is_json { json::tree(text, span, root)? } else { from_xml(text, span)? };
        if element.name != root {
            return Err(fault(element.span, format!("it is no {root}")));
        }
        Ok(element)
    }

    pub(super) fn new(name: &str) -> Self {
        Self { name: name.into(), ..Self::default() }
    }

    pub(super) fn with(mut self, name: &str, value: impl ToString) -> Self {
        self.attributes.push((name.into(), value.to_string()));
        self
    }

    /// One of the same name, with only some of its attributes and no content.
    pub(super) fn keeping(&self, names: &[&str]) -> Self {
        let kept = self.attributes.iter().filter(|(name, _)| names.contains(&name.as_str()));
        Self { attributes: kept.cloned().collect(), ..Self::new(&self.name) }
    }

    /// An attribute that is not empty.
    pub(super) fn get(&self, name: &str) -> Option<&str> {
        let (_, value) = self.attributes.iter().find(|(own, _)| own == name)?;
        Some(value.as_str()).filter(|value| !value.is_empty())
    }

    pub(super) fn number<T: FromStr>(&self, name: &str) -> Result<T, Fault> {
        self.get(name).and_then(|value| value.trim().parse().ok()).ok_or_else(|| {
            fault(self.span, format!("the {name} of this {} is missing or out of range", self.name))
        })
    }

    pub(super) fn all<'a>(&'a self, name: &'a str) -> impl Iterator<Item = &'a Self> {
        self.children.iter().filter(move |child| child.name == name)
    }

    /// Its custom properties, each with its name and value.
    pub(super) fn properties(&self) -> impl Iterator<Item = (&str, &str, &Self)> {
        self.all("properties").flat_map(|list| list.all("property")).map(|property| {
            let value = property.get("value").unwrap_or(&property.text);
            (property.get("name").unwrap_or_default(), value, property)
        })
    }

    /// Tiled has called it `type`, then `class`, and then both. Old versions give layers neither.
    pub(super) fn class(&self) -> Option<&str> {
        let is_class =
            |name: &str| name.eq_ignore_ascii_case("class") || name.eq_ignore_ascii_case("type");
        let property = || self.properties().find(|it| is_class(it.0)).map(|(_, value, _)| value);
        self.get("class").or_else(|| self.get("type")).or_else(property)
    }

    pub(super) fn write(&self, xml: &mut String) {
        xml.extend(["<", &self.name]);
        for (name, value) in &self.attributes {
            xml.extend([" ", name, "=\"", &escape(value), "\""]);
        }
        // The library takes the end tag of a tileset's reference for that of the map.
        if self.text.is_empty() && self.children.is_empty() {
            return xml.push_str("/>");
        }
        xml.extend([">", &escape(&self.text)]);
        for child in &self.children {
            child.write(xml);
        }
        xml.extend(["</", &self.name, ">"]);
    }

    fn opened(tag: &BytesStart<'_>, span: Span) -> Result<Self, Fault> {
        let mut element = Self { span, ..Self::new(tag.local_name().into_inner()) };
        for attribute in tag.attributes() {
            let attribute = attribute.map_err(|error| broken(span.start, &error.to_string()))?;
            element = element.with(attribute.key.into_inner(), unescaped(&attribute.value, span)?);
        }
        Ok(element)
    }
}

pub(super) fn check_size(depth: usize, count: usize, span: Span) -> Result<(), Fault> {
    if depth > MAX_DEPTH {
        Err(fault(span, format!("the map nests too deeply; the limit is {MAX_DEPTH}")))
    } else if count > MAX_ELEMENTS {
        Err(fault(span, "the map has too many parts; the limit is 2 million"))
    } else {
        Ok(())
    }
}

fn from_xml(text: &str, span: Span) -> Result<Element, Fault> {
    let (mut open, mut count) = (Vec::<Element>::new(), 0);
    for event in events(text, span) {
        let (event, at) = event?;
        let closed = match event {
            Event::Start(tag) => {
                check_size(open.len(), count, at)?;
                open.push(Element::opened(&tag, at)?);
                continue;
            }
            Event::Empty(tag) => Element::opened(&tag, at)?,
            Event::End(_) if let Some(mut element) = open.pop() => {
                element.inner = Span::new(element.span.end, at.start);
                element.span.end = at.end;
                if element.children.is_empty() {
                    element.text = text_in(text, element.inner)?;
                }
                element
            }
            _ => continue,
        };
        count += 1;
        check_size(open.len(), count, at)?;
        let Some(parent) = open.last_mut() else { return Ok(closed) };
        parent.children.push(closed);
    }
    Err(broken(span.end, "the file is cut short"))
}

fn text_in(text: &str, span: Span) -> Result<String, Fault> {
    let written = with_lf(&text[span]);
    match written.trim().strip_prefix("<![CDATA[").and_then(|rest| rest.strip_suffix("]]>")) {
        Some(verbatim) => Ok(verbatim.into()),
        None => unescaped(&written, span),
    }
}

fn unescaped(written: &str, span: Span) -> Result<String, Fault> {
    Ok(unescape(written).map_err(|error| broken(span.start, &error.to_string()))?.into())
}
