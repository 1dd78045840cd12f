//! Baselines and reference packs, kept until their files change. An editor asks for its settings
//! far too often to read them each time.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant, SystemTime};

use sokoforge_lint::References;

use crate::project::absolute;
use crate::{BaselineFile, Error, Found, Problem, Project, Projects};

/// Reference packs may be thousands of files, so they are looked at no more often than this.
const REFERENCE_INTERVAL: Duration = Duration::from_secs(2);

#[derive(Debug, Default)]
pub(crate) struct Shelf {
    baselines: HashMap<PathBuf, (Stamp, BaselineFile)>,
    references: HashMap<[Vec<PathBuf>; 2], Shelved>,
}

#[derive(Debug)]
struct Shelved {
    references: Arc<References>,
    stamps: Vec<Stamp>,
    seen: Instant,
}

/// Changes when a file does.
#[derive(Debug, PartialEq, Eq)]
pub struct Stamp {
    path: PathBuf,
    /// Its size, and when it was changed and made. The last tells it from a copy with its times.
    state: Option<(u64, Option<SystemTime>, Option<SystemTime>)>,
}

impl Stamp {
    /// That of whatever is at a path, if anything is.
    pub fn of(path: &Path) -> Self {
        let state = path.metadata().map(|it| (it.len(), it.modified().ok(), it.created().ok()));
        Self { path: path.into(), state: state.ok() }
    }
}

impl Shelf {
    pub(crate) fn baseline(&mut self, path: &Path) -> Result<&BaselineFile, Error> {
        let stamp = Stamp::of(path);
        if self.baselines.get(path).is_none_or(|(known, _)| *known != stamp) {
            self.baselines.insert(path.into(), (stamp, BaselineFile::open(path)?));
        }
        Ok(&self.baselines[path].1)
    }

    pub(crate) fn references(
        &mut self,
        paths: &[PathBuf],
        except: &[PathBuf],
    ) -> Result<Arc<References>, Error> {
        let key = [paths.to_vec(), except.to_vec()];
        let shelved = self.references.get(&key);
        if let Some(shelved) = shelved.filter(|shelved| shelved.seen.elapsed() < REFERENCE_INTERVAL)
        {
            return Ok(Arc::clone(&shelved.references));
        }
        let except: HashSet<PathBuf> = except.iter().map(|path| absolute(path)).collect();
        let found = Projects::only(Project::default()).discover(paths, false);
        let mut found: Vec<Found> = found.into_iter().collect::<Result<_, _>>()?;
        let has_linted =
            found.extract_if(.., |it| except.contains(&absolute(it.path()))).count() > 0;
        let stamps: Vec<Stamp> = found.iter().map(|found| Stamp::of(found.path())).collect();
        let references = match shelved.filter(|shelved| shelved.stamps == stamps) {
            Some(shelved) => Arc::clone(&shelved.references),
            None => Arc::new(read(&found, paths.first().filter(|_| !has_linted))?),
        };
        let shelved = Shelved { references: Arc::clone(&references), stamps, seen: Instant::now() };
        self.references.insert(key, shelved);
        Ok(references)
    }
}

/// A search among no levels would pass every pack, so that is blamed on `root`, if there is one.
fn read(found: &[Found], root: Option<&PathBuf>) -> Result<References, Error> {
    let mut packs = Vec::new();
    for found in found {
        let pack = found.open(None)?.map(|(_, pack)| pack).filter(|pack| !pack.is_empty());
        packs.extend(pack.map(|pack| (found.path().display().to_string(), pack)));
    }
    match root {
        Some(root) if packs.is_empty() => {
            Err(Error::new(root, Problem::Content("there is no level to check against".into())))
        }
        _ => Ok(References::new(packs)),
    }
}
