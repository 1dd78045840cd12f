//! Changing a level's title, author, rules, notes and directives.

use sokoforge_engine::Rules;

use super::Refusal;
use crate::record::{LevelRecord, rules_name};
use crate::sok::items::{self, Kind, items};
use crate::sok::{jsoko, keys, write};
use crate::{Entry, Field, Pack, Span, Syntax, TextEdit, slc};

impl Pack {
    /// Sets the title, as one trimmed line. An empty one removes it.
    pub fn set_title(&self, entry: &Entry, title: &str) -> Result<TextEdit, Refusal> {
        self.check_editable(entry)?;
        let title = one_line(title);
        let (key, heading) = (entry.notes.title.as_ref(), entry.notes.heading.as_ref());
        let mut expected = LevelRecord { title: title.clone(), ..self.record_of(entry) };
        if self.syntax != Syntax::Sok {
            let edit =
                self.set_attribute(entry, "Id", Some(title.as_deref().unwrap_or_default()))?;
            return self.only_way(entry, &expected, edit);
        }
        let remove = |field: Option<&Field>| field.map(|field| TextEdit::delete(field.whole));
        let ways = match &title {
            Some(title) => {
                let in_place = key
                    .or(heading)
                    .map(|field| vec![TextEdit::new(field.span, jsoko::guarded(title))]);
                let as_key = remove(key.or(heading))
                    .into_iter()
                    .chain([self.add_lines(entry, &write::key("Title", title))]);
                in_place.into_iter().chain([as_key.collect()]).collect()
            }
            None => {
                expected.label = None;
                // A second `Title:` would take over, and so would a `Level:`.
                let names_level = |remark: &str| {
                    let key = items::key(remark.trim_start_matches([';', ' ']));
                    key.is_some_and(|(name, value)| {
                        name.eq_ignore_ascii_case("title") || keys::names_level(name, value)
                    })
                };
                let lists = expected.move_lists.iter_mut().map(|list| &mut list.remarks);
                for remarks in lists.chain([&mut expected.remarks]) {
                    remarks.retain(|remark| !names_level(remark));
                }
                let bare: Vec<TextEdit> = remove(key).into_iter().chain(remove(heading)).collect();
                let guard = self.put(Span::at(entry.span.start), &format!("\n{}", write::NO_TITLE));
                vec![bare.clone(), std::iter::once(guard).chain(bare).collect()]
            }
        };
        self.change_notes(entry, &expected, ways)
    }

    /// Sets the level's own author, as one trimmed line. Without one, it has the pack's.
    pub fn set_author(&self, entry: &Entry, author: &str) -> Result<TextEdit, Refusal> {
        self.check_editable(entry)?;
        let author = one_line(author);
        if self.syntax != Syntax::Sok {
            let edit = self.set_attribute(entry, "Copyright", author.as_deref())?;
            return self.only_way(entry, &LevelRecord { author, ..self.record_of(entry) }, edit);
        }
        let way = self.set_key(entry, entry.notes.author.as_ref(), "Author", author.as_deref());
        self.change_notes(entry, &LevelRecord { author, ..self.record_of(entry) }, vec![way])
    }

    /// Sets the rules that the level is played by.
    pub fn set_rules(&self, entry: &Entry, rules: Rules) -> Result<TextEdit, Refusal> {
        self.check_editable(entry)?;
        if entry.rules() == Ok(rules) {
            return Ok(TextEdit::default());
        }
        if self.syntax != Syntax::Sok {
            return Err(self.needs_sok("other rules"));
        }
        let value = Some(rules.name()).filter(|_| self.header.rules() != Ok(rules));
        let way = self.set_key(entry, entry.notes.rules.as_ref(), "Rules", value);
        self.change_notes(
            entry,
            &LevelRecord { rules: rules_name(rules), ..self.record_of(entry) },
            vec![way],
        )
    }

    /// Replaces the free text of the level's notes. Its keys and comments stay.
    pub fn set_notes(&self, entry: &Entry, notes: &str) -> Result<TextEdit, Refusal> {
        self.check_editable(entry)?;
        let notes = notes.replace("\r\n", "\n").replace('\r', "\n").replace('\0', " ");
        if notes == entry.notes() {
            return Ok(TextEdit::default());
        }
        let old = &entry.notes.text_lines;
        let mut edits: Vec<TextEdit> = old.iter().copied().map(TextEdit::delete).collect();
        match self.syntax {
            Syntax::Run | Syntax::Json | Syntax::Map => Err(self.needs_sok("notes")),
            Syntax::Slc => {
                if !notes.is_empty() {
                    edits.push(self.add_comment(entry, &slc::write::comment(&notes)));
                }
                self.first_right(
                    entry,
                    &LevelRecord { notes, ..self.record_of(entry) },
                    vec![edits],
                    None,
                )
            }
            Syntax::Sok => {
                let block = write::notes(&notes);
                let below = old.first().filter(|first| first.start >= entry.board.span.end);
                edits.push(match below {
                    Some(first) => self.put_lines(Span::at(first.start), &block),
                    None => self.add_lines(entry, &block),
                });
                self.change_notes(
                    entry,
                    &LevelRecord { notes, ..self.record_of(entry) },
                    vec![edits],
                )
            }
        }
    }

