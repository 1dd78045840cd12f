//! Tiled maps as people make them.
#![allow(clippy::unwrap_used)]

use std::io::Write;
use std::path::Path;

use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::Compression;
use flate2::write::{GzEncoder, ZlibEncoder};
use proptest::prelude::*;
use sokoforge_engine::{Point, Square, Tile};
use sokoforge_format::{Holder, Legend, Location, MapContext, Pack, Refusal, is_sealed};

const DOCK: &str = "#####\n#@$.#\n#####";
const TILES: &str = r#"<tile id="0" type="wall"/><tile id="1" class="Floor"/><tile id="2" type="goal"/>
<tile id="3" type="box"/><tile id="4"><properties><property name="class" value="player"/></properties></tile>
<tile id="5" type="lava"/>"#;
const NUMBERS: [u32; 15] = [1, 1, 1, 1, 1, 1, 5, 4, 3, 1, 1, 1, 1, 1, 1];
const ROOM: &str = "1,1,1,1,1,\n1,2,2,2,1,\n1,1,1,1,1";

fn map_with(attributes: &str, content: &str) -> String {
    format!(
        "<?xml version=\"1.0\"?>\n<map version=\"1.10\" orientation=\"orthogonal\" width=\"5\" height=\"3\" \
        tilewidth=\"16\" tileheight=\"16\" {attributes}>\n{content}\n</map>\n"
    )
}

fn map(content: &str) -> String {
    let size = r#"tilewidth="16" tileheight="16" tilecount="4000000000""#;
    map_with("", &format!("<tileset firstgid=\"1\" {size}>{TILES}</tileset>\n{content}"))
}

fn layer(attributes: &str, numbers: &str) -> String {
    format!(
        "<layer {attributes} width=\"5\" height=\"3\"><data encoding=\"csv\">\n{numbers}\n</data></layer>"
    )
}

/// One whose middle row has these three tiles between its ends.
fn middle(attributes: &str, numbers: &str) -> String {
    layer(attributes, &format!("0,0,0,0,0,\n0,{numbers},0,\n0,0,0,0,0"))
}

fn board(pack: &Pack) -> String {
    let entry = pack.entry(0).unwrap_or_else(|| panic!("{:?}", pack.fault()));
    assert_eq!(entry.board().doubts(), [""; 0]);
    entry.draft().to_string().trim_end().into()
}

fn doubts(text: &str) -> Vec<String> {
    let entry = Pack::parse(text).entry(0).unwrap();
    assert!(entry.certain_level().is_err());
    entry.board().doubts().to_vec()
}

fn fault(text: &str) -> String {
    Pack::parse(text).fault().unwrap().to_string()
}

fn among(text: &str, legend: Option<&str>, files: &[(&str, &str)]) -> Pack {
    let legend: Option<Legend> = legend.map(|it| it.parse().unwrap());
    let read = |path: &Path| {
        let file = files.iter().find(|(name, _)| Path::new(name) == path);
        file.map(|(_, text)| text.to_string()).ok_or_else(|| "no such file".into())
    };
    Pack::parse_map(text.into(), MapContext { legend: legend.as_ref(), read: &read })
}

fn packed(compression: &str, numbers: &[u32]) -> String {
    let bytes: Vec<u8> = numbers.iter().flat_map(|number| number.to_le_bytes()).collect();
    let mut packed = Vec::new();
    match compression {
        "zlib" => ZlibEncoder::new(&mut packed, Compression::fast()).write_all(&bytes).unwrap(),
        "gzip" => GzEncoder::new(&mut packed, Compression::fast()).write_all(&bytes).unwrap(),
        "zstd" => ruzstd::encoding::compress(
            &bytes[..],
            &mut packed,
            ruzstd::encoding::CompressionLevel::Fastest,
        ),
        _ => packed = bytes,
    }
    BASE64_STANDARD.encode(packed)
}

fn json(layers: &str) -> String {
    let tile = |(id, class)| format!(r#"{{"id":{id},"type":"{class}"}}"#);
    let tiles: Vec<_> =
        ["wall", "floor", "goal", "box", "player"].iter().enumerate().map(tile).collect();
    format!(
        r#"{{"height":3,"infinite":false,"layers":[{layers}],"orientation":"orthogonal","tileheight":16,
        "tilesets":[{{"firstgid":1,"tileheight":16,"tilewidth":16,"tiles":[{}]}}],"tilewidth":16,"width":5}}"#,
        tiles.join(",")
    )
}

