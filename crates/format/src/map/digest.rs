//! Hands the `tiled` crate only the parts of a map that bear on its level. The crate refuses a whole
//! map over a part that it does not know, allocates as much as a tileset claims to hold, and follows
//! templates round in circles.

use std::cell::RefCell;
use std::io::{self, Cursor};
use std::path::Path;

use sokoforge_engine::MAX_SIDE;

use super::element::Element;
use super::{MapContext, data, fault};
use crate::{Fault, Location, Span};

/// In all layers together: eight of the largest board.
pub(super) const MAX_TILES: usize = 8 * MAX_SIDE as usize * MAX_SIDE as usize;
/// What the crate is told that the map is called. No file is.
const OWN_PATH: &str = "\0";
const TEMPLATE_EXTENSIONS: [&str; 2] = ["tx", "tj"];
/// A chunk may lie this far from the origin, which leaves sums of coordinates their room.
const MAX_COORDINATE: i32 = 1 << 24;

/// What the crate does not keep of a map.
#[derive(Default)]
pub(super) struct Origins {
    /// Of the layers and objects, whose ids in the loaded map are indexes here.
    pub(super) parts: Vec<Part>,
    /// The number of each tileset's first tile.
    pub(super) first_tiles: Vec<u32>,
    tiles: usize,
}

pub(super) struct Part {
    pub(super) span: Span,
    pub(super) blocks: Vec<Block>,
}

/// A rectangle of tiles: a whole layer, or a chunk of an infinite one.
pub(super) struct Block {
    pub(super) corner: [i32; 2],
    pub(super) size: [u16; 2],
    /// Where its tiles are written, if that is in numbers between commas.
    pub(super) numbers: Option<Span>,
}

pub(super) fn load(
    root: &Element,
    context: MapContext<'_>,
) -> Result<(tiled::Map, Origins), Fault> {
    let mut origins = Origins::default();
    let xml = written(&origins.map(root)?);
    let failure = RefCell::new(None);
    let reader = |path: &Path| {
        let text = if path == OWN_PATH { Ok(xml.clone()) } else { other_file(path, context) };
        text.map(Cursor::new).map_err(|message| {
            failure.replace(Some(message));
            io::Error::from(io::ErrorKind::Other)
        })
    };
    let map = tiled::Loader::with_reader(reader).load_tmx_map(OWN_PATH).map_err(|error| {
        let message = failure.take().unwrap_or_else(|| format!("the map cannot be read: {error}"));
        fault(Span::at(root.span.start), message)
    })?;
    Ok((map, origins))
}

/// With a legend, a map can do without its tilesets.
fn other_file(path: &Path, context: MapContext<'_>) -> Result<String, String> {
    let is_template = path
        .extension()
        .is_some_and(|own| TEMPLATE_EXTENSIONS.iter().any(|it| own.eq_ignore_ascii_case(it)));
    let kind = if is_template { "template" } else { "tileset" };
    let unreadable =
        |why: String| format!("the {kind} {:?} cannot be read: {why}", path.display().to_string());
    let text = match (context.read)(path) {
        Err(_) if context.legend.is_some() && !is_template => {
            return Ok(written(&tileset(&Element::new("tileset"))));
        }
        text => text.map_err(unreadable)?,
    };
    let root = Element::parse(&text, kind).map_err(|fault| {
        unreadable(format!("{fault}, in line {}", Location::of(&text, fault.span.start).line))
    })?;
    Ok(written(&if is_template { template(&root) } else { tileset(&root) }))
}

fn written(root: &Element) -> String {
    let mut xml = String::new();
    root.write(&mut xml);
    xml
}

impl Origins {
    fn map(&mut self, root: &Element) -> Result<Element, Fault> {
        let orientation = root.get("orientation").unwrap_or("orthogonal");
        if !["orthogonal", "isometric"].contains(&orientation) {
            return Err(fault(
                root.span,
                format!("the map is {orientation}, and a level needs rows of squares"),
            ));
        }
        let mut map =
            root.keeping(&["infinite"]).with("version", 1).with("orientation", orientation);
        map = map.with("width", 0).with("height", 0);
        for side in ["tilewidth", "tileheight"] {
            map = map.with(side, root.number::<std::num::NonZeroU32>(side)?);
        }
        for set in root.all("tileset") {
            self.first_tiles.push(set.number("firstgid")?);
            map.children.push(tileset(set));
        }
        // The crate takes tiles that are in no tileset for empty squares.
        if self.first_tiles.iter().all(|&first| first > 1) {
            self.first_tiles.insert(0, 1);
            map.children.insert(0, tileset(&Element::new("tileset").with("firstgid", 1)));
        }
        self.add_layers(root, root.get("infinite") == Some("1"), &mut map)?;
        Ok(map)
    }

