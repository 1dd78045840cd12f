//! Giving levels the move lists that other packs have for the same puzzles.

use std::sync::Arc;

use hashbrown::{HashMap, HashSet};
use sokoforge_engine::{Fingerprint, Level};
use sokoforge_format::{ListChange, ListRecord, Pack, Pick, Refusal, TextEdit};

use crate::{Gift, Offers, puzzle_of};

/// Levels to take move lists from.
pub struct Donor<'a> {
    /// What warnings call their pack.
    pub name: &'a str,
    /// The pack. One without levels gives its bare moves.
    pub pack: &'a Pack,
    /// Their indexes.
    pub indexes: Vec<usize>,
}

/// What donors have for the puzzles of some packs.
struct Merger {
    offers: HashMap<Fingerprint, Offers>,
    unmatched: Vec<String>,
}

/// What [`merge_solutions`] has planned.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Merged {
    /// All of it. Empty if there is nothing new.
    pub edit: TextEdit,
    /// How many solutions are new to the pack.
    pub solutions: usize,
    /// How many unfinished games are.
    pub games: usize,
    /// How many levels they are for.
    pub levels: usize,
    /// What matched nothing, or was left out.
    pub warnings: Vec<String>,
}

impl<'a> Donor<'a> {
    /// All the levels of a pack.
    pub fn whole(name: &'a str, pack: &'a Pack) -> Self {
        Self { name, pack, indexes: (0..pack.len()).collect() }
    }
}

