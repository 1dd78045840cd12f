use sokoforge_engine::{Square, Tile};

use super::{Legend, LegendError, Separator, name_of};
use crate::edit::with_lf;
use crate::{Entry, Pack, Syntax};

impl Legend {
    /// The text of a plain-text pack with its boards in this legend. Where floor has a symbol, rows
    /// are filled to the same length. Tiles are spaced anyway if a symbol is a word or a number.
    pub fn write(&self, pack: &Pack, separator: Option<Separator>) -> Result<String, LegendError> {
        if pack.syntax != Syntax::Sok {
            return Err(LegendError::new("only a pack in plain text can take a legend".into()));
        }
        let between = self.between(separator)?;
        let (mut text, mut copied) = (String::new(), 0);
        for entry in pack.entries() {
            text += &with_lf(&pack.text[copied..entry.board.span.start]);
            text += &self.board(pack, &entry, between)?;
            copied = entry.board.span.end;
        }
        text += &with_lf(&pack.text[copied..crate::pack::end_of(&pack.text)]);

        let misread =
            |why: String| LegendError::new(format!("the result would not read back: {why}"));
        let back = self.read(&text).map_err(|error| misread(error.message))?;
        let mut found = back.entries();
        for entry in pack.entries() {
            if found.next().is_none_or(|read| read.draft() != entry.draft()) {
                return Err(misread(format!("level {} would change", entry.index + 1)));
            }
        }
        Ok(text)
    }

    fn between(&self, separator: Option<Separator>) -> Result<&'static str, LegendError> {
        let is_word = |symbol: &str| symbol.is_ascii() && symbol.len() > 1;
        let between = match separator {
            Some(Separator::Comma) => ",",
            Some(Separator::Space) => " ",
            None if self.symbols.iter().any(|it| is_word(&it.0)) => " ",
            None => return Ok(""),
        };
        match self.tile(between).filter(|&tile| (between, tile) != (" ", Tile::Floor)) {
            Some(tile) => Err(LegendError::new(format!(
                "{between:?} is {}, so it cannot part tiles",
                name_of(tile)
            ))),
            None => Ok(between),
        }
    }

    fn board(&self, pack: &Pack, entry: &Entry, between: &str) -> Result<String, LegendError> {
        let number = entry.index + 1;
        if let Some(stray) = entry.board.strays().first().or(entry.board.tabs().first()) {
            let message = format!("level {number} has a stray {:?}", stray.symbol);
            return Err(LegendError::at(&pack.text, stray.span, message));
        }
        let mut board = String::new();
        for (row, y) in entry.draft().rows().zip(0..) {
            let mut symbols = Vec::with_capacity(row.len());
            for (&tile, x) in row.iter().zip(0..) {
                let square = Square::new(x, y);
                let Some(symbol) = self.symbol(tile) else {
                    let (name, usual) = (name_of(tile), tile.symbol());
                    let message = format!(
                        "level {number} needs a symbol for {name} at {square}, as the legend has another use for {usual:?}"
                    );
                    let span = entry.board.square_spans(&pack.text).get(square);
                    return Err(LegendError::at(&pack.text, span, message));
                };
                symbols.push(symbol);
            }
            let line = symbols.join(between);
            // An empty line would end the board.
            let empty = self.tile("-").filter(|_| line.trim().is_empty());
            board += if empty == Some(Tile::Floor) { "-" } else { line.trim_end() };
            board.push('\n');
        }
        Ok(board)
    }
}
