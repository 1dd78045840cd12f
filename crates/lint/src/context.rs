//! What rules share while they look at one level.

use std::cell::OnceCell;

use sokoforge_engine::{Claim, Defect, Level, Move, Outcome, Replay, Rules, Score, Square, Tile};
use sokoforge_format::{Entry, MoveList, Pack, Requirement, Span, SquareSpans, Syntax};
use sokoforge_solver::{Analysis, Verdict};

use crate::report::MAX_FINDINGS;
use crate::searching::{Question, Reply};
use crate::suppression::Allowances;
use crate::{Diagnostic, Rule, Settings};
use sokoforge_solutions::{Solutions, Traffic};

pub(crate) struct Context<'a> {
    pub(crate) pack: &'a Pack,
    pub(crate) entry: &'a Entry,
    pub(crate) settings: &'a Settings,
    /// The pack's and the level's.
    pub(crate) allowed: [&'a Allowances; 2],
    pub(crate) defects: Vec<Defect>,
    /// The level, if it is playable, has goals, and is sure to have been read as it was meant.
    pub(crate) puzzle: Option<(Level, Analysis)>,
    pub(crate) reply: Reply,
    requirements: Vec<Requirement>,
    replays: OnceCell<Vec<Played>>,
    spans: OnceCell<SquareSpans>,
}

/// What came of a stored move list.
pub(crate) struct Played {
    pub(crate) index: usize,
    pub(crate) outcome: Outcome,
    pub(crate) moves: Vec<Move>,
}

impl<'a> Context<'a> {
    pub(crate) fn new(
        pack: &'a Pack,
        entry: &'a Entry,
        settings: &'a Settings,
        allowed: [&'a Allowances; 2],
    ) -> Self {
        let (replays, spans) = (OnceCell::new(), OnceCell::new());
        let mut context = Self {
            pack,
            entry,
            settings,
            allowed,
            defects: Vec::new(),
            puzzle: None,
            reply: Reply::default(),
            requirements: pack.requirements(entry),
            replays,
            spans,
        };
        // Under unknown rules, only what is wrong under any rules is reported.
        match Level::new(entry.draft().clone(), entry.rules().unwrap_or(Rules::Warehouse)) {
            Ok(level)
                if context.has_sure_shape() && entry.rules().is_ok() && level.goal_count() > 0 =>
            {
                let analysis = Analysis::new(&level);
                context.puzzle = Some((level, analysis));
            }
            Ok(_) => {}
            Err(defects) => context.defects = defects.to_vec(),
        }
        context
    }

    /// A typo may stand for any piece, so counts that are too low prove nothing.
    pub(crate) fn has_sure_counts(&self) -> bool {
        self.entry.board().strays().is_empty()
    }

    /// A tab may stand for any number of squares.
    pub(crate) fn has_sure_shape(&self) -> bool {
        self.entry.board().is_clean()
    }

    pub(crate) fn is_run(&self) -> bool {
        self.pack.syntax() == Syntax::Run
    }

    /// Whether a finding of this rule would be shown.
    pub(crate) fn shows(&self, rule: Rule) -> bool {
        self.settings.severity(rule).is_some()
            && !self.allowed.iter().any(|allowed| allowed.covers(rule))
    }

    pub(crate) fn is_open(&self) -> bool {
        let draft = self.entry.draft();
        match &self.puzzle {
            Some((_, analysis)) => analysis.reaches_edge(),
            None => draft
                .flood(draft.find(Tile::has_player), |tile| tile != Tile::Wall)
                .into_iter()
                .any(|square| draft.is_edge(square)),
        }
    }

    /// The analysis, unless a gap that is reported anyway may be the cause of what it shows.
    pub(crate) fn analysis(&self) -> Option<&Analysis> {
        let (_, analysis) = self.puzzle.as_ref()?;
        if self.is_open() && self.shows(Rule::NotEnclosed) { None } else { Some(analysis) }
    }

    /// Whether a finding that needs no search has already said that the level is lost.
    pub(crate) fn is_known_lost(&self) -> bool {
        let Some(analysis) = self.analysis() else { return false };
        if analysis.has_too_many_stuck() {
            return self.settings.severity(Rule::DeadBox).is_some();
        }
        !analysis.unreachable_goals().is_empty()
            && self.settings.severity(Rule::UnreachableGoal).is_some()
    }

    /// Each forward move list, with its replay.
    pub(crate) fn replays(&self) -> impl Iterator<Item = (&'a MoveList, &Played)> {
        let lists = self.entry.move_lists();
        let replays = self.replays.get_or_init(|| {
            let Some((level, _)) = &self.puzzle else { return Vec::new() };
            let mut replays = Vec::new();
            for (index, list) in lists.iter().enumerate() {
                if let Some(Replay { outcome, moves, .. }) = list.replay(level) {
                    replays.push(Played { index, outcome, moves });
                }
            }
            replays
        });
        replays.iter().map(|played| (&lists[played.index], played))
    }

    /// The replays that end with the level solved.
    pub(crate) fn solving(&self) -> impl Iterator<Item = &Played> {
        self.replays().map(|(_, played)| played).filter(|played| played.outcome == Outcome::Solved)
    }

    /// The lists that claim to solve the level, can be read, and do not solve it.
    pub(crate) fn stale(&self) -> impl Iterator<Item = (&'a MoveList, &Played)> {
        let is_stale = |(list, played): &(&MoveList, &Played)| {
            played.outcome != Outcome::Solved
                && list.is_labelled_solution()
                && list.typo(self.pack.text()).is_none()
        };
        self.replays().filter(is_stale).take(MAX_FINDINGS)
    }

    pub(crate) fn requirements(&self) -> &[Requirement] {
        &self.requirements[..self.requirements.len().min(MAX_FINDINGS)]
    }

    /// The places and the claims of those that can be read, and fit the level.
    pub(crate) fn sound_requirements(&self) -> impl Iterator<Item = (Span, &Claim)> {
        let sound = self
            .requirements()
            .iter()
            .filter(|it| crate::rules::requirement_fault(self, it).is_none());
        sound.filter_map(|it| Some((it.span, it.claim.as_ref().ok()?)))
    }

    /// What the solver could add, if the level is fit for it.
    pub(crate) fn question(&self) -> Option<Question<'_>> {
        let (level, analysis) = self.puzzle.as_ref()?;
        let (solutions, has_hope) = (self.solutions(), !self.is_known_lost());
        let seeks_shortcut = [Rule::ShorterSolution, Rule::UnusedFloor, Rule::IdleBox]
            .into_iter()
            .any(|rule| self.settings.severity(rule).is_some());
        let matters = has_hope && (solutions.best_stored().is_none() || seeks_shortcut);
        let mut stale = Vec::new();
        if has_hope && self.settings.solve != Some(false) && self.shows(Rule::InvalidSolution) {
            stale.extend(self.stale().map(|(_, played)| played.index));
        }
        let is_checked = has_hope && self.settings.solve != Some(false) && self.shows(Rule::Bypass);
        let claims =
            self.sound_requirements().filter(|_| is_checked).map(|(_, claim)| claim).collect();
        Some(Question { entry: self.entry, level, analysis, solutions, matters, stale, claims })
    }

