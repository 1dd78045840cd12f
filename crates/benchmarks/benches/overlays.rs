//! What the overlays cost as the board grows. Each case has a process, and so a peak, of its own.

use std::process::Command;
use std::time::{Duration, Instant};

use egui::Key;
use egui_kittest::kittest::Queryable;
use sokoforge_benchmarks::window::{Window, frame, open};
use sokoforge_benchmarks::{Outcome, arguments, middle, peak_memory};

/// Each has ten times the squares of the one before.
const SIDES: [usize; 3] = [100, 316, 1000];
const OVERLAYS: [(&str, &[Key]); 3] =
    [("none", &[]), ("F4", &[Key::F4]), ("F2+F3+F4", &[Key::F2, Key::F3, Key::F4])];
const FRAMES: usize = 9;
const MAX_WAIT: Duration = Duration::from_secs(60);

fn main() -> Outcome {
    if let [overlays, side] = &arguments()[..] {
        return measure(overlays, side.parse()?);
    }
    for (overlays, _) in OVERLAYS {
        for side in SIDES {
            let mut case = Command::new(std::env::current_exe()?);
            if !case.args([overlays, &side.to_string()]).status()?.success() {
                return Err(format!("{overlays} failed on {side}×{side}").into());
            }
        }
    }
    Ok(())
}

fn measure(overlays: &str, side: usize) -> Outcome {
    let (_, keys) = OVERLAYS.iter().find(|(name, _)| *name == overlays).ok_or("no such overlay")?;
    let folder = tempfile::tempdir()?;
    let path = folder.path().join("hall.sok");
    std::fs::write(&path, hall(side))?;
    let mut window = open([1200.0, 760.0], &path, None);
    await_verdict(&mut window)?;

    for &key in *keys {
        window.key_press(key);
    }
    let first = frame(&mut window);
    let (later, peak) = (middle((0..FRAMES).map(|_| frame(&mut window)).collect()), peak_memory()?);
    println!(
        "{overlays} on {side}×{side}: shown in {first:.1?}, then {later:.1?} a frame, in {peak} MiB"
    );
    Ok(())
}

/// The level is linted again when its verdict comes, which is no cost of an overlay.
fn await_verdict(window: &mut Window<'_>) -> Outcome {
    let started = Instant::now();
    while window.query_by_label("No solution has fewer pushes.").is_none() {
        if started.elapsed() > MAX_WAIT {
            return Err("the solver gave no verdict".into());
        }
        std::thread::sleep(Duration::from_millis(20));
        window.step();
    }
    // The verdict can be shown a frame before that.
    window.run_steps(2);
    Ok(())
}

/// An empty square hall that is solved in one push, so that nearly all its floor is unused.
fn hall(side: usize) -> String {
    let (wall, inner) = ("#".repeat(side), side - 2);
    let floor = format!("#{:inner$}#\n", "").repeat(side - 3);
    format!("{wall}\n#{:inner$}#\n{floor}{wall}\n\nSolution\nR\n", "@$.")
}
