//! Which level of the new pack is which of the old one.
//!
//! The surest signs go first, and each looks only at the levels that are left: the same text, the
//! same board, the same puzzle, a board that is much alike, and the same title.

use std::collections::VecDeque;
use std::hash::Hash;

use hashbrown::HashMap;
use sokoforge_engine::{Comparison, Draft};
use sokoforge_format::Pack;

use super::content::Content;

/// The boards that are laid over each other in all. Where many levels are left, each is compared
/// only with those nearest its place.
const MAX_COMPARISONS: usize = 10_000;
/// So many squares may differ between two states of even the smallest level.
const FEW_SQUARES: usize = 2;
/// Of a level's squares in play, one in so many may differ.
const SQUARES_FOR_EACH_DIFFERENCE: usize = 4;

pub(super) struct Matching {
    pub(super) old_of_new: Vec<Option<usize>>,
    /// For each new level, whether it was matched without being read.
    pub(super) has_same_text: Vec<bool>,
    new_of_old: Vec<Option<usize>>,
}

type Contents = HashMap<usize, Content>;

/// For each level of a pack, the index that it has in an earlier state of the pack.
pub fn origins(old: &Pack, new: &Pack) -> Vec<Option<usize>> {
    Matching::of(old, new).old_of_new
}

impl Matching {
    pub(super) fn of(old: &Pack, new: &Pack) -> Self {
        let mut matching = Self {
            old_of_new: vec![None; new.len()],
            has_same_text: Vec::new(),
            new_of_old: vec![None; old.len()],
        };
        if old.syntax() == new.syntax() && old.header().gives_the_same_as(new.header()) {
            matching.pair_equal(|index| text(old, index), |index| text(new, index));
        }
        matching.has_same_text = matching.old_of_new.iter().map(Option::is_some).collect();

        let read = |pack, left: Vec<usize>| -> Contents {
            left.into_iter().map(|index| (index, Content::of(pack, index))).collect()
        };
        let contents = [read(old, matching.unmatched_old()), read(new, matching.unmatched_new())];
        matching.pair_by(&contents, |level| Some((&level.board, level.name()?)));
        matching.pair_by(&contents, |level| Some(&level.board));
        matching.pair_by(&contents, |level| Some((level.puzzle?, level.name()?)));
        matching.pair_by(&contents, |level| level.puzzle);
        matching.pair_alike(&contents);
        matching.pair_by(&contents, Content::name);
        matching
    }

    pub(super) fn unmatched_old(&self) -> Vec<usize> {
        unmatched(&self.new_of_old)
    }

    fn unmatched_new(&self) -> Vec<usize> {
        unmatched(&self.old_of_new)
    }

    /// For each new level, whether it is one of the most that keep their order.
    pub(super) fn in_place(&self) -> Vec<bool> {
        // For each length, the run of that length that ends on the earliest old level.
        let mut ends: Vec<usize> = Vec::new();
        let mut before = vec![None; self.old_of_new.len()];
        for (new, old) in self.old_of_new.iter().enumerate().filter(|(_, old)| old.is_some()) {
            let length = ends.partition_point(|&end| self.old_of_new[end] < *old);
            before[new] = length.checked_sub(1).map(|shorter| ends[shorter]);
            match ends.get_mut(length) {
                Some(end) => *end = new,
                None => ends.push(new),
            }
        }
        let mut is_in_place = vec![false; self.old_of_new.len()];
        for new in std::iter::successors(ends.last().copied(), |&new| before[new]) {
            is_in_place[new] = true;
        }
        is_in_place
    }

    fn pair(&mut self, old: usize, new: usize) {
        (self.new_of_old[old], self.old_of_new[new]) = (Some(new), Some(old));
    }

    fn pair_by<'a, K: Hash + Eq>(
        &mut self,
        [old, new]: &'a [Contents; 2],
        key: impl Fn(&'a Content) -> Option<K>,
    ) {
        self.pair_equal(|index| key(old.get(&index)?), |index| key(new.get(&index)?));
    }

