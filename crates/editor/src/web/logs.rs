//! Records in a browser's storage: each tab adds to a log under keys of its own.

use std::collections::{BTreeMap, HashMap};

use crate::model::{Addition, Found, Log, Notebook, RECORDS_FORMAT, Sought};

/// The page's script knows this too, to tell other tabs what was stored.
const PREFIX: &str = "records/";
/// A value is written whole, so a log goes on under a new key once it is this long.
const PART_BYTES: usize = 8 * 1024;

pub(super) struct Logs {
    /// Those of all tabs, by their keys.
    parts: BTreeMap<String, String>,
    /// This tab's.
    seed: u64,
    /// The number of the part that it is adding to.
    numbers: HashMap<Log, usize>,
}

impl Logs {
    /// Takes the records out of all that is stored.
    pub(super) fn new(stored: &mut HashMap<String, String>, seed: u64) -> Self {
        let parts = stored.extract_if(|key, _| key.starts_with(PREFIX)).collect();
        Self { parts, seed, numbers: HashMap::new() }
    }

    /// Takes what another tab has stored.
    pub(super) fn hear(&mut self, key: String, part: String) {
        self.parts.insert(key, part);
    }

    pub(super) fn find(&self, sought: &Sought, notebook: Notebook) -> Result<Found, String> {
        sought.find(notebook, |log| {
            let folder = folder(log);
            let own =
                self.parts.range(folder.clone()..).take_while(|(it, _)| it.starts_with(&folder));
            Ok(own.map(|(_, part)| part.clone()).collect())
        })
    }

    /// Returns the key and the value to store.
    pub(super) fn add(&mut self, addition: &Addition) -> (String, String) {
        let number = self.numbers.entry(addition.log).or_default();
        let key = format!("{}{:016x}/{number}", folder(addition.log), self.seed);
        let part = self.parts.entry(key.clone()).or_default();
        part.push_str(&addition.lines);
        *number += usize::from(part.len() >= PART_BYTES);
        (key, part.clone())
    }
}

fn folder(log: Log) -> String {
    format!("{PREFIX}{RECORDS_FORMAT}/{log}/")
}
