use sokoforge_engine::Square;
use sokoforge_format::{Span, TextEdit};

use crate::Rule;
use crate::references::Reference;
use crate::repeats::Original;
use crate::similar::Shape;

/// One finding.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic {
    /// The rule that found it.
    pub rule: Rule,
    /// How much it matters.
    pub severity: Severity,
    /// Which level, and what is wrong.
    pub message: String,
    /// How to mend it.
    pub help: String,
    /// Where it is in the text.
    pub span: Span,
    /// The index of its level, from 0. `None` for a finding about the file.
    pub level: Option<usize>,
    /// The squares concerned.
    pub squares: Vec<Square>,
    /// An edit that mends it. It changes no whole puzzle, and the steps of no move list but a stale
    /// solution.
    pub fix: Option<Fix>,
    /// Another place that it is about.
    pub related: Option<Related>,
    /// The length of the level's name at the start of the message.
    pub(crate) name_length: usize,
}

/// How much a finding matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Severity {
    /// Worth a look.
    Warning,
    /// Fails the lint.
    Error,
}

/// An edit that mends a finding.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fix {
    /// What it does, for a menu.
    pub title: String,
    /// The edit.
    pub edit: TextEdit,
}

/// A second place, such as the first of two duplicates.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Related {
    /// The index of its pack among the inputs.
    pub input: usize,
    /// Where it is in that pack.
    pub span: Span,
    /// What is there.
    pub message: String,
    /// The index of its level, from 0.
    pub level: usize,
    /// The name of its pack, if that is one of the [`References`](crate::References). `input` and
    /// `span` are zero then.
    pub reference: Option<String>,
    /// For two similar levels, a lasting hash of both, whichever comes first.
    pub(crate) pair: u64,
}

impl Related {
    pub(crate) fn among_inputs(original: &Original, span: Span, message: &str) -> Self {
        let Original { input, level, .. } = *original;
        Self { input, span, message: message.into(), level, reference: None, pair: 0 }
    }

    pub(crate) fn in_reference(original: &Reference<'_>) -> Self {
        Self {
            input: 0,
            span: Span::default(),
            message: format!("the original is in {}", original.name),
            level: original.entry.index(),
            reference: Some(original.name.into()),
            pair: 0,
        }
    }

    pub(crate) fn paired(self, copy: &Shape, original: &Shape) -> Self {
        Self { pair: copy.lasting_hash().wrapping_add(original.lasting_hash()), ..self }
    }
}

impl Diagnostic {
    /// A finding as a rule makes it. The pipeline adds its rule, severity and level.
    pub(crate) fn new(span: Span, message: impl Into<String>, help: impl Into<String>) -> Self {
        Self {
            rule: Rule::NoLevels,
            severity: Severity::Error,
            message: message.into(),
            help: help.into(),
            span,
            level: None,
            squares: Vec::new(),
            fix: None,
            related: None,
            name_length: 0,
        }
    }

    pub(crate) fn with_fix(self, title: &str, edit: Option<TextEdit>) -> Self {
        Self {
            fix: edit.filter(|edit| !edit.is_empty()).map(|edit| Fix { title: title.into(), edit }),
            ..self
        }
    }

    /// The message without the level's name.
    pub fn problem(&self) -> &str {
        self.message.get(self.name_length..).unwrap_or(&self.message)
    }
}

impl Severity {
    /// `error` or `warning`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Warning => "warning",
            Self::Error => "error",
        }
    }
}
