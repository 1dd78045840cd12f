//! How the time and memory of a command grow with ten times its input. It takes the path of a build,
//! and needs GNU time.

use std::fmt::Write;
use std::path::Path;
use std::time::Duration;

use sokoforge_benchmarks::{Outcome, cost, programs, seeded_pack};

const RUNS: usize = 3;

/// A command, the size of its small input, and the files `a.sok` and `b.sok` for a size.
type Job = (&'static str, usize, fn(usize) -> [String; 2]);

const JOBS: [Job; 6] = [
    ("diff a.sok b.sok", 1500, |size| {
        let old = seeded_pack(size, 1);
        let new = old.replace("\n\n", "\nSolution: lurd\n\n");
        [old, new]
    }),
    ("lint a.sok --against b.sok", 1500, |size| [1, 2].map(|seed| alike(size, seed))),
    ("optimise --save --prune a.sok", 3000, |size| [solutions(size), String::new()]),
    ("pick a.sok --solutions-from a.sok", 4000, |size| [copies(size), String::new()]),
    ("pick a.sok --unique", 4000, |size| [copies(size), String::new()]),
    ("suggest --all --format json --time-limit 1 a.sok", 900, |size| [hall(size), String::new()]),
];

fn main() -> Outcome {
    let (program, folder) = (&programs()?[0], tempfile::tempdir()?);
    for (words, size, files) in JOBS {
        let [small, large] =
            [size, 10 * size].map(|size| least(program, words, &files(size), folder.path()));
        let ((time, kib), (large_time, large_kib)) = (small?, large?);
        println!(
            "{words}: {time:.2?} and {} MiB for {size}; ten times that takes {:.1} times the time and {:.1} times the memory",
            kib >> 10,
            large_time.div_duration_f64(time),
            large_kib as f64 / kib as f64,
        );
    }
    Ok(())
}

/// The least time of some runs, with that run's peak memory in KiB.
fn least(
    program: &str,
    words: &str,
    files: &[String; 2],
    folder: &Path,
) -> Outcome<(Duration, u64)> {
    let mut runs = Vec::new();
    for _ in 0..RUNS {
        std::fs::write(folder.join("a.sok"), &files[0])?;
        std::fs::write(folder.join("b.sok"), &files[1])?;
        runs.push(cost(program, words, folder, &[0, 1])?);
    }
    Ok(runs.into_iter().min().unwrap_or_default())
}

/// An empty room with one box beside its goal.
fn room(width: usize, height: usize) -> Vec<Vec<u8>> {
    let row = |inside: &str| format!("#{}#", inside.repeat(width - 2)).into_bytes();
    let mut rows: Vec<_> =
        (0..height).map(|y| row(if y % (height - 1) == 0 { "#" } else { " " })).collect();
    rows[1][1..4].copy_from_slice(b"@$.");
    rows
}

fn text(rows: &[Vec<u8>]) -> String {
    String::from_utf8_lossy(&rows.join(&b'\n')).into_owned() + "\n\n"
}

/// Levels that differ in three walls, so that each is near all the others.
fn alike(levels: usize, seed: u64) -> String {
    let mut random = fastrand::Rng::with_seed(seed);
    let mut level = || {
        let mut rows = room(22, 14);
        (0..3).for_each(|_| rows[random.usize(3..13)][random.usize(1..21)] = b'#');
        text(&rows)
    };
    (0..levels).map(|_| level()).collect()
}

/// One level with many solutions, each with a note.
fn solutions(count: usize) -> String {
    let mut pack = text(&room(5, 4));
    for number in 2..count + 2 {
        let detour: String = format!("{number:b}").replace('1', "du").replace('0', "drlu");
        _ = write!(pack, "Solution\n{detour}R\nTime: {number}\n\n");
    }
    pack
}

fn copies(levels: usize) -> String {
    (0..levels).map(|day| format!("{}Solution\nR\nDay: {day}\n\n", text(&room(5, 3)))).collect()
}

fn hall(squares: usize) -> String {
    text(&room(squares.isqrt(), squares.isqrt()))
}
