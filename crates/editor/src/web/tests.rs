//! The browser's host, with the test for the page's script.

use sokoforge_engine::{Direction, Point, Tile};
use sokoforge_solver::Monitor;

use super::rig::{Storage, Tab};
use super::*;
use crate::model::tests::{ROOM, YARD};
use crate::model::{
    BuiltIn, Command, DesignCommand, EditCommand, FileCommand, LevelCommand, PlayCommand, Recall,
    Subject,
};

/// A browser with one tab in front.
struct Browser {
    tab: Tab,
    editor: Editor,
    storage: Storage,
}

impl Browser {
    fn over(mut storage: Storage) -> Self {
        let (tab, editor) = Tab::new("", &mut storage);
        Self { tab, editor, storage }
    }

    fn holding(values: &[(&str, &str)]) -> Self {
        let mut storage = Storage::default();
        storage.values.extend(values.iter().map(|&(key, value)| (key.into(), value.into())));
        Self::over(storage)
    }

    fn with(bytes: impl AsRef<[u8]>) -> Self {
        let mut browser = Self::holding(&[]);
        browser.open("a.sok", bytes.as_ref());
        browser
    }

    fn open(&mut self, name: &str, bytes: &[u8]) -> &mut Self {
        self.tab.open(&mut self.editor, name, bytes, &mut self.storage);
        self
    }

    fn send(&mut self, action: impl Into<Action>) -> &mut Self {
        self.tab.apply(&mut self.editor, action.into(), &mut self.storage);
        self
    }

    fn paint(&mut self, x: i32, y: i32) -> &mut Self {
        self.send(Action::Press { point: Point::new(x, y), erase: false }).send(Action::Release)
    }

    fn reload(&mut self) -> &mut Self {
        self.editor = self.tab.reload(&mut self.storage);
        self
    }

    /// Closes the tab, and opens another.
    fn visit(&mut self, fragment: &str) -> &mut Self {
        self.tab.close(&mut self.storage);
        (self.tab, self.editor) = Tab::new(fragment, &mut self.storage);
        self
    }

    fn rest(&mut self) -> &mut Self {
        for action in [Action::Poll, Action::Pause, Action::Pause] {
            self.send(action);
            while let Some(errand) = self.tab.search.take() {
                self.tab.run(&mut self.editor, &errand);
                self.tab.host.end_search(&self.editor);
                self.send(Action::Poll);
            }
        }
        self
    }

    fn text(&self) -> &str {
        self.editor.document.pack().text()
    }

    fn versions(&self) -> Vec<&'static str> {
        self.editor.versions.of(&self.editor.document).iter().map(|it| it.moment.label()).collect()
    }

    fn notice(&self) -> &str {
        &self.editor.shell.notice.as_ref().unwrap().text
    }

    fn export(&mut self, subject: Subject, extension: &'static str) -> String {
        self.send(Action::Export(subject, extension)).send(Action::Submit("room".into()));
        let (name, bytes) = self.tab.downloads.pop().unwrap();
        assert_eq!(name, Path::new("room").with_extension(extension));
        String::from_utf8(bytes).unwrap()
    }
}

#[test]
fn every_kind_of_search_crosses_to_a_worker_and_back() {
    let mut browser = Browser::with(YARD);
    let editor =
        &browser.send(DesignCommand::ShowAssistant).send(DesignCommand::ShowWhatIf).rest().editor;
    assert_eq!(editor.checks.verdicts.solution().map(<[_]>::len), Some(3));
    assert!(editor.assistant.ratings.of(editor.document.pack(), 0).is_some());
    assert!(!editor.assistant.suggesting.offers.is_empty());
    assert!(editor.assistant.what_if.effect_at(sokoforge_engine::Square::new(4, 3)).is_some());
    let (monitor, errand) =
        (Monitor::default(), browser.send(DesignCommand::Generate).tab.search.take());
    Errand::run(&errand.unwrap(), &monitor, |news| {
        browser.tab.host.hear(&mut browser.editor, News::read(&news.bytes()).unwrap());
        monitor.cancel();
    });
    assert!(!browser.send(Action::Poll).editor.assistant.generating.gallery.is_empty());
}

#[test]
fn a_download_keeps_the_bytes_of_untouched_levels_also_after_a_reload() {
    let first = b"; Caf\xe9 au lait\r\n #####\r\n #@$.#\r\n #####\r\n\r\n";
    let mut browser = Browser::with([&first[..], ROOM.as_bytes()].concat());
    let editor =
        &browser.send(LevelCommand::NextLevel).send(Action::Type(Tile::Floor)).reload().editor;
    assert_eq!((editor.document.is_dirty(), editor.document.place().index), (true, 1));
    let (text, edited) =
        (browser.send(FileCommand::Save).text().to_owned(), ROOM.replacen('#', " ", 1));
    assert_eq!(browser.tab.downloads, [("a.sok".into(), [&first[..], edited.as_bytes()].concat())]);
    assert_eq!(browser.visit("").text(), text);
    assert!(!browser.editor.document.is_dirty());
}

