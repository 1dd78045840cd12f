//! `diff` and `pick` on 100,000 levels beside `lint`, and `lint` beside that of another build. It takes
//! the paths of the two builds, and needs GNU time.

use sokoforge_benchmarks::{Outcome, arguments, cost, race, seeded_pack};

const RUNS: usize = 7;

fn main() -> Outcome {
    let [program, released] = &arguments()[..] else {
        return Err("give the absolute paths of two builds of sokoforge".into());
    };
    let temporary = tempfile::tempdir()?;
    let folder = temporary.path();
    let run = |build, words| cost(build, words, folder, &[0, 1]).expect("a run that ends well");
    let old = seeded_pack(100_000, 1);
    std::fs::write(folder.join("old.xsb"), &old)?;
    std::fs::write(folder.join("new.xsb"), changed(&old))?;
    let lint = || run(program, "lint old.xsb");
    for (build, words) in [
        (released, "lint old.xsb"),
        (program, "diff old.xsb new.xsb"),
        (program, "pick old.xsb"),
        (program, "pick old.xsb --unique --sort title --retitle L{n}"),
    ] {
        let (time, base) = race(RUNS, || run(build, words), lint);
        let ratio = time.div_duration_f64(base);
        println!("{build} {words}: {time:.2?}, {ratio:.2} times lint's {base:.2?}");
    }
    Ok(())
}

/// With one level moved, one removed, one added and one edited.
fn changed(old: &str) -> String {
    let (added, mut levels) = (seeded_pack(1, 2), old.split_inclusive("\n\n").collect::<Vec<_>>());
    levels[100..50_000].rotate_left(1);
    levels.remove(70_000);
    levels.insert(10, &added);
    let edited = levels[90_000].replacen("# ", "##", 1);
    levels[90_000] = &edited;
    levels.concat()
}
