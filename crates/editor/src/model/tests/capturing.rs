//! A level from a screenshot.

use sokoforge_capture::{Grid, NoBoard, Screenshot};
use sokoforge_engine::{Draft, Square, Tile};
use sokoforge_picture::{RgbaImage, decode, encode_png};
use sokoforge_render::{Picture, Theme};
use sokoforge_solver::Verdict;

use super::{ROOM, Rig};
use crate::model::{
    Action, Answer, CaptureState, CaptureStep, Dialog, EditCommand, Editor, PictureFile, Reply,
};

pub(crate) const BOARD: &str = "\
########
#  #  .#
# $    #
#  $ # #
#@    .#
########";

pub(crate) fn picture() -> RgbaImage {
    decode(&Picture::level(&Draft::from_diagram(BOARD).unwrap(), None, &Theme::DARK).png().unwrap())
        .unwrap()
}

fn dropped(picture: &RgbaImage) -> Action {
    Action::Reply(Reply::Picture(PictureFile {
        path: "a.png".into(),
        bytes: Ok(encode_png(picture).into()),
    }))
}

fn state(editor: &Editor) -> &CaptureState {
    &editor.capturing.as_ref().unwrap().state
}

impl Rig {
    /// The board that was read, and whether it can be solved, once that is known.
    fn captured(&mut self) -> (String, Option<bool>) {
        self.until(|editor| matches!(state(editor), CaptureState::Read(read) if read.verdict() != Ok(None)));
        let CaptureState::Read(read) = state(&self.editor) else { unreachable!() };
        let verdict = read.verdict().ok().flatten();
        (read.reading.draft().to_string(), verdict.map(|it| matches!(it, Verdict::Solved(_))))
    }
}

#[test]
fn a_dropped_screenshot_joins_the_pack_as_one_step() {
    let mut rig = Rig::new(ROOM);
    assert_eq!(rig.send(dropped(&picture())).captured(), (BOARD.into(), Some(true)));
    assert_eq!((rig.text(), &rig.editor.shell.dialog), (ROOM, &Some(Dialog::Capture)));
    rig.send(CaptureStep::AddLevel);
    assert_eq!((rig.board().as_str(), rig.editor.document.pack().len()), (BOARD, 2));
    assert!(rig.editor.shell.dialog.is_none() && rig.editor.capturing.is_none());
    assert_eq!(rig.send(EditCommand::Undo).text(), ROOM);
}

#[test]
fn the_verdict_follows_each_correction_and_its_undoing() {
    let mut rig = Rig::new(ROOM);
    rig.send(Action::PastePicture(Screenshot::new(&picture()))).captured();
    let swapped = BOARD.replace('$', "x").replace('.', "$").replace('x', ".");
    assert_eq!(
        rig.send(CaptureStep::Swap(Tile::Box, Tile::Goal)).captured(),
        (swapped, Some(false))
    );
    assert_eq!(rig.send(CaptureStep::Undo).captured(), (BOARD.into(), Some(true)));
    let a_box = Square::named("C3").unwrap();
    assert_eq!(
        rig.send(CaptureStep::RenameAlike(a_box, Tile::Wall)).captured(),
        (BOARD.replace('$', "#"), None)
    );
    rig.send(CaptureStep::Undo).send(CaptureStep::RenameOne(a_box, Tile::Floor));
    assert_eq!(rig.captured(), (BOARD.replacen('$', " ", 1), None));
}

#[test]
fn a_grid_can_be_placed_again_and_corrections_come_back() {
    let mut rig = Rig::new(ROOM);
    rig.send(dropped(&picture())).captured();
    let (corrected, _) = rig.send(CaptureStep::RenameOne(Square::new(1, 1), Tile::Wall)).captured();
    let grid = rig.editor.capturing.as_ref().unwrap().grid.unwrap();
    let half = Grid::between(grid.origin(), grid.corner(Square::new(4, 6)), [4, 6]).unwrap();
    assert_ne!(rig.send(CaptureStep::Place(half)).captured().0, BOARD);
    assert_eq!(rig.send(CaptureStep::Place(grid)).captured(), (BOARD.into(), Some(true)));
    assert_eq!(rig.send(CaptureStep::Undo).send(CaptureStep::Undo).captured().0, corrected);
}

#[test]
fn a_picture_without_a_board_leaves_a_grid_to_drag_and_adds_nothing() {
    let mut rig = Rig::new(ROOM);
    rig.send(dropped(&RgbaImage::new(301, 200)));
    rig.until(|editor| matches!(state(editor), CaptureState::NoBoard(NoBoard::NoGrid)));
    assert!(rig.editor.capturing.as_ref().unwrap().grid.is_some());
    rig.send(CaptureStep::AddLevel).send(Action::Answer(Answer::Cancel));
    assert!(
        rig.text() == ROOM && rig.editor.capturing.is_none() && rig.editor.shell.dialog.is_none()
    );
}

#[test]
fn from_the_welcome_screen_the_level_gets_a_pack_of_its_own() {
    let mut rig = Rig::open(None, None);
    rig.send(dropped(&picture())).captured();
    rig.send(CaptureStep::AddLevel);
    assert_eq!((rig.board().as_str(), rig.editor.document.pack().len()), (BOARD, 1));
}

#[test]
fn another_picture_does_not_replace_a_corrected_reading() {
    let mut rig = Rig::new(ROOM);
    rig.send(dropped(&picture())).captured();
    let corrected = rig.send(CaptureStep::Swap(Tile::Box, Tile::Goal)).captured();
    assert_eq!(rig.send(dropped(&picture())).captured(), corrected);
}
