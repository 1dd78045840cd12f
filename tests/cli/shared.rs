//! Checks against reference data that is not part of the project. They run when `SOKOFORGE_SHARED`
//! names its folder, and are ignored otherwise.

use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};

use sokoforge_engine::{Direction, Level, Outcome, Point, Symmetry, Tile};
use sokoforge_files::PackFile;
use sokoforge_format::{Pack, Target, parse_moves};
use sokoforge_solver::{Options, Verdict, refute, solve};

use crate::sandbox::{Output, Sandbox};

fn shared(folder: &str) -> PathBuf {
    let root = std::env::var_os("SOKOFORGE_SHARED").expect("SOKOFORGE_SHARED is not set");
    let path = PathBuf::from(root).join(folder);
    path.canonicalize().unwrap_or_else(|error| panic!("{}: {error}", path.display()))
}

fn table(path: PathBuf) -> Vec<HashMap<String, String>> {
    let text = std::fs::read_to_string(path).unwrap();
    let mut lines = text.lines().map(|line| line.split('\t').map(String::from));
    let names = lines.next().unwrap();
    let rows: Vec<_> = lines.map(|values| names.clone().zip(values).collect()).collect();
    assert!(!rows.is_empty());
    rows
}

fn run(words: &str, path: &Path) -> Output {
    Sandbox::new(&[]).call(&words.split(' ').chain(path.to_str()).collect::<Vec<_>>(), "")
}

fn packs(corpus: &Path) -> impl Iterator<Item = (PackFile, Pack)> {
    table(corpus.join("expected.tsv"))
        .into_iter()
        .map(|row| PackFile::open(&corpus.join(&row["file"]), None).unwrap())
}

#[test]
#[cfg_attr(not(reference_data), ignore = "needs SOKOFORGE_SHARED")]
fn every_file_is_read_as_expected() {
    let corpus = shared("corpus");
    for expected in table(corpus.join("expected.tsv")) {
        let levels = run("list --format json", &corpus.join(&expected["file"])).rows();
        let statuses: Vec<_> = levels
            .iter()
            .flat_map(|level| level["solutions"].as_array().unwrap())
            .map(|list| &list["status"])
            .collect();
        let count =
            |status: &str| statuses.iter().filter(|found| **found == status).count().to_string();
        let title = |index: usize| levels[index]["title"].as_str().unwrap_or_default().to_owned();
        for (column, found) in [
            ("levels", levels.len().to_string()),
            (
                "boxes",
                levels
                    .iter()
                    .map(|level| level["boxes"].as_u64().unwrap())
                    .sum::<u64>()
                    .to_string(),
            ),
            ("first_title", title(0)),
            ("last_title", title(levels.len() - 1)),
            ("solved", count("solved")),
            ("unsolved", count("unfinished")),
            ("illegal", count("illegal")),
            ("reverse", count("reverse")),
        ] {
            assert!(
                expected[column] == "?" || expected[column] == found,
                "{}: {column} is {found}",
                expected["file"]
            );
        }
    }
}

#[test]
#[cfg_attr(not(reference_data), ignore = "needs SOKOFORGE_SHARED")]
fn a_walk_takes_every_published_pack_under_the_name_txt() {
    let corpus = shared("corpus");
    for row in table(corpus.join("expected.tsv")) {
        let sandbox = Sandbox::new(&[]);
        sandbox.write("pack.txt", std::fs::read(corpus.join(&row["file"])).unwrap());
        assert_eq!(sandbox.run("lint --format json").json()["files"], 1, "{}", row["file"]);
    }
}

#[test]
#[cfg_attr(not(reference_data), ignore = "needs SOKOFORGE_SHARED")]
fn every_file_saves_back_and_a_stroke_changes_one_line() {
    for (file, pack) in packs(&shared("corpus")) {
        assert!(
            file.encode(pack.text()).unwrap() == std::fs::read(file.path()).unwrap(),
            "{:?}",
            file.path()
        );
        for entry in pack.entries().step_by(7) {
            let player =
                entry.draft().find(Tile::has_player).next().map_or(Point::new(1, 1), Point::from);
            let (edit, _) = pack.paint(&entry, &[(player, Tile::Goal)]).unwrap();
            assert_eq!(
                (edit.span.len(), &edit.text[..]),
                (1, "."),
                "{:?} {}",
                file.path(),
                entry.index()
            );
        }
    }
}

#[test]
#[cfg_attr(not(reference_data), ignore = "needs SOKOFORGE_SHARED")]
fn tidying_and_converting_change_no_level() {
    let said = |pack: &Pack| {
        pack.entries()
            .map(|entry| format!("{:?} {:?} {}", entry.title(), entry.author(), entry.draft()))
            .collect::<Vec<_>>()
    };
    for (file, pack) in packs(&shared("corpus")) {
        let tidy = Pack::parse(pack.tidied());
        assert!(said(&tidy) == said(&pack) && tidy.tidied() == tidy.text(), "{:?}", file.path());
        let mut converted = pack.clone();
        for target in [Target::Sok, Target::Slc, Target::Sok] {
            let mut conversion = sokoforge_format::Conversion::default();
            (conversion.target, conversion.run_length) = (target, true);
            converted = converted.convert(conversion).unwrap().pack;
            assert!(said(&converted) == said(&pack), "{:?}", file.path());
        }
    }
}

