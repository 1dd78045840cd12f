//! Drawing mode: the cursor, the tools and the selection. Their points are on the canvas.

mod board;
mod clipboard;
mod strokes;

use sokoforge_engine::{Direction, Draft, Point, Square, Symmetry, Tile};
use sokoforge_format::LevelId;

use self::board::{brush_over, can_redraw};
pub(super) use self::board::{paint, trim_walls, wall_in, widen};
pub(super) use self::clipboard::Clipboard;
use self::strokes::Strokes;
pub(super) use self::strokes::line;
pub(crate) use self::strokes::{Area, Brush};
use super::{Document, Done, Shell, WindowRequest};

#[derive(Default)]
pub(crate) struct Drawing {
    pub(crate) tool: Tool,
    pub(crate) brush: Brush,
    pub(crate) cursor: Point,
    pub(crate) selection: Option<Area>,
    gesture: Option<Gesture>,
    /// The document and the level that the cursor is in.
    level: (u64, Option<LevelId>),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Tool {
    #[default]
    Brush,
    Line,
    Rectangle,
    Fill,
    Select,
}

#[derive(Clone, Copy)]
struct Gesture {
    kind: Kind,
    start: Point,
}

#[derive(Clone, Copy)]
enum Kind {
    Paint(Tool, Brush),
    Select,
    Move(Area),
}

impl Drawing {
    pub(super) fn pick_brush(&mut self, brush: Brush) {
        self.brush = brush;
        if self.tool == Tool::Select {
            (self.tool, self.selection) = (Tool::Brush, None);
        }
    }

    pub(crate) fn is_in_gesture(&self) -> bool {
        self.gesture.is_some()
    }

    pub(super) fn end_gesture(&mut self) {
        self.gesture = None;
    }

    /// Starts at `A1` in a level that has just come into view.
    pub(super) fn follow(&mut self, document: &Document, shell: &mut Shell) {
        let in_view = (document.serial(), document.level_id());
        if self.level != in_view {
            (self.level, self.cursor, self.selection) = (in_view, document.place().corner, None);
            shell.ask_window(WindowRequest::Fit);
        }
    }

    /// Puts the cursor on a square of the level in view.
    pub(super) fn point_at(&mut self, square: Square, document: &Document, shell: &mut Shell) {
        self.follow(document, shell);
        self.cursor = document.place().corner + square.into();
        shell.ask_window(WindowRequest::Reveal(self.cursor));
    }

    pub(super) fn select_all(&mut self, document: &Document) {
        self.selection = Some(board_area(document));
    }

    pub(super) fn deselect(&mut self) {
        self.selection = None;
    }

    fn selected(&self, document: &Document) -> Option<Draft> {
        strokes::cut_out(document.draft(), on_board(self.selection?, document))
    }

    pub(super) fn move_cursor(&mut self, direction: Direction, extend: bool, shell: &mut Shell) {
        let (from, to) = (self.cursor, self.cursor.step(direction));
        let opposite = |low: i32, high: i32, cursor: i32| if cursor == low { high } else { low };
        let anchor = self.selection.map_or(from, |Area { low, high }| {
            Point::new(opposite(low.x, high.x, from.x), opposite(low.y, high.y, from.y))
        });
        (self.cursor, self.selection) = (to, extend.then(|| Area::between(anchor, to)));
        shell.ask_window(WindowRequest::Reveal(to));
    }

    pub(super) fn type_tile(&self, tile: Tile, document: &mut Document, shell: &mut Shell) -> Done {
        let mut strokes = Strokes::new();
        if tile.has_player() {
            strokes.extend(strokes::lift_player(document.draft()));
        }
        strokes.push((document.on_board(self.cursor), tile));
        paint(&strokes, document, shell)
    }

    pub(super) fn press(
        &mut self,
        point: Point,
        erase: bool,
        document: &mut Document,
        shell: &mut Shell,
    ) -> Done {
        let kind = match (self.tool, self.selection.take()) {
            (Tool::Select, _) if erase => Kind::Paint(Tool::Brush, Brush::Floor),
            (Tool::Select, Some(area)) if area.contains(point) => Kind::Move(area),
            (Tool::Select, _) => Kind::Select,
            (tool, _) => Kind::Paint(tool, if erase { Brush::Floor } else { self.brush }),
        };
        (self.gesture, self.cursor) = (Some(Gesture { kind, start: point }), point);
        match kind {
            Kind::Paint(Tool::Fill, brush) => {
                let region = strokes::region(document.draft(), document.on_board(point));
                brush_over(brush, &region, document, shell)
            }
            _ => self.drag(point, document, shell),
        }
    }

