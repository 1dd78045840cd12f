//! Reads and edits Sokoban packs without losing a byte.
//!
//! The text is the document. A [`Pack`] knows where each level lies in it, and reads one as an
//! [`Entry`] on request. Every change is planned as a [`TextEdit`], which is checked to read back as
//! intended, or else is a [`Refusal`].
//!
//! ```
//! use sokoforge_engine::{Point, Tile};
//! use sokoforge_format::Pack;
//!
//! let mut pack = Pack::parse("; First\r\n######\r\n#@$-.#\r\n######\r\n");
//! let level = pack.entry(0).ok_or("no level")?;
//! assert_eq!(level.title(), Some("First"));
//!
//! let (edit, _shift) = pack.paint(&level, &[(Point::new(2, 1), Tile::Floor), (Point::new(3, 1), Tile::Box)])?;
//! pack.apply(&edit);
//! assert_eq!(pack.text(), "; First\r\n######\r\n#@-$.#\r\n######\r\n");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod board;
mod convert;
mod credits;
mod edit;
mod entry;
mod fault;
mod json;
mod legend;
mod lines;
mod listing;
mod loose_moves;
mod losses;
mod map;
mod moves;
mod naming;
mod pack;
mod record;
mod reparse;
mod requirements;
mod run;
mod run_length;
mod slc;
mod sok;
mod span;
mod tidy;
mod torn;

pub use board::{Board, SquareSpans, Stray, tile_of};
pub use convert::{Conversion, ConvertError, Converted, Target};
pub use credits::Notice;
pub use edit::{ListChange, Pick, Refusal, UNKNOWN_AUTHOR};
pub use entry::{Directive, Entry, Field, Header, Unplayable};
pub use fault::{Fault, Limit, MAX_FILE_BYTES, MAX_MOVES};
pub use legend::{Legend, LegendError, Separator};
pub use lines::Location;
pub use listing::Listing;
pub use losses::Holder;
pub use map::{MAP_SEAL, MapContext, MapProperty, has_map_extension, is_map, is_sealed, sealed};
pub use moves::{MoveList, MovesError, parse_moves};
pub use naming::{level_name, quoted};
pub use pack::{LevelId, Pack, Revision, Syntax};
pub use record::{LevelRecord, ListRecord};
pub use requirements::Requirement;
pub use run::Run;
pub use slc::write::is_forbidden as is_forbidden_in_xml;
pub use sok::keys::KeySlip;
pub use span::{Span, TextEdit};
pub use torn::LooseRows;
