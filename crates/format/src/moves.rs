//! Move lists in LURD notation.

use std::borrow::Cow;

use sokoforge_engine::{Direction, Level, Move, Outcome, Replay, Score};

use crate::lines::lines;
use crate::record::{BY_HAND, INTENDED, SOLVERS};
use crate::run_length::{self, Expands, Sum};
use crate::{Field, Limit, Span};

/// A stored solution or saved game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MoveList {
    pub(crate) label: Option<Field>,
    /// From the first letter to the last, over any number of lines.
    pub(crate) span: Span,
    /// Whole lines, with the label.
    pub(crate) lines: Span,
    /// The text of `span`, as one line.
    pub(crate) written: String,
    /// The byte of `written` at which it stops being moves.
    pub(crate) typo: Option<usize>,
    /// The lines that follow it, up to the next list.
    pub(crate) remarks: Vec<Span>,
}

/// Why a text is no move list.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum MovesError {
    /// A character outside the notation.
    #[error("{0:?} is not a move; moves are l, u, r and d")]
    Foreign(char),
    /// A count with nothing to repeat, or an unmatched parenthesis.
    #[error(
        "a count or a group is incomplete; counts go before what they repeat, as in 3r or 2(ul)"
    )]
    Malformed,
    /// Moves made backwards from the solved position.
    #[error("'[' opens a reverse-mode list, which cannot be played forwards")]
    Reverse,
    /// A limit was passed.
    #[error(transparent)]
    Limit(#[from] Limit),
}

/// Reads moves as a person may type or paste them: in either case, with counts, groups and line
/// breaks.
pub fn parse_moves(text: &str) -> Result<Vec<Direction>, MovesError> {
    if text.contains('>') && !is_quoted_mail(text) {
        return Err(MovesError::Foreign('>'));
    }
    let written = joined(text);
    if let Some(foreign) = written.chars().find(|&symbol| !is_move_symbol(symbol)) {
        return Err(MovesError::Foreign(foreign));
    }
    if written.contains(['[', ']']) {
        return Err(MovesError::Reverse);
    }
    count(&written)?;
    run_length::sum(&written).map_err(|_| MovesError::Malformed)
}

/// `> rrU` is quoted, and `>>` is meant as arrows.
fn is_quoted_mail(text: &str) -> bool {
    let written =
        || lines(text, Span::new(0, text.len())).filter(|line| !line.raw.trim().is_empty());
    written().all(|line| line.body.len() < line.raw.len())
        && written().any(|line| line.body.starts_with(' ') && !line.body.trim().is_empty())
}

impl MoveList {
    /// Plays it on its level. `None` for a list that was played backwards. A typo blocks it.
    pub fn replay(&self, level: &Level) -> Option<Replay> {
        if self.is_reverse() {
            return None;
        }
        let mut replay = level.start().replay(self.steps());
        if self.typo.is_some() && !matches!(replay.outcome, Outcome::Blocked(_)) {
            replay.outcome = Outcome::Blocked(replay.moves.len());
        }
        Some(replay)
    }

    /// The first character in it that is no move, or a count or group that is incomplete. `text` is
    /// the pack's.
    pub fn typo(&self, text: &str) -> Option<Span> {
        let before = self.written[..self.typo?].chars().count();
        let (offset, symbol) = symbols(text, self.span).nth(before)?;
        Some(Span::new(offset, offset + symbol.len_utf8()))
    }

    /// What is written before any typo, without the typo's own count.
    fn sound(&self) -> &str {
        match self.typo {
            Some(typo) => self.written[..typo].trim_end_matches(|c: char| c.is_ascii_digit()),
            None => &self.written,
        }
    }

    /// Its score, if it solves its level.
    pub fn solves(&self, level: &Level) -> Option<Score> {
        self.replay(level)
            .filter(|replay| replay.outcome == Outcome::Solved)
            .map(|replay| replay.end.score())
    }

    /// Whether notes follow it.
    pub fn has_notes(&self) -> bool {
        !self.remarks.is_empty()
    }

    /// Its label, such as `Solution 33/8`. Empty if it has none.
    pub fn name(&self) -> &str {
        self.label.as_ref().map_or("", |label| &label.value)
    }

    /// The moves in the text.
    pub fn span(&self) -> Span {
        self.span
    }

