//! Reading SLC. Nothing outside the text is ever loaded: a DOCTYPE is passed over.

use quick_xml::Reader;
use quick_xml::escape::{resolve_xml_entity, unescape};
use quick_xml::events::{BytesRef, BytesStart, Event};

use crate::board::{Cell, walk_row};
use crate::entry::Notes;
use crate::fault::MAX_COUNTED;
use crate::lines::lines;
use crate::pack::{Outline, Slot, end_of, padding};
use crate::slc::write::is_forbidden;
use crate::sok::items;
use crate::sok::long_lines::FAR_TOO_LONG;
use crate::{Directive, Fault, Field, Limit, Span, Syntax};

pub(crate) fn recognises(text: &str) -> bool {
    let start = text.trim_start_matches(|c: char| c.is_whitespace() || c == '\u{feff}');
    ["<?xml", "<SokobanLevels", "<!DOCTYPE SokobanLevels"]
        .iter()
        .any(|opening| start.starts_with(opening))
        || (start.starts_with("<!--") && start.contains("<SokobanLevels"))
}

/// The events in a part of the text, each with its span.
pub(crate) fn events(
    text: &str,
    span: Span,
) -> impl Iterator<Item = Result<(Event<'_>, Span), Fault>> {
    // The reader would skip a byte-order mark without counting it.
    let part = text[span].trim_start_matches('\u{feff}');
    let base = span.end - part.len();
    let mut reader = Reader::from_str(part);
    reader.config_mut().allow_dangling_amp = true;
    // What follows the levels closes tags that stand before them.
    reader.config_mut().allow_unmatched_ends = span.start > 0 && span.end == text.len();
    let mut is_done = false;
    std::iter::from_fn(move || {
        if is_done {
            return None;
        }
        let offset = |position: u64| text.floor_char_boundary(base + position as usize);
        let start = offset(reader.buffer_position());
        match reader.read_event() {
            Ok(Event::Eof) => None,
            Ok(event) => Some(Ok((event, Span::new(start, offset(reader.buffer_position()))))),
            Err(error) => {
                is_done = true;
                Some(Err(broken(offset(reader.error_position()), &error.to_string())))
            }
        }
    })
}

pub(crate) fn broken(offset: usize, why: &str) -> Fault {
    Fault { span: Span::at(offset), message: format!("broken XML: {why}"), limit: None }
}

fn is(tag: &BytesStart<'_>, name: &str) -> bool {
    tag.local_name().into_inner().eq_ignore_ascii_case(name)
}

pub(crate) fn outline(text: &str) -> Result<Outline, Fault> {
    outline_part(text, Span::new(0, end_of(text)))
}

/// The slot for a part of the text that holds one level and nothing else.
pub(crate) fn lone_level(text: &str, span: Span) -> Option<Slot> {
    match outline_part(text, span).ok()?.slots[..] {
        [slot] if slot.span == span => Some(slot),
        _ => None,
    }
}

