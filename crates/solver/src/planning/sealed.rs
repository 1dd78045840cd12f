//! Goals that boxes frozen on other goals have sealed off.
//!
//! ```text
//! #####
//! #.**        The two boxes can never move again, so no box will get to the corner.
//! #**
//! ```

use hashbrown::HashMap;

use crate::Stop;
use crate::bits::Bits;
use crate::freeze::Freeze;
use crate::maze::Maze;
use crate::options::Meter;
use crate::routes::Routes;

pub(super) struct Sealed {
    freeze: Freeze,
    routes: Routes,
    /// By the set of frozen boxes.
    known: HashMap<Vec<u64>, Needs>,
    pub(super) bytes: usize,
}

struct Needs {
    /// Each set of cells that feeds some empty goals, and how many.
    feeders: Vec<(Vec<u64>, u32)>,
    /// Where a box is frozen on a goal, or can feed one.
    useful: Vec<u64>,
}

impl Sealed {
    pub(super) fn new(maze: &Maze) -> Self {
        Self {
            freeze: Freeze::default(),
            routes: Routes::new(maze),
            known: HashMap::new(),
            bytes: 0,
        }
    }

    pub(super) fn is_deadlock(
        &mut self,
        maze: &Maze,
        live: &[u64],
        boxes: &[u64],
        meter: &mut Meter<'_>,
    ) -> Result<bool, Stop> {
        let frozen = self.freeze.on_goals(maze, live, boxes);
        if !self.known.contains_key(&frozen) {
            let needs = self.needs(maze, &frozen, meter)?;
            self.bytes += (needs.feeders.len() + 3) * (maze.words * 8 + 40);
            self.known.insert(frozen.clone(), needs);
        }
        let Needs { feeders, useful } = &self.known[&frozen];
        let supply = |cells: &[u64]| {
            cells.iter().zip(boxes).map(|(cells, boxes)| (cells & boxes).count_ones()).sum::<u32>()
        };
        Ok(feeders.iter().any(|(cells, goals)| supply(cells) < *goals)
            || (boxes.count() - supply(useful)) as usize > maze.spare)
    }

    fn needs(&mut self, maze: &Maze, frozen: &[u64], meter: &mut Meter<'_>) -> Result<Needs, Stop> {
        self.routes.survey(frozen);
        let (mut sets, mut useful) = (Vec::new(), frozen.to_vec());
        for goal in maze.goals.cells().filter(|&goal| !frozen.has(goal)) {
            let mut target = vec![0; maze.words];
            target.add(goal);
            let feeders = self.routes.feeders(maze, &target);
            meter.spend(u64::from(feeders.count()) / 64)?;
            useful.iter_mut().zip(&feeders).for_each(|(useful, feeders)| *useful |= feeders);
            sets.push(feeders);
        }
        sets.sort_unstable();
        Ok(Needs {
            feeders: sets
                .chunk_by(|a, b| a == b)
                .map(|alike| (alike[0].clone(), alike.len() as u32))
                .collect(),
            useful,
        })
    }
}
