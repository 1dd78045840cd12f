//! What people met on each level, as far as that needs no search.

use std::sync::Arc;

use sokoforge_engine::{Claim, Level, Move, Score, counted};
use sokoforge_format::{Entry, ListRecord, Pack};
use sokoforge_ideas::{Trick, key_events};
use sokoforge_solutions::Solutions;

use crate::losses::median;
use crate::{Played, Results};

/// A level stands out if it took so many times as long as the next, and so many seconds more.
const SLOWER_BY: (u64, u64) = (3, 30);

/// A pack's levels, and what testers did on them.
#[derive(Clone, Debug, Default)]
pub struct Report {
    /// What each tester is called. No two are alike.
    pub testers: Vec<String>,
    /// One for each level of the pack.
    pub levels: Vec<LevelReport>,
    /// A sentence for each level that was played and is not in the pack.
    pub strays: Vec<String>,
}

/// One level of the pack.
#[derive(Clone, Debug)]
pub struct LevelReport {
    /// Those that were played. The level as it is now comes first.
    pub boards: Vec<Board>,
    /// The score of its best stored solution.
    pub par: Option<Score>,
    /// Solutions that avoid a requirement.
    pub bypasses: Vec<Bypass>,
    /// Those that avoid the most surprising event of the intended solution.
    pub missed_tricks: Vec<Bypass>,
    /// Whether people found it clearly harder than the next level that was played.
    pub is_out_of_order: bool,
}

/// One state of a level, and those who played it.
#[derive(Clone, Debug)]
pub struct Board {
    /// What they saw.
    pub level: Level,
    /// Whether the pack's level is another by now.
    pub is_changed: bool,
    /// One for each tester.
    pub sittings: Vec<Sitting>,
}

/// One tester on one level.
#[derive(Clone, Debug)]
pub struct Sitting {
    /// An index of [`Report::testers`].
    pub tester: usize,
    /// What they are called there.
    pub name: String,
    /// Their file.
    pub results: Arc<Results>,
    index: usize,
}

/// A tester's solution that does not meet a claim.
#[derive(Clone, Debug)]
pub struct Bypass {
    /// Whose it is.
    pub by: Sitting,
    /// What it avoids.
    pub claim: Claim,
    /// Its moves.
    pub solution: Vec<Move>,
}

/// How hard a board proved. Testers who only left a comment do not count.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Met {
    /// How many made a move.
    pub testers: usize,
    /// How many solved it.
    pub solved: usize,
    /// The median.
    pub attempts: Option<u64>,
    /// The median.
    pub seconds: Option<u64>,
}

impl Report {
    pub(crate) fn new(
        pack: &Pack,
        testers: Vec<String>,
        sittings: Vec<Vec<Sitting>>,
        strays: Vec<String>,
    ) -> Self {
        let level = |(entry, sittings)| LevelReport::new(pack, &entry, sittings);
        let mut levels: Vec<LevelReport> = pack.entries().zip(sittings).map(level).collect();
        let mut next = None;
        for level in levels.iter_mut().rev() {
            let Some(met) = level.present().map(Board::met).filter(|met| met.testers > 0) else {
                continue;
            };
            level.is_out_of_order = next.replace(met).is_some_and(|next| met.is_harder_than(next));
        }
        Self { testers, levels, strays }
    }
}

impl LevelReport {
    fn new(pack: &Pack, entry: &Entry, sittings: Vec<Sitting>) -> Self {
        let (own, mut boards) = (entry.level().ok(), Vec::<Board>::new());
        for sitting in sittings {
            let level = sitting.played().level.clone();
            match boards.iter_mut().find(|board| board.level == level) {
                Some(board) => board.sittings.push(sitting),
                None => {
                    let is_changed = own.as_ref() != Some(&level);
                    boards.push(Board { level, is_changed, sittings: vec![sitting] })
                }
            }
        }
        boards.sort_by_key(|board| board.is_changed);
        let (mut par, mut bypasses, mut missed_tricks) = (None, Vec::new(), Vec::new());
        if let Some(board) = boards.first().filter(|board| !board.is_changed) {
            let required = pack.claims(entry);
            let trick = trick(entry, &board.level).filter(|claim| !required.contains(claim));
            par = Solutions::stored(entry, &board.level).best().map(|best| best.score);
            bypasses = required.iter().flat_map(|claim| board.avoiding(claim)).collect();
            missed_tricks = trick.iter().flat_map(|claim| board.avoiding(claim)).collect();
        }
        Self { boards, par, bypasses, missed_tricks, is_out_of_order: false }
    }

    /// The level as it is now, if anybody played that.
    pub fn present(&self) -> Option<&Board> {
        self.boards.first().filter(|board| !board.is_changed)
    }

    /// What people met, for a row of a table.
    pub fn summary(&self) -> String {
        match self.present().map(Board::met).filter(|met| met.testers > 0) {
            Some(met) if self.is_out_of_order => met.in_words() + " (harder than the next)",
            Some(met) => met.in_words(),
            None if self.boards.iter().any(|board| board.is_changed) => "changed since".into(),
            None => "not played".into(),
        }
    }

    /// The rest of that row, for so many testers. `*` marks a board that has changed.
    pub fn cells(&self, testers: usize) -> Vec<String> {
        let mut cells = vec![String::from("-"); testers];
        for board in self.boards.iter().rev() {
            for sitting in board.sittings.iter().filter(|it| it.tester < testers) {
                cells[sitting.tester] =
                    sitting.briefly() + if board.is_changed { " *" } else { "" };
            }
        }
        cells
    }

    /// Whether a tester's best solution is better than any that is stored.
    pub fn is_beaten_by(&self, sitting: &Sitting) -> bool {
        let is_present = self.present().is_some_and(|it| it.level == sitting.played().level);
        is_present && sitting.score().zip(self.par).is_some_and(|(own, par)| own < par)
    }

