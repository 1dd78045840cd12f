//! Giving levels the solutions that other packs have for the same puzzles.

use std::collections::{BTreeMap, HashSet};

use sokoforge_engine::{Move, Outcome, Replay, Score};
use sokoforge_format::{Entry, Pack, Refusal, TextEdit};
use sokoforge_lint::{Keeping, NotKept, Solutions, keep};

use crate::Catalogue;
use crate::carry::carry;

/// What [`merge_solutions`] has planned.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Merged {
    /// All of it. Empty if there is nothing new, or if it is refused.
    pub edit: TextEdit,
    /// How many solutions are new to the pack.
    pub solutions: usize,
    /// How many [games](new_games) are.
    pub games: usize,
    /// How many levels they are for.
    pub levels: usize,
    /// Why the pack cannot take them, if it cannot.
    pub refusal: Option<Refusal>,
}

/// Plans the edit that gives each level of a pack its [`new_solutions`] and [`new_games`] from the
/// offered levels.
pub fn merge_solutions(pack: &Pack, offered: &[Entry]) -> Merged {
    let catalogue = Catalogue::of(pack);
    let mut donors: BTreeMap<usize, Vec<&Entry>> = BTreeMap::new();
    for donor in offered.iter().filter(|donor| !donor.move_lists().is_empty()) {
        for &index in catalogue.same_puzzle(donor) {
            donors.entry(index).or_default().push(donor);
        }
    }
    let (mut merged, mut edits, mut games) = (Merged::default(), Vec::new(), Vec::new());
    for (index, donors) in donors {
        let Some(entry) = pack.entry(index) else { continue };
        let found = new_solutions(&entry, donors.iter().copied());
        let played = new_games(&entry, donors, &found);
        merged.solutions += found.len();
        merged.games += played.len();
        merged.levels += usize::from(!found.is_empty() || !played.is_empty());
        games.extend(played.into_iter().map(|game| (index, game)));
        if found.is_empty() {
            continue;
        }
        match keep(pack, &entry, &found, Keeping::default()) {
            Ok(kept) => edits.push(kept.edit),
            Err(NotKept::Refused(refusal)) => merged.refusal = Some(refusal),
            Err(_) => merged.refusal = Some(Refusal::WouldMisread),
        }
    }
    if merged.refusal.is_none() && merged.levels > 0 {
        match edited(pack, edits, games) {
            Ok(edited) => merged.edit = TextEdit::between(pack.text(), edited.text()),
            Err(refusal) => merged.refusal = Some(refusal),
        }
    }
    merged
}

/// A label, and moves.
type Game = (String, Vec<Move>);

fn edited(pack: &Pack, edits: Vec<TextEdit>, games: Vec<(usize, Game)>) -> Result<Pack, Refusal> {
    let (mut edited, count) = (pack.clone(), edits.len());
    if edited.apply_all(edits)? != count {
        return Err(Refusal::WouldMisread);
    }
    for (index, (label, moves)) in games {
        let entry = edited.entry(index).ok_or(Refusal::Missing("level"))?;
        edited.apply(&edited.add_moves(&entry, &label, &moves)?);
    }
    Ok(edited)
}

/// What people have played on the donors, turned to fit a level, each with its label: unfinished
/// attempts, and a tester's solutions however long they are. Those that the level has, or that are
/// among the `solutions` that it is about to get, are left out.
pub fn new_games<'a>(
    entry: &Entry,
    donors: impl IntoIterator<Item = &'a Entry>,
    solutions: &[Vec<Move>],
) -> Vec<(String, Vec<Move>)> {
    let Ok(level) = entry.certain_level() else { return Vec::new() };
    let stored = entry.move_lists().iter().map(|list| list.letters());
    let all = stored.chain(solutions.iter().map(|moves| Move::spell(moves)));
    let mut known: HashSet<String> = all.map(|letters| letters.to_lowercase()).collect();
    let mut games = Vec::new();
    for donor in donors {
        let Ok(from) = donor.certain_level() else { continue };
        for list in donor.move_lists() {
            let is_game = |replay: &Replay| match replay.outcome {
                Outcome::Solved => list.name().to_lowercase().contains("tester"),
                Outcome::Unfinished => !list.is_labelled_solution() && !list.name().is_empty(),
                _ => false,
            };
            if let Some(replay) = list.replay(&from).filter(is_game)
                && let Some(moves) = carry(&replay, &from, &level).filter(|it| !it.is_empty())
                && known.insert(Move::spell(&moves).to_lowercase())
            {
                games.push((list.name().into(), moves));
            }
        }
    }
    games
}