impl Merger {
    /// Finds the puzzles that donors have in common with the `targets`.
    fn new(donors: &[Donor<'_>], targets: &[&Pack]) -> Self {
        let levels = || targets.iter().flat_map(|pack| pack.entries());
        let puzzles: HashSet<Fingerprint> = levels().filter_map(|it| puzzle_of(&it)).collect();
        let mut merger = Self { offers: HashMap::new(), unmatched: Vec::new() };
        let mut playable: Vec<Arc<Level>> = Vec::new();
        if donors.iter().any(|donor| donor.pack.is_empty()) {
            playable.extend(levels().filter_map(|it| it.certain_level().ok().map(Arc::new)));
        }
        for donor @ Donor { name, pack, indexes } in donors {
            if pack.is_empty() {
                merger.add_bare_moves(donor, &playable);
            }
            let entries = indexes.iter().filter_map(|&index| pack.entry(index));
            for entry in entries.filter(|entry| !entry.move_lists().is_empty()) {
                match puzzle_of(&entry).filter(|puzzle| puzzles.contains(puzzle)) {
                    Some(puzzle) => {
                        merger.offers.entry(puzzle).or_default().add_level(pack, &entry)
                    }
                    None => merger.unmatched.push(format!(
                        "{name}: {} matches no level, so its moves are left out",
                        entry.name()
                    )),
                }
            }
        }
        merger
    }

    /// Each list goes to the level in its own place if it solves that, and else to all that it solves.
    fn add_bare_moves(&mut self, Donor { name, pack, .. }: &Donor<'_>, levels: &[Arc<Level>]) {
        let readings = [true, false].map(|is_wrapped| {
            let lists = pack.loose_lists(is_wrapped).into_iter().enumerate();
            let with_levels = lists.map(|(place, (list, record))| {
                let solves = |level: &&Arc<Level>| list.solves(level).is_some();
                let solved: Vec<_> = match levels.get(place).filter(solves) {
                    Some(level) => vec![level],
                    None => levels.iter().filter(solves).collect(),
                };
                (list, record, solved)
            });
            with_levels.collect::<Vec<_>>()
        });
        let fitting =
            |lists: &Vec<(_, _, Vec<_>)>| lists.iter().filter(|it| !it.2.is_empty()).count();
        let lists = readings.into_iter().rev().max_by_key(fitting).unwrap_or_default();
        if lists.is_empty() {
            self.unmatched.push(format!("{name}: the file has no level and no moves"));
        }
        for (number, (list, record, solved)) in (1..).zip(lists) {
            if solved.is_empty() {
                let label = if list.name().is_empty() {
                    String::new()
                } else {
                    format!(" \"{}\"", list.name())
                };
                self.unmatched.push(format!("{name}: move list {number}{label} solves no level"));
            }
            for level in solved {
                let offers = self.offers.entry(Fingerprint::of(level)).or_default();
                offers.add(level, &list, record.clone());
            }
        }
    }
}

/// What each pick gains from the donors, and warnings of what matches no level of the `targets` or is
/// left out.
pub fn gifts(
    picks: &[Pick<'_>],
    donors: &[Donor<'_>],
    targets: &[&Pack],
) -> (Vec<Gift>, Vec<String>) {
    let Merger { offers, unmatched: mut warnings } = Merger::new(donors, targets);
    // The first level of each puzzle, and the lists of them all.
    let mut kept: HashMap<Fingerprint, (usize, String, Vec<ListRecord>)> = HashMap::new();
    let mut gifts = vec![Gift::default(); picks.len()];
    for ((place, pick), gift) in picks.iter().enumerate().zip(&mut gifts) {
        let Some(entry) = pick.pack.entry(pick.index) else { continue };
        let Some((&puzzle, offers)) = puzzle_of(&entry).and_then(|it| offers.get_key_value(&it))
        else {
            continue;
        };
        let own = pick.record().move_lists;
        *gift = offers.gift(&entry, &own);
        let (.., lists) = kept.entry(puzzle).or_insert_with(|| (place, entry.name(), Vec::new()));
        lists.extend(own.into_iter().chain(gift.lists.iter().cloned()));
    }
    let mut kept: Vec<_> = kept.into_iter().collect();
    kept.sort_unstable_by_key(|(_, (place, ..))| *place);
    for (puzzle, (_, level, lists)) in kept {
        let left = offers[&puzzle].left_out(lists.iter());
        warnings.extend(left.into_iter().map(|left| format!("{level}: {left}")));
    }
    (gifts, warnings)
}

/// Plans the edit that gives each level of a pack its [`Gift`] from the donors.
pub fn merge_solutions(pack: &Pack, donors: &[Donor<'_>]) -> Result<Merged, Refusal> {
    let picks: Vec<Pick<'_>> = (0..pack.len()).map(|index| Pick::new(pack, index)).collect();
    let (gifts, warnings) = gifts(&picks, donors, &[pack]);
    let (mut merged, mut edits) = (Merged { warnings, ..Merged::default() }, Vec::new());
    for (entry, gift) in pack.entries().zip(gifts).filter(|(_, gift)| !gift.lists.is_empty()) {
        merged.solutions += gift.scores.len();
        merged.games += gift.lists.len() - gift.scores.len();
        merged.levels += 1;
        let changes: Vec<ListChange<'_>> = gift.lists.iter().map(ListChange::Add).collect();
        edits.push(pack.change_lists(&entry, &changes)?);
    }
    let mut edited = pack.clone();
    if edited.apply_all(edits)? != merged.levels {
        return Err(Refusal::WouldMisread);
    }
    if merged.levels > 0 {
        merged.edit = TextEdit::between(pack.text(), edited.text());
    }
    Ok(merged)
}

#[cfg(test)]
mod tests {
    use super::*;

    const LEVEL: &str = "######\n#@ $.#\n######\n";
    const MIRRORED: &str = "######\n#.$ @#\n######\n";

    fn merged(text: &str, offered: &str) -> (Merged, String) {
        let (mut pack, offered) = (Pack::parse(text), Pack::parse(offered));
        let merged = merge_solutions(&pack, &[Donor::whole("other", &offered)]).unwrap();
        pack.apply(&merged.edit);
        (merged, pack.text().into())
    }

    #[test]
    fn every_copy_gets_the_best_that_works_and_only_once() {
        let offered = format!("{MIRRORED}Solution: lrlL\nSolution 2/1: lL\n");
        let (first, text) = merged(&format!("{LEVEL}\n######\n# @$.#\n######\n"), &offered);
        assert_eq!((first.solutions, first.levels), (2, 2));
        assert_eq!(
            text,
            format!("{LEVEL}\nSolution 2/1\nrR\n\n######\n# @$.#\n######\n\nSolution 1/1\nR\n")
        );
        assert_eq!(merged(&text, &offered).0, Merged::default());
    }

    #[test]
    fn named_lists_come_turned_to_fit_with_their_notes_and_only_once() {
        let played = format!(
            "{MIRRORED}\nSolved by a tester\nlrlL\nDate: today\n\nUnfinished attempt\nl*r\n"
        );
        let (first, text) = merged(&format!("{LEVEL}\nSolution 2/1\nrR\n"), &played);
        assert_eq!((first.solutions, first.games, first.levels), (1, 1, 1));
        assert!(
            text.ends_with(
                "\nSolved by a tester\nrlrR\n\nDate: today\n\nUnfinished attempt\nr*l\n"
            )
        );
        assert_eq!(merged(&text, &played).0, Merged::default());
    }

    #[test]
    fn what_is_not_taken_is_named() {
        let offered = format!(
            "{MIRRORED}\nSolution\nlrlL\nSolver: Bob\n\nSolution\nr\n\n; Old\n#####\n#@$.#\n#####\nSolution: R\n"
        );
        assert_eq!(
            merged(&format!("{LEVEL}Solution: rR\n"), &offered).0.warnings,
            [
                "other: level 2 \"Old\" matches no level, so its moves are left out",
                "level 1: the move list \"Solution; Solver: Bob\" is left out, as one as good is stored",
                "level 1: the move list \"Solution\" is left out, as it does not fit",
            ]
        );
    }

    #[test]
    fn bare_moves_go_to_the_levels_that_they_solve() {
        for moves in
            ["lL\nrR\nuu\n", "Solution: lL\n\nSolution\nr\nR\n\nuu", "1: l\nL\n2: rR\n3: uu"]
        {
            let (found, text) = merged(&format!("{LEVEL}\n#######\n#.$ @ #\n#######\n"), moves);
            assert_eq!((found.solutions, found.warnings.len()), (2, 1), "{text}");
            let lists: Vec<_> =
                Pack::parse(text).entries().map(|it| it.move_lists()[0].letters()).collect();
            assert_eq!(lists, ["rR", "lL"]);
        }
    }

    #[test]
    fn slc_says_that_it_cannot_hold_them() {
        let slc = Pack::parse(
            "<SokobanLevels><LevelCollection><Level Id=\"1\"><L>######</L><L>#@ $.#</L>\
            <L>######</L></Level></LevelCollection></SokobanLevels>",
        );
        let merged = merge_solutions(&slc, &[Donor::whole("", &Pack::parse("rR"))]);
        assert!(matches!(merged, Err(Refusal::NeedsSok { .. })));
    }
}
