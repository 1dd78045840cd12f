//! A level in the fragment of an address: `level=1.` and its text, packed by zlib, in URL-safe Base64.
//! The number is the format's version.

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use miniz_oxide::deflate::compress_to_vec_zlib;
use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_zlib_with_limit};

const KEY: &str = "level=";
const VERSION: u32 = 1;
/// Mail and chat programs cut far shorter links than browsers do.
const MAX_CHARS: usize = 32_000;
/// More than the largest board takes.
const MAX_TEXT_BYTES: usize = 2 << 20;
const BEST_COMPRESSION: u8 = 9;

const TOO_LARGE: &str = "The level is too large for a link. Send it as a file.";
const BROKEN: &str = "It is damaged, or was cut short when it was copied. Ask for it again.";
const LATER: &str = "It was made by a later release of Sokoforge.";

pub(super) fn fragment(text: &str) -> Result<String, &'static str> {
    let packed = URL_SAFE_NO_PAD.encode(compress_to_vec_zlib(text.as_bytes(), BEST_COMPRESSION));
    let fragment = format!("{KEY}{VERSION}.{packed}");
    let fits = fragment.len() <= MAX_CHARS && text.len() <= MAX_TEXT_BYTES;
    if fits { Ok(fragment) } else { Err(TOO_LARGE) }
}

/// The bytes of the level's text.
pub(super) fn read(fragment: &str) -> Result<Vec<u8>, &'static str> {
    if fragment.len() > MAX_CHARS {
        return Err(TOO_LARGE);
    }
    let parts = fragment.strip_prefix(KEY).and_then(|rest| rest.split_once('.'));
    let (version, packed) = parts.ok_or(BROKEN)?;
    match version.parse::<u32>() {
        Ok(VERSION) => {}
        Ok(later) if later > VERSION => return Err(LATER),
        _ => return Err(BROKEN),
    }
    // A link that ends a sentence often takes its last marks along.
    let packed = packed.trim_end_matches(['.', ',', ')', '!', '?']);
    let packed = URL_SAFE_NO_PAD.decode(packed).map_err(|_| BROKEN)?;
    decompress_to_vec_zlib_with_limit(&packed, MAX_TEXT_BYTES).map_err(|error| {
        if error.status == TINFLStatus::HasMoreOutput { TOO_LARGE } else { BROKEN }
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    const DOCK: &str = "; Dock\n#####\n#@$.#\n#####\n";
    const VERSION_1: &str = "level=1.eNqzVnDJT87mUgYBLmUHFT1lKBsAQLsEOw";

    #[test]
    fn a_link_of_version_1_opens() {
        for link in [VERSION_1.into(), format!("{VERSION_1})."), fragment(DOCK).unwrap()] {
            assert_eq!(read(&link).unwrap(), DOCK.as_bytes());
        }
    }

    #[test]
    fn no_part_of_a_link_passes_for_the_whole() {
        for end in 0..VERSION_1.len() {
            assert_eq!(read(&VERSION_1[..end]), Err(BROKEN), "{end}");
        }
        assert_eq!(read("level=2.abc"), Err(LATER));
    }

    #[test]
    fn both_sizes_have_a_limit() {
        let mut random = fastrand::Rng::with_seed(1);
        let noise: String = (0..MAX_CHARS * 2).map(|_| random.alphanumeric()).collect();
        assert_eq!(fragment(&noise), Err(TOO_LARGE));
        let packed =
            URL_SAFE_NO_PAD.encode(compress_to_vec_zlib(&vec![b'#'; 2 * MAX_TEXT_BYTES], 6));
        assert_eq!(read(&format!("level=1.{packed}")), Err(TOO_LARGE));
    }
}
