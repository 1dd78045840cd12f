//! The default lint of seeded levels like Boxoban's, beside soukoban merely loading them.
//! With `write PATH`, it writes 100,000 of them to a file instead.

use std::path::Path;
use std::time::Duration;

use sokoforge_benchmarks::{Outcome, arguments, median, peak_memory};
use sokoforge_engine::{Direction, Draft, Point, PullGame, Square, Tile};
use sokoforge_files::PackFile;
use sokoforge_lint::{Input, Settings, lint};

fn main() -> Outcome {
    let text = pack(100_000);
    if let [_, path] = &arguments()[..] {
        return Ok(std::fs::write(path, text)?);
    }
    let ours = time_lint(&text, 1)?;
    let (size, memory) = (text.len() as f64 / f64::from(1 << 20), peak_memory()?);
    let theirs = median(5, || soukoban::level::Level::load_from_str(&text).flatten().count());
    println!(
        "100,000 levels: {ours:.0?}; soukoban loads them in {theirs:.0?}; ratio {:.2}",
        ours.div_duration_f64(theirs)
    );
    println!("peak memory: {memory} MiB for {size:.1} MiB of input");
    println!("on two threads: {:.0?}", time_lint(&text, 2)?);
    println!(
        "ten times the levels: {:.1} times the time",
        time_lint(&pack(1_000_000), 1)?.div_duration_f64(time_lint(&text, 1)?)
    );
    Ok(())
}

fn time_lint(text: &str, threads: usize) -> Outcome<Duration> {
    let settings = Settings::default();
    let run = || {
        PackFile::read(Path::new("-"), text.as_bytes())
            .map(|(_, pack)| lint(&[Input::new("-", &pack, &settings)], &|| ()).concat().len())
    };
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build()?;
    assert!(pool.install(run)? < 10, "the levels should be sound and distinct");
    Ok(pool.install(|| median(5, run)))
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
    floor[..4].iter().for_each(|&square| draft.set(square, Tile::Goal));
    let mut game = PullGame::new(&draft)?;
    (0..120).for_each(|_| _ = game.step(Direction::ALL[random.usize(..4)], true));
    Some(game.board().clone())
}
