//! The jobs of docs/guides. That of adopting the linter is in `shared`, on published packs.

use serde_json::Value;

use crate::copies::{DISGUISED, ORIGINAL};
use crate::diff::DETOUR;
use crate::sandbox::Sandbox;

#[test]
fn a_review_finds_a_shortcut_and_a_disguised_copy() {
    let changed = format!("{DISGUISED}\n{}", DETOUR.replace("$#.", "$ ."));
    let files = [("old.sok", DETOUR), ("pack.sok", &changed), ("published/a.sok", ORIGINAL)];
    let sandbox = Sandbox::new(&files);
    let comment = sandbox.pipe("diff --format markdown - pack.sok", DETOUR);
    assert!(comment.status == 1 && comment.out.contains("opened a shortcut"), "{}", comment.out);
    let rows = sandbox.run("diff --format json old.sok pack.sok").rows();
    assert_eq!(rows.iter().map(|row| &row["change"]).collect::<Vec<_>>(), ["added", "changed"]);
    let lint = sandbox.run("lint pack.sok --against published --deny-warnings --format json");
    assert!(lint.status == 1 && lint.findings().contains(&"pack.sok:1 similar-level".into()));
}

#[test]
fn a_set_rises_in_difficulty_and_has_pars_and_thumbnails() {
    let sandbox = Sandbox::new(&[]);
    std::fs::create_dir(sandbox.path("packs")).unwrap();
    for line in [
        "generate --size 7x7 --boxes 2 --count 70 --seed 1 --node-limit 30000 -o packs/a.sok",
        "pick packs --unique --solvable --max-size 12x10 --sort difficulty --limit 60 -o set.sok",
        "optimise --save --prune set.sok",
        "pick set.sok --retitle Level_{number} -o set.json",
        "render set.json --split thumbnails --square 8 --no-caption",
    ] {
        let output = sandbox.run(line);
        assert_eq!(output.status, 0, "{line}: {}", output.err);
    }
    let rated = sandbox.run("rate --format json set.json").rows();
    assert!(rated.iter().map(|row| row["difficulty"].as_f64().unwrap()).is_sorted());
    let set: Value = serde_json::from_str(&sandbox.read("set.json")).unwrap();
    assert_eq!((rated.len(), set["levels"].as_array().unwrap().len()), (60, 60));
    for (level, number) in set["levels"].as_array().unwrap().iter().zip(1..) {
        assert!(level["solutions"][0]["score"]["pushes"].as_u64().unwrap() > 0);
        let name = format!("thumbnails/{number:02}-level-{number}.png");
        let png = std::fs::read(sandbox.path(&name)).unwrap();
        let width = u32::from_be_bytes(png[16..20].try_into().unwrap());
        assert_eq!(u64::from(width), 8 * level["width"].as_u64().unwrap());
    }
}
