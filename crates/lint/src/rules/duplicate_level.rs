use sokoforge_engine::{MAX_SIDE, Rules, Square};
use sokoforge_format::{Entry, Field};

use super::{Check, Definition, WARNING};
use crate::Diagnostic;
use crate::context::Context;
use crate::context::first_row;
use crate::diagnostic::name_of;
use crate::repeats::Original;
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
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Fingerprint(u64, u64);

/// A random number for each column, and for each row.
static KEYS: [[u64; 2]; MAX_SIDE as usize] = {
    let (mut keys, mut index) = ([[0; 2]; MAX_SIDE as usize], 0);
    while index < keys.len() {
        keys[index] = [mix(mix(2 * index as u64 + 1)), mix(mix(2 * index as u64 + 2))];
        index += 1;
    }
    keys
};

/// Each image of the board sums kind × column key × row key over its squares. That factors, so a
/// square costs four products, and only a row costs one for each image.
pub(crate) fn fingerprint(context: &Context<'_>) -> Option<Fingerprint> {
    let (level, analysis) = context.puzzle.as_ref()?;
    let mut inside = Vec::with_capacity(level.draft().tiles().len());
    analysis.inside().for_each(|square| inside.push(square));
    let (top, bottom) = (inside.first()?.y, inside.last()?.y);
    let (left, right) = inside
        .iter()
        .fold((u16::MAX, 0), |(left, right), square| (left.min(square.x), right.max(square.x)));
    let keys = |place: u16, low: u16, high: u16| {
        [place - low, high - place].map(|index| KEYS[usize::from(index)])
    };

    // The first four images keep rows as rows.
    let (mut sums, mut has_halves) = ([u64::from(level.rules() == Rules::Classic); 8], false);
    for row in inside.chunk_by(|a: &Square, b| a.y == b.y) {
        let mut along = [[0u64; 2]; 2];
        for &square in row {
            let tile = level.draft().get(square);
            has_halves |= tile.has_half();
            // Which half is which follows from where the halves are.
            let kind =
                [tile.is_goal(), tile.has_box(), tile.has_half(), analysis.is_walkable(square)]
                    .into_iter()
                    .fold(1, |kind, flag| kind << 1 | u64::from(flag));
            for (sum, key) in
                along.as_flattened_mut().iter_mut().zip(keys(square.x, left, right).as_flattened())
            {
                *sum = sum.wrapping_add(key.wrapping_mul(kind));
            }
        }
        let across = keys(row[0].y, top, bottom);
        for (image, sum) in sums.iter_mut().enumerate() {
            let (mirrored, flipped, turned) = (image & 1, image >> 1 & 1, image >> 2);
            *sum =
                sum.wrapping_add(along[mirrored][turned].wrapping_mul(across[flipped][1 - turned]));
        }
    }
    let sums = &sums[..if has_halves { 4 } else { 8 }];
    Some(Fingerprint(
        *sums.iter().min()?,
        sums.iter().fold(0, |total, &sum| total.wrapping_add(mix(sum))),
    ))
}

const fn mix(value: u64) -> u64 {
    let value = (value ^ value >> 29).wrapping_mul(0xd6e8_feb8_6659_fd93);
    let product = (value ^ value >> 32) as u128 * 0x9e37_79b9_7f4a_7c15;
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
        message: "the same puzzle is first here".into(),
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
    use sokoforge_engine::{Draft, Symmetry};
    use sokoforge_format::Pack;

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
    fn each_of_the_eight_images_is_the_same_puzzle() {
        let draft = Draft::from_diagram("#######\n#@ $ .#\n# * ###\n#   #\n#####").unwrap();
        for symmetry in Symmetry::ALL {
            let pack = Pack::parse(format!("{draft}\n\n{}\n", symmetry.draft(&draft).unwrap()));
            let found = crate::harness::run(DuplicateLevel, &pack).1;
            assert_eq!(found.iter().map(|found| found.rule).collect::<Vec<_>>(), [DuplicateLevel]);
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
