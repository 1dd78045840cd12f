//! Choosing, comparing and merging levels, for the command line and the editor alike.
//!
//! ```
//! use sokoforge_collection::{Donor, merge_solutions};
//! use sokoforge_format::Pack;
//!
//! let mut pack = Pack::parse("#####\n#@$.#\n#####\n");
//! let mirrored = Pack::parse("#####\n#.$@#\n#####\nSolution: L\n");
//! let merged = merge_solutions(&pack, &[Donor::whole("mirrored.sok", &mirrored)])?;
//! pack.apply(&merged.edit);
//! assert!(pack.text().ends_with("Solution\nR\n"));
//! # Ok::<(), sokoforge_format::Refusal>(())
//! ```

mod carry;
mod catalogue;
mod changes;
mod choice;
mod merge;
mod offers;
mod order;
mod unite;

pub use catalogue::{Catalogue, puzzle_of};
pub use changes::{
    Aspect, Change, Consequence, Content, changes, consequences, header_changes, is_edit_of,
    origins,
};
pub use choice::Choice;
pub use merge::{Donor, Merged, gifts, merge_solutions};
pub use offers::{Gift, Offers};
pub use order::{Facts, Order};
pub use unite::unite;
