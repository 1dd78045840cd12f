//! Round trips over packs that are pieced together from awkward lines.
#![allow(clippy::unwrap_used)]

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;
use sokoforge_engine::{Direction, Draft, Move, Point, Symmetry, Tile};
use sokoforge_format::{Conversion, Entry, Pack, Refusal, Span, TextEdit};

const BOARDS: &[&str] = &[
    "#####\n#@$.#\n#####",
    " ####\n##--#\n#@$.#\n#####  ",
    "5#|#@$.#|5#",
    "\t###\n\t#+$\n\t###",
    "; sokoforge: board 1x1\n$",
];
const NOTES: &[&str] = &[
    "",
    "",
    "",
    "",
    "; 7",
    "Some words",
    "Title: Key",
    "Author: Me",
    "Date: today",
    "; Author: You",
    "'Name'",
    "// aside",
    "Solution 1/1\nR",
    "Solution: d2r1",
    "Comment:\nTitle: hidden\nComment-End:",
    "Comment: open",
    "; sokoforge: allow(no-goals)",
    "12",
    "-----",
];
const AWKWARD: &[&str] = &[
    "",
    " ",
    "#####",
    "#@$.#",
    "# x #",
    "Title: x",
    "Solution: R",
    "rrDD",
    "3",
    "Comment:",
    "Comment-End:",
    "; x",
    "> q",
    "\\",
    "é😀",
    "-",
    "--",
    "<a b='&amp;'>",
    "; sokoforge: board 2x2",
    "sokoforge: allow(x)",
    "\t",
    "5#|",
    "2(",
    "\x1a",
    "[]",
    "\r",
    "\u{feff}",
    "\u{a0}",
];

fn packs() -> impl Strategy<Value = String> {
    let notes = || {
        prop::collection::vec(select(NOTES), 0..4)
            .prop_map(|lines| lines.iter().map(|line| format!("{line}\n")).collect::<String>())
    };
    let level = (select(BOARDS), notes()).prop_map(|(board, notes)| {
        format!(
            "{board}\n{}",
            if notes.trim_matches(['-', '\n']).is_empty() { "\n" } else { &notes }
        )
    });
    (notes(), prop::collection::vec(level, 1..9), select(&["\n", "\r\n", "\r"][..]), 0..6).prop_map(
        |(header, levels, ending, form)| {
            let text = (header + &levels.concat()).replace('\n', ending);
            let pack = Pack::parse(if form == 1 { text.trim_end() } else { &text });
            let conversion = Conversion::from(sokoforge_format::Target::Slc);
            let pack = if form == 0 { pack.convert(conversion).unwrap().pack } else { pack };
            pack.text().to_owned()
        },
    )
}

fn typed(separator: &'static str) -> impl Strategy<Value = String> {
    prop::collection::vec(select(AWKWARD), 0..6).prop_map(move |parts| parts.join(separator))
}

fn drafts() -> impl Strategy<Value = Draft> {
    strokes().prop_map(|strokes| Draft::default().painted(&strokes).unwrap().0)
}

fn strokes() -> impl Strategy<Value = Vec<(Point, Tile)>> {
    let tile = prop_oneof![select(Tile::ALL), Just(Tile::Floor), Just(Tile::Wall)];
    prop::collection::vec(((-2..6, -2..5).prop_map(|(x, y)| Point::new(x, y)), tile), 0..14)
}

#[derive(Clone, Debug, PartialEq)]
struct Said {
    title: Option<String>,
    author: Option<String>,
    notes: String,
    draft: Draft,
    moves: Vec<String>,
}

fn said(pack: &Pack) -> Vec<Said> {
    let say = |entry: Entry| Said {
        title: entry.title().map(Into::into),
        author: entry.author().map(Into::into),
        notes: entry.notes(),
        draft: entry.draft().clone(),
        moves: entry.move_lists().iter().map(|list| list.letters()).collect(),
    };
    pack.entries().map(say).collect()
}

/// Applies an edit, and checks that reading only its surroundings found what reading all does.
fn reopened(pack: &Pack, edit: &TextEdit) -> Vec<Said> {
    let mut edited = pack.clone();
    let undo = edited.apply(edit);
    let fresh = Pack::parse(edited.text());
    let spans = |pack: &Pack| {
        pack.entries().map(|entry| (entry.span(), entry.board().span())).collect::<Vec<_>>()
    };
    assert_eq!((spans(&edited), said(&edited)), (spans(&fresh), said(&fresh)));
    edited.apply(&undo);
    assert_eq!((edited.text(), spans(&edited)), (pack.text(), spans(pack)));
    said(&fresh)
}

fn pick(pack: &Pack, index: Index) -> (Entry, Vec<Said>, usize) {
    let index = index.index(pack.len());
    (pack.entry(index).unwrap(), said(pack), index)
}

