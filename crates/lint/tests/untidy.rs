//! Packs as people type them: whatever is done to one, each board, solution and note is still
//! there, or a message names it.
#![allow(clippy::unwrap_used)]

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;
use sokoforge_engine::{Draft, Symmetry};
use sokoforge_format::{Conversion, Pack, Span, Target, parse_moves};
use sokoforge_lint::{Diagnostic, Input, Rule, Settings, fix, lint};

#[derive(Clone, Copy, Debug, PartialEq)]
enum Slip {
    None,
    TypoInRow(char),
    BlankInBoard,
    LetteredWalls,
    LetteredPieces,
    ForeignWalls,
    TypoInSolution(char),
    LowerCaseSolution,
    WrappedSolution,
    MisspeltComment,
    OpenComment,
    Indent,
}

const SLIPS: &[Slip] = &[
    Slip::None,
    Slip::TypoInRow('x'),
    Slip::TypoInRow('4'),
    Slip::TypoInRow('§'),
    Slip::BlankInBoard,
    Slip::LetteredWalls,
    Slip::LetteredPieces,
    Slip::ForeignWalls,
    Slip::TypoInSolution('T'),
    Slip::TypoInSolution(','),
    Slip::LowerCaseSolution,
    Slip::WrappedSolution,
    Slip::MisspeltComment,
    Slip::OpenComment,
    Slip::Indent,
];

/// `{b}` is the board, `{t}` the title, `{s}` the solution and `{n}` the note.
const LAYOUTS: &[&str] = &[
    "; {t}\n{b}{n}\nSolution\n{s}\n\n",
    "{t}\n\n{b}\n{n}\nSolution 1/1\n{s}\n\n\n",
    "{b}Title: {t}\n{n}Solution: {s}\n\n",
    "{b}\nTitle: {t}\nAuthor: Me\n{n}\nSolution\n\n{s}\n\n",
    "Title: {t}\nSolution: {s}\n{b}{n}\n",
    "Title: {t}\n\n{b}\n{n}\nSolution\n{s}\n\n",
    ";Title: {t}\n{b}{n}Solution: {s}\n---\n\n",
];

/// What a writer meant, and where it stands in the text.
#[derive(Clone, Debug)]
struct Meant {
    draft: Draft,
    solution: String,
    note: String,
    span: Span,
}

fn write_level(number: usize, slip: Slip, at: Index, layout: &str, text: &mut String) -> Meant {
    let floor = " ".repeat(number + 1);
    let wall = "#".repeat(number + 6);
    let rows = [&wall, &format!("#   {floor}#"), &format!("#@{floor}$.#"), &wall];
    let mut rows = rows.map(|row| format!("{row}\n"));
    let draft = Draft::from_diagram(&rows.concat()).unwrap();
    let (solution, note) = (format!("u{}dR", "r".repeat(number + 1)), format!("Remark {number}."));
    let (mut moves, mut block) = (solution.clone(), format!("Comment:\n{note}\nComment-End:\n"));
    match slip {
        Slip::None => {}
        Slip::TypoInRow(typo) => {
            let (row, column) = (at.index(rows.len()), at.index(wall.len()) * 7 % wall.len());
            rows[row].replace_range(column..=column, &typo.to_string());
        }
        Slip::BlankInBoard => rows[at.index(rows.len() - 1)].push('\n'),
        Slip::LetteredWalls => rows = rows.map(|row| row.replace('#', "W")),
        Slip::LetteredPieces => rows = rows.map(|row| row.replace('$', "B")),
        Slip::ForeignWalls => rows = rows.map(|row| row.replace('#', "X")),
        Slip::TypoInSolution(typo) => moves.insert(at.index(moves.len() + 1), typo),
        Slip::LowerCaseSolution => moves.make_ascii_lowercase(),
        Slip::WrappedSolution => {
            moves.make_ascii_lowercase();
            moves.insert(1 + at.index(moves.len() - 1), '\n');
        }
        Slip::MisspeltComment => block = block.replacen("Comment", "Coment", 1),
        Slip::OpenComment => block = format!("Comment: {note}\n"),
        Slip::Indent => {
            rows = rows.map(|row| format!("  {}  \n", row.trim_end().replace(' ', "-")))
        }
    }
    let start = text.len();
    let level = layout.replace("{t}", &format!("Room {number}")).replace("{s}", &moves);
    *text += &level.replace("{n}", &block).replace("{b}", &rows.concat());
    Meant { draft, solution, note, span: Span::new(start, text.len()) }
}

