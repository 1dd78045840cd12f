//! The time and memory of `sokoforge lint` on packs that are full of faults. It takes the path of a
//! build of the program, and then those of any builds to compare it with. Linux only.

use std::io::Read;
use std::path::Path;
use std::process::{Command, Stdio};

use sokoforge_benchmarks::{Outcome, arguments, peak_kib_of, timed};

const FORMATS: [&str; 6] = ["human", "concise", "json", "github", "sarif", "junit"];
const FINDINGS: usize = 100_000;
/// A level with four findings, one of them a repeated title.
const FAULTY: &str = "; A\n####\n#$\t#\n####\n\n";
const SPARE: &str = "######\n#$@$.#\n######\n; sokoforge: allow-file(spare-boxes)\n\n";
const IN_SLC: &str = "<Level Id='A'><L>####</L><L>#$ #</L><L>####</L></Level>";

fn main() -> Outcome {
    let path = std::env::temp_dir().join(format!("sokoforge-reports-{}.sok", std::process::id()));
    let programs = arguments();
    if programs.is_empty() {
        return Err("give the absolute path of a build of sokoforge".into());
    }
    for format in FORMATS {
        compare(&programs, &path, "faulty levels", format, |size| FAULTY.repeat(size / 4))?;
    }
    compare(&programs, &path, "allow-file in each", "concise", |size| SPARE.repeat(size / 20))?;
    compare(&programs, &path, "SLC on one line", "concise", |size| {
        let levels = IN_SLC.repeat(size / 20);
        format!("<SokobanLevels><LevelCollection>{levels}</LevelCollection></SokobanLevels>")
    })?;
    Ok(std::fs::remove_file(path)?)
}

/// Prints the cost of a pack, and of one ten times its size. Only the first build gets the large one,
/// for which an old build may need more memory than there is.
fn compare(
    programs: &[String],
    path: &Path,
    name: &str,
    format: &str,
    pack: impl Fn(usize) -> String,
) -> Outcome {
    for (index, program) in programs.iter().enumerate() {
        let sizes: &[usize] = if index == 0 { &[FINDINGS, 10 * FINDINGS] } else { &[FINDINGS] };
        let mut costs = Vec::new();
        for &size in sizes {
            std::fs::write(path, pack(size))?;
            let (time, memory) = timed(|| lint(program, path, format));
            costs.push(format!("{time:.2?} in {} MiB", memory?));
        }
        println!("{name}, {format}, {program}: {}", costs.join("; ten times the size: "));
    }
    Ok(())
}

/// Returns the program's peak memory in MiB, which can be read only while it is still writing.
fn lint(program: &str, path: &Path, format: &str) -> Outcome<u64> {
    let mut child = Command::new(program)
        .args(["lint", "--format", format])
        .arg(path)
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()?;
    let (mut report, mut peak) = (child.stdout.take().ok_or("no pipe")?, 0);
    while std::io::copy(&mut (&mut report).take(1 << 18), &mut std::io::sink())? > 0 {
        peak = peak_kib_of(child.id()).unwrap_or(peak);
    }
    assert!(matches!(child.wait()?.code(), Some(0 | 1)), "the pack should be read");
    Ok(peak / 1024)
}
