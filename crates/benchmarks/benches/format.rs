//! How the cost of `fmt` and `convert` grows on awkward packs, and what a refusal costs. It takes the
//! paths of one or more builds of the program, and needs GNU time.

use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;

use sokoforge_benchmarks::{Outcome, arguments, timed};

const LEVELS: usize = 300;
const LARGE_FILE: usize = 200_000_000;
const PREFACE: &str = "A line of a long preface, with nothing to say.\n";
const LEVEL: &str = "; A\n  ######\n  #@$ .#\n  ######\n\n\n";

fn main() -> Outcome {
    let path = std::env::temp_dir().join(format!("sokoforge-format-{}.sok", std::process::id()));
    let programs = arguments();
    if programs.is_empty() {
        return Err("give the absolute path of a build of sokoforge".into());
    }
    let measure = |name: &str, words: &[&str], text: Vec<u8>| -> Outcome {
        std::fs::write(&path, text)?;
        for program in &programs {
            let (time, memory) = cost(program, words, &path)?;
            println!("{name}, {program}: {time:.2?} in {memory} MiB");
        }
        Ok(())
    };
    let solved = format!("{}\nTitle: A\n\nSolution\nRR\n\n", LEVEL.trim_end());
    for levels in [LEVELS, 10 * LEVELS] {
        measure(
            &format!("convert --transform, {levels} levels and a stray Comment-End:"),
            &["convert", "--transform", "rotate-90", "FILE", "-"],
            (solved.repeat(levels) + "Comment-End:\n").into(),
        )?;
        measure(
            &format!("fmt, {levels} levels under a header of as many lines"),
            &["fmt", "--check", "FILE"],
            (PREFACE.repeat(levels) + "\n" + &LEVEL.repeat(levels)).into(),
        )?;
    }
    let filled = |part: &str| part.repeat(LARGE_FILE / part.len());
    let refuse = |name: &str, text: String| {
        measure(&format!("refusing {name}"), &["lint", "FILE"], text.into())
    };
    refuse("one row", format!("{LEVEL}###\n{}\n###\n", filled("#")))?;
    refuse("one column", filled("###\n"))?;
    refuse("one move list", format!("{LEVEL}Solution\n{}", filled("lr")))?;
    refuse(
        "one wrapped move list",
        format!("{LEVEL}Solution\n{}", filled(&("lr".repeat(35) + "\n"))),
    )?;
    let in_latin_1 =
        [b"; Caf\xe9\n", format!("{LEVEL}Solution\n{}", filled("lr")).as_bytes()].concat();
    measure("refusing one move list in Latin-1", &["lint", "FILE"], in_latin_1)?;
    refuse("one run-length line", filled("2#|"))?;
    refuse("one warehouse run", format!("#####\n#@O.#\n#####\n\n{}", filled("<>")))?;
    let slc = |rows: String| format!("<SokobanLevels><Level>{rows}</Level></SokobanLevels>");
    refuse("one row of SLC", slc(format!("<L>{}</L>", filled("#"))))?;
    refuse("one column of SLC", slc(filled("<L>#</L>")))?;
    refuse("a wide board after tiny ones", filled(LEVEL) + "2000#|#@$.#|5#\n")?;
    Ok(std::fs::remove_file(path)?)
}

/// The time and the peak memory in MiB.
fn cost(program: &str, words: &[&str], file: &Path) -> Outcome<(Duration, u64)> {
    let mut command = Command::new("time");
    command.args(["--format", "%M", program]).stdout(Stdio::null());
    for &word in words {
        if word == "FILE" {
            command.arg(file)
        } else {
            command.arg(word)
        };
    }
    let (time, output) = timed(|| command.output());
    let errors = String::from_utf8(output?.stderr)?;
    let kib: u64 = errors.lines().last().ok_or("no figure from time")?.parse()?;
    Ok((time, kib / 1024))
}
