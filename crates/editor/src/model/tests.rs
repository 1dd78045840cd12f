//! The editor's behaviour, without a window.

mod attempts;
pub(crate) mod capturing;
mod curating;
mod desk;
mod drawing;
mod enabling;
mod generating;
mod handling;
mod ideas;
mod importing;
mod maps;
mod mixed;
mod optimising;
mod packs;
mod playing;
pub(crate) mod playtests;
mod rating;
mod records;
mod recovering;
mod refusing;
mod requesting;
mod saving;
mod skins;
mod suggesting;
mod versions;
mod welcoming;
mod what_if;

use std::path::Path;
use std::sync::mpsc::{Receiver, channel};

use sokoforge_engine::{Direction, Point};
use sokoforge_format::Pack;

use super::{Action, Editor};
use crate::native::Host;

pub(crate) const ROOM: &str = "; Room\n#######\n#     #\n#@$ . #\n#     #\n#######\n";
/// Large enough for several single edits to make it harder.
pub(crate) const YARD: &str = "\
; Yard
#########
#       #
#       #
#@ $ .  #
#       #
#       #
#########
";

struct Rig {
    editor: Editor,
    host: Host,
    woken: Receiver<()>,
}

impl Rig {
    fn new(text: &str) -> Self {
        let mut rig = Self::open(None, None);
        rig.editor.document.load(None, Pack::parse(text));
        rig.editor.refresh();
        rig
    }

    fn open(path: Option<&Path>, home: Option<&Path>) -> Self {
        let (sender, woken) = channel();
        let (host, editor) = Host::start(path, home, move || _ = sender.send(()));
        Self { editor, host, woken }
    }

    fn send(&mut self, action: impl Into<Action>) -> &mut Self {
        self.host.apply(&mut self.editor, action.into());
        self
    }

    fn drag(&mut self, erase: bool, points: &[(i32, i32)]) -> &mut Self {
        let mut points = points.iter().map(|&(x, y)| Point::new(x, y));
        self.send(Action::Press { point: points.next().unwrap(), erase });
        for point in points {
            self.send(Action::Drag(point));
        }
        self.send(Action::Release)
    }

    fn click(&mut self, x: i32, y: i32) -> &mut Self {
        self.drag(false, &[(x, y)])
    }

    /// Capitals hold Shift.
    fn arrows(&mut self, letters: &str) -> &mut Self {
        for letter in letters.chars() {
            self.send(Action::Arrow(
                Direction::from_letter(letter).unwrap(),
                letter.is_uppercase(),
            ));
        }
        self
    }

    /// Takes the solver's news until something holds. The time-out only keeps a failure from hanging.
    fn until(&mut self, holds: impl Fn(&Editor) -> bool) -> &mut Self {
        while !holds(&self.send(Action::Poll).editor) {
            self.woken.recv_timeout(std::time::Duration::from_secs(60)).unwrap();
        }
        self
    }

    fn text(&self) -> &str {
        self.editor.document.pack().text()
    }

    fn board(&self) -> String {
        self.editor.board().unwrap().to_string()
    }

    fn row(&self, y: usize) -> String {
        self.board().lines().nth(y).unwrap().into()
    }
}
