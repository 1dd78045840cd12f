//! The grammar of the text between boards.

use nom::branch::alt;
use nom::bytes::complete::{tag, tag_no_case, take_while, take_while_m_n};
use nom::character::complete::{char, one_of, space0, space1, u64 as number};
use nom::combinator::{eof, opt, rest, verify};
use nom::sequence::{preceded, separated_pair, terminated};
use nom::{IResult, Parser};

use crate::lines::{Line, Lines, lines};
use crate::moves::{self, MovesError};
use crate::sok::guesses::{prose, typos};
use crate::sok::keys;
use crate::sok::rows::{self, Kind as RowKind};
use crate::{Limit, Span};

/// One line, or several that go together.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Item<'a> {
    /// Whole lines.
    pub(crate) span: Span,
    /// The same, without quoting and white space at either end.
    pub(crate) text: &'a str,
    pub(crate) kind: Kind<'a>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Kind<'a> {
    Blank,
    Text,
    Key {
        name: &'a str,
        value: &'a str,
    },
    /// A `;` line, and what follows the semicolon.
    Comment(&'a str),
    /// A `//` or `::` line, which is never a title.
    Aside,
    /// What follows `; sokoforge:`.
    Directive(&'a str),
    /// A closed block: the text on its first line, and the lines between.
    Block {
        first: &'a str,
        inner: Span,
    },
    Moves {
        label: Option<&'a str>,
        moves: &'a str,
        count: Result<u64, Limit>,
    },
}

pub(crate) enum Marker<'a> {
    Open(&'a str),
    Close,
}

pub(crate) struct Items<'a> {
    text: &'a str,
    lines: Lines<'a>,
    /// Where the last move list ended.
    moves_end: Option<usize>,
    /// The last line that was not blank, which may be a label.
    previous: &'a str,
}

pub(crate) fn items(text: &str, span: Span) -> Items<'_> {
    Items { text, lines: lines(text, span), moves_end: None, previous: "" }
}

type Parsed<'a, T> = IResult<&'a str, T>;

fn value<'a, T>(parsed: Parsed<'a, T>) -> Option<T> {
    parsed.ok().map(|(_, value)| value)
}

fn colon(input: &str) -> Parsed<'_, char> {
    preceded(space0, one_of(":：")).parse(input)
}

/// `Name: value`. A name has no digits, so that `Level 1: The start` can be a title.
pub(crate) fn key(line: &str) -> Option<(&str, &str)> {
    let letters = take_while_m_n(1, 40, |c: char| c.is_alphabetic() || " -_'/".contains(c));
    let name = verify(letters, |name: &str| name.starts_with(char::is_alphabetic));
    let (name, value) = value(separated_pair(name, colon, rest).parse(line))?;
    Some((name.trim_end(), value.trim()))
}

/// A key in a comment: `; Author: A`, or xsok's `;AUTHOR A`.
pub(crate) fn commented_key(comment: &str) -> Option<(&str, &str)> {
    if !comment.starts_with(char::is_alphabetic) {
        return None;
    }
    let xsok = alt((tag("AUTHOR"), tag("COMMENT"), tag("MAXLEVEL"), tag("ATOP")));
    key(comment).or_else(|| value(separated_pair(xsok, space1, rest).parse(comment)))
}

/// What follows `sokoforge:` in a comment's text.
pub(crate) fn directive(comment: &str) -> Option<&str> {
    let comment = Some(comment.trim()).filter(|comment| comment.starts_with(['s', 'S']))?;
    value(preceded((tag_no_case("sokoforge"), colon), rest).parse(comment)).map(str::trim)
}

/// The height in `; sokoforge: board 5x2`.
pub(crate) fn extent(line: &str) -> Option<u64> {
    let directive = directive(line.trim_ascii_start().strip_prefix(';')?)?;
    value(
        terminated(preceded((tag("board"), space1, number, char('x')), number), eof)
            .parse(directive),
    )
}