    /// Whether its label claims that it solves the level.
    pub fn is_labelled_solution(&self) -> bool {
        if self.is_intended() {
            return true;
        }
        let name = self.name().to_lowercase();
        let hedges = [
            "partial",
            "unfinished",
            "incomplete",
            "attempt",
            "save",
            "snapshot",
            "not a",
            "no sol",
        ];
        name.split(|c: char| !c.is_alphabetic())
            .any(|word| matches!(word, "solution" | "solutions"))
            && !hedges.iter().any(|hedge| {
                name.split('(').next().is_some_and(|head| head.contains(hedge))
                    || name.contains(&format!("({hedge}"))
            })
    }

    /// Whether its label says more than programs write: that it is a solution, its score, and which
    /// program found it.
    pub fn is_named(&self) -> bool {
        is_a_name(self.name())
    }

    /// Whether its label starts with `Intended`, which makes it the solution that the designer means.
    pub fn is_intended(&self) -> bool {
        self.name().get(..8).is_some_and(|start| start.eq_ignore_ascii_case("intended"))
    }

    /// Its label if it were made the intended solution. A name of its own stays in that.
    pub fn label_as_intended(&self) -> String {
        match self.name() {
            name if !self.is_named() || name.ends_with(BY_HAND) => INTENDED.into(),
            name if let Some(rest) = name.strip_prefix("Solution") => format!("{INTENDED}{rest}"),
            name => format!("{INTENDED} ({name})"),
        }
    }

    /// The label of an intended solution once another is that. It is always a name, so nothing prunes it.
    pub fn label_as_former(&self) -> String {
        let rest = self.name().get("intended".len()..).unwrap_or_default();
        let label = format!("Solution{}", rest.strip_prefix(" solution").unwrap_or(rest));
        if is_a_name(&label) { label } else { crate::ListRecord::by_hand(&self.moves()).name }
    }

    /// Whether the editor stored it as the level's best, and so may put a better one in its place.
    pub fn is_solvers(&self) -> bool {
        self.name().ends_with(SOLVERS) && !self.is_named()
    }

    /// Its label, with any score in it changed to that of `moves`.
    pub fn label_for(&self, moves: &[Move]) -> String {
        let mut name = self.name().to_owned();
        if let Some(((_, score), label)) = self.stated_score().zip(self.label.as_ref()) {
            let stated = score.moved(label.span.start, 0).range();
            name.replace_range(stated, &Score::of(moves).to_string());
        }
        name
    }

    /// Whether it is played backwards from the solved position.
    pub fn is_reverse(&self) -> bool {
        self.sound().contains('[')
    }

    /// The directions, with counts expanded, up to any typo.
    pub fn steps(&self) -> Vec<Direction> {
        run_length::sum(self.sound()).unwrap_or_default()
    }

    /// The steps, each taken for a push if it is written in upper case. They need not fit the level.
    pub fn moves(&self) -> Vec<Move> {
        self.letters().chars().filter_map(Move::from_letter).collect()
    }

    /// The letters in the case they were written in, with counts expanded. A reverse-mode list keeps
    /// its jumps.
    pub fn letters(&self) -> String {
        self.expanded().replace('*', "")
    }

    /// The same, with the mark of the current position.
    pub fn expanded(&self) -> String {
        let letters: Vec<Letter> = run_length::sum(self.sound()).unwrap_or_default();
        letters.into_iter().map(|Letter(letter)| char::from(letter)).collect()
    }

    /// The moves/pushes that its label states, and where.
    pub fn stated_score(&self) -> Option<(Score, Span)> {
        let label = self.label.as_ref()?;
        let mut numbers = label.value.split(|c: char| !(c.is_ascii_digit() || c == '/'));
        numbers.find_map(|figures| {
            let mut parts = figures.split('/');
            let (moves, pushes) = (parts.next()?, parts.next()?);
            // Three figures are a date; programs that add metrics of their own write five or more.
            let is_score = parts.count() != 1;
            let score = Score { moves: moves.parse().ok()?, pushes: pushes.parse().ok()? };
            let start = label.span.start + Span::of(moves, &label.value).start;
            is_score.then(|| (score, Span::new(start, start + moves.len() + 1 + pushes.len())))
        })
    }

