//! Writing many levels in a new order, at a cost that grows no faster than their number.

use std::borrow::Cow;

use super::arrival::{Arrival, Origin, Pick, check_size};
use super::gate::MAX_LEVELS_REWRITTEN;
use super::{Refusal, clean_board, with_lf};
use crate::lines::content_end;
use crate::pack::Slot;
use crate::sok::{jsoko, write};
use crate::{LevelRecord, Pack, Span, Syntax, TextEdit};

impl<'a> Pick<'a> {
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
    WithKeys(String, Box<LevelRecord>),
    Afresh(Box<LevelRecord>),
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
            Syntax::Run | Syntax::Json | Syntax::Map => Err(self.needs_sok("anything but one map")),
            Syntax::Slc => self.rearrange_xml(order),
            Syntax::Sok => self.rearrange_text(order),
        }
    }

    /// A plain-text pack of the levels at these indexes, each with what it inherited.
    pub fn extract(&self, indexes: &[usize]) -> Result<Self, Refusal> {
        let picks: Vec<Pick<'_>> = indexes.iter().map(|&index| Pick::new(self, index)).collect();
        Self::default().with_levels(&picks)
    }

    /// The same under this pack's header.
    pub fn part(&self, indexes: &[usize]) -> Result<Self, Refusal> {
        self.with_levels(&indexes.iter().map(|&index| Pick::new(self, index)).collect::<Vec<_>>())
    }

    /// A plain-text pack with this one's header, and with levels of any packs in place of its own.
    /// They take along the credits and rules that they inherited.
    pub fn with_levels(&self, picks: &[Pick<'_>]) -> Result<Self, Refusal> {
        let is_own = |pick: &Pick<'_>| std::ptr::eq(pick.pack, self);
        let mut header = self.header_as_text();
        let footer = &self.credits().of_footer;
        let keeps_footer = picks.last().is_some_and(|it| is_own(it) && it.index + 1 == self.len());
        if !footer.is_empty() && !keeps_footer {
            header.extend(footer.iter().flat_map(|notice| [notice.line(), "\n"]).chain(["\n"]));
        }
        let head = Self::parse_as(header, Syntax::Sok);
        let mut pieces = Vec::with_capacity(picks.len());
        for run in picks.chunk_by(|one, next| std::ptr::eq(one.pack, next.pack)) {
            let (origin, notices) = match is_own(&run[0]) {
                true => (Origin::Own, Vec::new()),
                false => (Origin::Foreign, head.lacks(run[0].pack)),
            };
            check_size(&notices, run.len())?;
            let gains_nothing =
                notices.is_empty() && head.header.gives_the_same_as(&run[0].pack.header);
            for pick in run {
                let spelling = match pick.lines() {
                    Some(lines) if gains_nothing && pick.amended.is_none() => {
                        Spelling::Verbatim(lines.map(with_plain_ends))
                    }
                    _ => head.arrival(pick, origin, &notices)?.into(),
                };
                pieces.push(Piece {
                    pick,
                    spelling,
                    gap: "\n",
                    has_new_neighbour: true,
                    is_guarded: false,
                });
            }
        }
        if let Some(last) = pieces.last_mut() {
            last.gap = "";
        }
        head.write_levels(&mut pieces, "")
    }

    /// The header in plain text, with LF, and with a blank line after it.
    pub(crate) fn header_as_text(&self) -> String {
        let lines = match self.syntax {
            Syntax::Sok => with_lf(&self.text[..content_end(&self.text, self.header_span())]),
            _ => {
                let header = self.header_record().with_one_line_names();
                write::level(&header, "", &LevelRecord::default())
            }
        };
        let lines = lines.trim_start_matches('\u{feff}');
        if lines.trim().is_empty() { String::new() } else { format!("{lines}\n") }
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
        let expected: Vec<LevelRecord> =
            order.iter().flat_map(|&index| self.records(index..index + 1)).collect();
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
            let header_is_misread = !pack.has_header(&self.header_record());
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
                    && piece.pick.title().is_none()
            };
            if !piece.has_lead() && (piece.is_guarded || misleads_jsoko()) {
                if !text.is_empty() && !text.ends_with(&line_end.repeat(2)) {
                    text += line_end;
                }
                text += &write::NO_TITLE.replace('\n', line_end);
            }
            match &piece.spelling {
                Spelling::Verbatim(lines) => text.extend(lines.iter().map(Cow::as_ref)),
                Spelling::WithKeys(lines, _) => text += lines,
                Spelling::Afresh(record) => {
                    let board = match piece.pick.lines() {
                        Some([_, board, _]) => with_lf(board),
                        None => clean_board(&record.draft),
                    };
                    text += &write::level(record, &board, &inherited).replace('\n', line_end);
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
            Spelling::Afresh(record) => record.label.is_some(),
            _ => self.pick.lines().is_some_and(|[lead, ..]| !lead.is_empty()),
        }
    }

    /// What it is to read as.
    fn record(&self) -> Result<Cow<'_, LevelRecord>, Refusal> {
        match &self.spelling {
            Spelling::WithKeys(_, record) | Spelling::Afresh(record) => Ok(Cow::Borrowed(record)),
            Spelling::Verbatim(_) => {
                let record = self.pick.pack.record(self.pick.index);
                record.map(Cow::Owned).ok_or(Refusal::Missing("level"))
            }
        }
    }

    fn is_read_right(&self, pack: &Pack, index: usize) -> Result<bool, Refusal> {
        let slot = &pack.outline.slots[index];
        // A level is read from its own slot alone, so the same lines need no reading.
        if let Spelling::Verbatim(lines) = &self.spelling
            && *lines == pack.lines_of(slot)
            && slot.title_below == self.pick.pack.outline.slots[self.pick.index].title_below
        {
            return Ok(true);
        }
        Ok(pack.reads_as(index, [self.record()?]))
    }
}

impl From<Arrival> for Spelling<'_> {
    fn from(Arrival { record, verbatim, .. }: Arrival) -> Self {
        match verbatim {
            Some(text) => Self::WithKeys(text, Box::new(record)),
            None => Self::Afresh(Box::new(record)),
        }
    }
}

/// The lines with LF after each.
fn with_plain_ends(lines: &str) -> Cow<'_, str> {
    let is_plain = !lines.contains('\r') && (lines.is_empty() || lines.ends_with('\n'));
    if is_plain { lines.into() } else { with_lf(lines).into() }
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
                piece.spelling = Spelling::Afresh(Box::new(piece.record()?.into_owned()));
            }
            follows_misread = is_misread;
        }
        Ok(())
    }
}
