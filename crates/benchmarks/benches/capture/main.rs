//! Reading levels from pictures, with no help: other games' screenshots, and seeded ones in the reference skins.
//!
//! The arguments are `tuned` or `held-out` for only those looks, and a number of pictures a skin.

mod screenshot;

use std::time::Duration;

use fastrand::Rng;
use image::{RgbaImage, imageops};
use sokoforge_benchmarks::{Outcome, Times, arguments, shared_pack, shared_path, timed};
use sokoforge_capture::{Reading, Screenshot, players_area, read};
use sokoforge_engine::{Draft, Tile};
use sokoforge_render::{Ground, Scene, Shape, Skin, Theme};
use sokoforge_solver::Monitor;

/// The starts of the names of the pictures and skins that no weight was chosen on.
const HELD_OUT: [&str; 6] =
    ["cogsci", "joyrider", "pysokoban", "jumanji", "ksokoban", "nightshift"];
const PACKS: [&str; 8] = [
    "Aymeric_Du_Peloux_282.xsb",
    "Grigr2001_100.xsb",
    "Holland_81.xsb",
    "Microban_155.xsb",
    "Microban_II.txt",
    "Sasquatch.txt",
    "Sven_1623.xsb",
    "XSokoban_90.xsb",
];
/// Every so many-th seeded picture has this many pixels a side.
const LARGE: (usize, u32) = (5, 2000);
const WITHOUT_BOARD: usize = 200;

#[derive(Default)]
struct Tally {
    pictures: usize,
    right: usize,
    grids: usize,
    right_with_doubt: usize,
    wrong_without_doubt: usize,
    refused: usize,
    /// With decoding.
    times: Vec<Duration>,
}

/// The top left and bottom right corner of the board in a picture, and how far off they may be.
struct Place([f32; 4], f32);

fn main() -> Outcome {
    let arguments = arguments();
    let each = arguments.iter().find_map(|word| word.parse().ok()).unwrap_or(40);
    for (is_held_out, looks, other) in [(false, "tuned", "held-out"), (true, "held-out", "tuned")] {
        if !arguments.iter().any(|word| word == other) {
            let is_wanted =
                |name: &str| HELD_OUT.iter().any(|it| name.starts_with(it)) == is_held_out;
            println!("games, {looks}: {}", games(is_wanted)?);
            let (all, large) = seeded(is_wanted, each)?;
            println!("seeded, {looks}: {all}\n  those of {} pixels a side: {large}", LARGE.1);
        }
    }
    let (mut random, mut refused) = (Rng::with_seed(3), 0);
    for _ in 0..WITHOUT_BOARD {
        refused += usize::from(capture(&screenshot::without_board(&mut random)?)?.is_none());
    }
    println!("clutter without a board: {refused} of {WITHOUT_BOARD} refused");
    Ok(())
}

fn games(is_wanted: impl Fn(&str) -> bool) -> Outcome<Tally> {
    let mut tally = Tally::default();
    for row in std::fs::read_to_string(shared_path("capture/sources.tsv")?)?.lines().skip(1) {
        let fields: Vec<&str> = row.split('\t').collect();
        let [name, _, _, _, _, corners, ..] = fields[..] else {
            return Err("a row is short".into());
        };
        if is_wanted(name) {
            let corners: Vec<f32> = corners.split(',').map(str::parse).collect::<Result<_, _>>()?;
            let place = Place(corners.try_into().map_err(|_| "a board has four sides")?, 0.3);
            let board = std::fs::read_to_string(shared_path(&format!("capture/{name}.xsb"))?)?;
            let board = Draft::from_diagram(&board.replace('-', " ")).ok_or("not a board")?;
            tally.add(
                name,
                &std::fs::read(shared_path(&format!("capture/{name}.png"))?)?,
                &board,
                &place,
            )?;
        }
    }
    Ok(tally)
}

