//! Changing a level's squares.

use sokoforge_engine::{Comparison, Direction, Draft, Point, Square, Symmetry, Tile};

use super::{Grid, Refusal, with_lf};
use crate::record::LevelRecord;
use crate::sok::write;
use crate::{Entry, Pack, Run, Span, Syntax, TextEdit, moves, run, slc};

impl Pack {
    /// Paints squares in turn. Points outside the board grow it. Only the rows that change are
    /// rewritten, in the board's own spelling. Gives the point of the old board that becomes `A1` too.
    pub fn paint(
        &self,
        entry: &Entry,
        strokes: &[(Point, Tile)],
    ) -> Result<(TextEdit, Point), Refusal> {
        self.check_editable(entry)?;
        let (draft, shift) = entry.draft().painted(strokes)?;
        if self.syntax == Syntax::Run {
            return Ok((self.set_map(entry, draft, Vec::new())?, shift));
        }
        let mut grid = Grid::read(self, &entry.board);
        grid.paint(entry.board.origin, strokes);
        let expected = LevelRecord { draft, ..self.record_of(entry) };
        let edit = self.set_grid(entry, grid, expected, Vec::new())?;
        let place = |square: Square| (Point::from(square) - shift).square();
        Ok((self.with_claims_following(entry, edit, place, |way| way), shift))
    }

    /// Replaces the whole board. Its move lists stay as they are.
    pub fn set_board(&self, entry: &Entry, draft: &Draft) -> Result<TextEdit, Refusal> {
        self.check_editable(entry)?;
        let (old, new) = (entry.draft(), draft.trimmed());
        // A board that is much like the old one is that one, moved or turned.
        let fit = (!self.claims(entry).is_empty()).then(|| Comparison::turned(old, &new));
        let fit = fit.filter(|fit| 3 * fit.count <= old.count(|tile| tile != Tile::Floor));
        let edit =
            self.redraw(entry, LevelRecord { draft: new, ..self.record_of(entry) }, Vec::new())?;
        Ok(match fit {
            Some(fit) => self.with_claims_turned(entry, edit, fit.symmetry, fit.shift),
            None => edit,
        })
    }

    /// Makes each square two, and each box a wide one.
    pub fn widen(&self, entry: &Entry) -> Result<TextEdit, Refusal> {
        self.check_editable(entry)?;
        let expected =
            LevelRecord { draft: entry.draft().widened()?.trimmed(), ..self.record_of(entry) };
        let place = |square: Square| Some(Square::new(square.x.checked_mul(2)?, square.y));
        Ok(self.with_claims_following(
            entry,
            self.redraw(entry, expected, Vec::new())?,
            place,
            |way| way,
        ))
    }

    fn with_claims_turned(
        &self,
        entry: &Entry,
        edit: TextEdit,
        turn: Symmetry,
        shift: Point,
    ) -> TextEdit {
        let (width, height) = (entry.draft().width().into(), entry.draft().height().into());
        let place = |square: Square| (turn.point(square.into(), width, height) + shift).square();
        self.with_claims_following(entry, edit, place, |way| turn.direction(way))
    }

    /// Turns or mirrors a level, with its move lists.
    pub fn transform(&self, entry: &Entry, symmetry: Symmetry) -> Result<TextEdit, Refusal> {
        self.check_editable(entry)?;
        let mut expected =
            LevelRecord { draft: symmetry.draft(entry.draft())?, ..self.record_of(entry) };
        let turn_letter = |symbol: char| match Direction::from_letter(symbol)
            .map(|step| symmetry.direction(step).letter())
        {
            Some(letter) if symbol.is_ascii_uppercase() => letter.to_ascii_uppercase(),
            turned => turned.unwrap_or(symbol),
        };
        let turn_arrow = |symbol: char| {
            let step = run::ARROWS.iter().position(|&arrow| arrow == symbol);
            step.map_or(symbol, |step| {
                run::ARROWS[symmetry.direction(Direction::ALL[step]) as usize]
            })
        };
        let turned = |span: Span, turn: &dyn Fn(char) -> char| {
            TextEdit::new(span, self.text()[span].chars().map(turn).collect::<String>())
        };
        let mut edits: Vec<TextEdit> =
            entry.move_lists().iter().map(|list| turned(list.span, &turn_letter)).collect();
        for (stored, edit) in expected.move_lists.iter_mut().zip(&edits) {
            stored.moves = moves::joined(&edit.text).into_owned();
        }
        if self.syntax == Syntax::Run {
            edits.push(turned(Span::new(entry.board.span.end, entry.span.end), &turn_arrow));
        }
        Ok(self.with_claims_turned(
            entry,
            self.redraw(entry, expected, edits)?,
            symmetry,
            Point::default(),
        ))
    }

