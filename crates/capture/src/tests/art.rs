//! Made-up games: each seed gives other colours, shapes and habits.

use fastrand::Rng;
use sokoforge_engine::{Direction, Draft, Point, Tile};
use sokoforge_picture::{Rgba, RgbaImage};

type Colour = [f32; 3];

pub(crate) struct Game {
    /// The size of a square, which need not be whole.
    pub(crate) pitch: [f32; 2],
    pub(crate) margin: [f32; 2],
    backdrop: Colour,
    floor: Colour,
    wall: Colour,
    goal: Colour,
    plain_box: Colour,
    placed_box: Colour,
    shirt: Colour,
    styles: Styles,
}

/// Each picks one way to draw a thing.
struct Styles {
    floor: u8,
    wall: u8,
    goal: u8,
    boxes: u8,
    has_floor_outside: bool,
    has_shadows: bool,
    has_tall_player: bool,
    has_dark_corners: bool,
}

fn mix(a: Colour, b: Colour, share: f32) -> Colour {
    [0, 1, 2].map(|c| a[c] + (b[c] - a[c]) * share)
}

fn lit(colour: Colour, light: f32) -> Colour {
    colour.map(|part| part * light)
}

/// From 0 to 1, and the same for the same numbers.
fn scatter(x: i32, y: i32) -> f32 {
    Rng::with_seed((x as u64) << 32 ^ u64::from(y as u32)).f32()
}

impl Game {
    pub(crate) fn new(seed: u64) -> Self {
        let mut random = Rng::with_seed(seed);
        let mut colours: Vec<Colour> = Vec::new();
        while colours.len() < 7 {
            let grey = random.f32() * 255.0;
            let colour = mix([(); 3].map(|()| random.f32() * 255.0), [grey; 3], random.f32());
            let apart =
                |other: &Colour| (0..3).map(|c| (colour[c] - other[c]).abs()).sum::<f32>() > 110.0;
            if colours.iter().all(apart) {
                colours.push(colour);
            }
        }
        let width = 16.0 + random.f32() * 34.0;
        let mut sometimes = || random.u8(..5) == 0;
        let [has_floor_outside, has_shadows, has_tall_player, has_dark_corners, is_oblong] =
            [(); 5].map(|()| sometimes());
        let [floor, wall, goal, boxes] = [5, 5, 5, 4].map(|ways| random.u8(..ways));
        Self {
            pitch: [width, if is_oblong { width * (0.75 + 0.6 * random.f32()) } else { width }],
            margin: [(); 2].map(|()| random.f32() * 90.0),
            backdrop: colours[0],
            floor: colours[1],
            wall: colours[2],
            goal: colours[3],
            plain_box: colours[4],
            placed_box: mix(
                colours[4],
                colours[random.choice([3, 5]).unwrap_or(3)],
                0.5 + random.f32() / 2.0,
            ),
            shirt: colours[6],
            styles: Styles {
                floor,
                wall,
                goal,
                boxes,
                has_floor_outside,
                has_shadows,
                has_tall_player,
                has_dark_corners,
            },
        }
    }

    pub(crate) fn draw(&self, board: &Draft) -> RgbaImage {
        let squares = [board.width(), board.height()].map(f32::from);
        let [width, height] =
            [0, 1].map(|axis| (squares[axis] * self.pitch[axis] + 2.0 * self.margin[axis]) as u32);
        let inside = inside(board);
        RgbaImage::from_fn(width, height, |x, y| {
            let sample = |[dx, dy]: [f32; 2]| {
                let place = [x as f32 + dx - self.margin[0], y as f32 + dy - self.margin[1]];
                self.colour_at(board, &inside, [0, 1].map(|axis| place[axis] / self.pitch[axis]))
            };
            let colour = mix(sample([0.25, 0.25]), sample([0.75, 0.75]), 0.5);
            let out = (x as f32 / width as f32 - 0.5).hypot(y as f32 / height as f32 - 0.5);
            let [red, green, blue] =
                lit(colour, if self.styles.has_dark_corners { 1.0 - 0.6 * out * out } else { 1.0 });
            Rgba([red as u8, green as u8, blue as u8, 255])
        })
    }

