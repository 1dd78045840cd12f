//! What the benchmarks share.

mod seeded;

use std::path::PathBuf;
use std::time::{Duration, Instant};

use sokoforge_files::PackFile;
use sokoforge_format::Pack;

pub use self::seeded::seeded_pack;

/// Any failure ends a benchmark.
pub type Outcome<T = ()> = Result<T, Box<dyn std::error::Error>>;

/// A file in the folder of reference data, which `SOKOFORGE_SHARED` names.
pub fn shared_path(name: &str) -> Outcome<PathBuf> {
    Ok(PathBuf::from(
        std::env::var_os("SOKOFORGE_SHARED")
            .ok_or("set SOKOFORGE_SHARED to the folder of reference data")?,
    )
    .join(name))
}

/// A pack from that folder.
pub fn shared_pack(name: &str) -> Outcome<Pack> {
    Ok(PackFile::open(&shared_path(name)?, None)?.1)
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
    (0..runs).map(|_| timed(&mut work).0).collect::<Times>().percentile(50)
}

/// The median times of two jobs. They take turns, so that a slow spell of the machine hits both.
pub fn race<A, B>(
    runs: usize,
    mut first: impl FnMut() -> A,
    mut second: impl FnMut() -> B,
) -> (Duration, Duration) {
    let (mut firsts, mut seconds): (Vec<_>, Vec<_>) =
        (0..runs).map(|_| (timed(&mut first).0, timed(&mut second).0)).unzip();
    (*firsts.select_nth_unstable(runs / 2).1, *seconds.select_nth_unstable(runs / 2).1)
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
