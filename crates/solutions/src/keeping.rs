//! Which found solutions a level stores, and which of its lists go for them.

use sokoforge_engine::{Level, Move, Score};
use sokoforge_format::{
    Entry, ListChange, ListRecord, MoveList, Pack, Refusal, TextEdit, Unplayable,
};

/// What [`keep`] may do besides adding solutions. By default, nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Keeping {
    /// Whether to delete the solutions that are stale or beaten. Saved games stay, as do lists
    /// with a name of their own, and everything in a level that has no working solution.
    pub prune: bool,
}

/// The change that [`keep`] has planned.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Kept {
    /// All of it. Empty if there is nothing to do.
    pub edit: TextEdit,
    /// The scores of the solutions that it stores, with the fewest pushes first.
    pub stored: Vec<Score>,
    /// How many it prunes.
    pub pruned: usize,
}

/// Why [`keep`] changes nothing.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum NotKept {
    /// The pack cannot take the change.
    #[error(transparent)]
    Refused(#[from] Refusal),
    /// The level cannot be played, so nothing is known to solve it.
    #[error(transparent)]
    Unplayable(#[from] Unplayable),
    /// Some of the moves that were given do not solve the level.
    #[error("the moves do not solve the level")]
    NoSolution,
}

/// Plans the edit that keeps found solutions in a level, whole or not at all. Each is stored unless
/// another, stored or found, equals or beats it: so the one with the fewest pushes and the one with
/// the fewest moves both stay.
///
/// ```
/// use sokoforge_engine::Direction::Right;
/// use sokoforge_format::Pack;
/// use sokoforge_solutions::{Keeping, keep};
///
/// let mut pack = Pack::parse("######\n# @$.#\n######\n\nSolution 3/1\nlrR\n");
/// let entry = pack.entry(0).ok_or("no level")?;
/// let found = entry.level()?.start().replay([Right]).moves;
/// let kept = keep(&pack, &entry, &[found], Keeping { prune: true })?;
/// pack.apply(&kept.edit);
/// assert_eq!(pack.text(), "######\n# @$.#\n######\n\nSolution 1/1\nR\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn keep(
    pack: &Pack,
    entry: &Entry,
    found: &[Vec<Move>],
    keeping: Keeping,
) -> Result<Kept, NotKept> {
    let level = entry.certain_level()?;
    let lists = entry.move_lists();
    let (scores, news) = weigh(&level, lists, found)?;
    let stored: Vec<Score> = news.iter().map(|one| one.score).collect();
    let added: Vec<ListRecord> = news.iter().map(|one| ListRecord::solution(&one.moves)).collect();
    let mut changes: Vec<_> = added.iter().map(ListChange::Add).collect();
    let mut pruned = if keeping.prune { outdone(lists, &scores, &stored) } else { Vec::new() };
    pruned.retain(|&index| is_disposable(pack, entry, &lists[index]));
    changes.extend(pruned.iter().map(|&index| ListChange::Remove(index)));
    Ok(Kept { edit: pack.change_lists(entry, &changes)?, stored, pruned: pruned.len() })
}

/// Plans the edit that makes found solutions the solver's best. Each is stored unless another equals
/// or beats it. Of the stored lists only the solver's go, once they are stale or beaten.
pub fn keep_best(pack: &Pack, entry: &Entry, found: &[Vec<Move>]) -> Result<Kept, NotKept> {
    let (level, lists) = (entry.certain_level()?, entry.move_lists());
    let (scores, news) = weigh(&level, lists, found)?;
    let stored: Vec<Score> = news.iter().map(|one| one.score).collect();
    let mut pruned = outdone(lists, &scores, &stored);
    pruned.retain(|&index| lists[index].is_solvers() && is_disposable(pack, entry, &lists[index]));
    // One that takes the place of another keeps any notes under that.
    let (replacing, added) = news.split_at(news.len().min(pruned.len()));
    let added: Vec<ListRecord> = added.iter().map(|one| ListRecord::solvers(&one.moves)).collect();
    let change = |(turn, &index): (usize, &usize)| match replacing.get(turn) {
        Some(one) => ListChange::Replace(index, &one.moves),
        None => ListChange::Remove(index),
    };
    let changes: Vec<_> =
        pruned.iter().enumerate().map(change).chain(added.iter().map(ListChange::Add)).collect();
    Ok(Kept { edit: pack.change_lists(entry, &changes)?, stored, pruned: pruned.len() })
}

