//! The text of a baseline: TOML, sorted, with a line for each finding.

use std::collections::BTreeMap;
use std::fmt;

use serde::Deserialize;
use toml::Spanned;
use toml::de::{DeTable, Deserializer};
use toml_writer::{ToTomlKey, TomlKeyBuilder};

use super::mark::{Key, Mark};
use super::{Accepted, Baseline};
use crate::settings::fault;
use crate::{SettingsError, UnknownRule};

const VERSION: &str = "1";
const HEADING: &str =
    "# Findings that are accepted. `sokoforge lint --write-baseline` writes this file.";

#[derive(Deserialize)]
struct File {
    findings: BTreeMap<String, Vec<Spanned<String>>>,
}

impl Baseline {
    /// Whether a text was written as a baseline, even if it has been broken since.
    pub fn is_meant(text: &str) -> bool {
        text.starts_with(HEADING)
    }

    /// Reads the text of a baseline file.
    pub fn parse(text: &str) -> Result<Self, SettingsError> {
        let broken = |span, why: &str| fault(span, format!("broken baseline: {why}"));
        let unread = |it: toml::de::Error| broken(it.span().unwrap_or_default(), it.message());
        let table = DeTable::parse(text).map_err(unread)?;
        // It goes first, since a later version may have any shape.
        let Some(version) = table.get_ref().get("version") else {
            return Err(broken(0..0, "it has no version; --write-baseline makes one"));
        };
        let number = &text[version.span()];
        if number != VERSION {
            let message =
                format!("the baseline has version {number}, and this release reads {VERSION}");
            return Err(fault(version.span(), message));
        }
        let mut baseline = Self::default();
        for (path, lines) in File::deserialize(Deserializer::from(table)).map_err(unread)?.findings
        {
            let read =
                |it: &Spanned<String>| mark(it.as_ref()).map_err(|why| broken(it.span(), &why));
            baseline
                .set(&path, Accepted::sorted(lines.iter().map(read).collect::<Result<_, _>>()?));
        }
        Ok(baseline)
    }
}

fn mark(line: &str) -> Result<Mark, String> {
    let mut words = line.splitn(3, ' ');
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
