//! The positions that both ends have visited, in one table, so that one look finds a repeat or a meeting.

use crate::bitboard::{Bits, EstimateId, Grid, Index, Layout, Place, Step};
use crate::board::{Board, Heading};
use crate::rules::{self, BoxMove};

pub(super) type NodeId = u32;

pub(super) struct Node<const N: usize> {
    pub(super) occupied: Bits<N>,
    pub(super) region: Bits<N>,
    /// A root is its own parent.
    pub(super) parent: NodeId,
    pub(super) step: Step,
    pub(super) estimate: EstimateId,
    pub(super) heading: Heading,
    /// Whether a dead pattern was found in it after its children were queued.
    pub(super) is_dead: bool,
}

pub(super) struct Tree<const N: usize> {
    pub(super) nodes: Vec<Node<N>>,
    /// For each node, in a level with wide boxes.
    lefts: Option<Vec<Bits<N>>>,
    pub(super) index: Index,
}

impl<const N: usize> Tree<N> {
    pub(super) fn new(start: &Layout<N>) -> Self {
        let lefts = (!start.lefts.is_empty()).then(Vec::new);
        Self { nodes: Vec::new(), lefts, index: Index::new() }
    }

    pub(super) fn bytes(&self) -> usize {
        let lefts = self.lefts.as_deref().map_or(0, size_of_val);
        size_of_val(&self.nodes[..]) + lefts + self.index.bytes()
    }

    #[inline(always)]
    pub(super) fn node(&self, id: NodeId) -> &Node<N> {
        &self.nodes[id as usize]
    }

    #[inline(always)]
    pub(super) fn layout(&self, id: NodeId) -> Layout<N> {
        let lefts = self.lefts.as_ref().map_or(Bits::NONE, |lefts| lefts[id as usize]);
        Layout { occupied: self.node(id).occupied, lefts }
    }

    /// `hash` is that of the occupied places.
    #[inline(always)]
    pub(super) fn find(&self, hash: u64, layout: &Layout<N>, player: Place) -> Option<NodeId> {
        self.index.find(hash, |id| {
            let Node { occupied, region, .. } = self.node(id);
            *occupied == layout.occupied
                && region.has(player)
                && self.lefts.as_ref().is_none_or(|lefts| lefts[id as usize] == layout.lefts)
        })
    }

    #[inline(always)]
    pub(super) fn add(
        &mut self,
        hash: u64,
        (layout, region): (&Layout<N>, Bits<N>),
        heading: Heading,
        link: Option<(NodeId, Step)>,
    ) -> NodeId {
        let id = self.nodes.len() as NodeId;
        let ((parent, step), occupied) = (link.unwrap_or((id, Step::default())), layout.occupied);
        let (estimate, is_dead) = (0, false);
        self.nodes.push(Node { occupied, region, parent, step, estimate, heading, is_dead });
        if let Some(lefts) = &mut self.lefts {
            lefts.push(layout.lefts);
        }
        self.index.insert(hash, id);
        id
    }

    /// `None` for a root.
    pub(super) fn parent(&self, id: NodeId) -> Option<NodeId> {
        Some(self.node(id).parent).filter(|&parent| parent != id)
    }

    /// The pushes between its root and a node, or the child after a further step, in the order of play.
    pub(super) fn path(
        &self,
        (board, grid): (&Board, &Grid<N>),
        id: NodeId,
        further: Option<Step>,
    ) -> Vec<BoxMove> {
        let trail = std::iter::successors(Some(id), |&id| self.parent(id));
        let steps = trail.filter(|&id| self.parent(id).is_some()).map(|id| self.node(id).step);
        let moves =
            further.into_iter().chain(steps).map(|step| grid.box_move(step.from(), step.way()));
        rules::in_order_of_play(board, moves.collect(), self.node(id).heading)
    }
}
