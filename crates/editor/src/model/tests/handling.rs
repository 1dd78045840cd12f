//! Dragging pieces, drawing the floor first, and pushing chains by a click.

use sokoforge_engine::{Point, Tile};
use sokoforge_solver::Verdict;

use super::desk::Desk;
use super::{ROOM, Rig};
use crate::model::{Action, Brush, Command, EditCommand, LevelCommand, PlayCommand, Tool};

const MOVE: Command = Command::Edits(EditCommand::Tool(Tool::Move));

fn press(x: i32, y: i32) -> Action {
    Action::Press { point: Point::new(x, y), erase: false }
}

fn to(x: i32, y: i32) -> Action {
    Action::Drag(Point::new(x, y))
}

#[test]
fn the_verdict_follows_a_dragged_box() {
    let mut desk = Desk::new(ROOM);
    desk.send(MOVE).send(press(2, 2)).send(to(2, 1)).settle();
    assert!(matches!(desk.0.checks.verdicts.current, Some(Verdict::Unsolvable(_))));
    assert_eq!(desk.send(to(3, 2)).settle().0.checks.verdicts.solution().map(<[_]>::len), Some(2));
    assert!(desk.send(Action::Release).text().contains("#@ $. #"));
    assert_eq!(desk.send(EditCommand::Undo).text(), ROOM);
    assert!(!desk.0.is_enabled(EditCommand::Undo));
}

#[test]
fn a_drag_leaves_what_it_passes_over_as_it_was_spelt() {
    let text = "#########\r\n#$_x.#*-#  \r\n#@------#\r\n#########\r\n";
    let mut rig = Rig::new(text);
    rig.send(MOVE).drag(false, &[(1, 1), (2, 1), (3, 1), (4, 1), (5, 1), (6, 1), (7, 1), (7, 2)]);
    let mut direct = Rig::new(text);
    direct.drag(true, &[(1, 1)]).send(EditCommand::Brush(Brush::Box)).click(7, 2);
    assert_eq!(rig.text(), direct.text());
    assert!(rig.text().contains("_x.#*-#"), "{}", rig.text());
}

#[test]
fn a_piece_stops_short_of_walls_pieces_and_the_outside() {
    let mut rig = Rig::new(ROOM);
    assert_eq!(rig.send(MOVE).drag(false, &[(2, 2), (1, 2)]).text(), ROOM);
    assert_eq!(rig.drag(false, &[(2, 2), (12, 2)]).row(2), "#@  .$#");
    assert_eq!(rig.drag(false, &[(1, 2), (5, 2)]).row(2), "#   +$#");
}

#[test]
fn a_goal_goes_under_pieces_and_the_right_button_takes_it_out() {
    let mut rig = Rig::new(ROOM);
    assert_eq!(rig.send(MOVE).drag(false, &[(4, 2), (2, 2)]).row(2), "#@*   #");
    assert_eq!(rig.drag(true, &[(2, 2), (1, 2)]).row(2), "#+$   #");
    assert_eq!(rig.drag(false, &[(1, 2), (3, 2)]).row(2), "#.$@  #");
    assert!(rig.click(0, 0).editor.shell.notice.as_ref().unwrap().is_problem);
}

#[test]
fn a_wide_box_is_dragged_whole_by_either_half() {
    let mut rig = Rig::new("########\n#@[] . #\n########\nRules: warehouse\n");
    assert_eq!(rig.send(MOVE).drag(false, &[(2, 1), (3, 1)]).row(1), "#@ []. #");
    assert_eq!(rig.drag(false, &[(4, 1), (5, 1)]).row(1), "#@  [} #");
    assert_eq!(rig.drag(false, &[(4, 1), (6, 1)]).row(1), "#@   {]#");
}

#[test]
fn on_an_open_board_a_drag_moves_the_edge() {
    let mut rig = Rig::new("#####\n#@$.\n#####\n");
    rig.send(MOVE).drag(false, &[(2, 1), (-2, 1), (-1, 1)]);
    assert_eq!(rig.board(), " #####\n$#@ .\n #####");
    assert_eq!(rig.drag(false, &[(-1, 1), (2, 1)]).row(1), "#@$.");
}

#[test]
fn a_cancelled_gesture_leaves_the_text_and_its_history() {
    let tools = [Tool::Move, Tool::Brush, Tool::Line, Tool::Rectangle, Tool::Fill];
    for (tool, walls_follow) in tools.into_iter().flat_map(|tool| [(tool, false), (tool, true)]) {
        let mut desk = Desk::new(ROOM);
        let undone = desk.stroke(5, 1, false).text().to_owned();
        desk.send(EditCommand::Undo).send(EditCommand::Tool(tool)).0.drawing.walls_follow =
            walls_follow;
        desk.send(press(2, 2)).send(to(2, 1)).send(to(-3, 1)).send(Action::CancelGesture);
        assert_eq!(desk.send(to(3, 3)).send(Action::Release).text(), ROOM, "{tool:?}");
        assert_eq!(desk.0.document.place().corner, Point::default());
        assert!(!desk.0.is_enabled(EditCommand::Undo));
        assert_eq!(desk.send(EditCommand::Redo).text(), undone);
    }
}

