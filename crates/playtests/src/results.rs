//! Reading one tester's file.
//!
//! It is a pack. Version 1 has only move lists. Version 2 adds a comment of JSON to the header and to
//! each level.

use serde::Deserialize;
use sokoforge_engine::{Level, Move, Score};
use sokoforge_format::{Entry, Pack};
use xxhash_rust::xxh3::xxh3_64;

use crate::Attempt;

const VERSION: u64 = 2;
const HEAD: &str = "; playtest-results:";
const LOG: &str = "; playtest:";
const TITLE_END: &str = "(a tester's results)";
const LABELS: [&str; 2] = ["Solved by a tester", "Unfinished attempt"];

/// What one tester has sent.
#[derive(Clone, Debug)]
pub struct Results {
    /// The name of the file.
    pub file: String,
    /// The tester's, if they gave one.
    pub name: Option<String>,
    /// The levels, in the file's order.
    pub played: Vec<Played>,
    /// The file as a pack.
    pub pack: Pack,
    /// The same in all files from one browser. A file of version 1 has only its text to go by.
    pub(crate) tester: String,
    /// When it was made, in milliseconds.
    pub(crate) saved: u64,
}

/// What a tester did on one level. What the file did not record is `None`.
#[derive(Clone, Debug)]
pub struct Played {
    /// The board that they saw.
    pub level: Level,
    /// Those that were kept. From a file without logs, its move lists.
    pub attempts: Vec<Attempt>,
    /// The solution with the fewest pushes, and then moves.
    pub best: Option<Vec<Move>>,
    /// With those that the page only counted.
    pub attempt_count: Option<u64>,
    /// How many moves were taken back.
    pub undos: Option<u64>,
    /// While the level was in view.
    pub seconds: Option<u64>,
    /// What the tester wrote.
    pub comment: Option<String>,
    /// The level's number on the page.
    pub(crate) number: Option<usize>,
}

/// Why a file gives no results.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Unreadable {
    /// It may be any other pack.
    #[error("it holds no tester's results")]
    NoResults,
    /// With that version.
    #[error("its results have version {0}, which needs a later Sokoforge")]
    Later(u64),
    /// With what is wrong.
    #[error("the results are damaged: {0}")]
    Damaged(String),
}

#[derive(Deserialize)]
struct Head {
    tester: String,
    name: String,
    saved: u64,
    levels: usize,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Log {
    number: Option<usize>,
    attempts: Option<Vec<String>>,
    rest: Rest,
    comment: String,
}

/// What the page had no room for.
#[derive(Default, Deserialize)]
struct Rest {
    attempts: u32,
    undos: u32,
    seconds: u32,
}

impl Results {
    /// Whether a pack says that a page made it. One that has only taken a tester's moves does not.
    pub fn are_in(pack: &Pack) -> bool {
        head_of(pack).is_some() || pack.header().title().is_some_and(|it| it.ends_with(TITLE_END))
    }

    /// Every move is replayed, so what is read can be trusted.
    pub fn read(file: &str, pack: Pack) -> Result<Self, Unreadable> {
        // Mail programs turn the spaces of pasted text into these.
        let has_hard_spaces = pack.text().contains('\u{a0}');
        let pack =
            if has_hard_spaces { Pack::parse(pack.text().replace('\u{a0}', " ")) } else { pack };
        let head = head_of(&pack).map(Head::read).transpose()?;
        let is_testers = |entry: Entry| {
            let mut names = entry.move_lists().iter().map(|list| list.name());
            names.any(|name| LABELS.iter().any(|label| name.starts_with(label)))
        };
        if !Self::are_in(&pack) && (pack.is_empty() || !pack.entries().all(is_testers)) {
            return Err(Unreadable::NoResults);
        }
        if pack.is_empty() || head.as_ref().is_some_and(|head| head.levels != pack.len()) {
            return Err(Unreadable::Damaged("levels are missing or broken".into()));
        }
        let read = |entry: Entry| {
            Played::read(&pack, &entry, head.is_some())
                .map_err(|fault| Unreadable::Damaged(format!("{} {fault}", entry.name())))
        };
        let played = pack.entries().map(read).collect::<Result<_, _>>()?;
        let (tester, name, saved) = match head {
            Some(head) => (head.tester, given(&head.name), head.saved),
            None => (xxh3_64(pack.text().replace('\r', "").as_bytes()).to_string(), None, 0),
        };
        Ok(Self { file: file.into(), name, played, pack, tester, saved })
    }
}

impl Head {
    fn read(json: &str) -> Result<Self, Unreadable> {
        let damaged = || Unreadable::Damaged("the line that names the tester is broken".into());
        let value: serde_json::Value = serde_json::from_str(json).map_err(|_| damaged())?;
        match value["version"].as_u64() {
            Some(later) if later > VERSION => Err(Unreadable::Later(later)),
            _ => Self::deserialize(value).map_err(|_| damaged()),
        }
    }
}

impl Played {
    fn read(pack: &Pack, entry: &Entry, needs_log: bool) -> Result<Self, &'static str> {
        const ILLEGAL: &str = "has moves that cannot be played";
        let level = entry.level().map_err(|_| "cannot be played")?;
        let log = match after(LOG, &pack.text()[entry.span()]) {
            Some(json) => serde_json::from_str(json).map_err(|_| "has a broken record")?,
            None if needs_log => return Err("has lost its record"),
            None => Log::default(),
        };
        let replay = |log: &String| Attempt::read(log, &level).ok_or(ILLEGAL);
        let lists = entry.move_lists().iter().map(|list| replay(&list.letters()));
        let lists: Vec<Attempt> = lists.collect::<Result<_, _>>()?;
        let logged = log.attempts.iter().flatten().map(replay);
        let mut attempts: Vec<Attempt> = logged.collect::<Result<_, _>>()?;
        let solutions = attempts.iter().chain(&lists).flat_map(|attempt| &attempt.solutions);
        let best = solutions.min_by_key(|moves| Score::of(moves)).cloned();
        let total = |rest: u32, each: fn(&Attempt) -> u64| {
            log.attempts.is_some().then(|| u64::from(rest) + attempts.iter().map(each).sum::<u64>())
        };
        let attempt_count = total(log.rest.attempts, |it| (!it.events.is_empty()).into());
        let undos = total(log.rest.undos, |it| it.undos() as u64);
        let seconds = total(log.rest.seconds, |it| it.seconds.into());
        if log.attempts.is_none() {
            attempts = lists;
        }
        attempts.retain(|attempt| !attempt.events.is_empty());
        let (comment, number) = (given(&log.comment), log.number);
        Ok(Self { level, attempts, best, attempt_count, undos, seconds, comment, number })
    }
}

fn head_of(pack: &Pack) -> Option<&str> {
    let end = pack.span(0).map_or(pack.text().len(), |first| first.end);
    after(HEAD, pack.text().get(..end)?)
}

/// The rest of the first line that has a start.
fn after<'a>(start: &str, text: &'a str) -> Option<&'a str> {
    text.split(['\n', '\r'])
        .find_map(|line| line.trim_start_matches(['\u{feff}', ' ']).strip_prefix(start))
}

fn given(text: &str) -> Option<String> {
    Some(text.trim()).filter(|text| !text.is_empty()).map(Into::into)
}
