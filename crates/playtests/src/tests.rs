use std::collections::HashSet;

use fastrand::Rng;
use sokoforge_engine::{Direction, Draft, Game, Level, Move, Position, Rules};
use sokoforge_format::Pack;
use sokoforge_solver::{Options, solve};

use crate::losses::losses_in;
use crate::*;

const DOCK: &str = "#######\n#     #\n#@ $. #\n#     #\n#######\nTitle: Dock\n";
const QUAY: &str = "######\n#@$ .#\n######\nTitle: Quay\n";

fn text(name: &str, saved: u64, levels: &[(&str, &[&str])]) -> String {
    let head = serde_json::json!({ "version": 2, "tester": name, "name": name, "saved": saved, "levels": levels.len() });
    let level = |(board, logs): &(&str, &[&str])| {
        format!("\n{board}; playtest: {}\n", serde_json::json!({ "attempts": logs }))
    };
    let levels: String = levels.iter().map(level).collect();
    format!("; playtest-results: {head}\nTitle: Harbour (a tester's results)\n{levels}")
}

fn report(pack: &str, files: &[String]) -> Report {
    let mut testers = Testers::default();
    for text in files {
        testers.add(Results::read("file", Pack::parse(text.as_str())).unwrap());
    }
    testers.report(&Pack::parse(pack))
}

/// Goes through every position, with the engine's moves.
fn can_be_won(start: &Position) -> bool {
    let (mut seen, mut open) = (HashSet::new(), vec![start.clone()]);
    while let Some(position) = open.pop() {
        if position.is_solved() {
            return true;
        }
        for way in Direction::ALL {
            let mut next = position.clone();
            if next.step(way).is_some() && (next.is_solved() || seen.insert(next.arrangement())) {
                open.push(next);
            }
        }
    }
    false
}

fn random_level(random: &mut Rng) -> Level {
    let pieces = ["@$$..#", "@$.##", "@$*.", "+$#", "@$$.", "@*#"][random.usize(..6)];
    let mut squares: Vec<char> = format!("{pieces:20}").chars().collect();
    random.shuffle(&mut squares);
    let rows: Vec<String> = squares.chunks(5).map(String::from_iter).collect();
    let rules = if random.usize(..4) == 0 { Rules::Warehouse } else { Rules::Classic };
    Level::new(Draft::from_diagram(&rows.join("\n")).unwrap(), rules).unwrap()
}

#[test]
fn losing_pushes_are_those_of_a_search_that_prunes_nothing() {
    let (mut random, mut count) = (Rng::with_seed(7), 0);
    for _ in 0..600 {
        let level = random_level(&mut random);
        let (mut game, mut log, mut expected) = (Game::new(&level), String::new(), Vec::new());
        for _ in 0..60 {
            let (way, before) = (Direction::ALL[random.usize(..4)], game.position().clone());
            if random.usize(..3) == 0 && Event::Undo.apply(&mut game) {
                log.push('-');
            } else if Event::Step(way).apply(&mut game) {
                let has_pushed = game.position().score().pushes > before.score().pushes;
                if has_pushed && !can_be_won(game.position()) && can_be_won(&before) {
                    expected.push(log.len());
                }
                log.push(way.letter());
            }
        }
        let attempt = Attempt::read(&log, &level).unwrap();
        // With the table, with the solver, and with a solver that has to give up.
        for (positions, nodes) in [(100_000, 1_000_000), (0, 1_000_000), (0, 2)] {
            let (mut judge, mut unsettled) = (Judge::new(&level, positions), 0);
            let options = Options::default().with_node_limit(nodes);
            let mut verdict = |it: &Position| Some(solve(it, &options).verdict);
            let mut fate = |it: &Position| judge.fate(it, &mut verdict);
            let losses = losses_in(&attempt, &level, &mut fate, &mut unsettled);
            let found: Vec<usize> = losses.iter().map(|loss| loss.event).collect();
            assert!(found.iter().all(|it| expected.contains(it)), "{}\n{log}", level.draft());
            assert!(found == expected || (nodes == 2 && unsettled > 0), "{}\n{log}", level.draft());
        }
        count += expected.len();
    }
    assert!(count > 100, "{count}");
}

