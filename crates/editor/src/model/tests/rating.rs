//! Difficulty: live, in the list and for the curve.

use sokoforge_assistant::rate;
use sokoforge_format::Pack;
use sokoforge_solver::{Limits, Monitor};
use sokoforge_tasks::nodes;

use super::ROOM;
use super::desk::Desk;
use crate::model::{Action, Assist, DesignCommand, LevelCommand, Sort};

const KNOT: &str = "; Knot\n#######\n#  .  #\n# $#$ #\n#  . @#\n#     #\n#######\n";
const LOST: &str = "; Lost\n#####\n#$@.#\n#####\n";

impl Desk {
    fn difficulties(&self) -> Vec<Option<u8>> {
        let (pack, ratings) = (self.0.document.pack(), &self.0.assistant.ratings);
        (0..pack.len()).map(|index| Some(ratings.of(pack, index)?.difficulty)).collect()
    }
}

fn difficulty(text: &str) -> Option<u8> {
    let level = Pack::parse(text).entry(0)?.level().ok()?;
    let options = Limits::nodes(nodes::RATE).options(&Monitor::default());
    Some(rate(&level, &[], &options).rating?.difficulty)
}

#[test]
fn the_rating_is_that_of_the_draft_as_it_is_and_needs_no_pause() {
    let mut desk = Desk::new(KNOT);
    assert_eq!(desk.settle().difficulties(), [difficulty(KNOT)]);
    assert_eq!(desk.stroke(3, 2, true).difficulties(), [None]);
    let after = desk.settle().difficulties();
    assert!(after[0].is_some() && after == [difficulty(desk.text())]);
}

#[test]
fn levels_are_rated_as_they_come_on_the_screen() {
    let mut desk = Desk::new(&format!("{ROOM}\n{KNOT}\n{ROOM}"));
    assert_eq!(desk.send(Assist::SeeLevels(vec![0, 1])).settle().difficulties()[1], None);
    assert_eq!(desk.rest().difficulties(), [difficulty(ROOM), difficulty(KNOT), None]);
}

#[test]
fn the_list_sorts_by_difficulty_with_the_unrated_last() {
    let mut desk = Desk::new(&format!("{LOST}\n{KNOT}\n{ROOM}"));
    assert_eq!(desk.send(Action::Sort(Sort::Difficulty)).rest().0.browser.rows, [2, 1, 0]);
}

#[test]
fn the_curve_has_every_level_rated_and_follows_a_move() {
    let mut desk = Desk::new(&format!("{KNOT}\n{}", format!("{ROOM}\n").repeat(40)));
    desk.send(DesignCommand::ShowCurve);
    assert_eq!(desk.0.assistant.ratings.unrated, 40);
    assert!(desk.rest().difficulties().iter().all(Option::is_some));
    assert_eq!((desk.0.assistant.ratings.unrated, desk.0.awaited_pause()), (0, None));
    desk.send(LevelCommand::MoveLevelDown).rest();
    assert_eq!(desk.difficulties()[..2], [difficulty(ROOM), difficulty(KNOT)]);

    desk.0.document.load(None, Pack::parse(LOST));
    desk.0.refresh();
    assert_eq!(desk.rest().difficulties(), [None]);
}
