//! What a single line could be to a board, and the squares of a board's lines.

use sokoforge_engine::MAX_SIDE;

use crate::Span;
use crate::board::{Cell, walk_row};
use crate::lines::{Line, lines};
use crate::run_length::{self, Shape};
use crate::sok::items;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    /// Board characters only.
    Plain,
    Encoded(Shape),
    /// Floor only, or encoded without a wall: a row only between two others.
    Filler(Option<Shape>),
    /// Perhaps a row with a typo. Its neighbours decide.
    Suspect,
    /// An encoded row that nests past the limit.
    TooDeep,
    Other,
}

/// The kinds of character that a line holds.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Marks(u16);

impl Marks {
    pub(crate) const WALL: u16 = 1;
    pub(crate) const PLAYER: u16 = 1 << 1;
    pub(crate) const BOX: u16 = 1 << 2;
    pub(crate) const BOX_ON_GOAL: u16 = 1 << 3;
    pub(crate) const GOAL: u16 = 1 << 4;
    const LETTER: u16 = 1 << 5;
    const SPACE: u16 = 1 << 6;
    const DASH: u16 = 1 << 7;
    pub(crate) const TAB: u16 = 1 << 8;
    const CODE: u16 = 1 << 9;
    const FOREIGN: u16 = 1 << 10;
    pub(crate) const PIECE: u16 = Self::PLAYER | Self::BOX | Self::BOX_ON_GOAL;
    const DRAWN: u16 = Self::WALL | Self::PIECE | Self::GOAL;

    const TABLE: [u16; 256] = {
        let mut table = [Self::FOREIGN; 256];
        let mut byte = 0;
        while byte < 128 {
            table[byte] = match byte as u8 {
                b'#' => Self::WALL,
                b'@' | b'+' => Self::PLAYER,
                b'$' | b'[' | b']' | b'{' | b'}' => Self::BOX,
                b'*' => Self::BOX_ON_GOAL,
                b'.' => Self::GOAL,
                b'p' | b'P' | b'b' | b'B' => Self::LETTER,
                b' ' => Self::SPACE,
                b'-' | b'_' => Self::DASH,
                b'\t' => Self::TAB,
                b'0'..=b'9' | b'(' | b')' | b'|' => Self::CODE,
                _ => Self::FOREIGN,
            };
            byte += 1;
        }
        table
    };

    #[inline]
    pub(crate) fn of(line: &str) -> Self {
        let marks =
            Self(line.bytes().fold(0, |marks, byte| marks | Self::TABLE[usize::from(byte)]));
        if marks.any(Self::FOREIGN) && !line.is_ascii() {
            Self(line.chars().fold(0, |marks, symbol| marks | Self::of_symbol(symbol)))
        } else {
            marks
        }
    }

    fn of_symbol(symbol: char) -> u16 {
        if symbol == '\u{a0}' {
            Self::SPACE
        } else {
            *Self::TABLE.get(symbol as usize).unwrap_or(&Self::FOREIGN)
        }
    }

    pub(crate) fn any(self, marks: u16) -> bool {
        self.0 & marks != 0
    }

    pub(crate) fn add(&mut self, other: Self) {
        self.0 |= other.0;
    }
}

/// Whether a character would be a typo in a plain row.
pub(crate) fn is_typo(symbol: char) -> bool {
    Marks::of_symbol(symbol) & (Marks::FOREIGN | Marks::CODE) != 0
}

/// A row without the floor on either side.
pub(crate) fn core(row: &str) -> &str {
    row.trim_matches(|c: char| c.is_whitespace() || matches!(c, '-' | '_'))
}

#[inline]
pub(crate) fn classify(body: &str) -> (Kind, Marks) {
    let row = body.trim_end();
    let marks = Marks::of(row);
    // Letters stand for pieces only beside a wall, or prose would be read as rows.
    let letters_fit = !marks.any(Marks::LETTER) || marks.any(Marks::WALL);
    let kind = if marks.any(Marks::FOREIGN) || !letters_fit {
        suspect(row, marks)
    } else if marks.any(Marks::CODE) {
        encoded(row, marks)
    } else if marks.any(Marks::DRAWN) {
        Kind::Plain
    } else if marks.any(Marks::DASH) {
        Kind::Filler(None)
    } else {
        Kind::Other
    };
    if marks.any(Marks::LETTER) && matches!(kind, Kind::Plain | Kind::Encoded(_)) {
        let player = if row.contains(['p', 'P']) { Marks::PLAYER } else { 0 };
        let boxes = if row.contains(['b', 'B']) { Marks::BOX } else { 0 };
        return (kind, Marks(marks.0 | player | boxes));
    }
    (kind, marks)
}

