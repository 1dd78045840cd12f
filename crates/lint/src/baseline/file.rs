//! The text of a baseline: TOML, sorted, with a line for each finding.

use std::fmt;

use toml::de::DeTable;
use toml_writer::{ToTomlKey, TomlKeyBuilder};

use super::mark::{Key, Mark};
use super::{Accepted, Baseline};
use crate::settings::{Value, fault};
use crate::{SettingsError, UnknownRule};

const VERSION: &str = "1";
const HEADING: &str =
    "# Findings that are accepted. `sokoforge lint --write-baseline` writes this file.";

impl Baseline {
    /// Whether a text was written as a baseline, even if it has been broken since.
    pub fn is_meant(text: &str) -> bool {
        text.starts_with(HEADING)
    }

    /// Reads the text of a baseline file.
    pub fn parse(text: &str) -> Result<Self, SettingsError> {
        let broken = |span, why: &str| fault(span, format!("broken baseline: {why}"));
        let table = DeTable::parse(text)
            .map_err(|error| broken(error.span().unwrap_or_default(), error.message()))?;
        let field = |name: &str| table.get_ref().iter().find(|(key, _)| key.get_ref() == name);
        let Some((_, version)) = field("version") else {
            return Err(broken(0..0, "it has no version; --write-baseline makes one"));
        };
        let number = &text[version.span()];
        if number != VERSION {
            let message =
                format!("the baseline has version {number}, and this release reads {VERSION}");
            return Err(fault(version.span(), message));
        }
        let Some(packs) = field("findings").and_then(|(_, packs)| packs.get_ref().as_table())
        else {
            return Err(broken(text.len()..text.len(), "it has no [findings]"));
        };
        let mut baseline = Self::default();
        for (path, entries) in packs {
            let Some(entries) = entries.get_ref().as_array() else {
                return Err(broken(entries.span(), "expected a list of findings"));
            };
            let read = |entry| mark(entry).map_err(|why| broken(entry.span(), &why));
            let marks = entries.iter().map(read).collect::<Result<_, _>>()?;
            baseline.set(path.get_ref(), Accepted::sorted(marks));
        }
        Ok(baseline)
    }
}

fn mark(entry: &Value<'_>) -> Result<Mark, String> {
    let mut words = entry.get_ref().as_str().unwrap_or_default().splitn(3, ' ');
    let (rule, hash) = (words.next().unwrap_or_default(), words.next().unwrap_or_default());
    let hash =
        u64::from_str_radix(hash, 16).map_err(|_| "expected a rule and a hash, in quotes")?;
    let rule = rule.parse().map_err(|unknown: UnknownRule| unknown.to_string())?;
    Ok(Mark { key: Key { rule, hash }, title: words.next().map(Into::into) })
}

impl fmt::Display for Baseline {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let quoted = |text: &str| TomlKeyBuilder::new(text).as_basic().to_toml_key();
        writeln!(f, "{HEADING}\nversion = {VERSION}\n\n[findings]")?;
        for (path, accepted) in &self.packs {
            writeln!(f, "{} = [", quoted(path))?;
            for Mark { key: Key { rule, hash }, title } in &accepted.marks {
                let line = format!("{rule} {hash:016x} {}", title.as_deref().unwrap_or_default());
                writeln!(f, "  {},", quoted(line.trim_end()))?;
            }
            writeln!(f, "]")?;
        }
        Ok(())
    }
}