#[test]
fn the_work_of_two_tabs_is_kept_apart() {
    let mut first = Browser::with(ROOM);
    let text = first.send(Action::Type(Tile::Floor)).text().to_owned();
    let mut second = Browser::over(first.storage);
    let own =
        second.open("a.sok", YARD.as_bytes()).send(Action::Type(Tile::Floor)).text().to_owned();
    first.tab.close(&mut second.storage);
    assert_eq!(second.reload().text(), own);
    assert_eq!(second.send(Action::Recover(true)).send(Action::Answer(Answer::No)).text(), text);
}

#[test]
fn versions_outlast_reloads_and_follow_a_download_under_another_name() {
    let mut browser = Browser::with(ROOM);
    assert_eq!(browser.paint(1, 1).reload().versions(), ["As opened"]);
    browser.send(Recall::Restore(0)).reload();
    assert_eq!(browser.versions(), ["As opened", "Before restoring"]);
    assert_eq!(browser.text(), ROOM);
    let (_, bytes) = browser.paint(2, 1).send(FileCommand::Save).tab.downloads.pop().unwrap();
    assert_eq!(browser.open("a.sok", YARD.as_bytes()).versions().len(), 1);
    assert_eq!(browser.open("a (1).sok", &bytes).versions().len(), 3);
}

#[test]
fn a_built_in_pack_that_was_only_played_comes_back() {
    let mut browser = Browser::holding(&[]);
    browser.send(FileCommand::OpenBuiltIn(BuiltIn::Warehouse)).send(PlayCommand::TogglePlay);
    for way in Direction::ALL {
        browser.send(Action::Arrow(way, false));
    }
    let step = browser.editor.playing.play().unwrap().step();
    let editor = &browser.reload().send(PlayCommand::TogglePlay).editor;
    assert!(step > 0 && editor.playing.play().unwrap().step() == step);
}

#[test]
fn a_pack_that_was_never_saved_outlasts_a_reload_and_cannot_be_undone_away() {
    let mut browser = Browser::holding(&[]);
    browser.send(Action::Paste(ROOM.into())).send(PlayCommand::TogglePlay);
    let text = browser.send(Action::Arrow(Direction::Right, false)).text().to_owned();
    browser.reload().paint(1, 1).send(EditCommand::Undo).send(EditCommand::Undo);
    assert_eq!(browser.reload().text(), text);
    assert_eq!(browser.send(PlayCommand::TogglePlay).editor.playing.play().unwrap().step(), 1);
}

#[test]
fn a_link_holds_no_solution_and_replaces_no_work() {
    let mut browser = Browser::with(format!("{YARD}\n{ROOM}\nSolution\nRR\n"));
    browser
        .send(Action::Type(Tile::Floor))
        .send(LevelCommand::NextLevel)
        .send(FileCommand::CopyLink);
    let fragment = browser.tab.address.strip_prefix("page/#").unwrap().to_owned();
    let work = browser.text().to_owned();

    browser.tab.host.open_link(&mut browser.editor, &fragment);
    assert!(matches!(browser.editor.shell.dialog, Some(Dialog::Unsaved(_))));
    assert_eq!(browser.send(Action::Answer(Answer::Cancel)).tab.address, "page/");
    assert_eq!(browser.reload().text(), work);

    assert_eq!(browser.visit(&fragment).text().trim_end(), ROOM.trim_end());
    assert_eq!(browser.send(Action::Recover(true)).text(), work);
}

#[test]
fn a_broken_link_gets_a_message() {
    let dialog = Browser::holding(&[]).visit("level=1.eNo").editor.shell.dialog.take();
    assert!(matches!(dialog, Some(Dialog::Failure { title: LINK_FAILED, .. })));
}

#[test]
fn a_cut_that_the_clipboard_refuses_is_taken_back() {
    let text = format!("{YARD}\n{ROOM}");
    let mut browser = Browser::with(&text);
    assert_eq!(browser.send(LevelCommand::CopyLevels).notice(), "Copied 1 level.");
    browser.tab.clipboard = None;
    assert!(
        browser.send(FileCommand::CopyLink).notice().ends_with("The link is in the address bar.")
    );
    assert_eq!(browser.send(LevelCommand::CutLevels).text(), text);
    assert_eq!(browser.notice(), "The browser refused to copy. Nothing was copied or cut.");
}

