//! Whether a pack's keys stand above its boards or below them.
//!
//! A paragraph that touches only the board above it is that board's. Any other *floats* between two
//! boards, and only the whole pack shows whose it is: the reading that gives more boards a key wins.
//!
//! ```text
//! Title: A        opening
//!
//! (board)
//!
//! Title: B        floats: it is the second board's, since none follows the last
//!
//! (board)
//! ```

use crate::pack::Slot;
use crate::sok::guesses::bare_titles;
use crate::sok::items::{self, Item, Kind, items};
use crate::sok::keys;
use crate::{Pack, Span};

/// What is placed. Each has a vote of its own, since titles may stand above and solutions below.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Class {
    Title,
    Author,
    Solution,
}

const CLASSES: [Class; 3] = [Class::Title, Class::Author, Class::Solution];

/// The decision for a pack. By default each paragraph goes with the board that it touches.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Placement {
    is_above: [bool; CLASSES.len()],
    /// Whether a title belongs to the board above it even where it touches only the next.
    titles_stand_below: bool,
    pub(crate) bare_titles_stand_below: bool,
}

impl Pack {
    /// Whether the first title may as well name the pack, with each of the others under its board.
    pub fn has_ambiguous_titles(&self) -> bool {
        let tally = &self.outline.tally;
        let has = |fact| tally.has(Class::Title, fact);
        let leans_down =
            has(Fact::LeansDown) || (has(Fact::OpensTouching) && has(Fact::FloatsSpaced));
        let opens_with_key = || {
            let line = self.entry(0).and_then(|first| first.notes.title).map(|title| title.whole);
            line.is_some_and(|it| {
                items::is_title_key(self.text()[it].trim_start_matches([';', '>', ' ']))
            })
        };
        let are_keys_ambiguous =
            tally.stands_above(Class::Title) && has(Fact::Opens) && !leans_down && opens_with_key();
        self.header.title().is_none()
            && (are_keys_ambiguous
                || bare_titles::are_ambiguous(|it| tally.count_bare(it), tally.boards))
    }
}

/// The keys in the text between two boards.
#[derive(Clone, Copy, Default)]
pub(crate) struct Gap {
    floating: [Option<Floating>; CLASSES.len()],
    /// Whether the board above has such a key for certain.
    is_owned: [bool; CLASSES.len()],
    /// Whether the last paragraph says that the board below has no title.
    says_no_title: bool,
    /// Whether a blank line has come.
    is_detached: bool,
    paragraph: Option<Paragraph>,
}

#[derive(Clone, Copy)]
struct Floating {
    paragraph: usize,
    key: usize,
    touches_board: bool,
}

#[derive(Clone, Copy)]
struct Paragraph {
    start: usize,
    has_keys: bool,
    is_empty_comments: bool,
    /// The line before, which may be the label of a move list.
    previous: Span,
}

impl Gap {
    pub(crate) fn push(&mut self, text: &str, item: &Item<'_>, is_first: bool) {
        match item.kind {
            Kind::Blank => return self.end_at_blank(is_first),
            Kind::Directive(_) => return,
            _ => {}
        }
        let paragraph = self.paragraph.get_or_insert(Paragraph {
            start: item.span.start,
            has_keys: false,
            is_empty_comments: true,
            previous: Span::default(),
        });
        let key = item.key();
        let is_moves = matches!(item.kind, Kind::Moves { .. });
        paragraph.has_keys |= key.is_some() || is_moves || matches!(item.kind, Kind::Block { .. });
        paragraph.is_empty_comments &= matches!(item.kind, Kind::Comment(""));
        let class = match (key, item.kind) {
            (Some((_, "")), _) => None,
            (Some((name, _)), _) if name.eq_ignore_ascii_case("title") => Some(Class::Title),
            (Some((name, _)), _) if keys::misspelt(name) == Some("Title") => Some(Class::Title),
            (Some((name, value)), _) if keys::names_level(name, value) => Some(Class::Title),
            (Some((name, _)), _) if name.eq_ignore_ascii_case("author") => Some(Class::Author),
            (_, Kind::Moves { label, .. }) => {
                let label = label.unwrap_or(text[paragraph.previous].trim());
                items::announces_moves(label).then_some(Class::Solution)
            }
            _ => None,
        };
        let (start, label) = (paragraph.start, paragraph.previous);
        paragraph.previous = if is_moves { Span::default() } else { item.span };
        // Where no blank line parts the levels, moves end the one above.
        if is_moves && !self.is_detached && !is_first {
            paragraph.start = item.span.end;
        }
        let Some(class) = class else { return };
        // A solution that comes before the paragraph of a title is not that level's.
        if class == Class::Title {
            let solution = &mut self.floating[Class::Solution as usize];
            let earlier = solution.take_if(|solution| solution.paragraph != start);
            self.is_owned[Class::Solution as usize] |= earlier.is_some();
        }
        let has_label_line = matches!(item.kind, Kind::Moves { label: None, .. });
        let key = if has_label_line { label.start } else { item.span.start };
        let found = Floating { paragraph: start, key, touches_board: true };
        let earlier = self.floating[class as usize].replace(found);
        self.is_owned[class as usize] |= earlier.is_some_and(|earlier| earlier.paragraph != start);
    }