#[test]
#[cfg_attr(not(reference_data), ignore = "needs SOKOFORGE_SHARED")]
fn errors_fall_only_on_levels_that_are_really_broken() {
    let corpus = shared("corpus");
    let mut found = BTreeSet::new();
    for row in
        table(corpus.join("expected.tsv")).iter().filter(|row| !row["file"].starts_with("syntax/"))
    {
        let findings = run("lint --format json", &corpus.join(&row["file"])).findings();
        found.extend(findings.iter().map(|finding| finding.rsplit('/').next().unwrap().to_owned()));
    }
    let named = [
        "Magic_Sokoban_7.txt:64 not-enclosed",
        "Patera.slc:8 stray-character",
        "Sharpen.slc:133 multiple-players",
        "screen.91:1 dead-box",
    ];
    assert_eq!(
        found,
        named
            .map(String::from)
            .into_iter()
            .chain((7..=12).map(|level| format!("phil_shapiro.txt:{level} not-enclosed")))
            .collect()
    );
}

fn assert_never_dead(level: &Level, steps: &[Direction]) {
    let mut position = level.start();
    for &step in steps {
        if position.step(step).unwrap().pushes {
            assert_eq!(refute(&position), None, "{:?}", position.draft());
        }
    }
}

#[test]
#[cfg_attr(not(reference_data), ignore = "needs SOKOFORGE_SHARED")]
fn known_solutions_replay_and_never_look_dead() {
    let corpus = shared("corpus");
    let solutions = table(corpus.join("solutions/microban_xsokoban.tsv"));
    assert_eq!(solutions.len(), 244);
    for row in solutions {
        let level = PackFile::open(&corpus.join(&row["file"]), None)
            .unwrap()
            .1
            .entry(row["level"].parse::<usize>().unwrap() - 1)
            .unwrap()
            .level()
            .unwrap();
        let steps = parse_moves(&row["solution"]).unwrap();
        let replay = level.start().replay(steps.clone());
        assert_eq!(
            (replay.outcome, replay.end.score().to_string()),
            (Outcome::Solved, format!("{}/{}", row["moves"], row["pushes"]))
        );
        assert_never_dead(&level, &steps);
    }
    for entry in packs(&corpus).flat_map(|(_, pack)| pack.entries().collect::<Vec<_>>()) {
        for steps in
            entry.move_lists().iter().filter(|list| !list.is_reverse()).map(|list| list.steps())
        {
            let level = entry.level().unwrap();
            if level.start().replay(steps.clone()).outcome == Outcome::Solved {
                assert_never_dead(&level, &steps);
            }
        }
    }
}

#[test]
#[cfg_attr(not(reference_data), ignore = "needs SOKOFORGE_SHARED")]
fn traps_and_edits_get_their_known_verdicts() {
    let folder = shared("solver");
    for (file, flags, key, field) in [
        ("edits.xsb", "", "Expected: ", "verdict"),
        ("traps.xsb", "", "Expected: ", "verdict"),
        ("traps.xsb", " --optimal pushes", "Fewest pushes: ", "pushes"),
        ("traps.xsb", " --optimal moves", "Fewest moves: ", "moves"),
    ] {
        let text = std::fs::read_to_string(folder.join(file)).unwrap();
        let rows = run(&format!("solve --format json{flags}"), &folder.join(file)).rows();
        let found: Vec<String> = rows
            .iter()
            .filter(|row| !row[field].is_null())
            .map(|row| row[field].to_string().replace('"', ""))
            .collect();
        assert_eq!(
            found,
            text.lines().filter_map(|line| line.strip_prefix(key)).collect::<Vec<_>>()
        );
    }
}

#[test]
#[cfg_attr(not(reference_data), ignore = "needs SOKOFORGE_SHARED")]
fn every_unsolvable_trap_and_edit_is_explained_on_squares() {
    for file in ["edits.xsb", "traps.xsb"] {
        let mut rows = run("solve --explain --format json", &shared("solver").join(file)).rows();
        rows.retain(|row| row["verdict"] == "unsolvable");
        assert!(!rows.is_empty());
        for row in rows {
            assert!(row["squares"][0].is_string(), "{row}");
        }
    }
}

#[test]
#[cfg_attr(not(reference_data), ignore = "needs SOKOFORGE_SHARED")]
fn warehouse_sums_are_right() {
    let folder = shared("warehouse");
    for row in table(folder.join("expected.tsv")) {
        for (command, column) in [("simulate", "sum"), ("simulate --wide", "wide_sum")] {
            assert_eq!(run(command, &folder.join(&row["file"])).out.trim(), row[column]);
        }
    }
}

