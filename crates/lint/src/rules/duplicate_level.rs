use sokoforge_engine::{Point, Rules, Symmetry, Tile};
use sokoforge_format::{Entry, Field};

use super::{Check, Definition, WARNING};
use crate::Diagnostic;
use crate::assemble::Original;
use crate::context::Context;
use crate::context::first_row;
use crate::diagnostic::name_of;
use crate::{Input, Related};

pub(super) const RULE: Definition = Definition {
    name: "duplicate-level",
    default: WARNING,
    summary: "A puzzle has come before, in this pack or another.",
    details: "Two levels are the same puzzle if they differ only by a turn or a mirror image, by what \
        lies outside the reach of the player, or by where the player stands in the area he can \
        walk in. The later one is reported.",
    example: "#####\n#@$.#\n#####\n\n#####\n#.$@#\n#####",
    check: Check::Assembled,
};

/// 128 bits that are the same for all symmetries of a puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Fingerprint(u64, u64);

pub(crate) fn fingerprint(context: &Context<'_>) -> Option<Fingerprint> {
    let (level, analysis) = context.puzzle.as_ref()?;
    let (low, high) = analysis.bounds();
    let size = Point::from(high) - low.into() + Point::new(1, 1);
    let (mut sums, mut has_halves) = ([u64::from(level.rules() == Rules::Classic); 8], false);
    for square in analysis.inside() {
        let tile: Tile = level.draft().get(square);
        has_halves |= tile.has_half();
        // Which half is which follows from where the halves are.
        let kind = [tile.is_goal(), tile.has_box(), tile.has_half(), analysis.is_walkable(square)]
            .into_iter()
            .fold(1, |kind, flag| kind << 1 | u64::from(flag));
        for (sum, symmetry) in sums.iter_mut().zip(Symmetry::ALL) {
            let image = symmetry.point(Point::from(square) - low.into(), size.x, size.y);
            *sum = sum.wrapping_add(mix(kind << 32 | (image.y as u64) << 16 | image.x as u64));
        }
    }
    let sums = &sums[..if has_halves { 4 } else { 8 }];
    Some(Fingerprint(
        *sums.iter().min()?,
        sums.iter().fold(0, |total, &sum| total.wrapping_add(mix(sum))),
    ))
}

fn mix(value: u64) -> u64 {
    let value = (value ^ value >> 29).wrapping_mul(0xd6e8_feb8_6659_fd93);
    let product = u128::from(value ^ value >> 32) * 0x9e37_79b9_7f4a_7c15;
    product as u64 ^ (product >> 64) as u64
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
        name_of(first.level, first.title.as_ref().map(Field::value))
    );
    let related = Related {
        input: first.input,
        span: first.first_row,
        message: "the same puzzle is first here",
    };
    Some(Diagnostic {
        related: Some(related),
        ..Diagnostic::new(
            first_row(inputs[input].pack, entry),
            message,
            "remove one of them, or change it",
        )
    })
}

#[cfg(test)]
mod tests {
    use crate::Rule::DuplicateLevel;
    use crate::harness::check;

    #[test]
    fn turns_ornaments_and_the_players_place_are_set_aside() {
        let text = "######\n# @$.#\n######\n\n###*#\n#@###\n# #\n#$#\n#.#\n###";
        assert_eq!(
            check(DuplicateLevel, text, &["duplicate-level [###*#]"])[0].message,
            "level 2: it is the same puzzle as level 1"
        );
    }

    #[test]
    fn another_area_or_other_rules_make_another_puzzle() {
        let (left, right) = ("########\n#@ *   #\n########\n", "########\n#  *  @#\n########\n");
        let found = crate::harness::run(
            DuplicateLevel,
            &sokoforge_format::Pack::parse(format!("{left}\n{right}\n{left}Rules: warehouse")),
        )
        .1;
        assert!(found.iter().all(|found| found.rule != DuplicateLevel));
    }
}
