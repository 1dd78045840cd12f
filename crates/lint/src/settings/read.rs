//! Reading `sokoforge.toml`.
//!
//! The table is walked by hand, since serde's errors cannot give the hints that the tests below ask for.

use sokoforge_format::Span;
use toml::Spanned;
use toml::de::{DeString, DeTable, DeValue};

use super::{FileIgnore, Settings, SettingsError};
use crate::rules::suggestion;
use crate::{Rule, Severity, UnknownRule};

const KEYS: [&str; 12] = [
    "include",
    "exclude",
    "solve",
    "node-limit",
    "extend",
    "baseline",
    "against",
    "skin",
    "map-legend",
    "rules",
    "per-file-ignores",
    "extend-per-file-ignores",
];
const SEVERITIES: [(&str, Option<Severity>); 3] =
    [("error", Some(Severity::Error)), ("warning", Some(Severity::Warning)), ("off", None)];

type Value<'a> = Spanned<DeValue<'a>>;

impl Settings {
    /// Reads the text of a settings file.
    pub fn parse(text: &str) -> Result<Self, SettingsError> {
        Self::default().overlaid(text)
    }

    /// These, with all that the text of a settings file sets. `[rules]` changes only those it names.
    pub fn overlaid(mut self, text: &str) -> Result<Self, SettingsError> {
        let table = DeTable::parse(text)
            .map_err(|error| fault(error.span().unwrap_or_default(), error.message()))?;
        for (key, value) in table.get_ref() {
            self.read(key, value)?;
        }
        Ok(self)
    }

    fn read(
        &mut self,
        key: &Spanned<DeString<'_>>,
        value: &Value<'_>,
    ) -> Result<(), SettingsError> {
        let name: &str = key.get_ref();
        let wrong = |wanted: &str| fault(value.span(), format!("{name} must be {wanted}"));
        let list = |example: &str| {
            patterns(value)
                .ok_or_else(|| wrong(&format!("a list of patterns, such as [{example:?}]")))
        };
        let path = || match value.get_ref().as_str() {
            Some(path) if !path.is_empty() => Ok(path.to_owned()),
            _ => Err(wrong("a path, in quotes")),
        };
        let table =
            || value.get_ref().as_table().ok_or_else(|| wrong(&format!("a table: [{name}]")));
        match name {
            "include" => self.include = Some(list("*.xsb")?),
            "exclude" => self.exclude = list("drafts/")?,
            "solve" => {
                let solve = value.get_ref().as_bool();
                self.solve = Some(solve.ok_or_else(|| wrong("true or false, without quotes"))?);
            }
            "node-limit" => {
                self.node_limit =
                    count(value).ok_or_else(|| wrong("a whole number above 0, without quotes"))?;
            }
            "extend" => self.extend = Some(path()?),
            "baseline" => self.baseline = Some(path()?),
            "against" => {
                let paths = patterns(value).or_else(|| Some(vec![path().ok()?]));
                self.against =
                    Some(paths.ok_or_else(|| wrong("a list of paths, such as [\"known/\"]"))?);
            }
            "skin" => self.skin = Some(path()?.into()),
            "map-legend" => {
                let legend = value
                    .get_ref()
                    .as_str()
                    .ok_or_else(|| wrong("text, such as \"wall=1,box=2\""))?;
                self.map_legend =
                    Some(legend.parse().map_err(|error| fault(value.span(), format!("{error}")))?);
            }
            "rules" => self.read_rules(table()?)?,
            "per-file-ignores" => self.per_file_ignores = Some(file_ignores(table()?)?),
            "extend-per-file-ignores" => {
                self.extend_per_file_ignores.extend(file_ignores(table()?)?)
            }
            _ if name.parse::<Rule>().is_ok() => {
                return Err(fault(
                    key.span(),
                    format!("{name} is a rule, so it belongs under [rules]"),
                ));
            }
            _ => {
                let hint = suggestion(name, KEYS)
                    .unwrap_or_else(|| format!("the keys are {}", KEYS.join(", ")));
                return Err(fault(key.span(), format!("unknown key {name:?}; {hint}")));
            }
        }
        Ok(())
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
                .map_err(|unknown: UnknownRule| fault(name.span(), unknown.to_string()))?;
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

fn file_ignores(table: &DeTable<'_>) -> Result<Vec<FileIgnore>, SettingsError> {
    let mut ignores = Vec::new();
    for (key, value) in table {
        let pattern: &str = key.get_ref();
        if KEYS.contains(&pattern) {
            return Err(fault(
                key.span(),
                format!("{pattern} is a setting, so it belongs above all tables"),
            ));
        }
        let names = match value.get_ref() {
            DeValue::Array(names) => &names[..],
            DeValue::String(_) => std::slice::from_ref(value),
            // TOML reads a.xsb as a table `a`.
            _ => {
                return Err(fault(
                    key.span(),
                    "expected a pattern in quotes and a list of rules, such as \"old/*.xsb\" = [\"spare-boxes\"]",
                ));
            }
        };
        let mut rules = Vec::new();
        for name in names {
            match name.get_ref().as_str() {
                Some("ALL") => rules.extend(Rule::ALL),
                Some(word) => {
                    let located = |unknown: UnknownRule| fault(name.span(), unknown.to_string());
                    rules.push(word.parse::<Rule>().map_err(located)?);
                }
                None => return Err(fault(name.span(), "expected the name of a rule, in quotes")),
            }
        }
        ignores.push(FileIgnore { pattern: pattern.into(), rules });
    }
    Ok(ignores)
}

pub(crate) fn fault(span: std::ops::Range<usize>, message: impl Into<String>) -> SettingsError {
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
            (
                "[per-file-ignores]\n'a.xsb' = ['dead-boxes']",
                "'dead-boxes'",
                "did you mean \"dead-box\"?",
            ),
            ("[per-file-ignores]\na.xsb = ['dead-box']", "a", "= [\"spare-boxes\"]"),
            ("[per-file-ignores]\nbaseline = 'b'", "baseline", "belongs above all tables"),
            ("extend = ['a']", "['a']", "a path, in quotes"),
            ("node-limit = -1", "-1", "above 0, without quotes"),
        ] {
            let error = Settings::parse(text).unwrap_err();
            assert_eq!(&text[error.span], place);
            assert!(error.message.ends_with(hint), "{error}");
        }
    }
}
