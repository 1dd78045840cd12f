//! A picture as it is read: opaque, of a bounded size, and cheap to hand to a task.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Arc;

use sokoforge_picture::RgbaImage;

/// A larger picture is reduced by a whole factor, which bounds the time and memory of all that follows.
const MOST_PIXELS: u64 = 5_000_000;
const LONGEST_SIDE: u32 = 4096;
/// What shows through a transparent picture. Few games paint anything in it.
const BACKDROP: [u32; 3] = [120, 128, 140];

/// The pixels that a [`Grid`](crate::Grid) is laid over. Its clones share them.
#[derive(Clone)]
#[cfg_attr(feature = "wire", derive(serde::Serialize, serde::Deserialize))]
pub struct Screenshot {
    size: [usize; 2],
    reduction: usize,
    digest: u64,
    #[cfg_attr(feature = "wire", serde(serialize_with = "in_one_piece"))]
    rgb: Arc<Vec<u8>>,
}

impl Screenshot {
    /// Of a picture of any size.
    pub fn new(picture: &RgbaImage) -> Self {
        let (width, height) = picture.dimensions();
        let fits = |factor: &u32| {
            let (width, height) = (width / factor, height / factor);
            width.max(height) <= LONGEST_SIDE && u64::from(width) * u64::from(height) <= MOST_PIXELS
        };
        let reduction = (1..).find(fits).unwrap_or(1) as usize;
        let size = [width, height].map(|side| side as usize / reduction);
        let rgb = reduced(picture, reduction, size).into_flattened();
        let mut hasher = DefaultHasher::new();
        (size, &rgb).hash(&mut hasher);
        Self { size, reduction, digest: hasher.finish(), rgb: Arc::new(rgb) }
    }

    /// Its width and height.
    pub fn size(&self) -> [usize; 2] {
        self.size
    }

    /// How many pixels of the picture lie along one of these.
    pub fn reduction(&self) -> usize {
        self.reduction
    }

    /// Red, green and blue, row by row.
    pub fn pixels(&self) -> &[[u8; 3]] {
        self.rgb.as_chunks().0
    }

    /// Equal for equal pixels.
    pub fn digest(&self) -> u64 {
        self.digest
    }
}

impl std::fmt::Debug for Screenshot {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Screenshot {:?}", self.size)
    }
}

/// Byte by byte, megabytes would hold up the window.
#[cfg(feature = "wire")]
fn in_one_piece<S: serde::Serializer>(bytes: &[u8], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_bytes(bytes)
}

fn reduced(picture: &RgbaImage, factor: usize, [width, height]: [usize; 2]) -> Vec<[u8; 3]> {
    let (full, full_width) = (picture.as_raw().as_chunks::<4>().0, picture.width() as usize);
    if factor == 1 || width == 0 {
        return full[..width * height]
            .iter()
            .map(|&pixel| opaque(pixel).map(|it| it as u8))
            .collect();
    }
    let mut pixels = Vec::with_capacity(width * height);
    for rows in full.chunks_exact(full_width * factor).take(height) {
        let mut totals = vec![[0_u64; 3]; width];
        for row in rows.chunks_exact(full_width) {
            for (total, run) in totals.iter_mut().zip(row.chunks_exact(factor)) {
                for pixel in run.iter().map(|&pixel| opaque(pixel)) {
                    *total = std::array::from_fn(|c| total[c] + u64::from(pixel[c]));
                }
            }
        }
        pixels.extend(
            totals.iter().map(|total| total.map(|sum| (sum / (factor * factor) as u64) as u8)),
        );
    }
    pixels
}

#[inline]
fn opaque([red, green, blue, alpha]: [u8; 4]) -> [u32; 3] {
    let (colour, alpha) = ([red.into(), green.into(), blue.into()], u32::from(alpha));
    if alpha == 255 {
        return colour;
    }
    std::array::from_fn(|c| (colour[c] * alpha + BACKDROP[c] * (255 - alpha)) / 255)
}
