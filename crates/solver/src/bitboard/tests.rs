//! The moves on bitboards and their cuts, checked against the engine and a search that prunes nothing.

use std::collections::HashSet;

use fastrand::Rng;
use sokoforge_engine::{Direction, Draft, Level, PullGame, Rules, Square, Tile};

use super::*;
use crate::board::Cell;
use crate::board::regions::Regions;
use crate::deadlocks::lower_bound::LowerBound;
use crate::limits::Options;
use crate::solve::prepare;
use crate::solve::tests::soundness::least;
use crate::verdict::Metric;

/// Whether following every child from one end leads to the other. Each position is searched for a dead
/// pattern, so that a wrong one would show.
pub(crate) fn reaches_other_end(puzzle: &Puzzle<'_>, heading: Heading) -> Option<bool> {
    fits(puzzle).then_some(())?;
    let (grid, options) = (Grid::<2>::new(puzzle.board), Options::default());
    let leg = Leg::whole(puzzle, &grid);
    let mut all = moves(puzzle.board, &grid, &leg, &mut Meter::new(&options)).unwrap();
    let moves = all.get_mut(heading as usize)?;
    let roots = leg.roots(&grid, heading).into_iter();
    let mut pending: Vec<_> = roots.map(|(layout, player)| (layout, player, None)).collect();
    let (mut seen, mut children) = (HashSet::new(), Vec::new());
    while let Some((layout, player, link)) = pending.pop() {
        let region = grid.flood(Bits::only(player), grid.floor - layout.occupied);
        let is_end = match heading {
            Heading::Push => leg.targets.is_within(&layout.occupied),
            Heading::Pull => layout == leg.start && region.has(leg.player),
        };
        if is_end && link.is_some() {
            return Some(true);
        }
        let visit = Visit { layout, player, region };
        let arrival = link.as_ref().map(|(parent, estimate, step)| Arrival {
            parent,
            estimate: *estimate,
            step: *step,
        });
        if !seen.insert([layout.occupied, layout.lefts, region].map(|set| *set.words()))
            || !moves.examine(&visit, arrival)
            || (!puzzle.starts_covered && moves.learn(&visit, grid.floor).is_some())
        {
            continue;
        }
        let (estimate, _) = moves.list(&visit, &mut children);
        for Child { step, layout: child, .. } in children.drain(..) {
            assert!(moves.make(&layout, step) == child);
            let player = grid.player_after(heading, step.from(), step.way());
            pending.push((child, player, Some((layout, estimate, step))));
        }
    }
    assert!(moves.is_complete());
    Some(false)
}

/// A room with boxes pulled off their goals, and then more walls.
fn pulled(
    random: &mut Rng,
    (width, height): (usize, usize),
    boxes: usize,
    walls: [usize; 2],
) -> Option<Level> {
    let mut draft = Draft::blank(width, height).unwrap();
    let mut steps = random.fork();
    let mut scatter = |draft: &mut Draft, tile, count| {
        let floor: Vec<Square> = draft.find(|tile| tile == Tile::Floor).collect();
        for square in random.choose_multiple(floor, count) {
            draft.set(square, tile);
        }
    };
    scatter(&mut draft, Tile::Wall, walls[0]);
    scatter(&mut draft, Tile::BoxOnGoal, boxes);
    let mut game = PullGame::new(&draft)?;
    for _ in 0..width * height * 10 {
        game.step(Direction::ALL[steps.usize(..4)], steps.bool());
    }
    let mut draft = game.board().clone();
    scatter(&mut draft, Tile::Wall, walls[1]);
    Level::new(draft, Rules::Classic).ok()
}

#[test]
fn a_flood_agrees_with_labelling_the_floor_at_every_size() {
    fn check<const N: usize>(width: usize, height: usize, random: &mut Rng) {
        let mut draft = Draft::blank(width, height).unwrap();
        draft.set(Square::new(0, 0), Tile::Player);
        let board = Board::of_level(&Level::new(draft, Rules::Classic).unwrap()).unwrap();
        let (grid, mut regions, mut boxes) =
            (Grid::<N>::new(&board), Regions::default(), board.no_cells());
        boxes.extend((1..board.len() as Cell).filter(|_| random.u8(..5) < 2));
        regions.label(&board, &boxes);
        let free = grid.floor - grid.bits(&boxes);
        let pieces: Vec<Bits<N>> = grid.pieces(free).collect();
        assert_eq!(pieces.len() as u32, regions.count);
        for (label, piece) in (1..).zip(pieces) {
            assert!(piece.places().all(|place| regions.of(grid.cell(place)) == label));
        }
        for place in free.places() {
            let change = grid.euler_number(free.flipped(place)) - grid.euler_number(free);
            assert_eq!(grid.tightening(&free, place), change);
        }
    }
    let random = &mut Rng::with_seed(1);
    for width in 1..=62 {
        check::<2>(width, 128 / (width + 1), random);
        check::<4>(width, 256 / (width + 1), random);
        check::<16>(width, (1024 / (width + 1)).min(40), random);
    }
    for width in 63..200 {
        check::<16>(width, 1024 / (width + 1), random);
    }
}

