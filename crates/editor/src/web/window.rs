//! Where the editor meets the scripts in the crate's `web` folder.

use std::cell::Cell;

use egui::{Context, Key, Modifiers};
use sokoforge_solver::Monitor;
use wasm_bindgen::prelude::*;
use web_time::{Duration, Instant};

use super::{Errand, Host, News, Order};
use crate::App;
use crate::model::{Action, Editor, Reply};
use crate::view::{keys, verdict};

const PROGRESS_INTERVAL: Duration = Duration::from_millis(100);

#[wasm_bindgen]
extern "C" {
    /// See `browser.js`. None of its methods calls back before it returns.
    pub type Browser;
    #[wasm_bindgen(method)]
    fn store(this: &Browser, key: &str, value: Option<String>);
    #[wasm_bindgen(method)]
    fn download(this: &Browser, name: &str, bytes: Vec<u8>);
    #[wasm_bindgen(method)]
    fn pick(this: &Browser, is_import: bool);
    #[wasm_bindgen(method, js_name = pickSkin)]
    fn pick_skin(this: &Browser);
    #[wasm_bindgen(method)]
    fn search(this: &Browser, errand: Option<Vec<u8>>);
    #[wasm_bindgen(method)]
    fn export(this: &Browser, errand: Vec<u8>);
    #[wasm_bindgen(method)]
    fn copy(this: &Browser, text: &str);
    #[wasm_bindgen(method)]
    fn raster(this: &Browser, svg: Vec<u8>);
    #[wasm_bindgen(method)]
    fn paste(this: &Browser);
    #[wasm_bindgen(method)]
    fn announce(this: &Browser, summary: &str);
    #[wasm_bindgen(method, js_name = showAddress)]
    fn show_address(this: &Browser, address: &str);
    #[wasm_bindgen(method, js_name = setTitle)]
    fn set_title(this: &Browser, title: &str);

    /// That of a worker.
    #[wasm_bindgen(js_name = postMessage)]
    fn post(news: Vec<u8>);
}

pub(crate) struct Window {
    host: Host,
    browser: Browser,
}

impl Window {
    pub(crate) fn apply(&mut self, editor: &mut Editor, action: Action) {
        self.host.apply(editor, action);
        self.carry_out_orders();
    }

    fn carry_out_orders(&mut self) {
        let browser = &self.browser;
        for order in self.host.orders.drain(..) {
            match order {
                Order::Store(key, value) => browser.store(&key, value),
                Order::Download(name, bytes) => browser.download(&name.to_string_lossy(), bytes),
                Order::Pick { is_import } => browser.pick(is_import),
                Order::PickSkin => browser.pick_skin(),
                Order::Search(errand) => browser.search(errand),
                Order::Export(errand) => browser.export(errand),
                Order::Copy(text) => browser.copy(&text),
                Order::Raster(svg) => browser.raster(svg),
                Order::ShowAddress(address) => browser.show_address(&address),
            }
        }
    }

    pub(crate) fn is_closing(&self) -> bool {
        false
    }

    /// A page cannot close its tab, and has no command for it.
    pub(crate) fn close(&self, _: &Context) {}

    pub(crate) fn paste(&self, _: &Context) {
        self.browser.paste();
    }

    pub(crate) fn set_title(&self, _: &Context, title: &str) {
        self.browser.set_title(title);
    }

    pub(crate) fn attend(&mut self, _: &Context, _: &mut Editor) {
        self.carry_out_orders();
    }

    /// Files that are dropped come through [`WebEditor`].
    pub(crate) fn hear_input(&self, _: &Context, _: &mut Editor) {}

    pub(crate) fn end_frame(&self, editor: &Editor) {
        self.browser.announce(&verdict::summary(editor));
    }
}

/// The running editor, for the page's script.
#[wasm_bindgen]
pub struct WebEditor {
    runner: eframe::WebRunner,
    context: Context,
}

