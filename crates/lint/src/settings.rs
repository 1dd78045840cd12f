use sokoforge_format::Span;
use sokoforge_solver::tasks::Budget;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use crate::rules::suggestion;
use crate::{Rule, Severity};

/// What `sokoforge.toml` says.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Settings {
    /// Patterns for the files that a walk of a directory takes, in place of the usual extensions.
    pub include: Option<Vec<String>>,
    /// Patterns for the files that it leaves out.
    pub exclude: Vec<String>,
    /// Whether levels go to the solver. If unset, they do in an editor and do not in a batch.
    pub solve: Option<bool>,
    /// The solver's budget for each level.
    pub node_limit: u64,
    /// For the other limits, which the file cannot set.
    pub(crate) budget: Budget,
    pub(crate) severities: Vec<Option<Severity>>,
}

/// What is wrong with a settings file, and where.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
#[non_exhaustive]
pub struct SettingsError {
    /// The place in the file's text.
    pub span: Span,
    /// The fault.
    pub message: String,
}

const KEYS: [&str; 5] = ["include", "exclude", "solve", "node-limit", "rules"];
const SEVERITIES: [(&str, Option<Severity>); 3] =
    [("error", Some(Severity::Error)), ("warning", Some(Severity::Warning)), ("off", None)];

type Value<'a> = Spanned<DeValue<'a>>;

impl Default for Settings {
    fn default() -> Self {
        let severities = Rule::ALL.iter().map(|rule| rule.default_severity()).collect();
        Self {
            include: None,
            exclude: Vec::new(),
            solve: None,
            node_limit: Budget::CHECK_NODES,
            budget: Budget::default(),
            severities,
        }
    }
}

impl Settings {
    /// What the solver may spend on each level.
    pub fn budget(&self) -> Budget {
        let mut budget = self.budget;
        budget.node_limit = Some(self.node_limit);
        budget
    }

    /// Sets `node_limit`, and the limits of time and memory.
    pub fn set_budget(&mut self, budget: Budget) {
        self.node_limit = budget.node_limit.unwrap_or(u64::MAX);
        self.budget = budget;
    }

    /// Reads the text of a settings file.
    pub fn parse(text: &str) -> Result<Self, SettingsError> {
        let table = DeTable::parse(text)
            .map_err(|error| fault(error.span().unwrap_or_default(), error.message()))?;
        let mut settings = Self::default();
        for (key, value) in table.get_ref() {
            let wrong =
                |wanted: &str| fault(value.span(), format!("{} must be {wanted}", key.get_ref()));
            match key.get_ref().as_ref() {
                "include" => {
                    settings.include = Some(
                        patterns(value)
                            .ok_or_else(|| wrong("a list of patterns, such as [\"*.xsb\"]"))?,
                    )
                }
                "exclude" => {
                    settings.exclude = patterns(value)
                        .ok_or_else(|| wrong("a list of patterns, such as [\"drafts/\"]"))?
                }
                "solve" => {
                    settings.solve = Some(
                        value
                            .get_ref()
                            .as_bool()
                            .ok_or_else(|| wrong("true or false, without quotes"))?,
                    )
                }
                "node-limit" => {
                    settings.node_limit = count(value)
                        .ok_or_else(|| wrong("a whole number above 0, without quotes"))?
                }
                "rules" => settings.read_rules(
                    value.get_ref().as_table().ok_or_else(|| wrong("a table: [rules]"))?,
                )?,
                other if other.parse::<Rule>().is_ok() => {
                    return Err(fault(
                        key.span(),
                        format!("{other} is a rule, so it belongs under [rules]"),
                    ));
                }
                other => {
                    let hint = suggestion(other, KEYS)
                        .unwrap_or_else(|| format!("the keys are {}", KEYS.join(", ")));
                    return Err(fault(key.span(), format!("unknown key {other:?}; {hint}")));
                }
            }
        }
        Ok(settings)
    }

    /// How much a rule's findings matter. `None` if it is off.
    pub fn severity(&self, rule: Rule) -> Option<Severity> {
        self.severities[rule as usize]
    }

    /// Sets that.
    pub fn set_severity(&mut self, rule: Rule, severity: Option<Severity>) {
        self.severities[rule as usize] = severity;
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

    fn read_rules(&mut self, table: &DeTable<'_>) -> Result<(), SettingsError> {
        for (name, value) in table {
            if KEYS.contains(&name.get_ref().as_ref()) {
                return Err(fault(
                    name.span(),
                    format!("{} is no rule, so it belongs above [rules]", name.get_ref()),
                ));
            }
            let rule: Rule = name
                .get_ref()
                .parse()
                .map_err(|unknown: crate::UnknownRule| fault(name.span(), unknown.to_string()))?;
            let word = value.get_ref().as_str().unwrap_or_default();
            let Some((_, severity)) =
                SEVERITIES.iter().find(|(known, _)| known.eq_ignore_ascii_case(word.trim()))
            else {
                let hint = suggestion(word, SEVERITIES.map(|(known, _)| known))
                    .map_or(String::new(), |hint| format!("; {hint}"));
                return Err(fault(
                    value.span(),
                    format!("{rule} must be \"error\", \"warning\" or \"off\"{hint}"),
                ));
            };
            self.set_severity(rule, *severity);
        }
        Ok(())
    }
}

fn fault(span: std::ops::Range<usize>, message: impl Into<String>) -> SettingsError {
    SettingsError { span: Span::new(span.start, span.end), message: message.into() }
}

fn patterns(value: &Value<'_>) -> Option<Vec<String>> {
    value
        .get_ref()
        .as_array()?
        .iter()
        .map(|pattern| pattern.get_ref().as_str().map(Into::into))
        .collect()
}

fn count(value: &Value<'_>) -> Option<u64> {
    let integer = value.get_ref().as_integer()?;
    u64::from_str_radix(integer.as_str(), integer.radix()).ok().filter(|&count| count > 0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_key_is_read() {
        let text = "include = ['*.lev']\nexclude = ['old/']\nsolve = true\nnode-limit = 1_000\n[rules]\nspare-boxes = 'off'\nidle-box = 'error'";
        let settings = Settings::parse(text).unwrap();
        assert_eq!(
            (&settings.include.as_ref().unwrap()[0][..], &settings.exclude[0][..]),
            ("*.lev", "old/")
        );
        assert_eq!((settings.solve, settings.node_limit), (Some(true), 1000));
        assert_eq!(
            [Rule::SpareBoxes, Rule::IdleBox].map(|rule| settings.severity(rule)),
            [None, Some(Severity::Error)]
        );
    }

    #[test]
    fn mistakes_are_located_and_get_a_hint() {
        for (text, place, hint) in [
            ("node_limit = 5", "node_limit", "did you mean \"node-limit\"?"),
            ("[rules]\ndead-boxes = 'off'", "dead-boxes", "did you mean \"dead-box\"?"),
            ("[rules]\ndead-box = 'warn'", "'warn'", "did you mean \"warning\"?"),
            ("[rules]\nsolve = true", "solve", "belongs above [rules]"),
            ("dead-box = 'off'", "dead-box", "belongs under [rules]"),
            ("node-limit = -1", "-1", "above 0, without quotes"),
        ] {
            let error = Settings::parse(text).unwrap_err();
            assert_eq!(&text[error.span], place);
            assert!(error.message.ends_with(hint), "{error}");
        }
    }
}
