//! Changes to the pack's levels, and to all in a level but its squares.

use sokoforge_engine::{Draft, Move, Point, Score};
use sokoforge_format::{Entry, Pack, Refusal};

use super::{Dialog, Done, Editor, Field, ListEdit, Mode, Place, Request};

impl Editor {
    pub(super) fn add_level(&mut self) -> Done {
        self.mode = Mode::Draw;
        self.browser.search(String::new());
        self.insert(|pack, at| pack.add_level(at, &Draft::default()))
    }

    pub(super) fn duplicate_level(&mut self) -> Done {
        let original = self.document.pack().entry(self.place.index);
        self.insert(|pack, at| pack.import(at, pack, original.as_slice()))?;
        let title = original.as_ref().and_then(Entry::title).map(|title| format!("{title} (copy)"));
        title.map_or(Ok(()), |title| self.change(|pack, entry| pack.set_title(entry, &title)))
    }

    /// Adds all levels of another pack.
    pub(super) fn import(&mut self, source: &Pack) -> Done {
        self.insert(|pack, at| pack.import(at, source, &source.entries().collect::<Vec<_>>()))?;
        self.tell(if source.len() == 1 {
            "Added 1 level.".into()
        } else {
            format!("Added {} levels.", source.len())
        });
        Ok(())
    }

    /// Adds levels after the one in view, and goes to the first of them.
    fn insert(
        &mut self,
        plan: impl FnOnce(&Pack, usize) -> Result<sokoforge_format::TextEdit, Refusal>,
    ) -> Done {
        let index = self.document.pack().len().min(self.place.index + 1);
        self.edit(&plan(self.document.pack(), index)?, Place { index, corner: Point::default() });
        Ok(())
    }

    pub(super) fn delete_level(&mut self) -> Done {
        self.change(|pack, entry| pack.remove_level(entry))?;
        self.mode = Mode::Draw;
        self.tell("Deleted the level. Undo brings it back.");
        Ok(())
    }

    pub(super) fn move_level(&mut self, from: usize, to: usize) -> Done {
        let pack = self.document.pack();
        let edit = pack.move_level(&pack.entry(from).ok_or(Refusal::Missing("level"))?, to)?;
        self.edit(&edit, Place { index: to, ..self.place });
        Ok(())
    }

    pub(super) fn set_field(&mut self, field: Field, text: &str) -> Done {
        self.change(|pack, entry| match field {
            Field::Title => pack.set_title(entry, text),
            Field::Author => pack.set_author(entry, text),
            Field::Notes => pack.set_notes(entry, text),
        })
    }

    pub(super) fn show_finding(&mut self, index: usize) {
        let Some(found) = self.checks.diagnostics.get(index).cloned() else { return };
        self.mode = Mode::Draw;
        self.go_to(found.level.unwrap_or(self.place.index));
        self.refresh();
        if let Some(&square) = found.squares.first() {
            self.drawing.cursor = self.place.corner + square.into();
            self.requests.push(Request::Reveal(self.drawing.cursor));
        }
        self.tell(format!("To mend it, {}.", found.help.trim_end_matches('?')));
    }

    pub(super) fn fix_finding(&mut self, index: usize) {
        let Some(found) = self.checks.diagnostics.get(index).cloned() else { return };
        self.go_to(found.level.unwrap_or(self.place.index));
        found.fix.inspect(|fix| self.edit(&fix.edit, self.place));
    }

    pub(super) fn allow_finding(&mut self, index: usize) -> Done {
        let Some((level, rule)) =
            self.checks.diagnostics.get(index).and_then(|found| Some((found.level?, found.rule)))
        else {
            return Ok(());
        };
        self.go_to(level);
        self.change(|pack, entry| pack.add_directive(entry, &format!("allow({rule})")))
    }

    pub(super) fn edit_list(&mut self, index: usize, edit: ListEdit) -> Done {
        let list = self
            .current
            .as_ref()
            .and_then(|current| current.entry.move_lists().get(index))
            .cloned()
            .ok_or(Refusal::Missing("move list"))?;
        match edit {
            ListEdit::Watch => self.watch(list.steps()),
            ListEdit::Rename => self.dialog = Some(Dialog::Rename(index, list.name().into())),
            ListEdit::Copy => self.requests.push(Request::Copy(list.letters())),
            ListEdit::Delete => self.change(|pack, entry| pack.remove_moves(entry, index))?,
            ListEdit::Replace => {
                let moves = self
                    .checks
                    .solution()
                    .ok_or(Refusal::Missing("solution from the solver"))?
                    .to_vec();
                self.change(|pack, entry| pack.replace_moves(entry, index, &moves))?;
            }
        }
        Ok(())
    }

    pub(super) fn keep(&mut self, moves: &[Move]) -> Done {
        let length = self.document.pack().text().len();
        self.change(|pack, entry| pack.add_solution(entry, moves))?;
        let is_new = self.document.pack().text().len() != length;
        self.tell(if is_new {
            format!("Kept as Solution {}.", Score::of(moves))
        } else {
            "These moves are stored already.".into()
        });
        Ok(())
    }
}
