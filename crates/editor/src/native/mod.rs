//! The desktop's host: it answers the model's requests from the disk, and searches on a thread.

mod disk;
mod logs;
mod recovery;
mod system_dialog;
mod watch;
mod window;

use std::path::{Path, PathBuf};

use sokoforge_assistant::tasks::Search;
use sokoforge_files::{Encoding, Hints, Projects};
use sokoforge_tasks::Threads;

use self::logs::Logs;
use self::recovery::{Keeper, Orphanage};
pub(crate) use self::system_dialog::SystemDialog;
pub(crate) use self::window::Window;
pub use self::window::run;
use crate::model::{
    Action, Editor, Folders, Platform, Preferences, ReadFor, Reading, Reply, Request, Start,
};

const PREFERENCES_FILE: &str = "preferences.json";

pub(crate) struct Host {
    home: Option<PathBuf>,
    logs: Option<Logs>,
    keeper: Option<Keeper>,
    orphanage: Orphanage,
    /// It keeps baselines and reference packs from one look at the disk to the next.
    projects: Projects,
    searches: Option<Threads<Search>>,
}

impl Host {
    /// Starts an editor. `home` is the folder for preferences and unsaved work. `wake` is called
    /// from another thread when there may be news for [`Action::Poll`].
    pub(crate) fn start(
        path: Option<&Path>,
        home: Option<&Path>,
        wake: impl Fn() + Send + 'static,
    ) -> (Self, Editor) {
        let (mut host, editor) = Self::without_searches(path, home);
        // One core is left to the window.
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        editor.checks.scheduler().set_threads(cores - 1);
        host.searches = Some(Threads::start(editor.checks.scheduler(), wake));
        (host, editor)
    }

    pub(crate) fn without_searches(path: Option<&Path>, home: Option<&Path>) -> (Self, Editor) {
        let (orphanage, orphans) = home.map(Orphanage::find).unwrap_or_default();
        let keeper = home.map(Keeper::start).transpose();
        let seed = fastrand::u64(..);
        let mut editor = Editor::new(Start {
            platform: Platform::Desktop,
            seed,
            path: path.map(Into::into),
            folders: Folders {
                working: std::env::current_dir().unwrap_or_default(),
                user: std::env::home_dir(),
            },
            preferences: home.and_then(read_preferences).unwrap_or_default(),
            orphans,
            leaves_orphans: false,
            recovery_failure: keeper.as_ref().err().map(ToString::to_string),
        });
        let mut host = Self {
            home: home.map(Into::into),
            logs: home.map(|home| Logs::new(home, seed)),
            keeper: keeper.unwrap_or_default(),
            orphanage,
            projects: Projects::default(),
            searches: None,
        };
        host.serve(&mut editor);
        (host, editor)
    }

    /// Applies an action, and answers all that it leads to.
    pub(crate) fn apply(&mut self, editor: &mut Editor, action: Action) {
        editor.apply(action);
        self.serve(editor);
    }

    fn serve(&mut self, editor: &mut Editor) {
        while let Some(request) = editor.shell.requests.pop_front() {
            if let Some(reply) = self.answer(request) {
                editor.apply(Action::Reply(reply));
            }
        }
    }

    fn answer(&mut self, request: Request) -> Option<Reply> {
        match request {
            Request::Read(ReadFor::Open, folder) if folder.is_dir() => {
                return Some(disk::list(folder));
            }
            Request::Read(ReadFor::Open, path) | Request::Import(path)
                if disk::is_picture(&path) =>
            {
                return Some(Reply::Picture(disk::picture(path)));
            }
            Request::ReadPicture(path) => return Some(Reply::Picture(disk::picture(path))),
            Request::Read(purpose, path) => {
                return Some(Reply::Read(purpose, Box::new(self.read(path, purpose.encoding()))));
            }
            Request::Look(file) => return Some(disk::look(&file, &mut self.projects)),
            Request::Import(path) => return Some(disk::import(path)),
            Request::ProbeSave { path, own } => return Some(disk::probe(path, own.as_deref())),
            Request::Save(save) => return Some(disk::save(save, &mut self.projects)),
            Request::ProbeExport(subject, path) => {
                return Some(Reply::ProbedExport { subject, exists: path.exists(), path });
            }
            Request::Export(export) => return Some(disk::export(&export)),
            Request::StorePreferences(preferences) => self.store(&preferences),
            Request::ReadSkin(purpose, path) => {
                return Some(Reply::Skin(purpose, disk::picture(path)));
            }
            Request::Link(_) | Request::KeepSkin(_) => {}
            Request::FindRecords(sought) => {
                return Some(Reply::Records(self.logs.as_ref()?.find(&sought).map(Box::new)));
            }
            Request::AddRecords(addition) => {
                return Some(Reply::Records(Err(self.logs.as_mut()?.add(addition).err()?)));
            }
            Request::KeepWork(work) => self.keeper.as_ref()?.keep(work),
            Request::AdoptOrphan(id) => self.keeper.as_ref()?.adopt(self.orphanage.take(id)?),
            Request::DiscardOrphan(id) => self.orphanage.take(id)?.discard(),
        }
        None
    }

    fn read(&mut self, path: PathBuf, named: Option<Encoding>) -> Reading {
        let settings = disk::settings(&path, &mut self.projects);
        let legend = settings.as_ref().ok().and_then(|settings| settings.map_legend.as_ref());
        let hints = Hints { encoding: named, legend, companions: None };
        Reading {
            content: sokoforge_files::PackFile::open(&path, hints).map_err(Into::into),
            settings,
            orphans: self.orphanage.of(&path),
            path,
        }
    }

    fn store(&self, preferences: &Preferences) {
        if let (Some(home), Ok(json)) = (&self.home, serde_json::to_vec_pretty(preferences)) {
            _ = sokoforge_files::write_atomically(&home.join(PREFERENCES_FILE), &json);
        }
    }
}

fn read_preferences(home: &Path) -> Option<Preferences> {
    serde_json::from_slice(&std::fs::read(home.join(PREFERENCES_FILE)).ok()?).ok()
}
