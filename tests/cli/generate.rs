//! `generate`.

use crate::sandbox::Sandbox;

const BRIEFLY: &str = "generate --node-limit 60000";
const ROOM: &str = "#########\n#   #####\n# #    ##\n#      ##\n##  #  ##\n#########\n";

#[test]
fn levels_are_clean_solved_and_unlike_each_other() {
    for flags in ["--size 8x7", "--size 7x7 --rules warehouse", "--size 12x11 --for pushes"] {
        let sandbox = Sandbox::new(&[(
            "sokoforge.toml",
            "[rules]\nidle-box = \"error\"\nredundant-wall = \"error\"\nmissing-solution = \"error\"\n\
             missing-title = \"error\"\nduplicate-level = \"error\"\n",
        )]);
        let made = sandbox.run(&format!("{BRIEFLY} {flags} --boxes 3 --count 3 --output new.sok"));
        assert_eq!((made.status, made.out.as_str()), (0, ""), "{}", made.err);
        assert_eq!(sandbox.run("lint --format json new.sok").findings(), [""; 0], "{flags}");
        let levels = sandbox.run("list --format json new.sok").rows();
        assert_eq!(levels.len(), 3);
        for level in levels {
            assert_eq!((&level["boxes"], &level["goals"]), (&3.into(), &3.into()));
            assert_eq!(level["rules"] == "warehouse", flags.contains("warehouse"));
        }
    }
}

#[test]
fn the_seed_alone_decides() {
    let sandbox = Sandbox::new(&[]);
    let made = |flags: &str| {
        let rows = sandbox.run(&format!("{BRIEFLY} --count 2 --format json {flags}")).rows();
        rows.iter().map(|row| row["board"].clone()).collect::<Vec<_>>()
    };
    let first = made("--jobs 1");
    assert_eq!((first.len(), &first), (2, &made("--jobs 2")));
    assert_ne!(first, made("--seed 1"));
}

#[test]
fn a_room_keeps_its_walls() {
    let sandbox = Sandbox::new(&[("rooms.xsb", &format!("#####\n#@$.#\n#####\n\n{ROOM}"))]);
    let made = sandbox.run(&format!("{BRIEFLY} --room rooms.xsb --level 2 --boxes 2 --for pushes"));
    assert!(made.out.replace(['$', '.', '@', '*', '+'], " ").contains(ROOM), "{}", made.out);
    assert_eq!(made.out.matches(['$', '*']).count(), 2);
}

#[test]
fn ratings_keep_to_the_range_and_are_those_of_rate() {
    let sandbox = Sandbox::new(&[]);
    let flags = "--boxes 2 --count 3 --difficulty 15-30 --format json --output new.sok";
    let made = sandbox.run(&format!("{BRIEFLY} {flags}")).rows();
    let rated = sandbox.run("rate --format json new.sok").rows();
    assert_eq!((made.len(), rated.len()), (3, 3));
    for (made, rated) in made.iter().zip(rated) {
        assert!((15..=30).contains(&made["difficulty"].as_u64().unwrap()));
        assert_eq!(made["difficulty"], rated["difficulty"]);
    }
}

#[test]
fn what_cannot_be_is_refused() {
    let sandbox = Sandbox::new(&[("room.xsb", ROOM), ("open.xsb", "## ##\n#@$.#\n#####\n")]);
    for (flags, reason) in [
        ("--size 5x5 --boxes 9", "from 1 to 4"),
        ("--boxes 0", "from 1 to"),
        ("--size 99999x9", "from 3 to 16"),
        ("--size 4x4", "no room to push"),
        ("--size 9", "such as 9x8"),
        ("--difficulty 60-20", "from low to high"),
        ("--count 0", "number of levels"),
        ("--room open.xsb", "enclose no floor"),
        ("--room room.xsb --level 2", "no level 2"),
        ("--output room.xsb", "--force"),
    ] {
        let refused = sandbox.run(&format!("generate {flags}"));
        assert!(refused.status == 2 && refused.err.contains(reason), "{flags}: {}", refused.err);
    }
    assert_eq!(sandbox.read("room.xsb"), ROOM);
}

