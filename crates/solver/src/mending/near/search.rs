//! A search along the old solution, by pushes from the start or by pulls from the end.
//!
//! ```text
//! old   o---o---o---o---o---o---o---o      A visit is a position at a stage of the old solution.
//! new   o---o       x   o---o---o---o      From each, the search runs on along the legs, with any
//!            \         /                   boxes astray, and puts them back as soon as it can.
//!             o---o---o                    All other moves wait on the agenda.
//! ```

use hashbrown::HashSet;

use super::agenda::{Action, Agenda, Expansion, Scope};
use super::gaps::live_cells;
use super::moves::{Lister, Visit};
use super::script::Script;
use crate::board::transpositions::{NodeId, TranspositionTable};
use crate::board::walk::Walk;
use crate::board::{Cell, CellSet, Heading, Puzzle, WALL, opposite};
use crate::deadlocks::chain_bound::ChainBound;
use crate::deadlocks::freeze::Freeze;
use crate::guesses::{GaveUp, Pruner};
use crate::limits::Meter;
use crate::mending::tuning;
use crate::rules::macro_moves::MacroMove;
use crate::rules::warehouse::Chain;
use crate::rules::{self, BoxMove};
use crate::searches::Progress;
use crate::tuning::cost;
use crate::verdict::Stop;

pub(super) struct NearSearch<'a> {
    puzzle: &'a Puzzle<'a>,
    heading: Heading,
    lister: Lister<'a>,
    agenda: Agenda,
    /// The expansions that keep to the old solution from the last visit, the best last.
    onward: Vec<Expansion>,
    roots: Vec<Cell>,
    table: TranspositionTable,
    /// How each position of the table was first reached.
    links: Vec<Link>,
    /// Positions, with the stages that they were visited at.
    visited: HashSet<(NodeId, u32)>,
    /// The position that is nearest to the end of the old solution, after its shortfall.
    furthest: Option<(u32, NodeId)>,
    guard: Guard,
    walk: Walk,
    boxes: CellSet,
}

#[derive(Clone, Copy)]
struct Link {
    parent: Option<NodeId>,
    macro_move: MacroMove,
    is_lost: bool,
}

/// What tells that a position is lost.
enum Guard {
    Pushes { freeze: Freeze, pruner: Box<Pruner> },
    Pulls,
    Chains { bound: ChainBound, chain: Chain },
}

/// Where a search has come to.
pub(super) enum Step {
    Paused,
    GaveUp,
    /// The far end, by a last move from a position.
    Arrived(NodeId, MacroMove),
    /// A position of its own that the other search has too.
    Met(NodeId, NodeId),
}

impl<'a> NearSearch<'a> {
    pub(super) fn new(
        puzzle: &'a Puzzle<'a>,
        script: &Script,
        heading: Heading,
        meter: &mut Meter<'_>,
    ) -> Result<Self, Stop> {
        let board = puzzle.board;
        meter.spend(tuning::setting_up(board.len(), script.len()))?;
        let live = match heading {
            Heading::Push if board.spare > 0 => board.all_cells() - &*board.only(WALL),
            Heading::Push => board.live.clone(),
            Heading::Pull => live_cells(board, heading, &puzzle.boxes),
        };
        let guard = match heading {
            _ if board.has_chains => {
                Guard::Chains { bound: ChainBound::new(board, meter)?, chain: Chain::default() }
            }
            Heading::Push => Guard::Pushes {
                freeze: Freeze::default(),
                pruner: Box::new(Pruner::new(board, &board.live)),
            },
            Heading::Pull => Guard::Pulls,
        };
        let course = script.course(puzzle, heading);
        Ok(Self {
            puzzle,
            heading,
            agenda: Agenda::new(course.len()),
            lister: Lister::new(puzzle, heading, course, live),
            onward: Vec::new(),
            roots: puzzle.root_players(heading),
            table: TranspositionTable::new(board),
            links: Vec::new(),
            visited: HashSet::new(),
            furthest: None,
            guard,
            walk: Walk::new(board),
            boxes: puzzle.boxes.clone(),
        })
    }

