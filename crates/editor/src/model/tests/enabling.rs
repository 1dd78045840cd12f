//! A command that cannot run says why.

use super::ROOM;
use super::desk::Desk;
use crate::model::Command;
use crate::model::commands::all::*;

#[test]
fn every_command_that_cannot_run_says_why_and_changes_nothing() {
    let run = "#####\n#@O #\n#####\n\n>>\n";
    for (text, mode) in [
        ("", Moves(Draw)),
        (run, Moves(TogglePlay)),
        (ROOM, Moves(Draw)),
        (ROOM, Moves(TogglePlay)),
        (ROOM, Moves(TogglePull)),
    ] {
        let mut desk = Desk::new(text);
        desk.send(mode);
        let reasons: Vec<_> =
            Command::all().filter_map(|it| Some((it, desk.0.why_not(it)?))).collect();
        assert!(reasons.len() > 10);
        for (command, reason) in reasons {
            assert_eq!(desk.send(command).notice(), reason, "{command:?}");
            assert_eq!(desk.text(), text);
        }
    }
}

#[test]
fn the_reason_follows_the_state() {
    let mut desk = Desk::new(ROOM);
    assert_eq!(desk.send(SearchLonger).notice(), "The solver is still searching.");
    assert_eq!(desk.settle().send(SearchLonger).notice(), "The solver has its verdict already.");
    assert_eq!(desk.send(Hint).notice(), "That works in play. F5 plays the level.");
    assert_eq!(desk.send(DeleteLevel).send(TogglePlay).notice(), "The pack has no level yet.");
}

#[test]
fn a_shared_key_means_the_command_of_the_mode() {
    let mut desk = Desk::new(ROOM);
    for (mode, meant) in [
        (Moves(Draw), Design(TakeSuggestion)),
        (Moves(TogglePlay), Moves(KeepMoves)),
        (Moves(TogglePull), Moves(UseAsStart)),
    ] {
        let sharing = [Design(TakeSuggestion), Moves(KeepMoves), Moves(UseAsStart)].into_iter();
        assert_eq!(desk.send(mode).0.meant(sharing), Some(meant));
    }
}
