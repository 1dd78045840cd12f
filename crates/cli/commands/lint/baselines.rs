//! Reading, writing and settling the baselines of a run.

use std::collections::{BTreeMap, HashMap};
use std::path::Path;

use sokoforge_engine::counted;
use sokoforge_files::{BaselineFile, Error, PackFile};
use sokoforge_lint::{Accepted, Baseline, Review, Rule, Settings, UnusedEntry};

use super::Args;
use crate::console::Console;
use crate::inputs::Loaded;
use crate::output::ensure_free;

/// Each baseline that is in use, with the indices of the packs that it is for.
#[derive(Default)]
pub(super) struct Baselines(Vec<(BaselineFile, Vec<usize>)>);

/// What the baselines make of the findings.
#[derive(Default)]
pub(crate) struct Settled {
    /// The findings not to report, by the index of their pack.
    pub(crate) accepted: BTreeMap<usize, Accepted>,
    /// The entries that no longer apply, each with the path of its baseline.
    pub(crate) stale: Vec<(String, UnusedEntry)>,
}

/// The baseline that `--write-baseline` is to update. Call it before the work, so that a wrong name
/// is refused at once.
pub(super) fn to_write(path: &Path, force: bool) -> anyhow::Result<BaselineFile> {
    if let Ok(file) = BaselineFile::open(path) {
        return Ok(file);
    }
    // A merge conflict is mended by writing it again.
    let is_ours =
        PackFile::open_text(path, None).is_ok_and(|it| it.is_empty() || Baseline::is_meant(&it));
    ensure_free(path, force || is_ours)?;
    Ok(BaselineFile::create(path))
}

impl Baselines {
    pub(super) fn for_all(file: BaselineFile, files: &[Loaded]) -> Self {
        Self(vec![(file, (0..files.len()).collect())])
    }

    pub(super) fn read(args: &Args, files: &[Loaded]) -> Result<Self, Error> {
        if let Some(path) = &args.baseline {
            return Ok(Self::for_all(BaselineFile::open(path)?, files));
        }
        let mut packs: BTreeMap<&Path, Vec<usize>> = BTreeMap::new();
        for (index, file) in files.iter().enumerate() {
            if let Some(path) = file.project.baseline().filter(|_| !args.no_baseline) {
                packs.entry(path).or_default().push(index);
            }
        }
        let open = |(path, packs)| Ok((BaselineFile::open(path)?, packs));
        packs.into_iter().map(open).collect::<Result<_, _>>().map(Self)
    }

    /// Puts today's findings in place of the entries of the packs that were linted or are gone, for
    /// the rules that were checked.
    pub(super) fn write(
        &mut self,
        files: &[Loaded],
        settings: &[Settings],
        review: &Review<'_>,
        is_walk: bool,
        console: &mut Console,
    ) -> Result<(), Error> {
        for (file, packs) in &mut self.0 {
            for gone in file.missing_packs().map(String::from).collect::<Vec<_>>() {
                file.baseline.set(&gone, Accepted::default());
            }
            let mut count = 0;
            for &index in packs.iter() {
                let accepted = Accepted::of(&files[index].pack, review.findings(index));
                count += accepted.len();
                let name = file.name_of(files[index].file.path());
                let was_checked = |rule| was_checked(rule, &settings[index], is_walk);
                let accepted = accepted.keeping(&file.baseline.accepted(&name), was_checked);
                file.baseline.set(&name, accepted);
            }
            file.save()?;
            let (count, path) = (counted(count, "finding"), file.path().display());
            console.note(format!("Recorded {count} in {path}."));
        }
        Ok(())
    }

    /// `is_walk` says whether a folder was linted. If not, a copy's original may have been left out.
    pub(super) fn settle(
        &self,
        files: &[Loaded],
        settings: &[Settings],
        review: &Review<'_>,
        is_walk: bool,
    ) -> Settled {
        let mut settled = Settled::default();
        for (file, packs) in &self.0 {
            let names: Vec<String> =
                packs.iter().map(|&index| file.name_of(files[index].file.path())).collect();
            let linted: HashMap<&str, usize> =
                names.iter().map(String::as_str).zip(packs.iter().copied()).collect();
            let mut today = Baseline::default();
            for (name, &index) in &linted {
                today.set(name, Accepted::of(&files[index].pack, review.findings(index)));
            }
            let gone = file.missing_packs().filter(|name| !linted.contains_key(name));
            let paths: Vec<&str> = names.iter().map(String::as_str).chain(gone).collect();
            let settlement = file.baseline.settle(&today, &paths);
            settled.accepted.extend(packs.iter().copied().zip(settlement.accepted));

            let was_checked = |UnusedEntry { path, rule, .. }: &UnusedEntry| {
                linted
                    .get(path.as_str())
                    .is_none_or(|&it| was_checked(*rule, &settings[it], is_walk))
            };
            let stale = settlement.unused.into_iter().filter(was_checked);
            settled.stale.extend(stale.map(|entry| (file.path().display().to_string(), entry)));
        }
        settled
    }
}

/// Whether a run would have found all that a rule can.
fn was_checked(rule: Rule, settings: &Settings, is_walk: bool) -> bool {
    settings.severity(rule).is_some()
        && (settings.solve == Some(true) || !rule.needs_solver())
        && (is_walk || !rule.compares_packs())
}

impl Settled {
    pub(crate) fn accepted_count(&self) -> usize {
        self.accepted.values().map(Accepted::len).sum()
    }

    pub(super) fn warn_of_stale(&self, console: &mut Console) {
        const SHOWN: usize = 20;
        for (baseline, UnusedEntry { path, rule, title, .. }) in self.stale.iter().take(SHOWN) {
            let level = title.as_ref().map_or(String::new(), |title| format!("\"{title}\" of "));
            console.warn(format!("{baseline}: {rule} in {level}{path} no longer applies"));
        }
        if !self.stale.is_empty() {
            let entries = match self.stale.len() {
                1 => "the stale entry".into(),
                count => format!("the {count} stale entries"),
            };
            console.note(format!("To drop {entries}, run the same with --write-baseline."));
        }
    }
}
