//! What a draft lacks before it can be played, in the order that one would draw it.

use sokoforge_engine::{Draft, Tile};

/// The first thing that is missing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum NextStep {
    Room,
    Player,
    Box,
    Goal,
}

impl NextStep {
    pub(crate) fn of(draft: &Draft) -> Option<Self> {
        let boxes = draft.count(Tile::has_box);
        let (goals, players) = (draft.count(Tile::is_goal), draft.count(Tile::has_player));
        if draft.tiles().iter().all(|&tile| tile == Tile::Floor) {
            Some(Self::Room)
        } else if players == 0 {
            Some(Self::Player)
        } else if boxes < goals.max(1) {
            Some(Self::Box)
        } else if goals == 0 {
            Some(Self::Goal)
        } else {
            None
        }
    }
}

#[cfg(test)]
mod tests {
    use super::NextStep::*;
    use super::*;

    #[test]
    fn each_step_leads_to_the_next() {
        let steps = ["   ", "#   #", "#@  #", "#@$ #", "#@$..#", "#@$.#", "#@[].#"]
            .map(|diagram| NextStep::of(&Draft::from_diagram(diagram).unwrap()));
        assert_eq!(steps, [Some(Room), Some(Player), Some(Box), Some(Goal), Some(Box), None, None]);
    }
}
