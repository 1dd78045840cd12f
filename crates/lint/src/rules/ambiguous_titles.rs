use sokoforge_format::{Pack, quoted};

use super::{Check, Definition, WARNING};
use crate::Diagnostic;

pub(super) const RULE: Definition = Definition {
    name: "ambiguous-titles",
    default: WARNING,
    summary: "Each title may belong to the board below it or to the one above.",
    details: "Each title is given to the board below it. But if the first one names the pack, every \
        level has its neighbour's title, here or in another program. Write the pack's name as \
        `Collection: NAME`, or set each title nearer to its own board than to the other.",
    example: "Title: Harbour\n\n#####\n#@$.#\n#####\n\nTitle: Dock\n\n######\n#@$ .#\n######",
    check: Check::File(check),
};

fn check(pack: &Pack) -> Option<Diagnostic> {
    let first = pack.has_ambiguous_titles().then(|| pack.entry(0))??;
    let title = first.title_field()?;
    let name = quoted(title.value());
    let message = format!(
        "the titles can be read two ways: {name} is taken for level 1's, but it may name the pack, \
        with each title under its board"
    );
    let help = format!(
        "if it names the pack, change its line to \"Collection: {}\"; if not, start the file with \
        \"Collection: NAME\" and a blank line",
        title.value()
    );
    Some(Diagnostic::new(title.span(), message, help))
}

#[cfg(test)]
mod tests {
    use sokoforge_format::Pack;

    use crate::Rule::AmbiguousTitles;
    use crate::harness::check;

    fn pack(form: &str) -> String {
        let boards = ["#####\n#@$.#\n#####", "######\n#@$ .#\n######"];
        form.replace("{1}", boards[0]).replace("{2}", boards[1])
    }

    fn titles(text: &str) -> Vec<String> {
        Pack::parse(text).entries().map(|it| it.title().unwrap_or_default().into()).collect()
    }

    #[test]
    fn either_cure_settles_it() {
        for (first, rest, below) in [
            ("Title: P", "\n\n{1}\n\nTitle: A\n\n{2}\n", ["A", ""]),
            ("P", "\n\n{1}\n\nA\n\n{2}\n\nZ\n", ["A", "Z"]),
        ] {
            let text = pack(&format!("{first}{rest}"));
            check(AmbiguousTitles, &text, &["ambiguous-titles [P]"]);
            let (named, above) =
                (text.replacen(first, "Collection: P", 1), format!("Collection: X\n\n{text}"));
            assert_eq!(
                (titles(&named), titles(&above)),
                (below.map(String::from).into(), vec!["P".into(), "A".into()])
            );
            check(AmbiguousTitles, &named, &[]);
            check(AmbiguousTitles, &above, &[]);
        }
    }

    #[test]
    fn spacing_or_a_last_title_tells() {
        for form in [
            "Title: A\n{1}\n\nTitle: B\n{2}",
            "Title: P\n\n{1}\nTitle: A\n\n{2}",
            "Title: P\n\n{1}\n\nTitle: A\n\n{2}\n\nTitle: B",
            "1\n\n{1}\n\n2\n\n{2}",
            "P\n\n{1}\nA\n\n{2}\nZ",
        ] {
            check(AmbiguousTitles, &pack(form), &[]);
        }
    }
}
