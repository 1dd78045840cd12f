//! The art, judged by its pixels.

use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg;
use sokoforge_engine::{Direction, Draft, Level, Point, Rules, Tile};

use crate::raster::{Brush, canvas};
use crate::{Colour, Ground, Picture, Scene, Shape, Theme, animation};

const THEMES: [Theme; 2] = [Theme::LIGHT, Theme::DARK];
const YARD: &str = "  #####\n###   ##\n#@$ #. #\n# []  ##\n## * ###\n #####";

fn painted(scene: Scene<'_>, draft: &Draft, theme: &Theme, scale: u16) -> Pixmap {
    let size = [draft.width(), draft.height()].map(|side| u32::from(side * scale));
    let mut canvas = canvas(size, theme.background).unwrap();
    Brush::default().paint(
        &mut canvas,
        &scene.at_scale(scale.into()).shapes(),
        [0.0; 2],
        scale.into(),
    );
    canvas
}

fn picture(draft: &Draft, theme: &Theme, scale: u16, facing: Direction) -> Pixmap {
    painted(Scene::new(draft, &Ground::of(draft), theme).facing(facing), draft, theme, scale)
}

fn colour_at(canvas: &Pixmap, x: u32, y: u32) -> Colour {
    let pixel = canvas.pixel(x, y).unwrap();
    [pixel.red(), pixel.green(), pixel.blue()]
}

fn grey(colour: &[u8]) -> f32 {
    0.299 * f32::from(colour[0]) + 0.587 * f32::from(colour[1]) + 0.114 * f32::from(colour[2])
}

/// How many pixels of two RGBA pictures are plainly lighter or darker than each other.
fn unlike_in_grey(one: &[u8], other: &[u8]) -> usize {
    assert_eq!(one.len(), other.len());
    let pixels = one.chunks(4).zip(other.chunks(4));
    pixels.filter(|(one, other)| (grey(one) - grey(other)).abs() > 40.0).count()
}

#[test]
fn tiles_are_told_apart_without_colour_down_to_thumbnails() {
    for theme in &THEMES {
        for scale in [4, 5, 6, 8, 11, 12, 17, 40] {
            let alone = |tile: Tile| {
                let draft = Draft::from_diagram(&format!("###\n#{}#\n###", tile.symbol())).unwrap();
                picture(&draft, theme, scale, Direction::Down)
            };
            let tiles = " #.$*@+".chars().filter_map(Tile::from_symbol);
            let pictures: Vec<_> = tiles.map(|tile| (tile, alone(tile))).collect();
            for (index, (tile, one)) in pictures.iter().enumerate() {
                for (unlike, other) in &pictures[..index] {
                    let count = unlike_in_grey(one.data(), other.data());
                    assert!(
                        count * 25 >= usize::from(scale * scale),
                        "{tile:?} and {unlike:?} differ in {count} pixels at {scale}"
                    );
                }
            }
        }
    }
}

#[test]
fn walls_join_and_only_their_free_corners_are_round() {
    let draft = Draft::from_diagram("##\n# ").unwrap();
    let (theme, scale) = (&Theme::LIGHT, 40);
    let canvas = picture(&draft, theme, scale, Direction::Down);
    assert_eq!(colour_at(&canvas, 0, 0), theme.background);
    for across in [39, 40] {
        assert_eq!(colour_at(&canvas, across, 8), theme.wall.top);
        assert_eq!(colour_at(&canvas, across, 0), theme.wall.edge);
        assert_eq!(colour_at(&canvas, 0, across), theme.wall.edge);
    }
    assert_eq!(colour_at(&canvas, 5, 35), theme.wall.top);
    assert_eq!(colour_at(&canvas, 50, 35), theme.wall.front);
}