    pub(super) fn bytes(&self) -> usize {
        let guard = match &self.guard {
            Guard::Pushes { pruner, .. } => pruner.bytes(self.puzzle.board),
            Guard::Pulls => 0,
            Guard::Chains { bound, .. } => bound.bytes(),
        };
        let positions = self.links.len() * size_of::<Link>() + self.visited.len() * 21;
        guard + positions + self.table.bytes() + self.agenda.bytes() + self.lister.bytes()
    }

    /// Whether it is in the middle of a run along the old solution.
    pub(super) fn is_running(&self) -> bool {
        !self.onward.is_empty() || !self.roots.is_empty()
    }

    pub(super) fn step(
        &mut self,
        other: Option<&Self>,
        meter: &mut Meter<'_>,
    ) -> Result<Step, Stop> {
        if self.onward.is_empty()
            && let Some(player) = self.roots.pop()
        {
            self.boxes.copy_from(self.puzzle.root_boxes(self.heading));
            let link = Link { parent: None, macro_move: MacroMove::default(), is_lost: false };
            let node = self.insert(link, player, true, meter)?;
            return self.visit(node, 0, 0, meter).map(|()| Step::Paused);
        }
        let Some(expansion) = self.onward.pop().or_else(|| self.agenda.take()) else {
            return Ok(Step::GaveUp);
        };
        let Expansion { node, stage, detour, .. } = expansion;
        match expansion.action {
            Action::Move(macro_move) => return self.try_move(expansion, macro_move, other, meter),
            Action::Skip => self.visit(node, stage, detour, meter)?,
            Action::List(scope) => {
                let visit = look_up(&self.table, node, stage, detour);
                self.lister.list_moves(visit, scope, meter)?;
                self.agenda.extend(self.lister.expansions.drain(..));
            }
        }
        Ok(Step::Paused)
    }

    fn try_move(
        &mut self,
        expansion: Expansion,
        macro_move: MacroMove,
        other: Option<&Self>,
        meter: &mut Meter<'_>,
    ) -> Result<Step, Stop> {
        let (board, player) = (self.puzzle.board, macro_move.player(self.puzzle.board));
        meter.spend(cost::MACRO_MOVE + cost::transposition(board.words()))?;
        self.boxes.copy_from(self.table.boxes(expansion.node));
        if !self.make(macro_move) {
            return Ok(Step::Paused);
        }
        if self.heading == Heading::Push && board.is_covered(&self.boxes) {
            return Ok(Step::Arrived(expansion.node, macro_move));
        }
        let link = Link { parent: Some(expansion.node), macro_move, is_lost: false };
        let node = match self.table.find(&self.boxes, player) {
            Some(node) => node,
            None => self.insert(link, player, expansion.detour == 0, meter)?,
        };
        if let Some(theirs) = other.and_then(|other| other.table.find(&self.boxes, player)) {
            return Ok(Step::Met(node, theirs));
        }
        self.visit(node, expansion.stage, expansion.detour, meter)?;
        Ok(Step::Paused)
    }

    /// Returns whether the position may still be alive.
    fn make(&mut self, macro_move: MacroMove) -> bool {
        let board = self.puzzle.board;
        match &mut self.guard {
            Guard::Chains { bound, chain } => {
                chain.push(board, &mut self.boxes, single_push(macro_move))
                    && bound.of(board, &self.boxes).is_some()
            }
            Guard::Pushes { freeze, .. } => {
                macro_move.apply(&mut self.boxes);
                !freeze.is_deadlock(board, &board.live, &self.boxes, macro_move.to)
            }
            Guard::Pulls => {
                macro_move.apply(&mut self.boxes);
                true
            }
        }
    }

    /// A position on the old solution is trusted, and spared the guesses.
    fn insert(
        &mut self,
        mut link: Link,
        player: Cell,
        is_trusted: bool,
        meter: &mut Meter<'_>,
    ) -> Result<NodeId, Stop> {
        let board = self.puzzle.board;
        meter.spend(cost::position(board.len()))?;
        self.walk.explore(board, board.occupied(&self.boxes), player);
        if !is_trusted && let Guard::Pushes { pruner, .. } = &mut self.guard {
            meter.spend(cost::GUESSES)?;
            link.is_lost = pruner.movable(board, &self.boxes, &self.walk.region, meter)?.is_none();
        }
        self.links.push(link);
        Ok(self.table.insert(&self.boxes, &self.walk.region))
    }

