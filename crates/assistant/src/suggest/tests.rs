use std::cmp::Ordering;
use std::collections::{BTreeSet, HashSet};

use sokoforge_engine::{Draft, Fingerprint, Outcome, Piece, Rules, Tile};
use sokoforge_solver::{Limits, Metric, Monitor, optimise, solve};
use sokoforge_tasks::Task;

use super::edit::is_enclosed;
use super::*;
use crate::{Effect, Trials, WhatIfTask, rate};

const ROOM: &str = "\
#######
#     #
# $#$ #
#@ .. #
#  #  #
#######";
/// Two boxes stand in corners.
const TWICE_STUCK: &str = "\
#######
#$   $#
#     #
#@ .. #
#######";

fn level(diagram: &str) -> Level {
    Level::new(Draft::from_diagram(diagram).expect("a board"), Rules::Classic).expect("a level")
}

fn within(level: &Level, wish: &Wish, options: &Options) -> Result<Suggestions, CannotSuggest> {
    suggest(level, &[], wish, options, &mut |_| ())
}

fn list(level: &Level, wish: &Wish) -> Vec<Suggestion> {
    within(level, wish, &Options::default()).expect("a possible wish").list
}

/// The solver's own answer, or `None` for an unsolvable level.
fn fewest_pushes(level: &Level) -> Option<usize> {
    let options = Options::default();
    let mut improved = |found: &sokoforge_solver::Solution| {
        if found.optimal.is_some() {
            options.monitor.cancel();
        }
    };
    match optimise(&level.start(), &[], Metric::Pushes, &options, &mut improved).verdict {
        Verdict::Solved(solution) => Some(solution.score().pushes),
        Verdict::Unsolvable(_) => None,
        Verdict::Unknown(stop) => panic!("{stop}"),
    }
}

/// A walled room under either rules, now and then with a spare box or a wide one.
fn random_level(random: &mut fastrand::Rng) -> Level {
    let mut draft = Draft::from_diagram(&"#######\n".repeat(6)).expect("a board");
    let mut free: Vec<Square> =
        draft.squares().map(|it| it.0).filter(|&at| !draft.is_edge(at)).collect();
    for &at in &free {
        draft.set(at, Tile::Floor);
    }
    let rules = Rules::ALL[random.usize(..2)];
    let mut pieces = vec![Piece::Player, Piece::Box];
    if rules == Rules::Warehouse && random.bool() {
        let halves = [Square::new(2, 2), Square::new(3, 2)];
        draft.set(halves[0], Tile::LeftHalf);
        draft.set(halves[1], Tile::RightHalf);
        free.retain(|at| !halves.contains(at));
    } else {
        pieces.extend(vec![Piece::Box; 1 + random.usize(..4) / 3]);
    }
    random.shuffle(&mut free);
    for at in free.drain(..3) {
        draft.set(at, Tile::Wall);
    }
    // Most boxes along a wall would be lost at once.
    free.sort_by_key(|at| !((2..5).contains(&at.x) && (2..4).contains(&at.y)));
    for (&at, piece) in free.iter().zip(pieces.into_iter().rev()) {
        draft.set(at, Tile::with(Some(piece), false));
    }
    random.shuffle(&mut free);
    for &at in &free[..2] {
        draft.set(at, Tile::with(draft.get(at).piece(), true));
    }
    Level::new(draft, rules).expect("a level")
}

/// How many walls, goals, boxes and players are elsewhere, from the two boards alone.
fn differences(old: &Level, new: &Suggestion) -> [usize; 4] {
    let now = |at: Square| new.level.draft().get(Point::from(at) - new.corner);
    let gone = |is_it: &dyn Fn(Tile) -> bool| {
        old.draft().find(is_it).filter(|&at| !is_it(now(at))).count()
    };
    let moved = |is_it: &dyn Fn(Tile) -> bool| {
        assert_eq!(old.draft().count(is_it), new.level.draft().count(is_it));
        gone(is_it)
    };
    let is_wall = |tile| tile == Tile::Wall;
    [
        gone(&is_wall) + gone(&|tile| !is_wall(tile)),
        moved(&Tile::is_goal),
        moved(&|it| it.piece() == Some(Piece::Box))
            + moved(&|it| it.piece() == Some(Piece::LeftHalf)),
        moved(&Tile::has_player),
    ]
}

