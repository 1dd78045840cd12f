use std::io::Cursor;

use image::{DynamicImage, ImageFormat};

use super::*;

const FORMATS: [ImageFormat; 5] =
    [ImageFormat::Png, ImageFormat::Jpeg, ImageFormat::Gif, ImageFormat::WebP, ImageFormat::Bmp];

/// 48 by 32, with a dark left half and a light right half.
fn halves(format: ImageFormat) -> Vec<u8> {
    let grey = |x: u32, y: u32| (if x < 24 { 20 } else { 220 } + (x * 7 + y * 13) % 9) as u8;
    let picture = image::RgbImage::from_fn(48, 32, |x, y| image::Rgb([grey(x, y); 3]));
    let mut bytes = Cursor::new(Vec::new());
    DynamicImage::from(picture).write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

#[test]
fn every_kind_is_read_by_its_content() {
    for format in FORMATS {
        let bytes = halves(format);
        assert!(is_picture("shot".as_ref(), &bytes[..18]), "{format:?}");
        let picture = decode(&bytes).unwrap();
        assert_eq!(picture.dimensions(), (48, 32));
        assert!(picture[(5, 5)][0] < 50 && picture[(40, 30)][0] > 200, "{format:?}");
    }
}

#[test]
fn a_picture_that_is_cut_short_is_refused() {
    for format in FORMATS {
        let bytes = halves(format);
        for length in (18..bytes.len() - 20).step_by(7) {
            let error = decode(&bytes[..length]).unwrap_err();
            assert!(
                matches!(error, DecodeError::CutShort(_) | DecodeError::Damaged(..)),
                "{error}"
            );
        }
    }
}

#[test]
fn too_many_pixels_are_refused_by_the_header_alone() {
    let mut bytes = halves(ImageFormat::Bmp);
    bytes[18..26].copy_from_slice(&[9000_u32.to_le_bytes(), 8000_u32.to_le_bytes()].concat());
    let message = "the picture is 9000 by 8000 pixels, over the limit of 64 million";
    assert_eq!(decode(&bytes).unwrap_err().to_string(), message);
}

#[test]
fn a_photograph_is_turned_as_its_camera_says() {
    let turn_right =
        b"\xff\xe1\0\x22Exif\0\0MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0";
    let mut bytes = halves(ImageFormat::Jpeg);
    bytes.splice(2..2, *turn_right);
    assert_eq!(decode(&bytes).unwrap().dimensions(), (32, 48));
}

#[test]
fn other_files_are_named_for_what_they_are() {
    assert_eq!(decode(b""), Err(DecodeError::Empty));
    assert_eq!(decode(b"BMX levels\n\n#####\n#@$.#\n#####\n"), Err(DecodeError::NoPicture));
    assert_eq!(decode(b"\0\0\0\x18ftypheic\0\0\0\0"), Err(DecodeError::OtherKind("HEIC")));
}
