//! Warehouse runs: a map, then moves as arrows.

use sokoforge_engine::{Defect, Direction, Draft, Level, Rules, Tile};

use crate::board::{Cell, MAX_STRAYS, walk_row};
use crate::lines::lines;
use crate::pack::{Outline, Slot, end_of, padding};
use crate::{Board, Fault, Limit, Pack, Span, Stray, Syntax};

/// A warehouse run that can be played.
#[derive(Clone, Debug)]
pub struct Run {
    /// The map. It has no goals.
    pub level: Level,
    /// The moves. One that is blocked does nothing.
    pub steps: Vec<Direction>,
}

impl Run {
    /// Reads a run, and with `widen` doubles its map first. A map that has wide boxes is wide already.
    pub fn parse(text: &str, widen: bool) -> Result<Self, Fault> {
        let map = outline(text)?.slots[0].board;
        let board = Board::read(text, map, Syntax::Run);
        let (steps, is_clean) = steps(text, map.end);
        let in_moves = if is_clean { None } else { foreign_moves(text, map.end).next() };
        let foreign = |stray: &Stray, place: &str| Fault {
            span: stray.span,
            limit: None,
            message: format!("{:?} does not belong in {place}", stray.symbol),
        };
        if let Some(stray) = board.strays().first().or(board.tabs().first()) {
            return Err(foreign(stray, "a map, which is drawn with # . O @ [ ]"));
        }
        if let Some(stray) = in_moves {
            return Err(foreign(&stray, "the moves, which are < > ^ v"));
        }
        let level = checked(text, &board, board.draft.clone())?;
        if !widen || board.draft.count(Tile::has_half) > 0 {
            return Ok(Self { level, steps });
        }
        let wide = board
            .draft
            .widened()
            .map_err(|_| Limit::Width(u64::from(board.draft.width()) * 2).at(map.start))?;
        Ok(Self { level: checked(text, &board, wide)?, steps })
    }

    /// A board in the notation of runs.
    pub fn map(draft: &Draft) -> String {
        draft
            .rows()
            .flat_map(|row| row.iter().map(|&tile| symbol_of(tile).unwrap_or('.')).chain(['\n']))
            .collect()
    }
}

impl Pack {
    /// The moves of a warehouse run. Other packs have none.
    pub fn run_steps(&self) -> Vec<Direction> {
        let map = self.outline.slots.first().filter(|_| self.syntax == Syntax::Run);
        map.map_or_else(Vec::new, |slot| steps(&self.text, slot.board.end).0)
    }
}

fn checked(text: &str, board: &Board, draft: Draft) -> Result<Level, Fault> {
    Level::new(draft, Rules::Warehouse).map_err(|defects| {
        let at = |square| board.square_spans(text).get(square);
        let (span, message) = match &defects[0] {
            Defect::NoPlayer => (Span::at(board.span.start), "the map has no robot (@)".into()),
            Defect::MultiplePlayers(robots) => {
                (at(robots[1]), format!("the map has a second robot at {}", robots[1]))
            }
            defect @ Defect::HalfBox(half) => (at(*half), defect.to_string()),
            defect => (Span::at(board.span.start), defect.to_string()),
        };
        Fault { span, message, limit: None }
    })
}

pub(crate) const fn tile_of(symbol: char) -> Option<Tile> {
    Some(match symbol {
        '#' => Tile::Wall,
        '.' => Tile::Floor,
        'O' => Tile::Box,
        '@' => Tile::Player,
        '[' => Tile::LeftHalf,
        ']' => Tile::RightHalf,
        _ => return None,
    })
}

/// Runs have no goals.
pub(crate) fn symbol_of(tile: Tile) -> Option<char> {
    match tile {
        Tile::Floor => Some('.'),
        Tile::Box => Some('O'),
        _ => (!tile.is_goal()).then(|| tile.symbol()),
    }
}

pub(crate) const ARROWS: [char; 4] = ['<', '^', '>', 'v'];