#[test]
fn a_matching_that_is_handed_on_stays_the_cheapest() {
    let (random, options, mut checked) = (&mut Rng::with_seed(2), Options::default(), 0);
    for level in (0..30).filter_map(|_| pulled(random, (13, 11), 19, [20, 0])).collect::<Vec<_>>() {
        let Some(board) = Board::of_level(&level) else { continue };
        let (puzzle, grid, meter) =
            (Puzzle::of_level(&board, &level), Grid::<4>::new(&board), &mut Meter::new(&options));
        let leg = Leg::whole(&puzzle, &grid);
        let mut bound = LowerBound::new(&puzzle, Heading::Push, meter).unwrap();
        let mut moves = moves(&board, &grid, &leg, meter).unwrap().swap_remove(0);
        let (mut layout, mut player, mut link, mut children) =
            (leg.start, leg.player, None, Vec::new());
        for _ in 0..60 {
            let visit = Visit {
                layout,
                player,
                region: grid.flood(Bits::only(player), grid.floor - layout.occupied),
            };
            let arrival = link.as_ref().map(|(parent, estimate, step)| Arrival {
                parent,
                estimate: *estimate,
                step: *step,
            });
            if !moves.examine(&visit, arrival) {
                break;
            }
            children.clear();
            let (estimate, distance) = moves.list(&visit, &mut children);
            let boxes: Vec<Cell> = layout.occupied.places().map(|place| grid.cell(place)).collect();
            assert_eq!(bound.of(&board, &boxes, grid.cell(player)), Some(distance as u32));
            let Some(child) = random.choice(&children) else { break };
            (link, layout, player) =
                (Some((layout, estimate, child.step)), child.layout, child.step.from());
            checked += 1;
        }
    }
    assert!(checked > 300, "{checked}");
}

/// The rooms are large enough for boxes to leave a pattern's zone, and for corrals to merge.
#[test]
fn no_cut_loses_the_last_solution_and_no_group_is_wrongly_lost() {
    let (random, mut outcomes, mut fates) = (&mut Rng::with_seed(3), [0; 2], HashSet::new());
    while outcomes.iter().any(|&count| count < 150) || fates.len() < 3 {
        let (size, boxes) =
            *random.choice(&[((5, 4), 5), ((7, 4), 3), ((5, 5), 4), ((9, 3), 3)]).unwrap();
        let Some(level) = pulled(random, size, boxes, [3, 1]) else { continue };
        let rules = if random.bool() { Rules::Classic } else { Rules::Warehouse };
        let level = Level::new(level.draft().clone(), rules).unwrap();
        let Ok(board) = prepare(&level.start()) else { continue };
        let (puzzle, grid) = (Puzzle::of_level(&board, &level), Grid::<2>::new(&board));
        if puzzle.starts_covered || !fits(&puzzle) {
            continue;
        }
        let (is_solvable, leg) =
            (least(&level, Metric::Pushes).is_some(), Leg::whole(&puzzle, &grid));
        outcomes[usize::from(is_solvable)] += 1;
        for heading in [Heading::Push, Heading::Pull] {
            assert_eq!(reaches_other_end(&puzzle, heading), Some(is_solvable), "{}", level.draft());
        }
        let (course, all) = (leg.course(Heading::Push, grid.floor), leg.start.occupied);
        for margin in 0..3 {
            let boxes = all.places().filter(|_| random.u8(..4) > 0).collect();
            let group = Group {
                boxes,
                player: leg.player,
                holes: if leg.has_chains { Bits::NONE } else { leg.targets - all },
                margin,
                positions: 500,
            };
            let (fate, _) = Patterns::new(&grid).learn(&grid, &course, group);
            assert!(fate == Fate::Open || !is_solvable, "{fate:?}\n{}", level.draft());
            fates.insert(fate as u8);
        }
    }
}
