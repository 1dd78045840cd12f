//! Choosing, comparing and merging levels, for the command line and the editor alike.
//!
//! ```
//! use sokoforge_collection::merge_solutions;
//! use sokoforge_format::Pack;
//!
//! let mut pack = Pack::parse("#####\n#@$.#\n#####\n");
//! let mirrored = Pack::parse("#####\n#.$@#\n#####\nSolution: L\n");
//! let merged = merge_solutions(&pack, &mirrored.entries().collect::<Vec<_>>());
//! pack.apply(&merged.edit);
//! assert!(pack.text().ends_with("Solution 1/1\nR\n"));
//! ```

mod carry;
mod catalogue;
mod changes;
mod choice;
mod merge;
mod order;

pub use catalogue::{Catalogue, puzzle_of};
pub use changes::{Aspect, Change, Consequence, changes, consequences, header_changes};
pub use choice::Choice;
pub use merge::{Merged, merge_solutions, new_games, new_solutions};
pub use order::{Facts, Order};
