//! The node counts and solutions of searches that reach every stage. A change to one must be meant.
//!
//! Each case in `pinned.txt` has a name, its rules and what is to be least, a board, and the result.
//! The larger boards were made by seeded pulls and edits. `UPDATE_PINNED=1` writes the results anew.
#![allow(clippy::unwrap_used)]

use sokoforge_engine::{Draft, Level, Move, Rules};
use sokoforge_solver::{Metric, Options, Verdict, optimise, solve};

const NODE_LIMIT: u64 = 150_000;

fn result(setting: &str, rows: &[&str]) -> String {
    let (rules, least) = setting.split_once(' ').unwrap();
    let rules = *Rules::ALL.iter().find(|known| known.name() == rules).unwrap();
    let level = Level::new(Draft::from_diagram(&rows.join("\n")).unwrap(), rules).unwrap();
    let mut options = Options::default();
    options.node_limit = Some(NODE_LIMIT);
    options.optimal = match least {
        "pushes" => Some(Metric::Pushes),
        "moves" => Some(Metric::Moves),
        _ => None,
    };
    let report = match least {
        "optimised" => optimise(&level.start(), &[], Metric::Pushes, &options, &mut |_| ()),
        _ => solve(&level.start(), &options),
    };
    match report.verdict {
        Verdict::Solved(solution) => format!("{} {}", report.nodes, Move::spell(&solution.moves)),
        Verdict::Unsolvable(_) => format!("{} unsolvable", report.nodes),
        Verdict::Unknown(_) => format!("{} unknown", report.nodes),
    }
}

#[test]
fn searches_go_as_they_did() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/pinned.txt");
    let (mut cases, mut changes) = (Vec::new(), Vec::new());
    for case in std::fs::read_to_string(path).unwrap().split("\n\n") {
        let lines: Vec<&str> = case.lines().collect();
        let [name, setting, rows @ .., pinned] = &lines[..] else { panic!("not a case: {case}") };
        let found = result(setting, rows);
        if found != *pinned {
            changes.push(format!("{name}:\n  was {pinned}\n  now {found}"));
        }
        cases.push(format!("{name}\n{setting}\n{}\n{found}\n", rows.join("\n")));
    }
    if std::env::var_os("UPDATE_PINNED").is_some() {
        std::fs::write(path, cases.join("\n")).unwrap();
    }
    assert!(changes.is_empty(), "{}", changes.join("\n"));
}
