//! Linting packs whose findings may be too many to hold.

use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering};

use rayon::prelude::*;

use crate::assemble::{Assembler, file_allowances};
use crate::repeats::{Keys, Place, Repeats};
use crate::report::{Findings, LevelReport, check_level};
use crate::searching::Reply;
use crate::suppression::Allowances;
use crate::{Diagnostic, Input};

/// How many bytes of findings are kept. Those past it are made again when they are read.
const KEPT_BYTES: usize = 128 << 20;
/// How many bytes of findings are made again at once.
const BATCH_BYTES: usize = 4 << 20;
const BATCH_LEVELS: usize = 1 << 15;

/// Packs that have been linted. It gives the findings of [`lint`](crate::lint) one by one, and its
/// memory does not grow with their number.
#[derive(Debug)]
pub struct Review<'a> {
    inputs: &'a [Input<'a>],
    packs: Vec<CheckedPack>,
    repeats: Repeats,
}

#[derive(Debug)]
struct CheckedPack {
    allowed: Allowances,
    /// The size of each level's own findings in bytes.
    sizes: Vec<u32>,
    /// Those that there was room for, by the index of their level.
    kept: Vec<(usize, Box<Findings>)>,
    is_complete: bool,
}

impl<'a> Review<'a> {
    /// Checks every level, on rayon's threads. `progress` is called once for each that is done.
    pub fn new(inputs: &'a [Input<'a>], progress: &(dyn Fn() + Sync)) -> Self {
        Self::keeping(KEPT_BYTES, inputs, progress)
    }

    fn keeping(bytes: usize, inputs: &'a [Input<'a>], progress: &(dyn Fn() + Sync)) -> Self {
        let spent = AtomicUsize::new(0);
        let has_room = |size: usize| spent.fetch_add(size, Ordering::Relaxed) + size <= bytes;
        let (packs, keys): (Vec<_>, Vec<_>) = (inputs.par_iter().enumerate())
            .map(|(number, input)| CheckedPack::new(number, input, has_room, progress))
            .unzip();
        let keys = keys.into_iter().fold(Keys::default(), Keys::joined);
        Self { inputs, packs, repeats: Repeats::new(inputs, keys) }
    }

    /// The findings in the pack at an index of the inputs, in the order of its text.
    pub fn findings(&self, input: usize) -> impl Iterator<Item = Diagnostic> {
        let checked = &self.packs[input];
        let mut assembler =
            Assembler::new(self.inputs, &self.repeats, input, checked.allowed.clone());
        let mut in_file = assembler.file_findings();
        if assembler.awaits_suppressed() {
            // An unused suppression stands before the levels that show it to be unused.
            for batch in checked.batches() {
                self.assemble(input, batch, &mut assembler);
            }
        }
        in_file.extend(assembler.bad_suppressions(checked.is_complete));
        in_file.sort_by_key(|found| found.span.start);

        let in_levels =
            checked.batches().flat_map(move |batch| self.assemble(input, batch, &mut assembler));
        let (mut in_file, mut in_levels) = (in_file.into_iter().peekable(), in_levels.peekable());
        let all = std::iter::from_fn(move || {
            let next_in_level = in_levels.peek().map_or(usize::MAX, |found| found.span.start);
            in_file.next_if(|found| found.span.start <= next_in_level).or_else(|| in_levels.next())
        });
        let Input { pack, settings, .. } = self.inputs[input];
        all.filter(settings.accepted.sieve(pack))
    }

    fn assemble(
        &self,
        input: usize,
        levels: Range<usize>,
        assembler: &mut Assembler<'_>,
    ) -> Vec<Diagnostic> {
        let (checked, input) = (&self.packs[input], &self.inputs[input]);
        let is_dropped = |&level: &usize| checked.sizes[level] > 0 && checked.kept(level).is_none();
        let dropped: Vec<usize> = levels.clone().filter(is_dropped).collect();
        let remade: Vec<LevelReport> =
            dropped.par_iter().map(|&level| check(input, level, &checked.allowed)).collect();
        let mut diagnostics = Vec::new();
        for level in levels {
            let findings = match dropped.binary_search(&level) {
                Ok(at) => remade[at].findings.as_deref(),
                Err(_) => checked.kept(level),
            };
            diagnostics.extend(assembler.level_findings(level, findings));
        }
        diagnostics.sort_by_key(|found| found.span.start);
        diagnostics
    }
}

