//! The desktop's window around the editor: its title, its closing, and what happens to its file.

use std::path::{Path, PathBuf};

use egui::{Context, UserAttentionType, ViewportCommand};

use super::watch::Watch;
use super::{Host, disk};
use crate::App;
use crate::model::{Action, Editor, FileCommand};

pub(crate) struct Window {
    host: Host,
    watch: Option<Watch>,
    /// Whether the model has agreed to close, after which nothing is to keep the window open.
    is_closing: bool,
}

/// Opens the window, and returns when it is closed.
pub fn run(path: Option<PathBuf>, skin: Option<PathBuf>) -> eframe::Result {
    let viewport = egui::ViewportBuilder::default()
        .with_app_id("sokoforge-editor")
        .with_inner_size([1200.0, 760.0])
        .with_min_inner_size([640.0, 400.0]);
    let icon =
        eframe::icon_data::from_png_bytes(include_bytes!("../../assets/sokoforge-editor.png"))
            .unwrap_or_default();
    let options = eframe::NativeOptions {
        viewport: viewport.with_icon(icon),
        // The default menu's Cmd+Q ends the program without asking. Without it, the keys are ours.
        #[cfg(target_os = "macos")]
        event_loop_builder: Some(Box::new(|builder| {
            winit::platform::macos::EventLoopBuilderExtMacOS::with_default_menu(builder, false);
        })),
        ..Default::default()
    };
    let home = dirs::data_local_dir().map(|folder| folder.join("sokoforge"));
    eframe::run_native(
        "Sokoforge",
        options,
        Box::new(move |creation| {
            let mut app = App::new(&creation.egui_ctx, path.as_deref(), home.as_deref());
            if let Some(skin) = skin {
                app.window.apply(&mut app.editor, Action::UseSkin(skin));
            }
            Ok(Box::new(app))
        }),
    )
}

impl App {
    /// `home` is the folder for preferences and unsaved work.
    pub fn new(context: &Context, path: Option<&Path>, home: Option<&Path>) -> Self {
        let waker = context.clone();
        let (host, editor) = Host::start(path, home, move || waker.request_repaint());
        Self::in_window(context, Window { host, watch: None, is_closing: false }, editor)
    }
}

impl Window {
    pub(crate) fn apply(&mut self, editor: &mut Editor, action: Action) {
        self.host.apply(editor, action);
    }

    pub(crate) fn is_closing(&self) -> bool {
        self.is_closing
    }

    pub(crate) fn close(&mut self, context: &Context) {
        self.is_closing = true;
        context.send_viewport_cmd(ViewportCommand::Close);
    }

    pub(crate) fn paste(&self, context: &Context) {
        context.send_viewport_cmd(ViewportCommand::RequestPaste);
    }

    pub(crate) fn set_title(&self, context: &Context, title: &str) {
        context.send_viewport_cmd(ViewportCommand::Title(title.into()));
    }

    /// This runs also while the window is minimised or covered.
    pub(crate) fn attend(&mut self, context: &Context, editor: &mut Editor) {
        let path = editor.document.path();
        let is_another = self.watch.as_ref().map(Watch::path) != path;
        if is_another {
            let waker = context.clone();
            self.watch = path.map(|path| Watch::start(path, move || waker.request_repaint()));
        }
        // The file may have changed between being read and being watched.
        if self.watch.as_ref().is_some_and(|watch| watch.has_news() || is_another) {
            self.apply(editor, Action::CheckDisk);
        }
        if context.input(|input| input.viewport().close_requested()) {
            self.guard_closing(context, editor);
        }
    }

    /// Not for [`Self::attend`]: while the window is hidden, the input stays that of the last frame.
    pub(crate) fn hear_input(&mut self, context: &Context, editor: &mut Editor) {
        if context.input(|input| input.events.contains(&egui::Event::WindowFocused(true))) {
            self.apply(editor, Action::CheckDisk);
        }
        let dropped: Vec<PathBuf> = context
            .input(|input| input.raw.dropped_files.iter().map(|it| it.path().to_owned()).collect());
        if let Some(action) = disk::dropped(&dropped, &editor.document) {
            self.apply(editor, action);
        }
    }

    /// Keeps the window open over unsaved work, and brings it up so that the question is seen.
    fn guard_closing(&mut self, context: &Context, editor: &mut Editor) {
        // The file may have been deleted since the watch last looked.
        self.apply(editor, Action::CheckDisk);
        if !editor.document.is_dirty() {
            return;
        }
        self.apply(editor, FileCommand::Quit.into());
        context.send_viewport_cmd(ViewportCommand::CancelClose);
        context.send_viewport_cmd(ViewportCommand::Minimized(false));
        context.send_viewport_cmd(ViewportCommand::Focus);
        if !context.input(|input| input.raw.focused) {
            // Wayland lets no window raise itself.
            let attention = UserAttentionType::Informational;
            context.send_viewport_cmd(ViewportCommand::RequestUserAttention(attention));
        }
    }
}