#[test]
fn every_encoding_gives_the_same_level_in_both_syntaxes() {
    // Flipped in each of the three ways.
    let numbers: Vec<u32> =
        NUMBERS.iter().zip(0..).map(|(it, place)| it | (place % 8) << 29).collect();
    let listed = |item: fn(&u32) -> String, between| {
        numbers.iter().map(item).collect::<Vec<_>>().join(between)
    };
    let xml = |data: String| map(&format!(r#"<layer width="5" height="3">{data}</layer>"#));
    let tmj =
        |data: String| json(&format!(r#"{{"type":"tilelayer","width":5,"height":3,{data}}}"#));
    let mut texts = vec![
        xml(format!(r#"<data encoding="csv">{}</data>"#, listed(u32::to_string, ",\r\n"))),
        xml(format!("<data>{}</data>", listed(|it| format!(r#"<tile gid="{it}"/>"#), "\n"))),
        tmj(format!(r#""data":[{}]"#, listed(u32::to_string, ", "))),
    ];
    for compression in ["", "zlib", "gzip", "zstd"] {
        let data = packed(compression, &numbers);
        texts.push(xml(format!(
            "<data encoding=\"base64\" compression=\"{compression}\">\n  {data}\n</data>"
        )));
        let data = data.replace('/', "\\/");
        texts.push(tmj(format!(
            r#""encoding":"base64","compression":"{compression}","data":"{data}""#
        )));
    }
    for text in texts {
        assert_eq!(board(&Pack::parse(format!("\u{feff}{text}"))), DOCK, "{text}");
    }
}

#[test]
fn an_infinite_map_is_cut_to_its_level() {
    let chunk = |x, width, numbers| {
        format!(r#"<chunk x="{x}" y="-40" width="{width}" height="3">{numbers}</chunk>"#)
    };
    let chunks = chunk(-3, 3, "0,1,1,0,1,5,0,1,1") + &chunk(0, 3, "1,1,1,4,3,1,1,1,1");
    let text = map(&format!(
        r#"<layer width="9" height="9"><data encoding="csv">{chunks}</data></layer>"#
    ));
    assert_eq!(board(&Pack::parse(text.replace("<map ", "<map infinite=\"1\" "))), DOCK);
}

#[test]
fn layers_stack_in_any_order_and_groups_pass_on_their_offsets() {
    let shifted = format!(r#"<group offsetx="16">{}</group>"#, middle(r#"offsety="-5""#, "3,3,0"));
    let text = map(&[middle("", "5,4,0"), layer("", ROOM), shifted].concat());
    assert_eq!(board(&Pack::parse(text)), "#####\n#@*.#\n#####");
}

#[test]
fn objects_stand_where_tiled_draws_them() {
    let with =
        |objects: &str| map(&format!("{}<objectgroup>{objects}</objectgroup>", layer("", ROOM)));
    for player in [
        r#"<object gid="5" x="16" y="32" width="16" height="16"/>"#,
        r#"<object gid="2147483653" x="14" y="33" width="20" height="34"/>"#,
        r#"<object gid="5" x="16" y="16" width="16" height="16" rotation="90"/>"#,
        r#"<object gid="4" class="player" x="16" y="32"/>"#,
        r#"<object type="player" x="16" y="16" width="16" height="16"><ellipse/></object>"#,
        r#"<object type="player" x="16" y="16"><point/></object>"#,
    ] {
        let others = r#"<object gid="4" x="32" y="32" width="16" height="16"/><object type="goal" x="55" y="30"/>
            <object x="0" y="0" width="80" height="16"><text>Push it</text></object>"#;
        assert_eq!(board(&Pack::parse(with(&format!("{player}{others}")))), DOCK, "{player}");
    }
    let teleporter = with(r#"<object gid="3" type="teleporter" x="16" y="32"/>"#);
    assert!(
        doubts(&teleporter)[0].starts_with(r#"tile 3 of the class "teleporter" means nothing"#)
    );
    let wide = r#"<object type="box" x="16" y="16" width="32" height="16"/>
        <object type="goal" x="32" y="16" width="32" height="16"/>"#;
    assert_eq!(board(&Pack::parse(with(wide))), "#####\n#[}.#\n#####");
    let halves = r#"<object gid="4" class="box-left" x="16" y="32"/>
        <object gid="2147483652" class="box-left" x="32" y="32"/>"#;
    assert_eq!(board(&Pack::parse(with(halves))), "#####\n#[] #\n#####");
    for (object, why) in [
        (r#"<object type="wall" x="90" width="48" height="48"><ellipse/></object>"#, "is round"),
        (r#"<object type="wall" x="90" width="80" height="16" rotation="45"/>"#, "is turned"),
        (r#"<object type="box" x="16" y="16" width="48" height="16"/>"#, "covers several"),
    ] {
        assert!(doubts(&with(object))[0].contains(why), "{object}");
    }
    assert_eq!(
        doubts(&with(r#"<object gid="4" x="24" y="32" width="16" height="16"/>"#)),
        [r#"tile 4 of the class "box" lies between squares, at C2 (x 2, y 1) in the layer """#]
    );
}

#[test]
fn tilesets_and_templates_may_be_other_files_of_either_syntax() {
    let tileset = format!(
        r#"<tileset tilewidth="16" tileheight="16" objectalignment="center">{TILES}</tileset>"#
    );
    let files = [
        ("../art/all.tsx", tileset.as_str()),
        ("more.tsj", r#"{"type":"tileset","tiles":[{"id":0,"type":"goal"}]}"#),
        (
            "../art/box.tx",
            r#"<template><tileset firstgid="1" source="all.tsx"/><object template="box.tx" gid="4" width="16" height="16"/></template>"#,
        ),
    ];
    let tilesets = r#"<tileset firstgid="1" source="../art/all.tsx"/><tileset firstgid="50" source="more.tsj"/>"#;
    let objects = r#"<objectgroup><object template="../art/box.tx" x="40" y="24"/></objectgroup>"#;
    let text = map_with("", &[tilesets, &layer("", ROOM), &middle("", "5,0,50"), objects].concat());
    assert_eq!(board(&among(&text, None, &files)), DOCK);
    let missing = among(&text, None, &files[1..]);
    assert_eq!(
        missing.fault().unwrap().message,
        r#"the tileset "../art/all.tsx" cannot be read: no such file"#
    );
}

#[test]
fn a_legend_names_tiles_by_number_range_or_class() {
    let tileset = r#"<tileset firstgid="1" source="lost.tsx"/>"#;
    let objects = r#"<objectgroup><object type="crate" x="40" y="24"/></objectgroup>"#;
    let text = map_with(
        "",
        &[tileset, &layer("", "7,8,8,8,9,\n7,21,0,20,9,\n7,8,8,8,9"), objects].concat(),
    );
    assert_eq!(
        board(&among(&text, Some("wall=7-9,goal=20,player=21,box=crate,floor=0"), &[])),
        DOCK
    );
    let bare = among(&text, None, &[("lost.tsx", "<tileset/>")]).fault().unwrap().to_string();
    assert!(
        bare.starts_with("tile 7 without a class means nothing") && bare.contains("--from-legend"),
        "{bare}"
    );
    assert!(
        among(&text, Some("wall=0"), &[]).fault().unwrap().message.contains("0 is an empty square")
    );
}

#[test]
fn what_is_not_clear_is_named_with_its_place_and_gets_no_verdict() {
    let dock = layer("", "1,1,1,1,1,\n1,5,4,3,1,\n1,1,1,1,1");
    let with = |more: String| map(&format!("{dock}{more}"));
    let text = with(middle(r#"name="Top""#, "99,6,6"));
    assert_eq!(
        doubts(&text),
        [
            r#"tile 99 without a class means nothing in a level, at B2 (x 1, y 1) in the layer "Top""#,
            r#"tile 6 of the class "lava" means nothing in a level, at C2 (x 2, y 1) in the layer "Top", and in 1 more place"#,
        ]
    );
    assert_eq!(&text.as_str()[Pack::parse(&text).entry(0).unwrap().board().strays()[0].span], "99");
    assert!(doubts(&with(middle("", "0,1,0")))[0].starts_with("a wall lies on a box, at C2"));
    assert!(
        doubts(&with(middle(r#"visible="0""#, "0,0,4")))[0]
            .starts_with("a hidden box would change")
    );
    for harmless in [
        middle(r#"visible="0""#, "5,6,3"),
        middle(r#"class="ignore""#, "1,1,6"),
        middle(r#"class="floor""#, "99,0,0"),
    ] {
        assert_eq!(board(&Pack::parse(with(harmless))), DOCK);
    }
    let collisions =
        layer(r#"visible="0" class="wall""#, &ROOM.replace('1', "99").replace('2', "0"));
    assert_eq!(board(&Pack::parse(map(&(collisions + &middle("", "5,4,3"))))), DOCK);
}

#[test]
fn properties_are_the_levels_keys_and_the_rest_is_reported() {
    let properties = r#"<properties><property name="Title" value="A &amp; B"/><property name="rules" value="warehouse"/>
        <property name="license" value="CC0"/><property name="tint" type="color" value=""/>
        <property name="notes">Easy.
Requires: 1 push</property></properties>"#;
    let pack = Pack::parse(map(&format!(
        "{properties}{}",
        layer("", "1,1,1,1,1,\n1,5,4,3,1,\n1,1,1,1,1")
    )));
    let (entry, record) = (pack.entry(0).unwrap(), pack.record(0).unwrap());
    assert_eq!(
        (record.title.as_deref(), record.rules.as_deref()),
        (Some("A & B"), Some("warehouse"))
    );
    assert_eq!((record.remarks, pack.claims(&entry).len()), (vec!["License: CC0".into()], 1));
    assert!(pack.losses(&[0], Holder::Text)[0].contains("tint"));
    let place = entry.board().square_spans(pack.text()).get(Square::new(2, 1));
    assert_eq!((&pack.text()[place], Location::of(pack.text(), place.start).column), ("4", 5));
    let painted = pack.paint(&entry, &[(Point::new(2, 1), Tile::Floor)]);
    assert!(matches!(painted, Err(Refusal::NeedsSok { .. })) && pack.tidied() == pack.text());
}

#[test]
fn a_broken_or_huge_map_is_refused_with_the_cause() {
    let bomb = format!(
        r#"<data encoding="base64" compression="zlib">{}</data>"#,
        packed("zlib", &[1; 1 << 18])
    );
    let thin = format!(
        r#"<layer width="1" height="65535"><data encoding="base64" compression="zlib">{}</data></layer>"#,
        packed("zlib", &[0; 65535])
    );
    for (text, cause) in [
        (map(&layer("", "1,1,1")), "there are 3 for 15 squares"),
        (map(&layer("", &ROOM.replace('2', "x"))), "the map cannot be read"),
        (
            map(&format!(r#"<layer width="5" height="3">{bomb}</layer>"#)),
            "more than its 15 squares",
        ),
        (map(&thin.repeat(9)), "8 million tiles"),
        (map(r#"<layer width="60000" height="60000"><data/></layer>"#), "8 million tiles"),
        (
            map(r#"<objectgroup><object type="wall" width="1e9" height="1e9"/></objectgroup>"#),
            "8 million squares",
        ),
        (
            map(
                r#"<objectgroup><object type="wall"/><object type="wall" x="32000"/></objectgroup>"#,
            ),
            "2,001 squares wide",
        ),
        (map(&"<group>".repeat(99)), "nests too deeply"),
        (map("").replace("orthogonal", "hexagonal"), "hexagonal"),
        (map("").replace("</map>", ""), "cut short"),
        (map(""), "no wall, goal, box or player"),
        (json("{").replace("\"tilewidth\"", ""), "broken JSON"),
    ] {
        assert!(fault(&text).contains(cause), "{cause}: {}", fault(&text));
    }
}

#[test]
fn a_seal_of_version_1_holds_until_the_map_is_changed() {
    let ours = "<map width=\"1\"><properties>\n<property name=\"generator\" value=\"sokoforge 1 6c691a3e\"/>\n</properties></map>\n";
    assert!(is_sealed(ours) && is_sealed(&ours.replace('\n', "\r\n")));
    assert!(!is_sealed(&ours.replace("\"1\"", "\"2\"")) && !is_sealed(&map("")));
}

proptest! {
    #[test]
    fn no_damage_to_a_map_panics(
        is_json: bool,
        changes in prop::collection::vec((any::<prop::sample::Index>(), 0..6usize, "|-1|0|4294967295|1e38|NaN|\"|<|,|\\[|é"), 1..4),
    ) {
        let objects = r#"<objectgroup offsetx="1"><object gid="4" x="32" y="32" width="16" height="16" rotation="0"/></objectgroup>"#;
        let mut text = match is_json {
            true => json(&format!(r#"{{"type":"tilelayer","width":5,"height":3,"offsetx":1,"data":{NUMBERS:?}}}"#)),
            false => map(&(layer("offsety=\"1\"", ROOM) + objects)),
        };
        for (place, length, new) in changes {
            let digits: Vec<usize> = text.match_indices(char::is_numeric).map(|it| it.0).collect();
            let start = *place.get(&digits);
            text.replace_range(start..text.floor_char_boundary(start + length), &new);
        }
        let pack = Pack::parse(text);
        prop_assert!(pack.entries().all(|entry| entry.board().doubts().is_empty() || entry.certain_level().is_err()));
    }
}
