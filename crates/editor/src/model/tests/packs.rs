use sokoforge_lint::Rule;

use super::{ROOM, Rig};
use crate::model::{Action, EditCommand, Field, LevelCommand, SolveCommand, Sort, Status};

const SMALL: &str = "; Small\n#####\n#@$.#\n#####\n";

fn titles(rig: &Rig) -> String {
    let pack = rig.editor.document.pack();
    rig.editor
        .browser
        .rows
        .iter()
        .map(|&index| pack.entry(index).unwrap().title().unwrap_or("-").to_owned())
        .collect::<Vec<_>>()
        .join(", ")
}

#[test]
fn levels_are_added_copied_moved_and_deleted() {
    let mut rig = Rig::new(&format!("{ROOM}\n{SMALL}"));
    assert_eq!(
        titles(rig.send(LevelCommand::DuplicateLevel).send(LevelCommand::NewLevel)),
        "Room, Room (copy), -, Small"
    );
    assert_eq!(
        titles(rig.send(Action::MoveLevel { from: 3, to: 0 })),
        "Small, Room, Room (copy), -"
    );
    assert_eq!(
        titles(rig.send(LevelCommand::NextLevel).send(LevelCommand::DeleteLevel)),
        "Small, Room (copy), -"
    );
}

#[test]
fn typing_in_a_field_is_one_undo_step() {
    let mut rig = Rig::new(ROOM);
    for text in ["N", "Ne", "New"] {
        rig.send(Action::Set(Field::Title, text.into()));
    }
    assert_eq!((titles(&rig), rig.send(EditCommand::Undo).text()), ("New".into(), ROOM));
}

#[test]
fn search_and_sort_change_only_the_view() {
    let text = format!("{ROOM}Author: Zed\n\n{SMALL}");
    let mut rig = Rig::new(&text);
    assert_eq!(titles(rig.send(Action::Sort(Sort::Size))), "Small, Room");
    assert_eq!(titles(rig.send(Action::Search("zED".into()))), "Room");
    assert_eq!(rig.text(), text);
}

#[test]
fn verifying_gives_every_level_a_status() {
    let mut rig = Rig::new(&format!("{ROOM}\n{SMALL}\n#######\n#@. $ #\n#######\n"));
    rig.send(SolveCommand::Verify).until(|editor| editor.checks.verified.is_none());
    assert_eq!(
        rig.editor.checks.findings.statuses,
        [Status::Solvable, Status::Solvable, Status::Error]
    );
}

#[test]
fn paste_tells_levels_from_moves() {
    let mut rig = Rig::new(ROOM);
    assert_eq!(rig.send(Action::Paste("Solution 2/2\n2R\n".into())).row(2), "#  @* #");
    assert_eq!(
        titles(
            rig.send(LevelCommand::NewLevel).send(Action::Paste("> Quoted\n> 5#|#@$.#|5#".into()))
        ),
        "Room, Quoted"
    );
    assert!(
        rig.send(Action::Paste("nothing".into())).editor.shell.notice.as_ref().unwrap().is_problem
    );
}

#[test]
fn the_shared_fixture_gives_the_same_findings_as_elsewhere() {
    let rig = Rig::new(include_str!("../../../../../tests/fixtures/faults.sok"));
    let line = |found: &sokoforge_lint::Diagnostic| {
        let [start, end] = [found.span.start, found.span.end]
            .map(|offset| sokoforge_format::Location::of(rig.text(), offset));
        format!(
            "{}:{}-{}:{} {} {}",
            start.line, start.column, end.line, end.column, found.rule, found.message
        )
    };
    assert!(
        rig.editor
            .checks
            .findings
            .diagnostics
            .iter()
            .map(line)
            .eq(include_str!("../../../../../tests/fixtures/faults.expected").lines())
    );
}

#[test]
fn findings_follow_the_settings_and_can_be_fixed_or_allowed() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("a.xsb"), "#######\n#$@$.##\n#######\n").unwrap();
    std::fs::write(folder.path().join("sokoforge.toml"), "[rules]\nredundant-wall = 'error'")
        .unwrap();
    let mut rig = Rig::open(Some(folder.path()), None);
    assert_eq!(
        rig.editor.checks.findings.diagnostics.iter().map(|found| found.rule).collect::<Vec<_>>(),
        [Rule::SpareBoxes, Rule::RedundantWall]
    );
    rig.send(Action::FixFinding(1)).send(Action::AllowFinding(0));
    assert_eq!(
        (rig.text(), rig.editor.checks.findings.diagnostics.len()),
        ("######\n#$@$.#\n######\n; sokoforge: allow(spare-boxes)\n", 0)
    );
}

#[test]
fn ignores_baselines_and_reference_packs_hold_as_on_the_command_line() {
    use sokoforge_lint::{Accepted, Baseline, Linter};
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, text: &str| std::fs::write(folder.path().join(name), text).unwrap();
    let open = "## ##\n#@$.#\n#####\n";
    let (old, mut baseline) = (sokoforge_format::Pack::parse(open), Baseline::default());
    baseline.set("a.xsb", Accepted::of(&old, Linter::new(Default::default()).lint(&old, &())));
    write("known.toml", &baseline.to_string());
    write("theirs.xsb", super::ROOM);
    write("a.xsb", &format!("######\n#$@$.#\n######\n\n{open}\n{}", super::ROOM));
    write("house.toml", "baseline = 'known.toml'\nagainst = ['theirs.xsb']");
    write("sokoforge.toml", "extend = 'house.toml'\n[per-file-ignores]\n'a.*' = ['spare-boxes']");
    let rig = Rig::open(Some(&folder.path().join("a.xsb")), None);
    let found: Vec<_> =
        rig.editor.checks.findings.diagnostics.iter().map(|it| (it.level, it.rule)).collect();
    assert_eq!(found, [(Some(2), Rule::DuplicateLevel)]);
}
