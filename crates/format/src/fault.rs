use std::fmt;

use sokoforge_engine::MAX_SIDE;

use crate::Span;

/// The largest pack, also after run-length expansion.
pub const MAX_FILE_BYTES: u64 = 256 << 20;
/// The longest move list.
pub const MAX_MOVES: u64 = 50_000_000;
pub(crate) const MAX_NESTING: usize = 32;
/// Past this many rows or columns, a board is refused without reading it to its end.
pub(crate) const MAX_COUNTED: u64 = 100_000;

/// Why a text cannot be read at all.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct Fault {
    /// Where the trouble starts.
    pub span: Span,
    /// What it is.
    pub message: String,
    /// The limit that was passed, if that is the trouble.
    pub limit: Option<Limit>,
}

/// A limit that was passed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Limit {
    /// The file is too large.
    File,
    /// The file would be too large with its boards and moves written out.
    Expansion,
    /// A board is this wide. Counting may stop soon after 100,000.
    Width(u64),
    /// A board is this high.
    Height(u64),
    /// A list has this many moves.
    Moves(u64),
    /// Run-length groups nest too deeply.
    Nesting,
}

impl Limit {
    pub(crate) fn at(self, offset: usize) -> Fault {
        Fault { span: Span::at(offset), message: self.to_string(), limit: Some(self) }
    }

    pub(crate) fn check_board(width: u64, height: u64) -> Result<(), Self> {
        if width > MAX_SIDE.into() {
            Err(Self::Width(width))
        } else if height > MAX_SIDE.into() {
            Err(Self::Height(height))
        } else {
            Ok(())
        }
    }

    pub(crate) fn check_moves(count: u64) -> Result<(), Self> {
        if count > MAX_MOVES { Err(Self::Moves(count)) } else { Ok(()) }
    }
}

impl fmt::Display for Limit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (side, mebibytes) = (grouped(MAX_SIDE.into()), MAX_FILE_BYTES >> 20);
        match *self {
            Self::File => write!(f, "file is too large; the limit is {mebibytes} MiB"),
            Self::Expansion => {
                write!(f, "file is too large once expanded; the limit is {mebibytes} MiB")
            }
            Self::Width(width) if width > MAX_COUNTED => {
                write!(
                    f,
                    "board is over {} squares wide; the limit is {side}",
                    grouped(MAX_COUNTED)
                )
            }
            Self::Width(width) => {
                write!(f, "board is {} squares wide; the limit is {side}", grouped(width))
            }
            Self::Height(height) if height > MAX_COUNTED => write!(
                f,
                "board is over {} squares high; the limit is {side}",
                grouped(MAX_COUNTED)
            ),
            Self::Height(height) => {
                write!(f, "board is {} squares high; the limit is {side}", grouped(height))
            }
            Self::Moves(moves) => write!(
                f,
                "move list has {} moves; the limit is {}",
                grouped(moves),
                grouped(MAX_MOVES)
            ),
            Self::Nesting => {
                write!(f, "run-length groups nest too deeply; the limit is {MAX_NESTING}")
            }
        }
    }
}

impl std::error::Error for Limit {}

fn grouped(number: u64) -> String {
    match number {
        // Counts saturate, so the true one is unknown.
        _ if number >= 1_000_000_000_000_000 => "over 999,999,999,999,999".into(),
        0..1000 => number.to_string(),
        _ => format!("{},{:03}", grouped(number / 1000), number % 1000),
    }
}