    /// The letter that stands for a step, counted from 0. `text` is the pack's.
    pub fn span_of_step(&self, text: &str, step: usize) -> Option<Span> {
        let at = run_length::sum::<Letters>(self.sound()).ok()?.find(step as u64)?;
        let (offset, _) = symbols(text, self.span).nth(at)?;
        Some(Span::new(offset, offset + 1))
    }

    /// The step that the letter at a byte of the pack's `text` first stands for, with its count
    /// played out.
    pub fn step_at(&self, text: &str, offset: usize) -> Option<usize> {
        let at = symbols(text, self.span)
            .position(|(start, _)| start >= offset)
            .filter(|_| self.span.contains(offset))?;
        let at = at + self.sound().get(at..)?.find(|c| Direction::from_letter(c).is_some())?;
        run_length::sum::<Letters>(self.sound())
            .ok()?
            .steps_through(at)?
            .checked_sub(1)
            .map(|step| step as usize)
    }
}

/// Whether a character may stand in a move list. `*` marks the current position, `[…]` a jump.
pub(crate) fn is_move_symbol(symbol: char) -> bool {
    Direction::from_letter(symbol).is_some()
        || matches!(symbol, '0'..='9' | '(' | ')' | '[' | ']' | '*')
}

pub(crate) fn is_step(symbol: char) -> bool {
    Direction::from_letter(symbol).is_some()
}

/// Whether a text is only the letters of steps, as nearly all lists are. This is many times faster
/// than reading it.
pub(crate) fn is_bare(text: &str) -> bool {
    let is_letter = |byte: &u8| matches!(byte | 0x20, b'l' | b'u' | b'r' | b'd');
    text.as_bytes()
        .chunks(64)
        .all(|chunk| chunk.iter().fold(true, |all, byte| all & is_letter(byte)))
}

/// A list without its white space and mail quoting, since it may break even inside a count.
pub(crate) fn joined(text: &str) -> Cow<'_, str> {
    if is_bare(text) {
        return text.into();
    }
    let mut joined = String::with_capacity(text.len());
    for line in lines(text, Span::new(0, text.len())) {
        if is_bare(line.body) {
            joined += line.body
        } else {
            joined.extend(line.body.split_whitespace())
        }
    }
    joined.into()
}

/// The characters of a list, with their offsets.
pub(crate) fn symbols(text: &str, span: Span) -> impl Iterator<Item = (usize, char)> {
    lines(text, span).flat_map(move |line| {
        let start = Span::of(line.body, text).start;
        line.body
            .char_indices()
            .filter(|(_, c)| !c.is_whitespace())
            .map(move |(at, symbol)| (start + at, symbol))
    })
}

/// Refuses a list of plain letters that is past the limit, without making a copy of it.
pub(crate) fn check_letters(list: &str) -> Result<(), Limit> {
    if Limit::check_moves(list.len() as u64).is_ok() {
        return Ok(());
    }
    let mut count = 0;
    for line in lines(list, Span::new(0, list.len())) {
        if !is_bare(line.body) {
            return Ok(());
        }
        count += line.body.len() as u64;
    }
    Limit::check_moves(count)
}

/// The number of moves in a joined list.
pub(crate) fn count(written: &str) -> Result<u64, MovesError> {
    let sum =
        if is_bare(written) { Ok(Count(written.len() as u64)) } else { run_length::sum(written) };
    match sum {
        Ok(Count(count)) => Ok(Limit::check_moves(count).map(|()| count)?),
        Err(run_length::Error::TooDeep) => Err(Limit::Nesting.into()),
        Err(run_length::Error::Malformed(_)) => Err(MovesError::Malformed),
    }
}

impl Expands for Direction {
    fn from_symbol(symbol: char, _: usize) -> Option<Self> {
        Self::from_letter(symbol)
    }
}

#[derive(Clone, Copy)]
struct Letter(u8);

impl Expands for Letter {
    fn from_symbol(symbol: char, _: usize) -> Option<Self> {
        Some(Self(symbol as u8))
    }
}

#[derive(Default)]
struct Count(u64);

impl Sum for Count {
    fn symbol(&mut self, _: char, _: usize, count: u64) {
        self.0 = self.0.saturating_add(count);
    }

    fn group(&mut self, inner: Self, count: u64) {
        self.0 = self.0.saturating_add(inner.0.saturating_mul(count));
    }
}

/// A list as a tree, to go between steps and letters without expanding it.
#[derive(Default)]
struct Letters {
    steps: u64,
    /// Each part with the number of steps before it.
    parts: Vec<(u64, Part)>,
}

