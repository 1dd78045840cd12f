use image::imageops::{self, FilterType};
use image::{Rgba, RgbaImage};

/// A picture at another size, in which each pixel is one of the old ones.
pub fn scaled_crisply(picture: &RgbaImage, width: u32, height: u32) -> RgbaImage {
    let nearest = |new: u32, old_side: u32, side: u32| {
        ((2 * u64::from(new) + 1) * u64::from(old_side) / (2 * u64::from(side))) as u32
    };
    RgbaImage::from_fn(width, height, |x, y| {
        picture[(nearest(x, picture.width(), width), nearest(y, picture.height(), height))]
    })
}

/// A picture at another size, with blended pixels. The colour of transparent ones does not bleed.
pub fn scaled_smoothly(picture: &RgbaImage, width: u32, height: u32) -> RgbaImage {
    let weigh = |picture: &mut RgbaImage, weighed: fn(u32, u32) -> u32| {
        for Rgba([colour @ .., alpha]) in picture.pixels_mut() {
            *colour = colour.map(|part| weighed(part.into(), (*alpha).into()).min(255) as u8);
        }
    };
    let mut weighed = picture.clone();
    weigh(&mut weighed, |part, alpha| (part * alpha + 127) / 255);
    let mut scaled = imageops::resize(&weighed, width, height, FilterType::Triangle);
    weigh(&mut scaled, |part, alpha| (part * 255 + alpha / 2) / alpha.max(1));
    scaled
}
