//! Telling moves with a typo in them from notes and other notations.

use crate::moves::{is_bare, is_move_symbol, is_step};
use crate::run_length;

/// One typo is allowed, and another for every so many characters.
const SYMBOLS_PER_TYPO: usize = 10;
/// A line this long needs no label to be known for moves.
pub(crate) const UNMISTAKABLE_LENGTH: usize = 20;
/// Longer words are not spelt with move letters and one other.
const MAX_WORD: usize = 7;

/// Whether a line would be moves but for a few foreign characters.
pub(crate) fn has_few_typos(line: &str) -> bool {
    let allowed = 1 + line.len() / SYMBOLS_PER_TYPO;
    let (mut steps, mut typos) = (0, 0);
    for symbol in line.chars().filter(|symbol| !symbol.is_whitespace()) {
        steps += usize::from(is_step(symbol));
        typos += usize::from(!is_move_symbol(symbol));
        if typos > allowed || symbol == ':' {
            return false;
        }
    }
    let is_word = line.len() <= MAX_WORD
        && line.to_lowercase().contains(['a', 'e', 'i', 'o', 'y'])
        && line.chars().skip(1).all(|symbol| symbol.is_lowercase());
    typos > 0 && steps >= 2 * typos && !is_word && !line.starts_with([';', '/', '#'])
}

/// `Old`, `Ltd`: a capital and a few small letters.
pub(crate) fn is_name(line: &str) -> bool {
    line.len() <= MAX_WORD
        && line.starts_with(char::is_uppercase)
        && line.chars().skip(1).all(char::is_lowercase)
}

pub(crate) fn is_arrows(line: &str) -> bool {
    !line.trim().is_empty() && line.chars().all(|symbol| "<>^v ".contains(symbol))
}

/// Whether the text after a label starts as moves do, and goes on as something else:
/// `LLL (3 moves)`, `"R"`, `R, R, R`, or arrows.
pub(crate) fn starts_as_moves(text: &str) -> bool {
    let first = text.trim_start_matches(['"', '\'']).split([' ', ',', ';', '"', '\'']).next();
    is_arrows(text) || first.is_some_and(|first| !first.is_empty() && is_bare(first))
}

/// Whether a list whose counts or groups are incomplete was meant in this notation. Others put a
/// count after each letter, as in `d2r1`.
pub(crate) fn is_slip_in_counts(written: &str) -> bool {
    let steps = written.matches(is_step).count();
    let counts = written.split(|symbol: char| !symbol.is_ascii_digit()).filter(|n| !n.is_empty());
    let allowed = if written.contains(['(', ')']) { steps } else { steps / 3 };
    counts.count() <= allowed
}

/// The byte of a joined list at which it stops being moves.
pub(crate) fn first_typo(written: &str) -> Option<usize> {
    if is_bare(written) {
        return None;
    }
    let foreign = written.find(|symbol| !is_move_symbol(symbol));
    let malformed = match run_length::sum::<run_length::Shape>(written) {
        Err(run_length::Error::Malformed(at)) if at < written.len() => Some(at),
        Err(_) => written.rfind('('),
        Ok(_) => None,
    };
    foreign.into_iter().chain(malformed).min()
}
