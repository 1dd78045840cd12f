//! What each tile looks like.

use sokoforge_engine::{Piece, Tile};

use crate::{Colour, Shape, Theme, Xy};

/// Draws in one square, whose own corners are (0, 0) and (1, 1).
pub(crate) struct Pen<'a> {
    pub(crate) shapes: &'a mut Vec<Shape>,
    pub(crate) theme: &'a Theme,
    pub(crate) corner: Xy,
}

impl Pen<'_> {
    /// One colour for the whole square. Like neighbours become one shape.
    pub(crate) fn block(&mut self, tile: Tile) {
        self.fill(self.theme.colour_of(tile));
    }

    pub(crate) fn ground(&mut self, tile: Tile) {
        let theme = self.theme;
        if tile == Tile::Wall {
            self.fill(theme.wall);
            for (min, max) in [
                ([0.0, 0.46], [1.0, 0.5]),
                ([0.0, 0.96], [1.0, 1.0]),
                ([0.48, 0.0], [0.52, 0.46]),
                ([0.96, 0.5], [1.0, 0.96]),
            ] {
                self.rect(min, max, 0.0, theme.mortar);
            }
            return;
        }
        self.fill(theme.floor);
        if tile.is_goal() {
            let radius = if tile.has_player() { 0.47 } else { 0.22 };
            self.disc([0.5, 0.5], radius, theme.goal);
            self.disc([0.5, 0.5], radius - 0.07, theme.floor);
        }
    }

    /// `beside` holds the tiles to the left and right, so that half a box can show its broken edge.
    pub(crate) fn piece(&mut self, tile: Tile, beside: [Tile; 2]) {
        let joins = |side: usize, half: Piece| beside[side].piece() == Some(half);
        match tile.piece() {
            Some(Piece::Player) => self.player(),
            Some(Piece::Box) => self.crate_between(0.08, 0.92, tile),
            Some(Piece::LeftHalf) => {
                self.half(tile, 0.08, if joins(1, Piece::RightHalf) { 1.0 } else { 0.85 })
            }
            Some(Piece::RightHalf) => {
                self.half(tile, 0.92, if joins(0, Piece::LeftHalf) { 0.0 } else { 0.15 })
            }
            _ => {}
        }
    }

    fn player(&mut self) {
        self.disc([0.5, 0.5], 0.35, self.theme.player);
        for x in [0.38, 0.62] {
            self.disc([x, 0.44], 0.085, self.theme.highlight);
            self.disc([x, 0.45], 0.04, Theme::LIGHT.text);
        }
    }

    fn crate_between(&mut self, left: f32, right: f32, tile: Tile) {
        let [face, edge] = self.theme.boxes[usize::from(tile.is_goal())];
        self.rect([left, 0.08], [right, 0.92], 0.1, edge);
        self.rect([left + 0.06, 0.14], [right - 0.06, 0.86], 0.05, face);
        self.mark(tile);
    }

    /// Round at its `outer` end, and square at its `inner` one.
    fn half(&mut self, tile: Tile, outer: f32, inner: f32) {
        let [face, edge] = self.theme.boxes[usize::from(tile.is_goal())];
        let inwards = (inner - outer).signum();
        for (inset, radius, colour) in [(0.0, 0.1, edge), (0.06, 0.05, face)] {
            for (end, radius) in [(outer + inwards * inset, radius), (0.5, 0.0)] {
                self.rect(
                    [end.min(inner), 0.08 + inset],
                    [end.max(inner), 0.92 - inset],
                    radius,
                    colour,
                );
            }
        }
        self.mark(tile);
    }

    /// A brace on a box that is off goal, and a tick on one that is on.
    fn mark(&mut self, tile: Tile) {
        let tick = [([0.29, 0.5], [0.46, 0.67]), ([0.4, 0.67], [0.73, 0.34])];
        let brace = [([0.27, 0.27], [0.73, 0.73]), ([0.27, 0.73], [0.73, 0.27])];
        let (strokes, width, colour) = if tile.is_goal() {
            (tick, 0.09, self.theme.highlight)
        } else {
            (brace, 0.06, self.theme.boxes[0][1])
        };
        for (from, to) in strokes {
            self.shapes.push(Shape::Line {
                from: self.place(from),
                to: self.place(to),
                width,
                colour,
            });
        }
    }

    fn fill(&mut self, fill: Colour) {
        let [x, y] = self.corner;
        match self.shapes.last_mut() {
            Some(Shape::Rect { min, max, colour, .. })
                if *colour == fill && min[1] == y && *max == [x, y + 1.0] =>
            {
                max[0] += 1.0
            }
            _ => self.rect([0.0; 2], [1.0; 2], 0.0, fill),
        }
    }

    fn rect(&mut self, min: Xy, max: Xy, radius: f32, colour: Colour) {
        self.shapes.push(Shape::Rect {
            min: self.place(min),
            max: self.place(max),
            radius,
            colour,
        });
    }

    fn disc(&mut self, centre: Xy, radius: f32, colour: Colour) {
        self.shapes.push(Shape::Disc { centre: self.place(centre), radius, colour });
    }

    fn place(&self, [x, y]: Xy) -> Xy {
        [self.corner[0] + x, self.corner[1] + y]
    }
}
