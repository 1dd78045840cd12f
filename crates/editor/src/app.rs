//! One frame after another: it feeds the model with actions, through the window's host.

use egui::{Context, Pos2, Ui};
use sokoforge_engine::Square;

use crate::model::{Action, Editor, WindowRequest};
#[cfg(not(target_family = "wasm"))]
use crate::native::Window;
use crate::view::{View, style};
#[cfg(target_family = "wasm")]
use crate::web::Window;

/// How long the level in view has to stay as it is before slower work on it begins.
const PAUSE_SECONDS: f64 = 0.5;

/// The editor, as eframe runs it.
pub struct App {
    pub(crate) editor: Editor,
    pub(crate) view: View,
    pub(crate) window: Window,
    title: String,
    /// The pause that the model waits for, and the time at which it began to.
    pause: Option<(u64, f64)>,
}

impl App {
    pub(crate) fn in_window(context: &Context, window: Window, editor: Editor) -> Self {
        style::install(context);
        Self { editor, window, view: View::default(), title: String::new(), pause: None }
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
        self.window.apply(&mut self.editor, action);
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

    fn carry_out_requests(&mut self, context: &Context) {
        for request in std::mem::take(&mut self.editor.shell.window_requests) {
            match request {
                WindowRequest::Copy(text) => context.copy_text(text),
                WindowRequest::Paste => self.window.paste(context),
                WindowRequest::Close => self.window.close(context),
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
            self.window.set_title(context, &title);
            self.title = title;
        }
    }
}

impl eframe::App for App {
    #[cfg(target_family = "wasm")]
    fn as_any_mut(&mut self) -> Option<&mut dyn std::any::Any> {
        Some(self)
    }

    /// This is all that runs while the window is minimised or covered.
    fn logic(&mut self, context: &Context, _: &mut eframe::Frame) {
        if self.window.is_closing() {
            return;
        }
        self.window.attend(context, &mut self.editor);
        if self.editor.has_news() {
            self.apply(Action::Poll);
        }
        self.carry_out_requests(context);
    }

    fn ui(&mut self, ui: &mut Ui, frame: &mut eframe::Frame) {
        let context = ui.ctx().clone();
        if !self.window.is_closing() {
            self.window.hear_input(&context, &mut self.editor);
        }
        self.view
            .feed(&context, &mut self.editor, |editor, action| self.window.apply(editor, action));
        self.carry_out_requests(&context);
        let actions = self.view.show(ui, frame, &self.editor);
        if !actions.is_empty() {
            context.request_repaint();
        }
        for action in actions {
            self.apply(action);
        }
        self.time_the_pause(&context);
        if self.editor.has_news() && !self.window.is_closing() {
            context.request_repaint();
        }
        self.carry_out_requests(&context);
        #[cfg(target_family = "wasm")]
        self.window.end_frame(&self.editor);
    }
}
