//! A user who does anything that the window would let through.

use sokoforge_assistant::Aim;
use sokoforge_engine::{Direction, Point, Rules, Tile};

use super::{Session, TWIN};
use crate::model::commands::all::*;
use crate::model::{
    Action, Answer, Assist, Choice, Command, Dialog, Field, ImportStep, ListEdit, PackDetails,
    Pointed, Purpose, Recall, Selecting, Sort,
};

/// These come more often than the rest, since they lead from one mode or level to another.
const COMMON: [Command; 12] = [
    Moves(TogglePlay),
    Moves(TogglePlay),
    Moves(TogglePlay),
    Moves(TogglePull),
    Moves(TogglePull),
    Moves(Draw),
    Solver(WatchBest),
    Levels(NextLevel),
    Levels(PreviousLevel),
    Edits(Undo),
    Edits(Undo),
    Moves(UndoMove),
];
const LIST_EDITS: [ListEdit; 5] =
    [ListEdit::Watch, ListEdit::Intend, ListEdit::Rename, ListEdit::Copy, ListEdit::Delete];

impl Session {
    pub(super) fn take_turn(&mut self) {
        if self.rng.usize(..4) == 0 {
            self.hear_the_background();
        }
        if let Some(dialog) = self.editor.shell.dialog.clone() {
            return self.answer(&dialog);
        }
        match self.rng.usize(..100) {
            0..30 => self.send_one_of(&Command::all().collect::<Vec<_>>()),
            30..52 => self.send_one_of(&COMMON),
            52..68 if !self.editor.playing.is_drawing() => self.walk(),
            52..72 => self.stroke(),
            72..87 => {
                let action = self.other_action();
                self.send(action);
            }
            87..93 => self.rest(),
            93..96 => self.consult_the_assistant(),
            96 => self.change_on_disk(),
            97 => self.restart(),
            98 => self.open_again(),
            _ => self.undo_everything(),
        }
    }

    fn pick<T: Clone>(&mut self, items: &[T]) -> T {
        items[self.rng.usize(..items.len())].clone()
    }

    fn send_one_of<T: Clone + Into<Action>>(&mut self, items: &[T]) {
        let item = self.pick(items);
        self.send(item);
    }

    /// Mostly inside the outer walls, so that levels stay playable for a while.
    pub(super) fn point(&mut self) -> Point {
        let (document, reach) =
            (&self.editor.document, if self.rng.usize(..8) == 0 { -1 } else { 1 });
        let mut along = |side: u16| self.rng.i32(reach..(i32::from(side) - reach).max(reach + 1));
        let point = Point::new(along(document.draft().width()), along(document.draft().height()));
        document.place().corner + point
    }

    fn hear_the_background(&mut self) {
        if self.late.is_some() { self.end_search() } else { self.begin_search() }
    }

    fn rest(&mut self) {
        for _ in 0..4 {
            self.end_search();
            self.send(Action::Pause);
            self.begin_search();
        }
    }

    fn walk(&mut self) {
        for _ in 0..self.rng.usize(1..8) {
            let arrow = Action::Arrow(self.pick(&Direction::ALL), self.rng.usize(..6) == 0);
            self.send(arrow);
        }
    }

    fn stroke(&mut self) {
        let press = Action::Press { point: self.point(), erase: self.rng.usize(..3) == 0 };
        self.send(press);
        while self.rng.usize(..4) == 0 {
            self.hear_the_background();
            let drag = Action::Drag(self.point());
            self.send(drag);
        }
        if self.rng.usize(..10) == 0 {
            self.send(Action::CancelGesture);
        }
        self.send(Action::Release);
    }

    fn consult_the_assistant(&mut self) {
        if self.editor.is_on(ShowAssistant) != Some(true) {
            self.send(ShowAssistant);
        }
        self.rest();
        let offers = self.editor.assistant.suggesting.offers.clone();
        let Some(offer) = self.rng.choice(&offers) else { return };
        // A click can come after the list has changed.
        if self.rng.usize(..4) == 0 {
            self.send_one_of(&COMMON);
        }
        self.send(Assist::Take(offer.suggestion.level.clone()));
    }

