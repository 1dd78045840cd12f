//! From the layers of a map to what they put on each square.

use sokoforge_engine::{Point, Tile};
use tiled::{
    Layer, LayerType, Map, Object, ObjectAlignment, ObjectShape, Orientation, TileLayer,
    TilesetLocation,
};

use super::digest::{MAX_TILES, Origins, Part};
use super::fault;
use super::meaning::{Labels, is_ignored};
use super::squares::{Mark, Squares};
use crate::{Board, Fault, Legend, Span};

/// In squares. A piece whose middle is nearer to an edge could be meant for either side of it.
const STRADDLING: f32 = 0.1;
/// In squares. An object that is longer covers several.
const ONE_SQUARE: f32 = 1.5;
/// In squares. Anything further from the origin is taken to be here.
const FAR: f32 = 1e8;

struct Reader<'a> {
    text: &'a str,
    map: &'a Map,
    origins: &'a Origins,
    legend: Option<&'a Legend>,
    squares: Squares,
    /// How many more squares objects may cover.
    room: usize,
}

/// What a layer has from itself and from the groups around it.
#[derive(Clone, Copy, Default)]
struct Setting<'a> {
    name: &'a str,
    class: &'a str,
    is_hidden: bool,
    /// In squares.
    offset: [f32; 2],
}

pub(super) fn board(
    text: &str,
    map: &Map,
    origins: &Origins,
    legend: Option<&Legend>,
) -> Result<Board, Fault> {
    if legend.and_then(|legend| legend.tile_numbered(0)).is_some_and(|tile| tile != Tile::Floor) {
        let message = "in a map, 0 is an empty square; a tile's number is its ID plus its tileset's firstgid, most often 1";
        return Err(fault(Span::at(0), message));
    }
    let mut reader =
        Reader { text, map, origins, legend, squares: Squares::default(), room: MAX_TILES };
    for layer in map.layers() {
        reader.layer(layer, Setting::default())?;
    }
    reader.squares.into_board(origins.parts.first().map_or(Span::at(0), |part| part.span))
}

