//! Laying boards out on a page.

use sokoforge_engine::Draft;

use crate::style::{MAX_CHOSEN_SIDE, check_size};
use crate::{Ground, Scene, Shape, Style, Theme, Xy};

/// A still picture of one level or many. No side is longer than 4,096 pixels, or 8,192 with a
/// chosen size of square.
#[derive(Clone, Debug)]
pub struct Picture {
    pub(crate) size: [u32; 2],
    pub(crate) theme: Theme,
    pub(crate) boards: Vec<Placed>,
    pub(crate) captions: Vec<Caption>,
}

/// Why there is no picture.
#[derive(Debug, thiserror::Error)]
pub enum PictureError {
    /// A sheet would hold too much to be of use.
    #[error("a contact sheet holds at most 2,500 levels and 4 million squares; choose one level")]
    TooMuch,
    /// The image library failed.
    #[error("the picture cannot be encoded: {0}")]
    Encoding(String),
    /// The chosen size of a square is too large for these boards.
    #[error(
        "the picture would be {width}x{height} pixels, and the limit is {limit} a side; choose a \
         smaller square"
    )]
    TooLarge {
        /// In pixels.
        width: u32,
        /// In pixels.
        height: u32,
        /// For either.
        limit: u32,
    },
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
const HEADING_CHAR_WIDTH: f32 = 11.0;
const MAX_HEADING_CHARS: usize = 60;
const LEVEL_SQUARE: f32 = 40.0;
const SHEET_SQUARE: f32 = 24.0;
const MAX_CELL: f32 = 220.0;
const MAX_LEVELS: usize = 2500;
const MAX_SQUARES: usize = 4_000_000;

impl Style {
    /// One board, under its title.
    pub fn level(&self, draft: &Draft, title: Option<&str>) -> Result<Picture, PictureError> {
        let mut page = self.page_for(draft, title);
        check_size(page.picture.size.map(|side| side as f32), MAX_CHOSEN_SIDE)?;
        page.picture.place(draft, page.centre, page.scale);
        Ok(page.picture)
    }

    fn page_for(&self, draft: &Draft, title: Option<&str>) -> Page {
        let title = title.filter(|_| self.has_captions);
        let margin = if self.has_captions { MARGIN } else { 0.0 };
        let top = if title.is_some() { HEADING + MARGIN / 2.0 } else { margin };
        let scale = self.scale(draft, MAX_SIDE - top - margin, LEVEL_SQUARE);
        let [across, down] = [draft.width(), draft.height()].map(|side| f32::from(side) * scale);
        let letters = title.map_or(0, |title| title.chars().count().min(MAX_HEADING_CHARS));
        let width = across.max(letters as f32 * HEADING_CHAR_WIDTH) + 2.0 * margin;
        let picture = Picture::blank([width, top + down + margin], title, self);
        Page { picture, centre: [width / 2.0, top + down / 2.0], scale }
    }

    /// A contact sheet: each board over its caption, under the pack's title.
    pub fn sheet(
        &self,
        title: &str,
        levels: impl IntoIterator<Item = (Draft, String)>,
    ) -> Result<Picture, PictureError> {
        let levels = within_limits(levels)?;
        let columns =
            (levels.len() as f32 * 1.3).sqrt().ceil().clamp(1.0, levels.len().max(1) as f32);
        let rows = (levels.len() as f32 / columns).ceil();
        let [width, height] = self.cell(&levels, columns);
        let text = if self.has_captions { (width / 16.0).clamp(8.0, 18.0) } else { 0.0 };
        let (top, pitch) = (if self.has_captions { HEADING } else { MARGIN }, height + text);
        let size = [columns * width + 2.0 * MARGIN, top + rows * pitch + MARGIN];
        check_size(size, MAX_CHOSEN_SIDE)?;
        let mut picture = Picture::blank(size, Some(title).filter(|_| self.has_captions), self);
        for (index, (draft, caption)) in levels.into_iter().enumerate() {
            let centre = [
                MARGIN + (index as f32 % columns + 0.5) * width,
                top + (index as f32 / columns).floor() * pitch + height / 2.0,
            ];
            picture.place(&draft, centre, self.scale(&draft, width * 0.86, SHEET_SQUARE));
            if self.has_captions {
                picture.captions.push(Caption {
                    text: caption,
                    anchor: [centre[0], centre[1] + height / 2.0 + text / 2.0],
                    size: text,
                    room: (width / text * 1.7) as usize,
                });
            }
        }
        Ok(picture)
    }

    /// The room that each board of a sheet gets.
    fn cell(&self, levels: &[(Draft, String)], columns: f32) -> Xy {
        let Some(square) = self.square else {
            return [((MAX_SIDE - 2.0 * MARGIN) / columns).min(MAX_CELL).floor(); 2];
        };
        [Draft::width, Draft::height].map(|side| {
            let most = levels.iter().map(|(draft, _)| side(draft)).max().unwrap_or(0);
            f32::from(most) * f32::from(square.get()) + MARGIN
        })
    }
}

/// A picture that is ready for one board.
struct Page {
    picture: Picture,
    centre: Xy,
    scale: f32,
}

impl Picture {
    /// One board, under its title. [`Style::level`] offers more choices.
    pub fn level(draft: &Draft, title: Option<&str>, theme: &Theme) -> Self {
        let mut page = Style::new(theme).page_for(draft, title);
        page.picture.place(draft, page.centre, page.scale);
        page.picture
    }

    /// A contact sheet. [`Style::sheet`] offers more choices.
    pub fn sheet(
        title: &str,
        levels: impl IntoIterator<Item = (Draft, String)>,
        theme: &Theme,
    ) -> Result<Self, PictureError> {
        Style::new(theme).sheet(title, levels)
    }

    fn blank(size: Xy, title: Option<&str>, style: &Style) -> Self {
        let heading = |title: &str| Caption {
            text: title.into(),
            anchor: [size[0] / 2.0, HEADING - 8.0],
            size: 18.0,
            room: (size[0] / HEADING_CHAR_WIDTH) as usize,
        };
        Self {
            size: size.map(|side| (side.ceil() as u32).max(1)),
            theme: style.theme.clone(),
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
