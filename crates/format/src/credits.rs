//! Copyright, licence and other credits, which packs give in keys, in comments and in prose.

use crate::lines::lines;
use crate::sok::items::{self, Kind, Marker, items};
use crate::sok::{jsoko, keys, read};
use crate::{Entry, Pack, Span, Syntax};

/// The key under which a credit in prose goes with a level.
const PROSE_KEY: &str = "Credit";
/// A longer name before a colon is the start of a sentence.
const MAX_KEY_WORDS: usize = 3;

/// Parts of words, in the languages that packs are most often written in. A passage that is wrongly
/// taken for a credit only travels further than it had to.
const TERMS: &str = "copyright|©|(c)|licen|lizenz|rights|permission|distribut|public domain|cc by|\
    cc-by|cc0|creative commons|gpl|freely|free to|free for|commercial|may be copied|may be used|\
    may not be|do not copy|do not sell|this notice|urheber|droits|derechos|лиценз|права|版权|版權|著作";
const MAKERS: &str =
    "author|autor|auteur|creator|created|designer|designed|credit|thanks|are made|автор|作者";
const MAKER_KEYS: [&str; 10] = [
    "author", "authors", "autor", "auteur", "by", "creator", "credit", "credits", "designer",
    "作者",
];
const CONTACTS: &str = "mail|homepage|web|url|blog|contact|http|www.";
/// A notice after the last level is the whole pack's if it has one of these words.
const WHOLE_PACK: [&str; 5] = ["levels", "puzzles", "collection", "pack", "set"];

/// A credit as one line with a key, such as `Copyright: 2020 Ann`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Notice {
    line: String,
    kind: NoticeKind,
    is_in_notes: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum NoticeKind {
    /// A copyright or a licence.
    Terms,
    Byline,
    /// An address, or words that may name a maker.
    Other,
}

/// What a pack says of all its levels.
#[derive(Clone, Debug, Default)]
pub(crate) struct Credits {
    pub(crate) of_header: Vec<Notice>,
    pub(crate) of_footer: Vec<Notice>,
    /// The passages of the header that are no credit, apart from its title.
    pub(crate) rest: Vec<String>,
}

/// A key with its value, or a paragraph of prose.
#[derive(Default)]
struct Passage {
    key: Option<String>,
    text: String,
    style: Style,
    /// Whether it goes on from a copyright or a licence.
    follows_terms: bool,
    /// Whether a blank line has come before it.
    is_set_off: bool,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Style {
    #[default]
    Plain,
    Block,
    Comment,
    /// `:: … ::`, the description of the format that other programs put in every file.
    Framed,
}

impl Notice {
    /// The line, as it stands in a pack.
    pub fn line(&self) -> &str {
        &self.line
    }

    pub(crate) fn states_terms(&self) -> bool {
        self.kind == NoticeKind::Terms
    }

    /// What to show a player beside the notes. `None` for an address, and for what the notes hold.
    pub fn for_players(&self) -> Option<String> {
        let text = self.line.strip_prefix(PROSE_KEY).and_then(|rest| rest.strip_prefix(": "));
        let is_shown = self.kind != NoticeKind::Other && !self.is_in_notes;
        is_shown.then(|| jsoko::unguarded(text.unwrap_or(&self.line)).into_owned())
    }
}

impl Credits {
    fn of(pack: &Pack) -> Self {
        let mut credits = Self::default();
        let header = pack.header_as_text();
        for passage in passages(&header, Span::new(0, header.len())) {
            let is_field = passage.is_field(pack.header.title(), pack.header.author());
            match passage.notice(is_field) {
                Some(notice) => credits.of_header.push(notice),
                None if is_field => {}
                None => credits.rest.push(passage.whole()),
            }
        }
        if let (Syntax::Sok, [_, .., last]) = (pack.syntax, &pack.outline.slots[..]) {
            credits.of_footer = footer(&pack.text, Span::new(last.board.end, last.span.end));
        }
        credits
    }
}

impl Pack {
    pub(crate) fn credits(&self) -> &Credits {
        self.credits.get_or_init(|| Credits::of(self))
    }

    /// The credits that hold for all its levels, apart from the author.
    pub fn notices(&self) -> impl Iterator<Item = &Notice> {
        self.credits().of_header.iter().chain(&self.credits().of_footer)
    }

