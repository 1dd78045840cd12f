//! Reading the titles, keys, notes and move lists of a level or a header.

use std::borrow::Cow;

use crate::entry::Notes;
use crate::lines::lines;
use crate::pack::Slot;
use crate::sok::boards::Boards;
use crate::sok::guesses::typos;
use crate::sok::items::{self, Item, Kind, Marker, items};
use crate::sok::{jsoko, keys};
use crate::{Directive, Field, KeySlip, MoveList, Span, moves};

pub(crate) fn header(text: &str, span: Span) -> Notes {
    let mut reader = Reader::new(text, true);
    let mut previous = "";
    for item in items(text, span) {
        if let Kind::Moves { label, .. } = item.kind
            && let label = label.unwrap_or(previous)
            && items::announces_moves(label)
        {
            reader.notes.slips.push(KeySlip::MovesInHeader(Span::of(label, text)));
        }
        if !item.text.is_empty() {
            previous = item.text;
        }
        reader.note(item);
    }
    reader.notes
}

pub(crate) fn level(text: &str, slot: &Slot) -> Notes {
    let mut reader = Reader::new(text, false);
    let lead: Vec<Item<'_>> = items(text, Span::new(slot.span.start, slot.board.start)).collect();
    let below = Span::new(slot.board.end, slot.span.end);
    reader.notes.heading = heading(text, &lead)
        .or_else(|| line_below(text, below).filter(|_| slot.title_below))
        .or_else(|| heading_below(text, &lead, below));
    let heading = reader.notes.heading.as_ref().map_or(Span::default(), |heading| heading.whole);
    reader.read(items(text, below).filter(|item| !heading.contains(item.span.start)));

    // Keys under the board outrank those above it, so the lead is read last.
    let mut lists_below = std::mem::take(&mut reader.notes.move_lists);
    reader.is_lead = true;
    reader.read(lead.into_iter().filter(|item| {
        !heading.contains(item.span.start) && !matches!(item.kind, Kind::Comment("") | Kind::Blank)
    }));
    reader.notes.move_lists.append(&mut lists_below);
    if let (None, Some((name, remark))) = (&reader.notes.title, reader.name) {
        reader.notes.title = Some(name);
        reader.notes.remarks.retain(|&other| other != remark);
    }
    reader.notes
}

/// The move lists of a text without a board.
pub(crate) fn lists(text: &str) -> Vec<MoveList> {
    let mut reader = Reader::new(text, false);
    reader.read(items(text, Span::new(0, text.len())));
    reader.notes.move_lists
}

/// The text of a closed block, line by line.
pub(crate) fn block_lines<'a>(
    text: &'a str,
    first: &'a str,
    inner: Span,
) -> impl Iterator<Item = Cow<'a, str>> {
    let unguarded = |line: &'a str| jsoko::unguarded(line.strip_prefix('\\').unwrap_or(line));
    let inner = lines(text, inner).map(move |line| unguarded(line.body));
    Some(first.into()).filter(|_| !first.is_empty()).into_iter().chain(inner)
}

fn line_below(text: &str, below: Span) -> Option<Field> {
    let line =
        items(text, below).find(|it| !matches!(it.kind, Kind::Blank | Kind::Directive(_)))?;
    Some(title_field(text, line.comment_title().unwrap_or(line.text), &line))
}

