//! Adding, removing and moving levels.

use sokoforge_engine::{Claim, Draft, Level, Move, Point};

use super::arrival::{Arrival, Origin, Pick, check_size};
use super::{Grid, Refusal, Spelling, with_lf};
use crate::lines::content_end;
use crate::record::{LevelRecord, ListRecord, rules_name};
use crate::sok::write;
use crate::{Entry, Pack, Span, Syntax, TextEdit, requirements, slc};

impl LevelRecord {
    /// A level that is in no pack yet, with a solution and perhaps a requirement.
    pub fn new(title: &str, level: &Level, solution: &[Move], claim: Option<&Claim>) -> Self {
        // A pack drops the bare sides of a board, and names the squares without them.
        let (draft, corner) = level.draft().painted(&[]).unwrap_or_default();
        let claim = claim.and_then(|claim| claim.moved(Point::default() - corner));
        Self {
            title: super::one_line(title),
            rules: rules_name(level.rules()),
            draft,
            remarks: claim.iter().map(requirements::line).collect(),
            move_lists: vec![ListRecord::solution(solution)],
            ..Self::default()
        }
    }
}

impl Pack {
    /// Adds whole levels, so that the first gets the index `at`. They have the pack's author.
    ///
    /// ```
    /// use sokoforge_engine::{Direction, Draft, Level, Rules};
    /// use sokoforge_format::{LevelRecord, Pack};
    ///
    /// let board = Draft::from_diagram("#####\n#@$.#\n#####").ok_or("not a board")?;
    /// let level = Level::new(board, Rules::Classic)?;
    /// let moves = level.start().replay([Direction::Right]).moves;
    /// let mut pack = Pack::parse("");
    /// pack.apply(&pack.add_levels(0, vec![LevelRecord::new("One", &level, &moves, None)])?);
    /// assert!(pack.text().contains("#####\nTitle: One\n\nSolution 1/1\nR"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn add_levels(&self, at: usize, levels: Vec<LevelRecord>) -> Result<TextEdit, Refusal> {
        let arrival = |record| Arrival { record, verbatim: None, has_lead: false };
        self.insert(at, levels.into_iter().map(arrival).collect())
    }

    /// Adds a level with this board, so that it gets the index `at`. It has the pack's author and rules.
    pub fn add_level(&self, at: usize, draft: &Draft) -> Result<TextEdit, Refusal> {
        let record = LevelRecord {
            draft: draft.trimmed(),
            rules: self.inherited().rules,
            ..LevelRecord::default()
        };
        self.add_levels(at, vec![record])
    }

    /// Copies levels of another pack, so that the first gets the index `at`. They take along the
    /// credits and rules that they inherited, and do not take this pack's author.
    pub fn import(&self, at: usize, source: &Self, levels: &[usize]) -> Result<TextEdit, Refusal> {
        let notices = self.lacks(source);
        check_size(&notices, levels.len())?;
        let arrival = |&index| self.arrival(&Pick::new(source, index), Origin::Foreign, &notices);
        self.insert(at, levels.iter().map(arrival).collect::<Result<_, _>>()?)
    }

    /// Copies levels of this pack, or of an earlier state of it, so that the first gets the index `at`.
    pub fn copy_levels(
        &self,
        at: usize,
        source: &Self,
        levels: &[usize],
    ) -> Result<TextEdit, Refusal> {
        let arrival = |&index| self.arrival(&Pick::new(source, index), Origin::Own, &[]);
        self.insert(at, levels.iter().map(arrival).collect::<Result<_, _>>()?)
    }

    /// Removes a level.
    pub fn remove_level(&self, entry: &Entry) -> Result<TextEdit, Refusal> {
        self.check_editable(entry)?;
        match self.syntax {
            Syntax::Run | Syntax::Json | Syntax::Map => {
                return Err(self.needs_sok("anything but one map"));
            }
            Syntax::Slc => {
                let edit = TextEdit::delete(entry.span);
                return self.first_to_read_back([edit], entry.index..entry.index + 1, &[]);
            }
            Syntax::Sok => {}
        }
        let Some(next) = self.entry(entry.index + 1) else {
            let start = self.outline.slots[..entry.index]
                .last()
                .map_or(entry.span.start, |before| content_end(&self.text, before.span));
            let edit = TextEdit::delete(Span::new(start, entry.span.end));
            return self.first_to_read_back([edit], entry.index..entry.index + 1, &[]);
        };
        let record = self.record_of(&next);
        let afresh =
            write::level(&record, &with_lf(&self.text()[next.board.span]), &self.inherited());
        let both = Span::new(entry.span.start, content_end(&self.text, next.span));
        let plain = seams().map(|seam| self.put(entry.span, &seam));
        let rewritten = seams().flat_map(|seam| seams().map(move |after| (seam.clone(), after)));
        let edits = plain.chain(
            rewritten.map(|(seam, after)| self.put(both, &format!("{seam}{afresh}{after}"))),
        );
        self.first_to_read_back(edits, entry.index..entry.index + 2, &[record])
    }

    /// Moves a level so that it gets the index `to`.
    pub fn move_level(&self, entry: &Entry, to: usize) -> Result<TextEdit, Refusal> {
        self.check_editable(entry)?;
        if to == entry.index {
            return Ok(TextEdit::default());
        }
        let mut moved = self.clone();
        moved.apply(&self.remove_level(entry)?);
        moved.apply(&moved.copy_levels(to, self, &[entry.index])?);
        Ok(TextEdit::between(&self.text, &moved.text))
    }

    fn insert(&self, at: usize, arrivals: Vec<Arrival>) -> Result<TextEdit, Refusal> {
        let at = at.min(self.len());
        if self.fault.is_some() {
            return Err(Refusal::WouldMisread);
        }
        if arrivals.is_empty() {
            return Ok(TextEdit::default());
        }
        match self.syntax {
            Syntax::Run | Syntax::Json | Syntax::Map => Err(self.needs_sok("anything but one map")),
            Syntax::Slc => self.insert_xml(at, &arrivals),
            Syntax::Sok => self.insert_text(at, &arrivals),
        }
    }

    fn insert_text(&self, at: usize, arrivals: &[Arrival]) -> Result<TextEdit, Refusal> {
        let (inherited, next) = (self.inherited(), self.entry(at));
        let offset = next.as_ref().map_or(self.outline.end, |next| next.span.start);
        let before = Span::new(
            at.checked_sub(1).map_or(0, |before| self.outline.slots[before].span.start),
            offset,
        );
        let blank = if offset > 0 && content_end(&self.text, before) == offset { "\n" } else { "" };
        let written = |afresh: bool, guarded: bool| {
            let levels = arrivals.iter().map(|arrival| {
                let verbatim = arrival.verbatim.clone().filter(|_| !afresh);
                let has_lead = if verbatim.is_some() {
                    arrival.has_lead
                } else {
                    arrival.record.label.is_some()
                };
                let text = verbatim.unwrap_or_else(|| {
                    write::level(&arrival.record, &clean_board(&arrival.record.draft), &inherited)
                });
                format!("{}{text}", if guarded && !has_lead { write::NO_TITLE } else { "" })
            });
            format!("{blank}{}", levels.collect::<Vec<_>>().join("\n"))
        };
        let mut expected: Vec<LevelRecord> =
            arrivals.iter().map(|arrival| arrival.record.clone()).collect();
        let mut endings = vec![(offset, String::new())];
        if let Some(next) = &next {
            let record = self.record_of(next);
            let afresh = write::level(&record, &with_lf(&self.text()[next.board.span]), &inherited);
            endings = seams().skip(1).map(|seam| (offset, seam)).collect();
            endings
                .extend(seams().skip(1).map(|seam| (next.span.end, format!("{seam}{afresh}\n"))));
            expected.push(record);
        }
        let spellings = [(false, false), (false, true), (true, false), (true, true)];
        let edits = endings.iter().flat_map(|(end, ending)| {
            spellings.iter().map(|&(afresh, guarded)| {
                self.put_lines(Span::new(offset, *end), &(written(afresh, guarded) + ending))
            })
        });
        self.first_to_read_back(edits, at..at + usize::from(next.is_some()), &expected)
    }

    fn insert_xml(&self, at: usize, arrivals: &[Arrival]) -> Result<TextEdit, Refusal> {
        let (mut text, mut expected) = (String::new(), Vec::new());
        for Arrival { record, verbatim, .. } in arrivals {
            if !record.move_lists.is_empty() || record.rules.is_some() {
                return Err(self.needs_sok(if record.rules.is_some() {
                    "other rules"
                } else {
                    "solutions"
                }));
            }
            let held =
                if verbatim.is_some() { record.clone() } else { slc::write::held(record, None) };
            text +=
                &verbatim.clone().unwrap_or_else(|| slc::write::level(&held, self.header.author()));
            expected.push(held);
        }
        let offset = self.outline.slots.get(at).map_or(self.outline.end, |next| next.span.start);
        if offset == 0 {
            Err(Refusal::Missing("LevelCollection element"))
        } else {
            self.first_to_read_back([self.put(Span::at(offset), &text)], at..at, &expected)
        }
    }
}

/// What can stand between two levels, from the least to the most telling.
pub(super) fn seams() -> impl Iterator<Item = String> {
    [String::new(), "\n".into(), format!("\n{}", write::NO_TITLE)].into_iter()
}

/// A board in the usual spelling, under an extent comment if it needs one.
pub(crate) fn clean_board(draft: &Draft) -> String {
    let mut grid = Grid::empty(Syntax::Sok, Spelling::all(' '));
    grid.redraw(draft, 0);
    let rows = grid.write();
    if write::stands_alone(&rows) { rows } else { write::extent(draft) + &rows }
}
