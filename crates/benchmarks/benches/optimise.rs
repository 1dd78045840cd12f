//! The optimiser on one thread. Name the parts to run: `pushes`, `moves`, `brief`, `proofs`, `others`.
//! All are run by default.

use std::time::Duration;

use sokoforge_benchmarks::{Outcome, peak_memory, shared_pack, timed, wants, within};
use sokoforge_engine::{Level, Move, Score};
use sokoforge_solutions::Solutions;
use sokoforge_solver::{Metric, Options, Solution, Verdict, optimise, solve};

const LONG: &str = "optimiser/long.sok";
/// No weight was chosen on these.
const OTHERS: [&str; 2] = ["corpus/packs/Sven_1623.xsb", "corpus/packs/Holland_81.xsb"];
const LEVELS_OF_EACH: usize = 20;
const SOLVING_NODES: u64 = 200_000;

struct Case {
    level: Level,
    leads: Vec<Vec<Move>>,
}

fn main() -> Outcome {
    for (part, name, metric, seconds) in [
        ("pushes", LONG, Metric::Pushes, 5.0),
        ("moves", LONG, Metric::Moves, 5.0),
        ("brief", LONG, Metric::Moves, 0.5),
        ("proofs", "corpus/packs/Microban_155.xsb", Metric::Pushes, 10.0),
    ] {
        if wants(part) {
            measure(name, &stored(name)?, metric, seconds);
        }
    }
    if wants("others") {
        for name in OTHERS {
            measure(name, &solved(name)?, Metric::Pushes, 1.0);
        }
    }
    println!("peak memory {} MiB", peak_memory()?);
    Ok(())
}

fn stored(name: &str) -> Outcome<Vec<Case>> {
    let mut cases = Vec::new();
    for entry in shared_pack(name)?.entries() {
        cases.push(Case { level: entry.level()?, leads: Solutions::leads(&entry) });
    }
    Ok(cases)
}

/// Evenly spaced levels of a pack, as far as the solver soon has a solution.
fn solved(name: &str) -> Outcome<Vec<Case>> {
    let (all, mut cases) = (stored(name)?, Vec::new());
    let options = Options::default().with_node_limit(SOLVING_NODES);
    let step = all.len().div_ceil(LEVELS_OF_EACH);
    for Case { level, .. } in all.into_iter().step_by(step) {
        if let Verdict::Solved(solution) = solve(&level.start(), &options).verdict {
            cases.push(Case { level, leads: vec![solution.moves] });
        }
    }
    Ok(cases)
}

fn measure(name: &str, cases: &[Case], metric: Metric, seconds: f64) {
    let options = within(Duration::from_secs_f64(seconds));
    let (time, found) = timed(|| {
        let mut found: Vec<Solution> = Vec::new();
        for Case { level, leads } in cases {
            let report = optimise(&level.start(), leads, metric, &options, &mut |_| ());
            if let Verdict::Solved(solution) = report.verdict {
                found.push(solution);
            }
        }
        found
    });
    println!(
        "{name}, for {metric}, {seconds} s a level: from {} to {}; {} of {} solved, {} with both \
         measures proved; {time:.1?} in all",
        total(cases.iter().flat_map(|case| &case.leads)),
        total(found.iter().map(|solution| &solution.moves)),
        found.len(),
        cases.len(),
        found.iter().filter(|solution| solution.proved().len() == 2).count(),
    );
}

fn total<'a>(lists: impl Iterator<Item = &'a Vec<Move>>) -> Score {
    Score::of(&lists.flatten().copied().collect::<Vec<_>>())
}
