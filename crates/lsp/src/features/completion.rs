use gen_lsp_types::{CompletionItem, CompletionItemKind, CompletionResponse, TextEdit};
use sokoforge_engine::Rules;
use sokoforge_format::Span;
use sokoforge_lint::Rule;

use super::Query;

const KEYS: [(&str, &str); 8] = [
    ("Title", "The level's name or, above the first board, the pack's."),
    ("Author", "Above the first board, it holds for all levels."),
    ("Rules", "classic or warehouse."),
    ("Requires", "What every solution has to do."),
    ("Collection", "The pack's name."),
    ("Solution", "Moves in LURD notation."),
    ("Comment", "Opens a block of free text."),
    ("Comment-End", "Closes it."),
];
const VERBS: [(&str, &str); 2] = [
    ("allow", "Suppresses rules in this level."),
    ("allow-file", "Suppresses rules in the whole pack."),
];
const PROPERTY: CompletionItemKind = CompletionItemKind::Property;
const VALUE: CompletionItemKind = CompletionItemKind::Value;

/// Those that can follow the start of a claim.
fn claim_words(start: &str) -> &'static [(&'static str, &'static str)] {
    const WAY: &str = "The way of the push.";
    match start.split_whitespace().rev().take(3).collect::<Vec<_>>()[..] {
        [] | ["then", ..] => &[
            ("box leaves", "A box is pushed off a square."),
            ("box enters", "A box is pushed onto a square."),
            ("push", "A box on a square is pushed one way."),
            ("player enters", "The player steps onto a square."),
            ("chain push", "One move shifts two boxes or more."),
        ],
        ["box", ..] => {
            &[("leaves", "It is pushed off a square."), ("enters", "It is pushed onto a square.")]
        }
        ["player", ..] => &[("enters", "They step onto a square.")],
        ["chain", ..] => &[("push", "One move shifts two boxes or more.")],
        [count] if count.parse::<usize>().is_ok() => &[("pushes", "That many or more.")],
        ["push", "chain", ..] | [_, "leaves" | "enters", ..] | [_, _, "push"] => {
            &[("then", "In a later move.")]
        }
        [_, "push", ..] => &[("left", WAY), ("right", WAY), ("up", WAY), ("down", WAY)],
        _ => &[],
    }
}

pub(crate) fn complete(query: &Query<'_>) -> Option<CompletionResponse> {
    let (text, cursor) = (&query.document.text, query.span.start);
    let start = text.line_at(cursor).start;
    let context = query.document.pack.text()[start..cursor]
        .trim_end_matches(|symbol: char| symbol.is_ascii_alphabetic() || symbol == '-');
    let word = text.range(Span::new(start + context.len(), cursor));
    let item = |label: &str, detail: &str, suffix: &str, kind: CompletionItemKind| CompletionItem {
        label: label.into(),
        detail: Some(detail.into()),
        kind: Some(kind),
        text_edit: Some(TextEdit::new(word, format!("{label}{suffix}")).into()),
        ..Default::default()
    };
    let context = context.trim().to_lowercase();
    let items = match context.split_once("sokoforge:").map(|(_, directive)| directive) {
        Some("") => VERBS.iter().map(|(verb, detail)| item(verb, detail, "(", VALUE)).collect(),
        Some(directive) if directive.contains('(') && !directive.contains(')') => {
            Rule::ALL.iter().map(|rule| item(rule.name(), rule.summary(), "", VALUE)).collect()
        }
        None if context == "rules:" => {
            Rules::ALL.iter().map(|rules| item(rules.name(), "A rule set.", "", VALUE)).collect()
        }
        None if let Some(claim) =
            context.trim_start_matches([';', ' ']).strip_prefix("requires:") =>
        {
            claim_words(claim).iter().map(|(word, detail)| item(word, detail, "", VALUE)).collect()
        }
        None if context == ";" => {
            vec![item("sokoforge", "A comment that speaks to the linter.", ": ", PROPERTY)]
        }
        None if context.is_empty() => {
            KEYS.iter().map(|(key, detail)| item(key, detail, ": ", PROPERTY)).collect()
        }
        _ => Vec::new(),
    };
    Some(CompletionResponse::CompletionItemList(items))
}
