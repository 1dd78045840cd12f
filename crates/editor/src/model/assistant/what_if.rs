//! What the brush, or a piece that is dragged, would do to the level in view on each square.

use sokoforge_assistant::{Effect, Trials, WhatIfTask, with_piece_moved};
use sokoforge_engine::{Direction, Draft, Point, Square, Tile};
use sokoforge_solver::Limits;

use super::asking::Asking;
use super::{Obstacle, Situation, Stage, Stamp};
use crate::model::{Brush, Tool};

/// For all squares together.
const WHAT_IF_NODES: u64 = 5_000_000;

const MAX_TRIALS: usize = 400;
/// Each trial is a copy of the board, so a large one gets fewer, with about this many squares in all.
const MAX_COPIED_SQUARES: usize = 2_000_000;
const MIN_TRIALS: usize = 5;

/// What is tried on each square.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Trial {
    Brush(Brush),
    /// The piece, or else the goal, that is on this square.
    Piece(Square),
}

#[derive(Default)]
pub(crate) struct WhatIf {
    pub(crate) is_on: bool,
    pub(crate) effects: Vec<(Square, Effect)>,
    pub(crate) obstacle: Option<Obstacle>,
    /// Whether the level can be solved as it is.
    pub(crate) is_solvable: bool,
    /// How many squares are being tried.
    pub(crate) trials: usize,
    /// Where the cursor was, if only the squares nearest to it are tried.
    centre: Option<Point>,
    question: Option<(Stamp, Trial)>,
    pub(super) asking: Asking<WhatIfTask>,
}

impl WhatIf {
    pub(crate) fn stage(&self) -> Stage {
        self.asking.stage()
    }

    pub(crate) fn trial(&self) -> Option<Trial> {
        self.question.map(|(_, trial)| trial)
    }

    /// Whether the board has too many squares for all to be tried.
    pub(crate) fn is_partial(&self) -> bool {
        self.centre.is_some()
    }

    pub(crate) fn effect_at(&self, square: Square) -> Option<Effect> {
        self.effects.iter().find(|(tried, _)| *tried == square).map(|&(_, effect)| effect)
    }

    pub(super) fn is_waiting(&self) -> bool {
        self.question.is_some() && self.asking.stage() == Stage::Waiting
    }

    pub(super) fn update(&mut self, situation: &Situation<'_>) {
        let Situation { document, drawing, .. } = *situation;
        let cursor = document.on_board(drawing.cursor);
        let is_held = drawing.tool == Tool::Move
            && !matches!(document.draft().get(cursor), Tile::Floor | Tile::Wall);
        let trial =
            cursor.square().filter(|_| is_held).map_or(Trial::Brush(drawing.brush), Trial::Piece);
        let standing = match situation.is_solvable() {
            _ if !self.is_on || !situation.is_drawing => Ok(None),
            Ok(_) if trial == Trial::Brush(Brush::WideBox) && document.is_classic() => {
                Err(Obstacle::Other("wide boxes need warehouse rules".into()))
            }
            standing => standing,
        };
        let stamp = Stamp::in_view(document).filter(|_| matches!(standing, Ok(Some(_))));
        let question = stamp.map(|stamp| (stamp, trial));
        if question != self.question {
            let Self { is_on, is_solvable, .. } = *self;
            *self = Self { is_on, is_solvable, question, ..Self::default() };
        }
        if let Ok(Some(is_solvable)) = standing {
            self.is_solvable = is_solvable;
        }
        self.obstacle = standing.err();
        if self.centre.is_some_and(|centre| centre != cursor) {
            self.asking = Asking::default();
        }
        if self.is_waiting() && situation.is_at_rest() {
            self.begin(trial, cursor, situation);
        }
        let agenda = situation.checks.agenda();
        if let Some(outcome) = self.asking.news(agenda) {
            self.effects = outcome.found;
        }
    }

    fn begin(&mut self, trial: Trial, cursor: Point, situation: &Situation<'_>) {
        let Some((level, leads)) = situation.question() else { return };
        let board = level.draft();
        let mut squares =
            if let Trial::Brush(brush) = trial { in_play(board, brush) } else { board.inside() };
        let most = (MAX_COPIED_SQUARES / board.tiles().len()).clamp(MIN_TRIALS, MAX_TRIALS);
        let nearness = |&square: &Square| {
            let Point { x, y } = Point::from(square) - cursor;
            (i64::from(x).pow(2) + i64::from(y).pow(2), square)
        };
        self.centre = (squares.len() > most).then_some(cursor);
        if self.is_partial() {
            squares.select_nth_unstable_by_key(most, nearness);
            squares.truncate(most);
        }
        squares.sort_unstable_by_key(nearness);
        let tried = |square| match trial {
            Trial::Brush(brush) => Some((square, brushed(board, brush, square))),
            Trial::Piece(from) => Some((square, with_piece_moved(board, from, square)?)),
        };
        let trials: Vec<_> = squares.into_iter().filter_map(tried).collect();
        (self.trials, self.effects) = (trials.len(), Vec::new());
        let trials = Trials::new(level, situation.intent(), trials);
        self.asking = Asking::new(WhatIfTask::new(trials, leads, Limits::nodes(WHAT_IF_NODES)));
    }
}

/// The floor that is in play and, for a brush that would open them, the walls beside it.
fn in_play(board: &Draft, brush: Brush) -> Vec<Square> {
    let mut squares = board.inside();
    if brush == Brush::Wall {
        return squares;
    }
    let mut walls = Vec::new();
    for &square in &squares {
        let beside = Direction::ALL.into_iter().filter_map(|way| board.neighbour(square, way));
        walls.extend(beside.filter(|&next| board.get(next) == Tile::Wall));
    }
    walls.sort_unstable();
    walls.dedup();
    squares.extend(walls);
    squares
}

/// The board keeps its size, so that the squares keep their names.
fn brushed(board: &Draft, brush: Brush, square: Square) -> Draft {
    let mut trial = board.clone();
    for (point, tile) in brush.strokes(board, &[square.into()]) {
        trial.set(point, tile);
    }
    trial
}
