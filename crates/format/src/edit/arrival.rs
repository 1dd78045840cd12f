//! The one way in which a level leaves its pack for another.

use std::collections::HashSet;

use sokoforge_engine::Rules;

use super::{Refusal, with_lf};
use crate::lines::content_end;
use crate::sok::write;
use crate::{Entry, LevelRecord, Limit, MAX_FILE_BYTES, Notice, Pack, Syntax};

/// The author of a level that has none, in a pack whose header would give it one.
pub const UNKNOWN_AUTHOR: &str = "Unknown";

/// A level of some pack, on its way to another.
#[derive(Clone, Debug)]
pub struct Pick<'a> {
    /// The pack that has it.
    pub pack: &'a Pack,
    /// Its index there.
    pub index: usize,
    /// What it is to say instead, if that is not what it says there.
    pub amended: Option<Box<LevelRecord>>,
}

/// A level as it is to stand in its new pack.
pub(super) struct Arrival {
    pub(super) record: LevelRecord,
    /// Its text as it stood, with keys for what it inherited, if that can be used.
    pub(super) verbatim: Option<String>,
    pub(super) has_lead: bool,
}

/// Whose work the levels are that a pack takes in.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Origin {
    /// The pack's own, so its header speaks for them.
    Own,
    Foreign,
}

impl<'a> Pick<'a> {
    /// The level at an index, as it is.
    pub fn new(pack: &'a Pack, index: usize) -> Self {
        Self { pack, index, amended: None }
    }

    /// What it is to say, apart from the credits that it inherits.
    pub fn record(&self) -> LevelRecord {
        match &self.amended {
            Some(record) => (**record).clone(),
            None => self.pack.record(self.index).unwrap_or_default(),
        }
    }

    /// The same, for changing.
    pub fn amend(&mut self) -> &mut LevelRecord {
        let record = || Box::new(self.pack.record(self.index).unwrap_or_default());
        self.amended.get_or_insert_with(record)
    }

    /// Its title, as amended.
    pub fn title(&self) -> Option<String> {
        match &self.amended {
            Some(record) => record.title.clone(),
            None => Some(self.pack.entry(self.index)?.title()?.into()),
        }
    }

    /// Gives it another title, as one trimmed line.
    pub fn retitle(&mut self, title: &str) {
        let index = self.index;
        let record = self.amend();
        record.label = record.telling_label(index).map(Into::into);
        record.title = super::one_line(title);
    }
}

impl Pack {
    /// The notices of another pack that this one does not give its levels.
    pub(super) fn lacks<'a>(&self, source: &'a Self) -> Vec<&'a Notice> {
        let own: HashSet<&str> = self.notices().map(Notice::line).collect();
        source.notices().filter(|notice| !own.contains(notice.line())).collect()
    }

    /// A level as it is to read here: with the author and rules that it inherited, and with
    /// `notices` from its pack.
    pub(super) fn arrival(
        &self,
        pick: &Pick<'_>,
        origin: Origin,
        notices: &[&Notice],
    ) -> Result<Arrival, Refusal> {
        let (source, inherited) = (pick.pack, self.inherited());
        let entry = source.entry(pick.index).ok_or(Refusal::Missing("level"))?;
        let mut record =
            pick.amended.as_deref().cloned().unwrap_or_else(|| source.record_of(&entry));
        if self.syntax == Syntax::Sok {
            record = record.with_one_line_names();
        }
        if origin == Origin::Foreign && inherited.author.is_some() {
            record.author.get_or_insert_with(|| UNKNOWN_AUTHOR.into());
        }
        let mut known: HashSet<&str> = record.remarks.iter().map(String::as_str).collect();
        let lines = notices.iter().map(|notice| notice.line());
        let gained: Vec<String> = lines.filter(|line| known.insert(line)).map(Into::into).collect();

        let needs_author = entry.notes.author.is_none() && record.author != inherited.author;
        let verbatim = match (source.syntax, self.syntax) {
            _ if pick.amended.is_some() => None,
            (Syntax::Slc, Syntax::Slc) if !needs_author && gained.is_empty() => {
                Some(with_lf(&source.text()[entry.span]).trim_end().into())
            }
            (Syntax::Sok, Syntax::Sok) => {
                let needs_rules = entry.notes.rules.is_none() && record.rules != inherited.rules;
                let author = record.author.as_deref().filter(|_| needs_author);
                let rules = record.rules.as_deref().unwrap_or(Rules::Classic.name());
                let mut keys: String =
                    author.map(|it| write::key("Author", it)).unwrap_or_default();
                keys.extend(needs_rules.then(|| write::key("Rules", rules)));
                keys.extend(gained.iter().map(|line| format!("{line}\n")));
                Some(source.text_with(&entry, &keys))
            }
            _ => None,
        };
        record.remarks.extend(gained);
        Ok(Arrival { record, verbatim, has_lead: entry.span.start < entry.board.span.start })
    }

    /// The text of a level, with more keys.
    fn text_with(&self, entry: &Entry, keys: &str) -> String {
        let (added, end) = (self.add_lines(entry, keys), content_end(&self.text, entry.span));
        let (above, below) = (entry.span.start..added.span.start, added.span.start..end);
        with_lf(&[&self.text[above], &added.text, &self.text[below]].concat())
    }
}

/// Refuses at once notices that would be past the limit if so many levels each had them.
pub(super) fn check_size(notices: &[&Notice], levels: usize) -> Result<(), Refusal> {
    let bytes: u64 = notices.iter().map(|notice| notice.line().len() as u64).sum();
    match bytes.saturating_mul(levels as u64) {
        ..=MAX_FILE_BYTES => Ok(()),
        _ => Err(Refusal::PastLimit(Limit::File)),
    }
}
