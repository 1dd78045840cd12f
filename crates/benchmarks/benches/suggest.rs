//! Edits of the levels of a pack, on one thread.
//!
//! ```text
//! suggest                              the measures of docs/benchmarks/assistant.md
//! suggest idea                         closing the bypasses of the reference claims
//! suggest all PACK [STRIDE]            every single edit, with its outcome
//! suggest solvable PACK [STRIDE]       one edit, in 1 s, of the levels that are unsolvable
//! suggest harder|easier PACK [STRIDE]  up to three edits, in 2 s
//! ```
//!
//! With a stride of 5, every fifth level is taken.

use std::time::{Duration, Instant};

use sokoforge_assistant::{Aim, Suggestion, Suggestions, Wish, rate, suggest};
use sokoforge_benchmarks::{Outcome, arguments, middle, shared_pack, timed, within};
use sokoforge_engine::{Level, Move, Tile};
use sokoforge_ideas::{Intent, Ruling, check};
use sokoforge_solver::{Options, Verdict, solve};

const MICROBAN: &str = "corpus/packs/Microban_155.xsb";

fn main() -> Outcome {
    let words = arguments();
    if words == ["idea"] {
        return close_bypasses();
    }
    let [work, pack, rest @ ..] = &words[..] else {
        close_bypasses()?;
        measure("all", MICROBAN, 1)?;
        measure("solvable", "solver/edits.xsb", 1)?;
        return measure("harder", MICROBAN, 1);
    };
    measure(work, pack, rest.first().map_or(Ok(1), |stride| stride.parse())?)
}

fn measure(work: &str, pack: &str, stride: usize) -> Outcome {
    let entries = shared_pack(pack)?;
    let levels = entries.entries().step_by(stride.max(1)).filter_map(|entry| entry.level().ok());
    let mut levels: Vec<Level> = levels.collect();
    print!("{work}, {pack}: ");
    match work {
        "all" => every_edit(&levels),
        "solvable" => {
            let verdict = |level: &Level| solve(&level.start(), &Options::default()).verdict;
            levels.retain(|level| matches!(verdict(level), Verdict::Unsolvable(_)));
            improve(&levels, Aim::Solvable, 1, Duration::from_secs(1))
        }
        "harder" => improve(&levels, Aim::Harder, 3, Duration::from_secs(2)),
        "easier" => improve(&levels, Aim::Easier, 3, Duration::from_secs(2)),
        _ => return Err("expected all, solvable, harder or easier".into()),
    }
    Ok(())
}

fn every_edit(levels: &[Level]) {
    let wish = Wish { lists_all: true, ..Wish::default() };
    let (mut times, mut edits, mut whole) = (Vec::new(), Vec::new(), 0);
    for level in levels {
        let options = within(Duration::from_millis(500));
        let (time, result) = timed(|| suggest(level, &[], &wish, &options, &mut |_| ()));
        times.push(time);
        if let Ok(Suggestions { list, stop, .. }) = result {
            edits.push(list.len());
            whole += usize::from(stop.is_none());
        }
    }
    let (count, edits, time) = (levels.len(), middle(edits), middle(times));
    println!("median {edits} edits in {time:.1?}; {whole} of {count} levels whole in 0.5 s");
}

/// By how many points the best suggestion's rating has moved, and how many do not serve the aim.
fn gain(level: &Level, list: &[Suggestion], aim: Aim) -> (Option<i16>, usize) {
    if aim == Aim::Solvable {
        return (list.first().map(|_| 0), 0);
    }
    let points = |level: &Level, leads: &[Vec<Move>]| {
        rate(level, leads, &Options::default()).rating.map(|it| i16::from(it.difficulty))
    };
    let old = points(level, &[]);
    let gain = |it: &Suggestion| {
        let Verdict::Solved(solution) = &it.verdict else { return None };
        let gain = points(&it.level, std::slice::from_ref(&solution.moves))? - old?;
        (gain != 0 && (gain > 0) == (aim == Aim::Harder)).then_some(gain)
    };
    let gains: Vec<_> = list.iter().map(gain).collect();
    (gains.first().copied().flatten(), gains.iter().filter(|it| it.is_none()).count())
}

/// The levels that one more wall cures are found by trying each.
fn close_bypasses() -> Outcome {
    let (pack, options, mut counts) =
        (shared_pack("ideas/claims.sok")?, Options::default(), [0; 2]);
    for entry in pack.entries() {
        let (level, requirements) = (entry.level()?, pack.claims(&entry));
        let holds = |level: &Level| {
            requirements.iter().all(|claim| check(level, claim, &[], &options) == Ruling::Holds)
        };
        let cures = |square| {
            let mut draft = level.draft().clone();
            draft.set(square, Tile::Wall);
            Level::new(draft, level.rules()).is_ok_and(|it| {
                holds(&it) && matches!(solve(&it.start(), &options).verdict, Verdict::Solved(_))
            })
        };
        if !holds(&level) && level.draft().find(|tile| tile == Tile::Floor).any(cures) {
            let intent = Intent { requirements, ..Intent::default() };
            let wish = Wish { intent, ..Wish::default() };
            counts[0] +=
                usize::from(!suggest(&level, &[], &wish, &options, &mut |_| ())?.list.is_empty());
            counts[1] += 1;
        }
    }
    println!(
        "idea: {} cured of the {} bypassed levels that one wall can cure",
        counts[0], counts[1]
    );
    Ok(())
}

fn improve(levels: &[Level], aim: Aim, edits: usize, time: Duration) {
    let wish = Wish { aim: Some(aim), edits, ..Wish::default() };
    let (mut firsts, mut ends, mut gains, mut counts) = (vec![], vec![], vec![], vec![]);
    let mut wrong = 0;
    for level in levels {
        let (started, mut first) = (Instant::now(), None);
        let mut found = |so_far: &Suggestions| {
            if !so_far.list.is_empty() {
                first.get_or_insert(started.elapsed());
            }
        };
        let result = suggest(level, &[], &wish, &within(time), &mut found);
        let list = result.map(|suggestions| suggestions.list).unwrap_or_default();
        ends.push(started.elapsed());
        counts.push(list.len());
        firsts.extend(first);
        let (gain, misses) = gain(level, &list, aim);
        gains.extend(gain);
        wrong += misses;
    }
    let all: usize = counts.iter().sum();
    print!(
        "{} of {} levels in {time:?}; {wrong} of {all} suggestions miss; medians: ",
        gains.len(),
        levels.len()
    );
    if aim != Aim::Solvable {
        print!("{:+} points, ", middle(gains));
    }
    let (count, first, end) = (middle(counts), middle(firsts), middle(ends));
    println!("{count} suggestions, the first after {first:.1?}, the last after {end:.1?}");
}
