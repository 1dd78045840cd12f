//! The best ways through a level's positions.

use std::collections::VecDeque;

use sokoforge_engine::{Level, Move, Point};
use sokoforge_solver::rooms::Bits;
use sokoforge_solver::{Meter, Stop};

use super::graph::{BATCH, BATCH_NODES, Bounds, Graph, LOST, Push, Puzzle};

/// The best way that is known to have just made some push.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Way {
    walked: u32,
    box_changes: u32,
    box_lines: u32,
    /// The number of the push before.
    before: Option<u32>,
}

/// The pushes of a solution with the fewest pushes, then moves, box changes and box lines.
pub(super) fn shortest<B: Bits>(
    puzzle: &Puzzle<B>,
    graph: &Graph<B>,
    meter: &mut Meter<'_>,
) -> Result<Vec<Push>, Stop> {
    let room = &puzzle.room;
    let mut ways: Vec<Option<Way>> = vec![None; graph.pushes.len()];
    let mut queue: VecDeque<Option<u32>> = VecDeque::from([None]);
    let (mut best, mut done) = (None, 0);
    while let Some(before) = queue.pop_front() {
        let last = before.map(|number| graph.pushes[number as usize]);
        let start = Way { walked: 0, box_changes: 0, box_lines: 0, before: None };
        let way = before.and_then(|number| ways[number as usize]).unwrap_or(start);
        let (position, player) =
            last.map_or((0, puzzle.player), |last| (last.next, B::only(last.from.into())));
        if graph.distance(position) == 0 && best.is_none_or(|(best, _)| way < best) {
            best = Some((way, before));
        }
        for number in graph.numbers_from(position) {
            let push = graph.pushes[number];
            if graph.distance(push.next) >= graph.distance(position) {
                continue;
            }
            let stand = room.step(B::only(push.from.into()), push.direction.opposite());
            let (mut reached, mut walked) = (player, way.walked);
            while !reached.meets(stand) {
                reached = reached | room.beside(reached) & graph.regions[position as usize];
                walked += 1;
            }
            let same_box = last.filter(|last| last.to == push.from);
            let box_changes = way.box_changes + u32::from(same_box.is_none());
            let box_lines = way.box_lines
                + u32::from(same_box.is_none_or(|last| last.direction != push.direction));
            let onward = Way { walked, box_changes, box_lines, before };
            if ways[number].is_none() {
                queue.push_back(Some(number as u32));
            }
            ways[number] = Some(ways[number].map_or(onward, |known| known.min(onward)));
        }
        done += 1;
        if done % BATCH == 0 {
            meter.charge(BATCH_NODES)?;
        }
    }
    let (mut pushes, mut last) = (Vec::new(), best.and_then(|(_, last)| last));
    while let Some(number) = last {
        pushes.push(graph.pushes[number as usize]);
        last = ways[number as usize].and_then(|way| way.before);
    }
    pushes.reverse();
    Ok(pushes)
}

/// Has the engine walk to each push and make it. `None` if it refuses.
pub(super) fn perform<B: Bits>(
    level: &Level,
    puzzle: &Puzzle<B>,
    pushes: &[Push],
) -> Option<Vec<Move>> {
    let (mut position, mut moves) = (level.start(), Vec::new());
    for push in pushes {
        let from = puzzle.room.frame.square(B::only(push.from.into()));
        let stand = Point::from(from).step(push.direction.opposite()).square()?;
        let walk = if position.player() == stand { Vec::new() } else { position.walk_to(stand)? };
        for step in walk.into_iter().chain([push.direction]) {
            moves.push(position.step(step)?);
        }
    }
    position.is_solved().then_some(moves)
}

/// How many pushes lose the level, in the positions that a solution passes through.
pub(super) fn traps<B: Bits>(graph: &Graph<B>, solution: &[Push]) -> usize {
    let positions = [0].into_iter().chain(solution.iter().map(|push| push.next));
    let pushes = positions.flat_map(|position| graph.pushes_from(position));
    pushes.filter(|push| graph.distance(push.next) == LOST).count()
}

/// The least that any solution takes, the first box included.
pub(super) fn fewest_box_changes<B: Bits>(graph: &Graph<B>) -> usize {
    let (mut is_made, mut is_reached) = (vec![false; graph.pushes.len()], vec![false; graph.len()]);
    let (mut reached, mut changes) = (vec![0], 0);
    while !reached.is_empty() {
        changes += 1;
        let mut numbers: Vec<usize> =
            reached.drain(..).flat_map(|at| graph.numbers_from(at)).collect();
        while let Some(number) = numbers.pop() {
            let Push { next, to, .. } = graph.pushes[number];
            if graph.distance(next) == 0 {
                return changes;
            }
            if graph.distance(next) == LOST || std::mem::replace(&mut is_made[number], true) {
                continue;
            }
            if !std::mem::replace(&mut is_reached[next as usize], true) {
                reached.push(next);
            }
            numbers.extend(graph.numbers_from(next).filter(|&it| graph.pushes[it].from == to));
        }
    }
    changes
}

/// The fewest pushes of any solution that bring the boxes no nearer to the goals.
pub(super) fn fewest_retreats<B: Bits>(graph: &Graph<B>, bounds: &mut Bounds<'_, B>) -> usize {
    let (mut is_done, mut queue) = (vec![false; graph.len()], VecDeque::from([(0, 0)]));
    while let Some((position, count)) = queue.pop_front() {
        if graph.distance(position) == 0 {
            return count;
        }
        if std::mem::replace(&mut is_done[position as usize], true) {
            continue;
        }
        for &push in graph.pushes_from(position).iter().filter(|it| graph.distance(it.next) != LOST)
        {
            if bounds.of(push.next) >= bounds.of(position) {
                queue.push_back((push.next, count + 1))
            } else {
                queue.push_front((push.next, count))
            }
        }
    }
    0
}
