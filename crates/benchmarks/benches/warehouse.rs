//! Warehouse runs of a real input's size and density, parsing included. There are 64 of them,
//! since one that is repeated trains the branch predictor.

#[path = "../../engine/tests/naive/mod.rs"]
mod naive;

use sokoforge_benchmarks::{Outcome, median};
use sokoforge_format::Run;

const RUNS: u32 = 64;

fn main() -> Outcome {
    let runs: Vec<String> = (0..RUNS.into()).map(random_run).collect();
    for wide in [false, true] {
        let ours = || runs.iter().map(|run| simulate(run, wide)).collect::<Outcome<Vec<u64>>>();
        let plain = || runs.iter().map(|run| simulate_naively(run, wide)).collect::<Vec<u64>>();
        assert_eq!(ours()?, plain());
        let (ours, plain) = (median(51, ours) / RUNS, median(5, plain) / RUNS);
        let name = if wide { "wide" } else { "narrow" };
        println!(
            "{name}: {ours:.0?} a run; naive {plain:.0?}; {:.1} times as fast",
            plain.div_duration_f64(ours)
        );
    }
    Ok(())
}

fn simulate(text: &str, wide: bool) -> Outcome<u64> {
    let run = Run::parse(text, wide)?;
    let mut position = run.level.start();
    position.run(&run.steps);
    Ok(position.coordinate_sum())
}

fn simulate_naively(text: &str, wide: bool) -> u64 {
    let (map, moves) = text.split_once("\n\n").unwrap_or_default();
    let map = if wide {
        map.replace('#', "##").replace('.', "..").replace('O', "[]").replace('@', "@.")
    } else {
        map.into()
    };
    let mut naive = naive::Naive::new(&map, true);
    for arrow in moves.chars().filter_map(|arrow| "<^>v".find(arrow)) {
        let (dx, dy) = [(-1, 0), (0, -1), (1, 0), (0, 1)][arrow];
        naive.step(dx, dy, 100, 50);
    }
    naive.sum()
}

fn random_run(seed: u64) -> String {
    let mut random = fastrand::Rng::with_seed(seed);
    let mut text = String::new();
    for y in 0..50 {
        text.extend((0..50).map(|x| match random.u32(..1000) {
            _ if x % 49 == 0 || y % 49 == 0 => '#',
            _ if (x, y) == (24, 24) => '@',
            0..78 => '#',
            78..333 => 'O',
            _ => '.',
        }));
        text.push('\n');
    }
    for _ in 0..20 {
        text.push('\n');
        text.extend((0..1000).map(|_| ['<', '^', '>', 'v'][random.usize(..4)]));
    }
    text
}
