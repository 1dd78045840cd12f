mod chains;

use std::collections::{BTreeMap, HashSet, VecDeque};

use crate::position::Cell;
use crate::{Direction, Position, Rules, Square};

/// Everywhere that one box can be pushed, from [`Position::box_routes`] or [`Position::chain_routes`].
#[derive(Clone, Debug)]
pub struct BoxRoutes {
    start: Position,
    /// The box's squares, as offsets from its left one.
    width: usize,
    /// Which of them was chosen.
    grip: usize,
    /// Those of the box alone come first and breadth-first, so that the first on a square has the
    /// fewest pushes.
    stops: Vec<Stop>,
    /// How many of them leave the other boxes alone.
    lone_stops: usize,
    first_stop: BTreeMap<Square, usize>,
}

#[derive(Clone, Copy, Debug)]
struct Stop {
    anchor: usize,
    player: usize,
    /// The stop before, and the push from there.
    from: Option<(usize, Direction)>,
}

/// Bounds the wait on a huge maze; the farthest targets are then left out.
const MAX_VISITS: usize = 20_000_000;

impl Position {
    /// A shortest walk to a square that pushes nothing.
    pub fn walk_to(&self, target: Square) -> Option<Vec<Direction>> {
        let target = self.cell_at(target)?;
        let mut walker = Walker::new(self);
        walker.explore(self.player_cell(), &[target], |cell| self.cells()[cell] == Cell::Free);
        walker.path_to(target)
    }

    /// Where the box on a square can go while the others stand still. `None` if there is no box.
    pub fn box_routes(&self, square: Square) -> Option<BoxRoutes> {
        let cell = self.cell_at(square)?;
        let (width, grip) = match self.cells()[cell] {
            Cell::Free | Cell::Wall => return None,
            Cell::Box => (1, 0),
            Cell::LeftHalf => (2, 0),
            Cell::RightHalf => (2, 1),
        };
        let stops = vec![Stop { anchor: cell - grip, player: self.player_cell(), from: None }];
        let mut routes = BoxRoutes {
            start: self.clone(),
            width,
            grip,
            stops,
            lone_stops: 0,
            first_stop: BTreeMap::new(),
        };
        routes.search();
        routes.lone_stops = routes.stops.len();
        Some(routes)
    }

    /// As [`Position::box_routes`], and under warehouse rules also where the box gets in a chain: by
    /// shoving others, or by being pushed through them. Every push of a route moves it, and a target
    /// that it can reach alone is reached alone. The search is bounded, so among many boxes or on a
    /// huge board, some targets may be left out.
    pub fn chain_routes(&self, square: Square) -> Option<BoxRoutes> {
        let mut routes = self.box_routes(square)?;
        let box_cells = self.cells().iter().filter(|&&cell| cell >= Cell::Box).count();
        if self.rules() != Rules::Classic && box_cells > routes.width {
            routes.search_chains();
        }
        Some(routes)
    }
}

impl BoxRoutes {
    /// The squares that the chosen square of the box can get to.
    pub fn targets(&self) -> impl Iterator<Item = Square> {
        self.first_stop.keys().copied()
    }

    /// Whether a target takes a chain, in which other boxes move too.
    pub fn takes_chain(&self, target: Square) -> bool {
        self.first_stop.get(&target).is_some_and(|&stop| stop >= self.lone_stops)
    }

    /// The steps that bring it to a target: in the fewest pushes, unless that takes a chain.
    pub fn steps_to(&self, target: Square) -> Option<Vec<Direction>> {
        let mut stop = self.stops[*self.first_stop.get(&target)?];
        let mut pushes = Vec::new();
        while let Some((before, direction)) = stop.from {
            pushes.push((self.start.next(stop.player, direction.opposite()), direction));
            stop = self.stops[before];
        }
        let mut position = self.start.clone();
        let (mut walker, mut steps) = (Walker::new(&self.start), Vec::new());
        for (stand, direction) in pushes.into_iter().rev() {
            let is_free = |cell: usize| position.cells()[cell] == Cell::Free;
            walker.explore(position.player_cell(), &[stand], is_free);
            let mut leg = walker.path_to(stand)?;
            leg.push(direction);
            position.run(&leg);
            steps.append(&mut leg);
        }
        Some(steps)
    }

