//! A level as a map for the editor Tiled, and so for the engines that load its maps.

mod tmj;
mod tmx;

use std::path::Path;

use sokoforge_engine::{Direction, Draft, Square, Tile};
use sokoforge_format::{Holder, MAP_SEAL, Pack, sealed};
use sokoforge_picture::encode_png;
use sokoforge_render::{BoxPart, Sprite, Theme};
use sokoforge_solutions::Solutions;
use xxhash_rust::xxh3::xxh3_64;

use crate::ExportError;

/// That of the file format, which Tiled 1.8 and all later ones read.
const VERSION: &str = "1.8";
const TILESET_NAME: &str = "sokoban";
/// The colour in which Tiled shows the walls as a terrain.
const TERRAIN_COLOUR: &str = "#8e9ab0";

/// The tiles of maps. All maps in one look share its picture.
#[derive(Clone, Debug)]
pub struct Tileset {
    /// That of the picture's file, which is to stand beside the maps. No other picture has it.
    pub file_name: String,
    /// The picture.
    pub png: Vec<u8>,
    side: u32,
}

/// A map, without the picture of its tileset.
#[derive(Clone, Debug)]
pub struct Map {
    /// The text of its file.
    pub text: String,
    /// What was left out, and why.
    pub warnings: Vec<String>,
}

/// What both syntaxes say.
struct Contents<'a> {
    size: [u16; 2],
    tileset: &'a Tileset,
    properties: Vec<(&'static str, Property)>,
    /// Each with its name, and with its rows of tile numbers between commas.
    layers: [(&'static str, String); 3],
    pieces: Vec<Piece>,
}

enum Property {
    Text(String),
    Number(usize),
}

/// An object, which a game turns into something that moves.
struct Piece {
    class: &'static str,
    number: usize,
    /// The bottom left corner, in pixels.
    foot: [u32; 2],
}

impl Tileset {
    /// In the theme's skin, or else in our own tiles.
    pub fn new(theme: &Theme) -> Self {
        let skin = theme.as_skin();
        let sheet = skin.sheet(skin.side());
        let file_name = format!("tiles-{:08x}.png", xxh3_64(&sheet) >> 32);
        Self { file_name, png: encode_png(&sheet), side: skin.side() }
    }

    /// Whether a file is named as [`Tileset::new`] names the picture.
    pub fn is_name_of_one(path: &Path) -> bool {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let digits = name.strip_prefix("tiles-").and_then(|rest| rest.strip_suffix(".png"));
        digits.is_some_and(|it| it.len() == 8 && it.bytes().all(|digit| digit.is_ascii_hexdigit()))
    }

    fn picture_side(&self) -> u32 {
        Sprite::PER_ROW * self.side
    }
}

/// The only level of a pack, in XML, or in JSON if `path` ends in `.tmj`.
///
/// ```
/// use sokoforge_export::{Tileset, map};
/// use sokoforge_format::Pack;
/// use sokoforge_render::Theme;
///
/// let pack = Pack::parse("; Dock\n#####\n#@$.#\n#####\n");
/// let text = map(&pack, "dock.tmx".as_ref(), &Tileset::new(&Theme::LIGHT))?.text;
/// assert_eq!(Pack::parse(text).record(0), pack.record(0));
/// # Ok::<(), sokoforge_export::ExportError>(())
/// ```
pub fn map(pack: &Pack, path: &Path, tileset: &Tileset) -> Result<Map, ExportError> {
    if pack.len() > 1 {
        return Err(ExportError::ManyLevels(pack.len()));
    }
    let alone = pack.extract(&[0])?;
    let entry = alone.entry(0).filter(|it| !it.draft().tiles().is_empty());
    let entry = entry.ok_or(ExportError::NoBoard)?;
    let texts = alone.map_properties(&entry).into_iter();
    let mut properties: Vec<_> = texts.map(|(name, text)| (name, Property::Text(text))).collect();
    let level = entry.certain_level().ok();
    if let Some(par) = level.and_then(|level| Some(Solutions::stored(&entry, &level).best()?.score))
    {
        let counts = [("par_moves", par.moves), ("par_pushes", par.pushes)];
        properties.extend(counts.map(|(name, count)| (name, Property::Number(count))));
    }
    properties.push((MAP_SEAL.0, Property::Text(MAP_SEAL.1.into())));
    let contents = Contents::new(entry.draft(), tileset, properties);
    let is_json = path.extension().is_some_and(|it| it.eq_ignore_ascii_case("tmj"));
    let mut warnings = pack.losses(&[0], Holder::Map);
    let text = if is_json { tmj::text(&contents) } else { tmx::text(&contents, &mut warnings) };
    Ok(Map { text: sealed(&text), warnings })
}

impl<'a> Contents<'a> {
    fn new(draft: &Draft, tileset: &'a Tileset, properties: Vec<(&'static str, Property)>) -> Self {
        let layer = |sprites: &mut dyn Iterator<Item = (Square, Sprite)>| {
            let mut rows = vec![vec!["0".to_owned(); draft.width().into()]; draft.height().into()];
            for (square, sprite) in sprites {
                rows[usize::from(square.y)][usize::from(square.x)] = number(sprite).to_string();
            }
            rows.iter().map(|row| row.join(",")).collect::<Vec<_>>().join(",\n")
        };
        let wall = |square: Square| (square, Sprite::wall(draft, square.into()));
        let layers = [
            ("floor", layer(&mut draft.inside().into_iter().map(|it| (it, Sprite::Floor)))),
            ("walls", layer(&mut draft.find(|tile| tile == Tile::Wall).map(wall))),
            ("goals", layer(&mut draft.find(Tile::is_goal).map(|it| (it, Sprite::Goal)))),
        ];
        let piece = |(square, tile): (Square, Tile)| {
            let sprite = Sprite::piece(tile, Direction::Down)?;
            let foot = [square.x, square.y + 1].map(|along| u32::from(along) * tileset.side);
            Some(Piece { class: class(sprite), number: number(sprite), foot })
        };
        let pieces = draft.squares().filter_map(piece).collect();
        Self { size: [draft.width(), draft.height()], tileset, properties, layers, pieces }
    }
}

/// 0 is an empty square.
fn number(sprite: Sprite) -> usize {
    sprite.index() + 1
}

fn class(sprite: Sprite) -> &'static str {
    match sprite {
        Sprite::Floor => "floor",
        Sprite::Goal => "goal",
        Sprite::Wall(_) => "wall",
        Sprite::Box { part: BoxPart::Whole, .. } => "box",
        Sprite::Box { part: BoxPart::Left, .. } => "box-left",
        Sprite::Box { part: BoxPart::Right, .. } => "box-right",
        Sprite::Player { .. } => "player",
    }
}

/// Each wall's id with its neighbours, by which Tiled's terrain brush joins walls.
fn terrain() -> impl Iterator<Item = (usize, [u8; 8])> {
    Sprite::all().iter().enumerate().filter_map(|(id, sprite)| match sprite {
        Sprite::Wall(joins) => Some((id, joins.around().map(u8::from))).filter(|it| it.1 != [0; 8]),
        _ => None,
    })
}
