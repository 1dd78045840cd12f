//! What `sokoforge convert` does.

use sokoforge_engine::Symmetry;

use crate::edit::{Grid, Spelling, clean_board};
use crate::puzzle::{Puzzle, Stored};
use crate::sok::{items, write};
use crate::{Entry, Pack, Refusal, Syntax, TextEdit, run_length, slc};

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
}

impl Target {
    /// The one that a file's extension, in any case, stands for.
    pub fn of_extension(extension: &str) -> Option<Self> {
        match extension.to_ascii_lowercase().as_str() {
            "xsb" | "sok" | "txt" => Some(Self::Sok),
            "slc" => Some(Self::Slc),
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
        let levels = match conversion.level {
            Some(index) => vec![self.entry(index).ok_or(Refusal::Missing("level"))?],
            None => self.entries().collect(),
        };
        let warnings = self.losses(&levels, conversion);
        let target = if conversion.target == Target::Slc { Syntax::Slc } else { Syntax::Sok };
        let mut pack = match target {
            _ if target == self.syntax && conversion.level.is_none() => self.clone(),
            Syntax::Slc => self.as_slc(&levels),
            _ => self.as_sok(&levels, conversion.level.is_none())?,
        };
        let blame =
            |(index, refusal)| ConvertError { level: conversion.level.or(Some(index)), refusal };
        if let Some(symmetry) = conversion.symmetry {
            pack.change_each(|pack, entry| pack.transform(entry, symmetry)).map_err(blame)?;
        }
        if target == Syntax::Sok {
            pack.change_each(|pack, entry| pack.set_run_length(entry, conversion.run_length))
                .map_err(blame)?;
        }
        if target == Syntax::Slc {
            pack.apply(&pack.fit_collection());
            pack.apply(&pack.declare_utf8());
        }
        Ok(Converted { pack, warnings })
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
    ) -> Result<(), (usize, Refusal)> {
        let edits = self
            .entries()
            .map(|entry| change(self, &entry).map_err(|refusal| (entry.index, refusal)));
        let edits = edits.collect::<Result<Vec<_>, _>>()?;
        self.apply(&TextEdit::merge(&self.text, edits));
        Ok(())
    }

    fn set_run_length(&self, entry: &Entry, encode: bool) -> Result<TextEdit, Refusal> {
        let (mut expected, mut lists) = (self.puzzle(entry), Vec::new());
        for (list, stored) in entry.move_lists().iter().zip(&mut expected.move_lists) {
            let has_counts =
                list.written.contains(|symbol: char| symbol.is_ascii_digit() || symbol == '(');
            if has_counts != encode {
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

    fn as_slc(&self, levels: &[Entry]) -> Self {
        let header = self.header_puzzle();
        let written: String = levels
            .iter()
            .map(|entry| slc::write::level(&self.puzzle(entry), header.author.as_deref()))
            .collect();
        Self::parse(slc::write::file(&header, &written))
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
            return Ok(Self::parse(write::level(
                &puzzle,
                &clean_board(&puzzle.draft.trimmed()),
                &Puzzle::default(),
            )));
        }
        let header = if with_header {
            write::level(&self.header_puzzle(), "", &Puzzle::default())
        } else {
            String::new()
        };
        let mut pack = Self::parse_as(header, Syntax::Sok);
        pack.apply(&pack.import(0, self, levels)?);
        Ok(pack)
    }

    fn losses(&self, levels: &[Entry], conversion: Conversion) -> Vec<String> {
        let count = |of: &dyn Fn(&Entry) -> usize| levels.iter().map(of).sum::<usize>();
        let to_slc = conversion.target == Target::Slc;
        let redraws = conversion.symmetry.is_some()
            || to_slc != (self.syntax == Syntax::Slc)
            || self.syntax == Syntax::Run;
        let other_notations = |entry: &Entry| {
            let remarks = entry
                .remarks()
                .iter()
                .chain(entry.move_lists().iter().flat_map(|list| &list.remarks));
            remarks
                .filter(|&&remark| {
                    items::key(&self.text()[remark]).is_some_and(|(name, value)| {
                        items::announces_moves(name) && !value.is_empty()
                    })
                })
                .count()
        };
        let losses = [
            (
                to_slc,
                count(&|entry| entry.move_lists().len()),
                "SLC cannot hold solutions or saved games; left out with their notes",
            ),
            (
                to_slc,
                count(&|entry| self.puzzle(entry).rules.is_some().into()),
                "SLC cannot hold a Rules key; levels that become classic",
            ),
            (
                redraws,
                count(&|entry| entry.board.strays().len() + entry.board.tabs().len()),
                "stray characters and tabs written as floor",
            ),
            (
                conversion.symmetry.is_some(),
                count(&other_notations),
                "solutions in another notation cannot be turned; left as they were",
            ),
        ];
        let mut warnings: Vec<String> = losses
            .into_iter()
            .filter(|&(applies, count, _)| applies && count > 0)
            .map(|(_, count, loss)| format!("{loss}: {count}"))
            .collect();
        warnings.extend(
            (to_slc && conversion.run_length)
                .then(|| "SLC cannot hold run-length boards; they are written in full".into()),
        );
        let allows_in_file = self
            .header
            .directives()
            .iter()
            .any(|directive| directive.text().starts_with("allow-file"));
        warnings.extend(
            (conversion.level.is_some() && allows_in_file)
                .then(|| "the allow-file comments in the pack's header are left out".into()),
        );
        warnings.extend(
            (self.syntax == Syntax::Run)
                .then(|| "a pack cannot hold a run's blocked moves; they are left out".into()),
        );
        warnings
    }
}
