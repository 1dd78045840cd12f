//! The search for a few boxes that are lost by themselves, which a search of the whole level may never
//! notice among the others' moves.
//!
//! ```text
//! each box with its nearest ones    pushed from the start
//! each goal's box in the same way   pulled from the end
//! ```
//!
//! The rounds go from cheap to costly: by the size of a group, and how far its boxes may go.

use crate::bitboard::{self, Bits, Course, Fate, Grid, Group, Leg, Patterns, Place, with_words};
use crate::board::distances::Distances;
use crate::board::{Board, Heading, Puzzle};
use crate::limits::Meter;
use crate::searches::{Config, Exhaustion, Progress, Search, TurnResult, step_for};
use crate::tuning::{cost, size};
use crate::verdict::{Proof, ProofKind, Stop, cannot_reach_goals};

/// The headings to try.
pub(crate) struct GroupsConfig(&'static [Heading]);

pub(crate) const FROM_BOTH_ENDS: GroupsConfig = GroupsConfig(&[Heading::Push, Heading::Pull]);
/// Only a proof from the start names boxes.
pub(crate) const FROM_THE_START: GroupsConfig = GroupsConfig(&[Heading::Push]);

struct Groups<'a, const N: usize> {
    board: &'a Board,
    grid: Grid<N>,
    headings: &'static [Heading],
    /// For each heading: its course, its boxes, and the places where its player may be.
    ends: [(Course<N>, Bits<N>, Vec<Place>); 2],
    patterns: [Patterns<N>; 2],
    /// The next one last.
    trials: Vec<(Heading, Bits<N>)>,
    round: usize,
}

impl Config for GroupsConfig {
    fn suits(&self, puzzle: &Puzzle<'_>) -> bool {
        let board = puzzle.board;
        let has_wide = board.has_chains && !puzzle.boxes.unpaired().1.is_empty();
        board.spare == 0 && !has_wide && !puzzle.starts_covered && bitboard::fits(puzzle)
    }

    fn start<'a>(
        &self,
        puzzle: &'a Puzzle<'a>,
        meter: &mut Meter<'_>,
    ) -> Result<Box<dyn Search + 'a>, Stop> {
        with_words!(puzzle.board, N => Ok(Box::new(Groups::<N>::new(puzzle, self.0, meter)?)))
    }
}

impl<'a, const N: usize> Groups<'a, N> {
    fn new(
        puzzle: &Puzzle<'a>,
        headings: &'static [Heading],
        meter: &mut Meter<'_>,
    ) -> Result<Self, Stop> {
        let grid = Grid::new(puzzle.board);
        let (leg, mut live) = (Leg::whole(puzzle, &grid), grid.bits(&puzzle.board.live));
        for heading in [Heading::Push, Heading::Pull].into_iter().filter(|_| !leg.has_chains) {
            live &= grid.bits(&Distances::live(puzzle, heading, meter)?);
        }
        let ends = [Heading::Push, Heading::Pull].map(|heading| {
            let players = leg.roots(&grid, heading).into_iter().map(|(_, player)| player);
            let boxes = if heading == Heading::Push { leg.start.occupied } else { leg.targets };
            (leg.course(heading, live), boxes, players.collect())
        });
        let patterns = [(); 2].map(|()| Patterns::new(&grid));
        Ok(Self {
            board: puzzle.board,
            grid,
            headings,
            ends,
            patterns,
            trials: Vec::new(),
            round: 0,
        })
    }

    /// Lists each box with its nearest ones, for groups of this round's size.
    fn list_trials(&mut self, size: usize) {
        for &heading in self.headings.iter().rev() {
            let (course, boxes, _) = &self.ends[heading as usize];
            if !course.has_patterns() {
                continue;
            }
            let mut all: Vec<Place> = boxes.places().collect();
            for centre in boxes.places() {
                let cell = self.grid.cell(centre);
                all.sort_by_key(|&place| {
                    (self.board.manhattan(cell, self.grid.cell(place)), place)
                });
                let trial = (heading, all.iter().copied().take(size).collect());
                if !self.trials.contains(&trial) {
                    self.trials.push(trial);
                }
            }
        }
    }

    fn step(&mut self, meter: &mut Meter<'_>) -> TurnResult {
        let Some((heading, boxes)) = self.trials.pop() else {
            let Some(&(size, ..)) = size::GROUP_ROUNDS.get(self.round) else {
                return Ok(Progress::Exhausted(Exhaustion::GaveUp));
            };
            self.round += 1;
            self.list_trials(size);
            meter.spend(cost::listing_groups(self.trials.len()))?;
            return Ok(Progress::Paused);
        };
        let (_, margin, positions) = size::GROUP_ROUNDS[self.round - 1];
        let ((course, all, players), patterns) =
            (&self.ends[heading as usize], &mut self.patterns[heading as usize]);
        // A solution may leave the player in any piece of floor, so the group has to be lost from each.
        let (mut tried, mut culprits) = (Bits::NONE, None);
        for &player in players {
            if tried.has(player) {
                continue;
            }
            tried |= self.grid.flood(Bits::only(player), self.grid.floor - boxes);
            let holes = if self.board.has_chains { Bits::NONE } else { course.targets - *all };
            let group = Group { boxes, player, holes, margin, positions };
            let (fate, boxes) = patterns.learn(&self.grid, course, group);
            meter.spend(1 + std::mem::take(&mut patterns.work) / cost::TICKS_PER_NODE)?;
            if fate == Fate::Open {
                return Ok(Progress::Paused);
            }
            culprits = (heading == Heading::Push && fate == Fate::Stuck).then_some(boxes);
        }
        Ok(Progress::Exhausted(Exhaustion::Proved(self.proof(heading, culprits))))
    }

    fn proof(&self, heading: Heading, culprits: Option<Bits<N>>) -> Proof {
        let Some(culprits) = culprits else { return heading.exhausted() };
        let squares =
            culprits.places().map(|place| self.board.squares[self.grid.cell(place) as usize]);
        let squares: Vec<_> = squares.collect();
        // With chains an explanation could only blame goals, which would tell less than this.
        let kind = if self.board.has_chains { ProofKind::StuckBoxes } else { ProofKind::Exhausted };
        Proof::new(kind, cannot_reach_goals(&squares), squares)
    }
}

impl<const N: usize> Search for Groups<'_, N> {
    fn take_turn(&mut self, nodes: u64, meter: &mut Meter<'_>) -> TurnResult {
        meter.hold(self.bytes())?;
        step_for(nodes, meter, |meter| self.step(meter))
    }

    fn bytes(&self) -> usize {
        self.patterns.iter().map(Patterns::bytes).sum()
    }
}
