//! Finding where boards begin and end among the lines.

use crate::fault::MAX_COUNTED_ROWS;
use crate::lines::{Line, Lines, lines};
use crate::pack::padding;
use crate::sok::items::{self, Marker};
use crate::sok::rows::{self, Kind, Marks, classify};
use crate::{Fault, Limit, Span, Syntax};

/// Fewer rows or columns are too like text to be taken for a board.
const MIN_SIDE: u64 = 3;
/// How many rows in a row may have typos.
const MAX_SUSPECTS: usize = 8;

pub(crate) struct Boards<'a> {
    text: &'a str,
    lines: Lines<'a>,
    pub(crate) has_loose_closer: bool,
}

pub(crate) struct Found {
    pub(crate) span: Span,
    pub(crate) expansion: u64,
}

/// Lines that have been taken for rows.
#[derive(Clone, Copy, Default)]
struct Rows<'a> {
    span: Span,
    count: u64,
    /// No less than the true width.
    width: u64,
    /// Of the encoded lines alone.
    encoded_width: u64,
    encoded_symbols: u64,
    marks: Marks,
    typos: bool,
    first: &'a str,
    last: &'a str,
}

impl<'a> Boards<'a> {
    pub(crate) fn new(text: &'a str, span: Span) -> Self {
        Self { text, lines: lines(text, span), has_loose_closer: false }
    }

    pub(crate) fn next(&mut self) -> Result<Option<Found>, Fault> {
        let mut suspect: Option<Line<'a>> = None;
        loop {
            let before = self.lines.clone();
            let Some(line) = self.lines.next() else { return Ok(None) };
            let kind = classify(line.body).0;
            let above = std::mem::replace(&mut suspect, (kind == Kind::Suspect).then_some(line));
            match kind {
                Kind::Plain | Kind::Encoded(_) => {
                    self.lines = before;
                    let rows = self.board(above);
                    if self.is_board(&rows) {
                        return self.measured(&rows).map(Some);
                    }
                }
                Kind::TooDeep => return Err(Limit::Nesting.at(line.span.start)),
                Kind::Filler(_) => {}
                Kind::Suspect | Kind::Other => {
                    if let Some(height) = items::extent(line.body) {
                        let rows = self.declared(line, height);
                        return self.measured(&rows).map(Some);
                    }
                    match items::marker(line.body) {
                        Some(Marker::Open(_)) => {
                            self.lines = items::after_block(&self.lines)
                                .map_or(self.lines.clone(), |(_, rest)| rest)
                        }
                        Some(Marker::Close) => self.has_loose_closer = true,
                        None => {}
                    }
                }
            }
        }
    }

