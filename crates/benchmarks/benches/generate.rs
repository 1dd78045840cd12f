//! The generator on one thread, for 10 s a level. Name the parts to run: `3`, `4` and `5` for the most
//! pushes with so many boxes, `rooms`, `difficulty`. All are run by default.

use std::time::Duration;

use sokoforge_assistant::{Brief, Gallery, Generated, Ground, Quality, generate};
use sokoforge_benchmarks::{Outcome, arguments, shared_pack};
use sokoforge_solver::Options;

const TIME: Duration = Duration::from_secs(10);
const SEEDS: u64 = 5;

fn main() -> Outcome {
    let wanted = arguments();
    let wants = |part: &str| wanted.is_empty() || wanted.iter().any(|word| word == part);
    for boxes in (3..=5).filter(|boxes| wants(&boxes.to_string())) {
        let mut brief = Brief::new(Ground::Size { width: 8, height: 8 }, boxes);
        brief.quality = Quality::Pushes;
        println!("8x8, {boxes} boxes, pushes: {:?}", sorted(&of_each_seed(brief)?, proved_pushes));
    }
    if wants("rooms") {
        for entry in shared_pack("assistant/rooms.xsb")?.entries() {
            let title = entry.title().ok_or("no title")?;
            let boxes = title.rsplit(' ').next().ok_or("no number")?.parse()?;
            let mut brief = Brief::new(Ground::Room(entry.draft().clone()), boxes);
            brief.quality = Quality::Pushes;
            println!("room {title}, pushes: {}", proved_pushes(&best(&brief)?));
        }
    }
    if wants("difficulty") {
        let levels = of_each_seed(Brief::new(Ground::Size { width: 9, height: 8 }, 4))?;
        println!(
            "9x8, 4 boxes, fewest box changes: {:?}; difficulty: {:?}; {} rated exactly",
            sorted(&levels, |made| made.rating.box_changes),
            sorted(&levels, |made| made.rating.difficulty.into()),
            levels.iter().filter(|made| made.rating.is_exact).count()
        );
    }
    Ok(())
}

fn best(brief: &Brief) -> Outcome<Generated> {
    let (mut gallery, options) =
        (Gallery::new(brief), Options::default().with_node_limit(None).with_time_limit(TIME));
    generate(brief, 0, &options, &mut |made| _ = gallery.offer(made))?;
    Ok(gallery.levels().first().ok_or("no level was found")?.clone())
}

fn of_each_seed(mut brief: Brief) -> Outcome<Vec<Generated>> {
    let mut levels = Vec::new();
    for seed in 1..=SEEDS {
        brief.seed = seed;
        levels.push(best(&brief)?);
    }
    Ok(levels)
}

/// A solution that is not proved least shows nothing.
fn proved_pushes(made: &Generated) -> usize {
    made.solution.optimal.map_or(0, |_| made.solution.score().pushes)
}

fn sorted(levels: &[Generated], measure: fn(&Generated) -> usize) -> Vec<usize> {
    let mut measures: Vec<usize> = levels.iter().map(measure).collect();
    measures.sort_unstable();
    measures
}
