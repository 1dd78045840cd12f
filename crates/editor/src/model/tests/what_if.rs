//! What the brush would do.

use sokoforge_assistant::Effect;
use sokoforge_engine::{Direction, Square};

use super::ROOM;
use super::desk::Desk;
use crate::model::{Action, Brush, Command, DesignCommand, EditCommand, Obstacle, Stage};

impl Desk {
    fn effect(&self, x: u16, y: u16) -> Option<Effect> {
        self.0.assistant.what_if.effect_at(Square::new(x, y))
    }
}

#[test]
fn each_square_tells_what_the_brush_would_do() {
    let mut desk =
        Desk::new("########\n#      #\n#      #\n#@$  . #\n#      #\n#      #\n########\n");
    desk.send(DesignCommand::ShowWhatIf).rest();
    assert_eq!(desk.0.assistant.what_if.effects.len(), 30);
    let effects = [desk.effect(5, 3), desk.effect(4, 3), desk.effect(6, 1), desk.effect(0, 1)];
    assert_eq!(effects, [Some(Effect::Breaks), Some(Effect::Harder), Some(Effect::Same), None]);

    assert_eq!(desk.stroke(4, 3, false).settle().effect(6, 1), None, "it waits for a pause");
    desk.send(EditCommand::Brush(Brush::Floor)).rest();
    assert_eq!([desk.effect(4, 3), desk.effect(0, 1)], [Effect::Easier, Effect::Breaks].map(Some));
    assert_eq!(desk.send(DesignCommand::ShowWhatIf).effect(4, 3), None);
}

#[test]
fn an_unsolvable_draft_shows_where_the_brush_repairs_it() {
    let mut desk = Desk::new(&ROOM.replace("$ .", "$#."));
    desk.run(&[
        Command::Edits(EditCommand::Brush(Brush::Floor)),
        Command::Design(DesignCommand::ShowWhatIf),
    ])
    .rest();
    assert_eq!([desk.effect(3, 2), desk.effect(1, 1)], [Effect::Repairs, Effect::Same].map(Some));
}

#[test]
fn a_wide_box_is_not_judged_under_classic_rules() {
    let mut desk = Desk::new(ROOM);
    desk.run(&[
        Command::Edits(EditCommand::Brush(Brush::WideBox)),
        Command::Design(DesignCommand::ShowWhatIf),
    ])
    .rest();
    assert!(matches!(desk.0.assistant.what_if.obstacle, Some(Obstacle::Other(_))));
    assert_eq!(desk.effect(1, 1), None);
}

#[test]
fn a_large_board_gets_the_trials_nearest_the_cursor_and_only_in_a_pause() {
    let (wall, floor) = ("#".repeat(40), format!("#{:38}#\n", "").repeat(37));
    let mut desk = Desk::new(&format!("{wall}\n#{:38}#\n{floor}{wall}\n", "@$."));
    desk.send(DesignCommand::ShowWhatIf).rest();
    assert_eq!(desk.0.assistant.what_if.effects.len(), 400);
    assert!(desk.effect(1, 1).is_some() && desk.effect(38, 1).is_none());
    for _ in 0..38 {
        desk.send(Action::Arrow(Direction::Right, false));
        assert_eq!(desk.0.assistant.what_if.stage(), Stage::Waiting);
    }
    assert!(desk.rest().effect(1, 1).is_none() && desk.effect(38, 1).is_some());
}