    fn search(&mut self) {
        let (position, width, home) = (&self.start, self.width, self.stops[0].anchor);
        let is_floor = |cell: usize| {
            position.cells()[cell] == Cell::Free || (home..home + width).contains(&cell)
        };
        let mut walker = Walker::new(position);
        let mut seen = HashSet::new();
        let mut index = 0;
        while walker.visits < MAX_VISITS
            && let Some(&Stop { anchor, player, .. }) = self.stops.get(index)
        {
            let body = anchor..anchor + width;
            let is_free = |cell: usize| is_floor(cell) && !body.contains(&cell);
            let pushes: Vec<(usize, Direction)> = Direction::ALL
                .into_iter()
                .filter(|&way| body.clone().all(|cell| is_floor(position.next(cell, way))))
                .flat_map(|way| {
                    body.clone().map(move |cell| (position.next(cell, way.opposite()), way))
                })
                .filter(|&(stand, _)| is_free(stand))
                .collect();
            let stands: Vec<usize> = pushes.iter().map(|&(stand, _)| stand).collect();
            walker.explore(player, &stands, is_free);
            for (stand, way) in pushes.into_iter().filter(|&(stand, _)| walker.reached(stand)) {
                let (anchor, player) = (position.next(anchor, way), position.next(stand, way));
                if !seen.insert((anchor, player)) {
                    continue;
                }
                if anchor != home {
                    let target = position.square(anchor + self.grip);
                    self.first_stop.entry(target).or_insert(self.stops.len());
                }
                self.stops.push(Stop { anchor, player, from: Some((index, way)) });
            }
            index += 1;
        }
    }
}

/// Breadth-first walks that share their tables.
struct Walker<'a> {
    position: &'a Position,
    /// For each cell, the walk that last reached it, and the step that did.
    marks: Vec<(u32, Option<Direction>)>,
    walk: u32,
    visits: usize,
}

impl<'a> Walker<'a> {
    fn new(position: &'a Position) -> Self {
        Self { position, marks: vec![(0, None); position.cells().len()], walk: 0, visits: 0 }
    }

    fn explore(&mut self, from: usize, targets: &[usize], is_free: impl Fn(usize) -> bool) {
        self.walk += 1;
        self.marks[from] = (self.walk, None);
        let mut queue = VecDeque::from([from]);
        let mut targets = targets.iter().peekable();
        while let Some(cell) = queue.pop_front() {
            while targets.next_if(|&&target| self.reached(target)).is_some() {}
            if targets.peek().is_none() {
                break;
            }
            self.visits += 1;
            for direction in Direction::ALL {
                let next = self.position.next(cell, direction);
                if is_free(next) && !self.reached(next) {
                    self.marks[next] = (self.walk, Some(direction));
                    queue.push_back(next);
                }
            }
        }
    }

    fn reached(&self, cell: usize) -> bool {
        self.marks[cell].0 == self.walk
    }

    fn path_to(&self, mut cell: usize) -> Option<Vec<Direction>> {
        if !self.reached(cell) {
            return None;
        }
        let mut path = Vec::new();
        while let Some(direction) = self.marks[cell].1 {
            path.push(direction);
            cell = self.position.next(cell, direction.opposite());
        }
        path.reverse();
        Some(path)
    }
}

#[cfg(test)]
mod tests {
    use crate::{Draft, Level, Move, Rules};

    use super::*;

    fn start(diagram: &str) -> Position {
        Level::new(Draft::from_diagram(diagram).unwrap(), Rules::Warehouse).unwrap().start()
    }

    #[test]
    fn walks_go_round_boxes() {
        let position = start("@$ \n   \n## ");
        let walk = position.walk_to(Square::new(2, 0)).unwrap();
        assert_eq!(Move::spell(&position.clone().replay(walk).moves), "drru");
        assert_eq!(position.walk_to(Square::new(0, 2)), None);
        assert_eq!(position.walk_to(Square::new(9, 9)), None);
    }

    #[test]
    fn a_box_reaches_each_of_its_targets_alone() {
        for (diagram, count) in [("@    \n $ $ \n     \n     ", 18), ("@    \n []  \n     ", 11)] {
            let position = start(diagram);
            let routes = position.box_routes(Square::new(1, 1)).unwrap();
            assert_eq!(routes.targets().count(), count);
            for target in routes.targets() {
                let end = position.clone().replay(routes.steps_to(target).unwrap()).end.draft();
                assert_eq!(end.get(target), position.draft().get(Square::new(1, 1)));
            }
        }
    }
}
