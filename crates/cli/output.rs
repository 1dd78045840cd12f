//! The file that a command writes a pack to.

use std::path::Path;

use anyhow::{Context, bail, ensure};
use sokoforge_export::Spoilers;
use sokoforge_files::{Encoding, PackFile, write_atomically};
use sokoforge_format::{Pack, Target};

use crate::console::Console;
use crate::inputs;

pub(crate) struct Output<'a> {
    path: &'a Path,
    /// For a page, the syntax that it is made from.
    pub(crate) target: Target,
    /// Set if it is a playable page.
    page: Option<Spoilers>,
}

impl<'a> Output<'a> {
    /// `-` is standard output. Call it before the work, so that a wrong name is refused at once.
    pub(crate) fn new(path: &'a Path, force: bool) -> anyhow::Result<Self> {
        if inputs::is_stdin(path) {
            return Ok(Self { path, target: Target::Sok, page: None });
        }
        if sokoforge_export::is_page(path) {
            return Ok(Self {
                page: Some(Spoilers::Without),
                ..Self::file(path, Target::Sok, force)?
            });
        }
        let name = path.display();
        let Some(target) = Target::of_extension(&extension(path)) else {
            bail!(
                "{name}: the format is not known; end the name in .xsb, .sok, .txt, .slc, .json or .html"
            );
        };
        Self::file(path, target, force)
    }

    /// The same for text in a game's own notation, whose files may have any extension.
    pub(crate) fn plain_text(path: &'a Path, force: bool) -> anyhow::Result<Self> {
        if inputs::is_stdin(path) {
            return Self::new(path, force);
        }
        let is_plain = Target::of_extension(&extension(path)).is_none_or(|it| it == Target::Sok);
        ensure!(
            is_plain && !sokoforge_export::is_page(path),
            "{}: a legend is written as plain text, such as .txt",
            path.display()
        );
        Self::file(path, Target::Sok, force)
    }

    fn file(path: &'a Path, target: Target, force: bool) -> anyhow::Result<Self> {
        ensure_free(path, force)?;
        let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
        ensure!(folder.is_none_or(Path::is_dir), "{}: there is no such folder", path.display());
        Ok(Self { path, target, page: None })
    }

    /// For `--with-solutions`.
    pub(crate) fn with_solutions(mut self, is_asked: bool) -> anyhow::Result<Self> {
        if is_asked {
            ensure!(
                self.page.is_some(),
                "--with-solutions is for an .html page; a pack keeps them"
            );
            self.page = Some(Spoilers::With);
        }
        Ok(self)
    }

    pub(crate) fn is_piped(&self) -> bool {
        inputs::is_stdin(self.path)
    }

    /// For text that is in the target's syntax. Returns what a page does not hold.
    pub(crate) fn write(&self, text: &str, console: &mut Console) -> anyhow::Result<Vec<String>> {
        if self.is_piped() {
            console.file(text, text.as_bytes());
        } else if let Some(spoilers) = self.page {
            let name = self.path.file_stem().unwrap_or_default().to_string_lossy();
            let page = sokoforge_export::page(&Pack::parse(text), &name, spoilers)
                .with_context(|| self.path.display().to_string())?;
            write_atomically(self.path, page.html.as_bytes())?;
            return Ok(page.warnings);
        } else {
            PackFile::create(self.path, Encoding::UTF_8).save(text)?;
        }
        Ok(Vec::new())
    }

    /// For a pack in plain text, which is converted if the target is another. Returns what that does
    /// not hold.
    pub(crate) fn write_text_pack(
        &self,
        pack: &Pack,
        console: &mut Console,
    ) -> anyhow::Result<Vec<String>> {
        if self.target == Target::Sok {
            return self.write(pack.text(), console);
        }
        let converted = pack.convert(self.target.into())?;
        self.write(converted.pack.text(), console)?;
        Ok(converted.warnings)
    }
}

/// Refuses a name that is taken, even by a link that leads nowhere.
pub(crate) fn ensure_free(path: &Path, force: bool) -> anyhow::Result<()> {
    ensure!(
        force || path.symlink_metadata().is_err(),
        "{}: the file exists; pass --force to overwrite it",
        path.display()
    );
    Ok(())
}

pub(crate) fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}