fn heading(text: &str, lead: &[Item<'_>]) -> Option<Field> {
    let mut said = lead
        .iter()
        .filter(|item| !matches!(item.kind, Kind::Blank | Kind::Directive(_)))
        .rev()
        .peekable();
    let name = said.next_if(|item| item.is_quoted_name());
    let comments = said.clone().filter(|item| item.comment_title().is_some());
    let last = comments.clone().find(|item| !item.is_byline_comment()).or(comments.clone().next());
    let is_alone = said.clone().count() == 1;
    let first = said.clone().next_back().filter(|item| match item.kind {
        Kind::Text => is_alone || !is_label_in(lead, item),
        Kind::Moves { label, .. } => label.is_none(),
        _ => false,
    });
    let Some(title) = last.or(first) else {
        let only = said.next().filter(|_| is_alone);
        let with_colon =
            only.and_then(|item| Some(title_field(text, item.colon_title(true)?, item)));
        return with_colon.or_else(|| name.map(|name| title_field(text, name.text, name)));
    };
    let mut field = title_field(text, title.comment_title().unwrap_or(title.text), title);
    if let Some(name) = name.filter(|name| name.span.start == title.span.end) {
        field.value = format!("{} {}", field.value, name.text);
        (field.span.end, field.whole.end) = (Span::of(name.text, text).end, name.span.end);
    }
    Some(field)
}

fn is_label_in(lead: &[Item<'_>], line: &Item<'_>) -> bool {
    let follows = |item: &Item<'_>| {
        item.span.start == line.span.end && matches!(item.kind, Kind::Moves { label: None, .. })
    };
    lead.iter().any(follows) && items::announces_moves(line.text)
}

/// A comment right under the board or, in a level without a `Title:`, a `Level:` key.
fn heading_below(text: &str, lead: &[Item<'_>], below: Span) -> Option<Field> {
    let mut comments = items(text, below)
        .take_while(|item| item.is_comment() || matches!(item.kind, Kind::Directive(_)));
    if let Some(found) = comments.find_map(|item| Some((item.comment_title()?, item))) {
        return Some(title_field(text, found.0, &found.1));
    }
    let mut level_key = None;
    let keys_below = items(text, below).take_while(|item| item.key().is_some());
    for item in lead.iter().copied().chain(keys_below) {
        match item.key() {
            Some((name, _)) if name.eq_ignore_ascii_case("title") => return None,
            Some((name, value)) if keys::names_level(name, value) && level_key.is_none() => {
                level_key = Some(title_field(text, value, &item));
            }
            _ => {}
        }
    }
    level_key
}

fn title_field(text: &str, value: &str, line: &Item<'_>) -> Field {
    let span = Span::of(value, text);
    Field { value: jsoko::unguarded(value).into_owned(), span, whole: line.span }
}

fn can_label(item: &Item<'_>) -> bool {
    match item.kind {
        Kind::Text => true,
        Kind::Key { name, value } => {
            items::announces_moves(name)
                && (value.is_empty()
                    || value.contains('/')
                    || name.eq_ignore_ascii_case("solution"))
        }
        _ => false,
    }
}

struct Reader<'a> {
    text: &'a str,
    is_header: bool,
    /// Above the board, what follows a move list is still the level's.
    is_lead: bool,
    notes: Notes,
    /// Blank lines since the last line of free text, while nothing else has come between.
    blanks: Option<usize>,
    /// Whether a blank line has come since the board.
    is_set_off: bool,
    /// The first key such as `Name:`, and its place among the remarks.
    name: Option<(Field, Span)>,
}

impl<'a> Reader<'a> {
    fn new(text: &'a str, is_header: bool) -> Self {
        let notes = Notes::default();
        Self { text, is_header, is_lead: false, notes, blanks: None, is_set_off: false, name: None }
    }

    fn read(&mut self, items: impl Iterator<Item = Item<'a>>) {
        let mut label: Option<Item<'a>> = None;
        for item in items {
            match item.kind {
                Kind::Moves { label: None, moves, .. } => {
                    self.move_list(item, label.take(), None, moves);
                }
                Kind::Blank if label.is_some_and(|label| items::announces_moves(label.text)) => {}
                _ => {
                    self.check_unread_moves(label, item);
                    if let Some(line) = label.take() {
                        self.note(line);
                    }
                    match item.kind {
                        Kind::Moves { label, moves, .. } => {
                            self.move_list(item, None, label, moves)
                        }
                        _ if can_label(&item) => label = Some(item),
                        _ => self.note(item),
                    }
                }
            }
        }
        if let Some(line) = label {
            self.note(line);
        }
    }

    fn follows_moves(&self) -> bool {
        !self.is_lead && !self.notes.move_lists.is_empty()
    }

    fn check_spelling(&mut self, name: &str) {
        if let Some(known) = keys::misspelt(name) {
            self.notes.slips.push(KeySlip::Misspelt { span: Span::of(name, self.text), known });
        }
    }

    fn check_unread_moves(&mut self, above: Option<Item<'a>>, item: Item<'a>) {
        let (label, text) = match (item.kind, above) {
            (Kind::Key { name, value }, _) => (name, value),
            (Kind::Text, Some(above)) => (above.text, item.text),
            _ => return,
        };
        let word = label.split([' ', ':']).next().unwrap_or(label);
        if word.eq_ignore_ascii_case("solution") && typos::starts_as_moves(text) {
            self.notes.slips.push(KeySlip::UnreadMoves(Span::of(text, self.text)));
        }
    }

    fn check_block(&mut self, item: Item<'a>) {
        match item.kind {
            Kind::Block { first, inner } if swallows_level(self.text, first, inner) => {
                let closer = self.text[inner.end..item.span.end].trim();
                self.notes.slips.push(KeySlip::SwallowingCloser(Span::of(closer, self.text)));
            }
            _ if matches!(items::marker(item.text), Some(Marker::Close)) => {
                self.notes.slips.push(KeySlip::LooseCloser(Span::of(item.text, self.text)));
            }
            _ => {}
        }
    }

    fn move_list(
        &mut self,
        item: Item<'a>,
        above: Option<Item<'a>>,
        inline: Option<&'a str>,
        moves: &'a str,
    ) {
        let name = inline
            .or(above.map(|line| line.text.strip_suffix(':').unwrap_or(line.text).trim_end()));
        let lines = Span::new(above.unwrap_or(item).span.start, item.span.end);
        if let Some(word) = name.and_then(|name| name.split(' ').next())
            && keys::misspelt(word) == Some("Solution")
        {
            self.check_spelling(word);
        }
        let written = moves::joined(moves).into_owned();
        self.notes.move_lists.push(MoveList {
            typo: typos::first_typo(&written),
            label: name.map(|name| Field::new(self.text, name, lines)),
            span: Span::of(moves, self.text),
            lines,
            written,
            remarks: Vec::new(),
        });
    }

    fn note(&mut self, item: Item<'a>) {
        let blanks = self.blanks.take();
        let follows_moves = self.follows_moves();
        self.check_block(item);
        match (item.kind, items::marker(item.text)) {
            (Kind::Blank, _) => {
                (self.blanks, self.is_set_off) = (blanks.map(|count| count + 1), true)
            }
            (Kind::Directive(directive), _) => {
                self.notes.directives.push(Directive(Field::new(self.text, directive, item.span)));
                self.notes.remarks.push(Span::of(item.text, self.text));
            }
            (Kind::Block { first, inner }, _) if !follows_moves => {
                self.free_text(block_lines(self.text, first, inner), item.span);
            }
            (_, Some(Marker::Open(first))) if !follows_moves => {
                self.free_text(Some(first).filter(|first| !first.is_empty()), item.span);
            }
            (Kind::Text | Kind::Moves { .. }, _) if !follows_moves => {
                self.free_text(
                    std::iter::repeat_n("", blanks.unwrap_or(0)).chain([item.text]),
                    item.span,
                );
                self.blanks = Some(0);
            }
            (Kind::Key { name, value }, _) if self.key(item, name, value) => {}
            (Kind::Comment(comment), _) if self.commented_key(item, comment) => {}
            _ => {
                let remarks = match self.notes.move_lists.last_mut() {
                    Some(list) if follows_moves => &mut list.remarks,
                    _ => &mut self.notes.remarks,
                };
                remarks.push(Span::of(item.text, self.text));
            }
        }
    }

    fn free_text(&mut self, lines: impl IntoIterator<Item = impl Into<String>>, span: Span) {
        self.notes.text.extend(lines.into_iter().map(Into::into));
        self.notes.text_lines.push(span);
    }

    /// A `Rules:` in a comment is switched off, or is prose.
    fn commented_key(&mut self, item: Item<'a>, comment: &'a str) -> bool {
        items::commented_key(comment).is_some_and(|(name, value)| {
            !name.eq_ignore_ascii_case("rules") && self.key(item, name, value)
        })
    }

    /// Takes the first value of each key that Sokoforge knows.
    fn key(&mut self, item: Item<'a>, name: &str, value: &'a str) -> bool {
        let is = |known: &str| name.eq_ignore_ascii_case(known);
        // After a move list that is set off from the board, an author is the list's.
        let is_of_list = self.follows_moves() && self.is_set_off;
        let field = if is("title") || (self.is_header && is("collection")) {
            &mut self.notes.title
        } else if is("author") && !is_of_list {
            &mut self.notes.author
        } else if is("rules") {
            &mut self.notes.rules
        } else {
            if self.name.is_none()
                && keys::is_name_key(name)
                && !value.is_empty()
                && !self.follows_moves()
            {
                self.name =
                    Some((title_field(self.text, value, &item), Span::of(item.text, self.text)));
            }
            if items::marker(item.text).is_none() {
                self.check_spelling(name);
            }
            return false;
        };
        let new = title_field(self.text, value, &item);
        match field {
            _ if value.is_empty() => false,
            None => {
                *field = Some(new);
                true
            }
            Some(old) => {
                let old_name = self.text[old.whole].trim_start_matches([';', '>', ' ', '\t']);
                let is_same_key = old_name.get(..name.len()).is_some_and(is);
                if is_same_key && old.value != new.value {
                    self.notes.slips.push(KeySlip::Repeated(Span::of(name, self.text)));
                }
                false
            }
        }
    }
}

/// A comment may show a board. One that was a single line, or has a blank line above the board,
/// more likely lost its end.
fn swallows_level(text: &str, first: &str, inner: Span) -> bool {
    let mut boards = Boards::new(text, inner);
    while let Ok(Some(found)) = boards.next() {
        let mut above = lines(text, Span::new(inner.start, found.span.start));
        if found.has_player {
            return !first.is_empty() || above.any(|line| line.body.trim().is_empty());
        }
    }
    false
}