#[wasm_bindgen]
impl WebEditor {
    /// `arrival` is an `Arrival` in JSON.
    pub async fn start(
        canvas: web_sys::HtmlCanvasElement,
        browser: Browser,
        arrival: String,
    ) -> Result<WebEditor, JsValue> {
        let arrival = serde_json::from_str(&arrival).map_err(|error| error.to_string())?;
        let (runner, (sender, contexts)) = (eframe::WebRunner::new(), std::sync::mpsc::channel());
        let create = move |creation: &eframe::CreationContext<'_>| {
            let (host, editor) = Host::start(arrival);
            _ = sender.send(creation.egui_ctx.clone());
            let app = App::in_window(&creation.egui_ctx, Window { host, browser }, editor);
            Ok(Box::new(app) as Box<dyn eframe::App>)
        };
        runner.start(canvas, eframe::WebOptions::default(), Box::new(create)).await?;
        Ok(Self { runner, context: contexts.try_recv().map_err(|error| error.to_string())? })
    }

    fn act(&self, act: impl FnOnce(&mut Host, &mut Editor)) {
        if let Some(mut app) = self.runner.app_mut::<App>() {
            let App { window, editor, .. } = &mut *app;
            act(&mut window.host, editor);
            window.carry_out_orders();
            self.context.request_repaint();
        }
    }

    /// Takes news from a worker.
    pub fn hear(&self, news: &[u8]) {
        if let Some(news) = News::read(news) {
            self.act(|host, editor| host.hear(editor, news));
        }
    }

    /// The search has ended, in whatever way.
    #[wasm_bindgen(js_name = endSearch)]
    pub fn end_search(&self) {
        self.act(|host, editor| host.end_search(editor));
    }

    /// The clipboard has taken a text, or refused it.
    #[wasm_bindgen(js_name = endCopy)]
    pub fn end_copy(&self, is_copied: bool) {
        self.act(|host, editor| host.end_copy(editor, is_copied));
    }

    /// The oldest picture that was to be turned into pixels has been, or cannot be.
    #[wasm_bindgen(js_name = endRaster)]
    pub fn end_raster(&self, png: Option<Vec<u8>>) {
        self.act(|host, editor| host.end_raster(editor, png));
    }

    /// Tells the user of something that the browser could not do.
    pub fn fail(&self, reason: String) {
        self.send(Action::Reply(Reply::Failed("That did not work", reason)));
    }

    /// Opens a file, after a question if there is unsaved work.
    pub fn open(&self, name: String, bytes: &[u8]) {
        self.act(|host, editor| host.take(editor, name, bytes));
    }

    /// The same for the fragment of a link.
    #[wasm_bindgen(js_name = openLink)]
    pub fn open_link(&self, fragment: &str) {
        self.act(|host, editor| host.open_link(editor, fragment));
    }

    /// Draws with a picture that was chosen as a skin.
    #[wasm_bindgen(js_name = useSkin)]
    pub fn use_skin(&self, name: String, bytes: &[u8]) {
        self.act(|host, editor| host.use_skin(editor, name, bytes));
    }

    /// Offers the levels of some files for import.
    #[wasm_bindgen(js_name = importFiles)]
    pub fn import(&self, names: Vec<String>, contents: Vec<web_sys::js_sys::Uint8Array>) {
        let files = names.into_iter().zip(contents.iter().map(|bytes| bytes.to_vec()));
        self.act(|host, editor| host.import(editor, files));
    }

    /// Takes the clipboard's text.
    pub fn paste(&self, text: String) {
        self.send(Action::Paste(text));
    }

    /// Takes records that another tab has stored.
    #[wasm_bindgen(js_name = hearRecords)]
    pub fn hear_records(&self, key: String, part: String) {
        self.act(|host, _| host.logs.hear(key, part));
    }

    fn send(&self, action: Action) {
        self.act(|host, editor| host.apply(editor, action));
    }

    /// Downloads the pack as it is, without a question.
    pub fn download(&self) {
        self.act(|host, editor| {
            let (document, named) = (&editor.document, || "pack.sok".into());
            let own =
                document.file.as_ref().and_then(|file| file.encode(document.pack().text()).ok());
            let bytes = own.unwrap_or_else(|| document.pack().text().into());
            host.orders
                .push(Order::Download(document.path().map_or_else(named, Into::into), bytes));
        });
    }

    /// Whether there is work that is in no file.
    #[wasm_bindgen(js_name = isDirty)]
    pub fn is_dirty(&self) -> bool {
        self.runner.app_mut::<App>().is_some_and(|app| app.editor.document.is_dirty())
    }

    /// Whether a bug has stopped it.
    #[wasm_bindgen(js_name = hasCrashed)]
    pub fn has_crashed(&self) -> bool {
        self.runner.has_panicked()
    }

    /// Whether a command has a key, given by the `key` and the `code` of its event.
    #[wasm_bindgen(js_name = takesKey)]
    pub fn takes_key(key: &str, code: &str, command: bool, alt: bool, shift: bool) -> bool {
        let modifiers = Modifiers { command, alt, shift, ..Modifiers::NONE };
        let key = Key::from_name(key).or_else(|| Key::from_name(code));
        key.is_some_and(|key| keys::is_taken(key, modifiers))
    }
}

/// What a worker does with each message.
#[wasm_bindgen(js_name = runErrand)]
pub fn run_errand(errand: &[u8]) {
    let monitor = Monitor::reporting(tell_progress);
    Errand::run(errand, &monitor, |news| post(news.bytes()));
}

fn tell_progress(nodes: u64) {
    thread_local!(static LAST_TOLD: Cell<Instant> = Cell::new(Instant::now()));
    if LAST_TOLD.get().elapsed() >= PROGRESS_INTERVAL {
        LAST_TOLD.set(Instant::now());
        post(News::Nodes(nodes).bytes());
    }
}
