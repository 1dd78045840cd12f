use serde_json::Value;

use crate::sandbox::Sandbox;

const FIRST: &str = "Title: First\nAuthor: Ann\nRules: warehouse\n\n\
    #######\n#@$  .#\n#######\nTitle: Long 10\nComment: Push on\n\n\
    #####\n#@$.#\n#####\nTitle: Long 9\nAuthor: Bob\n\nSolution\nR\n\n\
    #######\n#@$$..#\n#######\nTitle: Chain\n";
const SECOND: &str = "; Stuck\n#####\n#$@.#\n#####\n\n; Bend\n#####\n#@  #\n# $ #\n#  .#\n#####\n\n\
    ; Copy\n#####\n#.  #\n# $ #\n#  @#\n#####\n\nSolution\nuLdlU\n";

fn sandbox() -> Sandbox {
    Sandbox::new(&[("a.sok", FIRST), ("b.xsb", SECOND)])
}

fn listed(sandbox: &Sandbox, flags: &[&str]) -> Vec<Value> {
    let picked = sandbox.call(&[&["pick"], flags].concat(), "");
    assert_eq!(picked.status, 0, "{}", picked.err);
    sandbox.pipe("list --format json -", &picked.out).rows()
}

fn titles(flags: &str) -> String {
    let rows = listed(&sandbox(), &format!("a.sok b.xsb {flags}").split(' ').collect::<Vec<_>>());
    rows.iter().map(|row| row["title"].as_str().unwrap()).collect::<Vec<_>>().join(",")
}

#[test]
fn filters_and_orders() {
    for (flags, expected) in [
        ("--level 1,3", "Long 10,Chain,Stuck,Copy"),
        ("--title LONG --reverse", "Long 9,Long 10"),
        ("--max-size 5x4", "Long 9,Stuck"),
        ("--min-boxes 2", "Chain"),
        ("--max-boxes 1 --unique --solvable", "Long 10,Long 9,Bend"),
        ("--solvable --reverse --limit 3", "Copy,Bend,Chain"),
        ("--sort title --limit 5", "Bend,Chain,Copy,Long 9,Long 10"),
        ("--sort size --limit 3", "Long 9,Stuck,Long 10"),
        ("--sort pushes", "Long 9,Chain,Bend,Copy,Long 10,Stuck"),
        ("--sort pushes --reverse", "Long 10,Chain,Bend,Copy,Long 9,Stuck"),
    ] {
        assert_eq!(titles(flags), expected, "{flags}");
    }
}

#[test]
fn difficulty_rises_as_rate_tells_it() {
    let sandbox = sandbox();
    sandbox.write("0.xsb", "#######\n#  #  #\n# $$@ #\n#  #  #\n#.   .#\n#######\n");
    let picked = sandbox.run("pick . --solvable --sort difficulty");
    let rated = sandbox.pipe("rate --format json -", &picked.out).rows();
    let difficulties: Vec<u64> =
        rated.iter().map(|row| row["difficulty"].as_u64().unwrap()).collect();
    assert!(difficulties.len() == 6 && difficulties.is_sorted(), "{difficulties:?}");
    assert!(difficulties[0] < difficulties[5]);
}

#[test]
fn a_level_keeps_what_it_had_and_inherited_and_gains_nothing() {
    let sandbox = sandbox();
    let rows = listed(&sandbox, &["a.sok", "b.xsb", "--retitle", "{n}: {title}"]);
    let said = |row: &Value| format!("{} {} {}", row["title"], row["author"], row["rules"]);
    assert_eq!(said(&rows[0]), r#""1: Long 10" "Ann" "warehouse""#);
    assert_eq!(said(&rows[1]), r#""2: Long 9" "Bob" "warehouse""#);
    assert_eq!(said(&rows[3]), r#""4: Stuck" null "classic""#);
    assert_eq!(rows[1]["solutions"][0]["moves"], "R");
    assert!(sandbox.run("pick a.sok b.xsb --retitle x").out.contains("Push on"));
    assert_eq!(sandbox.run("pick a.sok").out, FIRST);
}

#[test]
fn solutions_come_turned_to_fit() {
    let rows = listed(&sandbox(), &["b.xsb", "--level", "2", "--solutions-from", "b.xsb"]);
    let solution = &rows[0]["solutions"][0];
    assert_eq!((&solution["moves"], &solution["status"]), (&"dRurD".into(), &"solved".into()));
}

#[test]
fn split_names_stay_in_the_folder_and_overwrite_nothing() {
    let titled = |title| format!("#####\n#@$.#\n#####\nTitle: {title}\n\n");
    let sandbox = Sandbox::new(&[("p.sok", &["../up", "Same", "SAME"].map(titled).concat())]);
    assert_eq!(sandbox.run("pick p.sok --split out/levels").status, 0);
    for (name, title) in [("01-up", "../up"), ("02-same", "Same"), ("03-same", "SAME")] {
        assert_eq!(
            sandbox.read(&format!("out/levels/{name}.sok")),
            titled(title).trim_end().to_owned() + "\n"
        );
    }
    std::fs::remove_file(sandbox.path("out/levels/01-up.sok")).unwrap();
    let again = sandbox.run("pick p.sok --split out/levels");
    assert!(again.status == 2 && again.err.contains("02-same.sok: the file exists"));
    assert!(!sandbox.path("out/levels/01-up.sok").exists());
}

#[test]
fn a_job_that_cannot_be_done_writes_nothing() {
    let sandbox = sandbox();
    for (flags, status, cause) in [
        ("a.sok gone.sok -o out.sok", 2, "gone.sok"),
        ("a.sok --level 4 -o out.sok", 2, "there is no level 4"),
        ("a.sok --min-boxes 3 --max-boxes 2 -o out.sok", 2, "is more than"),
        ("a.sok --max-size 5 -o out.sok", 2, "a width and a height"),
        ("a.sok --title nowhere -o out.sok", 1, "No level meets"),
        ("a.sok --limit 1 -o a.sok", 2, "--force"),
    ] {
        let output = sandbox.run(&format!("pick {flags}"));
        assert!(output.status == status && output.err.contains(cause), "{flags}: {}", output.err);
    }
    assert!(!sandbox.path("out.sok").exists() && sandbox.read("a.sok") == FIRST);
}
