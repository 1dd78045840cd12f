//! The browser's host. It answers the model's requests from memory, and leaves [`Order`]s for the page's
//! script, which has the storage, the downloads and the workers.

mod errand;
mod link;
mod logs;
#[cfg(test)]
pub(crate) mod rig;
mod session;
mod shelf;
#[cfg(test)]
mod tests;
#[cfg(target_family = "wasm")]
mod window;

use std::collections::{HashMap, VecDeque};
use std::path::{Path, PathBuf};

use sokoforge_assistant::tasks::Search;
use sokoforge_files::{Hints, PackFile};
use sokoforge_format::has_map_extension;
use sokoforge_picture::is_picture;
use sokoforge_tasks::Assignment;

pub use self::errand::{Errand, News};
use self::logs::Logs;
use self::session::{File, Session};
use self::shelf::{PREFERENCES_KEY, Shelf};
#[cfg(target_family = "wasm")]
pub(crate) use self::window::Window;
#[cfg(target_family = "wasm")]
pub use self::window::{WebEditor, run_errand};
use crate::exporting::Exported;
use crate::model::{
    Action, Answer, Destination, Dialog, Editor, Failure, FileCommand, Notebook, Notice, OrphanId,
    PictureFile, Platform, Playtests, Purpose, ReadFor, Reading, Reply, Request, Save, SkinFor,
    Source, Start, WindowRequest, Work,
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
    logs: Logs,
    /// The key of this tab's session, to which no other tab writes.
    key: String,
    session: Session,
    /// The latest, until it is put in the session.
    work: Option<Work>,
    is_unstored: bool,
    /// The session of the orphan that was last adopted, until its records have been found.
    adopted: Option<OrphanId>,
    /// A file to open, which may have to wait for an answer about unsaved work.
    offered: Option<(File, Vec<OrphanId>)>,
    search: Option<Assignment<Search>>,
    /// The notice of a copy, until the clipboard has taken the text, and whether that is a link.
    copying: Option<(Option<Notice>, bool)>,
    /// The names and the losses of the pictures that the page's script is turning into pixels.
    rastering: VecDeque<(PathBuf, Vec<String>)>,
}