/// A level starts where the tag before it ends, so the comments above it are its own.
fn outline_part(text: &str, span: Span) -> Result<Outline, Fault> {
    let mut outline = Outline::default();
    let (mut depth, mut last_tag_end) = (0usize, span.start);
    // The open level, and the depth outside it.
    let mut level: Option<(Slot, usize)> = None;
    let (mut drawn_rows, mut is_in_row) = (0, false);
    for event in events(text, span) {
        let (event, at) = event?;
        if let (Some((slot, _)), Event::Text(_), true) = (&level, &event, is_in_row) {
            check_row(&text[at], &mut drawn_rows).map_err(|limit| limit.at(slot.board.start))?;
        }
        is_in_row = matches!(&event, Event::Start(tag) if is(tag, "L"));
        match &event {
            Event::Start(tag) | Event::Empty(tag) => {
                if let Some(Err(error)) = tag.attributes().find(Result::is_err) {
                    return Err(broken(at.start, &error.to_string()));
                }
                match &mut level {
                    Some(_) if is(tag, "Level") => {
                        return Err(broken(at.start, "a level starts inside another"));
                    }
                    Some((slot, _)) if is(tag, "L") && slot.board.is_empty() => slot.board = at,
                    None if is(tag, "Level") => {
                        level = Some((
                            Slot {
                                span: Span::at(last_tag_end),
                                board: Span::at(at.end),
                                ..Slot::default()
                            },
                            depth,
                        ));
                    }
                    None if is(tag, "LevelCollection") && matches!(event, Event::Start(_)) => {
                        outline.end = at.end
                    }
                    _ => {}
                }
                depth += usize::from(matches!(event, Event::Start(_)));
            }
            Event::End(_) => depth = depth.saturating_sub(1),
            _ => continue,
        }
        last_tag_end = at.end;
        let ends_row = matches!(&event, Event::End(tag) if tag.local_name().into_inner().eq_ignore_ascii_case("L"))
            || matches!(&event, Event::Empty(tag) if is(tag, "L"));
        if let Some((slot, _)) =
            level.as_mut().filter(|(_, outside)| ends_row && depth == outside + 1)
        {
            slot.board.end = at.end;
        }
        if let Some((mut slot, _)) = level.take_if(|(_, outside)| depth == *outside) {
            let (width, height) = Syntax::Slc.measure(text, slot.board);
            Limit::check_board(width, height).map_err(|limit| limit.at(slot.board.start))?;
            (slot.span.end, slot.expansion, outline.end) =
                (at.end, padding(slot.board, width, height), at.end);
            outline.slots.push(slot);
            drawn_rows = 0;
        }
    }
    if depth > 0 {
        Err(broken(span.end, "the file ends before its last tag is closed"))
    } else {
        Ok(outline)
    }
}

/// Refuses a board that is far past a limit before all of it is read.
fn check_row(row: &str, drawn_rows: &mut u64) -> Result<(), Limit> {
    let sample = &row[..row.floor_char_boundary(FAR_TOO_LONG)];
    let walls = memchr::memchr_iter(b'#', sample.as_bytes()).count() as u64;
    *drawn_rows += u64::from(walls > 0);
    match (walls, *drawn_rows) {
        (width, _) if width > MAX_COUNTED => Err(Limit::Width(width)),
        (_, height) if height > MAX_COUNTED => Err(Limit::Height(height)),
        _ => Ok(()),
    }
}

/// Where the XML declaration names an encoding.
pub(crate) fn declared_encoding(text: &str) -> Option<Span> {
    let mut events = events(text, Span::new(0, text.len())).flatten().take(2);
    let (_, at) = events.find(|(event, _)| matches!(event, Event::Decl(_)))?;
    let content = text[at].trim_start_matches("<?").trim_end_matches("?>");
    let name = BytesStart::from_content(content, "xml".len());
    let value = name.try_get_attribute("encoding").ok()??.value;
    Some(Span::of(&value, text))
}

/// Whether the text has none of the slips that are read here but that XML forbids.
pub(crate) fn is_well_formed(text: &str) -> bool {
    let is_allowed = |raw: &str| {
        !raw.contains('<') && unescape(raw).is_ok_and(|value| !value.contains(is_forbidden))
    };
    let is_sound = |(event, at): (Event<'_>, Span)| match event {
        Event::Decl(_) => text[..at.start].trim_start_matches('\u{feff}').is_empty(),
        Event::Start(tag) | Event::Empty(tag) => {
            tag.attributes().flatten().all(|attribute| is_allowed(&attribute.value))
        }
        Event::Text(_) | Event::GeneralRef(_) => is_allowed(&text[at]) && !text[at].contains("]]>"),
        Event::Comment(_) => !text[at.start + "<!--".len()..at.end - "->".len()].contains("--"),
        _ => true,
    };
    !text.contains(is_forbidden) && events(text, Span::new(0, text.len())).flatten().all(is_sound)
}

