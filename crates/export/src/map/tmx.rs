//! A map in XML, laid out as Tiled does it.

use quick_xml::escape::escape;
use sokoforge_format::is_forbidden_in_xml;
use sokoforge_render::Sprite;

use super::{
    Contents, Piece, Property, TERRAIN_COLOUR, TILESET_NAME, Tileset, VERSION, class, terrain,
};

pub(super) fn text(map: &Contents<'_>, warnings: &mut Vec<String>) -> String {
    let ([width, height], side) = (map.size, map.tileset.side);
    let (pieces_id, next_object) = (map.layers.len() + 1, map.pieces.len() + 1);
    let properties: String = map.properties.iter().map(|it| property(it, warnings)).collect();
    let layer = |((name, rows), id): (&(&str, String), usize)| {
        format!(
            " <layer id=\"{id}\" name=\"{name}\" width=\"{width}\" height=\"{height}\">\n  \
            <data encoding=\"csv\">\n{rows}\n</data>\n </layer>\n"
        )
    };
    let layers: String = map.layers.iter().zip(1..).map(layer).collect();
    let object = |(Piece { class, number, foot: [x, y] }, id): (&Piece, usize)| {
        format!(
            "  <object id=\"{id}\" name=\"{class}\" type=\"{class}\" gid=\"{number}\" x=\"{x}\" y=\"{y}\" \
            width=\"{side}\" height=\"{side}\"/>\n"
        )
    };
    let objects: String = map.pieces.iter().zip(1..).map(object).collect();
    format!(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n\
        <map version=\"{VERSION}\" orientation=\"orthogonal\" renderorder=\"right-down\" width=\"{width}\" \
        height=\"{height}\" tilewidth=\"{side}\" tileheight=\"{side}\" infinite=\"0\" nextlayerid=\"{}\" \
        nextobjectid=\"{next_object}\">\n <properties>\n{properties} </properties>\n{}{layers} \
        <objectgroup id=\"{pieces_id}\" name=\"pieces\">\n{objects} </objectgroup>\n</map>\n",
        pieces_id + 1,
        tileset(map.tileset),
    )
}

fn property((name, value): &(&str, Property), warnings: &mut Vec<String>) -> String {
    let text = match value {
        Property::Number(count) => {
            return format!("  <property name=\"{name}\" type=\"int\" value=\"{count}\"/>\n");
        }
        Property::Text(text) => text,
    };
    if text.contains(is_forbidden_in_xml) {
        warnings.push(format!(
            "XML cannot hold the control characters in the {name}; written as spaces"
        ));
    }
    let text = escape(text.replace(is_forbidden_in_xml, " ")).replace('\t', "&#9;");
    if text.contains('\n') {
        format!("  <property name=\"{name}\">{text}</property>\n")
    } else {
        format!("  <property name=\"{name}\" value=\"{text}\"/>\n")
    }
}

fn tileset(set @ Tileset { file_name, side, .. }: &Tileset) -> String {
    let (columns, pixels) = (Sprite::PER_ROW, set.picture_side());
    let tile = |(id, &sprite)| format!("  <tile id=\"{id}\" type=\"{}\"/>\n", class(sprite));
    let tiles: String = Sprite::all().iter().enumerate().map(tile).collect();
    let joined = |(id, around): (usize, [u8; 8])| {
        format!(
            "    <wangtile tileid=\"{id}\" wangid=\"{}\"/>\n",
            around.map(|it| it.to_string()).join(",")
        )
    };
    let terrain: String = terrain().map(joined).collect();
    format!(
        " <tileset firstgid=\"1\" name=\"{TILESET_NAME}\" tilewidth=\"{side}\" tileheight=\"{side}\" \
        tilecount=\"{}\" columns=\"{columns}\">\n  \
        <image source=\"{file_name}\" width=\"{pixels}\" height=\"{pixels}\"/>\n{tiles}  \
        <wangsets>\n   <wangset name=\"walls\" type=\"mixed\" tile=\"-1\">\n    \
        <wangcolor name=\"wall\" color=\"{TERRAIN_COLOUR}\" tile=\"-1\" probability=\"1\"/>\n{terrain}   \
        </wangset>\n  </wangsets>\n </tileset>\n",
        columns * columns,
    )
}
