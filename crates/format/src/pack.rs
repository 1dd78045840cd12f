use std::collections::HashSet;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, OnceLock};

use crate::credits::Credits;
use crate::entry::Notes;
use crate::map::{self, MapContext, MapLevel};
use crate::sok::guesses::placement::{Placement, Tally, Votes};
use crate::{Board, Entry, Fault, Header, Limit, MAX_FILE_BYTES, Span, json, run, slc, sok};

/// The text of a pack, and where its levels lie in it.
#[derive(Clone, Debug)]
pub struct Pack {
    pub(crate) text: String,
    pub(crate) syntax: Syntax,
    pub(crate) outline: Outline,
    pub(crate) header: Header,
    pub(crate) fault: Option<Fault>,
    /// No level of this pack has had this id, or a later one.
    pub(crate) next_id: LevelId,
    /// Read when a level first leaves the pack.
    pub(crate) credits: OnceLock<Credits>,
}

/// The kinds of text that hold levels. The content tells which it is, not the file's name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Syntax {
    /// Plain text: XSB, and SOK, which extends it.
    Sok,
    /// XML.
    Slc,
    /// One warehouse map, and moves for it.
    Run,
    /// One object with `levels`, as written for games. It is read, but every edit is refused.
    Json,
    /// A map of the editor Tiled, in XML or JSON, with one level. Every edit is refused too.
    Map,
}

/// Names a level of one [`Pack`], however it is edited or moved.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct LevelId(pub(crate) u64);

/// Names one state of a level's text, for caches. No two packs of a process share one, unless one
/// pack is a clone of the other and the level has changed in neither.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Revision(u64);

impl Revision {
    /// One that no pack has had.
    pub(crate) fn fresh() -> Self {
        Self(Self::reserve(1))
    }

    /// Gives each slot a fresh one.
    pub(crate) fn renew(slots: &mut [Slot]) {
        let first = Self::reserve(slots.len() as u64);
        for (slot, serial) in slots.iter_mut().zip(first..) {
            slot.revision = Self(serial);
        }
    }

