//! `sokoforge playtests` on one thread, for seeded testers of the first 60 Microban levels.
//!
//! The argument is the program.

use std::fmt::Write;
use std::process::Command;

use fastrand::Rng;
use serde_json::json;
use sokoforge_benchmarks::{Outcome, arguments, shared_pack, timed};
use sokoforge_engine::{Direction, Game, Level, Move};
use sokoforge_solver::{Options, Verdict, solve};

const LEVELS: usize = 60;
const ATTEMPTS: usize = 10;
/// After the part of a solution that an attempt begins with.
const STRAY_STEPS: usize = 60;

fn main() -> Outcome {
    let program = arguments().first().cloned().ok_or("name the program")?;
    let (mut levels, mut pack) = (Vec::new(), String::new());
    for entry in shared_pack("corpus/packs/Microban_155.xsb")?.entries().take(LEVELS) {
        let level = entry.level()?;
        let Verdict::Solved(found) = solve(&level.start(), &Options::default()).verdict else {
            return Err("a level is not solved".into());
        };
        writeln!(pack, "{}\n", level.draft())?;
        levels.push((level, found.moves));
    }
    let temporary = tempfile::tempdir()?;
    let folder = temporary.path();
    std::fs::write(folder.join("pack.sok"), pack)?;
    for testers in [0..100, 100..1000] {
        for tester in testers.clone() {
            std::fs::write(folder.join(format!("{tester}.sok")), results(tester, &levels)?)?;
        }
        let mut command = Command::new(std::fs::canonicalize(&program)?);
        command.args(["playtests", "pack.sok", ".", "--jobs=1", "--format=json"]);
        let (time, output) = timed(|| command.current_dir(folder).output());
        let (mut losses, mut unsettled) = (0, 0);
        for line in String::from_utf8(output?.stdout)?.lines() {
            let row: serde_json::Value = serde_json::from_str(line)?;
            let pushes = row["losses"].as_array().into_iter().flatten();
            losses += pushes.filter_map(|it| it["times"].as_u64()).sum::<u64>();
            unsettled += row["unsettled"].as_u64().unwrap_or(0);
        }
        println!("{} testers: {time:.2?}, {losses} losses, {unsettled} unsettled", testers.end);
    }
    Ok(())
}

fn results(tester: u64, levels: &[(Level, Vec<Move>)]) -> Outcome<String> {
    let (mut random, name) = (Rng::with_seed(tester), format!("Tester {tester}"));
    let head =
        json!({ "version": 2, "tester": name, "name": name, "saved": 1, "levels": levels.len() });
    let mut text = format!("; playtest-results: {head}\nTitle: Microban (a tester's results)\n");
    for (index, (level, solution)) in levels.iter().enumerate() {
        let attempts: Vec<_> =
            (0..ATTEMPTS).map(|_| attempt(level, solution, &mut random)).collect();
        let log = json!({ "attempts": attempts });
        writeln!(text, "\n{}\nTitle: {}\n; playtest: {log}", level.draft(), index + 1)?;
    }
    Ok(text)
}

fn attempt(level: &Level, solution: &[Move], random: &mut Rng) -> String {
    let (mut game, mut log) = (Game::new(level), String::new());
    for made in &solution[..random.usize(..=solution.len())] {
        log.extend(game.step(made.direction).map(Move::letter));
    }
    for _ in 0..STRAY_STEPS {
        if game.position().is_solved() {
            break;
        }
        match Direction::ALL.get(random.usize(..5)) {
            Some(&way) => log.extend(game.step(way).map(Move::letter)),
            None => log.extend(game.undo().map(|_| '-')),
        }
    }
    log
}
