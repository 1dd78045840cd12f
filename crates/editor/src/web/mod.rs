//! The browser's host. It answers the model's requests from memory, and leaves [`Order`]s for the page's
//! script, which has the storage, the downloads and the workers.

mod errand;
mod link;
mod session;
mod shelf;
#[cfg(test)]
mod tests;
#[cfg(target_family = "wasm")]
mod window;

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use sokoforge_assistant::tasks::Search;
use sokoforge_files::PackFile;
use sokoforge_solver::tasks::Assignment;

pub use self::errand::{Errand, News};
use self::session::{File, Session};
use self::shelf::{PREFERENCES_KEY, Shelf, notebook_key};
#[cfg(target_family = "wasm")]
pub(crate) use self::window::Window;
#[cfg(target_family = "wasm")]
pub use self::window::{WebEditor, run_errand};
use crate::model::{
    Action, Answer, Destination, Dialog, Editor, Failure, Notebook, OrphanId, Platform, Purpose,
    ReadFor, Reading, Reply, Request, Save, Source, Start, Work,
};

const LINKED_NAME: &str = "linked-level.sok";
const LINK_FAILED: &str = "The link cannot be opened";
/// The session that a tab takes up when it starts, if it takes any.
const FIRST: OrphanId = OrphanId(0);

struct Host {
    /// For the page's script to take.
    orders: Vec<Order>,
    /// The page's address, without a fragment.
    address: String,
    shelf: Shelf,
    /// The key of this tab's session, to which no other tab writes.
    key: String,
    session: Session,
    /// The latest, until it is put in the session.
    work: Option<Work>,
    is_unstored: bool,
    /// The session of the orphan that was last adopted, until its notebook has been read.
    adopted: Option<OrphanId>,
    /// A file to open, which may have to wait for an answer about unsaved work.
    offered: Option<(File, Vec<OrphanId>)>,
    search: Option<Assignment<Search>>,
}

enum Order {
    /// `None` removes the key. Those that are ordered together are stored together.
    Store(String, Option<String>),
    Download(PathBuf, Vec<u8>),
    /// Lets the user choose a file to open, or several to import.
    Pick {
        is_import: bool,
    },
    /// An [`Errand`] that takes the place of the search that is running, if one is.
    Search(Option<Vec<u8>>),
    Export(Vec<u8>),
    ShowAddress(String),
}

/// What the page's script has found out.
#[derive(Default, serde::Deserialize)]
struct Arrival {
    address: String,
    /// A link that this tab has not opened yet, or nothing.
    fragment: String,
    key: String,
    /// The key that this tab had before it was reloaded.
    previous: Option<String>,
    /// All that is stored, less the sessions of tabs that are open.
    stored: HashMap<String, String>,
}

impl Host {
    fn start(arrival: Arrival) -> (Self, Editor) {
        let Arrival { address, fragment, key, previous, stored } = arrival;
        let shelf = Shelf::new(stored, previous.as_deref());
        let mut host = Self {
            orders: shelf.outdated().into_iter().map(|key| Order::Store(key, None)).collect(),
            address,
            shelf,
            key,
            session: Session::default(),
            work: None,
            is_unstored: false,
            adopted: None,
            offered: None,
            search: None,
        };
        let linked = (!fragment.is_empty()).then(|| linked_file(&fragment));
        let mut level = None;
        if let Some(Ok(file)) = &linked {
            host.offered = Some((file.clone(), Vec::new()));
        } else if let Some((key, session)) = host.shelf.session(FIRST)
            && previous.is_none_or(|own| own == key)
        {
            level = Some(session.level);
            host.offered = session.file.clone().map(|file| (file, vec![FIRST]));
            if session.work.is_none() {
                host.orders.push(Order::Store(key.into(), None));
            }
        }
        let mut editor = Editor::new(Start {
            platform: Platform::Browser,
            path: host.offered.as_ref().map(|(file, _)| file.name.clone()),
            preferences: host.shelf.preferences(),
            orphans: host.shelf.take_orphans(),
            ..Start::default()
        });
        host.serve(&mut editor);
        if let Some(level) = level.filter(|&level| level != editor.document.place().index) {
            host.apply(&mut editor, Action::GoTo(level));
        }
        if let Some(Err(reason)) = linked {
            host.apply(&mut editor, Action::Reply(Reply::Failed(LINK_FAILED, reason)));
        }
        (host, editor)
    }

