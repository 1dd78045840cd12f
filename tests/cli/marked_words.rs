//! Untidy packs, with a marked word wherever text can stand, on every route out of a pack. Each word
//! arrives with its own level, or a warning names what was left.

use fastrand::Rng;
use serde_json::Value;

use crate::sandbox::Sandbox;

const LEGEND: &str = "floor=0,wall=1,box=2,goal=3,player=4";
const LEVELS: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Place {
    /// It has to arrive, whatever the route.
    Credit,
    Text,
    /// The label or the notes of a move list.
    List,
}

use Place::{Credit, List, Text};

const HEADER: &[(Place, &str)] = &[
    (Text, "Collection: %"),
    (Credit, "Author: %"),
    (Credit, "Copyright: 2020 %"),
    (Credit, "; Copyright: %"),
    (Credit, "// (c) 1999 %"),
    (
        Credit,
        "License: free to copy as long as the whole of this text and\n    the name % are kept",
    ),
    (Credit, "\n; These levels may be distributed freely, if\n; % is named.\n"),
    (Credit, "\nAll levels were made by %.\n"),
    (Text, "Description: % for a first evening"),
    (Text, "Date: %"),
    (Text, "\nSome words\nabout %.\n"),
];
const NOTES: &[(Place, &str)] = &[
    (Credit, "Author: %"),
    (Credit, "Copyright: %"),
    (Text, "Date: %"),
    (Text, "; remember %"),
    (Text, "Comment: =% in a line, with \"quotes\"; and more"),
    (Text, "Comment:\n% in\n\na block\nComment-End:"),
];
/// `M` stands for a long solution.
const LISTS: &[(Place, &str)] = &[
    (List, "\nSolution\nM\nSolver: %"),
    (List, "\nSolution by %\nduM"),
    (List, "\nSolution\nduduM\n\nFound in %, at last."),
    (List, "\nSaved game %\nd*u"),
    (Credit, "\nSolution\ndududuM\n\nCopyright: %"),
];

#[derive(Debug)]
struct Word {
    word: String,
    place: Place,
    /// The widths of the boards that it belongs to.
    owners: Vec<usize>,
    is_in_header: bool,
}

#[derive(Default)]
struct Marked {
    text: String,
    /// The same boards and nothing else.
    bare: String,
    words: Vec<Word>,
}

impl Marked {
    /// No two levels have the same width, which is how they are told apart.
    fn new(random: &mut Rng, first_width: usize) -> Self {
        let (mut pack, widths) = (Self::default(), first_width..first_width + LEVELS);
        pack.add_some(random, HEADER, &widths.clone().collect::<Vec<_>>(), "");
        let titles = random.usize(..4);
        for width in widths.clone() {
            let (wall, gap) = ("#".repeat(width), " ".repeat(width - 5));
            let board = format!("{wall}\n#@{gap}$.#\n#{gap}   #\n{wall}\n");
            pack.text.push('\n');
            pack.bare += &format!("{board}\n");
            match titles {
                0 => pack.add(Text, "%", &[width]),
                1 | 2 => pack.add(Text, "; %\n", &[width]),
                _ => {}
            }
            pack.text += &board;
            if titles >= 2 {
                pack.add(Text, "Title: %", &[width]);
            }
            pack.add_some(random, NOTES, &[width], "");
            pack.add_some(random, LISTS, &[width], &format!("{}R", "r".repeat(width - 5)));
        }
        if random.bool() {
            pack.add(Credit, "\nAll levels (c) %, who allows copies.", &widths.collect::<Vec<_>>());
        }
        pack.text = pack.text.replace('\n', ["\n", "\r\n"][random.usize(..2)]);
        pack
    }

    fn add_some(
        &mut self,
        random: &mut Rng,
        forms: &[(Place, &str)],
        owners: &[usize],
        moves: &str,
    ) {
        for (place, form) in forms.iter().filter(|_| random.bool()) {
            self.add(
                *place,
                &if moves.is_empty() { form.to_string() } else { form.replace('M', moves) },
                owners,
            );
        }
    }

    fn add(&mut self, place: Place, form: &str, owners: &[usize]) {
        let letter = |number: usize| char::from(b'a' + (number % 26) as u8);
        let count = self.words.len();
        let word = format!("Zq{}{}{}x", letter(owners[0]), letter(count / 26), letter(count));
        self.text += &format!("{}\n", form.replace('%', &word));
        // A level's own author takes the place of the pack's.
        if form == "Author: %" && owners.len() == 1 {
            let line = |old: &Word| format!("Author: {}", old.word);
            let inherited = self.words.iter_mut().filter(|old| self.text.contains(&line(old)));
            inherited.for_each(|old| old.owners.retain(|width| *width != owners[0]));
        }
        self.words.push(Word {
            word,
            place,
            owners: owners.into(),
            is_in_header: owners.len() > 1,
        });
    }
}

