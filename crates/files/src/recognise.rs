//! Whether a file that only its content speaks for is plainly a pack.
//!
//! The reader takes anything like a board for one, so that a broken level gets a finding. Here the
//! doubt goes the other way: mazes, other games' maps and banners are drawn with the same
//! characters, but only Sokoban has one player and a box for each goal.

use std::io::{self, Read};
use std::path::Path;

use sokoforge_engine::{Rules, Tile};
use sokoforge_format::{Entry, Pack, Syntax, tile_of};

use crate::Encoding;

/// How much of a file is looked at. The first settles nearly every pack; the second holds the
/// largest board.
const SAMPLE_BYTES: [u64; 2] = [64 << 10, 4 << 20];
/// The smallest level has eight, and may have lost some.
const MIN_WALLS: usize = 6;
/// What even a level with one box may have. Each further box allows another.
const MIN_SLIPS_ALLOWED: usize = 2;

/// How much a board is like a Sokoban level.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Likeness {
    Sound,
    /// A slip or a few away from sound.
    Close,
    Foreign,
}

/// What a board holds.
#[derive(Default)]
struct Census {
    walls: usize,
    players: usize,
    boxes_off_goals: usize,
    empty_goals: usize,
    typos: usize,
    is_open: bool,
}

/// Reads only the start of the file, so that a huge one costs no more than a small one.
pub(crate) fn is_plainly_pack(path: &Path) -> io::Result<bool> {
    let (mut file, mut sample) = (std::fs::File::open(path)?, Vec::new());
    for size in SAMPLE_BYTES {
        (&mut file).take(size - sample.len() as u64).read_to_end(&mut sample)?;
        if is_binary(&sample) {
            break;
        }
        // A pack in UTF-16 without a mark is still a pack, and its reader is told what is wrong.
        if is_pack_text(&Encoding::decode(&sample, None).0.replace('\0', "")) {
            return Ok(true);
        }
        if (sample.len() as u64) < size {
            break;
        }
    }
    Ok(false)
}

/// UTF-16 has at most two NULs in a row, and old programs pad the end of a text with them.
fn is_binary(bytes: &[u8]) -> bool {
    let end = bytes.iter().rposition(|&byte| byte != 0).unwrap_or(0);
    bytes[..end].windows(3).any(|window| window == [0; 3])
}

fn is_pack_text(text: &str) -> bool {
    if sokoforge_format::is_map(text) {
        return true;
    }
    let pack = Pack::parse(text);
    if pack.syntax() == Syntax::Slc && text.contains("<SokobanLevels") {
        return true;
    }
    let boards = likenesses(&pack);
    (are_levels(&boards) || is_torn_level(text)) && !is_code_or_log(text, boards.len())
}

/// One sound level makes a pack, however broken the rest are. Among many maps of another game, one
/// may come close by chance.
fn are_levels(boards: &[Likeness]) -> bool {
    let close = boards.iter().filter(|&&board| board == Likeness::Close).count();
    boards.contains(&Likeness::Sound) || (close > 0 && 2 * close >= boards.len())
}

/// Whether only blank lines keep the rows from being a level.
fn is_torn_level(text: &str) -> bool {
    let whole: Vec<&str> = written_lines(text).collect();
    likenesses(&Pack::parse(whole.join("\n"))).contains(&Likeness::Sound)
}

fn likenesses(pack: &Pack) -> Vec<Likeness> {
    if pack.fault().is_none() {
        return pack.entries().map(|entry| likeness(pack, &entry)).collect();
    }
    // A board past a limit leaves the pack without levels, so each is read alone.
    let lines: Vec<&str> = pack.text().split_inclusive('\n').collect();
    let mut boards = Vec::new();
    for rows in lines.chunk_by(|upper, lower| upper.contains('#') && lower.contains('#')) {
        let part = Pack::parse(rows.concat());
        if part.fault().is_some() {
            boards.push(Census::of_symbols(part.text()).likeness());
        }
        boards.extend(part.entries().map(|entry| likeness(&part, &entry)));
    }
    boards
}

fn likeness(pack: &Pack, entry: &Entry) -> Likeness {
    let mut census = Census::of_entry(entry);
    // A run has no goals, and a wide box covers two.
    if pack.syntax() == Syntax::Run || entry.rules() == Ok(Rules::Warehouse) {
        census.empty_goals = census.boxes_off_goals;
    }
    // In some packs every box starts on a goal, and has to come back to one.
    if census.boxes_off_goals + census.empty_goals == 0 && has_solution(pack, entry) {
        let boxes = entry.draft().count(Tile::has_box);
        (census.boxes_off_goals, census.empty_goals) = (boxes, boxes);
    }
    census.likeness()
}