/// The elements, attributes and texts in a span that are no part of the header or of a level, and the
/// comments from `levels_end` on.
pub(crate) fn unread(text: &str, span: Span, levels_end: usize) -> Vec<String> {
    const FIELDS: [&str; 5] = ["Title", "Description", "Email", "Url", "L"];
    const CONTAINERS: [&str; 3] = ["SokobanLevels", "LevelCollection", "Level"];
    const ATTRIBUTES: [&str; 6] = ["Id", "Width", "Height", "Copyright", "MaxWidth", "MaxHeight"];
    let is_in_level = span.start > 0;
    let is_field = |tag: &BytesStart<'_>| {
        is(tag, "L") || (!is_in_level && FIELDS.iter().any(|name| is(tag, name)))
    };
    let (mut parts, mut is_in_field) = (Vec::new(), false);
    for (event, at) in events(text, span).flatten() {
        match &event {
            Event::Start(tag) | Event::Empty(tag) => {
                is_in_field = is_field(tag) && matches!(event, Event::Start(_));
                if !is_field(tag) && !CONTAINERS.iter().any(|name| is(tag, name)) {
                    parts.push(text[at].into());
                } else if !is(tag, "SokobanLevels") {
                    let all = tag.attributes().flatten();
                    let unknown = all.filter(|it| !ATTRIBUTES.contains(&it.key.into_inner()));
                    parts.extend(unknown.map(|it| format!("{}={}", it.key.into_inner(), it.value)));
                }
            }
            Event::End(_) => is_in_field = false,
            Event::Text(_) | Event::CData(_) | Event::GeneralRef(_) if !is_in_field => {
                let said = text[at].trim_matches(|it: char| it.is_whitespace() || it == '\x1a');
                parts.extend((!said.is_empty()).then(|| said.into()));
            }
            Event::Comment(_) if at.start >= levels_end => parts.push(text[at].into()),
            _ => {}
        }
    }
    parts
}

fn resolve(reference: &BytesRef<'_>) -> Option<char> {
    reference.resolve_char_ref().ok()?.or_else(|| resolve_xml_entity(reference)?.chars().next())
}

pub(crate) fn walk(text: &str, board: Span, mut visit: impl FnMut(Cell)) {
    let (mut x, mut y, mut in_row) = (0, 0, false);
    for (event, at) in events(text, board).flatten() {
        match event {
            Event::Start(tag) if is(&tag, "L") => (x, in_row) = (0, true),
            Event::Empty(tag) if is(&tag, "L") => y += 1,
            Event::End(_) if in_row => (y, in_row) = (y + 1, false),
            Event::Text(_) if in_row => x = walk_row(text, &text[at], x, y, &mut visit),
            Event::CData(_) if in_row => {
                x = walk_row(
                    text,
                    &text[at.start + "<![CDATA[".len()..at.end - "]]>".len()],
                    x,
                    y,
                    &mut visit,
                )
            }
            Event::GeneralRef(reference) if in_row => {
                visit(Cell { x, y, symbol: resolve(&reference).unwrap_or('&'), span: at });
                x += 1;
            }
            _ => {}
        }
    }
}

/// The `L` elements of a board.
pub(crate) fn rows(text: &str, board: Span) -> Vec<Span> {
    let mut rows: Vec<Span> = Vec::new();
    for (event, at) in events(text, board).flatten() {
        match (event, rows.last_mut()) {
            (Event::Start(tag) | Event::Empty(tag), _) if is(&tag, "L") => rows.push(at),
            (Event::End(_), Some(row)) => row.end = at.end,
            _ => {}
        }
    }
    rows
}

pub(crate) fn comments(text: &str, span: Span) -> impl Iterator<Item = &str> {
    events(text, span)
        .flatten()
        .filter(|(event, _)| matches!(event, Event::Comment(_)))
        .map(|(_, at)| &text[at])
}

