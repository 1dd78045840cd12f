use proptest::prelude::*;
use proptest::sample::select;
use sokoforge_engine::{Direction, Point, Rules, Symmetry, Tile};

use super::{ROOM, Rig};
use crate::model::{
    Action, Brush, Command, EditCommand, Field, FileCommand, ListEdit, PlayCommand, Tool,
    WindowRequest,
};

#[test]
fn a_fast_drag_leaves_no_gaps_and_is_one_undo_step() {
    let mut rig = Rig::new(ROOM);
    assert_eq!(
        rig.drag(false, &[(1, 1), (4, 1), (4, 3)]).board(),
        "#######\n##### #\n#@$ # #\n#   # #\n#######"
    );
    assert_eq!(rig.send(EditCommand::Undo).text(), ROOM);
    assert_eq!(rig.send(EditCommand::Redo).drag(true, &[(1, 1), (9, 1)]).row(1), "#");
}

#[test]
fn a_level_is_made_from_nothing_with_each_tool() {
    let mut rig = Rig::new("");
    rig.send(FileCommand::NewPack)
        .send(EditCommand::Tool(Tool::Rectangle))
        .drag(false, &[(3, 2), (-2, -1)]);
    rig.send(EditCommand::Tool(Tool::Line)).drag(false, &[(1, -1), (1, 2)]);
    rig.send(EditCommand::Tool(Tool::Fill)).send(EditCommand::Brush(Brush::Goal)).click(2, 0);
    rig.send(EditCommand::Tool(Tool::Brush)).send(EditCommand::Brush(Brush::Box)).click(2, 0);
    rig.send(EditCommand::Brush(Brush::Player)).click(0, 0).click(2, 1);
    assert_eq!(rig.text(), "######\n#  #*#\n#  #+#\n######\n");
}

#[test]
fn the_cursor_stays_on_its_square_as_the_board_grows() {
    let mut rig = Rig::new(ROOM);
    rig.arrows("lu").send(Action::Type(Tile::Goal)).arrows("l").send(Action::Type(Tile::Player));
    assert!(rig.board().starts_with("@\n #######\n #     #\n # $"));
    rig.send(EditCommand::Undo)
        .send(EditCommand::Undo)
        .arrows("rd")
        .send(Action::Type(Tile::Floor));
    assert_eq!(rig.row(0), "# #####");
}

#[test]
fn a_selection_is_moved_turned_cut_and_pasted() {
    let mut rig = Rig::new(ROOM);
    assert_eq!(
        rig.send(EditCommand::Tool(Tool::Select))
            .drag(false, &[(1, 2), (2, 2)])
            .drag(false, &[(1, 2), (2, 1)])
            .row(1),
        "# @$  #"
    );
    assert_eq!(rig.send(EditCommand::Turn(Symmetry::FlipHorizontal)).row(1), "# $@  #");
    assert_eq!(rig.send(EditCommand::Cut).row(1), "#     #");
    assert!(rig.editor.shell.window_requests.contains(&WindowRequest::Copy("$@\n".into())));
    assert_eq!(rig.arrows("dd").send(Action::Paste("$@\r\n".into())).row(3), "# $@  #");
}

#[test]
fn walls_are_added_and_trimmed() {
    let mut rig = Rig::new("###\n###\n; sokoforge: board 0x0\n");
    assert_eq!(
        rig.send(Action::Paste("@$ .".into())).send(EditCommand::WallIn).board(),
        "######\n#@$ .#\n######"
    );
    assert_eq!(
        rig.send(EditCommand::Brush(Brush::Wall)).click(5, 0).send(EditCommand::TrimWalls).board(),
        "######\n#@$ .#\n######"
    );
}

#[test]
fn wide_boxes_bring_their_rules_and_go_whole() {
    let mut rig = Rig::new(ROOM);
    assert_eq!(rig.send(EditCommand::Brush(Brush::WideBox)).click(3, 2).row(2), "#@$[} #");
    assert!(rig.text().ends_with("Rules: warehouse\n"));
    assert_eq!(rig.drag(true, &[(3, 2)]).row(2), "#@$ . #");
    assert_eq!(
        rig.send(EditCommand::Undo).send(EditCommand::Undo).send(EditCommand::Widen).row(2),
        "##@ []  ..  ##"
    );
    assert!(
        rig.send(EditCommand::Turn(Symmetry::Rotate90))
            .editor
            .shell
            .notice
            .as_ref()
            .unwrap()
            .text
            .contains("wide boxes")
    );
}

