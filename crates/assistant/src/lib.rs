//! Help with the design of a level: why it cannot be solved, which edits would improve it, how hard it
//! is, and new levels to start from. It knows levels and the solver, and no text.

mod figure;
mod generate;
mod rate;
mod suggest;
pub mod tasks;
mod what_if;

pub use figure::has_figure;
pub use generate::{
    Brief, Gallery, GenerateOutcome, GenerateTask, Generated, Ground, Idea, Impossible, Quality,
    RoomSymmetry, generate,
};
pub use rate::{Band, RateOutcome, RateTask, Rated, Rating, Survey, rate};
pub use suggest::{
    Aim, CannotSuggest, Locks, SuggestTask, Suggestion, Suggestions, Wish, Wished, suggest,
};
pub use what_if::{Effect, Trials, WhatIfTask, with_piece_moved};
