//! Which files a directory, or a commit, stands for.

use crate::sandbox::{GOOD, OPEN, Sandbox};

const OTHER_GAME: &str = "LEGEND\n. = Background\n\n  #####\n  #...#\n  #.P.#\n  #####\n";
const REQUIREMENTS: &str = "#\n# Paths are below ${HOME}.\n#\npygame\n";
const INDENTED: &str = "  ######\n  #@ $.#\n  ######\n";

fn paths(sandbox: &Sandbox, words: &str) -> Vec<String> {
    let output = sandbox.run(words);
    assert_eq!((output.status, &output.err[..]), (0, ""));
    output.rows().iter().map(|row| row["path"].as_str().unwrap().replace('\\', "/")).collect()
}

#[test]
fn every_command_leaves_other_text_alone() {
    let sandbox = Sandbox::new(&[
        ("game.txt", OTHER_GAME),
        ("requirements.txt", REQUIREMENTS),
        ("maze.txt", &"#.#.#\n".repeat(2000)),
        ("binary.txt", "\x7fELF\0\0\0\x01"),
        ("pack.txt", INDENTED),
    ]);
    std::fs::File::create(sandbox.path("huge.txt")).unwrap().set_len(300 << 20).unwrap();
    assert_eq!(sandbox.run("lint").out, "Checked 1 level in 1 file: no findings.\n");
    assert_eq!(paths(&sandbox, "list --format json ."), ["pack.txt"]);
    assert_eq!(sandbox.run("solve --format json .").rows().len(), 1);
    assert_eq!(sandbox.run("fmt").err, "Tidied 1 of 1 file.\n");
    assert_eq!(sandbox.read("game.txt"), OTHER_GAME);
    assert_eq!(paths(&sandbox, "list --format json . game.txt"), ["game.txt", "pack.txt"]);
}

#[test]
fn a_broken_pack_does_not_vanish() {
    let too_wide = format!("{GOOD}\n{0}\n#@$.#\n{0}\n", "#".repeat(2000));
    let sandbox = Sandbox::new(&[("typo.txt", "#####\n#@$,#\n#####\n"), ("wide.txt", &too_wide)]);
    sandbox.write("unmarked.txt", GOOD.bytes().flat_map(|byte| [byte, 0]).collect::<Vec<_>>());
    let output = sandbox.run("lint --format json");
    assert_eq!(output.findings(), ["typo.txt:1 stray-character"]);
    assert_eq!(
        [0, 1].map(|at| output.json()["failures"][at]["path"].clone()),
        ["unmarked.txt", "wide.txt"]
    );
}

#[cfg(unix)]
#[test]
fn a_link_to_a_pack_that_is_gone_is_a_failure() {
    let sandbox = Sandbox::new(&[("good.xsb", GOOD)]);
    for link in ["a.xsb", "notes.txt"] {
        std::os::unix::fs::symlink("gone", sandbox.path(link)).unwrap();
    }
    assert_eq!(sandbox.run("lint").err, "error: a.xsb: No such file or directory\n");
}

#[test]
fn include_vouches_for_the_files_that_it_names() {
    let rough = "####\n#  #\n####\n";
    let sandbox = Sandbox::new(&[
        ("sokoforge.toml", "include = ['*.txt', 'draft.txt', '*.lev', 'all/', 'any/*']"),
        ("a.lev", rough),
        ("empty.lev", ""),
        ("draft.txt", rough),
        ("game.txt", OTHER_GAME),
        ("all/game.map", OTHER_GAME),
        ("all/pack.map", GOOD),
        ("any/game.map", OTHER_GAME),
    ]);
    assert_eq!(paths(&sandbox, "list --format json ."), ["a.lev", "all/pack.map", "draft.txt"]);
}

#[test]
fn a_gitignore_stops_at_the_edge_of_a_repository() {
    let sandbox = Sandbox::new(&[
        (".gitignore", "*.xsb"),
        ("outside.xsb", GOOD),
        ("repo/.git/HEAD", ""),
        ("repo/.gitignore", "old.xsb"),
        ("repo/packs/a.xsb", GOOD),
        ("repo/packs/old.xsb", GOOD),
    ]);
    for root in ["repo", "repo/packs", "."] {
        assert_eq!(paths(&sandbox, &format!("list --format json {root}")), ["repo/packs/a.xsb"]);
    }
}

#[test]
fn the_hooks_take_only_the_packs_of_a_commit() {
    let files = [
        ("sokoforge.toml", "include = ['*.txt', '*.lev']\nexclude = ['old/']"),
        ("notes.txt", "  prose  \n"),
        ("game.txt", OTHER_GAME),
        ("README.md", INDENTED),
        ("old/a.txt", OPEN),
        ("old/own/sokoforge.toml", ""),
        ("old/own/b.xsb", OPEN),
        ("pack.txt", &format!("{INDENTED}\n{OPEN}")),
        ("pack.lev", "  ## ####\n  #@$  .#\n  #######\n"),
    ];
    let sandbox = Sandbox::new(&files);
    let names = files.map(|(name, _)| name);
    let hooks: Vec<&str> = include_str!("../../.pre-commit-hooks.yaml")
        .lines()
        .filter_map(|line| line.strip_prefix("  entry: sokoforge "))
        .collect();
    let [lint, fmt] = hooks[..] else { panic!("{hooks:?}") };
    for hook in [lint, fmt] {
        let output = sandbox.run(&format!("{hook} {}", names[..7].join(" ")));
        assert_eq!((output.status, output.out + &output.err), (0, String::new()));
    }
    let output = sandbox.run(&format!("{lint} --format json {}", names.join(" ")));
    assert_eq!(output.findings(), ["pack.txt:2 not-enclosed", "pack.lev:1 not-enclosed"]);
    assert_eq!(sandbox.run(&format!("{fmt} {}", names.join(" "))).err, "Tidied 2 of 2 files.\n");
    assert!(files[..7].iter().all(|(name, text)| sandbox.read(name) == *text));
    assert_eq!(sandbox.run(&format!("{lint} misspelt")).status, 2);
}

#[test]
fn a_copy_of_a_reference_level_is_found_in_either_order() {
    let sandbox = Sandbox::new(&[
        ("known/sokoforge.toml", "[rules]\nduplicate-level = 'off'"),
        ("known/a.xsb", GOOD),
        ("known/again.xsb", GOOD),
        ("mine/b.xsb", GOOD),
    ]);
    for folders in ["known mine", "mine known"] {
        let output = sandbox.run(&format!("lint --format json {folders}"));
        assert_eq!(output.findings(), ["mine/b.xsb:1 duplicate-level"]);
    }
}
