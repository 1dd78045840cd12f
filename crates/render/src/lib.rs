//! Boards as lists of shapes, which any painter can draw, and pictures made from those lists.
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

mod animation;
mod ground;
mod palette;
mod pen;
mod picture;
mod player;
mod raster;
mod room;
mod scene;
mod shape;
mod skin;
mod sprites;
mod style;
mod svg;
#[cfg(test)]
mod tests;
mod theme;
mod tiles;

pub use animation::animation;
pub use ground::Ground;
pub use picture::{Picture, PictureError};
pub use scene::Scene;
pub use shape::{Colour, Shape, Xy};
pub use skin::{BoxPart, Joins, Skin, SkinError, Sprite};
pub use sprites::{sprites, sprites_of_skin};
pub use style::Style;
pub use theme::Theme;
