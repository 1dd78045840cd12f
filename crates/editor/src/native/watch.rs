//! Noticing that a pack, or its settings, have changed on disk.
//!
//! It looks at paths in turn, since notify fails the tests below. With the system's notifications it
//! follows a folder and not its path, and so hears no more once that is removed and made again. Neither
//! that watcher nor its polling one takes a path that does not exist yet, as settings may not.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::Duration;

use sokoforge_files::{Projects, SETTINGS_FILE, Stamp};

const INTERVAL: Duration = Duration::from_millis(150);

/// Watches one pack, until it is dropped.
pub(crate) struct Watch {
    path: PathBuf,
    news: Receiver<()>,
    /// Dropping it ends the thread.
    _alive: Sender<()>,
}

impl Watch {
    /// `wake` is called from another thread when there is news.
    pub(crate) fn start(path: &Path, wake: impl Fn() + Send + 'static) -> Self {
        let ((alive, ended), (report, news)) = (mpsc::channel(), mpsc::channel());
        let mut lookout = Lookout::new(path);
        std::thread::spawn(move || {
            while ended.recv_timeout(INTERVAL) == Err(RecvTimeoutError::Timeout) {
                if lookout.sees_change() && report.send(()).is_ok() {
                    wake();
                }
            }
        });
        Self { path: path.into(), news, _alive: alive }
    }

    pub(crate) fn path(&self) -> &Path {
        &self.path
    }

    /// Whether anything may have changed since the last call.
    pub(crate) fn has_news(&self) -> bool {
        self.news.try_iter().count() > 0
    }
}

struct Lookout {
    /// The pack, each place where its settings can be, and each file that they have named.
    paths: Vec<PathBuf>,
    seen: Vec<Stamp>,
    is_changing: bool,
}

impl Lookout {
    fn new(pack: &Path) -> Self {
        let mut paths = vec![pack.to_owned()];
        paths.extend(pack.ancestors().skip(1).map(|folder| folder.join(SETTINGS_FILE)));
        let mut lookout = Self { seen: stamps(&paths), paths, is_changing: false };
        lookout.follow_settings();
        lookout
    }

    /// No path is dropped: settings that are broken for now may be mended in any of them.
    fn follow_settings(&mut self) {
        let Ok(project) = Projects::default().of(&self.paths[0]) else { return };
        let named = project.sources().iter().chain(project.against()).map(PathBuf::as_path);
        for path in named.chain(project.baseline()) {
            if !self.paths.iter().any(|known| known == path) {
                self.seen.push(Stamp::of(path));
                self.paths.push(path.into());
            }
        }
    }

    /// A change counts once two looks agree, since its writer may not be done before.
    fn sees_change(&mut self) -> bool {
        let stamps = stamps(&self.paths);
        let was_changing = self.is_changing;
        self.is_changing = stamps != self.seen;
        self.seen = stamps;
        let has_settled = was_changing && !self.is_changing;
        if has_settled {
            self.follow_settings();
        }
        has_settled
    }
}

fn stamps(paths: &[PathBuf]) -> Vec<Stamp> {
    paths.iter().map(|path| Stamp::of(path)).collect()
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    #[track_caller]
    fn assert_one_change(lookout: &mut Lookout) {
        assert_eq!([(); 3].map(|()| lookout.sees_change()), [false, true, false]);
    }

    fn write(path: &Path, text: &str) {
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }

    #[test]
    fn the_path_is_followed_whatever_becomes_of_its_folders() {
        let root = tempfile::tempdir().unwrap();
        let (outer, pack) = (root.path().join("outer"), root.path().join("outer/inner/a.xsb"));
        write(&pack, "1");
        let lookout = &mut Lookout::new(&pack);

        fs::remove_dir_all(&outer).unwrap();
        assert_one_change(lookout);
        write(&pack, "22");
        assert_one_change(lookout);

        fs::rename(&outer, root.path().join("old")).unwrap();
        write(&pack, "333");
        assert_one_change(lookout);
        write(&pack, "4444");
        assert_one_change(lookout);
    }

    #[test]
    fn settings_in_any_folder_above_count_and_other_files_do_not() {
        let root = tempfile::tempdir().unwrap();
        let lookout = &mut Lookout::new(&root.path().join("inner/a.xsb"));
        write(&root.path().join("inner/b.xsb"), "1");
        assert!(!lookout.sees_change() && !lookout.sees_change());
        write(&root.path().join(SETTINGS_FILE), "");
        assert_one_change(lookout);
    }

    #[test]
    fn files_that_the_settings_name_count() {
        let root = tempfile::tempdir().unwrap();
        let lookout = &mut Lookout::new(&root.path().join("a.xsb"));
        write(&root.path().join("house.toml"), "baseline = 'known.toml'");
        write(&root.path().join(SETTINGS_FILE), "extend = 'house.toml'");
        assert_one_change(lookout);
        for name in ["known.toml", "house.toml"] {
            write(&root.path().join(name), "");
            assert_one_change(lookout);
        }
    }

    #[cfg(unix)]
    #[test]
    fn a_link_is_followed_to_where_it_points_now() {
        let root = tempfile::tempdir().unwrap();
        let [link, first, second] = ["link", "first", "second"].map(|name| root.path().join(name));
        write(&first, "1");
        std::os::unix::fs::symlink(&first, &link).unwrap();
        let lookout = &mut Lookout::new(&link);

        write(&second, "22");
        fs::remove_file(&link).unwrap();
        std::os::unix::fs::symlink(&second, &link).unwrap();
        assert_one_change(lookout);
        write(&second, "333");
        assert_one_change(lookout);
    }
}
