//! Where, in the text between two boards, one level ends and the next begins.
//!
//! The lines that belong to a level above its board are its lead.

use crate::Span;
use crate::sok::guesses::prose;
use crate::sok::items::{self, Item, Kind, announces_moves};
use crate::sok::keys;

/// Only the end of a paragraph can hold a title.
const MAX_PARAGRAPH: usize = 64;

/// The last paragraph above a board. Directives are passed over, so that adding one changes no title.
#[derive(Default)]
pub(crate) struct Above<'a> {
    items: Vec<Item<'a>>,
    /// Whether a blank line stands between it and the board before, or the start of the file.
    detached: bool,
    /// Whether a blank line stands between it and the board.
    spaced: bool,
    /// Whether the paragraph before it ends in a label for moves.
    after_label: bool,
    is_first: bool,
    /// Where the directives since the last item start, unless they are the notes of the board before.
    directives: Option<usize>,
}

#[derive(Clone, Copy)]
pub(crate) struct Keys {
    pub(crate) start: usize,
    /// Whether one of them is `Title:`.
    pub(crate) has_title: bool,
    /// Whether a title line stands above them.
    pub(crate) has_heading: bool,
}

impl<'a> Above<'a> {
    pub(crate) fn clear(&mut self, is_first: bool) {
        let mut items = std::mem::take(&mut self.items);
        items.clear();
        *self = Self { items, is_first, ..Self::default() };
    }

    pub(crate) fn push(&mut self, item: Item<'a>) {
        match item.kind {
            Kind::Blank => (self.spaced, self.directives) = (true, None),
            Kind::Directive(text) if !text.starts_with("allow-file") => {
                if self.directives.is_none() && (self.spaced || self.is_first) {
                    self.directives = Some(item.span.start);
                }
            }
            Kind::Directive(_) => self.directives = None,
            _ => {
                if self.spaced {
                    self.after_label = matches!(self.items[..], [.., Item { kind: Kind::Text | Kind::Key { value: "", .. }, text, .. }] if announces_moves(text));
                    self.items.clear();
                    (self.detached, self.spaced) = (true, false);
                } else if self.items.len() == 2 * MAX_PARAGRAPH {
                    self.items.drain(..MAX_PARAGRAPH);
                }
                let start = self.directives.take().unwrap_or(item.span.start);
                self.items.push(Item { span: Span::new(start, item.span.end), ..item });
            }
        }
    }

    /// Where the directives right above the board start.
    pub(crate) fn directives(&self) -> Option<usize> {
        self.directives
    }

    /// A title that follows a rule, a key or moves with no blank line between.
    pub(crate) fn trailing_title(&self) -> Option<usize> {
        let (before, title) = match &self.items[..] {
            [.., before, title, under] if under.is_rule() && before.is_rule() => (before, title),
            [.., before, title] => (before, title),
            _ => return None,
        };
        let ends_level = match before.kind {
            Kind::Key { value, .. } => !value.is_empty() && items::marker(before.text).is_none(),
            kind => matches!(kind, Kind::Moves { .. } | Kind::Block { .. }),
        };
        let is_title = matches!(title.kind, Kind::Text) && title.is_bare_title();
        (is_title && (before.is_rule() || (ends_level && !self.spaced))).then_some(title.span.start)
    }

