//! Mending on one thread, beside the solver alone. Name the parts to run: `stale`, `classic`,
//! `warehouse`, or single kinds of edit such as `BoxMoved`. All are run by default.

use std::time::Duration;

use fastrand::Rng;
use rayon::prelude::*;
use sokoforge_benchmarks::{
    Edit, Outcome, middle, shared_levels, shared_pack, shared_path, timed, wants, within,
};
use sokoforge_engine::{Level, Move, Rules, Score};
use sokoforge_format::parse_moves;
use sokoforge_solver::{Options, Verdict, mend, solve};

const TIME: Duration = Duration::from_secs(1);
const SEED: u64 = 2026;
const CLASSIC_CASES: usize = 20;
const WAREHOUSE_CASES: usize = 3;
/// Levels without a published solution are taken if the solver needs this many nodes.
const HARD_ENOUGH: std::ops::Range<u64> = 8_000..200_000;

type Case = (Level, Vec<Move>);

fn main() -> Outcome {
    println!("cases: mended, by the solver, unsolvable, unknown; the solver alone");
    if wants("stale") {
        report("stale.sok", &stale_cases()?);
    }
    let name = |edit: Edit| format!("{edit:?}");
    let edits = Edit::ALL.into_iter().filter(|&edit| wants("classic") || wants(&name(edit)));
    let edits: Vec<Edit> = edits.collect();
    if !edits.is_empty() {
        let mut solved = published()?;
        solved.extend(hard_ones([levels("Sasquatch.txt")?, levels("Grigr2001_100.xsb")?].concat()));
        for edit in edits {
            report(&name(edit), &edited(&solved, edit, CLASSIC_CASES));
        }
    }
    if wants("warehouse") {
        let mut warehouses = Vec::new();
        for level in levels("Microban_IV.txt")? {
            warehouses.push(Level::new(level.draft().clone(), Rules::Warehouse)?);
            warehouses.push(Level::new(level.draft().widened()?, Rules::Warehouse)?);
        }
        let solved = hard_ones(warehouses);
        report("warehouse", &Edit::ALL.map(|edit| edited(&solved, edit, WAREHOUSE_CASES)).concat());
    }
    Ok(())
}

fn levels(pack: &str) -> Outcome<Vec<Level>> {
    shared_levels(&format!("corpus/packs/{pack}"))
}

fn stale_cases() -> Outcome<Vec<Case>> {
    let mut cases = Vec::new();
    for entry in shared_pack("optimiser/stale.sok")?.entries() {
        cases.push((entry.level()?, entry.move_lists().first().ok_or("no solution")?.moves()));
    }
    Ok(cases)
}

/// XSokoban, with its reference solutions.
fn published() -> Outcome<Vec<Case>> {
    let table = std::fs::read_to_string(shared_path("corpus/solutions/microban_xsokoban.tsv")?)?;
    let (levels, mut solved) = (levels("XSokoban_90.xsb")?, Vec::new());
    for line in table.lines() {
        if let ["packs/XSokoban_90.xsb", number, .., letters] =
            line.split('\t').collect::<Vec<_>>()[..]
        {
            let level = levels.get(number.parse::<usize>()? - 1).ok_or("no such level")?;
            solved.push((level.clone(), level.start().replay(parse_moves(letters)?).moves));
        }
    }
    Ok(solved)
}

fn hard_ones(levels: Vec<Level>) -> Vec<Case> {
    let options = Options::default().with_node_limit(HARD_ENOUGH.end);
    let with_solution = |level: Level| {
        let report = solve(&level.start(), &options);
        let Verdict::Solved(solution) = report.verdict else { return None };
        HARD_ENOUGH.contains(&report.nodes).then_some((level, solution.moves))
    };
    levels.into_par_iter().filter_map(with_solution).collect()
}

fn edited(solved: &[Case], edit: Edit, count: usize) -> Vec<Case> {
    let mut rng = Rng::with_seed(SEED + edit as u64);
    let attempt = |_| {
        let (level, moves) = rng.choice(solved)?;
        edit.case(level, moves, &mut rng)
    };
    (0..count * 10).filter_map(attempt).take(count).collect()
}

fn report(name: &str, cases: &[Case]) {
    let options = within(TIME);
    let (mut counts, mut alone, mut lost) = ([0; 4], [0; 3], 0);
    let (mut times, mut pushes, mut moves) = (Vec::new(), Vec::new(), Vec::new());
    for (level, stale) in cases {
        let (time, verdict) = timed(|| mend(&level.start(), stale, &options).verdict);
        let unaided = solve(&level.start(), &options).verdict;
        alone[column(&unaided)] += 1;
        lost += usize::from(matches!(verdict, Verdict::Unknown(_)) && verdict != unaided);
        match verdict {
            Verdict::Solved(solution) if solution.is_mended => {
                let (old, new) = (Score::of(stale), solution.score());
                counts[0] += 1;
                times.push(time);
                pushes.extend((new.pushes * 100).checked_div(old.pushes));
                moves.extend((new.moves * 100).checked_div(old.moves));
            }
            verdict => counts[1 + column(&verdict)] += 1,
        }
    }
    println!(
        "{name}, {}: {counts:?}; {alone:?}, of which {lost} only alone. Medians of the mended: {:.1?}, {}% of the old pushes, {}% of the old moves",
        cases.len(),
        middle(times),
        middle(pushes),
        middle(moves)
    );
}

fn column(verdict: &Verdict) -> usize {
    match verdict {
        Verdict::Solved(_) => 0,
        Verdict::Unsolvable(_) => 1,
        Verdict::Unknown(_) => 2,
    }
}
