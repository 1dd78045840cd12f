//! The node counts and solutions of runs that reach every search. A change to one must be meant.
//!
//! A case in `pinned.txt` has a name, a setting, any old moves (`from ...`), a board and the result.
//! The setting is the rules, the call and perhaps a node limit. The larger boards were made by seeded
//! pulls and edits. `UPDATE_PINNED=1` writes the results anew.
//!
//! A run that meets its limit pins its whole line-up: the count at which it stops is the sum of all
//! their turns, and each turn ends where a position does.
#![allow(clippy::unwrap_used)]

use sokoforge_engine::{Direction, Draft, Level, Move, Rules};
use sokoforge_solver::{Metric, Options, Verdict, mend, optimise, solve};

const NODE_LIMIT: u64 = 150_000;

fn moves(line: &str) -> Option<Vec<Move>> {
    let step = |letter: char| Move {
        direction: Direction::from_letter(letter).unwrap(),
        pushes: letter.is_uppercase(),
    };
    Some(line.strip_prefix("from ")?.chars().map(step).collect())
}

fn result(setting: &str, lines: &[&str]) -> String {
    let words: Vec<&str> = setting.split(' ').collect();
    let rules = *Rules::ALL.iter().find(|known| known.name() == words[0]).unwrap();
    let old: Vec<Vec<Move>> = lines.iter().map_while(|line| moves(line)).collect();
    let draft = Draft::from_diagram(&lines[old.len()..].join("\n")).unwrap();
    let start = Level::new(draft, rules).unwrap().start();
    let limit = words.get(2).map_or(NODE_LIMIT, |limit| limit.parse().unwrap());
    let options = Options::default().with_node_limit(limit);
    let report = match words[1] {
        "any" => solve(&start, &options),
        "pushes" => solve(&start, &options.with_optimal(Metric::Pushes)),
        "moves" => solve(&start, &options.with_optimal(Metric::Moves)),
        "mended" => mend(&start, &old[0], &options),
        "optimised" => optimise(&start, &old, Metric::Pushes, &options, &mut |_| ()),
        call => panic!("no such call: {call}"),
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
