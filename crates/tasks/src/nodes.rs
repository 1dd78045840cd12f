//! The amounts of work that several front ends use.

/// For a level that nobody has asked about. Most small ones are solved within it.
pub const GLANCE: u64 = 30_000;
/// For telling, between two moves of a game, whether it can still be won.
pub const OUTLOOK: u64 = 100_000;
/// For optimising a solution briefly, unasked.
pub const POLISH: u64 = 400_000;
/// For rating a level, unasked.
pub const RATE: u64 = 1_000_000;
/// For checking a level, unless the settings give another limit.
pub const CHECK: u64 = 2_000_000;
/// For each level that is generated.
pub const GENERATE: u64 = 2_000_000;
