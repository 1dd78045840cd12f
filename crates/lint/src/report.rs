//! The first half of the pipeline: all that can be learnt from one level alone.

use sokoforge_engine::{Fingerprint, Square};
use sokoforge_format::{Entry, Pack};

use crate::context::Context;
use crate::rules::{self, Check};
use crate::searching::{Question, Reply};
use crate::similar::Shape;
use crate::suppression::Allowances;
use crate::{Diagnostic, Settings};

/// More findings of one rule in one level would only bury the rest.
pub(crate) const MAX_FINDINGS: usize = 100;

/// There is one for every level of every pack, so what most levels lack is boxed.
#[derive(Clone, Debug, Default)]
pub(crate) struct LevelReport {
    pub(crate) fingerprint: Option<Fingerprint>,
    pub(crate) title: Option<std::num::NonZeroU64>,
    pub(crate) shape: Option<Box<Shape>>,
    pub(crate) findings: Option<Box<Findings>>,
    /// Whether the solver has answered, or no rule would ask it.
    pub(crate) is_complete: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct Findings {
    /// Where the level started when these were made.
    pub(crate) start: usize,
    pub(crate) diagnostics: Vec<Diagnostic>,
    pub(crate) allowed: Allowances,
    pub(crate) title: Option<String>,
    /// The same as the report's.
    pub(crate) is_complete: bool,
}

impl Findings {
    /// About how many bytes they take.
    pub(crate) fn size(&self) -> usize {
        let mut size = size_of::<Self>() + self.title.as_ref().map_or(0, String::len);
        size += self.diagnostics.capacity() * size_of::<Diagnostic>();
        size += size_of_val(&self.allowed.0[..]);
        for found in &self.diagnostics {
            size += found.message.capacity() + found.help.capacity();
            size += found.squares.capacity() * size_of::<Square>();
            size += found.fix.as_ref().map_or(0, |fix| fix.edit.text.len());
        }
        size
    }
}

pub(crate) fn check_level(
    pack: &Pack,
    entry: &Entry,
    settings: &Settings,
    file_allowed: &Allowances,
    ask: impl FnOnce(Question<'_>) -> Reply,
) -> LevelReport {
    let allowed = Allowances::read(entry.directives());
    let mut context = Context::new(pack, entry, settings, [file_allowed, &allowed]);
    let mut is_complete = false;
    if let Some(question) = context.question() {
        let matters = question.matters;
        let mut reply = ask(question);
        is_complete = reply.verdict.is_some() || !matters;
        if !matters {
            reply.verdict = None;
        }
        if settings.solve != Some(false) {
            context.reply = reply;
        }
    }
    let mut diagnostics = Vec::new();
    for (rule, severity) in settings.enabled() {
        let graded = |found| Diagnostic { rule, severity, ..found };
        match rule.definition().check {
            Check::Level(check) => {
                diagnostics.extend(check(&context).into_iter().take(MAX_FINDINGS).map(graded))
            }
            Check::Once(check) => diagnostics.extend(check(&context).map(graded)),
            Check::File(_) | Check::Pack(_) | Check::Assembled => {}
        }
    }
    // Even with the rule off here, the level may be the original of one in another pack.
    let fingerprint = rules::fingerprint(&context);
    let has_findings = !diagnostics.is_empty() || !allowed.is_empty();
    LevelReport {
        fingerprint,
        title: rules::title_hash(entry),
        shape: rules::shape(&context).map(Box::new),
        findings: has_findings.then(|| {
            Box::new(Findings {
                start: entry.span().start,
                diagnostics,
                allowed,
                title: entry.title().map(Into::into),
                is_complete,
            })
        }),
        is_complete,
    }
}
