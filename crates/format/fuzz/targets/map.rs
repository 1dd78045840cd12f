#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| {
    let tiles =
        r#"<tileset firstgid="1"><tile id="0" type="wall"/><tile id="1" type="box"/></tileset>"#;
    sokoforge_format_fuzz::exercise(&format!(
        r#"<map tilewidth="8" tileheight="8">{tiles}{text}</map>"#
    ));
    sokoforge_format_fuzz::exercise(&format!(
        r#"{{"tilewidth": 8, "tileheight": 8, "layers": [{text}]}}"#
    ));
});
