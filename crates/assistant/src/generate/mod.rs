//! New levels.
//!
//! ```text
//! layout --change--> layout --change--> ...       Annealing chooses the walls and the goals.
//!    |                                            Pulling from the goals finds the farthest start,
//!    +-- start --> level, solved and rated        so every level can be solved.
//! ```

mod annealing;
mod brief;
mod finish;
mod gallery;
mod judge;
mod layout;
mod shape;
mod task;
mod tuning;

use fastrand::Rng;
use sokoforge_engine::Tile;
use sokoforge_solver::rooms::{Bits, Bits256, Room};
use sokoforge_solver::{Meter, Options, Stop};

use self::annealing::Annealer;
pub use self::brief::{Brief, Ground, Idea, Impossible, Quality, RoomSymmetry};
pub use self::gallery::{Gallery, Generated};
use self::layout::Site;
pub use self::task::{GenerateOutcome, GenerateTask};

/// Breeds levels until a limit of `options` is reached, which it returns. It calls `found` with each
/// that meets the brief. Many are small steps from the last, and a [`Gallery`] picks among them.
///
/// Each number of a `run` gives other levels, so that several can work at once.
///
/// ```
/// use sokoforge_assistant::{Brief, Gallery, Ground, generate};
/// use sokoforge_solver::Options;
///
/// let brief = Brief::new(Ground::Size { width: 7, height: 7 }, 2);
/// let (mut gallery, options) = (Gallery::new(&brief), Options::default().with_node_limit(50_000));
/// generate(&brief, 0, &options, &mut |level| _ = gallery.offer(level))?;
/// assert!(gallery.levels()[0].solution.score().pushes > 5);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn generate(
    brief: &Brief,
    run: usize,
    options: &Options,
    found: &mut dyn FnMut(Generated),
) -> Result<Stop, Impossible> {
    let (floor, rules) = (brief.floor()?, brief.rules);
    let brief = &brief.for_run(run);
    let chance = Rng::with_seed(Rng::with_seed(brief.seed).u64(..) ^ run as u64);
    if let Some(room) = Room::<u64>::new(&floor, rules) {
        return Ok(breed(brief, room, chance, options, found));
    }
    if let Some(room) = Room::<u128>::new(&floor, rules) {
        return Ok(breed(brief, room, chance, options, found));
    }
    let room = Room::<Bits256>::new(&floor, rules).ok_or(Impossible::LargeRoom)?;
    Ok(breed(brief, room, chance, options, found))
}

fn breed<B: Bits>(
    brief: &Brief,
    whole: Room<B>,
    mut chance: Rng,
    options: &Options,
    found: &mut dyn FnMut(Generated),
) -> Stop {
    let has_fixed_walls = matches!(brief.ground, Ground::Room(_));
    let mut site = Site {
        whole,
        has_fixed_walls,
        boxes: brief.boxes as u32,
        symmetry: brief.symmetry.map(Into::into),
    };
    if !has_fixed_walls && brief.quality == Quality::Difficulty {
        site = site.with_pillars(&mut chance);
    }
    let (mut annealer, mut meter) =
        (Annealer::new(brief, site, chance, found), Meter::new(options));
    loop {
        let step = match &brief.ground {
            Ground::Room(room) if brief.keeps_goals => {
                annealer.try_starts(whole.frame.set_of(room.find(Tile::is_goal)), &mut meter)
            }
            _ => annealer.descend(&mut meter),
        };
        if let Err(stop) = step {
            return stop;
        }
    }
}
