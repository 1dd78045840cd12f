//! From the characters of a board, in any syntax, to its draft.

use std::sync::Arc;

use sokoforge_engine::{Draft, Point, Square, Tile};

use crate::lines::lines;
use crate::{Span, Syntax, json, run, slc, sok};

/// A level's board, and what was odd about its text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    pub(crate) draft: Draft,
    pub(crate) syntax: Syntax,
    pub(crate) span: Span,
    /// The written column and row of `A1`.
    pub(crate) origin: (usize, usize),
    pub(crate) strays: Vec<Stray>,
    tabs: Vec<Stray>,
    /// Whether it is lines of plain text, with one byte to a square.
    is_plain: bool,
    map: Option<Arc<MapSquares>>,
}

/// What the text of a Tiled map cannot be asked for again.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct MapSquares {
    /// Where each square is written, row by row.
    pub(crate) spans: Vec<Vec<Span>>,
    /// What is wrong with each of the board's strays.
    pub(crate) doubts: Vec<String>,
}

/// A character that does not belong where it stands. In a board it is read as floor.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stray {
    /// The character.
    pub symbol: char,
    /// Where it is in the text.
    pub span: Span,
    /// Its square, unless it is above or left of the board, or among a run's moves.
    pub square: Option<Square>,
}

/// More would only bury the first ones.
pub(crate) const MAX_STRAYS: usize = 100;

/// One written square.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Cell {
    pub(crate) x: usize,
    pub(crate) y: usize,
    pub(crate) symbol: char,
    pub(crate) span: Span,
}

/// The tile that a character stands for in XSB and SLC, in any of its spellings.
#[inline]
pub const fn tile_of(symbol: char) -> Option<Tile> {
    Some(match symbol {
        // Web pages and mail turn spaces into no-break spaces.
        ' ' | '-' | '_' | '\u{a0}' => Tile::Floor,
        '#' => Tile::Wall,
        '.' => Tile::Goal,
        '$' | 'b' => Tile::Box,
        '*' | 'B' => Tile::BoxOnGoal,
        '@' | 'p' => Tile::Player,
        '+' | 'P' => Tile::PlayerOnGoal,
        '[' => Tile::LeftHalf,
        '{' => Tile::LeftHalfOnGoal,
        ']' => Tile::RightHalf,
        '}' => Tile::RightHalfOnGoal,
        _ => return None,
    })
}

/// The tile for each ASCII byte: in a pack, and in a run.
const CLEAN_TILES: [[Option<Tile>; 256]; 2] = {
    let (mut tables, mut byte) = ([[None; 256]; 2], 0u8);
    while byte < 128 {
        (tables[0][byte as usize], tables[1][byte as usize]) =
            (tile_of(byte as char), run::tile_of(byte as char));
        byte += 1;
    }
    tables
};

impl Syntax {
    #[inline]
    pub(crate) fn tile(self, symbol: char) -> Option<Tile> {
        if self == Self::Run { run::tile_of(symbol) } else { tile_of(symbol) }
    }

    /// Visits the written squares of the board at `span`.
    pub(crate) fn walk(self, text: &str, span: Span, visit: impl FnMut(Cell)) {
        match self {
            Self::Sok => sok::rows::walk(text, span, visit),
            Self::Slc => slc::read::walk(text, span, visit),
            Self::Json => json::read::walk(text, span, visit),
            Self::Run => run::walk(text, span, visit),
            Self::Map => {}
        }
    }

    /// The width and height of the board at `span`, without building it.
    pub(crate) fn measure(self, text: &str, span: Span) -> (u64, u64) {
        let mut bounds = Bounds::EMPTY;
        self.walk(text, span, |cell| {
            if self.is_drawn(self.tile(cell.symbol)) {
                bounds.add(cell);
            }
        });
        let (width, height) = bounds.size();
        (width as u64, height as u64)
    }

    /// Whether a square counts towards the board's rectangle. A run's map writes all its floor.
    fn is_drawn(self, tile: Option<Tile>) -> bool {
        self == Self::Run || tile.is_some_and(|tile| tile != Tile::Floor)
    }
}

impl Board {
    pub(crate) fn read(text: &str, span: Span, syntax: Syntax) -> Self {
        Self::read_clean(text, span, syntax).unwrap_or_else(|| Self::read_any(text, span, syntax))
    }

