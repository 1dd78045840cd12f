use sokoforge_engine::{Draft, MAX_SIDE};

use super::rows::{Part, Row};
use super::{Legend, LegendError};
use crate::edit::clean_board;
use crate::lines::lines;
use crate::pack::end_of;
use crate::sok::items;
use crate::{Limit, MAX_FILE_BYTES, Pack, Span, Syntax};

/// Lines of these frame a text, and are nobody's walls.
const RULES: [char; 8] = ['-', '=', '*', '~', '_', ';', '/', ':'];

/// A text on its way to a plain-text pack.
struct Reader<'a> {
    legend: &'a Legend,
    source: &'a str,
    written: String,
    /// Each board, and where it stood.
    boards: Vec<(Draft, Span)>,
    /// Where the last rows ended, and whether they had a player.
    last_rows: Option<(usize, bool)>,
}

impl Legend {
    /// A pack of the boards in a text: plain rows, CSV, JSON, or grids in brackets or braces. All other
    /// lines stay, and give titles, notes and solutions as in any pack.
    pub fn read(&self, text: &str) -> Result<Pack, LegendError> {
        let source = text[..end_of(text)].trim_start_matches('\u{feff}');
        if source.trim_start().starts_with(['[', '{'])
            && let Ok(json) = serde_json::from_str(source)
        {
            return self.read_json(json);
        }
        if let Some(wall) = self.foreign_wall(source) {
            return Err(LegendError::outside(source, wall));
        }
        let mut reader = Reader {
            legend: self,
            source,
            written: String::new(),
            boards: Vec::new(),
            last_rows: None,
        };
        let mut rows = Vec::new();
        for part in self.parts(source)? {
            match part {
                Part::Row(row) if rows.len() <= MAX_SIDE.into() => rows.push(row),
                Part::Row(_) => reader.add(&std::mem::take(&mut rows))?,
                Part::Text(line) => {
                    reader.add(&std::mem::take(&mut rows))?;
                    // A board that needs such a comment gets a new one.
                    if items::extent(&line).is_none() {
                        reader.written.extend([self.unguarded(&line), "\n"]);
                    }
                }
            }
        }
        reader.add(&rows)?;
        reader.read_back()
    }

    fn parts<'a>(
        &'a self,
        text: &'a str,
    ) -> Result<Box<dyn Iterator<Item = Part> + 'a>, LegendError> {
        let all = || lines(text, Span::new(0, text.len()));
        let has_row = |parts: Vec<Part>| parts.iter().any(|part| matches!(part, Part::Row(_)));
        // An array in C may hold its rows with no braces of their own.
        let is_flat_array = all().any(|line| line.raw.replace(' ', "").ends_with("={"));
        if !is_flat_array && let Some(delimiter) = self.delimiter(text) {
            return Ok(Box::new(self.table(text, delimiter)?.into_iter()));
        }
        let is_code = is_flat_array || all().filter_map(|line| self.code(text, line)).any(has_row);
        Ok(Box::new(all().flat_map(move |line| {
            let cells = || self.listed_row(text, line.span, line.raw).filter(|_| is_code);
            let plain = || match cells().or_else(|| self.row(text, line.span, line.raw)) {
                Some(row) => vec![Part::Row(row)],
                None => vec![Part::Text(line.raw.trim_start_matches('\u{feff}').into())],
            };
            is_code.then(|| self.code(text, line)).flatten().unwrap_or_else(plain)
        })))
    }

    /// The start of a board in other characters altogether, which would else pass for notes: lines
    /// between two that repeat one foreign character.
    fn foreign_wall(&self, text: &str) -> Option<Span> {
        let mut top: Option<(&str, usize)> = None;
        for (number, line) in lines(text, Span::new(0, text.len())).enumerate() {
            let mut symbols =
                line.body.matches(|c: char| !c.is_whitespace() && c != ',' && c != '"');
            let Some(first) = symbols.next() else {
                top = None;
                continue;
            };
            let is_known = self.symbols.iter().any(|(symbol, _)| symbol.contains(first));
            let is_move = first.starts_with(crate::moves::is_step);
            if is_known || is_move || first.starts_with(RULES) || symbols.clone().nth(1).is_none() {
                continue;
            }
            match top {
                _ if !symbols.all(|symbol| symbol == first) => {}
                Some((wall, start)) if wall == first && number > start + 1 => {
                    return Some(Span::of(wall, text));
                }
                Some(_) => {}
                None => top = Some((first, number)),
            }
        }
        None
    }
}

