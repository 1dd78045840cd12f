use sokoforge_engine::counted;
use sokoforge_format::{Entry, Field, Pack, level_name};

use super::{Check, Definition, OFF, fingerprint};
use crate::context::{Context, first_row};
use crate::repeats::NearCopy;
use crate::similar::{Difference, Shape};
use crate::{Diagnostic, Input, Related};

pub(super) const RULE: Definition = Definition {
    name: "similar-level",
    default: OFF,
    summary: "A level is a few edits from another.",
    details: "An edit adds or removes a wall, or moves a box, a goal or the player. Turns, mirror \
        images and what lies outside the reach of the player do not count. Small levels are alike \
        by chance, so what is few grows with the level. Its size is its floor, and three more for \
        each box: from size 12 it may be one edit away, from 20 two, from 56 three, and so on to \
        eight from 200. At least half of its boxes and goals have to be where they were.\n\nWith \
        `--against`, this is a warning for levels that are near one in the reference packs, unless \
        it is switched off. Switched on, it also compares the levels that are linted, and reports \
        the later one.",
    example: "#######\n#     #\n#@$ $ #\n#  .. #\n#######\n\n#######\n##    #\n# $ $@#\n# ..  #\n#######",
    check: Check::Level(near_reference),
};

/// For the levels that are linted to be compared with each other.
pub(crate) fn shape(context: &Context<'_>) -> Option<Shape> {
    let (level, _) = context.puzzle.as_ref().filter(|_| context.settings.compares_levels())?;
    Some(Shape::of(level))
}

fn near_reference(context: &Context<'_>) -> Vec<Diagnostic> {
    let (Some(references), Some((level, _))) = (&context.settings.references, &context.puzzle)
    else {
        return Vec::new();
    };
    if fingerprint(context).is_some_and(|puzzle| references.same_puzzle(puzzle).is_some()) {
        return Vec::new();
    }
    let shape = Shape::of(level);
    let Some((original, difference)) = references.nearest(&shape) else { return Vec::new() };
    let name = format!("{} in {}", original.entry.name(), original.name);
    let mut found = finding(context.pack, context.entry, &name, &difference);
    found.related = Some(Related::in_reference(&original).paired(&shape, original.shape));
    vec![found]
}