/// Checks what holds for every suggestion, and returns its fewest pushes.
fn check_edit(old: &Level, wish: &Wish, suggestion: &Suggestion) -> Option<usize> {
    let (new, Locks { walls, goals, boxes, player, squares, .. }) =
        (&suggestion.level, &wish.locks);
    let context = format!("{:?}{wish:?}\n{suggestion:?}", old.draft());
    let (painted, corner) = old.draft().painted(&suggestion.strokes).expect("a small board");
    assert_eq!(
        (painted, corner - suggestion.corner),
        new.draft().painted(&[]).expect("a small board"),
        "{context}"
    );
    let counts = differences(old, suggestion);
    // An edit of the outline changes several walls.
    let edits = counts[0].min(1) + counts[1..].iter().sum::<usize>();
    assert!((1..=wish.edits).contains(&edits), "{context}");
    for (count, is_locked) in counts.into_iter().zip([walls, goals, boxes, player]) {
        assert!(count == 0 || !is_locked, "{context}");
    }
    assert!(suggestion.changes().all(|at| !squares.contains(&at)), "{context}");
    assert!(is_enclosed(new), "{context}");
    let fewest = fewest_pushes(new);
    match &suggestion.verdict {
        Verdict::Solved(solution) => {
            let replay = new.start().replay(solution.moves.iter().map(|it| it.direction));
            assert_eq!((replay.outcome, &replay.moves), (Outcome::Solved, &solution.moves));
            assert!(
                solution.optimal.is_none() || fewest == Some(solution.score().pushes),
                "{context}"
            );
        }
        Verdict::Unsolvable(_) => assert_eq!(fewest, None, "{context}"),
        Verdict::Unknown(_) => panic!("{context}"),
    }
    fewest
}

#[test]
fn suggestions_keep_to_the_wish_and_their_claims_hold() {
    let (mut random, mut seen) = (fastrand::Rng::with_seed(1), HashSet::new());
    for _ in 0..100 {
        let old = random_level(&mut random);
        let before = fewest_pushes(&old);
        let aim = before.map_or(Aim::Solvable, |_| [Aim::Harder, Aim::Easier][random.usize(..2)]);
        let [walls, goals, boxes] = [(); 3].map(|()| random.u8(..4) == 0);
        let squares = (0..3).map(|_| Square::new(random.u16(1..6), random.u16(1..5))).collect();
        let locks = Locks { walls, goals, boxes, player: random.bool(), solution: false, squares };
        let wish =
            Wish { aim: Some(aim), edits: random.usize(1..=3), count: 4, locks, ..Wish::default() };
        let found = match within(&old, &wish, &Options::default().with_node_limit(60_000)) {
            Err(CannotSuggest::AllLocked) => continue,
            result => result.expect("a possible wish").list,
        };
        assert!(found.len() <= wish.count);
        let puzzles: HashSet<_> = found.iter().map(|it| Fingerprint::of(&it.level)).collect();
        assert_eq!(puzzles.len(), found.len());
        // An estimate may depend on the solution that it is made from.
        let difficulty = |level| {
            let rating = rate(level, &[], &Options::default()).rating?;
            rating.is_exact.then_some(rating.difficulty)
        };
        let difficulty_before = difficulty(&old);
        for suggestion in &found {
            let after = check_edit(&old, &wish, suggestion);
            let rating = difficulty(&suggestion.level);
            let is_rated = suggestion.difficulty.and(rating).is_some();
            assert!(!is_rated || suggestion.difficulty == rating, "{suggestion:?}");
            let is_rated = is_rated && difficulty_before.is_some();
            let holds = match aim {
                Aim::Solvable | Aim::Idea | Aim::Smaller => after.is_some(),
                Aim::Harder => after.is_some() && (!is_rated || rating > difficulty_before),
                Aim::Easier => after > Some(1) && (!is_rated || rating < difficulty_before),
            };
            assert!(holds, "{:?}{aim}: {suggestion:?}", old.draft());
            seen.insert((aim, old.rules(), old.spare_boxes() > 0));
        }
    }
    assert!(seen.len() >= 10, "the levels are too alike: {seen:?}");
}

