//! Changing the title, author and notes of the pack itself.

use super::levels::seams;
use super::{Refusal, one_line};
use crate::lines::content_end;
use crate::record::LevelRecord;
use crate::sok::items::items;
use crate::sok::{jsoko, write};
use crate::{Field, Pack, Span, Syntax, TextEdit, slc};

impl Pack {
    /// Sets the pack's name, as one trimmed line. An empty one removes it.
    pub fn set_pack_title(&self, title: &str) -> Result<TextEdit, Refusal> {
        let title = one_line(title);
        let expected = LevelRecord { title: title.clone(), ..self.header_record() };
        match self.syntax {
            Syntax::Run | Syntax::Json | Syntax::Map => Err(self.needs_sok("a title")),
            Syntax::Slc => {
                let edit = self.set_element("Title", title.as_deref().unwrap_or_default())?;
                self.change_header(&expected, vec![vec![edit]])
            }
            // Above a first board that has none, a `Title:` may be read as the level's.
            Syntax::Sok => {
                let old = self.header.notes.title.as_ref();
                self.set_header_key(old, &["Title", "Collection"], title.as_deref(), expected)
            }
        }
    }

    /// Sets the author of the levels that name none, as one trimmed line. An empty one removes it.
    pub fn set_pack_author(&self, author: &str) -> Result<TextEdit, Refusal> {
        let author = one_line(author);
        let expected = LevelRecord { author: author.clone(), ..self.header_record() };
        match self.syntax {
            Syntax::Run | Syntax::Json | Syntax::Map => Err(self.needs_sok("an author")),
            Syntax::Slc => {
                let value = Some(author.as_deref().unwrap_or_default());
                let edit = self.set_tag_attribute(self.collection_tag()?, "Copyright", value);
                self.change_header(&expected, vec![vec![edit]])
            }
            Syntax::Sok => {
                let old = self.header.notes.author.as_ref();
                self.set_header_key(old, &["Author"], author.as_deref(), expected)
            }
        }
    }

    /// Replaces the free text of the pack's header. Its keys and comments stay.
    pub fn set_pack_notes(&self, notes: &str) -> Result<TextEdit, Refusal> {
        let mut notes = notes.replace("\r\n", "\n").replace('\r', "\n").replace('\0', " ");
        if notes == self.header.notes() {
            return Ok(TextEdit::default());
        }
        let old = &self.header.notes.text_lines;
        let mut edits: Vec<TextEdit> = old.iter().copied().map(TextEdit::delete).collect();
        let ways = match self.syntax {
            Syntax::Run | Syntax::Json | Syntax::Map => return Err(self.needs_sok("notes")),
            Syntax::Slc => {
                notes = notes.replace(slc::write::is_forbidden, " ").trim().into();
                self.description_ways(&notes, edits)?
            }
            Syntax::Sok => {
                let end = content_end(&self.text, self.header_span());
                let at = old.first().map_or(end, |first| first.start);
                edits.push(self.header_lines(at, &write::notes(&notes)));
                vec![edits]
            }
        };
        self.change_header(&LevelRecord { notes, ..self.header_record() }, ways)
    }

    fn set_header_key(
        &self,
        old: Option<&Field>,
        names: &[&str],
        value: Option<&str>,
        mut expected: LevelRecord,
    ) -> Result<TextEdit, Refusal> {
        let mut removal: Vec<TextEdit> =
            old.iter().map(|old| TextEdit::delete(old.whole)).collect();
        let Some(value) = value else {
            // A second key of the kind would take over.
            for item in items(&self.text, self.header_span()) {
                let Some((name, _)) = item.key() else { continue };
                if names.iter().any(|known| known.eq_ignore_ascii_case(name)) {
                    removal.push(TextEdit::delete(item.span));
                    expected.remarks.retain(|remark| remark != item.text);
                }
            }
            return self.change_header(&expected, vec![removal]);
        };
        let mut ways = Vec::new();
        ways.extend(old.map(|old| vec![TextEdit::new(old.span, jsoko::guarded(value))]));
        let title = self.header.notes.title.as_ref();
        let at = old.or(title).map_or(0, |field| field.whole.end);
        for name in names {
            let mut way = removal.clone();
            way.push(self.header_lines(at, &write::key(name, value)));
            ways.push(way);
        }
        self.change_header(&expected, ways)
    }

