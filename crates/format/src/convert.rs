//! What `sokoforge convert` does.

use sokoforge_engine::Symmetry;

use crate::edit::{Grid, Spelling, clean_board};
use crate::sok::{items, write};
use crate::{
    Entry, Holder, KeySlip, LevelRecord, ListRecord, Pack, Refusal, Syntax, TextEdit, json,
    run_length, slc,
};

/// What to make of a pack. The default is plain XSB with all its levels.
#[derive(Clone, Copy, Debug, Default)]
pub struct Conversion {
    /// The kind of file to write.
    pub target: Target,
    /// Whether to write boards and moves with counts. SLC has none.
    pub run_length: bool,
    /// A turn or a mirror image for every level.
    pub symmetry: Option<Symmetry>,
}

/// The kinds of file that a pack can be converted to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Target {
    /// Plain text, for `.xsb`, `.sok` and `.txt` files.
    #[default]
    Sok,
    /// XML, for `.slc` files.
    Slc,
    /// One object, for games and `.json` files.
    Json,
}

impl From<Target> for Conversion {
    fn from(target: Target) -> Self {
        Self { target, ..Self::default() }
    }
}

impl Target {
    /// The one that a file's extension, in any case, stands for.
    pub fn of_extension(extension: &str) -> Option<Self> {
        match extension.to_ascii_lowercase().as_str() {
            "xsb" | "sok" | "txt" => Some(Self::Sok),
            "slc" => Some(Self::Slc),
            "json" => Some(Self::Json),
            _ => None,
        }
    }
}

/// Why a pack was not converted.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{refusal}")]
pub struct ConvertError {
    /// The index of the level that is the cause, if one is.
    pub level: Option<usize>,
    /// The reason.
    pub refusal: Refusal,
}

impl From<Refusal> for ConvertError {
    fn from(refusal: Refusal) -> Self {
        Self { level: None, refusal }
    }
}

/// The result of a conversion.
#[derive(Clone, Debug)]
pub struct Converted {
    /// The new pack.
    pub pack: Pack,
    /// What could not be carried over.
    pub warnings: Vec<String>,
}

impl Pack {
    /// Writes the pack in another form. Within one syntax, all text that need not change stays.
    /// SLC comes out declared as UTF-8.
    pub fn convert(&self, conversion: Conversion) -> Result<Converted, ConvertError> {
        if conversion.target == Target::Json {
            return self.convert_to_json(conversion);
        }
        let all: Vec<usize> = (0..self.len()).collect();
        let (target, holder) = match conversion.target {
            Target::Slc => (Syntax::Slc, Holder::Slc),
            _ => (Syntax::Sok, Holder::Text),
        };
        let keeps_text = target == self.syntax
            && (target == Syntax::Sok || slc::read::is_well_formed(&self.text));
        let (mut pack, mut warnings) = match target {
            _ if keeps_text => (self.clone(), Vec::new()),
            Syntax::Slc => (self.as_slc()?, self.losses(&all, holder)),
            _ => (self.as_sok()?, self.losses(&all, holder)),
        };
        if target == Syntax::Slc && self.syntax == Syntax::Slc && !keeps_text {
            warnings.push("the XML is not well-formed, so it is written afresh".into());
        }
        if target == Syntax::Slc && conversion.run_length {
            warnings.push("SLC cannot hold run-length boards; they are written in full".into());
        }
        if let Some(symmetry) = conversion.symmetry {
            if keeps_text {
                warnings.extend(self.losses_of_boards(&all));
            }
            let unturned: usize = self.entries().map(|entry| self.other_notations(&entry)).sum();
            if unturned > 0 {
                let loss = "solutions in another notation cannot be turned; left as they were";
                warnings.push(format!("{loss}: {unturned}"));
            }
            pack.change_each(|pack, entry| pack.transform(entry, symmetry))?;
        }
        if target == Syntax::Sok {
            pack.change_each(|pack, entry| pack.set_run_length(entry, conversion.run_length))?;
        }
        if target == Syntax::Slc {
            pack.apply(&pack.fit_collection());
            pack.apply(&slc::write::utf8_declaration(&pack.text));
        }
        pack.check_readable()?;
        Ok(Converted { pack, warnings })
    }

    fn convert_to_json(&self, conversion: Conversion) -> Result<Converted, ConvertError> {
        let as_text = Conversion { target: Target::Sok, run_length: false, ..conversion };
        let is_as_it_stands = self.syntax == Syntax::Sok && conversion.symmetry.is_none();
        let converted = if is_as_it_stands { None } else { Some(self.convert(as_text)?) };
        let source = converted.as_ref().map_or(self, |converted| &converted.pack);
        let pack = Self::parse(json::write::file(source)?);
        pack.check_readable()?;
        let is_same = |(old, new): (Entry, Entry)| {
            (old.draft(), old.title(), old.author()) == (new.draft(), new.title(), new.author())
        };
        if pack.len() != source.len() || !source.entries().zip(pack.entries()).all(is_same) {
            return Err(Refusal::WouldMisread.into());
        }
        let losses = source.losses(&(0..source.len()).collect::<Vec<_>>(), Holder::Json);
        let mut warnings = converted.map_or_else(Vec::new, |converted| converted.warnings);
        warnings.extend(losses);
        if conversion.run_length {
            warnings.push("JSON has no run-length counts; all is written in full".into());
        }
        Ok(Converted { pack, warnings })
    }

