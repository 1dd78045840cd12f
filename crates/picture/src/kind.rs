//! Telling pictures from other files.

use std::fmt;
use std::path::Path;

use crate::DecodeError;

/// Those of the kinds that are read.
const EXTENSIONS: [&str; 6] = ["png", "jpg", "jpeg", "gif", "webp", "bmp"];

/// A kind of picture that is read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "they are the names of the formats")]
pub enum Kind {
    Png,
    Jpeg,
    Gif,
    WebP,
    Bmp,
}

impl Kind {
    /// Goes by the first 18 bytes.
    pub fn of(bytes: &[u8]) -> Result<Self, DecodeError> {
        let has = |at: usize, mark: &[u8]| bytes.get(at..).is_some_and(|it| it.starts_with(mark));
        match bytes {
            [] => Err(DecodeError::Empty),
            _ if has(0, b"\x89PNG") => Ok(Self::Png),
            _ if has(0, b"\xff\xd8\xff") => Ok(Self::Jpeg),
            _ if has(0, b"GIF87a") || has(0, b"GIF89a") => Ok(Self::Gif),
            _ if has(0, b"RIFF") && has(8, b"WEBP") => Ok(Self::WebP),
            // A pack's title may start with those letters too, but no text holds NULs.
            _ if has(0, b"BM") && has(15, b"\0\0\0") => Ok(Self::Bmp),
            _ if has(0, b"II*\0") || has(0, b"MM\0*") => Err(DecodeError::OtherKind("TIFF")),
            _ if has(4, b"ftypavi") => Err(DecodeError::OtherKind("AVIF")),
            _ if has(4, b"ftyphei") || has(4, b"ftypmif") => Err(DecodeError::OtherKind("HEIC")),
            _ => Err(DecodeError::NoPicture),
        }
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Png => "PNG",
            Self::Jpeg => "JPEG",
            Self::Gif => "GIF",
            Self::WebP => "WebP",
            Self::Bmp => "BMP",
        })
    }
}

/// Whether a file is meant as a picture, by its name or by its first 18 bytes. If it cannot be
/// read, [`decode`](crate::decode) says why.
pub fn is_picture(path: &Path, bytes: &[u8]) -> bool {
    has_picture_extension(path) || matches!(Kind::of(bytes), Ok(_) | Err(DecodeError::OtherKind(_)))
}

/// Whether it ends in the extension of a kind that is read, in any letter case.
pub fn has_picture_extension(path: &Path) -> bool {
    path.extension().is_some_and(|own| EXTENSIONS.iter().any(|it| own.eq_ignore_ascii_case(it)))
}
