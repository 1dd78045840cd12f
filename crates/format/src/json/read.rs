//! Reading JSON. Values stay raw until they are needed, so that each has its place in the text.

use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::value::RawValue;

use crate::board::Cell;
use crate::edit::with_lf;
use crate::entry::Notes;
use crate::moves::{self, MovesError};
use crate::pack::{Outline, Slot, end_of, padding};
use crate::sok::items;
use crate::{Directive, Fault, Field, Limit, MoveList, Span, Syntax};

/// What a pack and a level can both say, and what only one of them has.
#[derive(Default, Deserialize)]
#[serde(default, expecting = "an object")]
struct Object<'a> {
    #[serde(borrow)]
    title: Option<&'a RawValue>,
    author: Option<&'a RawValue>,
    rules: Option<&'a RawValue>,
    notes: Option<&'a RawValue>,
    comments: Option<Vec<&'a RawValue>>,
    levels: Option<Vec<&'a RawValue>>,
    board: Option<&'a RawValue>,
    solutions: Option<Vec<Solution<'a>>>,
}

#[derive(Deserialize)]
#[serde(expecting = "an object with `moves`")]
struct Solution<'a> {
    #[serde(borrow)]
    name: Option<&'a RawValue>,
    moves: &'a RawValue,
}

pub(crate) fn recognises(text: &str) -> bool {
    let fields = text[whole(text)].strip_prefix('{').map(str::trim_start);
    fields.is_some_and(|fields| fields.starts_with('"') && fields.contains("\"levels\""))
}

fn whole(text: &str) -> Span {
    let content = &text[..end_of(text)];
    Span::of(content.trim_start_matches(|c: char| c.is_whitespace() || c == '\u{feff}'), text)
}

fn span_of(value: &RawValue, text: &str) -> Span {
    Span::of(value.get(), text)
}

fn broken(offset: usize, why: impl std::fmt::Display) -> Fault {
    Fault { span: Span::at(offset), message: format!("broken JSON: {why}"), limit: None }
}

fn parse<'a, T: Deserialize<'a>>(text: &'a str, span: Span) -> Result<T, Fault> {
    serde_json::from_str(&text[span]).map_err(|error| {
        let lines_before = text[span].split_inclusive('\n').take(error.line().saturating_sub(1));
        let offset = lines_before.map(str::len).sum::<usize>() + error.column().saturating_sub(1);
        let message = error.to_string();
        let why = message.rsplit_once(" at line ").map_or(&*message, |(why, _)| why);
        broken(text.floor_char_boundary(span.start + offset), why)
    })
}

fn decode<T: DeserializeOwned>(value: &RawValue, text: &str) -> Result<T, Fault> {
    parse(text, span_of(value, text))
}

/// Checks all that is read later, so that reading a level cannot fail.
pub(crate) fn outline(text: &str) -> Result<Outline, Fault> {
    let span = whole(text);
    let pack: Object<'_> = parse(text, span)?;
    pack.notes(text)?;
    let levels = pack.levels.ok_or_else(|| broken(span.start, "the pack has no `levels`"))?;
    let mut outline = Outline { end: span.end, ..Outline::default() };
    for level in levels {
        let span = span_of(level, text);
        let level: Object<'_> = parse(text, span)?;
        let rows = level.board.ok_or_else(|| broken(span.start, "the level has no `board`"))?;
        if !rows.get().starts_with('"') {
            decode::<Vec<String>>(rows, text)?;
        }
        let board = span_of(rows, text);
        let (width, height) = Syntax::Json.measure(text, board);
        Limit::check_board(width, height).map_err(|limit| limit.at(board.start))?;
        let mut expansion = padding(board, width, height);
        for list in level.notes(text)?.move_lists {
            expansion += moves::count(&list.written).map_err(|error| match error {
                MovesError::Limit(limit) => limit.at(list.span.start),
                error => broken(list.span.start, error),
            })?;
        }
        outline.slots.push(Slot { span, board, expansion, ..Slot::default() });
    }
    Ok(outline)
}

pub(crate) fn header(text: &str) -> Notes {
    level(text, whole(text))
}

