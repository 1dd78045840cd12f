//! Writing text so that JSoko finds the same titles and authors in it.

use std::borrow::Cow;

use crate::sok::items;
use crate::sok::rows::{self, Kind};

/// JSoko takes these for keys wherever in a line a colon follows them.
const KEYS: [&str; 3] = ["title", "author", "collection"];

/// Puts a backslash between each such word and its colon.
pub(crate) fn guarded(text: &str) -> Cow<'_, str> {
    respelt(text, |before| {
        let is_key = ends_in_key(before.trim_end_matches('\\'));
        is_key.then(|| format!("{before}\\"))
    })
}

/// The text that [`guarded`] was given.
pub(crate) fn unguarded(text: &str) -> Cow<'_, str> {
    respelt(text, |before| {
        let bare = before.strip_suffix('\\')?;
        ends_in_key(bare.trim_end_matches('\\')).then(|| bare.to_owned())
    })
}

/// Lets `change` replace the text before each colon.
fn respelt(text: &str, change: impl Fn(&str) -> Option<String>) -> Cow<'_, str> {
    let Some((parts, last)) = text.rsplit_once(':') else { return text.into() };
    let mut respelt = String::with_capacity(text.len());
    for before in parts.split(':') {
        respelt += change(before).as_deref().unwrap_or(before);
        respelt.push(':');
    }
    (respelt + last).into()
}

fn ends_in_key(text: &str) -> bool {
    KEYS.iter().any(|key| {
        let end = text.len().checked_sub(key.len()).and_then(|start| text.get(start..));
        end.is_some_and(|end| end.eq_ignore_ascii_case(key))
    })
}

/// Whether the text above a board ends in a line of ours that stands alone, which JSoko would take
/// for the board's title.
pub(crate) fn takes_false_title(above: &str) -> bool {
    let above = above.trim_end();
    let (rest, last) = above.split_at(above.rfind(['\n', '\r']).map_or(0, |end| end + 1));
    let Some(comment) = last.trim_start().strip_prefix(';') else { return false };
    if !comment.trim_start_matches(';').is_empty() && items::directive(comment).is_none() {
        return false;
    }
    let rest = rest.strip_suffix('\n').unwrap_or(rest);
    let rest = rest.strip_suffix('\r').unwrap_or(rest);
    let before = rest.rsplit(['\n', '\r']).next().unwrap_or_default();
    before.trim().is_empty() || matches!(rows::classify(before).0, Kind::Plain | Kind::Encoded(_))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_guard_comes_off_again() {
        assert_eq!(guarded("Co-Author: é: Subtitle:"), "Co-Author\\: é: Subtitle\\:");
        for text in ["", ":", "title:", "title\\:", "a\\: author\\\\: b", "éauthor:"] {
            assert_eq!(unguarded(&guarded(text)), text);
        }
    }
}
