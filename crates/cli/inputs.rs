//! From paths on the command line to packs, and back to files.

use std::fmt::Display;
use std::io::Read;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use anyhow::Context;
use rayon::prelude::*;
use sokoforge_files::{Encoding, Hints, PackFile, Problem, Project, Projects};
use sokoforge_format::{Entry, Legend, Pack, Syntax, has_map_extension};

use crate::console::Console;
use crate::escape::{defuse, is_unprintable, printable};
use crate::failure::Failure;

pub(crate) struct Loaded {
    /// The path as results show it.
    pub(crate) name: String,
    pub(crate) file: PackFile,
    pub(crate) pack: Pack,
    pub(crate) project: Arc<Project>,
    pub(crate) is_stdin: bool,
}

#[derive(Default)]
pub(crate) struct Selection<'a> {
    pub(crate) stdin_name: Option<&'a Path>,
    pub(crate) filters: Filters,
    /// Whether standard input is to come out again, changed or not.
    pub(crate) is_filter: bool,
}

#[derive(Clone, Copy, Default, clap::Args)]
pub(crate) struct Filters {
    /// Apply `exclude` to files that are named, too
    #[arg(long)]
    force_exclude: bool,
    /// Pass over named files that are excluded, not included or no packs, as in a directory
    #[arg(long)]
    only_packs: bool,
}

impl Filters {
    pub(crate) fn can_drop_named(self) -> bool {
        self.force_exclude || self.only_packs
    }
}

#[derive(Default, clap::Args)]
pub(crate) struct Saving {
    /// Save as UTF-8 where the file's own encoding cannot keep the text exactly
    #[arg(long)]
    utf8: bool,
}

/// What `--encoding` and `--from-legend` have named, for every file that the command reads.
static NAMED: OnceLock<(Option<Encoding>, Option<Legend>)> = OnceLock::new();

pub(crate) fn name(encoding: Option<Encoding>, legend: Option<Legend>) {
    NAMED.get_or_init(|| (encoding, legend));
}

fn encoding() -> Option<Encoding> {
    NAMED.get()?.0
}

pub(crate) fn legend() -> Option<&'static Legend> {
    NAMED.get()?.1.as_ref()
}

fn hints() -> Hints<'static> {
    Hints { encoding: encoding(), legend: legend(), companions: None }
}

pub(crate) fn is_stdin(path: &Path) -> bool {
    path == Path::new("-")
}

/// Reads every pack that some paths stand for, and reports those that cannot be read. No path means
/// the current directory.
pub(crate) fn load(
    paths: &[PathBuf],
    selection: &Selection<'_>,
    console: &mut Console,
) -> Vec<Loaded> {
    load_under(&mut Projects::default(), paths, selection, console)
}

/// The same, with the settings that `projects` finds.
pub(crate) fn load_under(
    projects: &mut Projects,
    paths: &[PathBuf],
    selection: &Selection<'_>,
    console: &mut Console,
) -> Vec<Loaded> {
    let mut files: Vec<PathBuf> = paths.iter().filter(|path| !is_stdin(path)).cloned().collect();
    let reads_stdin =
        files.len() < paths.len() || (paths.is_empty() && selection.stdin_name.is_some());
    if paths.is_empty() && !reads_stdin {
        files.push(".".into());
    }
    let mut results = Vec::new();
    if reads_stdin {
        results.push(read_stdin(projects, selection, console));
    }
    let open = |found: sokoforge_files::Found| {
        let loaded = |(file, pack)| Loaded {
            name: found.path().display().to_string(),
            file,
            pack,
            project: Arc::clone(found.project()),
            is_stdin: false,
        };
        Ok(found.open(hints())?.map(loaded))
    };
    let found = if selection.filters.only_packs {
        projects.discover_only_packs(&files)
    } else {
        projects.discover(&files, selection.filters.force_exclude)
    };
    results.par_extend(found.into_par_iter().map(|found| found.and_then(open)));
    let mut loaded = Vec::new();
    for result in results {
        match result {
            Ok(file) => loaded.extend(file),
            Err(error) => console.record(Failure::unreadable(&error)),
        }
    }
    for Loaded { name, file, pack, .. } in &loaded {
        if !file.encoding().is_exact() && pack.text().contains(char::REPLACEMENT_CHARACTER) {
            console.warn(format!("{name}: some bytes are not valid {}", file.encoding().name()));
        }
    }
    // A hook may pass only files that are left out, and that is no failure.
    let is_all_excluded =
        selection.filters.can_drop_named() && files.iter().all(|path| !path.is_dir());
    if loaded.is_empty() && !console.has_failed() && !is_all_excluded {
        console
            .fail("nothing to check: no .xsb, .sok, .slc or .txt pack and no Tiled map was found");
    }
    loaded
}