#[test]
fn play_after_a_loss_counts_until_that_push_is_taken_back() {
    let report = report(DOCK, &[text("Ann", 1, &[(DOCK, &["2urrD4l-r-3-9l"])])]);
    let board = &report.levels[0].boards[0];
    let losses = Losses::on(board, &mut Judge::new(&board.level, 100), &mut |_| None);
    let told: Vec<String> = losses.pushes.iter().map(|push| push.in_words(1)).collect();
    assert_eq!(told, ["D3 down: 1 of 1 lost here, and played on for 2 moves (0:07)"]);
    assert_eq!(board.sittings[0].in_words(), "not solved; 1 attempt, 3 undos, 0:18");
}

#[test]
fn a_changed_level_keeps_the_board_that_was_played() {
    let changed = DOCK.replacen("#     #", "#    ##", 1);
    let files =
        [text("Ann", 1, &[(DOCK, &["rR"]), (QUAY, &["R"])]), text("Ben", 1, &[(&changed, &["r"])])];
    let report = report(&changed, &files);
    assert_eq!(report.levels[0].cells(2), ["✓ 1× 0:00 *", "✗ 1× 0:00"]);
    assert_eq!(report.levels[0].summary(), "0 of 1 solved; median 1 attempt, 0:00");
    assert_eq!(report.strays, ["file: level 2 \"Quay\" is not in the pack"]);
}

#[test]
fn a_level_that_is_harder_than_the_next_stands_out() {
    for (dock, stands_out) in [("9rR", false), ("90rR", true), ("r", true)] {
        let files = [text("Ann", 1, &[(DOCK, &[dock]), (QUAY, &["2RR"])])];
        let levels = report(&format!("{DOCK}\n{QUAY}"), &files).levels;
        assert_eq!([levels[0].is_out_of_order, levels[1].is_out_of_order], [stands_out, false]);
    }
}

#[test]
fn every_solution_is_held_to_the_requirements_and_the_trick() {
    let board = "########\n#      #\n# @ $. #\n#      #\n########\n";
    let pack = format!("{board}Requires: player enters D3\n\nIntended solution\nurrrdLulldRR\n");
    let report = report(&pack, &[text("Ann", 1, &[(board, &["rR", "urrrdLdlluRR"])])]);
    assert_eq!(
        report.levels[0].surprises(),
        [
            "Ann beat par: 2/1 against 12/3",
            "Ann avoided the intended trick “box leaves E3 then box enters E3”: rR"
        ]
    );
    let pack = format!("{board}Requires: player enters D2\n");
    let report = self::report(&pack, &[text("Ann", 1, &[(board, &["urdR", "drlurlrR"])])]);
    assert_eq!(Move::spell(&report.levels[0].bypasses[0].solution), "drlurlrR");
}

#[test]
fn damage_is_told_and_a_later_version_is_left_alone() {
    let whole = text("Ann", 1, &[(DOCK, &["rR"]), (QUAY, &["R-R"])]);
    let read = |text: &str| Results::read("file", Pack::parse(text)).map(|_| ());
    for end in 0..whole.len() - 1 {
        assert!(read(&whole[..end]).is_err(), "{end}");
    }
    for log in ["L", "R--", "RRl", "99999999999", "x"] {
        assert!(matches!(read(&whole.replace("R-R", log)), Err(Unreadable::Damaged(_))), "{log}");
    }
    assert_eq!(read(&whole.replace("\"version\":2", "\"version\":3")), Err(Unreadable::Later(3)));
    for (usual, mailed) in [("\n", "\r\n"), ("\n", "\r"), (" ", "\u{a0}")] {
        assert_eq!(read(&whole.replace(usual, mailed)), Ok(()));
    }
    assert_eq!(read(DOCK), Err(Unreadable::NoResults));
}