#[test]
fn packs_that_are_dropped_on_the_welcome_screen_make_a_pack_of_their_own() {
    let mut browser = Browser::holding(&[]);
    let files = [("a.sok", ROOM), ("b.sok", YARD)].map(|(name, text)| (name.into(), text.into()));
    browser.tab.host.import(&mut browser.editor, files);
    assert_eq!((browser.text(), &browser.editor.shell.dialog), ("", &Some(Dialog::Import)));
}

#[test]
fn a_testers_file_joins_the_pack_and_outlasts_a_reload() {
    let results = crate::model::tests::playtests::results_for(ROOM);
    let mut browser = Browser::with(ROOM);
    browser.open("ann.sok", results.as_bytes()).reload();
    browser.send(crate::model::DesignCommand::ShowPlaytests);
    assert_eq!((browser.text(), browser.editor.playtests.losses[0].pushes.len()), (ROOM, 1));
}

const PAGE_1: &str = r#"{"version":1,"pages":[{"index":0,"title":"Dock","board":"",
    "versions":[{"moment":"opened","text":"; Dock\n#####\n#@$.#\n#####\n","best":"R"},
    {"moment":"by-hand","text":"; Dock\n######\n#@$ .#\n######\n","best":null}],"attempts":null}]}"#;

#[test]
fn storage_of_version_1_opens_and_a_later_session_is_left_alone() {
    for (file, path) in [(r#"{"name":"a.sok","base64":""}"#, r#""a.sok""#), ("null", "null")] {
        let stored = format!(
            r#"{{"version":1,"time":1,"file":{file},"level":0,"notebook":{PAGE_1},
            "work":{{"version":1,"path":{path},"base":0,"text":"; Dock\n#####\n#@$.#\n#####\n"}}}}"#
        );
        let later = stored.replacen("\"version\":1", "\"version\":3", 1);
        let values = [("session/1", &*stored), ("session/2", &later), ("notebook/a.sok", PAGE_1)];
        let mut browser = Browser::holding(&values);
        for _ in 0..2 {
            assert_eq!(browser.text(), "; Dock\n#####\n#@$.#\n#####\n");
            assert_eq!(browser.versions(), ["As opened", "Kept by you"]);
            assert!(browser.editor.files.recovery.first_orphan().is_none());
            browser.reload();
        }
        assert!(browser.storage.values.contains_key("session/2"));
    }
}

#[test]
fn storage_of_version_2_opens() {
    let session = r#"{"version":2,"time":1,"file":null,"level":0,"built_in":null,
        "work":{"version":2,"path":null,"base":0,"text":"; Dock\n#####\n#@$.#\n#####\n",
        "identity":{"packs":[255],"keys":[[0,7]]}}}"#;
    let line =
        r#"{"at":1,"level":7,"version":{"moment":"by-hand","text":"; A\n####\n#@*#\n####\n"}}"#;
    let browser =
        Browser::holding(&[("session/1", session), ("records/1/00000000000000ff/1/0", line)]);
    assert_eq!(browser.versions(), ["Kept by you", "As reopened"]);
}

#[test]
fn an_export_has_the_solution_that_is_shown() {
    let mut browser =
        Browser::with(format!("{ROOM}\nSolution\nudRR\n\n; Lost\n#####\n#$@.#\n#####\n"));
    assert!(browser.rest().export(Subject::Page, "html").contains(r#""par":[2,2]"#));
    assert_eq!(browser.editor.shell.dialog, None);
    assert!(browser.export(Subject::PageWithSolutions, "html").contains(r#""solution":"RR""#));
    assert!(matches!(browser.editor.shell.dialog, Some(Dialog::Failure { .. })));
}

#[test]
fn par_is_the_score_in_the_list_also_for_a_level_that_was_never_in_view() {
    let mut browser = Browser::with(format!("{ROOM}\n{YARD}"));
    browser.send(crate::model::Assist::SeeLevels(vec![0, 1])).rest();
    assert!(browser.export(Subject::Page, "html").contains(r#""par":[3,2]"#));
}

#[test]
fn an_encoding_that_was_named_outlasts_a_reload() {
    let mut browser =
        Browser::with([&b"; \xf3\xcb\xcc\xc1\xc4"[..], &ROOM.as_bytes()[6..]].concat());
    let text = browser.send(Action::ReopenAs("windows-1253")).paint(1, 1).text().to_owned();
    assert_eq!(
        (browser.reload().text().to_owned(), browser.editor.document.name()),
        (text, "a.sok".into())
    );
}

#[test]
fn no_command_has_a_key_that_browsers_keep() {
    let kept = ["N", "T", "W", "Q", "R", "L", "PageUp", "PageDown"];
    for keys in Command::all().flat_map(|command| command.keys(Platform::Browser)) {
        let name = keys.rsplit('+').next().unwrap();
        assert!(!(keys.starts_with("Ctrl+") && kept.contains(&name)), "{keys}");
    }
}
