use sokoforge_engine::{Draft, Level, Rules};
use sokoforge_picture::decode;

use super::*;
use crate::{Style, Theme};

const SIDE: u32 = 8;
const CLEAR: Rgba<u8> = Rgba([0; 4]);

/// A colour for each tile.
fn ink(column: u32, row: u32) -> Rgba<u8> {
    Rgba([
        (20 + column * 70 % 230) as u8,
        (10 + row * 95 % 240) as u8,
        (column * 9 + row) as u8,
        255,
    ])
}

fn tiles(columns: u32, rows: u32, pixel: impl Fn(u32, u32, [u32; 2]) -> Rgba<u8>) -> RgbaImage {
    RgbaImage::from_fn(columns * SIDE, rows * SIDE, |x, y| {
        pixel(x / SIDE, y / SIDE, [x % SIDE, y % SIDE])
    })
}

fn flat(columns: u32, rows: u32) -> RgbaImage {
    tiles(columns, rows, |column, row, _| ink(column, row))
}

fn read(picture: &RgbaImage) -> Result<Skin, SkinError> {
    Skin::read(&encode_png(picture))
}

fn style(picture: &RgbaImage, square: u16) -> Style {
    let mut style = Style::new(&Theme::LIGHT.with_skin(Some(read(picture).unwrap())));
    (style.square, style.has_captions) = (square.try_into().ok(), false);
    style
}

fn drawn(style: &Style, diagram: &str) -> RgbaImage {
    let picture = style.level(&Draft::from_diagram(diagram).unwrap(), None).unwrap();
    decode(&picture.png().unwrap()).unwrap()
}

fn player(facing: Direction) -> Sprite {
    Sprite::Player { facing, is_on_goal: false }
}

#[test]
fn every_layout_gives_the_size_of_its_tiles_and_its_own_players() {
    for (columns, rows, has_facings) in [
        (4, 4, false),
        (4, 6, true),
        (4, 7, true),
        (4, 8, false),
        (4, 10, true),
        (7, 8, false),
        (7, 10, true),
    ] {
        let skin = read(&flat(columns, rows)).unwrap();
        assert_eq!(skin.side(), SIDE, "{columns} by {rows}");
        let facings = [Direction::Up, Direction::Left, Direction::Down, Direction::Right];
        for (facing, column) in facings.into_iter().zip(0..) {
            let expected = if has_facings { ink(column, 4) } else { ink(1, 0) };
            assert_eq!(skin.sprite(player(facing), SIDE)[(3, 3)], expected, "{columns} by {rows}");
        }
    }
}

#[test]
fn each_quarter_of_a_wall_comes_from_the_tile_that_its_neighbours_pick() {
    let [lone, vertical, horizontal] = [ink(1, 3), ink(0, 3), ink(1, 2)];
    let quarters = |skin: &RgbaImage, x: u32, y: u32| {
        let board = drawn(&style(skin, 8), "###.#\n##...\n#....");
        [(0, 0), (4, 0), (0, 4), (4, 4)].map(|(dx, dy)| board[(8 * x + dx, 8 * y + dy)])
    };
    let skin = flat(4, 4);
    assert_eq!(quarters(&skin, 4, 0), [lone; 4]);
    assert_eq!(quarters(&skin, 0, 0), [lone, horizontal, vertical, ink(2, 2)]);
    assert_eq!(quarters(&skin, 1, 0), [horizontal, horizontal, ink(2, 2), ink(0, 2)]);
    let capless = tiles(4, 4, |x, y, _| if (x, y) == (2, 2) { CLEAR } else { ink(x, y) });
    assert_eq!(quarters(&capless, 0, 0)[3], ink(0, 2));
}

#[test]
fn a_player_who_only_faces_up_is_turned_and_stands_on_the_floor() {
    let picture = tiles(4, 6, |column, row, [_, y]| match (column, row) {
        (1, 0 | 1) => Rgba([255; 4]),
        (0, 4 | 5) if y < 2 => ink(0, 4),
        (_, 4 | 5) => CLEAR,
        _ => ink(column, row),
    });
    let skin = read(&picture).unwrap();
    for (facing, nose) in
        [(Direction::Left, (0, 4)), (Direction::Down, (4, 7)), (Direction::Right, (7, 4))]
    {
        assert_eq!(skin.sprite(player(facing), SIDE)[nose], ink(0, 4));
    }
    let board = drawn(&style(&picture, 8), "@+");
    assert_eq!([(4, 7), (4, 0), (12, 0)].map(|at| board[at]), [ink(0, 4), ink(0, 0), ink(0, 1)]);
}

