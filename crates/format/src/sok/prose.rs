//! Telling text from rows where a line starts like a row.

use crate::sok::rows;

/// Fewer letters are as likely to be typos.
const MIN_WORD: usize = 3;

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
