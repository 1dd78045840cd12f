//! The rules, written as plainly as possible and sharing no code with the engine.

use std::collections::BTreeSet;

type Place = (i32, i32);

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Naive {
    pub(crate) chains: bool,
    player: Place,
    walls: BTreeSet<Place>,
    /// The left square and the width of each box.
    boxes: BTreeSet<(Place, i32)>,
}

impl Naive {
    pub(crate) fn new(map: &str, chains: bool) -> Self {
        let mut naive =
            Self { chains, player: (0, 0), walls: BTreeSet::new(), boxes: BTreeSet::new() };
        for (y, line) in (0..).zip(map.lines()) {
            for (x, symbol) in (0..).zip(line.chars()) {
                match symbol {
                    '@' | '+' => naive.player = (x, y),
                    '#' => naive.walls.extend([(x, y)]),
                    '$' | '*' | 'O' => naive.boxes.extend([((x, y), 1)]),
                    '[' | '{' => naive.boxes.extend([((x, y), 2)]),
                    _ => {}
                }
            }
        }
        naive
    }

    /// Whether the step pushed, or `None` if it was blocked.
    pub(crate) fn step(&mut self, dx: i32, dy: i32, width: i32, height: i32) -> Option<bool> {
        let ahead = (self.player.0 + dx, self.player.1 + dy);
        let mut entered = vec![ahead];
        let mut moving = BTreeSet::new();
        while let Some((x, y)) = entered.pop() {
            if self.walls.contains(&(x, y)) || !(0..width).contains(&x) || !(0..height).contains(&y)
            {
                return None;
            }
            for found @ ((left, _), size) in [((x, y), 1), ((x, y), 2), ((x - 1, y), 2)] {
                if self.boxes.contains(&found) && moving.insert(found) {
                    entered.extend((left..left + size).map(|x| (x + dx, y + dy)));
                }
            }
        }
        if moving.len() > 1 && !self.chains {
            return None;
        }
        for found in &moving {
            self.boxes.remove(found);
        }
        self.boxes.extend(moving.iter().map(|&((x, y), size)| ((x + dx, y + dy), size)));
        self.player = ahead;
        Some(!moving.is_empty())
    }

    pub(crate) fn sum(&self) -> u64 {
        self.boxes.iter().map(|&((x, y), _)| (100 * y + x) as u64).sum()
    }
}
