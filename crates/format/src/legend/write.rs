use sokoforge_engine::{Square, Tile};

use super::table::{self, FORMULA_SIGNS};
use super::{Legend, LegendError, Separator, name_of};
use crate::lines::lines;
use crate::pack::end_of;
use crate::{Entry, Pack, Span, Syntax};

/// Before a line, this says that it is text, as it does in a spreadsheet.
const GUARD: char = '\'';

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
            let heading = entry.notes.heading.as_ref().map(|heading| heading.whole);
            let above = Span::new(copied, entry.board.span.start);
            text += &self.notes(&pack.text, above, heading, between);
            text += &self.board(pack, &entry, between)?;
            copied = entry.board.span.end;
        }
        text += &self.notes(&pack.text, Span::new(copied, end_of(&pack.text)), None, between);

        let misread =
            |why: String| LegendError::new(format!("the result would not read back: {why}"));
        let back = self.read(&text).map_err(|error| misread(error.message))?;
        let is_changed = |&index: &usize| !back.reads_as(index, pack.record(index));
        match (0..pack.len()).find(is_changed) {
            Some(index) => Err(misread(format!("level {} would change", index + 1))),
            None => Ok(text),
        }
    }

    /// The lines between two boards, spelt so that none is taken for a row or a formula.
    fn notes(&self, text: &str, span: Span, heading: Option<Span>, between: &str) -> String {
        let mut written = String::new();
        for line in lines(text, span) {
            let is_formula =
                line.raw.trim_start().trim_start_matches(GUARD).starts_with(FORMULA_SIGNS);
            let is_guarded = self.needs_guard(line.raw.trim_start_matches(GUARD))
                && (between == ","
                    || !is_formula
                    || line.raw.starts_with(GUARD)
                    || self.is_like_row(line.raw));
            let said = match is_guarded {
                true if heading == Some(line.span) && !is_formula => format!("; {}", line.raw),
                true => format!("{GUARD}{}", line.raw),
                false => line.raw.into(),
            };
            match between {
                "," if !said.is_empty() => written += &table::line([said.as_str()]),
                _ => written.extend([&said, "\n"]),
            }
        }
        written
    }

    fn is_like_row(&self, line: &str) -> bool {
        let whole = Span::new(0, line.len());
        self.row(line, whole, line).is_some_and(|row| row.is_telling())
            || self.tile(line.trim()).is_some_and(|tile| tile != Tile::Floor)
    }

    fn needs_guard(&self, line: &str) -> bool {
        line.trim_start().starts_with(FORMULA_SIGNS) || self.is_like_row(line)
    }

    /// A line without the guard that it was written with.
    pub(super) fn unguarded<'a>(&self, line: &'a str) -> &'a str {
        let is_guarded = |rest: &&str| self.needs_guard(rest.trim_start_matches(GUARD));
        line.strip_prefix(GUARD).filter(is_guarded).unwrap_or(line)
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
            let line = match between {
                "," => table::line(symbols.iter().map(|symbol| symbol.trim())),
                _ => symbols.join(between),
            };
            // An empty line would end the board.
            let is_empty = line.trim().trim_matches(',').is_empty() && self.tile(",").is_none();
            let empty = self.tile("-").filter(|_| is_empty);
            board += if empty == Some(Tile::Floor) { "-" } else { line.trim_end() };
            board.push('\n');
        }
        Ok(board)
    }
}
