//! Noticing that a file has changed on disk.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use notify::{RecommendedWatcher, RecursiveMode, Watcher};
use sokoforge_files::SETTINGS_FILE;

#[derive(Default)]
pub(crate) struct Watch {
    path: Option<PathBuf>,
    watcher: Option<RecommendedWatcher>,
    has_news: Arc<AtomicBool>,
}

impl Watch {
    /// Whether the file, or the settings beside it, may have changed since the last call.
    pub(crate) fn has_news(&mut self, path: Option<&Path>, context: &egui::Context) -> bool {
        if self.path.as_deref() != path {
            self.path = path.map(Into::into);
            self.watcher = path.and_then(|path| self.start(path, context.clone()));
        }
        self.has_news.swap(false, Ordering::Relaxed)
    }

    /// It watches the folder, since programs replace a file rather than write into it. Without a
    /// watcher, a change is still found when the window gets the focus, and on saving.
    fn start(&self, path: &Path, context: egui::Context) -> Option<RecommendedWatcher> {
        let (path, has_news) = (
            path.canonicalize().or_else(|_| std::path::absolute(path)).ok()?,
            Arc::clone(&self.has_news),
        );
        let names = [path.file_name()?.to_owned(), SETTINGS_FILE.into()];
        let handler = move |event: notify::Result<notify::Event>| {
            let is_ours = |path: &PathBuf| names.iter().any(|name| path.file_name() == Some(name));
            if event.is_ok_and(|event| !event.kind.is_access() && event.paths.iter().any(is_ours)) {
                // The writer may not be done yet.
                std::thread::sleep(std::time::Duration::from_millis(50));
                has_news.store(true, Ordering::Relaxed);
                context.request_repaint();
            }
        };
        let mut watcher = notify::recommended_watcher(handler).ok()?;
        watcher.watch(path.parent()?, RecursiveMode::NonRecursive).ok().map(|()| watcher)
    }
}
