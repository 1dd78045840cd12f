//! The system's file dialog. It is open beside the window, which goes on running.

use std::path::{Path, PathBuf};
use std::pin::Pin;
use std::sync::Arc;
use std::task::{Context, Poll, Wake, Waker};

use rfd::{AsyncFileDialog, FileHandle};

pub(crate) struct SystemDialog(Pin<Box<dyn Future<Output = Option<FileHandle>>>>);

impl SystemDialog {
    pub(crate) fn open(parent: &eframe::Frame, title: &str, folder: &Path) -> Self {
        Self::awaiting(dialog(parent, title, folder).pick_file())
    }

    pub(crate) fn save(parent: &eframe::Frame, title: &str, folder: &Path, name: &str) -> Self {
        Self::awaiting(dialog(parent, title, folder).set_file_name(name).save_file())
    }

    pub(crate) fn awaiting(choice: impl Future<Output = Option<FileHandle>> + 'static) -> Self {
        Self(Box::pin(choice))
    }

    /// The window is repainted when the choice is made. Cancel gives `None`, and so does a desktop
    /// without a dialog: nothing tells the two apart.
    pub(crate) fn poll(&mut self, window: &egui::Context) -> Poll<Option<PathBuf>> {
        let waker = Waker::from(Arc::new(Repaint(window.clone())));
        let choice = self.0.as_mut().poll(&mut Context::from_waker(&waker));
        choice.map(|file| file.map(PathBuf::from))
    }
}

fn dialog(parent: &eframe::Frame, title: &str, folder: &Path) -> AsyncFileDialog {
    AsyncFileDialog::new().set_parent(parent).set_title(title).set_directory(folder)
}

struct Repaint(egui::Context);

impl Wake for Repaint {
    fn wake(self: Arc<Self>) {
        self.0.request_repaint();
    }
}
