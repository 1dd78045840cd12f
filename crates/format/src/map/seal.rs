//! Telling a map that is just as we wrote it from one that holds someone's work.

pub(super) const SEAL_NAME: &str = "generator";
/// The name and value of the property that [`sealed`] fills in. The 1 is the version of the seal.
pub const MAP_SEAL: (&str, &str) = (SEAL_NAME, "sokoforge 1 ########");
const DIGITS: usize = 8;

/// A map whose last property is [`MAP_SEAL`], with a checksum of itself in that.
pub fn sealed(map: &str) -> String {
    let Some(at) = map.rfind(MAP_SEAL.1) else { return map.into() };
    let end = at + MAP_SEAL.1.len();
    let (before, after) = (&map[..end - DIGITS], &map[end..]);
    [before, &checksum(before, after), after].concat()
}

/// Whether a text is a map that we made, and that was not changed since.
pub fn is_sealed(text: &str) -> bool {
    let prefix = &MAP_SEAL.1[..MAP_SEAL.1.len() - DIGITS];
    let is_intact = |at: usize| {
        let (before, rest) = text.split_at(at + prefix.len());
        rest.split_at_checked(DIGITS)
            .is_some_and(|(digits, after)| digits == checksum(before, after))
    };
    text.rfind(prefix).is_some_and(is_intact)
}

/// Git may change the ends of lines.
fn checksum(before: &str, after: &str) -> String {
    let mut sum = flate2::Crc::new();
    for piece in before.split('\r').chain(after.split('\r')) {
        sum.update(piece.as_bytes());
    }
    format!("{:0DIGITS$x}", sum.sum())
}