    fn recall(&mut self) -> Action {
        let departed: Vec<Action> = self.editor.departed().into_iter().map(|it| it.0).collect();
        if !departed.is_empty() && self.rng.usize(..4) == 0 && self.editor.shell.dialog.is_none() {
            return self.pick(&departed);
        }
        let count = self.editor.versions.of(&self.editor.document).len();
        let [one, other] = [(); 2].map(|()| self.rng.usize(..=count));
        let right = self.pick(&[Choice::Now, Choice::Kept(other)]);
        let compare = Recall::Compare([Choice::Kept(one), right]);
        self.pick(&[
            compare,
            Recall::Restore(one),
            Recall::Restore(other),
            Recall::AddAsLevel(one),
            Recall::Name(one),
        ])
        .into()
    }

    fn other_action(&mut self) -> Action {
        let levels = self.editor.document.pack().len().max(1);
        let (level, few) = (self.rng.usize(..levels), self.rng.usize(..3));
        match self.rng.usize(..25) {
            0..5 => self.recall(),
            5 | 6 => Action::GoTo(level),
            7 => Action::MoveLevel { from: level, to: self.rng.usize(..levels) },
            8 => Action::Type(self.pick(Tile::ALL)),
            9 => Action::Arrow(self.pick(&Direction::ALL), self.rng.bool()),
            10 => Action::Paste(self.pick(&["rrd", "uRl", "$.", TWIN, "no board"]).into()),
            11 => {
                let field = self.pick(&[Field::Title, Field::Author, Field::Notes]);
                Action::Set(field, self.pick(&["", "Room", "Ünï <&>", "one\ntwo"]).into())
            }
            12 => Action::SetRules(self.pick(Rules::ALL)),
            13 => Action::Search(self.pick(&["", "", "room"]).into()),
            14 => Action::Sort(self.pick(&[Sort::default(), Sort::Difficulty, Sort::Title])),
            15 => self.pick(&[Action::ShowFinding(few), Action::AllowFinding(few)]),
            16 => Action::FixFinding(few),
            17 => Action::List(few / 2, self.pick(&LIST_EDITS)),
            18 => Action::Seek(self.rng.usize(..8)),
            19 => Action::Tick,
            20 => Assist::SeeLevels((0..levels).collect()).into(),
            21..24 => Action::Select(level, self.pick(&[Selecting::Toggle, Selecting::Range])),
            _ => {
                let aim = Assist::Aim(self.pick(&[Aim::Harder, Aim::Easier, Aim::Smaller]));
                self.pick(&[aim, Assist::Point(Pointed::At(few)), Assist::Point(Pointed::Away)])
                    .into()
            }
        }
    }

    fn answer(&mut self, dialog: &Dialog) {
        let answer = match dialog {
            _ if self.rng.usize(..4) == 0 => Action::Answer(Answer::Cancel),
            Dialog::ChooseFile(Purpose::SaveAs, _) => {
                let name = self.pick(&["b.sok", "b.sok", "b.slc"]);
                Action::Choose(self.path(name))
            }
            Dialog::ChooseFile(Purpose::Import, _) => Action::Choose(self.path("other.sok")),
            // Leaving the pack ends what there is to check, and pictures take long.
            Dialog::ChooseFile(..) | Dialog::Unsaved(_) => Action::Answer(Answer::Cancel),
            Dialog::Export => Action::Answer(Answer::Cancel),
            Dialog::Rename(..) => Action::Submit("Mine".into()),
            Dialog::PackDetails => {
                let [title, author, notes] = [(); 3].map(|()| self.pick(&["", "A: b"]).into());
                Action::SetPackDetails(PackDetails { title, author, notes })
            }
            Dialog::Import => {
                let toggle = ImportStep::Toggle(self.rng.usize(..5));
                self.pick(&[toggle, ImportStep::AddLevels, ImportStep::TakeSolutions]).into()
            }
            Dialog::Compare => self.recall(),
            Dialog::Generate => match self.editor.assistant.generating.gallery.first() {
                Some(generated) => Assist::Add(generated.level.clone()).into(),
                None => return self.hear_the_background(),
            },
            _ => Action::Answer(self.pick(&[Answer::Yes, Answer::Yes, Answer::No])),
        };
        self.send(answer);
    }
}