#[test]
fn a_wide_box_has_the_ends_of_the_box_and_no_seam() {
    let is_inner = |along: u32| (1..SIDE - 1).contains(&along);
    let picture = tiles(4, 4, |column, row, [x, y]| match column {
        2 if row < 2 && !(is_inner(x) && is_inner(y)) => ink(0, row),
        _ => ink(column, row),
    });
    let board = drawn(&style(&picture, 8), "[}");
    let row: Vec<_> = (0..16).map(|x| board[(x, 4)]).collect();
    assert_eq!(row, [&[ink(0, 0)], &[ink(2, 0); 7][..], &[ink(2, 1); 7], &[ink(0, 1)]].concat());
    let part = Sprite::Box { part: BoxPart::Whole, is_on_goal: false };
    assert_eq!(read(&picture).unwrap().sprite(part, SIDE)[(0, 0)], CLEAR);
}

#[test]
fn pixel_art_gains_no_colour_in_a_picture_or_an_animation() {
    let picture = tiles(4, 6, |x, y, at| if at == [3, 3] { Rgba([255; 4]) } else { ink(x, y) });
    let mut colours: HashSet<_> = picture.pixels().copied().collect();
    let [red, green, blue] = Theme::LIGHT.background;
    colours.insert(Rgba([red, green, blue, 255]));
    let diagram = "######\n#@$ .#\n#####";
    let level = Level::new(Draft::from_diagram(diagram).unwrap(), Rules::Classic).unwrap();
    for square in [0, 8, 21, 64] {
        let style = style(&picture, square);
        let gif = decode(&style.animation(&level, &[Direction::Right]).unwrap()).unwrap();
        assert!(gif.pixels().all(|pixel| colours.contains(pixel)), "at {square}");
        let still = drawn(&style, diagram);
        assert!(still.pixels().all(|pixel| colours.contains(pixel)), "at {square}");
        assert!(square > 0 || still.width().is_multiple_of(6 * SIDE));
    }
}

#[test]
fn our_own_tiles_are_recognised_as_a_skin_and_draw_the_same_board() {
    for theme in [Theme::LIGHT, Theme::DARK] {
        let mut own = Style::new(&theme);
        (own.square, own.has_captions) = (48.try_into().ok(), false);
        let skin = Skin::recognise(&theme.template());
        assert!(skin.is_some());
        let skinned = Style { theme: theme.with_skin(skin), ..own.clone() };
        let diagram = "#######\n#@$ #.#\n# * # #\n## ####\n#######";
        let [own, skinned] = [own, skinned].map(|style| drawn(&style, diagram));
        let pairs = own.pixels().zip(skinned.pixels());
        let unlike = pairs.filter(|(one, other)| one[1].abs_diff(other[1]) > 40).count();
        assert!(unlike * 200 < own.pixels().len(), "{unlike}");
    }
}

#[test]
fn other_pictures_are_refused_with_the_cause() {
    let blurred = RgbaImage::from_fn(200, 200, |x, y| Rgba([x as u8, y as u8, 90, 255]));
    let blank = RgbaImage::from_pixel(64, 96, Rgba([9, 9, 9, 255]));
    assert_eq!(read(&flat(5, 3)), Err(SkinError::Size(40, 24)));
    assert_eq!(read(&flat(16, 9)), Err(SkinError::Size(128, 72)));
    assert_eq!(read(&blank), Err(SkinError::Alike("floor", "player")));
    assert_eq!(read(&blurred), Err(SkinError::NoTiles));
    let room = "########\n#   #  #\n# $ .@ #\n#  ##  #\n# .  $ #\n#      #\n#   #  #\n########";
    let screenshot = drawn(&style(&Theme::LIGHT.template(), 24), room);
    assert_eq!(Skin::recognise(&screenshot), None);
}
