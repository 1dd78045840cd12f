//! A settings file, laid over those that it extends.

use std::path::{Component, Path, PathBuf};

use sokoforge_lint::{FileIgnore, Rule, Settings, SettingsError};

use crate::patterns::Patterns;
use crate::{Error, Hints, PackFile};

/// The name of the settings file.
pub const SETTINGS_FILE: &str = "sokoforge.toml";

/// The settings that hold for some files.
#[derive(Clone, Debug, Default)]
pub struct Project {
    settings: Settings,
    sources: Vec<PathBuf>,
    include: Option<Patterns>,
    exclude: Option<Patterns>,
    /// Those of `[per-file-ignores]`, and those that extend them.
    ignores: [Vec<Ignore>; 2],
    baseline: Option<PathBuf>,
    against: Vec<PathBuf>,
}

#[derive(Clone, Debug)]
struct Ignore {
    patterns: Patterns,
    is_negated: bool,
    rules: Vec<Rule>,
}

/// One settings file.
struct Layer {
    /// From the root.
    path: PathBuf,
    text: String,
    /// What it says alone.
    own: Settings,
}

impl Layer {
    fn read(path: PathBuf) -> Result<Self, Error> {
        let text = PackFile::open_text(&shown(&path), None)?;
        let mut layer = Self { path, text, own: Settings::default() };
        layer.own = Settings::parse(&layer.text).map_err(|error| layer.wrong(&error))?;
        Ok(layer)
    }

    /// Where a path that it names leads.
    fn resolve(&self, path: &str) -> PathBuf {
        absolute(&self.folder().join(path))
    }

    fn folder(&self) -> &Path {
        self.path.parent().unwrap_or(&self.path)
    }

    fn wrong(&self, error: &SettingsError) -> Error {
        Error::in_text(&shown(&self.path), &self.text, error.span.start, error)
    }

    fn wrong_at(&self, words: &str, why: impl std::fmt::Display) -> Error {
        Error::in_text(&shown(&self.path), &self.text, self.text.find(words).unwrap_or(0), why)
    }

    fn patterns<'a>(
        &self,
        lines: impl IntoIterator<Item = &'a str>,
        root: &Path,
    ) -> Result<Patterns, Error> {
        Patterns::new(lines, &[self.folder().into(), root.into()])
            .map_err(|(pattern, error)| self.wrong_at(pattern, error))
    }

    fn ignores(&self, ignores: &[FileIgnore], root: &Path) -> Result<Vec<Ignore>, Error> {
        let compiled = |FileIgnore { pattern, rules, .. }: &FileIgnore| {
            let others = pattern.strip_prefix('!');
            let patterns = self.patterns([others.unwrap_or(pattern)], root)?;
            Ok(Ignore { patterns, is_negated: others.is_some(), rules: rules.clone() })
        };
        ignores.iter().map(compiled).collect()
    }
}

/// A file and those that it extends, in that order.
fn layers(file: &Path) -> Result<Vec<Layer>, Error> {
    let (mut layers, mut last) = (Vec::<Layer>::new(), Layer::read(absolute(file))?);
    while let Some(written) = last.own.extend.clone() {
        let mut path = last.resolve(&written);
        if path.is_dir() {
            path.push(SETTINGS_FILE);
        }
        let chain = || layers.iter().chain([&last]).map(|layer| &layer.path);
        if chain().any(|earlier| same_file::is_same_file(earlier, &path).unwrap_or(false)) {
            let names: Vec<String> =
                chain().chain([&path]).map(|path| shown(path).display().to_string()).collect();
            return Err(
                last.wrong_at(&written, format!("extend makes a cycle: {}", names.join(" → ")))
            );
        }
        let next = Layer::read(path).map_err(|error| match error.location {
            Some(_) => error,
            None => last.wrong_at(&written, format!("cannot extend {error}")),
        })?;
        layers.push(std::mem::replace(&mut last, next));
    }
    layers.push(last);
    Ok(layers)
}

