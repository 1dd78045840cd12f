//! Finding where boards begin and end among the lines.

use crate::fault::MAX_COUNTED;
use crate::lines::{Line, Lines, lines};
use crate::pack::padding;
use crate::sok::guesses::prose::{is_hash_comment, reads_as_heading, words};
use crate::sok::items::{self, Marker};
use crate::sok::rows::{self, Kind, Layout, Marks, classify};
use crate::{Fault, Limit, Span, Syntax, moves};

/// Fewer rows or columns are too like text to be taken for a board.
const MIN_SIDE: u64 = 3;
/// More lines with words in them are a text between two boards, and no rows of one.
const MAX_WORDY_ROWS: usize = 8;

pub(crate) struct Boards<'a> {
    text: &'a str,
    lines: Lines<'a>,
    /// No board with `W` for walls starts before this byte.
    lettered_from: usize,
    pub(crate) has_loose_closer: bool,
    /// Whether the last search passed over lines that are a little like rows.
    pub(crate) has_passed_rows: bool,
}

pub(crate) struct Found {
    pub(crate) span: Span,
    pub(crate) expansion: u64,
    pub(crate) has_player: bool,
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
        let lines = lines(text, span);
        Self { text, lines, lettered_from: 0, has_loose_closer: false, has_passed_rows: false }
    }

    pub(crate) fn next(&mut self) -> Result<Option<Found>, Fault> {
        let mut suspect: Option<Line<'a>> = None;
        self.has_passed_rows = false;
        loop {
            let before = self.lines.clone();
            let Some(line) = self.lines.next() else { return Ok(None) };
            let kind = classify(line.body).0;
            let above = std::mem::replace(&mut suspect, (kind == Kind::Suspect).then_some(line));
            let is_empty_comment = || {
                line.body.trim() == "#" && above.is_some_and(|above| is_hash_comment(above.body))
            };
            match kind {
                Kind::Plain if is_empty_comment() => {}
                Kind::Plain | Kind::Encoded(_) => {
                    self.lines = before;
                    let rows = self.board(above);
                    if self.is_board(&rows) {
                        return self.measured(&rows).map(Some);
                    }
                    self.has_passed_rows = true;
                }
                Kind::TooDeep => return Err(Limit::Nesting.at(line.span.start)),
                Kind::Filler(_) => {}
                Kind::Suspect | Kind::Other => {
                    if let Some(height) = items::extent(line.body) {
                        let rows = self.declared(line, height);
                        return self.measured(&rows).map(Some);
                    }
                    if line.body.contains('W') && rows::is_lettered(line.body) {
                        if let Some(found) = self.lettered(line, before)? {
                            return Ok(Some(found));
                        }
                        self.has_passed_rows = true;
                    }
                    self.has_passed_rows |= kind == Kind::Suspect
                        || line.body.matches('#').nth(1).is_some()
                        || (rows::solid_wall(line.body).is_some() && !moves::is_bare(line.body));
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

    /// The board with `W` for walls that starts on this line. It is read as if it had `#`.
    fn lettered(&mut self, first: Line<'a>, from: Lines<'a>) -> Result<Option<Found>, Fault> {
        let start = first.span.start;
        if start < self.lettered_from {
            return Ok(None);
        }
        let is_row = |line: &Line<'_>| {
            rows::is_lettered(line.body)
                || (matches!(classify(line.body).0, Kind::Plain | Kind::Filler(_))
                    && !line.body.contains('#'))
        };
        let last = from.take(MAX_COUNTED as usize + 1).take_while(is_row).last();
        let end = last.map_or(start, |last| last.span.end);
        let usual = self.text[start..end].replace('W', "#");
        let found = Boards::new(&usual, Span::new(0, usual.len())).next();
        let found = found.map_err(|fault| Fault { span: fault.span.moved(0, start), ..fault })?;
        // A banner of `W` is as likely as an empty room.
        let has_pieces =
            |found: &Found| usual[found.span.range()].contains(|c| "@+$.pPbB".contains(c));
        let Some(found) = found.filter(has_pieces) else {
            self.lettered_from = end;
            return Ok(None);
        };
        let span = found.span.moved(0, start);
        self.lines.skip_to(span.end);
        Ok(Some(Found { span, ..found }))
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
        let (mut is_prose, mut is_comment, mut wordy_rows) = (true, true, 0);
        while wordy_rows <= MAX_WORDY_ROWS && joined.count <= MAX_COUNTED {
            let line = rest.clone().next()?;
            match classify(line.body).0 {
                Kind::Plain | Kind::Encoded(_) => {
                    let mut lower = Rows::default();
                    extend(&mut lower, &mut rest.clone());
                    let both = |test: fn(&Rows<'_>) -> bool| test(upper) && test(&lower);
                    let are_two_boards = both(|rows| rows.count >= MIN_SIDE)
                        && (is_prose || both(|rows| rows.marks.any(Marks::PLAYER)));
                    let is_comment_beside_board = is_comment
                        && ((upper.is_level() && is_solid(upper.last) && !lower.has_pieces())
                            || (lower.is_level() && is_solid(lower.first) && !upper.has_pieces()));
                    if are_two_boards || is_comment_beside_board {
                        return None;
                    }
                    extend(&mut joined, &mut rest);
                    return Some((joined, rest));
                }
                Kind::Suspect => {
                    is_prose &= reads_as_heading(line.body);
                    is_comment &= is_hash_comment(line.body);
                    let has_words = words(line.body).next().is_some();
                    wordy_rows += usize::from(has_words && !rows::core(line.body).ends_with('#'));
                }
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
        let has_substance = if rows.typos {
            rows.marks.any(Marks::WALL) && rows.marks.any(Marks::PIECE | Marks::GOAL)
        } else {
            rows.marks.any(Marks::WALL | Marks::PLAYER)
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
        let start = rows.span.start;
        let refuse = |limit: Limit| limit.at(start);
        let mut rows = *rows;
        if Limit::check_board(rows.encoded_width, 0).is_err()
            && Layout::of(self.text, rows.span).rows.iter().all(|(.., is_encoded)| !is_encoded)
        {
            (rows.encoded_width, rows.encoded_symbols) = (0, 0);
        }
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
        Ok(Found { span: rows.span, expansion, has_player: rows.marks.any(Marks::PLAYER) })
    }
}

/// Takes clean rows, and the fillers between them unless those part two levels.
fn extend<'a>(rows: &mut Rows<'a>, lines: &mut Lines<'a>) {
    let (mut ahead, mut with_fillers) = (lines.clone(), None);
    while rows.count <= MAX_COUNTED
        && let Some(line) = ahead.next()
    {
        let (kind, marks) = classify(line.body);
        match kind {
            Kind::Plain | Kind::Encoded(_) => {
                if let Some(longer) = with_fillers.take() {
                    if rows.is_level() && starts_level(line, &ahead) {
                        break;
                    }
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

fn starts_level<'a>(first: Line<'a>, rest: &Lines<'a>) -> bool {
    let mut rows = Rows::default();
    for line in std::iter::once(first).chain(rest.clone()) {
        if matches!(classify(line.body).0, Kind::Filler(_) | Kind::Other) || rows.is_level() {
            break;
        }
        rows.push(line);
    }
    rows.is_level()
}

fn is_solid(row: &str) -> bool {
    rows::core(row).chars().all(|symbol| matches!(symbol, '#' | '*'))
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
    let is_closed = is_solid(touched);
    let typo_touches_wall = core
        .split_whitespace()
        .any(|word| word.contains(['#', '*']) && word.contains(rows::is_typo));
    let is_comment = core.starts_with([';', ':', '/']);
    typos <= 2 && walls > typos && (!is_closed || (typo_touches_wall && !is_comment))
}

impl<'a> Rows<'a> {
    fn is_level(&self) -> bool {
        self.count >= MIN_SIDE && self.marks.any(Marks::PLAYER)
    }

    fn has_pieces(&self) -> bool {
        self.marks.any(Marks::PIECE | Marks::GOAL)
    }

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
        // The dot in `# Version 1.2 #` is no goal, nor is that of a legend.
        let has_few_typos = || line.body.chars().filter(|&c| rows::is_typo(c)).nth(3).is_none();
        if kind != Kind::Suspect
            || (!is_hash_comment(line.body) && (has_few_typos() || marks.any(Marks::BOX)))
        {
            self.marks.add(marks);
        }
    }
}