    /// A sentence for each tester who beat par, or avoided a requirement or the trick.
    pub fn surprises(&self) -> Vec<String> {
        let sittings = self.present().into_iter().flat_map(|board| &board.sittings);
        let beaten = sittings.filter(|it| self.is_beaten_by(it)).filter_map(|it| {
            Some(format!("{} beat par: {} against {}", it.name, it.score()?, self.par?))
        });
        let avoided = |what: &str, Bypass { by, claim, solution }: &Bypass| {
            format!("{} avoided {what} “{claim}”: {}", by.name, Move::spell(solution))
        };
        beaten
            .chain(self.bypasses.iter().map(|it| avoided("the requirement", it)))
            .chain(self.missed_tricks.iter().map(|it| avoided("the intended trick", it)))
            .collect()
    }
}

fn trick(entry: &Entry, level: &Level) -> Option<Claim> {
    let intended = level.start().solved_by(&entry.intended()?.1.moves())?;
    let first = key_events(level, &intended).into_iter().next()?;
    (first.trick < Trick::Length).then_some(first.claim)
}

impl Board {
    /// How hard it proved.
    pub fn met(&self) -> Met {
        let all = self.sittings.iter().map(Sitting::played);
        let played: Vec<&Played> = all.filter(|it| !it.attempts.is_empty()).collect();
        Met {
            testers: played.len(),
            solved: played.iter().filter(|it| it.best.is_some()).count(),
            attempts: median(played.iter().filter_map(|it| it.attempt_count)),
            seconds: median(played.iter().filter_map(|it| it.seconds)),
        }
    }

    /// For each tester, their best solution that does not meet a claim.
    fn avoiding(&self, claim: &Claim) -> Vec<Bypass> {
        let bypass = |by: &Sitting| {
            let Played { attempts, best, .. } = by.played();
            let solutions = attempts.iter().flat_map(|it| &it.solutions).chain(best);
            let avoiding = solutions.filter(|moves| !claim.is_met_by(&self.level, moves));
            let solution = avoiding.min_by_key(|moves| Score::of(moves))?.clone();
            Some(Bypass { by: by.clone(), claim: claim.clone(), solution })
        };
        self.sittings.iter().filter_map(bypass).collect()
    }
}

impl Met {
    /// A third more of the testers failed, or no fewer did and it took far longer.
    fn is_harder_than(self, other: Self) -> bool {
        let (own, others) = (self.solved * other.testers, other.solved * self.testers);
        let is_slower = self
            .seconds
            .zip(other.seconds)
            .is_some_and(|(own, other)| own >= other * SLOWER_BY.0 && own >= other + SLOWER_BY.1);
        own <= others && (is_slower || 3 * (others - own) >= self.testers * other.testers)
    }

    /// Such as "2 of 3 solved; median 4 attempts, 1:20".
    pub fn in_words(self) -> String {
        let effort = self.attempts.zip(self.seconds).map(|(attempts, seconds)| {
            format!("; median {}, {}", counted(attempts as usize, "attempt"), in_minutes(seconds))
        });
        format!("{} of {} solved{}", self.solved, self.testers, effort.unwrap_or_default())
    }
}

impl Sitting {
    pub(crate) fn new(tester: usize, name: &str, results: &Arc<Results>, index: usize) -> Self {
        Self { tester, name: name.into(), results: Arc::clone(results), index }
    }

    /// Their name in the report, if they gave one.
    pub fn given_name(&self) -> Option<&str> {
        self.results.name.is_some().then_some(&self.name)
    }

    /// What they did.
    pub fn played(&self) -> &Played {
        &self.results.played[self.index]
    }

    /// That of their best solution.
    pub fn score(&self) -> Option<Score> {
        self.played().best.as_deref().map(Score::of)
    }

    /// Their best solution, under a label that credits them.
    pub fn credited(&self) -> Option<ListRecord> {
        // Other characters could make the label read as a key, a comment or a board.
        let is_plain = |it: &char| it.is_alphanumeric() || " -'.".contains(*it);
        let given = self.results.name.iter().flat_map(|name| name.chars());
        let name: String = given.filter(is_plain).take(60).collect();
        let name = Some(name.trim()).filter(|it| !it.is_empty()).unwrap_or("a tester");
        let label = format!("Solved by {name} (solution)");
        Some(ListRecord::labelled(&label, self.played().best.as_ref()?))
    }

    /// For a cell of a table, such as "✓ 3× 1:20".
    fn briefly(&self) -> String {
        let Played { best, attempts, attempt_count, seconds, .. } = self.played();
        let mark = if best.is_some() { "✓" } else { "✗" };
        match attempt_count.zip(*seconds) {
            _ if attempts.is_empty() => "comment".into(),
            Some((count, seconds)) => format!("{mark} {count}× {}", in_minutes(seconds)),
            None => mark.into(),
        }
    }

    /// Such as "solved in 12/3; 3 attempts, 5 undos, 1:20".
    pub fn in_words(&self) -> String {
        let outcome = self.score().map_or("not solved".into(), |it| format!("solved in {it}"));
        let &Played { attempt_count: Some(count), undos: Some(undos), seconds: Some(time), .. } =
            self.played()
        else {
            return outcome;
        };
        let (count, undos) = (counted(count as usize, "attempt"), counted(undos as usize, "undo"));
        format!("{outcome}; {count}, {undos}, {}", in_minutes(time))
    }
}

/// Seconds as in "1:20".
pub fn in_minutes(seconds: u64) -> String {
    format!("{}:{:02}", seconds / 60, seconds % 60)
}
