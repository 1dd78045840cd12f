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

/// A file's text with its lines and tabs, and with escapes for all else that could steer a terminal.
pub(crate) fn on_terminal(text: &str) -> String {
    let mut safe = String::with_capacity(text.len());
    for symbol in text.replace("\r\n", "\n").chars() {
        match symbol {
            '\r' | '\n' => safe.push('\n'),
            _ if is_unprintable(symbol) && symbol != '\t' => safe.extend(symbol.escape_default()),
            _ => safe.push(symbol),
        }
    }
    safe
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

/// Users' text as one line of Markdown that shows it as it is, with no link, mention, emoji or
/// markup. A space of no width breaks up what GitHub would link, such as `GH-12` or a commit's hash.
pub(crate) fn markdown(text: &str) -> String {
    const SHORTEST_HASH: usize = 7;
    let mut safe = String::new();
    let (mut previous, mut hex_digits) = (' ', 0);
    for symbol in printable(text).chars() {
        hex_digits = if symbol.is_ascii_hexdigit() { hex_digits + 1 } else { 0 };
        let starts_emoji =
            previous == ':' && (symbol.is_ascii_alphanumeric() || "+-_".contains(symbol));
        if starts_emoji
            || (previous == '-' && symbol.is_ascii_digit())
            || hex_digits == SHORTEST_HASH
        {
            safe.push('\u{200b}');
            hex_digits = hex_digits.min(1);
        }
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
    // Nearly all is ASCII, which this tells many times faster.
    if (json.is_ascii() && !json.contains('\x7f')) || !json.contains(is_unprintable) {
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn markdown_holds_nothing_that_github_would_link_or_draw() {
        let shown = markdown("GH-12 :smile: :+1: c1e4010abcdef12 title: a");
        assert_eq!(
            shown.replace('\u{200b}', "|"),
            "GH-|12 :|smile: :|+1: c1e401|0abcde|f12 title: a"
        );
    }

    #[test]
    fn a_terminal_gets_lines_and_tabs_but_no_other_control() {
        assert_eq!(on_terminal("\x1b[31ma\r\nb\rc\t\u{9b}\n"), "\\u{1b}[31ma\nb\nc\t\\u{9b}\n");
    }
}