    /// Those that stand in one of its levels, also under a move list.
    pub fn notices_of(&self, entry: &Entry) -> Vec<Notice> {
        let record = self.record_of(entry);
        let lists = record.move_lists.iter().map(|list| list.remarks.join("\n"));
        let mut notices = Vec::new();
        for (text, is_own) in lists.map(|it| (it, false)).chain([(record.remarks.join("\n"), true)])
        {
            let found = notices_in(&text).filter(|it| is_own || it.kind == NoticeKind::Terms);
            notices.extend(found.map(|notice| Notice { is_in_notes: false, ..notice }));
        }
        notices
    }
}

/// Whether some keys or comments state a copyright or a licence.
pub(crate) fn states_terms(text: &str) -> bool {
    notices_in(text).any(|notice| notice.kind == NoticeKind::Terms)
}

/// Whether they hold anything that a player is shown as a credit.
pub(crate) fn is_shown_credit(text: &str) -> bool {
    notices_in(text).any(|notice| notice.kind != NoticeKind::Other)
}

fn notices_in(text: &str) -> impl Iterator<Item = Notice> + use<> {
    passages(text, Span::new(0, text.len())).into_iter().filter_map(|it| it.notice(false))
}

fn footer(text: &str, below_last_board: Span) -> Vec<Notice> {
    let is_about_all = |passage: &Passage| {
        let mut words = passage.text.split(|symbol: char| !symbol.is_alphabetic());
        passage.is_set_off
            && passage.key.is_none()
            && passage.style != Style::Block
            && words.any(|word| WHOLE_PACK.iter().any(|all| all.eq_ignore_ascii_case(word)))
    };
    let found = passages(text, below_last_board).into_iter().filter(is_about_all);
    found
        .filter_map(|passage| passage.notice(false))
        // A level that has it as a key too has brought it from another pack.
        .filter(|it| it.kind == NoticeKind::Terms && !text[below_last_board].contains(&it.line))
        .map(|notice| Notice { is_in_notes: false, ..notice })
        .collect()
}

fn passages(text: &str, span: Span) -> Vec<Passage> {
    let mut reader = Reader::default();
    for item in items(text, span) {
        match (item.kind, items::marker(item.text)) {
            (Kind::Blank, _) => (reader.is_open, reader.is_set_off) = (false, true),
            (Kind::Directive(_), _) => {}
            (Kind::Block { first, inner }, _) => {
                for line in read::block_lines(text, first, inner) {
                    reader.push(&line, Style::Block);
                }
            }
            (_, Some(Marker::Open(first))) => reader.push(first, Style::Plain),
            (Kind::Comment(comment), _) => reader.push(comment, Style::Comment),
            (Kind::Aside, _) if item.text.starts_with("::") && item.text.ends_with("::") => {
                reader.push(item.text.trim_matches(':'), Style::Framed);
            }
            (Kind::Aside, _) => reader.push(item.text.trim_matches(['/', ':']), Style::Comment),
            _ => {
                let whole = lines(item.text, Span::new(0, item.text.len()));
                let words: Vec<&str> = whole.map(|line| line.body.trim()).collect();
                reader.push(&jsoko::unguarded(&words.join(" ")), Style::Plain);
            }
        }
    }
    reader.passages
}

#[derive(Default)]
struct Reader {
    passages: Vec<Passage>,
    /// Whether the last passage stands right above the next line.
    is_open: bool,
    is_set_off: bool,
}

impl Reader {
    fn push(&mut self, line: &str, style: Style) {
        let line = line.trim();
        if !line.contains(char::is_alphanumeric) {
            self.is_open = false;
            return;
        }
        let key = items::commented_key(line).filter(|(name, value)| {
            name.split(' ').count() <= MAX_KEY_WORDS && !value.starts_with("//")
        });
        let above = self.passages.last_mut().filter(|it| self.is_open && it.style == style);
        let mut follows_terms = false;
        match above.filter(|_| key.is_none()) {
            Some(above) if above.key.is_none() || above.text.is_empty() => {
                above.text += if above.text.is_empty() { "" } else { " " };
                return above.text += line;
            }
            Some(above) => follows_terms = above.kind(false) == Some(NoticeKind::Terms),
            None => {}
        }
        self.passages.push(Passage {
            key: key.map(|(name, _)| name.into()),
            text: key.map_or(line, |(_, value)| value).into(),
            style,
            follows_terms,
            is_set_off: self.is_set_off,
        });
        self.is_open = true;
    }
}

impl Passage {
    fn whole(&self) -> String {
        self.key.as_ref().map_or_else(|| self.text.clone(), |key| format!("{key}: {}", self.text))
    }

    /// Whether it is the key that gives the title, the author or the rules.
    fn is_field(&self, title: Option<&str>, author: Option<&str>) -> bool {
        match self.key.as_deref().unwrap_or_default().to_lowercase().as_str() {
            "title" | "collection" => Some(&*self.text) == title,
            "author" => Some(&*self.text) == author,
            name => name == "rules",
        }
    }

    fn kind_of_key(&self) -> Option<NoticeKind> {
        let name = self.key.as_ref()?.to_lowercase();
        if mentions(&name, TERMS) {
            Some(NoticeKind::Terms)
        } else if name.rsplit([' ', '-', '_']).next().is_some_and(|it| MAKER_KEYS.contains(&it)) {
            Some(NoticeKind::Byline)
        } else {
            mentions(&name, CONTACTS).then_some(NoticeKind::Other)
        }
    }

    fn kind(&self, is_field: bool) -> Option<NoticeKind> {
        let by_key = self.kind_of_key();
        if self.style == Style::Framed || self.text.is_empty() || (is_field && by_key.is_some()) {
            return None;
        }
        let (text, words) = (self.text.to_lowercase(), self.text.split_whitespace());
        let has_byline = (words.clone().zip(words.skip(1))).any(|(word, name)| {
            word.eq_ignore_ascii_case("by") && name.starts_with(char::is_uppercase)
        });
        if self.follows_terms || mentions(&text, TERMS) {
            Some(NoticeKind::Terms)
        } else if by_key.is_some() {
            by_key
        } else if has_byline {
            Some(NoticeKind::Byline)
        } else {
            let may_credit = mentions(&text, MAKERS) || text.contains("http");
            (may_credit && !is_field).then_some(NoticeKind::Other)
        }
    }

    fn notice(&self, is_field: bool) -> Option<Notice> {
        let kind = self.kind(is_field)?;
        let line = match self.key.as_deref() {
            Some(name) if self.kind_of_key().is_some() && keys::is_free(name) => self.whole(),
            Some(name) if !keys::is_free(name) || keys::describes(name) => {
                format!("{PROSE_KEY}: {}", self.text)
            }
            _ => format!("{PROSE_KEY}: {}", self.whole()),
        };
        let is_in_notes = is_field
            || self.style == Style::Block
            || (self.style == Style::Plain && self.key.as_deref().is_none_or(keys::describes));
        Some(Notice { line: jsoko::guarded(&line).into_owned(), kind, is_in_notes })
    }
}

fn mentions(lower_case: &str, parts: &str) -> bool {
    parts.split('|').any(|part| lower_case.contains(part))
}