/// What a file says of each level, by its width, and its whole text.
fn read(sandbox: &Sandbox, name: &str) -> (Vec<(usize, String)>, String) {
    let text = sandbox.read(name);
    let (levels, rows) = match text.split_once("application/json\">") {
        Some((_, data)) => {
            let pack: Value =
                serde_json::from_str(data.split("</script>").next().unwrap()).unwrap();
            (pack["levels"].as_array().unwrap().clone(), "rows")
        }
        None => (sandbox.run(&format!("list --format json {name}")).rows(), "board"),
    };
    let width = |level: &Value| level[rows][0].as_str().unwrap().len();
    (levels.iter().map(|level| (width(level), level.to_string())).collect(), text)
}

fn check(sandbox: &Sandbox, commands: &[&str], outputs: &[&str], words: &[&Word]) {
    let mut warnings = String::new();
    for command in commands {
        let output = sandbox.run(command);
        assert_eq!(output.status, 0, "{command}: {}\n{}", output.err, sandbox.read("a.sok"));
        warnings.extend(
            output
                .err
                .lines()
                .filter(|line| line.starts_with("warning:"))
                .flat_map(|it| [it, "\n"]),
        );
    }
    let in_folder = |folder: &&str| match std::fs::read_dir(sandbox.path(folder)) {
        Ok(files) => {
            files.map(|it| format!("{folder}/{}", it.unwrap().file_name().display())).collect()
        }
        Err(_) => vec![folder.to_string()],
    };
    for name in outputs.iter().flat_map(in_folder) {
        let (levels, text) = read(sandbox, &name);
        assert!(!levels.is_empty());
        for ((width, level), found) in
            levels.iter().flat_map(|it| words.iter().map(move |word| (it, word)))
        {
            let Word { word, place, owners, is_in_header } = found;
            let context = || {
                format!("{commands:?}: {found:?} in {level}\n{warnings}\n{}", sandbox.read("a.sok"))
            };
            if !owners.contains(width) {
                let is_of_pack = *is_in_header && word[2..3] == level_pack(*width);
                assert!(!level.contains(word) || is_of_pack, "another level has it: {}", context());
                continue;
            }
            let has_arrived = level.contains(word) || (*is_in_header && text.contains(word));
            // A warning quotes the first few.
            let is_named = warnings.contains(word)
                || (*place == List && warnings.contains("SLC cannot hold solutions"))
                || warnings.contains("\" and ");
            assert!(has_arrived || (is_named && *place != Credit), "it is lost: {}", context());
        }
    }
}

/// The letter that the words of a header have, for a level of its pack.
fn level_pack(width: usize) -> String {
    char::from(b'a' + (width / LEVELS * LEVELS) as u8).into()
}

#[test]
fn every_word_arrives_with_its_level_or_is_named() {
    let seeds = std::env::var("SOKOFORGE_SEEDS").map_or(12, |seeds| seeds.parse().unwrap());
    for seed in 0..seeds {
        let mut random = Rng::with_seed(seed);
        let [a, b] = [2 * LEVELS, 3 * LEVELS].map(|width| Marked::new(&mut random, width));
        let sandbox =
            Sandbox::new(&[("a.sok", &a.text), ("b.sok", &b.text), ("bare.sok", &a.bare)]);
        let words: Vec<&Word> = a.words.iter().chain(&b.words).collect();
        let route = |commands: &[&str], output: &str| check(&sandbox, commands, &[output], &words);
        for end in ["sok", "slc", "json", "html"] {
            let [one, whole, both, own] =
                ["one", "whole", "both", "own"].map(|it| format!("{it}.{end}"));
            route(&[&format!("convert a.sok {whole}")], &whole);
            route(&[&format!("convert --level 2 a.sok {one}")], &one);
            route(&[&format!("pick a.sok b.sok --reverse -o {both}")], &both);
            route(&[&format!("pick a.sok --level 1-2 -o {own}")], &own);
            route(&[&format!("pick a.sok --split {end} --extension {end}")], end);
        }
        check(
            &sandbox,
            &["pick both.json whole.json --unique -o again.sok"],
            &["again.sok"],
            &a.words.iter().collect::<Vec<_>>(),
        );
        route(&["pick bare.sok a.sok --unique -o unique.sok"], "unique.sok");
        for (name, flags) in [("grid.txt", ""), ("grid.csv", " --separator comma")] {
            let there = format!("convert --to-legend {LEGEND}{flags} a.sok {name}");
            route(
                &[&there, &format!("convert --force --from-legend {LEGEND} {name} back.sok")],
                "back.sok",
            );
        }
        let of_lists: Vec<&Word> = a.words.iter().filter(|word| word.place == List).collect();
        check(
            &sandbox,
            &["pick bare.sok --solutions-from a.sok -o merged.sok"],
            &["merged.sok"],
            &of_lists,
        );

        for word in &a.words {
            sandbox.write("changed.sok", a.text.replace(&word.word, "Other"));
            let diff = sandbox.run("diff a.sok changed.sok");
            assert!(
                diff.status == 1 && diff.out.contains(&word.word),
                "{word:?}: {}\n{}",
                diff.out,
                a.text
            );
        }
        sandbox.write("pruned.sok", &a.text);
        route(&["optimise --save --prune pruned.sok"], "pruned.sok");
        assert!(!sandbox.read("pruned.sok").contains("\ndudu"));
    }
}
