//! The value of `--level` where it may name several levels.

use std::num::NonZeroUsize;
use std::ops::RangeInclusive;
use std::path::Path;
use std::str::FromStr;

use sokoforge_format::Pack;

use crate::inputs;

/// Numbers and ranges, such as `1-5,9`.
#[derive(Clone, Debug)]
pub(crate) struct LevelNumbers(Vec<RangeInclusive<NonZeroUsize>>);

impl LevelNumbers {
    /// The indices of the levels, each once and in the pack's order. All of them have to be there.
    pub(crate) fn indices(&self, pack: &Pack, path: &Path) -> anyhow::Result<Vec<usize>> {
        let (mut indices, mut next) = (Vec::new(), 0);
        for range in &self.0 {
            let last = inputs::level(pack, path, *range.end())?.index();
            indices.extend(next.max(range.start().get() - 1)..=last);
            next = next.max(last + 1);
        }
        Ok(indices)
    }
}

impl FromStr for LevelNumbers {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let number = |digits: &str| {
            let number = digits.trim().parse::<NonZeroUsize>();
            number.map_err(|_| "expected level numbers from 1 up, such as 3 or 1-5,9")
        };
        let mut ranges = Vec::new();
        for part in text.split(',') {
            let (first, last) = part.split_once('-').unwrap_or((part, part));
            let range = number(first)?..=number(last)?;
            if range.is_empty() {
                return Err("a range goes from the lower number to the higher, such as 1-5");
            }
            ranges.push(range);
        }
        ranges.sort_by_key(|range| *range.start());
        Ok(Self(ranges))
    }
}
