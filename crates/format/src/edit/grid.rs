//! A board's text as rows of characters, so that a change rewrites only the rows it touches.

use sokoforge_engine::{Draft, Point, Tile};

use crate::sok::rows::{Layout, has_lettered_walls};
use crate::sok::write;
use crate::{Board, Pack, Span, Syntax, slc, tile_of};

#[derive(Clone)]
pub(crate) struct Grid<'a> {
    text: &'a str,
    syntax: Syntax,
    rows: Vec<Row>,
    /// Where the old rows are written. Empty if groups that span rows hide that.
    units: Vec<Span>,
    /// What stands before the first row, between two rows, and after the last.
    head: &'a str,
    separator: String,
    tail: &'a str,
    is_encoded: bool,
    pub(crate) spelling: Spelling,
    /// The usual symbols for which the board has only letters, each with its letter.
    letters: Vec<(char, char)>,
}

const LETTERS: [(char, char); 4] = [('@', 'p'), ('+', 'P'), ('$', 'b'), ('*', 'B')];
/// Only so many small boards are asked how the pack writes its floor.
const SAMPLED_BOARDS: usize = 20;
const MAX_SAMPLED_BYTES: usize = 16 << 10;

#[derive(Clone, Default)]
struct Row {
    symbols: Vec<char>,
    /// Its index among the old rows.
    old: Option<usize>,
    is_changed: bool,
    is_encoded: bool,
}

/// How a board writes its floor.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Spelling {
    pub(crate) floor: char,
    /// Left of a row's first wall.
    pub(crate) margin: char,
}

pub(crate) const FLOORS: [char; 3] = [' ', '-', '_'];

fn is_floor(symbol: char) -> bool {
    tile_of(symbol) == Some(Tile::Floor)
}

impl Spelling {
    pub(crate) const fn all(floor: char) -> Self {
        Self { floor, margin: floor }
    }

    /// How often each of [`FLOORS`] stands between the ends of a board's rows, and left of them.
    pub(crate) fn census(text: &str, board: Span, syntax: Syntax) -> [[usize; 3]; 2] {
        let (mut counts, mut pending, mut row, mut is_inside) = ([[0; 3]; 2], [0; 3], 0, false);
        syntax.walk(text, board, |cell| {
            if cell.y != row {
                (pending, row, is_inside) = ([0; 3], cell.y, false);
            }
            if let Some(floor) = FLOORS.iter().position(|&floor| floor == cell.symbol) {
                pending[floor] += 1;
            } else {
                for (count, more) in counts[usize::from(!is_inside)].iter_mut().zip(pending) {
                    *count += more;
                }
                (pending, is_inside) = ([0; 3], true);
            }
        });
        counts
    }

    pub(crate) fn commonest(counts: [usize; 3]) -> Option<char> {
        (0..3)
            .rev()
            .filter(|&floor| counts[floor] > 0)
            .max_by_key(|&floor| counts[floor])
            .map(|floor| FLOORS[floor])
    }

    /// That of a board, or of the pack's first boards if it shows no floor.
    fn of(pack: &Pack, board: Span) -> Self {
        let firsts = || {
            let boards = pack.outline.slots.iter().take(SAMPLED_BOARDS).map(|slot| slot.board);
            boards.filter(|board| board.len() <= MAX_SAMPLED_BYTES)
        };
        // Counting is slow on a large board, and most packs leave nothing to choose between.
        if firsts()
            .chain([board])
            .all(|board| memchr::memchr2(b'-', b'_', pack.text()[board].as_bytes()).is_none())
        {
            return Self::all(' ');
        }
        let census =
            |board: Span| Self::census(&pack.text, board, pack.syntax).map(Self::commonest);
        let [own_floor, own_margin] = census(board);
        let of_others = || firsts().find_map(|board| census(board)[0]);
        let floor = own_floor.or_else(of_others).or(own_margin).unwrap_or(' ');
        Self { floor, margin: own_margin.unwrap_or(floor) }
    }
}