    /// Adds a `sokoforge:` comment, such as `allow(spare-boxes)`, to a level.
    pub fn add_directive(&self, entry: &Entry, directive: &str) -> Result<TextEdit, Refusal> {
        self.check_editable(entry)?;
        let directive = one_line(directive).unwrap_or_default();
        let (line, mut expected) = (format!("; sokoforge: {directive}"), self.record_of(entry));
        expected.remarks.push(line.clone());
        match self.syntax {
            Syntax::Run | Syntax::Json | Syntax::Map => Err(self.needs_sok("comments")),
            Syntax::Slc => {
                let edit = self.add_comment(entry, &slc::write::directive(&directive));
                self.only_way(entry, &expected, edit)
            }
            Syntax::Sok => {
                let way = vec![self.add_lines(entry, &format!("{line}\n"))];
                self.change_notes(entry, &expected, vec![way])
            }
        }
    }

    /// Adds a `Requires:` line, unless the level has that claim.
    pub fn require(
        &self,
        entry: &Entry,
        claim: &sokoforge_engine::Claim,
    ) -> Result<TextEdit, Refusal> {
        self.check_editable(entry)?;
        if self.syntax != Syntax::Sok {
            return Err(self.needs_sok("requirements"));
        }
        if self.claims(entry).contains(claim) {
            return Ok(TextEdit::default());
        }
        let (line, mut expected) = (crate::requirements::line(claim), self.record_of(entry));
        expected.remarks.push(line.clone());
        self.change_notes(entry, &expected, vec![vec![self.add_lines(entry, &format!("{line}\n"))]])
    }

    /// Takes away the line of the requirement at an index.
    pub fn drop_requirement(&self, entry: &Entry, index: usize) -> Result<TextEdit, Refusal> {
        self.check_editable(entry)?;
        let span = self.requirements(entry).get(index).ok_or(Refusal::Missing("requirement"))?.span;
        if self.syntax != Syntax::Sok {
            return Err(self.needs_sok("requirements"));
        }
        let start = self.text[..span.start].rfind(['\n', '\r']).map_or(0, |end| end + 1);
        let rest = self.text[span.end..].trim_start_matches([' ', '\t']);
        let rest = rest.strip_prefix(self.line_ending_at(span.start)).unwrap_or(rest);
        Ok(TextEdit::new(Span::new(start, self.text.len() - rest.len()), ""))
    }

    /// Passes a change that has a single spelling through the gate.
    pub(crate) fn only_way(
        &self,
        entry: &Entry,
        expected: &LevelRecord,
        edit: TextEdit,
    ) -> Result<TextEdit, Refusal> {
        self.first_right(entry, expected, vec![vec![edit]], None)
    }

    pub(crate) fn change_notes(
        &self,
        entry: &Entry,
        expected: &LevelRecord,
        ways: Vec<Vec<TextEdit>>,
    ) -> Result<TextEdit, Refusal> {
        self.first_right(entry, expected, ways, Some(&self.text()[entry.board.span]))
    }

    fn set_key(
        &self,
        entry: &Entry,
        old: Option<&Field>,
        name: &str,
        value: Option<&str>,
    ) -> Vec<TextEdit> {
        match (old, value) {
            (Some(old), Some(value)) => vec![TextEdit::new(old.span, jsoko::guarded(value))],
            (Some(old), None) => vec![TextEdit::delete(old.whole)],
            (None, Some(value)) => vec![self.add_lines(entry, &write::key(name, value))],
            (None, None) => Vec::new(),
        }
    }

    /// Adds lines after the keys and comments that stand right under the board.
    pub(super) fn add_lines(&self, entry: &Entry, lines: &str) -> TextEdit {
        let mut lists = entry.move_lists().iter().map(|list| list.lines.start);
        let end = lists.find(|&start| start >= entry.board.span.end).unwrap_or(entry.span.end);
        let keys = items(&self.text, Span::new(entry.board.span.end, end)).take_while(|item| {
            item.is_comment()
                || (matches!(item.kind, Kind::Key { .. } | Kind::Directive(_))
                    && items::marker(item.text).is_none())
        });
        self.put_lines(
            Span::at(keys.last().map_or(entry.board.span.end, |last| last.span.end)),
            lines,
        )
    }

    fn add_comment(&self, entry: &Entry, comment: &str) -> TextEdit {
        let tag = slc::read::tag(&self.text, entry.span, "Level").unwrap_or_default();
        self.add_to_element(tag, &comment.replace('\n', self.line_ending_at(tag.start)))
    }

    fn set_attribute(
        &self,
        entry: &Entry,
        name: &str,
        value: Option<&str>,
    ) -> Result<TextEdit, Refusal> {
        let tag =
            slc::read::tag(&self.text, entry.span, "Level").filter(|_| self.syntax == Syntax::Slc);
        let tag = tag.ok_or_else(|| self.needs_sok("a title or an author"))?;
        Ok(self.set_tag_attribute(tag, name, value))
    }

    pub(super) fn set_tag_attribute(&self, tag: Span, name: &str, value: Option<&str>) -> TextEdit {
        let end = tag.start
            + self.text()[tag].trim_end_matches('>').trim_end_matches('/').trim_end().len();
        match (slc::read::attribute(&self.text, tag, name), value.map(slc::write::escape)) {
            (Some(old), Some(value)) => TextEdit::new(old.span, value),
            (Some(old), None) => TextEdit::delete(old.whole),
            (None, Some(value)) => TextEdit::new(Span::at(end), format!(" {name}=\"{value}\"")),
            (None, None) => TextEdit::default(),
        }
    }
}

pub(crate) fn one_line(text: &str) -> Option<String> {
    let line = text.replace(
        |symbol: char| (symbol.is_control() && symbol != '\t') || slc::write::is_forbidden(symbol),
        " ",
    );
    Some(line.trim().to_owned()).filter(|line| !line.is_empty())
}
