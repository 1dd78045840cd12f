//! Tiled maps, written and read.

use crate::sandbox::{GOOD, Sandbox};

const PACK: &str = "Title: Harbour\nAuthor: Ann <a&b>\nLicense: CC BY 4.0\nCopyright: 2026 \"Ann\"\n
; Dock\n  ####\n###  #\n#@$ .#\n######\nComment:\nMind the </property>.\nRequires: 2 pushes\nComment-End:\nSolution: RR\n
; Wide\n#######\n#+[}$.#\n#######\nRules: warehouse\n; sokoforge: allow(dead-box, unreachable-goal)\n";

/// As a game has it: in numbers without classes, and with its tileset elsewhere.
const THEIRS: &str = r#"<?xml version="1.0" encoding="UTF-8"?>
<map version="1.10" orientation="orthogonal" width="6" height="3" tilewidth="8" tileheight="8">
 <tileset firstgid="1" source="../art/tiles.tsx"/>
 <layer id="1" name="Ground" width="6" height="3">
  <data encoding="csv">
1,1,1,1,1,1,
1,2,3,9,4,1,
1,1,1,1,1,1
</data>
 </layer>
</map>
"#;
const TILESET: &str = r#"<tileset name="tiles" tilewidth="8" tileheight="8"><tile id="0" type="wall"/>
<tile id="1" type="player"/><tile id="2" type="box"/><tile id="3" type="goal"/></tileset>"#;

fn game() -> Sandbox {
    Sandbox::new(&[("maps/a.tmx", THEIRS), ("art/tiles.tsx", TILESET), ("good.sok", GOOD)])
}

#[test]
fn a_pack_goes_to_maps_and_comes_back_with_all_that_they_hold() {
    for extension in ["tmx", "tmj"] {
        let sandbox = Sandbox::new(&[("a.sok", PACK)]);
        let output = sandbox.run(&format!("pick a.sok --split maps --extension {extension}"));
        assert!(
            output.status == 0 && output.err.contains("move lists left out: 1"),
            "{}",
            output.err
        );
        assert_eq!(sandbox.path("maps").read_dir().unwrap().count(), 3);
        let [levels, maps] =
            ["a.sok", "maps"].map(|it| sandbox.run(&format!("list --format json {it}")).rows());
        assert_eq!(maps.len(), 2);
        for (level, map) in levels.iter().zip(&maps) {
            for field in ["title", "author", "rules", "board", "notes"] {
                assert_eq!(level[field], map[field]);
            }
            assert_eq!(map["comments"][0], "License: CC BY 4.0");
            assert_eq!(map["comments"][1], "Copyright: 2026 \"Ann\"");
        }
        assert_eq!(maps[1]["comments"][2], "; sokoforge: allow(dead-box, unreachable-goal)");
        let analysed = sandbox.run(&format!("analyse --format json maps/01-dock.{extension}"));
        assert_eq!(analysed.json()["requirements"][0]["verdict"], "holds");
    }
}

#[test]
fn a_map_has_four_layers_and_nothing_outside_the_walls() {
    let sandbox = Sandbox::new(&[("a.sok", PACK)]);
    assert!(
        sandbox.run("convert a.sok a.tmj").err.contains("a map holds one level, and these are 2")
    );
    assert_eq!(sandbox.path("").read_dir().unwrap().count(), 1);
    assert_eq!(sandbox.run("convert a.sok a.tmj --level 1").status, 0);
    let map: serde_json::Value = serde_json::from_str(&sandbox.read("a.tmj")).unwrap();
    let layers = map["layers"].as_array().unwrap();
    assert!(layers.iter().map(|it| &it["name"]).eq(&["floor", "walls", "goals", "pieces"]));
    assert!(layers[..3].iter().all(|layer| layer["data"][0] == 0 && layer["data"][1] == 0));
    let par = map["properties"].as_array().unwrap().iter().find(|it| it["name"] == "par_pushes");
    assert_eq!(par.unwrap()["value"], 2);
    assert!(sandbox.path(map["tilesets"][0]["image"].as_str().unwrap()).is_file());
}

#[test]
fn an_unknown_tile_is_named_by_every_command_until_a_legend_says_what_it_is() {
    let sandbox = game();
    let finding = &sandbox.run("lint maps --format json").json()["diagnostics"][0];
    let message =
        "tile 9 without a class means nothing in a level, at D2 (x 3, y 1) in the layer \"Ground\"";
    assert_eq!(
        (&finding["message"], &finding["start"]["line"]),
        (&format!("level 1: {message}").into(), &7.into())
    );
    for line in ["solve maps/a.tmx", "convert maps/a.tmx -", "pick maps", "rate maps"] {
        let output = sandbox.run(line);
        assert!(output.status != 0 && (output.out + &output.err).contains(message), "{line}");
    }
    assert_eq!(
        sandbox.run("convert maps/a.tmx - --from-legend floor=9").out.trim(),
        "######\n#@$ .#\n######"
    );
    assert_eq!(sandbox.run("lint --solve maps --from-legend floor=9").status, 0);
    sandbox.write("sokoforge.toml", "map-legend = \"wall=9\"\n");
    assert_eq!(sandbox.run("lint --solve maps").status, 1);
    assert!(sandbox.run("convert maps/a.tmx -").out.contains("#@$#.#"));
}

#[test]
fn no_command_rewrites_a_map_that_we_did_not_make() {
    let sandbox = game();
    sandbox.write("sokoforge.toml", "map-legend = \"floor=9\"\n");
    assert_eq!(sandbox.run("convert good.sok maps/ours.tmj").status, 0);
    assert_eq!(sandbox.run("convert good.sok maps/ours.tmj --force").status, 0);
    let changed = sandbox.read("maps/ours.tmj").replace("\"floor\"", "\"Floor\"");
    sandbox.write("maps/b.json", &changed);
    sandbox.write("maps/ours.tmj", &changed);
    for line in ["lint --solve --fix maps", "fmt maps"] {
        assert!(sandbox.run(line).status < 2, "{line}");
    }
    for line in [
        "solve --save maps",
        "optimise --save maps",
        "convert --force good.sok maps/a.tmx",
        "convert --force maps/a.tmx maps/a.tmx",
        "convert --force good.sok maps/b.json",
        "pick --force good.sok -o maps/ours.tmj",
    ] {
        let output = sandbox.run(line);
        assert!(output.status == 2 && output.err.contains("never"), "{line}: {}", output.err);
    }
    let texts = ["a.tmx", "b.json", "ours.tmj"].map(|name| sandbox.read(&format!("maps/{name}")));
    assert_eq!(texts, [THEIRS, &changed, &changed]);
}

#[test]
fn a_tileset_that_was_painted_over_stays() {
    let sandbox = Sandbox::new(&[("a.sok", GOOD)]);
    assert_eq!(sandbox.run("convert a.sok a.tmj").status, 0);
    let map: serde_json::Value = serde_json::from_str(&sandbox.read("a.tmj")).unwrap();
    let picture = map["tilesets"][0]["image"].as_str().unwrap();
    sandbox.write(picture, "painted");
    assert_eq!(sandbox.run("convert a.sok a.tmj --force").status, 0);
    assert_eq!(sandbox.read(picture), "painted");
}
