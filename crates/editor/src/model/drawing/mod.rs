//! Drawing mode: the cursor, the tools and the selection. Their points are on the canvas.

mod board;
mod carry;
mod clipboard;
mod ink;
mod strokes;

use sokoforge_engine::{Direction, Draft, Point, Square, Symmetry, Tile, TooLarge};
use sokoforge_format::LevelId;

use self::board::can_redraw;
pub(super) use self::board::{paint, trim_walls, wall_in, widen};
use self::carry::Carry;
pub(super) use self::clipboard::Clipboard;
use self::ink::Ink;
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
    pub(crate) walls_follow: bool,
    /// What is being dragged. There is no other gesture meanwhile.
    pub(crate) carry: Option<Carry>,
    gesture: Option<Gesture>,
    /// Where the row that is being typed began, and where it left the cursor.
    typed: Option<(Point, Point)>,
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
    Move,
}

#[derive(Clone, Copy)]
struct Gesture {
    kind: Kind,
    start: Point,
}

#[derive(Clone, Copy)]
enum Kind {
    Paint(Tool, Ink),
    Select,
    Move(Area),
}

impl Drawing {
    pub(super) fn pick_brush(&mut self, brush: Brush) {
        self.brush = brush;
        if matches!(self.tool, Tool::Select | Tool::Move) {
            (self.tool, self.selection) = (Tool::Brush, None);
        }
    }

    pub(super) fn pick_tool(&mut self, tool: Tool, shell: &mut Shell) {
        self.tool = tool;
        if tool == Tool::Move {
            shell.tell("Drag a box, a goal or the player. The right button takes a covered goal.");
        }
    }

    pub(super) fn toggle_walls_follow(&mut self, shell: &mut Shell) {
        self.walls_follow ^= true;
        if self.walls_follow {
            self.pick_brush(Brush::Floor);
            shell.tell("Draw floor, and the walls follow it. The right button takes it away.");
        } else {
            shell.tell("The walls stay where you draw them.");
        }
    }

    pub(crate) fn is_in_gesture(&self) -> bool {
        self.gesture.is_some() || self.carry.is_some()
    }

    pub(super) fn end_gesture(&mut self) {
        (self.gesture, self.carry) = (None, None);
    }

    /// Leaves the text and its history as they were before the button went down.
    pub(super) fn cancel_gesture(&mut self, document: &mut Document) {
        if let Some(carry) = self.carry.take() {
            self.cursor = carry.origin().low;
        } else if let Some(Gesture { kind, start }) = self.gesture.take() {
            self.cursor = start;
            self.selection = if let Kind::Move(area) = kind { Some(area) } else { None };
        } else {
            return;
        }
        document.abandon_step();
    }

