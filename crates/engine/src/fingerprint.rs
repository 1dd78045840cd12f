//! Telling whether two levels are the same puzzle.

use crate::{Level, MAX_SIDE, Rules, Square, Tile};

/// 128 bits that name a puzzle. Two levels have the same if they differ only by a turn or a mirror
/// image, by what lies outside the player's reach, or by where the player stands in the area that
/// he can walk in. A later release may compute other bits.
///
/// ```
/// use sokoforge_engine::{Draft, Fingerprint, Level, Rules};
///
/// let of = |diagram| {
///     let level = Level::new(Draft::from_diagram(diagram)?, Rules::Classic).ok()?;
///     Some(Fingerprint::of(&level))
/// };
/// assert_eq!(of("#@ $.#"), of("*#.$@ #"));
/// assert_ne!(of("#@ $.#"), of("#@$ .#"));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Fingerprint(u64, u64);

/// Mirrored or not, flipped or not, and turned or not.
const IMAGES: usize = 8;
/// The first images keep rows as rows, and so are all that a board with wide boxes has.
const UNTURNED_IMAGES: usize = 4;

/// A random number for each column, and for each row.
static KEYS: [[u64; 2]; MAX_SIDE as usize] = {
    let (mut keys, mut index) = ([[0; 2]; MAX_SIDE as usize], 0);
    while index < keys.len() {
        keys[index] = [mix(mix(2 * index as u64 + 1)), mix(mix(2 * index as u64 + 2))];
        index += 1;
    }
    keys
};

impl Fingerprint {
    /// That of a level.
    pub fn of(level: &Level) -> Self {
        let draft = level.draft();
        let place = |at: Square| usize::from(at.y) * usize::from(draft.width()) + usize::from(at.x);
        let mut is_walkable = vec![false; draft.tiles().len()];
        for square in draft.flood([level.player()], |tile| tile != Tile::Wall && !tile.has_box()) {
            is_walkable[place(square)] = true;
        }
        let mut inside = draft.flood([level.player()], |tile| tile != Tile::Wall);
        inside.sort_unstable_by_key(|&square| place(square));
        Self::of_areas(level, &inside, |square| is_walkable[place(square)])
    }

    /// The same, sooner, for a caller that knows the level's areas. `inside` is where the player
    /// could walk if there were no boxes, in reading order; `is_walkable`, where he can as it is.
    /// Other squares than those may cause a panic.
    #[inline]
    pub fn of_areas(
        level: &Level,
        inside: &[Square],
        is_walkable: impl Fn(Square) -> bool,
    ) -> Self {
        debug_assert!(inside.is_sorted_by_key(|square| (square.y, square.x)));
        debug_assert!(inside.contains(&level.player()));
        let top = inside.first().map_or(0, |square| square.y);
        let bottom = inside.last().map_or(0, |square| square.y);
        let (mut left, mut right) = (u16::MAX, 0);
        for square in inside {
            (left, right) = (left.min(square.x), right.max(square.x));
        }

        // Each image of the board sums kind × column key × row key over its squares. That factors,
        // so a square costs four products, and only a row costs one for each image.
        let mut sums = [u64::from(level.rules() == Rules::Classic); IMAGES];
        let mut has_halves = false;
        for row in inside.chunk_by(|a, b| a.y == b.y) {
            let mut along = [[0u64; 2]; 2];
            for &square in row {
                let tile = level.draft().get(square);
                has_halves |= tile.has_half();
                let (kind, keys) = (kind(tile, is_walkable(square)), keys(square.x, left, right));
                for (sum, key) in along.as_flattened_mut().iter_mut().zip(keys.as_flattened()) {
                    *sum = sum.wrapping_add(key.wrapping_mul(kind));
                }
            }
            let across = keys(row[0].y, top, bottom);
            for (image, sum) in sums.iter_mut().enumerate() {
                let (mirrored, flipped, turned) = (image & 1, image >> 1 & 1, image >> 2);
                let product = along[mirrored][turned].wrapping_mul(across[flipped][1 - turned]);
                *sum = sum.wrapping_add(product);
            }
        }

        // Neither half may depend on the order of the images.
        let (mut least, mut total) = (u64::MAX, 0u64);
        for &sum in &sums[..if has_halves { UNTURNED_IMAGES } else { IMAGES }] {
            least = least.min(sum);
            total = total.wrapping_add(mix(sum));
        }
        Self(least, total)
    }
}

/// The keys of a column or row, counted from either end.
#[inline]
fn keys(place: u16, low: u16, high: u16) -> [[u64; 2]; 2] {
    [KEYS[usize::from(place - low)], KEYS[usize::from(high - place)]]
}

/// Never zero. Which half of a wide box is which follows from where the halves are.
#[inline]
fn kind(tile: Tile, is_walkable: bool) -> u64 {
    1 << 4
        | u64::from(tile.is_goal()) << 3
        | u64::from(tile.has_box()) << 2
        | u64::from(tile.has_half()) << 1
        | u64::from(is_walkable)
}

#[inline]
const fn mix(value: u64) -> u64 {
    let value = (value ^ value >> 29).wrapping_mul(0xd6e8_feb8_6659_fd93);
    let product = (value ^ value >> 32) as u128 * 0x9e37_79b9_7f4a_7c15;
    product as u64 ^ (product >> 64) as u64
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Draft, Symmetry};

    fn of(diagram: &str, rules: Rules) -> Fingerprint {
        Fingerprint::of(&Level::new(Draft::from_diagram(diagram).unwrap(), rules).unwrap())
    }

    #[test]
    fn every_image_of_a_board_has_its_fingerprint() {
        for (diagram, images) in [("@ $ .\n *  #\n   ##", 8), ("@[] .\n *  .\n   ##", 4)] {
            let draft = Draft::from_diagram(diagram).unwrap();
            let found: Vec<Fingerprint> = Symmetry::ALL
                .into_iter()
                .filter_map(|symmetry| symmetry.draft(&draft).ok())
                .map(|image| of(&image.to_string(), Rules::Warehouse))
                .collect();
            assert_eq!(found, vec![of(diagram, Rules::Warehouse); images]);
        }
    }

    #[test]
    fn whatever_changes_the_play_changes_it() {
        let diagrams = ["@ $$ .", "  $$@.", "@$ $ .", "@ $$. ", "@ [] .", "@ $$ . ", "@ $* ."];
        let mut found: Vec<_> = diagrams.map(|diagram| of(diagram, Rules::Warehouse)).into();
        found.push(of(diagrams[0], Rules::Classic));
        found.sort_unstable();
        found.dedup();
        assert_eq!(found.len(), diagrams.len() + 1);
    }
}