    /// Keys that each pack has once go first. They show which of several equal levels is which.
    fn pair_equal<K: Hash + Eq>(
        &mut self,
        old_key: impl Fn(usize) -> Option<K>,
        new_key: impl Fn(usize) -> Option<K>,
    ) {
        let (old_left, new_left) = (self.unmatched_old(), self.unmatched_new());
        let mut holders: HashMap<K, [(usize, usize); 2]> = HashMap::with_capacity(old_left.len());
        for (key, index) in old_left.into_iter().filter_map(|it| Some((old_key(it)?, it))) {
            let [(count, last), _] = holders.entry(key).or_default();
            (*count, *last) = (*count + 1, index);
        }
        for index in new_left {
            if let Some([_, (count, last)]) = new_key(index).and_then(|key| holders.get_mut(&key)) {
                (*count, *last) = (*count + 1, index);
            }
        }
        for holder in holders.into_values() {
            if let [(1, old), (1, new)] = holder {
                self.pair(old, new);
            }
        }
        let [old_gaps, new_gaps] = self.gaps();
        self.pair_in_turn(
            |index| Some((old_gaps[index], old_key(index)?)),
            |index| Some((new_gaps[index], new_key(index)?)),
        );
        self.pair_in_turn(old_key, new_key);
    }

    fn pair_in_turn<K: Hash + Eq>(
        &mut self,
        old_key: impl Fn(usize) -> Option<K>,
        new_key: impl Fn(usize) -> Option<K>,
    ) {
        let mut waiting: HashMap<K, VecDeque<usize>> = HashMap::new();
        for index in self.unmatched_old() {
            if let Some(key) = old_key(index) {
                waiting.entry(key).or_default().push_back(index);
            }
        }
        for index in self.unmatched_new() {
            if let Some(old) = new_key(index).and_then(|key| waiting.get_mut(&key)?.pop_front()) {
                self.pair(old, index);
            }
        }
    }

    /// For each old and each new level, the new index of the last level in place up to it.
    fn gaps(&self) -> [Vec<Option<usize>>; 2] {
        let is_in_place = self.in_place();
        let carry_on = |last: &mut Option<usize>, new: Option<usize>| {
            *last = new.filter(|&new| is_in_place[new]).or(*last);
            Some(*last)
        };
        let old = self.new_of_old.iter().copied().scan(None, carry_on).collect();
        [old, (0..is_in_place.len()).map(Some).scan(None, carry_on).collect()]
    }

    fn pair_alike(&mut self, [olds, news]: &[Contents; 2]) {
        let (old_left, new_left) = (self.unmatched_old(), self.unmatched_new());
        let [old_gaps, new_gaps] = self.gaps();
        let reach = MAX_COMPARISONS / (2 * old_left.len()).max(1);
        let mut candidates = Vec::new();
        for old in old_left {
            let (level, gap) = (&olds[&old], old_gaps[old]);
            let anchor = gap.and_then(|new| Some((self.old_of_new[new]?, new)));
            let place = anchor.map_or(old, |(before, new)| new + old - before);
            let nearest = new_left.partition_point(|&new| new < place);
            let near = nearest.saturating_sub(reach)..new_left.len().min(nearest + reach + 1);
            let usual = usual_differences(&level.board);
            for &new in &new_left[near] {
                let other = &news[&new];
                let has_same_title = level.title.is_some() && level.has_title_of(other);
                // In the same place and under the same title, a board may have changed more.
                let most = if has_same_title && new_gaps[new] == gap { 2 * usual } else { usual };
                if let Some(count) = differences_within(most, &level.board, &other.board) {
                    let has_same_name = level.name().is_some() && level.name() == other.name();
                    candidates.push(((!has_same_name, count, new.abs_diff(place)), old, new));
                }
            }
        }
        candidates.sort_unstable();
        for (_, old, new) in candidates {
            if self.new_of_old[old].is_none() && self.old_of_new[new].is_none() {
                self.pair(old, new);
            }
        }
    }
}

/// Whether a board is an edit of an old one, given that their levels have the same title.
pub fn is_edit_of(old: &Draft, new: &Draft) -> bool {
    differences_within(2 * usual_differences(old), old, new).is_some()
}

fn usual_differences(board: &Draft) -> usize {
    FEW_SQUARES + board.inside().len() / SQUARES_FOR_EACH_DIFFERENCE
}

fn differences_within(most: usize, old: &Draft, new: &Draft) -> Option<usize> {
    let drawn = |board: &Draft| board.count(|tile| tile != Default::default());
    if drawn(old).abs_diff(drawn(new)) > most {
        return None;
    }
    Some(Comparison::turned(old, new).count).filter(|&count| count <= most)
}

fn text(pack: &Pack, index: usize) -> Option<&str> {
    Some(pack.text()[pack.span(index)?.range()].trim_end())
}

fn unmatched(partners: &[Option<usize>]) -> Vec<usize> {
    (0..partners.len()).filter(|&index| partners[index].is_none()).collect()
}