fn read_stdin(
    projects: &mut Projects,
    selection: &Selection<'_>,
    console: &mut Console,
) -> Result<Option<Loaded>, sokoforge_files::Error> {
    let path = selection.stdin_name.unwrap_or(Path::new("-"));
    let project = projects.of(path)?;
    if selection.filters.can_drop_named() && project.excludes(path) {
        let mut bytes = Vec::new();
        match std::io::stdin().read_to_end(&mut bytes) {
            Err(error) => console.fail(format!("{}: {error}", path.display())),
            // A text editor puts the output in place of its buffer.
            Ok(_) if selection.is_filter => {
                console.file(&String::from_utf8_lossy(&bytes), &bytes);
                console.report_to_stderr();
            }
            Ok(_) => {}
        }
        return Ok(None);
    }
    let (file, pack) = PackFile::read(path, std::io::stdin().lock(), project.completing(hints()))?;
    Ok(Some(Loaded { name: path.display().to_string(), file, pack, project, is_stdin: true }))
}

/// Reads a file, or standard input, as text.
pub(crate) fn text(path: &Path) -> Result<String, sokoforge_files::Error> {
    if is_stdin(path) {
        PackFile::read_text(path, std::io::stdin().lock(), encoding())
    } else {
        PackFile::open_text(path, encoding())
    }
}

/// Reads a file, or standard input, as a pack.
pub(crate) fn read(path: &Path) -> Result<(PackFile, Pack), sokoforge_files::Error> {
    // Only a map needs the settings, so broken ones do not stand in the way of a pack.
    let project = match Projects::default().of(path) {
        Err(error) if has_map_extension(path) => return Err(error),
        project => project.unwrap_or_default(),
    };
    if is_stdin(path) {
        PackFile::read(path, std::io::stdin().lock(), project.completing(hints()))
    } else {
        PackFile::open(path, project.completing(hints()))
    }
}

/// Refuses a map that is not clear, since a copy of its level would not show the doubt.
pub(crate) fn ensure_clear(name: impl Display, pack: &Pack) -> anyhow::Result<()> {
    let Some(entry) = pack.entry(0).filter(|_| pack.syntax() == Syntax::Map) else { return Ok(()) };
    let doubts = entry.board().doubts();
    let advice = "mend that in Tiled, or say what its tiles mean with --from-legend";
    anyhow::ensure!(doubts.is_empty(), "{name}: {}; {advice}", doubts.join("; "));
    Ok(())
}

/// Reads the one pack that a command works on.
pub(crate) fn open(path: &Path) -> anyhow::Result<(PackFile, Pack)> {
    let (file, pack) =
        read(path).map_err(|error| anyhow::anyhow!(Failure::unreadable(&error).to_string()))?;
    anyhow::ensure!(!pack.is_empty(), "{}: the file has no level", path.display());
    Ok((file, pack))
}

/// The level with a number from the command line.
pub(crate) fn level(pack: &Pack, path: &Path, number: NonZeroUsize) -> anyhow::Result<Entry> {
    pack.entry(number.get() - 1).with_context(|| {
        format!("{}: there is no level {number}; the pack has {}", path.display(), pack.len())
    })
}

/// Says why a save failed, and what would help.
pub(crate) fn report_unsaved(error: sokoforge_files::Error, console: &mut Console) {
    let mut failure = Failure::unsaved(&error);
    if matches!(error.problem, Problem::Inexact(_)) {
        failure.reason += "; pass --utf8 to save it as UTF-8";
    }
    console.record(failure);
}

impl Loaded {
    /// Saves the pack's text. What came from standard input goes to standard output.
    pub(crate) fn save(&mut self, saving: &Saving, console: &mut Console) -> bool {
        let Err(error) = self.try_save(saving, console) else { return true };
        report_unsaved(error, console);
        false
    }

    /// The same, but a failure is left to the caller.
    pub(crate) fn try_save(
        &mut self,
        saving: &Saving,
        console: &mut Console,
    ) -> Result<(), sokoforge_files::Error> {
        if saving.utf8 && self.file.encode(self.pack.text()).is_err() {
            self.file.set_encoding(Encoding::UTF_8);
        }
        if self.is_stdin {
            console.file(self.pack.text(), &self.file.encode(self.pack.text())?);
            Ok(())
        } else {
            self.file.save(self.pack.text())
        }
    }

    /// A unified diff from the pack's text to another.
    pub(crate) fn diff(&self, new: &str) -> String {
        let diff = similar::TextDiff::configure()
            .timeout(std::time::Duration::from_secs(2))
            .diff_lines(self.pack.text(), new);
        let name = printable(&self.name);
        let diff = diff.unified_diff().header(&name, &name).to_string();
        let shown = diff.replace(
            |symbol: char| is_unprintable(symbol) && !symbol.is_ascii_whitespace(),
            "\u{fffd}",
        );
        // A line of context starts with a space only, so `::` in it would be a command to a CI runner.
        let is_command = |line: &str| {
            line.trim_start()
                .strip_prefix("::")
                .is_some_and(|rest| rest.starts_with(char::is_alphabetic))
        };
        let lines = shown.split_inclusive(['\n', '\r']).map(|line| {
            if is_command(line) { line.replacen("::", "\u{fffd}:", 1) } else { line.into() }
        });
        defuse(&lines.collect::<String>(), "## [")
    }
}
