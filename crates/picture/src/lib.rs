//! The one place that decodes pictures: PNG, JPEG, GIF, WebP and BMP.
//!
//! ```
//! use sokoforge_picture::{Rgba, RgbaImage, decode, encode_png};
//!
//! let red = RgbaImage::from_pixel(3, 2, Rgba([255, 0, 0, 255]));
//! assert_eq!(decode(&encode_png(&red))?, red);
//! # Ok::<(), sokoforge_picture::DecodeError>(())
//! ```

mod kind;
mod scaling;
#[cfg(test)]
mod tests;

use std::io::{Cursor, ErrorKind};

use image::codecs::{bmp, gif, jpeg, png, webp};
use image::metadata::Orientation;
use image::{DynamicImage, ExtendedColorType, ImageDecoder, ImageEncoder, ImageError};
pub use image::{Rgba, RgbaImage, imageops};

pub use self::kind::{Kind, has_picture_extension, is_picture};
pub use self::scaling::{scaled_crisply, scaled_smoothly};

/// As many as 8,000 by 8,000, and nearly twice those of an 8K screen.
const MAX_PIXELS: u64 = 64_000_000;

/// Why bytes give no pixels.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum DecodeError {
    /// There are no bytes.
    #[error("the file is empty")]
    Empty,
    /// They start like no picture.
    #[error("it is not a PNG, JPEG, GIF, WebP or BMP picture")]
    NoPicture,
    /// They start like a picture of the kind named here.
    #[error("{0} pictures cannot be read; save it as PNG")]
    OtherKind(&'static str),
    /// The header states too many pixels.
    #[error("the picture is {width} by {height} pixels, over the limit of {} million", MAX_PIXELS / 1_000_000)]
    TooLarge {
        /// In pixels.
        width: u32,
        /// In pixels.
        height: u32,
    },
    /// The end is missing, as after a download that broke off.
    #[error("the {0} picture is cut short")]
    CutShort(Kind),
    /// With the decoder's reason.
    #[error("the {0} picture is damaged: {1}")]
    Damaged(Kind, String),
}

/// The pixels of a picture, or of an animation's first frame, the right way up. The content tells
/// the kind, whatever the file is called.
pub fn decode(bytes: &[u8]) -> Result<RgbaImage, DecodeError> {
    let kind = Kind::of(bytes)?;
    let fault = |error| fault_of(kind, &error);
    let mut decoder = decoder(kind, bytes).map_err(fault)?;
    let (width, height) = decoder.dimensions();
    if u64::from(width) * u64::from(height) > MAX_PIXELS {
        return Err(DecodeError::TooLarge { width, height });
    }
    if width == 0 || height == 0 {
        return Err(DecodeError::Damaged(kind, "it has no pixels".into()));
    }
    if kind == Kind::Jpeg && !jpeg_has_its_end(bytes) {
        return Err(DecodeError::CutShort(kind));
    }
    // A GIF's frame has a size of its own, which only this holds in bounds.
    decoder.set_limits(image::Limits::default()).map_err(fault)?;
    let orientation = decoder.orientation().unwrap_or(Orientation::NoTransforms);
    let mut picture = DynamicImage::from_decoder(decoder).map_err(fault)?;
    picture.apply_orientation(orientation);
    Ok(picture.into_rgba8())
}

/// A picture as a PNG file. One without pixels has no bytes.
pub fn encode_png(picture: &RgbaImage) -> Vec<u8> {
    let mut bytes = Vec::new();
    let (width, height) = picture.dimensions();
    let encoder = png::PngEncoder::new_with_quality(
        &mut bytes,
        png::CompressionType::Default,
        png::FilterType::Adaptive,
    );
    let written = encoder.write_image(picture, width, height, ExtendedColorType::Rgba8);
    written.map(|()| bytes).unwrap_or_default()
}

fn decoder(kind: Kind, bytes: &[u8]) -> Result<Box<dyn ImageDecoder + '_>, ImageError> {
    let bytes = Cursor::new(bytes);
    Ok(match kind {
        Kind::Png => Box::new(png::PngDecoder::with_limits(bytes, image::Limits::default())?),
        Kind::Jpeg => Box::new(jpeg::JpegDecoder::new(bytes)?),
        Kind::Gif => Box::new(gif::GifDecoder::new(bytes)?),
        Kind::WebP => Box::new(webp::WebPDecoder::new(bytes)?),
        Kind::Bmp => Box::new(bmp::BmpDecoder::new(bytes)?),
    })
}

fn fault_of(kind: Kind, error: &ImageError) -> DecodeError {
    match error {
        ImageError::IoError(cause) if cause.kind() == ErrorKind::UnexpectedEof => {
            DecodeError::CutShort(kind)
        }
        _ => {
            let cause = std::error::Error::source(error).unwrap_or(error).to_string();
            DecodeError::Damaged(kind, cause.split_whitespace().collect::<Vec<_>>().join(" "))
        }
    }
}

/// The decoder fills what is missing with grey, and says nothing.
fn jpeg_has_its_end(bytes: &[u8]) -> bool {
    const START_OF_SCAN: u8 = 0xda;
    const END_OF_IMAGE: [u8; 2] = [0xff, 0xd9];
    // The segments before the scan are skipped, as one may hold a whole thumbnail.
    let mut rest = bytes.get(2..).unwrap_or_default();
    while let &[0xff, marker, high, low, ..] = rest
        && marker != START_OF_SCAN
    {
        let length =
            if marker == 0xff { 1 } else { 2 + usize::from(u16::from_be_bytes([high, low])) };
        rest = rest.get(length..).unwrap_or_default();
    }
    rest.windows(2).any(|pair| pair == END_OF_IMAGE)
}
