//! Commands on several levels, sorting the pack, and its details.

use std::fs;

use sokoforge_engine::Symmetry;
use sokoforge_format::Pack;

use super::Rig;
use crate::model::Selecting::{AddRange, Range, Toggle};
use crate::model::commands::all::*;
use crate::model::{Action, Answer, Dialog, PackDetails, Sort, Subject, WindowRequest};

/// Corridors that get longer from one to the next.
fn corridor(place: usize) -> [String; 3] {
    let wall = "#".repeat(5 + place);
    [wall.clone(), format!("#@${}.#", " ".repeat(place)), wall]
}

fn sok(titles: &str) -> String {
    let level = |(place, title)| format!("; {title}\n{}\n", corridor(place).join("\n"));
    titles.chars().enumerate().map(level).collect::<Vec<_>>().join("\n")
}

fn slc(titles: &str) -> String {
    let level = |(place, title)| {
        format!("\n<Level Id=\"{title}\"><L>{}</L></Level>", corridor(place).join("</L><L>"))
    };
    let levels: String = titles.chars().enumerate().map(level).collect();
    format!("<SokobanLevels><LevelCollection>{levels}\n</LevelCollection></SokobanLevels>")
}

/// The pack's titles: in capitals if selected, and in brackets if in view.
fn state(rig: &Rig) -> String {
    let (document, selection) = (&rig.editor.document, &rig.editor.browser.selection);
    let title = |entry: sokoforge_format::Entry| match entry.title().unwrap().to_owned() {
        title if entry.index() == document.place().index => format!("[{}]", title.to_uppercase()),
        title if selection.contains(entry.index(), document) => title.to_uppercase(),
        title => title,
    };
    document.pack().entries().map(title).collect()
}

fn with_b_and_d(text: &str) -> Rig {
    let mut rig = Rig::new(text);
    rig.send(Action::GoTo(1)).send(Action::Select(3, Toggle));
    rig
}

fn copied(rig: &Rig) -> String {
    let text = |request: &WindowRequest| match request {
        WindowRequest::Copy(text) => Some(text.clone()),
        _ => None,
    };
    rig.editor.shell.window_requests.iter().rev().find_map(text).unwrap()
}

#[test]
fn clicks_and_keys_select_as_in_a_file_manager() {
    let mut rig = Rig::new(&sok("abcde"));
    for (action, expected) in [
        (Action::Select(2, Toggle), "Ab[C]de"),
        (Action::Select(4, AddRange), "AbCD[E]"),
        (Action::Select(1, Range), "a[B]Cde"),
        (SelectPreviousLevel.into(), "[A]BCde"),
        (Action::Select(0, Toggle), "a[B]Cde"),
        (NextLevel.into(), "ab[C]de"),
        (Action::Select(2, Toggle), "ab[C]de"),
        (SelectAllLevels.into(), "AB[C]DE"),
        (Deselect.into(), "ab[C]de"),
        (Action::Select(9, Toggle), "ab[C]de"),
    ] {
        assert_eq!(state(rig.send(action)), expected);
    }
}

#[test]
fn a_range_and_select_all_take_the_rows_on_show() {
    let mut rig = Rig::new(&sok("axbxc"));
    assert_eq!(state(rig.send(Action::Search("x".into())).send(SelectAllLevels)), "a[X]bXc");
    rig.send(Action::Search(String::new())).send(Action::Sort(Sort::Title)).send(Action::GoTo(0));
    assert_eq!(state(rig.send(Action::Select(4, Range))), "AxBx[C]");
}

