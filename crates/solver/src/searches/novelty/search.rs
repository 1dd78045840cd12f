//! The search from one end.

use std::collections::BTreeMap;

use super::motif_memory::MotifMemory;
use super::{Child, Moves, Pairs, Parent, Step};
use crate::board::regions::Regions;
use crate::board::transpositions::{NodeId, TranspositionTable};
use crate::board::walk::Walk;
use crate::board::{Cell, CellSet, Cells, Heading, Puzzle};
use crate::options::{Meter, Stop};
use crate::rules::{self, BoxMove};
use crate::searches::{Exhaustion, Progress};
use crate::tuning::weight::{self, NoveltyWeights};
use crate::tuning::{cost, schedule};

pub(super) struct NoveltySearch<'a, M> {
    pub(super) puzzle: &'a Puzzle<'a>,
    heading: Heading,
    moves: M,
    weights: NoveltyWeights,
    /// For each cell, what a box on it adds to a position's rank.
    noise: Vec<i32>,
    chance: fastrand::Rng,
    table: TranspositionTable,
    /// How each node of the table was reached. `None` for a root.
    links: Vec<Option<Link>>,
    /// By whether it has nothing new, and then by rank. A child is built only when its turn comes.
    queue: BTreeMap<(bool, i32), Vec<Waiting>>,
    queued: usize,
    pairs: Pairs,
    pub(super) motifs: Option<MotifMemory>,
    /// How many positions it will have when the queue is next ranked afresh.
    reranks_at: usize,
    roots: Vec<(CellSet, Cell)>,
    walk: Walk,
    boxes: CellSet,
}

#[derive(Clone, Copy)]
struct Link {
    parent: NodeId,
    step: Step,
}

#[derive(Clone, Copy)]
struct Waiting {
    link: Link,
    /// Its rank without the part for motifs, which is the only one that changes.
    plain_rank: i32,
}

impl<'a, M: Moves> NoveltySearch<'a, M> {
    pub(super) fn new(
        puzzle: &'a Puzzle<'a>,
        heading: Heading,
        moves: M,
        weights: NoveltyWeights,
        seed: u64,
    ) -> Self {
        let (board, mut chance, mut roots) =
            (puzzle.board, fastrand::Rng::with_seed(seed), Vec::new());
        for boxes in moves.roots() {
            let players = match heading {
                Heading::Push => vec![puzzle.player],
                Heading::Pull => Regions::one_cell_of_each(board, board.occupied(&boxes)),
            };
            roots.extend(players.into_iter().map(|player| (boxes.clone(), player)));
        }
        Self {
            puzzle,
            heading,
            moves,
            weights,
            noise: (0..board.len()).map(|_| chance.i32(0..=weights.noise)).collect(),
            chance,
            table: TranspositionTable::new(board),
            links: Vec::new(),
            queue: BTreeMap::new(),
            queued: 0,
            pairs: Pairs::default(),
            motifs: None,
            reranks_at: schedule::FIRST_RERANKING,
            roots,
            walk: Walk::new(board),
            boxes: puzzle.boxes.clone(),
        }
    }

    pub(super) fn into_moves(self) -> M {
        self.moves
    }

    /// Buckets hold on to room that they once needed.
    pub(super) fn bytes(&self) -> usize {
        let board = self.puzzle.board;
        let links =
            self.links.len() * size_of::<Option<Link>>() + 2 * self.queued * size_of::<Waiting>();
        let motifs = self.motifs.as_ref().map_or(0, |motifs| motifs.bytes(board));
        links + motifs + self.table.bytes() + self.pairs.bytes(board) + self.moves.bytes()
    }

