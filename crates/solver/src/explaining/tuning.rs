//! How the boxes or goals that are to blame for an unsolvable level are looked for.

/// All groups up to this size are tried before any is pared down from the whole.
pub(crate) const SMALL_GROUP: usize = 3;
/// What trying all groups of some sizes may spend, unless that is much of the budget.
const SURVEY_NODES: u64 = 60_000;
/// The share of the budget that it takes at the most: one part in this many.
const SURVEY_SHARE: u64 = 4;
/// What a group gets at its first try. Most are decided within it.
pub(crate) const FIRST_TRY: u64 = 2_000;
/// Those that are not get this many times as much in each further round.
pub(crate) const GROWTH: u64 = 6;

pub(crate) fn survey_nodes(node_limit: Option<u64>) -> u64 {
    node_limit.map_or(SURVEY_NODES, |limit| SURVEY_NODES.min(limit / SURVEY_SHARE))
}

/// Listing a group, whether or not its trial then fits its nodes.
pub(crate) fn listing(members: usize) -> u64 {
    members as u64 / 256
}

/// Drawing and analysing the board for one group.
pub(crate) fn setting_up(squares: usize) -> u64 {
    2 + squares as u64 / 32
}

/// With more boxes than this, those that stand close together are tried before any other group.
pub(crate) const FEW_BOXES: usize = 8;
