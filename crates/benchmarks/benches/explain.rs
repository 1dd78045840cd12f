//! Explaining unsolvable drafts on one thread, within the node limit of a check. Name the parts to
//! run: `edits`, `classic`, `large`, `spare` or `warehouse`. All are run by default.

use std::time::Duration;

use fastrand::Rng;
use sokoforge_benchmarks::{Outcome, shared_levels, timed, wants};
use sokoforge_engine::{Level, Piece, Rules, Tile};
use sokoforge_solver::{Options, Proof, ProofKind, Verdict, explain, solve};
use sokoforge_tasks::nodes;

const SEED: u64 = 17;
/// How many edits of each level are tried, until one takes a search to be proved unsolvable.
const TRIES: usize = 8;

fn main() -> Outcome {
    if wants("edits") {
        let levels = shared_levels("solver/edits.xsb")?.into_iter();
        report("edits.xsb", levels.filter_map(|level| lost(level, nodes::CHECK)).collect());
    }
    for (part, pack, rules, has_spare) in [
        ("classic", "Microban_IV.txt", Rules::Classic, false),
        ("large", "Sasquatch.txt", Rules::Classic, false),
        ("spare", "Microban_IV.txt", Rules::Classic, true),
        ("warehouse", "Microban_IV.txt", Rules::Warehouse, false),
    ] {
        if !wants(part) {
            continue;
        }
        let (mut rng, mut cases) = (Rng::with_seed(SEED), Vec::new());
        for level in shared_levels(&format!("corpus/packs/{pack}"))? {
            cases.extend((0..TRIES).find_map(|_| {
                let draft = edited(&level, rules, has_spare, &mut rng)?;
                lost(draft, nodes::GLANCE).filter(|(_, proof)| is_by_search(proof))
            }));
        }
        report(&format!("{pack}, {part}"), cases);
    }
    Ok(())
}

fn lost(level: Level, nodes: u64) -> Option<(Level, Proof)> {
    match solve(&level.start(), &Options::default().with_node_limit(nodes)).verdict {
        Verdict::Unsolvable(proof) => Some((level, proof)),
        _ => None,
    }
}

fn is_by_search(proof: &Proof) -> bool {
    proof.kind == ProofKind::Exhausted
}

/// A wall is added, or a box is moved.
fn edited(level: &Level, rules: Rules, has_spare: bool, rng: &mut Rng) -> Option<Level> {
    let mut draft = level.draft().clone();
    let mut floor = draft.inside();
    floor.retain(|&square| draft.get(square) == Tile::Floor);
    rng.shuffle(&mut floor);
    if rng.bool() {
        draft.set(floor.pop()?, Tile::Wall);
    } else {
        let from =
            rng.choice(draft.find(|tile| tile.piece() == Some(Piece::Box)).collect::<Vec<_>>())?;
        draft.set(from, draft.get(from).emptied());
        draft.set(floor.pop()?, Tile::Box);
    }
    if has_spare {
        draft.set(floor.pop()?, Tile::Box);
    }
    Level::new(draft, rules).ok()
}

fn report(name: &str, cases: Vec<(Level, Proof)>) {
    let options = Options::default().with_node_limit(nodes::CHECK);
    let (count, mut on_squares, mut minimal, mut narrowed) = (cases.len(), 0, 0, 0);
    let mut times: Vec<Duration> = Vec::new();
    for (level, proof) in cases {
        let (time, full) = timed(|| explain(&level, proof, &options));
        on_squares += usize::from(!full.squares.is_empty());
        if is_by_search(&full) {
            times.push(time);
            minimal += usize::from(full.is_minimal);
            narrowed += usize::from(full.squares.len() < level.goal_count());
        }
    }
    times.sort_unstable();
    println!("{name}: {count} unsolvable, {on_squares} explained on squares");
    if let Some(worst) = times.last() {
        let (searched, median) = (times.len(), times[times.len() / 2]);
        println!("  {searched} by search: {minimal} minimal, {narrowed} with fewer than all");
        println!(
            "  median {median:.2?}, 9 in 10 within {:.2?}, worst {worst:.2?}",
            times[searched * 9 / 10]
        );
    }
}
