//! The default lint of seeded levels like Boxoban's, beside soukoban merely loading them.
//! With `write PATH`, it writes 100,000 of them to a file instead.

use std::path::Path;

use sokoforge_benchmarks::{Outcome, arguments, peak_memory, race, seeded_pack};
use sokoforge_files::PackFile;
use sokoforge_lint::{Input, Settings, lint};

fn main() -> Outcome {
    let text = seeded_pack(100_000, 1);
    if let [_, path] = &arguments()[..] {
        return Ok(std::fs::write(path, text)?);
    }
    let pool = |threads| rayon::ThreadPoolBuilder::new().num_threads(threads).build();
    let (one, two) = (pool(1)?, pool(2)?);
    assert_eq!(one.install(|| findings(&text)), 0, "the levels should be sound and distinct");
    let size = text.len() as f64 / f64::from(1 << 20);
    println!("peak memory: {} MiB for {size:.1} MiB of input", peak_memory()?);

    let load = || soukoban::level::Level::load_from_str(&text).flatten().count();
    let (ours, theirs) = one.install(|| race(9, || findings(&text), load));
    let ratio = ours.div_duration_f64(theirs);
    println!("100,000 levels: {ours:.2?}; soukoban loads them in {theirs:.2?}; ratio {ratio:.2}");

    let (alone, shared) =
        race(5, || one.install(|| findings(&text)), || two.install(|| findings(&text)));
    println!("two threads: {:.2} times as fast", alone.div_duration_f64(shared));

    let long = seeded_pack(1_000_000, 1);
    let (long, short) = one.install(|| race(3, || findings(&long), || findings(&text)));
    println!("ten times the levels: {:.1} times the time", long.div_duration_f64(short));
    Ok(())
}

/// All that the command line does between the file's bytes and its findings.
fn findings(text: &str) -> usize {
    let (_, pack) =
        PackFile::read(Path::new("-"), text.as_bytes(), None).expect("a pack of seeded levels");
    lint(&[Input::new("-", &pack, &Settings::default())]).concat().len()
}