    pub(super) fn step(
        &mut self,
        other_end: Option<&Self>,
        meter: &mut Meter<'_>,
    ) -> Result<Progress<Option<Exhaustion>>, Stop> {
        let (board, their_motifs) =
            (self.puzzle.board, other_end.and_then(|it| it.motifs.as_ref()));
        if let Some(their_motifs) = their_motifs.filter(|_| self.links.len() >= self.reranks_at) {
            self.reranks_at *= 2;
            self.rerank(their_motifs, meter)?;
        }
        let Some((link, player)) = self.next_position() else {
            return Ok(Progress::Exhausted(self.moves.exhausted()));
        };
        if self.heading == Heading::Push && link.is_some() && board.is_covered(&self.boxes) {
            return Ok(Progress::Found(self.path(link)));
        }
        if self.table.find(&self.boxes, player).is_some() {
            return Ok(Progress::Paused);
        }
        if let Some(rest) = other_end.and_then(|it| it.path_to(&self.boxes, player)) {
            return Ok(Progress::joined(self.heading, self.path(link), rest));
        }
        meter.spend(cost::position(board.len()))?;
        self.walk.explore(board, board.occupied(&self.boxes), player);
        let node = self.table.insert(&self.boxes, &self.walk.region);
        self.links.push(link);
        self.expand(node, player, their_motifs, meter)?;
        Ok(Progress::Paused)
    }

    /// Puts the next position's boxes in place, and returns how it was reached and its player.
    fn next_position(&mut self) -> Option<(Option<Link>, Cell)> {
        if let Some((boxes, player)) = self.roots.pop() {
            self.boxes = boxes;
            return Some((None, player));
        }
        let mut bucket = self.queue.first_entry()?;
        // Drawn as a u32, which gives the same on a machine of any width.
        let place = self.chance.u32(..bucket.get().len() as u32);
        let Waiting { link, .. } = bucket.get_mut().swap_remove(place as usize);
        if bucket.get().is_empty() {
            bucket.remove();
        }
        self.queued -= 1;
        self.follow(link);
        Some((Some(link), link.step.box_move.player_after(self.puzzle.board, self.heading)))
    }

    fn follow(&mut self, link: Link) {
        self.boxes.copy_from(self.table.boxes(link.parent));
        self.moves.make(&mut self.boxes, link.step);
    }

    /// The other end has visited more since these were queued, so early positions would rank too low ever
    /// to get a turn. Those with nothing new seldom get one anyway.
    fn rerank(&mut self, their_motifs: &MotifMemory, meter: &mut Meter<'_>) -> Result<(), Stop> {
        const BETWEEN_CHARGES: usize = 256;
        let (board, repeats) = (self.puzzle.board, self.queue.split_off(&(true, i32::MIN)));
        let boxes = board.occupied(&self.puzzle.boxes).count();
        for bucket in std::mem::replace(&mut self.queue, repeats).into_values() {
            for some in bucket.chunks(BETWEEN_CHARGES) {
                meter.spend(cost::reranking(some.len(), boxes))?;
                for &waiting in some {
                    self.follow(waiting.link);
                    let occupied = board.occupied(&self.boxes);
                    let unseen =
                        self.motifs.as_mut().map_or(0, |it| it.survey(their_motifs, occupied));
                    let rank = waiting.plain_rank + self.weights.unseen_motif * unseen as i32;
                    self.queue.entry((false, rank)).or_default().push(waiting);
                }
            }
        }
        Ok(())
    }

