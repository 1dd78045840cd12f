//! The built `sokoforge` program, used as a user would.
#![allow(clippy::unwrap_used)]

#[cfg(unix)]
mod action;
mod analyse;
mod baselines;
mod copies;
mod diff;
#[cfg(unix)]
mod examples;
mod explain;
mod failures;
mod formats;
mod generate;
mod lint;
mod maps;
mod marked_words;
mod notations;
mod nothing_lost;
mod optimise;
mod packs;
mod pick;
mod pictures;
mod playtests;
mod rate;
mod recipes;
mod sandbox;
mod savers;
mod saving;
mod screenshots;
mod settings;
mod shared;
mod skins;
mod solve;
mod suggest;
mod untidy;
mod walks;
