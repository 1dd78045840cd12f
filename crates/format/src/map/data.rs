//! The tiles of a layer, in a form that the `tiled` crate can be trusted with. It would unpack
//! without a bound, panics on a layer that is short of tiles, and lacks two of Tiled's encodings.

use std::io::Read;

use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::bufread::{GzDecoder, ZlibDecoder};

use super::element::Element;
use super::fault;
use crate::Fault;

const TILE_BYTES: usize = 4;

/// The encoding of what [`unpacked`] gives for a layer's `data`.
pub(super) fn plain_encoding(data: &Element) -> &'static str {
    if data.get("encoding") == Some("base64") { "base64" } else { "csv" }
}

/// Exactly `count` tiles, uncompressed. `holder` is the layer's `data`, or a chunk of it.
pub(super) fn unpacked(data: &Element, holder: &Element, count: usize) -> Result<String, Fault> {
    let wrong =
        |why: String| fault(holder.span, format!("the tiles of this layer cannot be read: {why}"));
    let (text, found) = match data.get("encoding") {
        None => {
            let numbers: Vec<_> =
                holder.all("tile").map(|it| it.get("gid").unwrap_or("0")).collect();
            (numbers.join(","), numbers.len())
        }
        Some("csv") => {
            let numbers = holder.text.trim().trim_end_matches(',');
            (numbers.into(), numbers.split_terminator(',').count())
        }
        Some("base64") => {
            let bytes = inflated(&holder.text, data.get("compression"), count).map_err(wrong)?;
            (BASE64_STANDARD.encode(&bytes), bytes.len() / TILE_BYTES)
        }
        Some(other) => return Err(wrong(format!("the encoding {other:?} is unknown"))),
    };
    match found.cmp(&count) {
        std::cmp::Ordering::Less => Err(wrong(format!("there are {found} for {count} squares"))),
        std::cmp::Ordering::Greater => {
            Err(wrong(format!("there are more than its {count} squares")))
        }
        std::cmp::Ordering::Equal => Ok(text),
    }
}

/// It stops one tile past `count`.
fn inflated(base64: &str, compression: Option<&str>, count: usize) -> Result<Vec<u8>, String> {
    let letters: String = base64.split_whitespace().collect();
    let packed = BASE64_STANDARD.decode(letters).map_err(|_| "their base64 is damaged")?;
    let damaged = || format!("their {} data is damaged", compression.unwrap_or_default());
    let reader: Box<dyn Read> = match compression {
        None => return Ok(packed),
        Some("zlib") => Box::new(ZlibDecoder::new(&packed[..])),
        Some("gzip") => Box::new(GzDecoder::new(&packed[..])),
        Some("zstd") => {
            Box::new(ruzstd::decoding::StreamingDecoder::new(&packed[..]).map_err(|_| damaged())?)
        }
        Some(other) => return Err(format!("the compression {other:?} is unknown")),
    };
    let (mut bytes, most) = (Vec::new(), (count + 1) * TILE_BYTES);
    reader.take(most as u64).read_to_end(&mut bytes).map_err(|_| damaged())?;
    Ok(bytes)
}
