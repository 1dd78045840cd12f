//! What a pack holds, as a file for others: a playable [`page`], a Tiled [`map`], or a picture of a level, a contact
//! sheet or a solution.
//!
//! ```
//! use sokoforge_export::Still;
//! use sokoforge_format::Pack;
//! use sokoforge_render::{Style, Theme};
//!
//! let pack = Pack::parse("; Dock\n#####\n#@$.#\n#####\n");
//! let format = Still::of("sheet.SVG".as_ref()).ok_or("not a picture")?;
//! let svg = sokoforge_export::sheet(&pack, 0..pack.len(), "harbour", format, &Style::new(&Theme::LIGHT))?;
//! assert!(String::from_utf8(svg)?.contains("1. Dock"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod art;
mod map;
mod page;
mod playtests;
mod spoilers;

use std::path::Path;

use sokoforge_format::{Entry, Pack, Refusal, Syntax, Unplayable};
use sokoforge_render::{Picture, PictureError, Style};
use sokoforge_solutions::Solutions;
use sokoforge_solver::Verdict;

pub use self::map::{Map, Tileset, map};
pub use self::page::{Page, Spoilers, is_page, page};
pub use self::playtests::{Findings, playtest_report};

/// The file format of a picture that does not move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Still {
    /// Pixels.
    #[default]
    Png,
    /// Shapes.
    Svg,
}

/// Why nothing was made.
#[derive(Debug, thiserror::Error)]
pub enum ExportError {
    /// There is too much to draw, or it cannot be encoded.
    #[error(transparent)]
    Picture(#[from] PictureError),
    /// No solution can be played on the level.
    #[error(transparent)]
    Unplayable(#[from] Unplayable),
    /// No stored solution works, and no search has found one.
    #[error("no solution is known")]
    NoSolution,
    /// A page would have nothing to play.
    #[error("no level can be played and has a goal")]
    NothingToPlay,
    /// A map was asked for of so many levels.
    #[error(
        "a map holds one level, and these are {0}; choose one, or write a map for each with `sokoforge pick --split DIR --extension tmx`"
    )]
    ManyLevels(usize),
    /// A map would have no square.
    #[error("the board is empty")]
    NoBoard,
    /// The level cannot leave its pack.
    #[error(transparent)]
    Refusal(#[from] Refusal),
}

impl Still {
    /// The format that a file's extension names, in either case.
    pub fn of(path: &Path) -> Option<Self> {
        match path.extension()?.to_ascii_lowercase().to_str()? {
            "png" => Some(Self::Png),
            "svg" => Some(Self::Svg),
            _ => None,
        }
    }

    fn encode(self, picture: &Picture) -> Result<Vec<u8>, ExportError> {
        match self {
            Self::Png => Ok(picture.png()?),
            Self::Svg => Ok(picture.svg().into_bytes()),
        }
    }
}

/// One level, under its title.
pub fn level(entry: &Entry, format: Still, style: &Style) -> Result<Vec<u8>, ExportError> {
    format.encode(&style.level(entry.draft(), entry.title())?)
}

/// Some levels, each over its caption. `name` heads the sheet if the pack has no title.
pub fn sheet(
    pack: &Pack,
    indexes: impl IntoIterator<Item = usize>,
    name: &str,
    format: Still,
    style: &Style,
) -> Result<Vec<u8>, ExportError> {
    let entries = indexes.into_iter().filter_map(|index| pack.entry(index));
    let levels = entries.map(|entry| (entry.draft().clone(), entry.caption()));
    format.encode(&style.sheet(pack.header().title().unwrap_or(name), levels)?)
}

/// A GIF of a level's best solution, of those stored and that of `verdict`. A warehouse run shows
/// its own moves.
pub fn solution(
    pack: &Pack,
    entry: &Entry,
    verdict: Option<&Verdict>,
    style: &Style,
) -> Result<Vec<u8>, ExportError> {
    let level = entry.level()?;
    let steps = if pack.syntax() == Syntax::Run {
        pack.run_steps()
    } else {
        let solutions = Solutions::stored(entry, &level).with_verdict(verdict);
        solutions.best().and_then(|best| best.steps(entry)).ok_or(ExportError::NoSolution)?
    };
    Ok(style.animation(&level, &steps)?)
}

#[cfg(test)]
mod tests {
    use sokoforge_format::parse_moves;
    use sokoforge_render::{Theme, animation};
    use sokoforge_solver::{Options, solve};

    use super::*;

    const BOARD: &str = "######\n# @$.#\n######\n";

    #[test]
    fn a_sheet_is_headed_by_the_packs_title_or_else_its_name() {
        for (header, heading) in [("", "harbour"), ("Title: Docks\n\n; One\n", "Docks")] {
            let pack = Pack::parse(format!("{header}{BOARD}"));
            let svg =
                sheet(&pack, 0..pack.len(), "harbour", Still::Svg, &Style::new(&Theme::LIGHT))
                    .unwrap();
            assert!(String::from_utf8(svg).unwrap().contains(heading));
        }
    }

    #[test]
    fn the_best_solution_is_the_one_shown() {
        let pack = Pack::parse(format!("{BOARD}Solution: lrlrR\nSolution: lrR\n"));
        let entry = pack.entry(0).unwrap();
        let level = entry.level().unwrap();
        let verdict = solve(&level.start(), &Options::default()).verdict;
        for (verdict, moves) in [(None, "lrR"), (Some(&verdict), "R")] {
            let expected = animation(&level, &parse_moves(moves).unwrap(), &Theme::DARK).unwrap();
            assert!(
                solution(&pack, &entry, verdict, &Style::new(&Theme::DARK)).unwrap() == expected,
                "{moves}"
            );
        }
    }

    #[test]
    fn a_stale_solution_is_not_shown() {
        let pack = Pack::parse(format!("{BOARD}Solution: uR\n"));
        let shown = solution(&pack, &pack.entry(0).unwrap(), None, &Style::new(&Theme::LIGHT));
        assert!(matches!(shown, Err(ExportError::NoSolution)));
    }
}
