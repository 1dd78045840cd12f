//! The file that a command writes a pack to.

use std::path::Path;

use anyhow::{Context, bail, ensure};
use sokoforge_export::{Spoilers, Tileset};
use sokoforge_files::{Encoding, PackFile, add_beside, ensure_no_foreign_map, write_atomically};
use sokoforge_format::{Pack, Target, has_map_extension};
use sokoforge_render::{Skin, Theme};

use crate::console::Console;
use crate::inputs;
use crate::skin::SkinChoice;

pub(crate) struct Output<'a> {
    path: &'a Path,
    /// For a page or a map, the syntax that it is made from.
    pub(crate) target: Target,
    kind: Kind,
}

#[derive(Clone)]
enum Kind {
    Pack,
    Page(Spoilers, Option<Skin>),
    Map(Tileset),
}

impl<'a> Output<'a> {
    /// `-` is standard output. Call it before the work, so that a wrong name is refused at once.
    pub(crate) fn new(path: &'a Path, force: bool) -> anyhow::Result<Self> {
        Self::drawn(path, force, &SkinChoice::default(), path)
    }

    /// The same for a command that takes a skin. Its default is that of the settings for `source`.
    pub(crate) fn drawn(
        path: &'a Path,
        force: bool,
        skin: &SkinChoice,
        source: &Path,
    ) -> anyhow::Result<Self> {
        let output = Self::of_kind(path, skin, source)?;
        if output.is_piped() { Ok(output) } else { output.checked(force) }
    }

    /// For files of some extension that are yet to be named, with [`Self::at`].
    pub(crate) fn of_kind(
        path: &'a Path,
        skin: &SkinChoice,
        source: &Path,
    ) -> anyhow::Result<Self> {
        let (mut target, mut kind) = (Target::Sok, Kind::Pack);
        if sokoforge_export::is_page(path) {
            kind = Kind::Page(Spoilers::Without, skin.load(source)?);
        } else if has_map_extension(path) {
            kind = Kind::Map(Tileset::new(&Theme::LIGHT.with_skin(skin.load(source)?)));
        } else if skin.is_named() {
            bail!("--skin is for an .html page or a .tmx or .tmj map; a pack has no pictures");
        } else if !inputs::is_stdin(path) {
            target = Target::of_extension(&extension(path)).with_context(|| {
                let known = ".xsb, .sok, .txt, .slc, .json, .html, .tmx or .tmj";
                format!("{}: the format is not known; end the name in {known}", path.display())
            })?;
        }
        Ok(Self { path, target, kind })
    }

    /// Another file of the same kind.
    pub(crate) fn at<'b>(&self, path: &'b Path) -> Output<'b> {
        Output { path, target: self.target, kind: self.kind.clone() }
    }

    /// The same for text in a game's own notation, whose files may have any extension.
    pub(crate) fn plain_text(path: &'a Path, force: bool) -> anyhow::Result<Self> {
        if inputs::is_stdin(path) {
            return Self::new(path, force);
        }
        let is_plain = Target::of_extension(&extension(path)).is_none_or(|it| it == Target::Sok);
        ensure!(
            is_plain && !sokoforge_export::is_page(path) && !has_map_extension(path),
            "{}: a legend is written as plain text, such as .txt",
            path.display()
        );
        Self { path, target: Target::Sok, kind: Kind::Pack }.checked(force)
    }

    fn checked(self, force: bool) -> anyhow::Result<Self> {
        ensure_free(self.path, force)?;
        let folder = self.path.parent().filter(|folder| !folder.as_os_str().is_empty());
        ensure!(
            folder.is_none_or(Path::is_dir),
            "{}: there is no such folder",
            self.path.display()
        );
        Ok(self)
    }

    /// For `--with-solutions`.
    pub(crate) fn with_solutions(mut self, is_asked: bool) -> anyhow::Result<Self> {
        if is_asked {
            let Kind::Page(spoilers, _) = &mut self.kind else {
                bail!("--with-solutions is for an .html page; a pack keeps them");
            };
            *spoilers = Spoilers::With;
        }
        Ok(self)
    }

    pub(crate) fn is_piped(&self) -> bool {
        inputs::is_stdin(self.path)
    }

    /// For text that is in the target's syntax. Returns what a page or a map does not hold.
    pub(crate) fn write(&self, text: &str, console: &mut Console) -> anyhow::Result<Vec<String>> {
        let named = || self.path.display().to_string();
        match &self.kind {
            Kind::Pack if self.is_piped() => console.file(text, text.as_bytes()),
            Kind::Pack => PackFile::create(self.path, Encoding::UTF_8).save(text)?,
            Kind::Page(spoilers, skin) => {
                let name = self.path.file_stem().unwrap_or_default().to_string_lossy();
                let page =
                    sokoforge_export::page(&Pack::parse(text), &name, *spoilers, skin.as_ref())
                        .with_context(named)?;
                write_atomically(self.path, page.html.as_bytes())?;
                return Ok(page.warnings);
            }
            Kind::Map(tileset) => {
                let map = sokoforge_export::map(&Pack::parse(text), self.path, tileset)
                    .with_context(named)?;
                add_beside(self.path, &tileset.file_name, &tileset.png)?;
                write_atomically(self.path, map.text.as_bytes())?;
                return Ok(map.warnings);
            }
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

/// Refuses a name that is taken, even by a link that leads nowhere. Nothing frees that of someone's map.
pub(crate) fn ensure_free(path: &Path, force: bool) -> anyhow::Result<()> {
    ensure_no_foreign_map(path)?;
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
