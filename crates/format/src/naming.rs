//! Levels and their text in messages.

/// A level's number and title: `level 3 "Dock"`.
pub fn level_name(index: usize, title: Option<&str>) -> String {
    let plain = format!("level {}", index + 1);
    match title
        .filter(|title| !plain.eq_ignore_ascii_case(title) && *title != &plain["level ".len()..])
    {
        Some(title) => format!("{plain} {}", quoted(title)),
        None => plain,
    }
}

/// A user's text in quotes, cut short if it is long.
pub fn quoted(text: &str) -> String {
    match text.char_indices().nth(120) {
        Some((end, _)) => format!("\"{}…\"", &text[..end]),
        None => format!("\"{text}\""),
    }
}
