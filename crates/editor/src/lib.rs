//! The Sokoforge level editor. This library exists for the program and its benchmark; it is no API.
#![doc(hidden)]

mod app;
mod model;
mod system_dialog;
mod view;
mod watch;

pub use app::{App, run};