    /// The board under a `; sokoforge: board WxH` comment: that many rows of any kind, and the
    /// clean ones that touch them, in case a person has added some.
    fn declared(&mut self, comment: Line<'a>, height: u64) -> Rows<'a> {
        let mut rows = Rows { span: comment.span, ..Rows::default() };
        while rows.count < height
            && let Some(line) = self.lines.clone().next()
            && !matches!(classify(line.body).0, Kind::Other | Kind::TooDeep)
        {
            rows.push(line);
            self.lines.next();
        }
        if rows.count > 0 {
            extend(&mut rows, &mut self.lines);
        }
        rows
    }

    fn board(&mut self, above: Option<Line<'a>>) -> Rows<'a> {
        let mut rows = Rows::default();
        extend(&mut rows, &mut self.lines);
        while let Some((joined, rest)) = self.across_typos(&rows) {
            (rows, self.lines) = (joined, rest);
        }
        if let Some(below) =
            self.lines.clone().next().filter(|below| is_outer_row(below.body, rows.last))
        {
            rows.push(below);
            self.lines.next();
        }
        if let Some(above) = above.filter(|above| is_outer_row(above.body, rows.first)) {
            let span = Span::new(above.span.start, rows.span.end);
            rows.push(above);
            rows.span = span;
        }
        rows
    }

    /// The board so far, the suspect lines under it and the rows under those, if they are one board.
    fn across_typos(&self, upper: &Rows<'a>) -> Option<(Rows<'a>, Lines<'a>)> {
        let (mut joined, mut rest) = (*upper, self.lines.clone());
        let mut is_prose = true;
        for _ in 0..=MAX_SUSPECTS {
            let line = rest.clone().next()?;
            match classify(line.body).0 {
                Kind::Plain | Kind::Encoded(_) => {
                    let mut lower = Rows::default();
                    extend(&mut lower, &mut rest.clone());
                    let both = |test: fn(&Rows<'_>) -> bool| test(upper) && test(&lower);
                    if both(|rows| rows.count >= MIN_SIDE)
                        && (is_prose || both(|rows| rows.marks.any(Marks::PLAYER)))
                    {
                        return None;
                    }
                    extend(&mut joined, &mut rest);
                    return Some((joined, rest));
                }
                Kind::Suspect => is_prose &= reads_as_heading(line.body),
                Kind::Filler(_) => {}
                Kind::TooDeep | Kind::Other => return None,
            }
            joined.push(line);
            rest.next();
        }
        None
    }

    fn is_board(&self, rows: &Rows<'_>) -> bool {
        let is_bomb = rows.encoded_symbols > 1 << 20;
        // A banner of `#` or `*` around some words has no pieces, or no walls.
        let has_substance = match rows.typos {
            true => rows.marks.any(Marks::WALL) && rows.marks.any(Marks::PIECE | Marks::GOAL),
            false => rows.marks.any(Marks::WALL | Marks::PLAYER),
        };
        let is_wide = || {
            let long = |row: &str| rows::core(row).len() as u64 >= MIN_SIDE && row.is_ascii();
            long(rows.first)
                || long(rows.last)
                || rows.encoded_width >= MIN_SIDE
                || Syntax::Sok.measure(self.text, rows.span).0 >= MIN_SIDE
        };
        // No prose looks like two rows with walls, a player and more: that is a board that lost a row.
        let is_torn = rows.count == 2
            && [Marks::WALL, Marks::PLAYER, Marks::BOX | Marks::GOAL]
                .iter()
                .all(|&marks| rows.marks.any(marks));
        is_bomb
            || ((rows.count >= MIN_SIDE || (is_torn && !rows.typos)) && has_substance && is_wide())
    }

    fn measured(&self, rows: &Rows<'_>) -> Result<Found, Fault> {
        let refuse = |limit: Limit| limit.at(rows.span.start);
        Limit::check_board(rows.encoded_width, rows.count).map_err(refuse)?;
        let mut width = rows.width;
        if Limit::check_board(width, 0).is_err() {
            width = Syntax::Sok.measure(self.text, rows.span).0;
            Limit::check_board(width, 0).map_err(refuse)?;
        }
        let expansion = rows
            .encoded_symbols
            .saturating_sub(rows.span.len() as u64)
            .max(padding(rows.span, width, rows.count));
        Ok(Found { span: rows.span, expansion })
    }
}

/// Takes clean rows, and the fillers between them.
fn extend<'a>(rows: &mut Rows<'a>, lines: &mut Lines<'a>) {
    let (mut ahead, mut with_fillers) = (lines.clone(), None);
    while let Some(line) = ahead.next().filter(|_| rows.count <= MAX_COUNTED_ROWS) {
        let (kind, marks) = classify(line.body);
        match kind {
            Kind::Plain | Kind::Encoded(_) => {
                if let Some(longer) = with_fillers.take() {
                    *rows = longer;
                }
                rows.add(line, kind, marks);
                *lines = ahead.clone();
            }
            Kind::Filler(_) => with_fillers.get_or_insert(*rows).add(line, kind, marks),
            _ => break,
        }
    }
}

/// Whether a suspect line is the first or last row, given the row that it touches.
fn is_outer_row(line: &str, touched: &str) -> bool {
    let (kind, marks) = classify(line);
    if kind != Kind::Suspect {
        return false;
    }
    let core = rows::core(line);
    let typos = core.chars().filter(|&symbol| rows::is_typo(symbol)).count();
    let walls = core.matches(['#', '*']).count();
    let inner = Marks::of(touched).any(Marks::PLAYER | Marks::BOX | Marks::GOAL);
    if inner {
        // The board cannot end on that row, so only plain prose is left out.
        return marks.any(Marks::WALL) && (core.starts_with("##") || !reads_as_heading(line));
    }
    let is_closed = rows::core(touched).chars().all(|symbol| matches!(symbol, '#' | '*'));
    let typo_touches_wall = core
        .split_whitespace()
        .any(|word| word.contains(['#', '*']) && word.contains(rows::is_typo));
    let is_comment = core.starts_with([';', ':', '/']);
    typos <= 2 && walls > typos && (!is_closed || (typo_touches_wall && !is_comment))
}

/// `#12`, `# Level 3`: not walled on the right, and a word or a number in it.
fn reads_as_heading(line: &str) -> bool {
    let core = rows::core(line);
    let rest = core.trim_start_matches(['#', '*', ';']).trim_start();
    let has_word = core.split(|c: char| !c.is_alphabetic()).any(|word| word.chars().count() >= 3);
    core.starts_with(';') && has_word
        || !core.ends_with(['#', '*'])
            && (has_word
                || (core.len() - rest.len() <= 2 && rest.starts_with(|c: char| c.is_ascii_digit())))
}

impl<'a> Rows<'a> {
    fn push(&mut self, line: Line<'a>) {
        let (kind, marks) = classify(line.body);
        self.add(line, kind, marks);
    }

    #[inline]
    fn add(&mut self, line: Line<'a>, kind: Kind, marks: Marks) {
        if self.span.is_empty() {
            (self.span, self.first) = (line.span, line.body);
        }
        (self.span.end, self.last) = (line.span.end, line.body);
        self.typos |= kind == Kind::Suspect;
        let (width, count) = match kind {
            Kind::Encoded(shape) | Kind::Filler(Some(shape)) => {
                self.encoded_width = self.encoded_width.max(shape.width);
                self.encoded_symbols = self.encoded_symbols.saturating_add(shape.symbols);
                (shape.width, shape.rows())
            }
            _ => (line.raw.len() as u64 * if marks.any(Marks::TAB) { 8 } else { 1 }, 1),
        };
        self.width = self.width.max(width);
        self.count = self.count.saturating_add(count);
        // The dot in `# Version 1.2 #` is no goal.
        if kind != Kind::Suspect
            || line.body.chars().filter(|&symbol| rows::is_typo(symbol)).nth(3).is_none()
            || marks.any(Marks::BOX)
        {
            self.marks.add(marks);
        }
    }
}
