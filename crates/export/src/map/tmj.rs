//! A map in JSON, with a row of a layer on each line.

use serde_json::{Value, json};
use sokoforge_render::Sprite;

use super::{
    Contents, Piece, Property, TERRAIN_COLOUR, TILESET_NAME, Tileset, VERSION, class, terrain,
};

pub(super) fn text(map: &Contents<'_>) -> String {
    let ([width, height], side) = (map.size, map.tileset.side);
    let layer = |id: usize, name: &str, kind: &str| json!({ "id": id, "name": name, "type": kind, "x": 0, "y": 0, "opacity": 1, "visible": true });
    let tiles = |((name, rows), id): (&(&str, String), usize)| {
        let mut fields = layer(id, name, "tilelayer");
        (fields["width"], fields["height"]) = (width.into(), height.into());
        with_lists(&fields, &[("data", rows.clone())])
    };
    let mut layers: Vec<String> = map.layers.iter().zip(1..).map(tiles).collect();
    let object = |(Piece { class, number, foot: [x, y] }, id): (&Piece, usize)| {
        json!({
            "id": id, "name": class, "type": class, "gid": number, "x": x, "y": y,
            "width": side, "height": side, "rotation": 0, "visible": true,
        })
    };
    let mut pieces = layer(layers.len() + 1, "pieces", "objectgroup");
    pieces["draworder"] = "topdown".into();
    layers.push(with_lists(&pieces, &[("objects", lines(map.pieces.iter().zip(1..).map(object)))]));
    let property = |(name, value): &(&str, Property)| match value {
        Property::Text(text) => json!({ "name": name, "type": "string", "value": text }),
        Property::Number(count) => json!({ "name": name, "type": "int", "value": count }),
    };
    let fields = json!({
        "type": "map", "version": VERSION, "orientation": "orthogonal", "renderorder": "right-down",
        "width": width, "height": height, "tilewidth": side, "tileheight": side, "infinite": false,
        "nextlayerid": layers.len() + 1, "nextobjectid": map.pieces.len() + 1,
    });
    let lists = [
        ("properties", lines(map.properties.iter().map(property))),
        ("layers", layers.join(",\n")),
        ("tilesets", tileset(map.tileset)),
    ];
    with_lists(&fields, &lists) + "\n"
}

fn tileset(set @ Tileset { file_name, side, .. }: &Tileset) -> String {
    let fields = json!({
        "firstgid": 1, "name": TILESET_NAME, "tilewidth": side, "tileheight": side, "margin": 0, "spacing": 0,
        "tilecount": Sprite::PER_ROW.pow(2), "columns": Sprite::PER_ROW,
        "image": file_name, "imagewidth": set.picture_side(), "imageheight": set.picture_side(),
    });
    let tile = |(id, &sprite)| json!({ "id": id, "type": class(sprite) });
    let colour = json!({ "name": "wall", "color": TERRAIN_COLOUR, "tile": -1, "probability": 1 });
    let walls = json!({ "name": "walls", "type": "mixed", "tile": -1, "colors": [colour] });
    let joined = terrain().map(|(id, around)| json!({ "tileid": id, "wangid": around }));
    let lists = [
        ("tiles", lines(Sprite::all().iter().enumerate().map(tile))),
        ("wangsets", with_lists(&walls, &[("wangtiles", lines(joined))])),
    ];
    with_lists(&fields, &lists)
}

fn lines(items: impl Iterator<Item = Value>) -> String {
    items.map(|item| item.to_string()).collect::<Vec<_>>().join(",\n")
}

/// An object on one line, and then more fields of it, each a list whose items are written out.
fn with_lists(fields: &Value, lists: &[(&str, String)]) -> String {
    let mut object = fields.to_string();
    object.pop();
    object.extend(lists.iter().map(|(name, items)| format!(",\n\"{name}\":[\n{items}\n]")));
    object + "}"
}