    /// A paragraph with keys that is set off from the board before and touches this one, as in packs
    /// that put their keys above the boards.
    pub(crate) fn keys(&self) -> Option<Keys> {
        let first = self.items.first()?;
        if self.spaced || !(self.detached || self.is_first) {
            return None;
        }
        let is_key = |item: &Item<'_>| match first.kind {
            Kind::Text => item.key().is_some(),
            _ => matches!(item.kind, Kind::Key { .. }),
        };
        let is_title = |item: &&Item<'_>| {
            matches!(item.kind, Kind::Key { name, .. } if keys::is_name_key(name))
                || item.is_title_key()
        };
        let mut before_title = self.items.iter().take_while(|item| !is_title(item));
        let fits = self.items.iter().any(is_key) && before_title.all(is_one_note);
        let title = self.items.iter().find(is_title);
        let start = title.filter(|_| self.is_first).unwrap_or(first).span.start;
        let has_heading = matches!(first.kind, Kind::Text) || first.comment_title().is_some();
        fits.then_some(Keys { start, has_title: title.is_some(), has_heading })
    }

    /// Whether it is one line of prose, which titles only a board that has no other title.
    pub(crate) fn is_sentence(&self) -> bool {
        matches!(self.items[..], [Item { kind: Kind::Text, text, .. }] if !prose::reads_as_title(text))
    }

    /// Whether it has several lines.
    pub(crate) fn is_long(&self) -> bool {
        self.items.len() > 1
    }

    pub(crate) fn is_spaced(&self) -> bool {
        self.spaced
    }

    /// Whether its last line is a copyright or a licence, or ends a sentence that starts above it.
    fn ends_in_prose(&self) -> bool {
        match &self.items[..] {
            [.., last] if prose::states_rights(last.text) => true,
            [.., above, last] => above
                .comment_title()
                .zip(last.comment_title())
                .is_some_and(|(above, last)| above.contains(' ') && !prose::reads_as_title(last)),
            _ => false,
        }
    }

    /// Where the title starts. Above the first board, the rest is the pack's header.
    pub(crate) fn title_start(&self) -> Option<usize> {
        let (items, is_first) = (&self.items[..], self.is_first);
        let (first, last) = (items.first()?, items.last()?);
        let only_comments = items.iter().all(Item::is_comment);
        let has_keys = items.iter().any(|item| matches!(item.kind, Kind::Key { .. }));
        let opens_level = self.detached && !is_first && matches!(first.kind, Kind::Comment(_));
        if is_first && self.spaced && self.ends_in_prose() {
            return None;
        }
        match items {
            [Item { kind: Kind::Text, text, .. }] => {
                (!prose::is_rule(text)).then_some(first.span.start)
            }
            [Item { kind: Kind::Comment(""), .. }]
            | [Item { kind: Kind::Comment(""), .. }, Item { kind: Kind::Comment(""), .. }] => {
                Some(first.span.start)
            }
            [only] if (self.detached || is_first) && only.colon_title(!self.spaced).is_some() => {
                Some(first.span.start)
            }
            [Item { kind: Kind::Moves { label: None, moves, .. }, .. }] => {
                let is_title = !self.after_label
                    && !moves.contains(['\n', '\r'])
                    && (is_first
                        || (self.detached && !self.spaced && moves.len() < 12)
                        || is_word(moves));
                is_title.then_some(first.span.start)
            }
            [Item { kind: Kind::Text, .. }, under]
                if (self.detached || is_first) && goes_with_title(under) =>
            {
                Some(first.span.start)
            }
            _ if opens_level && items.iter().all(is_one_note) && !(has_keys && self.spaced) => {
                Some(first.span.start)
            }
            [.., number, name] if name.is_quoted_name() && number.comment_title().is_some() => {
                Some(number.span.start)
            }
            [.., title, byline]
                if !self.spaced
                    && title.comment_title().is_some()
                    && byline.is_byline_comment() =>
            {
                Some(title.span.start)
            }
            // Comments right under a board, with a blank line after them, are that board's.
            _ if only_comments && !self.detached && self.spaced && !is_first => None,
            _ => {
                let comments = items.iter().rev().take_while(|item| item.is_comment());
                let mut candidates = comments.take(if self.spaced {
                    1 + usize::from(matches!(last.kind, Kind::Comment("")))
                } else {
                    MAX_PARAGRAPH
                });
                candidates
                    .find(|item| item.comment_title().is_some() || is_commented_title(item))
                    .map(|item| item.span.start)
            }
        }
    }
}

fn is_one_note(item: &Item<'_>) -> bool {
    !matches!(item.kind, Kind::Moves { .. } | Kind::Block { .. })
}

/// An underline, a quoted name or a byline.
fn goes_with_title(item: &Item<'_>) -> bool {
    item.is_quoted_name()
        || item.text.chars().all(|symbol| "-=~_".contains(symbol))
        || item.text.to_lowercase().starts_with("by ")
}

fn is_commented_title(item: &Item<'_>) -> bool {
    matches!(item.kind, Kind::Comment(comment) if items::is_title_key(comment))
}

/// `Dull`, `Lulu`, `3D` and `3rd` are spelt with move letters, but are likelier as titles.
pub(in crate::sok) fn is_word(text: &str) -> bool {
    let letters = text.trim_start_matches(|c: char| c.is_ascii_digit());
    let is_name = (3..=6).contains(&text.len())
        && text.starts_with(|c: char| c.is_ascii_uppercase())
        && text[1..].starts_with(['u', 'r', 'l'])
        && text[1..].bytes().all(|byte| byte.is_ascii_lowercase())
        && text.contains('u');
    is_name || (letters.len() < text.len() && matches!(letters, "D" | "rd" | "d"))
}
