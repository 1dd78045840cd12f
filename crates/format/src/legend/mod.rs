//! Boards in a game's own characters.

mod code;
mod json;
mod read;
mod rows;
mod table;
mod write;

use std::str::FromStr;

use sokoforge_engine::Tile;

use crate::{Location, Span};

/// The symbols that a notation has for the tiles, as in `wall=X,box=B,player=P`.
///
/// ```
/// use sokoforge_format::Legend;
///
/// let digits: Legend = "floor=0,wall=1,box=2,goal=3,player=4".parse()?;
/// let pack = digits.read("; Dock\n1 1 1 1 1\n1 4 2 3 1\n1 1 1 1 1\n")?;
/// assert_eq!(pack.text(), "; Dock\n#####\n#@$.#\n#####\n");
/// assert_eq!(digits.write(&pack, None)?, "; Dock\n11111\n14231\n11111\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Legend {
    /// A tile is written with the first symbol that it has.
    symbols: Vec<(String, Tile)>,
}

/// What stands between the tiles of a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Separator {
    /// One space.
    Space,
    /// A comma, as in CSV.
    Comma,
}

/// Why a legend cannot be used, or does not fit a text.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct LegendError {
    /// The cause.
    pub message: String,
    /// Where it is in the text that was read, or in the pack that was to be written.
    pub location: Option<Location>,
}

pub(crate) const NAMES: [(&str, Tile); 7] = [
    ("wall", Tile::Wall),
    ("floor", Tile::Floor),
    ("goal", Tile::Goal),
    ("box", Tile::Box),
    ("box-on-goal", Tile::BoxOnGoal),
    ("player", Tile::Player),
    ("player-on-goal", Tile::PlayerOnGoal),
];

impl LegendError {
    fn new(message: String) -> Self {
        Self { message, location: None }
    }

    fn at(text: &str, span: Span, message: String) -> Self {
        Self { message, location: Some(Location::of(text, span.start)) }
    }

    fn no_board() -> Self {
        Self::new("no board is written in this legend".into())
    }

    fn outside(text: &str, symbol: Span) -> Self {
        Self::at(text, symbol, format!("{:?} is not in the legend", &text[symbol]))
    }
}

impl FromStr for Legend {
    type Err = LegendError;

    fn from_str(text: &str) -> Result<Self, LegendError> {
        let mut symbols: Vec<(String, Tile)> = Vec::new();
        let mut rest = text;
        loop {
            let (symbol, tile);
            (symbol, tile, rest) = pair(rest)?;
            if let Some(&(_, other)) = symbols.iter().find(|it| it.0 == symbol && it.1 != tile) {
                let (first, second) = (name_of(other), name_of(tile));
                return Err(LegendError::new(format!("{symbol:?} is both {first} and {second}")));
            }
            symbols.push((symbol.into(), tile));
            if rest.trim().is_empty() {
                break;
            }
        }
        let named = symbols.clone();
        let usual = Tile::ALL.iter().map(|&tile| (tile.symbol(), tile));
        for (symbol, tile) in usual.chain([('-', Tile::Floor), ('_', Tile::Floor)]) {
            let symbol = symbol.to_string();
            if !named.iter().any(|it| it.0 == symbol || it.1 == tile) {
                symbols.push((symbol, tile));
            }
        }
        Ok(Self { symbols })
    }
}

/// The first `name=symbol`, and what follows its comma. The symbol may itself be a comma or a space.
fn pair(text: &str) -> Result<(&str, Tile, &str), LegendError> {
    let Some((name, rest)) = text.split_once('=') else {
        let message = format!("expected NAME=SYMBOL, such as wall=X, and not {:?}", text.trim());
        return Err(LegendError::new(message));
    };
    let name = name.trim();
    let Some(&(_, tile)) = NAMES.iter().find(|known| known.0.eq_ignore_ascii_case(name)) else {
        let names = NAMES.map(|(name, _)| name).join(", ");
        return Err(LegendError::new(format!("{name:?} is not a tile; there are {names}")));
    };
    let is_comma = rest == "," || rest.starts_with(",,");
    let end = if is_comma { 1 } else { rest.find(',').unwrap_or(rest.len()) };
    let symbol = match rest[..end].trim() {
        "" if end == 0 => {
            return Err(LegendError::new(format!(
                "{name} has no symbol; for a space, write {name}=space"
            )));
        }
        "" | "space" => " ",
        symbol if symbol.contains(char::is_whitespace) || symbol.contains(char::is_control) => {
            return Err(LegendError::new(format!(
                "{symbol:?} is not one symbol; put commas between the tiles"
            )));
        }
        symbol => symbol,
    };
    Ok((symbol, tile, rest.get(end + 1..).unwrap_or_default()))
}

fn name_of(tile: Tile) -> &'static str {
    NAMES.iter().find(|known| known.1 == tile).map_or(tile.name(), |known| known.0)
}

impl Legend {
    fn symbol(&self, tile: Tile) -> Option<&str> {
        self.symbols.iter().find(|it| it.1 == tile).map(|it| it.0.as_str())
    }

    /// That of a map's tile, whose number may lie in a range such as `10-19`.
    pub(crate) fn tile_numbered(&self, number: u32) -> Option<Tile> {
        let is_in_range = |(first, last): (&str, &str)| {
            first.parse().is_ok_and(|it: u32| it <= number)
                && last.parse().is_ok_and(|it: u32| number <= it)
        };
        let named = self.symbols.iter().find(|it| it.0.parse() == Ok(number));
        let ranged =
            || self.symbols.iter().find(|it| it.0.split_once('-').is_some_and(is_in_range));
        named.or_else(ranged).map(|it| it.1)
    }

    pub(crate) fn tile(&self, symbol: &str) -> Option<Tile> {
        self.symbols.iter().find(|it| it.0 == symbol).map(|it| it.1)
    }
}
