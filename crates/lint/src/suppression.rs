//! `; sokoforge: allow(rule, …)` and `allow-file(rule, …)`.

use sokoforge_format::{Directive, Span};

use crate::report::MAX_FINDINGS;
use crate::{Rule, UnknownRule};

#[derive(Clone, Debug, Default)]
pub(crate) struct Allowances(pub(crate) Vec<Allowance>);

#[derive(Clone, Debug)]
pub(crate) struct Allowance {
    pub(crate) span: Span,
    pub(crate) rule: Result<Rule, Mistake>,
    pub(crate) is_used: bool,
}

#[derive(Clone, Debug)]
pub(crate) enum Mistake {
    Unknown(UnknownRule),
    Malformed,
    /// `allow` in the header.
    OutsideLevel,
}

impl Allowances {
    /// Those that a level makes for itself.
    pub(crate) fn read(directives: &[Directive]) -> Self {
        let mut allowed = Self::default();
        for directive in directives.iter().filter(|directive| !is_file_wide(directive)) {
            allowed.add(directive);
        }
        allowed
    }

    pub(crate) fn of_header(directives: &[Directive]) -> Self {
        let mut allowed = Self::read(directives);
        for allowance in &mut allowed.0 {
            if allowance.rule.is_ok() {
                allowance.rule = Err(Mistake::OutsideLevel);
            }
        }
        allowed.add_file_wide(directives);
        allowed
    }

    pub(crate) fn add_file_wide(&mut self, directives: &[Directive]) {
        for directive in directives.iter().filter(|directive| is_file_wide(directive)) {
            self.add(directive);
        }
    }

    /// Any words after the closing parenthesis are the reason, for people.
    fn add(&mut self, directive: &Directive) {
        let (text, whole) = (directive.text(), directive.span());
        let parts =
            text.split_once('(').and_then(|(verb, rest)| Some((verb, rest.split_once(')')?.0)));
        let Some((verb, names)) = parts.filter(|(verb, names)| {
            matches!(verb.trim_end(), "allow" | "allow-file") && !names.trim().is_empty()
        }) else {
            if !text.starts_with("board ") {
                self.push(whole, Err(Mistake::Malformed));
            }
            return;
        };
        let mut offset = whole.start + verb.len() + 1;
        for name in names.split([',', ' ']) {
            let span = Span::new(offset, offset + name.len());
            offset = span.end + 1;
            if !span.is_empty() {
                self.push(span, name.trim().parse().map_err(Mistake::Unknown));
            }
        }
    }

    /// More of one rule than could be reported change nothing, and would slow every finding.
    fn push(&mut self, span: Span, rule: Result<Rule, Mistake>) {
        let alike = self.0.iter().filter(|other| other.rule.as_ref().ok() == rule.as_ref().ok());
        if alike.count() < MAX_FINDINGS {
            self.0.push(Allowance { span, rule, is_used: false });
        }
    }

    /// The same, once the text that began at `from` begins at `to`.
    pub(crate) fn moved(&self, from: usize, to: usize) -> Self {
        Self(
            self.0
                .iter()
                .map(|allowance| Allowance {
                    span: allowance.span.moved(from, to),
                    ..allowance.clone()
                })
                .collect(),
        )
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(crate) fn covers(&self, rule: Rule) -> bool {
        self.0.iter().any(|allowance| allowance.names(rule))
    }

    /// Whether a finding of this rule is covered. What covers it counts as used.
    pub(crate) fn suppress(&mut self, rule: Rule) -> bool {
        self.0
            .iter_mut()
            .filter(|allowance| allowance.names(rule))
            .map(|allowance| allowance.is_used = true)
            .count()
            > 0
    }
}

impl Allowance {
    fn names(&self, rule: Rule) -> bool {
        matches!(self.rule, Ok(named) if named == rule)
    }
}

fn is_file_wide(directive: &Directive) -> bool {
    directive.text().starts_with("allow-file")
}