fn seeded(is_wanted: impl Fn(&str) -> bool, each: usize) -> Outcome<(Tally, Times)> {
    let mut packs = Vec::new();
    for name in PACKS {
        let pack = shared_pack(&format!("corpus/packs/{name}"))?;
        packs.push(Vec::from_iter(
            pack.entries().filter_map(|it| Some(it.level().ok()?.draft().trimmed())),
        ));
    }
    let (mut tally, mut large) = (Tally::default(), Vec::new());
    let list = std::fs::read_to_string(shared_path("skins/sources.tsv")?)?;
    let names = list.lines().skip(1).filter_map(|row| row.split('\t').next());
    for (seed, name) in (100..).zip(names).filter(|(_, name)| is_wanted(name)) {
        let skin = Skin::read(&std::fs::read(shared_path(&format!("skins/{name}"))?)?)?;
        let mut random = Rng::with_seed(seed);
        for number in 0..each {
            let board =
                random.choice(&packs).and_then(|pack| random.choice(pack)).ok_or("no level")?;
            let side = number.is_multiple_of(LARGE.0).then_some(LARGE.1);
            let (file, corners) =
                screenshot::screenshot(&drawn(board, &skin), skin.side(), side, &mut random)?;
            tally.add(&format!("{name} {number}"), &file, board, &Place(corners, 0.2))?;
            large.extend(side.and(tally.times.last().copied()));
        }
    }
    Ok((tally, large.into_iter().collect()))
}

/// At the skin's own size, and transparent outside the walls.
fn drawn(board: &Draft, skin: &Skin) -> RgbaImage {
    let (side, theme) = (skin.side(), Theme::LIGHT.with_skin(Some(skin.clone())));
    let mut picture =
        RgbaImage::new(u32::from(board.width()) * side, u32::from(board.height()) * side);
    for shape in Scene::new(board, &Ground::of(board), &theme).shapes() {
        if let Shape::Sprite { corner, sprite } = shape {
            let [x, y] = corner.map(|squares| squares as i64 * i64::from(side));
            imageops::overlay(&mut picture, &skin.sprite(sprite, side), x, y);
        }
    }
    picture
}

/// With how many pixels of the file one of the grid's stands for.
fn capture(file: &[u8]) -> Outcome<Option<(Reading, f32)>> {
    let screenshot = Screenshot::new(&sokoforge_picture::decode(file)?);
    Ok(read(&screenshot, &Monitor::default()).ok().map(|it| (it, screenshot.reduction() as f32)))
}

impl Place {
    /// Whether a reading's lines fall on the board's, from one side of it to the other.
    fn has_grid_of(&self, reading: &Reading, reduction: f32, board: &Draft) -> bool {
        let (Self(corners, slack), grid) = (self, reading.grid());
        // The place may leave out an ornament that stands apart.
        let rows = board.lines().iter().rev().take_while(|row| !row.is_empty()).count();
        let counts =
            [usize::from(board.width()), if rows > 0 { rows } else { board.height().into() }];
        (0..2).all(|axis| {
            let line = |pixel: f32| (pixel / reduction - grid.origin()[axis]) / grid.pitch()[axis];
            let [first, last] = [corners[axis], corners[axis + 2]].map(line);
            let squares = (last - first).round() as usize;
            [first, last].iter().all(|line| (line - line.round()).abs() < *slack)
                && (squares == counts[axis]
                    || squares == usize::from([board.width(), board.height()][axis]))
        })
    }
}

impl Tally {
    fn add(&mut self, name: &str, file: &[u8], board: &Draft, place: &Place) -> Outcome {
        let (time, outcome) = timed(|| capture(file));
        self.pictures += 1;
        self.times.push(time);
        let Some((reading, reduction)) = outcome? else {
            println!("  {name}: no board was found");
            self.refused += 1;
            return Ok(());
        };
        let (draft, doubts) = (reading.draft(), reading.doubts().len());
        let is_right =
            draft.count(Tile::has_player) == 1 && players_area(&draft) == players_area(board);
        let has_grid = place.has_grid_of(&reading, reduction, board);
        if !is_right || !has_grid {
            println!("  {name}: level right: {is_right}, grid right: {has_grid}, doubts: {doubts}");
        }
        self.right += usize::from(is_right);
        self.grids += usize::from(has_grid);
        self.right_with_doubt += usize::from(is_right && doubts > 0);
        self.wrong_without_doubt += usize::from(!is_right && doubts == 0);
        Ok(())
    }
}

impl std::fmt::Display for Tally {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let Self { pictures, right, grids, right_with_doubt, wrong_without_doubt, refused, times } =
            self;
        write!(
            f,
            "{right} of {pictures} right ({right_with_doubt} with a doubt), {grids} grids, "
        )?;
        write!(f, "{refused} refused, {wrong_without_doubt} wrong without a doubt; ")?;
        Times::from_iter(times.iter().copied()).fmt(f)
    }
}
