use serde_json::json;

use crate::sandbox::{OPEN, Sandbox};

pub(crate) const ORIGINAL: &str =
    "; Two rooms\n#########\n#@  #   #\n# $   $ #\n#   # . #\n# . #####\n#####\n";
/// Mirrored, with an ornament and one more wall.
pub(crate) const DISGUISED: &str =
    "; Mine\n ###\n##*######\n#########\n#   ## @#\n# $   $ #\n# . #   #\n##### . #\n    #####\n";

fn sandbox() -> Sandbox {
    Sandbox::new(&[("known/old.sok", &format!("{OPEN}\n{ORIGINAL}")), ("new.sok", DISGUISED)])
}

#[test]
fn a_disguised_copy_names_its_original_and_references_are_not_linted() {
    let output = sandbox().run("lint --against known --format json");
    assert_eq!(output.findings(), ["new.sok:1 similar-level"]);
    let found = &output.json()["diagnostics"][0];
    assert_eq!(found["related"][0]["level"], 2);
    assert!(found["related"][0]["path"].as_str().unwrap().ends_with("old.sok"));
    assert_eq!((&found["severity"], &found["squares"]), (&json!("warning"), &json!(["F4"])));
    assert!(found["message"].as_str().unwrap().ends_with("mirrored: a wall added at F4"));
}

#[test]
fn the_setting_does_the_same_and_without_it_the_rule_is_off() {
    let sandbox = sandbox();
    assert_eq!(sandbox.run("lint --format json").findings(), ["known/old.sok:1 not-enclosed"]);
    sandbox.write("sokoforge.toml", "against = ['known']");
    assert_eq!(sandbox.run("lint --format json").findings(), ["new.sok:1 similar-level"]);
}

#[test]
fn a_pack_among_the_references_is_not_its_own_original() {
    let sandbox = sandbox();
    let output = sandbox.run("lint new.sok --against . --format json");
    assert_eq!(output.findings(), ["new.sok:1 similar-level"]);
    assert_eq!(sandbox.run("lint new.sok --against gone").status, 2);
}
