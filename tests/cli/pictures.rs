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

#[test]
fn squares_have_the_chosen_size_within_a_limit() {
    let sandbox = Sandbox::new(&[("a.sok", GOOD)]);
    assert_eq!(sandbox.run("render a.sok a.svg --level 1 --square 10 --no-caption").status, 0);
    let svg = sandbox.read("a.svg");
    assert!(svg.contains(r#"width="50" height="30""#) && !svg.contains("<text"));
    for name in ["a.png --level 1", "a.png", "a.gif"] {
        let output = sandbox.run(&format!("render a.sok {name} --square 9000"));
        assert!(output.status == 2 && output.err.contains("choose a smaller square"));
    }
}

#[test]
fn thumbnails_stay_in_their_folder_and_overwrite_nothing() {
    let titled = GOOD.replace("Good", "../CON");
    let sandbox = Sandbox::new(&[("a.sok", &format!("{titled}\n{titled}\n{titled}"))]);
    let line = "render a.sok --split out --level 1,3 --extension svg";
    assert_eq!([line, line].map(|line| sandbox.run(line).status), [0, 2]);
    let mut names: Vec<_> =
        sandbox.path("out").read_dir().unwrap().map(|it| it.unwrap().file_name()).collect();
    names.sort();
    assert_eq!(names, ["01-con.svg", "03-con.svg"]);
}