fn encoded(row: &str, marks: Marks) -> Kind {
    match run_length::sum::<Shape>(row.trim_start_matches('\t')) {
        // No encoder writes a count between two spaces, as in `### 12 ###`.
        Ok(shape) if shape.first_row == 0 || row.split(' ').skip(1).any(is_number) => {
            suspect(row, marks)
        }
        Ok(shape) if marks.any(Marks::WALL) => Kind::Encoded(shape),
        Ok(shape) if row.contains(['|', '-', '_', '*']) && !row.contains(' ') => {
            Kind::Filler(Some(shape))
        }
        Err(run_length::Error::TooDeep) if marks.any(Marks::WALL) => Kind::TooDeep,
        _ => suspect(row, marks),
    }
}

fn is_number(word: &str) -> bool {
    !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit())
}

/// A line is suspect if it starts like a row, or ends like one and has few typos.
fn suspect(row: &str, marks: Marks) -> Kind {
    if !marks.any(Marks::DRAWN) {
        return Kind::Other;
    }
    let core = core(row);
    let typos = core.chars().filter(|&symbol| is_typo(symbol)).take(4).count();
    let drawn =
        core.chars().filter(|&symbol| Marks::of_symbol(symbol) & Marks::DRAWN != 0).take(4).count();
    let fits = core.starts_with(['#', '*'])
        || (typos <= 3 && (core.ends_with(['#', '*']) || drawn > typos));
    if fits { Kind::Suspect } else { Kind::Other }
}

/// The squares of a row in another notation, some of which part them with spaces or commas.
pub(crate) fn foreign_tiles(row: &str) -> impl Iterator<Item = char> {
    row.chars().filter(|&symbol| !symbol.is_whitespace() && symbol != ',')
}

/// The one character of a line that could be the top wall of a board in another notation.
pub(crate) fn solid_wall(line: &str) -> Option<char> {
    let wall = foreign_tiles(line).next()?;
    let is_solid = foreign_tiles(line).all(|symbol| symbol == wall);
    (is_solid && foreign_tiles(line).nth(2).is_some()).then_some(wall)
}

/// Whether a line is a row with `W` for its walls.
pub(crate) fn is_lettered(line: &str) -> bool {
    let core = core(line).trim_end_matches('|');
    let is_walled = core.ends_with(['W', '*', 'B', ')'])
        && core.starts_with(|first: char| "W*B".contains(first) || first.is_ascii_digit());
    let has_only_squares =
        || core.chars().all(|c| c == 'W' || Marks::of_symbol(c) & Marks::FOREIGN == 0);
    let is_row = is_walled || (core.starts_with('W') && has_only_squares());
    is_row
        && core.contains('W')
        && !core.contains('#')
        && super::guesses::prose::words(core).all(is_pieces)
}

fn is_pieces(word: &str) -> bool {
    word.chars().filter(|letter| !"WpPbB".contains(*letter)).count() <= 1
}

/// `W` is a wall only in a board that has no other. Beside `#` it is a typo.
pub(crate) fn has_lettered_walls(board: &str) -> bool {
    !board.contains('#') && board.contains('W')
}

/// How the lines of one board are laid out.
pub(crate) struct Layout<'a> {
    /// Each line, with the part of it that holds squares, and whether that is run-length encoded.
    pub(crate) rows: Vec<(Line<'a>, &'a str, bool)>,
}

impl<'a> Layout<'a> {
    pub(crate) fn of(text: &'a str, board: Span) -> Self {
        let mut all = lines(text, board).peekable();
        all.next_if(|line| items::extent(line.body).is_some());
        let mut rows: Vec<_> = all.map(|line| (line, line.body, false)).collect();
        // A `>` on some rows only is a typo, not quoting.
        if !rows.iter().all(|(line, ..)| line.raw.len() > line.body.len()) {
            for (line, row, _) in &mut rows {
                *row = line.raw.trim_start_matches('\u{feff}');
            }
        }
        let marks = Marks::of(&text[board]);
        if marks.any(Marks::TAB) {
            let indent = shared_tabs(rows.iter().map(|(_, row, _)| *row));
            for (_, row, _) in &mut rows {
                *row = &row[indent..];
            }
        }
        if marks.any(Marks::CODE) {
            mark_encoded(&mut rows, has_lettered_walls(&text[board]));
        }
        Self { rows }
    }
}