    fn add_layers(
        &mut self,
        parent: &Element,
        is_infinite: bool,
        digest: &mut Element,
    ) -> Result<(), Fault> {
        for layer in &parent.children {
            if !["layer", "objectgroup", "group"].contains(&layer.name.as_str()) {
                continue;
            }
            let index = self.parts.len();
            let kept = layer.keeping(&["name", "visible", "offsetx", "offsety", "width", "height"]);
            let mut kept = self.numbered(classed(kept, layer), layer);
            for data in layer.all("data") {
                let (data, blocks) = self.data(layer, data, is_infinite)?;
                kept.children = vec![data];
                self.parts[index].blocks = blocks;
            }
            for own in layer.all("object") {
                let mut object = self.numbered(object(own), own);
                object.attributes.extend(own.keeping(&["template"]).attributes);
                kept.children.push(object);
            }
            self.add_layers(layer, is_infinite, &mut kept)?;
            digest.children.push(kept);
        }
        Ok(())
    }

    fn numbered(&mut self, digest: Element, source: &Element) -> Element {
        self.parts.push(Part { span: source.span, blocks: Vec::new() });
        digest.with("id", self.parts.len() - 1)
    }

    fn data(
        &mut self,
        layer: &Element,
        data: &Element,
        is_infinite: bool,
    ) -> Result<(Element, Vec<Block>), Fault> {
        let mut digest = Element::new("data").with("encoding", data::plain_encoding(data));
        if !is_infinite {
            let block;
            (digest.text, block) = self.block(data, data, layer, [0; 2])?;
            return Ok((digest, vec![block]));
        }
        if !data.text.trim().is_empty() {
            return Err(fault(data.span, "the map is infinite, but this layer has no chunks"));
        }
        let mut blocks = Vec::new();
        for chunk in data.all("chunk") {
            let corner: [i32; 2] = [chunk.number("x")?, chunk.number("y")?];
            if corner.iter().any(|it| !(-MAX_COORDINATE..MAX_COORDINATE).contains(it)) {
                return Err(fault(chunk.span, "this chunk lies too far from the map's origin"));
            }
            let (text, block) = self.block(data, chunk, chunk, corner)?;
            digest.children.push(Element { text, ..chunk.keeping(&["x", "y", "width", "height"]) });
            blocks.push(block);
        }
        Ok((digest, blocks))
    }

    /// `holder` has the tiles, and `sized` their width and height.
    fn block(
        &mut self,
        data: &Element,
        holder: &Element,
        sized: &Element,
        corner: [i32; 2],
    ) -> Result<(String, Block), Fault> {
        let size: [u16; 2] = [sized.number("width")?, sized.number("height")?];
        let count = usize::from(size[0]) * usize::from(size[1]);
        // The crate keeps whole chunks of its own.
        let chunks = |axis: usize| {
            let side = tiled::ChunkData::WIDTH as usize;
            (corner[axis].rem_euclid(side as i32) as usize + usize::from(size[axis])).div_ceil(side)
        };
        let held = (chunks(0) * chunks(1)).max(1).saturating_mul(tiled::ChunkData::TILE_COUNT);
        self.tiles = self.tiles.saturating_add(held);
        if self.tiles > MAX_TILES {
            return Err(fault(
                sized.span,
                "the map is too large; the limit is 8 million tiles in all layers",
            ));
        }
        let numbers = (data.get("encoding") == Some("csv")).then_some(holder.inner);
        Ok((data::unpacked(data, holder, count)?, Block { corner, size, numbers }))
    }
}

fn classed(digest: Element, source: &Element) -> Element {
    match source.class() {
        Some(class) => digest.with("type", class),
        None => digest,
    }
}

/// Without its picture, it holds only the tiles that have a class.
fn tileset(source: &Element) -> Element {
    if source.get("source").is_some() {
        return source.keeping(&["firstgid", "source"]);
    }
    let mut digest =
        source.keeping(&["firstgid", "objectalignment"]).with("tilecount", 0).with("columns", 0);
    for side in ["tilewidth", "tileheight"] {
        digest = digest.with(side, source.get(side).unwrap_or("0"));
    }
    digest.children = source.all("tile").map(|tile| classed(tile.keeping(&["id"]), tile)).collect();
    digest
}

fn template(source: &Element) -> Element {
    let tilesets = source.all("tileset").map(|set| set.keeping(&["firstgid", "source"]));
    Element {
        children: tilesets.chain(source.all("object").map(object)).collect(),
        ..Element::new("template")
    }
}

fn object(source: &Element) -> Element {
    let kept = source.keeping(&["name", "gid", "x", "y", "width", "height", "rotation", "visible"]);
    let shape = |child: &Element| match child.name.as_str() {
        "polygon" | "polyline" => Some(Element::new("polygon").with("points", "0,0")),
        "ellipse" | "capsule" => Some(Element::new("ellipse")),
        "text" => Some(Element { text: "-".into(), ..Element::new("text") }),
        _ => None,
    };
    Element {
        children: source.children.iter().filter_map(shape).collect(),
        ..classed(kept, source)
    }
}
