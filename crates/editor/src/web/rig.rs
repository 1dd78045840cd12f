//! The page's script, for tests: tabs that share one storage.

use std::collections::{HashMap, HashSet};
use std::path::PathBuf;

use sokoforge_assistant::tasks::Search;
use sokoforge_solver::Monitor;
use sokoforge_tasks::Assignment;

use super::{Arrival, Errand, Host, News, Order, link};
use crate::model::{Action, Editor};

#[derive(Default)]
pub(crate) struct Storage {
    pub(super) values: HashMap<String, String>,
    /// The sessions of the tabs that are open.
    pub(super) open: HashSet<String>,
    loads: usize,
}

pub(crate) struct Tab {
    pub(super) host: Host,
    pub(crate) downloads: Vec<(PathBuf, Vec<u8>)>,
    pub(super) address: String,
    pub(super) search: Option<Vec<u8>>,
    /// `None` if it refuses.
    pub(super) clipboard: Option<String>,
}

impl Tab {
    pub(crate) fn link_to(text: &str) -> String {
        link::fragment(text).unwrap()
    }

    pub(crate) fn new(fragment: &str, storage: &mut Storage) -> (Self, Editor) {
        Self::load(None, fragment, storage)
    }

    pub(super) fn load(
        previous: Option<String>,
        fragment: &str,
        storage: &mut Storage,
    ) -> (Self, Editor) {
        storage.loads += 1;
        let (key, mut stored) = (format!("session/load {}", storage.loads), storage.values.clone());
        stored.retain(|key, _| !storage.open.contains(key));
        storage.open.insert(key.clone());
        let (address, fragment) = ("page/".into(), fragment.into());
        let (host, mut editor) = Host::start(Arrival { address, fragment, key, previous, stored });
        let (address, clipboard) = (String::new(), Some(String::new()));
        let mut tab = Self { host, downloads: Vec::new(), address, search: None, clipboard };
        tab.carry_out(&mut editor, storage);
        (tab, editor)
    }

    pub(super) fn close(&self, storage: &mut Storage) {
        storage.open.remove(&self.host.key);
    }

    pub(crate) fn reload(&mut self, storage: &mut Storage) -> Editor {
        self.close(storage);
        let (tab, editor) = Self::load(Some(self.host.key.clone()), "", storage);
        *self = Self { downloads: std::mem::take(&mut self.downloads), ..tab };
        editor
    }

    pub(crate) fn apply(&mut self, editor: &mut Editor, action: Action, storage: &mut Storage) {
        self.hear_other_tabs(storage);
        self.host.apply(editor, action);
        self.carry_out(editor, storage);
    }

    pub(crate) fn open(
        &mut self,
        editor: &mut Editor,
        name: &str,
        bytes: &[u8],
        storage: &mut Storage,
    ) {
        self.hear_other_tabs(storage);
        self.host.take(editor, name.into(), bytes);
        self.carry_out(editor, storage);
    }

    fn hear_other_tabs(&mut self, storage: &Storage) {
        for (key, part) in storage.values.iter().filter(|(key, _)| key.starts_with("records/")) {
            self.host.logs.hear(key.clone(), part.clone());
        }
    }

    pub(crate) fn take_search(&mut self) -> Option<Assignment<Search>> {
        self.host.search.take()
    }

    pub(super) fn carry_out(&mut self, editor: &mut Editor, storage: &mut Storage) {
        while !self.host.orders.is_empty() {
            match self.host.orders.remove(0) {
                Order::Store(key, Some(value)) => _ = storage.values.insert(key, value),
                Order::Store(key, None) => _ = storage.values.remove(&key),
                Order::Download(name, bytes) => self.downloads.push((name, bytes)),
                Order::ShowAddress(address) => self.address = address,
                Order::Search(errand) => self.search = errand,
                Order::Export(errand) => self.run(editor, &errand),
                Order::Copy(text) => {
                    self.clipboard = self.clipboard.take().map(|_| text);
                    self.host.end_copy(editor, self.clipboard.is_some());
                }
                Order::Raster(_) => self.host.end_raster(editor, None),
                Order::Pick { .. } | Order::PickSkin => {}
            }
        }
    }

    /// As a worker does, with all that it tells sent as bytes.
    pub(super) fn run(&mut self, editor: &mut Editor, errand: &[u8]) {
        Errand::run(errand, &Monitor::default(), |news| {
            self.host.hear(editor, News::read(&news.bytes()).unwrap());
        });
    }
}
