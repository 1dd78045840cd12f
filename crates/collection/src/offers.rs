//! The move lists that other drawings of a puzzle have, and which of them a level takes.

use std::sync::Arc;

use hashbrown::HashSet;
use sokoforge_engine::{Direction, Level, Move, Outcome, Replay, Score};
use sokoforge_format::{Entry, ListRecord, MoveList, Pack, parse_moves};
use sokoforge_solutions::Solutions;

use crate::carry::carry;

/// Of the solutions that none of their own drawing beats, so many of the best are tried on a level.
const MAX_PLAIN: usize = 32;

/// The move lists that are on offer for one puzzle.
#[derive(Default)]
pub struct Offers {
    /// Solutions with the usual label. A level takes those that are a gain.
    plain: Vec<Offer>,
    /// Solutions and games with a name of their own. A level takes all that it lacks.
    named: Vec<Offer>,
    /// Stale lists, and solutions that another beats.
    passed_over: Vec<Offer>,
    seen: HashSet<(Arc<Level>, ListRecord)>,
    /// Whether their own levels go, so that a list with notes counts as named.
    are_last: bool,
}

struct Offer {
    from: Arc<Level>,
    list: MoveList,
    record: ListRecord,
    /// `None` unless it solves its level.
    score: Option<Score>,
}

/// What a level gains.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Gift {
    /// The lists, turned to fit, each with its label and notes.
    pub lists: Vec<ListRecord>,
    /// The scores of those that solve it.
    pub scores: Vec<Score>,
}

impl Offers {
    /// Those of one level.
    pub fn of(pack: &Pack, entry: &Entry) -> Self {
        let mut offers = Self::default();
        offers.add_level(pack, entry);
        offers
    }

    /// None yet, for levels that are about to go.
    pub(crate) fn of_copies() -> Self {
        Self { are_last: true, ..Self::default() }
    }

    pub(crate) fn add_level(&mut self, pack: &Pack, entry: &Entry) {
        if entry.move_lists().is_empty() {
            return;
        }
        let Ok(level) = entry.certain_level().map(Arc::new) else { return };
        let records = pack.record(entry.index()).unwrap_or_default().move_lists;
        for (list, record) in entry.move_lists().iter().zip(records) {
            self.add(&level, list, record);
        }
    }

    pub(crate) fn add(&mut self, from: &Arc<Level>, list: &MoveList, record: ListRecord) {
        if !self.seen.insert((Arc::clone(from), record.clone())) {
            return;
        }
        let outcome = list.replay(from).map(|replay| (replay.outcome, replay.end.score()));
        let score =
            outcome.and_then(|(outcome, score)| (outcome == Outcome::Solved).then_some(score));
        let offer = Offer { from: Arc::clone(from), list: list.clone(), record, score };
        match outcome {
            Some((Outcome::Solved | Outcome::Unfinished, _))
                if self.are_last && list.has_notes() =>
            {
                self.named.push(offer)
            }
            Some((Outcome::Solved, _)) if !list.is_named() => self.add_plain(offer),
            Some((Outcome::Solved, _)) | None => self.named.push(offer),
            Some((Outcome::Unfinished, _)) if list.is_named() && !list.is_labelled_solution() => {
                self.named.push(offer);
            }
            _ => self.passed_over.push(offer),
        }
    }

    fn add_plain(&mut self, new: Offer) {
        let outdoes = |one: &Offer, other: &Offer| {
            one.score.zip(other.score).is_some_and(|(one, other)| one == other || one.beats(other))
                && one.from == other.from
        };
        if self.plain.iter().any(|old| outdoes(old, &new)) {
            return self.passed_over.push(new);
        }
        self.passed_over.extend(self.plain.extract_if(.., |old| outdoes(&new, old)));
        self.plain.insert(self.plain.partition_point(|old| old.score <= new.score), new);
        self.passed_over.extend(self.plain.drain(self.plain.len().min(MAX_PLAIN)..));
    }