/// Whether a list is a solution that may go unasked once it is stale or beaten. One with a typo may be
/// the level's best when that is mended.
pub fn is_disposable(pack: &Pack, entry: &Entry, list: &MoveList) -> bool {
    is_solution(list)
        && !list.is_named()
        && list.typo(pack.text()).is_none()
        && !entry.shares_notes_with(list)
}

/// A solution as the engine has played it.
struct Found {
    moves: Vec<Move>,
    score: Score,
}

/// The score of each list that works, and the found solutions that no other equals or beats, with the
/// fewest pushes first.
fn weigh(
    level: &Level,
    lists: &[MoveList],
    found: &[Vec<Move>],
) -> Result<(Vec<Option<Score>>, Vec<Found>), NotKept> {
    let scores: Vec<Option<Score>> = lists.iter().map(|list| list.solves(level)).collect();
    let mut played = Vec::new();
    for moves in found {
        let moves = level.start().solved_by(moves).ok_or(NotKept::NoSolution)?;
        played.push(Found { score: Score::of(&moves), moves });
    }
    played.sort_by_key(|one| (one.score.pushes, one.score.moves));
    played.dedup_by(|later, earlier| later.score.moves >= earlier.score.moves);
    played.retain(|one| {
        scores.iter().flatten().all(|&old| old != one.score && !old.beats(one.score))
    });
    Ok((scores, played))
}

/// The indices of the solutions that are stale or beaten, once those with the scores `new` are stored.
fn outdone(lists: &[MoveList], scores: &[Option<Score>], new: &[Score]) -> Vec<usize> {
    // A saved game is no reason to delete a solution: the next one may be saved over it.
    let mut working = new.to_vec();
    for (list, score) in lists.iter().zip(scores) {
        if is_solution(list) || list.name().is_empty() {
            working.extend(*score);
        }
    }
    working.sort_by_key(|score| (score.pushes, score.moves));
    working.dedup_by(|later, earlier| later.moves >= earlier.moves);
    let is_outdone = |index: &usize| {
        let beats_it = |other: &Score| scores[*index].is_none_or(|score| other.beats(score));
        is_solution(&lists[*index]) && working.iter().any(beats_it)
    };
    (0..lists.len()).filter(is_outdone).collect()
}

/// Whether a list claims to solve its level when it is played forwards.
fn is_solution(list: &MoveList) -> bool {
    list.is_labelled_solution() && !list.is_reverse()
}

#[cfg(test)]
mod tests {
    use sokoforge_format::parse_moves;

    use super::*;

    const BOARD: &str = "#######\n#     #\n#@$.  #\n#     #\n#######\n";
    /// Solutions of `BOARD`, of which neither beats the other.
    const FEW_PUSHES: &str = "ududududR";
    const FEW_MOVES: &str = "RRurrdL";

    /// The lists of the level afterwards. The levels around it must keep their text.
    fn kept(lists: &str, found: &[&str], keeping: Keeping) -> Result<String, NotKept> {
        let neighbour = "#####\n#@$.#\n#####\n\nSolution\nuu\n";
        let (head, tail) = (format!("{neighbour}\n{BOARD}"), format!("\n{neighbour}"));
        let mut pack = Pack::parse(format!("{head}{lists}{tail}"));
        let entry = pack.entry(1).unwrap();
        let start = entry.level().unwrap().start();
        let play = |letters: &&str| start.clone().replay(parse_moves(letters).unwrap()).moves;
        let kept = keep(&pack, &entry, &found.iter().map(play).collect::<Vec<_>>(), keeping)?;
        pack.apply(&kept.edit);
        let after = pack.entry(1).unwrap();
        assert_eq!(
            after.move_lists().len() + kept.pruned,
            entry.move_lists().len() + kept.stored.len()
        );
        assert!(pack.text().starts_with(&head) && pack.text().ends_with(&tail), "{}", pack.text());
        let lists = after.move_lists().iter();
        let lists: Vec<_> =
            lists.map(|list| format!("{}={}", list.name(), list.letters())).collect();
        Ok(lists.join(", "))
    }

