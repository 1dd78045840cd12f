use sokoforge_engine::{Level, Move, Piece, Point, Square, Tile};

/// Which squares some solutions use, and which they leave alone.
#[derive(Clone, Debug)]
pub struct Traffic {
    width: usize,
    visits: Vec<u32>,
    unused_floor: Vec<Square>,
    idle_boxes: Vec<Square>,
}

impl Traffic {
    /// Plays each list of moves, as far as it is legal.
    pub fn new(level: &Level, solutions: &[&[Move]]) -> Self {
        let (draft, width) = (level.draft(), usize::from(level.draft().width()));
        let index = |square: Square| usize::from(square.y) * width + usize::from(square.x);
        let (mut visits, mut left) =
            (vec![0u32; draft.tiles().len()], vec![false; draft.tiles().len()]);
        for moves in solutions {
            let mut position = level.start();
            for played in *moves {
                let Some(made) = position.step(played.direction) else { break };
                visits[index(position.player())] += 1;
                if !made.pushes {
                    continue;
                }
                for from in position.pushed_from() {
                    left[index(from)] = true;
                    if let Some(to) = Point::from(from).step(made.direction).square() {
                        visits[index(to)] += 1;
                    }
                }
            }
        }
        let mut is_inside = vec![false; draft.tiles().len()];
        for square in draft.flood([level.player()], |tile| tile != Tile::Wall) {
            is_inside[index(square)] = true;
        }
        let (mut unused_floor, mut idle_boxes) = (Vec::new(), Vec::new());
        for (square, tile) in draft.squares().filter(|&(square, _)| is_inside[index(square)]) {
            if tile == Tile::Floor && visits[index(square)] == 0 {
                unused_floor.push(square);
            }
            if matches!(tile.piece(), Some(Piece::Box | Piece::LeftHalf)) && !left[index(square)] {
                idle_boxes.push(square);
            }
        }
        Self { width, visits, unused_floor, idle_boxes }
    }

    /// How often the player or a box enters a square.
    pub fn visits(&self, square: Square) -> u32 {
        if usize::from(square.x) >= self.width {
            return 0;
        }
        let index = usize::from(square.y) * self.width + usize::from(square.x);
        self.visits.get(index).copied().unwrap_or(0)
    }

    /// The most visits that any square has.
    pub fn most_visits(&self) -> u32 {
        self.visits.iter().copied().max().unwrap_or(0)
    }

    /// The bare floor within the player's reach that nothing enters.
    pub fn unused_floor(&self) -> &[Square] {
        &self.unused_floor
    }

    /// The boxes within the player's reach that never move.
    pub fn idle_boxes(&self) -> &[Square] {
        &self.idle_boxes
    }
}

#[cfg(test)]
mod tests {
    use sokoforge_engine::{Direction, Draft, Rules};

    use super::*;

    #[test]
    fn a_chain_counts_when_it_is_pushed_and_not_on_the_walks_after() {
        let level = Level::new(Draft::from_diagram("@$$.. $").unwrap(), Rules::Warehouse).unwrap();
        let mut position = level.start();
        let moves = [Direction::Right, Direction::Left, Direction::Right]
            .map(|direction| position.step(direction).unwrap());
        let traffic = Traffic::new(&level, &[&moves]);
        assert_eq!([0, 1, 2, 3, 4].map(|x| traffic.visits(Square::new(x, 0))), [1, 2, 1, 1, 0]);
        assert_eq!(traffic.unused_floor(), [Square::new(5, 0)]);
        assert_eq!(traffic.idle_boxes(), [Square::new(6, 0)]);
    }
}
