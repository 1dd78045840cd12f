//! All rulings are held to a search over the engine's moves that prunes nothing.

use std::collections::{HashSet, VecDeque};

use fastrand::Rng;
use sokoforge_engine::{
    Claim, Direction, Draft, Event, Level, Move, Point, Position, Rules, Square, Symmetry, Tile,
};
use sokoforge_solver::{Meter, Options, Verdict};

use crate::checking::Check;
use crate::search::{Puzzle, Room};
use crate::*;

const LEAVE_HOME: &str = "########\n#   #  #\n# $ *  #\n#@  #  #\n##    .#\n #######";

fn level(diagram: &str) -> Level {
    Level::new(Draft::from_diagram(diagram).unwrap(), Rules::Classic).unwrap()
}

fn played(level: &Level, letters: &str) -> Vec<Move> {
    level.start().replay(letters.chars().filter_map(Direction::from_letter)).moves
}

/// A solution from a position in which the events do not all happen, with the fewest moves.
fn brute_force(start: &Position, events: &[Event]) -> Option<Vec<Move>> {
    let mut queue = VecDeque::from([(start.clone(), 0, Vec::new())]);
    let mut seen = HashSet::new();
    while let Some((position, stage, moves)) = queue.pop_front() {
        for way in Direction::ALL {
            let mut next = position.clone();
            let Some(made) = next.step(way) else { continue };
            let left: Vec<Square> = next.pushed_from().filter(|_| made.pushes).collect();
            let before = position.draft();
            let happens = events.get(stage).is_some_and(|event| match *event {
                Event::BoxLeaves(square) => left.contains(&square),
                Event::BoxEnters(square) => {
                    left.iter().any(|&it| Point::from(it).step(way) == square.into())
                }
                Event::Push(square, own) => own == way && left.contains(&square),
                Event::PlayerEnters(square) => next.player() == square,
                Event::ChainPush => {
                    left.iter().map(|&it| if before.get(it).has_half() { 1 } else { 2 }).sum::<u8>()
                        > 2
                }
            });
            let (stage, moves) = (stage + usize::from(happens), [&moves[..], &[made]].concat());
            if stage == events.len().max(1) {
            } else if next.is_solved() {
                return Some(moves);
            } else if seen.insert((next.arrangement(), stage)) {
                queue.push_back((next, stage, moves));
            }
        }
    }
    None
}

/// A solvable room, with a solution. Some have chains, a wide box, a spare box or boxes on goals.
fn seeded(rng: &mut Rng) -> (Level, Vec<Move>) {
    loop {
        let mut draft = Draft::blank(5, 4).unwrap();
        let mut squares: Vec<Square> = draft.squares().map(|(square, _)| square).collect();
        rng.shuffle(&mut squares);
        let rules = if rng.usize(..3) == 0 { Rules::Warehouse } else { Rules::Classic };
        let third = [Tile::Box, Tile::BoxOnGoal, Tile::BoxOnGoal, Tile::Floor][rng.usize(..4)];
        let tiles = [
            Tile::Box,
            Tile::Box,
            Tile::Goal,
            Tile::Goal,
            third,
            Tile::Wall,
            Tile::Wall,
            Tile::Player,
        ];
        for (&square, tile) in squares.iter().zip(tiles) {
            draft.set(square, tile);
        }
        let right = Square::new(squares[0].x + 1, squares[0].y);
        if rules == Rules::Warehouse && rng.bool() && right.x < 5 && draft.get(right) == Tile::Floor
        {
            draft.set(squares[0], Tile::from_symbol('[').unwrap());
            draft.set(right, Tile::from_symbol(']').unwrap());
        }
        let level = Level::new(draft, rules).unwrap();
        if let Verdict::Solved(found) =
            sokoforge_solver::solve(&level.start(), &Options::default()).verdict
        {
            return (level, found.moves);
        }
    }
}

/// Up to three events that a solution has, in its order.
fn claim_met_by(level: &Level, moves: &[Move], rng: &mut Rng) -> Claim {
    let deeds = level.deeds(moves);
    let mut chosen = rng.choose_multiple(0..deeds.len(), rng.clone().usize(1..=3));
    chosen.sort_unstable();
    let event = |index: usize| {
        let deed = &deeds[index];
        match (rng.choice(&deed.left).copied(), rng.usize(..5)) {
            (Some(_), 0) if deed.boxes > 1 => Event::ChainPush,
            (Some(left), 1) => Event::BoxLeaves(left),
            (Some(left), 2) => {
                Event::BoxEnters(Point::from(left).step(deed.direction).square().unwrap())
            }
            (Some(left), 3) => Event::Push(left, deed.direction),
            _ => Event::PlayerEnters(deed.player),
        }
    };
    Claim::Events(chosen.into_iter().map(event).collect())
}

#[track_caller]
fn assert_right(ruling: &Ruling, holds: bool, level: &Level, claim: &Claim) {
    match ruling.bypass() {
        Some(moves) => {
            assert_eq!(level.start().solved_by(moves).as_deref(), Some(moves));
            assert!(!holds && !claim.is_met_by(level, moves), "{claim} in {level:?}");
        }
        None => assert!(holds && *ruling == Ruling::Holds, "{claim} in {level:?}: {ruling:?}"),
    }
}