    /// The stored solutions, and the solver's once it has answered.
    pub(crate) fn solutions(&self) -> Solutions {
        let mut solutions = Solutions::default();
        for played in self.solving() {
            solutions.add_stored(played.index, Score::of(&played.moves));
        }
        self.reply.added_to(solutions)
    }

    /// The moves of the working lists that are there as solutions. A saved game may be saved over.
    pub(crate) fn stored_solutions(&self) -> Vec<&[Move]> {
        let lists = self.entry.move_lists();
        let labelled = self.solving().filter(|played| lists[played.index].is_labelled_solution());
        labelled.map(|played| &played.moves[..]).collect()
    }

    pub(crate) fn has_stored_solution(&self) -> bool {
        self.solving().next().is_some()
    }

    /// Where the stored solutions go, and the solver's if it is better than they are.
    pub(crate) fn traffic(&self) -> Option<Traffic> {
        let mut solutions: Vec<&[Move]> = self.solving().map(|played| &played.moves[..]).collect();
        if let Some(Verdict::Solved(found)) = &self.reply.verdict
            && solutions.iter().all(|stored| found.score() < Score::of(stored))
        {
            solutions.push(&found.moves);
        }
        let (level, _) = self.puzzle.as_ref()?;
        if solutions.is_empty() { None } else { Some(Traffic::new(level, &solutions)) }
    }

    /// A finding at the first of some squares.
    pub(crate) fn at_squares(
        &self,
        squares: Vec<Square>,
        message: impl Into<String>,
        help: impl Into<String>,
    ) -> Diagnostic {
        let spans = self.spans.get_or_init(|| self.entry.board().square_spans(self.pack.text()));
        let span = squares
            .first()
            .map_or_else(|| first_row(self.pack, self.entry), |&square| spans.get(square));
        Diagnostic { squares, ..Diagnostic::new(span, message, help) }
    }

    /// A finding about the whole level.
    pub(crate) fn at_board(
        &self,
        message: impl Into<String>,
        help: impl Into<String>,
    ) -> Diagnostic {
        Diagnostic::new(first_row(self.pack, self.entry), message, help)
    }
}

/// Findings about a whole level point at its first row: a pull request shows an alert only if all its
/// lines were changed.
pub(crate) fn first_row(pack: &Pack, entry: &Entry) -> Span {
    let span = entry.board().span();
    let line = pack.text()[span].split(['\n', '\r']).next().unwrap_or_default().trim_end();
    Span::new(span.start + line.len() - line.trim_start().len(), span.start + line.len())
}