/// The solutions of the donors, turned to fit a level and replayed on it, that neither one of its
/// own nor another of them equals or beats. The one with the fewest pushes comes first.
pub fn new_solutions<'a>(
    entry: &Entry,
    donors: impl IntoIterator<Item = &'a Entry>,
) -> Vec<Vec<Move>> {
    let Ok(level) = entry.certain_level() else { return Vec::new() };
    let mut carried = Vec::new();
    for donor in donors {
        let Ok(from) = donor.certain_level() else { continue };
        let replays = donor.move_lists().iter().filter_map(|list| list.replay(&from));
        for replay in replays.filter(|replay| replay.outcome == Outcome::Solved) {
            carried.extend(carry(&replay, &from, &level));
        }
    }
    carried.sort_by_cached_key(|moves| Score::of(moves));
    carried.dedup_by(|later, earlier| later.len() >= earlier.len());
    let stored = Solutions::stored(entry, &level);
    carried.retain(|moves| stored.is_news(Score::of(moves)));
    carried
}

#[cfg(test)]
mod tests {
    use super::*;

    const OFFERED: &str = "######\n#.$ @#\n######\nSolution: lrlL\nSolution: lL\nSolution: r\n";

    fn merged(text: &str) -> (Merged, String) {
        let mut pack = Pack::parse(text);
        let merged = merge_solutions(&pack, &Pack::parse(OFFERED).entries().collect::<Vec<_>>());
        pack.apply(&merged.edit);
        (merged, pack.text().into())
    }

    #[test]
    fn every_copy_gets_the_best_that_works_and_only_once() {
        let (first, text) = merged("######\n#@ $.#\n######\n\n######\n# @$.#\n######\n");
        assert_eq!((first.solutions, first.levels), (2, 2));
        assert_eq!(
            text,
            "######\n#@ $.#\n######\n\nSolution 2/1\nrR\n\n######\n# @$.#\n######\n\nSolution 1/1\nR\n"
        );
        assert_eq!(merged(&text).0, Merged::default());
    }

    #[test]
    fn a_testers_games_come_turned_to_fit_and_only_once() {
        let played =
            "######\n#.$ @#\n######\n\nSolved by a tester\nlrlL\n\nUnfinished attempt\nl\n";
        let offered: Vec<Entry> = Pack::parse(played).entries().collect();
        let mut pack = Pack::parse("######\n#@ $.#\n######\n\nSolution 2/1\nrR\n");
        let merged = merge_solutions(&pack, &offered);
        pack.apply(&merged.edit);
        assert_eq!((merged.solutions, merged.games, merged.levels), (0, 2, 1));
        assert!(pack.text().ends_with("rR\n\nSolved by a tester\nrlrR\n\nUnfinished attempt\nr\n"));
        assert_eq!(merge_solutions(&pack, &offered), Merged::default());
    }

    #[test]
    fn slc_says_that_it_cannot_hold_them() {
        let text = "<SokobanLevels><LevelCollection><Level Id=\"1\"><L>######</L><L>#@ $.#</L>\
            <L>######</L></Level></LevelCollection></SokobanLevels>";
        let (merged, after) = merged(text);
        assert!(matches!(merged.refusal, Some(Refusal::NeedsSok { .. })));
        assert_eq!((merged.solutions, after.as_str()), (1, text));
    }
}