#[test]
fn each_command_on_several_levels_is_one_undo_step_in_every_syntax() {
    for text in [sok("abcde"), sok("abcde").replace('\n', "\r\n"), slc("abcde")] {
        for (action, expected) in [
            (MoveLevelUp.into(), "Ba[D]ce"),
            (MoveLevelDown.into(), "acBe[D]"),
            (MoveLevelFirst.into(), "B[D]ace"),
            (MoveLevelLast.into(), "aceB[D]"),
            (Action::MoveLevel { from: 1, to: 2 }, "acB[D]e"),
            (Action::MoveLevel { from: 3, to: 2 }, "aB[D]ce"),
            (Action::MoveLevel { from: 4, to: 0 }, "[E]abcd"),
            (DeleteLevel.into(), "a[C]e"),
            (Erase.into(), "a[C]e"),
            (Cut.into(), "a[C]e"),
            (DuplicateLevel.into(), "abcd[B (COPY)]D (COPY)e"),
            (Turn(Symmetry::Rotate90).into(), "aBc[D]e"),
        ] {
            let mut rig = with_b_and_d(&text);
            assert_eq!(state(rig.send(action)), expected, "{text}");
            assert_ne!(rig.text(), text);
            assert_eq!(rig.send(Undo).text(), text);
            assert_eq!(rig.editor.document.place().index, 3);
        }
    }
}

#[test]
fn levels_stop_at_the_top_and_all_can_be_deleted() {
    let mut rig = with_b_and_d(&format!("Title: Docks\nAuthor: Zed\n\n{}", sok("abcde")));
    assert_eq!(state(rig.send(MoveLevelUp).send(MoveLevelUp).send(MoveLevelUp)), "B[D]ace");
    assert!(!rig.editor.is_enabled(MoveLevelUp) && rig.editor.is_enabled(MoveLevelDown));
    let pack = rig.send(Edits(SelectAll)).send(Levels(DeleteLevel)).editor.document.pack();
    assert_eq!((pack.len(), pack.header().title()), (0, Some("Docks")));
}

#[test]
fn drawing_lets_go_of_the_other_levels() {
    let mut rig = with_b_and_d(&sok("abcde"));
    assert_eq!(state(rig.arrows("r").send(Erase)), "abc[D]e");
    assert_eq!(rig.row(0), "# ######");
}

#[test]
fn turned_levels_keep_their_solutions_and_played_moves() {
    let mut rig = Rig::new(&format!("{}\nSolution\nRR\n", sok("ab")));
    rig.send(TogglePlay)
        .arrows("r")
        .send(Moves(Draw))
        .send(Levels(SelectNextLevel))
        .send(Edits(Turn(Symmetry::Rotate90)));
    assert!(rig.text().contains("\nDD\n"));
    assert!(
        rig.send(Levels(PreviousLevel))
            .send(Moves(TogglePlay))
            .editor
            .playing
            .play()
            .unwrap()
            .is_solved()
    );
}

#[test]
fn one_level_that_cannot_turn_is_named_and_stops_all() {
    let text = format!("{}\n; w\n#######\n#@[]..#\n#######\nRules: warehouse\n", sok("ab"));
    let mut rig = Rig::new(&text);
    assert_eq!(
        rig.send(Levels(SelectAllLevels)).send(Edits(Turn(Symmetry::Rotate90))).text(),
        text
    );
    assert!(rig.editor.shell.notice.as_ref().unwrap().text.contains("level 3"));
    assert!(rig.send(Turn(Symmetry::FlipHorizontal)).text().contains("#..[]@#"));
}

#[test]
fn copied_levels_are_pasted_in_order_with_what_they_inherited() {
    let mut rig = with_b_and_d(&format!("Author: Zed\nRules: warehouse\n\n{}", sok("abcde")));
    let copy = copied(rig.send(Copy));
    let mut other = Rig::new(&sok("xy"));
    other.send(Action::Paste(copy.clone())).send(Action::Paste(copy));
    assert_eq!(state(&other), "xbd[B]Dy");
    let pasted = other.editor.document.pack().entry(2).unwrap();
    assert_eq!((pasted.author(), pasted.rules().unwrap().name()), (Some("Zed"), "warehouse"));
}

