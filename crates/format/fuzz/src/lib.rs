//! What must hold for any pack.

use sokoforge_engine::{Point, Symmetry, Tile};
use sokoforge_format::{Conversion, Pack, Span, Target, TextEdit};

fn said(pack: &Pack) -> Vec<String> {
    pack.entries()
        .map(|entry| format!("{:?} {:?} {}", entry.span(), entry.title(), entry.draft()))
        .collect()
}

/// Reading, tidying and editing never panic, and reading an edit's surroundings is as good as
/// reading everything.
pub fn exercise(text: &str) {
    let pack = Pack::parse(text);
    // Long counts are legal, and only slow.
    if text.as_bytes().windows(3).any(|three| three.iter().all(u8::is_ascii_digit))
        || text.matches('(').count() > 2
    {
        return;
    }
    assert_eq!(Pack::parse(pack.tidied()).len(), pack.len());
    for target in [Target::Sok, Target::Slc, Target::Json] {
        let conversion = Conversion::from(target);
        if let Ok(converted) = pack.convert(conversion) {
            let written = Pack::parse(converted.pack.text());
            assert_eq!((written.fault(), written.len()), (None, pack.len()));
        }
    }
    let cut = TextEdit::new(Span::new(text.len() / 2, text.len() / 2 + 2), "");
    let mut edits = vec![cut];
    edits.extend(pack.loose_rows().into_iter().filter_map(|rows| rows.join));
    if let Some(entry) = pack.entry(pack.len() / 2) {
        entry.board().square_spans(text);
        for list in entry.move_lists() {
            _ = (list.steps(), list.span_of_step(text, 1), list.stated_score(), list.typo(text));
        }
        let stroke = [(Point::new(-1, 1), Tile::Wall), (Point::new(0, 0), Tile::Floor)];
        let planned = [
            pack.paint(&entry, &stroke).map(|(edit, _)| edit),
            pack.transform(&entry, Symmetry::Rotate90),
            pack.set_title(&entry, "a"),
            pack.set_notes(&entry, "b"),
            pack.remove_moves(&entry, 0),
            pack.move_level(&entry, 0),
        ];
        edits.extend(planned.into_iter().flatten());
    }
    for edit in edits {
        let mut edited = pack.clone();
        edited.apply(&edit);
        assert_eq!(said(&edited), said(&Pack::parse(edited.text())));
    }
}
