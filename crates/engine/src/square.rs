use std::fmt;

/// A square of a board, counted from 0 at the top left. It displays as `D2`, and sorts in reading
/// order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "wire", derive(serde::Serialize, serde::Deserialize))]
pub struct Square {
    /// The row.
    pub y: u16,
    /// The column.
    pub x: u16,
}

impl Square {
    /// How many steps away another is, if nothing is in the way.
    pub fn steps_to(self, other: Self) -> u16 {
        self.x.abs_diff(other.x) + self.y.abs_diff(other.y)
    }

    /// The square in column `x` and row `y`.
    pub const fn new(x: u16, y: u16) -> Self {
        Self { x, y }
    }

    /// The square with a name such as `C3`, in either case.
    pub fn named(name: &str) -> Option<Self> {
        let (letters, digits) = name.split_at(name.find(|it: char| !it.is_ascii_alphabetic())?);
        let append = |column: u16, letter: u8| {
            column.checked_mul(26)?.checked_add(u16::from(letter.to_ascii_uppercase() - b'A') + 1)
        };
        let row = digits.parse::<u16>().ok().filter(|_| !digits.starts_with('+'))?;
        Some(Self::new(letters.bytes().try_fold(0, append)?.checked_sub(1)?, row.checked_sub(1)?))
    }

    /// The letters of its column: `A` to `Z`, then `AA`.
    pub fn column_name(self) -> String {
        let mut name = String::new();
        let mut rest = u32::from(self.x) + 1;
        while rest > 0 {
            name.insert(0, char::from(b'A' + ((rest - 1) % 26) as u8));
            rest = (rest - 1) / 26;
        }
        name
    }

    /// Names squares in a sentence: `A1, B2 and C3`. A long list is cut short.
    pub fn list(squares: &[Self]) -> String {
        const SHOWN: usize = 5;
        let mut names: Vec<String> = squares.iter().take(SHOWN).map(Self::to_string).collect();
        let last = if squares.len() > SHOWN {
            format!("{} more", squares.len() - SHOWN)
        } else {
            names.pop().unwrap_or_default()
        };
        if names.is_empty() { last } else { format!("{} and {last}", names.join(", ")) }
    }

    /// Such as `the boxes at B2 and C2`.
    pub fn things_at(noun: &str, squares: &[Self]) -> String {
        format!("the {} at {}", crate::plural(squares.len(), noun), Self::list(squares))
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.column_name(), u32::from(self.y) + 1)
    }
}

/// A place on the endless plane around a board, whose `A1` is (0, 0). Drawing there grows the board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "wire", derive(serde::Serialize, serde::Deserialize))]
pub struct Point {
    /// The row.
    pub y: i32,
    /// The column.
    pub x: i32,
}

impl Point {
    /// The point in column `x` and row `y`.
    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }

    /// The next point in a direction.
    pub fn step(self, direction: Direction) -> Self {
        self + direction.offset()
    }

    /// The same place as a square, unless it is above or left of `A1`.
    pub fn square(self) -> Option<Square> {
        Some(Square::new(self.x.try_into().ok()?, self.y.try_into().ok()?))
    }
}

impl From<Square> for Point {
    fn from(square: Square) -> Self {
        Self::new(square.x.into(), square.y.into())
    }
}

impl std::ops::Add for Point {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self::new(self.x.saturating_add(other.x), self.y.saturating_add(other.y))
    }
}

impl std::ops::Sub for Point {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self::new(self.x.saturating_sub(other.x), self.y.saturating_sub(other.y))
    }
}

/// One of the four ways to step. As a number, it indexes [`Direction::ALL`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "wire", derive(serde::Serialize, serde::Deserialize))]
pub enum Direction {
    /// Towards column `A`.
    Left,
    /// Towards row 1.
    Up,
    /// Away from column `A`.
    Right,
    /// Away from row 1.
    Down,
}

impl Direction {
    /// Every direction, clockwise from the left.
    pub const ALL: [Self; 4] = [Self::Left, Self::Up, Self::Right, Self::Down];

    /// The way back.
    pub const fn opposite(self) -> Self {
        Self::ALL[self as usize ^ 2]
    }

    /// `left`, `up`, `right` or `down`.
    pub const fn name(self) -> &'static str {
        ["left", "up", "right", "down"][self as usize]
    }

    /// Whether it is up or down.
    pub const fn is_vertical(self) -> bool {
        self as usize & 1 == 1
    }

    /// What one step adds to a point.
    pub const fn offset(self) -> Point {
        [Point::new(-1, 0), Point::new(0, -1), Point::new(1, 0), Point::new(0, 1)][self as usize]
    }

    /// The lower-case letter of `lurd`.
    pub const fn letter(self) -> char {
        ['l', 'u', 'r', 'd'][self as usize]
    }

    /// The direction of a letter of `lurd`, in either case.
    pub const fn from_letter(letter: char) -> Option<Self> {
        match letter {
            'l' | 'L' => Some(Self::Left),
            'u' | 'U' => Some(Self::Up),
            'r' | 'R' => Some(Self::Right),
            'd' | 'D' => Some(Self::Down),
            _ => None,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn squares_are_named_as_in_a_spreadsheet() {
        let names = [(0, 0), (3, 1), (25, 0), (26, 0), (701, 9), (702, 1023)]
            .map(|(x, y)| Square::new(x, y).to_string());
        assert_eq!(names, ["A1", "D2", "Z1", "AA1", "ZZ10", "AAA1024"]);
    }
}
