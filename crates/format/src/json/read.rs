//! Reading JSON. Values stay raw until they are needed, so that each has its place in the text.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::value::RawValue;

use crate::board::Cell;
use crate::edit::with_lf;
use crate::entry::Notes;
use crate::moves::{self, MovesError};
use crate::pack::{Outline, Slot, end_of, padding};
use crate::sok::{items, write};
use crate::{Directive, Fault, Field, Limit, MoveList, Span, Syntax};

/// Fields that are worked out afresh.
const DERIVED: [&str; 9] =
    ["level", "width", "height", "boxes", "goals", "floor", "par", "status", "score"];
/// Fields that are read as the keys of the same name.
const KEYS: [&str; 4] = ["copyright", "license", "licence", "description"];
pub(crate) const BOARD: [&str; 5] = ["board", "rows", "map", "grid", "layout"];

/// The fields of a pack, a level or a solution that have not been taken yet.
#[derive(Default)]
struct Object<'a> {
    fields: BTreeMap<String, &'a RawValue>,
    /// What was passed over in objects within it.
    unread: Vec<String>,
}

pub(crate) fn recognises(text: &str) -> bool {
    let mut content = text[whole(text)].trim_end().trim_end_matches('`').trim_end();
    // Such a file is broken JSON. As plain text, its brackets would pass for wide boxes.
    while content.starts_with("//") || content.starts_with("```") {
        content = content.split_once(['\n', '\r']).map_or("", |(_, rest)| rest.trim_start());
    }
    let inner = content.trim_start_matches(|c: char| c.is_whitespace() || c == '[' || c == '{');
    match content.chars().next() {
        Some('{') => {
            let has = |name: &&str| inner.contains(&format!("\"{name}\""));
            inner.starts_with('"') && ["levels"].iter().chain(&BOARD).any(has)
        }
        // A row may start with a wide box, and a title with a number in brackets.
        Some('[') => {
            let is_nested = content[1..].trim_start().starts_with('[');
            let has_numbers =
                is_nested && inner.starts_with(|c: char| c.is_ascii_digit() || c == '-');
            inner.starts_with('"') && (is_nested || content.ends_with(']') || inner.contains("\","))
                || (has_numbers && content.ends_with(']'))
        }
        _ => false,
    }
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

pub(crate) fn parse<'a, T: Deserialize<'a>>(text: &'a str, span: Span) -> Result<T, Fault> {
    serde_json::from_str(&text[span]).map_err(|error| {
        // Skipping over a value gives vaguer errors than reading it.
        let error = serde_json::from_str::<serde_json::Value>(&text[span]).err().unwrap_or(error);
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
    let (mut header, levels) = parts(text)?;
    header.notes(text)?;
    let mut outline = Outline { end: whole(text).end, ..Outline::default() };
    for span in levels {
        let mut level = Object::at(text, span)?;
        let board = level.board(text, span)?;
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

/// What the pack says of itself, and where its levels are. A file may also be a list of levels, or
/// one level.
fn parts(text: &str) -> Result<(Object<'_>, Vec<Span>), Fault> {
    let span = Span::of(text[whole(text)].trim_end(), text);
    if !text[span].starts_with(['{', '[']) {
        return Err(broken(span.start, "it starts with a comment or a code fence"));
    }
    let mut pack = Object::at(text, span)?;
    let list = match pack.take(&["levels"]) {
        Some(levels) => span_of(levels, text),
        None if text[span].starts_with('[') => span,
        None if pack.take(&BOARD).is_some() => return Ok((Object::default(), vec![span])),
        None => return Err(broken(span.start, "the pack has no `levels`")),
    };
    let items: Vec<&RawValue> = parse(text, list)?;
    if list == span && !items.is_empty() && items.iter().all(|item| is_row(item)) {
        return Ok((pack, vec![span]));
    }
    Ok((pack, items.into_iter().map(|item| span_of(item, text)).collect()))
}

/// Whether a value is one line of text, or a list of single characters or numbers.
fn is_row(value: &RawValue) -> bool {
    match serde_json::from_str(value.get()) {
        Ok(serde_json::Value::String(line)) => !line.contains('\n'),
        Ok(serde_json::Value::Array(cells)) => cells.iter().all(|cell| {
            cell.is_number() || cell.as_str().is_some_and(|symbol| symbol.chars().count() == 1)
        }),
        _ => false,
    }
}

pub(crate) fn header(text: &str) -> Notes {
    parts(text).and_then(|(mut header, _)| header.notes(text)).unwrap_or_default()
}

pub(crate) fn level(text: &str, span: Span) -> Notes {
    Object::at(text, span).and_then(|mut object| object.notes(text)).unwrap_or_default()
}

/// The fields that are passed over in the level at a span, or else in the header.
pub(crate) fn unread(text: &str, level: Option<Span>) -> Vec<String> {
    let object = match level {
        Some(span) => Object::at(text, span),
        None => parts(text).map(|(header, _)| header),
    };
    let mut object = object.unwrap_or_default();
    if level.is_some() {
        object.take(&BOARD);
    }
    _ = object.notes(text);
    object.into_unread()
}

impl<'a> Object<'a> {
    /// Any other value than an object has no fields.
    fn at(text: &'a str, span: Span) -> Result<Self, Fault> {
        let fields = if text[span].starts_with('{') { parse(text, span)? } else { BTreeMap::new() };
        Ok(Self { fields, unread: Vec::new() })
    }

    /// The first of some fields that is not null.
    fn take(&mut self, names: &[&str]) -> Option<&'a RawValue> {
        names.iter().find_map(|&name| self.fields.remove(name).filter(|it| it.get() != "null"))
    }

    fn take_list(&mut self, name: &str, text: &'a str) -> Result<Vec<&'a RawValue>, Fault> {
        self.take(&[name]).map_or(Ok(Vec::new()), |list| parse(text, span_of(list, text)))
    }

    fn into_unread(mut self) -> Vec<String> {
        self.fields.retain(|name, value| !DERIVED.contains(&&**name) && value.get() != "null");
        let compact = |value: &RawValue| {
            let parsed = serde_json::from_str::<serde_json::Value>(value.get());
            parsed.map_or_else(|_| value.get().into(), |value| value.to_string())
        };
        self.unread.extend(self.fields.iter().map(|(name, it)| format!("{name}: {}", compact(it))));
        self.unread
    }

    /// Where the rows of the level at a span are.
    fn board(&mut self, text: &str, level: Span) -> Result<Span, Fault> {
        let board = match self.take(&BOARD) {
            Some(rows) => span_of(rows, text),
            None if text[level].starts_with(['[', '"']) => level,
            None => return Err(broken(level.start, "the level has no `board`")),
        };
        let first = text[board].trim_start_matches(|c: char| c.is_whitespace() || c == '[');
        if has_cells(&text[board]) && first.starts_with(|c: char| c.is_ascii_digit() || c == '-') {
            let message =
                "the board is a grid of numbers; `sokoforge convert --from-legend` reads those";
            return Err(Fault {
                span: Span::at(board.start),
                message: message.into(),
                limit: None,
            });
        } else if has_cells(&text[board]) {
            parse::<Vec<Vec<char>>>(text, board)?;
        } else if !text[board].starts_with('"') {
            parse::<Vec<String>>(text, board)?;
        }
        Ok(board)
    }

    fn notes(&mut self, text: &'a str) -> Result<Notes, Fault> {
        let mut notes = Notes {
            title: field(self.take(&["title", "name"]), text)?,
            heading: field(self.take(&["label"]), text)?,
            author: field(self.take(&["author"]), text)?,
            rules: field(self.take(&["rules"]), text)?,
            ..Notes::default()
        };
        if let Some(free_text) = self.take(&["notes"]) {
            let free_text = with_lf(&decode::<String>(free_text, text)?);
            notes.text = free_text.lines().map(Into::into).collect();
        }
        for comment in self.take_list("comments", text)? {
            let (line, span) = (decode::<String>(comment, text)?, span_of(comment, text));
            if let Some(directive) = items::directive(line.trim_start_matches([';', ' '])) {
                let field = Field { value: directive.into(), span, whole: span };
                notes.directives.push(Directive(field));
            }
            notes.remarks.push(span);
        }
        for name in KEYS {
            let is_text = self.fields.get(name).is_some_and(|value| value.get().starts_with('"'));
            let value = if is_text { field(self.take(&[name]), text)? } else { None };
            let key = name[..1].to_uppercase() + &name[1..];
            notes.keys.extend(value.map(|it| write::key(&key, &it.value).trim_end().into()));
        }
        let mut solutions = self.take_list("solutions", text)?;
        solutions.extend(self.take(&["solution"]));
        for solution in solutions {
            notes.move_lists.extend(self.move_list(solution, text)?);
        }
        Ok(notes)
    }

    /// A solution is its moves, or an object with `moves`.
    fn move_list(&mut self, value: &'a RawValue, text: &'a str) -> Result<Option<MoveList>, Fault> {
        let whole = span_of(value, text);
        let mut solution = Self::at(text, whole)?;
        let moves = match solution.take(&["moves"]) {
            Some(moves) => moves,
            None if text[whole].starts_with('"') => value,
            None => return Err(broken(whole.start, "expected an object with `moves`")),
        };
        decode::<String>(moves, text)?;
        let span = unquoted(span_of(moves, text));
        let mut symbols = moves::symbols(text, span);
        if let Some((at, foreign)) = symbols.find(|&(_, symbol)| !moves::is_move_symbol(symbol)) {
            return Err(broken(at, MovesError::Foreign(foreign)));
        }
        let usual = || Field { value: "Solution".into(), span: whole, whole };
        let label = field(solution.take(&["name"]), text)?;
        let label = label.or_else(|| text[whole].starts_with('"').then(usual));
        let mut remarks = Vec::new();
        for comment in solution.take_list("comments", text)? {
            decode::<String>(comment, text)?;
            remarks.push(span_of(comment, text));
        }
        self.unread.extend(solution.into_unread());
        let written = moves::joined(&text[span]).into_owned();
        let list = MoveList { label, span, lines: span, written, typo: None, remarks };
        Ok(Some(list).filter(|list| !list.written.is_empty()))
    }
}

/// Whether each row of a board is a list.
fn has_cells(board: &str) -> bool {
    board.strip_prefix('[').is_some_and(|rows| rows.trim_start().starts_with('['))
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
    as_remark(parse(text, string).unwrap_or_default())
}

/// A line as it is if it is a key or a comment, and else as a comment.
pub(crate) fn as_remark(line: String) -> String {
    let start = line.trim_start();
    let is_marked = [";", "//", "::", "#"].iter().any(|mark| start.starts_with(mark));
    if is_marked || items::key(start).is_some() { line } else { format!("; {line}") }
}

/// The same for a solution's, where plain text stays as it is.
pub(crate) fn list_remark(text: &str, string: Span) -> String {
    let line: String = parse(text, string).unwrap_or_default();
    if !line.contains('\n') && write::is_plain_text(&line) { line } else { remark(text, string) }
}

/// A board is a list of rows, each a string or a list of characters, or one string with line breaks.
pub(crate) fn walk(text: &str, board: Span, mut visit: impl FnMut(Cell)) {
    let row_end = if has_cells(&text[board]) { ']' } else { '"' };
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
        if (written == row_end && !is_in_string) || (written == '\\' && symbol == '\n') {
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