impl<'a> Grid<'a> {
    pub(crate) fn read(pack: &'a Pack, board: &Board) -> Self {
        let (text, syntax, span) = (pack.text(), pack.syntax, board.span);
        let mut grid = Self::empty(syntax, Spelling::of(pack, span));
        let ending = pack.line_ending_at(span.start);
        let mut encoded = Vec::new();
        if syntax == Syntax::Slc {
            grid.units = slc::read::rows(text, span);
            grid.separator = text[text[..span.start].trim_end().len()..span.start].into();
        } else {
            let layout = Layout::of(text, span);
            let rows =
                &text[layout.rows.first().map_or(span.end, |row| row.0.span.start)..span.end];
            let has_only_letter =
                |&(symbol, letter): &(char, char)| rows.contains(letter) && !rows.contains(symbol);
            grid.letters.extend(LETTERS.into_iter().filter(has_only_letter));
            if has_lettered_walls(rows) {
                grid.letters.push(('#', 'W'));
            }
            for &(_, row, is_encoded) in &layout.rows {
                let parts: Vec<&str> = if is_encoded {
                    row.trim_end().split_terminator('|').collect()
                } else {
                    vec![row]
                };
                encoded.extend(parts.iter().map(|_| is_encoded));
                grid.units.extend(parts.iter().map(|part| Span::of(part, text)));
            }
            let rows_start = layout.rows.first().map_or(span.end, |(line, ..)| line.span.start);
            grid.head = &text[rows_start..grid.units.first().map_or(span.end, |unit| unit.start)];
            grid.tail = grid.units.last().map_or(ending, |unit| &text[unit.end..span.end]);
            grid.is_encoded = encoded.contains(&true);
            let spans_rows = |unit: &Span| {
                text[*unit].ends_with(|c: char| c.is_ascii_digit())
                    || text[*unit].matches('(').count() != text[*unit].matches(')').count()
            };
            let is_one_line = grid.units.len() > layout.rows.len();
            grid.separator = if is_one_line {
                "|".into()
            } else {
                format!("{ending}{}", grid.head.trim_start_matches('\u{feff}'))
            };
            if grid.is_encoded && grid.units.iter().any(spans_rows) {
                (grid.units, grid.separator) = (Vec::new(), "|".into());
            }
        }

        grid.text = text;
        grid.rows = (0..grid.units.len())
            .map(|old| Row {
                old: Some(old),
                is_encoded: encoded.get(old) == Some(&true),
                ..Row::default()
            })
            .collect();
        if let Some(rows) = board.plain_rows(text) {
            for (y, row) in rows.enumerate() {
                grid.reach_row(y);
                grid.rows[y].symbols = row.bytes().map(char::from).collect();
            }
            return grid;
        }
        syntax.walk(text, span, |cell| {
            grid.reach_row(cell.y);
            grid.rows[cell.y].symbols.push(if cell.symbol == '\t' { ' ' } else { cell.symbol });
        });
        grid
    }

    pub(crate) fn empty(syntax: Syntax, spelling: Spelling) -> Self {
        Self {
            text: "",
            syntax,
            rows: Vec::new(),
            units: Vec::new(),
            head: "",
            separator: "\n".into(),
            tail: "\n",
            is_encoded: false,
            spelling,
            letters: Vec::new(),
        }
    }

    pub(crate) fn is_encoded(&self) -> bool {
        self.is_encoded
    }

    /// Has the rows written with counts on one line, or plainly on a line each.
    pub(crate) fn set_encoded(&mut self, is_encoded: bool, ending: &str) {
        self.separator = if is_encoded { "|".into() } else { format!("{ending}{}", self.head) };
        (self.is_encoded, self.tail) = (is_encoded, self.tail.trim_start_matches(['|', ' ']));
        for row in &mut self.rows {
            (row.old, row.is_changed, row.is_encoded) = (None, true, is_encoded);
        }
    }

    /// Has changed rows written with the usual symbols.
    pub(crate) fn drop_letters(&mut self) {
        self.letters.clear();
    }

    /// Cuts the floor off around the board, given the written column and row of `A1`, and respells
    /// the rest of it. Every other character stays.
    pub(crate) fn tidy(&mut self, origin: (usize, usize), height: usize) {
        self.rows.drain(..origin.1.min(self.rows.len()));
        self.rows.truncate(height);
        for row in &mut self.rows {
            let end = row.symbols.iter().rposition(|&symbol| !is_floor(symbol));
            let kept = end.map_or(&[][..], |last| &row.symbols[origin.0..=last]);
            let respell =
                |&symbol: &char| if is_floor(symbol) { self.spelling.floor } else { symbol };
            let symbols: Vec<char> = kept.iter().map(respell).collect();
            row.is_changed |= row.symbols != symbols;
            row.symbols = symbols;
        }
    }

    /// Drops the indent of tabs, and keeps mail quoting.
    pub(crate) fn unindent(&mut self, ending: &str) {
        if self.head.len() > self.head.trim_end().len() {
            self.head = self.head.trim_end();
            self.set_encoded(false, ending);
        }
    }

    fn new_row(&self) -> Row {
        Row { is_changed: true, is_encoded: self.is_encoded, ..Row::default() }
    }

    fn reach_row(&mut self, y: usize) {
        if y >= self.rows.len() {
            self.rows.resize(y + 1, self.new_row());
        }
    }

