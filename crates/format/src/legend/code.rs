//! Grids in brackets or braces, as programs have them.

use super::rows::{Part, Row};
use super::{Legend, table};
use crate::Span;
use crate::lines::Line;

const OPENERS: [char; 3] = ['[', '{', '('];
const CLOSERS: [char; 3] = [']', '}', ')'];
const QUOTES: [char; 2] = ['"', '\''];

impl Legend {
    /// What a line of code stands for: rows, with a blank line wherever a grid starts or ends. `None`
    /// if it is no such line.
    pub(super) fn code(&self, text: &str, line: Line<'_>) -> Option<Vec<Part>> {
        let (code, blank) = (line.body.trim(), || Part::Text(String::new()));
        let mut parts = Vec::new();
        let grid = match code.split_once('=') {
            Some((name, grid))
                if is_declaration(name) && grid.trim_start().starts_with(OPENERS) =>
            {
                parts.extend([Part::Text(format!("// {}", name.trim())), blank()]);
                grid.trim_start()
            }
            _ => code,
        };
        if !grid.is_empty() && grid.chars().all(is_punctuation) && grid != "[]" && grid != "{}" {
            parts.push(blank());
            return Some(parts);
        }
        if !grid.starts_with(OPENERS) || !grid.trim_end_matches([',', ';']).ends_with(CLOSERS) {
            let inner = grid.trim_start_matches(OPENERS).trim_start();
            let rows = self.bare_rows(text, line.span, inner)?;
            parts.extend(rows.into_iter().map(Part::Row));
            return Some(parts);
        }
        let mut has_row = false;
        for piece in grid.split_inclusive(CLOSERS) {
            let content = piece.rsplit(OPENERS).next().unwrap_or(piece).trim_end_matches(CLOSERS);
            if content.chars().all(is_punctuation) {
                parts.extend(piece.ends_with(CLOSERS).then(blank));
            } else if let Some(row) = self.listed_row(text, line.span, content) {
                parts.push(Part::Row(row));
                has_row = true;
            } else {
                let rows = self.quoted_rows(text, line.span, content)?;
                parts.extend(rows.into_iter().map(Part::Row).chain([blank()]));
                has_row = true;
            }
        }
        has_row.then_some(parts)
    }

    /// Rows in quotes, or one that only a comma follows.
    fn bare_rows(&self, text: &str, span: Span, code: &str) -> Option<Vec<Row>> {
        if code.starts_with(QUOTES) {
            return self.quoted_rows(text, span, code.trim_end_matches(is_punctuation));
        }
        let row =
            code.strip_suffix(',').filter(|row| !row.contains(',') && self.tile(",").is_none())?;
        // Its indent is part of it.
        let indented = &text[span.start..Span::of(row, text).end];
        Some(vec![self.row(text, span, indented)?])
    }

    pub(super) fn listed_row(&self, text: &str, span: Span, content: &str) -> Option<Row> {
        let cells = table::cells(content, b',');
        let cells: Vec<&str> = cells.iter().map(|cell| cell.trim_matches(QUOTES)).collect();
        let row = self.row_of_cells(text, Span::of(content, text), &cells)?;
        Some(Row { span, ..row }).filter(|_| cells.len() > 1)
    }

    fn quoted_rows(&self, text: &str, span: Span, content: &str) -> Option<Vec<Row>> {
        let quote = content.trim_start().chars().next().filter(|it| QUOTES.contains(it))?;
        let pieces: Vec<&str> = content.split(quote).collect();
        let is_list = pieces.len() % 2 == 1
            && pieces.iter().step_by(2).all(|between| between.chars().all(is_punctuation));
        let strings = pieces.iter().skip(1).step_by(2).filter(|_| is_list);
        let row =
            |string: &&str| self.row(text, span, string).filter(|_| string.chars().count() > 1);
        strings.map(row).collect::<Option<Vec<Row>>>().filter(|rows| !rows.is_empty())
    }
}

fn is_punctuation(symbol: char) -> bool {
    symbol.is_whitespace()
        || OPENERS.contains(&symbol)
        || CLOSERS.contains(&symbol)
        || ",;".contains(symbol)
}

fn is_declaration(name: &str) -> bool {
    name.starts_with(|first: char| first.is_alphabetic() || first == '_')
}
