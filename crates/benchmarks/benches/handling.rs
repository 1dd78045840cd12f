//! A stroke and a step of a drag on the corpus's largest board, from the pointer to the triangles.

use std::path::{Path, PathBuf};

use egui::{Event, Key, Modifiers, PointerButton};
use sokoforge_benchmarks::window::{frame, open};
use sokoforge_benchmarks::{Outcome, Times, shared_path};
use sokoforge_engine::{Draft, Square, Tile};
use sokoforge_format::Pack;

const STEPS: usize = 101;

struct Board {
    path: PathBuf,
    index: usize,
    draft: Draft,
}

fn main() -> Outcome {
    let board = largest_board(&shared_path("corpus")?)?;
    let Board { path, index, draft } = &board;
    let name = path.file_name().unwrap_or_default().display();
    println!("{name}, level {}: {}×{}", index + 1, draft.width(), draft.height());

    let mut floor = draft.inside();
    floor.retain(|&square| draft.get(square) == Tile::Floor);
    let mut walls: Vec<Square> = draft.find(|tile| tile == Tile::Wall).collect();
    walls.truncate(STEPS);
    let first_box = draft.find(Tile::has_box).next().ok_or("the board has no box")?;
    floor.truncate(STEPS);
    let over_floor = [&[first_box], &floor[..]].concat();

    measure("a stroke", &board, "3", &floor, false)?;
    measure("a stroke that the walls follow", &board, "a", &walls, false)?;
    measure("a step of a drag", &board, "v", &over_floor, true)
}

fn largest_board(corpus: &Path) -> Outcome<Board> {
    let mut boards = Vec::new();
    for folder in ["packs", "slc"] {
        for file in std::fs::read_dir(corpus.join(folder))? {
            let path = file?.path();
            let pack = Pack::parse(String::from_utf8_lossy(&std::fs::read(&path)?).into_owned());
            if let Some(entry) = pack.entries().max_by_key(|entry| entry.draft().tiles().len()) {
                boards.push(Board { path, index: entry.index(), draft: entry.draft().clone() });
            }
        }
    }
    boards.sort_by(|a, b| a.path.cmp(&b.path));
    Ok(boards.into_iter().max_by_key(|board| board.draft.tiles().len()).ok_or("no boards")?)
}

/// Types a key, and then clicks each square in turn, or drags over them. Only the steps that change
/// the pack count.
fn measure(what: &str, board: &Board, key: &str, squares: &[Square], is_drag: bool) -> Outcome {
    let home = tempfile::tempdir()?;
    let mut window = open([1280.0, 720.0], &board.path, Some(home.path()));
    let modifiers = Modifiers::NONE;
    let next_level = Event::Key {
        key: Key::PageDown,
        physical_key: None,
        pressed: true,
        repeat: false,
        modifiers,
    };
    window.input_mut().events.extend(std::iter::repeat_n(next_level, board.index));
    window.input_mut().events.push(Event::Text(key.into()));
    window.run_steps(3);

    let places: Vec<_> = squares.iter().map(|&square| window.state().place_of(square)).collect();
    let mut times = Vec::new();
    for (step, pos) in places.into_iter().enumerate() {
        let button = |pressed| Event::PointerButton {
            pos,
            button: PointerButton::Primary,
            pressed,
            modifiers,
        };
        let mut events = vec![Event::PointerMoved(pos)];
        if !is_drag {
            events.extend([button(true), button(false)]);
        } else if step == 0 {
            events.push(button(true));
        }
        let before = window.state().text().to_owned();
        window.input_mut().events.extend(events);
        let time = frame(&mut window);
        if window.state().text() != before {
            times.push(time);
        }
    }
    if times.len() < squares.len() / 2 {
        return Err(format!("{what}: only {} steps changed the pack", times.len()).into());
    }
    println!("{what} takes {}", Times::from_iter(times));
    Ok(())
}
