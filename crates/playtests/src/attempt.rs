//! One attempt at a level, from its start to a restart.

use sokoforge_engine::{Direction, Game, Level, Move, Score};

/// One step of an attempt.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    /// A move.
    Step(Direction),
    /// The last move that stands is taken back.
    Undo,
}

/// All that a tester did between two restarts. Every event is legal.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Attempt {
    /// Each with the seconds that had passed before it.
    pub events: Vec<(Event, u32)>,
    /// How long it took.
    pub seconds: u32,
    /// The lines that solved the level. A tester may undo a win and find another.
    pub solutions: Vec<Vec<Move>>,
    /// Whether it went on for longer than the page records.
    pub is_cut: bool,
}

/// Of one attempt. A log could otherwise ask for memory as the square of its length.
const MAX_SOLUTIONS: usize = 16;

impl Event {
    /// Returns whether it was legal.
    pub fn apply(self, game: &mut Game) -> bool {
        match self {
            Self::Step(way) => !game.position().is_solved() && game.step(way).is_some(),
            Self::Undo => game.undo().is_some(),
        }
    }
}

impl Attempt {
    /// A log has a letter for each move, `-` for an undo, a number for seconds, and `!` where it is cut.
    pub fn read(log: &str, level: &Level) -> Option<Self> {
        let whole = log.strip_suffix('!');
        let mut attempt = Self { is_cut: whole.is_some(), ..Self::default() };
        let (mut game, mut pause) = (Game::new(level), 0_u32);
        for symbol in whole.unwrap_or(log).chars() {
            if let Some(digit) = symbol.to_digit(10) {
                pause = pause.checked_mul(10)?.checked_add(digit)?;
                continue;
            }
            attempt.seconds = attempt.seconds.checked_add(std::mem::take(&mut pause))?;
            let event = match symbol {
                '-' => Event::Undo,
                letter => Event::Step(Direction::from_letter(letter)?),
            };
            event.apply(&mut game).then_some(())?;
            attempt.events.push((event, attempt.seconds));
            if game.position().is_solved() && attempt.solutions.len() < MAX_SOLUTIONS {
                attempt.solutions.push(game.moves().into());
            }
        }
        attempt.seconds = attempt.seconds.checked_add(pause)?;
        Some(attempt)
    }

    /// How many moves were taken back.
    pub fn undos(&self) -> usize {
        self.events.iter().filter(|(event, _)| *event == Event::Undo).count()
    }

    /// The game after so many events.
    pub fn game_after(&self, events: usize, level: &Level) -> Game {
        let mut game = Game::new(level);
        for (event, _) in self.events.iter().take(events) {
            event.apply(&mut game);
        }
        game
    }

    /// How it ended, in a few words.
    pub fn outcome(&self) -> String {
        match self.solutions.iter().map(|moves| Score::of(moves)).min() {
            Some(score) => format!("solved in {score}"),
            None if self.is_cut => "too long to record whole".into(),
            None => "not solved".into(),
        }
    }
}
