//! The report for programs.

use serde::Serialize;
use sokoforge_engine::Move;
use sokoforge_export::Findings;
use sokoforge_playtests::{Board, Bypass, LevelReport, Losses, Sitting};

#[derive(Serialize)]
pub(super) struct Row<'a> {
    level: usize,
    title: Option<&'a str>,
    difficulty: Option<u8>,
    out_of_order: bool,
    testers: Vec<Tester<'a>>,
    losses: Vec<Loss>,
    unsettled: usize,
    bypasses: Vec<Avoided<'a>>,
    missed_tricks: Vec<Avoided<'a>>,
    earlier: Vec<Earlier<'a>>,
}

#[derive(Serialize)]
struct Tester<'a> {
    name: Option<&'a str>,
    file: &'a str,
    solved: bool,
    attempts: Option<u64>,
    undos: Option<u64>,
    seconds: Option<u64>,
    best: Option<Best>,
    comment: Option<&'a str>,
    beat_par: bool,
    changed: bool,
}

#[derive(Serialize)]
struct Best {
    moves: usize,
    pushes: usize,
}

#[derive(Serialize)]
struct Loss {
    push: String,
    testers: usize,
    times: usize,
    moves_after: u64,
    seconds_after: Option<u64>,
}

#[derive(Serialize)]
struct Avoided<'a> {
    name: Option<&'a str>,
    claim: String,
    solution: String,
}

#[derive(Serialize)]
struct Earlier<'a> {
    board: Vec<String>,
    files: Vec<&'a str>,
    losses: Vec<Loss>,
    unsettled: usize,
}

impl<'a> Row<'a> {
    pub(super) fn new(Findings { entry, report, difficulty, losses }: &Findings<'a>) -> Self {
        let testers = |board: &'a Board| {
            board.sittings.iter().map(|sitting| Tester::new(sitting, board, report))
        };
        let present = report.present().and(losses.first());
        let changed = report.boards.iter().zip(losses).filter(|(board, _)| board.is_changed);
        let earlier = changed.map(|(board, losses)| Earlier {
            board: board.level.draft().lines(),
            files: board.sittings.iter().map(|it| it.results.file.as_str()).collect(),
            losses: Loss::all(losses),
            unsettled: losses.unsettled,
        });
        Self {
            level: entry.index() + 1,
            title: entry.title(),
            difficulty: *difficulty,
            out_of_order: report.is_out_of_order,
            testers: report.boards.iter().flat_map(testers).collect(),
            losses: present.map(Loss::all).unwrap_or_default(),
            unsettled: present.map_or(0, |losses| losses.unsettled),
            bypasses: report.bypasses.iter().map(Avoided::new).collect(),
            missed_tricks: report.missed_tricks.iter().map(Avoided::new).collect(),
            earlier: earlier.collect(),
        }
    }
}

impl<'a> Tester<'a> {
    fn new(sitting: &'a Sitting, board: &Board, report: &LevelReport) -> Self {
        let played = sitting.played();
        Self {
            name: sitting.given_name(),
            file: &sitting.results.file,
            solved: played.best.is_some(),
            attempts: played.attempt_count,
            undos: played.undos,
            seconds: played.seconds,
            best: sitting.score().map(|it| Best { moves: it.moves, pushes: it.pushes }),
            comment: played.comment.as_deref(),
            beat_par: report.is_beaten_by(sitting),
            changed: board.is_changed,
        }
    }
}

impl Loss {
    fn all(losses: &Losses) -> Vec<Self> {
        let each = losses.pushes.iter().map(|push| Self {
            push: push.name(),
            testers: push.testers,
            times: push.times,
            moves_after: push.moves_after,
            seconds_after: push.seconds_after,
        });
        each.collect()
    }
}

impl<'a> Avoided<'a> {
    fn new(Bypass { by, claim, solution }: &'a Bypass) -> Self {
        Self { name: by.given_name(), claim: claim.to_string(), solution: Move::spell(solution) }
    }
}