pub(crate) fn marker(line: &str) -> Option<Marker<'_>> {
    let joint = || take_while(|c| matches!(c, ' ' | '-' | '_'));
    let ending = alt((
        (tag_no_case("comment"), joint(), tag_no_case("end")),
        (tag_no_case("end"), joint(), tag_no_case("comment")),
    ));
    let close = (ending, opt(colon), eof).map(|_| Marker::Close);
    let open = preceded((tag_no_case("comment"), colon), rest)
        .map(|first: &str| Marker::Open(first.trim()));
    value(
        alt((close, open))
            .parse(Some(line.trim()).filter(|line| line.starts_with(['c', 'C', 'e', 'E']))?),
    )
}

/// What a line means for the reach of a `Comment:` above it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum BlockRole {
    Closes,
    /// No block reaches past it.
    Ends,
    Row,
    /// No block reaches past it once it has taken in a row.
    EndsAfterRow,
}

pub(crate) fn block_role(line: &str) -> Option<BlockRole> {
    let is_row = || {
        line.contains('#') && matches!(rows::classify(line).0, RowKind::Plain | RowKind::Encoded(_))
    };
    match marker(line) {
        Some(Marker::Close) => Some(BlockRole::Closes),
        Some(Marker::Open(_)) => Some(BlockRole::Ends),
        None if extent(line).is_some() => Some(BlockRole::Ends),
        None if is_row() => Some(BlockRole::Row),
        None if is_title_key(line) || opens_loosely(line) => Some(BlockRole::EndsAfterRow),
        None => None,
    }
}

/// Given the lines after `Comment:`, the line that closes the block and those after it.
///
/// A block is open if another starts first, or if it would take in a board with a title.
pub(crate) fn after_block<'a>(lines: &Lines<'a>) -> Option<(Line<'a>, Lines<'a>)> {
    let mut rest = lines.clone();
    let mut has_rows = false;
    while let Some(line) = rest.next() {
        match block_role(line.body) {
            Some(BlockRole::Closes) => return Some((line, rest)),
            Some(BlockRole::Ends) => return None,
            Some(BlockRole::EndsAfterRow) if has_rows => return None,
            Some(BlockRole::Row) => has_rows = true,
            _ => {}
        }
    }
    None
}

/// `Comments:`, `Coment:`, or `Comment` without its colon.
fn opens_loosely(line: &str) -> bool {
    let word = line.split(':').next().unwrap_or(line).trim();
    word.eq_ignore_ascii_case("comment")
        || word.eq_ignore_ascii_case("comments")
        || (word.len().abs_diff("comment".len()) <= 1 && keys::misspelt(word) == Some("Comment"))
}

pub(crate) fn is_title_key(line: &str) -> bool {
    key(line.trim()).is_some_and(|(name, _)| name.eq_ignore_ascii_case("title"))
}

/// Whether a label announces moves.
pub(crate) fn announces_moves(label: &str) -> bool {
    let label = label.to_lowercase();
    let describes = ["name", "comment", "end", "by", "author", "date", "time"]
        .iter()
        .any(|word| label.ends_with(word));
    !describes
        && ["solution", "savegame", "saved game", "snapshot", "moves", "lurd"]
            .iter()
            .any(|word| label.contains(word))
}

pub(crate) fn has_only_move_symbols(line: &str) -> bool {
    !line.is_empty()
        && (moves::is_bare(line)
            || line.chars().all(|symbol| moves::is_move_symbol(symbol) || symbol.is_whitespace()))
}

fn has_step(line: &str) -> bool {
    line.contains(|symbol: char| symbol.is_ascii_alphabetic())
}

impl<'a> Iterator for Items<'a> {
    type Item = Item<'a>;

