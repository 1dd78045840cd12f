//! What `sokoforge convert` does.

mod losses;

use sokoforge_engine::Symmetry;

use crate::edit::{Grid, Spelling, clean_board};
use crate::puzzle::{Puzzle, Stored};
use crate::sok::write;
use crate::{Entry, Pack, Refusal, Syntax, TextEdit, json, run_length, slc};

/// What to make of a pack. The default is plain XSB with all its levels.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Conversion {
    /// The kind of file to write.
    pub target: Target,
    /// The index of the one level to keep.
    pub level: Option<usize>,
    /// Whether to write boards and moves with counts. SLC has none.
    pub run_length: bool,
    /// A turn or a mirror image for every level.
    pub symmetry: Option<Symmetry>,
}

/// The kinds of file that a pack can be converted to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Target {
    /// Plain text, for `.xsb`, `.sok` and `.txt` files.
    #[default]
    Sok,
    /// XML, for `.slc` files.
    Slc,
    /// One object, for games and `.json` files.
    Json,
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
#[non_exhaustive]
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
#[non_exhaustive]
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
        let levels = match conversion.level {
            Some(index) => vec![self.entry(index).ok_or(Refusal::Missing("level"))?],
            None => self.entries().collect(),
        };
        let target = if conversion.target == Target::Slc { Syntax::Slc } else { Syntax::Sok };
        let keeps_text = target == self.syntax
            && conversion.level.is_none()
            && (target == Syntax::Sok || slc::read::is_well_formed(&self.text));
        let warnings = self.losses(&levels, conversion, keeps_text);
        let mut pack = match target {
            _ if keeps_text => self.clone(),
            Syntax::Slc => self.as_slc(&levels)?,
            _ => self.as_sok(&levels, conversion.level.is_none())?,
        };
        let blame =
            |error: ConvertError| ConvertError { level: conversion.level.or(error.level), ..error };
        if let Some(symmetry) = conversion.symmetry {
            pack.change_each(|pack, entry| pack.transform(entry, symmetry)).map_err(blame)?;
        }
        if target == Syntax::Sok {
            pack.change_each(|pack, entry| pack.set_run_length(entry, conversion.run_length))
                .map_err(blame)?;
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
        let is_as_it_stands = self.syntax == Syntax::Sok
            && conversion.level.is_none()
            && conversion.symmetry.is_none();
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
        let losses = source.losses_to_json(conversion);
        let mut warnings = converted.map_or_else(Vec::new, |converted| converted.warnings);
        warnings.extend(losses);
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
        let (mut expected, mut lists) = (self.puzzle(entry), Vec::new());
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

    fn as_slc(&self, levels: &[Entry]) -> Result<Self, Refusal> {
        let header = self.header_puzzle();
        let held = |entry: &Entry| slc::write::held(&self.puzzle(entry), Some(entry.index + 1));
        let author = slc::write::held(&self.inherited(), None).author;
        let written: String =
            levels.iter().map(|entry| slc::write::level(&held(entry), author.as_deref())).collect();
        let pack = Self::parse(slc::write::file(&header, &written));
        pack.check_readable()?;
        let is_right = pack.len() == levels.len() && pack.reads_as(0, levels.iter().map(held));
        if is_right { Ok(pack) } else { Err(Refusal::WouldMisread) }
    }

    fn as_sok(&self, levels: &[Entry], with_header: bool) -> Result<Self, Refusal> {
        if let (Syntax::Run, [map]) = (self.syntax, levels) {
            let mut position = map.level().ok().map(|level| level.start());
            let moves: String = self
                .run_steps()
                .into_iter()
                .filter_map(|step| Some(position.as_mut()?.step(step)?.letter()))
                .collect();
            let lists = Some(Stored { name: "Run".into(), moves, remarks: Vec::new() })
                .filter(|list| !list.moves.is_empty());
            let puzzle = Puzzle { move_lists: lists.into_iter().collect(), ..self.puzzle(map) };
            let puzzle = Puzzle { draft: puzzle.draft.trimmed(), ..puzzle };
            let board = clean_board(&puzzle.draft);
            let pack = Self::parse(write::level(&puzzle, &board, &Puzzle::default()));
            pack.check_readable()?;
            return if pack.reads_as(0, [puzzle]) { Ok(pack) } else { Err(Refusal::WouldMisread) };
        }
        let header = if with_header {
            write::level(&self.header_puzzle().with_one_line_names(), "", &Puzzle::default())
        } else {
            String::new()
        };
        let mut pack = Self::parse_as(header, Syntax::Sok);
        pack.apply(&pack.import(0, self, levels)?);
        Ok(pack)
    }
}
