use serde_json::{Value, json};

use crate::sandbox::{GOOD, Sandbox};

const ROOM: &str = "#######\n#     #\n#@$ . #\n#     #\n#######\n";
/// Going round the box saves pushes, and costs moves.
const FORK: &str = "#######\n#   @ #\n#   # #\n#   $ #\n#   . #\n#######\n";
/// The solver solves it at once and wastefully, and no proof comes soon.
const HALL: &str = "\
#################
#@      #       #
# $ $ $ #       #
#          ...  #
# $ $ $ #  ...  #
#       #       #
###*#####
#       #
#       #
#    $. #
#       #
#########
";

fn pack(levels: &[&str]) -> Sandbox {
    Sandbox::new(&[("a.sok", &levels.join("\n"))])
}

fn with(lists: &str) -> String {
    format!("{ROOM}\n{lists}")
}

fn score(row: &Value) -> (u64, u64) {
    (row["moves"].as_u64().unwrap(), row["pushes"].as_u64().unwrap())
}

#[test]
fn each_level_says_what_became_of_it() {
    let levels = [
        &with("Solution\nudRR\n"),
        &with("Solution\nRR\n"),
        &with("Solution\nuRR\n"),
        ROOM,
        "#####\n#$@.#\n#####\n",
        "####\n#@$#\n####\n",
    ];
    let sandbox = pack(&levels);
    let output = sandbox.run("optimize a.sok");
    let proved = "the fewest pushes, and with those the fewest moves: RR";
    assert_eq!(
        output.out.lines().collect::<Vec<_>>(),
        [
            &format!("a.sok: level 1: improved 4/2 → 2/2, {proved}"),
            &format!("a.sok: level 2: unchanged at 2/2, {proved}"),
            &format!("a.sok: level 3: mended to 2/2, {proved}"),
            &format!("a.sok: level 4: solved in 2/2, {proved}"),
            "a.sok: level 5: unsolvable, so it is left alone: the box at B2 can never be pushed to a goal",
            "a.sok: level 6: invalid, so it is left alone: there is no goal",
        ]
    );
    let summary = "1 improved, 1 invalid, 1 mended, 1 solved, 1 unchanged, 1 unsolvable.\n";
    assert!(output.err.ends_with(summary), "{}", output.err);
    assert_eq!((output.status, sandbox.read("a.sok")), (1, levels.join("\n")));
}

#[test]
fn json_has_the_fields_of_solve_and_the_score_before() {
    let sandbox = pack(&[&with("Solution\nududRR\n\nSolution\nudRR\n"), ROOM]);
    let rows = sandbox.run("optimise a.sok --format json --for moves").rows();
    assert_eq!(rows[0]["before"], json!({"moves": 4, "pushes": 2}));
    assert_eq!(rows[0]["proved"], json!(["moves", "pushes"]));
    assert_eq!((&rows[0]["optimal"], &rows[0]["solution"]), (&json!("moves"), &json!("RR")));

    let mut solved = sandbox.run("solve a.sok --format json --optimal moves").rows().remove(1);
    for cost in ["nodes", "seconds"] {
        solved[cost] = rows[1][cost].clone();
    }
    solved["before"] = Value::Null;
    assert_eq!(rows[1], solved);
}

#[test]
fn at_a_limit_the_stored_solution_stands_and_nothing_is_claimed() {
    let far = "################\n#@$           .#\n################\n";
    let fork = pack(&[FORK]);
    fork.run("solve a.sok --save --optimal moves");
    let levels = [&fork.read("a.sok"), &format!("{far}\nSolution\nu\n")];
    let sandbox = pack(&levels.map(String::as_str));
    for limit in ["--node-limit 1", "--time-limit 0.000000001"] {
        let output = sandbox.run(&format!("optimise a.sok --format json --save --prune {limit}"));
        let rows = output.rows();
        assert_eq!((score(&rows[0]), &rows[0]["proved"]), (score(&rows[0]["before"]), &json!([])));
        assert_eq!((output.status, &rows[1]["verdict"]), (1, &json!("unknown")));
        assert_eq!(sandbox.read("a.sok"), levels.map(String::as_str).join("\n"));
    }
    let out = sandbox.run("optimise a.sok --node-limit 1").out;
    assert!(out.contains("not proved best") && !out.contains("fewest"), "{out}");
    assert!(out.contains("unknown, so it is left alone: the node limit was reached"), "{out}");
}

