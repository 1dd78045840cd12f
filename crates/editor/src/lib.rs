//! The Sokoforge level editor. This library exists for the program and its benchmark; it is no API.
#![doc(hidden)]
#![allow(
    clippy::disallowed_methods,
    clippy::disallowed_types,
    reason = "only the model is held to these"
)]
#![cfg_attr(target_family = "wasm", allow(dead_code, reason = "a part of the model is for disks"))]

mod app;
mod exporting;
mod model;
#[cfg(not(target_family = "wasm"))]
mod native;
mod view;
#[cfg_attr(not(target_family = "wasm"), allow(dead_code, reason = "here it is only tested"))]
mod web;

pub use app::App;
#[cfg(not(target_family = "wasm"))]
pub use native::run;
pub use web::{Errand, News};
#[cfg(target_family = "wasm")]
pub use web::{WebEditor, run_errand};
