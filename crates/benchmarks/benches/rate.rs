//! The rating on one thread. Name the parts to run: `players`, `packs`, `large`. All are run by default.

use std::collections::BTreeSet;

use sokoforge_assistant::{Rating, Survey, rate};
use sokoforge_benchmarks::{Outcome, shared_pack, shared_path, timed, wants};
use sokoforge_solver::{Options, Verdict};

/// How far the fit is held back from leaning on one of several measures that say much the same.
const RIDGE: f64 = 0.3;
const FITTED: [&str; 4] = ["the simulated player's odds", "lost positions", "twists", "walking"];
/// The last had no part in the fit of the estimate.
const SMALL: [&str; 3] = ["Microban_155.xsb", "Microcosmos.xsb", "Sasquatch.txt"];
const LARGE: &str = "XSokoban_90.xsb";
/// Only the large levels that are solved within this are rated.
const LARGE_NODES: u64 = 150_000;

/// A level that people have played.
struct Played {
    collection: String,
    failure_rate: f64,
    rating: Rating,
}

fn main() -> Outcome {
    if wants("players") {
        players()?;
    }
    if wants("packs") {
        for name in SMALL {
            pack(name, &Options::default().with_node_limit(2 * LARGE_NODES))?;
        }
    }
    if wants("large") {
        pack(LARGE, &Options::default().with_node_limit(LARGE_NODES))?;
    }
    Ok(())
}

fn players() -> Outcome {
    let (table, mut all) =
        (std::fs::read_to_string(shared_path("assistant/played.tsv")?)?, Vec::new());
    for (row, entry) in table.lines().skip(1).zip(shared_pack("assistant/played.xsb")?.entries()) {
        let cells: Vec<&str> = row.split('\t').collect();
        let rating = rate(&entry.level()?, &[], &Options::default()).rating.ok_or("no rating")?;
        all.push(Played {
            collection: cells[1].into(),
            failure_rate: 1.0 - cells[7].parse::<f64>()?,
            rating,
        });
    }
    let failures: Vec<f64> = all.iter().map(|level| level.failure_rate).collect();
    let shipped: Vec<f64> = all.iter().map(|level| level.rating.difficulty.into()).collect();
    println!(
        "Spearman with failure rate:\n  {:.3} as shipped, on all {} levels",
        spearman(&shipped, &failures),
        all.len()
    );

    all.retain(|level| level.rating.is_exact);
    let failures: Vec<f64> = all.iter().map(|level| level.failure_rate).collect();
    let (targets, collections) =
        (ranks(&failures), all.iter().map(|it| it.collection.as_str()).collect::<BTreeSet<_>>());
    let mut predicted = vec![0.0; all.len()];
    for &held_out in &collections {
        let weights =
            fit(&all, &targets, collections.iter().copied().filter(|&name| name != held_out));
        for (level, blend) in
            all.iter().zip(&mut predicted).filter(|(it, _)| it.collection == held_out)
        {
            *blend = dot(weights, measures(&level.rating));
        }
    }
    let held_out = spearman(&predicted, &failures);
    println!(
        "  {held_out:.3} refitted without each of {} collections, on the {} exact ones",
        collections.len(),
        all.len()
    );
    let alone = |name: &str, measure: &dyn Fn(&Rating) -> f64| {
        let values: Vec<f64> = all.iter().map(|level| measure(&level.rating)).collect();
        println!("  {:.3} {name} alone", spearman(&values, &failures));
    };
    for (index, name) in FITTED.into_iter().enumerate() {
        alone(name, &|rating| measures(rating)[index]);
    }
    alone("box changes", &|rating| rating.box_changes as f64);
    alone("traps", &|rating| rating.traps.unwrap_or(0) as f64);
    alone("pushes", &|rating| rating.score.pushes as f64);
    println!("weights from all collections: {:.2?}", fit(&all, &targets, collections.into_iter()));
    Ok(())
}

