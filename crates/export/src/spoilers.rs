//! Keeping solutions out of the text that a player is shown.

use std::ops::Range;

use sokoforge_engine::{Direction, Level};
use sokoforge_format::parse_moves;

/// A stretch of moves may start with so many words of something else, such as a score.
const MAX_STARTS: usize = 16;
const CUT: &str = "[…]";
const ARROWS: [(char, char); 8] = [
    ('<', 'l'),
    ('>', 'r'),
    ('^', 'u'),
    ('v', 'd'),
    ('←', 'l'),
    ('→', 'r'),
    ('↑', 'u'),
    ('↓', 'd'),
];

/// A word that spells steps.
struct Word {
    at: Range<usize>,
    letters: String,
}

/// A text without the moves in it that solve one of some levels, in any usual notation. A line that
/// only labels them goes too.
pub(crate) fn unspoilt(text: &str, levels: &[&Level]) -> String {
    let (mut kept, mut copied) = (String::new(), 0);
    for stretch in stretches(text) {
        let Some(Range { start, end }) =
            stretch.first().zip(stretch.last()).map(|(a, b)| a.at.start..b.at.end)
        else {
            continue;
        };
        // One letter is more likely an initial.
        let is_meant =
            stretch.len() > 1 || stretch[0].letters.len() > 1 || is_announced(&text[..start]);
        if is_meant && is_solution(&stretch, levels) {
            kept.extend([&text[copied..start], CUT]);
            copied = end;
        }
    }
    if copied == 0 {
        return text.into();
    }
    kept += &text[copied..];
    let lines: Vec<&str> = kept.lines().collect();
    let is_cut = |index: usize| lines.get(index).is_some_and(|line| line.contains(CUT));
    let goes = |index: usize| is_label(lines[index]) && (is_cut(index) || is_cut(index + 1));
    let left: Vec<&str> = (0..lines.len()).filter(|&it| !goes(it)).map(|it| lines[it]).collect();
    left.join("\n").trim().into()
}

/// The runs of words that spell steps, with only spaces and punctuation between them.
fn stretches(text: &str) -> Vec<Vec<Word>> {
    let is_in_word = |symbol: char| {
        symbol.is_alphanumeric() || "()".contains(symbol) || ARROWS.iter().any(|it| it.0 == symbol)
    };
    let (mut stretches, mut start) = (vec![Vec::new()], 0);
    for piece in text.split_inclusive(|symbol| !is_in_word(symbol)) {
        let word = piece.trim_end_matches(|symbol| !is_in_word(symbol));
        match (letters(word), stretches.last_mut()) {
            _ if word.is_empty() => {}
            (Some(letters), Some(last)) => {
                last.push(Word { at: start..start + word.len(), letters })
            }
            _ => stretches.push(Vec::new()),
        }
        start += piece.len();
    }
    stretches
}

fn letters(word: &str) -> Option<String> {
    let lower = word.to_lowercase();
    if let "left" | "right" | "up" | "down" = lower.trim_matches(['(', ')']) {
        return lower.chars().find(char::is_ascii_alphabetic).map(String::from);
    }
    let letter = |symbol: char| match ARROWS.iter().find(|it| it.0 == symbol) {
        Some(&(_, letter)) => Some(letter),
        None => "lurd()0123456789".contains(symbol).then_some(symbol),
    };
    let is_ordinal = lower.ends_with("3rd") && lower.trim_start_matches(char::is_numeric) == "rd";
    lower.chars().map(letter).collect::<Option<_>>().filter(|_| !is_ordinal)
}

fn is_solution(stretch: &[Word], levels: &[&Level]) -> bool {
    let steps_of = |word: &Word| -> Vec<Direction> {
        let bare = || parse_moves(&word.letters.replace(['(', ')'], ""));
        parse_moves(&word.letters).or_else(|_| bare()).unwrap_or_default()
    };
    (0..stretch.len().min(MAX_STARTS)).any(|first| {
        let joined: String = stretch[first..].iter().map(|word| &*word.letters).collect();
        // A list may break inside a count or a group, and a number may follow it.
        let whole =
            parse_moves(joined.trim_end_matches(|it: char| it.is_ascii_digit() || it == '('));
        let apart = stretch[first..].iter().flat_map(steps_of).collect();
        [whole.unwrap_or_default(), apart]
            .iter()
            .any(|steps| levels.iter().any(|it| solves(steps, it)))
    })
}

/// Whether the steps solve a level at any point.
fn solves(steps: &[Direction], level: &Level) -> bool {
    let mut position = level.start();
    let mut states =
        steps.iter().map_while(|&step| position.step(step).map(|_| position.is_solved()));
    states.any(|is_solved| is_solved)
}

fn is_announced(before: &str) -> bool {
    let last_line = before.trim_end().lines().next_back().unwrap_or_default();
    last_line.to_lowercase().contains("solution")
}

fn is_label(line: &str) -> bool {
    const WORDS: [&str; 7] = ["", "solution", "best", "moves", "move", "pushes", "push"];
    let mut words = line.split(|symbol: char| !symbol.is_alphabetic());
    words.all(|word| WORDS.iter().any(|known| known.eq_ignore_ascii_case(word)))
}

#[cfg(test)]
mod tests {
    use sokoforge_format::Pack;

    use super::*;

    fn shown(text: &str) -> String {
        let level = Pack::parse("#######\n#@  $.#\n#######\n").entry(0).unwrap().level().unwrap();
        unspoilt(text, &[&level])
    }

    #[test]
    fn a_solution_goes_in_any_notation() {
        for spoiler in [
            "Solution 3/1 rrR",
            "Solution - rrR",
            "Solution\nrrR (3 moves)",
            "Solution: \"R, R, R\"",
            "3r",
            "(2r)R",
            "2(\nr)R",
            ">>>",
            "→ → →",
            "right, right, right",
            "rr\nRl",
        ] {
            assert_eq!(shown(&format!("Mind the gap.\n{spoiler}")), "Mind the gap.", "{spoiler}");
        }
        assert_eq!(shown("Ann found rrR in 1999."), "Ann found […] in 1999.");
    }

    #[test]
    fn other_text_stays() {
        for text in
            ["By R. Dull, 3rd of 12", "Start with rr", "Solution: none yet\n\n", "Go right."]
        {
            assert_eq!(shown(text), text);
        }
    }
}