#[test]
fn every_single_edit_has_the_solvers_verdict() {
    let (mut random, wish) =
        (fastrand::Rng::with_seed(2), Wish { lists_all: true, ..Wish::default() });
    for _ in 0..12 {
        let old = random_level(&mut random);
        let all = list(&old, &wish);
        assert_eq!(all.iter().map(|it| &it.level).collect::<HashSet<_>>().len(), all.len());
        for suggestion in &all {
            check_edit(&old, &wish, suggestion);
        }
    }
}

#[test]
fn no_single_edit_is_left_out() {
    let all = list(&level(ROOM), &Wish { lists_all: true, ..Wish::default() });
    // Of the 18 squares inside, 15 have no piece, 16 no goal, and 13 neither. Two walls stand there.
    assert_eq!(all.len(), 3 * 15 + 2 * 16 + 13 + 2);
    let wide = Draft::from_diagram("#######\n#@[] .#\n#######").expect("a board");
    let wide = Level::new(wide, Rules::Warehouse).expect("a level");
    let locks = Locks { walls: true, goals: true, player: true, ..Locks::default() };
    let moved = list(&wide, &Wish { lists_all: true, locks, ..Wish::default() });
    let rows: BTreeSet<_> =
        moved.iter().map(|it| it.level.draft().to_string()[8..15].to_owned()).collect();
    assert_eq!(rows, ["#@ [].#".into(), "#@  [}#".into()].into());
}

#[test]
fn a_repair_takes_as_many_edits_as_it_must_and_no_more() {
    // The spare box keeps the second level from having a table.
    for diagram in [TWICE_STUCK.into(), TWICE_STUCK.replace("#@ .. #", "#@ ..$#")] {
        let old = level(&diagram);
        let locks = Locks { goals: true, walls: true, ..Locks::default() };
        let none =
            within(&old, &Wish { locks: locks.clone(), ..Wish::default() }, &Options::default());
        assert_eq!(none, Ok(Suggestions { aim: Aim::Solvable, list: vec![], stop: None }));
        let repairs = list(&old, &Wish { edits: 3, locks, ..Wish::default() });
        assert_eq!(differences(&old, &repairs[0]), [0, 0, 2, 0]);
    }
}

#[test]
fn one_piece_does_not_fill_the_list() {
    let old = level("########\n#$     #\n#      #\n#      #\n#   .  #\n#@     #\n########");
    let repairs = list(&old, &Wish::default());
    assert_eq!(repairs.iter().filter(|it| it.description.starts_with("Move the box")).count(), 2);
}

#[test]
fn impossible_wishes_are_refused() {
    let refusal = |diagram: &str, wish| within(&level(diagram), &wish, &Options::default()).err();
    let aiming = |aim| Wish { aim: Some(aim), ..Wish::default() };
    let locks = Locks { walls: true, goals: true, boxes: true, player: true, ..Locks::default() };
    let huge = format!("@$.{}", format!("{}\n", " ".repeat(200)).repeat(200));
    assert_eq!(
        refusal(ROOM, Wish { edits: 0, ..Wish::default() }),
        Some(CannotSuggest::NothingAsked)
    );
    assert_eq!(refusal(ROOM, Wish { locks, ..Wish::default() }), Some(CannotSuggest::AllLocked));
    assert_eq!(refusal(ROOM, aiming(Aim::Solvable)), Some(CannotSuggest::AlreadySolvable));
    assert_eq!(refusal(TWICE_STUCK, aiming(Aim::Easier)), Some(CannotSuggest::Unsolvable));
    assert_eq!(refusal("@$ ", Wish::default()), Some(CannotSuggest::NoGoal));
    assert_eq!(refusal(&huge, Wish::default()), Some(CannotSuggest::TooLarge));
}