impl Project {
    /// `root` is what patterns are relative to for files outside the folder of their own file.
    pub(crate) fn read(file: &Path, root: &Path) -> Result<Self, Error> {
        let mut project = Self::default();
        for layer in layers(file)?.iter().rev() {
            project.overlay(layer, root)?;
        }
        Ok(project)
    }

    fn overlay(&mut self, layer: &Layer, root: &Path) -> Result<(), Error> {
        let own = &layer.own;
        self.settings =
            self.settings.clone().overlaid(&layer.text).map_err(|it| layer.wrong(&it))?;
        self.sources.push(layer.path.clone());
        if let Some(include) = &own.include {
            self.include = Some(layer.patterns(include.iter().map(String::as_str), root)?);
        }
        if own.exclude == self.settings.exclude {
            self.exclude = Some(layer.patterns(own.exclude.iter().map(String::as_str), root)?);
        }
        if let Some(ignores) = &own.per_file_ignores {
            self.ignores[0] = layer.ignores(ignores, root)?;
        }
        self.ignores[1].extend(layer.ignores(&own.extend_per_file_ignores, root)?);
        if let Some(baseline) = &own.baseline {
            self.baseline = Some(shown(&layer.resolve(baseline)));
        }
        if let Some(skin) = own.skin.as_ref().and_then(|path| path.to_str()) {
            self.settings.skin = Some(layer.resolve(skin));
        }
        if let Some(against) = &own.against {
            self.against = against.iter().map(|path| shown(&layer.resolve(path))).collect();
        }
        Ok(())
    }

    /// The settings that all its files share. [`Projects::settings_of`](crate::Projects::settings_of)
    /// gives those of one.
    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// Some hints, with its legend for maps if they have none.
    pub fn completing<'a>(&'a self, hints: Hints<'a>) -> Hints<'a> {
        Hints { legend: hints.legend.or(self.settings.map_legend.as_ref()), ..hints }
    }

    /// The files that it was read from.
    pub fn sources(&self) -> &[PathBuf] {
        &self.sources
    }

    /// Where its baseline is.
    pub fn baseline(&self) -> Option<&Path> {
        self.baseline.as_deref()
    }

    /// Where its reference packs are.
    pub fn against(&self) -> &[PathBuf] {
        &self.against
    }

    /// Whether a file lies among those.
    pub fn is_reference(&self, file: &Path) -> bool {
        self.against.iter().any(|root| absolute(file).starts_with(absolute(root)))
    }

    /// Switches the rules off that `[per-file-ignores]` names for a file.
    pub fn apply_ignores(&self, file: &Path, settings: &mut Settings) {
        for Ignore { patterns, is_negated, rules } in self.ignores.iter().flatten() {
            if patterns.matches(file) != *is_negated {
                for &rule in rules {
                    settings.set_severity(rule, None);
                }
            }
        }
    }

    /// Whether `exclude` matches a file, or a folder above it.
    pub fn excludes(&self, file: &Path) -> bool {
        self.exclude.as_ref().is_some_and(|patterns| patterns.matches(file))
    }

    /// Whether `include` matches a file. `None` if it is not set.
    pub(crate) fn includes(&self, file: &Path) -> Option<bool> {
        self.include.as_ref().map(|patterns| patterns.matches(file))
    }

    /// The last part of the `include` pattern that matches a file itself, and not a folder above it.
    pub(crate) fn included_as(&self, file: &Path) -> Option<&str> {
        self.include.as_ref()?.matching(file)
    }
}

/// A path from the root with no `..` in it. Links stay, so a linked pack has the settings of the
/// place it is linked into.
pub(crate) fn absolute(path: &Path) -> PathBuf {
    let mut clean = PathBuf::new();
    for part in std::path::absolute(path).unwrap_or_else(|_| path.into()).components() {
        if part == Component::ParentDir { _ = clean.pop() } else { clean.push(part) }
    }
    clean
}

/// An absolute path as messages show it: from the current folder, if it lies in that.
fn shown(path: &Path) -> PathBuf {
    match path.strip_prefix(std::env::current_dir().unwrap_or_default()) {
        Ok(inner) if inner == Path::new("") => ".".into(),
        Ok(inner) => inner.into(),
        Err(_) => path.into(),
    }
}