    /// Call this at the board below.
    pub(crate) fn end_at_board(&mut self) {
        let Some(paragraph) = self.paragraph.take() else { return };
        self.says_no_title = paragraph.is_empty_comments;
        // A title line comes between the keys and the board.
        if !paragraph.has_keys {
            self.give_to_board_above();
        }
    }

    /// Call this at the end of the text, too.
    pub(crate) fn end_at_blank(&mut self, is_first: bool) {
        self.end_at_board();
        if !self.is_detached && !is_first {
            self.give_to_board_above();
        }
        self.is_detached = true;
        for floating in self.floating.iter_mut().flatten() {
            floating.touches_board = false;
        }
    }

    fn give_to_board_above(&mut self) {
        for (floating, is_owned) in self.floating.iter_mut().zip(&mut self.is_owned) {
            *is_owned |= floating.take().is_some();
        }
    }

    pub(crate) fn has_floating_keys(&self) -> bool {
        self.floating.iter().any(Option::is_some)
    }
}

/// What one board adds to the vote on one class.
#[derive(Clone, Copy)]
enum Fact {
    /// It has the key if keys stand above, apart from an opening.
    KeyedIfAbove,
    KeyedIfBelow,
    /// A key floats between it and the board before.
    Floats,
    /// And a blank line stands under that key.
    FloatsSpaced,
    /// It is the first board, and a key above it may be its own or the pack's.
    Opens,
    OpensTouching,
    /// It is the last board, and a key floats below it.
    Closes,
    /// The key that floats above it is nearer to it than to the board before.
    LeansDown,
}

const FACTS: usize = Fact::LeansDown as usize + 1;
/// The votes on bare titles follow those on the classes of keys.
const BARE: usize = CLASSES.len();

/// A board's facts, as bits for each class.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Votes([u8; BARE + 1]);

impl Votes {
    pub(crate) fn of(above: &Gap, below: &Gap, is_first: bool, is_last: bool, bare: u8) -> Self {
        let [title, author, solution] = CLASSES.map(|class| {
            let (before, after) = (above.floating[class as usize], below.floating[class as usize]);
            let is_owned =
                below.is_owned[class as usize] || (class == Class::Title && above.says_no_title);
            let touches = before.is_some_and(|before| before.touches_board);
            let floats = before.is_some() && !is_first;
            let opens = before.is_some() && is_first && !is_owned;
            // What shares the key's paragraph above the board comes again below it.
            let is_companion = |(other, again): (&Option<Floating>, &Option<Floating>)| {
                let shares = other.zip(before).is_some_and(|(a, b)| a.paragraph == b.paragraph);
                shares && again.is_some()
            };
            let has_companion_below =
                is_last && floats && above.floating.iter().zip(&below.floating).any(is_companion);
            let facts = [
                (Fact::KeyedIfAbove, is_owned || floats),
                (Fact::KeyedIfBelow, is_owned || after.is_some()),
                (Fact::Floats, floats),
                (Fact::FloatsSpaced, floats && !touches),
                (Fact::Opens, opens),
                (Fact::OpensTouching, opens && touches),
                (Fact::Closes, is_last && (after.is_some() || has_companion_below)),
                (Fact::LeansDown, floats && touches && above.is_detached),
            ];
            facts.into_iter().map(|(fact, holds)| u8::from(holds) << fact as u8).sum()
        });
        Self([title, author, solution, bare])
    }
}

