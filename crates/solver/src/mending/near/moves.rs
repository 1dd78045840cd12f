//! The moves from a visit, ranked by how near they keep to the old solution.

use super::agenda::{Action, Expansion, Scope};
use super::deviation::Deviation;
use super::script::Course;
use crate::board::transpositions::NodeId;
use crate::board::{Board, Cell, CellSet, Cells, Heading, Puzzle, WALL, opposite};
use crate::limits::Meter;
use crate::mending::tuning::{self, rank};
use crate::rules::macro_moves::{MacroMove, Routes};
use crate::rules::warehouse::Chain;
use crate::rules::{self, BoxMove, Candidate};
use crate::tuning::cost;
use crate::verdict::Stop;

/// A position at a stage of the old solution.
#[derive(Clone, Copy)]
pub(super) struct Visit<'a> {
    pub(super) node: NodeId,
    pub(super) boxes: &'a Cells,
    pub(super) region: &'a Cells,
    pub(super) stage: usize,
    /// How far the way here has left the old solution.
    pub(super) detour: u32,
}

pub(super) struct Lister<'a> {
    board: &'a Board,
    heading: Heading,
    pub(super) course: Course,
    /// What was listed last.
    pub(super) expansions: Vec<Expansion>,
    live: CellSet,
    routes: Routes,
    deviation: Deviation<'a>,
    boxes: CellSet,
    chain: Chain,
    candidates: Vec<Candidate>,
}

impl Visit<'_> {
    fn expansion(self, action: Action, stage: usize, deviation: u32, detour: u32) -> Expansion {
        let detour = self.detour + detour;
        Expansion { rank: deviation + detour, node: self.node, action, stage: stage as u32, detour }
    }
}

impl<'a> Lister<'a> {
    pub(super) fn new(
        puzzle: &Puzzle<'a>,
        heading: Heading,
        course: Course,
        live: CellSet,
    ) -> Self {
        let board = puzzle.board;
        Self {
            board,
            heading,
            course,
            expansions: Vec::new(),
            live,
            routes: Routes::new(board),
            deviation: Deviation::new(board, heading),
            boxes: puzzle.boxes.clone(),
            chain: Chain::default(),
            candidates: Vec::new(),
        }
    }

    pub(super) fn bytes(&self) -> usize {
        self.course.bytes() + self.deviation.bytes() + self.board.len() * 80
    }

    pub(super) fn box_moves(
        &mut self,
        boxes: &Cells,
        player: Cell,
        macro_move: MacroMove,
    ) -> Option<Vec<BoxMove>> {
        self.routes.box_moves(self.board, self.heading, boxes, player, macro_move, &self.live)
    }

    /// Lists what can be done from a new visit without a move. Returns the skip, if it adds nothing to
    /// the difference, as when the leg's box is gone.
    pub(super) fn list_rests(
        &mut self,
        visit: Visit<'_>,
        meter: &mut Meter<'_>,
    ) -> Result<Option<Expansion>, Stop> {
        let (stage, boxes) = (visit.stage, self.board.occupied(visit.boxes));
        let deviation = self.deviation.measure(boxes, &self.course, stage, meter)?;
        let listing =
            |scope| visit.expansion(Action::List(scope), stage, deviation + rank::LISTING, 0);
        self.expansions.push(listing(Scope::Strays));
        if !self.board.has_chains {
            self.expansions.push(listing(Scope::Others));
        }
        if stage + 1 == self.course.len() {
            return Ok(None);
        }
        let difference = self.deviation.difference();
        let deviation = self.deviation.measure(boxes, &self.course, stage + 1, meter)?;
        if self.deviation.difference() <= difference || self.course.leg(stage).is_none() {
            return Ok(Some(visit.expansion(Action::Skip, stage + 1, deviation, 0)));
        }
        self.expansions.push(visit.expansion(Action::Skip, stage + 1, deviation, rank::SKIP));
        Ok(None)
    }

