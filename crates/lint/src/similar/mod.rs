//! Finding the level that another is a few edits from.
//!
//! Comparing every pair would cost the square of their number. So each [`Shape`] has landmarks that a
//! few edits are unlikely to destroy all of, and that are the same in any orientation. A landmark
//! that two levels share says how to lay one on the other, and only then are squares compared.

mod difference;
mod frame;
mod landmarks;
mod shape;

use hashbrown::HashSet;

pub(crate) use self::difference::Difference;
use self::frame::Frame;
use self::landmarks::{Kind, Landmark};
pub(crate) use self::shape::Shape;

/// How many levels with one landmark are tried, which keeps a search from growing with the index.
/// A layer may be all that is left of a small level. A patch that is common says nothing.
const MAX_WITH_LAYER: usize = 4096;
const MAX_WITH_PATCH: usize = 16;

/// Shapes to search, numbered in the order in which they were given.
#[derive(Debug, Default)]
pub(crate) struct Index {
    shapes: Vec<Shape>,
    /// Sorted.
    postings: Vec<Posting>,
}

#[derive(Clone, Copy, Debug)]
struct Posting {
    hash: u32,
    shape: u32,
    frame: Frame,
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
                });
            }
        }
        postings.sort_unstable_by_key(|posting| (posting.hash, posting.shape));
        Self { shapes, postings }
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
            for posting in self.with(landmark).take_while(|it| (it.shape as usize) < end) {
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

    fn with(&self, landmark: &Landmark) -> impl Iterator<Item = &Posting> {
        let first = self.postings.partition_point(|posting| posting.hash < landmark.hash);
        let most = if landmark.kind == Kind::Layer { MAX_WITH_LAYER } else { MAX_WITH_PATCH };
        self.postings[first..].iter().take(most).take_while(|it| it.hash == landmark.hash)
    }
}
