//! CSV, as spreadsheets save it.

use sokoforge_engine::Tile;

use super::rows::{MIN_TILES, Part, Row};
use super::{Legend, LegendError};
use crate::Span;
use crate::lines::lines;

const DELIMITERS: [u8; 3] = *b",;\t";
/// A spreadsheet takes a cell that starts with one of these for a formula.
pub(super) const FORMULA_SIGNS: [char; 4] = ['=', '+', '-', '@'];

fn reader(text: &str, delimiter: u8) -> csv::Reader<&[u8]> {
    let mut builder = csv::ReaderBuilder::new();
    builder.has_headers(false).flexible(true).delimiter(delimiter).from_reader(text.as_bytes())
}

/// The cells of one line, without the spaces around them.
pub(super) fn cells(line: &str, delimiter: u8) -> Vec<String> {
    let record = reader(line, delimiter).into_records().flatten().next().unwrap_or_default();
    record.iter().map(|cell| cell.trim().into()).collect()
}

/// One line of CSV.
pub(super) fn line<'a>(cells: impl IntoIterator<Item = &'a str> + Clone) -> String {
    // Where semicolons part cells, a formula could start after one.
    let hides_formula = |cell: &str| {
        cell.split([';', '\t']).skip(1).any(|rest| rest.trim_start().starts_with(FORMULA_SIGNS))
    };
    let quoting = match cells.clone().into_iter().any(hides_formula) {
        true => csv::QuoteStyle::Always,
        false => csv::QuoteStyle::Necessary,
    };
    let mut writer =
        csv::WriterBuilder::new().quote_style(quoting).buffer_capacity(256).from_writer(Vec::new());
    // Writing to memory cannot fail.
    _ = writer.write_record(cells);
    String::from_utf8(writer.into_inner().unwrap_or_default()).unwrap_or_default()
}

impl Legend {
    /// What parts the cells of a text that is a table: it has a row of walls in cells.
    pub(super) fn delimiter(&self, text: &str) -> Option<u8> {
        let is_row = |line: &str, delimiter: u8| {
            let parts = || line.split(char::from(delimiter)).map(|it| it.trim().trim_matches('"'));
            parts().filter(|cell| self.tile_in(cell) == Some(Tile::Wall)).count() >= MIN_TILES
                && parts().all(|cell| cell.is_empty() || self.tile_in(cell).is_some())
        };
        let is_free = |&delimiter: &u8| self.tile(&char::from(delimiter).to_string()).is_none();
        let delimiters: Vec<u8> = DELIMITERS.into_iter().filter(is_free).collect();
        lines(text, Span::new(0, text.len()))
            .find_map(|line| delimiters.iter().copied().find(|&it| is_row(line.body, it)))
    }

    /// A column with an empty cell is often written with decimals.
    fn tile_in(&self, cell: &str) -> Option<Tile> {
        self.tile(cell).or_else(|| self.tile(cell.strip_suffix(".0")?))
    }

    pub(super) fn table(&self, text: &str, delimiter: u8) -> Result<Vec<Part>, LegendError> {
        let (mut parts, mut start) = (Vec::new(), 0);
        let (mut reader, mut record) = (reader(text, delimiter), csv::StringRecord::new());
        while reader.read_record(&mut record).unwrap_or(false) {
            let mut end = reader.position().byte() as usize;
            end += usize::from(text[..end].ends_with('\r') && text[end..].starts_with('\n'));
            // The library passes over empty lines, which end a board.
            for empty in lines(text, Span::new(start, end)).take_while(|line| line.raw.is_empty()) {
                parts.push(Part::Text(String::new()));
                start = empty.span.end;
            }
            self.add_record(text, Span::new(start, end), &record, delimiter, &mut parts)?;
            start = end;
        }
        Ok(parts)
    }

    fn add_record(
        &self,
        text: &str,
        span: Span,
        record: &csv::StringRecord,
        delimiter: u8,
        parts: &mut Vec<Part>,
    ) -> Result<(), LegendError> {
        if record.iter().any(|cell| cell.contains(['\n', '\r']) && self.delimiter(cell).is_some()) {
            return Err(LegendError::at(text, span, "a quote is not closed".into()));
        }
        let cells: Vec<&str> = record.iter().collect();
        let plain = || self.row(text, span, text[span].trim_end());
        let row = if cells.len() == 1 { plain() } else { self.row_of_cells(text, span, &cells) };
        if let Some(row) = row {
            parts.push(Part::Row(row));
            return Ok(());
        }
        let is_filled = |cell: &&str| !cell.trim().is_empty();
        let first = cells.iter().position(is_filled).unwrap_or(cells.len());
        let end = cells.iter().rposition(is_filled).map_or(first, |last| last + 1);
        // A comment that has lost its quotes starts with an empty cell.
        let first = if (first, delimiter) == (1, b';') { 0 } else { first };
        let joined = cells[first..end].join(&char::from(delimiter).to_string());
        if joined.is_empty() {
            parts.push(Part::Text(joined));
        } else if span.start > 0 || !joined.starts_with("sep=") {
            let said = lines(&joined, Span::new(0, joined.len()));
            parts.extend(said.map(|line| Part::Text(line.raw.into())));
        }
        Ok(())
    }

    /// `None` unless most of the cells that are not empty are symbols.
    pub(super) fn row_of_cells(&self, text: &str, span: Span, cells: &[&str]) -> Option<Row> {
        let mut searched = span.start;
        let mut placed = Vec::with_capacity(cells.len());
        for cell in cells.iter().map(|cell| cell.trim()) {
            let tile = self.tile_in(cell).or(cell.is_empty().then_some(Tile::Floor));
            let start = searched + text[searched..span.end].find(cell).unwrap_or(0);
            searched = text.floor_char_boundary(span.end.min(start + cell.len()));
            placed.push((tile, Span::new(start, searched)));
        }
        let filled = placed.iter().filter(|(_, at)| !at.is_empty());
        let foreign = filled.clone().filter(|(tile, _)| tile.is_none()).count();
        let filled = filled.count();
        let is_row = filled > 0 && (foreign == 0 || (filled >= MIN_TILES && 2 * foreign < filled));
        is_row.then(|| Row::of_cells(span, placed))
    }
}
