//! Finding a puzzle in a pack.

use hashbrown::HashMap;
use sokoforge_engine::Fingerprint;
use sokoforge_format::{Entry, Pack};

/// The levels of one pack, by the puzzle that each is. Those that cannot be played are left out.
#[derive(Clone, Debug, Default)]
pub struct Catalogue {
    levels: HashMap<Fingerprint, Vec<usize>>,
}

impl Catalogue {
    /// Reads every level of a pack.
    pub fn of(pack: &Pack) -> Self {
        let mut catalogue = Self::default();
        for entry in pack.entries() {
            catalogue.add(entry.index(), &entry);
        }
        catalogue
    }

    /// Enters a level of any pack under an index. Returns the first that the same puzzle had before.
    pub fn add(&mut self, index: usize, entry: &Entry) -> Option<usize> {
        let indexes = self.levels.entry(puzzle_of(entry)?).or_default();
        let first = indexes.first().copied();
        indexes.push(index);
        first
    }

    /// The indexes of the levels that are the same puzzle as a level of any pack, also if that is
    /// turned, mirrored or redecorated.
    pub fn same_puzzle(&self, entry: &Entry) -> &[usize] {
        puzzle_of(entry).and_then(|puzzle| self.levels.get(&puzzle)).map_or(&[], Vec::as_slice)
    }
}

/// The puzzle that a level is. A board with a typo may not show what was meant, so it is none yet.
///
/// ```
/// use sokoforge_collection::puzzle_of;
/// use sokoforge_format::Pack;
///
/// let pack = Pack::parse("#####\n#@$.#\n#####\n\n#####\n#.$@#\n#####\n");
/// let puzzles: Vec<_> = pack.entries().filter_map(|entry| puzzle_of(&entry)).collect();
/// assert!(puzzles[0] == puzzles[1]);
/// ```
pub fn puzzle_of(entry: &Entry) -> Option<Fingerprint> {
    Some(Fingerprint::of(&entry.certain_level().ok()?))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_turned_and_redecorated_level_is_found_and_another_is_not() {
        let catalogue = Catalogue::of(&Pack::parse("#####\n#@*.#\n#####\n\n#####\n#@$.#\n#####\n"));
        let others = Pack::parse("####*\n#.###\n#$#\n#@#\n###\n\n######\n#@$ .#\n######\n");
        let found: Vec<&[usize]> = others.entries().map(|it| catalogue.same_puzzle(&it)).collect();
        assert_eq!(found, [&[1][..], &[]]);
    }
}
