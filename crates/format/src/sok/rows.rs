//! What a single line could be to a board, and the squares of a board's lines.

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
    let kind = match () {
        () if marks.any(Marks::FOREIGN) || !letters_fit => suspect(row, marks),
        () if marks.any(Marks::CODE) => encoded(row, marks),
        () if marks.any(Marks::DRAWN) => Kind::Plain,
        () if marks.any(Marks::DASH) => Kind::Filler(None),
        () => Kind::Other,
    };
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
            rows.iter_mut()
                .for_each(|(line, row, _)| *row = line.raw.trim_start_matches('\u{feff}'));
        }
        let marks = Marks::of(&text[board]);
        if marks.any(Marks::TAB) {
            let indent = shared_tabs(rows.iter().map(|(_, row, _)| *row));
            rows.iter_mut().for_each(|(_, row, _)| *row = &row[indent..]);
        }
        if marks.any(Marks::CODE) {
            mark_encoded(&mut rows);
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

/// A lone encoded row that lines up with its plain neighbours as it is written holds a typo:
/// `4` for `$` and `3` for `#` are a missed Shift away.
fn mark_encoded(rows: &mut [(Line<'_>, &str, bool)]) {
    let shape = |row: &str| match classify(row).0 {
        Kind::Encoded(shape) | Kind::Filler(Some(shape)) => Some(shape),
        _ => None,
    };
    // Only what was measured against the limits, as a whole line, may be expanded.
    rows.iter_mut()
        .for_each(|(line, row, encoded)| *encoded = shape(line.body).and(shape(row)).is_some());
    let mut encoded = (0..rows.len()).filter(|&index| rows[index].2);
    if let (Some(lone), None) = (encoded.next(), encoded.next())
        && let Some(shape) = shape(rows[lone].1)
    {
        let width =
            |index: usize| rows.get(index).map(|(_, row, _)| row.trim_end().chars().count() as u64);
        let beside = [width(lone.wrapping_sub(1)), width(lone + 1)];
        let fits_expanded = shape.rows() == 1
            && !core(rows[lone].1).contains(' ')
            && beside.contains(&Some(shape.width));
        rows[lone].2 = fits_expanded || !beside.contains(&width(lone));
    }
}

pub(crate) fn walk(text: &str, board: Span, mut visit: impl FnMut(Cell)) {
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
