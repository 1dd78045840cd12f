//! A cheap pass that takes the detours out of a solution.
//!
//! ```text
//! a -> b,  x -> y,  b -> c       becomes       a -> c,  x -> y
//!                                or            x -> y,  a -> c      if that works and pushes less
//! ```

use crate::Stop;
use crate::maze::{Cell, Heading, Maze, Shove};
use crate::options::Meter;
use crate::routes::{Hop, Routes};

/// How many other hops may lie between two of one box.
const REACH: usize = 24;
const BUDGET: u64 = 60_000;

struct Leg {
    hop: Hop,
    pushes: Vec<Shove>,
}

struct Shortener<'a> {
    maze: &'a Maze,
    routes: Routes,
    anywhere: Vec<u64>,
}

/// A limit that is reached here only ends the pass.
pub(crate) fn shorten(maze: &Maze, pushes: &[Shove], meter: &mut Meter<'_>) -> Vec<Shove> {
    let leg = |run: &[Shove]| {
        let last = run[run.len() - 1];
        Leg {
            hop: Hop {
                from: run[0].from(),
                to: maze.next(last.from(), last.way()),
                side: last.way() as u8 ^ 2,
            },
            pushes: run.into(),
        }
    };
    let mut legs: Vec<Leg> =
        pushes.chunk_by(|a, b| maze.next(a.from(), a.way()) == b.from()).map(leg).collect();
    let mut shortener =
        Shortener { maze, routes: Routes::new(maze), anywhere: vec![u64::MAX; maze.words] };
    let end = meter.nodes() + BUDGET;
    while shortener.sweep(&mut legs, end, meter) == Ok(true) {}
    legs.into_iter().flat_map(|leg| leg.pushes).collect()
}

impl Shortener<'_> {
    /// Returns whether anything got shorter.
    fn sweep(
        &mut self,
        legs: &mut Vec<Leg>,
        end: u64,
        meter: &mut Meter<'_>,
    ) -> Result<bool, Stop> {
        let (mut boxes, mut player, mut has_gained) =
            (self.maze.boxes.clone(), self.maze.player, false);
        let mut first = 0;
        while first < legs.len() && meter.nodes() < end {
            let mut tries = vec![(first, vec![legs[first].hop])];
            if let Some(again) = (first + 1..legs.len())
                .take(REACH)
                .find(|&later| legs[later].hop.from == legs[first].hop.to)
            {
                let direct = Some(Hop { from: legs[first].hop.from, ..legs[again].hop })
                    .filter(|hop| hop.from != hop.to);
                // The hop after the last is replayed too, since the player now comes to it another way.
                let last = (again + 1).min(legs.len() - 1);
                let hops = |range: std::ops::Range<usize>| legs[range].iter().map(|leg| leg.hop);
                tries.push((
                    last,
                    direct
                        .into_iter()
                        .chain(hops(first + 1..again))
                        .chain(hops(again + 1..last + 1))
                        .collect(),
                ));
                tries.push((
                    last,
                    hops(first + 1..again).chain(direct).chain(hops(again + 1..last + 1)).collect(),
                ));
            }
            let mut is_better = false;
            for (last, hops) in tries {
                let size = |legs: &[Leg]| {
                    (legs.iter().map(|leg| leg.pushes.len()).sum::<usize>(), legs.len())
                };
                if let Some(new) = self
                    .play(boxes.clone(), player, &hops, meter)?
                    .filter(|new| size(new) < size(&legs[first..=last]))
                {
                    legs.splice(first..=last, new);
                    is_better = true;
                    break;
                }
            }
            has_gained |= is_better;
            if !is_better {
                legs[first].hop.apply(&mut boxes);
                (player, first) = (legs[first].hop.player(self.maze), first + 1);
            }
        }
        Ok(has_gained)
    }

    fn play(
        &mut self,
        mut boxes: Vec<u64>,
        mut player: Cell,
        hops: &[Hop],
        meter: &mut Meter<'_>,
    ) -> Result<Option<Vec<Leg>>, Stop> {
        let mut legs = Vec::new();
        for &hop in hops {
            meter.spend(1 + self.maze.len() as u64 / 32)?;
            let Some(pushes) =
                self.routes.shoves(self.maze, Heading::Push, &boxes, player, hop, &self.anywhere)
            else {
                return Ok(None);
            };
            hop.apply(&mut boxes);
            player = hop.player(self.maze);
            legs.push(Leg { hop, pushes });
        }
        Ok(Some(legs))
    }
}
