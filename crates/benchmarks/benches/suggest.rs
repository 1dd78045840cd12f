//! Edits of the levels of a pack, on one thread.
//!
//! ```text
//! suggest                              the three measures of docs/benchmarks/assistant.md
//! suggest all PACK [STRIDE]            every single edit, with its outcome
//! suggest solvable PACK [STRIDE]       one edit, in 1 s, of the levels that are unsolvable
//! suggest harder|easier PACK [STRIDE]  up to three edits, in 2 s
//! ```
//!
//! With a stride of 5, every fifth level is taken.

use std::time::{Duration, Instant};

use sokoforge_assistant::{Aim, Suggestion, Suggestions, Wish, suggest};
use sokoforge_benchmarks::{Outcome, arguments, shared_pack, timed};
use sokoforge_engine::Level;
use sokoforge_solver::{Metric, Monitor, Options, Solution, Verdict, optimise, solve};

const MICROBAN: &str = "corpus/packs/Microban_155.xsb";

fn main() -> Outcome {
    let words = arguments();
    let [work, pack, rest @ ..] = &words[..] else {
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

fn within(time: Duration) -> Options {
    Options::default().with_node_limit(None).with_time_limit(time)
}

fn median<T: Ord + Copy + Default>(mut values: Vec<T>) -> T {
    values.sort_unstable();
    values.get(values.len() / 2).copied().unwrap_or_default()
}

fn every_edit(levels: &[Level]) {
    let mut wish = Wish::default();
    wish.lists_all = true;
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
    let (count, edits, time) = (levels.len(), median(edits), median(times));
    println!("median {edits} edits in {time:.1?}; {whole} of {count} levels whole in 0.5 s");
}

/// The fewest pushes, or else the fewest that the optimiser finds, from a search of its own.
fn fewest_pushes(level: &Level) -> Option<usize> {
    let monitor = Monitor::default();
    let options = Options::default().with_node_limit(300_000).with_monitor(monitor.clone());
    let mut improved = |found: &Solution| {
        if found.optimal.is_some() {
            monitor.cancel();
        }
    };
    match optimise(&level.start(), &[], Metric::Pushes, &options, &mut improved).verdict {
        Verdict::Solved(solution) => Some(solution.score().pushes),
        _ => None,
    }
}

/// The best suggestion's pushes as a percentage of the level's, if it serves the aim.
fn gain(level: &Level, best: &Suggestion, aim: Aim) -> Option<usize> {
    let Verdict::Solved(solution) = &best.verdict else { return None };
    if aim == Aim::Solvable {
        return Some(100);
    }
    let (old, claimed) = (fewest_pushes(level)?, solution.score().pushes);
    let new = fewest_pushes(&best.level).map_or(claimed, |found| found.min(claimed));
    (if aim == Aim::Harder { new > old } else { new < old }).then_some(100 * new / old)
}

fn improve(levels: &[Level], aim: Aim, edits: usize, time: Duration) {
    let wish = Wish::default().with_aim(aim).with_edits(edits);
    let (mut firsts, mut ends, mut gains, mut counts) = (vec![], vec![], vec![], vec![]);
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
        gains.extend(list.first().and_then(|best| gain(level, best, aim)));
    }
    print!("{} of {} levels in {time:?}; medians: ", gains.len(), levels.len());
    if aim != Aim::Solvable {
        print!("{}% of the pushes, ", median(gains));
    }
    let (count, first, end) = (median(counts), median(firsts), median(ends));
    println!("{count} suggestions, the first after {first:.1?}, the last after {end:.1?}");
}
