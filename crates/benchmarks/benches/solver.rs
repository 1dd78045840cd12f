//! The solver on one thread. Name the parts to run: `microban`, `edits`, `optimal`, `stops`, `large`.
//! All but the last are run by default. A large set can also be named by its file.

use std::panic::AssertUnwindSafe;
use std::sync::mpsc;
use std::time::Duration;

use sokoforge_benchmarks::{
    Outcome, arguments, peak_memory, shared_pack, shared_path, timed, within,
};
use sokoforge_engine::Level;
use sokoforge_solver::{Metric, Verdict, solve};

const MICROBAN: &str = "corpus/packs/Microban_155.xsb";
const LARGE: [&str; 5] = [
    "Sasquatch.txt",
    "Microban_II.txt",
    "Microban_III.txt",
    "Microban_IV.txt",
    "Grigr2001_100.xsb",
];

fn main() -> Outcome {
    let wanted = arguments();
    let wants = |part: &str| {
        wanted.iter().any(|word| word == part) || (wanted.is_empty() && part != "large")
    };
    if wants("microban") {
        beside_soukoban(MICROBAN, 10)?;
    }
    if wants("edits") {
        beside_soukoban("solver/edits.xsb", 2)?;
    }
    if wants("optimal") {
        let fewest = std::fs::read_to_string(shared_path("solver/microban-optimal-pushes.tsv")?)?;
        let results = ours(&levels(MICROBAN)?, 10, Some(Metric::Pushes));
        let agrees = |(number, (_, verdict)): (usize, &(Duration, Verdict))| matches!(verdict, Verdict::Solved(found) if fewest.lines().any(|line| line == format!("{number}\t{}", found.score().pushes)));
        println!(
            "fewest pushes: {}; {} equal the reference",
            summary(&decided(&results)),
            (1..).zip(&results).filter(|&pair| agrees(pair)).count()
        );
    }
    if wants("stops") {
        for name in ["corpus/packs/Aeternus.xsb", "corpus/packs/XSokoban_90.xsb"] {
            let level = levels(name)?.into_iter().take(29).next_back().ok_or("no level")?;
            println!(
                "{name}: a limit of 1 s stops it after {:.3?}",
                ours(&[level], 1, Some(Metric::Pushes))[0].0
            );
        }
    }
    for name in
        LARGE.iter().filter(|name| wants("large") || wanted.iter().any(|word| word == *name))
    {
        println!(
            "{name}: {}",
            summary(&decided(&ours(&levels(&format!("corpus/packs/{name}"))?, 5, None)))
        );
    }
    Ok(())
}

fn levels(name: &str) -> Outcome<Vec<Level>> {
    Ok(shared_pack(name)?.entries().map(|entry| entry.level()).collect::<Result<_, _>>()?)
}

fn ours(levels: &[Level], seconds: u64, optimal: Option<Metric>) -> Vec<(Duration, Verdict)> {
    let options = within(Duration::from_secs(seconds)).with_optimal(optimal);
    levels.iter().map(|level| timed(|| solve(&level.start(), &options).verdict)).collect()
}

fn decided(results: &[(Duration, Verdict)]) -> Vec<(Duration, bool)> {
    results.iter().map(|(time, verdict)| (*time, !matches!(verdict, Verdict::Unknown(_)))).collect()
}

fn beside_soukoban(name: &str, seconds: u64) -> Outcome {
    let levels = levels(name)?;
    println!(
        "{name}: {}; peak memory so far {} MiB",
        summary(&decided(&ours(&levels, seconds, None))),
        peak_memory()?
    );
    std::panic::set_hook(Box::new(|_| {}));
    let theirs: Vec<(Duration, bool)> =
        levels.iter().map(|level| timed(|| soukoban(level, seconds))).collect();
    drop(std::panic::take_hook());
    println!("  soukoban: {}", summary(&theirs));
    Ok(())
}

/// Whether soukoban decides a level in time, without a crash.
fn soukoban(level: &Level, seconds: u64) -> bool {
    use soukoban::solver::{Algorithm, Solver, Strategy};
    let attempt = || {
        let solver = Solver::new(level.draft().to_string().parse().ok()?, Strategy::Quick);
        let (done, waiting) = mpsc::channel::<()>();
        std::thread::scope(|scope| {
            let solver = &solver;
            let watchdog = scope.spawn(move || {
                (waiting.recv_timeout(Duration::from_secs(seconds))
                    == Err(mpsc::RecvTimeoutError::Timeout))
                .then(|| solver.request_stop())
            });
            _ = solver.search(Algorithm::AStar);
            drop(done);
            watchdog.join().ok()?.is_none().then_some(())
        })
    };
    matches!(std::panic::catch_unwind(AssertUnwindSafe(attempt)), Ok(Some(())))
}

fn summary(results: &[(Duration, bool)]) -> String {
    let within = |limit: Duration| {
        results.iter().filter(|&&(time, is_decided)| is_decided && time <= limit).count()
    };
    let total: Duration = results.iter().map(|(time, _)| *time).sum();
    format!(
        "{} of {} decided, {} within 16 ms, {total:.2?} in all",
        within(Duration::MAX),
        results.len(),
        within(Duration::from_millis(16))
    )
}