#[test]
fn a_node_limit_gives_one_result_and_says_that_it_was_reached() {
    let (old, wish) = (level(ROOM), Wish { edits: 3, ..Wish::default() });
    let run = |nodes| within(&old, &wish, &Options::default().with_node_limit(nodes));
    let short = run(5000).expect("a possible wish");
    assert_eq!((short.stop, short.list.is_empty()), (Some(Stop::Nodes), false));
    assert_eq!(run(5000), Ok(short));
    assert_eq!(run(1), Err(CannotSuggest::Undecided(Stop::Nodes)));
}

#[test]
fn edits_that_were_not_tried_are_unknown() {
    let (old, wish) = (level(ROOM), Wish { lists_all: true, ..Wish::default() });
    let short =
        within(&old, &wish, &Options::default().with_node_limit(300)).expect("a possible wish");
    assert_eq!((short.stop, short.list.len()), (Some(Stop::Nodes), list(&old, &wish).len()));
    assert!(short.list.iter().any(|it| it.verdict == Verdict::Unknown(Stop::Nodes)));
    for suggestion in short.list.iter().filter(|it| matches!(it.verdict, Verdict::Unsolvable(_))) {
        let verdict = solve(&suggestion.level.start(), &Options::default()).verdict;
        assert!(matches!(verdict, Verdict::Unsolvable(_)));
    }
}

#[test]
fn a_task_reports_as_it_goes_and_keeps_that_when_it_is_cancelled() {
    let wish = Wish { edits: 3, ..Wish::default() };
    let task = SuggestTask::new(Wished(level(ROOM), wish), vec![], Limits::default());
    let (monitor, mut outcomes) = (Monitor::default(), Vec::new());
    task.run(None, &monitor, &mut |outcome| {
        monitor.cancel();
        outcomes.push(outcome);
    });
    let (first, last) = (&outcomes[0], &outcomes[outcomes.len() - 1]);
    assert!(!task.is_answered_by(first) && task.is_answered_by(last));
    let (first, last) = (first.found.clone().expect("a list"), last.found.clone().expect("a list"));
    assert_eq!((first.list.len(), last.stop), (1, Some(Stop::Cancelled)));
    assert_eq!(first.list, last.list);
}

/// Each square as a wall, or as floor if it is one.
fn wall_trials(level: &Level) -> Vec<(Square, Draft)> {
    let toggled = |(at, tile)| {
        let mut draft = level.draft().clone();
        draft.set(at, if tile == Tile::Wall { Tile::Floor } else { Tile::Wall });
        (at, draft)
    };
    level.draft().squares().map(toggled).collect()
}

#[test]
fn effects_agree_with_the_solver() {
    let (mut random, mut seen) = (fastrand::Rng::with_seed(3), HashSet::new());
    for _ in 0..40 {
        let old = random_level(&mut random);
        // Its estimates depend on the solutions that they are made from.
        if old.draft().count(Tile::has_half) > 0 {
            continue;
        }
        let (before, trials) = (fewest_pushes(&old), wall_trials(&old));
        let expected = |(at, draft): &(Square, Draft)| {
            let new = Level::new(draft.clone(), old.rules()).ok().filter(is_enclosed);
            let effect = match (before, new.as_ref().map(fewest_pushes)) {
                (_, None) | (Some(_), Some(None)) => Effect::Breaks,
                (None, Some(Some(_))) => Effect::Repairs,
                (Some(_), _) => {
                    let points = |level| {
                        rate(level, &[], &Options::default()).rating.expect("a rating").difficulty
                    };
                    let (before, after) = (points(&old), points(new.as_ref().expect("a level")));
                    match after.cmp(&before) {
                        Ordering::Less => Effect::Easier(before - after),
                        Ordering::Equal => Effect::Same,
                        Ordering::Greater => Effect::Harder(after - before),
                    }
                }
                _ => Effect::Same,
            };
            (*at, effect)
        };
        let expected: Vec<_> = trials.iter().map(expected).collect();
        let task = WhatIfTask::new(
            Trials::new(old.clone(), Intent::default(), trials),
            vec![],
            Limits::default(),
        );
        assert_eq!(task.complete(&Monitor::default()).found, expected, "{:?}", old.draft());
        seen.extend(expected.iter().map(|it| std::mem::discriminant(&it.1)));
    }
    assert_eq!(seen.len(), 5);
}

