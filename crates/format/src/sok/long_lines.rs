//! Refusing a line that is far too long for a board, without reading all of it.

use crate::fault::MAX_COUNTED;
use crate::lines::lines;
use crate::sok::rows::{self, Kind};
use crate::{Fault, Limit, Span};

/// The largest board takes half of this, even on one line with a count before each square.
pub(crate) const FAR_TOO_LONG: usize = 4 << 20;
/// How much of such a line shows whether it is a row.
const SAMPLE: usize = 512 << 10;

pub(crate) fn check(text: &str, span: Span) -> Result<(), Fault> {
    let bytes = text.as_bytes();
    let mut probe = span.start + FAR_TOO_LONG;
    while probe < span.end {
        let line_end = memchr::memrchr2(b'\n', b'\r', &bytes[span.start..probe]);
        let start = line_end.map_or(span.start, |end| span.start + end + 1);
        let Some(line) = lines(text, Span::new(start, span.end)).next() else { break };
        if line.body.len() >= FAR_TOO_LONG {
            check_line(line.body).map_err(|limit| limit.at(start))?;
        }
        probe = line.span.end + FAR_TOO_LONG;
    }
    Ok(())
}

fn check_line(line: &str) -> Result<(), Limit> {
    let sample = &line[..line.floor_char_boundary(SAMPLE)];
    let sample = &sample[..sample.rfind('#').map_or(0, |wall| wall + 1)];
    let (width, height) = match rows::classify(sample).0 {
        Kind::Plain => (rows::core(sample).len() as u64, 0),
        Kind::Encoded(shape) => (shape.width, shape.rows()),
        _ => return Ok(()),
    };
    // Below this, the message would give the sample's size for the board's.
    if width.max(height) > MAX_COUNTED { Limit::check_board(width, height) } else { Ok(()) }
}
