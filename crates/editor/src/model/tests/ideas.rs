//! The intended solution, and requirements.

use sokoforge_engine::{Direction, Point, Symmetry};
use sokoforge_ideas::Ruling;
use sokoforge_lint::Rule;

use super::desk::Desk;
use crate::model::commands::all::*;
use crate::model::{Action, Dialog, IdeaStep};

/// The box is to go away from its goal first, but the player can walk round by C2.
const OPEN: &str = "#######\n##    #\n#.@$  #\n###   #\n#######\n";

impl Desk {
    fn with_intended() -> Self {
        let mut desk = Self::new(OPEN);
        desk.send(TogglePlay);
        for letter in "RurrdLLL".chars() {
            desk.send(Action::Arrow(Direction::from_letter(letter).unwrap(), false));
        }
        desk.send(KeepIntended).send(Draw).settle();
        desk
    }

    fn bypasses(&self) -> usize {
        self.0.checks.findings.diagnostics.iter().filter(|found| found.rule == Rule::Bypass).count()
    }
}

#[test]
fn a_way_round_is_shown_unasked_can_be_required_away_and_is_closed_by_a_wall() {
    let mut desk = Desk::with_intended();
    assert_eq!(desk.labels(0), ["Intended solution"]);
    let (event, ruling) = desk.0.ideas.analysis.clone().unwrap().intended.remove(0);
    let bypass = ruling.bypass().unwrap();
    assert_eq!(event.as_avoided(bypass), "No box need come back to D3.");

    desk.send(IdeaStep::Compare(String::new(), bypass.into()));
    assert_eq!(
        (&desk.0.shell.dialog, desk.0.ideas.parting.as_ref().unwrap().shared),
        (&Some(Dialog::Bypass), 0)
    );
    assert_eq!(desk.send(IdeaStep::Require(event.claim)).settle().bypasses(), 1);
    assert_eq!(desk.stroke(2, 1, false).settle().bypasses(), 0);
    assert!(
        desk.0.ideas.analysis.as_ref().unwrap().intended.iter().all(|(_, it)| *it == Ruling::Holds)
    );
    assert_eq!(desk.send(Undo).settle().bypasses(), 1);
}

#[test]
fn pointing_makes_a_requirement_that_follows_its_square() {
    let mut desk = Desk::with_intended();
    desk.send(PointAtRequirement).send(Action::Press { point: Point::new(3, 2), erase: false });
    desk.send(Action::Drag(Point::new(4, 2))).send(Action::Release);
    assert!(desk.text().contains("Requires: push D3 right\n") && desk.text().starts_with(OPEN));
    assert!(desk.stroke(-1, 0, false).text().contains("Requires: push E3 right\n"));
    assert!(desk.send(Turn(Symmetry::FlipHorizontal)).text().contains("Requires: push D3 left\n"));
    assert!(!desk.send(IdeaStep::Drop(0)).text().contains("Requires"));
}

#[test]
fn a_claim_with_a_typo_keeps_its_dialog_and_says_what_was_expected() {
    let mut desk = Desk::new(OPEN);
    desk.send(TypeRequirement).send(Action::Submit("box exits D3".into()));
    assert_eq!(desk.notice(), "That is no claim: expected `leaves` or `enters`.");
    assert!(
        desk.send(Action::Submit("box leaves d3".into()))
            .text()
            .contains("Requires: box leaves D3")
    );
}

#[test]
fn verifying_the_pack_checks_the_requirements_of_every_level() {
    let mut desk =
        Desk::new(&format!("{OPEN}Title: A\n\n{OPEN}Title: B\nRequires: push D3 right\n"));
    assert_eq!(desk.settle().bypasses(), 0);
    assert_eq!(desk.send(Verify).settle().bypasses(), 1);
}

#[test]
fn solutions_keep_their_names_when_another_becomes_the_intended_one() {
    let lists = "\nIntended (Ann's way)\nurrdLL\n\nIntended solution 8/2\nudurrdLL\n\nSolution by Cy\nRurrdLLL\n";
    let mut desk = Desk::new(&format!("{OPEN}{lists}"));
    desk.send(TogglePlay);
    for letter in "RurrdLLL".chars() {
        desk.send(Action::Arrow(Direction::from_letter(letter).unwrap(), false));
    }
    desk.send(KeepIntended);
    assert_eq!(
        desk.labels(0),
        ["Solution (Ann's way)", "Solution 8/2 (by hand)", "Intended solution by Cy"]
    );
}
