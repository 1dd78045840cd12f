//! How the cost of `fmt` and `convert` grows on awkward packs, and what a refusal costs. It takes the
//! paths of one or more builds of the program, and needs GNU time.

use sokoforge_benchmarks::{Outcome, cost, programs};

const LEVELS: usize = 300;
const LARGE_FILE: usize = 200_000_000;
const PREFACE: &str = "A line of a long preface, with nothing to say.\n";
const LEVEL: &str = "; A\n  ######\n  #@$ .#\n  ######\n\n\n";

fn main() -> Outcome {
    let (programs, folder) = (programs()?, tempfile::tempdir()?);
    let measure = |name: &str, words: &str, text: Vec<u8>| -> Outcome {
        std::fs::write(folder.path().join("a.sok"), text)?;
        for program in &programs {
            let (time, kib) = cost(program, words, folder.path(), &[0, 1, 2])?;
            println!("{name}, {program}: {time:.2?} in {} MiB", kib >> 10);
        }
        Ok(())
    };
    let solved = format!("{}\nTitle: A\n\nSolution\nRR\n\n", LEVEL.trim_end());
    for levels in [LEVELS, 10 * LEVELS] {
        measure(
            &format!("convert --transform, {levels} levels and a stray Comment-End:"),
            "convert --transform rotate-90 a.sok -",
            (solved.repeat(levels) + "Comment-End:\n").into(),
        )?;
        measure(
            &format!("fmt, {levels} levels under a header of as many lines"),
            "fmt --check a.sok",
            (PREFACE.repeat(levels) + "\n" + &LEVEL.repeat(levels)).into(),
        )?;
    }
    let filled = |part: &str| part.repeat(LARGE_FILE / part.len());
    let refuse =
        |name: &str, text: String| measure(&format!("refusing {name}"), "lint a.sok", text.into());
    refuse("one row", format!("{LEVEL}###\n{}\n###\n", filled("#")))?;
    refuse("one column", filled("###\n"))?;
    refuse("one move list", format!("{LEVEL}Solution\n{}", filled("lr")))?;
    refuse(
        "one wrapped move list",
        format!("{LEVEL}Solution\n{}", filled(&("lr".repeat(35) + "\n"))),
    )?;
    let in_latin_1 =
        [b"; Caf\xe9\n", format!("{LEVEL}Solution\n{}", filled("lr")).as_bytes()].concat();
    measure("refusing one move list in Latin-1", "lint a.sok", in_latin_1)?;
    refuse("one run-length line", filled("2#|"))?;
    refuse("one warehouse run", format!("#####\n#@O.#\n#####\n\n{}", filled("<>")))?;
    let slc = |rows: String| format!("<SokobanLevels><Level>{rows}</Level></SokobanLevels>");
    refuse("one row of SLC", slc(format!("<L>{}</L>", filled("#"))))?;
    refuse("one column of SLC", slc(filled("<L>#</L>")))?;
    refuse("a wide board after tiny ones", filled(LEVEL) + "2000#|#@$.#|5#\n")
}
