//! The rules of Sokoban, classic and warehouse.
//!
//! A [`Draft`] is any grid a person can draw. A [`Level`] is a draft that can be played, a
//! [`Position`] is where its pieces stand, and a [`Game`] adds undo and redo.
//!
//! ```
//! use sokoforge_engine::{Direction, Draft, Game, Level, Rules};
//!
//! let draft = Draft::from_diagram("#####\n#@$.#\n#####").ok_or("not a board")?;
//! let mut game = Game::new(&Level::new(draft, Rules::Classic)?);
//! game.step(Direction::Right);
//! assert!(game.position().is_solved());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod claim;
mod comparison;
mod draft;
mod fingerprint;
mod floor_plan;
mod game;
mod level;
mod moves;
mod path;
mod position;
mod pull;
mod push;
mod square;
mod symmetry;
mod tile;
mod walls;
mod words;

pub use claim::{Claim, ClaimError, Deed, Event};
pub use comparison::Comparison;
pub use draft::{Draft, MAX_SIDE, TooLarge};
pub use fingerprint::Fingerprint;
pub use game::Game;
pub use level::{Defect, Defects, Level, Rules};
pub use moves::{Move, Outcome, Replay, Score};
pub use path::BoxRoutes;
pub use position::{Arrangement, Position};
pub use pull::PullGame;
pub use square::{Direction, Point, Square};
pub use symmetry::{Symmetry, WideBoxTurn};
pub use tile::{Piece, Tile};
pub use words::{counted, plural};