    fn pruned(lists: &str, found: &[&str]) -> String {
        kept(lists, found, Keeping { prune: true }).unwrap()
    }

    #[test]
    fn only_news_is_stored() {
        let add = |lists, found| kept(lists, found, Keeping::default()).unwrap();
        assert_eq!(add("Solution: udR\n", &["duR"]), "Solution=udR");
        assert_eq!(add("Solution: udR\n", &[FEW_MOVES]), "Solution=udR");
        assert_eq!(add("Solution: udR\n", &["R"]), "Solution=udR, Solution 1/1=R");
        assert_eq!(add("", &["udR", "R", "R"]), "Solution 1/1=R");
    }

    #[test]
    fn the_fewest_pushes_and_the_fewest_moves_both_stay() {
        let both = format!("Solution 9/1={FEW_PUSHES}, Solution 7/3={FEW_MOVES}");
        assert_eq!(pruned("", &[FEW_MOVES, FEW_PUSHES]), both);
        assert_eq!(pruned(&format!("\nSolution 9/1\n{FEW_PUSHES}\n"), &[FEW_MOVES]), both);
    }

    #[test]
    fn pruning_takes_the_stale_and_the_beaten_and_leaves_saved_games() {
        let lists = "\nSolution\nl\n\nSaveGame\nududR\n\nSolution 3/1\nudR\n\nSnapshot\nu\n\n\
            Solution\n[]L\n\nSolution\nuuu\n";
        let stay = "SaveGame=ududR, Snapshot=u, Solution=[]L";
        assert_eq!(pruned(lists, &["R"]), format!("{stay}, Solution 1/1=R"));
        assert_eq!(
            pruned(lists, &[]),
            "SaveGame=ududR, Solution 3/1=udR, Snapshot=u, Solution=[]L"
        );
        assert_eq!(pruned("Solution: udR\nSolution: duR\n", &[]), "Solution=udR, Solution=duR");
    }

    #[test]
    fn a_solution_with_a_typo_is_not_pruned() {
        assert_eq!(pruned("Solution: udxR\nSolution: R\n", &[]).matches("Solution=").count(), 2);
    }

    #[test]
    fn notes_that_may_be_the_levels_are_not_pruned() {
        let with = |notes: &str| pruned(&format!("\nSolution\nudR\n{notes}"), &["R"]);
        assert_eq!(with("Title: Mine\nAuthor: Me\n"), "Solution=udR, Solution 1/1=R");
        assert_eq!(with("Solver: another\n"), "Solution 1/1=R");
    }

    #[test]
    fn a_list_with_a_name_of_its_own_stays() {
        for name in ["Intended solution", "Solution by Ann", "Solution 3/1 (Ann)", "My solution"] {
            let lists = format!("\n{name}\nudR\n");
            assert_eq!(pruned(&lists, &["R"]), format!("{name}=udR, Solution 1/1=R"));
        }
        for name in ["Best Solution 3/1", "Solution 3/1 (YASS 2.86 Optimizer)", "Solution/Moves"] {
            assert_eq!(pruned(&format!("\n{name}\nudR\n"), &["R"]), "Solution 1/1=R");
        }
    }

    #[test]
    fn nothing_is_pruned_without_a_working_solution() {
        assert_eq!(pruned("Solution: l\nSolution: u\n", &[]), "Solution=l, Solution=u");
        assert_eq!(pruned("\nSolution\nudR\n\nSaveGame\nR\n", &[]), "Solution=udR, SaveGame=R");
    }

    #[test]
    fn moves_that_do_not_solve_change_nothing() {
        let keeping = Keeping { prune: true };
        assert_eq!(kept("Solution: l\n", &["R", "RR"], keeping), Err(NotKept::NoSolution));
    }
}
