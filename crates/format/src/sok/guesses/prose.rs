//! Telling text from rows where a line starts like a row.

use crate::sok::guesses::typos;
use crate::sok::{items, rows};

/// Fewer letters are as likely to be typos.
const MIN_WORD: usize = 3;
/// In bytes.
const MAX_TITLE: usize = 72;
/// Nobody wraps a shorter line.
const MIN_WRAPPED: usize = 40;

/// Runs of letters. `XXX` is a typo thrice, and no word.
pub(crate) fn words(line: &str) -> impl Iterator<Item = &str> {
    line.split(|symbol: char| !symbol.is_alphabetic()).filter(|word| {
        word.chars().count() >= MIN_WORD && word.chars().any(|letter| !word.starts_with(letter))
    })
}

/// `#12`, `# Level 3`: not walled on the right, and a word or a number in it.
pub(crate) fn reads_as_heading(line: &str) -> bool {
    let core = rows::core(line);
    let rest = core.trim_start_matches(['#', '*', ';']).trim_start();
    let has_word =
        core.split(|c: char| !c.is_alphabetic()).any(|word| word.chars().count() >= MIN_WORD);
    core.starts_with(';') && has_word
        || !core.ends_with(['#', '*'])
            && (has_word
                || (core.len() - rest.len() <= 2 && rest.starts_with(|c: char| c.is_ascii_digit())))
}

/// `# Legend:`, `#  @ player`, `# $ box #`, but not a row with a remark beside it.
pub(crate) fn is_hash_comment(line: &str) -> bool {
    let core = rows::core(line);
    let text = core.trim_start_matches('#');
    if text.len() >= core.len() {
        return false;
    }
    let Some(first) = words(text).next() else { return false };
    let before = &text[..crate::Span::of(first, text).start];
    let pieces = |part: &str| part.matches(['@', '+', '$', '*', '.']).count();
    let is_walled_row = text.ends_with('#') && pieces(text) > 2 * words(text).count();
    let starts_as_text = pieces(before) == 0 || (pieces(before) == 1 && before.contains(' '));
    starts_as_text && !before.trim_start().trim_start_matches('#').contains('#') && !is_walled_row
}

/// A line of dashes or the like, which parts things and says nothing.
pub(crate) fn is_rule(line: &str) -> bool {
    line.len() >= MIN_WORD && line.chars().all(|symbol| "-=~_ ".contains(symbol))
}

/// Whether a comment is more than a rule, a frame or a row of a board.
pub(crate) fn says_something(comment: &str) -> bool {
    let is_mark = |symbol: char| {
        symbol.is_whitespace()
            || "#@$.*+-_[]{}|=~^<>/\\:;'\"`,()·•–—".contains(symbol)
            || ('\u{2500}'..='\u{25ff}').contains(&symbol)
    };
    comment.chars().any(|symbol| symbol.is_alphanumeric() || !is_mark(symbol))
}

/// Whether a line is plainly about a copyright or a licence.
pub(crate) fn states_rights(line: &str) -> bool {
    let line = line.to_lowercase();
    ["copyright", "©", "(c) ", "licensed", "be distributed"].iter().any(|word| line.contains(word))
}

/// Whether a line is short and is no sentence.
pub(crate) fn reads_as_title(line: &str) -> bool {
    let is_sentence = line.ends_with(['.', ',', ';']) && line.matches(' ').count() >= 2;
    line.len() <= MAX_TITLE && says_something(line) && !is_sentence && !line.starts_with("by ")
}

/// Whether the value of a key, which starts on the `first` line and has reached the `last`, goes on
/// in the `next`: that is indented, or goes on with a sentence.
pub(crate) fn wraps(first: &str, last: &str, next: &str) -> bool {
    let indent = |line: &str| line.len() - line.trim_start().len();
    let (last, text) = (last.trim(), next.trim());
    let is_unfinished = last.len() >= MIN_WRAPPED && !last.ends_with(['.', '!', '?']);
    (indent(next) > indent(first)
        || (is_unfinished && text.starts_with(char::is_lowercase) && !text.contains(": ")))
        && text.starts_with(|first: char| first.is_alphanumeric() || "(\"'©".contains(first))
        && !items::has_only_move_symbols(text)
        && !typos::has_few_typos(text)
        && items::marker(text).is_none()
        && items::directive(text).is_none()
        && items::key(text)
            .is_none_or(|(name, value)| name.contains(' ') || value.starts_with("//"))
        && !(text.len() < MIN_WRAPPED && items::announces_moves(text))
}
