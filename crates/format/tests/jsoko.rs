//! What is written keeps its titles and authors in JSoko.
#![allow(clippy::unwrap_used)]

use sokoforge_engine::Draft;
use sokoforge_format::Pack;

const BOARD: &str = "#####\n#@$.#\n#####\n";

/// The lines that JSoko takes for a key, wherever in them it stands.
fn lines_with<'a>(pack: &'a Pack, key: &str) -> Vec<&'a str> {
    pack.text().lines().filter(|line| line.to_lowercase().contains(key)).collect()
}

/// The paragraph above the last board. JSoko takes a single line there for a title.
fn above_last_board(pack: &Pack) -> Vec<&str> {
    let board = pack.entry(pack.len() - 1).unwrap().board().span();
    let above = pack.text()[..board.start].trim_end().lines().rev();
    above.take_while(|line| !line.is_empty() && !line.starts_with('#')).collect()
}

#[test]
fn a_note_does_not_override_a_key() {
    let mut pack = Pack::parse(format!("{BOARD}Title: Dock\nAuthor: Ann\n"));
    let notes = "Working title: Pier\nCo-AUTHOR: Bo\nFrom the collection: Old";
    pack.apply(&pack.set_notes(&pack.entry(0).unwrap(), notes).unwrap());
    assert_eq!(pack.entry(0).unwrap().notes(), notes);
    assert_eq!(lines_with(&pack, "title:"), ["Title: Dock"]);
    assert_eq!(lines_with(&pack, "author:"), ["Author: Ann"]);
    assert!(lines_with(&pack, "collection:").is_empty());
}

#[test]
fn a_title_does_not_name_an_author() {
    let mut pack = Pack::parse(BOARD);
    pack.apply(&pack.set_title(&pack.entry(0).unwrap(), "The author: me").unwrap());
    assert_eq!(pack.entry(0).unwrap().title(), Some("The author: me"));
    assert!(lines_with(&pack, "author:").is_empty());
}

#[test]
fn no_line_of_ours_becomes_a_title() {
    let mut pack = Pack::parse(format!("{BOARD}\nA note on the first\n"));
    pack.apply(&pack.add_level(1, &Draft::from_diagram(BOARD).unwrap()).unwrap());
    assert_eq!(pack.entry(1).unwrap().title(), None);
    assert_ne!(above_last_board(&pack).len(), 1, "{}", pack.text());

    let mut pack = Pack::parse(format!("{BOARD}\n{BOARD}"));
    pack.apply(&pack.add_directive(&pack.entry(0).unwrap(), "allow(no-goals)").unwrap());
    assert_eq!(pack.entry(0).unwrap().directives().len(), 1);
    assert_ne!(above_last_board(&pack).len(), 1, "{}", pack.text());
}

#[test]
fn what_the_first_release_wrote_opens_whole() {
    let text = format!(
        "; sokoforge: allow-file(spare-boxes)\n\n{BOARD}Comment:\nCo-author: Bo\n\\Title: none\nComment-End:\n\n\
        A note\n\n;\n{BOARD}; sokoforge: allow(duplicate-level)\n\n; sokoforge: board 3x1\n@$.\n"
    );
    let pack = Pack::parse(text);
    let said: Vec<_> =
        pack.entries().map(|entry| (entry.title().is_some(), entry.directives().len())).collect();
    assert_eq!(said, [(false, 0), (false, 1), (false, 0)]);
    assert_eq!(pack.entry(0).unwrap().notes(), "Co-author: Bo\nTitle: none\nA note");
}
