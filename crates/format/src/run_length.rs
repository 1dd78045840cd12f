//! Run-length encoding, which boards and moves share: `4#`, `2(3(#-)#)`.
//!
//! A text is measured before it is expanded, so a bomb costs no more than its own length.

use nom::character::complete::{anychar, digit1};
use nom::combinator::verify;
use nom::{IResult, Parser};

use crate::fault::MAX_NESTING;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Error {
    /// The byte at which the text stops making sense.
    Malformed(usize),
    TooDeep,
}

/// What a text is summed up as, piece by piece.
pub(crate) trait Sum: Default {
    /// Adds the symbol that stands at byte `at`.
    fn symbol(&mut self, symbol: char, at: usize, count: u64);
    fn group(&mut self, inner: Self, count: u64);
}

/// A count, and the character after it.
fn counted(input: &str) -> IResult<&str, (Option<u64>, char)> {
    let count = digit1.map(|digits: &str| digits.parse().unwrap_or(u64::MAX));
    (verify(count, |count| *count > 0).map(Some), anychar).parse(input)
}

pub(crate) fn sum<S: Sum>(text: &str) -> Result<S, Error> {
    let mut open: Vec<(S, u64)> = Vec::new();
    let mut total = S::default();
    let mut rest = text;
    while let Some(first) = rest.chars().next() {
        let start = text.len() - rest.len();
        let (after, (count, symbol)) = if first.is_ascii_digit() {
            counted(rest).map_err(|_| Error::Malformed(start))?
        } else {
            (&rest[first.len_utf8()..], (None, first))
        };
        rest = after;
        match symbol {
            '(' if open.len() == MAX_NESTING => return Err(Error::TooDeep),
            '(' => open.push((std::mem::take(&mut total), count.unwrap_or(1))),
            ')' => {
                let (outer, times) =
                    open.pop().filter(|_| count.is_none()).ok_or(Error::Malformed(start))?;
                let inner = std::mem::replace(&mut total, outer);
                total.group(inner, times);
            }
            _ => total.symbol(
                symbol,
                text.len() - rest.len() - symbol.len_utf8(),
                count.unwrap_or(1),
            ),
        }
    }
    if open.is_empty() { Ok(total) } else { Err(Error::Malformed(text.len())) }
}

/// Something that a symbol expands to.
pub(crate) trait Expands: Copy {
    fn from_symbol(symbol: char, at: usize) -> Option<Self>;
}

impl Expands for (char, usize) {
    fn from_symbol(symbol: char, at: usize) -> Option<Self> {
        Some((symbol, at))
    }
}

impl<T: Expands> Sum for Vec<T> {
    fn symbol(&mut self, symbol: char, at: usize, count: u64) {
        if let Some(item) = T::from_symbol(symbol, at) {
            self.resize(self.len() + count as usize, item);
        }
    }

    fn group(&mut self, inner: Self, count: u64) {
        let inner =
            if count == 1 || inner.is_empty() { inner } else { inner.repeat(count as usize) };
        if self.is_empty() { *self = inner } else { self.extend(inner) }
    }
}

/// The size of an encoded board line, in which `|` separates rows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Shape {
    pub(crate) width: u64,
    pub(crate) symbols: u64,
    pub(crate) first_row: u64,
    last_row: u64,
    bars: u64,
}

impl Shape {
    /// A bar at the very end closes the last row, and opens no other.
    pub(crate) fn rows(self) -> u64 {
        self.bars.saturating_add((self.last_row > 0).into())
    }

    fn then(self, next: Self) -> Self {
        let seam = self.last_row.saturating_add(next.first_row);
        Self {
            width: self.width.max(next.width).max(seam),
            symbols: self.symbols.saturating_add(next.symbols),
            first_row: if self.bars == 0 { seam } else { self.first_row },
            last_row: if next.bars == 0 { seam } else { next.last_row },
            bars: self.bars.saturating_add(next.bars),
        }
    }
}

impl Sum for Shape {
    fn symbol(&mut self, symbol: char, _: usize, count: u64) {
        *self = self.then(match symbol {
            '|' => Self { symbols: count, bars: count, ..Self::default() },
            _ => Self { width: count, symbols: count, first_row: count, last_row: count, bars: 0 },
        });
    }

    fn group(&mut self, mut inner: Self, mut count: u64) {
        while count > 0 {
            if count & 1 == 1 {
                *self = self.then(inner);
            }
            (inner, count) = (inner.then(inner), count / 2);
        }
    }
}

/// Writes runs of three or more with a count.
pub(crate) fn encode(plain: &str) -> String {
    let (mut encoded, mut rest) = (String::new(), plain);
    while let Some(symbol) = rest.chars().next() {
        let run = &rest[..rest.len() - rest.trim_start_matches(symbol).len()];
        match run.len() / symbol.len_utf8() {
            count @ 3.. => encoded += &format!("{count}{symbol}"),
            _ => encoded += run,
        }
        rest = &rest[run.len()..];
    }
    encoded
}

#[cfg(test)]
mod tests {
    use super::*;

    fn expand(text: &str) -> Result<String, Error> {
        Ok(sum::<Vec<(char, usize)>>(text)?.into_iter().map(|(symbol, _)| symbol).collect())
    }

    #[test]
    fn groups_nest() {
        assert_eq!(expand("2(3(#-)#)").unwrap(), "#-#-#-##-#-#-#");
        assert_eq!(expand(&encode("####--$$$.")).unwrap(), "####--$$$.");
    }

    #[test]
    fn nonsense_is_refused() {
        for text in ["3", "#3", "0#", "(#", "#)", "(#3)"] {
            assert!(matches!(expand(text), Err(Error::Malformed(_))), "{text}");
        }
        assert_eq!(expand(&("(".repeat(33) + "#" + &")".repeat(33))), Err(Error::TooDeep));
        assert_eq!(expand(&("(".repeat(32) + "#" + &")".repeat(32))).unwrap(), "#");
        assert_eq!(expand("99999999999999()").unwrap(), "");
    }

    #[test]
    fn a_shape_is_that_of_the_expansion() {
        for text in ["5#|#@$.#|5#|", "3(2#|3-)#", "#2(4-2|#)"] {
            let (shape, plain) = (sum::<Shape>(text).unwrap(), expand(text).unwrap());
            let rows: Vec<usize> = plain.split_terminator('|').map(str::len).collect();
            assert_eq!(
                (shape.rows() as usize, Some(shape.width as usize)),
                (rows.len(), rows.into_iter().max())
            );
        }
    }
}
