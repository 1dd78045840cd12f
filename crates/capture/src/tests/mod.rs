//! Pictures of made-up games, read back.

mod art;

use sokoforge_engine::{Draft, Square, Tile};
use sokoforge_picture::{Rgba, RgbaImage, imageops};
use sokoforge_solver::Monitor;

use self::art::Game;
use crate::{Doubt, Grid, NoBoard, Reading, Screenshot, Unsure, players_area, read, read_on};

const YARD: &str = "  ######
###    ##
#  $ #  #
# .#$ . #
#  @ *  ##
##  $ .  #
 #    ####
 ######";
const HALL: &str = "\
###########
#    #    #
# $     $ #
#  #.#.#  #
## $...$  #
#  $ @    #
#    ##   #
###########";
/// Its box and its goal could change places, and it could still be solved.
const OPEN: &str = "\
########
#      #
#      #
#  $.  #
# @    #
#      ##
#    #  #
#########";

fn board(diagram: &str) -> Draft {
    Draft::from_diagram(diagram).unwrap()
}

fn read_picture(picture: &RgbaImage) -> Result<Reading, NoBoard> {
    read(&Screenshot::new(picture), &Monitor::default())
}

fn reading(diagram: &str) -> Reading {
    read_picture(&Game::new(1).draw(&board(diagram))).unwrap()
}

fn square(name: &str) -> Square {
    Square::named(name).unwrap()
}

#[test]
fn unknown_games_are_read_and_no_wrong_reading_is_silent() {
    let mut right = 0;
    for (seed, diagram) in (0..24).zip([YARD, HALL].into_iter().cycle()) {
        let Ok(reading) = read_picture(&Game::new(seed).draw(&board(diagram))) else { continue };
        let is_right = players_area(&reading.draft()) == players_area(&board(diagram));
        assert!(is_right || !reading.doubts().is_empty(), "game {seed}:\n{}", reading.draft());
        right += usize::from(is_right);
    }
    assert!(right >= 23, "{right} of 24");
}

#[test]
fn a_clear_picture_gives_the_whole_board_its_grid_and_no_doubt() {
    let (game, reading) = (Game::new(1), reading(HALL));
    assert_eq!((reading.draft(), reading.doubts()), (board(HALL), Vec::new()));
    for axis in 0..2 {
        assert!((reading.grid().origin()[axis] - game.margin[axis]).abs() < 2.0);
        assert!((reading.grid().pitch()[axis] - game.pitch[axis]).abs() < 0.3);
    }
}

#[test]
fn the_solver_tells_boxes_from_goals_where_looks_cannot() {
    // No box is in a corner either way, but one by the top wall could never leave it.
    let level =
        board("#########\n#  . .  #\n#       #\n# $ # $ #\n#   @   ##\n#        #\n##########");
    for [a_box, goal] in [[[200, 40, 40], [40, 40, 200]], [[40, 40, 200], [200, 40, 40]]] {
        let flat = RgbaImage::from_fn(200, 140, |x, y| {
            let [red, green, blue] = match level.get(Square::new(x as u16 / 20, y as u16 / 20)) {
                Tile::Wall => [20; 3],
                Tile::Box => a_box,
                Tile::Goal => goal,
                Tile::Player => [40, 200, 40],
                _ => [220; 3],
            };
            Rgba([red, green, blue, 255])
        });
        assert_eq!(read_picture(&flat).unwrap().draft(), level);
    }
}

#[test]
fn a_level_that_makes_no_sense_is_given_with_the_reason() {
    let doubts = |diagram: &str| reading(diagram).doubts();
    assert!(
        doubts(&HALL.replace("#  $ @    #", "# $$ @ $$ #"))
            .contains(&Doubt::Counts { boxes: 8, goals: 5 })
    );
    assert!(doubts(&HALL.replace('@', " ")).contains(&Doubt::Players(0)));
    assert!(
        doubts(&HALL.replace("#  $ @", "#$   @").replace("#    ##", "##   ##"))
            .contains(&Doubt::Unsolvable)
    );
}

#[test]
fn a_naming_that_only_habit_decides_is_in_doubt() {
    let reading = reading(OPEN);
    assert_eq!((reading.tile(square("D4")), reading.tile(square("E4"))), (Tile::Box, Tile::Goal));
    assert!(matches!(reading.unsure(square("D4")), Some(Unsure::Or(_))));
}

#[test]
fn a_large_picture_is_reduced_and_its_clutter_ignored() {
    let mut screen =
        RgbaImage::from_fn(3000, 2000, |x, y| Rgba([(x / 14) as u8, (y / 9) as u8, 90, 255]));
    for button in 0..30 {
        let face = RgbaImage::from_pixel(70, 70, Rgba([button * 8, 200, 255 - button * 8, 255]));
        imageops::overlay(&mut screen, &face, i64::from(button) * 90, 20);
    }
    let mut game = Game::new(1);
    game.pitch = [71.3; 2];
    imageops::overlay(&mut screen, &game.draw(&board(YARD)), 1701, 903);
    assert_eq!(Screenshot::new(&screen).size(), [1500, 1000]);
    assert_eq!(read_picture(&screen).unwrap().draft(), board(YARD));
}