    /// Goes on from a position at a stage, unless that was done before.
    fn visit(
        &mut self,
        node: NodeId,
        stage: u32,
        detour: u32,
        meter: &mut Meter<'_>,
    ) -> Result<(), Stop> {
        if self.links[node as usize].is_lost || !self.visited.insert((node, stage)) {
            return Ok(());
        }
        let (visit, course) = (look_up(&self.table, node, stage, detour), &self.lister.course);
        let boxes = self.puzzle.board.occupied(visit.boxes);
        let difference = boxes.differences(course.wanted(visit.stage)).count() as u32;
        self.agenda.reach(visit.stage, difference);
        let shortfall = (course.len() as u32 - stage) + difference * tuning::LEGS_PER_DIFFERENCE;
        if self.furthest.is_none_or(|(least, _)| shortfall < least) {
            self.furthest = Some((shortfall, node));
        }

        let skip = self.lister.list_rests(visit, meter)?;
        self.agenda.extend(self.onward.drain(..).chain(self.lister.expansions.drain(..)));
        self.lister.list_moves(visit, Scope::Onward, meter)?;
        self.onward.extend(self.lister.expansions.drain(..).chain(skip));
        self.onward.sort_unstable_by(|a, b| b.cmp(a));
        Ok(())
    }

    /// The pushes to the position that has got furthest along the old solution, less some legs, and
    /// that position as a start. `None` if that leaves no push.
    pub(super) fn late_start(&mut self, legs_back: usize) -> Option<(Vec<BoxMove>, Puzzle<'a>)> {
        let parent = |&node: &NodeId| self.links[node as usize].parent;
        let node = std::iter::successors(Some(self.furthest?.1), parent).nth(legs_back)?;
        parent(&node)?;
        let (board, boxes) = (self.puzzle.board, self.table.boxes(node).to_owned());
        let player = self.links[node as usize].macro_move.player(board);
        Some((self.path(node, None)?, Puzzle { board, boxes, player, starts_covered: false }))
    }

    /// The pushes between this search's root and a position, with one more move, in the order of play.
    fn path(&mut self, mut node: NodeId, last: Option<MacroMove>) -> Option<Vec<BoxMove>> {
        let mut moves = Vec::new();
        if let Some(macro_move) = last {
            moves.extend(self.box_moves(node, macro_move)?.iter().rev());
        }
        while let Link { parent: Some(parent), macro_move, .. } = self.links[node as usize] {
            moves.extend(self.box_moves(parent, macro_move)?.iter().rev());
            node = parent;
        }
        Some(rules::in_order_of_play(self.puzzle.board, moves, self.heading))
    }

    fn box_moves(&mut self, node: NodeId, macro_move: MacroMove) -> Option<Vec<BoxMove>> {
        if self.puzzle.board.has_chains {
            return Some(vec![single_push(macro_move)]);
        }
        let player = self.table.region(node).cells().next()?;
        self.lister.box_moves(self.table.boxes(node), player, macro_move)
    }

    /// What a step amounts to.
    pub(super) fn conclude(&mut self, step: Step, other: Option<&mut Self>) -> Progress<GaveUp> {
        let (own, rest) = match step {
            Step::Paused => return Progress::Paused,
            Step::GaveUp => (None, None),
            Step::Arrived(node, last) => (self.path(node, Some(last)), Some(Vec::new())),
            Step::Met(own, theirs) => {
                (self.path(own, None), other.and_then(|other| other.path(theirs, None)))
            }
        };
        match own.zip(rest) {
            Some((own, rest)) => Progress::joined(self.heading, own, rest),
            None => Progress::Exhausted(GaveUp),
        }
    }
}

fn look_up(table: &TranspositionTable, node: NodeId, stage: u32, detour: u32) -> Visit<'_> {
    let (boxes, region) = (table.boxes(node), table.region(node));
    Visit { node, boxes, region, stage: stage as usize, detour }
}

fn single_push(macro_move: MacroMove) -> BoxMove {
    BoxMove::new(macro_move.from, opposite(macro_move.side.into()))
}
