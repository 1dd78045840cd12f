//! The window: it feeds the model with actions, through the host that answers its requests.

use std::path::{Path, PathBuf};

use egui::{Context, Pos2, Ui, UserAttentionType, ViewportCommand};
use sokoforge_engine::Square;

use crate::model::{Action, Command, Editor, WindowRequest};
use crate::native::{Host, Watch};
use crate::view::{View, style};

/// How long the level in view has to stay as it is before slower work on it begins.
const PAUSE_SECONDS: f64 = 0.5;

/// The editor, as eframe runs it.
pub struct App {
    pub(crate) editor: Editor,
    pub(crate) view: View,
    host: Host,
    watch: Option<Watch>,
    title: String,
    /// The pause that the model waits for, and the time at which it began to.
    pause: Option<(u64, f64)>,
    /// Whether the model has agreed to close, after which nothing is to keep the window open.
    is_closing: bool,
}

/// Opens the window, and returns when it is closed.
pub fn run(path: Option<PathBuf>) -> eframe::Result {
    let viewport = egui::ViewportBuilder::default()
        .with_app_id("sokoforge-editor")
        .with_inner_size([1200.0, 760.0])
        .with_min_inner_size([900.0, 600.0]);
    let icon = eframe::icon_data::from_png_bytes(include_bytes!("../assets/sokoforge-editor.png"))
        .unwrap_or_default();
    let options =
        eframe::NativeOptions { viewport: viewport.with_icon(icon), ..Default::default() };
    let home = dirs::data_local_dir().map(|folder| folder.join("sokoforge"));
    eframe::run_native(
        "Sokoforge",
        options,
        Box::new(move |creation| {
            Ok(Box::new(App::new(&creation.egui_ctx, path.as_deref(), home.as_deref())))
        }),
    )
}

impl App {
    /// `home` is the folder for preferences and unsaved work.
    pub fn new(context: &Context, path: Option<&Path>, home: Option<&Path>) -> Self {
        style::install(context);
        let waker = context.clone();
        let (host, editor) = Host::start(path, home, move || waker.request_repaint());
        Self {
            editor,
            host,
            view: View::default(),
            watch: None,
            title: String::new(),
            pause: None,
            is_closing: false,
        }
    }

    /// Where in the window a square of the level in view is, for the benchmarks' pointer.
    pub fn place_of(&self, square: Square) -> Pos2 {
        self.view.camera.square(self.editor.document.place().corner + square.into()).center()
    }

    /// The pack's text, by which they see that the pointer has hit.
    pub fn text(&self) -> &str {
        self.editor.document.pack().text()
    }

    fn apply(&mut self, action: Action) {
        self.host.apply(&mut self.editor, action);
    }

    fn hear_the_background(&mut self, context: &Context) {
        let path = self.editor.document.path();
        let is_another = self.watch.as_ref().map(Watch::path) != path;
        if is_another {
            let waker = context.clone();
            self.watch = path.map(|path| Watch::start(path, move || waker.request_repaint()));
        }
        // The file may have changed between being read and being watched.
        if self.watch.as_ref().is_some_and(|watch| watch.has_news() || is_another) {
            self.apply(Action::CheckDisk);
        }
        if self.editor.has_news() {
            self.apply(Action::Poll);
        }
    }

    /// The model has no clock, so the window tells it of a pause.
    fn time_the_pause(&mut self, context: &Context) {
        let Some(awaited) = self.editor.awaited_pause() else { return };
        let now = context.input(|input| input.time);
        self.pause.take_if(|(timed, _)| *timed != awaited);
        let (_, since) = *self.pause.get_or_insert((awaited, now));
        let left = since + PAUSE_SECONDS - now;
        if left > 0.0 {
            context.request_repaint_after_secs(left as f32);
        } else {
            self.apply(Action::Pause);
            context.request_repaint();
        }
    }

    /// Not for `logic`: while the window is hidden, the input stays that of the last frame.
    fn hear_the_desktop(&mut self, context: &Context) {
        if context.input(|input| input.events.contains(&egui::Event::WindowFocused(true))) {
            self.apply(Action::CheckDisk);
        }
        if let Some(path) = context
            .input(|input| input.raw.dropped_files.first().map(|file| file.path().to_owned()))
        {
            self.apply(Action::Open(path));
        }
    }

    /// Keeps the window open over unsaved work, and brings it up so that the question is seen.
    fn guard_closing(&mut self, context: &Context) {
        // The file may have been deleted since the watch last looked.
        self.apply(Action::CheckDisk);
        if !self.editor.document.is_dirty() {
            return;
        }
        self.apply(Command::Quit.into());
        context.send_viewport_cmd(ViewportCommand::CancelClose);
        context.send_viewport_cmd(ViewportCommand::Minimized(false));
        context.send_viewport_cmd(ViewportCommand::Focus);
        if !context.input(|input| input.raw.focused) {
            // Wayland lets no window raise itself.
            let attention = UserAttentionType::Informational;
            context.send_viewport_cmd(ViewportCommand::RequestUserAttention(attention));
        }
    }

    fn carry_out_requests(&mut self, context: &Context) {
        for request in std::mem::take(&mut self.editor.shell.window_requests) {
            match request {
                WindowRequest::Copy(text) => context.copy_text(text),
                WindowRequest::Paste => context.send_viewport_cmd(ViewportCommand::RequestPaste),
                WindowRequest::Close => {
                    self.is_closing = true;
                    context.send_viewport_cmd(ViewportCommand::Close);
                }
                WindowRequest::FocusSearch => {
                    context.memory_mut(|memory| memory.request_focus(crate::view::search_field()))
                }
                WindowRequest::Fit => self.view.camera.fit(),
                WindowRequest::Reveal(point) => self.view.camera.reveal(point),
                WindowRequest::Zoom(factor) => self.view.camera.zoom(factor, None),
            }
        }
        let document = &self.editor.document;
        let title = if self.editor.welcome.is_shown() {
            "Sokoforge".into()
        } else {
            format!("{}{} - Sokoforge", if document.is_dirty() { "*" } else { "" }, document.name())
        };
        if title != self.title {
            context.send_viewport_cmd(ViewportCommand::Title(title.clone()));
            self.title = title;
        }
    }
}

impl eframe::App for App {
    /// This is all that runs while the window is minimised or covered.
    fn logic(&mut self, context: &Context, _: &mut eframe::Frame) {
        if self.is_closing {
            return;
        }
        self.hear_the_background(context);
        if context.input(|input| input.viewport().close_requested()) {
            self.guard_closing(context);
        }
        self.carry_out_requests(context);
    }

    fn ui(&mut self, ui: &mut Ui, frame: &mut eframe::Frame) {
        let context = ui.ctx().clone();
        if !self.is_closing {
            self.hear_the_desktop(&context);
        }
        self.view
            .feed(&context, &mut self.editor, |editor, action| self.host.apply(editor, action));
        self.carry_out_requests(&context);
        let actions = self.view.show(ui, frame, &self.editor);
        if !actions.is_empty() {
            context.request_repaint();
        }
        for action in actions {
            self.apply(action);
        }
        self.time_the_pause(&context);
        if self.editor.has_news() && !self.is_closing {
            context.request_repaint();
        }
        self.carry_out_requests(&context);
    }
}
