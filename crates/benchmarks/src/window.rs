//! The editor without a screen.

use std::path::Path;
use std::time::Duration;

use egui_kittest::Harness;
use sokoforge_editor::App;

use crate::timed;

/// It takes one frame for each step.
pub type Window<'a> = Harness<'a, App>;

/// An editor on a pack. `home` is the folder for its records.
pub fn open<'a>(size: [f32; 2], pack: &'a Path, home: Option<&'a Path>) -> Window<'a> {
    let builder = Harness::builder().with_size(size).with_max_steps(1);
    builder.build_eframe(move |creation| App::new(&creation.egui_ctx, Some(pack), home))
}

/// From the input to the triangles that the graphics card would get.
pub fn frame(window: &mut Window<'_>) -> Duration {
    let draw = || {
        window.step();
        window.ctx.tessellate(window.output().shapes.clone(), 1.0)
    };
    timed(draw).0
}
