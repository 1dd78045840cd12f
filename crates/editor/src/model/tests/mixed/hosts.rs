//! The two hosts, with what outlasts an editor: files, and a browser's storage.

use std::cell::RefCell;
use std::fs;
use std::path::PathBuf;
use std::rc::Rc;

use sokoforge_assistant::tasks::Search;
use sokoforge_tasks::Assignment;

use super::{CLASSIC, NODE_LIMIT, TWIN, WAREHOUSE};
use crate::model::{Action, BuiltIn, Editor, FileCommand, Platform};
use crate::native;
use crate::web::rig::{Storage, Tab};

pub(super) struct World {
    folder: tempfile::TempDir,
    storage: RefCell<Storage>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Origin {
    File(&'static str),
    BuiltIn,
    NewPack,
    Link,
}

#[expect(clippy::large_enum_variant, reason = "a test has only one")]
pub(super) enum Host {
    /// `None` only while it is being replaced.
    Desktop(Option<native::Host>),
    Browser(Box<Tab>),
}

impl World {
    pub(super) fn with(name: &str, text: &str) -> Rc<Self> {
        let world = Self { folder: tempfile::tempdir().unwrap(), storage: RefCell::default() };
        let write = |name: &str, text: &str| fs::write(world.path(name), text).unwrap();
        write(name, text);
        write("other.sok", &format!("{CLASSIC}\n{WAREHOUSE}"));
        write("sokoforge.toml", &format!("node-limit = {NODE_LIMIT}\n"));
        Rc::new(world)
    }

    pub(super) fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }
}

impl Host {
    pub(super) fn open(world: &World, platform: Platform, origin: Origin) -> (Self, Editor) {
        let (mut host, mut editor) = if platform == Platform::Desktop {
            let (host, editor) = native::Host::without_searches(None, Some(&world.path("home")));
            (Self::Desktop(Some(host)), editor)
        } else {
            let link = if origin == Origin::Link { Tab::link_to(TWIN) } else { String::new() };
            let (tab, editor) = Tab::new(&link, &mut world.storage.borrow_mut());
            (Self::Browser(Box::new(tab)), editor)
        };
        match (origin, &mut host) {
            (Origin::File(name), Self::Browser(tab)) => {
                let bytes = fs::read(world.path(name)).unwrap();
                tab.open(&mut editor, name, &bytes, &mut world.storage.borrow_mut());
            }
            (Origin::File(name), _) => {
                host.apply(world, &mut editor, Action::Open(world.path(name)))
            }
            (Origin::BuiltIn, _) => {
                host.apply(world, &mut editor, FileCommand::OpenBuiltIn(BuiltIn::Starter).into())
            }
            (Origin::NewPack, _) => {
                host.apply(world, &mut editor, FileCommand::NewPack.into());
                host.apply(world, &mut editor, Action::Paste(CLASSIC.into()));
            }
            (Origin::Link, _) => {}
        }
        (host, editor)
    }

    pub(super) fn apply(&mut self, world: &World, editor: &mut Editor, action: Action) {
        match self {
            Self::Desktop(host) => host.as_mut().unwrap().apply(editor, action),
            Self::Browser(tab) => tab.apply(editor, action, &mut world.storage.borrow_mut()),
        }
    }

    /// The most wanted search, for the test to run.
    pub(super) fn assign(&mut self, editor: &Editor) -> Option<Assignment<Search>> {
        match self {
            Self::Desktop(_) => editor.checks.scheduler().assign(),
            Self::Browser(tab) => tab.take_search(),
        }
    }

    /// A tab is reloaded. A window is killed, and its user goes back to the pack.
    pub(super) fn restart(&mut self, world: &World, editor: &mut Editor) {
        let host = match self {
            Self::Browser(tab) => return *editor = tab.reload(&mut world.storage.borrow_mut()),
            Self::Desktop(host) => host,
        };
        let document = &editor.document;
        let (path, built_in) = (document.path().map(PathBuf::from), document.built_in());
        let was_dirty = document.is_dirty();
        *host = None;
        let (mut new, opened) =
            native::Host::without_searches(path.as_deref(), Some(&world.path("home")));
        *editor = opened;
        if editor.files.recovery.first_orphan().is_some() {
            new.apply(editor, Action::Recover(true));
        } else if !was_dirty && path.is_none() {
            new.apply(
                editor,
                built_in.map_or(FileCommand::NewPack, FileCommand::OpenBuiltIn).into(),
            );
        }
        *host = Some(new);
    }

    /// Opens what was last saved, under another name.
    pub(super) fn open_copy(&mut self, world: &World, editor: &mut Editor) {
        let path = editor.document.path().unwrap();
        let name = format!("copy of {}", path.file_name().unwrap().display());
        match self {
            Self::Desktop(_) => {
                fs::copy(path, world.path(&name)).unwrap();
                self.apply(world, editor, Action::Open(world.path(&name)));
            }
            Self::Browser(tab) => {
                let (_, bytes) = tab.downloads.last().unwrap().clone();
                tab.open(editor, &name, &bytes, &mut world.storage.borrow_mut());
            }
        }
    }
}
