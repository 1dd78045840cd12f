//! Drawing mode: the cursor, the tools and the selection. Their points are on the canvas.

use sokoforge_engine::{Direction, Draft, Point, Rules, Symmetry, Tile};

use super::strokes::{self, Strokes};
use super::{Area, Brush, Done, Editor, Place, Request};

#[derive(Default)]
pub(crate) struct Drawing {
    pub(crate) tool: Tool,
    pub(crate) brush: Brush,
    pub(crate) cursor: Point,
    pub(crate) selection: Option<Area>,
    pub(super) gesture: Option<Gesture>,
    /// The part of a board that was last copied, and its text.
    pub(super) copied: Option<(Draft, String)>,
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
pub(super) struct Gesture {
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
}

impl Editor {
    pub(super) fn move_cursor(&mut self, direction: Direction, extend: bool) {
        let (from, to) = (self.drawing.cursor, self.drawing.cursor.step(direction));
        let opposite = |low: i32, high: i32, cursor: i32| if cursor == low { high } else { low };
        let anchor = self.drawing.selection.map_or(from, |Area { low, high }| {
            Point::new(opposite(low.x, high.x, from.x), opposite(low.y, high.y, from.y))
        });
        (self.drawing.cursor, self.drawing.selection) =
            (to, extend.then(|| Area::between(anchor, to)));
        self.requests.push(Request::Reveal(to));
    }

    pub(super) fn type_tile(&mut self, tile: Tile) -> Done {
        let (draft, point) = (self.draft(), self.on_board(self.drawing.cursor));
        self.paint(
            &strokes::lift_player(&draft)
                .filter(|_| tile.has_player())
                .chain([(point, tile)])
                .collect::<Strokes>(),
        )
    }

    pub(super) fn press(&mut self, point: Point, erase: bool) -> Done {
        let drawing = &mut self.drawing;
        let kind = match (drawing.tool, drawing.selection.take()) {
            (Tool::Select, _) if erase => Kind::Paint(Tool::Brush, Brush::Floor),
            (Tool::Select, Some(area)) if area.contains(point) => Kind::Move(area),
            (Tool::Select, _) => Kind::Select,
            (tool, _) => Kind::Paint(tool, if erase { Brush::Floor } else { drawing.brush }),
        };
        (drawing.gesture, drawing.cursor) = (Some(Gesture { kind, start: point }), point);
        match kind {
            Kind::Paint(Tool::Fill, brush) => {
                self.brush_over(brush, &strokes::region(&self.draft(), self.on_board(point)))
            }
            _ => self.drag(point),
        }
    }

    pub(super) fn drag(&mut self, point: Point) -> Done {
        let Some(Gesture { kind, start }) = self.drawing.gesture else { return Ok(()) };
        let last = std::mem::replace(&mut self.drawing.cursor, point);
        match kind {
            // A fast drag skips squares.
            Kind::Paint(Tool::Brush, brush) => {
                self.brush_over(brush, &strokes::line(self.on_board(last), self.on_board(point)))?
            }
            Kind::Paint(..) => {}
            Kind::Select => self.drawing.selection = Some(Area::between(start, point)),
            Kind::Move(area) => self.drawing.selection = Some(area.moved(point - start)),
        }
        Ok(())
    }

    pub(super) fn release(&mut self) -> Done {
        let pending = self.preview();
        self.drawing.gesture = None;
        let done = if pending.is_empty() { Ok(()) } else { self.paint(&pending) };
        self.document.seal();
        done
    }

    /// What letting go of the button would paint, on the board.
    pub(crate) fn preview(&self) -> Strokes {
        let Some(Gesture { kind, start }) = self.drawing.gesture else { return Vec::new() };
        let (from, to, draft) =
            (self.on_board(start), self.on_board(self.drawing.cursor), self.draft());
        match kind {
            Kind::Paint(Tool::Line, brush) => brush.strokes(&draft, &strokes::line(from, to)),
            Kind::Paint(Tool::Rectangle, brush) => {
                let area = Area::between(from, to);
                // A rectangle of wall is a room; one of anything else is solid.
                let is_hollow = brush == Brush::Wall
                    || area.size().x.max(area.size().y) > sokoforge_engine::MAX_SIDE.into();
                brush.strokes(
                    &draft,
                    &if is_hollow { area.outline() } else { area.points().collect() },
                )
            }
            Kind::Move(area) if from != to => {
                self.replace_part(area, |part| Some((part, self.on_board(area.low) + (to - from))))
            }
            _ => Vec::new(),
        }
    }

    /// Erases an area of the canvas, and puts what `change` makes of it at a point of the board.
    fn replace_part(
        &self,
        area: Area,
        change: impl FnOnce(Draft) -> Option<(Draft, Point)>,
    ) -> Strokes {
        let (draft, area) = (self.draft(), area.moved(self.on_board(Point::default())));
        let Some((part, at)) = strokes::cut_out(&draft, area).and_then(change) else {
            return Vec::new();
        };
        let squares = part.squares().map(|(square, tile)| (Point::from(square) + at, tile));
        area.points().map(|point| (point, Tile::Floor)).chain(squares).collect()
    }

