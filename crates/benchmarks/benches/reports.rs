//! The time and memory of `sokoforge lint` on packs that are full of faults. It takes the path of a
//! build of the program, and then those of any builds to compare it with. It needs GNU time.

use sokoforge_benchmarks::{Outcome, cost, programs};

const FORMATS: [&str; 6] = ["human", "concise", "json", "github", "sarif", "junit"];
const FINDINGS: usize = 100_000;
/// A level with four findings, one of them a repeated title.
const FAULTY: &str = "; A\n####\n#$\t#\n####\n\n";
const SPARE: &str = "######\n#$@$.#\n######\n; sokoforge: allow-file(spare-boxes)\n\n";
const IN_SLC: &str = "<Level Id='A'><L>####</L><L>#$ #</L><L>####</L></Level>";

fn main() -> Outcome {
    for format in FORMATS {
        compare("faulty levels", format, |size| FAULTY.repeat(size / 4))?;
    }
    compare("allow-file in each", "concise", |size| SPARE.repeat(size / 20))?;
    compare("SLC on one line", "concise", |size| {
        let levels = IN_SLC.repeat(size / 20);
        format!("<SokobanLevels><LevelCollection>{levels}</LevelCollection></SokobanLevels>")
    })
}

/// Prints the cost of a pack, and of one ten times its size. Only the first build gets the large one,
/// for which an old build may need more memory than there is.
fn compare(name: &str, format: &str, pack: impl Fn(usize) -> String) -> Outcome {
    let (folder, words) = (tempfile::tempdir()?, format!("lint --format {format} a.sok"));
    for (index, program) in programs()?.iter().enumerate() {
        let sizes: &[usize] = if index == 0 { &[FINDINGS, 10 * FINDINGS] } else { &[FINDINGS] };
        let mut costs = Vec::new();
        for &size in sizes {
            std::fs::write(folder.path().join("a.sok"), pack(size))?;
            let (time, kib) = cost(program, &words, folder.path(), &[0, 1])?;
            costs.push(format!("{time:.2?} in {} MiB", kib >> 10));
        }
        println!("{name}, {format}, {program}: {}", costs.join("; ten times the size: "));
    }
    Ok(())
}
