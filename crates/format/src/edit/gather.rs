//! Writing many levels in a new order, at a cost that grows no faster than their number.

use std::borrow::Cow;

use sokoforge_engine::Move;

use super::gate::MAX_LEVELS_REWRITTEN;
use super::moves::labelled;
use super::{Refusal, clean_board, one_line, with_lf};
use crate::lines::content_end;
use crate::pack::Slot;
use crate::puzzle::{Puzzle, Stored};
use crate::sok::{jsoko, write};
use crate::{Entry, Pack, Span, Syntax, TextEdit};

/// A level of some pack, for [`Pack::with_levels`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Pick<'a> {
    /// The pack that has it.
    pub pack: &'a Pack,
    /// Its index there.
    pub index: usize,
    /// A title in place of its own.
    pub title: Option<String>,
    /// Solutions to store after its own.
    pub solutions: Vec<Vec<Move>>,
    /// Other moves to store after those, each with its label.
    pub games: Vec<(String, Vec<Move>)>,
}

impl<'a> Pick<'a> {
    /// The level at an index, as it is.
    pub fn new(pack: &'a Pack, index: usize) -> Self {
        Self { pack, index, title: None, solutions: Vec::new(), games: Vec::new() }
    }

    fn entry(&self) -> Result<Entry, Refusal> {
        self.pack.entry(self.index).ok_or(Refusal::Missing("level"))
    }

    /// What it is to read as.
    fn puzzle(&self) -> Result<Puzzle, Refusal> {
        let mut puzzle = self.pack.puzzle(&self.entry()?);
        if self.pack.syntax == Syntax::Slc {
            puzzle = puzzle.with_one_line_names();
        }
        if let Some(title) = &self.title {
            (puzzle.title, puzzle.label) = (one_line(title), None);
        }
        puzzle.move_lists.extend(self.solutions.iter().map(|moves| Stored::solution(moves)));
        puzzle.move_lists.extend(self.games.iter().map(|(label, moves)| labelled(label, moves)));
        Ok(puzzle)
    }

    /// Its lines above the board, the board's, and those below, if it stands in plain text.
    fn lines(&self) -> Option<[&'a str; 3]> {
        let pack = Some(self.pack).filter(|pack| pack.syntax == Syntax::Sok)?;
        Some(pack.lines_of(pack.outline.slots.get(self.index)?))
    }
}

/// One level of the text that is being written.
struct Piece<'a> {
    pick: &'a Pick<'a>,
    spelling: Spelling<'a>,
    /// The blank lines after it.
    gap: &'a str,
    /// Whether it follows another text than it did.
    has_new_neighbour: bool,
    /// Whether it says that the lines before it are not its title.
    is_guarded: bool,
}

