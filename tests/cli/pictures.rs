use crate::sandbox::{GOOD, Sandbox};

#[test]
fn a_title_stays_text_in_the_svg() {
    let sandbox =
        Sandbox::new(&[("a.sok", &format!("Title: Pack\n\n{GOOD}Title: <script>&\x01\n\n{GOOD}"))]);
    assert_eq!(
        ["a.sok one.svg --level 1", "a.sok all.svg"]
            .map(|line| sandbox.run(&format!("render {line}")).status),
        [0, 0]
    );
    assert!(sandbox.read("one.svg").contains(">&lt;script&gt;&amp;\u{fffd}</text>"));
    assert!(
        sandbox.read("all.svg").contains(">Pack</text>")
            && sandbox.read("all.svg").contains(">2. Good</text>")
    );
}

#[test]
fn the_extension_picks_the_format() {
    let sandbox = Sandbox::new(&[("a.sok", &format!("{GOOD}\n#####\n#$@.#\n#####"))]);
    for (name, magic) in [("a.png", &b"\x89PNG"[..]), ("a.GIF", b"GIF89a")] {
        assert_eq!(sandbox.run(&format!("render a.sok {name}")).status, 0);
        assert!(std::fs::read(sandbox.path(name)).unwrap().starts_with(magic));
    }
    assert_eq!(sandbox.run("render a.sok a.sok").status, 2);
    assert!(
        sandbox
            .run("render a.sok b.gif --level 2")
            .err
            .contains("level 2 has no solution to show: unsolvable")
    );
}

#[test]
fn the_search_for_a_gif_keeps_to_its_limits() {
    let sandbox = Sandbox::new(&[("a.sok", "########\n#@ $  .#\n########\n")]);
    assert!(sandbox.run("render a.sok a.gif --node-limit 1").err.contains("unknown"));
    assert_eq!(sandbox.run("render a.sok a.gif").status, 0);
}
