//! Edits change what they should, and nothing else.
#![allow(clippy::unwrap_used)]

use sokoforge_engine::{Direction, Draft, Move, Point, Rules, Symmetry, Tile};
use sokoforge_format::{Entry, Pack, Refusal, TextEdit};

const RIGHT: Move = Move { direction: Direction::Right, pushes: true };

fn check(before: &str, change: impl Fn(&Pack, &Entry) -> Result<TextEdit, Refusal>, after: &str) {
    let mut pack = Pack::parse(before);
    let undo = pack.apply(&change(&pack, &pack.entry(0).unwrap()).unwrap());
    assert_eq!(pack.text(), after);
    pack.apply(&undo);
    assert_eq!(pack.text(), before);
}

fn paint(x: i32, y: i32, tile: Tile) -> impl Fn(&Pack, &Entry) -> Result<TextEdit, Refusal> {
    move |pack, entry| Ok(pack.paint(entry, &[(Point::new(x, y), tile)])?.0)
}

fn slc(levels: &str) -> String {
    format!("<SokobanLevels><LevelCollection>{levels}</LevelCollection></SokobanLevels>")
}

#[test]
fn a_stroke_changes_only_its_row() {
    check("######  \r\n#p$-.#\n######", paint(2, 1, Tile::Floor), "######  \r\n#p--.#\n######");
    check(
        ">\t#####\r>\t#@x.#\r>\t#####\r",
        paint(2, 1, Tile::Floor),
        ">\t#####\r>\t#@ .#\r>\t#####\r",
    );
    check("2(##)#|#@$.#|5#", paint(3, 1, Tile::Wall), "2(##)#|#@$##|5#");
    check("#####\n#@O.#\n#####\n\n>", paint(3, 1, Tile::Box), "#####\n#@OO#\n#####\n\n>");
}

#[test]
fn the_board_grows_on_every_side() {
    check("###\r\n#@#\r\n###", paint(1, 4, Tile::Goal), "###\r\n#@#\r\n###\r\n-\r\n .");
    check("###\n#@#\n###\n", paint(-1, -1, Tile::Goal), ".\n ###\n #@#\n ###\n");
    check("2(3#|)#@#", paint(3, 2, Tile::Wall), "3#|3#|#@##");
    let level =
        |size: &str, rows: &str| slc(&format!("<Level Id='a' {size}>\n <L>#@</L>{rows}\n</Level>"));
    check(&level("Height='1'", ""), paint(0, 1, Tile::Wall), &level("Height='2'", "\n <L>#</L>"));
}

#[test]
fn the_extent_comment_comes_and_goes() {
    let (small, large) = ("; A\n; sokoforge: board 3x2\n###\n#@#\n", "; A\n###\n#@#\n#\n");
    check(small, paint(0, 2, Tile::Wall), large);
    check(large, paint(0, 2, Tile::Floor), small);
    check(
        large,
        |pack, entry| pack.set_board(entry, &Draft::default()),
        "; A\n; sokoforge: board 0x0\n",
    );
}

#[test]
fn keys_and_solutions_go_where_other_programs_look() {
    let pack = "; 1\n#####\n#@$.#\n#####\n; 2\n###\n#@#\n###";
    check(pack, |pack, entry| pack.set_title(entry, " New "), &pack.replace("; 1", "; New"));
    check(
        pack,
        |pack, entry| pack.set_rules(entry, Rules::Warehouse),
        &pack.replace("; 2", "Rules: warehouse\n; 2"),
    );
    check(
        pack,
        |pack, entry| pack.add_solution(entry, &[RIGHT]),
        &pack.replace("; 2", "\nSolution 1/1\nR\n\n; 2"),
    );
    check(
        pack,
        |pack, entry| pack.set_notes(entry, "a\n###"),
        &pack.replace("; 2", "Comment:\na\n\\###\nComment-End:\n; 2"),
    );
}

#[test]
fn move_lists_are_edited_one_by_one() {
    let pack = "#####\n#@$.#\n#####\n\nMine 9/9\nlr\n\nTime: 1\n\nSolution: r\n";
    check(pack, |pack, entry| pack.add_solution(entry, &[RIGHT]), pack);
    check(pack, |pack, entry| pack.remove_moves(entry, 0), &pack.replace("Mine 9/9\nlr\n\n", ""));
    let withdraw = |pack: &Pack, entry: &Entry| {
        pack.change_lists(entry, &[sokoforge_format::ListChange::Withdraw(0)])
    };
    check(pack, withdraw, "#####\n#@$.#\n#####\n\nSolution: r\n");
    check(
        pack,
        |pack, entry| pack.replace_moves(entry, 0, &[RIGHT]),
        &pack.replace("9/9\nlr", "1/1\nR"),
    );
    check(
        pack,
        |pack, entry| pack.rename_moves(entry, 1, "Short"),
        &pack.replace("Solution: ", "Short\n"),
    );
    check(
        pack,
        |pack, entry| pack.transform(entry, Symmetry::FlipHorizontal),
        "#####\n#.$@#\n#####\n\nMine 9/9\nrl\n\nTime: 1\n\nSolution: l\n",
    );
}

