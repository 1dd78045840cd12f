//! The gallery of new levels.

use std::cell::RefCell;

use sokoforge_assistant::Generated;
use sokoforge_engine::{Draft, Level, Rules, Tile};

use super::ROOM;
use super::desk::Desk;
use crate::model::{Action, Answer, Assist, DesignCommand, Dialog, EditCommand, Form, Stage};

impl Desk {
    fn gallery(&self) -> Vec<Level> {
        self.0.assistant.generating.gallery.iter().map(|it| it.level.clone()).collect()
    }

    fn with_gallery(text: &str, form: Form) -> Self {
        let mut desk = Self::new(text);
        desk.settle().send(DesignCommand::Generate).send(Assist::Generate(form));
        desk.generate_until(|desk| desk.gallery().len() >= 2)
    }

    /// Shows it each step of the search, and stops that once it is content.
    fn generate_until(self, is_content: impl Fn(&mut Self) -> bool) -> Self {
        let running = self.0.checks.scheduler().assign().unwrap();
        let desk = RefCell::new(self);
        running.run(|| {
            let mut desk = desk.borrow_mut();
            if is_content(desk.send(Action::Poll)) {
                desk.send(Assist::StopGenerating);
            }
        });
        desk.into_inner()
    }
}

fn small() -> Form {
    Form { width: 7, height: 7, boxes: 2, ..Form::default() }
}

#[test]
fn each_level_is_added_with_title_rules_and_solution_in_one_step() {
    let text = format!("{ROOM}\n{}", ROOM.replace("Room", "Generated 7").replace("$ .", " $."));
    let mut desk = Desk::with_gallery(&text, Form { rules: Rules::Warehouse, ..small() });
    assert!(desk.0.assistant.generating.stage() == Stage::Stopped && !desk.search());
    let gallery = desk.gallery();
    for level in [&gallery[0], &gallery[1], &gallery[0]] {
        desk.send(Assist::Add(level.clone()));
    }
    assert_eq!(desk.0.document.pack().len(), 4);
    for (index, title) in [(1, "Generated 8"), (2, "Generated 9")] {
        let (entry, level) = (desk.0.document.pack().entry(index).unwrap(), &gallery[index - 1]);
        assert_eq!((entry.title(), entry.level().as_ref()), (Some(title), Ok(level)));
        assert!(level.rules() == Rules::Warehouse && entry.move_lists()[0].solves(level).is_some());
    }
    assert_eq!(desk.send(Action::Answer(Answer::Cancel)).0.document.place().index, 1);
    assert_eq!(desk.send(EditCommand::Undo).send(EditCommand::Undo).text(), text);
    assert!(!desk.0.is_enabled(EditCommand::Undo));
}

#[test]
fn the_walls_of_the_level_in_view_can_stay() {
    let desk = Desk::with_gallery(ROOM, Form { is_in_room: true, ..small() });
    let walls = |draft: &Draft| draft.find(|it| it == Tile::Wall).collect::<Vec<_>>();
    assert!(!desk.gallery().is_empty());
    for level in desk.gallery() {
        assert_eq!((walls(level.draft()), level.goal_count()), (walls(desk.0.board().unwrap()), 2));
    }
}

#[test]
fn an_impossible_request_is_told_at_once_and_starts_no_search() {
    let mut desk = Desk::new(ROOM);
    desk.settle().send(DesignCommand::Generate);
    assert_eq!(desk.0.shell.dialog, Some(Dialog::Generate));
    assert_eq!(desk.0.assistant.generating.stage(), Stage::Searching);
    for form in [Form { boxes: 30, ..small() }, Form { width: 99, ..small() }] {
        assert!(desk.send(Assist::Generate(form)).0.assistant.generating.impossible.is_some());
        assert!(!desk.search() && desk.gallery().is_empty());
    }
}

#[test]
fn the_gallery_improves_around_the_card_under_the_pointer() {
    let mut desk = Desk::with_gallery(ROOM, small());
    let first = desk.gallery();
    desk.send(Assist::Generate(Form { seed: 2, ..small() }));
    assert!(desk.gallery().is_empty());
    let held = std::cell::OnceCell::new();
    let mut desk = desk.generate_until(|desk| {
        let Some(top) = desk.gallery().first().cloned() else { return false };
        assert_eq!(*held.get_or_init(|| top.clone()), top);
        let cards = &desk.send(Assist::PointAtGenerated(Some(0))).0.assistant.generating.gallery;
        let measures = |card: &Generated| (card.rating.difficulty, card.rating.box_changes);
        cards.iter().filter(|card| measures(card) > measures(&cards[0])).count() >= 3
    });
    assert_ne!(desk.send(Assist::PointAtGenerated(None)).gallery().first(), held.get());
    assert_ne!(desk.gallery()[0], first[0]);
}

#[test]
fn closing_the_gallery_ends_its_search() {
    let mut desk = Desk::new(ROOM);
    desk.settle().send(DesignCommand::Generate).send(Action::Answer(Answer::Cancel));
    assert!(!desk.search());
}
