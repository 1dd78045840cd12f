//! From lines to tiles: which lines are rows, and what parts their tiles.

use sokoforge_engine::Tile;

use super::{Legend, LegendError};
use crate::Span;
use crate::sok::items;
use crate::sok::long_lines::FAR_TOO_LONG;

/// Shorter lines of digits are a level's number or its size.
pub(super) const MIN_TILES: usize = 3;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Tile(Tile),
    /// A space that is floor unless it parts two tiles.
    Space,
    Foreign,
}

#[derive(Clone, Copy)]
pub(super) struct Token {
    kind: Kind,
    span: Span,
}

/// A line that is a row, or is so like one that it has a typo if it stands beside another.
pub(super) struct Row {
    /// With the line end.
    pub(super) span: Span,
    pub(super) tokens: Vec<Token>,
    /// Whether each token is a cell of a table or a list.
    pub(super) has_cells: bool,
}

/// What a line of the source is, or a part of one.
pub(super) enum Part {
    Row(Row),
    Text(String),
}

impl Token {
    fn is_symbol(&self) -> bool {
        matches!(self.kind, Kind::Tile(_) | Kind::Foreign)
    }
}

impl Legend {
    /// Any part of the line at a span, taken for a row.
    pub(super) fn tokens(&self, text: &str, span: Span, written: &str) -> Row {
        let token = |symbol: &str| Token { kind: self.kind(symbol), span: Span::of(symbol, text) };
        let tokens = self.split(written.trim_start_matches('\u{feff}').trim_end()).map(token);
        Row { span, tokens: tokens.collect(), has_cells: false }
    }

    /// The same, but `None` for text.
    pub(super) fn row(&self, text: &str, span: Span, written: &str) -> Option<Row> {
        if written.len() >= FAR_TOO_LONG {
            return None;
        }
        let (row, start) =
            (self.tokens(text, span, written), written.trim_start_matches(['\u{feff}', ' ']));
        let symbols: Vec<Kind> = row.symbols().map(|token| token.kind).collect();
        let foreign = symbols.iter().filter(|&&kind| kind == Kind::Foreign).count();
        if foreign == 0 {
            let is_number =
                symbols.len() < MIN_TILES && start.starts_with(|c: char| c.is_ascii_digit());
            return Some(row).filter(|_| !symbols.is_empty() && !is_number);
        }
        let is_remark = items::key(start).is_some()
            || (symbols[0] == Kind::Foreign && start.starts_with([';', '/', ':', '#', '\'']));
        let wall = Kind::Tile(Tile::Wall);
        let is_walled = symbols[0] == wall && symbols[symbols.len() - 1] == wall;
        let is_like_row = symbols.len() >= MIN_TILES && (is_walled || 2 * foreign < symbols.len());
        Some(row).filter(|_| is_like_row && !is_remark)
    }

    /// The symbols of a text, each as long as it can be, and its other characters.
    pub(super) fn split<'a>(&self, mut text: &'a str) -> impl Iterator<Item = &'a str> {
        std::iter::from_fn(move || {
            let known = self.symbols.iter().filter(|(symbol, _)| text.starts_with(symbol));
            let longest = known.map(|(symbol, _)| symbol.len()).max();
            let symbol;
            (symbol, text) = text.split_at(longest.or(text.chars().next().map(char::len_utf8))?);
            Some(symbol)
        })
    }

    fn kind(&self, symbol: &str) -> Kind {
        match self.tile(symbol) {
            Some(Tile::Floor) | None if symbol.trim().is_empty() => Kind::Space,
            Some(tile) => Kind::Tile(tile),
            None => Kind::Foreign,
        }
    }

    /// The tiles of the rows of one board.
    pub(super) fn tiles(&self, text: &str, rows: &[Row]) -> Result<Vec<Vec<Tile>>, LegendError> {
        let outside = |span: Span| LegendError::outside(text, span);
        let tokens = || rows.iter().flat_map(|row| &row.tokens);
        let has_cells = rows.iter().any(|row| row.has_cells);
        let is_spaced = !has_cells && is_spaced(rows);
        let parted = rows.iter().filter(|row| (has_cells || is_spaced) && !row.has_cells);
        if let Some(word) = parted.into_iter().find_map(Row::touching) {
            return Err(outside(word));
        }
        if let Some(foreign) = rows.iter().find_map(Row::foreign) {
            return Err(outside(foreign));
        }
        if !is_spaced {
            // A tab may stand for any number of squares.
            if let Some(tab) = tokens().find(|token| &text[token.span] == "\t") {
                return Err(outside(tab.span));
            }
            return Ok(rows.iter().map(|row| row.tokens.iter().map(tile_of).collect()).collect());
        }
        self.spaced_tiles(text, rows)
    }

    fn spaced_tiles(&self, text: &str, rows: &[Row]) -> Result<Vec<Vec<Tile>>, LegendError> {
        let indent =
            rows.iter().filter_map(|row| row.tokens.iter().position(Token::is_symbol)).min();
        let indent = indent.unwrap_or(0);
        let mut between = rows.iter().flat_map(|row| row.tokens.iter().skip(indent + 1).step_by(2));
        let unindented =
            |row: &Row| row.tokens.iter().skip(indent).step_by(2).map(tile_of).collect();
        let symbols = |row: &Row| row.symbols().map(tile_of).collect();
        let is_full = rows.iter().all(|row| row.symbols().count() == rows[0].symbols().count());
        let has_written_floor = self.tile(" ") != Some(Tile::Floor);
        match between.find(|token| token.is_symbol()) {
            // Columns may be padded to line up, as for numbers of two digits.
            _ if is_full && has_written_floor => Ok(rows.iter().map(symbols).collect()),
            None => Ok(rows.iter().map(unindented).collect()),
            Some(_)
                if has_written_floor && rows.iter().all(|row| row.tokens[indent].is_symbol()) =>
            {
                Ok(rows.iter().map(symbols).collect())
            }
            Some(token) => {
                let message = format!("{:?} stands between two columns", &text[token.span]);
                Err(LegendError::at(text, token.span, message))
            }
        }
    }
}

