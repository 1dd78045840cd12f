//! Scrolling through all of a large pack: in the list of levels, and among the levels to import.

use std::time::{Duration, Instant};

use egui::{Event, Key, Modifiers, MouseWheelSource, MouseWheelUnit, Pos2, TouchPhase, pos2, vec2};
use egui_kittest::kittest::Queryable;
use sokoforge_benchmarks::window::{Window, frame, open};
use sokoforge_benchmarks::{Outcome, Times, shared_pack, shared_path};

const PACK: &str = "corpus/packs/Sven_1623.xsb";
const WINDOW: [f32; 2] = [1280.0, 720.0];
const IN_LIST: Pos2 = pos2(100.0, 360.0);
const IN_DIALOG: Pos2 = pos2(640.0, 360.0);
/// In points a frame. The last is more than a screenful, so that every thumbnail is new.
const SPEEDS: [f32; 2] = [100.0, 700.0];
/// It only keeps a list that does not scroll from hanging.
const MAX_FRAMES: usize = 5000;

fn main() -> Outcome {
    let (path, pack) = (shared_path(PACK)?, shared_pack(PACK)?);
    let last = pack.entries().last().ok_or("the pack is empty")?.caption();
    let open = || open(WINDOW, &path, None);
    for speed in SPEEDS {
        report("The list", speed, scroll(&mut open(), IN_LIST, speed, &last)?);

        let mut window = open();
        window.key_press_modifiers(Modifiers::COMMAND, Key::I);
        window.run_steps(3);
        window.event(Event::Text(path.display().to_string()));
        window.run_steps(3);
        let started = Instant::now();
        window.key_press(Key::Enter);
        window.run_steps(3);
        println!("Comparing {0} levels with {0} takes {1:.0?}", pack.len(), started.elapsed());
        report("Import", speed, scroll(&mut window, IN_DIALOG, speed, &format!("Choose {last}"))?);
    }
    Ok(())
}

/// Times each frame, from the wheel to the triangles, until the last level is on the screen.
fn scroll(
    window: &mut Window<'_>,
    pointer: Pos2,
    speed: f32,
    last: &str,
) -> Outcome<Vec<Duration>> {
    window.event(Event::PointerMoved(pointer));
    window.run_steps(3);
    let mut frames = Vec::new();
    while window.query_all_by_label_contains(last).next().is_none() {
        if frames.len() == MAX_FRAMES {
            return Err(format!("{last} never came into view").into());
        }
        window.input_mut().events.push(Event::MouseWheel {
            unit: MouseWheelUnit::Point,
            delta: vec2(0.0, -speed),
            source: MouseWheelSource::Trackpad,
            phase: TouchPhase::Move,
            modifiers: Modifiers::NONE,
        });
        frames.push(frame(window));
    }
    Ok(frames)
}

fn report(name: &str, speed: f32, frames: Vec<Duration>) {
    let count = frames.len();
    println!(
        "{name}, {count} frames of {speed} points: a frame takes {}",
        Times::from_iter(frames)
    );
}