    fn redraw(
        &self,
        entry: &Entry,
        expected: LevelRecord,
        also: Vec<TextEdit>,
    ) -> Result<TextEdit, Refusal> {
        if self.syntax == Syntax::Run {
            return self.set_map(entry, expected.draft, also);
        }
        let mut grid = Grid::read(self, &entry.board);
        grid.redraw(&expected.draft, entry.board.origin.0);
        self.set_grid(entry, grid, expected, also)
    }

    pub(crate) fn set_grid(
        &self,
        entry: &Entry,
        mut grid: Grid<'_>,
        expected: LevelRecord,
        also: Vec<TextEdit>,
    ) -> Result<TextEdit, Refusal> {
        if self.syntax == Syntax::Slc {
            let edit = self.set_xml_rows(entry, &grid, &expected.draft);
            return self.only_way(entry, &expected, edit);
        }
        let span = entry.board.span;
        let ending = self.line_ending_at(span.start);
        let attempt = |grid: &Grid<'_>, afresh: bool| {
            let rows = grid.write();
            let comment = write::extent(&expected.draft).replace('\n', ending);
            let boards = write::stands_alone(&rows)
                .then(|| rows.clone())
                .into_iter()
                .chain([comment + &rows]);
            let ways = boards
                .clone()
                .map(|board| also.iter().cloned().chain([TextEdit::new(span, board)]).collect());
            let mut set_off = boards.clone().map(|board| {
                also.iter().cloned().chain([TextEdit::new(span, board + ending)]).collect()
            });
            let board = boards.clone().next().filter(|_| afresh).map(|board| with_lf(&board));
            self.first_right(
                entry,
                &expected,
                ways.chain(set_off.next_back()).collect(),
                board.as_deref(),
            )
        };
        attempt(&grid, false).or_else(|_| {
            // Odd spellings can need neighbours that are gone now; the usual ones never do.
            grid.set_encoded(false, ending);
            grid.drop_letters();
            grid.redraw(&expected.draft, 0);
            attempt(&grid, true)
        })
    }

    fn set_xml_rows(&self, entry: &Entry, grid: &Grid<'_>, draft: &Draft) -> TextEdit {
        let (text, board) = (self.text(), entry.board.span);
        let level = slc::read::tag(text, entry.span, "Level").unwrap_or_default();
        let mut rows = grid.write();
        // A comment among rows that are gone now is kept after the rest.
        let lost: String =
            slc::read::comments(text, board).filter(|comment| !rows.contains(comment)).collect();
        rows += &lost;
        let mut edits = vec![if board.is_empty() {
            self.add_to_element(level, &rows)
        } else {
            TextEdit::new(board, rows)
        }];
        if (draft.width(), draft.height()) != (entry.draft().width(), entry.draft().height()) {
            let stated = |(name, side): (&str, u16)| {
                Some(TextEdit::new(slc::read::attribute(text, level, name)?.span, side.to_string()))
            };
            edits.extend(
                [("Width", draft.width()), ("Height", draft.height())]
                    .into_iter()
                    .filter_map(stated),
            );
        }
        TextEdit::merge(text, edits)
    }

    /// Adds content at the start of the `Level` element with this opening tag.
    pub(crate) fn add_to_element(&self, tag: Span, content: &str) -> TextEdit {
        let rest = &self.text[tag.end..];
        let indent = &rest[..rest.len() - rest.trim_start().len()];
        if self.text()[tag].ends_with("/>") {
            TextEdit::new(Span::new(tag.end - 2, tag.end), format!(">{content}</Level>"))
        } else {
            TextEdit::new(Span::at(tag.end), format!("{indent}{content}"))
        }
    }

    fn set_map(
        &self,
        entry: &Entry,
        draft: Draft,
        mut also: Vec<TextEdit>,
    ) -> Result<TextEdit, Refusal> {
        if draft.count(Tile::is_goal) > 0 {
            return Err(self.needs_sok("goals"));
        }
        let map = Run::map(&draft);
        let has_line_end = self.text()[entry.board.span].ends_with(['\n', '\r']);
        also.push(self.put(entry.board.span, if has_line_end { &map } else { map.trim_end() }));
        self.first_right(entry, &LevelRecord { draft, ..self.record_of(entry) }, vec![also], None)
    }
}