fn tile_of(token: &Token) -> Tile {
    match token.kind {
        Kind::Tile(tile) => tile,
        _ => Tile::Floor,
    }
}

/// A board that is not spaced has walls side by side at its top and at its bottom.
fn is_spaced(rows: &[Row]) -> bool {
    let is_apart = |row: &&Row| row.touching().is_none();
    let mut edges = rows.first().into_iter().chain(rows.last());
    edges.any(|row| is_apart(&row) && row.symbols().count() >= MIN_TILES)
        && 2 * rows.iter().filter(is_apart).count() > rows.len()
}

impl Row {
    fn symbols(&self) -> impl Iterator<Item = &Token> {
        self.tokens.iter().filter(|token| token.is_symbol())
    }

    pub(super) fn of_cells(span: Span, cells: Vec<(Option<Tile>, Span)>) -> Self {
        let token = |(tile, span): (Option<Tile>, Span)| {
            let kind =
                if span.is_empty() { Kind::Space } else { tile.map_or(Kind::Foreign, Kind::Tile) };
            Token { kind, span }
        };
        Self { span, tokens: cells.into_iter().map(token).collect(), has_cells: true }
    }

    /// The number that it is, if that is the title of the rows under it: they are parted or of one
    /// length, and it is not.
    pub(super) fn as_title<'a>(&self, text: &'a str, below: &[Self]) -> Option<&'a str> {
        let (first, last) = (self.symbols().next()?, self.symbols().last()?);
        let (number, next) = (&text[first.span.start..last.span.end], below.first()?);
        let width = |row: &Self| row.symbols().count();
        let is_unlike = match (self.has_cells, next.has_cells) {
            (true, _) => width(self) == 1 && width(next) >= MIN_TILES,
            (false, true) => true,
            (false, false) => {
                is_spaced(below)
                    || (width(self) < width(next)
                        && below.iter().all(|it| width(it) == width(next)))
            }
        };
        let is_number = number.bytes().all(|byte| byte.is_ascii_digit());
        (is_number && is_unlike && below.len() >= MIN_TILES).then_some(number)
    }

    /// Whether it has a wall or a player, which a rule of dashes has not.
    pub(super) fn is_telling(&self) -> bool {
        self.has_player() || self.tokens.iter().any(|token| tile_of(token) == Tile::Wall)
    }

    /// Whether it has too many cells to be anything but a row.
    pub(super) fn is_full(&self) -> bool {
        self.has_cells && self.symbols().count() >= MIN_TILES
    }

    pub(super) fn has_player(&self) -> bool {
        self.tokens.iter().map(tile_of).any(Tile::has_player)
    }

    /// Whether it could be a level on its own: a player and a box, and nothing foreign.
    pub(super) fn is_puzzle(&self) -> bool {
        let has_box = self.tokens.iter().map(tile_of).any(Tile::has_box);
        self.foreign().is_none() && self.has_player() && has_box
    }

    pub(super) fn foreign(&self) -> Option<Span> {
        self.tokens.iter().find(|token| token.kind == Kind::Foreign).map(|token| token.span)
    }

    /// The first symbols that no space parts.
    fn touching(&self) -> Option<Span> {
        self.tokens.split(|token| !token.is_symbol()).find_map(|word| match word {
            [first, .., last] => Some(Span::new(first.span.start, last.span.end)),
            _ => None,
        })
    }
}
