//! The second half of the pipeline: findings that span levels, suppression, and the levels' names.

use std::borrow::Borrow;

use hashbrown::HashMap;
use sokoforge_format::{Field, Pack, Span};

use crate::context::first_row;
use crate::diagnostic::name_of;
use crate::report::LevelReport;
use crate::rules::{self, Check};
use crate::suppression::Allowances;
use crate::{Diagnostic, Input, Rule};

/// A level among all the inputs.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Place {
    input: u32,
    level: u32,
}

/// A level that has duplicates. It is read once, however many there are.
pub(crate) struct Original {
    pub(crate) input: usize,
    pub(crate) level: usize,
    pub(crate) title: Option<Field>,
    pub(crate) first_row: Span,
}

struct Assembler<'a> {
    inputs: &'a [Input<'a>],
    /// For each level that repeats another's puzzle or title, that other level.
    same_puzzle: HashMap<Place, Place>,
    same_title: HashMap<Place, Place>,
    originals: HashMap<Place, Option<Original>>,
}

/// The findings in each pack, from the reports on its levels.
pub(crate) fn assemble<R: Borrow<LevelReport>>(
    inputs: &[Input<'_>],
    reports: &[Vec<R>],
) -> Vec<Vec<Diagnostic>> {
    let levels = || {
        reports.iter().zip(0..).flat_map(|(reports, input)| {
            reports
                .iter()
                .zip(0..)
                .map(move |(report, level)| (report.borrow(), Place { input, level }))
        })
    };
    let is_reference: Vec<bool> = inputs
        .iter()
        .map(|input| input.settings.severity(Rule::DuplicateLevel).is_none())
        .collect();
    let mut assembler = Assembler {
        inputs,
        same_puzzle: repeats(
            levels().filter_map(|(report, place)| Some((report.fingerprint?, place))),
            |place| is_reference[place.input as usize],
        ),
        same_title: repeats(
            levels().filter_map(|(report, place)| Some(((report.title?, place.input), place))),
            |_| false,
        ),
        originals: HashMap::new(),
    };
    reports
        .iter()
        .enumerate()
        .map(|(input, reports)| assembler.findings(input, reports.iter().map(R::borrow)))
        .collect()
}

/// For each level that repeats another, its original: the first of them in a reference pack, whose
/// own repeats are not reported, or else the first of all.
fn repeats<K: Ord>(
    keyed: impl Iterator<Item = (K, Place)>,
    is_reference: impl Fn(Place) -> bool,
) -> HashMap<Place, Place> {
    // Sorting finds them: a hash table of a million levels would miss the cache at every step.
    let mut keyed: Vec<(K, Place)> = keyed.collect();
    keyed.sort_unstable();
    let mut repeats = HashMap::new();
    for alike in keyed.chunk_by(|a, b| a.0 == b.0).filter(|alike| alike.len() > 1) {
        let places = || alike.iter().map(|&(_, place)| place);
        let original = places().find(|&place| is_reference(place)).unwrap_or(alike[0].1);
        let copies = places().filter(|&place| place != original && !is_reference(place));
        repeats.extend(copies.map(|copy| (copy, original)));
    }
    repeats
}

impl Assembler<'_> {
    fn original(&mut self, place: Place) -> Option<&Original> {
        let (input, level) = (place.input as usize, place.level as usize);
        let pack = self.inputs[input].pack;
        let read = || {
            pack.entry(level).map(|entry| Original {
                input,
                level,
                title: entry.title_field().cloned(),
                first_row: first_row(pack, &entry),
            })
        };
        self.originals.entry(place).or_insert_with(read).as_ref()
    }

    fn findings<'r>(
        &mut self,
        input: usize,
        reports: impl Iterator<Item = &'r LevelReport>,
    ) -> Vec<Diagnostic> {
        let inputs = self.inputs;
        let Input { pack, settings, .. } = inputs[input];
        let graded = |rule: Rule, found: Diagnostic| {
            Some(Diagnostic { rule, severity: settings.severity(rule)?, ..found })
        };
        let mut file_allowed = file_allowances(pack);
        let mut diagnostics = Vec::new();
        for (rule, _) in settings.enabled() {
            if let Check::File(check) = rule.definition().check {
                diagnostics.extend(check(pack).and_then(|found| graded(rule, found)));
            }
        }
        diagnostics.extend(
            rules::unknown_in_header(pack).and_then(|found| graded(Rule::UnknownRules, found)),
        );
        diagnostics.retain(|found| !file_allowed.suppress(found.rule));

        let mut is_complete = true;
        for (index, report) in reports.enumerate() {
            let here = Place { input: input as u32, level: index as u32 };
            let same_puzzle = self.same_puzzle.get(&here).copied();
            let same_title = self.same_title.get(&here).copied();
            is_complete &= report.is_complete;
            let has_news =
                report.findings.is_some() || same_puzzle.is_some() || same_title.is_some();
            let Some(span) = pack.span(index).filter(|_| has_news) else { continue };
            // Only duplicates need the level to be read again.
            let entry = (same_puzzle.is_some() || same_title.is_some())
                .then(|| pack.entry(index))
                .flatten();

            let mut found = report.findings.as_ref().map_or_else(Vec::new, |findings| {
                findings
                    .diagnostics
                    .iter()
                    .map(|found| moved(found, findings.start, span.start))
                    .collect()
            });
            found.extend(same_puzzle.and_then(|first| {
                graded(
                    Rule::DuplicateLevel,
                    rules::same_puzzle(inputs, input, entry.as_ref()?, self.original(first)?)?,
                )
            }));
            found.extend(same_title.and_then(|first| {
                graded(
                    Rule::DuplicateTitle,
                    rules::same_title(entry.as_ref()?, self.original(first)?)?,
                )
            }));
            let mut allowed = report
                .findings
                .as_ref()
                .map(|findings| findings.allowed.moved(findings.start, span.start))
                .unwrap_or_default();
            found.retain(|found| {
                !(allowed.suppress(found.rule) | file_allowed.suppress(found.rule))
            });
            let bad = rules::bad_suppressions(&allowed, settings, report.is_complete)
                .into_iter()
                .filter_map(|bad| graded(Rule::BadSuppression, bad));
            found.extend(
                bad.collect::<Vec<_>>()
                    .into_iter()
                    .filter(|bad| !(allowed.suppress(bad.rule) | file_allowed.suppress(bad.rule))),
            );

            let title = report
                .findings
                .as_ref()
                .map_or_else(|| entry.as_ref()?.title(), |findings| findings.title.as_deref());
            let name = format!("{}: ", name_of(index, title));
            let named = |found: Diagnostic| Diagnostic {
                message: format!("{name}{}", found.message),
                name_length: name.len(),
                level: Some(index),
                ..found
            };
            diagnostics.extend(found.into_iter().map(named));
        }
        if !file_allowed.covers(Rule::BadSuppression) {
            let bad = rules::bad_suppressions(&file_allowed, settings, is_complete);
            diagnostics.extend(bad.into_iter().filter_map(|bad| graded(Rule::BadSuppression, bad)));
        }
        diagnostics.sort_by_key(|found| found.span.start);
        diagnostics
    }
}

/// The suppressions that cover a whole pack, wherever in it they stand.
pub(crate) fn file_allowances(pack: &Pack) -> Allowances {
    let mut allowed = Allowances::of_header(pack.header().directives());
    let mut levels: Vec<usize> = memchr::memmem::find_iter(pack.text().as_bytes(), "allow-file")
        .filter_map(|offset| pack.index_at(offset))
        .collect();
    levels.dedup();
    levels
        .into_iter()
        .filter_map(|index| pack.entry(index))
        .for_each(|entry| allowed.add_file_wide(entry.directives()));
    allowed
}

fn moved(found: &Diagnostic, from: usize, to: usize) -> Diagnostic {
    let mut found = Diagnostic { span: found.span.moved(from, to), ..found.clone() };
    if let Some(fix) = &mut found.fix {
        fix.edit.span = fix.edit.span.moved(from, to);
    }
    found
}
