//! Writing many levels in a new order, at a cost that grows no faster than their number.

use sokoforge_engine::Move;

use super::gate::MAX_LEVELS_REWRITTEN;
use super::{Refusal, clean_board, one_line, with_lf};
use crate::lines::content_end;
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
}

impl<'a> Pick<'a> {
    /// The level at an index, as it is.
    pub fn new(pack: &'a Pack, index: usize) -> Self {
        Self { pack, index, title: None, solutions: Vec::new() }
    }
}

/// One level of the text that is being written.
struct Piece<'a> {
    puzzle: Puzzle,
    /// Its lines as they stood, for as long as they are not seen to be misread.
    verbatim: Option<String>,
    has_lead: bool,
    /// The lines of its board, if it comes from plain text.
    board: Option<&'a str>,
    /// The blank lines after it.
    gap: &'a str,
    /// Whether it follows another text than it did.
    has_new_neighbour: bool,
    /// Whether it says that the lines before it are not its title.
    is_guarded: bool,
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
    /// let mut pack = Pack::parse("; A\n#@$.#\n\n; B\n#.$@#\n\n; C\n#+$*#\n");
    /// pack.apply(&pack.rearrange(&[2, 0])?);
    /// assert_eq!(pack.text(), "; C\n#+$*#\n\n; A\n#@$.#\n");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn rearrange(&self, order: &[usize]) -> Result<TextEdit, Refusal> {
        if order.iter().copied().eq(0..self.len()) {
            return Ok(TextEdit::default());
        }
        let entries = order.iter().map(|&index| self.entry(index).ok_or(Refusal::Missing("level")));
        let entries: Vec<Entry> = entries.collect::<Result<_, _>>()?;
        match self.syntax {
            Syntax::Run => Err(self.needs_sok("anything but one map")),
            Syntax::Slc => self.rearrange_xml(&entries),
            Syntax::Sok => self.rearrange_text(&entries),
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
            pieces.push(head.picked(pick)?);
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

    fn picked<'a>(&self, pick: &Pick<'a>) -> Result<Piece<'a>, Refusal> {
        let source = pick.pack;
        let entry = source.entry(pick.index).ok_or(Refusal::Missing("level"))?;
        let mut arrival = self.arrival(source, &entry);
        if let Some(title) = &pick.title {
            (arrival.puzzle.title, arrival.puzzle.label) = (one_line(title), None);
        }
        arrival.puzzle.move_lists.extend(pick.solutions.iter().map(|it| Stored::solution(it)));
        let is_changed = pick.title.is_some() || !pick.solutions.is_empty();
        Ok(Piece {
            puzzle: arrival.puzzle,
            verbatim: arrival.verbatim.filter(|_| !is_changed),
            has_lead: arrival.has_lead,
            board: (source.syntax == Syntax::Sok).then(|| &source.text[entry.board.span.range()]),
            gap: "\n",
            has_new_neighbour: true,
            is_guarded: false,
        })
    }

    fn rearrange_xml(&self, entries: &[Entry]) -> Result<TextEdit, Refusal> {
        let slots = &self.outline.slots;
        let Some((first, last)) = slots.first().zip(slots.last()) else {
            return Err(Refusal::Missing("level"));
        };
        let mut text = self.text[..first.span.start].to_owned();
        text.extend(entries.iter().map(|entry| &self.text[entry.span.range()]));
        // Whatever stands between two levels is no part of either, and stays in the file.
        text.extend(slots.windows(2).map(|pair| &self.text[pair[0].span.end..pair[1].span.start]));
        text += &self.text[last.span.end..];
        let expected: Vec<Puzzle> = entries.iter().map(|entry| self.puzzle(entry)).collect();
        self.first_to_read_back([TextEdit::between(&self.text, &text)], 0..self.len(), &expected)
    }

    fn rearrange_text(&self, entries: &[Entry]) -> Result<TextEdit, Refusal> {
        let line_end = self.line_ending_at(0);
        let gap_after = |span: Span| &self.text[content_end(&self.text, span)..span.end];
        let mut pieces = Vec::with_capacity(entries.len());
        for (place, entry) in entries.iter().enumerate() {
            let mut lines =
                self.text[entry.span.start..content_end(&self.text, entry.span)].to_owned();
            let next = entries.get(place + 1).map(Entry::index);
            let is_last = entry.index + 1 == self.len();
            if !lines.ends_with(['\n', '\r']) && next.is_some() {
                lines += line_end;
            }
            let gap = match next {
                None => self.span(self.len() - 1).map_or("", gap_after),
                Some(next) if next == entry.index + 1 => gap_after(entry.span),
                Some(_) if is_last || gap_after(entry.span).is_empty() => line_end,
                Some(_) => gap_after(entry.span),
            };
            let before = place.checked_sub(1).map(|before| entries[before].index);
            pieces.push(Piece {
                puzzle: self.puzzle(entry),
                verbatim: Some(lines),
                has_lead: entry.span.start < entry.board.span.start,
                board: Some(&self.text[entry.board.span.range()]),
                gap,
                has_new_neighbour: before != entry.index.checked_sub(1),
                is_guarded: false,
            });
        }
        let written = self.write_levels(&mut pieces, &self.text[self.outline.end..])?;
        let rewritten = pieces.iter().filter(|piece| piece.verbatim.is_none()).count();
        if self.outline.placement.has_keys_above() && rewritten > MAX_LEVELS_REWRITTEN {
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
                    misread[index] = !pack.reads_as(index, [&piece.puzzle]);
                }
            }
            if is_whole && !header_is_misread && !misread.contains(&true) {
                return Ok(pack);
            }
            let remedy = remedies.next().ok_or(Refusal::WouldMisread)?;
            remedy.apply(pieces, &misread, header_is_misread);
        }
    }

    fn spell(&self, pieces: &[Piece<'_>]) -> String {
        let (inherited, line_end) = (self.inherited(), self.line_ending_at(0));
        let mut text = self.text[self.header_span().range()].to_owned();
        for piece in pieces {
            let has_lead = if piece.verbatim.is_some() {
                piece.has_lead
            } else {
                piece.puzzle.label.is_some()
            };
            let misleads_jsoko = || {
                piece.has_new_neighbour
                    && piece.puzzle.title.is_none()
                    && jsoko::takes_false_title(&text)
            };
            if !has_lead && (piece.is_guarded || misleads_jsoko()) {
                if !text.is_empty() && !text.ends_with(&line_end.repeat(2)) {
                    text += line_end;
                }
                text += &write::NO_TITLE.replace('\n', line_end);
            }
            match &piece.verbatim {
                Some(lines) => text += lines,
                None => {
                    let board =
                        piece.board.map_or_else(|| clean_board(&piece.puzzle.draft), with_lf);
                    text +=
                        &write::level(&piece.puzzle, &board, &inherited).replace('\n', line_end);
                }
            }
            text += piece.gap;
        }
        text
    }
}

impl Remedy {
    fn apply(self, pieces: &mut [Piece<'_>], misread: &[bool], header_is_misread: bool) {
        let mut follows_misread = header_is_misread;
        for (piece, &is_misread) in pieces.iter_mut().zip(misread) {
            let (guard, afresh) = match self {
                Self::Guard => (is_misread && follows_misread, false),
                Self::WriteAfresh => (follows_misread, is_misread),
                Self::WriteAllAfresh => (true, true),
            };
            piece.is_guarded |= guard;
            if afresh {
                piece.verbatim = None;
            }
            follows_misread = is_misread;
        }
    }
}