pub(crate) fn near_copy(
    inputs: &[Input<'_>],
    input: usize,
    entry: &Entry,
    NearCopy { original, shapes, difference }: &NearCopy<'_>,
) -> Diagnostic {
    let mut name = level_name(original.level, original.title.as_ref().map(Field::value));
    if original.input != input {
        name += &format!(" in {}", inputs[original.input].name);
    }
    let related = Related::among_inputs(original, original.first_row, "the similar level is here");
    let mut found = finding(inputs[input].pack, entry, &name, difference);
    found.related = Some(related.paired(shapes[0], shapes[1]));
    found
}

fn finding(pack: &Pack, entry: &Entry, original: &str, difference: &Difference) -> Diagnostic {
    let turned = difference.orientation().map_or(String::new(), |way| format!(", {way}"));
    let message = match difference.edits {
        0 => format!("it has the board of {original}{turned}"),
        edits => {
            let (edits, words) = (counted(edits, "edit"), difference.in_words().join("; "));
            format!("it is {edits} from {original}{turned}: {words}")
        }
    };
    let squares = difference.squares();
    let span = match squares.first() {
        Some(&square) => entry.board().square_spans(pack.text()).get(square),
        None => first_row(pack, entry),
    };
    let help = "credit the original and allow this rule, or make the level differ more";
    Diagnostic { squares, ..Diagnostic::new(span, message, help) }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use sokoforge_engine::{Draft, Symmetry};

    use super::*;
    use crate::Rule::{DuplicateLevel, SimilarLevel};
    use crate::{Linter, References, Settings, lint};

    const ROOM: &str = "#########\n#@  #   #\n# $   $ #\n#   # . #\n# . #####\n#####";
    const HALL: &str = "###############\n#@   #    #   #\n# $  $  .   $ #\n#  ###  ## #  #\n\
        # .  #  $  # .#\n#    ## #  #  #\n## $    # .   #\n#   .#     ## #\n###############";

    fn against(reference: &str) -> Settings {
        let mut settings = Settings::default();
        let packs = vec![("known.xsb".into(), Pack::parse(format!("; Old\n{reference}\n")))];
        settings.set_references(Arc::new(References::new(packs)));
        settings
    }

    fn copies(text: &str, settings: &Settings) -> Vec<String> {
        let pack = Pack::parse(format!("{text}\n"));
        let found = lint(&[Input::new("", &pack, settings)]).concat();
        assert_eq!(Linter::new(settings.clone()).lint(&pack, &()), found);
        let found =
            found.iter().filter(|found| matches!(found.rule, SimilarLevel | DuplicateLevel));
        found.map(|found| found.problem().into()).collect()
    }

    #[test]
    fn it_names_the_original_and_what_differs() {
        let settings = against(ROOM);
        for (from, to, expected) in [
            ("#@ ", "#@#", "1 edit from level 1 \"Old\" in known.xsb: a wall added at C2"),
            (
                "# $   $ #",
                "#  $  $ #",
                "1 edit from level 1 \"Old\" in known.xsb: a box moved from C3 to D3",
            ),
            // This wall cuts half of the level off.
            (
                "# $   $ #",
                "# $ # $ #",
                "1 edit from level 1 \"Old\" in known.xsb: a wall added at E3",
            ),
            (
                "#   # . #",
                "#     .##",
                "2 edits from level 1 \"Old\" in known.xsb: a wall added at H4; a wall removed at E4",
            ),
            ("#@ ", "# @", "the same puzzle as level 1 \"Old\" in known.xsb"),
        ] {
            assert_eq!(copies(&ROOM.replace(from, to), &settings), [format!("it is {expected}")]);
        }
    }

    #[test]
    fn turns_and_ornaments_hide_no_copy() {
        let small = ROOM.replace("#@ ", "#@#").replace("# . #\n#", "#  .#\n#");
        // Walls, boxes and goals have all changed.
        let large =
            HALL.replace("#@ ", "#@#").replace("   $ #", "  $  #").replace("#   .#", "#.   #");
        for (original, copy, edits) in [(ROOM, small, 2), (HALL, large, 3)] {
            let (settings, copy) = (against(original), format!("#####\n#*#*#\n{copy}"));
            for symmetry in Symmetry::ALL {
                let image = symmetry.draft(&Draft::from_diagram(&copy).unwrap()).unwrap();
                let found = copies(&image.to_string(), &settings);
                assert!(found[0].starts_with(&format!("it is {edits} edits")), "{found:?}");
                let is_turned = found[0].contains("turned") || found[0].contains("mirrored");
                assert_eq!(is_turned, symmetry != Symmetry::Identity);
            }
        }
    }

    #[test]
    fn tiny_levels_and_other_starts_in_a_room_are_no_copies() {
        let other_start = "#########\n#@  #   #\n#  $ $  #\n# . #  .#\n#   #####\n#####";
        for (original, other) in
            [("######\n#@$ .#\n######", "######\n#@ $.#\n######"), (ROOM, other_start)]
        {
            assert_eq!(copies(other, &against(original)), [""; 0]);
        }
    }

    #[test]
    fn linted_levels_are_compared_only_if_it_is_switched_on() {
        let near = ROOM.replace("#@ ", "#@#");
        let (text, mut settings) = (format!("{ROOM}\n\n{near}\n\n{near}"), against(HALL));
        assert_eq!(copies(&text, &settings), ["it is the same puzzle as level 2"]);
        settings.enable(SimilarLevel);
        assert_eq!(
            copies(&text, &settings),
            ["it is 1 edit from level 1: a wall added at C2", "it is the same puzzle as level 2"]
        );
        let mut settings = against(ROOM);
        settings.set_severity(SimilarLevel, None);
        assert_eq!(copies(&near, &settings), [""; 0]);
    }
}