#[test]
fn a_sort_is_applied_to_all_levels_as_one_step() {
    for text in [sok("cadb"), slc("cadb")] {
        let mut rig = Rig::new(&text);
        assert!(!rig.editor.is_enabled(ApplySort));
        rig.send(Action::Search("d".into())).send(Action::Sort(Sort::Title));
        assert_eq!(state(rig.send(ApplySort)), "ab[C]d");
        assert_eq!(
            state(
                rig.send(Action::Sort(Sort::Size))
                    .send(Levels(ReverseList))
                    .send(Levels(ApplySort))
            ),
            "bda[C]"
        );
        assert_eq!(rig.send(Edits(Undo)).send(Edits(Undo)).text(), text);
    }
}

#[test]
fn levels_without_the_value_stay_last_when_reversed() {
    let mut rig = Rig::new(&format!(
        "; x\n####\n#@ #\n####\n\n{}\nSolution\nRR\n",
        sok("ab").replacen("\n\n", "\n\nSolution\nR\n\n", 1)
    ));
    rig.send(Action::Sort(Sort::Pushes)).send(Action::Pause);
    rig.until(|editor| editor.is_enabled(ApplySort))
        .send(Levels(ReverseList))
        .send(Levels(ApplySort));
    assert_eq!(state(&rig), "ba[X]");
    assert!(rig.editor.shell.notice.unwrap().text.contains("1 level with no known solution"));
}

#[test]
fn the_packs_details_are_one_step() {
    let details = PackDetails {
        title: "Docks & <Piers>".into(),
        author: "Zoë".into(),
        notes: "One\nTwo".into(),
    };
    for text in [sok("ab"), slc("ab")] {
        let mut rig = Rig::new(&text);
        rig.send(EditPackDetails).send(Action::SetPackDetails(details.clone()));
        assert_eq!(PackDetails::of(Pack::parse(rig.text()).header()), details);
        assert_eq!((state(&rig), &rig.editor.shell.dialog), ("[A]b".into(), &None));
        assert_eq!(rig.send(Undo).text(), text);
    }
}

#[test]
fn selected_levels_are_exported_but_never_over_their_pack() {
    let (folder, text) = (tempfile::tempdir().unwrap(), format!("Author: Zed\n\n{}", sok("abc")));
    let own = folder.path().join("own.sok");
    fs::write(&own, &text).unwrap();
    let mut rig = Rig::open(Some(&own), None);
    rig.send(Action::Select(2, Toggle));
    let mut export = |name: &str| {
        let path = folder.path().join(name);
        rig.send(Action::Export(Subject::Selection, "sok")).send(Action::Choose(path.clone()));
        if matches!(rig.editor.shell.dialog, Some(Dialog::ConfirmExport(..))) {
            rig.send(Action::Answer(Answer::Yes));
        }
        fs::read_to_string(path).unwrap()
    };
    for name in ["some.sok", "some.slc"] {
        let pack = Pack::parse(export(name));
        let credits: Vec<String> = pack
            .entries()
            .map(|it| format!("{} {}", it.title().unwrap(), it.author().unwrap()))
            .collect();
        assert_eq!(credits, ["a Zed", "c Zed"]);
        assert_eq!(pack.text().starts_with('<'), name.ends_with("slc"));
    }
    assert!(export("some.svg").contains("2. c"));
    assert_eq!(export("own.sok"), text);
    assert!(matches!(rig.editor.shell.dialog, Some(Dialog::Failure { .. })));
}

#[test]
fn sorting_by_pushes_solves_the_levels_first_and_forbids_moves() {
    let mut desk = super::desk::Desk::new(&sok("abc"));
    desk.send(Action::Sort(Sort::Pushes)).send(Levels(ReverseList)).send(Levels(ApplySort));
    assert!(desk.notice().contains("not settled"));
    assert!(desk.send(MoveLevelDown).notice().contains("The list is sorted"));
    let pack = Pack::parse(desk.rest().send(ApplySort).text());
    assert_eq!(pack.entries().map(|it| it.title().unwrap().to_owned()).collect::<String>(), "cba");
}
