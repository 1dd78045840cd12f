//! Measuring a build of the command line.

use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;

use crate::{Outcome, arguments, timed};

/// The builds that are named on the command line: at least one.
pub fn programs() -> Outcome<Vec<String>> {
    let named = Some(arguments()).filter(|named| !named.is_empty());
    Ok(named.ok_or("give the absolute path of a build of sokoforge")?)
}

/// The time and the peak memory in KiB of a command in a folder, which must end with one of these
/// statuses. It needs GNU time.
pub fn cost(
    program: &str,
    words: &str,
    folder: &Path,
    statuses: &[i32],
) -> Outcome<(Duration, u64)> {
    let mut command = Command::new("time");
    command.args(["--quiet", "--format=%M", "--output=peak", program]).args(words.split(' '));
    command.current_dir(folder).stdout(Stdio::null()).stderr(Stdio::null());
    let (time, status) = timed(|| command.status());
    status?.code().filter(|code| statuses.contains(code)).ok_or(format!("{words} has failed"))?;
    Ok((time, std::fs::read_to_string(folder.join("peak"))?.trim().parse()?))
}