#[test]
fn the_player_looks_different_each_way() {
    let draft = Draft::from_diagram("@").unwrap();
    for scale in [8, 12, 40] {
        let poses = Direction::ALL.map(|facing| picture(&draft, &Theme::LIGHT, scale, facing));
        for (index, one) in poses.iter().enumerate() {
            assert!(
                poses[..index].iter().all(|other| unlike_in_grey(one.data(), other.data()) > 2)
            );
        }
    }
}

#[test]
fn a_window_shows_its_part_of_the_whole_and_no_more() {
    let (draft, theme) = (Draft::from_diagram(YARD).unwrap(), &Theme::DARK);
    let ground = Ground::of(&draft);
    for scale in [3, 7, 13, 32] {
        let whole = picture(&draft, theme, scale, Direction::Down);
        let mut patchwork = canvas([whole.width(), whole.height()], theme.background).unwrap();
        for (square, _) in draft.squares() {
            let point = Point::from(square);
            let scene = Scene::new(&draft, &ground, theme).within(point, point);
            let shapes = scene.at_scale(scale.into()).shapes();
            for shape in &shapes {
                let Shape::Rect { min, max, .. } = *shape else { continue };
                let (x, y) = (point.x as f32, point.y as f32);
                assert!(min[0] >= x && min[1] >= y && max[0] <= x + 1.0 && max[1] <= y + 1.0);
            }
            Brush::default().paint(&mut patchwork, &shapes, [0.0; 2], scale.into());
        }
        assert_eq!(unlike_in_grey(whole.data(), patchwork.data()), 0, "at {scale}");
    }
}

#[test]
fn svg_and_png_show_the_same() {
    for theme in &THEMES {
        let picture = Picture::level(&Draft::from_diagram(YARD).unwrap(), None, theme);
        let png = Pixmap::decode_png(&picture.png().unwrap()).unwrap();
        let tree = usvg::Tree::from_str(&picture.svg(), &Default::default(), &Default::default());
        let mut svg = Pixmap::new(png.width(), png.height()).unwrap();
        resvg::render(&tree.unwrap(), Transform::identity(), &mut svg.as_mut());
        assert_eq!(unlike_in_grey(png.data(), svg.data()), 0);
    }
}

#[test]
fn a_gif_ends_on_the_last_position_with_the_player_turned() {
    use Direction::*;
    let level = Level::new(Draft::from_diagram(YARD).unwrap(), Rules::Warehouse).unwrap();
    let (steps, theme) = ([Down, Right, Right, Up, Left], &Theme::LIGHT);
    let mut end = level.start();
    end.run(&steps);
    let expected = picture(&end.draft(), theme, 32, Left);

    let gif = animation(&level, &steps, theme).unwrap();
    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    let mut shown = vec![0; expected.data().len()];
    for frame in options.read_info(&gif[..]).unwrap().into_iter().map(Result::unwrap) {
        for (row, y) in frame.buffer.chunks(4 * usize::from(frame.width)).zip(frame.top..) {
            let start = 4 * (usize::from(y) * expected.width() as usize + usize::from(frame.left));
            shown[start..start + row.len()].copy_from_slice(row);
        }
    }
    assert_eq!(unlike_in_grey(&shown, expected.data()), 0);
    // A flat colour that is off by a little would show as a patch.
    for (shown, expected) in shown.chunks(4).zip(expected.data().chunks(4)) {
        assert!(expected[..3] != theme.floor.tile || shown == expected);
    }
}

#[test]
fn a_square_takes_few_shapes() {
    let rows = ["#$#.#*# ".repeat(5), "$#*# #.#".repeat(5)].join("\n") + "\n";
    let draft = Draft::from_diagram(rows.repeat(20).trim_end()).unwrap();
    let ground = Ground::of(&draft);
    for (scale, most) in [(2.0, 1), (8.0, 3), (12.0, 8), (48.0, 11)] {
        let shapes = Scene::new(&draft, &ground, &Theme::DARK).at_scale(scale).shapes().len();
        assert!(shapes <= most * draft.tiles().len(), "{shapes} at {scale}");
    }
}