#[test]
#[cfg_attr(not(reference_data), ignore = "needs SOKOFORGE_SHARED")]
fn the_corpus_is_taken_to_a_green_run_without_an_edit() {
    let (corpus, sandbox) = (shared("corpus"), Sandbox::new(&[]));
    for row in table(corpus.join("expected.tsv")) {
        let bytes = std::fs::read(corpus.join(&row["file"])).unwrap();
        sandbox.write(&format!("packs/{}", row["file"]), bytes);
    }
    assert_eq!(sandbox.run("lint --statistics").status, 1);
    assert_eq!(sandbox.run("lint --write-baseline sokoforge-baseline.toml").status, 0);
    sandbox.write("sokoforge.toml", "baseline = \"sokoforge-baseline.toml\"\n");
    for line in ["lint --deny-warnings", "fmt", "lint --deny-warnings"] {
        let output = sandbox.run(line);
        assert_eq!(output.status, 0, "{line}: {}{}", output.out, output.err);
    }
    sandbox.write("packs/new.sok", crate::sandbox::OPEN);
    assert_eq!(sandbox.run("lint --format json").findings(), ["packs/new.sok:1 not-enclosed"]);
}

#[test]
#[cfg_attr(not(reference_data), ignore = "needs SOKOFORGE_SHARED")]
fn each_kind_of_hard_level_is_solved_either_way_round() {
    for (kind, file, number) in [
        ("boxes that cross the goals and park", "corpus/packs/XSokoban_90.xsb", 69),
        ("a knot that tightens before it opens", "corpus/packs/XSokoban_90.xsb", 23),
        ("hidden deadlocks among dense boxes", "solver/dense.sok", 29),
    ] {
        let level = PackFile::open(&shared(file), None)
            .unwrap()
            .1
            .entry(number - 1)
            .unwrap()
            .level()
            .unwrap();
        let turned =
            Level::new(Symmetry::AntiTranspose.draft(level.draft()).unwrap(), level.rules());
        for level in [level, turned.unwrap()] {
            let report = solve(&level.start(), &Options::default().with_node_limit(2_000_000));
            assert!(matches!(report.verdict, Verdict::Solved(_)), "{kind}");
        }
    }
}

#[test]
#[cfg_attr(not(reference_data), ignore = "needs SOKOFORGE_SHARED")]
fn every_claim_gets_its_true_answer() {
    let pack = shared("ideas/claims.sok");
    let rows =
        Sandbox::new(&[]).call(&["analyse", pack.to_str().unwrap(), "--format", "json"], "").rows();
    let table = std::fs::read_to_string(shared("ideas/claims.tsv")).unwrap();
    let answers: Vec<_> = table.lines().skip(1).map(|line| line.ends_with("\tholds")).collect();
    assert_eq!((rows.len(), answers.len()), (120, 120));
    for (row, holds) in rows.iter().zip(answers) {
        assert_eq!(
            row["requirements"][0]["verdict"],
            if holds { "holds" } else { "bypassed" },
            "{row}"
        );
    }
}

#[test]
#[cfg_attr(not(reference_data), ignore = "needs SOKOFORGE_SHARED")]
fn skins_are_told_from_screenshots() {
    let side_in = |folder: &str, name: &str| {
        let bytes = std::fs::read(shared(folder).join(name)).unwrap();
        let skin = sokoforge_render::Skin::recognise(&sokoforge_picture::decode(&bytes).unwrap());
        skin.map(|skin| skin.side())
    };
    for row in table(shared("skins").join("sources.tsv")) {
        let width: u32 = row["pixels"].split('x').next().unwrap().parse().unwrap();
        let columns = if width.is_multiple_of(7) { 7 } else { 4 };
        assert_eq!(side_in("skins", &row["name"]), Some(width / columns), "{}", row["name"]);
    }
    let names = shared("capture").read_dir().unwrap().map(|it| it.unwrap().file_name());
    let screenshots: Vec<_> =
        names.filter_map(|it| it.into_string().ok()).filter(|it| it.ends_with(".png")).collect();
    assert!(
        !screenshots.is_empty()
            && screenshots.iter().all(|name| side_in("capture", name).is_none())
    );
}

#[test]
#[cfg_attr(not(reference_data), ignore = "needs SOKOFORGE_SHARED")]
fn other_games_pictures_are_read_and_none_wrongly_without_a_doubt() {
    let area =
        |text: &str| Some(sokoforge_capture::players_area(Pack::parse(text).entry(0)?.draft()));
    let mut right = 0;
    for row in table(shared("capture/sources.tsv")) {
        let picture = shared(&format!("capture/{}.png", row["name"]));
        let output = Sandbox::new(&[]).call(&["convert", picture.to_str().unwrap(), "-"], "");
        let is_right = area(&output.out)
            == area(&std::fs::read_to_string(picture.with_extension("xsb")).unwrap());
        assert!(is_right || !output.err.is_empty(), "{}", row["name"]);
        right += usize::from(is_right);
    }
    assert!(right >= 19, "{right}");
}
