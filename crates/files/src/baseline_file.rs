use std::path::{Path, PathBuf};

use sokoforge_lint::Baseline;

use crate::project::absolute;
use crate::{Error, PackFile, Problem, write_atomically};

/// A baseline and where it is kept. It lists packs by their paths from its own folder.
#[derive(Clone, Debug)]
pub struct BaselineFile {
    /// What it holds.
    pub baseline: Baseline,
    path: PathBuf,
}

impl BaselineFile {
    /// Reads one.
    pub fn open(path: &Path) -> Result<Self, Error> {
        if !path.exists() {
            let message = "there is no such baseline; `sokoforge lint --write-baseline` makes one";
            return Err(Error::new(path, Problem::Content(message.into())));
        }
        let text = PackFile::open_text(path, None)?;
        let baseline = Baseline::parse(&text)
            .map_err(|error| Error::in_text(path, &text, error.span.start, &error))?;
        Ok(Self { baseline, path: path.into() })
    }

    /// An empty one, whatever is at that path now.
    pub fn create(path: &Path) -> Self {
        Self { baseline: Baseline::default(), path: path.into() }
    }

    /// Writes it.
    pub fn save(&self) -> Result<(), Error> {
        write_atomically(&self.path, self.baseline.to_string().as_bytes())
    }

    /// Where it is kept.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// What it lists a pack under, on any system and from any current folder.
    pub fn name_of(&self, pack: &Path) -> String {
        let (pack, folder) = (absolute(pack), self.folder());
        let shared = pack.iter().zip(&folder).take_while(|(a, b)| a == b).count();
        let up = folder.iter().skip(shared).map(|_| "..".into());
        let down = pack.iter().skip(shared).map(|part| part.to_string_lossy());
        up.chain(down).collect::<Vec<_>>().join("/")
    }

    /// The paths that it lists and that lead to no file any more.
    pub fn missing_packs(&self) -> impl Iterator<Item = &str> {
        let folder = self.folder();
        self.baseline.paths().filter(move |name| !absolute(&folder.join(name)).exists())
    }

    fn folder(&self) -> PathBuf {
        let mut folder = absolute(&self.path);
        folder.pop();
        folder
    }
}
