//! Opening a large pack, and a stroke with its lint and the frame that shows it.

use egui::{Event, Key, Modifiers};
use egui_kittest::kittest::Queryable;
use sokoforge_benchmarks::window::open;
use sokoforge_benchmarks::{Outcome, Times, shared_path, timed};

const WINDOW: [f32; 2] = [1200.0, 760.0];

fn main() -> Outcome {
    for name in ["Sven_1623.xsb", "Aeternus.xsb"] {
        let (path, home) = (shared_path("corpus/packs")?.join(name), tempfile::tempdir()?);
        let (opening, mut window) = timed(|| open(WINDOW, &path, Some(home.path())));

        let strokes: Times = (0..101)
            .map(|stroke| {
                // The cursor goes down a staircase. Its first stroke opens the outer wall, which
                // gives the linter the most to do from then on.
                window.key_press(Key::ArrowLeft);
                if stroke % 20 < 10 {
                    window.key_press([Key::ArrowRight, Key::ArrowDown][stroke % 2]);
                }
                window.run_steps(2);
                window.input_mut().events.push(Event::Text(["$", "."][stroke % 2].into()));
                timed(|| window.step()).0
            })
            .collect();
        println!("{name}: opens in {opening:.0?}; a stroke takes {strokes}");
    }
    with_many_versions()
}

/// A stroke on a level that has 1,000 versions stored, and opening its pack again.
fn with_many_versions() -> Outcome {
    let home = tempfile::tempdir()?;
    let (path, floor) = (home.path().join("hall.sok"), format!("#{:40}#\n", "").repeat(25));
    std::fs::write(&path, format!("{0}\n{floor}#@$.{1:37}#\n{0}\n", "#".repeat(42), ""))?;
    let mut window = open(WINDOW, &path, Some(home.path()));
    for _ in 0..25 {
        window.key_press(Key::ArrowDown);
        for symbol in std::iter::once("#").chain(["*"; 40]) {
            window.input_mut().events.push(Event::Text(symbol.into()));
            window.step();
            window.key_press_modifiers(Modifiers::COMMAND | Modifiers::SHIFT, Key::H);
            window.step();
        }
        (0..41).for_each(|_| window.key_press(Key::ArrowLeft));
        window.step();
    }
    window.key_press_modifiers(Modifiers::COMMAND, Key::S);
    window.step();
    drop(window);
    let (opening, mut window) = timed(|| open(WINDOW, &path, Some(home.path())));
    window.key_press_modifiers(Modifiers::COMMAND, Key::H);
    window.run_steps(2);
    window
        .query_all_by_label_contains("Version 1001")
        .next()
        .ok_or("the versions were not kept")?;
    let strokes: Times = (0..101)
        .map(|stroke| {
            window.key_press([Key::ArrowDown, Key::ArrowUp][stroke / 20 % 2]);
            window.key_press(Key::ArrowLeft);
            window.run_steps(2);
            window.input_mut().events.push(Event::Text(["$", "."][stroke % 3 % 2].into()));
            timed(|| window.step()).0
        })
        .collect();
    println!("1,000 versions: opens in {opening:.0?}; a stroke takes {strokes}");
    Ok(())
}
