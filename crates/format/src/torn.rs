//! Rows that belong to no level, and the boards that they were torn from.

mod lookalikes;

use std::borrow::Cow;
use std::ops::Range;

use sokoforge_engine::{Draft, Tile};

use self::lookalikes::{boards_amid_text, foreign_boards};
use crate::lines::lines;
use crate::sok::guesses::prose;
use crate::sok::items::{Kind as ItemKind, items};
use crate::sok::rows::{self, Kind, Marks};
use crate::sok::write;
use crate::{Pack, Span, Syntax, TextEdit};

/// A board that needs more pieces on a side is reported, but not put together.
const MAX_PIECES_A_SIDE: usize = 64;
const MIN_ROWS: usize = 3;

/// Text that was meant as a board, and is not read as one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LooseRows {
    /// From the first row to the last.
    pub span: Span,
    /// The character that seems to stand for a wall, if it is not one of ours.
    pub foreign_wall: Option<char>,
    /// Takes out the blank lines, where that leaves one enclosed board.
    pub join: Option<TextEdit>,
}

/// Rows with no blank line between them.
#[derive(Clone, Copy)]
struct Piece {
    span: Span,
    /// Whether it is read as a board, though not a whole one.
    is_board: bool,
}

impl Pack {
    /// The text that looks like rows but is in no level, and boards that blank lines have parted.
    pub fn loose_rows(&self) -> Vec<LooseRows> {
        let mut found = Vec::new();
        for gap in self.doubtful_gaps() {
            found.extend(foreign_boards(&self.text, self.gap(gap)));
        }
        let pieces = self.pieces();
        for chain in self.chains(&pieces) {
            judge_chain(&self.text, chain, &mut found);
        }
        for gap in self.doubtful_gaps() {
            found.extend(boards_amid_text(&self.text, self.gap(gap)));
        }
        found.sort_by_key(|rows| rows.span.start);
        // The same rows may be found in several ways.
        found.dedup_by(|later, earlier| later.span.start < earlier.span.end);
        found
    }

    /// Where the boards start that may be pieces of a larger one, in order.
    pub(crate) fn torn_boards(&self) -> Vec<usize> {
        let pieces = self.pieces();
        let parted = self.chains(&pieces).filter(|chain| chain.len() > 1).flatten();
        parted.filter(|piece| piece.is_board).map(|piece| piece.span.start).collect()
    }

    /// Gap `n` is the text above board `n`.
    fn doubtful_gaps(&self) -> impl Iterator<Item = usize> {
        let is_read = self.syntax == Syntax::Sok && self.fault.is_none();
        let may_be_torn =
            |index: usize| self.outline.slots.get(index).is_some_and(|s| s.may_be_torn);
        (0..=self.len())
            .filter(move |&gap| is_read && (gap == 0 || may_be_torn(gap - 1) || may_be_torn(gap)))
    }

    fn gap(&self, gap: usize) -> Span {
        let slots = &self.outline.slots;
        Span::new(
            gap.checked_sub(1).map_or(0, |above| slots[above].board.end),
            slots.get(gap).map_or(self.outline.end, |below| below.board.start),
        )
    }

    fn pieces(&self) -> Vec<Piece> {
        let mut pieces: Vec<Piece> = Vec::new();
        for gap in self.doubtful_gaps() {
            let runs = loose_runs(&self.text, self.gap(gap));
            if runs.is_empty() && !is_blank(&self.text, self.gap(gap)) {
                continue;
            }
            let above = gap.checked_sub(1).and_then(|above| self.unfinished_board(above));
            let last = pieces.last().map(|piece| piece.span);
            pieces.extend(above.filter(|above| Some(above.span) != last));
            pieces.extend(runs);
            pieces.extend(self.unfinished_board(gap));
        }
        pieces
    }

    fn unfinished_board(&self, index: usize) -> Option<Piece> {
        let span = self.outline.slots.get(index)?.board;
        let board = crate::Board::read(&self.text, span, Syntax::Sok);
        let is_declared = self.text()[span].trim_start().starts_with(';');
        let is_whole = board.draft.count(Tile::has_player) > 0 && !leaks(&board.draft).is_open;
        (!is_whole && !is_declared).then_some(Piece { span, is_board: true })
    }

    /// Pieces with only blank lines between them.
    fn chains<'a>(&self, pieces: &'a [Piece]) -> impl Iterator<Item = &'a [Piece]> {
        pieces.chunk_by(|upper, lower| {
            is_blank(&self.text, Span::new(upper.span.end, lower.span.start))
        })
    }
}

fn is_blank(text: &str, span: Span) -> bool {
    lines(text, span).all(|line| line.body.trim().is_empty())
}

fn with_usual_walls(line: &str) -> Cow<'_, str> {
    if rows::is_lettered(line) { line.replace('W', "#").into() } else { line.into() }
}

fn is_row(line: &str) -> bool {
    let line = with_usual_walls(line);
    let ((kind, marks), core) = (rows::classify(&line), rows::core(&line));
    match kind {
        Kind::Plain | Kind::Encoded(_) => marks.any(Marks::WALL),
        Kind::Suspect => {
            core.starts_with('#') && core.ends_with('#') && !prose::is_hash_comment(core)
        }
        _ => false,
    }
}

