//! Finding the level that another is a few edits from.
//!
//! Comparing every pair would cost the square of their number. So each [`Shape`] has landmarks that a
//! few edits are unlikely to destroy all of, and that are the same in any orientation. A landmark
//! that two levels share says how to lay one on the other, and only then are squares compared.

mod difference;
mod frame;
mod landmarks;
mod shape;
mod sketch;

use hashbrown::{HashMap, HashSet};

pub(crate) use self::difference::Difference;
use self::frame::Frame;
use self::landmarks::{Kind, Landmark};
pub(crate) use self::shape::Shape;
use self::sketch::Sketch;

/// How many levels with one landmark are compared square by square, which keeps a search from growing
/// with the index. A patch that is common says nothing, so the first are taken.
const MAX_COMPARED: usize = 16;
/// A layer may be all that is left of a small level, so the likeliest are chosen from this many.
const MAX_SKETCHED: usize = 4096;
/// Sketches of unrelated levels differ in about 64 bits.
const MAX_DISTANCE: u32 = 40;

/// Shapes to search, numbered in the order in which they were given.
#[derive(Debug, Default)]
pub(crate) struct Index {
    shapes: Vec<Shape>,
    /// Sorted.
    postings: Vec<Posting>,
    /// For each layer that too many shapes have, a sketch for each of its first postings.
    crowds: HashMap<u32, Vec<Sketch>>,
}

#[derive(Clone, Copy, Debug)]
struct Posting {
    hash: u32,
    shape: u32,
    frame: Frame,
    kind: Kind,
}

impl Index {
    pub(crate) fn new(shapes: Vec<Shape>) -> Self {
        let mut postings = Vec::new();
        for (shape, number) in shapes.iter().zip(0..) {
            // One frame is enough here, as a search tries all of its own.
            for alike in shape.landmarks().chunk_by(|a, b| a.hash == b.hash) {
                postings.push(Posting {
                    hash: alike[0].hash,
                    shape: number,
                    frame: alike[0].frame,
                    kind: alike[0].kind,
                });
            }
        }
        postings.sort_unstable_by_key(|posting| (posting.hash, posting.shape));
        let sketches = |crowd: &[Posting]| {
            let sketch = |it: &Posting| Sketch::of(&shapes[it.shape as usize], it.frame);
            (crowd[0].hash, crowd.iter().take(MAX_SKETCHED).map(sketch).collect())
        };
        let groups = postings.chunk_by(|a, b| a.hash == b.hash);
        let crowds = groups.filter(|it| it.len() > MAX_COMPARED && it[0].kind == Kind::Layer);
        Self { crowds: crowds.map(sketches).collect(), shapes, postings }
    }

    pub(crate) fn shapes(&self) -> &[Shape] {
        &self.shapes
    }

    /// Of the shapes with a number below `end`, the one that is the fewest edits from a shape, if
    /// those are few enough.
    pub(crate) fn nearest(&self, shape: &Shape, end: usize) -> Option<(usize, Difference)> {
        let mut best: Option<(usize, Difference)> = None;
        let mut tried = HashSet::new();
        for landmark in shape.landmarks() {
            for posting in self.likeliest(shape, landmark, end) {
                let number = posting.shape as usize;
                let most = match &best {
                    Some((_, best)) if best.edits <= 1 => break,
                    // The earlier of two that are as near is more likely the original.
                    Some((first, best)) => best.edits - usize::from(*first <= number),
                    None => usize::MAX,
                };
                let overlay = landmark.frame.onto(posting.frame);
                if landmark.kind == Kind::Patch && !tried.insert((number, overlay)) {
                    continue;
                }
                if let Some(found) = Difference::within(most, shape, &self.shapes[number], overlay)
                {
                    best = Some((number, found));
                }
            }
        }
        best
    }

    /// The postings for a landmark of a shape that are worth comparing, in order.
    fn likeliest(&self, shape: &Shape, landmark: &Landmark, end: usize) -> Vec<&Posting> {
        let before =
            |bound| self.postings.partition_point(|it| (it.hash, it.shape as usize) < bound);
        let postings = &self.postings[before((landmark.hash, 0))..before((landmark.hash, end))];
        let crowd = self.crowds.get(&landmark.hash).filter(|_| postings.len() > MAX_COMPARED);
        let Some(sketches) = crowd else { return postings.iter().take(MAX_COMPARED).collect() };
        let (own, mut furthest) = (Sketch::of(shape, landmark.frame), MAX_DISTANCE + 1);
        let mut nearest: Vec<(u32, &Posting)> = Vec::new();
        for (&sketch, posting) in sketches.iter().zip(postings) {
            let distance = own.distance(sketch);
            if distance < furthest {
                nearest.insert(nearest.partition_point(|it| it.0 <= distance), (distance, posting));
                nearest.truncate(MAX_COMPARED);
                furthest = nearest.get(MAX_COMPARED - 1).map_or(furthest, |it| it.0);
            }
        }
        nearest.sort_unstable_by_key(|(_, posting)| posting.shape);
        nearest.into_iter().map(|(_, posting)| posting).collect()
    }
}