fn actions() -> impl Strategy<Value = Action> {
    let opens = |command: &Command| {
        matches!(
            command,
            Command::Files(FileCommand::NewPack)
                | Command::Files(FileCommand::OpenBuiltIn(_))
                | Command::Files(FileCommand::Quit)
        )
    };
    let point = || (-2..9, -2..7).prop_map(|(x, y)| Point::new(x, y));
    let texts = || {
        select(vec!["", "a", "#####\n#@$.#\n#####\nTitle: x", "rr", "$.", "Solution: R"])
            .prop_map(String::from)
    };
    prop_oneof![
        6 => select(Command::all().filter(|command| !opens(command)).collect::<Vec<_>>()).prop_map(Action::from),
        2 => (select(&Direction::ALL[..]), any::<bool>()).prop_map(|(way, shift)| Action::Arrow(way, shift)),
        2 => (point(), any::<bool>()).prop_map(|(point, erase)| Action::Press { point, erase }),
        2 => point().prop_map(Action::Drag),
        2 => select(vec![Action::Release, Action::Poll, Action::Tick, Action::FixFinding(0), Action::AllowFinding(0), Action::SetRules(Rules::Warehouse)]),
        1 => select(Tile::ALL).prop_map(Action::Type),
        1 => texts().prop_map(Action::Paste),
        1 => (select(vec![Field::Title, Field::Author, Field::Notes]), texts()).prop_map(|(field, text)| Action::Set(field, text)),
        1 => select(vec![ListEdit::Watch, ListEdit::Delete]).prop_map(|edit| Action::List(0, edit)),
    ]
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(4), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_run_of_commands_undone_restores_the_bytes(actions in prop::collection::vec(actions(), 1..50)) {
        let text = format!("Author: A\r\n\r\n{}\r\nSolution\r\n2R\r\n; Next\r\n5#|#@$.#|5#", ROOM.replace('\n', "\r\n"));
        let mut rig = Rig::new(&text);
        for action in actions {
            rig.send(action);
        }
        rig.send(PlayCommand::Draw);
        while rig.editor.is_enabled(EditCommand::Undo) {
            rig.send(EditCommand::Undo);
        }
        prop_assert_eq!(rig.text(), text);
    }
}

#[test]
fn a_board_with_a_typo_is_not_redrawn() {
    let text = "######\n#@$x.#\n######\n";
    let mut rig = Rig::new(text);
    rig.send(EditCommand::Turn(Symmetry::Rotate90)).send(EditCommand::Widen);
    assert_eq!(rig.text(), text);
    assert!(rig.editor.shell.notice.as_ref().unwrap().is_problem);
    assert_eq!(
        rig.send(EditCommand::Brush(Brush::Floor)).click(3, 1).text(),
        text.replace('x', " ")
    );
}

#[test]
fn a_level_can_be_typed_row_by_row() {
    let mut rig = Rig::new("");
    for symbol in "#####\n#@$$<.#\n#####".chars() {
        rig.send(match symbol {
            '\n' => Action::TypeNextRow,
            '<' => Action::TypeBack,
            _ => Action::Type(sokoforge_format::tile_of(symbol).unwrap()),
        });
    }
    assert_eq!(rig.board().trim_end(), "#####\n#@$.#\n#####");
}

#[test]
fn each_field_is_undone_apart() {
    let mut rig = Rig::new(ROOM);
    for (field, text) in [(Field::Title, "D"), (Field::Title, "Dock"), (Field::Notes, "Wet")] {
        rig.send(Action::Set(field, text.into()));
    }
    assert_eq!(rig.send(EditCommand::Undo).text(), ROOM.replace("Room", "Dock"));
    assert_eq!(rig.send(EditCommand::Undo).text(), ROOM);
}