    pub(super) fn drag(
        &mut self,
        point: Point,
        document: &mut Document,
        shell: &mut Shell,
    ) -> Done {
        let Some(Gesture { kind, start }) = self.gesture else { return Ok(()) };
        let last = std::mem::replace(&mut self.cursor, point);
        match kind {
            Kind::Paint(Tool::Brush, brush) => {
                // A fast drag skips squares.
                let line = strokes::line(document.on_board(last), document.on_board(point));
                brush_over(brush, &line, document, shell)?;
            }
            Kind::Paint(..) => {}
            Kind::Select => self.selection = Some(Area::between(start, point)),
            Kind::Move(area) => self.selection = Some(area.moved(point - start)),
        }
        Ok(())
    }

    pub(super) fn release(&mut self, document: &mut Document, shell: &mut Shell) -> Done {
        let (strokes, gesture) = (self.preview(document), self.gesture.take());
        if !strokes.is_empty()
            && let Err(refusal) = paint(&strokes, document, shell)
        {
            if let Some(Gesture { kind: Kind::Move(area), .. }) = gesture {
                self.selection = Some(area);
            }
            return Err(refusal);
        }
        document.seal();
        Ok(())
    }

    /// What letting go of the button would paint, on the board.
    pub(crate) fn preview(&self, document: &Document) -> Strokes {
        let Some(Gesture { kind, start }) = self.gesture else { return Vec::new() };
        let (from, to) = (document.on_board(start), document.on_board(self.cursor));
        let draft = document.draft();
        match kind {
            Kind::Paint(Tool::Line, brush) => brush.strokes(draft, &strokes::line(from, to)),
            Kind::Paint(Tool::Rectangle, brush) => {
                let area = Area::between(from, to);
                // A rectangle of wall is a room; one of anything else is solid.
                let is_hollow = brush == Brush::Wall
                    || area.size().x.max(area.size().y) > sokoforge_engine::MAX_SIDE.into();
                let points = if is_hollow { area.outline() } else { area.points().collect() };
                brush.strokes(draft, &points)
            }
            Kind::Move(area) if from != to => {
                let area = on_board(area, document);
                let Some(part) = strokes::cut_out(draft, area) else { return Vec::new() };
                replacing(area, &part, area.low + (to - from))
            }
            _ => Vec::new(),
        }
    }

    pub(super) fn erase(&self, document: &mut Document, shell: &mut Shell) -> Done {
        let Some(area) = self.selection else {
            return brush_over(Brush::Floor, &[document.on_board(self.cursor)], document, shell);
        };
        if self.selected(document).is_none() {
            return Ok(());
        }
        let strokes = replacing(on_board(area, document), &Draft::default(), Point::default());
        paint(&strokes, document, shell)
    }

    /// Puts down a part of a board at the cursor, and selects it.
    fn stamp(&mut self, part: &Draft, document: &mut Document, shell: &mut Shell) -> Done {
        let strokes = strokes::stamp(document.draft(), part, document.on_board(self.cursor));
        paint(&strokes, document, shell)?;
        (self.selection, self.tool) = (Some(Area::of(part, self.cursor)), Tool::Select);
        Ok(())
    }

    /// Turns the selection or, without one, the level with its solutions.
    pub(super) fn turn(
        &mut self,
        symmetry: Symmetry,
        document: &mut Document,
        shell: &mut Shell,
    ) -> Done {
        if let Some(area) = self.selection.filter(|&area| area != board_area(document)) {
            return self.turn_part(area, symmetry, document, shell);
        }
        if can_redraw(document, shell) {
            document.change(|pack, entry| pack.transform(entry, symmetry))?;
            self.selection = self.selection.map(|_| board_area(document));
            shell.ask_window(WindowRequest::Fit);
        }
        Ok(())
    }

    fn turn_part(
        &mut self,
        area: Area,
        symmetry: Symmetry,
        document: &mut Document,
        shell: &mut Shell,
    ) -> Done {
        let Some(part) = self.selected(document) else { return Ok(()) };
        let image = symmetry.draft(&part)?;
        let spare = area.size() - Area::of(&image, Point::default()).size();
        let corner = area.low + Point::new(spare.x / 2, spare.y / 2);
        let strokes = replacing(on_board(area, document), &image, document.on_board(corner));
        paint(&strokes, document, shell)?;
        self.selection = Some(Area::of(&image, corner));
        Ok(())
    }
}

fn board_area(document: &Document) -> Area {
    Area::of(document.draft(), document.place().corner)
}

fn on_board(area: Area, document: &Document) -> Area {
    area.moved(document.on_board(Point::default()))
}

/// Erases an area of the board, and puts down a part with its `A1` at a point.
fn replacing(area: Area, part: &Draft, at: Point) -> Strokes {
    let squares = part.squares().map(|(square, tile)| (Point::from(square) + at, tile));
    area.points().map(|point| (point, Tile::Floor)).chain(squares).collect()
}