    pub(super) fn list_moves(
        &mut self,
        visit: Visit<'_>,
        scope: Scope,
        meter: &mut Meter<'_>,
    ) -> Result<(), Stop> {
        if self.board.has_chains {
            return self.list_pushes(visit, scope, meter);
        }
        let (board, stage) = (self.board, visit.stage);
        let leg_box = self.course.leg(stage).map(|leg| leg.from);
        let mut trouble = Vec::new();
        if scope == Scope::Others {
            let differences = visit.boxes.differences(self.course.wanted(stage));
            trouble.extend(differences.take(tuning::MEASURED_HOLES));
            trouble.extend(self.course.route(stage).iter().filter(|&&cell| cell != WALL));
        }
        self.routes.survey(visit.boxes);
        for from in visit.boxes.cells() {
            let is_other = self.course.wanted(stage).has(from) && leg_box != Some(from);
            if is_other != (scope == Scope::Others)
                || !self.routes.explore(board, self.heading, from, visit.region, &self.live)
            {
                continue;
            }
            meter.spend(cost::macro_moves(self.routes.waypoints.len()))?;
            let steps = trouble.iter().map(|&cell| board.manhattan(from, cell)).min().unwrap_or(0);
            let aloofness = u32::from(steps).min(rank::MOST_REMOTENESS) * rank::REMOTENESS;
            let listed = self.expansions.len();
            self.boxes.copy_from(visit.boxes);
            self.boxes.remove(from);
            for next in stage..=stage + usize::from(leg_box.is_some()) {
                self.deviation.measure(&self.boxes, &self.course, next, meter)?;
                self.list_routes(visit, scope, next, aloofness);
            }
            meter.spend((self.expansions.len() - listed) as u64 / tuning::EXPANSIONS_PER_NODE)?;
        }
        Ok(())
    }

    /// The moves of the box that was explored last, which lead to the stage `next`. A move takes the
    /// leg's place if it has the same box or the same end.
    fn list_routes(&mut self, visit: Visit<'_>, scope: Scope, next: usize, aloofness: u32) {
        let Some((first, waypoints)) = self.routes.waypoints.split_first() else { return };
        let (leg, from, goes_on) = (self.course.leg(visit.stage), first.cell, next > visit.stage);
        let begins_leg = leg.is_some_and(|leg| leg.from == from);
        for waypoint in waypoints {
            let to = waypoint.cell;
            let ends_leg = leg.is_some_and(|leg| leg.to == to);
            let belongs = if goes_on { begins_leg || ends_leg } else { !ends_leg };
            let is_onward = scope != Scope::Others
                && self.course.wanted(next).has(to)
                && (to != from || ends_leg)
                && (goes_on || !begins_leg);
            if !belongs || is_onward != (scope == Scope::Onward) {
                continue;
            }
            let pieces = (waypoint.more_pieces - first.more_pieces).max(0) as u32;
            let detour = match leg {
                Some(leg) if begins_leg && ends_leg => {
                    u32::from(waypoint.sides >> leg.side & 1 == 0)
                }
                _ if is_onward => rank::RETURN,
                _ => {
                    let length = waypoint.length / rank::PUSHES_PER_POINT;
                    rank::MOVE + length + aloofness + pieces * rank::PIECE
                }
            };
            let action = Action::Move(MacroMove { from, to, side: waypoint.side });
            let deviation = self.deviation.with_box(to, &self.course);
            self.expansions.push(visit.expansion(action, next, deviation, detour));
        }
    }

    /// Under warehouse rules every move is one push, and all but the leg count as those of strays.
    fn list_pushes(
        &mut self,
        visit: Visit<'_>,
        scope: Scope,
        meter: &mut Meter<'_>,
    ) -> Result<(), Stop> {
        let (board, leg) = (self.board, self.course.leg(visit.stage));
        rules::generate(board, visit.boxes, visit.region, Heading::Push, &mut self.candidates);
        for &Candidate { box_move, to, .. } in &self.candidates {
            let side = opposite(box_move.way()) as u8;
            let macro_move = MacroMove { from: box_move.from(), to, side };
            let is_leg = leg == Some(macro_move);
            if is_leg != (scope == Scope::Onward) {
                continue;
            }
            self.boxes.copy_from(visit.boxes);
            if self.chain.push(board, &mut self.boxes, box_move) {
                let (next, boxes) =
                    (visit.stage + usize::from(is_leg), board.occupied(&self.boxes));
                let deviation = self.deviation.measure(boxes, &self.course, next, meter)?;
                let detour = if is_leg { 0 } else { rank::PUSH };
                self.expansions.push(visit.expansion(
                    Action::Move(macro_move),
                    next,
                    deviation,
                    detour,
                ));
            }
        }
        meter.spend(1 + self.candidates.len() as u64 / tuning::EXPANSIONS_PER_NODE)
    }
}
