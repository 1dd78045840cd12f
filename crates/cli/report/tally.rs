//! Counting findings, which are printed as they come, since there may be too many to hold.

use std::cmp::Reverse;
use std::collections::HashMap;

use serde::Serialize;
use sokoforge_lint::{Diagnostic, Rule, Severity};

#[derive(Default)]
pub(super) struct Tally {
    pub(super) errors: usize,
    pub(super) warnings: usize,
    pub(super) fixable: usize,
    by_rule: HashMap<(Rule, Severity), Statistic>,
}

#[derive(Clone, Serialize)]
pub(super) struct Statistic {
    rule: &'static str,
    severity: &'static str,
    count: usize,
    fixable: usize,
}

impl Tally {
    pub(super) fn add(&mut self, diagnostic: &Diagnostic) {
        let (rule, severity) = (diagnostic.rule, diagnostic.severity);
        match severity {
            Severity::Error => self.errors += 1,
            _ => self.warnings += 1,
        }
        let none = Statistic { rule: rule.name(), severity: severity.name(), count: 0, fixable: 0 };
        let statistic = self.by_rule.entry((rule, severity)).or_insert(none);
        statistic.count += 1;
        statistic.fixable += usize::from(diagnostic.fix.is_some());
        self.fixable += usize::from(diagnostic.fix.is_some());
    }

    /// The commonest first.
    pub(super) fn statistics(&self) -> Vec<Statistic> {
        let mut statistics: Vec<Statistic> = self.by_rule.values().cloned().collect();
        statistics.sort_by_key(|it| (Reverse(it.count), it.rule, it.severity));
        statistics
    }

    /// The same as the lines of a table.
    pub(super) fn table(&self) -> Vec<String> {
        let statistics = self.statistics();
        let digits = statistics.first().map_or(0, |most| most.count.to_string().len());
        let width = statistics.iter().map(|it| it.rule.len()).max().unwrap_or(0);
        let line = |Statistic { rule, severity, count, fixable }: Statistic| {
            let fixable = if fixable > 0 { format!(", {fixable} fixable") } else { String::new() };
            format!("{count:>digits$}  {rule:width$}  {severity}{fixable}")
        };
        statistics.into_iter().map(line).collect()
    }
}
