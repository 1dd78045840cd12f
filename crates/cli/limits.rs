//! The flags of every command that searches.

use std::num::{NonZeroU64, NonZeroUsize};
use std::time::Duration;

use sokoforge_solver::Limits;

const MAX_THREADS: usize = 256;

#[derive(clap::Args)]
pub(crate) struct LimitFlags {
    /// The most time for each level; lifts the node limit unless --node-limit is given
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    time_limit: Option<Duration>,
    /// The most work for each level [default: 10000000; for generate, 2000000; for lint, as the settings say]
    #[arg(long, value_name = "N")]
    node_limit: Option<NonZeroU64>,
    /// The most memory for each level [default: 1024]
    #[arg(long, value_name = "MIB")]
    memory_limit: Option<NonZeroUsize>,
    /// The number of threads; a hard level gets those that no other needs [default: one for each core]
    #[arg(long, short, value_name = "N")]
    jobs: Option<NonZeroUsize>,
}

impl LimitFlags {
    /// A command's usual budget, with what the flags change.
    pub(crate) fn budget(&self, mut budget: Limits) -> Limits {
        if let Some(time) = self.time_limit {
            budget.time_limit = Some(time);
            budget.node_limit = None;
        }
        if let Some(nodes) = self.node_limit {
            budget.node_limit = Some(nodes.get());
        }
        if let Some(mebibytes) = self.memory_limit {
            budget.memory_limit = mebibytes.get().saturating_mul(1 << 20);
        }
        budget
    }

    /// Sizes the pool of threads. This has to come before any parallel work.
    pub(crate) fn start_threads(&self) -> anyhow::Result<()> {
        let threads = self.jobs.map_or(0, |jobs| jobs.get().min(MAX_THREADS));
        Ok(rayon::ThreadPoolBuilder::new().num_threads(threads).build_global()?)
    }
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    match text.parse().map(Duration::try_from_secs_f64) {
        Ok(Ok(duration)) if !duration.is_zero() => Ok(duration),
        _ => Err("expected a number of seconds above 0, such as 2.5"),
    }
}
