//! A simulated player. He looks no further than one push, and picks at random among those that do
//! not plainly lose, with a liking for some. No dice are thrown: his chance is worked out.

use sokoforge_solver::rooms::Bits;
use sokoforge_solver::{Meter, Stop};

use super::graph::{BATCH, Bounds, Graph, LOST, Puzzle};

/// How many times likelier he is to make a push that brings the boxes nearer to the goals,
const NEARER: f64 = 3.0;
/// that ends on a goal,
const ONTO_GOAL: f64 = 1.5;
/// or that moves the same box again.
const SAME_BOX: f64 = 2.0;
/// The chance that he goes on after a push, and does not give up.
const PATIENCE: f64 = 0.99;

/// The chance is settled once a round adds less than this share to it.
const SETTLED: f64 = 0.005;
const MOST_ROUNDS: usize = 40;
/// How many positions are matched, and how many choices are gone through, for one node.
const POSITIONS_PER_NODE: usize = 2;
const CHOICES_PER_NODE: usize = 512;

/// A push that keeps the level solvable. A box in a position goes by the number of its first push.
struct Choice {
    from: u32,
    next: u32,
    moved: u32,
    /// The same box in the next position.
    moved_next: u32,
    /// Its liking and his patience, over the likings of all that he can do next.
    factor: f64,
    /// Its liking, times his chance once he has made it.
    worth: f64,
}

/// Sums over pushes, for each position and for each box in each.
struct Sums {
    of_position: Vec<f64>,
    of_box: Vec<f64>,
}

impl Sums {
    /// A won position counts as 1.
    fn new<B: Bits>(graph: &Graph<B>) -> Self {
        let of_position =
            graph.distances.iter().map(|&distance| f64::from(distance == 0)).collect();
        // The last is for a box that cannot be pushed.
        Self { of_position, of_box: vec![0.0; graph.pushes.len() + 1] }
    }

    fn add(&mut self, position: u32, moved: u32, amount: f64) {
        self.of_position[position as usize] += amount;
        self.of_box[moved as usize] += amount;
    }

    fn after(&self, choice: &Choice) -> f64 {
        self.of_position[choice.next as usize]
            + (SAME_BOX - 1.0) * self.of_box[choice.moved_next as usize]
    }
}

/// The chance that one try of his solves the level.
pub(super) fn chance<B: Bits>(
    puzzle: &Puzzle<B>,
    graph: &Graph<B>,
    bounds: &mut Bounds<'_, B>,
    meter: &mut Meter<'_>,
) -> Result<f64, Stop> {
    let (mut choices, likings) = choices(puzzle, graph, bounds, meter)?;
    let mut worths = Sums::new(graph);
    // The choices nearest to the end come first, so one round carries a chance all the way back.
    for _ in 0..MOST_ROUNDS {
        let before = worths.of_position[0];
        for choice in &mut choices {
            let worth = choice.factor * worths.after(choice);
            worths.add(choice.from, choice.moved, worth - choice.worth);
            choice.worth = worth;
        }
        meter.charge((choices.len() / CHOICES_PER_NODE) as u64)?;
        if worths.of_position[0] <= before * (1.0 + SETTLED) {
            break;
        }
    }
    Ok(worths.of_position[0] / likings.of_position[0])
}

/// Also the sums of his likings, in which the pushes that lose count too.
fn choices<B: Bits>(
    puzzle: &Puzzle<B>,
    graph: &Graph<B>,
    bounds: &mut Bounds<'_, B>,
    meter: &mut Meter<'_>,
) -> Result<(Vec<Choice>, Sums), Stop> {
    let box_at = |position: u32, square: u8| {
        let first =
            graph.numbers_from(position).find(|&number| graph.pushes[number].from == square);
        first.unwrap_or(graph.pushes.len()) as u32
    };
    let (mut choices, mut likings) = (Vec::new(), Sums::new(graph));
    for batch in graph.winnable.chunks(BATCH) {
        for &from in batch {
            let here = bounds.of(from);
            for push in graph.pushes_from(from) {
                // He sees it when boxes share too few goals.
                let Some(there) = bounds.of(push.next) else { continue };
                let mut factor = if Some(there) < here { NEARER } else { 1.0 };
                if puzzle.goals.meets(B::only(push.to.into())) {
                    factor *= ONTO_GOAL;
                }
                let (next, moved) = (push.next, box_at(from, push.from));
                likings.add(from, moved, factor);
                if graph.distance(next) != LOST {
                    let moved_next = box_at(next, push.to);
                    choices.push(Choice { from, next, moved, moved_next, factor, worth: 0.0 });
                }
            }
        }
        meter.charge((batch.len() / POSITIONS_PER_NODE) as u64)?;
    }
    for choice in &mut choices {
        choice.factor *= PATIENCE / likings.after(choice);
    }
    Ok((choices, likings))
}
