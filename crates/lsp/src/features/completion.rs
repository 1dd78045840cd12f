use serde_json::{Value, json};
use sokoforge_engine::Rules;
use sokoforge_format::Span;
use sokoforge_lint::Rule;

use super::Query;

const KEYS: [(&str, &str); 7] = [
    ("Title", "The level's name or, above the first board, the pack's."),
    ("Author", "Above the first board, it holds for all levels."),
    ("Rules", "classic or warehouse."),
    ("Collection", "The pack's name."),
    ("Solution", "Moves in LURD notation."),
    ("Comment", "Opens a block of free text."),
    ("Comment-End", "Closes it."),
];
const VERBS: [(&str, &str); 2] = [
    ("allow", "Suppresses rules in this level."),
    ("allow-file", "Suppresses rules in the whole pack."),
];
const PROPERTY: u32 = 10;
const VALUE: u32 = 12;

pub(super) fn complete(query: &Query<'_>) -> Value {
    let before = &query.document.pack.text()
        [query.positions.line_at(query.span.start).start..query.span.start];
    let context =
        before.trim_end_matches(|symbol: char| symbol.is_ascii_alphabetic() || symbol == '-');
    let word = query
        .positions
        .range(Span::new(query.span.start - (before.len() - context.len()), query.span.start));
    let item = |label: &str, detail: &str, suffix: &str, kind: u32| json!({ "label": label, "detail": detail, "kind": kind, "textEdit": { "range": word, "newText": format!("{label}{suffix}") } });
    let context = context.trim().to_lowercase();
    match context.split_once("sokoforge:").map(|(_, directive)| directive) {
        Some("") => VERBS.iter().map(|(verb, detail)| item(verb, detail, "(", VALUE)).collect(),
        Some(directive) if directive.contains('(') && !directive.contains(')') => {
            Rule::ALL.iter().map(|rule| item(rule.name(), rule.summary(), "", VALUE)).collect()
        }
        None if context == "rules:" => {
            Rules::ALL.iter().map(|rules| item(rules.name(), "A rule set.", "", VALUE)).collect()
        }
        None if context == ";" => {
            json!([item("sokoforge", "A comment that speaks to the linter.", ": ", PROPERTY)])
        }
        None if context.is_empty() => {
            KEYS.iter().map(|(key, detail)| item(key, detail, ": ", PROPERTY)).collect()
        }
        _ => json!([]),
    }
}