    fn apply(&mut self, editor: &mut Editor, action: Action) {
        editor.apply(action);
        self.serve(editor);
    }

    fn serve(&mut self, editor: &mut Editor) {
        if let Some(Dialog::ChooseFile(purpose @ (Purpose::Open | Purpose::Import), _)) =
            editor.shell.dialog
        {
            self.orders.push(Order::Pick { is_import: purpose == Purpose::Import });
            editor.apply(Action::Answer(Answer::Cancel));
        }
        while let Some(request) = editor.shell.requests.pop_front() {
            if let Some(reply) = self.answer(request) {
                editor.apply(Action::Reply(reply));
            }
        }
        self.store_session(editor);
        self.drive_searches(editor);
    }

    fn answer(&mut self, request: Request) -> Option<Reply> {
        match request {
            Request::Read(purpose, path) => return self.read(purpose, path),
            Request::ProbeSave { path, .. } => {
                return Some(Reply::ProbedSave(Destination { path, exists: false, is_own: false }));
            }
            Request::Save(save) => return Some(self.save(save)),
            Request::ProbeExport(subject, path) => {
                return Some(Reply::ProbedExport { subject, path, exists: false });
            }
            Request::Export(export) => {
                self.orders.push(Order::Export(Errand::Export(export).bytes()))
            }
            Request::Link(text) => return Some(self.link(&text)),
            Request::StorePreferences(mut preferences) => {
                preferences.recent.clear();
                self.store(PREFERENCES_KEY.into(), &preferences);
            }
            Request::ReadNotebook(pack) => {
                let notebook = self.read_notebook(pack.as_deref());
                return Some(Reply::Notebook(pack, notebook));
            }
            Request::StoreNotebook(Some(pack), notebook) => {
                let key = notebook_key(&pack);
                if !notebook.is_empty() || self.shelf.values.contains_key(&key) {
                    self.store(key, &notebook);
                }
            }
            Request::StoreNotebook(None, notebook) => {
                (self.session.notebook, self.is_unstored) = (notebook, true);
            }
            Request::KeepWork(work) => {
                (self.work, self.session.work, self.is_unstored) = (work, None, true);
            }
            Request::AdoptOrphan(id) => {
                self.adopted = Some(id);
                self.orders.push(Order::Store(self.shelf.session(id)?.0.into(), None));
            }
            Request::DiscardOrphan(id) => {
                self.orders.push(Order::Store(self.shelf.session(id)?.0.into(), None));
            }
            // No file changes under a page, and imports come from the browser's own dialog.
            Request::Look(_) | Request::Import(_) => {}
        }
        None
    }

    fn read(&mut self, purpose: ReadFor, path: PathBuf) -> Option<Reply> {
        let (file, orphans) = match purpose {
            ReadFor::Recover(id) => (self.shelf.session(id)?.1.file.clone()?, vec![id]),
            ReadFor::Open => self.offered.take()?,
            ReadFor::Reload(_) | ReadFor::Decode(_) => (self.session.file.clone()?, Vec::new()),
        };
        let content =
            PackFile::read(&path, &file.bytes()[..], purpose.encoding()).map_err(Failure::from);
        if content.is_ok() {
            self.session.file = Some(file);
        }
        let reading = Reading { path, content, settings: Ok(Box::default()), orphans };
        Some(Reply::Read(purpose, Box::new(reading)))
    }

    fn save(&mut self, save: Save) -> Reply {
        let (name, bytes) = match save.file.encode(&save.text) {
            Ok(bytes) => (save.file.path().to_owned(), bytes),
            Err(error) => return Reply::Saved(Err(error.into())),
        };
        self.session.file = Some(File::new(name.clone(), &bytes));
        self.orders.push(Order::Download(name, bytes));
        Reply::Saved(Ok((save, Ok(Box::default()))))
    }

    fn link(&mut self, text: &str) -> Reply {
        match link::fragment(text) {
            Ok(fragment) => {
                let link = format!("{}#{fragment}", self.address);
                self.orders.push(Order::ShowAddress(link.clone()));
                Reply::Linked(link)
            }
            Err(reason) => Reply::Failed("No link was made", reason.into()),
        }
    }