fn packs() -> impl Strategy<Value = (String, Vec<Meant>)> {
    let header = select(&["", "Collection: Rooms\n\n", "#\n# Legend:\n#  @ player\n#\n\n"][..]);
    let levels = prop::collection::vec((select(SLIPS), any::<Index>()), 2..6);
    (header, select(LAYOUTS), levels).prop_map(|(header, layout, levels)| {
        let (mut text, mut meant) = (header.to_owned(), Vec::new());
        for (number, (slip, at)) in levels.into_iter().enumerate() {
            meant.push(write_level(number, slip, at, layout, &mut text));
        }
        (text, meant)
    })
}

fn findings(pack: &Pack) -> Vec<Diagnostic> {
    lint(&[Input::new("", pack, &Settings::default())]).concat()
}

/// Whether a pack has the level's board, its solution and its note.
fn holds(pack: &Pack, meant: &Meant) -> [bool; 3] {
    let steps = parse_moves(&meant.solution).unwrap();
    let entry = pack.entries().find(|entry| *entry.draft() == meant.draft);
    let has_solution = entry
        .iter()
        .flat_map(|entry| entry.move_lists())
        .any(|list| list.typo(pack.text()).is_none() && list.steps() == steps);
    [entry.is_some(), has_solution, pack.text().contains(&meant.note)]
}

fn keeps_all(before: &Pack, after: &Pack, levels: &[Meant]) -> bool {
    let keeps = |meant: &Meant| {
        holds(before, meant).into_iter().zip(holds(after, meant)).all(|(was, is)| is || !was)
    };
    levels.iter().all(keeps)
}

fn without(text: &str, dropped: impl Fn(char) -> bool) -> String {
    text.replace(dropped, "")
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(14), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn what_is_not_read_as_meant_is_reported((text, levels) in packs()) {
        let pack = Pack::parse(&text);
        let found = findings(&pack);
        for meant in &levels {
            let is_named = found.iter().any(|found| {
                meant.span.contains(found.span.start) || matches!(found.rule, Rule::MisspeltKey | Rule::NoLevels)
            });
            prop_assert!(holds(&pack, meant) == [true; 3] || is_named, "{}\n{}", meant.note, text);
        }
    }

    #[test]
    fn tidying_changes_only_space_and_floor((text, levels) in packs()) {
        let pack = Pack::parse(&text);
        let tidy = Pack::parse(pack.tidied());
        let is_space = |symbol: char| symbol.is_whitespace() || "-_".contains(symbol);
        prop_assert_eq!(without(tidy.text(), is_space), without(&text, is_space));
        prop_assert!(keeps_all(&pack, &tidy, &levels), "{}", text);
        let rules = |pack| findings(pack).iter().map(|found| found.rule).collect::<Vec<_>>();
        prop_assert_eq!(rules(&tidy), rules(&pack), "{}", text);
    }

    #[test]
    fn fixes_lose_nothing((text, levels) in packs()) {
        let settings = Settings::parse("[rules]\nsolution-case = 'warning'\nsolution-score = 'warning'").unwrap();
        let pack = Pack::parse(&text);
        let mut fixed = pack.clone();
        fix(&mut fixed, &settings);
        prop_assert!(keeps_all(&pack, &Pack::parse(fixed.text()), &levels), "{}", text);
        let letters = |text: &str| without(text, |symbol| !symbol.is_alphabetic()).to_lowercase();
        prop_assert_eq!(letters(fixed.text()), letters(&text));
    }

    #[test]
    fn conversions_keep_all_or_warn((text, levels) in packs(), run_length: bool, is_slc: bool) {
        let pack = Pack::parse(&text);
        let mut there = Conversion::default();
        (there.run_length, there.symmetry) = (run_length, Some(Symmetry::Rotate180));
        let back = Conversion { symmetry: there.symmetry, ..Conversion::default() };
        if is_slc {
            there.target = Target::Slc;
        }
        let converted = pack.convert(there).map_err(|error| format!("{error}\n{text}")).unwrap();
        let result = Pack::parse(converted.pack.text()).convert(back).unwrap().pack;
        let warns_of = |what: &str| converted.warnings.iter().any(|warning| warning.contains(what));
        for meant in &levels {
            let ([had_board, had_solution, _], [board, solution, note]) = (holds(&pack, meant), holds(&result, meant));
            prop_assert!(board || !had_board, "{}", text);
            prop_assert!(solution || !had_solution || warns_of("solutions"), "{}", text);
            prop_assert!(note || warns_of("their notes"), "{}", text);
        }
    }
}
