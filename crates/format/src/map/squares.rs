//! Stacking what the layers of a map put on its squares, and noting what is not clear.

use std::collections::{BTreeMap, HashMap};

use sokoforge_engine::{Draft, Point, Tile};

use super::fault;
use crate::board::{MAX_STRAYS, MapSquares};
use crate::{Board, Fault, Limit, Span, Stray, quoted};

/// Where something is: on the map, and in its text.
#[derive(Clone, Copy)]
pub(super) struct Mark<'a> {
    pub(super) point: Point,
    pub(super) span: Span,
    pub(super) layer: &'a str,
    pub(super) is_hidden: bool,
}

#[derive(Default)]
pub(super) struct Squares {
    /// With the span of what made each the tile that it is.
    stacks: HashMap<Point, (Tile, Span)>,
    /// These may be a draft that was put aside, or a layer that was hidden for a moment.
    hidden: Vec<(Tile, Point, Span, usize)>,
    hidden_layers: Vec<String>,
    /// By what is said of them.
    doubts: BTreeMap<String, Doubt>,
}

/// The first of some squares with the same trouble.
struct Doubt {
    point: Point,
    span: Span,
    layer: String,
    count: usize,
}

impl Squares {
    /// Notes where an empty square is written.
    pub(super) fn pass(&mut self, point: Point, span: Span) {
        self.stacks.entry(point).or_insert((Tile::Floor, span));
    }

    pub(super) fn put(&mut self, tile: Tile, mark: Mark<'_>) {
        if tile == Tile::Floor {
            return self.pass(mark.point, mark.span);
        }
        if mark.is_hidden {
            if self.hidden_layers.last().is_none_or(|last| last != mark.layer) {
                self.hidden_layers.push(mark.layer.into());
            }
            return self.hidden.push((tile, mark.point, mark.span, self.hidden_layers.len() - 1));
        }
        let below = self.get(mark.point);
        match stacked(below, tile) {
            Some(both) => _ = self.stacks.insert(mark.point, (both, mark.span)),
            None => self.doubt(format!("a {} lies on a {}", tile.name(), below.name()), mark),
        }
    }

    pub(super) fn unknown(&mut self, name: String, mark: Mark<'_>) {
        self.doubt(format!("{name} means nothing in a level"), mark);
    }

    pub(super) fn doubt(
        &mut self,
        trouble: String,
        Mark { point, span, layer, is_hidden }: Mark<'_>,
    ) {
        if !is_hidden && (self.doubts.len() < MAX_STRAYS || self.doubts.contains_key(&trouble)) {
            let first = || Doubt { point, span, layer: layer.into(), count: 0 };
            self.doubts.entry(trouble).or_insert_with(first).count += 1;
        }
    }

    fn get(&self, point: Point) -> Tile {
        self.stacks.get(&point).map_or(Tile::Floor, |&(tile, _)| tile)
    }

    /// `span` stands for the board as a whole.
    pub(super) fn into_board(mut self, span: Span) -> Result<Board, Fault> {
        let layers = std::mem::take(&mut self.hidden_layers);
        for (tile, point, span, layer) in std::mem::take(&mut self.hidden) {
            if self.get(point) != tile && stacked(self.get(point), tile) != Some(self.get(point)) {
                let mark = Mark { point, span, layer: &layers[layer], is_hidden: false };
                self.doubt(format!("a hidden {} would change the level", tile.name()), mark);
            }
        }
        let drawn =
            || self.stacks.iter().filter(|(_, (tile, _))| *tile != Tile::Floor).map(|it| *it.0);
        let corner = |pick: fn(i32, i32) -> i32| {
            drawn().reduce(|one, other| Point::new(pick(one.x, other.x), pick(one.y, other.y)))
        };
        let mut doubts: Vec<_> = self.doubts.iter().collect();
        doubts.sort_by_key(|(_, doubt)| (doubt.span.start, doubt.point.y, doubt.point.x));
        let Some((low, high)) = corner(i32::min).zip(corner(i32::max)) else {
            let advice = "give its tiles the classes wall, floor, goal, box and player, or name their \
                numbers in --from-legend or the setting map-legend";
            return Err(match doubts.first() {
                Some((trouble, doubt)) => {
                    fault(doubt.span, format!("{}; {advice}", doubt.told(trouble, None)))
                }
                None => fault(
                    span,
                    "the map has no wall, goal, box or player; if it is no level, `exclude` it in sokoforge.toml",
                ),
            });
        };
        let [width, height] =
            [high.x.abs_diff(low.x), high.y.abs_diff(low.y)].map(|it| u64::from(it) + 1);
        Limit::check_board(width, height).map_err(|limit| limit.at(span.start))?;
        let mut draft = Draft::blank(width as usize, height as usize).unwrap_or_default();
        let mut spans = vec![vec![span; width as usize]; height as usize];
        for (&point, &(tile, span)) in &self.stacks {
            if let Some(square) = (point - low).square().filter(|&it| draft.contains(it)) {
                draft.set(square, tile);
                spans[usize::from(square.y)][usize::from(square.x)] = span;
            }
        }
        let stray = |(trouble, doubt): (&String, &Doubt)| {
            let square = (doubt.point - low).square().filter(|&it| draft.contains(it));
            let stray = Stray { symbol: char::REPLACEMENT_CHARACTER, span: doubt.span, square };
            (stray, doubt.told(trouble, square))
        };
        let (strays, doubts) = doubts.into_iter().map(stray).unzip();
        Ok(Board::of_map(draft, span, strays, MapSquares { spans, doubts }))
    }
}

impl Doubt {
    /// With our name for its square, and with the coordinates that Tiled shows.
    fn told(&self, trouble: &str, square: Option<sokoforge_engine::Square>) -> String {
        let (Point { x, y }, layer) = (self.point, quoted(&self.layer));
        let place = match square {
            Some(square) => format!("{square} (x {x}, y {y})"),
            None => format!("x {x}, y {y}"),
        };
        let others = match self.count - 1 {
            0 => String::new(),
            count => format!(", and in {}", sokoforge_engine::counted(count, "more place")),
        };
        format!("{trouble}, at {place} in the layer {layer}{others}")
    }
}

/// Two things on one square, if it can hold both. Walls and goals may be drawn twice.
fn stacked(below: Tile, above: Tile) -> Option<Tile> {
    if below == Tile::Floor || (below, above) == (Tile::Wall, Tile::Wall) {
        return Some(above);
    }
    let is_clash = [below, above].contains(&Tile::Wall)
        || (below.piece().is_some() && above.piece().is_some());
    let (piece, is_goal) = (below.piece().or(above.piece()), below.is_goal() || above.is_goal());
    let is_both = |tile: &Tile| tile.piece() == piece && tile.is_goal() == is_goal;
    Tile::ALL.iter().copied().find(is_both).filter(|_| !is_clash)
}
