//! `convert` from a picture.

use sokoforge_picture::{Rgba, RgbaImage, encode_png};

use crate::sandbox::{Sandbox, program};

const BOARD: &str = "########\n#  #  .#\n# $    #\n#  $ # #\n#@    .#\n########\n";

fn with_picture(board: &str) -> Sandbox {
    let sandbox = Sandbox::new(&[("a.xsb", board)]);
    assert_eq!(sandbox.run("render a.xsb a.png").status, 0);
    sandbox
}

#[test]
fn a_picture_becomes_its_level_whatever_it_is_called_and_through_a_pipe() {
    let sandbox = with_picture(BOARD);
    let png = std::fs::read(sandbox.path("a.png")).unwrap();
    sandbox.write("clipboard", &png);
    for line in ["convert a.png -", "convert clipboard -"] {
        let output = sandbox.run(line);
        assert_eq!((output.status, output.out.trim(), output.err.as_str()), (0, BOARD.trim(), ""));
    }
    let piped =
        assert_cmd::Command::from(program()).args(["convert", "-", "-"]).write_stdin(png).unwrap();
    assert_eq!(String::from_utf8(piped.stdout).unwrap().trim(), BOARD.trim());
    assert_eq!(sandbox.run("convert a.png b.slc").status, 0);
    assert_eq!(sandbox.run("solve b.slc").status, 0);
}

#[test]
fn other_commands_point_to_convert() {
    for line in ["solve a.png", "render a.png b.svg"] {
        assert!(
            with_picture(BOARD)
                .run(line)
                .err
                .contains("a.png: it is a picture; `sokoforge convert`")
        );
    }
}

#[test]
fn doubts_go_to_standard_error() {
    let output = with_picture(&BOARD.replace("#@ ", "#+ ").replace(" #  .#\n# $", " #   #\n# $"))
        .run("convert a.png -");
    assert_eq!(output.status, 0);
    assert!(
        output.err.contains("a.png: B5: read as player on a goal, but may be"),
        "{}",
        output.err
    );
}

#[test]
fn a_picture_that_gives_no_level_says_why_and_writes_nothing() {
    let sandbox = with_picture(BOARD);
    let png = std::fs::read(sandbox.path("a.png")).unwrap();
    sandbox.write("cut.png", &png[..png.len() / 2]);
    sandbox.write("text.png", BOARD);
    sandbox.write("blank.png", encode_png(&RgbaImage::from_pixel(90, 90, Rgba([255; 4]))));
    for (name, cause) in
        [("cut", "cut short"), ("text", "not a PNG"), ("blank", "no board was found: nothing")]
    {
        let output = sandbox.run(&format!("convert {name}.png b.sok"));
        assert_eq!(output.status, 2);
        assert!(
            output.err.contains(&format!("{name}.png: ")) && output.err.contains(cause),
            "{}",
            output.err
        );
        assert!(!sandbox.path("b.sok").exists());
    }
}
