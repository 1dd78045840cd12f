//! The window: it feeds the model with actions, and carries out its requests.

use std::path::{Path, PathBuf};

use egui::{Context, Ui, ViewportCommand};

use crate::model::{Action, Command, Editor, Request};
use crate::view::{View, style};
use crate::watch::Watch;

/// The editor, as eframe runs it.
pub struct App {
    pub(crate) editor: Editor,
    pub(crate) view: View,
    watch: Option<Watch>,
    title: String,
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
        Self {
            editor: Editor::new(path, home, move || waker.request_repaint()),
            view: View::default(),
            watch: None,
            title: String::new(),
        }
    }

    fn hear_the_world(&mut self, context: &Context) {
        let got_focus =
            context.input(|input| input.events.contains(&egui::Event::WindowFocused(true)));
        let path = self.editor.document.path();
        let is_another = self.watch.as_ref().map(Watch::path) != path;
        if is_another {
            let waker = context.clone();
            self.watch = path.map(|path| Watch::start(path, move || waker.request_repaint()));
        }
        // The file may have changed between being read and being watched.
        if self.watch.as_ref().is_some_and(|watch| watch.has_news() || is_another) || got_focus {
            self.editor.apply(Action::CheckDisk);
        }
        if self.editor.checks.has_news() {
            self.editor.apply(Action::Poll);
        }
        if let Some(path) = context
            .input(|input| input.raw.dropped_files.first().map(|file| file.path().to_owned()))
        {
            self.editor.apply(Action::Open(path));
        }
        if context.input(|input| input.viewport().close_requested())
            && self.editor.document.is_dirty()
        {
            context.send_viewport_cmd(ViewportCommand::CancelClose);
            self.editor.apply(Command::Quit.into());
        }
    }

    fn carry_out_requests(&mut self, context: &Context) {
        for request in std::mem::take(&mut self.editor.requests) {
            match request {
                Request::Copy(text) => context.copy_text(text),
                Request::Paste => context.send_viewport_cmd(ViewportCommand::RequestPaste),
                Request::Close => context.send_viewport_cmd(ViewportCommand::Close),
                Request::FocusSearch => {
                    context.memory_mut(|memory| memory.request_focus(crate::view::search_field()))
                }
                Request::Fit => self.view.camera.fit(),
                Request::Reveal(point) => self.view.camera.reveal(point),
                Request::Zoom(factor) => self.view.camera.zoom(factor, None),
            }
        }
        let document = &self.editor.document;
        let title = format!(
            "{}{} - Sokoforge",
            if document.is_dirty() { "*" } else { "" },
            document.name()
        );
        if title != self.title {
            context.send_viewport_cmd(ViewportCommand::Title(title.clone()));
            self.title = title;
        }
    }
}

impl eframe::App for App {
    fn ui(&mut self, ui: &mut Ui, frame: &mut eframe::Frame) {
        let context = ui.ctx().clone();
        self.hear_the_world(&context);
        self.view.feed(&context, &mut self.editor);
        self.carry_out_requests(&context);
        let actions = self.view.show(ui, frame, &self.editor);
        if !actions.is_empty() {
            context.request_repaint();
        }
        actions.into_iter().for_each(|action| self.editor.apply(action));
        self.carry_out_requests(&context);
    }
}
