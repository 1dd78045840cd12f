//! What a place that levels go to cannot hold.

use sokoforge_engine::Tile;

use crate::credits::is_shown_credit;
use crate::slc::{self, write::is_forbidden};
use crate::sok::{items, keys};
use crate::{Entry, LevelRecord, MoveList, Pack, Span, Syntax, json};

/// How many examples a warning quotes, and how many characters of each.
const QUOTED: (usize, usize) = (3, 40);

/// A place that levels go to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Holder {
    /// A plain-text pack that has their header.
    Text,
    /// A pack with another header or none, such as the clipboard's.
    OtherPack,
    /// The same without their move lists.
    Link,
    /// An SLC file.
    Slc,
    /// A JSON pack.
    Json,
    /// A playable page.
    Page,
    /// A Tiled map for each level.
    Map,
}

#[derive(Default)]
struct Losses(Vec<String>);

impl Losses {
    fn count(&mut self, loss: &str, count: usize) {
        if count > 0 {
            self.0.push(format!("{loss}: {count}"));
        }
    }

    fn quote(&mut self, loss: &str, texts: impl IntoIterator<Item = impl AsRef<str>>) {
        let mut texts = texts.into_iter();
        let shown: Vec<String> =
            texts.by_ref().take(QUOTED.0).map(|it| quoted(it.as_ref())).collect();
        match (shown.join(", "), texts.count()) {
            (shown, _) if shown.is_empty() => {}
            (shown, 0) => self.0.push(format!("{loss}: {shown}")),
            (shown, more) => self.0.push(format!("{loss}: {shown} and {more} more")),
        }
    }
}

fn quoted(text: &str) -> String {
    let line = text.split_whitespace().collect::<Vec<_>>().join(" ");
    match line.char_indices().nth(QUOTED.1) {
        Some((end, _)) => format!("\"{}…\"", &line[..end]),
        None => format!("\"{line}\""),
    }
}

impl Pack {
    /// What the levels at some indexes lose on their way to a holder, in a sentence for each kind.
    pub fn losses(&self, indexes: &[usize], holder: Holder) -> Vec<String> {
        let mut losses = Losses::default();
        let levels = || indexes.iter().filter_map(|&index| self.entry(index));
        if self.syntax != Syntax::Sok || matches!(holder, Holder::Slc | Holder::Json | Holder::Map)
        {
            losses.0.extend(self.losses_of_boards(indexes));
        }
        let parts = indexes.iter().map(|&index| Some(index)).chain([None]);
        let is_par = |part: &String| self.syntax == Syntax::Map && part.starts_with("par_");
        let (par, unread): (Vec<_>, Vec<_>) =
            parts.flat_map(|part| self.unread(part)).partition(is_par);
        losses.quote("par is the score of a solution, and a map holds none; left out", par);
        losses.quote("what is no part of a level or of the header is left out", unread);
        if self.syntax == Syntax::Run && holder != Holder::Slc {
            losses.0.push("a pack cannot hold a run's blocked moves; they are left out".into());
        }
        match holder {
            Holder::Text => {}
            Holder::OtherPack => self.losses_of_header(levels(), &mut losses),
            Holder::Link => {
                self.losses_of_header(levels(), &mut losses);
                let names = levels().flat_map(|entry| names_of_lists(&entry));
                losses.quote("a link holds no moves; left out with their labels", names);
            }
            Holder::Slc => self.losses_to_slc(&levels().collect::<Vec<_>>(), &mut losses),
            Holder::Json => losses.count(
                "move lists that are cut at a typo",
                levels().flat_map(|it| it.notes.move_lists).filter(|it| it.typo.is_some()).count(),
            ),
            Holder::Map => {
                self.losses_of_header(levels(), &mut losses);
                let lists = levels().map(|entry| entry.move_lists().len()).sum();
                losses.count("a map holds par, but no moves; move lists left out", lists);
                let label =
                    |it: Entry| self.record_of(&it).telling_label(it.index).map(String::from);
                losses.quote("a map has no place for labels", levels().filter_map(label));
            }
            Holder::Page => {
                let mut unshown = not_on_page(self.header_record());
                for entry in levels() {
                    let record = self.record_of(&entry);
                    unshown.extend(record.telling_label(entry.index).map(Into::into));
                    unshown.extend(names_of_lists(&entry));
                    unshown.extend(not_on_page(record));
                }
                losses.quote("a page does not show other keys, comments and labels", unshown);
            }
        }
        losses.0
    }