/// These packs have keys on both sides of their boards, which is the one ground for a refusal.
macro_rules! planned {
    ($edit:expr) => {
        match $edit {
            Err(Refusal::MovesKeys) => return Err(TestCaseError::reject("the keys would move")),
            edit => edit.unwrap(),
        }
    };
}

/// Each way of writing a level that a whole pack may keep to.
const LAYOUTS: &[&str] = &[
    "Title: {t}\nAuthor: {t}\nSolution: R\n{b}\n\n",
    "Title: {t}\n\n{b}\n\n",
    "Author: {t}\nTitle: {t}\n\n{b}\n\nSolution\nR\n\n",
    "Level 1\n;Author: {t}\n;Title: {t}\n{b}\n\n",
    "Level: {t}\n\n{b}\n\n",
    "{b}\nTitle: {t}\n",
    "{b}\n\nTitle: {t}\nAuthor: {t}\n\n",
    "; {t}\n\n{b}\n\n",
];

fn consistent_packs() -> impl Strategy<Value = String> {
    let header = select(&["", "Collection: Pack\n\n", "Title: Pack\nAuthor: Editor\n\n"][..]);
    (header, select(LAYOUTS), 2..7).prop_map(|(header, layout, count)| {
        let level = |n| layout.replace("{t}", &format!("No. {n}")).replace("{b}", BOARDS[0]);
        header.to_owned() + &(0..count).map(level).collect::<String>()
    })
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(2), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_typing_is_read_as_a_fresh_parse_would(pack in packs(), at: Index, length in 0..12usize, text in typed("\n")) {
        let pack = Pack::parse(pack);
        let start = at.index(pack.text().len() + 1);
        reopened(&pack, &TextEdit::new(Span::new(start, start + length), text));
    }

    #[test]
    fn any_draft_reads_back(pack in packs(), index: Index, draft in drafts(), strokes in strokes()) {
        let pack = Pack::parse(pack);
        let (entry, mut expected, index) = pick(&pack, index);
        expected[index].draft = draft.clone();
        prop_assert_eq!(&reopened(&pack, &planned!(pack.set_board(&entry, &draft))), &expected);
        expected[index].draft = entry.draft().painted(&strokes).unwrap().0;
        prop_assert_eq!(reopened(&pack, &planned!(pack.paint(&entry, &strokes)).0), expected);
    }

    #[test]
    fn any_title_reads_back(pack in packs(), index: Index, title in typed("")) {
        let pack = Pack::parse(pack);
        let (entry, mut expected, index) = pick(&pack, index);
        expected[index].title = Some(title.replace(['\r', '\x1a'], " ").trim().to_owned()).filter(|title| !title.is_empty());
        prop_assert_eq!(reopened(&pack, &planned!(pack.set_title(&entry, &title))), expected);
    }

    #[test]
    fn any_note_reads_back(pack in packs(), index: Index, notes in typed("\n")) {
        let pack = Pack::parse(pack);
        let (entry, mut expected, index) = pick(&pack, index);
        expected[index].notes = notes.replace("\r\n", "\n").replace('\r', "\n");
        prop_assert_eq!(reopened(&pack, &planned!(pack.set_notes(&entry, &notes))), expected);
    }

    #[test]
    fn a_solution_can_be_added_anywhere(pack in packs(), index: Index, length in 1..150usize) {
        let pack = Pack::parse(pack);
        let (entry, mut expected, index) = pick(&pack, index);
        let moves = vec![Move { direction: Direction::Up, pushes: false }; length];
        expected[index].moves.push(Move::spell(&moves));
        match pack.add_solution(&entry, &moves) {
            Err(Refusal::NeedsSok { .. }) => prop_assert!(pack.text().starts_with("<?xml")),
            edit => prop_assert_eq!(reopened(&pack, &planned!(edit)), expected),
        }
    }

    #[test]
    fn levels_move_whole(pack in packs(), index: Index, to: Index) {
        let pack = Pack::parse(pack);
        let (entry, mut expected, index) = pick(&pack, index);
        let to = to.index(pack.len());
        let moved = expected.remove(index);
        prop_assert_eq!(&reopened(&pack, &planned!(pack.remove_level(&entry))), &expected);
        expected.insert(to, moved);
        prop_assert_eq!(reopened(&pack, &planned!(pack.move_level(&entry, to))), expected);
    }

    #[test]
    fn levels_can_be_kept_in_any_order(pack in prop_oneof![packs(), consistent_packs()], order in prop::collection::vec(any::<Index>(), 0..9)) {
        let pack = Pack::parse(pack);
        let order: Vec<usize> = order.iter().map(|index| index.index(pack.len())).collect();
        let all = said(&pack);
        let expected: Vec<Said> = order.iter().map(|&index| all[index].clone()).collect();
        let picks: Vec<_> = order.iter().map(|&index| sokoforge_format::Pick::new(&pack, index)).collect();
        prop_assert_eq!(&said(&pack.extract(&order).unwrap()), &expected);
        let with_header = pack.with_levels(&picks).unwrap();
        prop_assert_eq!((&said(&with_header), with_header.header().title()), (&expected, pack.header().title()));
        prop_assert_eq!(reopened(&pack, &planned!(pack.rearrange(&order))), expected);
    }

    #[test]
    fn sorting_a_consistent_pack_keeps_every_line(text in consistent_packs()) {
        let mut pack = Pack::parse(text.clone());
        let mut ids: Vec<_> = (0..pack.len()).map(|index| pack.id(index)).collect();
        pack.apply(&pack.rearrange(&(0..pack.len()).rev().collect::<Vec<_>>()).unwrap());
        ids.reverse();
        prop_assert_eq!((0..pack.len()).map(|index| pack.id(index)).collect::<Vec<_>>(), ids);
        let lines = |text: &str| {
            let mut lines: Vec<String> = text.lines().filter(|line| !line.is_empty()).map(Into::into).collect();
            lines.sort();
            lines
        };
        prop_assert_eq!(lines(pack.text()), lines(&text));
    }

    #[test]
    fn the_header_takes_any_title_author_and_notes(pack in prop_oneof![packs(), consistent_packs()], name in typed(""), notes in typed("\n")) {
        let mut pack = Pack::parse(pack);
        let boards = |pack: &Pack| said(pack).into_iter().map(|said| Said { author: None, ..said }).collect::<Vec<_>>();
        let before = boards(&pack);
        let line = name.replace(['\r', '\x1a'], " ");
        let line = Some(line.trim()).filter(|line| !line.is_empty());
        for step in 0..3 {
            let edit = match step {
                0 => pack.set_pack_title(&name),
                1 => pack.set_pack_author(&name),
                _ => pack.set_pack_notes(&notes),
            };
            prop_assert!(edit.is_ok(), "{:?} at step {} for {:?}", edit, step, pack.text());
            pack.apply(&edit.unwrap());
        }
        let pack = Pack::parse(pack.text());
        prop_assert_eq!((pack.header().title(), pack.header().author(), boards(&pack)), (line, line, before));
        let words = |text: &str| text.replace('\x1a', " ").split_whitespace().collect::<Vec<_>>().join(" ");
        prop_assert_eq!(words(&pack.header().notes()), words(&notes));
    }

    #[test]
    fn a_level_can_be_added_anywhere(pack in packs(), at: Index, draft in drafts()) {
        let pack = Pack::parse(pack);
        let (at, mut expected) = (at.index(pack.len() + 1), said(&pack));
        let author = pack.header().author().map(Into::into);
        expected.insert(at, Said { title: None, author, notes: String::new(), draft: draft.clone(), moves: Vec::new() });
        prop_assert_eq!(reopened(&pack, &planned!(pack.add_level(at, &draft))), expected);
    }

    #[test]
    fn a_consistent_pack_takes_every_change(text in consistent_packs(), changes in prop::collection::vec((0..6, any::<Index>(), any::<Index>()), 1..5)) {
        let mut pack = Pack::parse(text);
        for (change, index, to) in changes {
            let Some(entry) = pack.entry(index.index(pack.len().max(1))) else { break };
            let edit = match change {
                0 => pack.add_level(to.index(pack.len() + 1), entry.draft()),
                1 => pack.remove_level(&entry),
                2 => pack.move_level(&entry, to.index(pack.len())),
                3 => pack.set_title(&entry, "New"),
                4 => pack.set_author(&entry, "Other"),
                _ => pack.add_solution(&entry, &[Move { direction: Direction::Up, pushes: false }]),
            };
            prop_assert!(edit.is_ok(), "{:?} for change {} of level {} in {:?}", edit, change, entry.index(), pack.text());
            let edit = edit.unwrap();
            reopened(&pack, &edit);
            pack.apply(&edit);
        }
    }

    #[test]
    fn tidying_is_idempotent_and_changes_no_level(pack in packs()) {
        let pack = Pack::parse(pack);
        let tidy = Pack::parse(pack.tidied());
        prop_assert_eq!(said(&tidy), said(&pack));
        prop_assert_eq!(tidy.tidied(), tidy.text());
    }

    #[test]
    fn conversions_come_back(pack in packs(), run_length: bool) {
        let pack = Pack::parse(pack);
        let (mut there, mut back) = (Conversion::default(), Conversion::default());
        (there.run_length, there.symmetry, back.symmetry) = (run_length, Some(Symmetry::Rotate90), Some(Symmetry::Rotate270));
        prop_assert_eq!(said(&pack.convert(there).unwrap().pack.convert(back).unwrap().pack), said(&pack));
    }
}
