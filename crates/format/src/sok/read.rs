//! Reading the titles, keys, notes and move lists of a level or a header.

use crate::entry::Notes;
use crate::lines::lines;
use crate::pack::Slot;
use crate::sok::items::{self, Item, Kind, Marker, items};
use crate::{Directive, Field, MoveList, Span, moves};

pub(crate) fn header(text: &str, span: Span) -> Notes {
    let mut reader = Reader::new(text, true);
    items(text, span).for_each(|item| reader.note(item));
    reader.notes
}

pub(crate) fn level(text: &str, slot: &Slot) -> Notes {
    let mut reader = Reader::new(text, false);
    let lead: Vec<Item<'_>> = items(text, Span::new(slot.span.start, slot.board.start)).collect();
    let below = Span::new(slot.board.end, slot.span.end);
    reader.notes.heading = heading(text, &lead).or_else(|| {
        let mut comments = items(text, below)
            .take_while(|item| item.is_comment() || matches!(item.kind, Kind::Directive(_)));
        comments.find_map(|item| Some(Field::new(text, item.comment_title()?, item.span)))
    });
    let heading = reader.notes.heading.as_ref().map_or(Span::default(), |heading| heading.whole);

    let mut label: Option<Item<'_>> = None;
    for item in items(text, below).filter(|item| !heading.contains(item.span.start)) {
        match item.kind {
            Kind::Moves { label: inline, moves, .. } => {
                if inline.is_some() {
                    label.take().into_iter().for_each(|line| reader.note(line));
                }
                reader.move_list(item, label.take(), inline, moves);
            }
            Kind::Blank if label.is_some_and(|label| items::announces_moves(label.text)) => {}
            _ => {
                label.take().into_iter().for_each(|line| reader.note(line));
                if can_label(&item) { label = Some(item) } else { reader.note(item) }
            }
        }
    }
    label.into_iter().for_each(|line| reader.note(line));

    // Keys under the board outrank those above it, so the lead is read last.
    let lists = std::mem::take(&mut reader.notes.move_lists);
    let says_something = |item: &&Item<'_>| {
        !heading.contains(item.span.start) && !matches!(item.kind, Kind::Comment("") | Kind::Blank)
    };
    lead.iter().filter(says_something).for_each(|&item| reader.note(item));
    Notes { move_lists: lists, ..reader.notes }
}

fn heading(text: &str, lead: &[Item<'_>]) -> Option<Field> {
    let mut said = lead
        .iter()
        .filter(|item| !matches!(item.kind, Kind::Blank | Kind::Directive(_)))
        .rev()
        .peekable();
    let name = said.next_if(|item| item.is_quoted_name());
    let last = said.clone().find(|item| item.comment_title().is_some());
    let sole = said
        .clone()
        .next_back()
        .filter(|item| matches!(item.kind, Kind::Text | Kind::Moves { .. }));
    let Some(title) = last.or(sole) else {
        return name.map(|name| Field::new(text, name.text, name.span));
    };
    let mut field = Field::new(text, title.comment_title().unwrap_or(title.text), title.span);
    if let Some(name) = name.filter(|name| name.span.start == title.span.end) {
        field.value = format!("{} {}", field.value, name.text);
        (field.span.end, field.whole.end) = (Span::of(name.text, text).end, name.span.end);
    }
    Some(field)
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
    notes: Notes,
    /// Blank lines since the last line of free text, while nothing else has come between.
    blanks: Option<usize>,
    /// Whether a blank line has come since the board.
    is_set_off: bool,
}

impl<'a> Reader<'a> {
    fn new(text: &'a str, is_header: bool) -> Self {
        Self { text, is_header, notes: Notes::default(), blanks: None, is_set_off: false }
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
        self.notes.move_lists.push(MoveList {
            label: name.map(|name| Field::new(self.text, name, lines)),
            span: Span::of(moves, self.text),
            lines,
            written: moves::joined(moves).into_owned(),
            remarks: Vec::new(),
        });
    }

    fn note(&mut self, item: Item<'a>) {
        let blanks = self.blanks.take();
        let follows_moves = !self.notes.move_lists.is_empty();
        match (item.kind, items::marker(item.text)) {
            (Kind::Blank, _) => {
                (self.blanks, self.is_set_off) = (blanks.map(|count| count + 1), true)
            }
            (Kind::Directive(directive), _) => {
                self.notes.directives.push(Directive(Field::new(self.text, directive, item.span)));
                self.notes.remarks.push(Span::of(item.text, self.text));
            }
            (Kind::Block { first, inner }, _) if !follows_moves => {
                let inner = lines(self.text, inner)
                    .map(|line| line.body.strip_prefix('\\').unwrap_or(line.body));
                self.free_text(
                    Some(first).filter(|first| !first.is_empty()).into_iter().chain(inner),
                    item.span,
                );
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
                let remarks = self
                    .notes
                    .move_lists
                    .last_mut()
                    .map_or(&mut self.notes.remarks, |list| &mut list.remarks);
                remarks.push(Span::of(item.text, self.text));
            }
        }
    }

    fn free_text(&mut self, lines: impl IntoIterator<Item = &'a str>, span: Span) {
        self.notes.text.extend(lines.into_iter().map(String::from));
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
        let field = match () {
            () if is("title") || (self.is_header && is("collection")) => &mut self.notes.title,
            () if is("author") && (self.notes.move_lists.is_empty() || !self.is_set_off) => {
                &mut self.notes.author
            }
            () if is("rules") => &mut self.notes.rules,
            () => return false,
        };
        let is_new = field.is_none() && !value.is_empty();
        if is_new {
            *field = Some(Field::new(self.text, value, item.span));
        }
        is_new
    }
}