    /// What a level that is the same puzzle takes: the solutions that neither one of its own nor
    /// another of them equals or beats, best first, and then the named lists that it lacks.
    /// `own` are the lists that it has by now.
    pub fn gift(&self, entry: &Entry, own: &[ListRecord]) -> Gift {
        let mut gift = Gift::default();
        let Ok(level) = entry.certain_level() else { return gift };
        let fitted = |offer: &Offer| offer.fitted(&level);
        let mut plain: Vec<_> = self.plain.iter().filter_map(fitted).collect();
        plain.sort_by_key(|(_, score)| *score);
        let moves = |(_, score): &(ListRecord, Option<Score>)| score.map(|score| score.moves);
        plain.dedup_by(|later, earlier| moves(later) >= moves(earlier));
        let identity =
            |list: &ListRecord| (spelling(list), self.are_last.then(|| list.remarks.clone()));
        let mut known: HashSet<_> = own.iter().map(identity).collect();
        let own: Vec<Vec<Direction>> =
            own.iter().filter_map(|it| parse_moves(&it.moves).ok()).collect();
        let mut stored = Solutions::default();
        for (index, steps) in own.iter().enumerate() {
            let replay = level.start().replay(steps.iter().copied());
            if replay.outcome == Outcome::Solved {
                stored.add_stored(index, replay.end.score());
            }
        }
        plain.retain(|(_, score)| score.is_some_and(|score| stored.is_news(score)));

        // A name says more than the usual label of the same moves.
        let named: Vec<_> = self.named.iter().filter_map(fitted).collect();
        let is_new = |(list, _): &(ListRecord, _)| known.insert(identity(list));
        let mut taken: Vec<_> = named.into_iter().chain(plain).filter(is_new).collect();
        taken.sort_by_key(|(_, score)| (score.is_none(), *score));
        for (list, score) in taken {
            gift.lists.push(list);
            gift.scores.extend(score);
        }
        gift
    }

    /// Names each list that says or does something that none of the `kept` ones does.
    pub(crate) fn left_out<'a>(&self, kept: impl Iterator<Item = &'a ListRecord>) -> Vec<String> {
        let words = |list: &ListRecord| list.name.replace(|it: char| it.is_ascii_digit(), "");
        let (mut names, mut notes, mut moves) = (HashSet::new(), HashSet::new(), HashSet::new());
        for list in kept {
            names.insert(words(list));
            notes.insert(&list.remarks);
            moves.insert(&list.moves);
        }
        let mut left = Vec::new();
        for Offer { list, record, score, .. } in
            self.plain.iter().chain(&self.named).chain(&self.passed_over)
        {
            let loses_text = (list.is_named() && !names.contains(&words(record)))
                || (list.has_notes() && !notes.contains(&record.remarks));
            let is_stale = score.is_none() && !list.is_named() && !moves.contains(&record.moves);
            if loses_text || is_stale {
                let why = if score.is_some() { "one as good is stored" } else { "it does not fit" };
                let said: Vec<&str> =
                    [&*record.name].into_iter().chain(record.remark_lines()).collect();
                left.push(format!("the move list \"{}\" is left out, as {why}", said.join("; ")));
            }
        }
        left
    }
}

impl Offer {
    /// The list as it is to stand in a level, and its score if it solves that.
    fn fitted(&self, to: &Level) -> Option<(ListRecord, Option<Score>)> {
        let Some(replay) = self.list.replay(&self.from) else {
            // Moves in reverse cannot be replayed to see that a turn fits.
            return (*self.from == *to).then(|| (self.record.clone(), None));
        };
        let moves = carry(&replay, &self.from, to).filter(|moves| !moves.is_empty())?;
        let score = self.score.map(|_| Score::of(&moves));
        let mut record = match score {
            Some(_) if self.record.name.is_empty() => ListRecord::solution(&moves),
            _ => ListRecord::labelled(&self.list.label_for(&moves), &moves),
        };
        record.remarks.clone_from(&self.record.remarks);
        if let Some(position) = self.saved_position(&replay, &moves) {
            record.moves.insert(position, '*');
        }
        Some((record, score))
    }

    /// How many of the carried moves come before its `*`. Only the walk at their start can differ.
    fn saved_position(&self, own: &Replay, carried: &[Move]) -> Option<usize> {
        let after = own.moves.len().checked_sub(self.list.expanded().find('*')?)?;
        Some(carried.len().saturating_sub(after))
    }
}

/// The same for the same steps, however they are written.
fn spelling(list: &ListRecord) -> String {
    let letters = |steps: Vec<Direction>| steps.into_iter().map(Direction::letter).collect();
    parse_moves(&list.moves).map_or_else(|_| list.moves.to_lowercase(), letters)
}
