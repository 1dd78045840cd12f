//! Mending gives the verdict of the solver, and finds what is near by itself.
#![allow(clippy::unwrap_used)]

use std::time::Duration;

use fastrand::Rng;
use sokoforge_engine::{
    Direction, Draft, Level, Move, Outcome, Piece, Point, PullGame, Rules, Score, Square, Tile,
};
use sokoforge_solver::{Options, Solution, Stop, Verdict, mend, solve};

fn level(diagram: &str, rules: Rules) -> Level {
    Level::new(Draft::from_diagram(diagram).unwrap(), rules).unwrap()
}

fn moves(letters: &str) -> Vec<Move> {
    let step = |letter: char| Move {
        direction: Direction::from_letter(letter).unwrap(),
        pushes: letter.is_uppercase(),
    };
    letters.chars().map(step).collect()
}

fn solution(level: &Level, verdict: Verdict) -> Solution {
    let Verdict::Solved(solution) = verdict else { panic!("{verdict}\n{}", level.draft()) };
    let replay = level.start().replay(solution.moves.iter().map(|step| step.direction));
    assert_eq!((replay.outcome, &replay.moves), (Outcome::Solved, &solution.moves));
    solution
}

fn pick(draft: &Draft, rng: &mut Rng, test: impl Fn(Tile) -> bool) -> Option<Square> {
    rng.choice(draft.find(test).collect::<Vec<_>>())
}

fn set_piece(draft: &mut Draft, square: Square, piece: Option<Piece>) {
    draft.set(square, Tile::with(piece, draft.get(square).is_goal()));
}

fn set_goal(draft: &mut Draft, square: Square, is_goal: bool) {
    draft.set(square, Tile::with(draft.get(square).piece(), is_goal));
}

/// A room whose boxes were pulled off their goals, and moves that take them back.
fn scrambled(side: usize, boxes: usize, rng: &mut Rng) -> Option<(Draft, Vec<Move>)> {
    let mut draft = Draft::blank(side, side).ok()?;
    for (tile, count) in [(Tile::Wall, side * side / 8), (Tile::BoxOnGoal, boxes)] {
        for _ in 0..count {
            draft.set(pick(&draft, rng, |tile| tile == Tile::Floor)?, tile);
        }
    }
    let mut game = PullGame::new(&draft)?;
    for _ in 0..boxes * 40 {
        game.step(rng.choice(Direction::ALL)?, rng.u8(..4) > 0);
    }
    let level = Level::new(game.board().clone(), Rules::Classic).ok()?;
    let replay = level.start().replay(game.solution().iter().map(|step| step.direction));
    (replay.outcome == Outcome::Solved).then(|| (game.board().clone(), replay.moves))
}

const EDITS: usize = 13;

fn edit(kind: usize, draft: &mut Draft, stale: &mut Vec<Move>, rng: &mut Rng) -> Option<()> {
    let free = pick(draft, rng, |tile| tile == Tile::Floor)?;
    let goal = pick(draft, rng, Tile::is_goal)?;
    let narrow = pick(draft, rng, |tile| tile.piece() == Some(Piece::Box));
    match kind {
        0 => draft.set(free, Tile::Wall),
        1 => draft.set(pick(draft, rng, |tile| tile == Tile::Wall)?, Tile::Floor),
        2 => {
            set_piece(draft, narrow?, None);
            draft.set(free, Tile::Box);
        }
        3 => {
            set_goal(draft, goal, false);
            draft.set(free, Tile::Goal);
        }
        4 => {
            set_piece(draft, pick(draft, rng, Tile::has_player)?, None);
            draft.set(free, Tile::Player);
        }
        5 => {
            draft.set(free, Tile::Box);
            draft.set(pick(draft, rng, |tile| tile == Tile::Floor)?, Tile::Goal);
        }
        6 => {
            set_piece(draft, narrow?, None);
            set_goal(draft, goal, false);
        }
        7 => draft.set(free, Tile::Box),
        8 => {
            let corner = Point::new(rng.i32(-2..0), rng.i32(-2..0));
            let far = Point::new(draft.width().into(), draft.height().into());
            *draft = draft.painted(&[(corner, Tile::Wall), (far, Tile::Wall)]).ok()?.0;
        }
        9 => stale.truncate(rng.usize(..=stale.len())),
        10 => stale.extend(garbage(30, rng)),
        11 => stale.iter_mut().for_each(|step| step.pushes = false),
        _ => stale.iter_mut().for_each(|step| step.pushes = rng.bool()),
    }
    Some(())
}

fn garbage(steps: usize, rng: &mut Rng) -> Vec<Move> {
    let step = |_| Move { direction: Direction::ALL[rng.usize(..4)], pushes: rng.bool() };
    (0..steps).map(step).collect()
}

