//! The browser's host, with the test for the page's script.

use sokoforge_engine::{Direction, Tile};
use sokoforge_solver::Monitor;

use super::*;
use crate::model::tests::{ROOM, YARD};
use crate::model::{Command, Subject};

type Storage = HashMap<String, String>;

struct Tab {
    host: Host,
    editor: Editor,
    downloads: Vec<(PathBuf, Vec<u8>)>,
    address: String,
    search: Option<Vec<u8>>,
}

impl Tab {
    fn start(key: &str, previous: Option<&str>, fragment: &str, stored: &Storage) -> Self {
        let (host, editor) = Host::start(Arrival {
            address: "page/".into(),
            fragment: fragment.into(),
            key: format!("session/{key}"),
            previous: previous.map(|key| format!("session/{key}")),
            stored: stored.clone(),
        });
        Self { host, editor, downloads: Vec::new(), address: String::new(), search: None }
    }

    fn with(key: &str, bytes: &[u8]) -> Self {
        let mut tab = Self::start(key, None, "", &Storage::new());
        tab.host.open(&mut tab.editor, File::new("a.sok".into(), bytes));
        tab
    }

    fn send(&mut self, action: impl Into<Action>) -> &mut Self {
        self.host.apply(&mut self.editor, action.into());
        self
    }

    fn carry_out(&mut self, storage: &mut Storage) -> &mut Self {
        while !self.host.orders.is_empty() {
            match self.host.orders.remove(0) {
                Order::Store(key, Some(value)) => _ = storage.insert(key, value),
                Order::Store(key, None) => _ = storage.remove(&key),
                Order::Download(name, bytes) => self.downloads.push((name, bytes)),
                Order::ShowAddress(address) => self.address = address,
                Order::Search(errand) => self.search = errand,
                Order::Export(errand) => self.run(&errand),
                Order::Pick { .. } => {}
            }
        }
        self
    }

    /// As a worker does, with all that it tells sent as bytes.
    fn run(&mut self, errand: &[u8]) {
        Errand::run(errand, &Monitor::default(), None, |news| {
            self.host.hear(&mut self.editor, News::read(&news.bytes()).unwrap());
        });
    }

    fn rest(&mut self) -> &mut Self {
        for action in [Action::Poll, Action::Pause, Action::Pause] {
            self.send(action);
            while let Some(errand) = self.carry_out(&mut Storage::new()).search.take() {
                self.run(&errand);
                self.host.end_search(&self.editor);
                self.send(Action::Poll);
            }
        }
        self
    }

    fn text(&self) -> &str {
        self.editor.document.pack().text()
    }
}

#[test]
fn every_kind_of_search_crosses_to_a_worker_and_back() {
    let mut tab = Tab::with("1", YARD.as_bytes());
    let editor = &tab.send(Command::ShowAssistant).send(Command::ShowWhatIf).rest().editor;
    assert_eq!(editor.checks.solution().map(<[_]>::len), Some(3));
    assert!(editor.assistant.ratings.of(editor.document.pack(), 0).is_some());
    assert!(!editor.assistant.suggesting.offers.is_empty());
    assert!(editor.assistant.what_if.effect_at(sokoforge_engine::Square::new(4, 3)).is_some());
    tab.send(Command::Generate).carry_out(&mut Storage::new());
    let (monitor, errand) = (Monitor::default(), tab.search.take().unwrap());
    Errand::run(&errand, &monitor, None, |news| {
        tab.host.hear(&mut tab.editor, News::read(&news.bytes()).unwrap());
        monitor.cancel();
    });
    assert!(!tab.send(Action::Poll).editor.assistant.generating.gallery.is_empty());
}

#[test]
fn a_download_keeps_the_bytes_of_untouched_levels_also_after_a_reload() {
    let (storage, first) =
        (&mut Storage::new(), b"; Caf\xe9 au lait\r\n #####\r\n #@$.#\r\n #####\r\n\r\n");
    let mut tab = Tab::with("1", &[&first[..], ROOM.as_bytes()].concat());
    tab.send(Command::NextLevel).send(Action::Type(Tile::Floor)).carry_out(storage);
    let mut tab = Tab::start("2", Some("1"), "", storage);
    assert_eq!((tab.editor.document.is_dirty(), tab.editor.document.place().index), (true, 1));
    tab.send(Command::Save).carry_out(storage);
    let edited = ROOM.replacen('#', " ", 1);
    assert_eq!(tab.downloads, [("a.sok".into(), [&first[..], edited.as_bytes()].concat())]);
    assert!(!storage.contains_key("session/1"));
    let again = Tab::start("3", None, "", storage);
    assert_eq!((again.text(), again.editor.document.is_dirty()), (tab.text(), false));
}

