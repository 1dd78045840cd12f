//! What the benchmarks share.

mod edits;
mod programs;
mod seeded;
#[cfg(feature = "editor")]
pub mod window;

use std::path::PathBuf;
use std::time::{Duration, Instant};

use sokoforge_engine::Level;
use sokoforge_files::PackFile;
use sokoforge_format::Pack;
use sokoforge_solver::Options;

pub use self::edits::Edit;
pub use self::programs::{cost, programs};
pub use self::seeded::seeded_pack;

/// Any failure ends a benchmark.
pub type Outcome<T = ()> = Result<T, Box<dyn std::error::Error>>;

/// A file in the folder of reference data, which `SOKOFORGE_SHARED` names.
pub fn shared_path(name: &str) -> Outcome<PathBuf> {
    let folder = std::env::var_os("SOKOFORGE_SHARED");
    Ok(PathBuf::from(folder.ok_or("set SOKOFORGE_SHARED to the folder of reference data")?)
        .join(name))
}

/// A pack from that folder.
pub fn shared_pack(name: &str) -> Outcome<Pack> {
    Ok(PackFile::open(&shared_path(name)?, None)?.1)
}

/// Its levels.
pub fn shared_levels(name: &str) -> Outcome<Vec<Level>> {
    Ok(shared_pack(name)?.entries().map(|entry| entry.level()).collect::<Result<_, _>>()?)
}

/// For a search that only the clock stops.
pub fn within(time: Duration) -> Options {
    Options::default().with_node_limit(None).with_time_limit(time)
}

/// The median of some values.
pub fn middle<T: Copy + Default + Ord>(mut values: Vec<T>) -> T {
    values.sort_unstable();
    values.get(values.len() / 2).copied().unwrap_or_default()
}

/// How long some work takes, and its result.
pub fn timed<T>(work: impl FnOnce() -> T) -> (Duration, T) {
    let started = Instant::now();
    let result = std::hint::black_box(work());
    (started.elapsed(), result)
}

/// The times of many small jobs, such as strokes.
pub struct Times(Vec<Duration>);

impl Times {
    /// The time that so many in 100 take at most. Zero if there are none.
    pub fn percentile(&self, share: usize) -> Duration {
        self.0.get(self.0.len().saturating_sub(1) * share / 100).copied().unwrap_or_default()
    }
}

impl FromIterator<Duration> for Times {
    fn from_iter<I: IntoIterator<Item = Duration>>(times: I) -> Self {
        let mut times = Vec::from_iter(times);
        times.sort_unstable();
        Self(times)
    }
}

impl std::fmt::Display for Times {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let [median, most, worst] = [50, 95, 100].map(|share| self.percentile(share));
        write!(f, "{median:.1?}, 95 in 100 at most {most:.1?}, and the worst {worst:.1?}")
    }
}

/// The median time of some runs.
pub fn median<T>(runs: usize, mut work: impl FnMut() -> T) -> Duration {
    middle((0..runs).map(|_| timed(&mut work).0).collect())
}

/// The median times of two jobs. They take turns, so that a slow spell of the machine hits both.
pub fn race<A, B>(
    runs: usize,
    mut first: impl FnMut() -> A,
    mut second: impl FnMut() -> B,
) -> (Duration, Duration) {
    let (firsts, seconds) = (0..runs).map(|_| (timed(&mut first).0, timed(&mut second).0)).unzip();
    (middle(firsts), middle(seconds))
}

/// The most memory that this process has held, in MiB. Linux only.
pub fn peak_memory() -> Outcome<u64> {
    Ok(peak_kib_of(std::process::id())? / 1024)
}

/// The most memory that a process has held, in KiB. Linux only.
pub fn peak_kib_of(process: u32) -> Outcome<u64> {
    let status = std::fs::read_to_string(format!("/proc/{process}/status"))?;
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")).ok_or("no VmHWM")?;
    Ok(peak.trim_end_matches("kB").trim().parse()?)
}

/// The words on the command line, without cargo's own flag.
pub fn arguments() -> Vec<String> {
    std::env::args().skip(1).filter(|word| word != "--bench").collect()
}

/// Whether a part is named on the command line, or none is.
pub fn wants(part: &str) -> bool {
    arguments().is_empty() || arguments().iter().any(|word| word == part)
}
