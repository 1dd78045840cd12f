//! Keeping users' text from steering a terminal or a CI runner.

use serde::Serialize;

/// Controls, and the characters that break lines or reorder them.
pub(crate) fn is_unprintable(symbol: char) -> bool {
    symbol.is_control()
        || matches!(symbol, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}')
}

/// Users' text as one line that can steer neither a terminal nor a CI runner, which takes `::` at
/// the start of a line and `##[` anywhere for a command.
pub(crate) fn printable(text: &str) -> String {
    let mut safe = String::from(if text.trim_start().starts_with("::") { "./" } else { "" });
    for symbol in text.chars() {
        if is_unprintable(symbol) {
            safe.extend(symbol.escape_default())
        } else {
            safe.push(symbol)
        }
    }
    defuse(&safe, "## [")
}

/// Replaces each `##[` that could open a command. The same in a board, `##[]`, cannot.
pub(crate) fn defuse(text: &str, replacement: &str) -> String {
    let mut parts = text.split("##[");
    let mut defused = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        defused += if part.starts_with(char::is_alphabetic) { replacement } else { "##[" };
        defused += part;
    }
    defused
}

/// Users' text as one line of Markdown that shows it as it is, with no link, mention or markup.
pub(crate) fn markdown(text: &str) -> String {
    let mut safe = String::new();
    let mut previous = ' ';
    for symbol in printable(text).chars() {
        match symbol {
            '<' => safe += "&lt;",
            '>' => safe += "&gt;",
            '&' => safe += "&amp;",
            // GitHub finds mentions, references and addresses after it has read the escapes.
            '@' | '#' => safe.extend(['\\', symbol, '\u{200b}']),
            '/' if previous == ':' => safe.extend(['\u{200b}', symbol]),
            '.' if previous.eq_ignore_ascii_case(&'w') => safe.extend(['\u{200b}', symbol]),
            '\\' | '`' | '*' | '_' | '[' | ']' | '|' | '~' | '$' | '!' => {
                safe.extend(['\\', symbol])
            }
            _ => safe.push(symbol),
        }
        previous = symbol;
    }
    safe
}

/// JSON that holds the same text, with escapes for all that [`printable`] guards against.
pub(crate) fn json(value: &impl Serialize) -> String {
    let json = defuse(&serde_json::to_string(value).unwrap_or_default(), "##\\u005b");
    if !json.contains(is_unprintable) {
        return json;
    }
    let mut escaped = String::new();
    for symbol in json.chars() {
        if is_unprintable(symbol) {
            escaped += &format!("\\u{:04x}", u32::from(symbol));
        } else {
            escaped.push(symbol);
        }
    }
    escaped
}
