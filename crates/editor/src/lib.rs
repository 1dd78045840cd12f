//! The Sokoforge level editor. This library exists for the program and its benchmark; it is no API.
#![doc(hidden)]
#![allow(
    clippy::disallowed_methods,
    clippy::disallowed_types,
    reason = "only the model is held to these"
)]

mod app;
mod model;
mod native;
mod system_dialog;
mod view;

pub use app::{App, run};
