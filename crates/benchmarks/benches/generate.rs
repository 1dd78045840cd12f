//! The generator on one thread, for 10 s a level. Name the parts to run: `3`, `4` and `5` for the most
//! pushes with so many boxes, `rooms`, `difficulty`, `gallery`. All are run by default.

use std::time::{Duration, Instant};

use sokoforge_assistant::{
    Band, Brief, Gallery, GenerateTask, Generated, Ground, Quality, generate, has_figure,
};
use sokoforge_benchmarks::{Outcome, shared_pack, wants, within};
use sokoforge_engine::{Direction, Level};
use sokoforge_solver::{Limits, Monitor};
use sokoforge_tasks::{Task, nodes};

const TIME: Duration = Duration::from_secs(10);
const SEEDS: u64 = 5;

fn main() -> Outcome {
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
    let dense = Brief::new(Ground::Size { width: 9, height: 8 }, 4);
    if wants("difficulty") {
        let brief = Brief { count: 32, ..dense.clone() };
        let levels = GenerateTask::new(brief, Limits::nodes(nodes::GENERATE))
            .complete(&Monitor::default())
            .levels;
        let count =
            |test: fn(&Level) -> bool| levels.iter().filter(|made| test(&made.level)).count();
        println!(
            "{} levels of 9x8 with 4 boxes: {} with a free start, {} with goals in a figure; median box changes {}, difficulty {}",
            levels.len(),
            count(|level| Direction::ALL
                .iter()
                .any(|&way| level.start().step(way).is_some_and(|made| !made.pushes))),
            count(|level| has_figure(level.draft())),
            sorted(&levels, |made| made.rating.box_changes)[levels.len() / 2],
            sorted(&levels, |made| made.rating.difficulty.into())[levels.len() / 2],
        );
    }
    if wants("gallery") {
        let task = GenerateTask::new(Brief { count: 8, ..dense }, Limits::nodes(nodes::GENERATE));
        let (monitor, started, mut first) = (Monitor::default(), Instant::now(), None);
        task.run(None, &monitor, &mut |outcome| {
            if outcome.levels.iter().filter(|made| made.rating.band >= Band::Medium).count() == 8 {
                first.get_or_insert(started.elapsed());
                monitor.cancel();
            }
        });
        println!("A gallery of eight levels that are rated medium or above: {first:.2?}");
    }
    Ok(())
}

fn best(brief: &Brief) -> Outcome<Generated> {
    let (mut gallery, options) = (Gallery::new(brief), within(TIME));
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
