//! A pack's records by level, and which level each page is for.

use std::collections::{HashMap, HashSet};

use sokoforge_collection::is_edit_of;
use sokoforge_engine::Draft;
use sokoforge_format::{Entry, LevelId, Pack};

use super::log::{Arrangement, Fact, LevelKey, Line, Stamp};
use crate::model::playing::StoredAttempt;
use crate::model::versions::{History, StoredVersion};

/// All records of one level, the oldest first.
#[derive(Default)]
pub(super) struct Page {
    /// More than one if editors began it apart.
    pub(super) keys: Vec<LevelKey>,
    places: Vec<(Arrangement, Option<usize>)>,
    pub(super) versions: Vec<StoredVersion>,
    pub(super) attempts: Vec<(Stamp, StoredAttempt)>,
}

/// What a page's level has looked like.
struct Looks {
    /// Where it last stood.
    index: Option<usize>,
    titles: Vec<Option<String>>,
    /// The newest first.
    boards: Vec<Draft>,
}

/// Keys that were placed at one index of one arrangement are those of one level.
pub(super) fn of(lines: Vec<Line>) -> Vec<Page> {
    let mut joined: HashMap<LevelKey, LevelKey> = HashMap::new();
    let root = |joined: &HashMap<_, _>, key| {
        std::iter::successors(Some(key), |key| joined.get(key).copied()).last().unwrap_or(key)
    };
    let mut holders = HashMap::new();
    for line in &lines {
        if let Fact::Placed(arrangement, Some(index)) = line.fact {
            let holder = *holders.entry((arrangement, index)).or_insert(line.level);
            let (first, second) = (root(&joined, holder), root(&joined, line.level));
            if first != second {
                joined.insert(second, first);
            }
        }
    }
    let (mut pages, mut numbers) = (Vec::<Page>::new(), HashMap::new());
    for Line { at, level, fact } in lines {
        let number = *numbers.entry(root(&joined, level)).or_insert(pages.len());
        if number == pages.len() {
            pages.push(Page::default());
        }
        let page = &mut pages[number];
        if !page.keys.contains(&level) {
            page.keys.push(level);
        }
        match fact {
            Fact::Placed(arrangement, index) => page.places.push((arrangement, index)),
            Fact::Version(version) => page.versions.push(version),
            Fact::Attempt(attempt) => page.attempts.push((at, attempt)),
            Fact::Results(_) => {}
        }
    }
    pages
}

impl Page {
    /// `None` if it is not known whether its level is in the arrangement.
    pub(super) fn place_in(&self, arrangement: Arrangement) -> Option<Option<usize>> {
        let mut places = self.places.iter().filter(|(own, _)| *own == arrangement).peekable();
        places.peek()?;
        Some(places.filter_map(|(_, index)| *index).next_back())
    }

    fn looks(&self) -> Looks {
        let history = History::of(&self.versions);
        let versions = history.versions.iter().rev();
        let played = self.attempts.iter().rev().filter_map(|(_, attempt)| attempt.board());
        Looks {
            index: self.places.last().and_then(|(_, index)| *index),
            titles: versions.clone().map(|it| it.entry().title().map(Into::into)).collect(),
            boards: versions.map(|it| it.draft().clone()).chain(played).collect(),
        }
    }
}

/// For each page, a level of the packs that is not `taken`. That has one of the page's boards, or
/// else its title and most of its last board. `origins` would not do: it knows one board of each level,
/// and pairs any two of the same title.
pub(super) fn owners(
    pages: &[Page],
    packs: [&Pack; 2],
    mut taken: HashSet<LevelId>,
) -> Vec<Option<LevelId>> {
    if pages.is_empty() {
        return Vec::new();
    }
    let distinct = if packs[0].text() == packs[1].text() { &packs[..1] } else { &packs[..] };
    let entries: Vec<Entry> = distinct.iter().flat_map(|pack| pack.entries()).collect();
    let mut by_board: HashMap<&Draft, Vec<&Entry>> = HashMap::new();
    let mut by_title: HashMap<&str, Vec<&Entry>> = HashMap::new();
    for entry in &entries {
        by_board.entry(entry.draft()).or_default().push(entry);
        if let Some(title) = entry.title() {
            by_title.entry(title).or_default().push(entry);
        }
    }
    let with_boards = |boards: &[Draft]| -> Vec<&Entry> {
        boards.iter().filter_map(|board| by_board.get(board)).flatten().copied().collect()
    };
    let rounds: [&dyn Fn(&Looks) -> Vec<_>; 4] = [
        &|looks| {
            with_boards(&looks.boards).into_iter().filter(|it| looks.is_in_place(it)).collect()
        },
        &|looks| with_boards(looks.boards.get(..1).unwrap_or_default()),
        &|looks| with_boards(&looks.boards),
        &|looks| {
            let titles = looks.titles.iter().flatten().take(1);
            let namesakes = titles.filter_map(|title| by_title.get(title.as_str())).flatten();
            let last = looks.boards.first();
            namesakes
                .copied()
                .filter(|it| last.is_some_and(|old| is_edit_of(old, it.draft())))
                .collect()
        },
    ];
    let all_looks: Vec<Looks> = pages.iter().map(Page::looks).collect();
    let mut owners = vec![None; pages.len()];
    for candidates in rounds {
        for (looks, owner) in all_looks.iter().zip(&mut owners).filter(|(_, it)| it.is_none()) {
            // The page of a deleted level must not go to a twin that was there all along.
            let may_be = |it: &&Entry| looks.index.is_some() || looks.had_title_of(it);
            let free = candidates(looks).into_iter().filter(|it| !taken.contains(&it.id()));
            *owner = free.filter(may_be).min_by_key(|it| !looks.had_title_of(it)).map(Entry::id);
            taken.extend(*owner);
        }
    }
    owners
}

impl Looks {
    fn had_title_of(&self, entry: &Entry) -> bool {
        self.titles.iter().any(|title| title.as_deref() == entry.title())
    }

    fn is_in_place(&self, entry: &Entry) -> bool {
        self.index == Some(entry.index()) && self.had_title_of(entry)
    }
}