impl Reader<'_> {
    /// Adds some lines that follow each other: as a board, or else as the text that they are.
    fn add(&mut self, rows: &[Row]) -> Result<(), LegendError> {
        let Some(((first, below), last)) = rows.split_first().zip(rows.last()) else {
            return Ok(());
        };
        if let Some(title) = first.as_title(self.source, below) {
            self.written.extend([title, "\n"]);
            return self.add(below);
        }
        let span = Span::new(first.span.start, last.span.end);
        let is_telling = rows.iter().any(Row::is_telling);
        if is_telling {
            self.check_gap(span, rows.iter().any(Row::has_player))?;
        }
        if is_telling && below.is_empty() && !first.is_puzzle() && first.is_full() {
            let message = "this row is in no board; remove the empty row beside it".into();
            return Err(LegendError::at(self.source, span, message));
        }
        if !is_telling || (rows.len() == 1 && !first.is_puzzle()) {
            let padding: &[char] = if first.has_cells { &[',', ';', '\t'] } else { &[] };
            let said = lines(self.source, span).map(|line| line.raw.trim_end_matches(padding));
            self.written.extend(said.flat_map(|line| [line, "\n"]));
            return Ok(());
        }
        let tiles = self.legend.tiles(self.source, rows)?;
        let width = tiles.iter().map(Vec::len).max().unwrap_or(0);
        let too_large = |limit: Limit| LegendError::at(self.source, span, limit.to_string());
        Limit::check_board(width as u64, tiles.len() as u64).map_err(too_large)?;
        let mut draft = Draft::blank(width, tiles.len()).unwrap_or_default();
        for (row, y) in tiles.iter().zip(0..) {
            draft.row_mut(y)[..row.len()].copy_from_slice(row);
        }
        let draft = draft.trimmed();
        if ((self.written.len() + draft.tiles().len()) as u64) > MAX_FILE_BYTES {
            return Err(too_large(Limit::Expansion));
        }
        self.written += &clean_board(&draft);
        self.boards.push((draft, span));
        Ok(())
    }

    /// One line between two lots of rows is a title only if both are levels.
    fn check_gap(&mut self, rows: Span, has_player: bool) -> Result<(), LegendError> {
        let Some((end, had_player)) = self.last_rows.replace((rows.end, has_player)) else {
            return Ok(());
        };
        let mut gap = lines(self.source, Span::new(end.min(rows.start), rows.start));
        if let (Some(line), None) = (gap.next(), gap.next())
            && !(had_player && has_player)
            && let Some(foreign) = self.legend.tokens(self.source, line.span, line.raw).foreign()
            && !self.source[foreign].starts_with([';', ',', '"', '\'', '[', ']', '{', '}'])
        {
            return Err(LegendError::outside(self.source, foreign));
        }
        Ok(())
    }

    fn read_back(self) -> Result<Pack, LegendError> {
        let Some(&(_, last)) = self.boards.last() else {
            return Err(LegendError::no_board());
        };
        let pack = Pack::parse(self.written);
        if pack.syntax != Syntax::Sok {
            return Err(LegendError::new("the boards stand in XML or in broken JSON".into()));
        }
        if let Some(fault) = pack.fault() {
            return Err(LegendError::new(fault.to_string()));
        }
        let misread = |board: Span, side: &str| {
            let message = format!("text {side} this board would be read as rows; start it with ;");
            LegendError::at(self.source, board, message)
        };
        for (index, (draft, span)) in self.boards.iter().enumerate() {
            if pack.entry(index).is_none_or(|read| read.draft() != draft || !read.board.is_clean())
            {
                return Err(misread(*span, "at or above"));
            }
        }
        if pack.len() > self.boards.len() { Err(misread(last, "below")) } else { Ok(pack) }
    }
}