fn works(level: &Level, moves: &[Move]) -> bool {
    level.start().replay(moves.iter().map(|made| made.direction)).outcome == Outcome::Solved
}

#[test]
fn the_verdict_is_that_of_the_solver() {
    let (rng, options) = (&mut Rng::with_seed(16), Options::default().with_node_limit(30_000));
    for (rules, is_wide) in
        [(Rules::Classic, false), (Rules::Warehouse, false), (Rules::Warehouse, true)]
    {
        let (mut solvable, mut unsolvable, mut mended) = (0, 0, 0);
        let mut case = |kind: usize| {
            let (draft, _) = scrambled(if is_wide { 4 } else { 5 }, rng.usize(1..4), rng)?;
            let mut draft = if is_wide { draft.widened().ok()? } else { draft };
            let old = solve(&Level::new(draft.clone(), rules).ok()?.start(), &options).verdict;
            let Verdict::Solved(Solution { moves: mut stale, .. }) = old else { return None };
            edit(kind, &mut draft, &mut stale, rng)?;
            for _ in 0..rng.usize(..3) {
                edit(rng.usize(..EDITS), &mut draft, &mut stale, rng)?;
            }
            Some((Level::new(draft, rules).ok()?, stale))
        };
        for (level, stale) in (0..EDITS * 120).filter_map(|number| case(number % EDITS)) {
            let verdict = || mend(&level.start(), &stale, &Options::default()).verdict;
            match solve(&level.start(), &options).verdict {
                Verdict::Solved(_) if works(&level, &stale) => {
                    assert!(!solution(&level, verdict()).is_mended);
                }
                Verdict::Solved(_) => {
                    solvable += 1;
                    mended += usize::from(solution(&level, verdict()).is_mended);
                }
                Verdict::Unsolvable(_) => {
                    unsolvable += 1;
                    assert!(matches!(verdict(), Verdict::Unsolvable(_)), "{}", level.draft());
                }
                Verdict::Unknown(_) => {}
            }
        }
        assert!(solvable > 100 && unsolvable > 30, "{rules:?}: {solvable} and {unsolvable}");
        assert!(mended * 3 > solvable * 2, "{rules:?}: {mended} of {solvable}");
    }
}

/// Four bays in a row, each of which takes two pushes.
const BAYS: &str = "\
@-----------------
-$-.-$-.-$-.-$-.--
------------------
------------------";
const THROUGH_THE_BAYS: &str = "dRRurrdRRurrdRRurrdRR";

/// A column, a row and a symbol.
type Stroke = (u16, u16, char);

fn bays(strokes: &[Stroke], rules: Rules) -> Level {
    let mut draft = Draft::from_diagram(&BAYS.replace('-', " ")).unwrap();
    for &(x, y, symbol) in strokes {
        draft.set(Square::new(x, y), Tile::from_symbol(symbol).unwrap());
    }
    Level::new(draft, rules).unwrap()
}

#[test]
fn plain_edits_are_mended_with_the_fewest_pushes() {
    let cases: [(&[Stroke], usize); 8] = [
        (&[(3, 0, '#')], 8),
        (&[(6, 1, '#')], 10),
        (&[(5, 1, ' '), (5, 2, '$')], 9),
        (&[(11, 1, ' '), (11, 2, '.')], 9),
        (&[(0, 0, ' '), (17, 3, '@')], 8),
        (&[(15, 2, '$'), (17, 2, '.')], 10),
        (&[(5, 1, ' '), (7, 1, ' ')], 6),
        (&[(2, 0, '$')], 8),
    ];
    for (strokes, pushes) in cases {
        for rules in [Rules::Classic, Rules::Warehouse] {
            for letters in [THROUGH_THE_BAYS.to_owned(), THROUGH_THE_BAYS.to_lowercase()] {
                let level = bays(strokes, rules);
                let report = mend(&level.start(), &moves(&letters), &Options::default());
                let found = solution(&level, report.verdict);
                let outcome = (found.is_mended, found.score().pushes);
                let is_stale = !works(&level, &moves(&letters));
                assert_eq!(outcome, (is_stale, pushes), "{strokes:?} {rules:?} {letters}");
            }
        }
    }
}