#[test]
fn effects_beyond_the_budget_are_unknown_and_a_larger_one_asks_again() {
    let old = level(ROOM);
    let trials = Trials::new(old.clone(), Intent::default(), wall_trials(&old));
    let task = |nodes| WhatIfTask::new(trials.clone(), vec![], Limits::nodes(nodes));
    let outcome = task(1).complete(&Monitor::default());
    assert_eq!(outcome.found.len(), old.draft().tiles().len());
    assert!(outcome.found.iter().all(|it| it.1 == Effect::Unknown));
    assert!(task(1).is_answered_by(&outcome) && !task(100).is_answered_by(&outcome));
}

const LEAVE_HOME: &str = "########\n#   #  #\n# $ *  #\n#@  #  #\n##    .#\n #######";

fn wish_with(old: &Level, claim: &str) -> Wish {
    let Verdict::Solved(found) = solve(&old.start(), &Options::default()).verdict else { panic!() };
    let requirements = vec![claim.parse().expect("a claim")];
    let intent = Intent { requirements, solution: Some(found.moves), is_intended: false };
    Wish { intent, ..Wish::default() }
}

fn holds(wish: &Wish, it: &Suggestion) -> bool {
    let claim = wish.intent.requirements[0].moved(Point::default() - it.corner).expect("a claim");
    sokoforge_ideas::check(&it.level, &claim, &[], &Options::default())
        == sokoforge_ideas::Ruling::Holds
}

#[test]
fn a_bypass_is_closed_and_no_aim_opens_it_again() {
    let open = level(LEAVE_HOME);
    let wish = wish_with(&open, "box leaves E3");
    let found = within(&open, &wish, &Options::default()).expect("a possible wish");
    assert_eq!((found.aim, &found.list[0].description[..16]), (Aim::Idea, "Add a wall at E5"));
    assert!(found.list.iter().all(|it| holds(&wish, it)));

    let closed = &found.list[0].level;
    for (aim, solution) in
        [Aim::Harder, Aim::Easier, Aim::Smaller].into_iter().zip([false, false, true])
    {
        let locks = Locks { solution, ..Locks::default() };
        let wish = Wish { aim: Some(aim), locks, ..wish_with(closed, "box leaves E3") };
        let (found, own) =
            (list(closed, &wish), wish.intent.solution.as_ref().expect("a solution"));
        assert!(!found.is_empty() && found.iter().all(|it| holds(&wish, it)), "{aim}");
        assert!(!solution || found.iter().all(|it| it.level.start().solved_by(own).is_some()));
    }
    let again = Wish { aim: Some(Aim::Idea), ..wish_with(closed, "box leaves E3") };
    assert_eq!(within(closed, &again, &Options::default()), Err(CannotSuggest::NoBypass));
}

#[test]
fn no_floor_of_the_smallest_level_can_go() {
    let old = level(ROOM);
    let smallest = &list(&old, &Wish { aim: Some(Aim::Smaller), ..Wish::default() })[0].level;
    assert!(is_enclosed(smallest) && smallest.draft().inside().len() < old.draft().inside().len());
    for square in
        smallest.draft().inside().into_iter().filter(|&it| smallest.draft().get(it) == Tile::Floor)
    {
        let mut walled = smallest.draft().clone();
        walled.set(square, Tile::Wall);
        assert_eq!(
            fewest_pushes(&Level::new(walled, Rules::Classic).expect("a level")),
            None,
            "{square}"
        );
    }
}

#[test]
fn floor_is_laid_beyond_the_board_on_any_side() {
    let locks = Locks { goals: true, boxes: true, player: true, ..Locks::default() };
    let cramped = level("#####\n#$ .#\n# @ #\n#####");
    for symmetry in sokoforge_engine::Symmetry::ALL {
        let old = Level::new(symmetry.draft(cramped.draft()).expect("no wide box"), Rules::Classic)
            .expect("a level");
        let wish = Wish { locks: locks.clone(), ..Wish::default() };
        let repairs = list(&old, &wish);
        assert!(
            repairs.len() == 1 && repairs[0].description.starts_with("Lay floor"),
            "{repairs:?}"
        );
        assert_eq!(check_edit(&old, &wish, &repairs[0]), Some(2));
    }
}