    fn reserve(count: u64) -> u64 {
        // Zero is left to the default, which stands for no text.
        static NEXT: AtomicU64 = AtomicU64::new(1);
        NEXT.fetch_add(count, Ordering::Relaxed)
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Outline {
    pub(crate) slots: Vec<Slot>,
    /// Where a level is added at the end.
    pub(crate) end: usize,
    /// Whether a `Comment-End:` closes nothing. An edit anywhere could then give it a block.
    pub(crate) has_loose_closer: bool,
    pub(crate) tally: Tally,
    pub(crate) placement: Placement,
    pub(crate) map: Option<Arc<MapLevel>>,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Slot {
    pub(crate) id: LevelId,
    pub(crate) revision: Revision,
    pub(crate) span: Span,
    pub(crate) board: Span,
    /// How many bytes the level grows by when it is written out.
    pub(crate) expansion: u64,
    pub(crate) votes: Votes,
    /// Whether the board lacks a player, or has lines like rows below it.
    pub(crate) may_be_torn: bool,
    /// Whether the first line under the board is its title, as the whole pack shows.
    pub(crate) title_below: bool,
}

impl Pack {
    /// Finds the levels in a text. This never fails, but see [`Pack::fault`].
    pub fn parse(text: impl Into<String>) -> Self {
        let text = text.into();
        let syntax = Syntax::of(&text);
        Self::parse_as(text, syntax)
    }

    /// The same for a Tiled map that has a legend, or tilesets and templates in other files.
    pub fn parse_map(text: String, context: MapContext<'_>) -> Self {
        let outline = map::outline(&text, context);
        Self::outlined(text, Syntax::Map, outline)
    }

    pub(crate) fn parse_as(text: String, syntax: Syntax) -> Self {
        Self::parse_part(text, syntax, None)
    }

    /// Reads a part of a pack, whose keys stand as they do in the whole.
    pub(crate) fn parse_part(text: String, syntax: Syntax, placement: Option<Placement>) -> Self {
        let outline = syntax.outline(&text, placement);
        Self::outlined(text, syntax, outline)
    }

    fn outlined(text: String, syntax: Syntax, outline: Result<Outline, Fault>) -> Self {
        let (mut outline, fault) = match outline {
            Ok(outline) => (outline, None),
            Err(fault) => (Outline::default(), Some(fault)),
        };
        for (slot, serial) in outline.slots.iter_mut().zip(0..) {
            slot.id = LevelId(serial);
        }
        Revision::renew(&mut outline.slots);
        let next_id = LevelId(outline.slots.len() as u64);
        let (header, credits) = Default::default();
        let mut pack = Self { text, syntax, outline, header, fault, next_id, credits };
        pack.read_header();
        pack
    }

    pub(crate) fn read_header(&mut self) {
        let span = self.header_span();
        self.header.notes = match self.syntax {
            _ if self.fault.is_some() => Notes::default(),
            Syntax::Sok => sok::read::header(&self.text, span),
            Syntax::Slc => slc::read::header(&self.text, span),
            Syntax::Json => json::read::header(&self.text),
            Syntax::Run | Syntax::Map => Notes::default(),
        };
    }

    /// The whole text.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The kind of text it is.
    pub fn syntax(&self) -> Syntax {
        self.syntax
    }

    /// A limit that the text passes, broken XML or JSON, or a map that cannot be read. The pack then has no levels.
    pub fn fault(&self) -> Option<&Fault> {
        self.fault.as_ref()
    }

    /// What stands before the first level.
    pub fn header(&self) -> &Header {
        &self.header
    }

    /// The number of levels.
    pub fn len(&self) -> usize {
        self.outline.slots.len()
    }

    /// Whether there is no level.
    pub fn is_empty(&self) -> bool {
        self.outline.slots.is_empty()
    }

    /// Reads the level at an index, counted from 0.
    pub fn entry(&self, index: usize) -> Option<Entry> {
        let slot = self.outline.slots.get(index)?;
        let map = self.outline.map.as_deref();
        let read = || Board::read(&self.text, slot.board, self.syntax);
        let mut board = map.map_or_else(read, |map| map.board.clone());
        let notes = match self.syntax {
            Syntax::Map => map?.notes.clone(),
            Syntax::Sok => sok::read::level(&self.text, slot),
            Syntax::Slc => slc::read::level(&self.text, slot.span),
            Syntax::Json => json::read::level(&self.text, slot.span),
            Syntax::Run => {
                board.strays.extend(run::foreign_moves(&self.text, slot.board.end));
                Notes::default()
            }
        };
        let inherited = &self.header.notes;
        Some(Entry {
            index,
            id: slot.id,
            revision: slot.revision,
            span: slot.span,
            board,
            inherited_author: if notes.author.is_none() { inherited.author.clone() } else { None },
            inherited_rules: if notes.rules.is_none() { inherited.rules.clone() } else { None },
            notes,
        })
    }

    /// Reads every level in turn.
    pub fn entries(&self) -> impl Iterator<Item = Entry> {
        (0..self.len()).filter_map(|index| self.entry(index))
    }

    /// The id of the level at an index.
    pub fn id(&self, index: usize) -> Option<LevelId> {
        self.outline.slots.get(index).map(|slot| slot.id)
    }

    /// The ids of all levels, in order.
    pub fn ids(&self) -> impl Iterator<Item = LevelId> {
        self.outline.slots.iter().map(|slot| slot.id)
    }

    /// An id that no level has had, for [`Pack::set_ids`].
    pub fn new_id(&mut self) -> LevelId {
        self.next_id.0 += 1;
        LevelId(self.next_id.0 - 1)
    }

    /// Says which level is which where the text cannot, as when a deletion is undone. Returns
    /// `false`, and changes nothing, unless each level gets an id of its own that this pack has used.
    ///
    /// ```
    /// let mut pack = sokoforge_format::Pack::parse("#####\n#@$.#\n#####\n\n#####\n#.$@#\n#####\n");
    /// let ids: Vec<_> = pack.ids().collect();
    /// let undo = pack.apply(&pack.rearrange(&[1])?);
    /// pack.apply(&undo);
    /// assert!(!pack.set_ids(&[ids[0], ids[0]]));
    /// assert!(pack.set_ids(&ids));
    /// assert_eq!(pack.index_of(ids[0]), Some(0));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn set_ids(&mut self, ids: &[LevelId]) -> bool {
        let mut seen = HashSet::new();
        if ids.len() != self.len() || !ids.iter().all(|id| id.0 < self.next_id.0 && seen.insert(id))
        {
            return false;
        }
        for (slot, &id) in self.outline.slots.iter_mut().zip(ids) {
            if slot.id != id {
                (slot.id, slot.revision) = (id, Revision::fresh());
            }
        }
        true
    }

    /// The state of the level at an index. It changes when the level's text or the header does.
    pub fn revision(&self, index: usize) -> Option<Revision> {
        self.outline.slots.get(index).map(|slot| slot.revision)
    }

    /// The text of the level at an index.
    pub fn span(&self, index: usize) -> Option<Span> {
        self.outline.slots.get(index).map(|slot| slot.span)
    }

    /// Where a level stands now.
    pub fn index_of(&self, id: LevelId) -> Option<usize> {
        self.outline.slots.iter().position(|slot| slot.id == id)
    }

    /// The level that a byte lies in or after.
    pub fn index_at(&self, offset: usize) -> Option<usize> {
        self.outline.slots.partition_point(|slot| slot.span.start <= offset).checked_sub(1)
    }

    pub(crate) fn header_span(&self) -> Span {
        Span::new(0, self.outline.slots.first().map_or(self.outline.end, |slot| slot.span.start))
    }
}

impl Default for Pack {
    fn default() -> Self {
        Self::parse("")
    }
}

impl Syntax {
    /// Whether every edit is refused.
    pub fn is_read_only(self) -> bool {
        matches!(self, Self::Json | Self::Map)
    }

    pub(crate) fn of(text: &str) -> Self {
        if map::is_map(text) {
            Self::Map
        } else if slc::read::recognises(text) {
            Self::Slc
        } else if json::read::recognises(text) {
            Self::Json
        } else if run::recognises(text) {
            Self::Run
        } else {
            Self::Sok
        }
    }

    fn outline(self, text: &str, placement: Option<Placement>) -> Result<Outline, Fault> {
        if text.len() as u64 > MAX_FILE_BYTES {
            return Err(Limit::File.at(0));
        }
        let outline = match self {
            Self::Sok => sok::outline::outline(text, Span::new(0, end_of(text)), placement),
            Self::Slc => slc::read::outline(text),
            Self::Json => json::read::outline(text),
            Self::Run => run::outline(text),
            Self::Map => map::outline(text, MapContext::default()),
        }?;
        outline.check_expansion(text)?;
        Ok(outline)
    }
}

impl Outline {
    pub(crate) fn check_expansion(&self, text: &str) -> Result<(), Fault> {
        let mut size = text.len() as u64;
        for slot in &self.slots {
            size = size.saturating_add(slot.expansion);
            if size > MAX_FILE_BYTES {
                return Err(Limit::Expansion.at(slot.board.start));
            }
        }
        Ok(())
    }
}

/// The end of a text, short of the Ctrl-Z that DOS programs add.
pub(crate) fn end_of(text: &str) -> usize {
    let content = text.trim_end();
    if content.ends_with('\x1a') { content.trim_end_matches('\x1a').len() } else { text.len() }
}

/// What a board's rectangle adds to the size of its text. Short rows are padded, so a few bytes
/// can stand for a million squares; the slack of ordinary ragged boards does not count.
pub(crate) fn padding(span: Span, width: u64, height: u64) -> u64 {
    (width * height).saturating_sub(2 * span.len() as u64)
}