/// In any notation, also one that cannot be played here.
fn has_solution(pack: &Pack, entry: &Entry) -> bool {
    !entry.move_lists().is_empty() || pack.text()[entry.span()].contains("Solution:")
}

/// Whether the boards are only quoted, by a program or in its output. Each board's title is let off.
fn is_code_or_log(text: &str, boards: usize) -> bool {
    let is_row = |line: &str| line.chars().all(|symbol| tile_of(symbol).is_some());
    let (mut others, mut technical) = (0, 0);
    for line in written_lines(text).map(str::trim).filter(|line| !is_row(line)) {
        others += 1;
        technical += usize::from(is_statement(line) || starts_with_time(line));
    }
    technical > boards && 3 * technical >= others
}

/// `int x;`, `fn main() {`, `print(level)`, `level = 1`.
fn is_statement(line: &str) -> bool {
    let is_name = |symbol: char| symbol.is_ascii_alphanumeric() || matches!(symbol, '_' | '.');
    let is_call = line.split_once('(').is_some_and(|(before, _)| {
        before.starts_with(char::is_lowercase)
            && before
                .ends_with(|symbol: char| symbol.is_alphabetic() && !"lurdLURD".contains(symbol))
    });
    // A legend, `wall = #` or `b = box`, has one character on a side.
    let is_assignment = line.split_once(" = ").is_some_and(|(name, value)| {
        name.len() > 1 && name.chars().all(is_name) && value.chars().count() > 1
    });
    !line.starts_with([';', ':']) && (line.ends_with([';', '{']) || is_call || is_assignment)
}

/// `12:00:01 …`, `[2024-05-01T12:00:01] …`.
fn starts_with_time(line: &str) -> bool {
    let stamp = line.trim_start_matches('[').split(|symbol| !"0123456789-/:.T ".contains(symbol));
    stamp.take(1).any(|stamp| stamp.starts_with(char::is_numeric) && stamp.split(':').count() > 2)
}

fn written_lines(text: &str) -> impl Iterator<Item = &str> {
    text.split(['\n', '\r']).filter(|line| !line.trim().is_empty())
}

impl Census {
    fn of_entry(entry: &Entry) -> Self {
        let (draft, strays) = (entry.draft(), entry.board().strays());
        let mut census = Self::default();
        for &tile in draft.tiles() {
            census.add(tile);
        }
        let mut reach = draft.flood(draft.find(Tile::has_player), |tile| tile != Tile::Wall);
        reach.sort_unstable();
        let has_gap = reach.iter().any(|&square| draft.is_edge(square));
        // A tab shifts the rest of its row, so the gap that it leaves is a typo.
        let has_tab = !entry.board().tabs().is_empty();
        census.is_open = has_gap && !has_tab;
        // A remark beside a closed board takes nothing from it.
        let is_closed = census.players > 0 && !has_gap;
        let is_in_reach = |square| reach.binary_search(&square).is_ok();
        census.typos = strays
            .iter()
            .filter(|stray| !is_closed || stray.square.is_some_and(is_in_reach))
            .count();
        census.typos += usize::from(has_gap && has_tab);
        census
    }

    /// For a board that is too large to be read.
    fn of_symbols(rows: &str) -> Self {
        let mut census = Self::default();
        for symbol in rows.chars() {
            match tile_of(symbol) {
                Some(tile) => census.add(tile),
                None => census.typos += usize::from(!symbol.is_whitespace()),
            }
        }
        census
    }

    fn add(&mut self, tile: Tile) {
        self.walls += usize::from(tile == Tile::Wall);
        self.players += usize::from(tile.has_player());
        self.boxes_off_goals += usize::from(tile.has_box() && !tile.is_goal());
        self.empty_goals += usize::from(tile.is_goal() && !tile.has_box());
    }

