mod read;

use std::path::PathBuf;
use std::sync::Arc;

use sokoforge_format::{Legend, Span};
use sokoforge_solver::Limits;
use sokoforge_tasks::nodes;

pub(crate) use self::read::fault;
use crate::{Accepted, References, Rule, Severity};

/// What `sokoforge.toml` says.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Settings {
    /// Patterns for the files that a walk of a directory takes, in place of the usual extensions.
    pub include: Option<Vec<String>>,
    /// Patterns for the files that it leaves out.
    pub exclude: Vec<String>,
    /// Whether levels go to the solver. If unset, they do in an editor and do not in a batch.
    pub solve: Option<bool>,
    /// The solver's budget for each level.
    pub node_limit: u64,
    /// The path of a settings file that these are laid over.
    pub extend: Option<String>,
    /// The path of the baseline.
    pub baseline: Option<String>,
    /// The paths of the reference packs.
    pub against: Option<Vec<String>>,
    /// The picture that boards are drawn with. A project has it from the root.
    pub skin: Option<PathBuf>,
    /// What the tiles of Tiled maps mean.
    pub map_legend: Option<Legend>,
    /// Rules that are off in some files, in place of those of an extended file.
    pub per_file_ignores: Option<Vec<FileIgnore>>,
    /// The same, beside those.
    pub extend_per_file_ignores: Vec<FileIgnore>,
    pub(crate) accepted: Arc<Accepted>,
    pub(crate) references: Option<Arc<References>>,
    /// Whether `similar-level` has been switched on or off.
    pub(crate) similar_choice: Option<bool>,
    /// For the other limits, which the file cannot set.
    pub(crate) budget: Limits,
    pub(crate) severities: Vec<Option<Severity>>,
}

/// Rules that are off in the files that a pattern matches.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FileIgnore {
    /// As in `.gitignore`. After `!`, it stands for all other files.
    pub pattern: String,
    /// The rules.
    pub rules: Vec<Rule>,
}

/// What is wrong with a settings file or a baseline, and where.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct SettingsError {
    /// The place in the file's text.
    pub span: Span,
    /// The fault.
    pub message: String,
}

impl Default for Settings {
    fn default() -> Self {
        let severities = Rule::ALL.iter().map(|rule| rule.default_severity()).collect();
        Self {
            include: None,
            exclude: Vec::new(),
            solve: None,
            node_limit: nodes::CHECK,
            extend: None,
            baseline: None,
            against: None,
            skin: None,
            map_legend: None,
            per_file_ignores: None,
            extend_per_file_ignores: Vec::new(),
            accepted: Arc::default(),
            references: None,
            similar_choice: None,
            budget: Limits::default(),
            severities,
        }
    }
}

impl Settings {
    /// What the solver may spend on each level.
    pub fn budget(&self) -> Limits {
        let mut budget = self.budget;
        budget.node_limit = Some(self.node_limit);
        budget
    }

    /// Sets `node_limit`, and the limits of time and memory.
    pub fn set_budget(&mut self, budget: Limits) {
        self.node_limit = budget.node_limit.unwrap_or(u64::MAX);
        self.budget = budget;
    }

    /// Accepts findings of the pack that these settings are for, which are then left out.
    pub fn set_accepted(&mut self, accepted: Accepted) {
        self.accepted = Arc::new(accepted);
    }

    /// Has originals looked for in these. `similar-level` is then a warning for them, unless it is set.
    pub fn set_references(&mut self, references: Arc<References>) {
        self.references = Some(references);
        if self.similar_choice.is_none() {
            self.severities[Rule::SimilarLevel as usize] = Some(Severity::Warning);
        }
    }

    /// Whether the levels that are linted are searched for similar ones too.
    pub(crate) fn compares_levels(&self) -> bool {
        self.similar_choice == Some(true)
    }

    /// How much a rule's findings matter. `None` if it is off.
    pub fn severity(&self, rule: Rule) -> Option<Severity> {
        self.severities[rule as usize]
    }

    /// Sets that.
    pub fn set_severity(&mut self, rule: Rule, severity: Option<Severity>) {
        self.severities[rule as usize] = severity;
        if rule == Rule::SimilarLevel {
            self.similar_choice = Some(severity.is_some());
        }
    }

    /// Switches a rule on, if it is off: at its default severity, or else as a warning.
    pub fn enable(&mut self, rule: Rule) {
        self.set_severity(
            rule,
            self.severity(rule).or(rule.default_severity()).or(Some(Severity::Warning)),
        );
    }

    pub(crate) fn enabled(&self) -> impl Iterator<Item = (Rule, Severity)> {
        Rule::ALL
            .iter()
            .zip(&self.severities)
            .filter_map(|(&rule, severity)| Some((rule, (*severity)?)))
    }
}