enum Part {
    /// Letters without counts, which start at this byte.
    Plain {
        at: usize,
        length: u64,
    },
    Repeated {
        at: usize,
        count: u64,
    },
    Group(Letters),
}

impl Sum for Letters {
    fn symbol(&mut self, symbol: char, at: usize, count: u64) {
        if Direction::from_letter(symbol).is_none() {
            return;
        }
        match self.parts.last_mut() {
            Some((_, Part::Plain { at: first, length }))
                if count == 1 && *first + *length as usize == at =>
            {
                *length += 1
            }
            _ if count == 1 => self.parts.push((self.steps, Part::Plain { at, length: 1 })),
            _ => self.parts.push((self.steps, Part::Repeated { at, count })),
        }
        self.steps += count;
    }

    fn group(&mut self, inner: Self, count: u64) {
        let (before, steps) = (self.steps, inner.steps * count);
        if steps > 0 {
            self.steps += steps;
            self.parts.push((before, Part::Group(inner)));
        }
    }
}

impl Letters {
    fn find(&self, step: u64) -> Option<usize> {
        let (before, part) =
            self.parts.iter().rfind(|(before, _)| *before <= step).filter(|_| step < self.steps)?;
        match part {
            Part::Plain { at, .. } => Some(at + (step - before) as usize),
            Part::Repeated { at, .. } => Some(*at),
            Part::Group(inner) => inner.find((step - before) % inner.steps),
        }
    }

    fn steps_through(&self, letter: usize) -> Option<u64> {
        self.parts.iter().find_map(|(before, part)| {
            let steps = match part {
                Part::Plain { at, length } => {
                    letter.checked_sub(*at).map(|n| n as u64 + 1).filter(|n| n <= length)
                }
                Part::Repeated { at, count } => (*at == letter).then_some(*count),
                Part::Group(inner) => inner.steps_through(letter),
            };
            Some(before + steps?)
        })
    }
}

/// See [`MoveList::is_named`].
fn is_a_name(label: &str) -> bool {
    const PLAIN: &str = "solution solutions best moves move pushes push optimal optimized \
        optimised shortest fewest lurd";
    const PROGRAMS: [&str; 8] =
        ["solver", "optimizer", "optimiser", "yass", "jsoko", "takaken", "festival", "sokolution"];
    let name = label.to_lowercase();
    let own = match name.split_once('(') {
        Some((own, note)) if PROGRAMS.iter().any(|program| note.contains(program)) => own,
        _ => &name,
    };
    let is_plain = |word: &str| {
        word.is_empty()
            || word.starts_with(|first: char| first.is_ascii_digit())
            || PLAIN.split(' ').any(|plain| plain == word)
    };
    !own.split(|symbol: char| !symbol.is_alphanumeric()).all(is_plain)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Pack;

    #[test]
    fn typed_moves_may_be_untidy() {
        assert_eq!(parse_moves(" R1\r\n1u *2(l D)\n"), parse_moves("ruuuuuuuuuuuldld"));
        assert_eq!(parse_moves("rx"), Err(MovesError::Foreign('x')));
        assert_eq!(parse_moves("> rr\n>\n>> U"), parse_moves("rrU"));
        for arrows in [">>", "> >", ">r", "rr\n>>", "r>"] {
            assert_eq!(parse_moves(arrows), Err(MovesError::Foreign('>')));
        }
        assert_eq!(parse_moves("d2r1"), Err(MovesError::Malformed));
        assert_eq!(parse_moves("50000001r"), Err(Limit::Moves(50_000_001).into()));
    }

    #[test]
    fn steps_and_letters_find_each_other() {
        let text = "#####\n#@$.#\n#####\nSolution 2024/1/2 9/1\nlu3(r\n2d)U\n";
        let entry = Pack::parse(text).entry(0).unwrap();
        let list = &entry.move_lists()[0];
        let letters: String = (0..13)
            .filter_map(|step| list.span_of_step(text, step))
            .map(|span| &text[span])
            .collect();
        assert_eq!(letters, "lurddrddrddU");
        assert_eq!(list.step_at(text, text.rfind("2d").unwrap()), Some(4));
        assert_eq!(list.step_at(text, text.len() - 2), Some(11));
        assert_eq!(&text[list.stated_score().unwrap().1], "9/1");
    }
}