    /// The elements, attributes and fields that are passed over in the level at an index, or else
    /// outside all levels.
    pub fn unread(&self, index: Option<usize>) -> Vec<String> {
        let span = index.and_then(|index| self.span(index));
        match (self.syntax, span) {
            (Syntax::Slc, Some(span)) => slc::read::unread(&self.text, span, usize::MAX),
            (Syntax::Slc, None) => {
                let tail = Span::new(self.outline.end, self.text.len());
                let parts = [self.header_span(), tail].into_iter();
                parts.flat_map(|part| slc::read::unread(&self.text, part, tail.start)).collect()
            }
            (Syntax::Map, Some(_)) => {
                self.outline.map.iter().flat_map(|it| it.unread.clone()).collect()
            }
            (Syntax::Json, span) => json::read::unread(&self.text, span),
            _ => Vec::new(),
        }
    }

    /// What goes when boards are written anew.
    pub(crate) fn losses_of_boards(&self, indexes: &[usize]) -> Vec<String> {
        let mut losses = Losses::default();
        let boards = indexes.iter().filter_map(|&index| self.entry(index)).map(|it| it.board);
        let mut typos = 0;
        for board in boards {
            losses.0.extend(board.doubts().iter().map(|doubt| format!("left out: {doubt}")));
            typos += board.strays().len() + board.tabs().len() - board.doubts().len();
        }
        losses.count("stray characters and tabs written as floor", typos);
        let is_kept = |start: usize| {
            indexes.len() == self.len()
                || self.index_at(start).is_some_and(|it| indexes.contains(&it))
        };
        losses.count(
            "torn boards and rows that belong to no level are not converted as one board",
            self.loose_rows().iter().filter(|rows| is_kept(rows.span.start)).count(),
        );
        losses.0
    }

    fn losses_to_slc(&self, levels: &[Entry], losses: &mut Losses) {
        let sum = |of: &dyn Fn(&Entry) -> usize| levels.iter().map(of).sum::<usize>();
        let run = usize::from(!self.run_steps().is_empty());
        losses.count(
            "SLC cannot hold solutions or saved games; left out with their notes",
            run + sum(&|entry| entry.move_lists().len()),
        );
        losses.count(
            "SLC cannot hold a Rules key; levels that become classic",
            sum(&|entry| self.record_of(entry).rules.is_some().into()),
        );
        losses.count(
            "SLC cannot hold wide boxes; levels that will not be playable",
            sum(&|entry| (entry.draft().count(Tile::has_half) > 0).into()),
        );
        let forbidden = |text: Option<&str>| text.unwrap_or_default().matches(is_forbidden).count();
        let in_names = |entry: &Entry| {
            forbidden(entry.title()) + forbidden(entry.notes.author.as_ref().map(|it| it.value()))
        };
        losses.count(
            "XML cannot hold control characters; written as spaces",
            forbidden(Some(&self.text()[self.header_span()])) + sum(&in_names),
        );
    }

    /// Levels take along only the credits and the rules.
    fn losses_of_header(&self, mut levels: impl Iterator<Item = Entry>, losses: &mut Losses) {
        losses.quote(
            "the pack's author is left out, as the levels name their own",
            self.header.author().filter(|&author| levels.all(|it| it.author() != Some(author))),
        );
        let directives = self.header.directives().iter().map(|directive| directive.text());
        losses.quote("the allow-file comments in the pack's header are left out", directives);
        let rest = self.credits().rest.iter().map(String::as_str);
        losses.quote(
            "the title and notes in the pack's header are left out",
            self.header.title().into_iter().chain(rest),
        );
    }
}

fn names_of_lists(entry: &Entry) -> Vec<String> {
    let named = entry.move_lists().iter().filter(|list| list.is_named());
    named.map(MoveList::name).map(Into::into).collect()
}

/// The keys and comments that are neither a description nor a credit.
fn not_on_page(record: LevelRecord) -> Vec<String> {
    let is_unshown = |remark: &String| {
        let bare = remark.trim_start_matches([';', ' ']);
        bare.contains(char::is_alphanumeric)
            && items::directive(bare).is_none()
            && !items::key(remark).is_some_and(|(name, _)| keys::describes(name))
            && !is_shown_credit(remark)
    };
    let of_lists = record.move_lists.into_iter().flat_map(|list| list.remarks);
    let of_lists = of_lists.filter(|remark| !crate::credits::states_terms(remark));
    record.remarks.into_iter().filter(is_unshown).chain(of_lists).collect()
}