    fn check_readable(&self) -> Result<(), Refusal> {
        match &self.fault {
            Some(fault) => Err(fault.limit.map_or(Refusal::WouldMisread, Refusal::PastLimit)),
            None if self.text.contains('\0') => Err(Refusal::WouldMisread),
            None => Ok(()),
        }
    }

    /// Brings the largest width and height that an SLC pack states up to date.
    fn fit_collection(&self) -> TextEdit {
        let tag =
            slc::read::tag(&self.text, self.header_span(), "LevelCollection").unwrap_or_default();
        let sizes =
            self.outline.slots.iter().map(|slot| self.syntax.measure(&self.text, slot.board));
        let (width, height) =
            sizes.fold((0, 0), |most, size| (size.0.max(most.0), size.1.max(most.1)));
        let stated = |(name, side): (&str, u64)| {
            Some(TextEdit::new(slc::read::attribute(&self.text, tag, name)?.span, side.to_string()))
        };
        TextEdit::merge(
            &self.text,
            [("MaxWidth", width), ("MaxHeight", height)].into_iter().filter_map(stated).collect(),
        )
    }

    fn change_each(
        &mut self,
        change: impl Fn(&Self, &Entry) -> Result<TextEdit, Refusal>,
    ) -> Result<(), ConvertError> {
        let mut edits = Vec::new();
        for entry in self.entries() {
            let level = Some(entry.index);
            let edit = change(self, &entry).map_err(|refusal| ConvertError { level, refusal })?;
            if !edit.is_empty() {
                edits.push(edit);
            }
        }
        let count = edits.len();
        if count > 0 && self.apply_all(edits)? < count {
            return Err(Refusal::WouldMisread.into());
        }
        Ok(())
    }

    fn set_run_length(&self, entry: &Entry, encode: bool) -> Result<TextEdit, Refusal> {
        let (mut expected, mut lists) = (self.record_of(entry), Vec::new());
        for (list, stored) in entry.move_lists().iter().zip(&mut expected.move_lists) {
            let has_counts =
                list.written.contains(|symbol: char| symbol.is_ascii_digit() || symbol == '(');
            if has_counts != encode && list.typo.is_none() {
                let plain = list.expanded();
                stored.moves = if encode { run_length::encode(&plain) } else { plain };
                lists.push(self.put(list.span, &write::moves(&stored.moves)));
            }
        }
        let mut grid = Grid::read(self, &entry.board);
        if grid.is_encoded() == encode || !entry.board.is_clean() {
            return if lists.is_empty() {
                Ok(TextEdit::default())
            } else {
                self.change_notes(entry, &expected, vec![lists])
            };
        }
        grid.spelling = Spelling::all(' ');
        grid.set_encoded(encode, self.line_ending_at(entry.board.span.start));
        grid.redraw(entry.draft(), 0);
        self.set_grid(entry, grid, expected, lists)
    }

    fn as_slc(&self) -> Result<Self, Refusal> {
        let levels: Vec<Entry> = self.entries().collect();
        let mut header = self.header_record();
        header.remarks.extend(self.credits().of_footer.iter().map(|notice| notice.line().into()));
        let held = |entry: &Entry| slc::write::held(&self.record_of(entry), Some(entry.index));
        let author = slc::write::held(&self.inherited(), None).author;
        let written: String =
            levels.iter().map(|entry| slc::write::level(&held(entry), author.as_deref())).collect();
        let pack = Self::parse(slc::write::file(&header, &written));
        pack.check_readable()?;
        let is_right = pack.len() == levels.len() && pack.reads_as(0, levels.iter().map(held));
        if is_right { Ok(pack) } else { Err(Refusal::WouldMisread) }
    }

    fn as_sok(&self) -> Result<Self, Refusal> {
        if let (Syntax::Run, Some(map)) = (self.syntax, &self.entry(0)) {
            let mut position = map.level().ok().map(|level| level.start());
            let moves: String = self
                .run_steps()
                .into_iter()
                .filter_map(|step| Some(position.as_mut()?.step(step)?.letter()))
                .collect();
            let lists = Some(ListRecord { name: "Run".into(), moves, remarks: Vec::new() })
                .filter(|list| !list.moves.is_empty());
            let record =
                LevelRecord { move_lists: lists.into_iter().collect(), ..self.record_of(map) };
            let record = LevelRecord { draft: record.draft.trimmed(), ..record };
            let board = clean_board(&record.draft);
            let pack = Self::parse(write::level(&record, &board, &LevelRecord::default()));
            pack.check_readable()?;
            return if pack.reads_as(0, [record]) { Ok(pack) } else { Err(Refusal::WouldMisread) };
        }
        self.part(&(0..self.len()).collect::<Vec<_>>())
    }

    fn other_notations(&self, entry: &Entry) -> usize {
        let of_lists = entry.move_lists().iter().flat_map(|list| &list.remarks);
        let holds_moves = |remark: &str| {
            items::key(remark.trim_start_matches([';', ' ']))
                .is_some_and(|(name, value)| items::announces_moves(name) && !value.is_empty())
        };
        let remarks = entry.remarks().iter().chain(of_lists);
        let in_keys = remarks.filter(|&&remark| holds_moves(&self.text()[remark])).count();
        let is_unread = |slip: &&KeySlip| match slip {
            KeySlip::Misspelt { span, known: "Solution" } => {
                !entry.move_lists().iter().any(|list| list.lines.contains(span.start))
            }
            slip => matches!(slip, KeySlip::UnreadMoves(_)),
        };
        in_keys.max(entry.key_slips().iter().filter(is_unread).count())
    }
}