    /// Starts at `A1` in a level that has just come into view.
    pub(super) fn follow(&mut self, document: &Document, shell: &mut Shell) {
        let in_view = (document.serial(), document.level_id());
        let was = std::mem::replace(&mut self.level, in_view);
        // A stroke or a key in an empty pack makes its level, and has to go on from where it is.
        let goes_on =
            self.is_in_gesture() || (was == (in_view.0, None) && self.row_start().is_some());
        if was != in_view && !goes_on {
            (self.cursor, self.selection, self.typed) = (document.place().corner, None, None);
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

    pub(super) fn type_tile(
        &mut self,
        tile: Tile,
        document: &mut Document,
        shell: &mut Shell,
    ) -> Done {
        let mut strokes = Strokes::new();
        if tile.has_player() {
            strokes.extend(strokes::lift_player(document.draft()));
        }
        strokes.push((document.on_board(self.cursor), tile));
        if self.walls_follow {
            strokes = document.draft().with_walls_following(&strokes, &[])?;
        }
        paint(&strokes, document, shell)?;
        self.type_at(self.cursor.step(Direction::Right), shell);
        Ok(())
    }

    /// Where the row that is being typed began, until the cursor is moved in another way.
    pub(crate) fn row_start(&self) -> Option<Point> {
        self.typed.filter(|&(_, end)| end == self.cursor).map(|(start, _)| start)
    }

    fn type_at(&mut self, next: Point, shell: &mut Shell) {
        let start = Point::new(self.row_start().unwrap_or(self.cursor).x, next.y);
        (self.typed, self.cursor, self.selection) = (Some((start, next)), next, None);
        shell.ask_window(WindowRequest::Reveal(next));
    }

    pub(super) fn type_next_row(&mut self, shell: &mut Shell) {
        self.type_at(self.row_start().unwrap_or(self.cursor).step(Direction::Down), shell);
    }

    pub(super) fn type_back(&mut self, document: &mut Document, shell: &mut Shell) -> Done {
        if self.row_start().is_some_and(|start| start != self.cursor) {
            self.type_at(self.cursor.step(Direction::Left), shell);
        }
        self.erase(document, shell)
    }

    pub(super) fn press(
        &mut self,
        point: Point,
        erase: bool,
        document: &mut Document,
        shell: &mut Shell,
    ) -> Done {
        let (selection, under) = (self.selection.take(), tile_at(point, document));
        let ink = if erase {
            Ink::eraser(under, self.walls_follow)
        } else {
            Ink::of(self.brush, self.walls_follow)
        };
        self.cursor = point;
        let kind = match (self.tool, selection) {
            (Tool::Move, _) => {
                self.take_up(point, erase, document, shell);
                return Ok(());
            }
            (Tool::Select, _) if erase => Kind::Paint(Tool::Brush, ink),
            (Tool::Select, Some(area)) if area.contains(point) => Kind::Move(area),
            (Tool::Select, _) => Kind::Select,
            (tool, _) => Kind::Paint(tool, ink),
        };
        self.gesture = Some(Gesture { kind, start: point });
        match kind {
            Kind::Paint(Tool::Fill, ink) => {
                let region = strokes::region(document.draft(), document.on_board(point));
                ink_over(ink, &region, document, shell)
            }
            Kind::Paint(Tool::Brush, ink) => {
                ink_over(ink, &[document.on_board(point)], document, shell)
            }
            _ => self.drag(point, document, shell),
        }
    }

    fn take_up(&mut self, point: Point, is_beneath: bool, document: &Document, shell: &mut Shell) {
        self.carry = Carry::take(point, is_beneath, document);
        if self.carry.is_none() {
            shell.complain(if is_beneath {
                "With this tool the right button drags a goal, and there is none here."
            } else {
                "There is no box, goal or player here to drag. To move walls, select them."
            });
        }
    }

    pub(super) fn drag(
        &mut self,
        point: Point,
        document: &mut Document,
        shell: &mut Shell,
    ) -> Done {
        if let Some(carry) = &mut self.carry {
            let done = carry.follow(point, document, shell);
            self.cursor = carry.held_at();
            return done;
        }
        let Some(Gesture { kind, start }) = self.gesture else { return Ok(()) };
        let last = std::mem::replace(&mut self.cursor, point);
        match kind {
            Kind::Paint(Tool::Brush, ink) => {
                // A fast drag skips squares.
                let mut line = strokes::line(document.on_board(last), document.on_board(point));
                if ink.brush() == Brush::Player {
                    // The player moves on, and would leave a hole in whatever was passed over.
                    line.retain(|&on| matches!(document.draft().get(on), Tile::Floor | Tile::Goal));
                    if line.is_empty() {
                        return Ok(());
                    }
                }
                ink_over(ink, &line, document, shell)?;
            }
            Kind::Paint(..) => {}
            Kind::Select => self.selection = Some(Area::between(start, point)),
            Kind::Move(area) => self.selection = Some(area.moved(point - start)),
        }
        Ok(())
    }

    pub(super) fn release(&mut self, document: &mut Document, shell: &mut Shell) -> Done {
        let (strokes, gesture) = (self.preview(document), self.gesture);
        self.end_gesture();
        let strokes = strokes?;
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
    pub(crate) fn preview(&self, document: &Document) -> Result<Strokes, TooLarge> {
        let Some(Gesture { kind, start }) = self.gesture else { return Ok(Vec::new()) };
        let (from, to) = (document.on_board(start), document.on_board(self.cursor));
        let draft = document.draft();
        match kind {
            Kind::Paint(Tool::Line, ink) => ink.strokes(draft, &strokes::line(from, to)),
            Kind::Paint(Tool::Rectangle, ink) => {
                let area = Area::between(from, to);
                // A rectangle of wall is a room; one of anything else is solid.
                let is_hollow = ink.brush() == Brush::Wall
                    || area.size().x.max(area.size().y) > sokoforge_engine::MAX_SIDE.into();
                let points = if is_hollow { area.outline() } else { area.points().collect() };
                ink.strokes(draft, &points)
            }
            Kind::Move(area) if from != to => {
                let area = on_board(area, document);
                let Some(part) = strokes::cut_out(draft, area) else { return Ok(Vec::new()) };
                Ok(replacing(area, &part, area.low + (to - from)))
            }
            _ => Ok(Vec::new()),
        }
    }

    pub(super) fn erase(&self, document: &mut Document, shell: &mut Shell) -> Done {
        let Some(area) = self.selection.map(|area| on_board(area, document)) else {
            let ink = Ink::eraser(tile_at(self.cursor, document), self.walls_follow);
            return ink_over(ink, &[document.on_board(self.cursor)], document, shell);
        };
        if self.selected(document).is_none() {
            return Ok(());
        }
        if self.walls_follow {
            return ink_over(Ink::FloorEraser, &Vec::from_iter(area.points()), document, shell);
        }
        paint(&replacing(area, &Draft::default(), Point::default()), document, shell)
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

fn ink_over(ink: Ink, points: &[Point], document: &mut Document, shell: &mut Shell) -> Done {
    paint(&ink.strokes(document.draft(), points)?, document, shell)
}

fn tile_at(point: Point, document: &Document) -> Tile {
    document.draft().get(document.on_board(point))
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