/// The opening tag of the last element with this name in `span`.
pub(crate) fn tag(text: &str, span: Span, name: &str) -> Option<Span> {
    let found = events(text, span).flatten().filter(
        |(event, _)| matches!(event, Event::Start(tag) | Event::Empty(tag) if is(tag, name)),
    );
    found.last().map(|(_, at)| at)
}

/// The last element with this name in `span`, with its tags.
pub(crate) fn element(text: &str, span: Span, name: &str) -> Option<Span> {
    let opening = tag(text, span, name)?;
    let mut rest = events(text, Span::new(opening.start, span.end)).flatten();
    let (_, closing) = rest.find(|(event, _)| matches!(event, Event::Empty(_) | Event::End(_)))?;
    Some(Span::new(opening.start, closing.end))
}

/// An attribute of the tag at `span`, even an empty one.
pub(crate) fn attribute(text: &str, span: Span, name: &str) -> Option<Field> {
    let (Event::Start(tag) | Event::Empty(tag), _) = events(text, span).next()?.ok()? else {
        return None;
    };
    let found = tag.try_get_attribute(name).ok()??;
    let (key, value) = (Span::of(found.key.into_inner(), text), Span::of(&found.value, text));
    let whole = Span::new(text[..key.start].trim_end().len(), value.end + 1);
    Some(Field { value: unescaped(&found.value).trim().into(), span: value, whole })
}

/// A lone `&`, which hand-written files have, stands for itself.
fn unescaped(raw: &str) -> String {
    unescape(raw).map_or_else(|_| raw.into(), Into::into)
}

fn filled(field: Option<Field>) -> Option<Field> {
    field.filter(|field| !field.value.is_empty())
}

pub(crate) fn level(text: &str, span: Span) -> Notes {
    let mut notes = Notes::default();
    for (event, at) in events(text, span).flatten() {
        match event {
            Event::Start(tag) | Event::Empty(tag) if is(&tag, "Level") => {
                notes.title = filled(attribute(text, at, "Id"));
                notes.author = filled(attribute(text, at, "Copyright"));
            }
            Event::Comment(_) => comment(text, at, &mut notes),
            _ => {}
        }
    }
    notes
}

pub(crate) fn header(text: &str, span: Span) -> Notes {
    let mut notes = Notes::default();
    let mut content_start = None;
    for (event, at) in events(text, span).flatten() {
        match event {
            Event::Start(tag) if is(&tag, "LevelCollection") => {
                notes.author = filled(attribute(text, at, "Copyright"))
            }
            Event::Start(_) => content_start = Some(at.end),
            Event::End(tag) => {
                let content = Span::new(content_start.take().unwrap_or(at.start), at.start);
                let raw = text[content].trim();
                let value = raw
                    .strip_prefix("<![CDATA[")
                    .and_then(|raw| raw.strip_suffix("]]>"))
                    .map_or_else(|| unescaped(raw), Into::into);
                match tag.local_name().into_inner() {
                    _ if value.is_empty() => {}
                    "Title" => notes.title = Some(Field { value, span: content, whole: content }),
                    "Description" => notes.text.extend(
                        lines(&value, Span::new(0, value.len())).map(|line| line.raw.into()),
                    ),
                    name @ ("Email" | "Url") => notes.text.push(format!("{name}: {value}")),
                    _ => {}
                }
            }
            Event::Comment(_) => comment(text, at, &mut notes),
            _ => {}
        }
    }
    notes
}

fn comment(text: &str, at: Span, notes: &mut Notes) {
    let inner = &text[at.start + "<!--".len()..at.end - "-->".len()];
    let whole = Span::new(text[..at.start].trim_end().len(), at.end);
    if let Some(directive) = items::directive(inner) {
        notes.directives.push(Directive(Field::new(text, directive, whole)));
    } else {
        let inner = inner.trim();
        notes.text.extend(lines(inner, Span::new(0, inner.len())).map(|line| unescaped(line.raw)));
        notes.text_lines.push(whole);
    }
}