    pub(super) fn erase(&mut self) -> Done {
        match self.drawing.selection {
            Some(area) => self.paint(&self.replace_part(area, |_| Some(Default::default()))),
            None => self.brush_over(Brush::Floor, &[self.on_board(self.drawing.cursor)]),
        }
    }

    /// Turns the selection or, without one, the level with its solutions.
    pub(super) fn turn(&mut self, symmetry: Symmetry) -> Done {
        let whole = self.board_area();
        let Some(area) = self.drawing.selection.filter(|&area| Some(area) != whole) else {
            if !self.can_redraw() {
                return Ok(());
            }
            self.change(|pack, entry| pack.transform(entry, symmetry))?;
            let run =
                self.document.pack().id(self.place.index).and_then(|id| self.runs.get_mut(&id));
            run.into_iter().flatten().for_each(|step| *step = symmetry.direction(*step));
            self.drawing.selection = self.drawing.selection.and(self.board_area());
            self.requests.push(Request::Fit);
            return Ok(());
        };
        let part = strokes::cut_out(&self.draft(), area.moved(self.on_board(Point::default())))
            .unwrap_or_default();
        let image = symmetry.draft(&part)?;
        let spare = area.size() - Area::of(&image, Point::default()).size();
        let corner = area.low + Point::new(spare.x / 2, spare.y / 2);
        self.drawing.selection = Some(Area::of(&image, corner));
        self.paint(&self.replace_part(area, |_| Some((image, self.on_board(corner)))))
    }

    pub(super) fn wall_in(&mut self) -> Done {
        let walls = self.draft().missing_walls();
        self.tell(if walls.is_empty() {
            "No wall is missing around the player, boxes and goals."
        } else {
            "Walled in."
        });
        self.brush_over(Brush::Wall, &walls)
    }

    pub(super) fn trim_walls(&mut self) -> Done {
        let walls: Vec<Point> =
            self.draft().needless_walls().into_iter().map(Point::from).collect();
        self.tell(if walls.is_empty() { "Every wall is needed." } else { "Trimmed." });
        self.brush_over(Brush::Floor, &walls)
    }

    pub(super) fn widen(&mut self) -> Done {
        let draft = self.draft();
        if draft.count(Tile::has_half) > 0 {
            self.complain("This level has wide boxes already.");
            return Ok(());
        }
        if !self.can_redraw() {
            return Ok(());
        }
        let wide = draft.widened()?;
        self.change(|pack, entry| pack.set_rules(entry, Rules::Warehouse))?;
        self.requests.push(Request::Fit);
        self.change(|pack, entry| pack.set_board(entry, &wide))
    }

    /// Writing a board afresh would turn its typos into floor, and so hide them.
    fn can_redraw(&mut self) -> bool {
        let is_clean = self.current.as_ref().is_none_or(|current| current.entry.board().is_clean());
        if !is_clean {
            self.complain("Paint over the board's typos and tabs first.");
        }
        is_clean
    }

    fn brush_over(&mut self, brush: Brush, points: &[Point]) -> Done {
        self.paint(&brush.strokes(&self.draft(), points))
    }

    /// Paints points of the board, and keeps it in its place on the canvas.
    pub(super) fn paint(&mut self, strokes: &[(Point, Tile)]) -> Done {
        if self.document.pack().is_empty() {
            self.add_level()?;
        }
        let draft = self.draft();
        let (_, shift) = draft.painted(strokes)?;
        let is_classic = self
            .current
            .as_ref()
            .is_some_and(|current| current.entry.rules() == Ok(Rules::Classic));
        if is_classic
            && draft.count(Tile::has_half) == 0
            && strokes.iter().any(|(_, tile)| tile.has_half())
        {
            self.change(|pack, entry| pack.set_rules(entry, Rules::Warehouse))?;
            self.tell("Wide boxes need warehouse rules, so the level has them now.");
        }
        let pack = self.document.pack();
        if let Some(edit) =
            pack.entry(self.place.index).map(|entry| pack.paint(&entry, strokes)).transpose()?
        {
            self.edit(&edit, Place { corner: self.place.corner + shift, ..self.place });
        }
        Ok(())
    }

    /// The board as it is drawn.
    pub(super) fn draft(&self) -> Draft {
        self.current.as_ref().map(|current| current.entry.draft().clone()).unwrap_or_default()
    }

    pub(super) fn board_area(&self) -> Option<Area> {
        self.document
            .pack()
            .entry(self.place.index)
            .map(|entry| Area::of(entry.draft(), self.place.corner))
    }
}