#[test]
fn a_picture_without_a_board_gets_its_cause() {
    let plain = |width, height| RgbaImage::from_pixel(width, height, Rgba([9, 9, 9, 255]));
    for (width, height) in [(0, 0), (1, 1), (17, 500), (40_000, 3), (1, 9000)] {
        assert_eq!(read_picture(&plain(width, height)), Err(NoBoard::TooSmall));
    }
    assert_eq!(read_picture(&plain(300, 200)), Err(NoBoard::NoGrid));
    let mut random = fastrand::Rng::with_seed(1);
    let noise = RgbaImage::from_fn(200, 150, |_, _| Rgba([random.u8(..), random.u8(..), 0, 255]));
    let chess = RgbaImage::from_fn(256, 256, |x, y| Rgba([((x / 32 + y / 32) % 2 * 255) as u8; 4]));
    let open = Game::new(1).draw(&board(&HALL.replace('#', " ")));
    for picture in [noise, chess, open] {
        assert!(read_picture(&picture).is_err(), "{:?}", picture.dimensions());
    }
}

#[test]
fn a_figure_on_a_panel_is_seldom_a_board_and_never_a_sure_one() {
    let (mut random, mut boards) = (fastrand::Rng::with_seed(4), 0);
    for number in 0..25 {
        let [page, panel, ink] =
            [(); 3].map(|()| Rgba([random.u8(..), random.u8(..), random.u8(..), 255]));
        let margin = random.u32(30..60);
        let rings = [(); 3].map(|()| [110..190, 110..190, 15..50].map(|it| random.u32(it) as f32));
        let icon = RgbaImage::from_fn(300, 300, |x, y| {
            let is_on = |&[across, down, radius]: &[f32; 3]| {
                ((x as f32 - across).hypot(y as f32 - down) - radius).abs() < 7.0
            };
            match [x, y].iter().all(|at| (margin..300 - margin).contains(at)) {
                false => page,
                true if rings.iter().any(is_on) => ink,
                true => panel,
            }
        });
        if let Ok(reading) = read_picture(&icon) {
            assert!(!reading.doubts().is_empty(), "icon {number}");
            boards += 1;
        }
    }
    assert!(boards <= 1, "{boards} of 25");
}

#[test]
fn a_bare_rectangle_with_one_box_is_still_a_board() {
    let level = "########\n#      #\n# @$ . #\n#      #\n########";
    assert_eq!(reading(level).draft(), board(level));
}

#[test]
fn a_grid_that_was_placed_roughly_is_nudged_into_place() {
    let screenshot = Screenshot::new(&Game::new(1).draw(&board(HALL)));
    let found = read(&screenshot, &Monitor::default()).unwrap().grid();
    let off =
        |[x, y]: [f32; 2], share: f32| [x + share * found.pitch()[0], y - share * found.pitch()[1]];
    let rough = Grid::between(off(found.origin(), 0.25), off(found.end(), -0.2), found.counts());
    let reading = read_on(&screenshot, rough.unwrap(), &Monitor::default()).unwrap();
    assert_eq!(reading.draft(), board(HALL));
}

#[test]
fn any_grid_can_be_read() {
    let screenshot = Screenshot::new(&Game::new(1).draw(&board(OPEN)));
    let mut random = fastrand::Rng::with_seed(2);
    for _ in 0..60 {
        let origin = [(); 2].map(|()| random.f32() * 1200.0 - 600.0);
        let end = origin.map(|start| start + 40.0 + random.f32() * 900.0);
        let grid = Grid::between(origin, end, [random.u16(3..13), random.u16(3..13)]).unwrap();
        let reading = read_on(&screenshot, grid, &Monitor::default()).unwrap();
        assert!(reading.grid().is_near(&grid, 0.5));
    }
    assert_eq!(Grid::between([0.0; 2], [f32::NAN, 90.0], [3, 3]), None);
    assert_eq!(Grid::between([90.0; 2], [0.0; 2], [3, 3]), None);
}

#[test]
fn corrections_change_the_board_and_settle_doubts() {
    let mut reading = reading(OPEN);
    let (a_box, goal) = (square("D4"), square("E4"));
    reading.swap(Tile::Box, Tile::Goal);
    assert_eq!(reading.draft(), board(&OPEN.replace("$.", ".$")));
    assert_eq!((reading.unsure(a_box), reading.unsure(goal)), (None, None));

    let mut reading = self::reading(YARD);
    reading.rename(&reading.alike(square("D3")), Tile::BoxOnGoal);
    assert_eq!(reading.draft(), board(&YARD.replace('$', "*")));
    assert!(reading.doubts().contains(&Doubt::Counts { boxes: 4, goals: 7 }));
    reading.swap(Tile::Floor, Tile::Goal);
    assert_eq!((reading.tile(square("A1")), reading.tile(square("B3"))), (Tile::Floor, Tile::Goal));
}

#[test]
fn cancelled_work_gives_no_reading() {
    let monitor = Monitor::default();
    monitor.cancel();
    let screenshot = Screenshot::new(&Game::new(1).draw(&board(HALL)));
    assert_eq!(read(&screenshot, &monitor), Err(NoBoard::Stopped));
}