#[test]
fn too_few_levels_are_given_with_a_warning() {
    let sandbox = Sandbox::new(&[]);
    let some = sandbox.run(&format!("{BRIEFLY} --size 5x3 --boxes 1 --count 3"));
    assert!(
        some.status == 1 && some.err.contains("only 1 of 3") && some.out.contains("Solution 1/1")
    );
    let none =
        sandbox.run(&format!("{BRIEFLY} --size 5x5 --boxes 1 --difficulty 99-100 -o new.sok"));
    assert!(none.status == 1 && !sandbox.path("new.sok").exists());
}

#[test]
fn a_lone_box_has_a_long_way_to_go() {
    let made = Sandbox::new(&[]).run(&format!("{BRIEFLY} --size 8x8 --boxes 1 --format json"));
    assert!(made.json()["pushes"].as_u64().unwrap() > 6, "{}", made.out);
}

fn boards(sandbox: &Sandbox, flags: &str) -> Vec<Vec<String>> {
    let rows = sandbox.run(&format!("{BRIEFLY} --format json {flags}")).rows();
    assert!(!rows.is_empty(), "{flags}");
    rows.iter().map(|row| serde_json::from_value(row["board"].clone()).unwrap()).collect()
}

#[test]
fn a_level_carries_its_idea_as_a_requirement_that_holds() {
    for (flags, claim) in [
        ("leave-goal", "box leaves"),
        ("return", " then box enters"),
        ("chain", "chain push"),
        ("return --wide", "box leaves"),
    ] {
        let sandbox = Sandbox::new(&[]);
        let made = sandbox
            .run(&format!("generate --node-limit 300000 --boxes 2 --idea {flags} --output a.sok"));
        assert!(made.status == 0 && sandbox.read("a.sok").contains(claim), "{flags}: {}", made.err);
        assert_eq!(
            sandbox.read("a.sok").contains("Rules: warehouse"),
            flags.contains("chain") || flags.contains("wide")
        );
        assert_eq!(
            sandbox.run("analyse --format json a.sok").rows()[0]["requirements"][0]["verdict"],
            "holds"
        );
    }
}

#[test]
fn walls_are_symmetric_on_request() {
    for symmetry in ["mirror", "turn"] {
        for board in boards(&Sandbox::new(&[]), &format!("--symmetry {symmetry} --count 3")) {
            let width = board.iter().map(String::len).max().unwrap();
            let walls: Vec<Vec<bool>> = board
                .iter()
                .map(|row| format!("{row:width$}").chars().map(|it| it == '#').collect())
                .collect();
            let mut image = walls.clone();
            image.iter_mut().for_each(|row| row.reverse());
            if symmetry == "turn" {
                image.reverse();
            }
            assert_eq!(image, walls, "{board:#?}");
        }
    }
}

#[test]
fn a_designers_goals_stay() {
    let room = ROOM.replace("# #    ##", "# #  ..##");
    for board in
        boards(&Sandbox::new(&[("room.sok", &room)]), "--room room.sok --keep goals --count 2")
    {
        assert_eq!(board.join("\n").replace(['$', '@'], " ").replace(['*', '+'], ".") + "\n", room);
    }
}

#[test]
fn levels_are_spread_over_a_range_of_difficulty() {
    let rows = Sandbox::new(&[])
        .run(&format!("{BRIEFLY} --difficulty 10-49 --count 4 --format json"))
        .rows();
    let mut tens: Vec<_> =
        rows.iter().map(|row| row["difficulty"].as_u64().unwrap() / 10).collect();
    tens.sort_unstable();
    assert_eq!(tens, [1, 2, 3, 4]);
}