impl Reader<'_> {
    fn layer(&mut self, layer: Layer<'_>, around: Setting<'_>) -> Result<(), Fault> {
        let own = &*layer;
        if is_ignored(&own.user_type) {
            return Ok(());
        }
        let [dx, dy] = self.in_squares([own.offset_x, own.offset_y]);
        let setting = Setting {
            name: &own.name,
            class: if own.user_type.is_empty() { around.class } else { &own.user_type },
            is_hidden: around.is_hidden || !own.visible,
            offset: [around.offset[0] + dx, around.offset[1] + dy],
        };
        match layer.layer_type() {
            LayerType::Tiles(tiles) => {
                self.tiles(&tiles, &self.origins.parts[layer.id() as usize], setting)
            }
            LayerType::Objects(objects) => {
                objects.objects().try_for_each(|it| self.object(it, setting))?
            }
            LayerType::Group(group) => group.layers().try_for_each(|it| self.layer(it, setting))?,
            LayerType::Image(_) => {}
        }
        Ok(())
    }

    fn tiles(&mut self, tiles: &TileLayer<'_>, part: &Part, setting: Setting<'_>) {
        // Less than half a square only moves the art.
        let [dx, dy] =
            setting.offset.map(|it| (it.abs() - 0.5).ceil().min(FAR).copysign(it) as i32);
        for block in &part.blocks {
            let ([left, top], [width, height]) = (block.corner, block.size.map(i32::from));
            let mut numbers = block.numbers.into_iter().flat_map(|span| self.text[span].split(','));
            for (x, y) in
                (top..top + height).flat_map(|y| (left..left + width).map(move |x| (x, y)))
            {
                let span = numbers.next().map_or(part.span, |it| Span::of(it.trim(), self.text));
                let point = Point::new(x + dx, y + dy);
                let Some(tile) = tiles.get_tile(x, y) else {
                    self.squares.pass(point, span);
                    continue;
                };
                let described = tile.get_tile();
                let labels = Labels {
                    number: Some(self.origins.first_tiles[tile.tileset_index()] + tile.id()),
                    class: described.as_ref().map_or("", |it| &it.user_type),
                    class_of_layer: setting.class,
                };
                let mark = self.mark(point, span, setting);
                match labels.meaning(self.legend) {
                    Some(meaning) => self.squares.put(as_drawn(meaning, tile.flip_h), mark),
                    None => self.squares.unknown(labels.name(), mark),
                }
            }
        }
    }

    /// A hidden layer with a class of its own is meant, like one for collisions.
    fn mark<'s>(&self, point: Point, span: Span, setting: Setting<'s>) -> Mark<'s> {
        let is_meant =
            || Labels { class: setting.class, ..Labels::default() }.meaning(self.legend).is_some();
        Mark { point, span, layer: setting.name, is_hidden: setting.is_hidden && !is_meant() }
    }

    fn object(&mut self, object: Object<'_>, setting: Setting<'_>) -> Result<(), Fault> {
        let (tile, span) = (object.get_tile(), self.origins.parts[object.id() as usize].span);
        let number = tile.as_ref().and_then(|tile| {
            let index = match tile.tileset_location() {
                TilesetLocation::Map(index) => *index,
                TilesetLocation::Template(set) => {
                    self.map.tilesets().iter().position(|it| it == set)?
                }
            };
            self.origins.first_tiles[index].checked_add(tile.id())
        });
        let described = tile.as_ref().and_then(|tile| tile.get_tile());
        let class_of_tile = described.as_ref().map_or("", |it| it.user_type.as_str());
        let class = if object.user_type.is_empty() { class_of_tile } else { &object.user_type };
        let labels = Labels { number, class, class_of_layer: setting.class };
        let ([x, y], [width, height]) = self.extent(&object, setting);
        let setting = Setting { is_hidden: setting.is_hidden || !object.visible, ..setting };
        let at = |x: f32, y: f32| {
            let [x, y] = [x, y].map(|it| (it + 1e-3).floor().clamp(-FAR, FAR) as i32);
            self.mark(Point::new(x, y), span, setting)
        };
        let (middle, is_large) = (at(x, y), width.max(height) > ONE_SQUARE);
        let misshapen = match object.shape {
            ObjectShape::Polygon { .. } => Some("is a polygon, and no rectangle"),
            ObjectShape::Ellipse { .. } if is_large => Some("is round, and no rectangle"),
            _ if is_large && object.rotation % 90.0 != 0.0 => Some("is turned against the grid"),
            _ => None,
        };
        let unclear = |why: &str| format!("{} {why}", labels.name());
        match labels.meaning(self.legend) {
            None if matches!(object.shape, ObjectShape::Text { .. }) => {}
            None => self.squares.unknown(labels.name(), middle),
            Some(Tile::Floor) => {}
            Some(_) if self.map.orientation != Orientation::Orthogonal => {
                self.squares.doubt(unclear("cannot be placed on an isometric map"), middle)
            }
            Some(_) if let Some(why) = misshapen => self.squares.doubt(unclear(why), middle),
            Some(meaning @ (Tile::Wall | Tile::Goal)) if is_large => {
                let [across, down] = [width, height].map(|it| it.round().clamp(1.0, FAR) as i32);
                let corner = at(x - (across - 1) as f32 / 2.0, y - (down - 1) as f32 / 2.0);
                let count = (across as usize).saturating_mul(down as usize);
                self.room = self.room.checked_sub(count).ok_or_else(|| {
                    fault(span, "the map is too large; its objects may cover 8 million squares")
                })?;
                for (dx, dy) in (0..down).flat_map(|dy| (0..across).map(move |dx| (dx, dy))) {
                    self.squares
                        .put(meaning, Mark { point: corner.point + Point::new(dx, dy), ..corner });
                }
            }
            Some(meaning) => {
                // A tall figure stands on the square of its feet.
                let y = if tile.is_some() { y + (height - 1.0).max(0.0) / 2.0 } else { y };
                let is_wide = meaning == Tile::Box && width.round() == 2.0 && height < ONE_SQUARE;
                let x = if is_wide { x - 0.5 } else { x };
                let straddles = |along: f32| (along - along.round()).abs() < STRADDLING;
                let (first, second) = (at(x, y), at(x + 1.0, y));
                if is_large && !is_wide && tile.is_none() {
                    self.squares.doubt(unclear("covers several squares"), first);
                } else if width > 0.0 && (straddles(x) || straddles(y)) {
                    self.squares.doubt(unclear("lies between squares"), first);
                } else if is_wide {
                    self.squares.put(Tile::LeftHalf, first);
                    self.squares.put(Tile::RightHalf, second);
                } else {
                    let is_mirrored = tile.is_some_and(|tile| tile.flip_h);
                    self.squares.put(as_drawn(meaning, is_mirrored), first);
                }
            }
        }
        Ok(())
    }

    /// The middle and the size of the upright rectangle around an object, in squares.
    fn extent(&self, object: &Object<'_>, setting: Setting<'_>) -> ([f32; 2], [f32; 2]) {
        let tileset = object.get_tile().map(|tile| tile.get_tileset());
        let [width, height] = match (&object.shape, tileset) {
            (ObjectShape::Rect { width: 0.0, .. }, Some(_)) => {
                [self.map.tile_width, self.map.tile_height].map(|it| it as f32)
            }
            (
                &(ObjectShape::Rect { width, height } | ObjectShape::Ellipse { width, height }),
                _,
            ) => [width, height],
            _ => [0.0; 2],
        };
        let [across, down] = tileset.map_or([0.0; 2], |set| anchor(set.object_alignment));
        let [dx, dy] = [(0.5 - across) * width, (0.5 - down) * height];
        let (sin, cos) = object.rotation.to_radians().sin_cos();
        let [x, y] =
            self.in_squares([object.x + dx * cos - dy * sin, object.y + dx * sin + dy * cos]);
        let size = [
            (width * cos).abs() + (height * sin).abs(),
            (width * sin).abs() + (height * cos).abs(),
        ];
        ([x + setting.offset[0], y + setting.offset[1]], self.in_squares(size))
    }

    fn in_squares(&self, [x, y]: [f32; 2]) -> [f32; 2] {
        [x / self.map.tile_width as f32, y / self.map.tile_height as f32]
    }
}

/// A mirrored half is the other half.
fn as_drawn(meaning: Tile, is_mirrored: bool) -> Tile {
    match meaning {
        Tile::LeftHalf if is_mirrored => Tile::RightHalf,
        Tile::RightHalf if is_mirrored => Tile::LeftHalf,
        meaning => meaning,
    }
}

/// The point of its tile that an object's position names, in shares of its width and height.
fn anchor(alignment: ObjectAlignment) -> [f32; 2] {
    use ObjectAlignment::*;
    let across = match alignment {
        Unspecified | TopLeft | Left | BottomLeft => 0.0,
        Top | Center | Bottom => 0.5,
        TopRight | Right | BottomRight => 1.0,
    };
    let down = match alignment {
        TopLeft | Top | TopRight => 0.0,
        Left | Center | Right => 0.5,
        Unspecified | BottomLeft | Bottom | BottomRight => 1.0,
    };
    [across, down]
}