    fn colour_at(&self, board: &Draft, inside: &Draft, [x, y]: [f32; 2]) -> Colour {
        let point = Point::new(x.floor() as i32, y.floor() as i32);
        // From the middle of the square.
        let (u, v) = (x - x.floor() - 0.5, y - y.floor() - 0.5);
        let (tile, is_wall) = (board.get(point), |way| board.get(point.step(way)) == Tile::Wall);
        let mut colour = match tile {
            Tile::Wall => self.wall(u, v, point, Direction::ALL.map(is_wall)),
            _ if inside.get(point) == Tile::Floor && !self.styles.has_floor_outside => {
                return self.backdrop;
            }
            _ => self.floor(u, v, point),
        };
        let is_shaded =
            (is_wall(Direction::Up) && v < -0.3) || (is_wall(Direction::Left) && u < -0.35);
        if tile != Tile::Wall && self.styles.has_shadows && is_shaded {
            colour = lit(colour, 0.7);
        }
        if tile.is_goal() && self.is_goal_mark(u, v) {
            colour = self.goal;
        }
        let a_box = tile.has_box().then(|| self.a_box(u, v, tile.is_goal())).flatten();
        let rise = if self.styles.has_tall_player { 0.22 } else { 0.0 };
        let player = [(tile, v), (board.get(point.step(Direction::Down)), v - 1.0)]
            .into_iter()
            .find_map(|(tile, v)| {
                self.player(u, (v + rise / 2.0) / (1.0 + rise)).filter(|_| tile.has_player())
            });
        player.or(a_box).unwrap_or(colour)
    }

    fn floor(&self, u: f32, v: f32, Point { x, y }: Point) -> Colour {
        let light = match self.styles.floor {
            0 => 1.0,
            1 => 1.0 - 0.08 * ((x + y) & 1) as f32,
            2 => 1.0 - 0.2 * f32::from(u.max(v) > 0.44),
            3 => 0.9 + 0.15 * scatter((u * 8.0).floor() as i32, (v * 8.0).floor() as i32),
            _ => {
                0.92 + 0.12
                    * scatter(x * 8 + (u * 8.0).floor() as i32, y * 8 + (v * 8.0).floor() as i32)
            }
        };
        lit(self.floor, light)
    }

    /// `joins` tells which neighbours are walls.
    fn wall(&self, u: f32, v: f32, Point { x, y }: Point, joins: [bool; 4]) -> Colour {
        let rims = [-u, -v, u, v].map(|out| out > 0.38);
        let bevel = |is_open: &dyn Fn(usize) -> bool| {
            (0..4)
                .find(|&way| rims[way] && is_open(way))
                .map_or(1.0, |way| [1.2, 1.3, 0.7, 0.55][way])
        };
        let (course, along) = ((v + 0.5) * 4.0, (u + 0.5) * 2.0);
        let is_mortar = course.fract() < 0.2 || (along + course.floor() / 2.0).fract() < 0.1;
        let light = match self.styles.wall {
            0 => 1.0,
            1 => bevel(&|_| true),
            2 => bevel(&|way| !joins[way]),
            3 if is_mortar => 0.5,
            3 => 0.93 + 0.14 * scatter(x, y),
            _ if !joins[3] && v > 0.1 => 0.6 - 0.2 * f32::from(is_mortar),
            _ => 1.0,
        };
        lit(self.wall, light)
    }

    fn is_goal_mark(&self, u: f32, v: f32) -> bool {
        let (round, square) = (u.hypot(v), u.abs().max(v.abs()));
        match self.styles.goal {
            0 => round < 0.16,
            1 => (0.2..0.3).contains(&round),
            2 => square < 0.28 && (u.abs() - v.abs()).abs() < 0.08,
            3 => (0.33..0.42).contains(&square),
            _ => u.abs() + v.abs() < 0.28,
        }
    }

    fn a_box(&self, u: f32, v: f32, is_placed: bool) -> Option<Colour> {
        let (round, square) = (u.hypot(v), u.abs().max(v.abs()));
        let is_plank = square > 0.36 || (u.abs() - v.abs()).abs() < 0.06;
        let light = match self.styles.boxes {
            0 => (square < 0.4).then_some(1.0),
            1 => (round < 0.42).then_some(1.1 - (u + 0.15).hypot(v + 0.15)),
            2 => (square < 0.45).then_some(if is_plank { 0.6 } else { 1.0 }),
            _ => Some(if square > 0.42 { 0.55 } else { 1.0 }),
        };
        Some(lit(if is_placed { self.placed_box } else { self.plain_box }, light?))
    }

    fn player(&self, u: f32, v: f32) -> Option<Colour> {
        let parts = [
            (u.hypot(v + 0.27) < 0.18, [235.0, 190.0, 150.0]),
            (u.abs() < 0.3 && (-0.1..0.2).contains(&v), self.shirt),
            ((0.03..0.2).contains(&u.abs()) && (0.2..0.46).contains(&v), lit(self.shirt, 0.4)),
        ];
        parts.into_iter().find(|(is_here, _)| *is_here).map(|(_, colour)| colour)
    }
}

/// A goal on each square that the player could reach.
fn inside(board: &Draft) -> Draft {
    let mut inside = Draft::blank(board.width().into(), board.height().into()).unwrap_or_default();
    let mut open: Vec<_> = board.find(Tile::has_player).collect();
    while let Some(square) = open.pop() {
        if board.get(square) != Tile::Wall && inside.get(square) == Tile::Floor {
            inside.set(square, Tile::Goal);
            open.extend(Direction::ALL.into_iter().filter_map(|way| board.neighbour(square, way)));
        }
    }
    inside
}