    fn read_notebook(&mut self, pack: Option<&Path>) -> Result<Notebook, String> {
        let adopted = self.adopted.take().and_then(|id| self.shelf.session(id));
        self.session.notebook = adopted.map(|(_, it)| it.notebook.clone()).unwrap_or_default();
        let Some(pack) = pack else { return Ok(self.session.notebook.clone()) };
        let stored = self.shelf.values.get(&notebook_key(pack));
        Ok(Notebook::parse(stored.map_or(&[], |json| json.as_bytes()))?)
    }

    fn store(&mut self, key: String, value: &impl serde::Serialize) {
        let json = serde_json::to_string(value).unwrap_or_default();
        self.shelf.values.insert(key.clone(), json.clone());
        self.orders.push(Order::Store(key, Some(json)));
    }

    /// A gesture is stored once, at its end.
    fn store_session(&mut self, editor: &Editor) {
        let (document, session) = (&editor.document, &mut self.session);
        let has_moved = session.level != document.place().index;
        if !(self.is_unstored || has_moved) || editor.drawing.is_in_gesture() {
            return;
        }
        (session.level, self.is_unstored) = (document.place().index, false);
        session.file.take_if(|file| Some(file.name.as_path()) != document.path());
        if let Some(work) = self.work.take() {
            session.work = Some(work.into());
        }
        self.orders.push(Order::Store(self.key.clone(), session.stored()));
    }

    /// A worker cannot be told to stop, so the page's script is to give up on it.
    fn drive_searches(&mut self, editor: &Editor) {
        let was_cancelled = self.search.take_if(|it| it.monitor().is_cancelled()).is_some();
        if self.search.is_some() {
            return;
        }
        self.search = editor.checks.scheduler().assign();
        let errand = self.search.as_ref().map(|assignment| {
            Errand::Search(Box::new(assignment.task().clone()), assignment.known().map(Box::new))
        });
        if errand.is_some() || was_cancelled {
            self.orders.push(Order::Search(errand.map(|errand| errand.bytes())));
        }
    }

    fn hear(&mut self, editor: &mut Editor, news: News) {
        match (news, &self.search) {
            (News::Nodes(nodes), Some(search)) => search.monitor().set_nodes(nodes),
            (News::Outcome(outcome), Some(search)) => _ = search.report(*outcome),
            (News::Exported(outcome), _) => {
                let outcome = outcome.map(|(name, exported)| {
                    self.orders.push(Order::Download(name.clone(), exported.bytes));
                    (name, exported.losses)
                });
                self.apply(editor, Action::Reply(Reply::Exported(outcome)));
            }
            (_, None) => {}
        }
    }

    /// One that has ended without its answer has failed.
    fn end_search(&mut self, editor: &Editor) {
        self.search = None;
        self.drive_searches(editor);
    }

    fn open(&mut self, editor: &mut Editor, file: File) {
        // Any question that is open was about the pack that is being left.
        while editor.shell.dialog.is_some() {
            self.apply(editor, Action::Answer(Answer::Cancel));
        }
        let name = file.name.clone();
        self.offered = Some((file, Vec::new()));
        self.apply(editor, Action::Open(name));
    }

    fn open_link(&mut self, editor: &mut Editor, fragment: &str) {
        match linked_file(fragment) {
            Ok(file) => self.open(editor, file),
            Err(reason) => self.apply(editor, Action::Reply(Reply::Failed(LINK_FAILED, reason))),
        }
    }

    fn import(&mut self, editor: &mut Editor, files: impl IntoIterator<Item = (String, Vec<u8>)>) {
        let (mut sources, mut failures) = (Vec::new(), Vec::new());
        for (name, bytes) in files {
            match PackFile::read(name.as_ref(), &bytes[..], None) {
                Ok((_, pack)) => sources.push(Source { name, pack }),
                Err(error) => failures.push(error.to_string()),
            }
        }
        self.apply(editor, Action::Reply(Reply::Imported { sources, failures }));
    }
}

fn linked_file(fragment: &str) -> Result<File, String> {
    let bytes = link::read(fragment)?;
    match PackFile::read(LINKED_NAME.as_ref(), &bytes[..], None) {
        Ok((_, pack)) if pack.is_empty() => Err("It holds no level.".into()),
        Ok(_) => Ok(File::new(LINKED_NAME.into(), &bytes)),
        Err(error) => Err(error.to_string()),
    }
}
