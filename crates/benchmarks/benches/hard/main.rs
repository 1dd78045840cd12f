//! `sokoforge solve` on hard levels, beside another build. It takes the paths of the two builds, and then
//! the parts to run: `dense`, `xsokoban`, `warehouse`, `spare`, `anywhere`,
//! `chains`, `turned`, `threads`. All are run
//! by default.

mod backwards;

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use fastrand::Rng;
use serde::Deserialize;
use sokoforge_benchmarks::{Outcome, arguments, shared_pack};
use sokoforge_engine::{Draft, Level, Rules, Square, Symmetry, Tile};
use sokoforge_solver::{Options, Verdict, refute};

const DENSE: &str = "solver/dense.sok";
const XSOKOBAN: &str = "corpus/packs/XSokoban_90.xsb";
const OTHER: &str = "corpus/packs/Sasquatch.txt";
const SECONDS: f64 = 5.0;
/// What a designer waits for while drawing.
const BRIEF_SECONDS: f64 = 1.0;
const CHAIN_LEVELS: usize = 20;

#[derive(Deserialize)]
struct Row {
    verdict: String,
    seconds: f64,
}

struct Bench<'a> {
    program: &'a str,
    released: &'a str,
    pack: PathBuf,
    /// The levels that `program` has solved in over a second.
    slow: Vec<(Draft, Rules, f64)>,
}

fn main() -> Outcome {
    let [program, released, wanted @ ..] = &arguments()[..] else {
        return Err("give the absolute paths of two builds of sokoforge".into());
    };
    let wants = |part: &str| wanted.is_empty() || wanted.iter().any(|word| word == part);
    let pack = std::env::temp_dir().join(format!("sokoforge-hard-{}.xsb", std::process::id()));
    let (mut bench, random) =
        (Bench { program, released, pack, slow: Vec::new() }, Rng::with_seed(1));
    let thirds: Vec<Draft> = boards(XSOKOBAN)?.into_iter().step_by(3).collect();
    if wants("dense") {
        bench.compare("dense", &boards(DENSE)?, Rules::Classic, SECONDS)?;
    }
    if wants("xsokoban") {
        bench.compare("XSokoban", &boards(XSOKOBAN)?, Rules::Classic, SECONDS)?;
    }
    if wants("warehouse") {
        bench.compare("every third, warehouse rules", &thirds, Rules::Warehouse, SECONDS)?;
    }
    if wants("spare") {
        let random = &mut random.clone();
        let spared =
            thirds.iter().map(|it| with_spare_box(it, random)).collect::<Outcome<Vec<_>>>()?;
        bench.compare("every third, with a spare box", &spared, Rules::Classic, SECONDS)?;
    }
    if wants("anywhere") {
        let random = &mut random.clone();
        let spared: Vec<Draft> =
            thirds.iter().map(|it| with_one_more(Tile::Box, it, Rules::Classic, random)).collect();
        bench.compare(
            "every third, with a spare box anywhere",
            &spared,
            Rules::Classic,
            SECONDS,
        )?;
    }
    if wants("chains") {
        bench.compare_chains(&mut random.clone())?;
    }
    if wants("turned") {
        let turned = boards(OTHER)?.into_iter().map(|it| Symmetry::AntiTranspose.draft(&it));
        let turned = turned.collect::<Result<Vec<Draft>, _>>()?;
        bench.compare("Sasquatch, turned and mirrored", &turned, Rules::Classic, BRIEF_SECONDS)?;
    }
    if wants("threads") {
        bench.compare_threads()?;
    }
    Ok(std::fs::remove_file(bench.pack)?)
}

fn boards(name: &str) -> Outcome<Vec<Draft>> {
    Ok(shared_pack(name)?.entries().map(|entry| entry.draft().clone()).collect())
}

/// With a box on a square that a solution never touches, so that the level stays solvable. If the solution
/// uses all the floor, the box takes the place of an inner wall.
fn with_spare_box(draft: &Draft, random: &mut Rng) -> Outcome<Draft> {
    let (mut position, mut used) =
        (Level::new(draft.clone(), Rules::Classic)?.start(), draft.clone());
    let Verdict::Solved(solution) = sokoforge_solver::solve(&position, &Options::default()).verdict
    else {
        return Err("a level that is to get a spare box was not solved".into());
    };
    for square in draft.beyond_walls().unwrap_or_default() {
        used.set(square, Tile::Wall);
    }
    for step in solution.moves {
        position.step(step.direction);
        for square in position.draft().find(|tile| tile.piece().is_some()) {
            used.set(square, Tile::Wall);
        }
    }
    let (unused, mut spared) =
        (used.find(|tile| tile == Tile::Floor).collect::<Vec<_>>(), draft.clone());
    let square = random.choice(unused).or_else(|| random.choice(inner_walls(draft)));
    spared.set(square.ok_or("a level has no room for a spare box")?, Tile::Box);
    Ok(spared)
}

/// Those that border on the floor, and without which the level is still closed.
fn inner_walls(draft: &Draft) -> Vec<Square> {
    let reach =
        |draft: &Draft| draft.flood(draft.find(Tile::has_player), |tile| tile != Tile::Wall).len();
    let is_inner = |&wall: &Square| {
        let mut opened = draft.clone();
        opened.set(wall, Tile::Floor);
        opened.beyond_walls().is_some() && reach(&opened) == reach(draft) + 1
    };
    draft.find(|tile| tile == Tile::Wall).filter(is_inner).collect()
}