enum Order {
    /// `None` removes the key. Those that are ordered together are stored together.
    Store(String, Option<String>),
    Download(PathBuf, Vec<u8>),
    /// Lets the user choose a file to open, or several to import.
    Pick {
        is_import: bool,
    },
    PickSkin,
    /// An [`Errand`] that takes the place of the search that is running, if one is.
    Search(Option<Vec<u8>>),
    Export(Vec<u8>),
    ShowAddress(String),
    Copy(String),
    /// An SVG to turn into a PNG, with the browser's fonts.
    Raster(Vec<u8>),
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
        let Arrival { address, fragment, key, previous, mut stored } = arrival;
        let seed = xxhash_rust::xxh3::xxh3_64(key.as_bytes());
        let logs = Logs::new(&mut stored, seed);
        let shelf = Shelf::new(stored, previous.as_deref());
        let mut host = Self {
            orders: shelf.outdated().into_iter().map(|key| Order::Store(key, None)).collect(),
            address,
            shelf,
            logs,
            key,
            session: Session::default(),
            work: None,
            is_unstored: false,
            adopted: None,
            offered: None,
            search: None,
            copying: None,
            rastering: VecDeque::new(),
        };
        // A new tab with a link is for that link. Any other goes on from where it was.
        let is_resumed =
            |key: &str| previous.as_ref().map_or(fragment.is_empty(), |own| own == key);
        let resumed = host.shelf.session(FIRST).filter(|(key, _)| is_resumed(key));
        let (mut level, mut built_in, mut takes_up_unnamed) = (0, None, false);
        if let Some((key, session)) = resumed {
            (level, takes_up_unnamed) = (session.level, session.work.is_some());
            host.offered = session.file.clone().map(|file| (file, vec![FIRST]));
            if session.work.is_none() {
                built_in = session.built_in;
                host.orders.push(Order::Store(key.into(), None));
            }
        }
        let mut editor = Editor::new(Start {
            platform: Platform::Browser,
            seed,
            path: host.offered.as_ref().map(|(file, _)| file.name.clone()),
            preferences: host.shelf.preferences(),
            orphans: host.shelf.take_orphans(),
            leaves_orphans: !takes_up_unnamed,
            ..Start::default()
        });
        host.serve(&mut editor);
        if let Some(pack) = built_in {
            host.apply(&mut editor, FileCommand::OpenBuiltIn(pack).into());
        }
        if level != editor.document.place().index {
            host.apply(&mut editor, Action::GoTo(level));
        }
        if !fragment.is_empty() {
            host.open_link(&mut editor, &fragment);
        }
        (host, editor)
    }

    fn apply(&mut self, editor: &mut Editor, action: Action) {
        editor.apply(action);
        self.serve(editor);
    }

    fn serve(&mut self, editor: &mut Editor) {
        let pick = match editor.shell.dialog {
            Some(Dialog::ChooseFile(Purpose::Open, _)) => Some(Order::Pick { is_import: false }),
            Some(Dialog::ChooseFile(Purpose::Import | Purpose::Screenshot, _)) => {
                Some(Order::Pick { is_import: true })
            }
            Some(Dialog::ChooseFile(Purpose::Skin, _)) => Some(Order::PickSkin),
            _ => None,
        };
        if let Some(pick) = pick {
            self.orders.push(pick);
            editor.apply(Action::Answer(Answer::Cancel));
        }
        while let Some(request) = editor.shell.requests.pop_front() {
            if let Some(reply) = self.answer(request) {
                editor.apply(Action::Reply(reply));
            }
        }
        self.store_session(editor);
        self.drive_searches(editor);
        let is_copy = |request: &mut WindowRequest| matches!(request, WindowRequest::Copy(_));
        let copy = editor.shell.window_requests.extract_if(.., is_copy).last();
        if let Some(WindowRequest::Copy(text)) = copy {
            self.copying = Some((editor.shell.notice.take(), text.starts_with(&self.address)));
            self.orders.push(Order::Copy(text));
        }
    }

    fn end_copy(&mut self, editor: &mut Editor, is_copied: bool) {
        let advice = match self.copying.take() {
            None => return,
            Some((notice, _)) if is_copied => return editor.shell.notice = notice,
            Some((_, true)) => "The link is in the address bar.",
            Some((_, false)) => "Nothing was copied or cut.",
        };
        self.apply(editor, Action::Reply(Reply::NotCopied(advice)));
    }

    fn end_raster(&mut self, editor: &mut Editor, png: Option<Vec<u8>>) {
        let Some((name, losses)) = self.rastering.pop_front() else { return };
        let exported = png.map(|bytes| {
            (name, Exported { bytes, tileset: None, losses, is_to_be_rastered: false })
        });
        let failure = || "The browser cannot draw so large a picture. Export it as SVG.".into();
        self.hear(editor, News::Exported(exported.ok_or_else(failure)));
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
                let json = serde_json::to_string(&preferences).ok();
                self.orders.push(Order::Store(PREFERENCES_KEY.into(), json));
            }
            Request::ReadSkin(purpose, path) => {
                return Some(Reply::Skin(purpose, PictureFile { path, bytes: self.shelf.skin() }));
            }
            Request::KeepSkin(bytes) => {
                let (key, text) = self.shelf.keep_skin(bytes.as_deref());
                self.orders.push(Order::Store(key, text));
            }
            Request::FindRecords(sought) => {
                let notebook = self.notebook(sought.path.as_deref());
                return Some(Reply::Records(self.logs.find(&sought, notebook).map(Box::new)));
            }
            Request::AddRecords(addition) => {
                let (key, part) = self.logs.add(&addition);
                self.orders.push(Order::Store(key, Some(part)));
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
            Request::Look(_) | Request::Import(_) | Request::ReadPicture(_) => {}
        }
        None
    }

    fn read(&mut self, purpose: ReadFor, path: PathBuf) -> Option<Reply> {
        let (file, orphans) = match purpose {
            ReadFor::Recover(id) => (self.shelf.session(id)?.1.file.clone()?, vec![id]),
            ReadFor::Open => self.offered.take()?,
            ReadFor::Reload(_) | ReadFor::Decode(_) => (self.session.file.clone()?, Vec::new()),
        };
        let named = purpose.encoding().or_else(|| file.encoding.as_ref()?.parse().ok());
        let hints = Hints { encoding: named, legend: None, companions: Some(&[]) };
        let content = PackFile::read(&path, &file.bytes()[..], hints).map_err(Failure::from);
        if let Ok((read, _)) = &content {
            let is_taken = read.encoding().is_exact();
            let encoding =
                named.filter(|_| is_taken).map(|it| it.name().into()).or(file.encoding.clone());
            (self.session.file, self.is_unstored) = (Some(file.in_encoding(encoding)), true);
        }
        let reading = Reading { path, content, settings: Ok(Box::default()), orphans };
        Some(Reply::Read(purpose, Box::new(reading)))
    }

    fn save(&mut self, save: Save) -> Reply {
        let (name, bytes) = match save.file.encode(&save.text) {
            Ok(bytes) => (save.file.path().to_owned(), bytes),
            Err(error) => return Reply::Saved(Err(error.into())),
        };
        self.session.file = Some(
            File::new(name.clone(), &bytes).in_encoding(Some(save.file.encoding().name().into())),
        );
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

    /// Notebook 1 of the pack with a file, or else of the work that was just adopted.
    fn notebook(&mut self, pack: Option<&Path>) -> Notebook {
        let adopted = self.adopted.take().and_then(|id| self.shelf.session(id));
        match pack {
            Some(pack) => self.shelf.notebook(pack),
            None => adopted.map(|(_, session)| session.notebook.clone()).unwrap_or_default(),
        }
    }

    /// A gesture is stored once, at its end.
    fn store_session(&mut self, editor: &Editor) {
        let (document, session) = (&editor.document, &mut self.session);
        let built_in = document.built_in().filter(|_| !editor.welcome.is_shown());
        let has_moved = (session.level, session.built_in) != (document.place().index, built_in);
        if !(self.is_unstored || has_moved) || editor.drawing.is_in_gesture() {
            return;
        }
        (session.level, session.built_in) = (document.place().index, built_in);
        self.is_unstored = false;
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
            (News::Exported(Ok((name, exported))), _) if exported.is_to_be_rastered => {
                self.rastering.push_back((name, exported.losses));
                self.orders.push(Order::Raster(exported.bytes));
            }
            (News::Exported(outcome), _) => {
                let outcome = outcome.map(|(name, exported)| {
                    self.orders.push(Order::Download(name.clone(), exported.bytes));
                    self.orders.extend(
                        exported.tileset.map(|(name, png)| Order::Download(name.into(), png)),
                    );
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

    /// One file that was chosen or dropped. A picture or a tester's results leave the pack open, and any
    /// other replaces it.
    fn take(&mut self, editor: &mut Editor, name: String, bytes: &[u8]) {
        if is_picture(name.as_ref(), bytes) {
            let file = PictureFile { path: name.into(), bytes: Ok(bytes.into()) };
            return self.apply(editor, Action::Reply(Reply::Picture(file)));
        }
        match PackFile::read(name.as_ref(), bytes, None) {
            Ok((_, pack)) if Playtests::wants(&pack, &editor.document) => {
                self.import(editor, [(name, bytes.into())])
            }
            _ => self.open(editor, File::new(name.into(), bytes)),
        }
    }

    fn use_skin(&mut self, editor: &mut Editor, name: String, bytes: &[u8]) {
        let file = PictureFile { path: name.into(), bytes: Ok(bytes.into()) };
        self.apply(editor, Action::Reply(Reply::Skin(SkinFor::Choice, file)));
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
            Ok(file) => {
                self.open(editor, file);
                if editor.shell.dialog.is_some() {
                    // The answer may be no, and then a reload is not to bring the link again.
                    self.orders.push(Order::ShowAddress(self.address.clone()));
                }
            }
            Err(reason) => self.apply(editor, Action::Reply(Reply::Failed(LINK_FAILED, reason))),
        }
    }

    fn import(&mut self, editor: &mut Editor, files: impl IntoIterator<Item = (String, Vec<u8>)>) {
        let files: Vec<_> = files.into_iter().collect();
        if let [(name, bytes)] = &files[..]
            && is_picture(name.as_ref(), bytes)
        {
            return self.take(editor, name.clone(), bytes);
        }
        let (mut sources, mut failures) = (Vec::new(), Vec::new());
        let has_map = files.iter().any(|(name, _)| has_map_extension(name.as_ref()));
        let hints = Hints { companions: Some(&files), ..Hints::default() };
        for (name, bytes) in &files {
            match PackFile::read(name.as_ref(), &bytes[..], hints) {
                // A map comes with its tilesets and their pictures.
                _ if has_map && is_picture(name.as_ref(), bytes) => {}
                Ok((_, pack)) if has_map && pack.is_empty() => {}
                Ok((_, pack)) => sources.push(Source { name: name.clone(), pack }),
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
