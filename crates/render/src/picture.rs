//! Laying boards out on a page.

use sokoforge_engine::Draft;

use crate::{Ground, Scene, Shape, Theme, Xy};

/// A still picture of one level or many. No side is longer than 4,096 pixels.
#[derive(Clone, Debug)]
pub struct Picture {
    pub(crate) size: [u32; 2],
    pub(crate) theme: Theme,
    pub(crate) boards: Vec<Placed>,
    pub(crate) captions: Vec<Caption>,
}

/// Why there is no picture.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum PictureError {
    /// A sheet would hold too much to be of use.
    #[error("a contact sheet holds at most 2,500 levels and 4 million squares; choose one level")]
    TooMuch,
    /// The image library failed.
    #[error("the picture cannot be encoded: {0}")]
    Encoding(String),
}

#[derive(Clone, Debug)]
pub(crate) struct Placed {
    pub(crate) shapes: Vec<Shape>,
    /// In pixels.
    pub(crate) corner: Xy,
    pub(crate) scale: f32,
}

#[derive(Clone, Debug)]
pub(crate) struct Caption {
    pub(crate) text: String,
    /// The middle of its baseline.
    pub(crate) anchor: Xy,
    pub(crate) size: f32,
    /// About as many characters as fit.
    pub(crate) room: usize,
}

const MAX_SIDE: f32 = 4096.0;
const MARGIN: f32 = 16.0;
const HEADING: f32 = 40.0;
const MAX_LEVELS: usize = 2500;
const MAX_SQUARES: usize = 4_000_000;

impl Picture {
    /// One board, under its title.
    pub fn level(draft: &Draft, title: Option<&str>, theme: &Theme) -> Self {
        let top = if title.is_some() { HEADING + 8.0 } else { MARGIN };
        let scale = fitting_scale(draft, MAX_SIDE - top - MARGIN, 40.0);
        let width = (f32::from(draft.width()) * scale + 2.0 * MARGIN).max(
            title.map_or(0.0, |title| title.chars().count().min(60) as f32 * 11.0 + 2.0 * MARGIN),
        );
        let mut picture =
            Self::blank([width, top + f32::from(draft.height()) * scale + MARGIN], title, theme);
        picture.place(draft, [width / 2.0, top + f32::from(draft.height()) * scale / 2.0], scale);
        picture
    }

    /// A contact sheet: each board over its caption, under the pack's title.
    pub fn sheet(
        title: &str,
        levels: impl IntoIterator<Item = (Draft, String)>,
        theme: &Theme,
    ) -> Result<Self, PictureError> {
        let levels = within_limits(levels)?;
        let columns =
            (levels.len() as f32 * 1.3).sqrt().ceil().clamp(1.0, levels.len().max(1) as f32);
        let cell = ((MAX_SIDE - 2.0 * MARGIN) / columns).min(220.0).floor();
        let (text, rows) = ((cell / 16.0).max(8.0), (levels.len() as f32 / columns).ceil());
        let pitch = cell + text;
        let mut picture = Self::blank(
            [columns * cell + 2.0 * MARGIN, HEADING + rows * pitch + MARGIN],
            Some(title),
            theme,
        );
        for (index, (draft, caption)) in levels.into_iter().enumerate() {
            let centre = [
                MARGIN + (index as f32 % columns + 0.5) * cell,
                HEADING + (index as f32 / columns).floor() * pitch + cell / 2.0,
            ];
            picture.place(&draft, centre, fitting_scale(&draft, cell * 0.86, 24.0));
            picture.captions.push(Caption {
                text: caption,
                anchor: [centre[0], centre[1] + cell / 2.0 + text / 2.0],
                size: text,
                room: (cell / text * 1.7) as usize,
            });
        }
        Ok(picture)
    }

    fn blank(size: Xy, title: Option<&str>, theme: &Theme) -> Self {
        let heading = |title: &str| Caption {
            text: title.into(),
            anchor: [size[0] / 2.0, HEADING - 8.0],
            size: 18.0,
            room: (size[0] / 11.0) as usize,
        };
        Self {
            size: size.map(|side| side.ceil() as u32),
            theme: *theme,
            boards: Vec::new(),
            captions: title.map(heading).into_iter().collect(),
        }
    }

    fn place(&mut self, draft: &Draft, centre: Xy, scale: f32) {
        let corner = [
            centre[0] - f32::from(draft.width()) * scale / 2.0,
            centre[1] - f32::from(draft.height()) * scale / 2.0,
        ]
        .map(f32::round);
        self.boards.push(Placed {
            shapes: Scene::new(draft, &Ground::of(draft), &self.theme).at_scale(scale).shapes(),
            corner,
            scale,
        });
    }
}

/// Reads no further than the level that passes a limit.
fn within_limits(
    levels: impl IntoIterator<Item = (Draft, String)>,
) -> Result<Vec<(Draft, String)>, PictureError> {
    let (mut taken, mut squares) = (Vec::new(), 0);
    for (draft, caption) in levels {
        squares += draft.tiles().len();
        if taken.len() == MAX_LEVELS || squares > MAX_SQUARES {
            return Err(PictureError::TooMuch);
        }
        taken.push((draft, caption));
    }
    Ok(taken)
}

/// The size of a square, in whole pixels where there is room for one.
pub(crate) fn fitting_scale(draft: &Draft, room: f32, largest: f32) -> f32 {
    let scale = (room / f32::from(draft.width().max(draft.height()).max(1))).min(largest);
    if scale >= 1.0 { scale.floor() } else { scale }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sizes_are_bounded() {
        let (huge, small) = (Draft::blank(1024, 1024).unwrap(), Draft::from_diagram("@").unwrap());
        let sheet = |draft: &Draft, count| {
            Picture::sheet(
                "",
                std::iter::repeat_n((draft.clone(), String::new()), count),
                &Theme::LIGHT,
            )
        };
        for picture in
            [Picture::level(&huge, Some("a"), &Theme::LIGHT), sheet(&small, 2500).unwrap()]
        {
            assert!(
                picture.size.iter().all(|side| (2048..=4096).contains(side)),
                "{:?}",
                picture.size
            );
        }
        assert!(sheet(&small, 2501).is_err() && sheet(&huge, 4).is_err());
    }
}
