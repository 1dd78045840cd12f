use gif::{Encoder, Frame, Repeat};
use sokoforge_engine::{Direction, Draft, Level, Point};

use crate::palette::Palette;
use crate::raster::{Brush, canvas, failure};
use crate::style::check_size;
use crate::{Ground, PictureError, Scene, Style, Theme};

const MAX_SIDE: f32 = 1024.0;
const MAX_CHOSEN_SIDE: f32 = 2048.0;
const SQUARE: f32 = 32.0;
const MAX_FRAMES: usize = 1000;
/// Of all frames together, which leaves a huge board few frames.
const MAX_SQUARES: usize = 4_000_000;
/// In hundredths of a second.
const STEP_DELAY: u16 = 12;
const END_DELAY: u16 = 120;

/// A looping GIF of steps played on a level, at most 1,024 pixels a side. Past 1,000 steps, or
/// fewer on a huge board, each frame shows several.
pub fn animation(
    level: &Level,
    steps: &[Direction],
    theme: &Theme,
) -> Result<Vec<u8>, PictureError> {
    draw(level, steps, &Style::new(theme))
}

impl Style {
    /// As [`animation`]. A chosen size of square may make it up to 2,048 pixels a side.
    pub fn animation(&self, level: &Level, steps: &[Direction]) -> Result<Vec<u8>, PictureError> {
        draw(level, steps, self)
    }
}

fn draw(level: &Level, steps: &[Direction], style: &Style) -> Result<Vec<u8>, PictureError> {
    let (start, ground, theme) = (level.draft(), Ground::of(level.draft()), &style.theme);
    let scale = style.scale(start, MAX_SIDE, SQUARE);
    check_size([start.width(), start.height()].map(|it| f32::from(it) * scale), MAX_CHOSEN_SIDE)?;
    let pixels = |squares: i32| (squares as f32 * scale) as u16;
    let size = Point::new(start.width().into(), start.height().into());
    let mut palette = Palette::new(theme, scale)?;
    let mut brush = Brush::new(theme);
    let mut encoder = Encoder::new(Vec::new(), pixels(size.x), pixels(size.y), palette.bytes())
        .map_err(failure)?;
    let mut frame = |board: &Draft, (low, high): (Point, Point), facing: Direction, delay: u16| {
        let (width, height) = (pixels(high.x - low.x + 1), pixels(high.y - low.y + 1));
        let mut canvas = canvas([width.into(), height.into()], theme.background)?;
        let scene = Scene::new(board, &ground, theme).within(low, high);
        let shapes = scene.at_scale(scale).facing(facing).shapes();
        brush.paint(
            &mut canvas,
            &shapes,
            [low.x, low.y].map(|squares| -f32::from(pixels(squares))),
            scale,
        );
        Ok::<_, PictureError>(Frame {
            left: pixels(low.x),
            top: pixels(low.y),
            delay,
            ..Frame::from_indexed_pixels(width, height, palette.indices(&canvas), None)
        })
    };

    encoder.set_repeat(Repeat::Infinite).map_err(failure)?;
    let whole = (Point::default(), size - Point::new(1, 1));
    encoder.write_frame(&frame(start, whole, Direction::Down, END_DELAY / 2)?).map_err(failure)?;
    let frames = (MAX_SQUARES / start.tiles().len()).clamp(1, MAX_FRAMES);
    let (mut position, mut shown) = (level.start(), start.clone());
    let mut legs = steps.chunks(steps.len().div_ceil(frames).max(1)).peekable();
    while let Some(leg) = legs.next() {
        position.run(leg);
        let board = position.draft();
        // A frame holds only the part that has changed.
        let player = Point::from(position.player());
        let (mut low, mut high) = (player, player);
        for (square, tile) in board.squares() {
            if shown.get(square) != tile {
                let Point { x, y } = square.into();
                low = Point::new(low.x.min(x), low.y.min(y));
                high = Point::new(high.x.max(x), high.y.max(y));
            }
        }
        let delay = if legs.peek().is_some() { STEP_DELAY } else { END_DELAY };
        let facing = leg.last().copied().unwrap_or(Direction::Down);
        encoder.write_frame(&frame(&board, (low, high), facing, delay)?).map_err(failure)?;
        shown = board;
    }
    encoder.into_inner().map_err(failure)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_step_gets_a_frame_up_to_the_limit() {
        let level = Level::new(Draft::from_diagram("@ $.").unwrap(), Default::default()).unwrap();
        let frames = |steps: &[Direction]| {
            let gif = animation(&level, steps, &Theme::LIGHT).unwrap();
            gif::Decoder::new(&gif[..])
                .unwrap()
                .into_iter()
                .map(|frame| frame.map(|frame| (frame.left, frame.width)).unwrap())
                .collect::<Vec<_>>()
        };
        assert_eq!(frames(&[Direction::Right; 2]), [(0, 128), (0, 64), (32, 96)]);
        assert_eq!(frames(&[Direction::Left; 5000]).len(), 1001);
    }
}
