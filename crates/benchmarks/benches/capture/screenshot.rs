//! A drawn board made into a screenshot: scaled, set amid clutter, and saved as JPEG.

use fastrand::Rng;
use image::codecs::jpeg::JpegEncoder;
use image::imageops::{self, FilterType};
use image::{DynamicImage, ImageResult, Rgba, RgbaImage};

/// A square's side in pixels, before the screen's size limits it.
const SMALLEST: f32 = 18.0;
const LARGEST: f32 = 72.0;
const WIDEST_BOARD: f32 = 1400.0;

/// The file, and the board's left, top, right and bottom in it. `tile` is the side of one in `board`. With `side`, the
/// picture is a square of so many pixels.
pub(crate) fn screenshot(
    board: &RgbaImage,
    tile: u32,
    side: Option<u32>,
    random: &mut Rng,
) -> ImageResult<(Vec<u8>, [f32; 4])> {
    let longest = board.width().max(board.height()) as f32 / tile as f32;
    let wanted = SMALLEST * (LARGEST / SMALLEST).powf(random.f32());
    let pitch = (wanted * if side.is_some() { 1.6 } else { 1.0 }).min(WIDEST_BOARD / longest);
    let [width, height] =
        [board.width(), board.height()].map(|it| (it as f32 * pitch / tile as f32).round() as u32);
    let filter =
        [FilterType::Triangle, FilterType::CatmullRom, FilterType::Lanczos3][random.usize(..3)];
    let board = imageops::resize(board, width, height, filter);

    let room =
        [width, height].map(|length| side.map_or(random.u32(140..520), |side| side - length));
    let mut screen = desktop(width + room[0], height + room[1], random);
    clutter(&mut screen, random);
    let [left, top] = room.map(|room| random.u32(room / 4..room * 3 / 4));
    if random.bool() {
        let margin = random.u32(2..34);
        let frame = [left - margin, top - margin, width + 2 * margin, height + 2 * margin];
        fill(&mut screen, frame, colour(random));
    }
    imageops::overlay(&mut screen, &board, left.into(), top.into());
    Ok((jpeg(screen, random)?, [left, top, left + width, top + height].map(|it| it as f32)))
}

/// Clutter and no board.
pub(crate) fn without_board(random: &mut Rng) -> ImageResult<Vec<u8>> {
    let mut screen = desktop(random.u32(400..1400), random.u32(300..1000), random);
    (0..random.u32(1..3)).for_each(|_| clutter(&mut screen, random));
    jpeg(screen, random)
}

fn colour(random: &mut Rng) -> Rgba<u8> {
    let (grey, tint) = (random.i32(0..256), [10, 40, 120][random.usize(..3)]);
    let mut part = || (grey + random.i32(-tint..tint)).clamp(0, 255) as u8;
    Rgba([part(), part(), part(), 255])
}

/// Plain, shaded, or blotched like a photograph.
fn desktop(width: u32, height: u32, random: &mut Rng) -> RgbaImage {
    let spots = [1, 1, 2, 14][random.usize(..4)];
    let coarse = RgbaImage::from_fn(spots, spots, |_, _| colour(random));
    imageops::resize(&coarse, width, height, FilterType::Triangle)
}

/// A title, a row of buttons, a side panel with text, and a status line.
fn clutter(screen: &mut RgbaImage, random: &mut Rng) {
    let (width, height) = screen.dimensions();
    let (panel, ink) = (colour(random), colour(random));
    let breadth = random.u32(60..220).min(width);
    let left = if random.bool() { 0 } else { width - breadth };
    fill(screen, [left, 0, breadth, height], panel);
    for top in (70..height * 3 / 4).step_by(random.usize(14..30)) {
        text(screen, [left + 6, top, random.u32(..breadth)], ink, random);
    }
    for top in [0, height - 24] {
        fill(screen, [0, top, width, 24], colour(random));
        text(screen, [8, top + 6, random.u32(..width)], colour(random), random);
    }
    let (size, face) = (random.u32(18..48), colour(random));
    for left in (4..random.u32(width / 3..width)).step_by(size as usize + 4) {
        fill(screen, [left, 28, size, size], face);
        for _ in 0..3 {
            let [x, y, across, down] = [(); 4].map(|()| random.u32(2..size / 2));
            fill(screen, [left + x, 28 + y, across, down], colour(random));
        }
    }
}

/// Letters of one width, each made of a few strokes.
fn text(screen: &mut RgbaImage, [left, top, length]: [u32; 3], ink: Rgba<u8>, random: &mut Rng) {
    const STROKES: [[u32; 4]; 5] =
        [[0, 0, 1, 10], [5, 2, 1, 8], [0, 2, 6, 1], [0, 6, 6, 1], [0, 9, 6, 1]];
    for left in (left..left + length).step_by(8) {
        for [x, y, width, height] in STROKES.into_iter().filter(|_| random.bool()) {
            fill(screen, [left + x, top + y, width, height], ink);
        }
    }
}

fn fill(screen: &mut RgbaImage, [left, top, width, height]: [u32; 4], colour: Rgba<u8>) {
    for y in top..(top + height).min(screen.height()) {
        for x in left..(left + width).min(screen.width()) {
            screen.put_pixel(x, y, colour);
        }
    }
}

fn jpeg(mut screen: RgbaImage, random: &mut Rng) -> ImageResult<Vec<u8>> {
    if random.bool() {
        halve_colour(&mut screen);
    }
    let mut bytes = Vec::new();
    let encoder = JpegEncoder::new_with_quality(&mut bytes, random.u8(60..96));
    DynamicImage::from(screen).into_rgb8().write_with_encoder(encoder)?;
    Ok(bytes)
}

/// Most programs keep one hue for four pixels. This encoder does not.
fn halve_colour(screen: &mut RgbaImage) {
    let brightness = |[red, green, blue]: [f32; 3]| 0.299 * red + 0.587 * green + 0.114 * blue;
    for top in (0..screen.height() - 1).step_by(2) {
        for left in (0..screen.width() - 1).step_by(2) {
            let places = [(left, top), (left + 1, top), (left, top + 1), (left + 1, top + 1)];
            let pixels = places.map(|place| [0, 1, 2].map(|c| f32::from(screen[place][c])));
            let mean = [0, 1, 2].map(|c| pixels.iter().map(|pixel| pixel[c]).sum::<f32>() / 4.0);
            for (place, pixel) in places.into_iter().zip(pixels) {
                let [red, green, blue] =
                    mean.map(|it| (it + brightness(pixel) - brightness(mean)) as u8);
                screen[place] = Rgba([red, green, blue, 255]);
            }
        }
    }
}
