//! The packs that come with Sokoforge, as text.
//!
//! ```
//! assert!(sokoforge_levels::STARTER.starts_with("Title: First Shift"));
//! ```

/// Classic levels, from one push to real puzzles.
pub const STARTER: &str = include_str!("starter.sok");

/// Levels that need chain pushes or wide boxes.
pub const WAREHOUSE: &str = include_str!("warehouse.sok");

/// A course of classic levels from the generator, each with one idea, in order of difficulty.
pub const FOUNDRY: &str = include_str!("foundry.sok");