#[test]
fn a_drag_that_comes_home_is_no_undo_step() {
    let mut rig = Rig::new(ROOM);
    assert_eq!(rig.send(MOVE).drag(false, &[(2, 2), (3, 3), (2, 2)]).text(), ROOM);
    assert!(!rig.editor.is_enabled(EditCommand::Undo));
}

#[test]
fn a_drag_leaves_alone_a_board_that_was_reloaded_under_it() {
    let folder = tempfile::tempdir().unwrap();
    let (path, theirs) = (folder.path().join("a.sok"), ROOM.replace("@$ . ", "@# .$"));
    std::fs::write(&path, ROOM).unwrap();
    let mut rig = Rig::open(Some(&path), None);
    rig.send(MOVE).send(press(2, 2));
    std::fs::write(&path, &theirs).unwrap();
    rig.send(Action::CheckDisk).send(to(3, 1)).send(Action::CancelGesture);
    assert_eq!(rig.text(), theirs);
}

#[test]
fn the_player_brush_passes_over_things_too() {
    let mut rig = Rig::new(ROOM);
    rig.send(EditCommand::Brush(Brush::Player)).drag(false, &[(1, 2), (2, 2), (4, 2), (6, 2)]);
    assert_eq!(rig.text(), ROOM.replace("@$ . ", " $ .@"));
}

#[test]
fn walls_follow_the_floor_from_nothing_in_every_format() {
    let slc = "<SokobanLevels><LevelCollection></LevelCollection></SokobanLevels>";
    for (text, start) in [
        ("", Command::Edits(EditCommand::Deselect)),
        (ROOM, Command::Levels(LevelCommand::NewLevel)),
        (slc, Command::Levels(LevelCommand::NewLevel)),
    ] {
        let mut rig = Rig::new(text);
        let blank = rig.send(start).send(EditCommand::WallsFollow).text().to_owned();
        let bend = rig.drag(false, &[(0, 0), (2, 0), (2, 1)]).board();
        assert_eq!(bend, "#####\n#   #\n### #\n  ###", "{text}");
        assert_eq!(rig.drag(true, &[(2, 1), (2, 0)]).board(), "####\n#  #\n####");
        assert_eq!(rig.send(EditCommand::Undo).board(), bend);
        assert_eq!(rig.send(EditCommand::Undo).text(), blank);
    }
}

#[test]
fn walls_follow_every_tool_and_the_keys() {
    let mut rig = Rig::new("");
    rig.send(EditCommand::WallsFollow)
        .send(EditCommand::Tool(Tool::Rectangle))
        .drag(false, &[(0, 0), (1, 1)]);
    assert_eq!(rig.board(), "####\n#  #\n#  #\n####");
    rig.send(EditCommand::Tool(Tool::Line))
        .send(EditCommand::Brush(Brush::Goal))
        .drag(false, &[(2, 1), (3, 1)]);
    assert_eq!(rig.row(2), "#  ..#");
    assert_eq!(rig.arrows("r").send(Action::Type(Tile::Box)).row(2), "#  ..$#");
    assert_eq!(rig.arrows("l").send(EditCommand::Erase).row(2), "#  .. #");
    assert_eq!(rig.send(EditCommand::Erase).row(2), "#  ..#");
    assert_eq!(rig.arrows("lL").send(EditCommand::Erase).board(), "####\n#  #\n#  #\n####");
}

#[test]
fn erasing_from_a_piece_keeps_the_floor_and_from_the_floor_takes_pieces() {
    let mut rig = Rig::new("#######\n#@[]. #\n#######\nRules: warehouse\n");
    assert_eq!(rig.send(EditCommand::WallsFollow).drag(true, &[(3, 1), (9, 1)]).row(1), "#@    #");
    assert_eq!(
        rig.send(EditCommand::Undo).drag(true, &[(5, 1), (3, 1)]).board(),
        "####\n#@ #\n####"
    );
}

#[test]
fn a_click_pushes_a_chain_of_wide_boxes() {
    let mut rig = Rig::new("#########\n#@[][]..#\n#########\nRules: warehouse\n");
    rig.send(PlayCommand::TogglePlay).click(5, 1).click(7, 1);
    assert_eq!(rig.row(1), "#  @[]{}#");
}

#[test]
fn a_click_pushes_a_box_that_a_train_has_yet_to_reach() {
    let mut rig = Rig::new("############\n#@$ $ $ ...#\n############\nRules: warehouse\n");
    assert_eq!(rig.send(PlayCommand::TogglePlay).click(4, 1).click(9, 1).row(1), "#      @***#");
}

#[test]
fn a_wide_box_goes_to_a_square_that_only_its_other_half_reaches() {
    let mut rig = Rig::new("#######\n#@[]..#\n#######\nRules: warehouse\n");
    assert_eq!(rig.send(PlayCommand::TogglePlay).click(2, 1).click(5, 1).row(1), "#  @{}#");
}