    /// Adds lines to the header. The first ones that it gets are set off from the first level.
    fn header_lines(&self, at: usize, lines: &str) -> TextEdit {
        let start = self.text.len() - self.text.trim_start_matches('\u{feff}').len();
        let is_first = self.header_span().end <= start && !self.is_empty() && !lines.is_empty();
        let lines = format!("{lines}{}", if is_first { "\n" } else { "" });
        if at <= start {
            self.put(Span::at(start), &lines)
        } else {
            self.put_lines(Span::at(at), &lines)
        }
    }

    /// Addresses and comments are read as the last lines of the notes, and stay where they are for
    /// as long as those lines do.
    fn description_ways(
        &self,
        notes: &str,
        mut comments: Vec<TextEdit>,
    ) -> Result<Vec<Vec<TextEdit>>, Refusal> {
        let mut emptied = self.clone();
        emptied.apply(&self.set_element("Description", "")?);
        let mut ways = Vec::new();
        if let Some(description) = notes.strip_suffix(&emptied.header.notes()) {
            ways.push(vec![self.set_element("Description", description.trim_end())?]);
        }
        for name in ["Email", "Url"] {
            if slc::read::element(&self.text, self.header_span(), name).is_some() {
                comments.push(self.set_element(name, "")?);
            }
        }
        comments.push(self.set_element("Description", notes)?);
        ways.push(comments);
        Ok(ways)
    }

    fn set_element(&self, name: &str, value: &str) -> Result<TextEdit, Refusal> {
        let element = format!("<{name}>{}</{name}>", slc::write::escape(value));
        Ok(match slc::read::element(&self.text, self.header_span(), name) {
            Some(old) => self.put(old, &element),
            None => self.put(Span::at(self.collection_tag()?.start), &format!("{element}\n  ")),
        })
    }

    fn collection_tag(&self) -> Result<Span, Refusal> {
        slc::read::tag(&self.text, self.header_span(), "LevelCollection")
            .ok_or(Refusal::Missing("LevelCollection element"))
    }

    /// The first way that makes the header read as `expected`, and leaves the levels as they read.
    fn change_header(
        &self,
        expected: &LevelRecord,
        ways: Vec<Vec<TextEdit>>,
    ) -> Result<TextEdit, Refusal> {
        if self.fault.is_some() {
            return Err(Refusal::WouldMisread);
        }
        let seams = seams().filter(|seam| seam.is_empty() || self.syntax == Syntax::Sok);
        for seam in seams {
            for way in &ways {
                let mut edits = way.clone();
                edits.push(self.put(Span::at(self.header_span().end), &seam));
                let edit = TextEdit::merge(&self.text, edits);
                let mut after = self.clone();
                after.apply(&edit);
                if after.has_header(expected) && after.has_levels_of(self) {
                    return Ok(edit);
                }
            }
        }
        Err(Refusal::WouldMisread)
    }

    pub(super) fn has_header(&self, expected: &LevelRecord) -> bool {
        expected.is_met_by(&self.header_record())
            && self.header.author() == expected.author.as_deref()
    }

    /// Whether the levels read as the other's do, but for the author that they inherit.
    fn has_levels_of(&self, other: &Self) -> bool {
        let own_author = |field: &Option<Field>| field.as_ref().map(|it| it.value.clone());
        self.syntax == other.syntax
            && self.len() == other.len()
            && self.entries().zip(other.entries()).all(|(new, old)| {
                own_author(&new.notes.author) == own_author(&old.notes.author)
                    && LevelRecord { author: None, ..other.record_of(&old) }
                        .is_met_by(&self.record_of(&new))
            })
    }
}