    fn next(&mut self) -> Option<Item<'a>> {
        let line = self.lines.next()?;
        let text = if self.is_arrows(line) { line.raw.trim() } else { line.body.trim() };
        let item = |kind| Some(Item { span: line.span, text, kind });
        if text.is_empty() {
            return item(Kind::Blank);
        }
        let previous = std::mem::replace(&mut self.previous, text);
        if let Some(comment) = text.strip_prefix(';') {
            return item(
                directive(comment)
                    .map_or(Kind::Comment(comment.trim_start_matches(';').trim()), Kind::Directive),
            );
        }
        if let Some(directive) = directive(text).filter(|directive| directive.starts_with("allow"))
        {
            return item(Kind::Directive(directive));
        }
        if text.starts_with("//") || text.starts_with("::") {
            return item(Kind::Aside);
        }
        if let Some(Marker::Open(first)) = marker(text)
            && let Some((close, rest)) = after_block(&self.lines)
        {
            self.lines = rest;
            return Some(self.joined(
                line,
                close,
                Kind::Block { first, inner: Span::new(line.span.end, close.span.start) },
            ));
        }
        self.moves(line, text, previous).or_else(|| match key(text) {
            Some((name, value)) => Some(self.wrapped_key(line, name, value)),
            None => item(Kind::Text),
        })
    }
}

impl<'a> Items<'a> {
    /// Whether a line starts with `>` for a move to the right, under a label that is not quoted.
    fn is_arrows(&self, line: Line<'a>) -> bool {
        let is_label_quoted = || {
            let before =
                self.text[..Span::of(self.previous, self.text).start].trim_end_matches(' ');
            before.ends_with('>')
        };
        line.raw.len() > line.body.len()
            && typos::is_arrows(line.raw)
            && (announces_moves(self.previous) && !is_label_quoted()
                || typos::is_arrows(self.previous))
    }

    /// A key, with the lines that its value goes on in.
    fn wrapped_key(&mut self, first: Line<'a>, name: &'a str, value: &'a str) -> Item<'a> {
        let (mut last, mut ahead) = (first, self.lines.clone());
        while let Some(line) =
            ahead.next().filter(|next| prose::wraps(first.body, last.body, next.body))
            && keys::is_free(name)
        {
            (last, self.lines) = (line, ahead.clone());
        }
        self.joined(first, last, Kind::Key { name, value })
    }

    /// The list that starts on this line, alone or after `Solution:`.
    fn moves(&mut self, first: Line<'a>, text: &'a str, previous: &str) -> Option<Item<'a>> {
        let (label, start) = match text.rsplit_once(':') {
            Some((label, moves)) => (Some(label.trim_end()), moves.trim_start()),
            None => (None, text),
        };
        let is_announced = || {
            let is_label =
                key(previous).is_none_or(|(_, value)| !value.contains(char::is_alphabetic));
            label.is_some() || (is_label && announces_moves(previous))
        };
        let is_mistyped = || {
            typos::has_few_typos(start)
                && (start.len() >= typos::UNMISTAKABLE_LENGTH || is_announced())
        };
        if self.moves_end == Some(first.span.start) && label.is_none()
            || !(has_only_move_symbols(start) || is_mistyped())
            || !label.is_none_or(|label| label.split(':').next().is_some_and(announces_moves))
            || !(has_step(start) || start.contains(['(', '[']))
        {
            return None;
        }
        let (mut last, mut ahead) = (first, self.lines.clone());
        let mut rest = ahead.clone();
        let goes_on = |line: &str| {
            has_only_move_symbols(line) || (typos::has_few_typos(line) && !typos::is_name(line))
        };
        while let Some(line) = ahead.next().filter(|line| goes_on(line.body.trim())) {
            // A number on its own is the next level's title, unless more moves follow it. So is a word
            // under a line that is too short to have been wrapped.
            let is_word = super::guesses::lead::is_word(line.body.trim())
                && last.body.len() < 40
                && last.body.len() != line.body.len();
            if !is_word && !line.body.trim().bytes().all(|byte| byte.is_ascii_digit()) {
                (last, rest) = (line, ahead.clone());
            }
        }
        let moves = &self.text
            [Span::of(start, self.text).start..Span::of(last.body.trim_end(), self.text).end];
        if let Err(limit) = moves::check_letters(moves) {
            self.lines = rest;
            return Some(self.joined(first, last, Kind::Moves { label, moves, count: Err(limit) }));
        }
        let written = moves::joined(moves);
        let count = match moves::count(&written) {
            _ if !has_step(moves) => None,
            Ok(count) => Some(Ok(count)),
            Err(MovesError::Limit(limit)) => Some(Err(limit)),
            Err(_) if is_announced() && typos::is_slip_in_counts(&written) => {
                let sound = typos::first_typo(&written).map_or("", |typo| &written[..typo]);
                match moves::count(sound) {
                    Err(MovesError::Limit(limit)) => Some(Err(limit)),
                    count => Some(Ok(count.unwrap_or(0))),
                }
            }
            Err(_) => None,
        };
        // Lines in another notation stay together too, or their end would be taken for a list.
        let is_one_line = last.span == first.span;
        let kind = count
            .map(|count| Kind::Moves { label, moves, count })
            .or((!is_one_line).then_some(Kind::Aside))?;
        (self.lines, self.moves_end) = (rest, Some(last.span.end));
        Some(self.joined(first, last, kind))
    }