/// The sum of the votes. An edit changes only the share of the boards near it.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Tally {
    boards: i64,
    counts: [[i64; FACTS]; BARE + 1],
}

impl Tally {
    /// The tally once some boards have been replaced by others.
    pub(crate) fn replacing(mut self, old: &[Slot], new: &[Slot]) -> Self {
        for (slots, sign) in [(old, -1), (new, 1)] {
            self.boards += sign * slots.len() as i64;
            for slot in slots.iter().filter(|slot| slot.votes != Votes::default()) {
                for (counts, bits) in self.counts.iter_mut().zip(slot.votes.0) {
                    for (fact, count) in counts.iter_mut().enumerate() {
                        *count += sign * i64::from(bits >> fact & 1);
                    }
                }
            }
        }
        self
    }

    pub(crate) fn decide(&self) -> Placement {
        let titles_stand_above = self.stands_above(Class::Title);
        // An author goes with a title that it stands beside.
        let may_stand_above = titles_stand_above
            || !(self.has(Class::Title, Fact::Floats) || self.has(Class::Title, Fact::Closes));
        Placement {
            is_above: CLASSES.map(|class| {
                (may_stand_above || class == Class::Solution) && self.stands_above(class)
            }),
            titles_stand_below: self.has(Class::Title, Fact::Closes)
                && self.count(Class::Title, Fact::KeyedIfBelow)
                    > self.count(Class::Title, Fact::KeyedIfAbove),
            bare_titles_stand_below: bare_titles::stand_below(
                |it| self.count_bare(it),
                self.boards,
            ),
        }
    }

    fn stands_above(&self, class: Class) -> bool {
        let (has, count) = (|fact| self.has(class, fact), |fact| self.count(class, fact));
        let (above, below) = (count(Fact::KeyedIfAbove), count(Fact::KeyedIfBelow));
        // No header has a solution.
        if class == Class::Solution {
            return has(Fact::Opens) && above + 1 >= below;
        }
        let opens_like_the_rest = has(Fact::OpensTouching) || has(Fact::FloatsSpaced);
        let above =
            above + i64::from(has(Fact::Opens) && opens_like_the_rest && !has(Fact::Closes));
        has(Fact::Floats) && above > below && 2 * above > self.boards
    }

    fn count(&self, class: Class, fact: Fact) -> i64 {
        self.counts[class as usize][fact as usize]
    }

    fn count_bare(&self, fact: bare_titles::Fact) -> i64 {
        self.counts[BARE][fact as usize]
    }

    fn has(&self, class: Class, fact: Fact) -> bool {
        self.count(class, fact) > 0
    }
}

impl Placement {
    pub(crate) fn has_keys_above(self) -> bool {
        self.is_above.contains(&true)
    }

    /// The floating keys above a board that are its own: from their paragraph to the first of them.
    pub(crate) fn keys_above(self, above: &Gap, below: &Gap) -> Option<Span> {
        let taken = CLASSES.into_iter().filter(|&class| {
            self.is_above[class as usize]
                && (class == Class::Solution || !below.is_owned[class as usize])
        });
        let floating = taken.filter_map(|class| above.floating[class as usize]);
        floating.map(|floating| Span::new(floating.paragraph, floating.key)).min()
    }

    /// Where a floating title stands that belongs to the board above it.
    pub(crate) fn title_below(self, gap: &Gap) -> Option<usize> {
        let is_needed = self.titles_stand_below && !gap.is_owned[Class::Title as usize];
        gap.floating[Class::Title as usize].filter(|_| is_needed).map(|title| title.key)
    }
}

/// Where the first level starts, if its keys share a paragraph with the header. It takes as many
/// lines above them as the second level has.
pub(crate) fn start_of_first(text: &str, keys: Span, second: Option<Span>) -> usize {
    let count = second.map_or(usize::MAX, |second| items(text, second).count());
    let before: Vec<Item<'_>> = items(text, keys).collect();
    let is_collection = |item: &Item<'_>| {
        item.key().is_some_and(|(name, _)| keys::names_pack(name))
            || (second.is_some() && item.is_title_key())
    };
    let own = before.iter().rev().take(count).take_while(|item| !is_collection(item));
    own.last().map_or(keys.end, |item| item.span.start)
}