enum Spelling<'a> {
    /// Its lines as they stood: those above the board, the board's, and those below.
    Verbatim([Cow<'a, str>; 3]),
    /// The same, with keys for what it inherited.
    WithKeys(String),
    Afresh(Box<Puzzle>),
}

/// What is done about levels that are misread, from the least to the most.
#[derive(Clone, Copy)]
enum Remedy {
    Guard,
    WriteAfresh,
    WriteAllAfresh,
}

/// Writing a level afresh can unsettle its neighbour, which then has its turn.
const REMEDIES: [Remedy; 4] =
    [Remedy::Guard, Remedy::WriteAfresh, Remedy::WriteAfresh, Remedy::WriteAllAfresh];

impl Pack {
    /// Keeps just the levels at these indexes, in this order.
    ///
    /// ```
    /// use sokoforge_format::Pack;
    ///
    /// let level = |title| format!("; {title}\n#####\n#@$.#\n#####\n");
    /// let mut pack = Pack::parse(["A", "B", "C"].map(level).join("\n"));
    /// pack.apply(&pack.rearrange(&[2, 0])?);
    /// assert_eq!(pack.text(), ["C", "A"].map(level).join("\n"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn rearrange(&self, order: &[usize]) -> Result<TextEdit, Refusal> {
        if order.iter().copied().eq(0..self.len()) {
            return Ok(TextEdit::default());
        }
        if order.iter().any(|&index| index >= self.len()) {
            return Err(Refusal::Missing("level"));
        }
        match self.syntax {
            Syntax::Run | Syntax::Json => Err(self.needs_sok("anything but one map")),
            Syntax::Slc => self.rearrange_xml(order),
            Syntax::Sok => self.rearrange_text(order),
        }
    }

    /// A plain-text pack of the levels at these indexes, each with what it inherited.
    pub fn extract(&self, indexes: &[usize]) -> Result<Self, Refusal> {
        let picks: Vec<Pick<'_>> = indexes.iter().map(|&index| Pick::new(self, index)).collect();
        Self::default().with_levels(&picks)
    }

    /// A plain-text pack with this one's header, and with levels of any packs in place of its own.
    /// They take along the author and rules that they inherited.
    pub fn with_levels(&self, picks: &[Pick<'_>]) -> Result<Self, Refusal> {
        let head = Self::parse_as(self.header_as_text(), Syntax::Sok);
        let mut pieces = Vec::with_capacity(picks.len());
        for pick in picks {
            let spelling = head.plainest_spelling(pick)?;
            pieces.push(Piece {
                pick,
                spelling,
                gap: "\n",
                has_new_neighbour: true,
                is_guarded: false,
            });
        }
        if let Some(last) = pieces.last_mut() {
            last.gap = "";
        }
        head.write_levels(&mut pieces, "")
    }

    /// The header in plain text, with LF, and with a blank line after it.
    fn header_as_text(&self) -> String {
        let lines = match self.syntax {
            Syntax::Sok => with_lf(&self.text[..content_end(&self.text, self.header_span())]),
            _ => write::level(&self.header_puzzle().with_one_line_names(), "", &Puzzle::default()),
        };
        let lines = lines.trim_start_matches('\u{feff}');
        if lines.trim().is_empty() { String::new() } else { format!("{lines}\n") }
    }

    fn plainest_spelling<'a>(&self, pick: &Pick<'a>) -> Result<Spelling<'a>, Refusal> {
        let is_changed =
            pick.title.is_some() || !pick.solutions.is_empty() || !pick.games.is_empty();
        let Some(lines) = pick.lines().filter(|_| !is_changed) else {
            return Ok(Spelling::Afresh(Box::new(pick.puzzle()?)));
        };
        if self.header.gives_the_same_as(&pick.pack.header) {
            let is_plain =
                |part: &str| !part.contains('\r') && (part.is_empty() || part.ends_with('\n'));
            let plain =
                |part: &'a str| if is_plain(part) { part.into() } else { with_lf(part).into() };
            return Ok(Spelling::Verbatim(lines.map(plain)));
        }
        Ok(Spelling::WithKeys(self.arrival(pick.pack, &pick.entry()?).verbatim.unwrap_or_default()))
    }

    fn lines_of(&self, slot: &Slot) -> [&str; 3] {
        let end = content_end(&self.text, Span::new(slot.board.end, slot.span.end));
        let parts = [slot.span.start..slot.board.start, slot.board.range(), slot.board.end..end];
        parts.map(|part| &self.text[part])
    }

    fn rearrange_xml(&self, order: &[usize]) -> Result<TextEdit, Refusal> {
        let slots = &self.outline.slots;
        let Some((first, last)) = slots.first().zip(slots.last()) else {
            return Err(Refusal::Missing("level"));
        };
        let mut text = self.text[..first.span.start].to_owned();
        text.extend(order.iter().map(|&index| &self.text[slots[index].span.range()]));
        // Whatever stands between two levels is no part of either, and stays in the file.
        text.extend(slots.windows(2).map(|pair| &self.text[pair[0].span.end..pair[1].span.start]));
        text += &self.text[last.span.end..];
        let expected: Vec<Puzzle> =
            order.iter().flat_map(|&index| self.puzzles(index..index + 1)).collect();
        self.first_to_read_back([TextEdit::between(&self.text, &text)], 0..self.len(), &expected)
    }

    fn rearrange_text(&self, order: &[usize]) -> Result<TextEdit, Refusal> {
        let (slots, line_end) = (&self.outline.slots, self.line_ending_at(0));
        let gap_after = |slot: &Slot| {
            &self.text
                [content_end(&self.text, Span::new(slot.board.end, slot.span.end))..slot.span.end]
        };
        let picks: Vec<Pick<'_>> = order.iter().map(|&index| Pick::new(self, index)).collect();
        let mut pieces = Vec::with_capacity(picks.len());
        for (place, pick) in picks.iter().enumerate() {
            let (slot, next) = (&slots[pick.index], order.get(place + 1));
            let mut lines = self.lines_of(slot).map(Cow::from);
            // The file's last line may have had no end.
            if let Some(last) = lines.iter_mut().rfind(|part| !part.is_empty())
                && !last.ends_with(['\n', '\r'])
                && next.is_some()
            {
                last.to_mut().push_str(line_end);
            }
            let gap = match next {
                None => slots.last().map_or("", gap_after),
                Some(&next) if next == pick.index + 1 => gap_after(slot),
                Some(_) if pick.index + 1 == slots.len() || gap_after(slot).is_empty() => line_end,
                Some(_) => gap_after(slot),
            };
            let before = place.checked_sub(1).map(|before| order[before]);
            let has_new_neighbour = before != pick.index.checked_sub(1);
            let spelling = Spelling::Verbatim(lines);
            pieces.push(Piece { pick, spelling, gap, has_new_neighbour, is_guarded: false });
        }
        let written = self.write_levels(&mut pieces, &self.text[self.outline.end..])?;
        let rewritten = pieces.iter().filter(|piece| matches!(piece.spelling, Spelling::Afresh(_)));
        if self.outline.placement.has_keys_above() && rewritten.count() > MAX_LEVELS_REWRITTEN {
            return Err(Refusal::MovesKeys);
        }
        Ok(TextEdit::between(&self.text, &written.text))
    }

    /// This pack's header, the pieces and a tail, spelt so that all reads as it is meant.
    fn write_levels(&self, pieces: &mut [Piece<'_>], tail: &str) -> Result<Self, Refusal> {
        let mut remedies = REMEDIES.into_iter();
        loop {
            let pack = Self::parse(self.spell(pieces) + tail);
            if let Some(limit) = pack.fault.as_ref().and_then(|fault| fault.limit) {
                return Err(Refusal::PastLimit(limit));
            }
            let is_whole = pack.syntax == Syntax::Sok && pack.len() == pieces.len();
            let header_is_misread = !pack.has_header(&self.header_puzzle());
            let mut misread = vec![true; pieces.len()];
            if is_whole {
                for (index, piece) in pieces.iter().enumerate() {
                    misread[index] = !piece.is_read_right(&pack, index)?;
                }
            }
            if is_whole && !header_is_misread && !misread.contains(&true) {
                return Ok(pack);
            }
            let remedy = remedies.next().ok_or(Refusal::WouldMisread)?;
            remedy.apply(pieces, &misread, header_is_misread)?;
        }
    }

    fn spell(&self, pieces: &[Piece<'_>]) -> String {
        let (inherited, line_end) = (self.inherited(), self.line_ending_at(0));
        let mut text = self.text[self.header_span().range()].to_owned();
        for piece in pieces {
            let misleads_jsoko = || {
                piece.has_new_neighbour
                    && jsoko::takes_false_title(&text)
                    && piece.pick.puzzle().is_ok_and(|puzzle| puzzle.title.is_none())
            };
            if !piece.has_lead() && (piece.is_guarded || misleads_jsoko()) {
                if !text.is_empty() && !text.ends_with(&line_end.repeat(2)) {
                    text += line_end;
                }
                text += &write::NO_TITLE.replace('\n', line_end);
            }
            match &piece.spelling {
                Spelling::Verbatim(lines) => text.extend(lines.iter().map(Cow::as_ref)),
                Spelling::WithKeys(lines) => text += lines,
                Spelling::Afresh(puzzle) => {
                    let board = match piece.pick.lines() {
                        Some([_, board, _]) => with_lf(board),
                        None => clean_board(&puzzle.draft),
                    };
                    text += &write::level(puzzle, &board, &inherited).replace('\n', line_end);
                }
            }
            text += piece.gap;
        }
        text
    }
}

impl Piece<'_> {
    fn has_lead(&self) -> bool {
        match &self.spelling {
            Spelling::Afresh(puzzle) => puzzle.label.is_some(),
            _ => self.pick.lines().is_some_and(|[lead, ..]| !lead.is_empty()),
        }
    }

    fn is_read_right(&self, pack: &Pack, index: usize) -> Result<bool, Refusal> {
        Ok(match &self.spelling {
            // A level is read from its own lines alone, so the same lines need no reading.
            Spelling::Verbatim(lines) if *lines == pack.lines_of(&pack.outline.slots[index]) => {
                true
            }
            Spelling::Afresh(puzzle) => pack.reads_as(index, [puzzle.as_ref()]),
            _ => pack.reads_as(index, [self.pick.puzzle()?]),
        })
    }
}

impl Remedy {
    fn apply(
        self,
        pieces: &mut [Piece<'_>],
        misread: &[bool],
        header_is_misread: bool,
    ) -> Result<(), Refusal> {
        let mut follows_misread = header_is_misread;
        for (piece, &is_misread) in pieces.iter_mut().zip(misread) {
            let (guard, afresh) = match self {
                Self::Guard => (is_misread && follows_misread, false),
                Self::WriteAfresh => (follows_misread, is_misread),
                Self::WriteAllAfresh => (true, true),
            };
            piece.is_guarded |= guard;
            if afresh {
                piece.spelling = Spelling::Afresh(Box::new(piece.pick.puzzle()?));
            }
            follows_misread = is_misread;
        }
        Ok(())
    }
}
