//! The default lint of seeded levels like Boxoban's, beside soukoban merely loading them.
//! With `write PATH`, it writes 100,000 of them to a file instead.

use std::path::Path;

use sokoforge_benchmarks::{Outcome, arguments, peak_memory, race};
use sokoforge_engine::{Direction, Draft, Point, PullGame, Square, Tile};
use sokoforge_files::PackFile;
use sokoforge_lint::{Input, Settings, lint};

fn main() -> Outcome {
    let text = pack(100_000);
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

    let long = pack(1_000_000);
    let (long, short) = one.install(|| race(3, || findings(&long), || findings(&text)));
    println!("ten times the levels: {:.1} times the time", long.div_duration_f64(short));
    Ok(())
}

/// All that the command line does between the file's bytes and its findings.
fn findings(text: &str) -> usize {
    let (_, pack) =
        PackFile::read(Path::new("-"), text.as_bytes()).expect("a pack of seeded levels");
    lint(&[Input::new("-", &pack, &Settings::default())]).concat().len()
}

fn pack(levels: usize) -> String {
    let mut random = fastrand::Rng::with_seed(1);
    let boards = std::iter::repeat_with(|| level(&mut random)).flatten();
    boards
        .take(levels)
        .enumerate()
        .map(|(number, board)| format!("; {number}\n{board}\n\n"))
        .collect()
}

/// A room dug by a random walk, with four boxes pulled off their goals.
fn level(random: &mut fastrand::Rng) -> Option<Draft> {
    let mut draft = Draft::from_diagram(&"##########\n".repeat(10))?;
    let mut digger = Point::new(random.i32(1..9), random.i32(1..9));
    while draft.count(|tile| tile == Tile::Floor) < 32 {
        draft.set(digger, Tile::Floor);
        let next = digger.step(random.choice(Direction::ALL)?);
        digger = Point::new(next.x.clamp(1, 8), next.y.clamp(1, 8));
    }
    let mut floor: Vec<Square> = draft.find(|tile| tile == Tile::Floor).collect();
    random.shuffle(&mut floor);
    for &square in &floor[..4] {
        draft.set(square, Tile::Goal);
    }
    let mut game = PullGame::new(&draft)?;
    for _ in 0..120 {
        game.step(Direction::ALL[random.usize(..4)], true);
    }
    Some(game.board().clone())
}