    fn joined(&self, first: Line<'a>, last: Line<'a>, kind: Kind<'a>) -> Item<'a> {
        let text =
            &self.text[Span::of(first.body, self.text).start..Span::of(last.body, self.text).end];
        Item { span: Span::new(first.span.start, last.span.end), text: text.trim(), kind }
    }
}

impl<'a> Item<'a> {
    /// The text of a `;` line that could be a title: not a key, nor only a rule of dashes or bars.
    pub(crate) fn comment_title(&self) -> Option<&'a str> {
        let Kind::Comment(comment) = self.kind else { return None };
        (prose::says_something(comment) && commented_key(comment).is_none()).then_some(comment)
    }

    /// `; by Ann`, which is a title only where no other comment is.
    pub(crate) fn is_byline_comment(&self) -> bool {
        self.comment_title().is_some_and(|text| text.starts_with("by "))
    }

    /// The title that a line with a colon is, if it stands alone above a board.
    pub(crate) fn colon_title(&self, touches_board: bool) -> Option<&'a str> {
        let (name, value) = self.key()?;
        let line = match self.kind {
            _ if keys::names_level(name, value) => return Some(value),
            Kind::Comment(comment) => comment,
            _ => self.text,
        };
        (line.contains([':', '：']) && keys::reads_as_title(name, value, touches_board))
            .then_some(line)
    }

    /// Its name and value, if it is a key or a comment with one.
    pub(crate) fn key(&self) -> Option<(&'a str, &'a str)> {
        match self.kind {
            Kind::Key { name, value } => Some((name, value)),
            Kind::Comment(comment) => commented_key(comment),
            _ => None,
        }
    }

    pub(crate) fn is_comment(&self) -> bool {
        matches!(self.kind, Kind::Comment(_) | Kind::Aside)
    }

    pub(crate) fn is_title_key(&self) -> bool {
        matches!(self.kind, Kind::Key { name, .. } if name.eq_ignore_ascii_case("title"))
    }

    /// Whether it is a line that could title a board with no key to say so.
    pub(crate) fn is_bare_title(&self) -> bool {
        match self.kind {
            Kind::Text => prose::reads_as_title(self.text) && !announces_moves(self.text),
            _ => self.comment_title().is_some_and(|_| !self.is_byline_comment()),
        }
    }

    pub(crate) fn is_rule(&self) -> bool {
        matches!(self.kind, Kind::Text) && prose::is_rule(self.text)
    }

    /// A name in quotes, as under `; 155`.
    pub(crate) fn is_quoted_name(&self) -> bool {
        matches!(self.kind, Kind::Text)
            && self.text.starts_with(['\'', '"', '‘', '“'])
            && self.text.ends_with(['\'', '"', '’', '”'])
    }
}