#[test]
fn slc_refuses_what_it_cannot_hold() {
    let pack = Pack::parse(slc("<Level Id='a'><L>@$.</L></Level>"));
    let entry = pack.entry(0).unwrap();
    assert_eq!(
        pack.add_solution(&entry, &[RIGHT]).unwrap_err().to_string(),
        "SLC cannot hold solutions; save the pack as .sok first"
    );
    assert!(pack.set_rules(&entry, Rules::Warehouse).is_err());
    check(
        pack.text(),
        |pack, entry| pack.set_title(entry, "é'<"),
        &slc("<Level Id='&#233;&apos;&lt;'><L>@$.</L></Level>"),
    );
}

#[test]
fn a_comment_outlives_the_rows_around_it() {
    let before = slc("<Level><L>#@</L><!-- note --><L>#</L></Level>");
    check(&before, paint(0, 1, Tile::Floor), &slc("<Level><L>#@</L><!-- note --></Level>"));
}

#[test]
fn a_level_takes_its_inherited_keys_along() {
    let pack =
        Pack::parse("Author: A\nRules: warehouse\n\n; 1\n###\n#@#\n###\n\n; 2\n###\n#+#\n###\n");
    assert_eq!(
        pack.extract(&[1]).unwrap().text(),
        "; 2\n###\n#+#\n###\nAuthor: A\nRules: warehouse\n"
    );
}

#[test]
fn ids_follow_their_levels() {
    let mut pack = Pack::parse(
        (1..=9).map(|n| format!("; {n}\n###\n#@{}#\n###\n\n", " ".repeat(n))).collect::<String>(),
    );
    let (second, last) = (pack.entry(1).unwrap(), (pack.id(8), pack.revision(8)));
    pack.apply(&pack.move_level(&second, 6).unwrap());
    pack.apply(&paint(1, 1, Tile::Goal)(&pack, &pack.entry(6).unwrap()).unwrap());
    assert_eq!((pack.index_of(second.id()), pack.entry(6).unwrap().title()), (Some(6), Some("2")));
    assert_eq!((pack.id(8), pack.revision(8)), last);
}

#[test]
fn tidying_evens_boards_and_spacing() {
    let pack = Pack::parse(
        "\n\n; 1\n\t_####  \n\t#@--#\n\t#####\n; 2\n  ####\n  #@ #\n  ####\n \n\n\n4#|#@-#|4#",
    );
    assert_eq!(pack.tidied(), "; 1\n-####\n#@--#\n#####\n\n; 2\n####\n#@-#\n####\n\n4#|#@-#|4#\n");
}

#[test]
fn an_entry_from_before_an_edit_is_refused() {
    let mut pack =
        Pack::parse("; A long title\n#####\n#@$.#\n#####\n\n; B\n######\n#@$ .#\n######\n");
    let [first, second] = [0, 1].map(|index| pack.entry(index).unwrap());
    pack.apply(&pack.set_title(&first, "A").unwrap());
    for stale in [first, second] {
        assert_eq!(pack.set_notes(&stale, "Note"), Err(sokoforge_format::Refusal::Stale));
    }
}

#[test]
fn an_entry_of_another_pack_is_refused_unless_it_reads_the_same() {
    let (pack, other) = (Pack::parse("#####\n#@$.#\n#####"), Pack::parse("#####\n#.$@#\n#####"));
    let entry = pack.entry(0).unwrap();
    assert!(pack.clone().remove_level(&entry).is_ok());
    assert!(Pack::parse(pack.text()).remove_level(&entry).is_ok());
    assert_eq!(other.remove_level(&entry), Err(sokoforge_format::Refusal::Stale));
}

#[test]
fn a_level_is_not_taken_for_its_twin() {
    let twins = Pack::parse("#####\n#@$.#\n#####\n\n#####\n#@$.#\n#####\n");
    let ids: Vec<_> = twins.ids().collect();
    for gone in 0..2 {
        let mut pack = twins.clone();
        pack.apply(&pack.remove_level(&pack.entry(gone).unwrap()).unwrap());
        assert_eq!(pack.ids().collect::<Vec<_>>(), [ids[1 - gone]]);
    }
    let mut pack = twins;
    let stroke = [(Point::new(3, 1), Tile::Wall)];
    let undo = pack.apply(&pack.paint(&pack.entry(0).unwrap(), &stroke).unwrap().0);
    pack.apply(&undo);
    assert_eq!(pack.ids().collect::<Vec<_>>(), ids);
}

#[test]
fn a_copied_move_list_keeps_its_label_and_notes() {
    let board = "#####\n#@$.#\n#####\n";
    let source = Pack::parse(format!("{board}\nSolution/Moves\nR\n\nSolver: a program\n"));
    let mut pack = Pack::parse(board);
    let list = &source.record(0).unwrap().move_lists[0];
    pack.apply(&pack.add_list(&pack.entry(0).unwrap(), list).unwrap());
    assert_eq!(pack.text(), source.text());
}
