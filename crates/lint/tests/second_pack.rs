//! A linter that has seen one pack says of the next what a new linter would.

use sokoforge_format::{Pack, Span, TextEdit};
use sokoforge_lint::{Linter, NearbyLinter, Settings};

const SOUND: &str = "#####\n#@$.#\n#####\n";
const OPEN: &str = "## ##\n#@$.#\n#####\n";

/// Goes from the first pack to the second and back.
fn check(first: &Pack, second: &Pack) {
    let afresh = |pack| Linter::new(Settings::default()).lint(pack, &());
    assert_ne!(afresh(first), afresh(second));
    let mut linter = Linter::new(Settings::default());
    let mut nearby = NearbyLinter::new(Settings::default());
    for pack in [first, second, first] {
        assert_eq!(linter.lint(pack, &()), afresh(pack));
        assert_eq!(nearby.lint(pack, 0, &()), afresh(pack));
    }
}

fn edited(pack: &Pack, span: Span, text: &str) -> Pack {
    let mut pack = pack.clone();
    pack.apply(&TextEdit::new(span, text));
    pack
}

#[test]
fn packs_that_were_read_apart() {
    check(&Pack::parse(SOUND), &Pack::parse(OPEN));
    check(&Pack::parse(format!("{OPEN}\n{OPEN}")), &Pack::parse(SOUND));
}

#[test]
fn clones_whose_boards_were_edited_apart() {
    let (pack, wall) = (Pack::parse(SOUND), Span::new(2, 3));
    check(&edited(&pack, wall, " "), &edited(&pack, wall, "@"));
}

#[test]
fn clones_that_gained_different_levels() {
    let (pack, end) = (Pack::parse(format!("{SOUND}\n")), Span::at(SOUND.len() + 1));
    check(&edited(&pack, end, OPEN), &edited(&pack, end, "#####\n#$@.#\n#####\n"));
}

#[test]
fn clones_whose_headers_were_edited_apart() {
    let pack = Pack::parse("Rules: x\n\n; One\n#######\n#@[]..#\n#######\n");
    let value = Span::new(7, 8);
    check(&edited(&pack, value, "classic"), &edited(&pack, value, "warehouse"));
}
