//! What the brush would do.

use sokoforge_assistant::Effect;
use sokoforge_engine::{Direction, Square};

use super::ROOM;
use super::desk::Desk;
use crate::model::{Action, Brush, DesignCommand, EditCommand, Obstacle, Stage};

impl Desk {
    fn effect(&self, x: u16, y: u16) -> Option<Effect> {
        self.0.assistant.what_if.effect_at(Square::new(x, y))
    }
}

#[test]
fn each_square_tells_what_the_brush_would_do() {
    let mut desk = Desk::new("########\n#   #  #\n# $ *  #\n#@  #  #\n##    .#\n #######\n");
    desk.send(DesignCommand::ShowWhatIf).rest();
    assert_eq!(desk.0.assistant.what_if.effects.len(), 21);
    let effects = [desk.effect(3, 2), desk.effect(4, 4), desk.effect(0, 1)];
    assert!(
        matches!(effects, [Some(Effect::Breaks), Some(Effect::Harder(_)), None]),
        "{effects:?}"
    );

    assert_eq!(desk.stroke(4, 4, false).settle().effect(6, 1), None, "it waits for a pause");
    desk.send(EditCommand::Brush(Brush::Floor)).rest();
    let effects = [desk.effect(4, 4), desk.effect(6, 1), desk.effect(0, 1)];
    assert!(matches!(effects, [Some(Effect::Easier(_)), Some(Effect::Same), Some(Effect::Breaks)]));
    assert_eq!(desk.send(DesignCommand::ShowWhatIf).effect(4, 4), None);
}

#[test]
fn an_unsolvable_draft_shows_where_the_brush_repairs_it() {
    let mut desk = Desk::new(&ROOM.replace("$ .", "$#."));
    desk.send(EditCommand::Brush(Brush::Floor)).send(DesignCommand::ShowWhatIf).rest();
    assert_eq!([desk.effect(3, 2), desk.effect(1, 1)], [Effect::Repairs, Effect::Same].map(Some));
}

#[test]
fn the_wall_that_closes_a_bypass_is_marked_and_suggested() {
    let board = "########\n#   #  #\n# $ *  #\n#@  #  #\n##    .#\n #######\n";
    let mut desk = Desk::new(&format!("{board}\nIntended solution\nrruRRurDDlullulldRR\n"));
    assert_eq!(desk.send(DesignCommand::ShowWhatIf).rest().effect(4, 4), Some(Effect::RescuesIdea));
    desk.send(DesignCommand::ShowAssistant).rest().send(DesignCommand::TakeSuggestion);
    assert_eq!(desk.0.document.draft().lines()[4], "##  # .#");
    assert_eq!(
        desk.send(EditCommand::Brush(Brush::Floor)).rest().effect(4, 4),
        Some(Effect::BreaksIdea)
    );
}

#[test]
fn a_piece_under_the_cursor_is_tried_on_every_square() {
    let mut desk = Desk::new(ROOM);
    desk.send(EditCommand::Tool(crate::model::Tool::Move)).stroke(2, 2, false);
    desk.send(DesignCommand::ShowWhatIf).rest();
    assert_eq!(
        [desk.effect(1, 1), desk.effect(3, 2), desk.effect(1, 2)],
        [Some(Effect::Breaks), Some(Effect::Same), None]
    );
}

#[test]
fn pull_mode_rates_the_start_that_it_has_got_to() {
    let mut desk = Desk::new(&ROOM.replace("@$ . ", " $@. "));
    desk.send(crate::model::PlayCommand::TogglePull).rest();
    assert_eq!(desk.0.assistant.pulled.rating, None);
    desk.send(Action::Arrow(Direction::Left, false)).rest();
    assert_eq!(desk.0.assistant.pulled.rating.map(|it| it.score.pushes), Some(1));
}

#[test]
fn a_wide_box_is_not_judged_under_classic_rules() {
    let mut desk = Desk::new(ROOM);
    desk.send(EditCommand::Brush(Brush::WideBox)).send(DesignCommand::ShowWhatIf).rest();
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