pub(crate) fn level(text: &str, span: Span) -> Notes {
    parse::<Object<'_>>(text, span).and_then(|object| object.notes(text)).unwrap_or_default()
}

impl Object<'_> {
    fn notes(&self, text: &str) -> Result<Notes, Fault> {
        let mut notes = Notes {
            title: field(self.title, text)?,
            author: field(self.author, text)?,
            rules: field(self.rules, text)?,
            ..Notes::default()
        };
        if let Some(free_text) = self.notes {
            let free_text = with_lf(&decode::<String>(free_text, text)?);
            notes.text = free_text.lines().map(Into::into).collect();
        }
        for &comment in self.comments.iter().flatten() {
            let (line, span) = (decode::<String>(comment, text)?, span_of(comment, text));
            if let Some(directive) = items::directive(line.trim_start_matches([';', ' '])) {
                let field = Field { value: directive.into(), span, whole: span };
                notes.directives.push(Directive(field));
            }
            notes.remarks.push(span);
        }
        for solution in self.solutions.iter().flatten() {
            notes.move_lists.extend(solution.move_list(text)?);
        }
        Ok(notes)
    }
}

impl Solution<'_> {
    fn move_list(&self, text: &str) -> Result<Option<MoveList>, Fault> {
        decode::<String>(self.moves, text)?;
        let span = unquoted(span_of(self.moves, text));
        let mut symbols = moves::symbols(text, span);
        if let Some((at, foreign)) = symbols.find(|&(_, symbol)| !moves::is_move_symbol(symbol)) {
            return Err(broken(at, MovesError::Foreign(foreign)));
        }
        let written = moves::joined(&text[span]).into_owned();
        let label = field(self.name, text)?;
        let list = MoveList { label, span, lines: span, written, typo: None, remarks: Vec::new() };
        Ok(Some(list).filter(|list| !list.written.is_empty()))
    }
}

fn unquoted(string: Span) -> Span {
    Span::new(string.start + 1, string.end - 1)
}

fn field(string: Option<&RawValue>, text: &str) -> Result<Option<Field>, Fault> {
    let Some(string) = string else { return Ok(None) };
    let whole = span_of(string, text);
    let value = decode::<String>(string, text)?.replace(['\n', '\r', '\0'], " ").trim().to_owned();
    Ok(Some(Field { value, span: unquoted(whole), whole }).filter(|field| !field.value.is_empty()))
}

/// One of `comments`, as it stands in a plain-text pack.
pub(crate) fn remark(text: &str, string: Span) -> String {
    let line: String = parse(text, string).unwrap_or_default();
    let start = line.trim_start();
    let is_marked = [";", "//", "::", "#"].iter().any(|mark| start.starts_with(mark));
    if is_marked || items::key(start).is_some() { line } else { format!("; {line}") }
}

/// A board is a list of rows, or one string with line breaks.
pub(crate) fn walk(text: &str, board: Span, mut visit: impl FnMut(Cell)) {
    let (mut x, mut y, mut is_in_string, mut start) = (0, 0, false, board.start);
    while let Some(written) = text[start..board.end].chars().next() {
        let (symbol, length) = if written == '\\' {
            escape(&text[start..board.end])
        } else {
            (written, written.len_utf8())
        };
        let span = Span::new(start, start + length);
        start = span.end;
        if written == '"' {
            is_in_string = !is_in_string;
        }
        if (written == '"' && !is_in_string) || (written == '\\' && symbol == '\n') {
            (x, y) = (0, y + 1);
        } else if is_in_string && written != '"' && symbol != '\r' {
            visit(Cell { x, y, symbol, span });
            x += 1;
        }
    }
}

/// The character that a text starts with an escape for, and the length of that escape.
fn escape(text: &str) -> (char, usize) {
    let length = if text.starts_with("\\u") { r"\u0000".len() } else { r"\n".len() };
    let length = text.floor_char_boundary(length);
    let symbol = serde_json::from_str(&format!("\"{}\"", &text[..length]));
    (symbol.unwrap_or(char::REPLACEMENT_CHARACTER), length)
}
