//! `--skin` and the setting `skin`.

use sokoforge_picture::{Rgba, decode, encode_png};
use sokoforge_render::Theme;

use crate::sandbox::{GOOD, Sandbox};

const PINK: Rgba<u8> = Rgba([255, 0, 200, 255]);

/// With our own tiles as `art/pink.png`, but for a pink spot in the middle of the goal.
fn studio() -> Sandbox {
    let (sandbox, mut skin) = (Sandbox::new(&[("packs/a.sok", GOOD)]), Theme::DARK.template());
    for (x, y) in (20..28).flat_map(|x| (68..76).map(move |y| (x, y))) {
        skin[(x, y)] = PINK;
    }
    sandbox.write("art/pink.png", encode_png(&skin));
    sandbox
}

fn has_pink(sandbox: &Sandbox, name: &str) -> bool {
    let picture = decode(&std::fs::read(sandbox.path(name)).unwrap()).unwrap();
    picture
        .pixels()
        .any(|pixel| pixel.0.iter().zip(PINK.0).all(|(own, pink)| own.abs_diff(pink) < 40))
}

#[test]
fn one_skin_draws_pictures_animations_pages_and_maps() {
    let sandbox = studio();
    for line in [
        "render packs/a.sok a.png",
        "render packs/a.sok a.gif",
        "render packs/a.sok a.svg",
        "convert packs/a.sok a.html",
        "pick packs --split maps --extension tmx",
    ] {
        assert_eq!(sandbox.run(&format!("{line} --skin art/pink.png")).status, 0, "{line}");
    }
    let names = sandbox.path("maps").read_dir().unwrap().map(|it| it.unwrap().file_name());
    let tileset = format!("maps/{}", names.max().unwrap().display());
    assert!(["a.png", "a.gif", &tileset].iter().all(|name| has_pink(&sandbox, name)));
    for text in ["a.svg", "a.html"].map(|name| sandbox.read(name)) {
        assert!(text.contains("data:image/png;base64,") && !text.contains("pink.png"));
    }
}

#[test]
fn the_setting_is_relative_to_its_file_and_gives_way_to_the_flags() {
    let sandbox = studio();
    sandbox.write("packs/sokoforge.toml", "skin = \"../art/pink.png\"\n");
    sandbox.write("plain.png", encode_png(&Theme::LIGHT.template()));
    for (flags, is_pink) in [("", true), (" --no-skin", false), (" --skin plain.png", false)] {
        assert_eq!(sandbox.run(&format!("render packs/a.sok a.png{flags}")).status, 0);
        assert_eq!(has_pink(&sandbox, "a.png"), is_pink, "{flags}");
    }
}

#[test]
fn what_is_no_skin_is_refused_with_the_cause_and_nothing_is_written() {
    let sandbox = studio();
    assert_eq!(sandbox.run("render packs/a.sok shot.png").status, 0);
    sandbox.write("cut.png", &std::fs::read(sandbox.path("art/pink.png")).unwrap()[..900]);
    for (skin, cause) in [
        ("shot.png", "shot.png: it is no skin"),
        ("cut.png", "cut.png: the PNG picture is cut short"),
        ("packs/a.sok", "it is not a PNG, JPEG, GIF, WebP or BMP picture"),
    ] {
        let output = sandbox.run(&format!("convert packs/a.sok a.html --skin {skin}"));
        assert!(output.status == 2 && output.err.contains(cause), "{}", output.err);
    }
    assert!(
        sandbox
            .run("render packs/a.sok art/pink.png --skin art/pink.png")
            .err
            .contains("that is the skin")
    );
    assert!(!sandbox.path("a.html").exists());
    assert!(
        sandbox.run("convert packs/a.sok a.slc --skin art/pink.png").err.contains("--skin is for")
    );
}

#[test]
fn a_picture_is_not_drawn_over_the_designers_art() {
    let sandbox = studio();
    sandbox.write("packs/sokoforge.toml", "skin = \"../art/pink.png\"\n");
    sandbox.write("tiles-0123abcd.png", "painted over");
    for (out, what) in [("art/pink.png", "the skin"), ("tiles-0123abcd.png", "a map's tileset")] {
        let output = sandbox.run(&format!("render --no-skin packs/a.sok {out}"));
        assert!(output.status == 2 && output.err.contains(what), "{}", output.err);
    }
    assert!(sandbox.run("convert art/pink.png -").err.contains("it is a skin"));
}