    /// Paints squares, given the written column and row of the point (0, 0).
    pub(crate) fn paint(&mut self, origin: (usize, usize), strokes: &[(Point, Tile)]) {
        let last_strokes: std::collections::BTreeMap<Point, Tile> =
            strokes.iter().copied().collect();
        let drawn = || {
            last_strokes.iter().filter(|(_, tile)| **tile != Tile::Floor).map(|(point, _)| *point)
        };
        let overhang = |lowest: Option<i32>, origin: usize| {
            usize::try_from(-i64::from(lowest.unwrap_or(0)) - origin as i64).unwrap_or(0)
        };
        let (left, top) = (
            overhang(drawn().map(|point| point.x).min(), origin.0),
            overhang(drawn().map(|point| point.y).min(), origin.1),
        );
        if left > 0 {
            for row in &mut self.rows {
                row.symbols.splice(..0, vec![self.spelling.margin; left]);
                row.is_changed = true;
            }
        }
        self.rows.splice(..0, vec![self.new_row(); top]);
        for (point, tile) in last_strokes {
            let place = |origin: usize, offset: i32| origin.checked_add_signed(offset as isize);
            if let (Some(x), Some(y)) =
                (place(origin.0 + left, point.x), place(origin.1 + top, point.y))
            {
                self.set(x, y, tile);
            }
        }
        let is_drawn = |row: &Row| !row.symbols.iter().all(|&symbol| is_floor(symbol));
        self.rows.truncate(self.rows.iter().rposition(is_drawn).map_or(0, |last| last + 1));
        self.rows.drain(..self.rows.iter().position(is_drawn).unwrap_or(0));
    }

    fn set(&mut self, x: usize, y: usize, tile: Tile) {
        let written = self.rows.get(y).and_then(|row| row.symbols.get(x));
        if written.map_or(Some(Tile::Floor), |&symbol| tile_of(symbol)) == Some(tile) {
            return;
        }
        self.reach_row(y);
        let (row, Spelling { floor, margin }) = (&mut self.rows[y], self.spelling);
        let first_drawn = row.symbols.iter().position(|&symbol| !is_floor(symbol));
        // A row that is padded to the board's width stays so.
        let is_padded =
            first_drawn.is_some() && row.symbols.last().is_some_and(|&last| is_floor(last));
        if first_drawn.is_none() {
            row.symbols.clear();
        }
        row.symbols.resize(
            row.symbols.len().max(x + 1),
            if first_drawn.is_some() { floor } else { margin },
        );
        row.symbols[x] = match tile {
            Tile::Floor if first_drawn == Some(x) => margin,
            Tile::Floor => floor,
            _ => tile.symbol(),
        };
        while !is_padded && row.symbols.pop_if(|last| is_floor(*last)).is_some() {}
        row.is_changed = true;
    }

    /// Replaces all squares, and keeps the text of the rows that come out the same.
    pub(crate) fn redraw(&mut self, draft: &Draft, indent: usize) {
        self.rows.resize(draft.height().into(), self.new_row());
        for (row, tiles) in self.rows.iter_mut().zip(draft.rows()) {
            let is_drawn = |tile: &Tile| *tile != Tile::Floor;
            let (first, end) = (
                tiles.iter().position(is_drawn).unwrap_or(0),
                tiles.iter().rposition(is_drawn).map_or(0, |last| last + 1),
            );
            let inside = tiles[first..end]
                .iter()
                .map(|tile| if is_drawn(tile) { tile.symbol() } else { self.spelling.floor });
            let symbols: Vec<char> =
                std::iter::repeat_n(self.spelling.margin, if end > 0 { indent + first } else { 0 })
                    .chain(inside)
                    .collect();
            row.is_changed |= row.symbols != symbols;
            row.symbols = symbols;
        }
    }

    /// The board's text.
    pub(crate) fn write(&self) -> String {
        if self.rows.is_empty() {
            return if self.syntax == Syntax::Slc { slc::write::row("") } else { String::new() };
        }
        let mut text = String::from(self.head);
        let mut previous: Option<&Row> = None;
        for row in &self.rows {
            match (previous.map(|above| above.old), row.old) {
                (None, _) => {}
                (Some(Some(above)), Some(old)) if above + 1 == old => {
                    text += &self.text[self.units[above].end..self.units[old].start]
                }
                _ => text += &self.separator,
            }
            match row.old.filter(|_| !row.is_changed) {
                Some(old) => text += &self.text[self.units[old]],
                None => text += &self.write_row(row),
            }
            previous = Some(row);
        }
        text + if self.syntax == Syntax::Slc { "" } else { self.tail }
    }

    fn write_row(&self, row: &Row) -> String {
        let symbols: String = row.symbols.iter().collect();
        let written = match self.syntax {
            Syntax::Slc => slc::write::row(&symbols),
            _ if symbols.trim().is_empty() => {
                (if self.spelling.floor == '_' { "_" } else { "-" }).into()
            }
            _ if row.is_encoded => write::encoded_row(&symbols),
            _ => symbols,
        };
        // Letters stand for pieces only beside a wall.
        let letters = if written.contains('#') { &self.letters[..] } else { &[] };
        letters
            .iter()
            .fold(written, |row, &(symbol, letter)| row.replace(symbol, &letter.to_string()))
    }
}