    fn expand(
        &mut self,
        node: NodeId,
        player: Cell,
        their_motifs: Option<&MotifMemory>,
        meter: &mut Meter<'_>,
    ) -> Result<(), Stop> {
        let Self { puzzle, weights, noise, table, queue, queued, pairs, motifs, .. } = self;
        let (board, region) = (puzzle.board, &*self.walk.region);
        let starts = board.occupied(&puzzle.boxes);
        let targets = if self.heading == Heading::Push { &*board.goals } else { starts };
        let shut_off = (board.len() as u32 - 1 - starts.count() - region.count()) as i32;
        let is_known = |boxes: &Cells, player| {
            table.find(boxes, player).is_some()
                && !(puzzle.starts_covered && board.is_covered(boxes))
        };
        let (mut both_motifs, mut has_child) = (motifs.as_mut().zip(their_motifs), false);
        let offer = |Child { step, boxes, distance }: Child<'_>| {
            let (occupied, moved) = (board.occupied(boxes), step.box_move.to(board));
            let mut plain_rank = weight::NOVELTY_DISTANCE * distance as i32
                + weights.bare_target * targets.count_outside(occupied) as i32
                + weights.shut_off * shut_off / weight::SHUT_OFF_CELLS;
            if weights.noise > 0 {
                plain_rank += occupied.cells().map(|cell| noise[cell as usize]).sum::<i32>();
            }
            let (mut is_new, mut rank) =
                (pairs.add(board, distance.into(), occupied, moved), plain_rank);
            if let Some((motifs, their_motifs)) = &mut both_motifs {
                // Only now is it known that the parent is not plainly lost.
                if !has_child {
                    motifs.visit(their_motifs, board.occupied(table.boxes(node)));
                }
                is_new |= motifs.make(occupied, moved);
                rank += weights.unseen_motif * motifs.survey_child(their_motifs, occupied) as i32;
            }
            let link = Link { parent: node, step };
            queue.entry((!is_new, rank)).or_default().push(Waiting { link, plain_rank });
            has_child = true;
            *queued += 1;
        };
        let moved = self.links[node as usize].map(|link| link.step.box_move.to(board));
        let parent = Parent { boxes: &mut self.boxes, player, region, moved };
        self.moves.expand(parent, is_known, offer, meter)?;
        if has_child && both_motifs.is_some() {
            meter.spend(cost::motifs(starts.count()))?;
        }
        Ok(())
    }

    /// The pushes between a position and this search's root, if it has been there.
    fn path_to(&self, boxes: &Cells, player: Cell) -> Option<Vec<BoxMove>> {
        self.table.find(boxes, player).map(|node| self.path(self.links[node as usize]))
    }

    /// In the order of play.
    fn path(&self, last: Option<Link>) -> Vec<BoxMove> {
        let trail = std::iter::successors(last, |link| self.links[link.parent as usize]);
        let moves = trail.map(|link| link.step.box_move).collect();
        rules::in_order_of_play(self.puzzle.board, moves, self.heading)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Options;
    use crate::board::Board;
    use crate::searches::novelty::{ClassicMoves, Novelty};

    const ROOM: &str = "\
...     #    @
... $ $   $ $ 
.. # $ $ $ $  
...  $   $ $  
       #      ";

    #[test]
    fn ranking_afresh_loses_no_position_and_heeds_what_the_other_end_has_learnt() {
        let ((level, board), options) = (Board::of_diagram(ROOM), Options::default());
        let (puzzle, meter) = (Puzzle::of_level(&board, &level), &mut Meter::new(&options));
        let [push, pull] = [Heading::Push, Heading::Pull]
            .map(|heading| ClassicMoves::new(&puzzle, heading, None, meter).unwrap());
        let mut both =
            Novelty::new(&puzzle, (push, Some(pull)), weight::WEAK_MOTIFS, 0, meter).unwrap();
        assert_eq!(both.advance(300, meter), Ok(Progress::Paused));
        let ranks = |search: &NoveltySearch<'_, ClassicMoves<'_>>| -> BTreeMap<_, _> {
            let all = search
                .queue
                .iter()
                .flat_map(|(key, bucket)| bucket.iter().map(move |it| (key, it.link)));
            all.map(|(&key, Link { parent, step })| {
                ((parent, step.box_move.from(), step.box_move.way()), key)
            })
            .collect()
        };
        let before = ranks(&both.push);
        both.push.rerank(both.pull.as_ref().unwrap().motifs.as_ref().unwrap(), meter).unwrap();
        let after = ranks(&both.push);
        assert!(before.keys().eq(after.keys()));
        assert!(
            before.values().zip(after.values()).all(|(old, new)| new.0 == old.0 && new.1 <= old.1)
        );
        assert_ne!(before, after);
    }
}
