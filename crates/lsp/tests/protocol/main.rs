//! The server, spoken to as an editor would.
#![allow(clippy::unwrap_used)]

mod assistant;
mod changes;
mod client;
mod commands;
mod features;
mod hints;
mod life_cycle;
mod progress;
mod solutions;