/// Whether a text starts with a map, and goes on with arrows or has a run's own boxes.
pub(crate) fn recognises(text: &str) -> bool {
    const SAMPLE: usize = 2000;
    let mostly = |text: &str, test: fn(char) -> bool| {
        let sample = || text.chars().filter(|symbol| !symbol.is_whitespace()).take(SAMPLE);
        sample().filter(|&symbol| test(symbol)).count() * 3 >= sample().count().max(1) * 2
    };
    if !text.trim_start().starts_with(|symbol| tile_of(symbol).is_some()) {
        return false;
    }
    // No map is larger, so a pack costs no more than this to tell apart.
    let text = &text[..text.floor_char_boundary(end_of(text).min(4 << 20))];
    let is_pack_line =
        |line: crate::lines::Line<'_>| line.raw.contains('$') && line.raw.trim().contains(' ');
    if lines(text, Span::new(0, text.len())).take(32).any(is_pack_line) {
        return false;
    }
    let map = map_span(text);
    let (map, rest) = (&text[map], &text[map.end..]);
    let has_own_boxes = || {
        rest.trim().is_empty() && map.matches('O').count() >= 3 && !map.contains(['$', '*', '+'])
    };
    mostly(map, |symbol| tile_of(symbol).is_some())
        && (mostly(rest, |symbol| ARROWS.contains(&symbol)) || has_own_boxes())
}

/// The map ends at a line that starts with an arrow, or with no map character after a blank line.
fn map_span(text: &str) -> Span {
    let mut map: Option<Span> = None;
    let mut after_blank = false;
    for line in lines(text, Span::new(0, text.len())) {
        match line.raw.trim_start().chars().next() {
            None => after_blank = map.is_some(),
            Some(first) if ARROWS.contains(&first) || (after_blank && tile_of(first).is_none()) => {
                break;
            }
            Some(_) => (map.get_or_insert(line.span).end, after_blank) = (line.span.end, false),
        }
    }
    map.unwrap_or_default()
}

pub(crate) fn outline(text: &str) -> Result<Outline, Fault> {
    let end = end_of(text);
    let board = map_span(&text[..end]);
    let widths = || rows(text, board).map(|row| row.chars().count() as u64);
    let (width, height) = (widths().max().unwrap_or(0), widths().count() as u64);
    Limit::check_board(width, height).map_err(|limit| limit.at(board.start))?;
    if Limit::check_moves((end - board.end) as u64).is_err() {
        let arrows = text[board.end..].bytes().filter(|&byte| ARROWS.contains(&byte.into()));
        Limit::check_moves(arrows.count() as u64).map_err(|limit| limit.at(board.end))?;
    }
    let slot = Slot {
        span: Span::new(0, end),
        board,
        expansion: padding(board, width, height),
        ..Slot::default()
    };
    Ok(Outline { slots: vec![slot], end, ..Outline::default() })
}

/// Floor is written as dots, so white space around a row means nothing.
pub(crate) fn rows(text: &str, map: Span) -> impl Iterator<Item = &str> {
    lines(text, map).map(|line| line.raw.trim()).filter(|row| !row.is_empty())
}

pub(crate) fn walk(text: &str, map: Span, mut visit: impl FnMut(Cell)) {
    for (y, row) in rows(text, map).enumerate() {
        walk_row(text, row, 0, y, &mut visit);
    }
}

/// The moves from `start` on, and whether there is surely nothing else but white space.
fn steps(text: &str, start: usize) -> (Vec<Direction>, bool) {
    let is_arrow = |byte: u8| (byte == b'<') | (byte == b'^') | (byte == b'>') | (byte == b'v');
    let step = |byte: u8| match byte {
        b'<' => Direction::Left,
        b'^' => Direction::Up,
        b'>' => Direction::Right,
        _ => Direction::Down,
    };
    let table: [Direction; 256] = std::array::from_fn(|byte| step(byte as u8));
    let (mut steps, mut is_clean) = (Vec::with_capacity(text.len() - start), true);
    for line in
        lines(text, Span::new(start, end_of(text))).map(|line| line.raw.trim_ascii().as_bytes())
    {
        // Random moves defeat the branch predictor, so a line is checked whole, then looked up.
        if line.iter().fold(true, |all, &byte| all & is_arrow(byte)) {
            steps.extend(line.iter().map(|&byte| table[usize::from(byte)]));
        } else {
            steps.extend(line.iter().copied().filter(|&byte| is_arrow(byte)).map(step));
            is_clean = false;
        }
    }
    (steps, is_clean)
}

pub(crate) fn foreign_moves(text: &str, start: usize) -> impl Iterator<Item = Stray> {
    let foreign = text[start..end_of(text)]
        .char_indices()
        .filter(|(_, symbol)| !symbol.is_whitespace() && !ARROWS.contains(symbol));
    foreign.take(MAX_STRAYS).map(move |(at, symbol)| Stray {
        symbol,
        span: Span::new(start + at, start + at + symbol.len_utf8()),
        square: None,
    })
}
