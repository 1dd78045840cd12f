//! The tile art that a command draws with.

use std::path::{Path, PathBuf};

use anyhow::Context;
use sokoforge_files::{Projects, read_file};
use sokoforge_render::Skin;

#[derive(Default, clap::Args)]
pub(crate) struct SkinChoice {
    /// Draw with this skin, a picture in the format of YASC and JSoko [default: the setting `skin`]
    #[arg(long, value_name = "FILE")]
    skin: Option<PathBuf>,
    /// Draw with Sokoforge's own tiles, whatever the settings say
    #[arg(long, conflicts_with = "skin")]
    no_skin: bool,
}

impl SkinChoice {
    pub(crate) fn is_named(&self) -> bool {
        self.skin.is_some()
    }

    /// The file that is named, or else that of the settings which hold for a pack or a folder.
    pub(crate) fn path(&self, pack: &Path) -> anyhow::Result<Option<PathBuf>> {
        if self.is_named() || self.no_skin {
            return Ok(self.skin.clone());
        }
        let inside = if pack.is_dir() { pack.join("-") } else { pack.into() };
        Ok(Projects::default().of(&inside)?.settings().skin.clone())
    }

    pub(crate) fn load(&self, pack: &Path) -> anyhow::Result<Option<Skin>> {
        let skin = self.path(pack)?.as_deref().map(read).transpose();
        if self.is_named() { skin } else { skin.context("the setting skin") }
    }
}

fn read(path: &Path) -> anyhow::Result<Skin> {
    Skin::read(&read_file(path)?).with_context(|| path.display().to_string())
}
