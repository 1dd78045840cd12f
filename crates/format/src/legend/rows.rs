//! From lines to tiles: which lines are rows, and what parts their tiles.

use sokoforge_engine::Tile;

use super::{Legend, LegendError};
use crate::Span;
use crate::lines::Line;
use crate::sok::items;

/// Shorter lines of digits are a level's number or its size.
const MIN_TILES: usize = 3;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Tile(Tile),
    /// A space that is floor unless it parts two tiles.
    Space,
    Comma,
    Foreign,
}

#[derive(Clone, Copy)]
struct Token {
    kind: Kind,
    span: Span,
}

/// A line that is a row, or is so like one that it has a typo if it stands beside another.
pub(super) struct Row {
    /// With the line end.
    pub(super) span: Span,
    tokens: Vec<Token>,
}

impl Token {
    fn is_symbol(&self) -> bool {
        matches!(self.kind, Kind::Tile(_) | Kind::Foreign)
    }
}

impl Legend {
    /// Any line, taken for a row.
    pub(super) fn tokens(&self, text: &str, line: Line<'_>) -> Row {
        let mut row = Row { span: line.span, tokens: Vec::new() };
        let mut rest = line.raw.trim_start_matches('\u{feff}').trim_end();
        while let Some(first) = rest.chars().next() {
            let (kind, length) = self.token(rest, first);
            row.tokens.push(Token { kind, span: Span::of(&rest[..length], text) });
            rest = &rest[length..];
        }
        row
    }

    /// `None` for a line of text.
    pub(super) fn row(&self, text: &str, line: Line<'_>) -> Option<Row> {
        let (row, start) =
            (self.tokens(text, line), line.raw.trim_start_matches(['\u{feff}', ' ']));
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

    /// The longest symbol that a text starts with, and its length.
    fn token(&self, text: &str, first: char) -> (Kind, usize) {
        let symbols = self.symbols.iter().filter(|(symbol, _)| text.starts_with(symbol));
        match symbols.max_by_key(|(symbol, _)| symbol.len()) {
            Some((symbol, Tile::Floor)) if symbol == " " => (Kind::Space, 1),
            Some((symbol, tile)) => (Kind::Tile(*tile), symbol.len()),
            None if first.is_whitespace() => (Kind::Space, first.len_utf8()),
            None if first == ',' => (Kind::Comma, 1),
            None => (Kind::Foreign, first.len_utf8()),
        }
    }

    /// The tiles of the rows of one board.
    pub(super) fn tiles(&self, text: &str, rows: &[Row]) -> Result<Vec<Vec<Tile>>, LegendError> {
        let outside = |span: Span| LegendError::outside(text, span);
        let tokens = || rows.iter().flat_map(|row| &row.tokens);
        let has_commas = rows.iter().all(Row::has_commas);
        let is_spaced = !has_commas && is_spaced(rows);
        let is_parted = has_commas || is_spaced;
        if let Some(word) = rows.iter().find_map(Row::touching).filter(|_| is_parted) {
            return Err(outside(word));
        }
        let is_foreign = |token: &&Token| {
            token.kind == Kind::Foreign || (token.kind == Kind::Comma && !has_commas)
        };
        if let Some(token) = tokens().find(is_foreign) {
            return Err(outside(token.span));
        }
        if has_commas {
            return Ok(rows.iter().map(Row::fields).collect());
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

    fn has_commas(&self) -> bool {
        self.tokens.iter().any(|token| token.kind == Kind::Comma)
    }

    /// Whether it has a wall or a player, which a rule of dashes has not.
    pub(super) fn is_telling(&self) -> bool {
        self.has_player() || self.tokens.iter().any(|token| tile_of(token) == Tile::Wall)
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

    /// The first symbols that nothing parts. Between commas, a space does not.
    fn touching(&self) -> Option<Span> {
        let has_commas = self.has_commas();
        let parts =
            |token: &Token| if has_commas { token.kind == Kind::Comma } else { !token.is_symbol() };
        self.tokens.split(parts).find_map(|word| {
            let mut symbols = word.iter().filter(|token| token.is_symbol());
            Some(Span::new(symbols.next()?.span.start, symbols.next_back()?.span.end))
        })
    }

    /// An empty field is floor.
    fn fields(&self) -> Vec<Tile> {
        let fields = self.tokens.split(|token| token.kind == Kind::Comma);
        fields
            .map(|field| field.iter().find(|token| token.is_symbol()).map_or(Tile::Floor, tile_of))
            .collect()
    }
}