    /// Nearly all boards are lines of one byte to a square, which a table reads many times faster.
    fn read_clean(text: &str, span: Span, syntax: Syntax) -> Option<Self> {
        // There, `[]` is a board without rows.
        if syntax == Syntax::Json {
            return None;
        }
        let table = &CLEAN_TILES[usize::from(syntax == Syntax::Run)];
        let (mut rows, mut left, mut width) = (Vec::with_capacity(16), usize::MAX, 0);
        for row in lines(text, span).map(|line| line.raw.as_bytes()) {
            let is_drawn =
                |byte: &u8| syntax == Syntax::Run || table[usize::from(*byte)] != Some(Tile::Floor);
            left = left.min(row.iter().position(is_drawn)?);
            rows.push(&row[..=row.iter().rposition(is_drawn)?]);
            width = width.max(rows.last()?.len());
        }
        let mut draft = Draft::blank(width.checked_sub(left)?, rows.len()).ok()?;
        for (row, y) in rows.into_iter().zip(0..) {
            for (tile, &byte) in draft.row_mut(y).iter_mut().zip(&row[left..]) {
                *tile = table[usize::from(byte)]?;
            }
        }
        let (origin, is_plain) = ((left, 0), syntax == Syntax::Sok);
        Some(Self {
            draft,
            syntax,
            span,
            origin,
            strays: Vec::new(),
            tabs: Vec::new(),
            is_plain,
            map: None,
        })
    }

    fn read_any(text: &str, span: Span, syntax: Syntax) -> Self {
        let mut bounds = Bounds::EMPTY;
        let mut drawn = Vec::with_capacity(span.len().min(4096));
        let (mut strays, mut tabs) = (Vec::new(), Vec::new());
        syntax.walk(text, span, |cell| {
            let tile = syntax.tile(cell.symbol);
            if syntax.is_drawn(tile) {
                bounds.add(cell);
                drawn.push((cell.x as u32, cell.y as u32, tile.unwrap_or_default()));
            }
            if tile.is_none() {
                let odd = if cell.symbol == '\t' { &mut tabs } else { &mut strays };
                if odd.len() < MAX_STRAYS {
                    odd.push(cell);
                }
            }
        });
        let ((width, height), origin) = (bounds.size(), bounds.origin());
        let mut draft = Draft::blank(width, height).unwrap_or_default();
        for (x, y, tile) in drawn {
            draft.set(
                Point::new((x as usize - origin.0) as i32, (y as usize - origin.1) as i32),
                tile,
            );
        }
        let locate = |cells: Vec<Cell>| {
            let stray = |cell: Cell| Stray {
                symbol: cell.symbol,
                span: cell.span,
                square: square_of(cell, origin),
            };
            cells.into_iter().map(stray).collect()
        };
        Self {
            draft,
            syntax,
            span,
            origin,
            strays: locate(strays),
            tabs: locate(tabs),
            is_plain: false,
            map: None,
        }
    }

    pub(crate) fn of_map(draft: Draft, span: Span, strays: Vec<Stray>, map: MapSquares) -> Self {
        let (syntax, map) = (Syntax::Map, Some(Arc::new(map)));
        Self { draft, syntax, span, origin: (0, 0), strays, tabs: Vec::new(), is_plain: false, map }
    }

    /// In a Tiled map, a sentence for each of the [strays](Self::strays), with its place: a tile that
    /// means nothing, or two that cannot share their square.
    pub fn doubts(&self) -> &[String] {
        self.map.as_ref().map_or(&[], |map| &map.doubts)
    }

    /// The squares.
    pub fn draft(&self) -> &Draft {
        &self.draft
    }

    /// The text of all its rows.
    pub fn span(&self) -> Span {
        self.span
    }

    /// The typos in it, up to a hundred.
    pub fn strays(&self) -> &[Stray] {
        &self.strays
    }

    /// The tabs that are not part of an indent which all rows share, up to a hundred.
    pub fn tabs(&self) -> &[Stray] {
        &self.tabs
    }

    /// Whether it has neither typos nor tabs, so that its squares are sure to be what was meant.
    pub fn is_clean(&self) -> bool {
        self.strays.is_empty() && self.tabs.is_empty()
    }

    /// Its rows as they are written, if each byte of them is a square. They need no walk then.
    pub(crate) fn plain_rows<'a>(
        &self,
        text: &'a str,
    ) -> Option<impl Iterator<Item = &'a str> + use<'a>> {
        self.is_plain.then_some(lines(text, self.span).map(|line| line.raw))
    }

    /// Where each square is written in the pack's `text`.
    pub fn square_spans(&self, text: &str) -> SquareSpans {
        if let Some(map) = &self.map {
            let rows = map.spans.iter().cloned().map(RowSpans::Listed).collect();
            return SquareSpans { rows, board: self.span };
        }
        if let Some(rows) = self.plain_rows(text) {
            let (left, right) = (self.origin.0, self.origin.0 + usize::from(self.draft.width()));
            let squares = |row: &str| Span::of(&row[left..row.len().min(right)], text);
            return SquareSpans {
                rows: rows.map(squares).map(RowSpans::Bytes).collect(),
                board: self.span,
            };
        }
        let mut rows = vec![Vec::new(); self.draft.height().into()];
        self.syntax.walk(text, self.span, |cell| {
            if let Some(square) =
                square_of(cell, self.origin).filter(|square| self.draft.contains(*square))
            {
                rows[usize::from(square.y)].push(cell.span);
            }
        });
        SquareSpans { rows: rows.into_iter().map(RowSpans::Listed).collect(), board: self.span }
    }
}

