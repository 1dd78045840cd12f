//! The choices that a picture is drawn with.

use std::num::NonZeroU16;

use sokoforge_engine::Draft;

use crate::{PictureError, Theme};

/// With a chosen size of square, a picture may be this large.
pub(crate) const MAX_CHOSEN_SIDE: f32 = 8192.0;

/// How a picture is drawn.
///
/// ```
/// use sokoforge_engine::Draft;
/// use sokoforge_render::{Style, Theme};
///
/// let mut thumbnail = Style::new(&Theme::DARK);
/// (thumbnail.square, thumbnail.has_captions) = (8.try_into().ok(), false);
/// let draft = Draft::from_diagram("#@$.#").ok_or("not a board")?;
/// assert!(thumbnail.level(&draft, Some("Dock"))?.svg().contains(r#"width="40" height="8""#));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Style {
    /// The colours, and any skin.
    pub theme: Theme,
    /// The side of a square in pixels. `None` picks one that suits the boards.
    pub square: Option<NonZeroU16>,
    /// Without captions, the picture of one level is just its board, with no margin.
    pub has_captions: bool,
}

impl Style {
    /// With captions, at a size that suits the boards.
    pub fn new(theme: &Theme) -> Self {
        Self { theme: theme.clone(), square: None, has_captions: true }
    }

    /// The chosen size of a square, or else the largest up to `largest` that fits the room.
    pub(crate) fn scale(&self, draft: &Draft, room: f32, largest: f32) -> f32 {
        if let Some(square) = self.square {
            return square.get().into();
        }
        let fitting = room / f32::from(draft.width().max(draft.height()).max(1));
        // A skin looks best at a whole multiple of its own size.
        if let Some(side) = self.theme.skin.as_ref().map(|skin| skin.side() as f32) {
            return match (fitting / side).floor().min((largest / side).round().max(1.0)) {
                0.0 => whole_pixels(fitting),
                times => times * side,
            };
        }
        whole_pixels(fitting.min(largest))
    }
}

/// Where there is room for one.
fn whole_pixels(scale: f32) -> f32 {
    if scale >= 1.0 { scale.floor() } else { scale }
}

pub(crate) fn check_size([width, height]: [f32; 2], limit: f32) -> Result<(), PictureError> {
    if width.max(height) <= limit {
        return Ok(());
    }
    let [width, height, limit] = [width, height, limit].map(|side| side.ceil() as u32);
    Err(PictureError::TooLarge { width, height, limit })
}
