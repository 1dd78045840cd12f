//! Maps of the editor Tiled, in XML (`.tmx`) and JSON (`.tmj`). Each is a pack of one level.
//!
//! ```text
//! text --element--> tree --digest--> XML --tiled crate--> layers --marks--> squares --> Board
//! ```

mod data;
mod digest;
mod element;
mod json;
mod marks;
mod meaning;
mod properties;
mod seal;
mod squares;

use std::path::Path;

use quick_xml::events::Event;

use self::element::Element;
pub use self::properties::MapProperty;
pub use self::seal::{MAP_SEAL, is_sealed, sealed};
use crate::entry::Notes;
use crate::pack::{Outline, Slot};
use crate::{Board, Fault, Legend, Span, slc};

/// What a map needs beside its own text.
#[derive(Clone, Copy)]
pub struct MapContext<'a> {
    /// What tiles mean, by their numbers or classes. It outranks their own classes.
    pub legend: Option<&'a Legend>,
    /// The text of a tileset or template, by its path from the map's folder, or why there is none.
    pub read: &'a dyn Fn(&Path) -> Result<String, String>,
}

impl Default for MapContext<'_> {
    fn default() -> Self {
        Self { legend: None, read: &|_| Err("only the map's own text is at hand".into()) }
    }
}

/// The level in a map. It is read at once, since that may take other files.
#[derive(Debug)]
pub(crate) struct MapLevel {
    pub(crate) board: Board,
    pub(crate) notes: Notes,
    /// The properties that are no part of a level.
    pub(crate) unread: Vec<String>,
}

/// Whether a file is named as maps are: `.tmx` or `.tmj`, in any case.
pub fn has_map_extension(path: &Path) -> bool {
    path.extension()
        .is_some_and(|it| it.eq_ignore_ascii_case("tmx") || it.eq_ignore_ascii_case("tmj"))
}

/// Whether a text is a Tiled map, or the start of one.
pub fn is_map(text: &str) -> bool {
    let content = content(text);
    if content.starts_with('{') {
        let has_key = |name: &str| {
            let quoted = format!("\"{name}\"");
            content.split(&quoted).skip(1).any(|rest| rest.trim_start().starts_with(':'))
        };
        return has_key("layers")
            && (has_key("tilewidth") || has_key("infinite") || content.contains("\"tilelayer\""))
            && !has_key("levels");
    }
    if !content.starts_with('<') {
        return false;
    }
    let mut events = slc::read::events(text, Span::of(content, text)).map_while(Result::ok);
    let is_root = |event: &Event<'_>| matches!(event, Event::Start(_) | Event::Empty(_));
    matches!(events.find(|(event, _)| is_root(event)), Some((Event::Start(root), _))
        if root.name().into_inner() == "map" && root.attributes_raw().contains("="))
}

fn content(text: &str) -> &str {
    text.trim_matches(|symbol: char| symbol.is_whitespace() || symbol == '\u{feff}')
}

pub(crate) fn outline(text: &str, context: MapContext<'_>) -> Result<Outline, Fault> {
    let root = Element::parse(text, "map")?;
    let (map, origins) = digest::load(&root, context)?;
    let board = marks::board(text, &map, &origins, context.legend)?;
    let (notes, unread) = properties::read(&root);
    let slot = Slot { span: Span::new(0, text.len()), board: board.span, ..Slot::default() };
    let level = MapLevel { board, notes, unread };
    Ok(Outline {
        slots: vec![slot],
        end: text.len(),
        map: Some(level.into()),
        ..Outline::default()
    })
}

fn fault(span: Span, message: impl Into<String>) -> Fault {
    Fault { span, message: message.into(), limit: None }
}
