//! Boards as lists of shapes, which any painter can draw.
//!
//! ```
//! use sokoforge_engine::Draft;
//! use sokoforge_render::{Ground, Scene, Shape, Theme};
//!
//! let draft = Draft::from_diagram("#@$.#").ok_or("not a board")?;
//! let shapes = Scene::new(&draft, &Ground::of(&draft), &Theme::LIGHT).shapes();
//! assert!(shapes.iter().any(|shape| matches!(shape, Shape::Disc { .. })));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod ground;
mod scene;
mod shape;
mod theme;
mod tiles;

pub use ground::Ground;
pub use scene::Scene;
pub use shape::{Colour, Shape, Xy};
pub use theme::Theme;
