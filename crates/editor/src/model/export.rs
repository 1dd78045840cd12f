//! Pictures of the level, the pack or a solution.

use std::path::{Path, PathBuf};

use sokoforge_engine::Direction;
use sokoforge_render::{Picture, Theme, animation};

use super::{Appearance, Dialog, Editor};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Subject {
    Level,
    Sheet,
    Solution,
}

impl Subject {
    /// The usual one first.
    fn extensions(self) -> &'static [&'static str] {
        if self == Self::Solution { &["gif"] } else { &["png", "svg"] }
    }

    /// Beside the pack, and with the level's number, so that one export does not replace another.
    pub(super) fn usual_path(self, pack: &Path, index: usize) -> PathBuf {
        let mut name = pack.file_stem().unwrap_or_default().to_owned();
        if self != Self::Sheet {
            name.push(format!("-{}", index + 1));
        }
        pack.with_file_name(name).with_added_extension(self.extensions()[0])
    }
}

impl Editor {
    pub(super) fn export(&mut self, subject: Subject, mut path: PathBuf, is_confirmed: bool) {
        if !path.extension().is_some_and(|own| {
            subject.extensions().iter().any(|known| own.eq_ignore_ascii_case(known))
        }) {
            path.add_extension(subject.extensions()[0]);
        }
        if path.exists() && !is_confirmed {
            self.dialog = Some(Dialog::ConfirmExport(subject, path));
            return;
        }
        let is_svg = path.extension().is_some_and(|own| own.eq_ignore_ascii_case("svg"));
        match self
            .draw(subject, is_svg)
            .and_then(|bytes| Ok(sokoforge_files::write_atomically(&path, &bytes)?))
        {
            Ok(()) => self.tell(format!("Exported {}.", path.display())),
            Err(error) => self.fail("Nothing was exported", error),
        }
    }

    fn draw(&self, subject: Subject, is_svg: bool) -> Result<Vec<u8>, Box<dyn std::error::Error>> {
        let theme = if self.preferences.appearance == Appearance::Dark {
            &Theme::DARK
        } else {
            &Theme::LIGHT
        };
        let (pack, current) =
            (self.document.pack(), self.current.as_ref().ok_or("The pack has no level.")?);
        let picture = match subject {
            Subject::Level => Picture::level(current.entry.draft(), current.entry.title(), theme),
            Subject::Sheet => {
                let levels = pack.entries().map(|entry| (entry.draft().clone(), entry.caption()));
                Picture::sheet(
                    pack.header().title().unwrap_or(&self.document.name()),
                    levels,
                    theme,
                )?
            }
            Subject::Solution => {
                return Ok(animation(
                    &current.level.clone()?,
                    &self.steps_to_show().ok_or("No solution is known.")?,
                    theme,
                )?);
            }
        };
        Ok(if is_svg { picture.svg().into_bytes() } else { picture.png()? })
    }

    fn steps_to_show(&self) -> Option<Vec<Direction>> {
        let current = self.current.as_ref()?;
        match current.intended() {
            _ if self.is_run() => Some(self.document.pack().run_steps()),
            Some((list, _)) => Some(current.entry.move_lists()[list].steps()),
            None => Some(self.checks.solution()?.iter().map(|made| made.direction).collect()),
        }
    }
}