/// With one more tile inside the walls, where it does not lose the level at a glance.
fn with_one_more(tile: Tile, draft: &Draft, rules: Rules, random: &mut Rng) -> Draft {
    let outside = draft.beyond_walls().unwrap_or_default();
    loop {
        let mut edited = draft.clone();
        backwards::drop_tile(&mut edited, tile, random);
        let is_inside = outside.iter().all(|&it| edited.get(it) == Tile::Floor);
        if is_inside
            && Level::new(edited.clone(), rules).is_ok_and(|it| refute(&it.start()).is_none())
        {
            return edited;
        }
    }
}

impl Bench<'_> {
    /// The two builds run at the same time, on one thread each.
    fn compare(&mut self, name: &str, drafts: &[Draft], rules: Rules, seconds: f64) -> Outcome {
        self.write(drafts, rules)?;
        let run = |program| solve(program, &self.pack, seconds, 1).map_err(|it| it.to_string());
        let (ours, theirs) = std::thread::scope(|scope| {
            let theirs = scope.spawn(|| run(self.released));
            (run(self.program), theirs.join())
        });
        let (ours, theirs) = (ours?, theirs.map_err(|_| "the other build's thread failed")??);
        println!(
            "{name}, {seconds} s\n  this build: {}\n  the other: {}",
            summary(&ours),
            summary(&theirs)
        );
        let only = |one: &[Row], other: &[Row]| -> Vec<usize> {
            let pairs = (1..).zip(one.iter().zip(other));
            pairs
                .filter(|(_, (one, other))| one.is_decided() && !other.is_decided())
                .map(|it| it.0)
                .collect()
        };
        println!("  gained {:?}, lost {:?}", only(&ours, &theirs), only(&theirs, &ours));
        let slow = drafts
            .iter()
            .zip(ours)
            .filter(|(_, row)| row.is_decided() && row.seconds > BRIEF_SECONDS);
        self.slow.extend(slow.map(|(draft, row)| (draft.clone(), rules, row.seconds)));
        Ok(())
    }

    fn compare_chains(&mut self, random: &mut Rng) -> Outcome {
        for (name, is_wide) in [("chains", false), ("wide boxes", true)] {
            let levels = (0..CHAIN_LEVELS).map(|_| backwards::level(random, is_wide));
            let levels = levels.collect::<Outcome<Vec<Draft>>>()?;
            self.compare(name, &levels, Rules::Warehouse, BRIEF_SECONDS)?;
            let walled: Vec<Draft> = levels
                .iter()
                .map(|it| with_one_more(Tile::Wall, it, Rules::Warehouse, random))
                .collect();
            self.compare(
                &format!("{name}, with a wall added"),
                &walled,
                Rules::Warehouse,
                BRIEF_SECONDS,
            )?;
        }
        Ok(())
    }

    /// Each slow level of the parts that have run, alone, on one thread and then on two.
    fn compare_threads(&self) -> Outcome {
        let mut totals = [0.0; 2];
        for (draft, rules, seconds) in &self.slow {
            self.write(std::slice::from_ref(draft), *rules)?;
            for (total, jobs) in totals.iter_mut().zip(1..) {
                *total += solve(self.program, &self.pack, 2.0 * seconds, jobs)?[0].seconds;
            }
        }
        let [one, two] = totals;
        println!(
            "{} slow levels: {one:.1} s on one thread, {two:.1} s on two, {:.2} times as fast",
            self.slow.len(),
            one / two
        );
        Ok(())
    }

    fn write(&self, drafts: &[Draft], rules: Rules) -> Outcome {
        let levels = drafts
            .iter()
            .map(|draft| format!("{}\nRules: {}\n\n", draft.to_string().trim_end(), rules.name()));
        Ok(std::fs::write(&self.pack, levels.collect::<String>())?)
    }
}

impl Row {
    fn is_decided(&self) -> bool {
        ["solved", "unsolvable"].contains(&&*self.verdict)
    }
}

fn solve(program: &str, pack: &Path, seconds: f64, jobs: usize) -> Outcome<Vec<Row>> {
    let limits = ["--time-limit".into(), seconds.to_string(), "--jobs".into(), jobs.to_string()];
    let mut command = Command::new(program);
    command.args(["solve", "--format", "json"]).args(limits).arg(pack).stderr(Stdio::null());
    let rows = serde_json::Deserializer::from_slice(&command.output()?.stdout)
        .into_iter()
        .collect::<Result<Vec<Row>, _>>()?;
    if rows.is_empty() || rows.iter().any(|row| row.verdict == "invalid") {
        return Err(format!("{program} did not take every level").into());
    }
    Ok(rows)
}

fn summary(rows: &[Row]) -> String {
    let count = |verdict: &str| rows.iter().filter(|row| row.verdict == verdict).count();
    let total: f64 = rows.iter().map(|row| row.seconds).sum();
    format!(
        "{} solved and {} unsolvable of {}, in {total:.1} s",
        count("solved"),
        count("unsolvable"),
        rows.len()
    )
}