/// The length of the indent that all rows share, up to its last tab.
fn shared_tabs<'a>(rows: impl Iterator<Item = &'a str>) -> usize {
    let indents = rows.map(|row| &row[..row.len() - row.trim_ascii_start().len()]);
    let shared =
        indents.reduce(|a, b| &a[..a.bytes().zip(b.bytes()).take_while(|(a, b)| a == b).count()]);
    shared.and_then(|indent| indent.rfind('\t')).map_or(0, |last| last + 1)
}

/// Digits are typos where their rows line up with plain ones as they are written, or would not fit
/// in any board: `4` for `$` and `3` for `#` are a missed Shift away.
fn mark_encoded(rows: &mut [(Line<'_>, &str, bool)], is_lettered: bool) {
    let shape = |row: &str| {
        let kind = if is_lettered { classify(&row.replace('W', "#")).0 } else { classify(row).0 };
        match kind {
            Kind::Encoded(shape) | Kind::Filler(Some(shape)) => Some(shape),
            _ => None,
        }
    };
    // Only what was measured against the limits, as a whole line, may be expanded.
    let shapes: Vec<Option<Shape>> =
        rows.iter().map(|(line, row, _)| shape(line.body).and(shape(row))).collect();
    let width = |index: usize| rows[index].1.trim_end().chars().count() as u64;

    let (mut are_typos, mut start) = (true, 0);
    for run in shapes.chunk_by(|upper, lower| upper.is_some() == lower.is_some()) {
        let end = start + run.len();
        let beside =
            [start.checked_sub(1), (end < rows.len()).then_some(end)].map(|i| i.map(width));
        for (index, shape) in (start..).zip(run.iter().flatten()) {
            let fits_expanded = shape.rows() == 1
                && !core(rows[index].1).contains(' ')
                && beside.contains(&Some(shape.width));
            let cannot_fit =
                shape.rows() == 1 && shape.width > MAX_SIDE.into() && run.len() < rows.len();
            are_typos &= cannot_fit || (!fits_expanded && beside.contains(&Some(width(index))));
        }
        start = end;
    }
    are_typos |= are_numbered(rows.iter().map(|(_, row, _)| *row));
    for (row, shape) in rows.iter_mut().zip(shapes) {
        row.2 = shape.is_some() && !are_typos;
    }
}

/// `1 #####`, `2 #@$.#`, `3 #####`: no counts, though each could be that of a space.
fn are_numbered<'a>(rows: impl Iterator<Item = &'a str>) -> bool {
    let number = |row: &str| {
        let (number, rest) = row.trim_start().split_once(' ')?;
        number.parse::<u32>().ok().filter(|_| !Marks::of(rest).any(Marks::CODE))
    };
    let numbers: Option<Vec<u32>> = rows.map(number).collect();
    numbers.is_some_and(|numbers| {
        numbers.len() > 2 && numbers.windows(2).all(|pair| pair[1].checked_sub(pair[0]) == Some(1))
    })
}

pub(crate) fn walk(text: &str, board: Span, mut visit: impl FnMut(Cell)) {
    let is_lettered = has_lettered_walls(&text[board]);
    let mut visit = |cell: Cell| {
        visit(if is_lettered && cell.symbol == 'W' { Cell { symbol: '#', ..cell } } else { cell })
    };
    let mut y = 0;
    for (_, row, encoded) in Layout::of(text, board).rows {
        if !encoded {
            // Spaces at the end are squares that an edit should keep; tabs there mean nothing.
            let row = if row.ends_with('#') || !row[row.trim_end().len()..].contains(|c| c != ' ') {
                row
            } else {
                row.trim_end()
            };
            walk_row(text, row, 0, y, &mut visit);
            y += 1;
            continue;
        }
        let (start, mut x) = (Span::of(row, text).start, 0);
        for (symbol, at) in
            run_length::sum::<Vec<(char, usize)>>(row.trim_end()).unwrap_or_default()
        {
            if symbol == '|' {
                (x, y) = (0, y + 1);
            } else {
                visit(Cell {
                    x,
                    y,
                    symbol,
                    span: Span::new(start + at, start + at + symbol.len_utf8()),
                });
                x += 1;
            }
        }
        y += usize::from(x > 0);
    }
}