    /// Boxes on goals are no evidence: any picture of stars has as many of one as of the other.
    fn likeness(&self) -> Likeness {
        let pairs = self.boxes_off_goals.min(self.empty_goals);
        let unpaired = self.boxes_off_goals.abs_diff(self.empty_goals);
        // A typo may stand where the only box or goal was.
        let has_task = pairs > 0 || (unpaired == 1 && self.typos == 1 && self.players == 1);
        // A box that is typed as a goal, or as a player, upsets two counts and is one slip.
        let missing_boxes = self.empty_goals.saturating_sub(self.boxes_off_goals);
        let faults =
            self.players.abs_diff(1).max(missing_boxes.div_ceil(2)) + usize::from(self.is_open);
        if self.walls < MIN_WALLS || !has_task {
            Likeness::Foreign
        } else if faults == 0 && self.typos == 0 {
            Likeness::Sound
        } else if faults <= 1 + pairs / 2 && faults + self.typos < MIN_SLIPS_ALLOWED + pairs.max(1)
        {
            Likeness::Close
        } else {
            Likeness::Foreign
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const LEVEL: &str = "#######\n#@ $ .#\n# $ . #\n#  *  #\n#######\n";

    #[test]
    fn no_single_slip_makes_a_level_foreign() {
        for (at, _) in LEVEL.match_indices(|symbol| symbol != '\n') {
            for slip in ["", " ", "#", "$", ".", "@", "*", "x", "4", "é", "\t", "$$"] {
                let text = format!("; One\n{}{slip}{}", &LEVEL[..at], &LEVEL[at + 1..]);
                assert!(is_pack_text(&text), "{text}");
            }
        }
        for (at, _) in LEVEL.match_indices('\n') {
            let text = format!("{}\n{}", &LEVEL[..at], &LEVEL[at..]);
            assert!(is_pack_text(&text), "{text}");
        }
    }

    #[test]
    fn packs_of_every_notation_are_known() {
        let wide = "#".repeat(2000);
        for text in [
            "#####\n#@$.#\n#####",
            "#####\n#@x.#\n#####",
            "#####\n#pb.#\n#####",
            "5#|#@$.#|5#",
            "> #####\r> #@$.#\r> #####\r",
            "#####\n#@$.#  start here\n#####",
            "#######\n#@$$$.#\n#######",
            "######\n#@*  #\n#    #\n######\nSolution: r",
            "######\n#@*  #\n#    #\n######\nSolution: r1",
            "Rules: warehouse\n########\n#@[] ..#\n########",
            "######\n#@O..#\n######\n\n>>>",
            "wall = #\nbox = $\ngoal = .\n\n#####\n#@$.#\n#####",
            "#####\n#@$.#\n#####\nSolution\nR\nDate: 2024-05-01 12:00:01\nTime: 00:00:01",
            "<?xml version='1.0'?><SokobanLevels><broken></SokobanLevels>",
            &format!("{}\n{LEVEL}", "Permission is granted (see below) to copy.\n".repeat(700)),
            &format!("####\n#  #\n####\n\n####\n#..#\n####\n\n{LEVEL}"),
            &format!("; 1\n{wide}\n#@#\n{wide}\n; 2\n{LEVEL}"),
            &format!("{wide}\n#@$.{wide}\n{wide}\n"),
        ] {
            assert!(is_pack_text(text), "{text}");
        }
    }

    #[test]
    fn other_text_with_walls_is_not() {
        let wide = "#".repeat(2000);
        for text in [
            "",
            "#####\n#...#\n#.P.#\n#####",
            "########\n#..@...#\n#.$..$.#\n########",
            "########\n#@  $  #\n# $  $ #\n########",
            "########\n#@  *  #\n# *  * #\n########",
            "#########\n#b.A.@.a#\n#########",
            "#######\n#P.*.O#\n#.....#\n#######",
            "#######\n#@# # #\n# # # #\n#    $#\n#######",
            "#######\n#S#   #\n# # # #\n#   #E#\n#######",
            "#.#####\n#>>.<^#\n#.....#\n#####.#",
            "#######\n#..@..#\n#.....#\n#######\n\n>>v<",
            "#\n# Paths are below ${HOME}.\n#\npygame",
            "######################\n# me@home.org, $HOME #\n######################",
            "##########\n#        #\n##########\nMIT License",
            "   *\n  *@*\n *$*.*\n   #",
            "@@@###**++..\n@@##**++.. $\n@@@###**++..",
            "<?xml version='1.0'?><a></b>",
            &format!("{wide}\n#  S  E{wide}\n{wide}\n"),
            &"#.#.#\n".repeat(2000),
            &format!("import sys\nlevel = '''\n{LEVEL}'''\ndef main():\n    print(level)\n"),
            &format!("/*\n{LEVEL}*/\nint main() {{\n  return 0;\n}}\n"),
            &format!("[12:00:01] start\n{LEVEL}[12:00:02] solved\n[12:00:03] end\n"),
        ] {
            assert!(!is_pack_text(text), "{text}");
        }
    }
}