#[test]
fn every_way_of_ruling_agrees_with_brute_force_also_on_a_turned_level() {
    let (mut rng, options, mut settled) = (Rng::with_seed(1), Options::default(), [0; 5]);
    for _ in 0..400 {
        let (level, solution) = seeded(&mut rng);
        let claim = claim_met_by(&level, &solution, &mut rng);
        let holds = brute_force(&level.start(), claim.events()).is_none();
        assert_right(&check(&level, &claim, &[], &options), holds, &level, &claim);

        let room = Room::new(&level).unwrap();
        let mut puzzle = Puzzle::avoiding(&room, claim.events()).unwrap();
        let mut one = Check::new(&level, &room, &claim, vec![solution], Meter::new(&options));
        let rulings = [
            one.by_other_walks(&mut puzzle),
            one.by_few_boxes(&mut puzzle, 10_000),
            detours::around_each_event(&mut one, 10_000),
            detours::with_a_wall(&mut one, 10_000),
            one.by_search(&mut puzzle, 1_000_000),
        ];
        for (ruling, count) in rulings.iter().zip(&mut settled) {
            *count += ruling.iter().inspect(|it| assert_right(it, holds, &level, &claim)).count();
        }

        let turn = *rng.choice(&Symmetry::ALL).unwrap();
        let Ok(image) = turn.draft(level.draft()) else { continue };
        let place = |square: Square| turn.point(square.into(), 5, 4).square();
        let claim: Claim = claim.spelt(place, |way| turn.direction(way)).parse().unwrap();
        let level = Level::new(image, level.rules()).unwrap();
        assert_right(&check(&level, &claim, &[], &options), holds, &level, &claim);
    }
    assert!(settled.iter().all(|&count| count >= 10) && settled[4] == 400, "{settled:?}");
}

#[test]
fn forced_events_traps_and_needed_floor_agree_with_brute_force() {
    let (mut rng, mut counts) = (Rng::with_seed(2), [0; 3]);
    for _ in 0..60 {
        let (level, solution) = seeded(&mut rng);
        let brief = Brief {
            level: level.clone(),
            requirements: Vec::new(),
            intended: Some(solution),
            is_whole: true,
        };
        let found = analyse(&brief, &[], &Options::default(), &mut |_| ());
        assert!(found.is_complete);
        for event in &found.forced {
            assert_eq!(
                brute_force(&level.start(), event.claim.events()),
                None,
                "{event:?} in {level:?}"
            );
        }
        for trap in &found.traps {
            let [before, after] = [1, 0].map(|less| {
                level
                    .start()
                    .replay(trap.moves[..trap.moves.len() - less].iter().map(|it| it.direction))
                    .end
            });
            assert!(brute_force(&before, &[]).is_some() && brute_force(&after, &[]).is_none());
            assert_eq!(after.player(), trap.square);
        }
        let floor: Vec<_> =
            found.roles.iter().filter(|(it, _)| level.draft().get(*it) == Tile::Floor).collect();
        for (square, role) in &floor {
            let mut draft = level.draft().clone();
            draft.set(*square, Tile::Wall);
            let start = Level::new(draft, level.rules()).unwrap().start();
            assert_eq!(
                brute_force(&start, &[]).is_none(),
                *role == Role::Needed,
                "{square} in {level:?}"
            );
        }
        counts = [
            counts[0] + found.forced.len(),
            counts[1] + found.traps.len(),
            counts[2] + floor.len(),
        ];
    }
    assert!(counts.iter().all(|&count| count > 20), "{counts:?}");
}

#[test]
fn a_way_round_the_trick_is_shown_though_it_has_as_many_pushes_and_a_wall_closes_it() {
    let analysed = |diagram: &str| {
        let level = level(diagram);
        let intended = Some(played(&level, "rruRRurDDlullulldRR").into_iter().collect());
        analyse(
            &Brief { level, requirements: Vec::new(), intended, is_whole: true },
            &[],
            &Options::default(),
            &mut |_| (),
        )
    };
    let (event, ruling) = analysed(LEAVE_HOME).intended.remove(0);
    assert_eq!(event.as_avoided(ruling.bypass().unwrap()), "The box on E3 need not move.");
    let closed = analysed(&LEAVE_HOME.replace("##    .#", "##  # .#"));
    assert_eq!(closed.forced[0].as_forced(), "The box on E3 must leave its goal.");
    assert!(closed.roles.contains(&(Square::new(4, 4), Role::Needed)));
}

#[test]
fn a_count_of_pushes_holds_up_to_the_fewest() {
    let level = level(LEAVE_HOME);
    let rule = |count| check(&level, &Claim::Pushes(count), &[], &Options::default());
    assert!(rule(6) == Ruling::Holds && rule(7).bypass().is_some());
}

#[test]
fn a_limit_gives_no_ruling() {
    let (level, claim) =
        (level(&LEAVE_HOME.replace("##    .#", "##  # .#")), "box leaves F3 then box enters E3");
    let ruling =
        check(&level, &claim.parse().unwrap(), &[], &Options::default().with_node_limit(1));
    assert!(matches!(ruling, Ruling::Unknown(_)), "{ruling:?}");
}

#[test]
fn a_mended_solution_gets_its_trick_back() {
    let (old, new) = (level(LEAVE_HOME), level(&LEAVE_HOME.replace("#   #  #", "# # #  #")));
    let stale = played(&old, "rruRRurDDlullulldRR");
    let claim: Claim = "box leaves E3".parse().unwrap();
    let Ruling::Bypassed(mended) = check(&old, &claim, &[], &Options::default()) else { panic!() };
    assert!(new.start().solved_by(&stale).is_none());
    assert!(claim.is_met_by(&new, &with_key_events(&new, &stale, mended)));
}
