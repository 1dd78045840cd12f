//! The server, spoken to as an editor would.
#![allow(clippy::unwrap_used)]

mod client;
mod features;
mod life_cycle;
mod progress;