impl CheckedPack {
    fn new(
        number: usize,
        input: &Input<'_>,
        has_room: impl Fn(usize) -> bool + Sync,
        progress: &(dyn Fn() + Sync),
    ) -> (Self, Keys) {
        let allowed = file_allowances(input.pack);
        let check_and_measure = |level: usize| {
            let mut report = check(input, level, &allowed);
            let size = report.findings.as_ref().map_or(0, |findings| findings.size());
            if size > 0 && !has_room(size) {
                report.findings = None;
            }
            progress();
            (report, u32::try_from(size).unwrap_or(u32::MAX))
        };
        // Searches differ so much in length that each has to be free to go to another thread.
        let per_task = if input.settings.solve == Some(true) { 1 } else { usize::MAX };
        let (mut keys, mut sizes, mut kept) = (Keys::default(), Vec::new(), Vec::new());
        let mut is_complete = true;
        for first in (0..input.pack.len()).step_by(BATCH_LEVELS) {
            let levels = first..input.pack.len().min(first + BATCH_LEVELS);
            let reports: Vec<_> =
                levels.into_par_iter().with_max_len(per_task).map(check_and_measure).collect();
            for ((report, size), level) in reports.into_iter().zip(first..) {
                keys.add(Place::new(number, level), &report);
                sizes.push(size);
                kept.extend(report.findings.map(|findings| (level, findings)));
                is_complete &= report.is_complete;
            }
        }
        (Self { allowed, sizes, kept, is_complete }, keys)
    }

    fn kept(&self, level: usize) -> Option<&Findings> {
        let at = self.kept.binary_search_by_key(&level, |&(level, _)| level).ok()?;
        Some(&self.kept[at].1)
    }

    /// All levels, in runs whose findings are few enough to hold.
    fn batches(&self) -> impl Iterator<Item = Range<usize>> {
        let mut end = 0;
        std::iter::from_fn(move || {
            let (start, mut bytes) = (end, 0);
            while end < self.sizes.len().min(start + BATCH_LEVELS) && bytes < BATCH_BYTES {
                bytes += self.sizes[end] as usize;
                end += 1;
            }
            (start < end).then_some(start..end)
        })
    }
}

fn check(input: &Input<'_>, level: usize, allowed: &Allowances) -> LevelReport {
    let Input { pack, settings, .. } = input;
    let Some(entry) = pack.entry(level) else { return LevelReport::default() };
    check_level(pack, &entry, settings, allowed, |question| match settings.solve {
        Some(true) => question.answer(settings),
        _ => Reply::default(),
    })
}

#[cfg(test)]
mod tests {
    use sokoforge_format::Pack;

    use super::*;
    use crate::{Linter, Rule, Settings};

    #[test]
    fn findings_that_are_made_again_are_the_same() {
        let levels = [
            "; A\n## ##\n#@$.#\n#####\n\n",
            "; A\n#####\n#@$.#\n#####\n; sokoforge: allow(no-goals)\n\n",
            "######\n#$@$.#\n######\n\n",
            "####\n#  #\n####\n; sokoforge: allow-file(dead-box, no-player)\n\n",
        ];
        let header = "Rules: chess\n; sokoforge: allow-file(tab-in-board, spare-boxes)\n\n";
        let settings = Settings::default();
        for header in ["", header] {
            let pack = Pack::parse(header.to_owned() + &levels.concat().repeat(3));
            let whole = Linter::new(settings.clone()).lint(&pack, &());
            assert!(whole.iter().any(|found| found.rule == Rule::BadSuppression));
            let inputs = [Input::new("", &pack, &settings)];
            for bytes in [0, 2000, KEPT_BYTES] {
                let review = Review::keeping(bytes, &inputs, &|| ());
                assert_eq!(review.packs[0].kept.is_empty(), bytes == 0);
                assert_eq!(review.findings(0).collect::<Vec<_>>(), whole);
            }
        }
    }

    #[test]
    fn no_level_is_lost_between_batches() {
        let pack = Pack::parse("## ##\n#@$.#\n#####\n\n".repeat(BATCH_LEVELS + 5));
        let settings = Settings::default();
        let inputs = [Input::new("", &pack, &settings)];
        let review = Review::keeping(BATCH_BYTES, &inputs, &|| ());
        let open = review.findings(0).filter(|found| found.rule == Rule::NotEnclosed);
        assert!(open.map(|found| found.level).eq((0..pack.len()).map(Some)));
    }
}
