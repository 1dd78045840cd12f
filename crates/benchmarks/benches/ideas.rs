//! Ruling on seeded claims that a level's best solution meets, and all of `analyse`, on one thread.
//!
//! With the argument `microban` or `xsokoban`, only that pack.

use std::time::Duration;

use fastrand::Rng;
use sokoforge_benchmarks::{Outcome, Times, shared_pack, timed, wants, within};
use sokoforge_engine::{Claim, Event, Level, Move, Point};
use sokoforge_ideas::{Brief, Ruling, Trick, analyse, check};
use sokoforge_solver::{Limits, Monitor, Verdict};
use sokoforge_tasks::{Job, Task, nodes};

fn main() -> Outcome {
    if wants("microban") {
        let levels = solved("corpus/packs/Microban_155.xsb")?;
        let rulings = rule(&levels, 4, Duration::from_secs(1));
        let settled =
            |time| rulings.iter().filter(|(own, it)| *own <= time && is_settled(it)).count();
        let [quick, in_time] = [16, 1000].map(|it| settled(Duration::from_millis(it)));
        println!(
            "Microban, {} claims: {quick} settled within 16 ms, and {in_time} within 1 s",
            rulings.len()
        );
        analyse_all(&levels);
    }
    if wants("xsokoban") {
        let rulings = rule(&solved("suite/XSokoban_90.xsb")?, 1, Duration::from_secs(5));
        let proofs = rulings.iter().filter(|(_, ruling)| *ruling == Ruling::Holds).count();
        let bypasses = rulings.iter().filter(|(_, ruling)| ruling.bypass().is_some()).count();
        println!(
            "XSokoban, {} claims in 5 s each: {proofs} proofs and {bypasses} bypasses",
            rulings.len()
        );
    }
    Ok(())
}

fn is_settled(ruling: &Ruling) -> bool {
    !matches!(ruling, Ruling::Unknown(_))
}

/// The levels of a pack that are solved within the usual budget, with their solutions polished.
fn solved(name: &str) -> Outcome<Vec<(Level, Vec<Move>)>> {
    let solve = |level: Level| {
        let job = Job::new(level.start(), nodes::CHECK).polished();
        let Verdict::Solved(found) = job.complete(&Monitor::default()).verdict else { return None };
        Some((level, found.moves))
    };
    Ok(shared_pack(name)?.entries().filter_map(|entry| solve(entry.level().ok()?)).collect())
}

fn rule(levels: &[(Level, Vec<Move>)], each: usize, limit: Duration) -> Vec<(Duration, Ruling)> {
    let (mut rng, mut rulings) = (Rng::with_seed(31), Vec::new());
    for (level, best) in levels.iter().flat_map(|level| std::iter::repeat_n(level, each)) {
        let claim = seeded_claim(level, best, &mut rng);
        rulings.push(timed(|| check(level, &claim, std::slice::from_ref(best), &within(limit))));
    }
    rulings
}

/// One event of the solution or, for a third of the claims, two. Each kind is as likely.
fn seeded_claim(level: &Level, moves: &[Move], rng: &mut Rng) -> Claim {
    let deeds = level.deeds(moves);
    let pushes: Vec<usize> = (0..deeds.len()).filter(|&index| deeds[index].boxes > 0).collect();
    let count = if rng.usize(..3) == 0 { 2 } else { 1 };
    let mut event = || {
        let (kind, push) = (rng.usize(..4), pushes[rng.usize(..pushes.len())]);
        let index = if kind == 0 { rng.usize(..deeds.len()) } else { push };
        let (square, way) = (deeds[index].player, deeds[index].direction);
        let ahead = Point::from(square).step(way).square().unwrap_or(square);
        (
            index,
            [
                Event::PlayerEnters(square),
                Event::BoxLeaves(square),
                Event::BoxEnters(ahead),
                Event::Push(square, way),
            ][kind],
        )
    };
    let mut events: Vec<_> = (0..count).map(|_| event()).collect();
    events.sort_by_key(|(index, _)| *index);
    events.dedup_by_key(|(index, _)| *index);
    Claim::Events(events.into_iter().map(|(_, event)| event).collect())
}

fn analyse_all(levels: &[(Level, Vec<Move>)]) {
    let run = |(level, _): &(Level, _)| {
        let brief = Brief {
            level: level.clone(),
            requirements: Vec::new(),
            intended: None,
            is_whole: true,
        };
        let options = Limits::nodes(nodes::CHECK).options(&Monitor::default());
        timed(|| analyse(&brief, &[], &options, &mut |_| ()))
    };
    let all: Vec<_> = levels.iter().map(run).collect();
    let with = |least: Trick| {
        all.iter().filter(|(_, it)| it.forced.iter().any(|it| it.trick <= least)).count()
    };
    println!("All of analyse takes {}", all.iter().map(|(time, _)| *time).collect::<Times>());
    println!(
        "Of {} levels, {} are complete. {} have a forced event, and {} one that is more than an order of goals",
        all.len(),
        all.iter().filter(|(_, it)| it.is_complete).count(),
        with(Trick::Order),
        with(Trick::LeaveGoal),
    );
}