#[test]
fn the_old_pushes_are_kept_on_a_board_that_has_grown_and_lost_its_player() {
    let (rng, mut tried) = (&mut Rng::with_seed(5), 0);
    while tried < 20 {
        let Some((mut draft, mut stale)) = scrambled(12, 12, rng) else { continue };
        let (start, old) = (pick(&draft, rng, Tile::has_player).unwrap(), Score::of(&stale));
        let is_free = |square: &Square| draft.get(*square) == Tile::Floor;
        let mut beside = Direction::ALL.into_iter().filter_map(|way| draft.neighbour(start, way));
        let Some(beside) = beside.find(is_free) else { continue };
        set_piece(&mut draft, start, None);
        draft.set(beside, Tile::Player);
        edit(8, &mut draft, &mut stale, rng).unwrap();
        let level = Level::new(draft, Rules::Classic).unwrap();
        let report = mend(&level.start(), &stale, &Options::default().with_node_limit(3_000));
        let found = solution(&level, report.verdict);
        assert!(found.is_mended && found.score().pushes <= old.pushes, "{}", level.draft());
        tried += 1;
    }
}

/// In an open room, steps without case fit anywhere, and fit best where they miss the new wall.
#[test]
fn a_new_wall_does_not_outvote_the_start() {
    let mut draft = Draft::blank(40, 40).unwrap();
    for (x, y, tile) in
        [(0, 1, Tile::Player), (1, 1, Tile::Box), (20, 1, Tile::Wall), (35, 1, Tile::Goal)]
    {
        draft.set(Square::new(x, y), tile);
    }
    let level = Level::new(draft, Rules::Classic).unwrap();
    let report = mend(&level.start(), &moves(&"r".repeat(34)), &Options::default());
    assert!(solution(&level, report.verdict).is_mended);
}

#[test]
fn moves_that_still_solve_come_back_as_they_are() {
    let (level, roundabout) = (bays(&[], Rules::Classic), format!("rl{THROUGH_THE_BAYS}ud"));
    let report = mend(&level.start(), &moves(&roundabout.to_lowercase()), &Options::default());
    let found = solution(&level, report.verdict);
    assert_eq!((Move::spell(&found.moves), found.is_mended), (roundabout, false));
}

#[test]
fn without_old_moves_the_solver_finds_the_solution() {
    let level = bays(&[], Rules::Classic);
    let report = mend(&level.start(), &[], &Options::default());
    assert_eq!(report, solve(&level.start(), &Options::default()));
    assert!(!solution(&level, report.verdict).is_mended);
}

#[test]
fn nonsense_of_any_length_costs_little() {
    let (level, rng) = (bays(&[(6, 1, '#')], Rules::Classic), &mut Rng::with_seed(2));
    for stale in [garbage(1_000_000, rng), moves(&"rL".repeat(500_000)), moves(&"R".repeat(9_999))]
    {
        let report = mend(&level.start(), &stale, &Options::default().with_node_limit(20_000));
        solution(&level, report.verdict);
    }
}

#[test]
fn a_small_lost_level_is_proved_for_little_more_than_the_solver_spends() {
    let (lost, options) = (level("@$$  \n  .. ", Rules::Classic), Options::default());
    let report = mend(&lost.start(), &moves("drUrD"), &options);
    assert!(matches!(report.verdict, Verdict::Unsolvable(_)));
    let lost = level("#######\n#@$ $.#\n### # #\n  #.###\n  ###", Rules::Classic);
    let (report, alone) =
        (mend(&lost.start(), &moves("RRR"), &options), solve(&lost.start(), &options));
    assert_eq!(report.verdict, alone.verdict);
    assert!(matches!(report.verdict, Verdict::Unsolvable(_)) && report.nodes < alone.nodes + 300);
}

#[test]
fn limits_hold_and_a_node_limit_gives_one_result() {
    let rng = &mut Rng::with_seed(9);
    let (draft, mut stale) =
        std::iter::repeat_with(|| scrambled(14, 30, rng)).flatten().next().unwrap();
    stale.truncate(stale.len() / 2);
    let start = Level::new(draft, Rules::Classic).unwrap().start();
    for nodes in [0, 50, 500, 5_000, 20_000] {
        let options = Options::default().with_node_limit(nodes);
        let report = mend(&start, &stale, &options);
        assert!(report.nodes <= nodes && !matches!(report.verdict, Verdict::Unsolvable(_)));
        assert_eq!(report, mend(&start, &stale, &options));
    }
    let cancelled = Options::default();
    cancelled.monitor.cancel();
    for (options, stop) in [
        (cancelled, Stop::Cancelled),
        (Options::default().with_time_limit(Duration::ZERO), Stop::Time),
        (Options::default().with_memory_limit(1_000), Stop::Memory),
    ] {
        assert_eq!(mend(&start, &stale, &options).verdict, Verdict::Unknown(stop));
    }
}

#[test]
fn no_detour_is_made_to_keep_an_old_push() {
    let draft = Draft::from_diagram("     \n@ $ .\n     ").unwrap();
    let level = Level::new(draft, Rules::Classic).unwrap();
    let report = mend(&level.start(), &moves("RRRR"), &Options::default());
    assert_eq!(Move::spell(&solution(&level, report.verdict).moves), "rRR");
}
