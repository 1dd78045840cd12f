use sokoforge_engine::Fingerprint;
use sokoforge_format::{Entry, Field, level_name};

use super::{Check, Definition, WARNING};
use crate::Diagnostic;
use crate::context::Context;
use crate::context::first_row;
use crate::repeats::Original;
use crate::{Input, Related};

pub(super) const RULE: Definition = Definition {
    name: "duplicate-level",
    default: WARNING,
    summary: "A puzzle has come before, in this pack or another.",
    details: "Two levels are the same puzzle if they differ only by a turn or a mirror image, by what \
        lies outside the reach of the player, or by where the player stands in the area he can \
        walk in. The later one is reported, and with `--against` any that a reference pack has.",
    example: "#####\n#@$.#\n#####\n\n#####\n#.$@#\n#####",
    check: Check::Level(same_as_reference),
};

const HELP: &str = "remove one of them, or change it";

pub(crate) fn fingerprint(context: &Context<'_>) -> Option<Fingerprint> {
    let (level, analysis) = context.puzzle.as_ref()?;
    let mut inside = Vec::with_capacity(level.draft().tiles().len());
    inside.extend(analysis.inside());
    Some(Fingerprint::of_areas(level, &inside, |square| analysis.is_walkable(square)))
}

fn same_as_reference(context: &Context<'_>) -> Vec<Diagnostic> {
    let references = context.settings.references.as_ref();
    let Some(original) = references.and_then(|it| it.same_puzzle(fingerprint(context)?)) else {
        return Vec::new();
    };
    let message =
        format!("it is the same puzzle as {} in {}", original.entry.name(), original.name);
    let related = Some(Related::in_reference(&original));
    vec![Diagnostic { related, ..context.at_board(message, HELP) }]
}

pub(crate) fn same_puzzle(
    inputs: &[Input<'_>],
    input: usize,
    entry: &Entry,
    first: &Original,
) -> Option<Diagnostic> {
    let (other, elsewhere) = (&inputs[first.input], first.input != input);
    let place = if elsewhere { format!(" in {}", other.name) } else { String::new() };
    let message = format!(
        "it is the same puzzle as {}{place}",
        level_name(first.level, first.title.as_ref().map(Field::value))
    );
    let related = Related::among_inputs(first, first.first_row, "the same puzzle is first here");
    Some(Diagnostic {
        related: Some(related),
        ..Diagnostic::new(first_row(inputs[input].pack, entry), message, HELP)
    })
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;
    use sokoforge_engine::{Draft, Fingerprint, Symmetry};
    use sokoforge_format::Pack;

    use crate::Rule::DuplicateLevel;
    use crate::Settings;
    use crate::context::Context;
    use crate::harness::check;
    use crate::suppression::Allowances;

    #[test]
    fn turns_ornaments_and_the_players_place_are_set_aside() {
        let text = "######\n# @$.#\n######\n\n###*#\n#@###\n# #\n#$#\n#.#\n###";
        assert_eq!(
            check(DuplicateLevel, text, &["duplicate-level [###*#]"])[0].message,
            "level 2: it is the same puzzle as level 1"
        );
    }

    #[test]
    fn each_of_the_eight_images_is_the_same_puzzle() {
        let draft = Draft::from_diagram("#######\n#@ $ .#\n# * ###\n#   #\n#####").unwrap();
        for symmetry in Symmetry::ALL {
            let pack = Pack::parse(format!("{draft}\n\n{}\n", symmetry.draft(&draft).unwrap()));
            let found = crate::harness::run(DuplicateLevel, &pack).1;
            assert_eq!(found.iter().map(|found| found.rule).collect::<Vec<_>>(), [DuplicateLevel]);
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn the_analysis_gives_the_fingerprint_of_the_level(rows in "(#[ #$*]{3,14}#\n){1,12}") {
            let pack = Pack::parse(format!("#####\n#@ $ . #\n{rows}"));
            let (entry, settings) = (pack.entry(0).unwrap(), Settings::default());
            let allowed = Allowances::default();
            let context = Context::new(&pack, &entry, &settings, [&allowed; 2]);
            let level = entry.level().unwrap();
            prop_assert_eq!(super::fingerprint(&context), Some(Fingerprint::of(&level)));
        }
    }

    #[test]
    fn another_area_or_other_rules_make_another_puzzle() {
        let (left, right) = ("########\n#@ *   #\n########\n", "########\n#  *  @#\n########\n");
        let found = crate::harness::run(
            DuplicateLevel,
            &Pack::parse(format!("{left}\n{right}\n{left}Rules: warehouse")),
        )
        .1;
        assert!(found.iter().all(|found| found.rule != DuplicateLevel));
    }
}
