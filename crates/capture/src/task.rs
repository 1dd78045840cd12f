//! Reading as background work.

use sokoforge_solver::{Limits, Monitor, Stop};
use sokoforge_tasks::Task;

use crate::{Grid, NoBoard, Reading, Screenshot, read, read_on};

/// A call of [`read`], or with a grid, of [`read_on`].
#[derive(Clone, Debug)]
#[cfg_attr(feature = "wire", derive(serde::Serialize, serde::Deserialize))]
pub struct CaptureTask {
    /// What is to be read.
    pub screenshot: Screenshot,
    /// Where a person has put the squares.
    pub grid: Option<Grid>,
}

impl Task for CaptureTask {
    /// Without the pixels, which a scheduler would keep.
    type Key = (u64, Option<([[u32; 2]; 2], [u16; 2])>);
    type Outcome = Result<Reading, NoBoard>;

    fn key(&self) -> Self::Key {
        let bits =
            |grid: Grid| ([grid.origin, grid.pitch].map(|it| it.map(f32::to_bits)), grid.counts);
        (self.screenshot.digest(), self.grid.map(bits))
    }

    /// Reading bounds its own work.
    fn budget(&self) -> Limits {
        Limits::default()
    }

    fn size(&self) -> usize {
        32 * self.grid.map_or(1000, |grid| grid.len())
    }

    fn run(
        &self,
        _: Option<Self::Outcome>,
        monitor: &Monitor,
        report: &mut dyn FnMut(Self::Outcome),
    ) {
        report(match self.grid {
            Some(grid) => read_on(&self.screenshot, grid, monitor),
            None => read(&self.screenshot, monitor),
        });
    }

    fn is_answered_by(&self, _: &Self::Outcome) -> bool {
        true
    }

    fn stopped(&self, known: Option<Self::Outcome>, _: Stop) -> Self::Outcome {
        known.unwrap_or(Err(NoBoard::Stopped))
    }
}