fn measures(rating: &Rating) -> [f64; 4] {
    rating.survey.map_or([f64::NAN; 4], Survey::measures)
}

/// Ridge regression, with weights that sum to 1. Each collection has its own audience, so a level is
/// compared only with the others of its collection.
fn fit<'a>(
    all: &[Played],
    targets: &[f64],
    collections: impl Iterator<Item = &'a str>,
) -> [f64; 4] {
    let (mut products, mut with_target) = ([[0.0; 4]; 4], [0.0; 4]);
    for name in collections {
        let members = all.iter().zip(targets).filter(|(level, _)| level.collection == name);
        let rows: Vec<_> =
            members.map(|(level, target)| (measures(&level.rating), target)).collect();
        let means = [0, 1, 2, 3]
            .map(|i| rows.iter().map(|(row, _)| row[i]).sum::<f64>() / rows.len() as f64);
        for (row, target) in rows {
            let centred = [0, 1, 2, 3].map(|i| row[i] - means[i]);
            for i in 0..4 {
                with_target[i] += centred[i] * target;
                products[i] = [0, 1, 2, 3].map(|j| products[i][j] + centred[i] * centred[j]);
            }
        }
    }
    // Gauss-Seidel, which settles long before this.
    let mut weights = [0.0; 4];
    for i in (0..4).cycle().take(3000) {
        weights[i] = 0.0;
        weights[i] =
            (with_target[i] - dot(products[i], weights)) / (products[i][i] * (1.0 + RIDGE));
    }
    weights.map(|weight| weight / weights.iter().sum::<f64>())
}

/// The spread and speed of a pack's ratings, and how far estimates of its exact ones are off.
fn pack(name: &str, options: &Options) -> Outcome {
    let (mut times, mut difficulties, mut errors) = (Vec::new(), Vec::new(), Vec::new());
    for entry in shared_pack(&format!("corpus/packs/{name}"))?.entries() {
        let level = entry.level()?;
        let (time, rated) = timed(|| rate(&level, &[], options));
        times.push(time);
        let (Some(rating), Verdict::Solved(best)) = (rated.rating, rated.verdict) else { continue };
        difficulties.push(rating.difficulty);
        if rating.is_exact {
            let cramped = rate(&level, &[best.moves], &options.clone().with_memory_limit(0));
            let estimate = cramped.rating.filter(|it| !it.is_exact).ok_or("no estimate")?;
            errors.push(f64::from(estimate.difficulty) - f64::from(rating.difficulty));
        }
    }
    times.sort_unstable();
    difficulties.sort_unstable();
    let (least, most) = difficulties.first().zip(difficulties.last()).ok_or("no rating")?;
    println!(
        "{name}: {} of {} rated, {} exactly; {least} to {most}, median {}; {:.1?} at the median, {:.1?} at worst",
        difficulties.len(),
        times.len(),
        errors.len(),
        difficulties[difficulties.len() / 2],
        times[times.len() / 2],
        times[times.len() - 1],
    );
    if !errors.is_empty() {
        let sizes: Vec<f64> = errors.iter().map(|error| error.abs()).collect();
        println!(
            "  estimates of those are off by {:.1} on average, and lean by {:+.1}",
            mean(&sizes),
            mean(&errors)
        );
    }
    Ok(())
}

fn dot(a: [f64; 4], b: [f64; 4]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

fn mean(values: &[f64]) -> f64 {
    values.iter().sum::<f64>() / values.len() as f64
}

/// Counted from the middle. Equal values share theirs.
fn ranks(values: &[f64]) -> Vec<f64> {
    let rank =
        |value: &f64| values.iter().map(|other| f64::from(value.total_cmp(other) as i8)).sum();
    values.iter().map(rank).collect()
}

fn spearman(a: &[f64], b: &[f64]) -> f64 {
    let (a, b) = (ranks(a), ranks(b));
    let product = |a: &[f64], b: &[f64]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f64>();
    product(&a, &b) / (product(&a, &a) * product(&b, &b)).sqrt()
}
