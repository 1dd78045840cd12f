//! Each layer of the solver uses only those below it.
#![allow(clippy::unwrap_used)]

use std::path::Path;

/// From the bottom up.
const LAYERS: [&str; 15] = [
    "tuning",
    "verdict.rs",
    "limits",
    "board",
    "rules",
    "deadlocks",
    "bitboard",
    "guesses",
    "searches",
    "solve",
    "mending",
    "optimising",
    "explaining",
    "calls.rs",
    "rooms",
];

fn check(path: &Path, allowed: &[&str]) {
    if path.file_stem().is_some_and(|name| name == "tests") {
        return;
    }
    if path.is_dir() {
        for entry in std::fs::read_dir(path).unwrap() {
            check(&entry.unwrap().path(), allowed);
        }
        return;
    }
    let text = std::fs::read_to_string(path).unwrap();
    let code = text.split("#[cfg(test)]\nmod tests {").next().unwrap();
    for used in code.split("crate::").skip(1) {
        let name = used.split(|symbol: char| !symbol.is_alphanumeric()).next().unwrap();
        let is_allowed = allowed.iter().any(|layer| layer.trim_end_matches(".rs") == name);
        assert!(is_allowed, "{} uses crate::{name}", path.display());
    }
}

#[test]
fn no_layer_reaches_up() {
    for (height, layer) in LAYERS.iter().enumerate() {
        check(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src").join(layer), &LAYERS[..=height]);
    }
}