#[test]
fn the_work_of_two_tabs_is_kept_apart() {
    let storage = &mut Storage::new();
    let texts = [("1", ROOM), ("2", YARD)].map(|(key, text)| {
        let mut tab = Tab::with(key, text.as_bytes());
        tab.send(Action::Type(Tile::Floor)).carry_out(storage).text().to_owned()
    });
    let mut tab = Tab::start("3", Some("1"), "", storage);
    assert_eq!(tab.text(), texts[0]);
    tab.send(Action::Recover(true)).send(Action::Answer(Answer::No));
    assert_eq!(tab.text(), texts[1]);
}

#[test]
fn moves_in_a_pack_that_was_never_saved_outlast_a_reload() {
    let storage = &mut Storage::new();
    let mut tab = Tab::start("1", None, "", storage);
    tab.send(Action::Paste(ROOM.into())).send(Command::TogglePlay);
    tab.send(Action::Arrow(Direction::Right, false)).send(Action::CheckDisk).carry_out(storage);
    let mut tab = Tab::start("2", Some("1"), "", storage);
    assert_eq!(tab.send(Command::TogglePlay).editor.playing.play().unwrap().step(), 1);
}

#[test]
fn a_link_holds_no_solution_and_replaces_no_work() {
    let storage = &mut Storage::new();
    let mut tab = Tab::with("1", format!("{YARD}\n{ROOM}\nSolution\nRR\n").as_bytes());
    tab.send(Action::Type(Tile::Floor)).send(Command::NextLevel).send(Command::CopyLink);
    let fragment = tab.carry_out(storage).address.strip_prefix("page/#").unwrap().to_owned();
    let work = tab.text().to_owned();

    tab.host.open_link(&mut tab.editor, &fragment);
    assert!(matches!(tab.editor.shell.dialog, Some(Dialog::Unsaved(_))));
    assert_eq!(tab.text(), work);

    let mut other = Tab::start("2", None, &fragment, storage);
    assert_eq!(other.carry_out(storage).text().trim_end(), ROOM.trim_end());
    assert!(storage.contains_key("session/1"));
    assert_eq!(other.send(Action::Recover(true)).text(), work);
}

#[test]
fn a_broken_link_gets_a_message() {
    let tab = Tab::start("1", None, "level=1.eNo", &Storage::new());
    assert!(matches!(tab.editor.shell.dialog, Some(Dialog::Failure { title: LINK_FAILED, .. })));
}

#[test]
fn a_session_of_version_1_opens_and_a_later_one_is_left_alone() {
    let stored = r#"{"version":1,"time":1,"file":{"name":"a.sok","base64":""},"level":0,
        "work":{"version":1,"path":"a.sok","base":0,"text":"; Dock\n#####\n#@$.#\n#####\n"},
        "notebook":{"version":1,"pages":[]}}"#;
    let later = stored.replacen("\"version\":1", "\"version\":2", 1);
    let storage =
        &mut Storage::from([("session/1".into(), stored.into()), ("session/2".into(), later)]);
    let mut tab = Tab::start("3", None, "", storage);
    assert_eq!(tab.carry_out(storage).text(), "; Dock\n#####\n#@$.#\n#####\n");
    assert!(
        tab.editor.files.recovery.first_orphan().is_none() && storage.contains_key("session/2")
    );
}

#[test]
fn a_page_is_exported_as_a_download() {
    let mut tab = Tab::with("1", ROOM.as_bytes());
    tab.send(Command::Export(Subject::Page)).send(Action::Submit("room".into()));
    let (name, bytes) = &tab.carry_out(&mut Storage::new()).downloads[0];
    assert!(name == "room.html" && bytes.starts_with(b"<!doctype html>"));
}

#[test]
fn no_command_has_a_key_that_browsers_keep() {
    let kept = ["N", "T", "W", "Q", "R", "L", "PageUp", "PageDown"];
    for keys in Command::all().flat_map(|command| command.keys(Platform::Browser)) {
        let name = keys.rsplit('+').next().unwrap();
        assert!(!(keys.starts_with("Ctrl+") && kept.contains(&name)), "{keys}");
    }
}
