//! Suggestions as background work.

use sokoforge_engine::{Level, Move};
use sokoforge_solver::{Options, Stop};
use sokoforge_tasks::{Inquiry, Question};

use super::{Aim, CannotSuggest, Suggestions, Wish, suggest};

/// About what a suggestion takes beside the squares of its board.
const SUGGESTION_BYTES: usize = 1000;
/// About how many suggestions an outcome holds at most, for each square of its board.
const SUGGESTIONS_PER_SQUARE: usize = 4;

/// The task of [`suggest`].
pub type SuggestTask = Inquiry<Wished>;

/// A level, and what is wished for it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "wire", derive(serde::Serialize, serde::Deserialize))]
pub struct Wished(pub Level, pub Wish);

impl Question for Wished {
    type Found = Result<Suggestions, CannotSuggest>;

    fn size(&self) -> usize {
        let Self(level, wish) = self;
        let squares = level.draft().tiles().len();
        let most = SUGGESTIONS_PER_SQUARE * squares;
        let count = if wish.lists_all { most } else { wish.count.min(most) };
        (count + 1).saturating_mul(squares + SUGGESTION_BYTES)
    }

    fn search(
        &self,
        leads: &[Vec<Move>],
        options: &Options,
        so_far: &mut dyn FnMut(Self::Found),
    ) -> Self::Found {
        suggest(&self.0, leads, &self.1, options, &mut |part| so_far(Ok(part.clone())))
    }

    fn is_whole(found: &Self::Found) -> bool {
        match found {
            Ok(suggestions) => suggestions.stop.is_none(),
            Err(refusal) => !matches!(refusal, CannotSuggest::Undecided(_)),
        }
    }

    fn stopped(&self, so_far: Option<Self::Found>, stop: Stop) -> Self::Found {
        let (aim, stop) = (self.1.aim.unwrap_or(Aim::Harder), Some(stop));
        let so_far = so_far.unwrap_or(Ok(Suggestions { aim, list: Vec::new(), stop }))?;
        Ok(Suggestions { stop, ..so_far })
    }
}
