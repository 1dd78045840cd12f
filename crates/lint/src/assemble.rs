//! The second half of the pipeline: findings that span levels, suppression, and the levels' names.

use std::borrow::Borrow;
use std::collections::HashMap;

use sokoforge_format::{Pack, level_name};

use crate::repeats::{Keys, Place, Repeats};
use crate::report::{Findings, LevelReport};
use crate::rules::{self, Check};
use crate::suppression::Allowances;
use crate::{Diagnostic, Input, Rule};

/// Finishes the findings of one pack.
pub(crate) struct Assembler<'a> {
    inputs: &'a [Input<'a>],
    repeats: &'a Repeats,
    input: usize,
    file_allowed: Allowances,
    /// What the rules that look across levels found, by the level that it starts in.
    across_levels: HashMap<Option<usize>, Vec<Diagnostic>>,
}

/// The findings in each pack, from the reports on its levels.
pub(crate) fn assemble<R: Borrow<LevelReport>>(
    inputs: &[Input<'_>],
    reports: &[Vec<R>],
) -> Vec<Vec<Diagnostic>> {
    let mut keys = Keys::default();
    for (input, reports) in reports.iter().enumerate() {
        for (level, report) in reports.iter().map(R::borrow).enumerate() {
            keys.add(Place::new(input, level), report);
        }
    }
    let repeats = Repeats::new(inputs, keys);
    let findings = |(input, reports): (usize, &Vec<R>)| {
        let allowed = file_allowances(inputs[input].pack);
        let mut assembler = Assembler::new(inputs, &repeats, input, allowed);
        let (mut diagnostics, mut is_complete) = (assembler.file_findings(), true);
        for (level, report) in reports.iter().map(R::borrow).enumerate() {
            diagnostics.extend(assembler.level_findings(level, report.findings.as_deref()));
            is_complete &= report.is_complete;
        }
        diagnostics.extend(assembler.bad_suppressions(is_complete));
        diagnostics.sort_by_key(|found| found.span.start);
        diagnostics.retain(inputs[input].settings.accepted.sieve(inputs[input].pack));
        diagnostics
    };
    reports.iter().enumerate().map(findings).collect()
}

impl<'a> Assembler<'a> {
    pub(crate) fn new(
        inputs: &'a [Input<'a>],
        repeats: &'a Repeats,
        input: usize,
        file_allowed: Allowances,
    ) -> Self {
        let Input { pack, settings, .. } = inputs[input];
        let mut across_levels: HashMap<_, Vec<_>> = HashMap::new();
        for (rule, severity) in settings.enabled() {
            let Check::Pack(check) = rule.definition().check else { continue };
            for found in check(pack) {
                let level = across_levels.entry(pack.index_at(found.span.start)).or_default();
                level.push(Diagnostic { rule, severity, ..found });
            }
        }
        Self { inputs, repeats, input, file_allowed, across_levels }
    }

    /// Those that are about no one level.
    pub(crate) fn file_findings(&mut self) -> Vec<Diagnostic> {
        let Input { pack, settings, .. } = self.inputs[self.input];
        let mut diagnostics = self.across_levels.get(&None).cloned().unwrap_or_default();
        diagnostics.extend(self.graded(Rule::MisspeltKey, rules::slips_in_header(pack)));
        for (rule, _) in settings.enabled() {
            if let Check::File(check) = rule.definition().check {
                diagnostics.extend(self.graded(rule, check(pack)));
            }
        }
        diagnostics.extend(self.graded(Rule::UnknownRules, rules::unknown_in_header(pack)));
        diagnostics.retain(|found| !self.file_allowed.suppress(found.rule));
        diagnostics
    }

    /// A level's own findings and its repeats, less what is suppressed, under its name.
    pub(crate) fn level_findings(
        &mut self,
        index: usize,
        own: Option<&Findings>,
    ) -> Vec<Diagnostic> {
        let (inputs, input) = (self.inputs, self.input);
        let Input { pack, settings, .. } = inputs[input];
        let place = Place::new(input, index);
        // An original in a reference pack goes before one among the inputs.
        let is_copy =
            own.is_some_and(|own| own.diagnostics.iter().any(|it| it.rule.compares_packs()));
        let (same_puzzle, near_copy) = match is_copy {
            true => (None, None),
            false => {
                (self.repeats.same_puzzle(inputs, place), self.repeats.near_copy(inputs, place))
            }
        };
        let same_title = self.repeats.same_title(inputs, place);
        let mut found = self.across_levels.get(&Some(index)).cloned().unwrap_or_default();
        // Only findings that involve other levels need this one to be read again.
        let involves_others = same_puzzle.is_some()
            || near_copy.is_some()
            || same_title.is_some()
            || !found.is_empty();
        let entry = if involves_others { pack.entry(index) } else { None };

        let (mut allowed, mut title) = (Allowances::default(), None);
        if let (Some(own), Some(span)) = (own, pack.span(index)) {
            found.extend(own.diagnostics.iter().map(|found| moved(found, own.start, span.start)));
            allowed = own.allowed.moved(own.start, span.start);
            title = own.title.as_deref();
        } else if !involves_others {
            return found;
        }
        if let Some(entry) = &entry {
            let puzzle = same_puzzle.and_then(|it| rules::same_puzzle(inputs, input, entry, &it));
            found.extend(self.graded(Rule::DuplicateLevel, puzzle));
            let similar = near_copy.map(|it| rules::near_copy(inputs, input, entry, &it));
            found.extend(self.graded(Rule::SimilarLevel, similar));
            let same_title = same_title.and_then(|first| rules::same_title(entry, &first));
            found.extend(self.graded(Rule::DuplicateTitle, same_title));
            title = entry.title();
        }
        found.retain(|found| !self.suppress(found.rule, &mut allowed));
        let is_complete = own.is_some_and(|own| own.is_complete);
        let bad = rules::bad_suppressions(&allowed, settings, is_complete);
        let mut bad = self.graded(Rule::BadSuppression, bad);
        bad.retain(|bad| !self.suppress(bad.rule, &mut allowed));
        found.extend(bad);

        let name = format!("{}: ", level_name(index, title));
        for found in &mut found {
            found.message.insert_str(0, &name);
            (found.name_length, found.level) = (name.len(), Some(index));
        }
        found
    }

    /// Whether the levels' findings can still change [`Assembler::bad_suppressions`].
    pub(crate) fn awaits_suppressed(&self) -> bool {
        self.file_allowed.0.iter().any(|allowance| allowance.rule.is_ok() && !allowance.is_used)
    }

    /// The faults of the suppressions that cover the pack, once all its findings have met them.
    pub(crate) fn bad_suppressions(&self, is_complete: bool) -> Vec<Diagnostic> {
        if self.file_allowed.covers(Rule::BadSuppression) {
            return Vec::new();
        }
        let settings = self.inputs[self.input].settings;
        let bad = rules::bad_suppressions(&self.file_allowed, settings, is_complete);
        self.graded(Rule::BadSuppression, bad)
    }

    fn suppress(&mut self, rule: Rule, level_allowed: &mut Allowances) -> bool {
        level_allowed.suppress(rule) | self.file_allowed.suppress(rule)
    }

    fn graded(&self, rule: Rule, found: impl IntoIterator<Item = Diagnostic>) -> Vec<Diagnostic> {
        let Some(severity) = self.inputs[self.input].settings.severity(rule) else {
            return Vec::new();
        };
        found.into_iter().map(|found| Diagnostic { rule, severity, ..found }).collect()
    }
}

/// The suppressions that cover a whole pack, wherever in it they stand.
pub(crate) fn file_allowances(pack: &Pack) -> Allowances {
    let mut allowed = Allowances::of_header(pack.header().directives());
    let mut levels: Vec<usize> = memchr::memmem::find_iter(pack.text().as_bytes(), "allow-file")
        .filter_map(|offset| pack.index_at(offset))
        .collect();
    levels.dedup();
    for entry in levels.into_iter().filter_map(|index| pack.entry(index)) {
        allowed.add_file_wide(entry.directives());
    }
    allowed
}

fn moved(found: &Diagnostic, from: usize, to: usize) -> Diagnostic {
    let mut found = Diagnostic { span: found.span.moved(from, to), ..found.clone() };
    if let Some(fix) = &mut found.fix {
        fix.edit.span = fix.edit.span.moved(from, to);
    }
    found
}
