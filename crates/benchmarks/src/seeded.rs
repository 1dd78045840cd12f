//! Any number of small levels like Boxoban's.

use sokoforge_engine::{Direction, Draft, Point, PullGame, Square, Tile};

/// The text of a pack whose titles are numbers.
pub fn seeded_pack(levels: usize, seed: u64) -> String {
    let mut random = fastrand::Rng::with_seed(seed);
    let boards = std::iter::repeat_with(|| level(&mut random)).flatten();
    boards
        .take(levels)
        .enumerate()
        .map(|(number, board)| format!("; {number}\n{board}\n\n"))
        .collect()
}

/// A room dug by a random walk, with four boxes pulled off their goals.
fn level(random: &mut fastrand::Rng) -> Option<Draft> {
    let mut draft = Draft::from_diagram(&"##########\n".repeat(10))?;
    let mut digger = Point::new(random.i32(1..9), random.i32(1..9));
    while draft.count(|tile| tile == Tile::Floor) < 32 {
        draft.set(digger, Tile::Floor);
        let next = digger.step(random.choice(Direction::ALL)?);
        digger = Point::new(next.x.clamp(1, 8), next.y.clamp(1, 8));
    }
    let mut floor: Vec<Square> = draft.find(|tile| tile == Tile::Floor).collect();
    random.shuffle(&mut floor);
    for &square in &floor[..4] {
        draft.set(square, Tile::Goal);
    }
    let mut game = PullGame::new(&draft)?;
    for _ in 0..120 {
        game.step(Direction::ALL[random.usize(..4)], true);
    }
    Some(game.board().clone())
}