/// Where the squares of a board are written.
#[derive(Clone, Debug)]
pub struct SquareSpans {
    rows: Vec<RowSpans>,
    board: Span,
}

#[derive(Clone, Debug)]
enum RowSpans {
    /// One byte to a square.
    Bytes(Span),
    Listed(Vec<Span>),
}

impl SquareSpans {
    /// The character of a square. For floor that pads a short row, the empty span at the row's end.
    pub fn get(&self, square: Square) -> Span {
        let above = self.rows.iter().take(usize::from(square.y) + 1);
        let written = self.rows.get(usize::from(square.y)).and_then(|row| row.get(square.x.into()));
        written.unwrap_or_else(|| {
            Span::at(above.rev().find_map(RowSpans::end).unwrap_or(self.board.start))
        })
    }

    /// The first square that is written at a byte.
    pub fn square_at(&self, offset: usize) -> Option<Square> {
        let mut rows = self.rows.iter().zip(0..);
        rows.find_map(|(row, y)| Some(Square::new(row.column_at(offset)? as u16, y)))
    }
}

impl RowSpans {
    fn get(&self, x: usize) -> Option<Span> {
        match self {
            Self::Bytes(row) => {
                (x < row.len()).then(|| Span::new(row.start + x, row.start + x + 1))
            }
            Self::Listed(spans) => spans.get(x).copied(),
        }
    }

    fn end(&self) -> Option<usize> {
        match self {
            Self::Bytes(row) => Some(row.end),
            Self::Listed(spans) => Some(spans.last()?.end),
        }
    }

    fn column_at(&self, offset: usize) -> Option<usize> {
        match self {
            Self::Bytes(row) => row.contains(offset).then(|| offset - row.start),
            Self::Listed(spans) => spans.iter().position(|span| span.contains(offset)),
        }
    }
}

fn square_of(cell: Cell, origin: (usize, usize)) -> Option<Square> {
    Some(Square::new(
        cell.x.checked_sub(origin.0)?.try_into().ok()?,
        cell.y.checked_sub(origin.1)?.try_into().ok()?,
    ))
}

struct Bounds {
    low: (usize, usize),
    end: (usize, usize),
}

impl Bounds {
    const EMPTY: Self = Self { low: (usize::MAX, usize::MAX), end: (0, 0) };

    fn add(&mut self, cell: Cell) {
        self.low = (self.low.0.min(cell.x), self.low.1.min(cell.y));
        self.end = (self.end.0.max(cell.x + 1), self.end.1.max(cell.y + 1));
    }

    fn origin(&self) -> (usize, usize) {
        (self.low.0.min(self.end.0), self.low.1.min(self.end.1))
    }

    fn size(&self) -> (usize, usize) {
        (self.end.0 - self.origin().0, self.end.1 - self.origin().1)
    }
}

/// Visits the characters of a slice of `text` as row `y`, from column `x` on, and returns the next
/// column. A tab reaches the next multiple of 8.
#[inline]
pub(crate) fn walk_row(
    text: &str,
    row: &str,
    mut x: usize,
    y: usize,
    visit: &mut impl FnMut(Cell),
) -> usize {
    let start = Span::of(row, text).start;
    for (at, symbol) in row.char_indices() {
        let span = Span::new(start + at, start + at + symbol.len_utf8());
        visit(Cell { x, y, symbol, span });
        x += 1;
        while symbol == '\t' && !x.is_multiple_of(8) {
            visit(Cell { x, y, symbol: ' ', span });
            x += 1;
        }
    }
    x
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Pack;
    use crate::edit::Grid;

    #[test]
    fn plain_rows_give_what_a_walk_does() {
        for text in [
            "#####\n#@$.#\n#####",
            "; A\r\n  ####   \r\n  #@ ###\r\n   #$.#\r\n  ####      \r\n\r\nTitle: B\r\n",
            "--###__\r-_#pb.#-- \r--#####\r",
        ] {
            let pack = Pack::parse(text);
            let plain = pack.entry(0).unwrap().board;
            assert!(plain.is_plain, "{text}");
            let answers = |board: &Board| {
                let (spans, mut grid) = (board.square_spans(text), Grid::read(&pack, board));
                for y in 0..board.draft.height() {
                    grid.paint(board.origin, &[(Point::new(1, y.into()), Tile::BoxOnGoal)]);
                }
                let squares = (0..120).map(|place| Square::new(place % 12, place / 12));
                let of_squares: Vec<_> = squares.map(|square| spans.get(square)).collect();
                let at_bytes: Vec<_> = (0..=text.len()).map(|at| spans.square_at(at)).collect();
                (of_squares, at_bytes, grid.write())
            };
            assert_eq!(answers(&plain), answers(&Board { is_plain: false, ..plain.clone() }));
        }
    }
}