#[test]
fn save_adds_a_gain_and_prune_deletes_what_it_outdoes() {
    let games = "SaveGame\nududRR\n\nSnapshot\nu\n";
    let old = with(&format!("Solution\nl\n\n{games}\nSolution 4/2\nudRR\n"));
    let crlf = |text: &str| [text, GOOD].join("\n").replace('\n', "\r\n");
    let gained = format!("{old}\nSolution 2/2\nRR\n");
    let pruned = with(&format!("{games}\nSolution 2/2\nRR\n"));
    for steps in [
        &[("--save", &gained, "1 saved"), ("--save --prune", &pruned, "1 unchanged, 2 pruned")][..],
        &[("--save --prune", &pruned, "1 saved, 2 pruned"), ("--save", &pruned, "1 unchanged")],
    ] {
        let sandbox = Sandbox::new(&[("a.sok", &crlf(&old))]);
        for (flags, expected, summary) in steps {
            let output = sandbox.run(&format!("optimise a.sok --level 1 {flags}"));
            assert_eq!((output.status, sandbox.read("a.sok")), (0, crlf(expected)));
            assert!(output.err.ends_with(&format!("{summary}.\n")), "{}", output.err);
        }
    }
}

#[test]
fn the_fewest_pushes_and_the_fewest_moves_both_stay() {
    let sandbox = pack(&[FORK]);
    let [pushes, moves] = ["pushes", "moves"].map(|measure| {
        score(
            &sandbox
                .run(&format!("optimise a.sok --save --prune --format json --for {measure}"))
                .json(),
        )
    });
    assert!(pushes.1 < moves.1 && moves.0 < pushes.0, "{pushes:?} {moves:?}");
    let text = sandbox.read("a.sok");
    for (moves, pushes) in [pushes, moves] {
        assert!(text.contains(&format!("Solution {moves}/{pushes}\n")), "{text}");
    }
}

#[test]
fn levels_are_named_by_numbers_and_ranges() {
    let sandbox = pack(&[GOOD; 6]);
    for command in ["optimise", "solve"] {
        let run =
            |levels: &str| sandbox.run(&format!("{command} a.sok --format json --level {levels}"));
        let levels: Vec<Value> =
            run("6,2-4,1-3,3").rows().iter().map(|row| row["level"].clone()).collect();
        assert_eq!(levels, [1, 2, 3, 4, 6]);
        for (levels, words) in [
            ("0", "from 1 up"),
            ("1,", "from 1 up"),
            ("2-", "from 1 up"),
            ("4-2", "from the lower number"),
            ("1,5-4000000000", "there is no level 4000000000; the pack has 6"),
        ] {
            let output = run(levels);
            assert_eq!((output.status, output.out.as_str()), (2, ""), "{levels}");
            assert!(output.err.contains(words), "{levels}: {}", output.err);
        }
    }
}

#[test]
fn saving_is_refused_where_it_cannot_be_done() {
    let sandbox = pack(&[GOOD]);
    sandbox.run("convert a.sok a.slc");
    for (flags, words) in [
        ("a.sok --prune", "--save"),
        ("- --save", "--save needs a file"),
        ("a.slc --save", "SLC cannot hold solutions"),
    ] {
        let output = sandbox.run(&format!("optimise {flags}"));
        assert!(output.status == 2 && output.err.contains(words), "{flags}: {}", output.err);
    }
}

#[cfg(unix)]
#[test]
fn ctrl_c_keeps_and_saves_the_best_so_far() {
    use std::io::BufRead;
    use std::process::{Command, Stdio};

    let sandbox = pack(&[&with("Solution\nudRR\n"), HALL]);
    let before = score(&sandbox.run("solve a.sok --level 2 --save --format json").json());
    let mut command = Command::new(env!("CARGO_BIN_EXE_sokoforge"));
    command.args("optimise --save --for moves --format json --time-limit 600".split(' '));
    command.arg(sandbox.path("a.sok")).stdout(Stdio::piped()).stderr(Stdio::null());
    let mut child = command.spawn().unwrap();
    let lines = std::io::BufReader::new(child.stdout.take().unwrap()).lines();
    let mut rows = lines.map(|line| serde_json::from_str::<Value>(&line.unwrap()).unwrap());
    assert_eq!(score(&rows.next().unwrap()), (2, 2));
    Command::new("kill").args(["-INT", &child.id().to_string()]).status().unwrap();
    // The second level may not have been begun.
    let reported = rows.next().map(|row| score(&row));
    assert!(child.wait().unwrap().code().is_some_and(|status| status < 2));
    assert!(reported.is_none_or(|(moves, _)| moves <= before.0));
    for (moves, pushes) in [(2, 2), before].into_iter().chain(reported) {
        assert!(sandbox.read("a.sok").contains(&format!("Solution {moves}/{pushes}")));
    }
}