fn loose_runs(text: &str, gap: Span) -> Vec<Piece> {
    let mut runs: Vec<Piece> = Vec::new();
    for item in items(text, gap) {
        if !matches!(item.kind, ItemKind::Text) || !is_row(item.text) {
            continue;
        }
        match runs.last_mut() {
            Some(run) if run.span.end == item.span.start => run.span.end = item.span.end,
            _ => runs.push(Piece { span: item.span, is_board: false }),
        }
    }
    runs
}

/// Reports each board that the pieces make, and the rows that are left over.
fn judge_chain(text: &str, chain: &[Piece], found: &mut Vec<LooseRows>) {
    let mut rest = chain;
    let mut next = 0;
    while next < rest.len() {
        let Some(fitting) = fit(text, rest, next) else {
            next += 1;
            continue;
        };
        report_leftovers(text, &rest[..fitting.start], found);
        let span = span_of(&rest[fitting.clone()]);
        let joined = TextEdit::new(span, joined(text, &rest[fitting.clone()]));
        let join = Some(TextEdit::merge(text, vec![joined]));
        found.push(LooseRows { span, foreign_wall: None, join });
        (rest, next) = (&rest[fitting.end..], 0);
    }
    report_leftovers(text, rest, found);
}

fn report_leftovers(text: &str, pieces: &[Piece], found: &mut Vec<LooseRows>) {
    for loose in pieces.split(|piece| piece.is_board).filter(|loose| !loose.is_empty()) {
        let span = span_of(loose);
        if is_more_than_ornament(text, span) {
            found.push(LooseRows { span, foreign_wall: None, join: None });
        }
    }
}

/// People also draw rules and frames with `#`, and put a number in them.
fn is_more_than_ornament(text: &str, span: Span) -> bool {
    let (mut count, mut has_pieces, mut has_room, mut has_typos) = (0, false, false, false);
    for line in lines(text, span).filter(|line| !line.body.trim().is_empty()) {
        let row = with_usual_walls(line.body);
        let ((kind, marks), core) = (rows::classify(&row), rows::core(&row));
        let inside = core.trim_matches('#');
        count += 1;
        if kind == Kind::Suspect {
            has_typos |= marks.any(Marks::PIECE) || inside.contains(char::is_alphabetic);
        } else {
            has_pieces |= core.len() >= MIN_ROWS
                && (inside.contains(['@', '+', '$', 'p', 'b'])
                    || (core.ends_with('#') && marks.any(Marks::PIECE | Marks::GOAL)));
            has_room |= inside.trim().contains('#') && inside.contains(' ');
        }
    }
    has_pieces || (count >= 2 && (has_room || has_typos))
}

fn span_of(pieces: &[Piece]) -> Span {
    Span::new(pieces[0].span.start, pieces[pieces.len() - 1].span.end)
}

fn joined(text: &str, pieces: &[Piece]) -> String {
    let mut rows = String::new();
    for piece in pieces {
        // In a file whose CRs were doubled, the rows keep their CRLF.
        if rows.ends_with('\r') && text[..piece.span.start].ends_with("\r\r\n") {
            rows.push('\n');
        }
        rows += &text[piece.span];
    }
    rows
}

/// The pieces that enclose the player of one piece. Each side where it can walk off takes another.
fn fit(text: &str, chain: &[Piece], with_player: usize) -> Option<Range<usize>> {
    if chain.len() == 1 || !text[chain[with_player].span].contains(['@', '+', 'p', 'P']) {
        return None;
    }
    let mut range = with_player..with_player + 1;
    for _ in 0..=MAX_PIECES_A_SIDE {
        let rows = joined(text, &chain[range.clone()]);
        let draft = draft_of(&rows).filter(|draft| draft.count(Tile::has_player) == 1)?;
        let leaks = leaks(&draft);
        if !leaks.is_open {
            return (range.len() > 1 && write::stands_alone(&rows)).then_some(range);
        }
        range.start = range.start.checked_sub(leaks.at_top.into())?;
        range.end += usize::from(leaks.at_bottom);
        if !(leaks.at_top || leaks.at_bottom) || range.end > chain.len() {
            return None;
        }
    }
    None
}

/// The squares of rows that may be too few to be read as a board.
fn draft_of(rows: &str) -> Option<Draft> {
    let height = lines(rows, Span::new(0, rows.len())).count();
    let rows = if rows.contains('#') { rows.into() } else { rows.replace('W', "#") };
    let pack = Pack::parse_as(format!("; sokoforge: board 1x{height}\n{rows}"), Syntax::Sok);
    Some(pack.entry(0)?.board.draft)
}

/// Where the player can walk off a board.
struct Leaks {
    is_open: bool,
    at_top: bool,
    at_bottom: bool,
}

fn leaks(draft: &Draft) -> Leaks {
    let reach = draft.flood(draft.find(Tile::has_player), |tile| tile != Tile::Wall);
    Leaks {
        is_open: reach.iter().any(|&square| draft.is_edge(square)),
        at_top: reach.iter().any(|square| square.y == 0),
        at_bottom: reach.iter().any(|square| square.y + 1 == draft.height()),
    }
}
